// The kinds of random map: each places its starts, roads and water, and says what covers the rest.
#include "game/sim/generate.h"

#include <stdio.h>
#include <string.h>

#include "engine/core/error.h"
#include "game/sim/furnish.h"
#include "game/sim/generate_cover.h"

// The circle on which the starts stand, evenly spaced.
struct ring {
    struct vec centre;
    fixed radius;
    int32_t turn; // where the first start is, in 65,536ths of a turn
    int32_t players;
};

struct map_kind {
    const char *name;
    void (*lay_out)(struct draft *draft, struct ring ring);
    struct landscape landscape;
};

static struct vec heading(int32_t angle)
{
    return (struct vec){field_sine(angle + FIXED_ONE / 4), field_sine(angle)};
}

// Even halves are the starts, and odd ones lie between them.
static struct vec ring_point(struct ring ring, int32_t half, fixed radius)
{
    return vec_add(ring.centre, vec_scale(heading(ring.turn + half * FIXED_HALF / ring.players), radius));
}

static int32_t start_radius(const struct draft *draft)
{
    return min_i32(GENERATE_START_RADIUS, draft->side / 8);
}

static void place_starts(struct draft *draft, struct ring ring)
{
    int32_t radius = start_radius(draft);
    if (draft->is_settled)
        radius = clamp_i32(draft->side / (2 * ring.players), FURNISH_YARD + 1, radius);
    for (int32_t seat = 0; seat < ring.players; seat++) {
        struct tile tile = tile_of(ring_point(ring, 2 * seat, ring.radius));
        tile.x = clamp_i32(tile.x, radius, draft->side - 1 - radius);
        tile.y = clamp_i32(tile.y, radius, draft->side - 1 - radius);
        draft->map->starts[seat] = tile;
        field_stamp(draft->clearing, draft->side, tile_centre(tile), radius + 1 + draft->spare_land,
                    DISTANCE_FAR / DISTANCE_TILE);
    }
}

static void lay_road(struct draft *draft, struct vec from, struct vec to)
{
    int32_t swing = min_i32(fixed_floor(vec_length(vec_sub(to, from))) / 9, 14);
    field_trace(draft->road, draft->side, from, to, swing, &draft->random);
}

static struct vec start_of(const struct draft *draft, struct ring ring, int32_t seat)
{
    return tile_centre(draft->map->starts[seat % ring.players]);
}

static void lay_spokes(struct draft *draft, struct ring ring)
{
    for (int32_t seat = 0; seat < ring.players; seat++)
        lay_road(draft, start_of(draft, ring, seat), ring.centre);
}

// From each start to the next, by way of the land between them.
static void lay_rim(struct draft *draft, struct ring ring)
{
    for (int32_t seat = 0; seat < ring.players; seat++) {
        struct vec between = ring_point(ring, 2 * seat + 1, ring.radius * 4 / 5);
        lay_road(draft, start_of(draft, ring, seat), between);
        lay_road(draft, between, start_of(draft, ring, seat + 1));
    }
}

// Floods the tiles where the noise is above `level`. The water draws back from the starts, and from roads unless it
// is to be forded.
static void flood_above(struct draft *draft, int32_t level, bool fords)
{
    for (int32_t i = 0; i < draft->side * draft->side; i++) {
        int32_t near = min_i32(draft->clearing[i], fords ? DISTANCE_FAR : draft->road[i]);
        int32_t nearness = max_i32(0, min_i32(8, draft->side / 16) * DISTANCE_TILE - near);
        if (draft->noise[i] - nearness * nearness / 8 > level)
            draft->map->ground[i] = GROUND_WATER;
    }
}

static void pour_ponds(struct draft *draft, int32_t share, int32_t cell)
{
    field_noise(draft->noise, draft->side, cell, 3, &draft->random);
    flood_above(draft, field_level(draft->noise, draft->side, share), false);
}

