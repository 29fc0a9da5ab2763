// The commander by itself, with the aims that a steward would give it.
#include "field.h"
#include "game/ai/commander.h"
#include "game/sim/holds.h"

// The first player's commander leads, from a centre in the west.
#define TOWN(level)                                                                                                    \
    "size = 72 population = 100 player = { id = 1 difficulty = " level " } player = { id = 2 }"                        \
    "group = { name = centre player = 1 type = town_centre from = { 10 36 } }"

#define STRAIT "ground = { type = water from = { 26 0 } to = { 41 71 } }"

struct command_post {
    struct trial *trial;
    struct commander commander;
    struct aims aims;
    fyrd_arena *scratch;
};

static struct command_post *take_command(void **state, struct trial *trial, struct aims aims)
{
    fyrd_arena *arena = ((struct fixture *)*state)->arena;
    struct command_post *post = FYRD_PUSH(arena, struct command_post, 1);
    require(post && commander_init(&post->commander, arena, trial->world, 0));
    post->trial = trial;
    post->aims = aims;
    post->aims.home = trial_position(trial, trial_unit(trial, "centre"));
    post->scratch = fyrd_arena_create_inside(arena, commander_scratch_bytes(trial->world));
    require(post->scratch);
    return post;
}

// Or until the match is decided. No order of its own may be refused.
static void lead_for(struct command_post *post, uint32_t seconds)
{
    struct trial *trial = post->trial;
    struct world *world = trial->world;
    for (uint32_t end = world->tick + seconds * TICKS_A_MINUTE / 60; world->tick < end && !world->decided;) {
        if (world->tick % THINKING_PERIOD == 0) {
            commander_think(&post->commander, world, &post->aims, &trial->commands, post->scratch);
            fyrd_arena_reset(post->scratch);
        }
        world_tick(world, trial->commands.bytes, trial->commands.size);
        journal_clear(&trial->commands);
    }
    assert_int_equal(world->players[0].refusal, REFUSAL_NONE);
}

static uint32_t count_near(const struct trial *trial, const char *group, struct vec place, int32_t tiles)
{
    struct found found = trial_group(trial, group);
    uint32_t count = 0;
    for (uint32_t i = 0; i < found.count; i++)
        count += vec_within(trial_position(trial, found.units[i]), place, fixed_from_int(tiles));
    return count;
}

static void the_host_sets_out_only_when_it_is_large_enough_and_its_engines_take_the_castle(void **state)
{
    struct trial *trial = field(
        state,
        TOWN("hard") "group = { name = army player = 1 type = housecarl count = 12 from = { 16 30 } to = { 19 40 } }"
                     "group = { name = engines player = 1 type = trebuchet count = 2 from = { 14 28 } to = { 16 28 } }"
                     "group = { player = 1 type = scout from = { 16 44 } }"
                     "group = { player = 2 type = castle from = { 62 36 } }");
    struct command_post *post = take_command(state, trial, (struct aims){.attack_size = 20});
    lead_for(post, 330);
    assert_int_equal(count_near(trial, "army", post->commander.report.muster, 12), 12);
    assert_int_equal(post->commander.report.seen[rules_find_type(trial->world->rules, "castle")], SEEN_ONE);
    assert_false(post->commander.report.needs_ships);
    assert_true(commander_fears(&post->commander, trial->world, at(55, 36)));
    assert_false(commander_fears(&post->commander, trial->world, at(30, 36)));
    post->aims.attack_size = 12;
    lead_for(post, 180);
    assert_int_equal(trial->world->winner, 0);
    assert_int_equal(trial_group(trial, "engines").count, 2);
    trial_end(trial);
}

static uint32_t survivors_of_a_lost_cause(void **state, const char *level)
{
    struct trial *trial = field(
        state,
        TOWN("%s") "group = { name = army player = 1 type = knight count = 9 from = { 16 32 } to = { 19 40 } }"
                   "group = { player = 2 type = billman count = 40 stance = defensive from = { 52 28 } to = { 55 44 } }"
                   "group = { player = 2 type = barracks from = { 62 36 } }"
                   "ground = { type = rock from = { 30 0 } to = { 71 26 } }"
                   "ground = { type = rock from = { 30 46 } to = { 71 71 } }",
        level);
    lead_for(take_command(state, trial, (struct aims){.attack_size = 6}), 200);
    uint32_t count = trial_group(trial, "army").count;
    trial_end(trial);
    return count;
}

