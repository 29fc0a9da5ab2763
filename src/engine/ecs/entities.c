// Changes of structure: asking for them, and the flush that carries them out.
#include "engine/core/prefetch.h"
#include "engine/ecs/world.h"

static uint32_t numbers_take(struct numbers *numbers)
{
    return numbers->free.count ? bitset_take_lowest(&numbers->free) : numbers->end++;
}

static inline void zero_row(const struct column *column, uint32_t row)
{
    static const char zeroes[32];
    if (column->size <= sizeof zeroes)
        value_copy(column_at(column, row), zeroes, column->size);
    else
        memset(column_at(column, row), 0, column->size);
}

static inline void move_row(const fyrd_ecs *ecs, const struct column *column, uint32_t to, uint32_t from)
{
    value_copy(column_at(column, to), column_at(column, from), column->size);
    column_mark(column, to, ecs->version);
}

// Tables -------------------------------------------------------------------------------------------------------------

static void use_block(fyrd_ecs *ecs, uint32_t block, bool used)
{
    const struct set *set = &ecs->sets[table_set(ecs->block_tables[block])];
    for (uint32_t i = 0; i < set->packed_count; i++)
        ecs->columns[set->components[i]].in_block[block] = used;
}

static void table_grow(fyrd_ecs *ecs, uint32_t id)
{
    struct table *table = &ecs->tables[id];
    uint32_t block = numbers_take(&ecs->blocks);
    table->blocks[table->count / BLOCK_ROWS] = block;
    ecs->block_tables[block] = id;
    use_block(ecs, block, true);
}

uint32_t table_append(fyrd_ecs *ecs, uint32_t table, fyrd_entity entity)
{
    struct table *rows = &ecs->tables[table];
    if (rows->count % BLOCK_ROWS == 0)
        table_grow(ecs, table);
    uint32_t row = table_row(rows, rows->count++);
    ecs->entities[row] = entity;
    world_place(ecs, entity, row);
    return row;
}

static void table_remove(fyrd_ecs *ecs, uint32_t row)
{
    uint32_t id = ecs->block_tables[row / BLOCK_ROWS];
    struct table *table = &ecs->tables[id];
    uint32_t last = table_row(table, --table->count);
    table->visible = table->count;
    if (row != last) {
        const struct set *set = &ecs->sets[table_set(id)];
        ecs->entities[row] = ecs->entities[last];
        world_place(ecs, ecs->entities[row], row);
        for (uint32_t i = 0; i < set->packed_count; i++)
            move_row(ecs, &ecs->columns[set->components[i]], row, last);
    }
    if (last % BLOCK_ROWS == 0) {
        use_block(ecs, last / BLOCK_ROWS, false);
        bitset_add(&ecs->blocks.free, last / BLOCK_ROWS);
    }
}

// Pools --------------------------------------------------------------------------------------------------------------

uint32_t pool_append(struct pool *pool, fyrd_entity entity)
{
    uint32_t index = fyrd_entity_index(entity);
    while (pool->index_end <= index)
        pool->rows[pool->index_end++] = NO_ROW;
    pool->entities[pool->count] = entity;
    pool->rows[index] = pool->count;
    return pool->count++;
}

static uint32_t pool_add(const struct column *column, fyrd_entity entity)
{
    uint32_t row = pool_row(column->pool, fyrd_entity_index(entity));
    if (row == NO_ROW) {
        row = pool_append(column->pool, entity);
        zero_row(column, row);
    }
    return row;
}

static void pool_remove(const fyrd_ecs *ecs, const struct column *column, uint32_t index)
{
    struct pool *pool = column->pool;
    uint32_t row = pool_row(pool, index);
    if (row == NO_ROW)
        return;
    uint32_t last = --pool->count;
    pool->visible = min_u32(pool->visible, last);
    if (row != last) {
        pool->entities[row] = pool->entities[last];
        pool->rows[fyrd_entity_index(pool->entities[row])] = row;
        move_row(ecs, column, row, last);
    }
    pool->rows[index] = NO_ROW;
}

