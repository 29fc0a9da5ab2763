// Settled maps are fair, and everything on them can be reached. The distances here owe nothing to the generator's.
#include "support/fixture.h"

#include <string.h>

#include "engine/core/random.h"
#include "game/sim/furnish.h"
#include "game/sim/generate.h"

enum { FAR = 1 << 20, TILE = 5, DIAGONAL = 7 };

static const char *const names[] = {"plains", "forest", "coastal", "islands", "highlands", "rivers"};

struct trial {
    fyrd_arena *arena;
    struct generate_def def;
    struct map map;
    int32_t tiles;
};

#define demand(trial, condition)                                                                                       \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            fail_msg("%s: %s, side %d, %u players, seed %llu", #condition, (trial)->def.name, (trial)->def.side,       \
                     (trial)->def.players, (unsigned long long)(trial)->def.seed);                                     \
            abort();                                                                                                   \
        }                                                                                                              \
    } while (0)

// Where a square of `width` tiles, with its last corner on the tile, can stand or float.
static uint8_t *room_for(struct trial *trial, int32_t width, bool sails)
{
    const struct map *map = &trial->map;
    uint8_t *open = FYRD_PUSH(trial->arena, uint8_t, (size_t)trial->tiles);
    require(open);
    for (int32_t y = width - 1; y < map->height; y++)
        for (int32_t x = width - 1; x < map->width; x++) {
            bool fits = true;
            for (int32_t i = 0; i < width * width && fits; i++)
                fits = (sails ? map_is_sailable : map_is_walkable)(map, map_index(map, x - i % width, y - i / width));
            open[map_index(map, x, y)] = fits;
        }
    return open;
}

// By relaxing tiles until none improves, as far as `limit`. A closed tile gets the distance of a step onto it.
static int32_t *distances(struct trial *trial, const uint8_t *open, const struct tile *from, uint32_t count,
                          int32_t limit)
{
    const struct map *map = &trial->map;
    int32_t *distance = FYRD_RESERVE(trial->arena, int32_t, (size_t)trial->tiles);
    struct tile *ring = FYRD_RESERVE(trial->arena, struct tile, (size_t)trial->tiles + 1);
    bool *waits = FYRD_PUSH(trial->arena, bool, (size_t)trial->tiles);
    require(distance && ring && waits);
    for (int32_t i = 0; i < trial->tiles; i++)
        distance[i] = FAR;
    int32_t end = 0;
    for (uint32_t i = 0; i < count; i++) {
        distance[map_index(map, from[i].x, from[i].y)] = 0;
        ring[end++] = from[i];
    }
    for (int32_t next = 0; next != end; next = next == trial->tiles ? 0 : next + 1) {
        struct tile at = ring[next];
        uint32_t here = map_index(map, at.x, at.y);
        waits[here] = false;
        for (int32_t y = max_i32(at.y - 1, 0); y <= min_i32(at.y + 1, map->height - 1); y++)
            for (int32_t x = max_i32(at.x - 1, 0); x <= min_i32(at.x + 1, map->width - 1); x++) {
                bool is_diagonal = x != at.x && y != at.y;
                uint32_t there = map_index(map, x, y);
                int32_t further = distance[here] + (is_diagonal ? DIAGONAL : TILE);
                if (further >= distance[there] || further > limit ||
                    (is_diagonal && !(open[map_index(map, x, at.y)] && open[map_index(map, at.x, y)])))
                    continue;
                distance[there] = further;
                if (open[there] && !waits[there]) {
                    waits[there] = true;
                    ring[end] = (struct tile){x, y};
                    end = end == trial->tiles ? 0 : end + 1;
                }
            }
    }
    return distance;
}

// Marks the bodies of water, 3 tiles wide, on which a dock could touch the land that `walk` reaches.
static bool touches(const struct trial *trial, const int32_t *sail, const int32_t *walk, struct tile *berth)
{
    const struct map *map = &trial->map;
    static const struct tile sides[] = {{1, -1}, {-3, -1}, {-1, 1}, {-1, -3}};
    for (int32_t y = 0; y < map->height; y++)
        for (int32_t x = 0; x < map->width; x++)
            for (size_t i = 0; sail[map_index(map, x, y)] < FAR && i < COUNT_OF(sides); i++) {
                struct tile shore = {x + sides[i].x, y + sides[i].y};
                if (map_contains(map, shore.x, shore.y) && walk[map_index(map, shore.x, shore.y)] < FAR &&
                    map_is_walkable(map, map_index(map, shore.x, shore.y))) {
                    *berth = (struct tile){x, y};
                    return true;
                }
            }
    return false;
}

