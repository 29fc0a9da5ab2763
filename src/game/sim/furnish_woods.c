// Gives every player woods near home, and as many trees as the next.
#include "game/sim/furnish_local.h"

enum {
    WOOD_REACH = 10, // from its middle, at most
    HOME_REACH = 28, // trees are counted this far from a start
    TRIES = 40,
};

static int32_t nearest_seat(const struct estate *estate, struct tile tile)
{
    int32_t nearest = 0;
    for (int32_t seat = 1; seat < estate->players; seat++)
        if (tiles_apart_squared(tile, estate->map->starts[seat]) <
            tiles_apart_squared(tile, estate->map->starts[nearest]))
            nearest = seat;
    return nearest;
}

static bool is_near_home(const struct estate *estate, struct tile tile, int32_t seat)
{
    return tiles_apart_squared(tile, estate->map->starts[seat]) <= HOME_REACH * HOME_REACH &&
           nearest_seat(estate, tile) == seat;
}

// Whether a tree may stand here, and be counted as new. Woods leave the water's edge free.
static bool is_plantable(const struct estate *estate, struct tile tile, bool counts_old)
{
    const struct map *map = estate->map;
    int32_t index = estate_index(estate, tile);
    if (estate->use[index] & (USE_YARD | USE_OPEN | USE_FIXED) || !ground_is_dry(map->ground[index]))
        return false;
    if (is_a_tree(map->scenery[index]))
        return counts_old;
    struct tile_box box = estate_square(estate, tile, 1);
    for (int32_t y = box.from.y; y <= box.to.y; y++)
        for (int32_t x = box.from.x; x <= box.to.x; x++)
            if (ground_is_wet(map->ground[map_index(map, x, y)]))
                return false;
    return true;
}

static void plant(struct estate *estate, struct tile tile, uint8_t kind)
{
    struct map *map = estate->map;
    int32_t index = estate_index(estate, tile);
    if (!is_a_tree(map->scenery[index]))
        map->scenery[index] = estate_draw(estate, 7) ? kind : SCENERY_BIRCH;
    if (!estate->is_painted)
        map->ground[index] = GROUND_FOREST;
}

// The tile at about that distance with the most room for trees round it, or -1.
static int32_t find_middle(struct estate *estate, int32_t seat, int32_t distance, bool counts_old)
{
    int32_t first = survey_first_at(estate, (distance - 2) * STEP_STRAIGHT);
    int32_t count = survey_first_at(estate, (distance + 2) * STEP_STRAIGHT) - first;
    int32_t best = -1;
    int32_t most = 0;
    for (int32_t try = 0; count && try < TRIES * estate->players; try++) {
        int32_t index = estate->order[first + estate_draw(estate, count)];
        if (estate->owner[index] != seat || !is_plantable(estate, estate_tile(estate, index), counts_old))
            continue;
        struct tile_box box = estate_square(estate, estate_tile(estate, index), 4);
        int32_t room = 1;
        for (int32_t y = box.from.y; y <= box.to.y; y += 2)
            for (int32_t x = box.from.x; x <= box.to.x; x += 2)
                room += is_plantable(estate, (struct tile){x, y}, counts_old) &&
                        is_near_home(estate, (struct tile){x, y}, seat);
        if (room > most) {
            most = room;
            best = index;
        }
    }
    return best;
}

