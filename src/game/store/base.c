// Storing what a match never changes: the text of its rules and scenario, and the set-up that came of them.
//
// The set-up is stored, not made again, since a later release may lay out another map from the same seed.
#include <string.h>
#include <xxhash.h>

#include "engine/core/error.h"
#include "game/sim/scenario.h"
#include "game/store/local.h"

#define FIELD(owner, member, type, unit) FYRD_FIELD(struct owner, member, FYRD_##type, unit)

enum { MOST_FILES = 4096, MOST_MODS = 255, MOST_ORDERS = 65535 };

static const fyrd_field size_fields[] = {FIELD(map, width, I32, "tile"), FIELD(map, height, I32, "tile")};
static const struct bound size_bounds[] = {
    {"width", MAP_MIN_SIDE, MAP_MAX_SIDE}, {"height", MAP_MIN_SIDE, MAP_MAX_SIDE}, {0}};

static const fyrd_field setup_fields[] = {
    FIELD(setup, seed, U64, NULL),        FIELD(setup, map.starts, I32, IN_TILE), FIELD(setup, spare_units, U32, NULL),
    FIELD(setup, population, U32, NULL),  FIELD(setup, wonder_wins, BOOL, NULL),  FIELD(setup, learned, BOOL, NULL),
    FIELD(setup, relics_win, BOOL, NULL), FIELD(setup, victory, U8, "victory"),   FIELD(setup, reinforces, BOOL, NULL),
    FIELD(setup, revealed, BOOL, NULL),   FIELD(setup, explored, BOOL, NULL),     FIELD(setup, has_starts, BOOL, NULL),
};
static const struct bound setup_bounds[] = {{"spare_units", 0, MAX_UNITS}, {"population", 0, MOST_POPULATION}, {0}};

static const fyrd_field seat_fields[] = {
    FIELD(setup_seat, control, U8, "control"),
    FIELD(setup_seat, team, U8, IN_TEAM),
    FIELD(setup_seat, people, U8, OR_NONE("people")),
    FIELD(setup_seat, difficulty, U8, "difficulty"),
    FIELD(setup_seat, age, U8, "age"),
    FIELD(setup_seat, stock, I32, BY(IN_GOODS, "resource")),
};

static const fyrd_field group_fields[] = {
    FIELD(setup_group, box, I32, IN_TILE),    FIELD(setup_group, muster, I32, IN_TILE),
    FIELD(setup_group, count, U32, NULL),     FIELD(setup_group, first_of_name, U16, NULL),
    FIELD(setup_group, type, U16, IN_TYPE),   FIELD(setup_group, seat, U8, IN_SEAT),
    FIELD(setup_group, stance, U8, "stance"), FIELD(setup_group, facing, U8, IN_FACING),
    FIELD(setup_group, reserve, BOOL, NULL),
};
static const struct bound group_bounds[] = {{"count", 0, MAX_UNITS}, {0}};

static const fyrd_field order_fields[] = {
    FIELD(setup_order, tick, U32, IN_TICK), FIELD(setup_order, first_group, U16, NULL),
    FIELD(setup_order, kind, U8, "order"),  FIELD(setup_order, formation, U8, "formation"),
    FIELD(setup_order, queued, BOOL, NULL), FIELD(setup_order, point, I32, IN_PLACE),
};

static const fyrd_field text_fields[] = {FIELD(data_text, source, U32, NULL)};
static const struct bound text_bounds[] = {{"source", 0, MOST_MODS}, {0}};

enum { SIZE, SETUP, SEATS, GROUPS, ORDERS, BLOCK_COUNT };

static void list_blocks(struct setup *setup, struct block blocks[static BLOCK_COUNT])
{
    blocks[SIZE] = (struct block){.name = "size", BLOCK_ROWS_OF(&setup->map, 1, size_fields), .bounds = size_bounds};
    blocks[SETUP] = (struct block){.name = "setup", BLOCK_ROWS_OF(setup, 1, setup_fields), .bounds = setup_bounds};
    blocks[SEATS] = (struct block){.name = "seats", BLOCK_ROWS_OF(setup->seats, MAX_SEATS, seat_fields)};
    blocks[GROUPS] = (struct block){
        .name = "groups", BLOCK_ROWS_OF(setup->groups, setup->group_count, group_fields), .bounds = group_bounds};
    blocks[ORDERS] = (struct block){.name = "orders", BLOCK_ROWS_OF(setup->orders, setup->order_count, order_fields)};
}