// The distances over the largest body of water that is 3 tiles wide. The rest is FAR.
static int32_t *main_sea(struct trial *trial)
{
    uint8_t *open = room_for(trial, 3, true);
    int32_t *largest = distances(trial, open, NULL, 0, FAR);
    for (int32_t i = 0, most = 0; i < trial->tiles; i++) {
        if (!open[i])
            continue;
        int32_t *sail = distances(trial, open, &(struct tile){i % trial->map.width, i / trial->map.width}, 1, FAR);
        int32_t size = 0;
        for (int32_t j = 0; j < trial->tiles; j++) {
            sail[j] = open[j] ? sail[j] : FAR;
            size += sail[j] < FAR;
            open[j] &= sail[j] == FAR;
        }
        if (size > most) {
            most = size;
            largest = sail;
        }
    }
    return largest;
}

// By land at least 2 tiles wide, or over one sea.
static void check_starts_are_joined(struct trial *trial, bool may_sail)
{
    const struct map *map = &trial->map;
    const uint8_t *open = room_for(trial, 2, false);
    const int32_t *walk = distances(trial, open, map->starts, 1, FAR);
    bool by_land = true;
    for (uint32_t seat = 0; seat < trial->def.players; seat++)
        by_land &= walk[map_index(map, map->starts[seat].x, map->starts[seat].y)] < FAR;
    demand(trial, by_land || may_sail);
    demand(trial, !by_land || !may_sail || trial->def.side < 120 || strcmp(trial->def.name, "islands") != 0);
    const int32_t *sail = by_land ? NULL : main_sea(trial);
    struct tile berth;
    for (uint32_t seat = 0; seat < trial->def.players && !by_land; seat++)
        demand(trial, touches(trial, sail, distances(trial, open, &map->starts[seat], 1, FAR), &berth));
}

static void check_all_is_reachable(struct trial *trial)
{
    const struct map *map = &trial->map;
    const uint8_t *open = room_for(trial, 1, false);
    const int32_t *walk = distances(trial, open, map->starts, trial->def.players, FAR);
    const int32_t *sail = NULL;
    for (int32_t i = 0; i < trial->tiles; i++) {
        struct tile tile = {i % map->width, i / map->width};
        if (map->scenery[i] < SCENERY_BERRIES)
            continue;
        bool is_fish = map->scenery[i] == SCENERY_FISH;
        demand(trial, is_fish == (map->ground[i] == GROUND_WATER || map->ground[i] == GROUND_SHALLOWS));
        if (!is_fish && walk[i] < FAR)
            continue;
        sail = sail ? sail : main_sea(trial);
        for (int32_t j = 0; j < 25 && is_fish; j++)
            demand(trial, sail[i] < FAR && map->ground[i + (j / 5 - 2) * map->width + j % 5 - 2] == GROUND_WATER);
        struct tile berth;
        demand(trial, is_fish || touches(trial, sail, distances(trial, open, &tile, 1, FAR), &berth));
    }
}

static void check_yards(struct trial *trial, bool are_level)
{
    const struct map *map = &trial->map;
    for (uint32_t seat = 0; seat < trial->def.players; seat++)
        for (int32_t y = map->starts[seat].y - FURNISH_YARD; y <= map->starts[seat].y + FURNISH_YARD; y++)
            for (int32_t x = map->starts[seat].x - FURNISH_YARD; x <= map->starts[seat].x + FURNISH_YARD; x++) {
                demand(trial, map_contains(map, x, y) && map->scenery[map_index(map, x, y)] == SCENERY_NONE);
                demand(trial, map->ground[map_index(map, x, y)] <= GROUND_FOREST);
                demand(trial, !are_level || map->elevation[map_index(map, x, y)] == 0);
            }
}

static bool is_tree(uint8_t scenery)
{
    return scenery == SCENERY_OAK || scenery == SCENERY_PINE || scenery == SCENERY_BIRCH;
}

// How far a player walks to the last tile of a kind that he is due.
static int32_t walk_to_last(const struct trial *trial, const int32_t *walk, uint8_t scenery, int32_t due)
{
    int32_t counts[64] = {0};
    for (int32_t i = 0; i < trial->tiles; i++)
        if (walk[i] < 64 * TILE &&
            (scenery == SCENERY_OAK ? is_tree(trial->map.scenery[i]) : trial->map.scenery[i] == scenery))
            counts[walk[i] / TILE]++;
    int32_t tiles = 0;
    while (tiles < 64 && (due -= counts[tiles]) > 0)
        tiles++;
    return tiles;
}

