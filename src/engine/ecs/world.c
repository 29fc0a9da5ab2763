// Making a world: all the memory that it will ever use is reserved here.
#include "engine/ecs/world.h"

#include "engine/core/error.h"
#include "engine/core/integer.h"

enum { DEFAULT_MAX_ENTITIES = 65536, DEFAULT_MAX_SETS = 64 };

// Each table may have one block that is not full. Block 0 is never used, and a moving entity has two rows for a moment.
static uint32_t most_blocks(const fyrd_ecs *ecs)
{
    return ecs->max_entities / BLOCK_ROWS + min_u32(2 * ecs->max_sets, ecs->max_entities) + 2;
}

static uint32_t blocks_of(const fyrd_ecs *ecs, fyrd_component component)
{
    return ecs->definitions[component].storage == FYRD_POOLED ? ecs->max_entities / BLOCK_ROWS + 1 : most_blocks(ecs);
}

static bool make_column(fyrd_ecs *ecs, fyrd_arena *arena, fyrd_component component)
{
    struct column *column = &ecs->columns[component];
    column->size = ecs->definitions[component].size;
    column->versions = FYRD_PUSH(arena, uint64_t, blocks_of(ecs, component));
    if (ecs->definitions[component].storage != FYRD_POOLED) {
        column->in_block = FYRD_PUSH(arena, bool, blocks_of(ecs, component));
        return column->versions && column->in_block;
    }
    ecs->pooled[ecs->pooled_count++] = (uint8_t)component;
    column->pool = FYRD_PUSH(arena, struct pool, 1);
    return column->versions && column->pool && bitset_init(&column->pool->leaving, arena, ecs->max_entities);
}

static bool reserve_rows(fyrd_ecs *ecs, fyrd_arena *arena, fyrd_component component)
{
    struct column *column = &ecs->columns[component];
    column->values = fyrd_arena_reserve(arena, (size_t)blocks_of(ecs, component) * BLOCK_ROWS, column->size,
                                        max_u32(ecs->definitions[component].alignment, CACHE_LINE));
    if (!column->pool)
        return column->values;
    column->pool->entities = FYRD_RESERVE(arena, fyrd_entity, ecs->max_entities);
    column->pool->rows = FYRD_RESERVE(arena, uint32_t, ecs->max_entities + 1);
    return column->values && column->pool->entities && column->pool->rows;
}

// What is written now lies together, so that the rows of a component that nothing has touch no page, however large.
static bool reserve_columns(fyrd_ecs *ecs, const fyrd_ecs_def *def)
{
    bool *nowhere = FYRD_PUSH(def->arena, bool, most_blocks(ecs));
    ecs->pooled = FYRD_PUSH(def->arena, uint8_t, ecs->component_count);
    if (!nowhere || !ecs->pooled || !schema_copy(ecs, def))
        return false;
    for (size_t i = 0; i < COUNT_OF(ecs->columns); i++)
        ecs->columns[i].in_block = nowhere;
    for (fyrd_component component = 0; component < ecs->component_count; component++)
        if (!make_column(ecs, def->arena, component))
            return false;
    for (fyrd_component component = 0; component < ecs->component_count; component++)
        if (!reserve_rows(ecs, def->arena, component))
            return false;
    return true;
}

static bool reserve_sets(fyrd_ecs *ecs, fyrd_arena *arena)
{
    ecs->sets = FYRD_PUSH(arena, struct set, ecs->max_sets + 1);
    ecs->tables = FYRD_PUSH(arena, struct table, table_of(ecs->max_sets + 1, false));
    ecs->table_order = FYRD_PUSH(arena, uint32_t, 2 * ecs->max_sets);
    ecs->shown_tables = FYRD_PUSH(arena, uint32_t, 2 * ecs->max_sets);
    if (!ecs->sets || !ecs->tables || !ecs->table_order || !ecs->shown_tables)
        return false;
    size_t blocks = ecs->max_entities / BLOCK_ROWS + 1;
    for (fyrd_set set = 1; set <= ecs->max_sets; set++) {
        uint32_t *lists = FYRD_RESERVE(arena, uint32_t, 2 * blocks);
        ecs->sets[set].components = FYRD_RESERVE(arena, uint8_t, ecs->component_count);
        if (!lists || !ecs->sets[set].components)
            return false;
        ecs->tables[table_of(set, false)].blocks = lists;
        ecs->tables[table_of(set, true)].blocks = lists + blocks;
    }
    return true;
}

