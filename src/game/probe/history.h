// The latest frames of a profile, each kept whole, and the worst frame of all.
#ifndef FYRD_GAME_PROBE_HISTORY_H
#define FYRD_GAME_PROBE_HISTORY_H

#include <fyrd/profile_report.h>

enum { HISTORY_FRAMES = 256, HISTORY_STAGES = 7, HISTORY_READINGS = 1024 };

enum place_kind { PLACE_PLAIN, PLACE_SYSTEM, PLACE_SCRIPT };

// A point at one place in the profile's tree. It keeps its index as the tree grows; 0 is the root, and means none.
struct place {
    const char *name;
    fyrd_point point;
    enum place_kind kind;
    uint32_t thread, depth;
    uint32_t parent, first_child, next_sibling;
    uint32_t first;    // the earliest place of the same point
    bool is_recursive; // it is inside another of the same point
};

// Times are in nanoseconds, here and below.
struct reading {
    uint32_t place;
    uint64_t calls, count, total, self, worst;
};

struct frame_facts {
    uint64_t number;
    uint64_t ended; // by the clock
    uint64_t time;
    uint64_t allocations;
    uint32_t tick; // the world's, at its end
};

struct kept_frame {
    struct frame_facts facts;
    uint64_t stages[HISTORY_STAGES];
    struct reading *readings; // of the places that it visited
    uint32_t reading_count;
};

// What it points to must outlive the history.
struct history_def {
    fyrd_arena *arena;
    const fyrd_profile *profile;
    uint32_t most_rows;       // that the profile's tree can have
    const fyrd_point *stages; // HISTORY_STAGES of them, which do not overlap
    const fyrd_point *systems;
    uint32_t system_count;
};

struct history {
    struct history_def def;
    struct place *places;
    uint32_t place_count; // the root included
    fyrd_profile_row *rows;
    uint32_t *order, *spare_order; // each row's place

    struct kept_frame ring[HISTORY_FRAMES], spare;
    uint64_t kept;           // frames that have ever entered the ring
    struct kept_frame worst; // since the last reset; its number is 0 while there is none
    uint64_t left_out;       // readings that did not fit in their frame
    bool is_stopped;         // the ring stays as it is. The worst frame is still watched for
};

struct history_summary {
    uint64_t mean, p99, worst;
    double frames_a_second;
};

// Returns false if the arena is full.
bool history_init(struct history *history, const struct history_def *def);

// Takes in the profile's last frame.
void history_record(struct history *history, struct frame_facts facts);

void history_forget_worst(struct history *history);
void history_reset(struct history *history); // forgets every frame

static inline uint32_t history_count(const struct history *history)
{
    return history->kept < HISTORY_FRAMES ? (uint32_t)history->kept : HISTORY_FRAMES;
}

// `age` is below the count; 0 is the latest.
static inline const struct kept_frame *history_frame(const struct history *history, uint32_t age)
{
    return &history->ring[(history->kept - 1 - age) % HISTORY_FRAMES];
}

struct history_summary history_summarise(const struct history *history);

#endif
