// What the zones of two traces add up to, by name.
#ifndef FYRD_APP_TRACE_TIMES_H
#define FYRD_APP_TRACE_TIMES_H

#include <fyrd/memory.h>

enum { TRACE_SIDES = 2, MOST_TRACE_NAMES = 1 << 18, MOST_TRACE_ZONES = 1 << 25 };

// In nanoseconds. As in a profile, a zone inside another of the same name is not timed twice.
struct trace_sum {
    double total, self;
    uint64_t calls;
};

struct trace_point {
    const char *name;
    struct trace_sum sums[TRACE_SIDES];
    uint32_t open; // zones of it, while they are being added up
};

enum trace_phase { TRACE_WHOLE, TRACE_BEGIN, TRACE_END };

struct trace_zone {
    int64_t start, end; // a beginning or an end has them equal
    uint64_t thread;
    uint32_t order; // in its file
    uint32_t point : 30, phase : 2;
};

struct trace_times {
    fyrd_arena *arena;
    struct trace_point *points;
    uint32_t point_count;
    uint32_t *slots;          // points by the hash of their names, plus one
    struct trace_zone *zones; // of the trace that is being read
    uint32_t zone_count, zone_capacity;
    bool has_halves;                  // some of those are beginnings or ends
    uint64_t unfinished[TRACE_SIDES]; // zones with only one end, which are left out
    fyrd_heap *heap;
};

// Each that can fail returns false, with the reason in `error`. Call trace_times_close either way.
bool trace_times_open(struct trace_times *times, fyrd_heap *heap, fyrd_error *error);
void trace_times_close(struct trace_times *times);

// Zones may come in any order. It fills in the point and the order.
bool trace_times_add(struct trace_times *times, const char *name, struct trace_zone zone, fyrd_error *error);

// Adds up the zones so far as one side, and forgets them. Returns how many were whole.
uint32_t trace_times_settle(struct trace_times *times, uint32_t side);

// Or NULL.
const struct trace_point *trace_times_find(const struct trace_times *times, const char *name);

#endif
