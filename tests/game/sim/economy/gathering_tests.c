// Gathering, carrying, farming, hunting, fishing and trade.
#include "town.h"

#include <stdio.h>

#include "game/sim/chores.h"
#include "game/sim/market.h"
#include "game/sim/sources.h"

#define WOODS "scenery = { type = oak from = { 18 6 } to = { 20 14 } } "
#define SEA "ground = { type = water from = { 0 20 } to = { 63 40 } } "

static int32_t load_of(const struct trial *trial, const char *name)
{
    const struct load *load = fyrd_ecs_read(trial->world->ecs, trial_unit(trial, name), LOAD);
    require(load);
    return load->amount;
}

static void each_kind_of_scenery_fills_its_own_stock_at_nearly_its_rate(void **state)
{
    const struct {
        const char *scenery;
        enum harvest harvest;
    } cases[] = {{"oak", HARVEST_WOOD}, {"berries", HARVEST_BERRIES}, {"gold", HARVEST_GOLD}, {"stone", HARVEST_STONE}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, CENTRE HAND "scenery = { type = %s from = { 14 10 } }", cases[i].scenery);
        struct trial *trial = town_start(state, "", text);
        assert_int_equal(town_gather(trial, "hand", 14, 10), REFUSAL_NONE);
        town_wait(trial, 200);
        double most =
            200 *
            tiles(
                trial->world->rules->types[town_product(trial, "villager")].base[NUMBER_GATHERING + cases[i].harvest]);
        int32_t got = town_stock(trial, resource_of(cases[i].harvest));
        assert_at_most(got, most);
        assert_at_least(got + load_of(trial, "hand"), most * 0.8);
        assert_int_equal(ledger_gathered(&trial->world->players[0]), got);
        town_end(trial);
    }
}

static void orders_on_every_tick_do_not_hurry_the_work(void **state)
{
    struct trial *trial = town_start(state, "", CENTRE HAND "scenery = { type = gold from = { 14 10 } }");
    while (trial->world->tick < 500)
        town_gather(trial, "hand", 14, 10);
    assert_at_most(load_of(trial, "hand") + town_stock(trial, GOLD), 4);
    town_end(trial);
}

static void felled_tree_opens_its_tile_and_the_cutter_takes_the_next(void **state)
{
    struct trial *trial = town_start(
        state, "",
        CENTRE WOODS "group = { name = hand player = 1 type = villager count = 6 from = { 14 9 } to = { 15 11 } }");
    town_gather(trial, "hand", 19, 10); // inside the wood, where nobody can stand
    town_wait(trial, 500);
    const struct map *map = &trial->world->map;
    uint32_t stumps = 0;
    for (int32_t y = 6; y <= 14; y++) {
        bool is_felled = map->scenery[map_index(map, 18, y)] == SCENERY_STUMP;
        stumps += is_felled;
        assert_int_equal(nav_is_open(trial->world->nav, (struct nav_mover){0}, 18, y), is_felled);
    }
    assert_at_least(stumps, 2);
    assert_at_least(town_stock(trial, WOOD), 700);
    assert_at_most((double)trial->world->players[0].idle_worker_ticks, 0);
    town_end(trial);
}

static void last_of_a_resource_is_brought_home_and_the_workers_stand_idle(void **state)
{
    struct trial *trial = town_start(
        state, "",
        CENTRE "scenery = { type = berries from = { 15 10 } }"
               "group = { name = hand player = 1 type = villager count = 12 from = { 13 7 } to = { 14 13 } }");
    town_gather(trial, "hand", 15, 10);
    town_wait(trial, 120);
    assert_int_equal(town_stock(trial, FOOD), trial->world->rules->economy.yields[SCENERY_BERRIES].amount);
    struct found hands = trial_group(trial, "hand");
    for (uint32_t i = 0; i < hands.count; i++)
        assert_true(town_is_idle(trial, hands.units[i]));
    assert_int_equal(town_gather(trial, "hand", 15, 10), REFUSAL_NO_TARGET);
    town_end(trial);
}

