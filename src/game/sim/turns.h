// Picking out the rows of a span that need work, and fetching their memory before the work needs it.
//
// In a great battle the world is far larger than the cache. A unit's turn follows ids to its plan, its target and its
// neighbours, and each step would wait for memory. So a system lists its rows first, and works on one while it asks for
// what the next few will read. Fetching changes no result.
#ifndef FYRD_GAME_SIM_TURNS_H
#define FYRD_GAME_SIM_TURNS_H

#include "game/sim/world.h"

// What is not done every tick is done in turns, by id. Each period divides the next, so the turns coincide.
enum { STEERING_PERIOD = 4, SEARCH_PERIOD = 16, REVIEW_PERIOD = 32 };

enum { PHASE_SHIFT = 27 }; // a phase is the top bits of a product
_Static_assert(1 << (32 - PHASE_SHIFT) == REVIEW_PERIOD, "a phase for each tick of the longest period");

// From 0 to REVIEW_PERIOD - 1. It depends on the seed, so that no id is always a tick ahead of another.
static inline uint32_t phase_of(const struct world *world, fyrd_entity entity)
{
    return fyrd_entity_index(entity) * world->phase_multiplier >> PHASE_SHIFT;
}

static inline bool is_turn(const struct world *world, fyrd_entity entity, uint32_t period)
{
    return ((phase_of(world, entity) + world->tick) & (period - 1)) == 0;
}

enum { PICK_GROUP = 64, MOST_PICKS = 512 };

// Some rows of a span, in order: `for (picks_begin(&picks); picks_next_turns(&picks, ...);)`.
struct picks {
    uint32_t scanned;
    uint32_t count;
    uint32_t rows[MOST_PICKS];
};

static inline void picks_begin(struct picks *picks)
{
    picks->scanned = picks->count = 0;
}

// Takes the next rows whose turn it is on `tick`. Returns false when the span has no more.
bool picks_next_turns(struct picks *picks, const struct world *world, const fyrd_view *view, uint32_t tick,
                      uint32_t period);

typedef bool row_test(const void *span, uint32_t row);

// Likewise the next rows that pass a test. It takes no branch, so `test` should have none.
__attribute__((always_inline)) static inline bool picks_next_where(struct picks *picks, const void *span,
                                                                   uint32_t span_rows, row_test *test)
{
    uint32_t count = 0, row = picks->scanned;
    while (row < span_rows && count + PICK_GROUP <= MOST_PICKS) {
        for (uint32_t end = min_u32(row + PICK_GROUP, span_rows); row < end; row++) {
            picks->rows[count] = row;
            count += test(span, row);
        }
    }
    picks->scanned = row;
    picks->count = count;
    return count > 0;
}

// Drops the rows that fail a test, again with no branch.
__attribute__((always_inline)) static inline void picks_keep(struct picks *picks, const void *span, row_test *test)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < picks->count; i++) {
        uint32_t row = picks->rows[kept] = picks->rows[i];
        kept += test(span, row);
    }
    picks->count = kept;
}

typedef void row_stage(const void *span, uint32_t row);

enum { STAGE_LEAD = 4 }; // rows by which a stage runs before the next

// Each row passes through the four stages in turn. The first three only fetch: the row itself, the indexes that its
// ids lead to, and the values that those lead to.
__attribute__((always_inline)) static inline void picks_work(const struct picks *picks, const void *span,
                                                             row_stage *fetch_row, row_stage *fetch_indexes,
                                                             row_stage *fetch_values, row_stage *work)
{
    const uint32_t count = picks->count;
    for (uint32_t i = 0; i < count + 3 * STAGE_LEAD; i++) {
        if (i < count)
            fetch_row(span, picks->rows[i]);
        if (i - STAGE_LEAD < count)
            fetch_indexes(span, picks->rows[i - STAGE_LEAD]);
        if (i - 2 * STAGE_LEAD < count)
            fetch_values(span, picks->rows[i - 2 * STAGE_LEAD]);
        if (i - 3 * STAGE_LEAD < count)
            work(span, picks->rows[i - 3 * STAGE_LEAD]);
    }
}

#endif