static bool reserve_entities(fyrd_ecs *ecs, fyrd_arena *arena)
{
    uint32_t most = ecs->max_entities;
    ecs->slots = FYRD_RESERVE(arena, struct slot, most + 1);
    ecs->shortcuts = FYRD_RESERVE(arena, uint32_t, most + 1);
    uint64_t rows = (uint64_t)most_blocks(ecs) * BLOCK_ROWS;
    ecs->row_span = 1ULL << (64 - __builtin_clzll(rows - 1));
    ecs->destinations = FYRD_RESERVE(arena, uint32_t, most + 1);
    ecs->entities = FYRD_RESERVE(arena, fyrd_entity, (size_t)rows);
    ecs->block_tables = FYRD_PUSH(arena, uint32_t, most_blocks(ecs));
    if (!ecs->slots || !ecs->shortcuts || !ecs->destinations || !ecs->entities || !ecs->block_tables)
        return false;
    world_place(ecs, 0, 0);
    return bitset_init(&ecs->blocks.free, arena, most_blocks(ecs)) && bitset_init(&ecs->indices.free, arena, most) &&
           bitset_init(&ecs->doomed, arena, most) && bitset_init(&ecs->moving, arena, most) &&
           bitset_init(&ecs->seen, arena, most) && bitset_init(&ecs->seen_in_pool, arena, most);
}

static bool check_def(const fyrd_ecs_def *def, fyrd_error *error)
{
    if (!def || !def->arena)
        return error_set(error, FYRD_ERROR_INVALID, "a world needs an arena");
    if (def->max_entities > FYRD_MAX_ENTITIES)
        return error_set(error, FYRD_ERROR_LIMIT, "a world has at most %d entities, not %u", FYRD_MAX_ENTITIES,
                         def->max_entities);
    if (def->max_sets > FYRD_MAX_SETS)
        return error_set(error, FYRD_ERROR_LIMIT, "a world has at most %d sets, not %u", FYRD_MAX_SETS, def->max_sets);
    return schema_check(def, error);
}

fyrd_ecs *fyrd_ecs_create(const fyrd_ecs_def *def, fyrd_error *error)
{
    if (!check_def(def, error))
        return NULL;
    uint32_t max_entities = def->max_entities ? def->max_entities : DEFAULT_MAX_ENTITIES;
    fyrd_mark start = fyrd_arena_mark(def->arena);
    fyrd_ecs *ecs = FYRD_PUSH(def->arena, fyrd_ecs, 1);
    if (ecs) {
        ecs->version = ecs->indices.end = ecs->blocks.end = 1;
        ecs->component_count = def->component_count;
        ecs->max_entities = max_entities;
        ecs->max_sets = def->max_sets ? def->max_sets : DEFAULT_MAX_SETS;
        if (reserve_sets(ecs, def->arena) && reserve_entities(ecs, def->arena) && reserve_columns(ecs, def))
            return ecs;
    }
    fyrd_arena_rewind(def->arena, start);
    error_write(error, FYRD_ERROR_MEMORY, "not enough memory for a world of %u entities", max_entities);
    return NULL;
}

uint32_t fyrd_ecs_count(const fyrd_ecs *ecs)
{
    return ecs->indices.end - 1 - ecs->indices.free.count;
}

fyrd_usage fyrd_ecs_usage(const fyrd_ecs *ecs)
{
    return (fyrd_usage){.used = fyrd_ecs_count(ecs),
                        .high_water = ecs->indices.end - 1,
                        .capacity = ecs->max_entities,
                        .refusals = ecs->refusals};
}

uint64_t fyrd_ecs_version(const fyrd_ecs *ecs)
{
    return ecs->version;
}