static void carrier_whose_drop_off_falls_goes_to_the_next_and_with_none_keeps_its_load(void **state)
{
    struct trial *trial = town_start(state, "",
                                     CENTRE "scenery = { type = oak from = { 30 10 } }"
                                            "group = { name = camp player = 1 type = lumber_camp from = { 22 10 } } "
                                            "group = { name = hand player = 1 type = villager from = { 29 10 } }");
    town_gather(trial, "hand", 30, 10);
    town_wait(trial, 24);
    assert_int_equal(chore_of(trial->world, trial_unit(trial, "hand"))->depot, trial_unit(trial, "camp"));
    town_order(trial, "camp", (struct command){.kind = COMMAND_DELETE});
    town_wait(trial, 25);
    assert_int_equal(town_stock(trial, WOOD), 10);
    town_order(trial, "centre", (struct command){.kind = COMMAND_DELETE});
    town_wait(trial, 60);
    assert_true(town_is_idle(trial, trial_unit(trial, "hand")));
    assert_int_equal(load_of(trial, "hand"), 10);
    town_end(trial);
}

static void drop_off_that_is_walled_off_is_passed_over(void **state)
{
    struct trial *trial = town_start(state, "",
                                     CENTRE HAND "scenery = { type = oak from = { 24 10 } }"
                                                 "ground = { type = rock from = { 25 0 } to = { 25 63 } } group = { "
                                                 "player = 1 type = lumber_camp from = { 26 10 } }");
    town_gather(trial, "hand", 24, 10);
    town_wait(trial, 60);
    assert_int_equal(town_stock(trial, WOOD), 10);
    town_end(trial);
}

static void load_is_lost_with_its_carrier_or_for_another_resource(void **state)
{
    struct trial *trial = town_start(
        state, "", CENTRE HAND "scenery = { type = oak from = { 14 10 } } scenery = { type = gold from = { 14 11 } }");
    town_gather(trial, "hand", 14, 10);
    town_wait(trial, 12);
    int32_t wood = load_of(trial, "hand");
    town_gather(trial, "hand", 14, 11);
    town_wait(trial, 12);
    int32_t gold = load_of(trial, "hand");
    town_order(trial, "hand", (struct command){.kind = COMMAND_DELETE});
    assert_true(wood > 0 && gold > 0);
    assert_int_equal(trial->world->commons.spilt[WOOD], wood);
    assert_int_equal(trial->world->commons.spilt[GOLD], gold);
    town_end(trial);
}

static void audit_notices_a_resource_from_nowhere(void **state)
{
    struct trial *trial = town_start(state, "", CENTRE HAND);
    ((struct load *)fyrd_ecs_get(trial->world->ecs, trial_unit(trial, "hand"), LOAD))->amount = 3;
    trial->world->players[0].stock[GOLD] += 4;
    assert_int_equal(ledger_audit(trial->world), 7);
    trial_end(trial);
}

static void farm_tills_its_ground_takes_one_farmer_and_is_sown_again_for_wood(void **state)
{
    struct trial *trial =
        town_start(state, "stock = { wood = 120 }",
                   CENTRE "group = { player = 1 type = mill from = { 30 30 } }"
                          "group = { name = hand player = 1 type = villager count = 2 from = { 13 6 } to = { 14 6 } }");
    const struct map *map = &trial->world->map;
    assert_int_equal(town_build(trial, "hand", "farm", 13, 9), REFUSAL_NONE);
    town_wait(trial, 30);
    assert_int_equal(map->ground[map_index(map, 13, 9)], GROUND_FARM);
    struct found hands = trial_group(trial, "hand");
    assert_int_equal(town_is_idle(trial, hands.units[0]) + town_is_idle(trial, hands.units[1]), 1);
    town_wait(trial, 1400);
    fyrd_entity farm = town_newest(trial, "farm");
    assert_int_equal(town_stock(trial, WOOD), 0);
    assert_int_equal(town_stock(trial, FOOD),
                     2 * trial->world->rules->types[town_product(trial, "farm")].base[NUMBER_YIELD]);
    assert_int_equal(source_left(trial->world, farm, at(0, 0)), 0);
    assert_true(town_is_idle(trial, hands.units[0]) && town_is_idle(trial, hands.units[1]));
    require(journal_write_order(&trial->commands, &(struct command){.tick = trial->world->tick, .kind = COMMAND_DELETE},
                                &farm, 1));
    town_wait(trial, 1);
    assert_int_equal(map->ground[map_index(map, 13, 9)], GROUND_DIRT);
    town_end(trial);
}

