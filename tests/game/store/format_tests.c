// What lets a later release open a file: names, defaults, migrations, the rules inside, and doing without the resume
// part.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for memmem
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "engine/core/files.h"
#include "game/store/local.h"
#include "suites.h"

// Makes the tables look as an older release would have written them. Both names are equally long.
static void misname(struct bytes tables, const char *name, const char *old_name)
{
    uint8_t *found = memmem(tables.at, tables.size, name, strlen(name) + 1);
    require(found && strlen(name) == strlen(old_name));
    memcpy(found, old_name, strlen(old_name) + 1);
}

static struct bytes columns_of(const struct snapshot *snapshot, const char *name)
{
    struct stored_table table;
    require(table_find(snapshot->durable, "", name, 0, &table));
    return table.columns;
}

static bool restore_with(struct sitting *sitting, const struct migration *rows, fyrd_error *error)
{
    sitting->match.store->migrations = rows ? rows : migrations;
    return snapshot_restore(sitting->match.store, &sitting->match.snapshot, error);
}

static const struct health *first_health(const struct sitting *sitting)
{
    const struct health *health =
        fyrd_ecs_read(sitting->world->ecs, fyrd_ecs_entity_at(sitting->world->ecs, 1), HEALTH);
    require(health);
    return health;
}

static void a_field_that_a_file_lacks_takes_its_default(void **state)
{
    struct sitting *sitting = busy_match(*state, 50);
    sitting->world->players[1].kills = 5;
    const struct snapshot *snapshot = sitting_snapshot(sitting);
    misname(columns_of(snapshot, "entity.health"), "hurt_tick", "forgotten");
    misname(columns_of(snapshot, "player"), "kills", "other");
    const struct migration rows[] = {{MIGRATION_DEFAULT, "entity.health", "hurt_tick", .number = 7}, {0}};
    assert_true(restore_with(sitting, rows, NULL));
    assert_int_equal(first_health(sitting)->hurt_tick, 7);
    assert_int_equal(sitting->world->players[1].kills, 0);
    sitting_end(sitting);
}

static void a_component_that_a_file_lacks_is_given_to_those_who_have_it_now(void **state)
{
    struct sitting *sitting = busy_match(*state, 0);
    uint64_t hash = world_hash(sitting->world);
    const struct snapshot *snapshot = sitting_snapshot(sitting);
    misname(snapshot->durable, "entity.faith", "entity.creed");
    assert_true(restore_with(sitting, NULL, NULL));
    assert_int_equal(world_hash(sitting->world), hash); // every monk's is all zeros at the start
    sitting_end(sitting);
}

static void renamed_fields_tables_and_values_go_through_the_migration_table(void **state)
{
    struct sitting *sitting = busy_match(*state, 600);
    uint64_t hash = world_hash(sitting->world);
    const struct snapshot *snapshot = sitting_snapshot(sitting);
    misname(columns_of(snapshot, "player"), "stock", "hoard");
    misname(columns_of(snapshot, "names.type"), "villager", "commoner");
    misname(snapshot->durable, "entity.motion", "entity.moving");
    misname(snapshot->durable, "has.motion", "has.moving");
    misname(snapshot->durable, "map.scenery", "map.objects");
    const struct migration rows[] = {{MIGRATION_VALUE, IN_TYPE, "villager", .old_name = "commoner"},
                                     {MIGRATION_FIELD, "player", "stock", .old_name = "hoard"},
                                     {MIGRATION_TABLE, .name = "entity.motion", .old_name = "entity.moving"},
                                     {MIGRATION_TABLE, .name = "map.scenery", .old_name = "map.objects"},
                                     {0}};
    assert_true(restore_with(sitting, rows, NULL));
    assert_int_equal(world_hash(sitting->world), hash);
    fyrd_error error;
    assert_false(restore_with(sitting, rows + 1, &error));
    assert_contains(error.message, "entity.unit.type cannot be");
    sitting_end(sitting);
}

static void a_field_can_move_to_another_component_and_change_its_unit(void **state)
{
    struct sitting *sitting = busy_match(*state, 0);
    int32_t points = first_health(sitting)->points;
    const struct snapshot *snapshot = sitting_snapshot(sitting);
    forgery_set(snapshot->durable, "entity.pose", "active_tick", 0, 41);
    misname(columns_of(snapshot, "entity.health"), "hurt_tick", "forgotten");
    misname(columns_of(snapshot, "entity.health"), "hit point", "hit third");
    const struct migration rows[] = {
        {MIGRATION_UNIT, .name = "hit point", .old_name = "hit third", .number = 3, .divisor = 2},
        {MIGRATION_FIELD, "entity.health", "hurt_tick", "entity.pose", "active_tick", 0, 0},
        {0}};
    assert_true(restore_with(sitting, rows, NULL));
    assert_int_equal(first_health(sitting)->hurt_tick, 41);
    assert_int_equal(first_health(sitting)->points, points * 3 / 2);
    fyrd_error error;
    assert_false(restore_with(sitting, rows + 1, &error));
    assert_contains(error.message, "unknown unit 'hit third'");
    sitting_end(sitting);
}

