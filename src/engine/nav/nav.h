// Finding the way on a tile map that keeps changing: what is open, what is connected, and guides that lead to a goal.
//
// Calls that take a const nav may run on any number of threads at once, while no other call runs.
#ifndef FYRD_ENGINE_NAV_NAV_H
#define FYRD_ENGINE_NAV_NAV_H

#include <fyrd/memory.h>

#include "engine/core/fixed.h"

enum { NAV_MAX_SIDE = 2048, NAV_MAX_LAYERS = 4, NAV_MAX_TEAMS = 8, NAV_MAX_GUIDES = 65535, NAV_SURE_TILES = 6 };

struct nav;

struct nav_tile {
    int32_t x, y;
};

// Tiles, both ends included.
struct nav_box {
    struct nav_tile low, high;
};

// A way of moving.
struct nav_layer_def {
    uint8_t ground; // It crosses tiles whose ground has one of these bits. The bits mean what the caller likes.
    // The narrowest gap that it passes. 0 or 1: every such tile is open. 2: only those in a 2x2 square of them.
    // 3: only those at the centre of a 3x3 square, which keeps it a tile off every edge.
    uint8_t clearance;
};

struct nav_def {
    fyrd_arena *arena; // Holds everything, and must outlive the nav.
    int32_t width, height;
    const uint8_t *ground; // width * height, row by row; copied. NULL: all 0, which no layer crosses.
    struct nav_layer_def layers[NAV_MAX_LAYERS];
    uint32_t layer_count;
    uint32_t max_guides; // Alive at once. 0: 4,096.
};

// Who is asking.
struct nav_mover {
    uint8_t layer, team;
};

// Returns NULL, with the reason in `error`, if the definition is out of range or does not fit.
struct nav *nav_create(const struct nav_def *def, fyrd_error *error);

// The map ------------------------------------------------------------------------------------------------------------

// Gives the tiles of `box` (clipped to the map) this ground; 0 blocks them. `teams` has a bit for each team that may
// cross them, as at a gate; 0 lets all cross. Every query sees the change at once; guides are mended by nav_work.
void nav_edit(struct nav *nav, struct nav_box box, uint8_t ground, uint8_t teams);

// The first member of every nav, so that nav_is_open can be inline.
struct nav_open_bits {
    uint32_t width, height, row_words;
    const uint64_t *rows[NAV_MAX_LAYERS][NAV_MAX_TEAMS];
};

// False off the map.
static inline bool nav_is_open(const struct nav *nav, struct nav_mover mover, int32_t x, int32_t y)
{
    const struct nav_open_bits *bits = (const struct nav_open_bits *)(const void *)nav;
    if ((uint32_t)x >= bits->width || (uint32_t)y >= bits->height)
        return false;
    return bits->rows[mover.layer][mover.team][(uint32_t)y * bits->row_words + (uint32_t)x / 64] >> (x & 63) & 1;
}

// A quick look: whether the tile and the eight round it are open. It is false too where they straddle two words.
static inline bool nav_is_open_round(const struct nav *nav, struct nav_mover mover, int32_t x, int32_t y)
{
    const struct nav_open_bits *bits = (const struct nav_open_bits *)(const void *)nav;
    uint32_t left = (uint32_t)x - 1, top = (uint32_t)y - 1;
    if (left + 2 >= bits->width || top + 2 >= bits->height || x < 1 || y < 1)
        return false;
    const uint64_t *words = bits->rows[mover.layer][mover.team] + (size_t)top * bits->row_words + left / 64;
    return ((words[0] & words[bits->row_words] & words[2 * (size_t)bits->row_words]) >> left % 64 & 7) == 7;
}

static inline struct nav_tile nav_tile_at(struct vec position)
{
    return (struct nav_tile){fixed_floor(position.x), fixed_floor(position.y)};
}

static inline struct vec nav_centre(struct nav_tile tile)
{
    return (struct vec){fixed_from_int(tile.x) + FIXED_HALF, fixed_from_int(tile.y) + FIXED_HALF};
}

// Whether every tile that the segment crosses is open. Where it passes exactly through a corner, all four must be.
bool nav_line_clear(const struct nav *nav, struct nav_mover mover, struct vec from, struct vec to);

// Regions ------------------------------------------------------------------------------------------------------------

// A number that open tiles share just when a route joins them, until the next edit. 0: closed, or off the map.
uint32_t nav_region(const struct nav *nav, struct nav_mover mover, struct nav_tile tile);

static inline bool nav_connected(const struct nav *nav, struct nav_mover mover, struct nav_tile a, struct nav_tile b)
{
    uint32_t region = nav_region(nav, mover, a);
    return region != 0 && region == nav_region(nav, mover, b);
}

// Of the tiles that can be reached from `from`, the nearest to `goal`, which may be off the map. A closed `from` stands
// for the open tile nearest to it. Returns `from` if the layer has no open tile.
struct nav_tile nav_nearest_reachable(const struct nav *nav, struct nav_mover mover, struct nav_tile from,
                                      struct nav_tile goal);

// Guides -------------------------------------------------------------------------------------------------------------

// The way to one goal, shared by any number of units. It has a generation, so a stale one is safe to use; 0 is none.
typedef uint32_t nav_guide;

struct nav_request {
    struct nav_mover mover;
    struct vec goal;       // If `from` cannot reach it, the guide leads to the nearest tile that it can.
    struct vec from;       // Where one member stands.
    uint32_t members;      // 0 counts as 1.
    struct nav_box spread; // Round all the members. Ignored for one.
};

// Searches nothing yet. Returns 0 if all guides are taken: ask again later.
nav_guide nav_request(struct nav *nav, const struct nav_request *request);

// A stale guide or 0 is allowed.
void nav_release(struct nav *nav, nav_guide handle);

// Once a tick: serves waiting guides in turn, and mends those that edits have broken, for about `node_budget` nodes.
void nav_work(struct nav *nav, uint32_t node_budget);

enum nav_status {
    NAV_PENDING,     // Not searched this far yet. The waypoint is the goal, whatever lies between.
    NAV_GO,          // Walk straight to the waypoint, and ask again before reaching it or on the way.
    NAV_LAST,        // The same, and the waypoint is the guide's end: the goal, or the nearest reachable tile's centre.
    NAV_LOST,        // The guide does not cover this position: call nav_extend. The waypoint is as for NAV_PENDING.
    NAV_UNREACHABLE, // No route joins this position to the guide's end, or the guide is stale: request another.
};

struct nav_step {
    enum nav_status status;
    struct vec waypoint;
    fixed remaining; // Roughly how far the end is along the way, at most 32,767 tiles.
};

// Where a unit at `position` goes next. `*progress` is the unit's own note of its place: 0 with each new guide.
// The line to the waypoint is clear for NAV_SURE_TILES; all of it was, a few calls ago at most. From a closed tile, the
// waypoint is the nearest open one.
struct nav_step nav_next(const struct nav *nav, nav_guide handle, struct vec position, uint32_t *progress);

// Has nav_work cover `position` too. Cheap, and harmless to repeat; the order of calls between two nav_works is free.
void nav_extend(struct nav *nav, nav_guide handle, struct vec position);

// Totals since creation, over every kind of search.
struct nav_counters {
    uint64_t searches, nodes;
    uint32_t guides; // Alive now.
};

struct nav_counters nav_counters(const struct nav *nav);

#endif
