// Giving entities back their ids.
#include "engine/ecs/revive.h"

#include "engine/ecs/world.h"

uint32_t ecs_last_index(const fyrd_ecs *ecs)
{
    return ecs->indices.end - 1;
}

uint32_t ecs_generation(const fyrd_ecs *ecs, uint32_t index)
{
    return ecs->slots[index].generation;
}

void ecs_empty(fyrd_ecs *ecs)
{
    world_clear(ecs);
}

fyrd_entity ecs_revive(fyrd_ecs *ecs, uint32_t generation, fyrd_set set, bool disabled)
{
    uint32_t index = ecs->indices.end++;
    fyrd_entity entity = (uint64_t)generation << 32 | index;
    if (!set) {
        world_place(ecs, entity, 0);
        bitset_add(&ecs->indices.free, index);
        return 0;
    }
    const struct set *named = &ecs->sets[set];
    uint32_t row = table_append(ecs, table_of(set, disabled), entity);
    for (uint32_t i = 0; i < named->count; i++) {
        const struct column *column = &ecs->columns[named->components[i]];
        memset(column_at(column, column->pool ? pool_append(column->pool, entity) : row), 0, column->size);
    }
    return entity;
}
