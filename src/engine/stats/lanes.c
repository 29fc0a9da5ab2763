// The memory of a dense owner's lanes, and adding them up.
#include "engine/stats/lanes.h"
#include "engine/core/prefetch.h"

bool lanes_grow(fyrd_stats *stats, struct lanes *lanes)
{
    uint32_t size = stats_list_size(lanes->capacity ? lanes->capacity + 1U : SEARCH_WIDTH);
    struct lanes grown = *lanes;
    grown.place = block_take(stats, BLOCK_LANES + size);
    grown.capacity = stats_list_capacities[size];
    if (!grown.place)
        return false;
    for (uint32_t number = 0; number < LANE_COUNT; number++) {
        struct lane from = lane_of(stats, lanes, number), to = lane_of(stats, &grown, number);
        memset(to.sources, VACANT & 0xFF, grown.capacity * sizeof *to.sources);
        memcpy(to.sources, from.sources, from.count * sizeof *to.sources);
        memcpy(to.scales, from.scales, from.count * sizeof *to.scales);
    }
    lanes_release(stats, lanes);
    *lanes = grown;
    return true;
}

void lanes_release(fyrd_stats *stats, struct lanes *lanes)
{
    block_give(stats, BLOCK_LANES + stats_list_size(lanes->capacity), &lanes->place);
    *lanes = (struct lanes){0};
}

// Each source's line is asked for a turn early.
__attribute__((always_inline)) static inline void sum_lane(const struct source_sums *all, struct lane lane, int width,
                                                           int64_t *totals)
{
    if (!lane.count)
        return;
    const struct source_sums *sums = &all[lane.sources[0]];
    for (size_t i = 1; i < lane.count; i++) {
        const struct source_sums *next = &all[lane.sources[i]];
        prefetch(next);
        totals_add_sums(totals, sums, width, lane.scales[i - 1]);
        sums = next;
    }
    totals_add_sums(totals, sums, width, lane.scales[lane.count - 1]);
}

void lanes_sum(const fyrd_stats *stats, const struct lanes *lanes, int64_t *totals)
{
    _Static_assert(LANE_COUNT == 4, "a loop for each width");
    const struct source_sums *all = stats->rules->sums;
    sum_lane(all, lane_of(stats, lanes, 0), 1 * SUMS_A_LANE, totals);
    sum_lane(all, lane_of(stats, lanes, 1), 2 * SUMS_A_LANE, totals);
    sum_lane(all, lane_of(stats, lanes, 2), 3 * SUMS_A_LANE, totals);
    sum_lane(all, lane_of(stats, lanes, 3), 4 * SUMS_A_LANE, totals);
}

void lanes_prefetch(const fyrd_stats *stats, const struct lanes *lanes)
{
    const char *bytes = block_at(stats, lanes->place);
    for (size_t at = 0; at < (size_t)lanes->capacity * LANE_COUNT * LANE_ITEM_BYTES; at += 64)
        prefetch(bytes + at);
}