// Requests -----------------------------------------------------------------------------------------------------------

static bool is_set(const fyrd_ecs *ecs, fyrd_set set)
{
    return set - 1 < ecs->table_count / 2;
}

static bool can_spawn(fyrd_ecs *ecs, fyrd_set set, uint32_t count)
{
    if (!is_set(ecs, set))
        return false;
    if (count <= ecs->max_entities - fyrd_ecs_count(ecs))
        return true;
    ecs->refusals++;
    return false;
}

static fyrd_entity take_id(fyrd_ecs *ecs)
{
    return ecs->indices.free.count ? world_entity(ecs, bitset_take_lowest(&ecs->indices.free)) : ecs->indices.end++;
}

fyrd_entity fyrd_ecs_spawn(fyrd_ecs *ecs, fyrd_set set)
{
    if (!can_spawn(ecs, set, 1))
        return 0;
    const struct set named = ecs->sets[set];
    fyrd_entity entity = take_id(ecs);
    uint32_t row = table_append(ecs, table_of(set, false), entity);
    for (uint32_t i = 0; i < named.packed_count; i++)
        zero_row(&ecs->columns[named.components[i]], row);
    for (uint32_t i = named.packed_count; i < named.count; i++)
        pool_add(&ecs->columns[named.components[i]], entity);
    return entity;
}

// Spawns `count` entities that fit in one block, so that each column is zeroed at a stroke.
static void spawn_in_block(fyrd_ecs *ecs, fyrd_set set, uint32_t count, fyrd_entity *entities)
{
    const struct set *named = &ecs->sets[set];
    uint32_t first = table_append(ecs, table_of(set, false), take_id(ecs));
    for (uint32_t i = 1; i < count; i++)
        table_append(ecs, table_of(set, false), take_id(ecs));
    for (uint32_t i = 0; i < named->count; i++) {
        const struct column *column = &ecs->columns[named->components[i]];
        uint32_t start = column->pool ? column->pool->count : first;
        for (uint32_t row = first; column->pool && row < first + count; row++)
            pool_append(column->pool, ecs->entities[row]);
        memset(column_at(column, start), 0, (size_t)count * column->size);
    }
    if (entities)
        memcpy(entities, ecs->entities + first, count * sizeof *entities);
}

bool fyrd_ecs_spawn_many(fyrd_ecs *ecs, fyrd_set set, uint32_t count, fyrd_entity *entities)
{
    if (!can_spawn(ecs, set, count))
        return false;
    const struct table *table = &ecs->tables[table_of(set, false)];
    for (uint32_t first = table->count; table->count < first + count;)
        spawn_in_block(ecs, set, rest_of_block(table->count, first + count),
                       entities ? entities + (table->count - first) : NULL);
    return true;
}

bool fyrd_ecs_destroy(fyrd_ecs *ecs, fyrd_entity entity)
{
    if (!fyrd_ecs_alive(ecs, entity))
        return false;
    bitset_add(&ecs->doomed, fyrd_entity_index(entity));
    return true;
}

// The table that the entity will be in after the flush, for the caller to change. NULL if the id is stale.
static uint32_t *destination_of(fyrd_ecs *ecs, fyrd_entity entity)
{
    if (!fyrd_ecs_alive(ecs, entity))
        return NULL;
    uint32_t index = fyrd_entity_index(entity);
    if (bitset_add(&ecs->moving, index))
        ecs->destinations[index] = world_table(ecs, index);
    return &ecs->destinations[index];
}

bool fyrd_ecs_respawn(fyrd_ecs *ecs, fyrd_entity entity, fyrd_set set)
{
    uint32_t *destination = is_set(ecs, set) ? destination_of(ecs, entity) : NULL;
    if (destination)
        *destination = table_of(set, table_is_disabled(*destination));
    return destination;
}

static bool set_disabled(fyrd_ecs *ecs, fyrd_entity entity, bool disabled)
{
    uint32_t *destination = destination_of(ecs, entity);
    if (destination)
        *destination = table_of(table_set(*destination), disabled);
    return destination;
}

