// What one release owes to another: every old file opens, and two builds of one version of the simulation play alike.
//
// If a test of format 1 fails, mend the game and not the files. docs/stored-files.md says how.
#include <string.h>

#include "exhibits.h"
#include "forgery.h"
#include "game/sim/state.h"
#include "game/store/local.h"

#define RAISE "so run scripts/raise-simulation"

_Static_assert(COMMAND_RESIGN == 9 && COMMAND_SCOUT == 35, "replays hold these numbers: add commands at the end");

static struct sitting *opened(struct sitting *sitting, const fyrd_error *error)
{
    if (!sitting)
        fail_msg("%s", error->message);
    require(sitting);
    return sitting;
}

static void assert_facts(const struct fixture *fixture, const struct world *world, const char *path)
{
    const char *facts = exhibit_facts(fixture->arena, world);
    struct bytes expected = bytes_of_file(fixture->arena, path);
    if (strlen(facts) != expected.size || memcmp(facts, expected.at, expected.size) != 0)
        fail_msg("%s differs from:\n%s", path, facts);
}

static void a_save_of_format_1_opens_as_it_was_and_plays_on(void **state)
{
    const struct fixture *fixture = *state;
    fyrd_error error;
    struct bytes file = bytes_of_file(fixture->arena, EXHIBITS "format-1/busy.fyrdsave");
    struct sitting *sitting = opened(sitting_load(fixture->heap, file, (struct load_def){0}, &error), &error);
    assert_facts(fixture, sitting->world, EXHIBITS "format-1/busy.txt");
    uint64_t attacks = sitting->world->tally.attacks;
    sitting->has_monkey = true;
    sitting_run(sitting, 2000);
    assert_true(sitting->world->tally.attacks > attacks);
    sitting_end(opened(sitting_load(fixture->heap, sitting_save(sitting), (struct load_def){0}, &error), &error));
    sitting_end(sitting);
}

static void a_replay_of_format_1_keeps_its_chat_and_its_result_and_can_be_taken_over(void **state)
{
    const struct fixture *fixture = *state;
    fyrd_error error;
    struct bytes file = bytes_of_file(fixture->arena, EXHIBITS "format-1/game.fyrdreplay");
    struct sitting *sitting = opened(sitting_watch(fixture->heap, file, &error), &error);
    struct replay *replay = sitting->replay;
    const struct player *player = &sitting->world->players[1];
    assert_true(replay->is_foreign && replay->chat_count == 1 && replay->chat->tick == 1000);
    assert_string_equal(replay->chat->speaker, "Æthelflæd");
    int32_t food = player->stock[FOOD];
    assert_true(sitting_run(sitting, 1999) && !replay_is_exact(replay));
    assert_true(player->stock[FOOD] < food); // so its commands are still understood
    assert_true(sitting_run(sitting, UINT32_MAX) && replay_is_exact(replay) && sitting->world->winner == 1);
    assert_facts(fixture, sitting->world, EXHIBITS "format-1/game.txt");

    assert_true(replay_seek(replay, 2000, NULL));
    uint32_t units = player->units;
    sitting->replay = NULL; // so that the computer is heard, with the strategies that the file has
    sitting_run(sitting, 4000);
    assert_true(player->units > units);
    sitting_end(sitting);
}

// Names --------------------------------------------------------------------------------------------------------------