static void values_arrays_and_sets_follow_their_names_when_an_enum_is_reordered(void **state)
{
    struct sitting *sitting = busy_match(*state, 0);
    struct world *world = sitting->world;
    world->players[0].stock[FOOD] = 11;
    world->players[0].stock[WOOD] = 22;
    fyrd_view view = fyrd_view_of(world->ecs, LOAD, MOTION);
    require(fyrd_view_next(&view));
    fyrd_entity worker = view.entities[0];
    ((struct motion *)fyrd_view_write(&view, 1))->flags = MOTION_RESTING;
    const struct snapshot *snapshot = sitting_snapshot(sitting);
    misname(columns_of(snapshot, "names.resource"), "wood", "food");
    misname(columns_of(snapshot, "names.resource"), "food", "wood");
    misname(columns_of(snapshot, "names.motion flag"), "arrived", "resting");
    misname(columns_of(snapshot, "names.motion flag"), "resting", "arrived");
    assert_true(restore_with(sitting, NULL, NULL));
    assert_int_equal(world->players[0].stock[FOOD], 22);
    assert_int_equal(world->players[0].stock[WOOD], 11);
    assert_int_equal(((const struct load *)fyrd_ecs_read(world->ecs, worker, LOAD))->resource, WOOD);
    assert_int_equal(((const struct motion *)fyrd_ecs_read(world->ecs, worker, MOTION))->flags, MOTION_ARRIVED);
    sitting_end(sitting);
}

// The bytes are spelled out, so this also holds every platform to the same ones.
static void columns_are_little_endian_and_can_be_narrowed_and_reordered(void **state)
{
    struct wide {
        int32_t a;
        uint16_t b[2];
    } wide = {-2, {0x0102, 3}};
    struct narrow {
        uint32_t b[3];
        int8_t a;
    } narrow = {{9, 9, 9}, 9};
    const fyrd_field wide_fields[] = {FYRD_FIELD(struct wide, a, FYRD_I32, "m"),
                                      FYRD_FIELD(struct wide, b, FYRD_U16, NULL)};
    const fyrd_field narrow_fields[] = {FYRD_FIELD(struct narrow, b, FYRD_U32, NULL),
                                        FYRD_FIELD(struct narrow, a, FYRD_I8, "m")};
    static const char expected[] = "t\0\5\0\0\0\1\0\0\0\41\0\0\0"
                                   "a\0m\0\x14\1\0\0\0\4\0\0\0\xFE\xFF\xFF\xFF"
                                   "b\0\0\2\2\0\0\0\4\0\0\0\2\1\3\0";
    uint8_t bytes[64];
    struct table_writer writer = {.bytes = bytes, .capacity = sizeof bytes};
    write_block(&writer, &(struct block){.name = "t", .number = 5, BLOCK_ROWS_OF(&wide, 1, wide_fields)});
    assert_int_equal(writer.size, sizeof expected - 1);
    assert_memory_equal(bytes, expected, writer.size);

    fyrd_error error;
    struct loader loader = {.tables = {bytes, writer.size},
                            .migrations = migrations,
                            .scratch = ((struct desk *)*state)->arena,
                            .error = &error};
    const struct block block = {.name = "t", .number = 5, BLOCK_ROWS_OF(&narrow, 1, narrow_fields)};
    assert_true(loader_open(&loader) && load_block(&loader, &block));
    assert_true(narrow.a == -2 && narrow.b[0] == 0x0102 && narrow.b[1] == 3 && narrow.b[2] == 0);
    bytes[28] = 0xFE;
    assert_false(load_block(&loader, &block));
    assert_contains(error.message, "t.a cannot be -258");
}

