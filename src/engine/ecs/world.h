// How a world is stored: what the files of the ECS share.
//
// Each component is one array, a column. The packed columns share their row numbers, which are dealt out in blocks: a
// block belongs to one table (the enabled or the disabled entities of one set), which uses it in only its own columns.
// So finding a component is a slot and a multiplication, and the rows that no table uses are never touched.
#ifndef FYRD_ENGINE_ECS_WORLD_H
#define FYRD_ENGINE_ECS_WORLD_H

#include <fyrd/ecs.h>

#include "engine/core/integer.h"
#include "engine/ecs/bitset.h"

#define NO_ROW UINT32_MAX

enum { BLOCK_ROWS = 1024 }; // also the grain of change tracking

struct slot {
    uint32_t generation;
    uint32_t row; // 0 when free: no table gets block 0, so a free slot has no component
};

struct pool {
    fyrd_entity *entities; // by row
    uint32_t *rows;        // by index, or NO_ROW; rubbish from `index_end` on
    uint32_t index_end;
    uint32_t count;
    uint32_t visible;      // the rows that were there at the last flush
    struct bitset leaving; // indices
};

// Bytes of a component that fields cover with no gap.
struct stretch {
    uint32_t offset, size;
};

struct column {
    char *values;
    bool *in_block; // by block. In a column that is pooled or unused, false throughout
    struct pool *pool;
    uint64_t *versions; // by block: when it last changed. Views on several threads mark it, so access is atomic
    uint32_t size;
    uint32_t stretch_count;
    struct stretch *stretches;
};

struct mask {
    uint64_t words[FYRD_MAX_COMPONENTS / 64];
};

struct set {
    struct mask mask;
    uint8_t *components; // the packed, then the pooled
    uint32_t packed_count, count;
};

// A position counts through a table's blocks in turn. Only the last block has room.
struct table {
    uint32_t *blocks;
    uint32_t count;
    uint32_t visible; // the positions that were there at the last flush
};

// Deals out numbers from 1 up, always the lowest free one, so that the next depends on no order of events.
struct numbers {
    struct bitset free;
    uint32_t end;
};

struct fyrd_ecs {
    struct slot *slots;    // by index, up to `indices.end`. Written by world_place
    fyrd_entity *entities; // by packed row
    // Each slot in half the bytes, as generation * row_span + row, so that more of them stay in the cache. 0 where
    // that does not fit, which sends a lookup to the slot.
    uint32_t *shortcuts;
    uint64_t row_span; // a power of two, above every row
    uint32_t *block_tables;
    uint64_t version;
    uint32_t component_count;
    struct numbers indices, blocks;

    struct set *sets;     // by fyrd_set
    struct table *tables; // see table_of
    // Tables in the order of their sets' masks. Views and snapshots follow it, so that neither depends on the order in
    // which sets were registered.
    uint32_t *table_order;
    uint32_t table_count;
    uint32_t *shown_tables; // in that order, those that had rows at the last flush
    uint32_t shown_count;
    uint32_t disabled_count;

    uint8_t *pooled; // the pooled components
    uint32_t pooled_count;

    struct bitset doomed, moving; // indices that wait for the flush
    uint32_t *destinations;       // by index: a table, for those in `moving`

    struct bitset seen, seen_in_pool; // for checking a snapshot
    fyrd_component_def *definitions;
    uint32_t max_entities, max_sets;
    uint64_t refusals;

    // All that there can be, so that looking up a constant component needs no check and no pointer.
    struct column columns[FYRD_MAX_COMPONENTS];
};

// schema.c: checks the definitions, and copies them into `ecs->definitions` and the columns' stretches.
bool schema_check(const fyrd_ecs_def *def, fyrd_error *error);
bool schema_copy(fyrd_ecs *ecs, const fyrd_ecs_def *def);

// sets.c
int mask_compare(const struct mask *a, const struct mask *b);
fyrd_set set_find(const fyrd_ecs *ecs, const struct mask *mask);
fyrd_set set_register(fyrd_ecs *ecs, const struct mask *mask);

