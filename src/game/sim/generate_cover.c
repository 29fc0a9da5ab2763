// Shores, hills, woods and stone.
#include "game/sim/generate_cover.h"

#include <string.h>

static int32_t tile_count(const struct draft *draft)
{
    return draft->side * draft->side;
}

static bool is_wet(uint8_t ground)
{
    return ground == GROUND_WATER || ground == GROUND_SHALLOWS;
}

static bool must_stay_open(const struct draft *draft, int32_t i)
{
    return draft->clearing[i] == 0 || draft->road[i] <= ROAD_CLEARANCE;
}

// How much to take from a noise so that what it places thins out toward roads and starts, with no cut edge.
static int32_t shyness(const struct draft *draft, int32_t i)
{
    int32_t near_start = max_i32(0, 5 * DISTANCE_TILE - draft->clearing[i]);
    int32_t near_road = max_i32(0, 6 * DISTANCE_TILE - draft->road[i]);
    return max_i32(near_start * near_start / 4, near_road * near_road / 4);
}

static bool one_in(struct draft *draft, uint32_t count)
{
    return random_next_below(&draft->random, count) == 0;
}

// Each tile goes the way of most of the nine round it, which removes specks and spikes.
static void round_the_shores(struct draft *draft)
{
    uint8_t *ground = draft->map->ground;
    uint8_t *before = draft->shore;
    int32_t side = draft->side;
    for (int32_t i = 0; i < tile_count(draft); i++)
        before[i] = ground[i] == GROUND_WATER;
    for (int32_t y = 0; y < side; y++) {
        const uint8_t *above = &before[max_i32(y - 1, 0) * side];
        const uint8_t *row = &before[y * side];
        const uint8_t *below = &before[min_i32(y + 1, side - 1) * side];
        int32_t middle = above[0] + row[0] + below[0];
        for (int32_t x = 0, left = middle; x < side; x++) {
            int32_t next = min_i32(x + 1, side - 1);
            int32_t right = above[next] + row[next] + below[next];
            bool wet = left + middle + right >= 5 && draft->clearing[y * side + x] > 0;
            ground[y * side + x] = wet ? GROUND_WATER : GROUND_GRASS;
            left = middle;
            middle = right;
        }
    }
}

static void measure_from(struct draft *draft, bool water)
{
    for (int32_t i = 0; i < tile_count(draft); i++)
        draft->shore[i] = is_wet(draft->map->ground[i]) == water ? 0 : DISTANCE_FAR;
    field_spread(draft->shore, draft->side, DISTANCE_TILE, DISTANCE_TILE * 23 / 16);
}

// Where the shore shelves gently, it has both a broad beach and shallows. A road fords what it crosses.
static void lay_shores(struct draft *draft, const struct landscape *landscape)
{
    uint8_t *ground = draft->map->ground;
    field_noise(draft->noise, draft->side, 17, 2, &draft->random);
    measure_from(draft, false);
    for (int32_t i = 0; i < tile_count(draft); i++) {
        // Ships keep a channel along the edge of the map.
        bool shelves = draft->shore[i] <= landscape->beach * (draft->noise[i] - NOISE_ONE / 8) / NOISE_ONE &&
                       distance_to_edge(draft->side, i % draft->side, i / draft->side) >= fixed_from_int(3);
        // And between islands, and to the docks of a town.
        shelves &= !draft->is_settled || draft->shore[i] <= DISTANCE_TILE;
        if (ground[i] == GROUND_WATER && (shelves || draft->road[i] <= ROAD_CLEARANCE + DISTANCE_TILE / 2))
            ground[i] = GROUND_SHALLOWS;
    }
    measure_from(draft, true);
    for (int32_t i = 0; i < tile_count(draft); i++)
        if (ground[i] == GROUND_GRASS &&
            draft->shore[i] <= landscape->beach * (NOISE_ONE + draft->noise[i]) / NOISE_ONE)
            ground[i] = GROUND_SAND;
}

