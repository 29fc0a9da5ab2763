// Where a steward puts its buildings. A town is blocks of four tiles a side with streets of two between, and fields
// round its depots. No building may part the ground beside it in two, so a town can never wall itself in.
#include "game/ai/thought.h"
#include "game/sim/plots.h"

enum {
    BLOCK_SIDE = 4,
    BLOCK_PITCH = 6,
    FARTHEST_BLOCK = 18,
    FARTHEST_NOOK = 36, // tiles
    FARTHEST_SHORE = 44,
    CENTRE_FIELDS = 6, // tiles from its edge
    MILL_FIELDS = 3,
    SEA_RADIUS = 10,
    LEAST_SEA = 110, // tiles of water within that
};

static bool boxes_meet(struct tile_box a, struct tile_box b, int32_t gap)
{
    return a.from.x <= b.to.x + gap && b.from.x <= a.to.x + gap && a.from.y <= b.to.y + gap && b.from.y <= a.to.y + gap;
}

// The building on a tile of the map, if it is one that the seat may know of.
static const struct unit_type *building_on(const struct thought *thought, struct tile tile)
{
    const struct world *world = thought->world;
    if (!world->buildings.at[map_index(&world->map, tile.x, tile.y)])
        return NULL;
    const struct unit *unit = fyrd_ecs_read(world->ecs, buildings_at(world, tile), UNIT);
    bool is_known =
        unit && (unit->team == thought->walker.team || world_team_sees(world, thought->walker.team, tile_centre(tile)));
    return is_known ? world_type_of(world, unit) : NULL;
}

static bool is_open(const struct thought *thought, struct tile tile)
{
    const struct map *map = &thought->world->map;
    if (!map_contains(map, tile.x, tile.y) || !map_is_walkable(map, map_index(map, tile.x, tile.y)))
        return false;
    const struct unit_type *building = building_on(thought, tile);
    return !building || type_has(building, TRAIT_FARM);
}

// Going round `box` at `margin` tiles: how many stretches are closed, and in `*door` a tile that is open.
static int32_t closed_stretches(const struct thought *thought, struct tile_box box, int32_t margin, struct tile *door)
{
    static const struct tile steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    struct tile tile = {box.from.x - margin, box.from.y - margin};
    int32_t side = box.to.x - box.from.x + 2 * margin;
    int32_t stretches = 0, open = 0;
    bool was_open = is_open(thought, tile);
    for (int32_t i = 0; i < 4 * side; i++) {
        tile = (struct tile){tile.x + steps[i / side].x, tile.y + steps[i / side].y};
        bool is_now_open = is_open(thought, tile);
        stretches += was_open && !is_now_open;
        open += was_open = is_now_open;
        *door = is_now_open ? tile : *door;
    }
    return open > side ? stretches : INT32_MAX;
}

static bool is_vacant(const struct thought *thought, uint32_t type, struct vec centre)
{
    const struct map *map = &thought->world->map;
    struct tile_box box = plot_of(centre, thought_type(thought, type)->footprint);
    if (!map_contains(map, box.from.x, box.from.y) || !map_contains(map, box.to.x, box.to.y) ||
        building_on(thought, box.from) || building_on(thought, box.to))
        return false;
    for (uint32_t i = 0; i < thought->ordered_count; i++)
        if (boxes_meet(box, thought->ordered[i], type_has(thought_type(thought, type), TRAIT_FARM) ? 0 : 2))
            return false;
    for (uint32_t i = 0; i < RECENT_PLOTS; i++)
        if (vec_within(thought->steward->recent_plots[i], centre, FIXED_ONE))
            return false;
    return plot_refusal(thought->world, thought->seat, type, centre) == REFUSAL_NONE;
}

static bool is_home_ground(const struct thought *thought, struct tile tile)
{
    return nav_region(thought->world->nav, thought->walker, (struct nav_tile){tile.x, tile.y}) == thought->region;
}

bool layout_allows(const struct thought *thought, uint32_t type, struct vec centre)
{
    struct tile door = {0, 0};
    return is_vacant(thought, type, centre) &&
           closed_stretches(thought, plot_of(centre, thought_type(thought, type)->footprint), 1, &door) <= 1 &&
           is_home_ground(thought, door);
}

static int32_t field_depth(const struct depot *depot)
{
    return depot->is_centre ? CENTRE_FIELDS : MILL_FIELDS;
}

// Whether it keeps off the fields, with `margin` tiles to spare.
static bool spares_fields(const struct thought *thought, struct tile_box box, int32_t margin)
{
    for (const struct depot *depot = thought->depots; depot < thought->depots + thought->depot_count; depot++)
        if (depot->accepts >> FOOD & 1 && boxes_meet(box, depot->box, field_depth(depot) + margin))
            return false;
    return true;
}

