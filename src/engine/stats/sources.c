// Giving sources to an owner, and taking them away.
#include "engine/core/error.h"
#include "engine/core/prefetch.h"
#include "engine/stats/fetch.h"
#include "engine/stats/lanes.h"

enum { NOT_HELD = FYRD_MAX_HELD };

// The list -----------------------------------------------------------------------------------------------------------

static void copy_items(struct list to, uint32_t at, struct list from, uint32_t first, uint32_t count)
{
    if (!count)
        return;
    memmove(to.scales + at, from.scales + first, count * sizeof *to.scales);
    memmove(to.ends + at, from.ends + first, count * sizeof *to.ends);
    memmove(to.sources + at, from.sources + first, count * sizeof *to.sources);
}

static bool grow_list(fyrd_stats *stats, struct owner *owner)
{
    uint32_t size = stats_list_size(owner->capacity + 1U);
    struct owner grown = {.list = block_take(stats, BLOCK_LIST + size), .capacity = stats_list_capacities[size]};
    if (!grown.list)
        return false;
    copy_items(list_of(stats, &grown), 0, list_of(stats, owner), 0, owner->listed);
    block_give(stats, BLOCK_LIST + stats_list_size(owner->capacity), &owner->list);
    owner->list = grown.list;
    owner->capacity = grown.capacity;
    return true;
}

// An end of 0 is never, so it wraps round to sort last.
static bool sorts_before(struct list list, uint32_t index, fyrd_held held)
{
    if (list.sources[index] != held.source)
        return list.sources[index] < held.source;
    return list.scales[index] != held.scale ? list.scales[index] < held.scale : list.ends[index] - 1 < held.end - 1;
}