bool fyrd_ecs_disable(fyrd_ecs *ecs, fyrd_entity entity)
{
    return set_disabled(ecs, entity, true);
}

bool fyrd_ecs_enable(fyrd_ecs *ecs, fyrd_entity entity)
{
    return set_disabled(ecs, entity, false);
}

static bool is_pooled(const fyrd_ecs *ecs, fyrd_component component)
{
    return component < ecs->component_count && ecs->columns[component].pool;
}

void *fyrd_ecs_add(fyrd_ecs *ecs, fyrd_entity entity, fyrd_component component)
{
    if (!is_pooled(ecs, component) || !fyrd_ecs_alive(ecs, entity))
        return NULL;
    const struct column *column = &ecs->columns[component];
    if (bitset_has(&column->pool->leaving, fyrd_entity_index(entity)))
        bitset_remove(&column->pool->leaving, fyrd_entity_index(entity));
    uint32_t row = pool_add(column, entity);
    column_mark(column, row, ecs->version);
    return column_at(column, row);
}

bool fyrd_ecs_remove(fyrd_ecs *ecs, fyrd_entity entity, fyrd_component component)
{
    if (!is_pooled(ecs, component) || !fyrd_ecs_read(ecs, entity, component))
        return false;
    bitset_add(&ecs->columns[component].pool->leaving, fyrd_entity_index(entity));
    return true;
}

// The flush ----------------------------------------------------------------------------------------------------------

static void reveal_table(fyrd_ecs *ecs, uint32_t id)
{
    struct table *table = &ecs->tables[id];
    const struct set *set = &ecs->sets[table_set(id)];
    for (; table->visible < table->count; table->visible += rest_of_block(table->visible, table->count))
        for (uint32_t i = 0; i < set->packed_count; i++)
            column_mark(&ecs->columns[set->components[i]], table_row(table, table->visible), ecs->version);
}

static void reveal_pool(const fyrd_ecs *ecs, const struct column *column)
{
    struct pool *pool = column->pool;
    if (pool->visible < pool->count)
        column_mark_rows(column, pool->visible, pool->count - pool->visible, ecs->version);
    pool->visible = pool->count;
}

static void destroy_now(fyrd_ecs *ecs, uint32_t index)
{
    for (uint32_t i = 0; i < ecs->pooled_count; i++)
        pool_remove(ecs, &ecs->columns[ecs->pooled[i]], index);
    table_remove(ecs, ecs->slots[index].row);
    world_place(ecs, world_entity(ecs, index) + (1ULL << 32), 0);
    bitset_add(&ecs->indices.free, index);
}

static void fetch_row(const fyrd_ecs *ecs, uint32_t row)
{
    const struct set *set = &ecs->sets[table_set(ecs->block_tables[row / BLOCK_ROWS])];
    prefetch(&ecs->entities[row]);
    for (uint32_t i = 0; i < set->packed_count; i++)
        prefetch(column_at(&ecs->columns[set->components[i]], row));
}

// Holes are scattered, so those of a batch are fetched together before any is filled.
static void destroy_some(fyrd_ecs *ecs)
{
    uint32_t indices[16];
    uint32_t count = 0;
    for (; count < COUNT_OF(indices) && ecs->doomed.count; count++) {
        indices[count] = bitset_take_lowest(&ecs->doomed);
        prefetch(&ecs->slots[indices[count]]);
    }
    for (uint32_t i = 0; i < count; i++)
        fetch_row(ecs, ecs->slots[indices[i]].row);
    for (uint32_t i = 0; i < count; i++)
        destroy_now(ecs, indices[i]);
}

static void move_pooled(fyrd_ecs *ecs, uint32_t index, const struct set *from, const struct set *to)
{
    for (uint32_t i = from->packed_count; i < from->count; i++)
        if (!mask_has(&to->mask, from->components[i]))
            pool_remove(ecs, &ecs->columns[from->components[i]], index);
    for (uint32_t i = to->packed_count; i < to->count; i++)
        pool_add(&ecs->columns[to->components[i]], world_entity(ecs, index));
}

