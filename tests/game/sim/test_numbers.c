// What changes a unit's numbers: research, auras, high ground and wounds; and that explaining them changes nothing.
#include "trial.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "game/sim/numbers.h"
#include "game/sim/system.h"
#include "game/sim/units.h"

#define PLAYERS "victory = none player = { id = 1 } player = { id = 2 } player = { id = 3 team = 1 } "
#define GROUP(name, player, type, at)                                                                                  \
    "group = { name = " name " player = " #player " type = " type " from = { " at " } stance = hold_fire }"

enum { WHETSTONES, PATTERN_WELDING, YEW_BOWS, MAIL, HORSE_BREEDING, DRILL };

static const struct unit *unit_of(const struct trial *trial, const char *name)
{
    const struct unit *unit = fyrd_ecs_read(trial->world->ecs, trial_unit(trial, name), UNIT);
    require(unit);
    return unit;
}

static int32_t number_of(const struct trial *trial, const char *name, enum number number)
{
    return numbers_of(trial->world, unit_of(trial, name))[number];
}

static void pass(struct trial *trial, uint32_t ticks)
{
    trial_run_to(trial, trial->world->tick + ticks);
}

static enum refusal order_research(struct trial *trial, uint64_t technology)
{
    struct player *player = &trial->world->players[0];
    uint32_t refusals = player->refusals;
    require(
        journal_write(&trial->commands, &(struct command){trial->world->tick, COMMAND_RESEARCH, .target = technology}));
    pass(trial, 1);
    return player->refusals == refusals ? REFUSAL_NONE : player->refusal;
}

static void finish_research(struct trial *trial, uint64_t technology)
{
    assert_int_equal(order_research(trial, technology), REFUSAL_NONE);
    trial_run_to(trial, trial->world->players[0].research.done_tick);
}

// Starts `scenario` with a mod of one or two files, given as name and text.
static struct trial *try_with_mod(void **state, const char *const files[4], const char *scenario, fyrd_error *error)
{
    char folder[] = "/tmp/fyrd-mod-XXXXXX", paths[2][64] = {"", ""};
    require(mkdtemp(folder));
    for (size_t i = 0; i < 2 && files[2 * i]; i++) {
        snprintf(paths[i], sizeof paths[i], "%s/%s", folder, files[2 * i]);
        FILE *file = fopen(paths[i], "w");
        require(file && fputs(files[2 * i + 1], file) >= 0 && fclose(file) == 0);
    }
    const struct setup_def setup = {.mods = (const char *const[]){folder}, .mod_count = 1};
    struct trial *trial = trial_try(state, (struct trial_def){.setup = setup, .text = scenario}, error);
    unlink(paths[0]);
    unlink(paths[1]);
    rmdir(folder);
    return trial;
}

static void research_takes_its_time_and_reaches_only_its_seat_and_classes(void **state)
{
    struct trial *trial = trial_start(state, (struct trial_def){.text = PLAYERS GROUP("own", 1, "spearman", "5 5")
                                                                    GROUP("bow", 1, "archer", "7 5")
                                                                        GROUP("ally", 3, "spearman", "9 5")});
    assert_int_equal(order_research(trial, PATTERN_WELDING), REFUSAL_TOO_EARLY);
    assert_int_equal(order_research(trial, 1ULL << 32), REFUSAL_MALFORMED);
    assert_int_equal(order_research(trial, WHETSTONES), REFUSAL_NONE);
    assert_int_equal(order_research(trial, MAIL), REFUSAL_RESEARCHING);
    pass(trial, 1248);
    assert_int_equal(number_of(trial, "own", NUMBER_DAMAGE), 6);
    pass(trial, 1);
    assert_int_equal(number_of(trial, "own", NUMBER_DAMAGE), 7);
    assert_int_equal(number_of(trial, "bow", NUMBER_DAMAGE), 5);
    assert_int_equal(number_of(trial, "ally", NUMBER_DAMAGE), 6);
    assert_int_equal(order_research(trial, WHETSTONES), REFUSAL_KNOWN);

    finish_research(trial, DRILL);
    assert_int_equal(number_of(trial, "bow", NUMBER_RELOAD), (2 * FIXED_ONE * 9 + 5) / 10);
    unit_change_seat(trial->world, trial_unit(trial, "ally"), 0);
    unit_change_seat(trial->world, trial_unit(trial, "own"), 1);
    assert_int_equal(number_of(trial, "ally", NUMBER_DAMAGE), 7);
    assert_int_equal(number_of(trial, "own", NUMBER_DAMAGE), 6);
    trial_end(trial);
}