// Grows a wood from its middle, always by the tile at its edge that is nearest to one of three hearts, which gives it
// lobes. Returns how many trees it counted. Those of a home wood are fixed, and may have stood there before.
static int32_t grow(struct estate *estate, int32_t seat, int32_t middle, int32_t trees, bool is_home)
{
    enum { SIDE = 2 * WOOD_REACH + 1 };
    struct tile origin = estate_tile(estate, middle);
    struct tile hearts[3] = {origin, origin, origin};
    for (size_t i = 1; i < COUNT_OF(hearts); i++)
        hearts[i] = (struct tile){origin.x + estate_draw(estate, 9) - 4, origin.y + estate_draw(estate, 9) - 4};
    struct shoot {
        struct tile tile;
        int32_t cost;
    } edge[SIDE * SIDE] = {{origin, 0}};
    bool seen[SIDE][SIDE] = {[WOOD_REACH][WOOD_REACH] = true};
    uint8_t kind = estate->map->elevation[middle] > 2 || !estate_draw(estate, 4) ? SCENERY_PINE : SCENERY_OAK;
    int32_t planted = 0;
    for (int32_t count = 1; count && planted < trees; planted++) {
        int32_t best = 0;
        for (int32_t i = 1; i < count; i++)
            if (edge[i].cost < edge[best].cost)
                best = i;
        struct tile tile = edge[best].tile;
        edge[best] = edge[--count];
        plant(estate, tile, kind);
        estate->use[estate_index(estate, tile)] |= is_home ? USE_FIXED : 0;
        for (int32_t way = 1; way < 9; way += 2) {
            struct tile next = {tile.x + way % 3 - 1, tile.y + way / 3 - 1};
            struct tile local = {next.x - origin.x + WOOD_REACH, next.y - origin.y + WOOD_REACH};
            if ((uint32_t)local.x >= SIDE || (uint32_t)local.y >= SIDE || seen[local.y][local.x] ||
                !map_contains(estate->map, next.x, next.y) || !is_plantable(estate, next, is_home) ||
                !is_near_home(estate, next, seat))
                continue;
            seen[local.y][local.x] = true;
            int32_t cost = INT32_MAX;
            for (size_t i = 0; i < COUNT_OF(hearts); i++)
                cost = min_i32(cost, tiles_apart_squared(next, hearts[i]));
            edge[count++] = (struct shoot){next, cost + estate_draw(estate, 5)};
        }
    }
    return planted;
}

void woods_give_all(struct estate *estate, int32_t trees, int32_t distance)
{
    for (int32_t seat = 0; seat < estate->players; seat++) {
        int32_t left = trees;
        for (int32_t try = 0; try < 8 && left > 0; try++) {
            int32_t middle = find_middle(estate, seat, distance + (try & 1 ? try : -try / 2), true);
            left -= middle < 0 ? 0 : grow(estate, seat, middle, left, true);
        }
    }
}

static int32_t count_near_home(const struct estate *estate, int32_t seat)
{
    struct tile_box box = estate_square(estate, estate->map->starts[seat], HOME_REACH);
    int32_t trees = 0;
    for (int32_t y = box.from.y; y <= box.to.y; y++)
        for (int32_t x = box.from.x; x <= box.to.x; x++)
            trees += is_a_tree(estate->map->scenery[map_index(estate->map, x, y)]) &&
                     is_near_home(estate, (struct tile){x, y}, seat);
    return trees;
}

void woods_even_out(struct estate *estate, int32_t least)
{
    int32_t trees[MAX_SEATS];
    for (int32_t seat = 0; seat < estate->players; seat++) {
        trees[seat] = count_near_home(estate, seat);
        least = max_i32(least, trees[seat] * 9 / 10);
    }
    int32_t nearest = max_i32(estate_scaled(estate, 16), 5);
    for (int32_t seat = 0; seat < estate->players; seat++)
        for (int32_t try = 0; try < TRIES && trees[seat] < least; try++) {
            int32_t middle = find_middle(estate, seat, nearest + estate_draw(estate, HOME_REACH - nearest), false);
            trees[seat] += middle < 0 ? 0 : grow(estate, seat, middle, min_i32(least - trees[seat], 90), false);
        }
}

void woods_plant_floor(struct estate *estate)
{
    enum { STAND_BITS = 4 };
    uint64_t seed = random_next(&estate->random);
    for (int32_t i = 0; i < estate->tiles; i++) {
        if (estate->map->ground[i] != GROUND_FOREST)
            continue;
        // Stands of one kind, with ragged edges.
        struct tile tile = estate_tile(estate, i);
        uint32_t stand = random_draw(seed, (uint32_t)(tile.x + estate_draw(estate, 8)) >> STAND_BITS,
                                     (uint32_t)(tile.y + estate_draw(estate, 8)) >> STAND_BITS, 0);
        plant(estate, tile, estate->map->elevation[i] > 2 || stand % 4 == 0 ? SCENERY_PINE : SCENERY_OAK);
    }
}
