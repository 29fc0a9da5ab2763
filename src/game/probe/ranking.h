// The lines of the profiler's tables: a history added up, folded and sorted.
#ifndef FYRD_GAME_PROBE_RANKING_H
#define FYRD_GAME_PROBE_RANKING_H

#include "game/probe/history.h"

// By name, lines are in the order in which they first ran. By any other, the greatest is first.
enum rank_by { RANK_BY_NAME, RANK_BY_TOTAL, RANK_BY_SELF, RANK_BY_WORST, RANK_BY_CALLS, RANK_BY_COUNT, RANK_COLUMNS };

struct ranking {
    const struct history *history;
    enum place_kind kind; // PLACE_PLAIN: the whole tree. Any other: the points of that kind, wherever they ran
    enum rank_by by;
    bool *is_toggled; // by place: the user has folded it, or unfolded it

    struct reading *sums; // by place
    uint32_t *lines;      // places
    uint32_t *pending;
    uint32_t line_count;
    uint32_t frames; // that were added up
    uint64_t ticks;  // in them
    uint64_t whole;  // what a line's time is a share of
};

// Returns false if the arena is full.
bool ranking_init(struct ranking *ranking, fyrd_arena *arena, const struct history *history);

// Makes the lines afresh, from one frame, or with NULL from all those of the ring.
void ranking_update(struct ranking *ranking, const struct kept_frame *frame);

// Systems, lines of script, and what holds them start folded.
bool ranking_is_folded(const struct ranking *ranking, uint32_t place);

// The time of a line in one frame.
uint64_t ranking_time_in(const struct ranking *ranking, uint32_t place, const struct kept_frame *frame);

#endif
