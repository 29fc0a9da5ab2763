// The computer's town, a few minutes at a time.
#include <stdio.h>
#include <string.h>

#include "game/ai/strategies.h"
#include "game/sim/ledger.h"
#include "play.h"

#define MOD(name) .mods = (const char *const[]){SOURCE_DIR "/tests/game/ai/mods/" name}, .mod_count = 1

// A hard player's start in the west, with an enemy barracks in the far corner so that the match goes on.
#define TOWN(terms)                                                                                                    \
    "size = 96 population = 60\n"                                                                                      \
    "player = { id = 1 control = computer difficulty = hard " terms " }\n"                                             \
    "player = { id = 2 }\n"                                                                                            \
    "group = { player = 1 type = villager count = 8 from = { 24 16 } to = { 25 22 } }\n"                               \
    "group = { player = 2 type = barracks from = { 92 92 } }\n"                                                        \
    "scenery = { type = oak from = { 0 4 } to = { 8 40 } }\n"
#define CENTRE "group = { player = 1 type = town_centre from = { 20 20 } }\n"
#define RICH "stock = { food = 5000 wood = 5000 gold = 5000 stone = 1000 }"

static uint32_t owned(const struct trial *trial, const char *key)
{
    int32_t type = rules_find_type(trial->world->rules, key);
    require(type != NONE);
    return trial->world->players[0].owned[type];
}

static struct journal commands_given(void **state, const char *scenario)
{
    struct trial *trial = trial_start(state, (struct trial_def){.text = scenario});
    struct journal record;
    require(journal_init(&record, ((struct fixture *)*state)->arena, 1 << 20));
    trial->record = &record;
    play_to(trial, 2 * TICKS_A_MINUTE);
    trial_end(trial);
    return record;
}

static bool are_same(struct journal a, struct journal b)
{
    return a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}

// Each has as many entities as the others, so that the ids are the same.
#define WATCHED(type, place, mine)                                                                                     \
    TOWN("age = 2 " RICH)                                                                                              \
    CENTRE "group = { player = 2 type = " type " count = 9 stance = hold_fire " place " }\n"                           \
           "scenery = { type = gold " mine " }\n"                                                                      \
           "ground = { type = rock from = { 32 0 } to = { 32 95 } }\n"                                                 \
           "group = { player = 1 type = tower from = { 30 40 } stance = hold_fire }\n"

static void what_is_in_the_fog_changes_nothing_that_it_does(void **state)
{
    struct journal one =
        commands_given(state, WATCHED("knight", "from = { 60 38 } to = { 62 42 }", "from = { 20 80 } to = { 21 81 }"));
    struct journal other =
        commands_given(state, WATCHED("archer", "from = { 70 10 } to = { 72 14 }", "from = { 10 90 } to = { 11 91 }"));
    struct journal seen =
        commands_given(state, WATCHED("knight", "from = { 34 38 } to = { 36 42 }", "from = { 20 80 } to = { 21 81 }"));
    assert_true(one.size > 1000);
    assert_true(are_same(one, other));
    assert_false(are_same(one, seen));
}

#define FACING(type)                                                                                                   \
    TOWN("age = 2 " RICH)                                                                                              \
    CENTRE "group = { player = 2 type = " type " count = 15 stance = hold_fire from = { 44 38 } to = { 46 42 } }\n"    \
           "ground = { type = rock from = { 42 0 } to = { 42 95 } }\n"                                                 \
           "group = { player = 1 type = tower from = { 40 40 } stance = hold_fire }\n"                                 \
           "group = { player = 1 type = barracks count = 2 from = { 24 30 } to = { 34 30 } }\n"

static void it_counters_what_it_sees_even_with_a_mods_unit(void **state)
{
    struct trial *trial = trial_start(state, (struct trial_def){.setup = {MOD("hunters")}, .text = FACING("knight")});
    play_to(trial, 3 * TICKS_A_MINUTE);
    assert_at_least(owned(trial, "spearman"), 8);
    assert_int_equal(owned(trial, "bow_breaker"), 0);
    trial_end(trial);
    trial = trial_start(state, (struct trial_def){.setup = {MOD("hunters")}, .text = FACING("archer")});
    play_to(trial, 3 * TICKS_A_MINUTE);
    assert_at_least(owned(trial, "bow_breaker"), 8);
    assert_int_equal(owned(trial, "spearman"), 0);
    trial_end(trial);
}

static void it_builds_a_centre_when_it_has_none(void **state)
{
    struct trial *trial =
        trial_start(state, (struct trial_def){.text = TOWN("stock = { food = 300 wood = 400 stone = 100 }")});
    play_to(trial, 4 * TICKS_A_MINUTE);
    assert_int_equal(owned(trial, "town_centre"), 1);
    assert_at_least(owned(trial, "villager"), 10);
    trial_end(trial);
}

