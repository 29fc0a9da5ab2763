// Buildings by chunk of the map.
#include "game/sim/buildings.h"

#include "game/sim/routes.h"
#include "game/sim/world.h"

bool buildings_init(struct buildings *buildings, fyrd_arena *arena, const struct map *map, uint32_t max_entities)
{
    buildings->first = FYRD_PUSH(arena, uint32_t, (size_t)map->chunks_wide * (size_t)map->chunks_high);
    buildings->next = FYRD_RESERVE(arena, uint32_t, (size_t)max_entities + 1);
    buildings->at = FYRD_PUSH(arena, uint32_t, map_tile_count(map));
    return buildings->first && buildings->next && buildings->at;
}

static const struct unit_type *type_of(const struct world *world, fyrd_entity building)
{
    return world_type_of(world, fyrd_ecs_read(world->ecs, building, UNIT));
}

struct tile_box building_plot(const struct world *world, fyrd_entity building)
{
    const struct vec *position = fyrd_ecs_read(world->ecs, building, POSITION);
    return map_box_grown(&world->map, plot_of(*position, type_of(world, building)->footprint), 0);
}

fyrd_entity buildings_at(const struct world *world, struct tile tile)
{
    uint32_t index = world->buildings.at[map_index(&world->map, tile.x, tile.y)];
    return index ? fyrd_ecs_entity_at(world->ecs, index) : 0;
}

// A finished one keeps its SITE until the flush.
bool building_is_foundation(const struct world *world, fyrd_entity entity)
{
    const struct site *site = fyrd_ecs_read(world->ecs, entity, SITE);
    return site && site->work < site->needed;
}

bool building_is_only_planned(const struct world *world, fyrd_entity entity)
{
    const struct site *site = fyrd_ecs_read(world->ecs, entity, SITE);
    return site && !site->is_begun;
}

static uint32_t *chunk_list_of(struct world *world, fyrd_entity building)
{
    struct tile tile = tile_of(*(const struct vec *)fyrd_ecs_read(world->ecs, building, POSITION));
    return &world->buildings.first[map_chunk_index(&world->map, tile.x, tile.y)];
}

void buildings_close_gate(struct world *world, fyrd_entity gate, bool is_locked)
{
    if (is_locked)
        routes_close(world, building_plot(world, gate));
    else
        routes_reserve(world, building_plot(world, gate),
                       ((const struct unit *)fyrd_ecs_read(world->ecs, gate, UNIT))->team);
}

void buildings_close(struct world *world, fyrd_entity building)
{
    struct tile_box plot = building_plot(world, building);
    if (type_has(type_of(world, building), TRAIT_FARM))
        map_paint(&world->map, plot, GROUND_FARM);
    else if (type_has(type_of(world, building), TRAIT_GATE) && !building_is_foundation(world, building))
        buildings_close_gate(world, building, fyrd_ecs_read(world->ecs, building, LOCKED) != NULL);
    else
        routes_close(world, plot);
}

void buildings_add(struct world *world, fyrd_entity building)
{
    uint32_t *first = chunk_list_of(world, building);
    world->buildings.next[fyrd_entity_index(building)] = *first;
    *first = fyrd_entity_index(building);
    struct tile_box plot = building_plot(world, building);
    for (int32_t y = plot.from.y; y <= plot.to.y; y++)
        for (int32_t x = plot.from.x; x <= plot.to.x; x++)
            world->buildings.at[map_index(&world->map, x, y)] = fyrd_entity_index(building);
    if (!building_is_only_planned(world, building))
        buildings_close(world, building);
}

// What gave way to it on this tick may have left some of its tiles to another.
void buildings_remove(struct world *world, fyrd_entity building)
{
    uint32_t *link = chunk_list_of(world, building);
    while (*link != fyrd_entity_index(building))
        link = &world->buildings.next[*link];
    *link = world->buildings.next[*link];
    struct tile_box plot = building_plot(world, building);
    for (int32_t y = plot.from.y; y <= plot.to.y; y++) {
        for (int32_t x = plot.from.x; x <= plot.to.x; x++) {
            uint32_t *at = &world->buildings.at[map_index(&world->map, x, y)];
            *at = *at == fyrd_entity_index(building) ? 0 : *at;
        }
    }
    if (building_is_only_planned(world, building))
        return;
    if (type_has(type_of(world, building), TRAIT_FARM))
        map_paint(&world->map, plot, GROUND_DIRT);
    else
        routes_open(world, plot);
}