static void sheep_goes_to_its_finder_and_keeps_its_id_as_a_carcass(void **state)
{
    struct trial *trial =
        town_start(state, "", CENTRE HAND "scenery = { type = sheep from = { 14 11 } to = { 14 12 } }");
    fyrd_entity sheep = town_newest(trial, "sheep");
    town_wait(trial, 1);
    assert_int_equal(town_owned(trial, "sheep"), 2);
    assert_int_equal(trial->world->players[0].population, 1);
    assert_int_equal(town_order(trial, "hand", (struct command){.kind = COMMAND_GATHER, .target = sheep}),
                     REFUSAL_NONE);
    town_wait(trial, 10);
    assert_int_equal(((const struct wild *)fyrd_ecs_read(trial->world->ecs, sheep, WILD))->state, WILD_CARCASS);
    assert_int_equal(town_owned(trial, "sheep"), 1);
    town_wait(trial, 500);
    assert_int_equal(town_newest(trial, "sheep"), 0);
    assert_in_range(town_stock(trial, FOOD), 120, 199); // the rest has rotted
    assert_int_equal(trial->world->players[0].losses, 0);
    town_end(trial);
}

static void deer_is_hunted_down_and_a_boar_kills_a_lone_hunter_but_not_a_party(void **state)
{
    const struct {
        const char *animal;
        uint32_t hunters, survivors;
    } cases[] = {{"deer", 1, 1}, {"boar", 1, 0}, {"boar", 5, 5}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 CENTRE "scenery = { type = %s from = { 17 10 } }"
                        "group = { name = hand player = 1 type = villager count = %u from = { 13 9 } to = { 13 11 } }",
                 cases[i].animal, cases[i].hunters);
        struct trial *trial = town_start(state, "", text);
        assert_int_equal(
            town_order(trial, "hand",
                       (struct command){.kind = COMMAND_GATHER, .target = town_newest(trial, cases[i].animal)}),
            REFUSAL_NONE);
        town_wait(trial, 70);
        assert_int_equal(trial_group(trial, "hand").count, cases[i].survivors);
        assert_at_least(town_stock(trial, FOOD), 10 * cases[i].survivors);
        town_end(trial);
    }
}

static void boat_from_a_dock_fishes_and_brings_its_catch_there(void **state)
{
    struct trial *trial = town_start(state, RICH, CENTRE HAND SEA "scenery = { type = fish from = { 22 26 } }");
    assert_int_equal(town_build(trial, "hand", "dock", 14, 15), REFUSAL_NEEDS_SHORE);
    assert_int_equal(town_build(trial, "hand", "dock", 14, 30), REFUSAL_NEEDS_SHORE);
    assert_int_equal(town_build(trial, "hand", "dock", 14, 21), REFUSAL_NONE);
    assert_int_equal(town_gather(trial, "hand", 22, 26), REFUSAL_NO_UNITS);
    town_wait(trial, 50);
    fyrd_entity dock = town_newest(trial, "dock");
    struct command rally = {.tick = trial->world->tick, .kind = COMMAND_RALLY, .point = at(22, 26)};
    require(journal_write_order(&trial->commands, &rally, &dock, 1));
    require(journal_write(
        &trial->commands,
        &(struct command){.tick = rally.tick, .kind = COMMAND_PRODUCE, .item = town_product(trial, "fishing_boat")}));
    town_wait(trial, 200);
    assert_in_range(town_stock(trial, FOOD) - 5000, 45, 75);
    town_end(trial);
}

