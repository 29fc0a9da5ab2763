// Buildings by chunk of the map.
#include "game/sim/buildings.h"

#include "game/sim/routes.h"
#include "game/sim/world.h"

bool buildings_init(struct buildings *buildings, fyrd_arena *arena, const struct map *map, uint32_t max_entities)
{
    buildings->first = FYRD_PUSH(arena, uint32_t, (size_t)map->chunks_wide * (size_t)map->chunks_high);
    buildings->next = FYRD_RESERVE(arena, uint32_t, (size_t)max_entities + 1);
    buildings->at = FYRD_PUSH(arena, uint32_t, (size_t)map->width * (size_t)map->height);
    return buildings->first && buildings->next && buildings->at;
}

static struct tile_box footprint_of(const struct world *world, fyrd_entity building)
{
    const struct vec *position = fyrd_ecs_read(world->ecs, building, POSITION);
    const struct unit_type *type = world_type_of(world, fyrd_ecs_read(world->ecs, building, UNIT));
    return map_box_round(&world->map, *position, type->footprint * FIXED_HALF - 1);
}

static uint32_t *chunk_list_of(struct world *world, fyrd_entity building)
{
    struct tile tile = tile_of(*(const struct vec *)fyrd_ecs_read(world->ecs, building, POSITION));
    return &world->buildings.first[map_chunk_index(&world->map, tile.x, tile.y)];
}

void buildings_add(struct world *world, fyrd_entity building)
{
    uint32_t *first = chunk_list_of(world, building);
    world->buildings.next[fyrd_entity_index(building)] = *first;
    *first = fyrd_entity_index(building);
    routes_close(world, footprint_of(world, building));
}

void buildings_remove(struct world *world, fyrd_entity building)
{
    uint32_t *link = chunk_list_of(world, building);
    while (*link != fyrd_entity_index(building))
        link = &world->buildings.next[*link];
    *link = world->buildings.next[*link];
    routes_open(world, footprint_of(world, building));
}
