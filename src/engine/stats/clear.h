// Emptying a world of stats, for a loader that fills it again.
#ifndef FYRD_ENGINE_STATS_CLEAR_H
#define FYRD_ENGINE_STATS_CLEAR_H

#include <fyrd/stats.h>

// Drops every owner, and sets the clock back to 0.
void stats_clear(fyrd_stats *stats);

#endif
