// From an id to its entity and components.
#include "engine/core/prefetch.h"
#include "engine/ecs/fetch.h"
#include "engine/ecs/world.h"

#define LIKELY(condition) __builtin_expect(!!(condition), 1)

enum { LOOK_AHEAD = 24 };

// The packed row, or 0 if the id is stale.
static inline uint32_t packed_row(const fyrd_ecs *ecs, fyrd_entity entity)
{
    const uint32_t *shortcuts = ecs->shortcuts;
    uint64_t row_span = ecs->row_span;
    uint32_t index = fyrd_entity_index(entity);
    if (!LIKELY(index < ecs->indices.end))
        return 0;
    uint64_t row = shortcuts[index] - (entity >> 32) * row_span; // out of range for any other generation
    if (LIKELY(row < row_span))
        return (uint32_t)row;
    return !shortcuts[index] && world_entity(ecs, index) == entity ? ecs->slots[index].row : 0;
}

// Lookups wait on memory, and the fewer instructions each has, the more of them the processor overlaps.
static inline bool find_row(const fyrd_ecs *ecs, fyrd_entity entity, fyrd_component component, uint32_t *row)
{
    if (component >= FYRD_MAX_COMPONENTS)
        return false;
    const struct column *column = &ecs->columns[component];
    const bool *in_block = column->in_block;
    *row = packed_row(ecs, entity);
    if (LIKELY(in_block[*row / BLOCK_ROWS]))
        return true;
    if (!*row || !column->pool)
        return false;
    *row = pool_row(column->pool, fyrd_entity_index(entity));
    return *row != NO_ROW;
}

static inline void *value_at(const struct column *column, uint32_t row)
{
    char *value = column_at(column, row);
    if (!value)
        __builtin_unreachable(); // saves the caller a second test
    return value;
}

// `inline` on these definitions asks the link-time optimiser to put them in the loops that call them.
inline const void *fyrd_ecs_read(const fyrd_ecs *ecs, fyrd_entity entity, fyrd_component component)
{
    uint32_t row;
    return find_row(ecs, entity, component, &row) ? value_at(&ecs->columns[component], row) : NULL;
}

inline void *fyrd_ecs_get(fyrd_ecs *ecs, fyrd_entity entity, fyrd_component component)
{
    uint32_t row;
    if (!find_row(ecs, entity, component, &row))
        return NULL;
    void *value = value_at(&ecs->columns[component], row);
    column_mark(&ecs->columns[component], row, ecs->version);
    return value;
}

inline void ecs_fetch_index(const fyrd_ecs *ecs, uint32_t index)
{
    prefetch(&ecs->shortcuts[min_u32(index, ecs->max_entities)]);
}

inline void ecs_fetch_value(const fyrd_ecs *ecs, uint32_t index, fyrd_component component)
{
    const struct column *column = &ecs->columns[component];
    uint64_t row = ecs->shortcuts[index < ecs->indices.end ? index : 0] & (ecs->row_span - 1);
    // A pooled column has no such row.
    ptrdiff_t size = column->size, first = (ptrdiff_t)row * size;
    prefetch_beside(column->values, first);
    prefetch_beside(column->values, first + size - 1);
    if (size > CACHE_LINE)
        prefetch_beside(column->values, first + CACHE_LINE);
}

void fyrd_ecs_read_many(const fyrd_ecs *restrict ecs, const fyrd_entity *entities, uint32_t count,
                        fyrd_component component, const void **restrict values)
{
    for (uint32_t i = 0; i < min_u32(count, LOOK_AHEAD); i++)
        ecs_fetch_index(ecs, fyrd_entity_index(entities[i]));
    for (uint32_t i = 0; i < count; i++) {
        if (count - i > LOOK_AHEAD)
            ecs_fetch_index(ecs, fyrd_entity_index(entities[i + LOOK_AHEAD]));
        values[i] = fyrd_ecs_read(ecs, entities[i], component);
        prefetch(values[i]);
    }
}

inline bool fyrd_ecs_alive(const fyrd_ecs *ecs, fyrd_entity entity)
{
    return packed_row(ecs, entity) != 0;
}

bool fyrd_ecs_enabled(const fyrd_ecs *ecs, fyrd_entity entity)
{
    uint32_t row = packed_row(ecs, entity);
    return row && !table_is_disabled(ecs->block_tables[row / BLOCK_ROWS]);
}

fyrd_set fyrd_ecs_set_of(const fyrd_ecs *ecs, fyrd_entity entity)
{
    uint32_t row = packed_row(ecs, entity);
    return row ? table_set(ecs->block_tables[row / BLOCK_ROWS]) : 0;
}

// By the shortcut where there is one, so that the lookups which follow find it in the cache.
fyrd_entity fyrd_ecs_entity_at(const fyrd_ecs *ecs, uint32_t index)
{
    if (index >= ecs->indices.end)
        return 0;
    uint64_t shortcut = ecs->shortcuts[index];
    if (LIKELY(shortcut & (ecs->row_span - 1)))
        return shortcut >> __builtin_ctzll(ecs->row_span) << 32 | index;
    return ecs->slots[index].row ? world_entity(ecs, index) : 0;
}