static void a_unit_keeps_its_share_of_hit_points_when_their_number_changes(void **state)
{
    struct trial *trial = trial_start(state, (struct trial_def){.text = PLAYERS GROUP("whole", 1, "knight", "5 5")
                                                                    GROUP("hurt", 1, "knight", "7 5")});
    unit_hurt(trial->world, trial_unit(trial, "hurt"),
              (struct blow){.damage = 72, .type = unit_of(trial, "hurt")->type});
    assert_int_equal(trial_hit_points(trial, trial_unit(trial, "hurt")), 35);
    finish_research(trial, HORSE_BREEDING);
    pass(trial, REVIEW_PERIOD);
    assert_int_equal(trial_hit_points(trial, trial_unit(trial, "whole")), 121);
    assert_int_equal(trial_hit_points(trial, trial_unit(trial, "hurt")), 40);
    trial_end(trial);
}

static void only_the_strongest_banner_counts_and_only_for_friends_in_reach(void **state)
{
    struct trial *trial = trial_start(
        state,
        (struct trial_def){.text = PLAYERS GROUP("ally", 3, "spearman", "10 10") GROUP("far", 1, "spearman", "10 16")
                               GROUP("foe", 2, "spearman", "11 11") GROUP("monk", 1, "monk", "9 9")
                                   GROUP("one", 1, "banner_bearer", "12 10") GROUP("two", 1, "banner_bearer", "8 10")
                                       GROUP("great", 1, "standard_bearer", "10 8")});
    const struct {
        const char *lost;
        int32_t damage;
    } stages[] = {{"great", 8}, {"one", 7}, {"two", 7}, {"far", 6}};
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        pass(trial, 2 * REVIEW_PERIOD);
        assert_int_equal(number_of(trial, "ally", NUMBER_DAMAGE), stages[i].damage);
        assert_int_equal(number_of(trial, "far", NUMBER_DAMAGE), 6);
        assert_int_equal(number_of(trial, "foe", NUMBER_DAMAGE), 6);
        assert_int_equal(number_of(trial, "monk", NUMBER_DAMAGE), 0);
        const struct blow blow = {.damage = 1000, .type = unit_of(trial, "monk")->type};
        unit_hurt(trial->world, trial_unit(trial, stages[i].lost), blow);
    }
    trial_end(trial);
}

static void only_the_higher_of_two_fighters_has_the_high_ground(void **state)
{
    struct trial *trial = trial_start(
        state, (struct trial_def){.text = PLAYERS "group = { name = high player = 1 type = tower from = { 10 10 } }"
                                                  "group = { name = low player = 2 type = tower from = { 14 10 } }"});
    struct map *map = &trial->world->map;
    map->elevation[map_index(map, 10, 10)] = 1;
    pass(trial, 2 * REVIEW_PERIOD);
    assert_int_equal(number_of(trial, "high", NUMBER_DAMAGE), 9);
    assert_int_equal(number_of(trial, "low", NUMBER_DAMAGE), 7);
    map->elevation[map_index(map, 14, 10)] = 1;
    pass(trial, REVIEW_PERIOD);
    assert_int_equal(number_of(trial, "high", NUMBER_DAMAGE), 7);
    trial_end(trial);
}