static void raise_hills(struct draft *draft, const struct landscape *landscape)
{
    enum { STEP = 17 };
    uint8_t *elevation = draft->map->elevation;
    field_noise(draft->noise, draft->side, landscape->hill_cell, 2, &draft->random);
    int32_t foot = field_level(draft->noise, draft->side, landscape->hill_share);
    int32_t rise = max_i32(field_level(draft->noise, draft->side, 20) - foot, NOISE_ONE / 2);
    for (int32_t i = 0; i < tile_count(draft); i++) {
        // Two steps at a time make banks with level ground between them, which read as hills where an even slope
        // would not.
        int32_t height = ((draft->noise[i] - foot) * landscape->hill_height + 2 * rise - 1) / (2 * rise) * 2;
        int32_t inland =
            draft->shore[i] == DISTANCE_FAR ? MAP_MAX_ELEVATION : draft->shore[i] / (4 * DISTANCE_TILE) * 2;
        if (draft->is_settled && draft->clearing[i] <= max_i32(0, -draft->noise[i] / 32))
            height = 0;
        elevation[i] = (uint8_t)(clamp_i32(height, 0, inland) * STEP);
    }
    // Finer steps keep the banks round.
    field_spread(elevation, draft->side, STEP * 12 / 17, STEP);
    for (int32_t i = 0; i < tile_count(draft); i++)
        elevation[i] = (uint8_t)((elevation[i] + STEP / 2) / STEP);
}

// Bare patches, the trodden ground at each start, and roads, which the grass has taken back here and there.
static void wear_the_grass(struct draft *draft, const struct landscape *landscape)
{
    field_noise(draft->noise, draft->side, 13, 2, &draft->random);
    int32_t bare = field_level(draft->noise, draft->side, landscape->dirt_share);
    for (int32_t i = 0; i < tile_count(draft); i++) {
        int32_t road_width = draft->noise[i] < -NOISE_ONE * 2 / 3 ? -1 : DISTANCE_TILE + draft->noise[i] / 160;
        if (draft->map->ground[i] == GROUND_GRASS && (draft->noise[i] > bare || draft->road[i] <= road_width))
            draft->map->ground[i] = GROUND_DIRT;
    }
}

// Outcrops favour high ground, and have an apron of bare earth.
static void break_out_rock(struct draft *draft, const struct landscape *landscape)
{
    struct map *map = draft->map;
    field_noise(draft->noise, draft->side, 12, 2, &draft->random);
    for (int32_t i = 0; i < tile_count(draft); i++)
        draft->noise[i] = (int16_t)(draft->noise[i] + map->elevation[i] * NOISE_ONE / 12);
    int32_t level = field_level(draft->noise, draft->side, landscape->rock_share);
    for (int32_t i = 0; i < tile_count(draft); i++) {
        int32_t above = draft->noise[i] - shyness(draft, i) - level;
        if (above <= -NOISE_ONE / 10 || is_wet(map->ground[i]) || must_stay_open(draft, i))
            continue;
        if (above > 0) {
            map->ground[i] = GROUND_ROCK;
            map->scenery[i] = above > NOISE_ONE / 8 || one_in(draft, 2) ? SCENERY_ROCK : SCENERY_NONE;
        } else if (map->ground[i] == GROUND_GRASS) {
            map->ground[i] = GROUND_DIRT;
        }
    }
}

// Stands of one kind that mingle where they meet. Pines take the heights, and birches the edges and the waterside.
static uint8_t choose_tree(struct draft *draft, int32_t i, int32_t pine_level, bool at_edge)
{
    int32_t mingle = (int32_t)random_next_below(&draft->random, NOISE_ONE / 2) - NOISE_ONE / 4;
    if (draft->grain[i] + mingle + (draft->map->elevation[i] - 1) * NOISE_ONE / 10 > pine_level)
        return SCENERY_PINE;
    bool likes_birch = at_edge || draft->shore[i] < 5 * DISTANCE_TILE;
    return one_in(draft, likes_birch ? 3 : 12) ? SCENERY_BIRCH : SCENERY_OAK;
}

