// The neighbour grid: a copy of every moving unit, sorted by tile and then by id, with a bit for each occupied tile.
//
// It is brought up to date at the end of a tick, so it is the settled state that the next tick and the view read. A
// copy takes its step by itself. Whoever changes a unit's position or motion in any other way, or puts it on the map or
// takes it off, must tell the grid.
#ifndef FYRD_GAME_SIM_GRID_H
#define FYRD_GAME_SIM_GRID_H

#include "engine/core/prefetch.h"
#include "engine/core/shared_count.h"
#include "game/sim/components.h"
#include "game/sim/dots.h"
#include "game/sim/map.h"

enum {
    GRID_WINDOW = 56,  // the most tiles that one read of a plane covers
    GRID_CROWDED = 12, // searches see only this many of a tile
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

// A body's next motion, from steering.
struct swerve {
    uint32_t body;
    struct motion motion;
};

// A tile's bodies begin at its word's start plus its own offset, and end where the next tile's begin.
struct grid {
    struct body *bodies;
    uint16_t *dots; // for each body, and DOT_LANES more that mean nothing
    uint32_t body_count, capacity;
    uint32_t *offsets; // at grid_cell_index
    uint32_t *starts;  // for every 64 of those
    uint64_t *planes[PLANE_COUNT];
    uint32_t row_words, column_words;
    int32_t height;

    // For keeping it up to date.
    struct body *spare; // the next tick's bodies
    uint32_t *cells;    // by entity index: the cell that its body is in, plus one; or 0
    uint32_t *stale;    // the entity indexes whose bodies are to be made afresh
    uint64_t *is_stale; // a bit for each of those
    struct swerve *swerves;
    struct merge *merge; // while one runs
    struct shared_count stale_count;
    struct shared_count swerve_count;
};

struct world;

bool grid_init(struct grid *grid, fyrd_arena *arena, const struct map *map, uint32_t unit_capacity,
               uint32_t entity_capacity);

// Has the entity's body made afresh, or dropped, by the next grid_tick or grid_settle. Safe on any thread.
void grid_note(struct grid *grid, fyrd_entity entity);

// An entity's motion to write to, noted; or NULL if it has none.
struct motion *grid_edit_motion(struct world *world, fyrd_entity entity);

static inline bool motion_stirs(const struct motion *motion)
{
    return (motion->step_x | motion->step_y | (motion->gait == GAIT_WALKING)) != 0;
}

// Whether the planes would stay as they are.
static inline bool grid_can_swerve(const struct body *body, const struct motion *motion)
{
    return (body->motion.team == motion->team) & (motion_stirs(&body->motion) == motion_stirs(motion));
}

// Cheaper than notes, where grid_can_swerve. Once a tick for a body, on any thread.
void grid_swerve(struct grid *grid, const struct swerve *swerves, uint32_t count);

// Flushes the ECS and takes in what has been noted, with no step. Not between movement and grid_tick.
void grid_settle(struct world *world);

// Likewise, as if everything had been noted: for a load.
void grid_rebuild(struct world *world);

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

// The place in `bodies` at which a cell's begin.
static inline uint32_t grid_cell_start(const struct grid *grid, uint32_t cell)
{
    return grid->starts[cell / 64] + grid->offsets[cell];
}

// The units on `count` tiles from (x, y) eastward, all on the map.
static inline struct body_range grid_row(const struct grid *grid, int32_t x, int32_t y, int32_t count)
{
    uint32_t cell = grid_cell_index(grid, x, y);
    return (struct body_range){grid->bodies + grid_cell_start(grid, cell),
                               grid->bodies + grid_cell_start(grid, cell + (uint32_t)count)};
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

static inline uint32_t grid_corner_round(const struct grid *grid, struct tile tile)
{
    return grid_cell_index(grid, max_i32(tile.x - 1, 0), clamp_i32(tile.y - 1, 0, grid->height - 3));
}

// These two fetch what a look at the tiles round one will read: see turns.h.
static inline void grid_fetch_indexes(const struct grid *grid, struct tile tile)
{
    const uint32_t *offsets = grid->offsets + grid_corner_round(grid, tile);
    for (size_t row = 0; row < 3; row++, offsets += (size_t)grid->row_words * 64) {
        prefetch(offsets);
        prefetch_beside(offsets, 3 * sizeof *offsets);
    }
}

static inline void grid_fetch_dots(const struct grid *grid, struct tile tile)
{
    for (uint32_t row = 0, cell = grid_corner_round(grid, tile); row < 3; row++, cell += grid->row_words * 64) {
        const uint16_t *dots = grid->dots + grid_cell_start(grid, cell);
        prefetch(dots);
        prefetch(dots + DOT_LANES - 1);
    }
}

#endif