static void lay_out_inland(struct draft *draft, struct ring ring)
{
    place_starts(draft, ring);
    lay_spokes(draft, ring);
    pour_ponds(draft, 30, 34);
}

static void lay_out_forest(struct draft *draft, struct ring ring)
{
    place_starts(draft, ring);
    lay_spokes(draft, ring);
    lay_rim(draft, ring);
    pour_ponds(draft, 18, 27);
}

// One sea runs all round the land. It is widest on one side, which is as near to one start as to the next.
static void lay_out_coastal(struct draft *draft, struct ring ring)
{
    int32_t side = draft->side;
    struct vec seaward = heading(ring.turn + FIXED_HALF / ring.players);
    ring.centre = vec_sub(ring.centre, vec_scale(seaward, fixed_from_int(side) / 28));
    ring.radius = fixed_from_int(side) / 100 * 27;
    place_starts(draft, ring);
    lay_spokes(draft, ring);
    field_noise(draft->noise, side, side / 4, 6, &draft->random);
    field_noise(draft->grain, side, side / 6, 3, &draft->random);
    struct vec inland = vec_sub(ring.centre, vec_scale(seaward, fixed_from_int(side) / 16));
    for (int32_t y = 0; y < side; y++)
        for (int32_t x = 0; x < side; x++) {
            // These are shares of the side.
            fixed out = vec_length(vec_sub(tile_centre((struct tile){x, y}), inland)) / side;
            fixed bays = clamp_i32(draft->grain[y * side + x] * 4, -FIXED_ONE / 100, FIXED_ONE / 12);
            fixed at_edge = max_i32(0, FIXED_ONE / 9 + bays - distance_to_edge(side, x, y) / side);
            int16_t *depth = &draft->noise[y * side + x];
            *depth = (int16_t)(*depth * 2 / 3 + out / 12 + (at_edge * at_edge >> 13) - 3 * NOISE_ONE);
        }
    flood_above(draft, field_level(draft->noise, side, 420), false);
}

// The middle of an island. One with a handicap gives way to its neighbours, as if it were so much further from them.
struct heart {
    struct vec middle;
    fixed handicap;
};

// Islands with no start: one in the middle if there is room, and else, for a town's prizes, islets between neighbours.
static int32_t add_free_islands(const struct draft *draft, struct ring ring, struct heart *hearts)
{
    fixed hundredth = fixed_from_int(draft->side) / 100;
    if (ring.players > 4) {
        hearts[0] = (struct heart){ring.centre, draft->is_settled ? 7 * hundredth : 0};
        return 1;
    }
    if (!draft->is_settled || draft->side < 96)
        return 0;
    for (int32_t seat = 0; seat < ring.players; seat++)
        hearts[seat] =
            (struct heart){ring_point(ring, 2 * seat + 1, 41 * hundredth), (23 - 2 * ring.players) * hundredth};
    return ring.players;
}