static void a_spear_slows_a_rider_until_three_seconds_after_the_last_blow(void **state)
{
    struct trial *trial = trial_start(
        state, (struct trial_def){.text = PLAYERS GROUP("rider", 2, "knight",
                                                        "11 10") "group = { name = spear player = 1 type = spearman "
                                                                 "from = { 10 10 } }"});
    fyrd_entity rider = trial_unit(trial, "rider");
    while (trial->world->tally.attacks < 2 && trial->world->tick < 500)
        pass(trial, 1);
    assert_int_equal(trial->world->tally.attacks, 2);
    trial_order(trial, "rider",
                (struct command){.kind = COMMAND_MOVE, .seat = 1, .point = tile_centre((struct tile){40, 10})});
    trial_order(trial, "spear", (struct command){.kind = COMMAND_STANCE, .option = STANCE_HOLD_FIRE});
    pass(trial, 187);
    assert_int_equal(number_of(trial, "rider", NUMBER_SPEED), (FIXED_ONE * 105 + 50) / 100);
    fixed slowed = trial_position(trial, rider).x;
    assert_at_most(tiles(slowed), 11.5 + 3 * 1.05 + 0.2);
    pass(trial, 1);
    assert_int_equal(number_of(trial, "rider", NUMBER_SPEED), FIXED_ONE * 3 / 2);
    pass(trial, 187);
    assert_at_least(tiles(trial_position(trial, rider).x - slowed), 3 * 1.4);
    trial_end(trial);
}

static void effects_that_stack_stop_at_what_a_unit_can_hold(void **state)
{
    const char *const files[4] = {"effects.txt", "hamstrung = { refreshes = no multiply = { speed = 0.5 } }",
                                  "stats.txt", "dash = { one = 100 derive = { from = speed add = 2 } }"};
    struct trial *trial = try_with_mod(state, files, PLAYERS GROUP("rider", 1, "knight", "5 5"), NULL);
    require(trial);
    const struct blow blow = {.type = (uint16_t)rules_find_type(trial->world->rules, "spearman")};
    assert_int_equal(fyrd_stats_get(trial->world->numbers, unit_of(trial, "rider")->numbers, NUMBER_COUNT), 300);
    for (int i = 0; i < 20; i++)
        unit_hurt(trial->world, trial_unit(trial, "rider"), blow);
    assert_int_equal(number_of(trial, "rider", NUMBER_SPEED), FIXED_ONE * 3 / 2 >> FYRD_MAX_SHARED);
    trial_end(trial);
}

static void a_mistake_in_the_effects_is_named_with_its_place(void **state)
{
    static const char *const cases[][4] = {
        {"effects.txt", "\nrage = { add = { damge = 1 } }", "effects.txt:2:18:", "did you mean 'damage'?"},
        {"effects.txt", "rage = { clases = monk }", "effects.txt:1:10:", "did you mean 'classes'?"},
        {"units.txt", "archer = { aura = { effect = baner radius = 2 } }", "units.txt:1:30:", "unknown effect 'baner'"},
        {"units.txt", "archer = { inflicts = hamstrong }", "units.txt:1:23:", "did you mean 'hamstrung'?"},
        {"units.txt", "archer = { aura = { effect = banner radius = 99 } }", "units.txt:1:46:", "16"},
        {"technologies.txt", "mail = { after = whetstone }", "technologies.txt:1:18:", "'whetstones'?"},
        {"technologies.txt", "whetstones = { after = pattern_welding }", "technologies.txt:", "after itself"},
        {"technologies.txt", "mail = { duration = 3 }", "technologies.txt:1:10:", "unknown key 'duration'"},
        {"stats.txt", "speed = { one = 100 }", "stats.txt:", "'speed' needs 'one = 65536'"},
        {"stats.txt", "speed = { cached = no }", "stats.txt:", "must be cached"},
        {"stats.txt", "remove = { sight }", "'sight'", "is not declared"},
        {"stats.txt", "sight = { derive = { from = sight add = 1 } }", "stats.txt:", "sight -> sight"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fyrd_error error = {0};
        assert_null(try_with_mod(state, (const char *const[4]){cases[i][0], cases[i][1]}, PLAYERS, &error));
        assert_contains(error.message, cases[i][2]);
        assert_contains(error.message, cases[i][3]);
    }
}

// Explains one number of each unit, by turns. Counts each source's lines in `seen`, and after them the suppressed.
static void explain_everything(const struct world *world, uint32_t *seen, uint32_t source_count)
{
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, UNIT);
    while (fyrd_view_next(&view)) {
        const struct unit *unit = fyrd_view_read(&view, 0);
        for (uint32_t i = 0; i < view.count; i++) {
            fyrd_stat stat = (unit[i].numbers + world->tick) % NUMBER_COUNT;
            fyrd_stat_line lines[16];
            uint32_t count = fyrd_stats_breakdown(world->numbers, unit[i].numbers, stat, lines, COUNT_OF(lines));
            require(count <= COUNT_OF(lines) && lines[count - 1].total == numbers_of(world, &unit[i])[stat]);
            for (uint32_t line = 0; line < count; line++)
                seen[lines[line].suppressed ? source_count : lines[line].origin] +=
                    lines[line].kind == FYRD_LINE_SOURCE;
        }
    }
}