static int32_t gold_from_trade(void **state, int32_t player, int32_t x)
{
    char text[512];
    snprintf(text, sizeof text,
             "group = { player = 1 type = market from = { 4 10 } } group = { name = cart player = 1 type = trade_cart "
             "from = { 7 10 } }"
             "group = { name = far player = %d type = market from = { %d 10 } }",
             player, x);
    struct trial *trial = town_start(state, "", text);
    assert_int_equal(
        town_order(trial, "cart", (struct command){.kind = COMMAND_TRADE, .target = trial_unit(trial, "far")}),
        REFUSAL_NONE);
    town_wait(trial, 600);
    int32_t gold = town_stock(trial, GOLD);
    town_end(trial);
    return gold;
}

static void trade_pays_more_for_a_longer_route_and_for_another_players_market(void **state)
{
    int32_t far = gold_from_trade(state, 2, 58);
    assert_at_least(far, 100);
    assert_true(gold_from_trade(state, 2, 30) < far);
    assert_true(gold_from_trade(state, 1, 58) < far * 2 / 3);
}

static void market_prices_move_and_no_round_of_deals_gains(void **state)
{
    struct trial *trial = town_start(state, RICH, "group = { name = market player = 1 type = market from = { 4 10 } }");
    int32_t first = market_buying_price(trial->world, 0, WOOD);
    assert_int_equal(town_order(trial, "market", (struct command){.kind = COMMAND_BUY, .item = WOOD}), REFUSAL_NONE);
    assert_int_equal(town_stock(trial, GOLD), 5000 - first);
    assert_true(market_buying_price(trial->world, 0, WOOD) > first);
    town_order(trial, "market", (struct command){.kind = COMMAND_SELL, .item = WOOD});
    assert_true(town_stock(trial, WOOD) == 5000 && town_stock(trial, GOLD) < 5000);
    assert_int_equal(town_order(trial, "market", (struct command){.kind = COMMAND_SELL, .item = STONE, .option = 51}),
                     REFUSAL_NO_STONE);
    assert_int_equal(trial->world->commons.prices[STONE], trial->world->rules->economy.least_price);
    assert_int_equal(town_order(trial, "market",
                                (struct command){.kind = COMMAND_TRIBUTE, .item = FOOD, .option = 1, .target = 1000}),
                     REFUSAL_NONE);
    assert_true(town_stock(trial, FOOD) == 3700 && trial->world->players[1].stock[FOOD] == 1000);
    assert_int_equal(town_order(trial, "market", (struct command){.kind = COMMAND_SELL, .item = FOOD, .seat = 1}),
                     REFUSAL_NO_MARKET);
    town_end(trial);
}

int gathering_tests(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(each_kind_of_scenery_fills_its_own_stock_at_nearly_its_rate),
        FIXTURE_TEST(orders_on_every_tick_do_not_hurry_the_work),
        FIXTURE_TEST(felled_tree_opens_its_tile_and_the_cutter_takes_the_next),
        FIXTURE_TEST(last_of_a_resource_is_brought_home_and_the_workers_stand_idle),
        FIXTURE_TEST(carrier_whose_drop_off_falls_goes_to_the_next_and_with_none_keeps_its_load),
        FIXTURE_TEST(drop_off_that_is_walled_off_is_passed_over),
        FIXTURE_TEST(load_is_lost_with_its_carrier_or_for_another_resource),
        FIXTURE_TEST(audit_notices_a_resource_from_nowhere),
        FIXTURE_TEST(farm_tills_its_ground_takes_one_farmer_and_is_sown_again_for_wood),
        FIXTURE_TEST(sheep_goes_to_its_finder_and_keeps_its_id_as_a_carcass),
        FIXTURE_TEST(deer_is_hunted_down_and_a_boar_kills_a_lone_hunter_but_not_a_party),
        FIXTURE_TEST(boat_from_a_dock_fishes_and_brings_its_catch_there),
        FIXTURE_TEST(trade_pays_more_for_a_longer_route_and_for_another_players_market),
        FIXTURE_TEST(market_prices_move_and_no_round_of_deals_gains),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