// entities.c: the two that append leave the new row's values as they find them, and return the row.
uint32_t table_append(fyrd_ecs *ecs, uint32_t table, fyrd_entity entity);
uint32_t pool_append(struct pool *pool, fyrd_entity entity);
bool world_has_waiting_changes(const fyrd_ecs *ecs);
void world_clear(fyrd_ecs *ecs);

static inline bool mask_has(const struct mask *mask, fyrd_component component)
{
    return mask->words[component / 64] >> (component % 64) & 1;
}

static inline uint32_t table_of(fyrd_set set, bool disabled)
{
    return set * 2 + disabled;
}

static inline fyrd_set table_set(uint32_t table)
{
    return table / 2;
}

static inline bool table_is_disabled(uint32_t table)
{
    return table % 2;
}

static inline uint32_t table_row(const struct table *table, uint32_t position)
{
    return table->blocks[position / BLOCK_ROWS] * BLOCK_ROWS + position % BLOCK_ROWS;
}

// How many of the rows or positions from `first` up to `end` lie in the block of the first.
static inline uint32_t rest_of_block(uint32_t first, uint32_t end)
{
    return min_u32(BLOCK_ROWS - first % BLOCK_ROWS, end - first);
}

static inline uint32_t pool_row(const struct pool *pool, uint32_t index)
{
    return index < pool->index_end ? pool->rows[index] : NO_ROW;
}

static inline fyrd_entity world_entity(const fyrd_ecs *ecs, uint32_t index)
{
    return (uint64_t)ecs->slots[index].generation << 32 | index;
}

static inline void world_place(fyrd_ecs *ecs, fyrd_entity entity, uint32_t row)
{
    uint64_t shortcut = (entity >> 32) * ecs->row_span + row;
    ecs->slots[fyrd_entity_index(entity)] = (struct slot){.generation = (uint32_t)(entity >> 32), .row = row};
    ecs->shortcuts[fyrd_entity_index(entity)] = shortcut <= UINT32_MAX ? (uint32_t)shortcut : 0;
}

// The table of the living entity at `index`.
static inline uint32_t world_table(const fyrd_ecs *ecs, uint32_t index)
{
    return ecs->block_tables[ecs->slots[index].row / BLOCK_ROWS];
}

static inline char *column_at(const struct column *column, uint32_t row)
{
    return column->values + (size_t)row * column->size;
}

static inline uint64_t column_version(const struct column *column, uint32_t row)
{
    return __atomic_load_n(&column->versions[row / BLOCK_ROWS], __ATOMIC_RELAXED);
}

// Looks before it stores, so that threads do not fight over the cache line.
static inline void column_mark(const struct column *column, uint32_t row, uint64_t version)
{
    if (column_version(column, row) != version)
        __atomic_store_n(&column->versions[row / BLOCK_ROWS], version, __ATOMIC_RELAXED);
}

// `count` is at least 1.
static inline void column_mark_rows(const struct column *column, uint32_t row, uint32_t count, uint64_t version)
{
    for (uint32_t block = row / BLOCK_ROWS; block <= (row + count - 1) / BLOCK_ROWS; block++)
        column_mark(column, block * BLOCK_ROWS, version);
}

// A memcpy that makes no call for the sizes that components have. Two moves that overlap cover each range of sizes.
static inline void value_copy(char *restrict to, const char *restrict from, size_t size)
{
    if (size > 32) {
        memcpy(to, from, size);
    } else if (size >= 16) {
        memcpy(to, from, 16);
        memcpy(to + size - 16, from + size - 16, 16);
    } else if (size >= 8) {
        memcpy(to, from, 8);
        memcpy(to + size - 8, from + size - 8, 8);
    } else if (size >= 4) {
        memcpy(to, from, 4);
        memcpy(to + size - 4, from + size - 4, 4);
    } else if (size) {
        to[0] = from[0];
        to[size / 2] = from[size / 2];
        to[size - 1] = from[size - 1];
    }
}

#endif