static bool is_same(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

static bool is_migrated(const char *table, const char *column)
{
    for (const struct migration *row = migrations; row->kind != MIGRATION_END; row++)
        if ((row->kind == MIGRATION_FIELD && is_same(row->old_table ? row->old_table : row->table, table) &&
             is_same(row->old_name, column)) ||
            (row->kind == MIGRATION_DROPPED && is_same(row->table, table) && is_same(row->name, column)))
            return true;
    return false;
}

static const char *present_name(const char *table)
{
    for (const struct migration *row = migrations; row->kind != MIGRATION_END; row++)
        if (row->kind == MIGRATION_TABLE && is_same(row->old_name, table))
            return row->name;
    return table;
}

static bool has_value(struct bytes names, const char *unit, const char *name)
{
    for (const struct migration *row = migrations; row->kind != MIGRATION_END; row++)
        if (row->kind == MIGRATION_VALUE && is_same(row->table, unit) && is_same(row->old_name, name))
            return true;
    while (names.size)
        if (is_same((const char *)text_next(&names).at, name))
            return true;
    return false;
}

static void assert_values_are_known(const struct stored_table *old, const struct stored_table *present)
{
    struct bytes old_names, names;
    table_texts(present, "name", &names);
    for (table_texts(old, "name", &old_names); old_names.size;) {
        const char *name = (const char *)text_next(&old_names).at;
        if (!has_value(names, old->name + strlen("names."), name))
            fail_msg("%s has lost '%s', and there is no row for it in migrations.c", old->name, name);
    }
}

static void assert_tables_are_known(struct bytes old_tables, struct bytes tables)
{
    for (struct stored_table old, present; table_next(&old_tables, &old);) {
        const char *name = present_name(old.name);
        table_find(tables, "", name, old.number, &present);
        if (strncmp(name, "has.", strlen("has.")) == 0)
            continue;
        if (strncmp(name, "names.", strlen("names.")) == 0)
            assert_values_are_known(&old, &present);
        struct stored_column column, found;
        for (struct bytes columns = old.columns; column_next(&columns, &column);)
            if (!column_find(&present, column.name, &found) && !is_migrated(name, column.name))
                fail_msg("%s has lost '%s', and there is no row for it in migrations.c", name, column.name);
    }
}

// The loader passes over what it does not know, so a field that is renamed in haste would just read as zero.
static void every_name_of_format_1_is_still_written_or_has_a_migration(void **state)
{
    const struct fixture *fixture = *state;
    fyrd_error error;
    struct bytes file = bytes_of_file(fixture->arena, EXHIBITS "format-1/busy.fyrdsave");
    struct sitting *sitting = opened(sitting_load(fixture->heap, file, (struct load_def){0}, &error), &error);
    struct bytes old = forgery_open(fixture->arena, file),
                 present = forgery_open(fixture->arena, sitting_save(sitting));
    const char *const parts[] = {PART_ABOUT, PART_BASE, PART_DURABLE};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        assert_tables_are_known(forgery_part(old, parts[i]), forgery_part(present, parts[i]));
    sitting_end(sitting);
}

// The version of the simulation
// ----------------------------------------------------------------------------------------

static bool have_same_columns(struct bytes ours, struct bytes theirs)
{
    struct stored_table our_table, their_table;
    struct stored_column our, their;
    while (table_next(&ours, &our_table)) {
        if (!table_next(&theirs, &their_table) || !is_same(our_table.name, their_table.name))
            return false;
        while (column_next(&our_table.columns, &our))
            if (!column_next(&their_table.columns, &their) || !is_same(our.name, their.name) ||
                our.type != their.type || our.count != their.count)
                return false;
        if (their_table.columns.size)
            return false;
    }
    return !theirs.size;
}

// A witness has its own rules and every command, so changes to data/ or to the computer's judgement do not touch it.
static void this_build_plays_as_the_one_that_last_raised_the_simulations_version(void **state)
{
    const struct fixture *fixture = *state;
    for (const struct witness *witness = witnesses; witness < witnesses + WITNESS_COUNT; witness++) {
        fyrd_error error;
        struct bytes file = bytes_of_file(fixture->arena, witness->path);
        struct sitting *sitting = sitting_watch(fixture->heap, file, &error);
        if (!sitting)
            fail_msg("%s: %s, " RAISE, witness->path, error.message);
        require(sitting);
        if (sitting->replay->is_foreign)
            fail_msg("%s is not of version %d, " RAISE, witness->path, SIMULATION_VERSION);
        if (!have_same_columns(forgery_part(forgery_open(fixture->arena, file), PART_RESUME),
                               sitting_snapshot(sitting)->resume))
            fail_msg("the resume part has other fields than in %s, " RAISE, witness->path);
        if (!sitting_run(sitting, UINT32_MAX) || sitting->replay->strayed_tick)
            fail_msg("%s plays differently now, " RAISE, witness->path);
        assert_true(sitting->world->tick == sitting->replay->last_tick && sitting->world->tally.attacks > 0);
        sitting_end(sitting);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_save_of_format_1_opens_as_it_was_and_plays_on),
        FIXTURE_TEST(a_replay_of_format_1_keeps_its_chat_and_its_result_and_can_be_taken_over),
        FIXTURE_TEST(every_name_of_format_1_is_still_written_or_has_a_migration),
        FIXTURE_TEST(this_build_plays_as_the_one_that_last_raised_the_simulations_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
