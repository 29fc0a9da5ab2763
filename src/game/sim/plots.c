// Where a building may stand, and the tiles round one.
#include "game/sim/plots.h"

#include "game/sim/system.h"

enum {
    STEEPEST_PLOT = 1,   // levels from its lowest tile to its highest
    LARGEST_POCKET = 40, // tiles
    POCKET_WINDOW = 31,  // tiles a side: a way that gets this far is a way out
};

struct vec plot_centre(const struct unit_type *type, struct vec point)
{
    return tile_box_centre(plot_of(point, type->footprint));
}

static enum refusal ground_refusal(const struct unit_type *type, enum ground ground)
{
    if (type_has(type, TRAIT_SHORE))
        return ground == GROUND_WATER ? REFUSAL_NONE : REFUSAL_NEEDS_SHORE;
    bool bars_a_ford = ground == GROUND_SHALLOWS && (type_has(type, TRAIT_WALL) || type_has(type, TRAIT_GATE));
    bool is_unfit = ground == GROUND_ROCK || ground == GROUND_WATER || ground == GROUND_SHALLOWS;
    return is_unfit && !bars_a_ford ? REFUSAL_BAD_GROUND : REFUSAL_NONE;
}

bool plot_gives_way(const struct world *world, uint32_t seat, const struct unit_type *type, fyrd_entity building)
{
    const struct unit *unit = fyrd_ecs_read(world->ecs, building, UNIT);
    if (unit->team != world->players[seat].team)
        return building_is_only_planned(world, building);
    return unit->seat == seat && type_has(type, TRAIT_GATE) && type_has(world_type_of(world, unit), TRAIT_WALL);
}

static enum refusal tile_refusal(const struct world *world, uint32_t seat, const struct unit_type *type,
                                 struct tile tile)
{
    uint32_t team = world->players[seat].team, index = map_index(&world->map, tile.x, tile.y);
    enum visibility visibility = vision_at(&world->vision, team, index);
    if (visibility == UNEXPLORED)
        return REFUSAL_UNEXPLORED;
    enum refusal refusal = ground_refusal(type, world->map.ground[index]);
    if (refusal)
        return refusal;
    uint32_t scenery = world->map.scenery[index];
    if (scenery_closes(scenery) || world->rules->economy.yields[scenery].amount)
        return REFUSAL_OCCUPIED;
    fyrd_entity building = buildings_at(world, tile);
    if (building && !plot_gives_way(world, seat, type, building) &&
        (visibility == VISIBLE || ((const struct unit *)fyrd_ecs_read(world->ecs, building, UNIT))->team == team))
        return REFUSAL_OCCUPIED;
    bool has_enemy = visibility == VISIBLE && grid_window(&world->grid, PLANE_HOSTILE + team, tile.x, tile.y, 1);
    return has_enemy ? REFUSAL_OCCUPIED : REFUSAL_NONE;
}

static bool touches_land_and_sea(const struct world *world, uint8_t team, struct tile_box box)
{
    struct tile tile;
    struct vec centre = tile_box_centre(box);
    return plot_beside(world, (struct nav_mover){LAYER_SMALL, team}, box, centre, 0, &tile) &&
           plot_beside(world, (struct nav_mover){LAYER_SHIP, team}, box, centre, 0, &tile);
}

enum refusal plot_refusal(const struct world *world, uint32_t seat, uint32_t type_index, struct vec centre)
{
    const struct map *map = &world->map;
    const struct unit_type *type = &world->rules->types[type_index];
    struct tile_box box = plot_of(centre, type->footprint);
    if (!map_contains(map, box.from.x, box.from.y) || !map_contains(map, box.to.x, box.to.y))
        return REFUSAL_BAD_GROUND;
    int32_t lowest = MAP_MAX_ELEVATION, highest = 0;
    for (int32_t y = box.from.y; y <= box.to.y; y++) {
        for (int32_t x = box.from.x; x <= box.to.x; x++) {
            enum refusal refusal = tile_refusal(world, seat, type, (struct tile){x, y});
            if (refusal)
                return refusal;
            lowest = min_i32(lowest, map->elevation[map_index(map, x, y)]);
            highest = max_i32(highest, map->elevation[map_index(map, x, y)]);
        }
    }
    if (highest - lowest > STEEPEST_PLOT)
        return REFUSAL_BAD_GROUND;
    bool is_stranded = type_has(type, TRAIT_SHORE) && !touches_land_and_sea(world, world->players[seat].team, box);
    return is_stranded ? REFUSAL_NEEDS_SHORE : REFUSAL_NONE;
}

