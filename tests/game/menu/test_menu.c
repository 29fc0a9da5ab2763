// The menus, the settings, touch and the controller, all through the real frame loop.
#include "game/menu/suites.h"

int main(void)
{
    return settings_tests() | page_tests() | hands_tests();
}
