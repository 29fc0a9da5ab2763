// Garrisons, the bell, transports, relics, and units that change sides.
#include "field.h"

#include "game/sim/chores.h"
#include "game/sim/holds.h"
#include "game/sim/ledger.h"

static enum refusal enter(struct trial *trial, const char *guests, const char *host)
{
    return tell(trial, guests, (struct command){.kind = COMMAND_GARRISON, .target = trial_unit(trial, host)});
}

static void a_town_centre_shoots_only_when_manned_and_an_arrow_for_each(void **state)
{
    struct trial *trial = field(
        state, TWO_PLAYERS
        "group = { name = hall player = 1 type = town_centre from = { 10 10 } }"
        "group = { name = folk player = 1 type = villager count = 4 from = { 7 9 } to = { 7 12 } stance = hold_fire }"
        "group = { player = 2 type = iron_ram from = { 16 10 } stance = hold_fire }");
    run_for(trial, 5);
    assert_int_equal(trial->world->tally.attacks, 0);
    assert_int_equal(enter(trial, "folk", "hall"), REFUSAL_NONE);
    run_for(trial, 5);
    assert_int_equal(on_the_map(trial, "folk"), 0);
    uint64_t before = trial->world->tally.attacks;
    run_for(trial, 22);
    assert_int_equal(trial->world->tally.attacks - before, 10 * 4);
    assert_int_equal(tell(trial, "folk", (struct command){.kind = COMMAND_MOVE}), REFUSAL_NO_UNITS);
    tell(trial, "hall", (struct command){.kind = COMMAND_UNGARRISON, .target = trial_unit(trial, "folk")});
    assert_int_equal(on_the_map(trial, "folk"), 1);
    tell(trial, "hall", (struct command){.kind = COMMAND_UNGARRISON});
    assert_int_equal(on_the_map(trial, "folk"), 4);
    assert_int_equal(tell(trial, "hall", (struct command){.kind = COMMAND_UNGARRISON}), REFUSAL_EMPTY);
    trial_end(trial);
}

static void a_host_takes_only_its_classes_its_friends_and_so_many(void **state)
{
    struct trial *trial = field(
        state, TWO_PLAYERS
        "group = { name = tower player = 1 type = tower from = { 10 10 } stance = hold_fire }"
        "group = { name = men player = 1 type = archer count = 7 from = { 7 7 } to = { 7 13 } stance = hold_fire }"
        "group = { name = rider player = 1 type = knight from = { 12 10 } stance = hold_fire }"
        "group = { name = foe player = 2 type = archer from = { 12 12 } stance = hold_fire }");
    assert_int_equal(enter(trial, "rider", "tower"), REFUSAL_NO_UNITS);
    assert_int_equal(enter(trial, "foe", "tower"), REFUSAL_NO_TARGET);
    assert_int_equal(enter(trial, "men", "rider"), REFUSAL_NO_TARGET);
    assert_int_equal(enter(trial, "men", "tower"), REFUSAL_NO_ROOM);
    run_for(trial, 8);
    assert_int_equal(on_the_map(trial, "men"), 2);
    trial_end(trial);
}

static void one_inside_is_out_of_reach_and_heals(void **state)
{
    struct trial *trial =
        field(state, TWO_PLAYERS "group = { name = tower player = 1 type = tower from = { 10 10 } stance = hold_fire }"
                                 "group = { name = man player = 1 type = spearman from = { 12 10 } stance = hold_fire }"
                                 "group = { name = foe player = 2 type = archer from = { 15 10 } stance = hold_fire }");
    fyrd_entity man = trial_unit(trial, "man");
    tell(trial, "foe", (struct command){.kind = COMMAND_ATTACK, .target = man});
    run_for(trial, 6);
    enter(trial, "man", "tower");
    run_for(trial, 4);
    int32_t points = trial_hit_points(trial, man);
    assert_in_range(points, 1, 30);
    assert_int_equal(tell(trial, "foe", (struct command){.kind = COMMAND_ATTACK, .target = man}), REFUSAL_NO_TARGET);
    run_for(trial, 21);
    assert_in_range(trial_hit_points(trial, man) - points, 10, 11);
    trial_end(trial);
}

