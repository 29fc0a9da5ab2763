// The interface of a match, driven as a player would drive it.
//
// `test_ui FOLDER WxH [NAME]` tests nothing, and writes a picture of each panel and dialog to look at.
#include "scenes.h"

// Resigning is the menu's, and handing over a seat the network's.
static void every_command_has_been_given_by_a_key_or_a_click(void **state)
{
    (void)state;
    for (uint32_t kind = 0; kind < COMMAND_KIND_COUNT; kind++)
        if (kind != COMMAND_RESIGN && kind != COMMAND_CONTROL && !(kinds_given() >> kind & 1))
            fail_msg("no test has given the command of kind %u", kind);
}

int main(int count, char **arguments)
{
    if (count > 2)
        return scenes_photograph(arguments[1], arguments[2], count > 3 ? arguments[3] : "");
    const struct CMUnitTest last[] = {cmocka_unit_test(every_command_has_been_given_by_a_key_or_a_click)};
    int failures = battle_tests();
    failures += town_tests();
    failures += panel_tests();
    return failures + cmocka_run_group_tests(last, NULL, NULL);
}