static void a_match_plays_on_without_its_resume_part(void **state)
{
    const struct desk *desk = *state;
    struct sitting *saved = sitting_start(
        desk->heap, (struct setup_def){.scenario = SOURCE_DIR "/tests/game/sim/scenarios/gap.txt", .seed = 1});
    while (saved->world->tick < 1000 && !nav_counters(saved->world->nav).guides)
        sitting_run(saved, 40);
    assert_true(nav_counters(saved->world->nav).guides > 0);
    saved->match.store->simulation++;
    struct sitting *loaded = sitting_load(desk->heap, sitting_save(saved), (struct load_def){0}, NULL);
    require(loaded);
    assert_int_equal(nav_counters(loaded->world->nav).guides, 0);
    sitting_run(loaded, 5000);
    fyrd_view view = fyrd_view_of(loaded->world->ecs, POSITION, MOTION);
    uint32_t arrived = 0;
    while (fyrd_view_next(&view))
        for (uint32_t i = 0; i < view.count; i++)
            arrived += vec_within(((const struct vec *)fyrd_view_read(&view, 0))[i],
                                  loaded->world->setup->orders[0].point, 8 * FIXED_ONE);
    assert_int_equal(arrived, saved->world->unit_count);
    sitting_end(saved);
    sitting_end(loaded);
}

static void computer_players_go_on_working_without_their_minds(void **state)
{
    const struct desk *desk = *state;
    struct sitting *sitting = sitting_start(desk->heap, (struct setup_def){.side = 64, .seed = 3, .ai_only = true});
    sitting_run(sitting, 3000);
    const struct player before = sitting->world->players[1];
    sitting_snapshot(sitting);
    sitting->match.snapshot.resume = (struct bytes){0};
    assert_true(restore_with(sitting, NULL, NULL));
    sitting_run(sitting, 4000);
    assert_true(sitting->world->players[1].units > before.units);
    assert_true(sitting->world->players[1].ledger[ENTRY_GATHERED][FOOD] > before.ledger[ENTRY_GATHERED][FOOD]);
    sitting_end(sitting);
}

static void the_durable_part_alone_closes_the_same_tiles(void **state)
{
    struct sitting *sitting = busy_match(*state, 3000);
    size_t tiles = (size_t)sitting->world->map.width * (size_t)sitting->world->map.height;
    struct nav *nav = sitting->world->nav;
    struct bytes ground = bytes_copy(sitting->arena, (struct bytes){nav_ground(nav), tiles});
    struct bytes teams = bytes_copy(sitting->arena, (struct bytes){nav_teams(nav), tiles});
    sitting_snapshot(sitting);
    sitting->match.snapshot.resume = (struct bytes){0};
    memset(nav_ground(nav), 0, tiles);
    assert_true(restore_with(sitting, NULL, NULL));
    assert_memory_equal(nav_ground(nav), ground.at, tiles);
    assert_memory_equal(nav_teams(nav), teams.at, tiles);
    sitting_end(sitting);
}

static struct sitting *start_with_mod(const struct desk *desk, const char *units)
{
    const char **mod = FYRD_PUSH(desk->arena, const char *, 1);
    require(mod && file_replace(desk_path(desk, "units.txt"), units, strlen(units), NULL));
    *mod = desk->folder;
    return sitting_start(desk->heap, (struct setup_def){.scenario = SCRIPTED, .mods = mod, .mod_count = 1, .seed = 1});
}

static void a_save_needs_none_of_the_files_that_it_was_made_from(void **state)
{
    const struct desk *desk = *state;
    struct sitting *saved = start_with_mod(desk, "spearman = { hit_points = 777 }\n");
    sitting_run(saved, 300);
    assert_int_equal(remove(desk_path(desk, "units.txt")), 0);
    struct bytes file = sitting_save(saved);
    struct bytes opened = forgery_open(desk->arena, file);
    assert_null(memmem(opened.at, opened.size, desk->folder, strlen(desk->folder)));
    assert_null(memmem(opened.at, opened.size, SOURCE_DIR, strlen(SOURCE_DIR)));
    struct sitting *loaded = sitting_load(desk->heap, file, (struct load_def){.data_folder = desk->folder}, NULL);
    require(loaded);
    const struct rules *rules = loaded->world->rules;
    assert_int_equal(rules->types[rules_find_type(rules, "spearman")].base[NUMBER_HIT_POINTS], 777);
    assert_int_equal(rules_hash(loaded->world->setup), rules_hash(saved->world->setup));
    struct bytes again = sitting_save(loaded);
    assert_int_equal(again.size, file.size);
    assert_memory_equal(again.at, file.at, file.size);
    sitting_run(saved, 300);
    sitting_run(loaded, 300);
    assert_same_state(saved, loaded);
    sitting_end(saved);
    sitting_end(loaded);
}

