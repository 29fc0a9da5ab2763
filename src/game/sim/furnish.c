// What every player gets on a map, and in what order it is placed: the most needed first.
#include <string.h>

#include "engine/core/error.h"
#include "game/sim/furnish_local.h"

enum {
    FULL_ROOM = 24,   // half the way to a neighbour, with which distances are as the tables give them
    TOWN_RADIUS = 11, // kept free of woods
    HOME_LAND = 2000, // tiles, which the tables below furnish
    LAND_AN_OUTPOST = 550,
    MOST_OUTPOSTS = 96,
    LEAST_RELICS = 5,
    SEA_A_SHOAL = 90,
    MOST_SHOALS = 150,
};

// clang-format off
static const struct holding staples[] = {
    //              tiles distance spacing
    {SCENERY_BERRIES,  6,    9,      0},
    {SCENERY_GOLD,     7,   12,      9},
    {SCENERY_STONE,    5,   15,      9},
    {SCENERY_SHEEP,    4,    6,      4},
};
static const struct holding comforts[] = {
    {SCENERY_GOLD,     4,   22,     10},
    {SCENERY_BOAR,     1,   16,      6},
    {SCENERY_DEER,     4,   19,      7},
    {SCENERY_STONE,    4,   23,     10},
    {SCENERY_GOLD,     4,   27,     10},
    {SCENERY_BOAR,     1,   18,      7},
    {SCENERY_SHEEP,    2,   17,      6},
    {SCENERY_SHEEP,    2,   21,      6},
    {SCENERY_OAK,      1,    5,      3},
    {SCENERY_OAK,      1,    6,      4},
    {SCENERY_BIRCH,    1,    6,      4},
    {SCENERY_OAK,      1,    8,      4},
};
// On large maps, in turn and ever further out.
static const struct holding outposts[] = {
    {SCENERY_GOLD,     7,    0,     14},
    {SCENERY_STONE,    5,    0,     14},
    {SCENERY_GOLD,     6,    0,     14},
    {SCENERY_BERRIES,  6,    0,     12},
    {SCENERY_GOLD,     7,    0,     14},
    {SCENERY_DEER,     4,    0,     12},
};
static const struct holding prizes[] = {
    {SCENERY_GOLD,     5,   32,     12},
    {SCENERY_STONE,    4,   32,     12},
};
static const struct holding relic = {SCENERY_RELIC, 1, 30, CROWD_REACH};
// clang-format on

static bool begin_estate(struct estate *estate, fyrd_arena *arena)
{
    size_t tiles = (size_t)estate->tiles;
    uint8_t **bytes[] = {&estate->use,      &estate->crowding, &estate->sea,
                         &estate->overseas, &estate->open,     &estate->owner};
    int32_t **words[] = {&estate->distance,        &estate->order,
                         &estate->queues[0].tiles, &estate->queues[0].distances,
                         &estate->queues[1].tiles, &estate->queues[1].distances};
    for (size_t i = 0; i < COUNT_OF(bytes); i++) {
        *bytes[i] = FYRD_PUSH(arena, uint8_t, tiles);
        *words[i] = FYRD_RESERVE(arena, int32_t, tiles);
        if (!*bytes[i] || !*words[i])
            return false;
    }
    memset(estate->crowding, CROWD_REACH, tiles);
    return true;
}

static void measure_room(struct estate *estate)
{
    const struct tile *starts = estate->map->starts;
    int32_t least = estate->tiles / estate->players;
    for (int32_t seat = 0; seat < estate->players; seat++)
        for (int32_t other = 0; other < seat; other++)
            least = min_i32(least, tiles_apart_squared(starts[seat], starts[other]));
    estate->room = (int32_t)sqrt_u64((uint64_t)least) / 2;
    estate->scale = clamp_i32(100 * estate->room / FULL_ROOM, 35, 100);
}

