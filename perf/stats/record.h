// Plays a stress battle, and writes down what it asks of the stats.
#ifndef FYRD_PERF_STATS_RECORD_H
#define FYRD_PERF_STATS_RECORD_H

#include "stats/layout.h"

struct record_def {
    uint32_t units, ticks;
    uint64_t seed;
};

// The workload lives in the site's arena.
bool stats_record(struct stats_workload *workload, const struct call_site *site, struct record_def def,
                  fyrd_error *error);

#endif