#define EACH_TEXT(text, setup)                                                                                         \
    for (const struct data_text *(text) = (setup)->sources.archive->first; (text); (text) = (text)->next)

uint64_t rules_hash(const struct setup *setup)
{
    uint64_t hash = 0;
    EACH_TEXT(text, setup)
    {
        hash = XXH3_64bits_withSeed(text->role, strlen(text->role), hash + (text->source != 0));
        for (const char *line = text->text; *line; line += strspn(line, "\r\n")) {
            size_t length = strcspn(line, "\r\n");
            hash = length ? XXH3_64bits_withSeed(line, length, hash) : hash;
            line += length;
        }
    }
    return hash;
}

size_t base_bound(const struct setup *setup, const struct domains *domains)
{
    struct block blocks[BLOCK_COUNT];
    list_blocks((struct setup *)setup, blocks);
    size_t bound = names_bound(domains) + 8 * fields_bound(NULL, 0, 0);
    for (const struct block *block = blocks; block < blocks + BLOCK_COUNT; block++)
        bound += fields_bound(block->fields, block->field_count, block->count);
    for (uint32_t i = 0; i < setup->group_count; i++)
        bound += 8 + (setup->groups[i].name ? strlen(setup->groups[i].name) : 0);
    EACH_TEXT(text, setup)
    {
        bound += 32 + strlen(text->role) + strlen(text->name) + text->size;
    }
    return bound;
}

static void write_files(struct table_writer *writer, const struct setup *setup)
{
    uint32_t count = 0;
    EACH_TEXT(text, setup)
    {
        count++;
    }
    write_table(writer, "", "files", 0, count);
    write_column(writer, "source", NULL, FYRD_U32, 1);
    EACH_TEXT(text, setup)
    {
        write_number(writer, text->source, FYRD_U32);
    }
    write_column(writer, "role", NULL, TYPE_TEXT, 1);
    EACH_TEXT(text, setup)
    {
        write_string(writer, text->role);
    }
    write_column(writer, "name", NULL, TYPE_TEXT, 1);
    EACH_TEXT(text, setup)
    {
        write_string(writer, text->name);
    }
    write_column(writer, "text", NULL, TYPE_TEXT, 1);
    EACH_TEXT(text, setup)
    {
        write_text(writer, text->text, text->size);
    }
}

void base_write(struct table_writer *writer, const struct setup *setup, const struct domains *domains)
{
    struct block blocks[BLOCK_COUNT];
    list_blocks((struct setup *)setup, blocks);
    write_files(writer, setup);
    write_names(writer, domains);
    for (uint32_t i = 0; i < BLOCK_COUNT; i++) {
        write_block(writer, &blocks[i]);
        if (i != GROUPS)
            continue;
        write_column(writer, "name", NULL, TYPE_TEXT, 1);
        for (uint32_t group = 0; group < setup->group_count; group++)
            write_string(writer, setup->groups[group].name);
    }
}

// Loading ------------------------------------------------------------------------------------------------------------

// The texts stay where they are, in the part.
static bool load_files(struct loader *loader, struct data_sources *sources)
{
    struct data_archive *archive = sources->archive;
    struct block block = {
        .name = "files", BLOCK_ROWS_OF((struct data_text *)NULL, MOST_FILES, text_fields), .bounds = text_bounds};
    struct stored_table table;
    struct bytes roles, names, texts;
    loader_find(loader, block.name, 0, &table);
    if (!load_list(loader, &block, archive->arena) || !table_texts(&table, "role", &roles) ||
        !table_texts(&table, "name", &names) || !table_texts(&table, "text", &texts) || !block.count)
        return loader_refuse(loader, "its rules are missing");
    archive->first = block.rows;
    archive->last = archive->first + block.count - 1;
    for (struct data_text *text = archive->first; text <= archive->last; text++) {
        struct bytes bytes = text_next(&texts);
        *text = (struct data_text){.next = text < archive->last ? text + 1 : NULL,
                                   .role = (const char *)text_next(&roles).at,
                                   .name = (const char *)text_next(&names).at,
                                   .text = (const char *)bytes.at,
                                   .size = (uint32_t)bytes.size,
                                   .source = text->source};
        sources->mod_count = max_u32(sources->mod_count, text->source);
    }
    return true;
}

