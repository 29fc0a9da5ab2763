// Finds places for mines, herds, shoals and relics, and keeps the ways to them open.
#include "game/sim/furnish_local.h"

enum {
    MOST_TILES = 7,
    LUCK = 48,            // a site's cost is a draw below this, and what speaks against it
    NEUTRAL_TRIES = 6000, // on a larger map, a sample of the tiles will do
    CRAMPED_ROOM = 12,    // with less, one tile round a mine is enough
    NO_SITE = INT32_MAX,
};

// Every tile of a seam can be reached from the side. A herd stands a little apart.
static const struct tile seam[MOST_TILES] = {{0, 0}, {0, 1}, {-1, 1}, {1, 0}, {-1, 0}, {-2, 1}, {2, 0}};
static const struct tile herd[MOST_TILES] = {{0, 0}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}, {2, 0}, {-2, 0}};

struct site {
    int32_t index;
    int32_t turn; // which of the 8 ways the shape lies
    int32_t cost;
    uint8_t covered[MOST_TILES]; // the scenery that was there
};

static struct tile part_of(const struct estate *estate, struct holding holding, const struct site *site, int32_t part)
{
    struct tile offset = scenery_closes(holding.scenery) ? seam[part] : herd[part];
    offset = (struct tile){site->turn & 1 ? -offset.x : offset.x, site->turn & 2 ? -offset.y : offset.y};
    struct tile middle = estate_tile(estate, site->index);
    return site->turn & 4 ? (struct tile){middle.x + offset.y, middle.y + offset.x}
                          : (struct tile){middle.x + offset.x, middle.y + offset.y};
}

// With open land this wide all round it, a holding closes no passage. Fish keep as far from the shore.
static int32_t margin_of(const struct estate *estate, struct holding holding)
{
    return holding.scenery == SCENERY_FISH || (scenery_closes(holding.scenery) && estate->room >= CRAMPED_ROOM) ? 2 : 1;
}

void sites_clear(struct estate *estate, struct tile middle, int32_t reach, uint8_t use)
{
    struct map *map = estate->map;
    struct tile_box box = estate_square(estate, middle, reach);
    for (int32_t y = box.from.y; y <= box.to.y; y++)
        for (int32_t x = box.from.x; x <= box.to.x; x++) {
            uint32_t index = map_index(map, x, y);
            if (!ground_is_passable(map->ground[index]) || estate->use[index] & USE_FIXED)
                continue;
            map->scenery[index] = SCENERY_NONE;
            estate->use[index] |= use;
            if (map->ground[index] == GROUND_FOREST && !estate->is_painted)
                map->ground[index] = GROUND_GRASS;
        }
}

void sites_clear_way(struct estate *estate, int32_t index, uint8_t use)
{
    for (; index >= 0; index = survey_step_back(estate, index))
        sites_clear(estate, estate_tile(estate, index), 1, use);
}

// What speaks against one tile of a holding, or NO_SITE.
static int32_t cost_of_part(const struct estate *estate, struct holding holding, struct tile tile)
{
    const struct map *map = estate->map;
    int32_t margin = margin_of(estate, holding);
    if (!map_contains(map, tile.x - margin, tile.y - margin) || !map_contains(map, tile.x + margin, tile.y + margin))
        return NO_SITE;
    bool swims = holding.scenery == SCENERY_FISH;
    int32_t index = estate_index(estate, tile);
    if (estate->use[index] & USE_YARD || (!swims && !ground_is_dry(map->ground[index])))
        return NO_SITE;
    bool blocks_route = estate->use[index] & USE_ROUTE && scenery_closes(holding.scenery);
    if (blocks_route && margin < 2)
        return NO_SITE;
    int32_t cost = blocks_route ? LUCK : 0;
    for (int32_t y = tile.y - margin; y <= tile.y + margin; y++)
        for (int32_t x = tile.x - margin; x <= tile.x + margin; x++) {
            uint32_t near = map_index(map, x, y);
            if (estate->use[near] & USE_FIXED ||
                (swims ? map->ground[near] != GROUND_WATER : !ground_is_passable(map->ground[near])))
                return NO_SITE;
            cost += map->scenery[near] != SCENERY_NONE;
        }
    return cost;
}

static void consider(struct estate *estate, struct holding holding, int32_t index, int32_t cost, struct site *best)
{
    struct site site = {.index = index, .turn = estate_draw(estate, 8)};
    site.cost = cost + estate_draw(estate, LUCK) + LUCK / 2 * max_i32(0, holding.spacing - estate->crowding[index]);
    for (int32_t part = 0; part < holding.count && site.cost < best->cost; part++) {
        int32_t more = cost_of_part(estate, holding, part_of(estate, holding, &site, part));
        site.cost = more == NO_SITE ? NO_SITE : site.cost + more;
    }
    if (site.cost < best->cost)
        *best = site;
}