// Each start has the part of the sea that is nearer to it than to any other, and its island stays inside that.
static void lay_out_islands(struct draft *draft, struct ring ring)
{
    int32_t side = draft->side;
    ring.radius =
        fixed_from_int(side) / 100 * (ring.players > 3 && !(draft->is_settled && ring.players == 4) ? 33 : 27);
    place_starts(draft, ring);
    struct heart hearts[MAX_SEATS + 1];
    for (int32_t seat = 0; seat < ring.players; seat++)
        hearts[seat] = (struct heart){start_of(draft, ring, seat), 0};
    int32_t count = ring.players + add_free_islands(draft, ring, hearts + ring.players);
    fixed size = fixed_from_int(side) / 100 * (draft->is_settled ? 30 - ring.players : 28 - 3 * ring.players / 2);
    fixed strait = draft->is_settled ? fixed_from_int(2 + side / 40) : fixed_from_int(side) / 32;
    field_noise(draft->noise, side, max_i32(side / 7, 6), 5, &draft->random);
    if (draft->is_settled)
        field_noise(draft->grain, side, side / 4, 2, &draft->random);
    for (int32_t y = 0; y < side; y++)
        for (int32_t x = 0; x < side; x++) {
            struct vec at = tile_centre((struct tile){x, y});
            // Bends the straits.
            if (draft->is_settled)
                at = vec_add(
                    at, (struct vec){draft->grain[y * side + x] * side * 2, draft->grain[x * side + y] * side * 2});
            fixed nearest = INT32_MAX;
            fixed second = INT32_MAX;
            for (int32_t i = 0; i < count; i++) {
                fixed distance = vec_length(vec_sub(at, hearts[i].middle)) + hearts[i].handicap;
                second = min_i32(second, max_i32(distance, nearest));
                nearest = min_i32(nearest, distance);
            }
            fixed room = min_i32((second - nearest) / 2, distance_to_edge(side, x, y));
            int32_t ashore = min_i32(size - nearest, room - strait) / side / (draft->is_settled ? 2 : 3);
            int16_t *depth = &draft->noise[y * side + x];
            *depth =
                (int16_t)(room < fixed_from_int(draft->is_settled ? 3 + (side >= 96) : 2) ? INT16_MAX
                                                                                          : *depth * 2 / 3 - ashore);
        }
    flood_above(draft, 0, true);
}

// A river runs between each two neighbours, from a lake in the middle to the edge. The road round the map fords them.
static void lay_out_rivers(struct draft *draft, struct ring ring)
{
    int32_t side = draft->side;
    place_starts(draft, ring);
    lay_rim(draft, ring);
    uint8_t *river = draft->shore;
    memset(river, DISTANCE_FAR, (size_t)side * (size_t)side);
    field_stamp(river, side, ring.centre, side / 28, DISTANCE_FAR / DISTANCE_TILE);
    // A lake large enough to show as a circle gets bays.
    for (int32_t bay = 0; bay < 9 && side >= 256; bay++) {
        struct vec way = heading((int32_t)random_next_below(&draft->random, FIXED_ONE));
        int32_t radius = side / (40 + 8 * bay);
        field_stamp(river, side, vec_add(ring.centre, vec_scale(way, fixed_from_int(side) / 30)), radius,
                    DISTANCE_FAR / DISTANCE_TILE);
    }
    for (int32_t seat = 0; seat < ring.players; seat++) {
        struct vec way = heading(ring.turn + (2 * seat + 1) * FIXED_HALF / ring.players);
        fixed length = (fixed)((int64_t)fixed_from_int(side / 2) * FIXED_ONE / max_i32(abs_i32(way.x), abs_i32(way.y)));
        int32_t swing = min_i32(side / (8 + 2 * ring.players), 22);
        field_trace(river, side, ring.centre, vec_add(ring.centre, vec_scale(way, length)), swing, &draft->random);
    }
    field_noise(draft->noise, side, 15, 2, &draft->random);
    int32_t half_width = min_i32(24 + side / 5, 6 * DISTANCE_TILE);
    for (int32_t i = 0; i < side * side; i++)
        draft->noise[i] = (int16_t)(draft->noise[i] / 4 + (half_width - river[i]) * NOISE_ONE / half_width);
    flood_above(draft, 0, true);
}

// clang-format off
static const struct map_kind kinds[] = {
    //                                woods  cell pines  rock  dirt hills  cell height beach strays
    {"plains",    lay_out_inland,  {  130,   17,  250,    8,   35,  430,   23,    4,   14,   70}},
    {"forest",    lay_out_forest,  {  560,   21,  420,    5,   25,  400,   23,    4,   10,  130}},
    {"coastal",   lay_out_coastal, {  170,   18,  250,   10,   25,  450,   23,    4,   36,   70}},
    {"islands",   lay_out_islands, {  190,   14,  150,   10,   20,  520,   19,    4,   34,   80}},
    {"highlands", lay_out_inland,  {  170,   16,  720,   50,   60,  800,   27,    7,    8,   90}},
    {"rivers",    lay_out_rivers,  {  180,   17,  200,    6,   25,  430,   22,    4,   17,   70}},
};
static const struct landscape battlefield =
                                   {   22,   13,  300,    4,   50,  480,   23,    4,   30,    9};
