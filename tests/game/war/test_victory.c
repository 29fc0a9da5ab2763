// Conquest, resigning, teams, wonders and relics.
#include "field.h"

#include "game/sim/holds.h"
#include "game/sim/memories.h"
#include "game/sim/victory.h"

#define THREE_TOWNS                                                                                                    \
    "population = 50 player = { id = 1 } player = { id = 2 } player = { id = 3 team = 2 }"                             \
    "group = { name = first player = 1 type = villager from = { 2 2 } }"                                               \
    "group = { name = second player = 2 type = villager from = { 60 2 } }"                                             \
    "group = { name = third player = 3 type = villager from = { 60 60 } }"

static bool survives_with(void **state, const char *type)
{
    struct trial *trial = field(state,
                                "ground = { type = water from = { 30 20 } to = { 40 40 } }" THREE_TOWNS
                                "group = { player = 1 type = %s from = { 31 30 } }",
                                type);
    tell(trial, "first", (struct command){.kind = COMMAND_DELETE});
    run_for(trial, 1);
    trial_end(trial);
    return !trial->world->players[0].defeated;
}

static void only_what_can_fight_or_make_fighters_keeps_a_player_alive(void **state)
{
    static const char *const enough[] = {"town_centre", "barracks", "dock", "monk", "galley", "ram"};
    static const char *const too_little[] = {"stone_wall", "gate",   "farm",  "house",       "sheep",
                                             "smithy",     "market", "tower", "fishing_boat"};
    for (size_t i = 0; i < COUNT_OF(enough); i++)
        assert_true(survives_with(state, enough[i]));
    for (size_t i = 0; i < COUNT_OF(too_little); i++)
        assert_false(survives_with(state, too_little[i]));
}

static void one_who_resigns_stops_fighting_and_its_team_plays_on(void **state)
{
    struct trial *trial = field(state, THREE_TOWNS "group = { player = 2 type = castle from = { 30 30 } }"
                                                   "group = { player = 2 type = lancer from = { 34 34 } }"
                                                   "group = { player = 1 type = lancer from = { 36 34 } }");
    run_for(trial, 3);
    tell(trial, "second", (struct command){.kind = COMMAND_RESIGN});
    run_for(trial, 2);
    uint64_t attacks = trial->world->tally.attacks;
    run_for(trial, 10);
    assert_true(attacks > 0 && trial->world->tally.attacks == attacks && !trial->world->decided);
    assert_int_equal(tidings_of(trial, 1, TIDING_DEFEATED), 1);
    tell(trial, "first", (struct command){.kind = COMMAND_RESIGN});
    assert_true(trial->world->decided && trial->world->winner == 1);
    trial_end(trial);
}

static uint32_t seconds_of(fixed time)
{
    return (uint32_t)fixed_floor(time);
}

static void a_wonder_wins_if_it_stands_long_enough_and_the_terms_allow(void **state)
{
    for (int way = 0; way < 3; way++) {
        struct trial *trial =
            field(state, THREE_TOWNS "contest = %s group = { name = wonder player = 3 type = wonder from = { 40 40 } }",
                  way == 2 ? "conquest" : "wonder");
        struct countdown countdowns[MOST_COUNTDOWNS];
        run_for(trial, seconds_of(trial->world->rules->economy.wonder_time) - 1);
        assert_int_equal(victory_countdowns(trial->world, countdowns), way != 2);
        assert_int_equal(memory_of(trial->world, 0, trial_unit(trial, "wonder")) != NULL, way != 2);
        assert_false(trial->world->decided);
        if (way == 1)
            tell(trial, "wonder", (struct command){.kind = COMMAND_DELETE});
        run_for(trial, 2);
        assert_int_equal(trial->world->winner, way == 0 ? 1 : NO_WINNER);
        assert_int_equal(tidings_of(trial, 2, TIDING_REPRIEVE), way == 1);
        trial_end(trial);
    }
}

static void fetch(struct trial *trial, const char *monk)
{
    const struct world *world = trial->world;
    for (uint32_t index = 1; index <= fyrd_ecs_usage(world->ecs).high_water; index++) {
        fyrd_entity relic = fyrd_ecs_entity_at(world->ecs, index);
        if (relic_is_free(world, relic) &&
            vec_within(trial_position(trial, relic), trial_position(trial, trial_unit(trial, monk)), 8 * FIXED_ONE))
            assert_int_equal(tell(trial, monk, (struct command){.kind = COMMAND_RELIC, .target = relic}), REFUSAL_NONE);
    }
    run_for(trial, 15);
}

static void a_team_wins_by_keeping_every_relic_without_a_break(void **state)
{
    struct trial *trial = field(
        state, THREE_TOWNS "contest = relics"
                           " scenery = { type = relic from = { 40 10 } } scenery = { type = relic from = { 40 40 } }"
                           "group = { name = north player = 2 type = monk from = { 42 10 } }"
                           "group = { name = south player = 3 type = monk from = { 42 40 } }"
                           "group = { player = 2 type = monastery from = { 45 10 } }"
                           "group = { name = shrine player = 3 type = monastery from = { 45 40 } }");
    const struct world *world = trial->world;
    fetch(trial, "north");
    assert_int_equal(world->commons.relic_due, 0);
    fetch(trial, "south");
    assert_true(world->commons.relic_due > 0);
    run_for(trial, 100);
    tell(trial, "shrine", (struct command){.kind = COMMAND_UNGARRISON});
    run_for(trial, 1);
    assert_int_equal(world->commons.relic_due, 0);
    fetch(trial, "south");
    run_for(trial, seconds_of(world->rules->economy.relic_time) - 16);
    assert_false(world->decided);
    run_for(trial, 17);
    assert_int_equal(world->winner, 1);
    trial_end(trial);
}

int run_victory_tests(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(only_what_can_fight_or_make_fighters_keeps_a_player_alive),
        FIXTURE_TEST(one_who_resigns_stops_fighting_and_its_team_plays_on),
        FIXTURE_TEST(a_wonder_wins_if_it_stands_long_enough_and_the_terms_allow),
        FIXTURE_TEST(a_team_wins_by_keeping_every_relic_without_a_break),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