static void a_garrison_comes_out_alive_when_its_host_falls_or_changes_sides(void **state)
{
    static const char *const hosts[] = {"castle", "ram"}, *const fates[] = {"destroy = yes", "set_owner = player_2"};
    for (uint32_t i = 0; i < 4; i++) {
        struct trial *trial = field(
            state,
            TWO_PLAYERS
            "group = { name = host player = 1 type = %s from = { 10 10 } stance = hold_fire }"
            "group = { name = men player = 1 type = levy count = 4 from = { 7 9 } to = { 7 12 } stance = hold_fire }"
            "event = { trigger = { time > 10 } effect = { every_%s = { limit = { is_in_group = host } %s } } }",
            hosts[i % 2], i % 2 ? "unit" : "building", fates[i / 2]);
        enter(trial, "men", "host");
        run_for(trial, 9);
        assert_int_equal(on_the_map(trial, "men"), 0);
        run_for(trial, 4);
        assert_int_equal(on_the_map(trial, "men"), 4);
        assert_int_equal(trial->world->players[0].units, 4);
        assert_at_most(trial_farthest(trial, "men", 10, 10), 5);
        trial_end(trial);
    }
}

static void the_bell_shelters_workers_who_then_go_back_to_the_same_work(void **state)
{
    struct trial *trial =
        field(state, "population = 50 " TWO_PLAYERS "scenery = { type = oak from = { 18 4 } to = { 19 16 } }"
                     "group = { name = hall player = 1 type = town_centre from = { 10 10 } }"
                     "group = { name = tower player = 1 type = tower from = { 15 16 } }"
                     "group = { name = folk player = 1 type = villager count = 18 from = { 15 6 } to = { 16 14 } }"
                     "group = { name = far player = 1 type = villager from = { 60 60 } }");
    tell(trial, "folk", (struct command){.kind = COMMAND_GATHER, .point = at(18, 10)});
    run_for(trial, 15);
    assert_int_equal(tell(trial, "hall", (struct command){.kind = COMMAND_BELL, .option = 1}), REFUSAL_NONE);
    run_for(trial, 15);
    assert_true(on_the_map(trial, "folk") == 0 && on_the_map(trial, "far") == 1 &&
                trial->world->players[0].bell_is_rung);
    assert_int_equal(tell(trial, "hall", (struct command){.kind = COMMAND_BELL}), REFUSAL_NONE);
    run_for(trial, 40);
    struct found folk = trial_group(trial, "folk");
    for (uint32_t i = 0; i < folk.count; i++) {
        const struct chore *chore = chore_of(trial->world, folk.units[i]);
        assert_true(chore && chore->kind == CHORE_GATHER && chore->harvest == HARVEST_WOOD);
    }
    assert_int_equal(ledger_audit(trial->world), 0);
    assert_int_equal(tell(trial, "hall", (struct command){.kind = COMMAND_BELL}), REFUSAL_EMPTY);
    trial_end(trial);
}

#define STRAIT                                                                                                         \
    "size = 48 " TWO_PLAYERS "ground = { type = water from = { 16 0 } to = { 31 47 } }"                                \
    "group = { name = ship player = 1 type = transport from = { 24 30 } }"                                             \
    "group = { name = army player = 1 type = knight count = 10 from = { 6 8 } to = { 8 12 } stance = hold_fire }"      \
    "group = { name = army player = 1 type = ram from = { 4 10 } stance = hold_fire }"

static void a_transport_meets_its_passengers_and_lands_them_on_a_crowded_shore(void **state)
{
    struct trial *trial =
        field(state, STRAIT
              "group = { player = 2 type = levy count = 240 from = { 32 6 } to = { 35 17 } stance = hold_fire }");
    assert_int_equal(tell(trial, "ship", (struct command){.kind = COMMAND_UNLOAD, .point = at(34, 12)}), REFUSAL_EMPTY);
    assert_int_equal(enter(trial, "army", "ship"), REFUSAL_NONE);
    run_for(trial, 30);
    assert_int_equal(on_the_map(trial, "army"), 0);
    tell(trial, "ship", (struct command){.kind = COMMAND_MOVE, .point = at(24, 12)});
    run_for(trial, 10);
    assert_int_equal(tell(trial, "ship", (struct command){.kind = COMMAND_UNGARRISON}), REFUSAL_NO_LANDING);
    tell(trial, "ship", (struct command){.kind = COMMAND_UNLOAD, .point = at(34, 12)});
    run_for(trial, 10);
    assert_int_equal(on_the_map(trial, "army"), 11);
    assert_at_most(trial_farthest(trial, "army", 34, 12), 6);
    trial_end(trial);
}

