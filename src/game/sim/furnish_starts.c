// Chooses the starts of a painted map: each in the middle of an equal share of the land.
#include "game/sim/furnish_local.h"

enum {
    ROUNDS = 12,
    ROOMY = 10,                         // tiles of dry land round a start, beyond which more is no better
    LEAST_APART = 2 * FURNISH_YARD + 1, // along an axis
    MOST_SAMPLES = 20000,
};

// How many tiles it is from each tile to ground that cannot be built on, or past the edge.
static void measure_clearance(const struct estate *estate, uint8_t *clearance)
{
    const struct map *map = estate->map;
    for (int32_t i = 0; i < estate->tiles; i++)
        clearance[i] = ground_is_dry(map->ground[i]) ? ROOMY : 0;
    for (int32_t way = 1; way >= -1; way -= 2)
        for (int32_t i = way > 0 ? 0 : estate->tiles - 1; i >= 0 && i < estate->tiles; i += way) {
            struct tile tile = estate_tile(estate, i);
            for (int32_t before = 0; before < 4; before++) {
                int32_t x = tile.x + (before % 3 - 1) * way;
                int32_t y = tile.y + (before / 3 - 1) * way;
                int32_t beside = map_contains(map, x, y) ? clearance[map_index(map, x, y)] : 0;
                clearance[i] = (uint8_t)min_i32(clearance[i], beside + 1);
            }
        }
}

// Finds the largest land and, if it is on the main sea, the others there that are at least a third its size. Leaves
// their tiles in `order`.
static void find_homelands(struct estate *estate)
{
    // Each land's size goes in `distance`, and whether it has a berth in `owner`.
    survey_begin(estate, PASSAGE_GROUND);
    int32_t largest = -1;
    for (int32_t i = 0; i < estate->tiles; i++) {
        if (!estate->open[i] || estate->distance[i] != UNREACHED)
            continue;
        int32_t first = estate->reached;
        survey_from(estate, i, NOBODY);
        survey_run(estate, -1);
        bool has_berth = false;
        for (int32_t j = first; j < estate->reached && !has_berth; j++)
            has_berth = survey_berth(estate, estate->order[j]) >= 0;
        for (int32_t j = first; j < estate->reached; j++) {
            estate->distance[estate->order[j]] = estate->reached - first;
            estate->owner[estate->order[j]] = has_berth;
        }
        if (largest < 0 || estate->distance[i] > estate->distance[largest])
            largest = i;
    }
    if (largest >= 0 && !estate->owner[largest]) {
        survey_begin(estate, PASSAGE_GROUND);
        survey_from(estate, largest, NOBODY);
        survey_run(estate, -1);
        return;
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < estate->reached; i++) {
        int32_t index = estate->order[i];
        if (estate->owner[index] && 3 * estate->distance[index] >= estate->distance[largest])
            estate->order[kept++] = index;
    }
    estate->reached = kept;
}

static int32_t nearest_of(const struct tile *hearts, int32_t count, struct tile tile)
{
    int32_t nearest = 0;
    for (int32_t i = 1; i < count; i++)
        if (tiles_apart_squared(tile, hearts[i]) < tiles_apart_squared(tile, hearts[nearest]))
            nearest = i;
    return nearest;
}

// Lloyd's algorithm, from points that are each as far as can be from those before.
static void share_out(struct estate *estate, struct tile *hearts)
{
    int32_t stride = estate->reached / MOST_SAMPLES + 1;
    hearts[0] = estate_tile(estate, estate->order[estate_draw(estate, estate->reached)]);
    for (int32_t seat = 1; seat < estate->players; seat++)
        for (int32_t i = 0, furthest = -1; i < estate->reached; i += stride) {
            struct tile tile = estate_tile(estate, estate->order[i]);
            int32_t apart = tiles_apart_squared(tile, hearts[nearest_of(hearts, seat, tile)]);
            if (apart > furthest) {
                furthest = apart;
                hearts[seat] = tile;
            }
        }
    for (int32_t round = 0; round < ROUNDS; round++) {
        struct tile sums[MAX_SEATS] = {0};
        int32_t counts[MAX_SEATS] = {0};
        for (int32_t i = 0; i < estate->reached; i += stride) {
            struct tile tile = estate_tile(estate, estate->order[i]);
            int32_t seat = nearest_of(hearts, estate->players, tile);
            sums[seat] = (struct tile){sums[seat].x + tile.x, sums[seat].y + tile.y};
            counts[seat]++;
        }
        for (int32_t seat = 0; seat < estate->players; seat++)
            if (counts[seat])
                hearts[seat] = (struct tile){sums[seat].x / counts[seat], sums[seat].y / counts[seat]};
    }
}

// The tile near `heart` with the most room, and out of the woods if it can be.
static bool choose_near(struct estate *estate, const uint8_t *clearance, int32_t seat, struct tile heart)
{
    struct tile *starts = estate->map->starts;
    int32_t least = INT32_MAX;
    struct tile best = {0, 0};
    for (int32_t i = 0; i < estate->reached; i++) {
        int32_t index = estate->order[i];
        if (clearance[index] <= FURNISH_YARD)
            continue;
        struct tile tile = estate_tile(estate, index);
        int32_t cost = tiles_apart_squared(tile, heart) + 60 * (ROOMY - clearance[index]) +
                       (estate->map->ground[index] == GROUND_FOREST ? 150 : 0) +
                       (estate->map->scenery[index] != SCENERY_NONE ? 150 : 0);
        for (int32_t other = 0; other < seat && cost < least; other++)
            if (max_i32(abs_i32(tile.x - starts[other].x), abs_i32(tile.y - starts[other].y)) < LEAST_APART)
                cost = INT32_MAX;
        if (cost < least) {
            least = cost;
            best = tile;
        }
    }
    starts[seat] = best;
    return least < INT32_MAX;
}

static bool comes_before(struct vec a, struct vec b)
{
    bool a_is_below = a.y > 0 || (a.y == 0 && a.x > 0);
    bool b_is_below = b.y > 0 || (b.y == 0 && b.x > 0);
    return a_is_below != b_is_below ? a_is_below : vec_cross(a, b) > 0;
}

static void sort_round_the_middle(struct tile *hearts, int32_t count)
{
    struct vec sum = {0, 0};
    for (int32_t i = 0; i < count; i++)
        sum = (struct vec){sum.x + hearts[i].x, sum.y + hearts[i].y};
    for (int32_t i = 0; i < count; i++)
        for (int32_t j = i + 1; j < count; j++)
            if (comes_before((struct vec){hearts[j].x * count - sum.x, hearts[j].y * count - sum.y},
                             (struct vec){hearts[i].x * count - sum.x, hearts[i].y * count - sum.y})) {
                struct tile swapped = hearts[i];
                hearts[i] = hearts[j];
                hearts[j] = swapped;
            }
}

bool starts_choose(struct estate *estate)
{
    find_homelands(estate);
    if (!estate->reached)
        return false;
    struct tile hearts[MAX_SEATS] = {0};
    share_out(estate, hearts);
    sort_round_the_middle(hearts, estate->players);
    uint8_t *clearance = estate->open;
    measure_clearance(estate, clearance);
    int32_t first = estate_draw(estate, estate->players);
    for (int32_t seat = 0; seat < estate->players; seat++)
        if (!choose_near(estate, clearance, seat, hearts[(first + seat) % estate->players]))
            return false;
    return true;
}
