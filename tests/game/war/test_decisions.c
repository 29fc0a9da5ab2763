// The economy in script, and the decisions that cost something.
#include "field.h"

#include <string.h>

#include "game/sim/ledger.h"
#include "game/sim/numbers.h"

#define RIVALS                                                                                                         \
    "population = 100 victory = none"                                                                                  \
    " player = { id = 1 age = 2 stock = { food = 1000 wood = 1000 gold = 1000 } } player = { id = 2 stock = { gold = " \
    "300 } }"                                                                                                          \
    "group = { name = market player = 1 type = market from = { 10 10 } }"                                              \
    "group = { name = tower player = 1 type = tower from = { 4 4 } }"                                                  \
    "group = { name = folk player = 1 type = villager from = { 14 10 } }"                                              \
    "group = { name = army player = 1 type = levy count = 20 from = { 10 20 } to = { 14 24 } }"                        \
    "group = { name = other player = 2 type = villager from = { 60 60 } }"

static bool decides(struct trial *trial, const char *group, const char *name, fyrd_entity target)
{
    fyrd_decision decision = fyrd_script_find_decision(trial->world->story->script, name);
    require(decision.id);
    return !tell(trial, group,
                 (struct command){.kind = COMMAND_DECIDE, .option = (uint8_t)(decision.id - 1), .target = target});
}

static int32_t number_of(const struct trial *trial, const char *group, enum number number)
{
    return numbers_of(trial->world, fyrd_ecs_read(trial->world->ecs, trial_unit(trial, group), UNIT))[number];
}

static void tribute_that_is_paid_ends_the_matter(void **state)
{
    struct trial *trial = field(state, RIVALS);
    const struct player *players = trial->world->players;
    assert_false(decides(trial, "other", "pay_tribute", story_player(0)));
    assert_false(decides(trial, "other", "demand_tribute", story_player(0)));
    assert_true(decides(trial, "army", "demand_tribute", story_player(1)));
    assert_true(decides(trial, "other", "pay_tribute", story_player(0)));
    assert_true(players[0].stock[GOLD] == 1150 && players[0].stock[FOOD] == 900 && players[1].stock[GOLD] == 100);
    run_for(trial, 61);
    assert_false(decides(trial, "army", "avenge_insult", story_player(1)));
    assert_false(decides(trial, "army", "demand_tribute", story_player(1)));
    assert_int_equal(ledger_audit(trial->world), 0);
    trial_end(trial);
}

static void tribute_that_is_refused_or_ignored_rouses_the_army_once(void **state)
{
    for (int refuses = 0; refuses < 2; refuses++) {
        struct trial *trial = field(state, RIVALS);
        int32_t damage = number_of(trial, "army", NUMBER_DAMAGE);
        assert_true(decides(trial, "army", "demand_tribute", story_player(1)));
        assert_false(decides(trial, "army", "avenge_insult", story_player(1)));
        if (refuses)
            assert_true(decides(trial, "other", "refuse_tribute", story_player(0)));
        else
            run_for(trial, 61);
        assert_false(decides(trial, "other", "pay_tribute", story_player(0)));
        assert_true(decides(trial, "army", "avenge_insult", story_player(1)));
        assert_false(decides(trial, "army", "avenge_insult", story_player(1)));
        assert_int_equal(number_of(trial, "army", NUMBER_DAMAGE), damage + 1);
        run_for(trial, 91);
        assert_int_equal(number_of(trial, "army", NUMBER_DAMAGE), damage);
        trial_end(trial);
    }
}

static void a_fair_is_held_at_a_market_built_in_the_match_and_no_levy_is_free(void **state)
{
    struct trial *trial = field(state, RIVALS "group = { player = 1 type = mill from = { 4 14 } }");
    const struct world *world = trial->world;
    assert_false(decides(trial, "folk", "call_levy", trial_unit(trial, "tower")));
    assert_int_equal(tell(trial, "folk",
                          (struct command){.kind = COMMAND_BUILD,
                                           .item = (uint16_t)rules_find_type(world->rules, "market"),
                                           .point = at(16, 10)}),
                     REFUSAL_NONE);
    fyrd_entity market = buildings_at(world, (struct tile){16, 10});
    assert_false(decides(trial, "folk", "hold_fair", market));
    run_for(trial, 60);
    int32_t rate = number_of(trial, "folk", NUMBER_GATHERING), food = world->players[0].stock[FOOD];
    assert_true(decides(trial, "folk", "hold_fair", market));
    assert_true(world->players[0].stock[GOLD] == 1150 && world->players[0].stock[FOOD] == food - 150);
    assert_true(number_of(trial, "folk", NUMBER_GATHERING) > rate);
    assert_false(decides(trial, "folk", "hold_fair", trial_unit(trial, "market")));
    trial_end(trial);
}

static void script_sees_stocks_counts_and_work_change(void **state)
{
    struct trial *trial =
        field(state, RIVALS
              "scenery = { type = oak from = { 15 10 } }"
              "group = { player = 1 type = lumber_camp from = { 15 12 } }"
              "event = { trigger = { gathered = { resource = wood value >= 10 } wood > 1000 age = 2 population = 21"
              "  type_count = { type = levy value = 20 } any_owned_unit = { is_gathering = wood } }"
              "  effect = { add_stone = 7 add_food = -5000 } }");
    run_for(trial, 2);
    tell(trial, "folk", (struct command){.kind = COMMAND_GATHER, .point = at(15, 10)});
    run_for(trial, 10);
    assert_int_equal(trial->world->players[0].stock[STONE], 0);
    run_for(trial, 25);
    assert_true(trial->world->players[0].stock[STONE] == 7 && trial->world->players[0].stock[FOOD] == 0);
    trial_end(trial);
}

static void a_scenario_may_have_its_own_variable_named_gold(void **state)
{
    struct trial *trial = field(
        state, "player = { id = 1 } player = { id = 2 }"
               "group = { player = 1 type = levy from = { 1 1 } } group = { player = 2 type = levy from = { 50 50 } }"
               "event = { effect = { set_variable = { gold = 5 } } }"
               "event = { trigger = { gold > 4 check_variable = { gold = 5 } } effect = { win = yes } }");
    run_for(trial, 1);
    assert_int_equal(trial->world->winner, 0);
    trial_end(trial);
}

int run_decision_tests(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(tribute_that_is_paid_ends_the_matter),
        FIXTURE_TEST(tribute_that_is_refused_or_ignored_rouses_the_army_once),
        FIXTURE_TEST(a_fair_is_held_at_a_market_built_in_the_match_and_no_levy_is_free),
        FIXTURE_TEST(script_sees_stocks_counts_and_work_change),
        FIXTURE_TEST(a_scenario_may_have_its_own_variable_named_gold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
