// The neighbour grid: a copy of every moving unit, sorted by tile, with a bit for each occupied tile.
//
// It is built at the end of a tick, so it is the settled state that the next tick and the view read. Building it
// skips empty ground, 64 tiles at a time. The order within a tile means nothing unless the tile is crowded.
#ifndef FYRD_GAME_SIM_GRID_H
#define FYRD_GAME_SIM_GRID_H

#include <stdatomic.h>

#include "game/sim/components.h"
#include "game/sim/map.h"

enum {
    GRID_WINDOW = 56,  // the most tiles that one read of a plane covers
    GRID_CROWDED = 12, // a tile with more is sorted by id, and searches see only this many of it
};

// A plane has a bit for each tile. Its words run down the map, so that the rows of a search share a few cache lines.
enum grid_plane {
    PLANE_OCCUPIED,
    PLANE_STIRRING,                         // by a unit that is not still
    PLANE_TEAM,                             // and the next seven
    PLANE_HOSTILE = PLANE_TEAM + MAX_SEATS, // to the team, and the next seven
    PLANE_COUNT = PLANE_HOSTILE + MAX_SEATS,
};

struct body {
    struct vec position;
    uint32_t index; // of its entity: see fyrd_ecs_entity_at
    struct motion motion;
};

struct body_range {
    const struct body *begin, *end;
};

// A tile's bodies begin at its word's start plus its own offset, and end where the next tile's begin.
struct grid {
    struct body *bodies;
    uint32_t body_count;
    uint32_t *offsets; // at grid_cell_index; all 0 in a word with no bodies
    uint32_t *starts;  // by row, for each of its words and one more; all 0 in a row with no bodies
    uint64_t *planes[PLANE_COUNT];
    uint32_t row_words, column_words;
    int32_t height;

    // For building it.
    struct grid_line *lines; // by row
    uint32_t *places;        // by part and row
    struct body *spare;      // touched only by very long rows
    uint32_t *crowded;       // the tiles with more than GRID_CROWDED, as y << 16 | x
    atomic_uint crowded_count;
};

bool grid_init(struct grid *grid, fyrd_arena *arena, const struct map *map, uint32_t capacity);

static inline uint32_t grid_cell_index(const struct grid *grid, int32_t x, int32_t y)
{
    return (uint32_t)y * grid->row_words * 64 + (uint32_t)x;
}

static inline const uint64_t *grid_word(const struct grid *grid, uint32_t plane, int32_t x, int32_t y)
{
    return grid->planes[plane] + (uint32_t)x / 64 * grid->column_words + y;
}

// The bits of `count` tiles from (x, y) eastward, all on the map, and at most GRID_WINDOW.
static inline uint64_t grid_window(const struct grid *grid, uint32_t plane, int32_t x, int32_t y, int32_t count)
{
    const uint64_t *words = grid_word(grid, plane, x, y);
    uint64_t bits = words[0] >> (x & 63) | words[grid->column_words] << 1 << (~x & 63);
    return bits & ((1ULL << count) - 1);
}

// A bit for each row of the box, from its top, in which the plane has any. Its sides are at most GRID_WINDOW.
static inline uint64_t grid_rows_with(const struct grid *grid, uint32_t plane, struct tile_box box)
{
    const uint64_t *west = grid_word(grid, plane, box.from.x, box.from.y), *east = west + grid->column_words;
    uint64_t tiles = (2ULL << (box.to.x - box.from.x)) - 1;
    uint64_t in_west = tiles << (box.from.x & 63), in_east = tiles >> 1 >> (~box.from.x & 63);
    east = in_east ? east : west;
    uint64_t rows = 0;
    for (int32_t row = box.to.y - box.from.y; row >= 0; row--)
        rows = rows * 2 + (((west[row] & in_west) | (east[row] & in_east)) != 0);
    return rows;
}

// Goes down the map over runs of tiles that lie one under another.
struct grid_cursor {
    const struct body *bodies;
    const uint32_t *starts, *offsets;
    size_t words, tiles, row_words; // from a run's beginning to its end, and of the map
};

// The first run is `count` tiles from (x, y) eastward, all on the map.
static inline struct grid_cursor grid_cursor_at(const struct grid *grid, int32_t x, int32_t y, int32_t count)
{
    return (struct grid_cursor){.bodies = grid->bodies,
                                .starts = grid->starts + (uint32_t)y * (grid->row_words + 1) + (uint32_t)x / 64,
                                .offsets = grid->offsets + grid_cell_index(grid, x, y),
                                .words = ((uint32_t)x % 64 + (uint32_t)count) / 64,
                                .tiles = (uint32_t)count,
                                .row_words = grid->row_words};
}

static inline struct body_range grid_cursor_next(struct grid_cursor *cursor)
{
    struct body_range range = {cursor->bodies + (cursor->starts[0] + cursor->offsets[0]),
                               cursor->bodies + (cursor->starts[cursor->words] + cursor->offsets[cursor->tiles])};
    cursor->starts += cursor->row_words + 1;
    cursor->offsets += cursor->row_words * 64;
    return range;
}

// The units on one such run.
static inline struct body_range grid_row(const struct grid *grid, int32_t x, int32_t y, int32_t count)
{
    struct grid_cursor cursor = grid_cursor_at(grid, x, y, count);
    return grid_cursor_next(&cursor);
}

// The units on a tile; if it is crowded, GRID_CROWDED of them, chosen by `salt`. This is what keeps every search
// bounded in a heap.
static inline struct body_range grid_sample(const struct grid *grid, int32_t x, int32_t y, uint32_t salt)
{
    struct body_range range = grid_row(grid, x, y, 1);
    if (range.end - range.begin > GRID_CROWDED) {
        range.begin += salt % (uint32_t)(range.end - range.begin - GRID_CROWDED + 1);
        range.end = range.begin + GRID_CROWDED;
    }
    return range;
}

static inline struct grid_cursor grid_cursor_round(const struct grid *grid, struct tile tile)
{
    return grid_cursor_at(grid, max_i32(tile.x - 1, 0), clamp_i32(tile.y - 1, 0, grid->height - 3), 0);
}

// These two fetch what a look at the tiles round one will read: see turns.h.
static inline void grid_fetch_indexes(const struct grid *grid, struct tile tile)
{
    struct grid_cursor cursor = grid_cursor_round(grid, tile);
    for (size_t row = 0; row < 3; row++)
        __builtin_prefetch(cursor.offsets + row * cursor.row_words * 64);
}

static inline void grid_fetch_bodies(const struct grid *grid, struct tile tile)
{
    struct grid_cursor cursor = grid_cursor_round(grid, tile);
    for (size_t row = 0; row < 3; row++) {
        const struct body *first = grid_cursor_next(&cursor).begin;
        __builtin_prefetch(first);
        __builtin_prefetch((const char *)first + CACHE_LINE);
    }
}

#endif
