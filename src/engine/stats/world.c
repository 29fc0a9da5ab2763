// Making a world, its memory, and its hash.
#include "engine/stats/world.h"

#include <string.h>

#include "engine/core/error.h"
#include "engine/core/random.h"
#include "engine/stats/clear.h"
#include "engine/stats/lanes.h"

enum { MOST_SHARED_ROWS = 1 << 24 };

// Past the first, multiples of 8, which is how many sources the search of a lane compares at once.
const uint16_t stats_list_capacities[LIST_SIZES] = {4,   8,   16,  32,   48,   64,   96,   128,  192,  256,
                                                    384, 512, 768, 1024, 1536, 2048, 3072, 4096, 6144, FYRD_MAX_HELD};

uint32_t stats_list_size(uint32_t at_least)
{
    uint32_t size = 0;
    while (stats_list_capacities[size] < at_least)
        size++;
    return size;
}

static size_t steps_for(size_t bytes)
{
    return (bytes + BLOCK_STEP - 1) / BLOCK_STEP;
}

static block block_steps(const fyrd_stat_rules *rules, uint32_t kind)
{
    switch (kind) {
    case BLOCK_NODE:
        return (block)steps_for(sizeof(struct node));
    case BLOCK_ROW:
        return (block)steps_for(rules->row_width * sizeof(int32_t));
    case BLOCK_TOTALS:
        return (block)steps_for(rules->slot_count * sizeof(int64_t));
    default:
        return (block)steps_for((size_t)stats_list_capacities[kind % LIST_SIZES] *
                                (kind < BLOCK_LANES ? HELD_BYTES : LANE_COUNT * LANE_ITEM_BYTES));
    }
}

void stats_count_bytes(fyrd_stats *stats, size_t taken, size_t given)
{
    stats->usage.used = stats->usage.used + taken - given;
    if (stats->usage.used > stats->usage.high_water)
        stats->usage.high_water = stats->usage.used;
}

size_t stats_owner_bytes(const fyrd_stats *stats)
{
    return sizeof(struct owner) + sizeof(block) + stats->rules->def.link_count * sizeof(struct link);
}

block block_take(fyrd_stats *stats, uint32_t kind)
{
    block steps = block_steps(stats->rules, kind);
    block place = stats->free[kind];
    if (place) {
        memcpy(&stats->free[kind], block_at(stats, place), sizeof(block));
    } else if (steps <= stats->end - stats->unused) {
        place = stats->unused;
        stats->unused += steps;
    } else {
        stats->usage.refusals++;
        return 0;
    }
    stats_count_bytes(stats, (size_t)steps * BLOCK_STEP, 0);
    return place;
}

void block_give(fyrd_stats *stats, uint32_t kind, block *place)
{
    if (!*place)
        return;
    memcpy(block_at(stats, *place), &stats->free[kind], sizeof(block));
    stats->free[kind] = *place;
    *place = 0;
    stats_count_bytes(stats, 0, (size_t)block_steps(stats->rules, kind) * BLOCK_STEP);
}

bool stats_no_room(const fyrd_stats *stats, fyrd_error *error)
{
    return error_set(error, FYRD_ERROR_MEMORY, "the stats are full, with %zu bytes in use; raise 'memory'",
                     stats->usage.used);
}

bool stats_no_owner(const fyrd_stats *stats, fyrd_owner owner, fyrd_error *error)
{
    return error_set(error, FYRD_ERROR_INVALID, "owner %u does not exist; create it first, with a number from 1 to %u",
                     owner, stats->max_owners);
}

static block fixed_node(fyrd_stats *stats)
{
    block place = block_take(stats, BLOCK_NODE);
    *node_at(stats, place) = (struct node){.owner = &stats->owners[0]};
    return place;
}

// Owner 0's node, with the values of an owner that holds nothing, is every view at first.
static void plant_root(fyrd_stats *stats)
{
    owner_initialise(stats, 0);
    stats->no_row = fixed_node(stats);
    stats->views[0] = stats->owners[0].node = fixed_node(stats);
    struct node *root = node_at(stats, stats->owners[0].node);
    if (stats->rules->row_width) {
        root->own_row = block_take(stats, BLOCK_ROW);
        root->row = memset(block_at(stats, root->own_row), 0, stats->rules->row_width * sizeof(int32_t));
        row_fill(stats, root);
    }
    stats->usage.used = stats->usage.high_water = 0;
}