static void it_buys_what_the_land_does_not_give(void **state)
{
    struct trial *trial =
        trial_start(state, (struct trial_def){.text = TOWN("age = 2 stock = { food = 6000 wood = 3000 }") CENTRE
                                              "group = { player = 1 type = market from = { 30 30 } }\n"});
    play_to(trial, 5 * TICKS_A_MINUTE);
    assert_true(trial->world->players[0].ledger[ENTRY_MARKET][GOLD] >= 200);
    assert_int_equal(trial->world->players[0].age, 3);
    trial_end(trial);
}

// With no food, it trains nobody while the raid lasts.
#define RAID(type, count)                                                                                              \
    TOWN("stock = { food = 0 }")                                                                                       \
    CENTRE "scenery = { type = oak from = { 12 16 } to = { 13 24 } }\n"                                                \
           "group = { name = raid player = 2 type = " type " count = " count " from = { 14 38 } to = { 16 39 } }\n"    \
           "order = { tick = 1500 group = raid attack_move = { 15 24 } }\n"

static void its_workers_kill_a_lone_scout(void **state)
{
    struct trial *trial = trial_start(state, (struct trial_def){.text = RAID("scout", "1")});
    play_to(trial, 2 * TICKS_A_MINUTE);
    assert_int_equal(trial_group(trial, "raid").count, 0);
    assert_at_least(owned(trial, "villager"), 7);
    trial_end(trial);
}

static uint32_t workers_outside(const struct trial *trial)
{
    uint32_t count = 0;
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)trial->world->ecs, UNIT, LOAD);
    while (fyrd_view_next(&view))
        count += view.count;
    return count;
}

static void its_workers_shelter_from_a_band_and_then_go_back_to_work(void **state)
{
    struct trial *trial = trial_start(
        state,
        (struct trial_def){.text = RAID("swordsman", "3") "order = { tick = 3300 group = raid move = { 80 80 } }\n"});
    uint32_t fewest = UINT32_MAX;
    for (uint32_t tick = 0; tick <= TICKS_A_MINUTE; tick += THINKING_PERIOD) {
        play_to(trial, tick);
        fewest = min_u32(fewest, workers_outside(trial));
    }
    assert_at_least(owned(trial, "villager"), 7);
    assert_at_most(fewest, 4);
    int64_t before = ledger_gathered(&trial->world->players[0]);
    play_to(trial, 5 * TICKS_A_MINUTE / 2);
    assert_int_equal(workers_outside(trial), owned(trial, "villager"));
    assert_true(ledger_gathered(&trial->world->players[0]) >= before + 100);
    trial_end(trial);
}

static void it_hunts_a_boar_when_that_is_all_the_game_there_is(void **state)
{
    struct trial *trial = trial_start(
        state, (struct trial_def){.text = TOWN("stock = { food = 0 }") CENTRE
                                  "group = { player = 1 type = villager count = 8 from = { 15 16 } to = { 16 22 } }\n"
                                  "scenery = { type = boar from = { 20 26 } }\n"});
    play_to(trial, 3 * TICKS_A_MINUTE / 2);
    assert_true(trial->world->players[0].ledger[ENTRY_GATHERED][FOOD] >= 100);
    trial_end(trial);
}

static void with_no_scout_its_workers_look_for_work_themselves(void **state)
{
    struct trial *trial = trial_start(state, (struct trial_def){.text = TOWN("stock = { food = 0 }") CENTRE});
    play_to(trial, 2 * TICKS_A_MINUTE);
    assert_true(trial->world->players[0].ledger[ENTRY_GATHERED][WOOD] >= 50);
    trial_end(trial);
}

static void it_dismisses_workers_down_to_what_a_strategy_keeps(void **state)
{
    struct trial *trial = trial_start(
        state,
        (struct trial_def){.setup = {MOD("few_hands")},
                           .text = TOWN("age = 2") CENTRE
                           "group = { player = 1 type = villager count = 55 from = { 28 10 } to = { 36 30 } }\n"});
    play_to(trial, TICKS_A_MINUTE / 2);
    assert_int_equal(owned(trial, "villager"), 61);
    trial_end(trial);
}