static void move_now(fyrd_ecs *ecs, uint32_t index)
{
    uint32_t old_row = ecs->slots[index].row;
    uint32_t destination = ecs->destinations[index];
    if (!old_row || destination == world_table(ecs, index))
        return;
    const struct set *from = &ecs->sets[table_set(world_table(ecs, index))];
    const struct set *to = &ecs->sets[table_set(destination)];
    uint32_t row = table_append(ecs, destination, world_entity(ecs, index));
    for (uint32_t i = 0; i < to->packed_count; i++) {
        const struct column *column = &ecs->columns[to->components[i]];
        if (mask_has(&from->mask, to->components[i]))
            value_copy(column_at(column, row), column_at(column, old_row), column->size);
        else
            zero_row(column, row);
    }
    reveal_table(ecs, destination);
    table_remove(ecs, old_row);
    if (from != to)
        move_pooled(ecs, index, from, to);
}

static void list_shown_tables(fyrd_ecs *ecs)
{
    uint32_t shown = 0;
    uint32_t disabled = 0;
    for (uint32_t i = 0; i < ecs->table_count; i++) {
        uint32_t id = ecs->table_order[i];
        ecs->shown_tables[shown] = id;
        shown += ecs->tables[id].count != 0;
        disabled += table_is_disabled(id) ? ecs->tables[id].count : 0;
    }
    ecs->shown_count = shown;
    ecs->disabled_count = disabled;
}

// Each kind of request is a set of indices, taken lowest first: that is why the order of asking leaves no trace.
void fyrd_ecs_flush(fyrd_ecs *ecs)
{
    for (uint32_t i = 0; i < ecs->table_count; i++)
        reveal_table(ecs, ecs->table_order[i]);
    for (uint32_t i = 0; i < ecs->pooled_count; i++) {
        const struct column *column = &ecs->columns[ecs->pooled[i]];
        while (column->pool->leaving.count)
            pool_remove(ecs, column, bitset_take_lowest(&column->pool->leaving));
    }
    while (ecs->doomed.count)
        destroy_some(ecs);
    while (ecs->moving.count)
        move_now(ecs, bitset_take_lowest(&ecs->moving));
    for (uint32_t i = 0; i < ecs->pooled_count; i++)
        reveal_pool(ecs, &ecs->columns[ecs->pooled[i]]);
    list_shown_tables(ecs);
    ecs->version++;
}

bool world_has_waiting_changes(const fyrd_ecs *ecs)
{
    bool waiting = ecs->doomed.count || ecs->moving.count;
    for (uint32_t i = 0; i < ecs->table_count; i++)
        waiting |= ecs->tables[ecs->table_order[i]].visible != ecs->tables[ecs->table_order[i]].count;
    for (uint32_t i = 0; i < ecs->pooled_count; i++) {
        const struct pool *pool = ecs->columns[ecs->pooled[i]].pool;
        waiting |= pool->leaving.count || pool->visible != pool->count;
    }
    return waiting;
}

void world_clear(fyrd_ecs *ecs)
{
    for (uint32_t block = 1; block < ecs->blocks.end; block++)
        use_block(ecs, block, false);
    for (uint32_t i = 0; i < ecs->table_count; i++)
        ecs->tables[ecs->table_order[i]].count = ecs->tables[ecs->table_order[i]].visible = 0;
    ecs->shown_count = 0;
    for (uint32_t i = 0; i < ecs->pooled_count; i++) {
        struct pool *pool = ecs->columns[ecs->pooled[i]].pool;
        pool->count = pool->visible = pool->index_end = 0;
        bitset_clear(&pool->leaving);
    }
    bitset_clear(&ecs->doomed);
    bitset_clear(&ecs->moving);
    bitset_clear(&ecs->indices.free);
    bitset_clear(&ecs->blocks.free);
    ecs->indices.end = ecs->blocks.end = 1;
}
