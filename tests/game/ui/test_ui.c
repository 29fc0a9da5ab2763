// The interface of a match, driven as a player would drive it.
#include "driver.h"

int main(void)
{
    return battle_tests();
}