static void occupy(struct estate *estate, struct holding holding, struct site *site)
{
    for (int32_t part = 0; part < holding.count; part++) {
        int32_t index = estate_index(estate, part_of(estate, holding, site, part));
        site->covered[part] = estate->map->scenery[index];
        estate->map->scenery[index] = holding.scenery;
        estate->use[index] |= USE_FIXED;
    }
}

static void vacate(struct estate *estate, struct holding holding, const struct site *site)
{
    for (int32_t part = 0; part < holding.count; part++) {
        int32_t index = estate_index(estate, part_of(estate, holding, site, part));
        estate->map->scenery[index] = site->covered[part];
        estate->use[index] &= (uint8_t)~USE_FIXED;
    }
}

static void crowd_round(struct estate *estate, struct tile middle)
{
    struct tile_box box = estate_square(estate, middle, CROWD_REACH);
    for (int32_t y = box.from.y; y <= box.to.y; y++)
        for (int32_t x = box.from.x; x <= box.to.x; x++) {
            uint8_t *crowding = &estate->crowding[map_index(estate->map, x, y)];
            *crowding = (uint8_t)min_i32(*crowding, max_i32(abs_i32(x - middle.x), abs_i32(y - middle.y)));
        }
}

static void settle(struct estate *estate, struct holding holding, const struct site *site)
{
    if (holding.scenery == SCENERY_FISH)
        return;
    bool is_mine = holding.scenery == SCENERY_GOLD || holding.scenery == SCENERY_STONE;
    for (int32_t part = 0; part < holding.count; part++) {
        struct tile tile = part_of(estate, holding, site, part);
        sites_clear(estate, tile, margin_of(estate, holding), USE_OPEN);
        uint8_t *ground = &estate->map->ground[estate_index(estate, tile)];
        if (!estate->is_painted && (is_mine || *ground == GROUND_FOREST))
            *ground = is_mine ? GROUND_DIRT : GROUND_GRASS;
    }
    sites_clear_way(estate, site->index, USE_OPEN);
}

// Keeps the sites if every player has one, and otherwise takes them back.
static bool conclude(struct estate *estate, struct holding holding, const struct site *sites, int32_t found)
{
    for (int32_t seat = 0; seat < found; seat++) {
        if (found < estate->players) {
            vacate(estate, holding, &sites[seat]);
        } else {
            settle(estate, holding, &sites[seat]);
            crowd_round(estate, estate_tile(estate, sites[seat].index));
        }
    }
    return found == estate->players;
}

static bool give_all_at(struct estate *estate, struct holding holding, int32_t distance)
{
    int32_t first = survey_first_at(estate, (distance - 1) * STEP_STRAIGHT);
    int32_t end = survey_first_at(estate, (distance + 1) * STEP_STRAIGHT);
    struct site sites[MAX_SEATS];
    int32_t seat = 0;
    for (; seat < estate->players; seat++) {
        sites[seat].cost = NO_SITE;
        for (int32_t i = first; i < end; i++)
            if (estate->owner[estate->order[i]] == seat)
                consider(estate, holding, estate->order[i], 0, &sites[seat]);
        if (sites[seat].cost == NO_SITE)
            break;
        occupy(estate, holding, &sites[seat]);
    }
    return conclude(estate, holding, sites, seat);
}

bool sites_give_all(struct estate *estate, struct holding holding)
{
    // A little nearer, a little further, and so on.
    for (int32_t off = 0; off < 2 * holding.distance + 12; off++) {
        int32_t distance = holding.distance + (off & 1 ? -(off + 1) / 2 : off / 2);
        if (distance >= 2 && distance <= holding.distance + 6 && give_all_at(estate, holding, distance))
            return true;
    }
    return false;
}

bool sites_give_neutral(struct estate *estate, struct holding holding)
{
    struct site sites[MAX_SEATS];
    int32_t seat = 0;
    for (; seat < estate->players; seat++) {
        sites[seat].cost = NO_SITE;
        int32_t stride = estate->reached / NEUTRAL_TRIES + 1;
        for (int32_t i = estate_draw(estate, stride); i < estate->reached; i += stride) {
            int32_t index = estate->order[i];
            if (estate->owner[index] != seat && estate->owner[index] != NOBODY)
                continue;
            int32_t too_near = max_i32(0, holding.distance - estate->distance[index] / STEP_STRAIGHT);
            int32_t cost = too_near * LUCK / 2 + (estate->use[index] & USE_BORDER ? 0 : 8 * LUCK);
            if (estate->owner[index] == NOBODY || cost < sites[seat].cost)
                consider(estate, holding, index, estate->owner[index] == NOBODY ? 0 : cost, &sites[seat]);
        }
        if (sites[seat].cost == NO_SITE)
            break;
        occupy(estate, holding, &sites[seat]);
        crowd_round(estate, estate_tile(estate, sites[seat].index));
    }
    return conclude(estate, holding, sites, seat);
}