static void a_mod_that_removed_what_the_games_own_files_name_can_be_gone(void **state)
{
    const struct desk *desk = *state;
    const char *const mods[] = {desk->folder}, units[] = "remove = { market stable knight }\n";
    require(file_replace(desk_path(desk, "units.txt"), units, strlen(units), NULL));
    struct sitting *saved = sitting_start(
        desk->heap, (struct setup_def){.side = 48, .mods = mods, .mod_count = 1, .seed = 1, .ai_only = true});
    sitting_run(saved, 300);
    assert_int_equal(remove(desk_path(desk, "units.txt")), 0);
    fyrd_error error;
    struct sitting *loaded = sitting_load(desk->heap, sitting_save(saved), (struct load_def){0}, &error);
    if (!loaded)
        fail_msg("%s", error.message);
    require(loaded);
    const struct rules *rules = loaded->world->rules;
    assert_true(rules->types[rules_find_type(rules, "market")].offer.withdrawn);
    assert_false(rules->types[rules_find_type(rules, "barracks")].offer.withdrawn);
    sitting_run(saved, 300);
    sitting_run(loaded, 300);
    assert_same_state(saved, loaded);
    sitting_end(saved);
    sitting_end(loaded);
}

// Turns a line of the stored rules into a comment, as if the release that wrote them had not had it.
static void strike_out(struct bytes base, const char *line)
{
    uint8_t *found = memmem(base.at, base.size, line, strlen(line));
    require(found);
    found[1] = '#';
}

static void a_stat_or_a_file_of_rules_that_is_newer_than_a_save_is_made_up_for(void **state)
{
    const struct desk *desk = *state;
    struct sitting *saved = busy_match(desk, 300);
    struct bytes opened = forgery_open(desk->arena, sitting_save(saved)), base = forgery_part(opened, PART_BASE);
    strike_out(base, "\nchant_time = {");
    strike_out(base, "\nmin_range = {");
    misname(base, "economy.txt", "ancient.txt");
    fyrd_error error;
    struct sitting *loaded =
        sitting_load(desk->heap, forgery_seal(desk->arena, opened, FILE_SAVE), (struct load_def){0}, &error);
    if (!loaded)
        fail_msg("%s", error.message);
    require(loaded);
    loaded->has_monkey = true;
    sitting_run(saved, 300);
    sitting_run(loaded, 300);
    assert_same_state(saved, loaded);
    sitting_end(saved);
    sitting_end(loaded);
}

static void the_hash_of_the_rules_sees_a_mod_but_not_how_it_was_saved(void **state)
{
    const char *const mods[] = {"spearman = {\n hit_points = 7 }\n", "\xEF\xBB\xBFspearman = {\r\n hit_points = 7 }",
                                "spearman = {\n hit_points = 8 }\n"};
    uint64_t hashes[COUNT_OF(mods)];
    for (size_t i = 0; i < COUNT_OF(mods); i++) {
        struct sitting *sitting = start_with_mod(*state, mods[i]);
        hashes[i] = rules_hash(sitting->world->setup);
        sitting_end(sitting);
    }
    assert_int_equal(hashes[0], hashes[1]);
    assert_int_not_equal(hashes[0], hashes[2]);
}

static void every_value_of_every_enum_has_a_name_of_its_own(void **state)
{
    struct sitting *sitting = busy_match(*state, 0);
    const struct domains *domains = &sitting->match.store->domains;
    for (const struct domain *domain = domains->items; domain < domains->items + domains->count; domain++) {
        for (uint32_t i = 0; domain->is_enum && i < domain->count; i++) {
            if (!domain->names[i])
                fail_msg("value %u of '%s' needs a name in domains.c", i, domain->unit);
            for (uint32_t earlier = 0; earlier < i; earlier++)
                assert_string_not_equal(domain->names[i], domain->names[earlier]);
        }
    }
    sitting_end(sitting);
}

static void a_comparison_names_the_first_entity_component_and_field(void **state)
{
    struct sitting *ours = busy_match(*state, 0), *theirs = busy_match(*state, 0);
    fyrd_ecs *ecs = theirs->world->ecs;
    struct difference difference;
    assert_false(snapshot_compare(sitting_snapshot(ours), sitting_snapshot(theirs), &difference));

    theirs->world->players[1].stock[GOLD] = ours->world->players[1].stock[GOLD] + 1;
    assert_true(snapshot_compare(sitting_snapshot(ours), sitting_snapshot(theirs), &difference));
    assert_int_equal(difference.entity, 0);
    assert_contains(difference.text, "row 1: player.stock[2] is ");

    fyrd_entity first = fyrd_ecs_entity_at(ecs, 30), later = fyrd_ecs_entity_at(ecs, 31);
    ((struct vec *)fyrd_ecs_get(ecs, later, POSITION))->x++;
    ((struct pose *)fyrd_ecs_get(ecs, first, POSE))->facing ^= 1;
    assert_true(snapshot_compare(sitting_snapshot(ours), sitting_snapshot(theirs), &difference));
    assert_int_equal(difference.entity, first);
    assert_string_equal(difference.table, "pose");
    assert_string_equal(difference.field, "facing");

    fyrd_ecs_add(ecs, fyrd_ecs_entity_at(ecs, 2), RECALL);
    fyrd_ecs_flush(ecs);
    assert_true(snapshot_compare(sitting_snapshot(ours), sitting_snapshot(theirs), &difference));
    assert_string_equal(difference.text, "entity 2: recall is only there");
    sitting_end(ours);
    sitting_end(theirs);
}