static void a_hard_commander_turns_back_from_a_lost_cause_and_an_easy_one_does_not(void **state)
{
    assert_at_least(survivors_of_a_lost_cause(state, "hard"), 6);
    assert_at_most(survivors_of_a_lost_cause(state, "easy"), 1);
}

static void part_of_the_guard_meets_a_raid_and_comes_back(void **state)
{
    struct trial *trial = field(
        state,
        TOWN("hard") "group = { name = army player = 1 type = housecarl count = 24 from = { 22 32 } to = { 25 40 } }"
                     "group = { player = 1 type = scout from = { 16 44 } }"
                     "group = { name = camp player = 1 type = lumber_camp from = { 10 62 } }"
                     "group = { name = raid player = 2 type = levy count = 2 from = { 7 66 } to = { 9 66 } }"
                     "group = { player = 2 type = barracks from = { 68 4 } }");
    struct command_post *post = take_command(state, trial, (struct aims){0});
    lead_for(post, 20);
    assert_int_equal(post->commander.report.intruders, 2);
    assert_in_range(count_near(trial, "army", post->commander.report.muster, 10), 16, 22);
    lead_for(post, 90);
    assert_int_equal(trial_group(trial, "raid").count, 0);
    assert_true(trial_unit(trial, "camp"));
    assert_int_equal(post->commander.report.intruders, 0);
    assert_int_equal(count_near(trial, "army", post->commander.report.muster, 14), 24);
    trial_end(trial);
}

static void the_bell_rings_while_an_army_is_at_the_centre(void **state)
{
    struct trial *trial = field(
        state,
        TOWN("easy") "group = { name = folk player = 1 type = villager count = 12 from = { 5 32 } to = { 6 40 } }"
                     "group = { name = foes player = 2 type = swordsman count = 8 from = { 16 34 } to = { 17 38 } }"
                     "group = { player = 2 type = barracks from = { 68 4 } }");
    struct command_post *post = take_command(state, trial, (struct aims){0});
    lead_for(post, 12);
    assert_true(trial->world->players[0].bell_is_rung);
    assert_int_equal(on_the_map(trial, "folk"), 0);
    lead_for(post, 60);
    assert_int_equal(trial_group(trial, "foes").count, 0);
    assert_false(trial->world->players[0].bell_is_rung);
    assert_at_least(on_the_map(trial, "folk"), 10);
    trial_end(trial);
}

static void the_host_breaks_into_a_walled_town(void **state)
{
    struct trial *trial =
        field(state, TOWN("normal") "group = { player = 1 type = housecarl count = 12 from = { 16 30 } to = { 19 40 } }"
                                    "group = { player = 1 type = ram count = 2 from = { 14 28 } to = { 16 28 } }"
                                    "group = { player = 2 type = stone_wall count = 72 from = { 44 0 } to = { 44 71 } }"
                                    "group = { player = 2 type = barracks from = { 66 10 } }");
    struct command_post *post = take_command(state, trial, (struct aims){.attack_size = 8});
    lead_for(post, 600);
    assert_int_equal(trial->world->winner, 0);
    assert_false(post->commander.report.needs_ships);
    assert_at_least(trial->world->players[1].buildings, 66);
    trial_end(trial);
}

static void a_wonder_comes_before_all_that_is_nearer(void **state)
{
    struct trial *trial = field(
        state,
        TOWN("hard") "contest = wonder group = { player = 1 type = lancer count = 14 from = { 16 30 } to = { 19 40 } }"
                     "group = { name = near player = 2 type = barracks from = { 20 60 } }"
                     "group = { player = 1 type = house from = { 16 58 } }"
                     "group = { name = wonder player = 2 type = wonder from = { 64 8 } }");
    lead_for(take_command(state, trial, (struct aims){.attack_size = 20}), 105);
    assert_false(trial_unit(trial, "wonder"));
    assert_true(trial_unit(trial, "near"));
    trial_end(trial);
}