// clang-format on

static bool begin_draft(struct draft *draft, fyrd_arena *arena, fyrd_error *error)
{
    size_t tiles = (size_t)draft->side * (size_t)draft->side;
    draft->noise = FYRD_RESERVE(arena, int16_t, tiles);
    draft->grain = FYRD_RESERVE(arena, int16_t, tiles);
    draft->clearing = FYRD_RESERVE(arena, uint8_t, tiles);
    draft->road = FYRD_RESERVE(arena, uint8_t, tiles);
    draft->shore = FYRD_RESERVE(arena, uint8_t, tiles);
    draft->queue = FYRD_RESERVE(arena, uint32_t, tiles);
    if (!draft->noise || !draft->grain || !draft->clearing || !draft->road || !draft->shore || !draft->queue)
        return error_set(error, FYRD_ERROR_MEMORY, "not enough memory to generate a map of %d tiles a side",
                         draft->side);
    memset(draft->clearing, DISTANCE_FAR, tiles);
    memset(draft->road, DISTANCE_FAR, tiles);
    return true;
}

static bool begin_map(struct map *map, fyrd_arena *arena, int32_t side, fyrd_error *error)
{
    if (side < MAP_MIN_SIDE || side > MAP_MAX_SIDE)
        return error_set(error, FYRD_ERROR_LIMIT, "a map has %d to %d tiles a side, not %d", MAP_MIN_SIDE, MAP_MAX_SIDE,
                         side);
    return map_init(map, arena, side, side, error);
}

static const struct map_kind *find_kind(const char *name, fyrd_error *error)
{
    char known[128];
    int length = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (strcmp(name, kinds[i].name) == 0)
            return &kinds[i];
        length += snprintf(known + length, sizeof known - (size_t)length, "%s%s", i ? ", " : "", kinds[i].name);
    }
    error_write(error, FYRD_ERROR_INVALID, "unknown map '%.80s'; the maps are %s", name, known);
    return NULL;
}

static const struct map_kind *begin_kind(struct map *map, fyrd_arena *arena, const struct generate_def *def,
                                         fyrd_error *error)
{
    const struct map_kind *kind = find_kind(def->name, error);
    if (kind && (def->players < 2 || def->players > MAX_SEATS)) {
        error_write(error, FYRD_ERROR_LIMIT, "a map is for 2 to %d players, not %u", MAX_SEATS, def->players);
        return NULL;
    }
    return kind && begin_map(map, arena, def->side, error) ? kind : NULL;
}

static bool draw_land(struct draft draft, fyrd_arena *arena, const struct map_kind *kind, uint32_t players,
                      fyrd_error *error)
{
    fyrd_mark mark = fyrd_arena_mark(arena);
    bool fits = begin_draft(&draft, arena, error);
    if (fits) {
        fixed side = fixed_from_int(draft.side);
        int32_t turn = (int32_t)random_next_below(&draft.random, FIXED_ONE);
        // A town needs land behind it too.
        fixed radius = side / 100 * (draft.is_settled && players < 5 ? 32 : 35);
        kind->lay_out(&draft, (struct ring){{side / 2, side / 2}, radius, turn, (int32_t)players});
        cover_land(&draft, &kind->landscape);
        cover_close_pockets(&draft, draft.map->starts, players, false);
    }
    fyrd_arena_rewind(arena, mark);
    return fits;
}

bool generate_map(struct map *map, fyrd_arena *arena, const struct generate_def *def, fyrd_error *error)
{
    const struct map_kind *kind = begin_kind(map, arena, def, error);
    if (!kind)
        return false;
    struct draft draft = {.map = map, .side = def->side, .random = {random_mix(def->seed) + (uint64_t)(kind - kinds)}};
    return draw_land(draft, arena, kind, def->players, error);
}

