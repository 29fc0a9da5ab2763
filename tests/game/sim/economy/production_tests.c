// Queues, housing, rally points, research and the ages.
#include "town.h"

#include "game/sim/chores.h"
#include "game/sim/numbers.h"

static const struct works *works_of(const struct trial *trial, const char *name)
{
    const struct works *works = fyrd_ecs_read(trial->world->ecs, trial_unit(trial, name), WORKS);
    require(works);
    return works;
}

static void queue_is_paid_at_once_and_refunded_when_cancelled_or_razed(void **state)
{
    struct trial *trial = town_start(state, "stock = { food = 220 gold = 50 }", CENTRE);
    assert_int_equal(town_produce(trial, "centre", "villager", 5), REFUSAL_NO_FOOD);
    assert_int_equal(town_produce(trial, "centre", "+homespun", 1), REFUSAL_NONE);
    assert_int_equal(town_produce(trial, "centre", "+homespun", 1), REFUSAL_RESEARCHING);
    assert_int_equal(town_produce(trial, "centre", "levy", 1), REFUSAL_NO_UNITS);
    assert_true(works_of(trial, "centre")->count == 5 && town_stock(trial, FOOD) == 20);
    town_wait(trial, 20);
    assert_int_equal(town_owned(trial, "villager"), 0);
    town_wait(trial, 2);
    assert_int_equal(town_owned(trial, "villager"), 1);
    struct command cancel = {.kind = COMMAND_CANCEL, .target = trial_unit(trial, "centre"), .option = 1, .seat = 1};
    assert_int_equal(town_order(trial, "centre", cancel), REFUSAL_NO_TARGET);
    cancel.seat = 0;
    assert_int_equal(town_order(trial, "centre", cancel), REFUSAL_NONE);
    assert_int_equal(town_stock(trial, FOOD), 70);
    town_order(trial, "centre", (struct command){.kind = COMMAND_DELETE});
    assert_true(town_stock(trial, FOOD) == 170 && town_stock(trial, GOLD) == 50);
    assert_int_equal(offer_refusal(trial->world, 0, town_product(trial, "+homespun")), REFUSAL_NONE);
    town_end(trial);
}

static void training_waits_for_a_house_and_ends_at_the_cap(void **state)
{
    struct trial *trial =
        town_start(state, RICH,
                   CENTRE HAND "group = { player = 1 type = house count = 4 from = { 30 30 } to = { 50 30 } }"
                               "group = { player = 1 type = spearman count = 26 from = { 30 40 } to = { 40 42 } }");
    town_produce(trial, "centre", "villager", 8);
    town_wait(trial, 40);
    assert_true(town_owned(trial, "villager") == 1 && works_of(trial, "centre")->stall == REFUSAL_NO_HOUSING);
    town_build(trial, "hand", "house", 15, 10);
    town_order(trial, "hand",
               (struct command){
                   .kind = COMMAND_BUILD, .item = town_product(trial, "house"), .point = at(15, 14), .queued = true});
    town_wait(trial, 200);
    assert_true(trial->world->players[0].population == 30 && works_of(trial, "centre")->stall == REFUSAL_POPULATION);
    town_end(trial);
}

static void unit_waits_inside_a_building_that_is_shut_in_and_comes_out_by_the_first_gap(void **state)
{
    struct trial *trial = town_start(
        state, RICH,
        "scenery = { type = oak from = { 7 7 } to = { 12 12 } } scenery = { type = none from = { 8 8 } to = { 11 11 } }"
        "scenery = { type = none from = { 12 9 } }" CENTRE
        "group = { name = plug player = 1 type = palisade from = { 12 9 } }");
    town_produce(trial, "centre", "villager", 1);
    town_wait(trial, 30);
    assert_true(town_owned(trial, "villager") == 0 && works_of(trial, "centre")->stall == REFUSAL_NO_EXIT);
    town_order(trial, "plug", (struct command){.kind = COMMAND_DELETE});
    town_wait(trial, 1);
    assert_int_equal(town_owned(trial, "villager"), 1);
    town_end(trial);
}

static void unit_comes_out_in_the_open_and_stops_as_near_a_blocked_rally_point_as_it_can(void **state)
{
    struct trial *trial =
        town_start(state, RICH,
                   "ground = { type = rock from = { 12 7 } to = { 16 12 } } ground = { type = grass from = { 12 9 } }"
                   "ground = { type = rock from = { 28 8 } to = { 32 12 } }" CENTRE);
    town_order(trial, "centre", (struct command){.kind = COMMAND_RALLY, .point = at(30, 10)});
    town_produce(trial, "centre", "villager", 1);
    town_wait(trial, 60);
    fyrd_entity villager = town_newest(trial, "villager");
    assert_true(vec_within(trial_position(trial, villager), at(30, 10), 4 * FIXED_ONE) &&
                town_is_idle(trial, villager));
    town_end(trial);
}

static void rally_point_on_a_resource_sets_villagers_to_work_even_after_that_tile_is_gone(void **state)
{
    struct trial *trial = town_start(state, RICH, CENTRE "scenery = { type = oak from = { 16 10 } to = { 17 10 } }");
    town_order(trial, "centre", (struct command){.kind = COMMAND_RALLY, .point = at(16, 10)});
    for (int round = 0; round < 2; round++) {
        town_produce(trial, "centre", "villager", 1);
        town_wait(trial, 23);
        assert_int_equal(town_owned(trial, "villager"), round + 1);
        const struct chore *chore = chore_of(trial->world, town_newest(trial, "villager"));
        assert_true(chore && chore->kind == CHORE_GATHER && chore->harvest == HARVEST_WOOD);
        while (trial->world->map.scenery[map_index(&trial->world->map, 16, 10)] == SCENERY_OAK &&
               trial->world->tick < 50000)
            town_wait(trial, 1);
    }
    town_end(trial);
}