static uint32_t place_in_list(struct list list, uint32_t count, fyrd_held held)
{
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = (low + count) / 2;
        if (sorts_before(list, middle, held))
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

// The first with this source and at least this scale.
static uint32_t find_listed(struct list list, const struct owner *owner, fyrd_source source, int32_t least_scale)
{
    uint32_t index = place_in_list(list, owner->listed, (fyrd_held){source, least_scale, 1});
    return index < owner->listed && list.sources[index] == source ? index : NOT_HELD;
}

static void insert_listed(struct list list, struct owner *owner, fyrd_held held)
{
    uint32_t at = place_in_list(list, owner->listed, held);
    copy_items(list, at + 1, list, at, owner->listed++ - at);
    list.sources[at] = (uint16_t)held.source;
    list.scales[at] = held.scale;
    list.ends[at] = held.end;
}

// Changes ------------------------------------------------------------------------------------------------------------

// Gives back what the owner no longer needs, and finds it the row that it now does.
static void settle(fyrd_stats *stats, struct owner *owner)
{
    if (!owner->listed) {
        block_give(stats, BLOCK_LIST + stats_list_size(owner->capacity), &owner->list);
        owner->capacity = 0;
    }
    node_settle(stats, owner);
}

// Brings the count, totals and rows up to date with a source that has just come (+1) or gone (-1).
static void apply(fyrd_stats *stats, struct owner *owner, fyrd_source source, int32_t scale, int sign)
{
    const fyrd_stat_rules *rules = stats->rules;
    owner->count = (uint16_t)(owner->count + sign);
    if (stats->suspended)
        return;
    if (owner->totals) {
        totals_add(rules, block_at(stats, owner->totals), source, scale, sign);
        if (rules->sums[source].multiplies)
            totals_refold(stats, owner, source);
    }
    if (rules->row_width && owner->node)
        rows_refresh(stats, node_at(stats, owner->node), source);
}

static void erase_listed(fyrd_stats *stats, struct owner *owner, uint32_t index)
{
    struct list list = list_of(stats, owner);
    fyrd_source source = list.sources[index];
    int32_t scale = list.scales[index];
    copy_items(list, index, list, index + 1, --owner->listed - index);
    apply(stats, owner, source, scale, -1);
}

static void erase_from_lane(fyrd_stats *stats, struct owner *owner, uint32_t number, uint32_t index)
{
    struct lane lane = owner_lane(stats, owner, number);
    fyrd_source source = lane.sources[index];
    int32_t scale = lane.scales[index];
    lanes_erase(stats, &node_at(stats, owner->node)->lanes, number, index);
    apply(stats, owner, source, scale, -1);
}

// Folds a copy that is held already into `held`. Returns true if that leaves nothing more to do.
static bool refresh(fyrd_stats *stats, struct owner *owner, fyrd_held *held)
{
    struct list list = list_of(stats, owner);
    uint32_t index = find_listed(list, owner, held->source, INT32_MIN);
    if (index == NOT_HELD)
        return false;
    if (list.ends[index] - 1 > held->end - 1)
        held->end = list.ends[index];
    if (list.scales[index] >= held->scale) {
        list.ends[index] = held->end;
        return true;
    }
    erase_listed(stats, owner, index);
    return false;
}

// Puts the source in the owner's lanes or list. Returns false if there is no room.
static bool store(fyrd_stats *stats, struct owner *owner, fyrd_held held)
{
    const struct source_sums *sums = &stats->rules->sums[held.source];
    if ((owner->dense || owner->node) && !node_provide(stats, owner, true))
        return false;
    if (owner->dense && !held.end && sums->lane != NO_LANE && sums_will_do(sums, held.scale)) {
        struct lanes *lanes = &node_at(stats, owner->node)->lanes;
        if (lanes->counts[sums->lane] == lanes->capacity && !lanes_grow(stats, lanes))
            return false;
        lanes_append(stats, lanes, sums->lane, held.source, held.scale);
        return true;
    }
    if (owner->listed == owner->capacity && !grow_list(stats, owner))
        return false;
    insert_listed(list_of(stats, owner), owner, held);
    return true;
}

__attribute__((noinline)) static bool add_held(fyrd_stats *stats, fyrd_owner number, fyrd_held held, fyrd_error *error)
{
    const fyrd_stat_rules *rules = stats->rules;
    struct owner *owner = owner_find(stats, number);
    if (!owner)
        return stats_no_owner(stats, number, error);
    if (held.source >= rules->def.source_count)
        return error_set(error, FYRD_ERROR_INVALID, "source %u does not exist; the rules have %u", held.source,
                         rules->def.source_count);
    if ((held.end && held.end <= stats->now) || (rules->sums[held.source].refreshes && refresh(stats, owner, &held)))
        return true;
    if (owner->count == FYRD_MAX_HELD)
        return error_set(error, FYRD_ERROR_LIMIT, "owner %u holds %d sources already, which is the limit", number,
                         FYRD_MAX_HELD);
    if (!store(stats, owner, held)) {
        settle(stats, owner);
        return stats_no_room(stats, error);
    }
    if (held.end)
        timer_set(stats, owner, held.end);
    apply(stats, owner, held.source, held.scale, 1);
    if (!owner->node)
        node_settle(stats, owner);
    return true;
}

bool fyrd_stats_add_until(fyrd_stats *stats, fyrd_owner owner, fyrd_source source, int32_t scale, uint32_t end,
                          fyrd_error *error)
{
    return add_held(stats, owner, (fyrd_held){source, scale, end}, error);
}

__attribute__((noinline)) static bool remove_held(fyrd_stats *stats, fyrd_owner number, fyrd_source source,
                                                  int32_t scale)
{
    struct owner *owner = owner_find(stats, number);
    if (!owner || source >= stats->rules->def.source_count)
        return false;
    struct list list = list_of(stats, owner);
    uint32_t index = find_listed(list, owner, source, scale), lane_number = stats->rules->sums[source].lane;
    if (index != NOT_HELD && list.scales[index] == scale) {
        erase_listed(stats, owner, index);
    } else {
        struct lane lane = lane_number == NO_LANE ? (struct lane){0} : owner_lane(stats, owner, lane_number);
        index = lane.count ? lane_find(lane, node_at(stats, owner->node)->lanes.capacity, source, scale) : 0;
        if (index == lane.count)
            return false;
        erase_from_lane(stats, owner, lane_number, index);
    }
    settle(stats, owner);
    return true;
}

// The commonest change has a path of its own: a source comes to a dense owner's lanes or leaves them. Returns NULL for
// any other.
static inline const struct source_sums *plain_change(const fyrd_stats *stats, fyrd_owner owner, fyrd_source source,
                                                     int32_t scale)
{
    const fyrd_stat_rules *rules = stats->rules;
    if (owner > stats->highest_owner || source >= rules->def.source_count || !stats->owners[owner].totals ||
        stats->suspended)
        return NULL;
    const struct source_sums *sums = &rules->sums[source];
    return sums->lane != NO_LANE && sums_will_do(sums, scale) ? sums : NULL;
}

bool fyrd_stats_add(fyrd_stats *stats, fyrd_owner owner, fyrd_source source, int32_t scale, fyrd_error *error)
{
    const struct source_sums *sums = plain_change(stats, owner, source, scale);
    struct owner *holder = &stats->owners[sums ? owner : 0];
    struct node *node = node_at(stats, holder->node);
    if (!sums || node->lanes.counts[sums->lane] == node->lanes.capacity || holder->count == FYRD_MAX_HELD) {
        uint32_t duration = source < stats->rules->def.source_count ? stats->rules->sums[source].duration : 0;
        uint32_t end = duration ? (uint32_t)clamp_i64((int64_t)stats->now + duration, 0, UINT32_MAX) : 0;
        return add_held(stats, owner, (fyrd_held){source, scale, end}, error);
    }
    totals_add_sums(block_at(stats, holder->totals), sums, SUM_WIDTH, scale);
    lanes_append(stats, &node->lanes, sums->lane, source, scale);
    holder->count++;
    if (stats->rules->row_width)
        rows_refresh(stats, node, source);
    return true;
}

bool fyrd_stats_remove(fyrd_stats *stats, fyrd_owner owner, fyrd_source source, int32_t scale)
{
    const struct source_sums *sums = plain_change(stats, owner, source, scale);
    struct owner *holder = &stats->owners[sums ? owner : 0];
    if (!sums || holder->count == 1 ||
        (holder->listed && find_listed(list_of(stats, holder), holder, source, scale) != NOT_HELD))
        return remove_held(stats, owner, source, scale);
    struct node *node = node_at(stats, holder->node);
    struct lane lane = lane_of(stats, &node->lanes, sums->lane);
    // The totals go first, on trust, so that their cache misses overlap those of the search.
    int64_t *totals = block_at(stats, holder->totals);
    totals_add_sums(totals, sums, SUM_WIDTH, -(int64_t)scale);
    uint32_t index = lane_find(lane, node->lanes.capacity, source, scale);
    if (index == lane.count) {
        totals_add(stats->rules, totals, source, scale, 1);
        return false;
    }
    lanes_erase(stats, &node->lanes, sums->lane, index);
    holder->count--;
    if (stats->rules->row_width)
        rows_refresh(stats, node, source);
    return true;
}

// These two go backward, so that what an erasure moves has been looked at.

uint32_t fyrd_stats_remove_all(fyrd_stats *stats, fyrd_owner owner, fyrd_source source)
{
    struct owner *holder = owner_find(stats, owner);
    if (!holder)
        return 0;
    uint32_t before = holder->count;
    for (uint32_t i = holder->listed; i-- > 0;)
        if (list_of(stats, holder).sources[i] == source)
            erase_listed(stats, holder, i);
    for (uint32_t number = 0; number < LANE_COUNT; number++) {
        struct lane lane = owner_lane(stats, holder, number);
        for (uint32_t i = lane.count; i-- > 0;)
            if (lane.sources[i] == source)
                erase_from_lane(stats, holder, number, i);
    }
    if (holder->count < before)
        settle(stats, holder);
    return before - holder->count;
}

void sources_expire(fyrd_stats *stats, struct owner *owner)
{
    struct list list = list_of(stats, owner);
    uint32_t before = owner->count;
    for (uint32_t i = owner->listed; i-- > 0;) {
        if (list.ends[i] > stats->now)
            timer_set(stats, owner, list.ends[i]);
        else if (list.ends[i])
            erase_listed(stats, owner, i);
    }
    if (owner->count < before)
        settle(stats, owner);
}

// For an owner with no children, whose rows nothing else reads.
void sources_drop(fyrd_stats *stats, struct owner *owner)
{
    owner->count = owner->listed = 0;
    settle(stats, owner);
}

void stats_fetch_owner(const fyrd_stats *stats, fyrd_owner owner)
{
    const struct owner *holder = &stats->owners[owner <= stats->highest_owner ? owner : 0];
    prefetch(holder);
    prefetch_beside(holder + 1, -1);
}

void stats_fetch_held(const fyrd_stats *stats, fyrd_owner owner)
{
    if (owner <= stats->highest_owner)
        prefetch(block_at(stats, stats->owners[owner].list));
}

uint32_t fyrd_stats_held(const fyrd_stats *stats, fyrd_owner owner, fyrd_held *held, uint32_t capacity)
{
    const struct owner *holder = owner_find(stats, owner);
    if (!holder || !holder->count)
        return 0;
    struct list list = list_of(stats, holder);
    uint32_t written = 0;
    for (; written < holder->listed && written < capacity; written++)
        held[written] = (fyrd_held){list.sources[written], list.scales[written], list.ends[written]};
    for (uint32_t number = 0; number < LANE_COUNT; number++) {
        struct lane lane = owner_lane(stats, holder, number);
        for (uint32_t i = 0; i < lane.count && written < capacity; i++)
            held[written++] = (fyrd_held){lane.sources[i], lane.scales[i], 0};
    }
    return holder->count;
}