// Land is drawn until it is fair. If none is, as on a crowded map, the best is drawn again. The later draws
// of a small map take land from the water.
bool generate_settled_map(struct map *map, fyrd_arena *arena, const struct generate_def *def, const uint8_t *teams,
                          fyrd_error *error)
{
    enum { DRAWS = 12, SMALL_SIDE = 112 };
    const struct map_kind *kind = begin_kind(map, arena, def, error);
    if (!kind)
        return false;
    size_t tiles = (size_t)def->side * (size_t)def->side;
    int32_t best_worth = INT32_MIN;
    for (uint64_t draw = 0, best = 0; draw <= DRAWS; draw++) {
        uint64_t number = draw < DRAWS ? draw : best;
        uint64_t seed = random_mix(random_mix(def->seed) + number) + (uint64_t)(kind - kinds);
        memset(map->ground, GROUND_GRASS, tiles);
        memset(map->scenery, SCENERY_NONE, tiles);
        struct draft draft = {.map = map, .side = def->side, .is_settled = true, .random = {seed}};
        draft.spare_land = def->side < SMALL_SIDE ? max_i32(0, (int32_t)number - 3) : 0;
        struct furnish_def furnish = {.players = def->players, .seed = seed, .teams = teams};
        struct furnish_report report;
        if (!draw_land(draft, arena, kind, def->players, error) || !furnish_map(map, arena, &furnish, &report, error))
            return false;
        int32_t worth = report.evenness - (report.is_joined ? 0 : 10000) - (report.has_staples ? 0 : 2000) -
                        30 * (int32_t)report.left_out - 80 * draft.spare_land;
        // The corners of the map go to some players and not to others.
        if (worth >= (def->players == 2 ? 85 : 66))
            break;
        if (worth > best_worth) {
            best_worth = worth;
            best = draw;
        }
    }
    return true;
}

static void lay_out_battlefield(struct draft *draft)
{
    int32_t side = draft->side;
    int32_t sea = generate_battlefield_sea(side);
    // Two roads cross in the middle, so that one tile is sure to be in the open.
    fixed middle = fixed_from_int(side / 2);
    struct vec crossing = {middle, fixed_from_int(sea / 2)};
    lay_road(draft, crossing, (struct vec){0, crossing.y * 2 / 3});
    lay_road(draft, crossing, (struct vec){fixed_from_int(side), crossing.y * 5 / 4});
    lay_road(draft, crossing, (struct vec){middle * 5 / 4, 0});
    lay_road(draft, crossing, (struct vec){middle * 3 / 4, fixed_from_int(sea - 12)});
    pour_ponds(draft, 9, 21);
    field_noise(draft->noise, side, 19, 2, &draft->random);
    for (int32_t y = sea - 5; y < side; y++)
        for (int32_t x = 0; x < side; x++)
            if (y >= sea - 1 || (sea - y - 3) * NOISE_ONE / 3 < draft->noise[y * side + x])
                draft->map->ground[y * side + x] = GROUND_WATER;
}

bool generate_battlefield(struct map *map, fyrd_arena *arena, int32_t side, uint64_t seed, fyrd_error *error)
{
    if (!begin_map(map, arena, side, error))
        return false;
    fyrd_mark mark = fyrd_arena_mark(arena);
    struct draft draft = {.map = map, .side = side, .random = {random_mix(seed)}};
    bool fits = begin_draft(&draft, arena, error);
    if (fits) {
        int32_t sea = generate_battlefield_sea(side);
        lay_out_battlefield(&draft);
        cover_land(&draft, &battlefield);
        memset(&map->ground[sea * side], GROUND_WATER, (size_t)(side - sea) * (size_t)side);
        cover_close_pockets(&draft, &(struct tile){side / 2, sea / 2}, 1, true);
    }
    fyrd_arena_rewind(arena, mark);
    return fits;
}
