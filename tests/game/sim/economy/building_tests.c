// Foundations, construction, walls and repair.
#include "town.h"

#include <stdio.h>

#include "engine/nav/nav.h"

static double seconds_to_build_a_barracks(void **state, uint32_t builders)
{
    char text[256];
    snprintf(text, sizeof text,
             "group = { name = hand player = 1 type = villager count = %u from = { 17 19 } to = { 17 21 } }", builders);
    struct trial *trial = town_start(state, RICH, text);
    town_build(trial, "hand", "barracks", 20, 20);
    while (!town_owned(trial, "barracks") && trial->world->tick < 10000)
        town_wait(trial, 0.1);
    assert_int_equal(trial_hit_points(trial, town_newest(trial, "barracks")),
                     trial->world->rules->types[town_product(trial, "barracks")].base[NUMBER_HIT_POINTS]);
    double seconds = trial->world->tick * (TICK_MICROSECONDS / 1e6);
    town_end(trial);
    return seconds;
}

static void each_builder_after_the_first_adds_half_of_one(void **state)
{
    assert_in_range(seconds_to_build_a_barracks(state, 1), 45, 48);
    assert_in_range(seconds_to_build_a_barracks(state, 5), 15, 18);
}

static void refused_building_names_its_reason_and_costs_nothing(void **state)
{
    struct trial *trial = town_start(state, "stock = { wood = 150 }",
                                     CENTRE HAND "ground = { type = rock from = { 20 20 } }"
                                                 "scenery = { type = oak from = { 24 20 } } group = { player = 2 type "
                                                 "= monk from = { 15 13 } stance = hold_fire }");
    const struct {
        const char *type;
        int32_t x, y;
        enum refusal refusal;
    } cases[] = {{"house", 10, 10, REFUSAL_OCCUPIED},      {"house", 24, 20, REFUSAL_OCCUPIED},
                 {"house", 15, 13, REFUSAL_OCCUPIED},      {"house", 20, 20, REFUSAL_BAD_GROUND},
                 {"house", 63, 63, REFUSAL_BAD_GROUND},    {"barracks", 30, 30, REFUSAL_NO_WOOD},
                 {"farm", 30, 30, REFUSAL_NEEDS_BUILDING}, {"smithy", 30, 30, REFUSAL_AGE},
                 {"town_centre", 30, 30, REFUSAL_AGE},     {"knight", 30, 30, REFUSAL_MALFORMED}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(town_build(trial, "hand", cases[i].type, cases[i].x, cases[i].y), cases[i].refusal);
    assert_int_equal(town_build(trial, "centre", "house", 30, 30), REFUSAL_NO_UNITS);
    assert_int_equal(
        town_order(trial, "hand",
                   (struct command){
                       .kind = COMMAND_BUILD, .seat = 1, .item = town_product(trial, "house"), .point = at(15, 16)}),
        REFUSAL_NO_UNITS);
    assert_true(town_stock(trial, WOOD) == 150 && trial->world->players[0].buildings == 1);
    town_end(trial);
}

static void nothing_is_built_or_gathered_on_unexplored_land(void **state)
{
    struct trial *trial =
        trial_start(state, (struct trial_def){.text = "population = 10 victory = none player = { id = 1 " RICH
                                                      " } " HAND "scenery = { type = gold from = { 50 50 } }"});
    assert_int_equal(town_build(trial, "hand", "house", 40, 40), REFUSAL_UNEXPLORED);
    assert_int_equal(town_gather(trial, "hand", 50, 50), REFUSAL_NO_TARGET);
    town_end(trial);
}

static void builder_on_its_own_foundation_steps_off_first_and_bystanders_walk_out(void **state)
{
    struct trial *trial = town_start(state, RICH,
                                     "group = { name = hand player = 1 type = villager from = { 20 20 } }"
                                     "group = { name = idler player = 1 type = spearman count = 4 from = { 19 19 } to "
                                     "= { 21 21 } } scenery = { type = relic from = { 20 21 } }");
    assert_int_equal(town_build(trial, "hand", "barracks", 20, 20), REFUSAL_NONE);
    fyrd_entity site = town_newest(trial, "barracks");
    struct tile_box plot = building_plot(trial->world, site);
    while (building_is_only_planned(trial->world, site) && trial->world->tick < 500)
        town_wait(trial, 0.02);
    assert_false(tile_box_has(plot, tile_of(trial_position(trial, trial_unit(trial, "hand")))));
    town_wait(trial, 50);
    assert_int_equal(town_owned(trial, "barracks"), 1);
    struct found idlers = trial_group(trial, "idler");
    for (uint32_t i = 0; i < idlers.count; i++)
        assert_false(tile_box_has(plot, tile_of(trial_position(trial, idlers.units[i]))));
    assert_false(tile_box_has(plot, tile_of(trial_position(trial, town_newest(trial, "relic")))));
    town_end(trial);
}

static void builder_leaves_a_nook_before_it_closes_the_mouth(void **state)
{
    struct trial *trial = town_start(state, RICH,
                                     "ground = { type = rock from = { 16 16 } to = { 21 23 } } ground = { type = grass "
                                     "from = { 18 19 } to = { 21 20 } }"
                                     "group = { name = hand player = 1 type = villager from = { 18 19 } }");
    assert_int_equal(town_build(trial, "hand", "house", 20, 19), REFUSAL_NONE);
    town_wait(trial, 30);
    assert_int_equal(town_owned(trial, "house"), 1);
    assert_true(nav_connected(trial->world->nav, (struct nav_mover){0},
                              nav_tile_at(trial_position(trial, trial_unit(trial, "hand"))),
                              (struct nav_tile){40, 40}));
    town_end(trial);
}

static void planned_building_bars_nobody_and_deleting_refunds_what_is_not_built(void **state)
{
    struct trial *trial = town_start(state, "stock = { wood = 175 }", HAND);
    town_build(trial, "hand", "barracks", 30, 10);
    assert_true(nav_is_open(trial->world->nav, (struct nav_mover){0}, 30, 10));
    for (int begun = 0; begun < 2; begun++) {
        fyrd_entity site = town_newest(trial, "barracks");
        require(journal_write_order(&trial->commands,
                                    &(struct command){.tick = trial->world->tick, .kind = COMMAND_DELETE}, &site, 1));
        town_wait(trial, 1);
        assert_in_range(town_stock(trial, WOOD), begun ? 80 : 175, begun ? 100 : 175);
        assert_int_equal(town_build(trial, "hand", "barracks", 16, 10), begun ? REFUSAL_NO_WOOD : REFUSAL_NONE);
        town_wait(trial, 23);
        assert_int_equal(nav_is_open(trial->world->nav, (struct nav_mover){0}, 16, 10), begun);
    }
    town_end(trial);
}

static void wall_skips_what_is_in_its_way_is_built_to_its_end_and_gives_way_to_a_gate(void **state)
{
    struct trial *trial = town_start(state, "age = 2 " RICH, HAND "scenery = { type = oak from = { 15 14 } }");
    struct command wall = {.kind = COMMAND_WALL,
                           .item = town_product(trial, "palisade"),
                           .point = at(15, 5),
                           .target = command_pack_tile(15, 24)};
    assert_int_equal(town_order(trial, "hand", wall), REFUSAL_NONE);
    town_wait(trial, 200);
    assert_int_equal(town_owned(trial, "palisade"), 19);
    assert_int_equal(town_build(trial, "hand", "gate", 15, 20), REFUSAL_NONE);
    town_wait(trial, 60);
    assert_true(town_owned(trial, "palisade") == 17 && town_owned(trial, "gate") == 1);
    town_end(trial);
}

static void queued_buildings_go_up_in_turn_and_a_camps_builder_then_works_for_it(void **state)
{
    struct trial *trial = town_start(state, RICH, HAND "scenery = { type = pine from = { 44 8 } to = { 45 12 } }");
    town_build(trial, "hand", "house", 16, 10);
    town_order(
        trial, "hand",
        (struct command){
            .kind = COMMAND_BUILD, .item = town_product(trial, "lumber_camp"), .point = at(40, 10), .queued = true});
    town_wait(trial, 30);
    assert_true(town_owned(trial, "house") == 1 && trial->world->players[0].housing == 5);
    town_wait(trial, 100);
    assert_at_least((double)ledger_gathered(&trial->world->players[0]), 10);
    town_end(trial);
}

static void repair_costs_its_share_and_stops_when_the_stock_does(void **state)
{
    struct trial *trial = town_start(state, "stock = { wood = 60 }",
                                     HAND "group = { name = barracks player = 1 type = barracks from = { 16 10 } }");
    fyrd_entity barracks = trial_unit(trial, "barracks");
    const struct command repair = {.kind = COMMAND_REPAIR, .target = barracks};
    assert_int_equal(town_order(trial, "hand", repair), REFUSAL_NO_TARGET);
    for (int round = 0; round < 2; round++) {
        ((struct health *)fyrd_ecs_get(trial->world->ecs, barracks, HEALTH))->points = 600;
        assert_int_equal(town_order(trial, "hand", repair), REFUSAL_NONE);
        town_wait(trial, 45);
        assert_true(town_is_idle(trial, trial_unit(trial, "hand")));
        assert_int_equal(town_stock(trial, WOOD), round ? 0 : 60 - 44);
        assert_in_range(trial_hit_points(trial, barracks), round ? 800 : 1200, round ? 850 : 1200);
    }
    town_end(trial);
}

int building_tests(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(each_builder_after_the_first_adds_half_of_one),
        FIXTURE_TEST(refused_building_names_its_reason_and_costs_nothing),
        FIXTURE_TEST(nothing_is_built_or_gathered_on_unexplored_land),
        FIXTURE_TEST(builder_on_its_own_foundation_steps_off_first_and_bystanders_walk_out),
        FIXTURE_TEST(builder_leaves_a_nook_before_it_closes_the_mouth),
        FIXTURE_TEST(planned_building_bars_nobody_and_deleting_refunds_what_is_not_built),
        FIXTURE_TEST(wall_skips_what_is_in_its_way_is_built_to_its_end_and_gives_way_to_a_gate),
        FIXTURE_TEST(queued_buildings_go_up_in_turn_and_a_camps_builder_then_works_for_it),
        FIXTURE_TEST(repair_costs_its_share_and_stops_when_the_stock_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