static void place_stray(struct draft *draft, int32_t i, int32_t pine_level)
{
    uint32_t kind = random_next_below(&draft->random, 10);
    uint8_t *scenery = &draft->map->scenery[i];
    if (kind == 0 || (kind < 5 && draft->map->ground[i] != GROUND_GRASS))
        *scenery = SCENERY_ROCK;
    else if (kind < 5)
        *scenery = choose_tree(draft, i, pine_level, true);
    else if (draft->map->ground[i] != GROUND_SAND)
        *scenery = SCENERY_BUSH;
}

static void plant_woods(struct draft *draft, const struct landscape *landscape)
{
    struct map *map = draft->map;
    field_noise(draft->noise, draft->side, landscape->wood_cell, 3, &draft->random);
    field_noise(draft->grain, draft->side, 37, 1, &draft->random);
    int32_t level = field_level(draft->noise, draft->side, landscape->wood_share);
    int32_t pine_level = field_level(draft->grain, draft->side, landscape->pine_share);
    int32_t tile_step = 2 * NOISE_ONE / landscape->wood_cell; // about what the noise changes by from tile to tile
    for (int32_t i = 0; i < tile_count(draft); i++) {
        if (is_wet(map->ground[i]) || map->ground[i] == GROUND_ROCK || must_stay_open(draft, i))
            continue;
        int32_t depth = draft->noise[i] - shyness(draft, i) - level;
        bool fertile = map->ground[i] != GROUND_SAND && draft->shore[i] > DISTANCE_TILE * 3 / 2;
        if (fertile && depth > -tile_step / 2)
            map->ground[i] = GROUND_FOREST;
        if (fertile && depth > 0)
            map->scenery[i] = choose_tree(draft, i, pine_level, depth < tile_step);
        else if ((int32_t)random_next_below(&draft->random, 10000) <
                 landscape->strays * (depth > -2 * tile_step ? 14 : 1))
            place_stray(draft, i, pine_level);
    }
}

void cover_land(struct draft *draft, const struct landscape *landscape)
{
    round_the_shores(draft);
    lay_shores(draft, landscape);
    raise_hills(draft, landscape);
    wear_the_grass(draft, landscape);
    break_out_rock(draft, landscape);
    plant_woods(draft, landscape);
}

static void flood(struct draft *draft, const struct tile *from, uint32_t count, uint8_t *reached)
{
    static const struct tile steps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const struct map *map = draft->map;
    memset(reached, 0, (size_t)tile_count(draft));
    uint32_t end = 0;
    for (uint32_t i = 0; i < count; i++) {
        draft->queue[end++] = (uint32_t)(from[i].y << 16 | from[i].x);
        reached[map_index(map, from[i].x, from[i].y)] = 1;
    }
    for (uint32_t next = 0; next < end; next++)
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            int32_t x = (int32_t)(draft->queue[next] & 0xFFFF) + steps[i].x;
            int32_t y = (int32_t)(draft->queue[next] >> 16) + steps[i].y;
            if (!map_contains(map, x, y) || reached[map_index(map, x, y)] ||
                !map_is_walkable(map, map_index(map, x, y)))
                continue;
            reached[map_index(map, x, y)] = 1;
            draft->queue[end++] = (uint32_t)(y << 16 | x);
        }
}

void cover_close_pockets(struct draft *draft, const struct tile *from, uint32_t count, bool everywhere)
{
    struct map *map = draft->map;
    uint8_t *reached = draft->shore;
    flood(draft, from, count, reached);
    for (int32_t i = 0; i < tile_count(draft); i++) {
        if (reached[i] || !map_is_walkable(map, (uint32_t)i))
            continue;
        if (map->ground[i] == GROUND_FOREST)
            map->scenery[i] = i > 0 && map->scenery[i - 1] == SCENERY_PINE ? SCENERY_PINE : SCENERY_OAK;
        else if (everywhere && map->ground[i] == GROUND_SHALLOWS)
            map->ground[i] = GROUND_WATER;
        else if (everywhere)
            map->scenery[i] = SCENERY_ROCK;
    }
}