static void clear_town(struct estate *estate, struct tile start)
{
    int32_t radius = estate_scaled(estate, TOWN_RADIUS);
    struct tile_box box = estate_square(estate, start, radius);
    for (int32_t y = box.from.y; y <= box.to.y; y++)
        for (int32_t x = box.from.x; x <= box.to.x; x++)
            if (tiles_apart_squared((struct tile){x, y}, start) <= radius * radius)
                sites_clear(estate, (struct tile){x, y}, 0, USE_OPEN);
    sites_clear(estate, start, FURNISH_YARD, USE_YARD | USE_OPEN);
}

// Keeps a way open between two starts, felling trees only if there is none. Returns false if water or rock parts them.
static bool join(struct estate *estate, struct tile from, struct tile to)
{
    static const enum passage passages[] = {PASSAGE_WALK_WIDE, PASSAGE_GROUND_WIDE, PASSAGE_GROUND};
    int32_t goal = estate_index(estate, to);
    for (size_t i = 0; i < COUNT_OF(passages); i++) {
        survey_begin(estate, passages[i]);
        survey_from(estate, estate_index(estate, from), 0);
        survey_run(estate, goal);
        if (estate->distance[goal] != UNREACHED) {
            sites_clear_way(estate, goal, USE_OPEN | USE_ROUTE);
            return true;
        }
    }
    return false;
}

// Opens a way from each start to the nearest place for a dock on its own land, and a beach there. Returns how many
// players have one. It also notes the land that no start is on.
static int32_t open_harbours(struct estate *estate, int32_t *berths)
{
    survey_from_starts(estate, PASSAGE_GROUND);
    for (int32_t i = 0; i < estate->tiles; i++)
        estate->overseas[i] = estate->open[i] && estate->distance[i] == UNREACHED;
    int32_t found = 0;
    for (int32_t seat = 0; seat < estate->players; seat++)
        berths[seat] = -1;
    // A pond is no sea.
    if (estate->sea_size < estate->tiles / 50)
        return 0;
    for (int32_t i = 0; i < estate->reached && found < estate->players; i++) {
        int32_t index = estate->order[i];
        int32_t *berth = &berths[estate->owner[index]];
        if (*berth >= 0 || survey_berth(estate, index) < 0)
            continue;
        *berth = survey_berth(estate, index);
        sites_clear_way(estate, index, USE_OPEN | USE_ROUTE);
        sites_clear(estate, estate_tile(estate, index), estate_scaled(estate, 3), USE_OPEN);
        found++;
    }
    return found;
}

// Returns the least land that a player has.
static int32_t measure_land(struct estate *estate)
{
    int32_t land[MAX_SEATS] = {0};
    for (int32_t i = 0; i < estate->reached; i++)
        land[estate->owner[estate->order[i]]]++;
    int32_t least = land[0];
    int32_t most = 1;
    for (int32_t seat = 0; seat < estate->players; seat++) {
        least = min_i32(least, land[seat]);
        most = max_i32(most, land[seat]);
    }
    estate->report.evenness = 100 * least / most;
    return least;
}

// Returns whether some of each was given.
static bool give(struct estate *estate, const struct holding *holdings, size_t count)
{
    bool gave_all = true;
    for (size_t i = 0; i < count; i++) {
        struct holding holding = holdings[i];
        holding.distance = (int16_t)max_i32(estate_scaled(estate, holding.distance), 5);
        holding.spacing = (uint8_t)estate_scaled(estate, holding.spacing);
        bool is_whole = sites_give_all(estate, holding);
        bool is_given = is_whole;
        while (!is_given && holding.count > 1) {
            holding.count = (uint8_t)((holding.count + 1) / 2);
            is_given = sites_give_all(estate, holding);
        }
        estate->report.left_out += !is_whole;
        gave_all &= is_given;
    }
    return gave_all;
}

static void give_outposts(struct estate *estate, int32_t land)
{
    int32_t count = clamp_i32((land - HOME_LAND) / LAND_AN_OUTPOST, 0, MOST_OUTPOSTS);
    for (int32_t i = 0; i < count; i++) {
        // Each takes the next equal part of a disc of the land's area.
        struct holding holding = outposts[i % (int32_t)COUNT_OF(outposts)];
        holding.distance = (int16_t)sqrt_u64((uint64_t)(HOME_LAND + (int64_t)(land - HOME_LAND) * i / count) / 3);
        sites_give_all(estate, holding);
    }
}