static bool reserve_memory(fyrd_stats *stats, const fyrd_stats_def *def)
{
    const fyrd_stat_rules *rules = stats->rules;
    uint64_t fixed_steps = 1 + 2 * block_steps(rules, BLOCK_NODE) + block_steps(rules, BLOCK_ROW);
    uint64_t end = fixed_steps + def->memory / BLOCK_STEP;
    uint64_t shared_steps = steps_for(shared_bytes(rules));
    uint64_t steps = end + shared_steps * def->shared_rows;
    if (steps > UINT32_MAX)
        return false;
    stats->unused = 1;
    stats->end = (block)end;
    stats->shared = (struct shared_rows){.first = (block)end,
                                         .stride = (block)shared_steps,
                                         .capacity = def->shared_rows,
                                         .bucket_mask = UINT32_MAX >> __builtin_clz(def->shared_rows | 1)};
    stats->shared.buckets = FYRD_PUSH(def->arena, block, stats->shared.bucket_mask + 1);
    stats->memory = fyrd_arena_reserve(def->arena, (size_t)steps, BLOCK_STEP, 64);
    stats->usage.capacity =
        def->memory + def->max_owners * stats_owner_bytes(stats) + (size_t)shared_steps * BLOCK_STEP * def->shared_rows;
    return stats->shared.buckets && stats->memory;
}

static fyrd_stats *reserve_world(const fyrd_stats_def *def)
{
    fyrd_stats *stats = FYRD_PUSH(def->arena, fyrd_stats, 1);
    if (!stats)
        return NULL;
    size_t owners = (size_t)def->max_owners + 1;
    stats->rules = def->rules;
    stats->max_owners = def->max_owners;
    stats->owners = fyrd_arena_reserve(def->arena, owners, sizeof(struct owner), 64);
    stats->views = FYRD_RESERVE(def->arena, block, owners);
    stats->links = FYRD_RESERVE(def->arena, struct link, owners * def->rules->def.link_count);
    stats->nodes = FYRD_RESERVE(def->arena, block, owners + def->shared_rows);
    stats->timers = FYRD_RESERVE(def->arena, struct timer, owners);
    bool fits = stats->owners && stats->views && stats->links && stats->nodes && stats->timers;
    return fits && reserve_memory(stats, def) ? stats : NULL;
}

fyrd_stats *fyrd_stats_create(const fyrd_stats_def *def, fyrd_error *error)
{
    if (!def || !def->arena || !def->rules) {
        error_write(error, FYRD_ERROR_INVALID, "a world of stats needs an arena and rules");
        return NULL;
    }
    if (def->max_owners > FYRD_MAX_OWNERS || def->shared_rows > MOST_SHARED_ROWS) {
        error_write(error, FYRD_ERROR_LIMIT, "the limits are %d owners and %d shared rows", FYRD_MAX_OWNERS,
                    MOST_SHARED_ROWS);
        return NULL;
    }
    fyrd_stats_def chosen = *def;
    chosen.max_owners = def->max_owners ? def->max_owners : 1024;
    chosen.memory = def->memory ? def->memory : 4 << 20;
    chosen.shared_rows = def->shared_rows ? def->shared_rows : 256;
    fyrd_mark mark = fyrd_arena_mark(def->arena);
    fyrd_stats *stats = reserve_world(&chosen);
    if (!stats) {
        fyrd_arena_rewind(def->arena, mark);
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory for the stats of %u owners, with %zu bytes to hold",
                    chosen.max_owners, chosen.memory);
        return NULL;
    }
    plant_root(stats);
    return stats;
}

void stats_clear(fyrd_stats *stats)
{
    stats->highest_owner = stats->now = stats->node_count = stats->timer_count = 0;
    stats->suspended = false;
    stats->unused = 1;
    stats->shared.made = stats->shared.free = 0;
    memset(stats->free, 0, sizeof stats->free);
    memset(stats->shared.buckets, 0, (stats->shared.bucket_mask + 1) * sizeof(block));
    memset(stats->owners, 0, sizeof *stats->owners);
    plant_root(stats);
}

fyrd_usage fyrd_stats_usage(const fyrd_stats *stats)
{
    return stats->usage;
}

static uint64_t hash_held(fyrd_source source, int32_t scale, uint32_t end)
{
    return random_mix(random_mix((uint64_t)(source + 1) << 32 | (uint32_t)scale) + end);
}

static uint64_t hash_owner(const fyrd_stats *stats, fyrd_owner number)
{
    const struct owner *owner = &stats->owners[number];
    uint64_t hash = random_mix((uint64_t)number << 32 | owner->parent);
    for (uint32_t link = 1; link <= stats->rules->def.link_count; link++)
        hash = random_mix(hash + fyrd_owner_linked(stats, number, link));
    struct list list = list_of(stats, owner);
    uint64_t held = 0;
    for (uint32_t i = 0; i < owner->listed; i++)
        held += hash_held(list.sources[i], list.scales[i], list.ends[i]);
    for (uint32_t at = 0; at < LANE_COUNT; at++) {
        struct lane lane = owner_lane(stats, owner, at);
        for (uint32_t i = 0; i < lane.count; i++)
            held += hash_held(lane.sources[i], lane.scales[i], 0);
    }
    return random_mix(hash + held);
}

uint64_t fyrd_stats_hash(const fyrd_stats *stats)
{
    uint64_t hash = random_mix(stats->now + 1ULL);
    for (fyrd_owner number = 1; number <= stats->highest_owner; number++)
        if (stats->owners[number].exists)
            hash += hash_owner(stats, number);
    return hash;
}