static void age_needs_two_kinds_of_building_and_opens_what_belongs_to_it(void **state)
{
    struct trial *trial = town_start(
        state, RICH,
        CENTRE HAND "group = { name = barracks player = 1 type = barracks count = 2 from = { 20 20 } to = { 30 20 } }"
                    "group = { player = 1 type = house from = { 30 30 } }");
    assert_int_equal(town_produce(trial, "centre", "+age_2", 1), REFUSAL_NEEDS_BUILDING);
    assert_int_equal(town_produce(trial, "barracks", "spearman", 1), REFUSAL_AGE);
    town_build(trial, "hand", "mill", 15, 10);
    town_wait(trial, 40);
    assert_int_equal(town_produce(trial, "centre", "+age_3", 1), REFUSAL_AGE);
    assert_int_equal(town_produce(trial, "centre", "+age_2", 1), REFUSAL_NONE);
    uint32_t due = trial->world->tick + offer_ticks(trial->world, 0, town_product(trial, "+age_2"));
    town_wait(trial, 101);
    assert_int_equal(trial->world->players[0].age, 2);
    assert_in_range(trial->world->players[0].age_ticks[1], due - 4, due + 4);
    assert_int_equal(town_produce(trial, "barracks", "spearman", 2), REFUSAL_NONE);
    assert_int_equal(works_of(trial, "barracks")->count, 1); // the other is at the second barracks
    town_end(trial);
}

static void upgrade_changes_those_that_stand_and_those_in_the_queue_and_keeps_their_ids(void **state)
{
    struct trial *trial = town_start(state, "age = 2 " RICH,
                                     CENTRE "group = { name = barracks player = 1 type = barracks from = { 20 20 } }"
                                            "group = { name = old player = 1 type = levy from = { 30 30 } } group = { "
                                            "name = foe player = 2 type = levy from = { 60 60 } }");
    fyrd_entity old = trial_unit(trial, "old");
    town_produce(trial, "barracks", "+swordsman", 1);
    assert_int_equal(town_produce(trial, "barracks", "swordsman", 1), REFUSAL_TOO_EARLY);
    assert_int_equal(town_produce(trial, "barracks", "levy", 1), REFUSAL_NONE);
    town_wait(trial, 60);
    assert_true(town_owned(trial, "swordsman") == 2 && town_owned(trial, "levy") == 0);
    assert_int_equal(trial_hit_points(trial, old),
                     trial->world->rules->types[town_product(trial, "swordsman")].base[NUMBER_HIT_POINTS]);
    assert_int_equal(trial->world->players[1].owned[town_product(trial, "levy")], 1);
    assert_int_equal(town_produce(trial, "barracks", "levy", 1), REFUSAL_NOT_OFFERED);
    town_end(trial);
}

static void people_has_its_bonuses_and_its_own_unit_and_no_others(void **state)
{
    struct trial *trial = town_start(state, "age = 3 people = marchers " RICH,
                                     "group = { name = castle player = 1 type = castle from = { 20 20 } }");
    assert_int_equal(town_produce(trial, "castle", "reaver", 1), REFUSAL_NOT_OFFERED);
    assert_int_equal(town_produce(trial, "castle", "yeoman", 1), REFUSAL_NONE);
    uint32_t archer = town_product(trial, "archer");
    assert_true(offer_price(trial->world, 0, archer).of[GOLD] < offer_price(trial->world, 1, archer).of[GOLD]);
    town_end(trial);
}

static void match_with_no_economy_offers_only_its_free_technologies(void **state)
{
    struct trial *trial =
        trial_start(state, (struct trial_def){.text = "victory = none player = { id = 1 " RICH " } " CENTRE HAND});
    uint32_t first = trial->world->rules->type_count;
    assert_int_equal(town_produce(trial, "centre", "villager", 1), REFUSAL_NOT_OFFERED);
    assert_int_equal(town_build(trial, "hand", "house", 15, 10), REFUSAL_NOT_OFFERED);
    assert_int_equal(research_refusal(trial->world, 0, town_product(trial, "+age_2") - first), REFUSAL_NOT_OFFERED);
    assert_int_equal(research_refusal(trial->world, 0, town_product(trial, "+whetstones") - first), REFUSAL_NONE);
    town_end(trial);
    trial = town_start(state, "age = 2 " RICH, CENTRE);
    assert_int_equal(research_refusal(trial->world, 0, town_product(trial, "+whetstones") - first),
                     REFUSAL_NOT_OFFERED);
    town_end(trial);
}

int production_tests(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(queue_is_paid_at_once_and_refunded_when_cancelled_or_razed),
        FIXTURE_TEST(training_waits_for_a_house_and_ends_at_the_cap),
        FIXTURE_TEST(unit_waits_inside_a_building_that_is_shut_in_and_comes_out_by_the_first_gap),
        FIXTURE_TEST(unit_comes_out_in_the_open_and_stops_as_near_a_blocked_rally_point_as_it_can),
        FIXTURE_TEST(rally_point_on_a_resource_sets_villagers_to_work_even_after_that_tile_is_gone),
        FIXTURE_TEST(age_needs_two_kinds_of_building_and_opens_what_belongs_to_it),
        FIXTURE_TEST(upgrade_changes_those_that_stand_and_those_in_the_queue_and_keeps_their_ids),
        FIXTURE_TEST(people_has_its_bonuses_and_its_own_unit_and_no_others),
        FIXTURE_TEST(match_with_no_economy_offers_only_its_free_technologies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