// In the fourth age every banner has become a standard, so the weaker rival has to be given.
static void give_every_unit_a_banner(struct world *world)
{
    fyrd_source banner = 0;
    while (strcmp(world->rules->effects.by_source[banner].key, "banner") != 0)
        banner++;
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, UNIT);
    while (fyrd_view_next(&view))
        for (uint32_t i = 0; i < view.count; i++)
            numbers_affect(world, (const struct unit *)fyrd_view_read(&view, 0) + i, banner, false);
}

static void a_breakdown_of_every_unit_on_every_tick_leaves_the_hash_unchanged(void **state)
{
    enum { TICKS = 1350 };
    const struct trial_def def = {.setup = {.stress = true, .units = 830, .seed = 1}};
    struct trial *plain = trial_start(state, def), *watched = trial_start(state, def);
    const struct effects *effects = &watched->world->rules->effects;
    uint32_t source_count = fyrd_stat_rules_describe(effects->stats)->source_count, seen[512] = {0};
    require(source_count < COUNT_OF(seen));
    give_every_unit_a_banner(plain->world);
    give_every_unit_a_banner(watched->world);
    while (watched->world->tick < TICKS) {
        pass(watched, 1);
        explain_everything(watched->world, seen, source_count);
    }
    trial_run_to(plain, TICKS);
    assert_int_equal(world_hash(watched->world), world_hash(plain->world));
    const char *const expected[] = {"high_ground", "banner", "standard", "hamstrung", "whetstones"};
    size_t found = 0;
    for (fyrd_source source = 0; source < source_count; source++)
        for (size_t i = 0; i < COUNT_OF(expected); i++)
            found += seen[source] && strcmp(effects->by_source[source].key, expected[i]) == 0;
    assert_int_equal(found, COUNT_OF(expected));
    assert_int_not_equal(seen[source_count], 0);

    numbers_upgrade(watched->world, 0, effects->technologies[DRILL].source);
    assert_int_not_equal(world_hash(watched->world), world_hash(plain->world));
    trial_end(plain);
    trial_end(watched);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(research_takes_its_time_and_reaches_only_its_seat_and_classes),
        FIXTURE_TEST(a_unit_keeps_its_share_of_hit_points_when_their_number_changes),
        FIXTURE_TEST(only_the_strongest_banner_counts_and_only_for_friends_in_reach),
        FIXTURE_TEST(only_the_higher_of_two_fighters_has_the_high_ground),
        FIXTURE_TEST(a_spear_slows_a_rider_until_three_seconds_after_the_last_blow),
        FIXTURE_TEST(effects_that_stack_stop_at_what_a_unit_can_hold),
        FIXTURE_TEST(a_mistake_in_the_effects_is_named_with_its_place),
        FIXTURE_TEST(a_breakdown_of_every_unit_on_every_tick_leaves_the_hash_unchanged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