// Blocks --------------------------------------------------------------------------------------------------------------

// An avenue runs each way through the middle of the town.
static int32_t block_start(int32_t middle, int32_t number)
{
    return middle + BLOCK_PITCH * number + (number < 0 ? 0 : 2);
}

static bool has_farmland(const struct thought *thought, struct tile_box box)
{
    int32_t count = 0, side = box.to.x - box.from.x + 1 + 2 * MILL_FIELDS;
    box = map_box_grown(&thought->world->map, box, MILL_FIELDS);
    for (int32_t y = box.from.y; y <= box.to.y; y++)
        for (int32_t x = box.from.x; x <= box.to.x; x++)
            count += is_open(thought, (struct tile){x, y}) && !building_on(thought, (struct tile){x, y});
    return 5 * count >= 4 * side * side;
}

static bool fit_in_block(const struct thought *thought, uint32_t type, struct tile corner, struct vec *centre)
{
    const struct unit_type *building = thought_type(thought, type);
    int32_t side = building->footprint, span = max_i32(side, BLOCK_SIDE);
    struct tile_box block = {corner, {corner.x + span - 1, corner.y + span - 1}};
    bool needs_fields = building->accepts >> FOOD & 1;
    int32_t across = side == 2 && !needs_fields ? 2 : 1;
    bool has_room = false;
    for (int32_t i = 0; i < across * across && !has_room; i++) {
        struct tile from = {corner.x + i % across * side, corner.y + i / across * side};
        *centre = tile_box_centre((struct tile_box){from, {from.x + side - 1, from.y + side - 1}});
        has_room = is_vacant(thought, type, *centre);
    }
    struct tile door = {0, 0};
    return has_room && spares_fields(thought, block, needs_fields ? MILL_FIELDS : 0) &&
           closed_stretches(thought, block, 2, &door) <= 1 && closed_stretches(thought, block, 1, &door) == 0 &&
           is_home_ground(thought, door) && layout_allows(thought, type, *centre) &&
           (!needs_fields || has_farmland(thought, plot_of(*centre, side))) && !thought_fears(thought, *centre);
}

static bool find_block(const struct thought *thought, uint32_t type, struct vec anchor, struct vec *centre)
{
    struct tile middle = tile_of(thought->steward->aims.home);
    struct tile first = {(tile_of(anchor).x - middle.x) / BLOCK_PITCH, (tile_of(anchor).y - middle.y) / BLOCK_PITCH};
    fixed least = INT32_MAX;
    for (int32_t ring = 0; ring <= FARTHEST_BLOCK && (ring - 2) * BLOCK_PITCH * FIXED_ONE < least; ring++)
        for (int32_t i = 0; i < ring_length(ring); i++) {
            struct tile block = ring_tile(first, ring, i);
            struct tile corner = {block_start(middle.x, block.x), block_start(middle.y, block.y)};
            fixed distance = distance_between(tile_centre((struct tile){corner.x + 2, corner.y + 2}), anchor);
            struct vec place;
            if (distance < least && fit_in_block(thought, type, corner, &place)) {
                least = distance;
                *centre = place;
            }
        }
    return least != INT32_MAX;
}

// Where the land is too cramped for blocks. Engines must still get past.
static bool find_nook(const struct thought *thought, uint32_t type, bool takes_fields, struct vec *centre)
{
    const struct unit_type *building = thought_type(thought, type);
    for (int32_t ring = 3; ring <= FARTHEST_NOOK; ring++)
        for (int32_t i = 0; i < ring_length(ring); i++) {
            *centre = plot_centre(building, tile_centre(ring_tile(tile_of(thought->steward->aims.home), ring, i)));
            struct tile_box box = plot_of(*centre, building->footprint);
            struct tile door = {0, 0};
            if ((takes_fields || spares_fields(thought, box, 0)) && layout_allows(thought, type, *centre) &&
                (takes_fields || !(building->accepts >> FOOD & 1) || has_farmland(thought, box)) &&
                closed_stretches(thought, box, 2, &door) <= 1 && !thought_fears(thought, *centre))
                return true;
        }
    return false;
}

// Fields and shores ---------------------------------------------------------------------------------------------------

