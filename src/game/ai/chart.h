// A commander's notes on the map, in cells of four tiles a side: when it last saw each, and what it expects there.
#ifndef FYRD_GAME_AI_CHART_H
#define FYRD_GAME_AI_CHART_H

#include "engine/nav/nav.h"
#include "game/sim/world.h"

enum { CELL_BITS = 2, CELL_SIDE = 1 << CELL_BITS };

// These are drawn afresh at each thought.
enum mark {
    MARK_OWN = 1,       // near its team's buildings
    MARK_FOREIGN = 2,   // near an enemy's
    MARK_FORT = 4,      // within shot of an enemy's
    MARK_OVERRUN = 8,   // near enemy soldiers that are stronger than its own there
    MARK_BLOCKADE = 16, // likewise, ships
};

struct chart {
    uint16_t *seen; // the epoch in which the middle of each cell was last seen, or someone was sent to it. 0: never
    uint8_t *marks;
    int32_t wide, high;
};

bool chart_init(struct chart *chart, fyrd_arena *arena, const struct map *map);

// As ai_each_block and ai_forget.
void chart_each_block(struct chart *chart, uint32_t seat, struct block_visitor *visitor);
void chart_forget(struct chart *chart);

// Notes what the team sees of one row of cells in four, and wipes the marks.
void chart_update(struct chart *chart, const struct world *world, uint8_t team, uint32_t thoughts);

void chart_mark(struct chart *chart, struct vec centre, fixed radius, enum mark mark);

// Counts the cells round a place as seen, so that no search chooses them for a while.
void chart_claim(struct chart *chart, const struct world *world, struct vec centre, fixed radius);

// A place off the map has the marks of the nearest on it.
static inline uint8_t chart_marks(const struct chart *chart, struct vec place)
{
    return chart->marks[clamp_i32(fixed_floor(place.y) >> CELL_BITS, 0, chart->high - 1) * chart->wide +
                        clamp_i32(fixed_floor(place.x) >> CELL_BITS, 0, chart->wide - 1)];
}

// For the place that has gone unseen for longest, is nearest to `from`, and is nearest to `anchor`.
struct quest {
    struct vec from, anchor;
    int32_t pull; // what a tile from the anchor counts for, in halves of a tile from `from`
    struct nav_mover mover;
    uint32_t region;
    uint8_t shuns;     // marks
    bool wants_new;    // only what has never been seen
    bool looks_abroad; // also in other regions, where it has seen some of their ground
};

bool chart_search(const struct chart *chart, const struct world *world, const struct quest *quest, struct vec *goal);

#endif