static void a_monk_brings_home_the_relics_that_have_been_seen(void **state)
{
    struct trial *trial = field(state, TOWN("hard") "group = { player = 1 type = monastery from = { 10 28 } }"
                                                    "group = { player = 1 type = monk from = { 16 30 } }"
                                                    "scenery = { type = relic from = { 20 30 } }"
                                                    "scenery = { type = relic from = { 10 43 } }"
                                                    "scenery = { type = relic from = { 60 60 } }"
                                                    "group = { player = 2 type = barracks from = { 68 4 } }");
    lead_for(take_command(state, trial, (struct aims){.seeks_relics = true}), 180);
    uint32_t kept[MAX_SEATS];
    assert_int_equal(relics_count(trial->world, kept), 3);
    assert_int_equal(kept[0], 2);
    trial_end(trial);
}

static uint32_t workers_left_by_raiders(void **state, bool raids)
{
    struct trial *trial = field(
        state,
        TOWN("hard") "group = { player = 1 type = scout count = 5 from = { 16 32 } to = { 17 40 } }"
                     "group = { player = 2 type = lumber_camp from = { 36 20 } }"
                     "group = { name = folk player = 2 type = villager count = 6 from = { 38 18 } to = { 39 22 } }"
                     "group = { player = 2 type = town_centre from = { 66 66 } }");
    lead_for(take_command(state, trial, (struct aims){.raids = raids}), 330);
    uint32_t count = trial_group(trial, "folk").count;
    trial_end(trial);
    return count;
}

static void raiders_kill_the_workers_at_a_camp(void **state)
{
    assert_int_equal(workers_left_by_raiders(state, true), 0);
    assert_int_equal(workers_left_by_raiders(state, false), 6);
}

static void the_fleet_sinks_the_enemys_and_burns_its_dock(void **state)
{
    struct trial *trial = field(state, TOWN("hard") STRAIT
                                "group = { player = 1 type = dromon count = 6 from = { 29 50 } to = { 33 56 } }"
                                "group = { player = 2 type = galley count = 3 from = { 32 14 } to = { 36 16 } }"
                                "group = { player = 2 type = dock from = { 40 6 } }");
    lead_for(take_command(state, trial, (struct aims){.attack_size = 10}), 400);
    assert_int_equal(trial->world->winner, 0);
    trial_end(trial);
}

// One barracks is out of sight of the sea, and the other is on a third island.
static uint64_t hash_after_two_landings(void **state, bool is_stirred)
{
    struct trial *trial = trial_start(
        state,
        (struct trial_def){.text = TOWN("easy") STRAIT
                           "ground = { type = water from = { 42 44 } to = { 71 55 } }"
                           "group = { name = army player = 1 type = knight count = 20 from = { 16 30 } to = { 20 40 } }"
                           "group = { player = 1 type = transport from = { 30 60 } }"
                           "group = { player = 1 type = galley from = { 30 50 } }"
                           "group = { player = 2 type = barracks from = { 66 8 } }"
                           "group = { player = 2 type = barracks from = { 68 68 } }",
                           .pooled = is_stirred,
                           .shuffles = is_stirred});
    struct command_post *post = take_command(state, trial, (struct aims){.attack_size = 15});
    lead_for(post, 1200);
    assert_int_equal(trial->world->winner, 0);
    assert_int_equal(trial_group(trial, "army").count, 20);
    assert_true(post->commander.report.needs_ships);
    uint64_t hash = world_hash(trial->world);
    trial_end(trial);
    return hash;
}

static void the_host_is_shipped_from_island_to_island_whatever_the_order_of_rows(void **state)
{
    assert_true(hash_after_two_landings(state, false) == hash_after_two_landings(state, true));
}

int run_commander_tests(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_host_sets_out_only_when_it_is_large_enough_and_its_engines_take_the_castle),
        FIXTURE_TEST(a_hard_commander_turns_back_from_a_lost_cause_and_an_easy_one_does_not),
        FIXTURE_TEST(part_of_the_guard_meets_a_raid_and_comes_back),
        FIXTURE_TEST(the_bell_rings_while_an_army_is_at_the_centre),
        FIXTURE_TEST(the_host_breaks_into_a_walled_town),
        FIXTURE_TEST(a_wonder_comes_before_all_that_is_nearer),
        FIXTURE_TEST(a_monk_brings_home_the_relics_that_have_been_seen),
        FIXTURE_TEST(raiders_kill_the_workers_at_a_camp),
        FIXTURE_TEST(the_fleet_sinks_the_enemys_and_burns_its_dock),
        FIXTURE_TEST(the_host_is_shipped_from_island_to_island_whatever_the_order_of_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
