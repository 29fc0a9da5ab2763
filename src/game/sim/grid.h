// The neighbour grid: a copy of every moving unit, sorted by tile, with a bit for each occupied tile.
//
// It is built at the end of a tick, so it is the settled state that the next tick and the view read. Building and
// searching touch occupied tiles alone. The order within a tile means nothing unless the tile is crowded.
#ifndef FYRD_GAME_SIM_GRID_H
#define FYRD_GAME_SIM_GRID_H

#include "game/sim/components.h"
#include "game/sim/map.h"

enum {
    GRID_WINDOW = 56,  // the most tiles that one read of a plane covers
    GRID_CROWDED = 12, // a tile with more is sorted by id, and searches see only this many of it
};

// A plane has a bit for each tile. The words of a kind of plane that every team has are interleaved, so that building
// the grid writes one cache line for all eight.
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

struct grid_cell {
    uint32_t begin, end;
};

struct grid {
    struct body *bodies;
    uint32_t body_count;
    struct grid_cell *cells; // at grid_cell_index; valid where the tile is occupied
    uint64_t *planes[PLANE_COUNT];
    uint64_t *used_words; // a bit for each word of PLANE_OCCUPIED that is not zero
    uint32_t *crowded;    // the cells with more than GRID_CROWDED
    uint32_t crowded_count;
    uint32_t word_count;
    uint32_t row_tiles; // a multiple of 64
};

bool grid_init(struct grid *grid, fyrd_arena *arena, const struct map *map, uint32_t capacity);

static inline uint32_t grid_cell_index(const struct grid *grid, int32_t x, int32_t y)
{
    return (uint32_t)y * grid->row_tiles + (uint32_t)x;
}

static inline uint32_t grid_stride(uint32_t plane)
{
    return plane < PLANE_TEAM ? 1 : MAX_SEATS;
}

// The bits of `count` tiles from (x, y) eastward, all on the map, and at most GRID_WINDOW.
static inline uint64_t grid_window(const struct grid *grid, uint32_t plane, int32_t x, int32_t y, int32_t count)
{
    uint32_t cell = grid_cell_index(grid, x, y);
    const uint64_t *words = grid->planes[plane] + (size_t)(cell >> 6) * grid_stride(plane);
    uint64_t bits = words[0] >> (cell & 63) | words[grid_stride(plane)] << 1 << (~cell & 63);
    return bits & ((1ULL << count) - 1);
}

// The units on `count` tiles from (x, y) eastward, all on the map, and at most GRID_WINDOW.
static inline struct body_range grid_row(const struct grid *grid, int32_t x, int32_t y, int32_t count)
{
    uint64_t bits = grid_window(grid, PLANE_OCCUPIED, x, y, count);
    if (!bits)
        return (struct body_range){grid->bodies, grid->bodies};
    const struct grid_cell *cells = grid->cells + grid_cell_index(grid, x, y);
    return (struct body_range){grid->bodies + cells[__builtin_ctzll(bits)].begin,
                               grid->bodies + cells[63 - __builtin_clzll(bits)].end};
}

// The units on an occupied tile; if it is crowded, GRID_CROWDED of them, chosen by `salt`. This is what keeps every
// search bounded in a heap.
static inline struct body_range grid_sample(const struct grid *grid, int32_t x, int32_t y, uint32_t salt)
{
    struct grid_cell cell = grid->cells[grid_cell_index(grid, x, y)];
    if (cell.end - cell.begin > GRID_CROWDED) {
        cell.begin += salt % (cell.end - cell.begin - GRID_CROWDED + 1);
        cell.end = cell.begin + GRID_CROWDED;
    }
    return (struct body_range){grid->bodies + cell.begin, grid->bodies + cell.end};
}

#endif