static void check_fairness(struct trial *trial)
{
    static const struct {
        uint8_t scenery;
        int32_t due, within, spread;
    } dues[] = {
        {SCENERY_BERRIES, 6, 15, 5}, {SCENERY_SHEEP, 4, 10, 4}, {SCENERY_SHEEP, 8, 27, 6}, {SCENERY_BOAR, 2, 23, 5},
        {SCENERY_DEER, 4, 25, 5},    {SCENERY_GOLD, 7, 19, 5},  {SCENERY_GOLD, 15, 33, 8}, {SCENERY_STONE, 5, 20, 5},
        {SCENERY_STONE, 9, 29, 7},   {SCENERY_OAK, 3, 8, 3},    {SCENERY_OAK, 30, 20, 8},
    };
    const uint8_t *open = room_for(trial, 1, false);
    const int32_t *walks[MAX_SEATS];
    for (uint32_t seat = 0; seat < trial->def.players; seat++)
        walks[seat] = distances(trial, open, &trial->map.starts[seat], 1, 36 * TILE);
    for (size_t i = 0; i < COUNT_OF(dues); i++) {
        int32_t least = FAR;
        int32_t most = 0;
        for (uint32_t seat = 0; seat < trial->def.players; seat++) {
            int32_t tiles = walk_to_last(trial, walks[seat], dues[i].scenery, dues[i].due);
            least = min_i32(least, tiles);
            most = max_i32(most, tiles);
        }
        if (most > dues[i].within || most - least > dues[i].spread)
            print_error("%d of %s are %d to %d tiles away\n", dues[i].due, scenery_names[dues[i].scenery], least, most);
        demand(trial, most <= dues[i].within && most - least <= dues[i].spread);
    }
}

static int32_t count_of(const struct trial *trial, uint8_t scenery)
{
    int32_t count = 0;
    for (int32_t i = 0; i < trial->tiles; i++)
        count += trial->map.scenery[i] == scenery;
    return count;
}

static void check_shares(struct trial *trial)
{
    for (uint8_t scenery = SCENERY_BERRIES; scenery < (uint8_t)SCENERY_COUNT; scenery++)
        demand(trial, count_of(trial, scenery) % (int32_t)trial->def.players == 0);
}

static void check_trees_are_even(struct trial *trial)
{
    int32_t trees[MAX_SEATS] = {0};
    for (int32_t i = 0; i < trial->tiles; i++) {
        int32_t least = 28 * 28 + 1;
        int32_t nearest = -1;
        for (int32_t seat = 0; seat < (int32_t)trial->def.players && is_tree(trial->map.scenery[i]); seat++) {
            struct tile way = {i % trial->map.width - trial->map.starts[seat].x,
                               i / trial->map.width - trial->map.starts[seat].y};
            if (way.x * way.x + way.y * way.y < least) {
                least = way.x * way.x + way.y * way.y;
                nearest = seat;
            }
        }
        if (nearest >= 0)
            trees[nearest]++;
    }
    for (uint32_t seat = 0; seat < trial->def.players; seat++)
        for (uint32_t other = 0; other < trial->def.players; other++)
            demand(trial, trees[seat] >= 200 && (trees[seat] >= 450 || trees[seat] * 4 >= trees[other] * 3));
}

static struct trial generate(fyrd_arena *arena, const char *name, int32_t side, uint32_t players, uint64_t seed)
{
    fyrd_arena_reset(arena);
    struct trial trial = {arena, {name, side, players, seed}, .tiles = side * side};
    require(generate_settled_map(&trial.map, arena, &trial.def, NULL, NULL));
    return trial;
}

static void every_player_has_the_same_at_about_the_same_walk(void **state)
{
    struct fixture *fixture = *state;
    for (uint32_t round = 0; round < 252; round++) {
        uint32_t players = round < 168 ? 2 : 2 + round % 7;
        struct trial trial =
            generate(fixture->arena, names[round % COUNT_OF(names)], generate_settled_side(players), players, round);
        check_yards(&trial, true);
        check_starts_are_joined(&trial, round % COUNT_OF(names) == 3);
        check_all_is_reachable(&trial);
        check_fairness(&trial);
        check_trees_are_even(&trial);
        check_shares(&trial);
        demand(&trial, count_of(&trial, SCENERY_RELIC) >= 5);
        bool has_sea = round % COUNT_OF(names) == 2 || round % COUNT_OF(names) == 3;
        demand(&trial, !has_sea || count_of(&trial, SCENERY_FISH) >= 8 * (int32_t)players);
    }
}