static void assert_same_bytes(struct bytes a, struct bytes b)
{
    assert_int_equal(a.size, b.size);
    assert_memory_equal(a.at, b.at, a.size);
}

static void a_snapshot_that_is_finished_later_holds_the_tick_at_which_it_began(void **state)
{
    struct sitting *sitting = busy_match(*state, 200);
    struct store *store = sitting->match.store;
    struct snapshot halves[2];
    for (uint32_t i = 0; i < 2; i++)
        require(snapshot_reserve(&halves[i], store, sitting->arena, NULL));
    for (uint32_t round = 0; round < 2; round++) {
        const struct snapshot *whole = sitting_snapshot(sitting);
        require(snapshot_begin(store, &halves[round], NULL) && snapshot_begin(store, &halves[!round], NULL));
        assert_non_null(halves[round].loose);
        sitting_run(sitting, 100);
        for (uint32_t i = 0; i < 2; i++) {
            snapshot_finish(store, &halves[i]);
            assert_same_bytes(halves[i].durable, whole->durable);
            assert_same_bytes(halves[i].resume, whole->resume);
        }
    }
    sitting_end(sitting);
}

static uint32_t parts_that_differ(const struct world *a, const struct world *b)
{
    uint32_t count = 0;
    for (uint32_t part = 0; part < WORLD_HASH_PARTS; part++)
        count += world_hash_part(a, part) != world_hash_part(b, part);
    return count;
}

static void any_change_shows_in_one_part_of_the_hash(void **state)
{
    struct sitting *ours = busy_match(*state, 300), *theirs = busy_match(*state, 300);
    uint32_t tried = 0;
    for (fyrd_component component = 0; component < COMPONENT_COUNT; component++) {
        fyrd_view view = fyrd_view_of(theirs->world->ecs, component);
        if (!component_defs[component].field_count || !fyrd_view_next(&view))
            continue;
        uint8_t *byte = (uint8_t *)fyrd_view_write(&view, 0) + component_defs[component].fields->offset;
        *byte ^= 1;
        assert_int_equal(parts_that_differ(ours->world, theirs->world), 1);
        *byte ^= 1;
        tried++;
    }
    assert_true(tried > COMPONENT_COUNT / 2);
    assert_int_equal(parts_that_differ(ours->world, theirs->world), 0);
    theirs->world->players[1].stock[GOLD]++;
    assert_int_equal(parts_that_differ(ours->world, theirs->world), 1);
    sitting_end(ours);
    sitting_end(theirs);
}

int format_tests(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_field_that_a_file_lacks_takes_its_default),
        DESK_TEST(a_component_that_a_file_lacks_is_given_to_those_who_have_it_now),
        DESK_TEST(renamed_fields_tables_and_values_go_through_the_migration_table),
        DESK_TEST(a_field_can_move_to_another_component_and_change_its_unit),
        DESK_TEST(values_arrays_and_sets_follow_their_names_when_an_enum_is_reordered),
        DESK_TEST(columns_are_little_endian_and_can_be_narrowed_and_reordered),
        DESK_TEST(a_match_plays_on_without_its_resume_part),
        DESK_TEST(computer_players_go_on_working_without_their_minds),
        DESK_TEST(the_durable_part_alone_closes_the_same_tiles),
        DESK_TEST(a_save_needs_none_of_the_files_that_it_was_made_from),
        DESK_TEST(a_mod_that_removed_what_the_games_own_files_name_can_be_gone),
        DESK_TEST(a_stat_or_a_file_of_rules_that_is_newer_than_a_save_is_made_up_for),
        DESK_TEST(the_hash_of_the_rules_sees_a_mod_but_not_how_it_was_saved),
        DESK_TEST(every_value_of_every_enum_has_a_name_of_its_own),
        DESK_TEST(a_comparison_names_the_first_entity_component_and_field),
        DESK_TEST(a_snapshot_that_is_finished_later_holds_the_tick_at_which_it_began),
        DESK_TEST(any_change_shows_in_one_part_of_the_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