// Farms touch their depot, each turned a little further round it, and a centre has a second ring beyond those.
static bool find_field(const struct thought *thought, uint32_t type, struct vec *centre)
{
    const struct unit_type *farm = thought_type(thought, type);
    int32_t side = farm->footprint;
    for (int32_t gap = 0; gap < CENTRE_FIELDS; gap += gap % side ? 1 : side)
        for (const struct depot *depot = thought->depots; depot < thought->depots + thought->depot_count; depot++) {
            if (!(depot->accepts >> FOOD & 1) || depot->is_feared || gap >= field_depth(depot))
                continue;
            struct tile low = {depot->box.from.x - gap - side, depot->box.from.y - gap - side};
            int32_t length = depot->box.to.x + 1 + gap - low.x;
            for (int32_t i = 0; i < 4 * length; i++) {
                int32_t along = length - i / 4;
                const struct tile corners[] = {
                    {along, 0}, {length, along}, {length - along, length}, {0, length - along}};
                struct tile from = {low.x + corners[i % 4].x, low.y + corners[i % 4].y};
                *centre = tile_box_centre((struct tile_box){from, {from.x + side - 1, from.y + side - 1}});
                if (is_vacant(thought, type, *centre) && is_home_ground(thought, tile_of(*centre)))
                    return true;
            }
        }
    return false;
}

static bool is_harbour(const struct thought *thought, uint32_t type, struct vec centre)
{
    const struct map *map = &thought->world->map;
    if (!is_vacant(thought, type, centre))
        return false;
    struct tile_box plot = plot_of(centre, thought_type(thought, type)->footprint);
    struct tile_box box = map_box_grown(map, plot, SEA_RADIUS);
    struct nav_mover ship = {LAYER_SHIP, thought->walker.team};
    struct tile quay, berth;
    if (!plot_beside(thought->world, thought->walker, plot, centre, thought->region, &quay) ||
        !plot_beside(thought->world, ship, plot, centre, 0, &berth))
        return false;
    uint32_t sea = nav_region(thought->world->nav, ship, (struct nav_tile){berth.x, berth.y});
    int32_t water = 0;
    for (int32_t y = box.from.y; y <= box.to.y; y++)
        for (int32_t x = box.from.x; x <= box.to.x; x++) {
            water += nav_region(thought->world->nav, ship, (struct nav_tile){x, y}) == sea;
            const struct unit_type *other = building_on(thought, (struct tile){x, y});
            if (other && type_has(other, TRAIT_SHORE) && boxes_meet(plot, (struct tile_box){{x, y}, {x, y}}, 4))
                return false;
        }
    return water >= LEAST_SEA && !thought_fears(thought, centre);
}

static bool find_shore(const struct thought *thought, uint32_t type, struct vec *centre)
{
    const struct map *map = &thought->world->map;
    for (int32_t ring = 3; ring <= FARTHEST_SHORE; ring++)
        for (int32_t i = 0; i < ring_length(ring); i++) {
            struct tile tile = ring_tile(tile_of(thought->steward->aims.home), ring, i);
            *centre = plot_centre(thought_type(thought, type), tile_centre(tile));
            if (map_contains(map, tile.x, tile.y) && map_is_sailable(map, map_index(map, tile.x, tile.y)) &&
                is_harbour(thought, type, *centre))
                return true;
        }
    return false;
}

// What fights or trains soldiers goes toward the enemy, and the rest away.
static struct vec anchor_for(const struct thought *thought, const struct unit_type *building)
{
    struct vec home = thought->steward->aims.home;
    int32_t tiles = type_has(building, TRAIT_WONDER) ? -12
                    : building->accepts              ? 0
                    : building->fights               ? 12
                    : building->produces             ? 5
                                                     : -3;
    return vec_add(home, vec_scale(vec_exact_direction(vec_sub(thought->report->front, home)), fixed_from_int(tiles)));
}

bool layout_plot(struct thought *thought, uint32_t type, struct vec *centre)
{
    const struct unit_type *building = thought_type(thought, type);
    uint32_t search = type_has(building, TRAIT_FARM)                           ? SEARCH_FIELDS
                      : type_has(building, TRAIT_SHORE)                        ? SEARCH_SHORE
                      : building->accepts || building->footprint >= BLOCK_SIDE ? SEARCH_OPEN_LAND
                                                                               : SEARCH_TOWN;
    if (!thought_may_search(thought, search))
        return false;
    if (search == SEARCH_FIELDS)
        return thought_searched(thought, search, find_field(thought, type, centre));
    if (search == SEARCH_SHORE)
        return thought_searched(thought, search, find_shore(thought, type, centre));
    bool is_vital = !building->accepts || !thought->have[type];
    return thought_searched(thought, search,
                            find_block(thought, type, anchor_for(thought, building), centre) ||
                                find_nook(thought, type, false, centre) ||
                                (is_vital && find_nook(thought, type, true, centre)));
}