static void cramped_maps_are_joined_and_share_what_fits(void **state)
{
    struct fixture *fixture = *state;
    struct random_stream random = {7};
    for (uint32_t round = 0; round < 126; round++) {
        int32_t side = round < 42 ? MAP_MIN_SIDE : 33 + (int32_t)random_next_below(&random, 60);
        struct trial trial = generate(fixture->arena, names[round % COUNT_OF(names)], side, 2 + round % 7, round);
        check_yards(&trial, true);
        check_starts_are_joined(&trial, round % COUNT_OF(names) == 3);
        check_all_is_reachable(&trial);
        check_shares(&trial);
        demand(&trial, count_of(&trial, SCENERY_BERRIES) && count_of(&trial, SCENERY_GOLD));
    }
}

static void a_large_map_feeds_large_armies(void **state)
{
    struct fixture *fixture = *state;
    for (size_t kind = 0; kind < 4; kind += 3) {
        struct trial trial = generate(fixture->arena, names[kind], 400, MAX_SEATS, 1);
        check_starts_are_joined(&trial, kind == 3);
        check_shares(&trial);
        demand(&trial, count_of(&trial, SCENERY_GOLD) >= (kind == 3 ? 40 : 100) * MAX_SEATS);
    }
}

static void the_largest_map_is_joined_and_shared(void **state)
{
    struct fixture *fixture = *state;
    struct trial trial = generate(fixture->arena, "rivers", MAP_MAX_SIDE, MAX_SEATS, 1);
    check_yards(&trial, true);
    check_starts_are_joined(&trial, false);
    check_shares(&trial);
}

static void allies_start_side_by_side(void **state)
{
    struct fixture *fixture = *state;
    struct trial trial = generate(fixture->arena, "plains", 96, 6, 3);
    struct map teamed;
    require(generate_settled_map(&teamed, fixture->arena, &trial.def, (const uint8_t[]){0, 1, 0, 1, 0, 1}, NULL));
    static const int32_t places[] = {0, 3, 1, 4, 2, 5};
    for (size_t seat = 0; seat < COUNT_OF(places); seat++)
        assert_memory_equal(&teamed.starts[seat], &trial.map.starts[places[seat]], sizeof(struct tile));
    assert_memory_equal(teamed.scenery, trial.map.scenery, (size_t)trial.tiles);
}

static void painted_land_gets_starts_and_keeps_its_ground(void **state)
{
    struct fixture *fixture = *state;
    for (uint32_t round = 0; round < 24; round++) {
        struct trial trial = generate(fixture->arena, names[round % COUNT_OF(names)], 144, 2 + round / 12, round);
        trial.map.height = 128;
        trial.tiles = 144 * 128;
        require(trial.map.scenery);
        memset(trial.map.scenery, SCENERY_NONE, (size_t)trial.tiles);
        uint8_t ground[144 * 128];
        memcpy(ground, trial.map.ground, sizeof ground);
        struct furnish_def def = {.players = trial.def.players, .seed = round, .is_painted = true};
        require(furnish_map(&trial.map, fixture->arena, &def, NULL, NULL));
        assert_memory_equal(ground, trial.map.ground, sizeof ground);
        check_yards(&trial, false);
        check_starts_are_joined(&trial, round % COUNT_OF(names) == 3);
        check_all_is_reachable(&trial);
        check_fairness(&trial);
        check_shares(&trial);
    }
}

static void painted_land_with_no_room_is_refused(void **state)
{
    struct fixture *fixture = *state;
    struct map map;
    require(map_init(&map, fixture->arena, 40, 32, NULL));
    for (int32_t dry = 0; dry <= 9; dry += 9) {
        map_paint(&map, (struct tile_box){{0, 0}, {39, 31}}, GROUND_WATER);
        if (dry)
            map_paint(&map, (struct tile_box){{1, 1}, {dry, dry}}, GROUND_GRASS);
        fyrd_error error;
        assert_false(
            furnish_map(&map, fixture->arena, &(struct furnish_def){.players = 2, .is_painted = true}, NULL, &error));
        assert_contains(error.message, "no room for 2 starts");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_player_has_the_same_at_about_the_same_walk),
        FIXTURE_TEST(cramped_maps_are_joined_and_share_what_fits),
        FIXTURE_TEST(a_large_map_feeds_large_armies),
        FIXTURE_TEST(the_largest_map_is_joined_and_shared),
        FIXTURE_TEST(allies_start_side_by_side),
        FIXTURE_TEST(painted_land_gets_starts_and_keeps_its_ground),
        FIXTURE_TEST(painted_land_with_no_room_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