static void passengers_drown_with_their_ship_even_in_a_ram(void **state)
{
    struct trial *trial = field(
        state, STRAIT "group = { name = ram player = 1 type = ram from = { 10 14 } }"
                      "group = { name = crew player = 1 type = levy from = { 10 15 } }"
                      "group = { name = foe player = 2 type = fire_ship count = 3 from = { 22 44 } to = { 26 44 } }");
    enter(trial, "crew", "ram");
    enter(trial, "army", "ship");
    run_for(trial, 3);
    enter(trial, "ram", "ship");
    run_for(trial, 30);
    assert_int_equal(hold_of(trial->world, trial_unit(trial, "ship")).units, 12);
    tell(trial, "ship", (struct command){.kind = COMMAND_MOVE, .point = at(24, 42)});
    run_for(trial, 60);
    assert_int_equal(trial->world->players[0].units + (uint32_t)trial->world->players[0].population, 0);
    assert_int_equal(trial->world->players[1].kills, 14);
    trial_end(trial);
}

static void passengers_change_sides_with_their_ship(void **state)
{
    struct trial *trial = field(state, STRAIT "group = { player = 2 type = monk from = { 32 40 } }");
    enter(trial, "army", "ship");
    run_for(trial, 30);
    tell(trial, "ship", (struct command){.kind = COMMAND_MOVE, .point = at(29, 40)});
    run_for(trial, 40);
    assert_int_equal(trial->world->players[1].units, 13);
    assert_int_equal(tidings_of(trial, 0, TIDING_CONVERTED), 1);
    assert_false(world_team_sees(trial->world, 1, at(14, 10)) || world_team_sees(trial->world, 0, at(29, 40)));
    assert_int_equal(tell(trial, "ship", (struct command){.kind = COMMAND_UNGARRISON}), REFUSAL_NONE);
    assert_int_equal(on_the_map(trial, "army"), 11);
    trial_end(trial);
}

static fyrd_entity the_relic(const struct trial *trial)
{
    for (uint32_t index = 1; index <= fyrd_ecs_usage(trial->world->ecs).high_water; index++)
        if (relic_is_free(trial->world, fyrd_ecs_entity_at(trial->world->ecs, index)))
            return fyrd_ecs_entity_at(trial->world->ecs, index);
    return 0;
}

static void a_relic_brings_gold_in_a_monastery_and_outlives_its_monk_and_its_shrine(void **state)
{
    struct trial *trial = field(state, "population = 50 " TWO_PLAYERS "scenery = { type = relic from = { 20 10 } }"
                                       "group = { name = shrine player = 1 type = monastery from = { 6 10 } }"
                                       "group = { name = first player = 1 type = monk from = { 18 10 } }"
                                       "group = { name = second player = 1 type = monk from = { 16 14 } }");
    assert_int_equal(tell(trial, "first", (struct command){.kind = COMMAND_RELIC, .target = the_relic(trial)}),
                     REFUSAL_NONE);
    run_for(trial, 8);
    assert_true(!the_relic(trial) && hold_of(trial->world, trial_unit(trial, "first")).relics == 1);
    struct vec place = trial_position(trial, trial_unit(trial, "first"));
    tell(trial, "first", (struct command){.kind = COMMAND_DELETE});
    assert_true(vec_within(trial_position(trial, the_relic(trial)), place, 2 * FIXED_ONE));
    tell(trial, "second", (struct command){.kind = COMMAND_RELIC, .target = the_relic(trial)});
    run_for(trial, 20);
    assert_int_equal(tidings_of(trial, 0, TIDING_RELIC), 1);
    int32_t gold = trial->world->players[0].stock[GOLD];
    run_for(trial, 100);
    assert_in_range(trial->world->players[0].stock[GOLD] - gold, 49, 51);
    tell(trial, "shrine", (struct command){.kind = COMMAND_DELETE});
    gold = trial->world->players[0].stock[GOLD];
    run_for(trial, 10);
    assert_true(the_relic(trial) && trial->world->players[0].stock[GOLD] == gold);
    assert_int_equal(ledger_audit(trial->world), 0);
    trial_end(trial);
}

