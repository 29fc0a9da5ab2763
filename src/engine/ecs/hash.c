// The world hash: a sum of one hash for each component of each entity, so that it can follow the rows in any order.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "engine/core/random.h"
#include "engine/ecs/hash.h"
#include "engine/ecs/world.h"

// Salts that no component has.
enum { ENABLED_SALT = FYRD_MAX_COMPONENTS, DISABLED_SALT };

static uint64_t seed_of(fyrd_entity entity, uint32_t salt)
{
    return random_mix(entity + 0x9E3779B97F4A7C15ULL * (salt + 1));
}

static uint64_t hash_ids(const fyrd_entity *entities, uint32_t count, uint32_t salt)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += seed_of(entities[i], salt);
    return sum;
}

// Flattened, because XXH3 of a few bytes costs less than a call.
__attribute__((flatten)) static uint64_t hash_rows(const fyrd_ecs *ecs, fyrd_component component,
                                                   const fyrd_entity *entities, uint32_t first, uint32_t count)
{
    const struct column *column = &ecs->columns[component];
    uint64_t sum = 0;
    for (uint32_t row = first; row < first + count; row++) {
        const char *value = column_at(column, row);
        uint64_t hash = seed_of(entities[row], component);
        for (uint32_t i = 0; i < column->stretch_count; i++)
            hash = XXH3_64bits_withSeed(value + column->stretches[i].offset, column->stretches[i].size, hash);
        sum += hash;
    }
    return sum;
}

static uint64_t hash_table(const fyrd_ecs *ecs, uint32_t id, uint32_t part, uint32_t parts)
{
    const struct table *table = &ecs->tables[id];
    const struct set *set = &ecs->sets[table_set(id)];
    uint64_t sum = 0;
    for (uint32_t position = 0; position < table->visible; position += BLOCK_ROWS) {
        uint32_t row = table_row(table, position);
        uint32_t count = rest_of_block(position, table->visible);
        if (part == 0)
            sum += hash_ids(ecs->entities + row, count, table_is_disabled(id) ? DISABLED_SALT : ENABLED_SALT);
        for (uint32_t i = 0; i < set->packed_count; i++)
            if (set->components[i] % parts == part)
                sum += hash_rows(ecs, set->components[i], ecs->entities, row, count);
    }
    return sum;
}

uint64_t ecs_hash_part(const fyrd_ecs *ecs, uint32_t part, uint32_t parts)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < ecs->table_count; i++)
        sum += hash_table(ecs, ecs->table_order[i], part, parts);
    for (uint32_t i = 0; i < ecs->pooled_count; i++) {
        const struct pool *pool = ecs->columns[ecs->pooled[i]].pool;
        if (ecs->pooled[i] % parts == part)
            sum += hash_rows(ecs, ecs->pooled[i], pool->entities, 0, pool->visible);
    }
    return XXH3_64bits(&sum, sizeof sum);
}

uint64_t fyrd_ecs_hash(const fyrd_ecs *ecs)
{
    return ecs_hash_part(ecs, 0, 1);
}
