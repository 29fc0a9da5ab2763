// The interface of a match, driven as a player would drive it.
//
// `test_ui FOLDER WxH [NAME]` tests nothing, and writes a picture of each panel and dialog to look at.
#include "scenes.h"

int main(int count, char **arguments)
{
    if (count > 2)
        return scenes_photograph(arguments[1], arguments[2], count > 3 ? arguments[3] : "");
    return battle_tests();
}