static void a_convert_leaves_its_load_its_work_and_its_effects_behind(void **state)
{
    struct trial *trial = field(
        state, "population = 50 victory = none player = { id = 1 stock = { wood = 1000 } } player = { id = 2 }"
               "scenery = { type = oak from = { 12 8 } }"
               "group = { player = 1 type = lumber_camp from = { 2 2 } }"
               "group = { name = cutter player = 1 type = villager from = { 11 8 } }"
               "group = { name = builder player = 1 type = villager from = { 11 30 } }"
               "group = { name = guard player = 1 type = levy from = { 11 50 } stance = hold_fire }"
               "group = { player = 1 type = banner_bearer from = { 9 50 } stance = hold_fire }"
               "group = { player = 2 type = monk from = { 19 8 } } group = { player = 2 type = monk from = { 19 30 } }"
               "group = { player = 2 type = monk from = { 19 50 } }");
    const struct world *world = trial->world;
    tell(trial, "cutter", (struct command){.kind = COMMAND_GATHER, .point = at(12, 8)});
    assert_int_equal(tell(trial, "builder",
                          (struct command){.kind = COMMAND_BUILD,
                                           .item = (uint16_t)rules_find_type(world->rules, "barracks"),
                                           .point = at(13, 30)}),
                     REFUSAL_NONE);
    run_for(trial, 4);
    const struct unit *guard = fyrd_ecs_read(world->ecs, trial_unit(trial, "guard"), UNIT);
    int32_t buffed = numbers_of(world, guard)[NUMBER_DAMAGE];
    assert_true(((const struct load *)fyrd_ecs_read(world->ecs, trial_unit(trial, "cutter"), LOAD))->amount > 0);
    run_for(trial, 16);
    assert_int_equal(world->players[1].conversions, 3);
    assert_true(world->players[1].population == 6 && world->players[0].population == 1);
    guard = fyrd_ecs_read(world->ecs, trial_unit(trial, "guard"), UNIT);
    assert_int_equal(numbers_of(world, guard)[NUMBER_DAMAGE], buffed - 1);
    assert_true(!chore_of(world, trial_unit(trial, "cutter")) && !chore_of(world, trial_unit(trial, "builder")));
    const struct site *site = fyrd_ecs_read(world->ecs, buildings_at(world, (struct tile){13, 30}), SITE);
    int32_t work = site->work;
    run_for(trial, 5);
    site = fyrd_ecs_read(world->ecs, buildings_at(world, (struct tile){13, 30}), SITE);
    assert_true(work > 0 && site->work == work);
    assert_int_equal(ledger_audit(world), 0);
    trial_end(trial);
}

int run_hold_tests(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_town_centre_shoots_only_when_manned_and_an_arrow_for_each),
        FIXTURE_TEST(a_host_takes_only_its_classes_its_friends_and_so_many),
        FIXTURE_TEST(one_inside_is_out_of_reach_and_heals),
        FIXTURE_TEST(a_garrison_comes_out_alive_when_its_host_falls_or_changes_sides),
        FIXTURE_TEST(the_bell_shelters_workers_who_then_go_back_to_the_same_work),
        FIXTURE_TEST(a_transport_meets_its_passengers_and_lands_them_on_a_crowded_shore),
        FIXTURE_TEST(passengers_drown_with_their_ship_even_in_a_ram),
        FIXTURE_TEST(passengers_change_sides_with_their_ship),
        FIXTURE_TEST(a_relic_brings_gold_in_a_monastery_and_outlives_its_monk_and_its_shrine),
        FIXTURE_TEST(a_convert_leaves_its_load_its_work_and_its_effects_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