// Notes the borders, and carries the search on to land overseas where a ship can put in.
static void find_neutral_ground(struct estate *estate, bool by_sea)
{
    int32_t width = estate->map->width;
    for (int32_t i = 0; i < estate->reached; i++) {
        int32_t index = estate->order[i];
        struct tile tile = estate_tile(estate, index);
        int32_t beside[] = {tile.x + 1 < width ? index + 1 : index, index >= width ? index - width : index};
        for (size_t j = 0; j < COUNT_OF(beside); j++) {
            if (estate->distance[beside[j]] == UNREACHED || estate->owner[beside[j]] == estate->owner[index])
                continue;
            struct tile_box box = estate_square(estate, tile, 4);
            for (int32_t y = box.from.y; y <= box.to.y; y++)
                for (int32_t x = box.from.x; x <= box.to.x; x++)
                    estate->use[y * width + x] |= USE_BORDER;
        }
    }
    for (int32_t i = 0; i < estate->tiles && by_sea; i++)
        if (estate->overseas[i] && estate->open[i] && survey_berth(estate, i) >= 0)
            survey_from(estate, i, NOBODY);
    survey_run(estate, -1);
}

static void give_prizes(struct estate *estate, int32_t land)
{
    for (int32_t placed = 0; placed < LEAST_RELICS; placed += estate->players)
        estate->report.left_out += !sites_give_neutral(estate, relic);
    for (int32_t round = 0; round < clamp_i32(land / (3 * HOME_LAND), 1, 8); round++)
        for (size_t i = 0; i < COUNT_OF(prizes); i++)
            sites_give_neutral(estate, prizes[i]);
}

// A few shoals are near each player's harbour, and the rest ever further off the whole of his coast.
static void give_fish(struct estate *estate, const int32_t *berths)
{
    enum { NEAR_SHOALS = 5 };
    uint8_t *coast = estate->overseas; // no longer needed
    memset(coast, NOBODY, (size_t)estate->tiles);
    for (int32_t i = estate->reached - 1; i >= 0; i--) {
        int32_t berth = survey_berth(estate, estate->order[i]);
        if (berth >= 0)
            coast[berth] = estate->owner[estate->order[i]];
    }
    survey_begin(estate, PASSAGE_SAIL_WIDE);
    for (int32_t seat = 0; seat < estate->players; seat++)
        if (estate->distance[berths[seat]] == UNREACHED)
            survey_from(estate, berths[seat], (uint8_t)seat);
    survey_run(estate, -1);
    for (int32_t i = 0; i < NEAR_SHOALS; i++)
        sites_give_all(estate, (struct holding){SCENERY_FISH, 1, (int16_t)(5 + 2 * i), 5});

    survey_begin(estate, PASSAGE_SAIL_WIDE);
    for (int32_t i = 0; i < estate->tiles; i++)
        if (coast[i] != NOBODY)
            survey_from(estate, i, coast[i]);
    survey_run(estate, -1);
    int32_t count = min_i32(estate->sea_size / estate->players / SEA_A_SHOAL, MOST_SHOALS);
    for (int32_t i = 0; i < count; i++)
        sites_give_all(estate, (struct holding){SCENERY_FISH, 1, (int16_t)(2 + i % 7), 9});
}

// Fills the gaps in woods that nobody can walk to.
static void close_gaps(struct estate *estate)
{
    struct map *map = estate->map;
    survey_from_starts(estate, PASSAGE_WALK);
    for (int32_t i = 0; i < estate->tiles; i++)
        if (estate->open[i] && estate->distance[i] == UNREACHED && !estate->overseas[i] &&
            map->ground[i] == GROUND_FOREST)
            map->scenery[i] = SCENERY_OAK;
}

