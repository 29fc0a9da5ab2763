// Asking for the memory of fyrd_stats_row or fyrd_stats_held before the call. Any owner may be passed, and nothing is
// changed.
#ifndef FYRD_ENGINE_STATS_FETCH_H
#define FYRD_ENGINE_STATS_FETCH_H

#include <fyrd/stats.h>

void stats_fetch_row(const fyrd_stats *stats, fyrd_owner owner);
void stats_fetch_owner(const fyrd_stats *stats, fyrd_owner owner); // stats_fetch_held reads this
void stats_fetch_held(const fyrd_stats *stats, fyrd_owner owner);

#endif
