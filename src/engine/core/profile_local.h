// What the profiler's recording, reporting and tracing share.
#ifndef FYRD_ENGINE_CORE_PROFILE_LOCAL_H
#define FYRD_ENGINE_CORE_PROFILE_LOCAL_H

#include <stdatomic.h>

#include <fyrd/profile_report.h>

#include "engine/core/integer.h"

enum { PROFILE_MAX_DEPTH = 64, PROFILE_SPANS = FYRD_PROFILE_LAST_FRAME + 1 };

// Times are in the clock's own ticks until they are read.
struct profile_tally {
    uint64_t calls, count, total, self, worst_call, worst_frame;
};

struct profile_history {
    struct profile_tally spans[PROFILE_SPANS];
    uint64_t frame;  // the frame that spans[FYRD_PROFILE_LAST_FRAME] is of, so that idle rows need no clearing
    uint64_t period; // likewise
};

// A point at one place in one thread's tree. Node 0 is the root.
struct profile_node {
    struct profile_tally live;
    uint32_t point;
    uint32_t parent, first_child, next_sibling;
    bool touched;
    bool recursive; // an ancestor has the same point
};

// Takes a point's id, or a literal's address, to its node under `parent`.
struct profile_slot {
    uintptr_t key;
    uint32_t parent, node;
};

struct profile_open_zone {
    uint64_t start;
    uint64_t inside; // time in the zones that it holds
    uint32_t node;
};

struct fyrd_profiler {
    alignas(CACHE_LINE) fyrd_profile *profile;
    struct profile_node *nodes;
    struct profile_slot *slots;
    uint32_t slot_mask;
    uint32_t depth;
    uint32_t unrecorded; // open zones that had no room
    uint32_t index;
    bool on, uses_counter, traces;
    uint32_t slot_count, node_count, node_capacity, touched_count;
    uint32_t *touched;
    struct profile_history *histories; // by node
    uint64_t dropped;
    struct profile_open_zone stack[PROFILE_MAX_DEPTH + 1]; // stack[0] stands for the root
};

struct profile_point {
    const char *name;
    struct profile_tally live;
    struct profile_history history;
    bool touched;
};

struct profile_event {
    uint64_t start;
    uint64_t value; // a zone's length, or a frame's count
    uint32_t point;
    uint16_t thread;
    bool is_count;
};

// One moment on both the profile's clock and the system's.
struct profile_moment {
    uint64_t ticks, nanoseconds;
};

struct fyrd_profile {
    fyrd_profile_def def;
    fyrd_profiler *threads;

    atomic_flag naming;           // guards the making of points
    struct profile_point *points; // by id; 0 is unused
    _Atomic uint32_t point_count;
    uint32_t *point_slots;
    uint32_t point_slot_mask;
    char *names;
    size_t names_left;
    uint32_t *touched_points;

    struct profile_moment origin;
    double nanoseconds_per_tick;
    bool calibrated;
    uint64_t frames, period, period_frames;

    struct profile_event *events; // a ring
    uint64_t event_count;
    atomic_flag tracing; // guards the ring
};

// Whether the CPU has a counter that runs at one rate on every core.
bool profile_counter_is_steady(void);
uint64_t profile_now(const fyrd_profiler *profiler);
struct profile_moment profile_moment_now(const fyrd_profile *profile);
void profile_keep_event(fyrd_profile *profile, struct profile_event event);

static inline uint64_t profile_nanoseconds(const fyrd_profile *profile, uint64_t ticks)
{
    return (uint64_t)((double)ticks * profile->nanoseconds_per_tick);
}

#endif