// Starts go round the map in order, so each team takes the next few.
static void seat_teams_together(struct map *map, const uint8_t *teams, int32_t players)
{
    struct tile starts[MAX_SEATS];
    memcpy(starts, map->starts, sizeof starts);
    for (int32_t seat = 0; seat < players; seat++) {
        int32_t place = 0;
        for (int32_t other = 0; other < players; other++)
            place += teams[other] < teams[seat] || (teams[other] == teams[seat] && other < seat);
        map->starts[seat] = starts[place];
    }
}

static void furnish(struct estate *estate, enum furnishing needs)
{
    const struct tile *starts = estate->map->starts;
    measure_room(estate);
    for (int32_t seat = 0; seat < estate->players; seat++)
        clear_town(estate, starts[seat]);
    bool by_land = true;
    for (int32_t seat = 0; seat < estate->players - (estate->players == 2); seat++)
        by_land &= join(estate, starts[seat], starts[(seat + 1) % estate->players]);
    if (needs == FURNISH_STARTS)
        return;
    int32_t berths[MAX_SEATS];
    bool all_have_harbours = open_harbours(estate, berths) == estate->players;
    estate->report.is_joined = by_land || all_have_harbours;
    int32_t land = measure_land(estate);

    survey_from_starts(estate, PASSAGE_WALK);
    estate->report.has_staples = give(estate, staples, COUNT_OF(staples));
    survey_from_starts(estate, PASSAGE_GROUND);
    for (int32_t wood = 0; wood < 2; wood++)
        woods_give_all(estate, min_i32(land / 14, 75), max_i32(estate_scaled(estate, 15 + wood), 6));
    survey_from_starts(estate, PASSAGE_WALK);
    give(estate, comforts, COUNT_OF(comforts));
    give_outposts(estate, land);
    find_neutral_ground(estate, !by_land);
    give_prizes(estate, land);
    survey_from_starts(estate, PASSAGE_GROUND);
    woods_even_out(estate, min_i32(land / 5, 320));
    close_gaps(estate);
    if (all_have_harbours)
        give_fish(estate, berths);
}

bool furnish_map(struct map *map, fyrd_arena *arena, const struct furnish_def *def, struct furnish_report *report,
                 fyrd_error *error)
{
    if (def->players < 1 || def->players > MAX_SEATS)
        return error_set(error, FYRD_ERROR_LIMIT, "a map is for at most %d players, not %u", MAX_SEATS, def->players);
    fyrd_mark mark = fyrd_arena_mark(arena);
    struct estate estate = {.map = map,
                            .tiles = map->width * map->height,
                            .players = (int32_t)def->players,
                            .is_painted = def->is_painted,
                            .random = {random_mix(def->seed ^ 0xF0121511)}};
    bool is_done =
        begin_estate(&estate, arena) ||
        error_set(error, FYRD_ERROR_MEMORY, "not enough memory to place resources on a map of %d by %d tiles",
                  map->width, map->height);
    if (is_done)
        survey_sea(&estate);
    if (is_done && def->is_painted && !def->has_objects)
        woods_plant_floor(&estate);
    if (is_done && def->is_painted && def->needs != FURNISH_TREES)
        is_done = starts_choose(&estate) ||
                  error_set(error, FYRD_ERROR_INVALID,
                            "there is no room for %u starts: each needs %d by %d tiles of grass, dirt, sand or forest",
                            def->players, 2 * FURNISH_YARD + 1, 2 * FURNISH_YARD + 1);
    if (is_done && def->has_objects)
        for (int32_t seat = 0; seat < estate.players; seat++)
            sites_clear(&estate, map->starts[seat], FURNISH_YARD, USE_YARD);
    else if (is_done && def->needs != FURNISH_TREES)
        furnish(&estate, def->needs);
    if (is_done && def->teams)
        seat_teams_together(map, def->teams, estate.players);
    if (report)
        *report = estate.report;
    fyrd_arena_rewind(arena, mark);
    return is_done;
}
