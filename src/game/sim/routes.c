// The route finder's picture of the map, and its share of each tick.
#include "game/sim/routes.h"

#include "engine/core/error.h"
#include "game/sim/system.h"

enum { LAND = 1, WATER = 2 };

// The budget grows with the match, so that searching stays a steady share of the tick.
enum { LEAST_NODES_A_TICK = 2000, UNITS_A_NODE = 2, LEAST_GUIDES = 256, MOST_GUIDES = 16384 };

static uint8_t ground_bits(const struct map *map, uint32_t index)
{
    return (map_is_walkable(map, index) ? LAND : 0) | (map_is_sailable(map, index) ? WATER : 0);
}

struct nav *routes_create(fyrd_arena *arena, const struct map *map, uint32_t units, fyrd_error *error)
{
    uint32_t tiles = (uint32_t)map_tile_count(map);
    uint8_t *ground = FYRD_RESERVE(arena, uint8_t, tiles);
    if (!ground) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory for routes");
        return NULL;
    }
    for (uint32_t i = 0; i < tiles; i++)
        ground[i] = ground_bits(map, i);
    struct nav_def def = {
        .arena = arena,
        .width = map->width,
        .height = map->height,
        .ground = ground,
        .layers = {[LAYER_SMALL] = {LAND, 1}, [LAYER_LARGE] = {LAND, 2}, [LAYER_SHIP] = {WATER, 3}},
        .layer_count = LAYER_COUNT,
        .max_guides = min_u32(LEAST_GUIDES + units / 2, MOST_GUIDES),
    };
    return nav_create(&def, error);
}

void routes_close(struct world *world, struct tile_box box)
{
    nav_edit(world->nav, (struct nav_box){{box.from.x, box.from.y}, {box.to.x, box.to.y}}, 0, 0);
}

void routes_open(struct world *world, struct tile_box box)
{
    for (int32_t y = box.from.y; y <= box.to.y; y++)
        for (int32_t x = box.from.x; x <= box.to.x; x++)
            nav_edit(world->nav, (struct nav_box){{x, y}, {x, y}},
                     ground_bits(&world->map, map_index(&world->map, x, y)), 0);
}

void routes_reserve(struct world *world, struct tile_box box, uint32_t team)
{
    nav_edit(world->nav, (struct nav_box){{box.from.x, box.from.y}, {box.to.x, box.to.y}}, LAND, (uint8_t)(1U << team));
}

void routes_tick(struct world *world)
{
    nav_work(world->nav, max_u32(LEAST_NODES_A_TICK, world->unit_count / UNITS_A_NODE));
    struct nav_counters counters = nav_counters(world->nav);
    world->tally.routes = counters.searches;
    world->tally.route_nodes = counters.nodes;
}