static bool is_box(struct tile_box box)
{
    return box.from.x <= box.to.x && box.from.y <= box.to.y;
}

static bool load_groups(struct loader *loader, struct setup *setup, struct block *block, fyrd_arena *arena)
{
    struct stored_table table;
    struct bytes names;
    loader_find(loader, block->name, 0, &table);
    table_texts(&table, "name", &names);
    block->count = MAX_GROUPS;
    if (!load_list(loader, block, arena))
        return false;
    setup->groups = block->rows;
    setup->group_count = block->count;
    uint64_t units = 0;
    for (uint32_t i = 0; i < setup->group_count; i++) {
        struct setup_group *group = &setup->groups[i];
        struct bytes name = text_next(&names);
        group->name = name.size ? (const char *)name.at : NULL;
        units += group->count;
        if (!is_box(group->box) || !is_box(group->muster) || group->first_of_name > i || units > 2 * MAX_UNITS ||
            setup->seats[group->seat].control == CONTROL_EMPTY ||
            (group->reserve && setup->rules.types[group->type].footprint))
            return loader_refuse(loader, "group %u cannot be", i + 1);
    }
    return true;
}

static bool load_orders(struct loader *loader, struct setup *setup, struct block *block, fyrd_arena *arena)
{
    block->count = MOST_ORDERS;
    if (!load_list(loader, block, arena))
        return false;
    setup->orders = block->rows;
    setup->order_count = block->count;
    for (uint32_t i = 0; i < setup->order_count; i++)
        if (setup->orders[i].first_group >= setup->group_count)
            return loader_refuse(loader, "order %u is to no group", i + 1);
    return true;
}

static bool has_a_player(const struct setup *setup)
{
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        if (setup->seats[seat].control != CONTROL_EMPTY)
            return true;
    return false;
}

static bool load_setup(struct loader *loader, struct setup *setup, fyrd_arena *arena)
{
    struct block blocks[BLOCK_COUNT];
    list_blocks(setup, blocks);
    if (!load_block(loader, &blocks[SIZE]) ||
        !map_init(&setup->map, arena, setup->map.width, setup->map.height, loader->error))
        return false;
    struct domains *domains = FYRD_PUSH(arena, struct domains, 1);
    if (!domains || !domains_init(domains, arena, setup))
        return error_set(loader->error, FYRD_ERROR_MEMORY, "not enough memory to read it");
    loader->domains = domains;
    return loader_open(loader) && load_block(loader, &blocks[SETUP]) && load_block(loader, &blocks[SEATS]) &&
           (has_a_player(setup) || loader_refuse(loader, "it has no players")) &&
           load_groups(loader, setup, &blocks[GROUPS], arena) && load_orders(loader, setup, &blocks[ORDERS], arena);
}

static bool has_read_well(const struct data_reader *reader, fyrd_error *error)
{
    fyrd_error cause;
    return data_finish(reader, &cause) || error_set(error, cause.code, "its rules cannot be read: %s", cause.message);
}

struct setup *base_load(fyrd_arena *arena, struct bytes base, const struct setup_def *def, fyrd_error *error)
{
    struct setup *setup = FYRD_PUSH(arena, struct setup, 1);
    struct data_archive *archive = FYRD_PUSH(arena, struct data_archive, 1);
    if (!setup || !archive) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory to read it");
        return NULL;
    }
    archive->arena = arena;
    setup->sources = (struct data_sources){.base = def->data_folder, .archive = archive, .is_stored = true};
    struct loader loader = {.tables = base, .migrations = migrations, .scratch = arena, .error = error};
    struct data_reader reader = {.arena = arena};
    if (!loader_open(&loader) || !load_files(&loader, &setup->sources))
        return NULL;
    rules_read(&setup->rules, &reader, &setup->sources);
    if (!has_read_well(&reader, error) || !load_setup(&loader, setup, arena))
        return NULL;
    bool has_scenario = data_archive_find(archive, "scenario") != NULL;
    const struct data_node *scenario = has_scenario ? data_load_whole(&reader, &setup->sources, "scenario", "") : NULL;
    if (!reader.error_count)
        story_read(setup, &reader, &setup->sources, scenario, def);
    return has_read_well(&reader, error) ? setup : NULL;
}
