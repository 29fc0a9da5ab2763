// At equal cost, each arm beats what units.txt says that it beats.
#include "field.h"

enum { PURSE = 2400 };

static int32_t cost_of(const struct rules *rules, const char *key)
{
    const int32_t *cost = rules->types[rules_find_type(rules, key)].offer.cost;
    return cost[FOOD] + cost[WOOD] + cost[GOLD] + cost[STONE];
}

// The share of the first side that is left, in percent, less that of the second.
static int32_t margin(void **state, const struct rules *rules, const char *first, const char *second)
{
    const int32_t counts[] = {PURSE / cost_of(rules, first),
                              (PURSE + cost_of(rules, second) - 1) / cost_of(rules, second)};
    bool is_at_sea = rules->types[rules_find_type(rules, first)].layer == LAYER_SHIP;
    struct trial *trial =
        field(state,
              "size = 48 player = { id = 1 } player = { id = 2 }"
              "ground = { type = %s from = { 0 0 } to = { 47 47 } }"
              "group = { name = west player = 1 type = %s count = %d from = { 11 19 } to = { 15 28 } }"
              "group = { name = east player = 2 type = %s count = %d from = { 32 19 } to = { 36 28 } }"
              "order = { tick = 0 group = west attack_move = { 36 24 } }"
              "order = { tick = 0 group = east attack_move = { 11 24 } }",
              is_at_sea ? "water" : "grass", first, counts[0], second, counts[1]);
    run_for(trial, 150);
    const struct player *players = trial->world->players;
    int32_t lead = (int32_t)players[0].units * 100 / counts[0] - (int32_t)players[1].units * 100 / counts[1];
    trial_end(trial);
    return lead;
}

static void at_equal_cost_a_counter_wins_with_a_quarter_of_its_number_left(void **state)
{
    static const char *const pairs[][2] = {
        {"spearman", "scout"},
        {"pikeman", "knight"},
        {"billman", "lancer"},
        {"pikeman", "horse_archer"},
        {"knight", "crossbowman"},
        {"lancer", "marksman"},
        {"knight", "javelineer"},
        {"knight", "stone_thrower"},
        {"knight", "ballista"},
        {"archer", "spearman"},
        {"archer", "swordsman"},
        {"crossbowman", "pikeman"},
        {"crossbowman", "housecarl"},
        {"marksman", "thane"},
        {"slinger", "archer"},
        {"javelineer", "crossbowman"},
        {"javelineer", "horse_archer"},
        {"swordsman", "spearman"},
        {"housecarl", "pikeman"},
        {"thane", "billman"},
        {"swordsman", "slinger"},
        {"housecarl", "javelineer"},
        {"housecarl", "ram"},
        {"stone_thrower", "crossbowman"},
        {"stone_thrower", "javelineer"},
        {"great_stone_thrower", "marksman"},
        {"outrider", "monk"},
        {"fire_ship", "dromon"},
    };
    struct trial *any = field(state, TWO_PLAYERS);
    uint32_t failures = 0;
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        int32_t lead = margin(state, any->world->rules, pairs[i][0], pairs[i][1]);
        if (lead < 25)
            print_message("%s against %s: %d%%\n", pairs[i][0], pairs[i][1], lead);
        failures += lead < 25;
    }
    assert_int_equal(failures, 0);
    trial_end(any);
}

int run_counter_tests(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(at_equal_cost_a_counter_wins_with_a_quarter_of_its_number_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