uint32_t plot_wall(struct tile from, struct tile to, struct tile tiles[LONGEST_WALL])
{
    uint32_t count = 0;
    for (tiles[count++] = from; count < LONGEST_WALL && (from.x != to.x || from.y != to.y); tiles[count++] = from) {
        from.x += (to.x > from.x) - (to.x < from.x);
        from.y += (to.y > from.y) - (to.y < from.y);
    }
    return count;
}

// The tiles round a plot
// -----------------------------------------------------------------------------------------------

static bool will_be_open(const struct world *world, struct nav_mover mover, struct tile tile)
{
    if (!nav_is_open(world->nav, mover, tile.x, tile.y))
        return false;
    fyrd_entity building = buildings_at(world, tile);
    const struct unit *unit = building ? fyrd_ecs_read(world->ecs, building, UNIT) : NULL;
    return !unit || unit->team != mover.team || type_has(world_type_of(world, unit), TRAIT_FARM) ||
           type_has(world_type_of(world, unit), TRAIT_GATE);
}

// Whether a unit on this tile is shut in, or will be once `box` and its team's other foundations are built on.
static bool is_pocket(const struct world *world, struct nav_mover mover, struct tile_box box, struct tile start)
{
    static const struct tile sides[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    uint32_t seen[POCKET_WINDOW] = {[POCKET_WINDOW / 2] = 1U << POCKET_WINDOW / 2};
    struct tile found[LARGEST_POCKET] = {start};
    for (uint32_t next = 0, count = 1; next < count; next++) {
        for (size_t side = 0; side < COUNT_OF(sides); side++) {
            struct tile tile = {found[next].x + sides[side].x, found[next].y + sides[side].y};
            uint32_t x = (uint32_t)(tile.x - start.x + POCKET_WINDOW / 2),
                     y = (uint32_t)(tile.y - start.y + POCKET_WINDOW / 2);
            if (tile_box_has(box, tile) || !will_be_open(world, mover, tile))
                continue;
            if (x >= POCKET_WINDOW || y >= POCKET_WINDOW || count == LARGEST_POCKET)
                return false;
            if (!(seen[y] >> x & 1))
                found[count++] = tile;
            seen[y] |= 1U << x;
        }
    }
    return true;
}

struct ring_search {
    struct nav_mover mover;
    struct tile_box box;
    struct vec near;
    uint32_t region;
    bool shuns_pockets;
};

static bool search_ring(const struct world *world, struct ring_search search, struct tile *best)
{
    int32_t out = search.mover.layer == LAYER_SHIP ? 2 : 1;
    struct tile_box ring = {{search.box.from.x - out, search.box.from.y - out},
                            {search.box.to.x + out, search.box.to.y + out}};
    int64_t least = INT64_MAX;
    for (int32_t y = ring.from.y; y <= ring.to.y; y++) {
        int32_t stride = y == ring.from.y || y == ring.to.y ? 1 : ring.to.x - ring.from.x;
        for (int32_t x = ring.from.x; x <= ring.to.x; x += stride) {
            struct tile tile = {x, y};
            int64_t distance = vec_distance_squared(tile_centre(tile), search.near);
            if (distance >= least || !nav_is_open(world->nav, search.mover, x, y) ||
                (search.region && nav_region(world->nav, search.mover, (struct nav_tile){x, y}) != search.region) ||
                (search.shuns_pockets && is_pocket(world, search.mover, search.box, tile)))
                continue;
            least = distance;
            *best = tile;
        }
    }
    return least != INT64_MAX;
}

bool plot_beside(const struct world *world, struct nav_mover mover, struct tile_box box, struct vec near,
                 uint32_t region, struct tile *tile)
{
    return search_ring(world, (struct ring_search){mover, box, near, region, false}, tile);
}

bool plot_outside(const struct world *world, struct nav_mover mover, struct tile_box box, struct vec near,
                  uint32_t region, struct tile *tile)
{
    return search_ring(world, (struct ring_search){mover, box, near, region, true}, tile) ||
           plot_beside(world, mover, box, near, region, tile);
}

bool plot_exit(const struct world *world, fyrd_entity building, struct nav_mover mover, struct vec toward,
               struct vec *position)
{
    struct tile_box box = building_plot(world, building);
    uint32_t region = nav_region(world->nav, mover, nav_tile_at(toward));
    struct tile tile;
    if (!(region && search_ring(world, (struct ring_search){mover, box, toward, region, true}, &tile)) &&
        !plot_outside(world, mover, box, toward, 0, &tile))
        return false;
    *position = tile_centre(tile);
    return true;
}