static void it_resigns_when_it_can_never_have_another_unit(void **state)
{
    struct trial *trial = trial_start(
        state,
        (struct trial_def){.text = "size = 48 population = 60\n"
                                   "player = { id = 1 control = computer }\n"
                                   "player = { id = 2 }\n"
                                   "group = { player = 1 type = barracks from = { 5 5 } }\n"
                                   "group = { player = 1 type = villager from = { 30 30 } }\n"
                                   "group = { player = 2 type = knight count = 4 from = { 31 28 } to = { 32 32 } }\n"});
    play_to(trial, 10 * TICKS_A_MINUTE);
    assert_int_equal(trial->world->winner, 1);
    assert_int_equal(owned(trial, "barracks"), 1);
    trial_end(trial);
}

static void it_takes_over_a_humans_seat(void **state)
{
    struct trial *trial = trial_start(state, (struct trial_def){.setup = {.map = "plains", .seed = 4}});
    play_to(trial, TICKS_A_MINUTE);
    assert_int_equal(owned(trial, "villager"), 4);
    journal_write(&trial->commands,
                  &(struct command){.tick = trial->world->tick, .kind = COMMAND_CONTROL, .option = CONTROL_COMPUTER});
    play_to(trial, 4 * TICKS_A_MINUTE);
    assert_at_least(owned(trial, "villager"), 10);
    assert_true(trial->world->players[0].ledger[ENTRY_GATHERED][FOOD] >= 200);
    trial_end(trial);
}

static void it_plays_the_same_whatever_the_order_of_rows(void **state)
{
    struct trial_def def = {
        .setup = {.map = "coastal", .seed = 5, .ai_only = true, .terms = {.age = 2, .wealth = WEALTH_HIGH}}};
    struct trial *plain = trial_start(state, def);
    def.pooled = def.shuffles = true;
    struct trial *shuffled = trial_start(state, def);
    play_to(plain, 4 * TICKS_A_MINUTE);
    play_to(shuffled, 4 * TICKS_A_MINUTE);
    assert_int_equal(world_hash(plain->world), world_hash(shuffled->world));
    trial_end(plain);
    trial_end(shuffled);
}

static void mod_may_remove_what_the_games_strategies_name(void **state)
{
    struct trial *trial =
        trial_start(state, (struct trial_def){.setup = {MOD("lean")}, .text = TOWN("age = 2 " RICH) CENTRE});
    play_to(trial, 6 * TICKS_A_MINUTE);
    assert_int_equal(trial->world->players[0].age, 3);
    trial_end(trial);
}

static void mistake_in_a_mods_strategy_is_named(void **state)
{
    fyrd_error error = {0};
    assert_null(trial_try(state, (struct trial_def){.setup = {MOD("misspelt")}, .text = TOWN("") CENTRE}, &error));
    assert_contains(error.message, "strategies.txt:2:");
    assert_contains(error.message, "did you mean 'barracks'");
}

static void every_word_of_a_strategy_is_in_the_manual(void **state)
{
    enum { ROOM = 1 << 16 };
    char *manual = FYRD_PUSH(((struct fixture *)*state)->arena, char, ROOM);
    FILE *file = fopen(SOURCE_DIR "/docs/computer.md", "rb");
    require(manual && file);
    assert_true(fread(manual, 1, ROOM - 1, file) > 0);
    fclose(file);
    for (uint32_t i = 0; i < strategy_word_count; i++) {
        char alone[64], given[64];
        snprintf(alone, sizeof alone, "`%s`", strategy_words[i].name);
        snprintf(given, sizeof given, "`%s = ", strategy_words[i].name);
        if (!strstr(manual, alone) && !strstr(manual, given))
            fail_msg("docs/computer.md lacks %s", alone);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(what_is_in_the_fog_changes_nothing_that_it_does),
        FIXTURE_TEST(it_counters_what_it_sees_even_with_a_mods_unit),
        FIXTURE_TEST(it_builds_a_centre_when_it_has_none),
        FIXTURE_TEST(it_buys_what_the_land_does_not_give),
        FIXTURE_TEST(its_workers_kill_a_lone_scout),
        FIXTURE_TEST(its_workers_shelter_from_a_band_and_then_go_back_to_work),
        FIXTURE_TEST(it_hunts_a_boar_when_that_is_all_the_game_there_is),
        FIXTURE_TEST(with_no_scout_its_workers_look_for_work_themselves),
        FIXTURE_TEST(it_dismisses_workers_down_to_what_a_strategy_keeps),
        FIXTURE_TEST(it_resigns_when_it_can_never_have_another_unit),
        FIXTURE_TEST(it_takes_over_a_humans_seat),
        FIXTURE_TEST(it_plays_the_same_whatever_the_order_of_rows),
        FIXTURE_TEST(mod_may_remove_what_the_games_strategies_name),
        FIXTURE_TEST(mistake_in_a_mods_strategy_is_named),
        FIXTURE_TEST(every_word_of_a_strategy_is_in_the_manual),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
