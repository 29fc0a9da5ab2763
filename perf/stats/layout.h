// A way to store stats. Each is one file in layouts/, which defines `NAME_stats_layout`, and one line in meson.build.
#ifndef FYRD_PERF_STATS_LAYOUT_H
#define FYRD_PERF_STATS_LAYOUT_H

#include "bench.h"
#include "engine/core/jobs.h"
#include "stats/memory.h"
#include "stats/workload.h"

struct call_site {
    const struct stats_workload *workload;
    fyrd_heap *heap;
    fyrd_arena *arena; // on that heap; freed after `destroy`
    struct allocator allocator;
    struct jobs *jobs;
};

struct stats_layout {
    const char *name;

    // Gives each owner its holdings. Values need not be right until `recompute`. NULL if the arena has no room.
    void *(*create)(const struct call_site *site);
    void (*destroy)(void *state); // optional

    void (*recompute)(void *state); // every owner, from its holdings, on the site's jobs
    void (*change)(void *state, const struct change *changes, uint32_t count);
    uint64_t (*read)(void *state, const struct probe *probes, uint32_t count); // bench_fold of the values, in order

    // Optional. The sum of each probe's value and of layout_line for each source that modifies it.
    uint64_t (*explain)(void *state, const struct probe *probes, uint32_t count);
    // Optional. Plays the workload's steps, which leave no owner behind. Returns bench_fold of the values read.
    uint64_t (*replay)(void *state);

    uint64_t (*bytes)(void *state); // of all owners, without the shared definitions
    uint64_t (*allocations)(void *state);
};

static inline uint64_t layout_line(fyrd_source source, int64_t rounded_amount)
{
    return bench_fold(source, (uint64_t)rounded_amount);
}

#define LAYOUT(name) extern const struct stats_layout name##_stats_layout;
STATS_LAYOUTS
#undef LAYOUT

#endif
