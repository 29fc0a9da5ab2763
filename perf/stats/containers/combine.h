// Makes a layout from containers. Include an inner container, define these, and include this file:
//     NAME        the layout's
//     OWNERS      the outer container of an owner
//     TEMPORARY   the outer container through which a recompute gathers ten sources at a time; leave it out for none
#ifndef FYRD_PERF_STATS_CONTAINERS_COMBINE_H
#define FYRD_PERF_STATS_CONTAINERS_COMBINE_H

#include "engine/core/integer.h"
#include "stats/containers/fold.h"
#include "stats/containers/outer.h"
#include "stats/layout.h"

#define JOIN_NOW(first, second) first##_##second
#define JOIN(first, second) JOIN_NOW(first, second)
#define QUOTE_NOW(word) #word
#define QUOTE(word) QUOTE_NOW(word)

enum { SOURCES_A_TEMPORARY = 10, OWNERS_A_TASK = 16 };

struct owner {
    struct OWNERS table;
    fyrd_owner parent;
};

// The definitions in as little cache as they will go.
struct compact_stat {
    int32_t base, min, max;
    bool only_summed;
};

struct compact_source {
    const fyrd_modifier *modifiers;
    uint32_t count;
    bool only_summed;
};

struct store {
    struct lab_memory memory[JOBS_MAX_THREADS];
    const struct stats_workload *workload;
    struct jobs *jobs;
    struct compact_stat *stats;
    struct compact_source *sources;
    uint32_t *rivalries;
    struct owner *owners;
    struct holding *holdings;
    uint32_t stat_count;
};

static inline struct item item_of(const struct store *store, struct holding holding, fyrd_modifier modifier)
{
    if (store->sources[holding.source].only_summed)
        return (struct item){(int64_t)modifier.amount * holding.scale, item_key(holding.source, FYRD_ADD), true};
    return (struct item){share_of(modifier, holding.scale), item_key(holding.source, modifier.operation),
                         modifier.operation == FYRD_ADD && !store->rivalries[holding.source]};
}

static inline void entry_insert(struct entry *entry, struct item item, struct lab_memory *memory)
{
    entry->total += item.summed ? item.share : 0;
    inner_insert(&entry->sources, item, memory);
}

static inline void add_source(const struct store *store, struct OWNERS *table, struct holding holding,
                              struct lab_memory *memory)
{
    struct compact_source source = store->sources[holding.source];
    for (const fyrd_modifier *at = source.modifiers; at < source.modifiers + source.count; at++)
        entry_insert(JOIN(OWNERS, obtain)(table, at->stat, memory), item_of(store, holding, *at), memory);
}

static inline void remove_source(struct store *store, struct OWNERS *table, struct holding holding)
{
    struct compact_source source = store->sources[holding.source];
    for (const fyrd_modifier *at = source.modifiers; at < source.modifiers + source.count; at++) {
        struct item item = item_of(store, holding, *at);
        struct entry *entry = JOIN(OWNERS, obtain)(table, at->stat, store->memory);
        entry->total -= item.summed ? item.share : 0;
        inner_erase(&entry->sources, item.key, store->memory);
    }
}

#ifdef TEMPORARY
struct merge {
    struct OWNERS *into;
    struct lab_memory *memory;
};

static inline void merge_entry(void *context, uint32_t stat, const struct entry *from)
{
    const struct merge *merge = context;
    struct entry *into = NULL;
    INNER_EACH(&from->sources, item) {
        into = into ? into : JOIN(OWNERS, obtain)(merge->into, stat, merge->memory);
        entry_insert(into, *item, merge->memory);
    }
}

static void gather(const struct store *store, struct OWNERS *table, const struct holding *holdings, uint32_t count,
                   struct lab_memory *memory)
{
    uint32_t expected = 1;
    for (uint32_t i = 0; i < count; i++)
        expected += store->sources[holdings[i].source].count;
    struct TEMPORARY temporary = {0};
    JOIN(TEMPORARY, reserve)(&temporary, expected, store->stat_count, memory);
    for (uint32_t i = 0; i < count; i++) {
        struct compact_source source = store->sources[holdings[i].source];
        for (const fyrd_modifier *at = source.modifiers; at < source.modifiers + source.count; at++)
            entry_insert(JOIN(TEMPORARY, obtain)(&temporary, at->stat, memory), item_of(store, holdings[i], *at),
                         memory);
    }
    JOIN(TEMPORARY, visit)(&temporary, merge_entry, &(struct merge){table, memory});
    JOIN(TEMPORARY, free)(&temporary, memory);
}
#else
static void gather(const struct store *store, struct OWNERS *table, const struct holding *holdings, uint32_t count,
                   struct lab_memory *memory)
{
    for (uint32_t i = 0; i < count; i++)
        add_source(store, table, holdings[i], memory);
}
#endif

static void recompute_some(void *context, uint32_t task, const struct jobs_worker *worker)
{
    struct store *store = context;
    struct lab_memory *memory = &store->memory[worker->index];
    uint32_t held = store->workload->held, end = min_u32((task + 1) * OWNERS_A_TASK, store->workload->owners);
    for (uint32_t index = task * OWNERS_A_TASK; index < end; index++) {
        struct OWNERS *table = &store->owners[index + 1].table;
        JOIN(OWNERS, clear)(table, memory);
        JOIN(OWNERS, reserve)(table, 1, store->stat_count, memory);
        for (uint32_t first = 0; first < held; first += SOURCES_A_TEMPORARY)
            gather(store, table, store->holdings + (size_t)index * held + first,
                   min_u32(SOURCES_A_TEMPORARY, held - first), memory);
    }
}

static void recompute(void *state)
{
    struct store *store = state;
    jobs_run(store->jobs, (store->workload->owners + OWNERS_A_TASK - 1) / OWNERS_A_TASK, recompute_some, store);
}

// It is told where in the list the source is, which Fyrd has to find out.
static void change(void *state, const struct change *changes, uint32_t count)
{
    struct store *store = state;
    for (const struct change *at = changes; at < changes + count; at++) {
        struct OWNERS *table = &store->owners[at->owner].table;
        remove_source(store, table, at->from);
        add_source(store, table, at->to, store->memory);
        store->holdings[(size_t)(at->owner - 1) * store->workload->held + at->index] = at->to;
    }
}

static int64_t folded_value(const struct store *store, fyrd_owner owner, fyrd_stat stat)
{
    struct fold fold;
    fold.count = 0;
    int64_t added = (int64_t)store->stats[stat].base * FYRD_RATIO_ONE;
    for (uint8_t generation = 0; owner; owner = store->owners[owner].parent, generation++) {
        const struct entry *entry = JOIN(OWNERS, find)(&store->owners[owner].table, stat);
        if (!entry)
            continue;
        added += entry->total;
        INNER_EACH(&entry->sources, item)
            if (!item->summed)
                fold_insert(&fold, *item, generation);
    }
    return fold_value(&fold, added, store->rivalries);
}

static inline int64_t value_of(const struct store *store, fyrd_owner owner, fyrd_stat stat)
{
    struct compact_stat rule = store->stats[stat];
    if (!rule.only_summed)
        return clamp_i64(folded_value(store, owner, stat), rule.min, rule.max);
    int64_t added = (int64_t)rule.base * FYRD_RATIO_ONE;
    for (; owner; owner = store->owners[owner].parent) {
        const struct entry *entry = JOIN(OWNERS, find)(&store->owners[owner].table, stat);
        added += entry ? entry->total : 0;
    }
    return clamp_i64(divide_rounded(added, FYRD_RATIO_ONE), rule.min, rule.max);
}

static uint64_t read_values(void *state, const struct probe *probes, uint32_t count)
{
    uint64_t checksum = 0;
    for (const struct probe *probe = probes; probe < probes + count; probe++)
        checksum = bench_fold(checksum, (uint64_t)value_of(state, probe->owner, probe->stat));
    return checksum;
}

static uint64_t explain(void *state, const struct probe *probes, uint32_t count)
{
    const struct store *store = state;
    uint64_t checksum = 0;
    for (const struct probe *probe = probes; probe < probes + count; probe++) {
        checksum += (uint64_t)value_of(store, probe->owner, probe->stat);
        const struct entry *entry = JOIN(OWNERS, find)(&store->owners[probe->owner].table, probe->stat);
        if (!entry)
            continue;
        INNER_EACH(&entry->sources, item)
            checksum += layout_line(item->key / 4, divide_rounded(item->share, FYRD_RATIO_ONE));
    }
    return checksum;
}

static uint64_t replay(void *state)
{
    struct store *store = state;
    const struct stats_workload *workload = store->workload;
    uint64_t checksum = 0;
    for (const struct step *step = workload->steps; step < workload->steps + workload->step_count; step++) {
        struct owner *owner = &store->owners[step->owner];
        if (step->kind == STEP_READ) {
            checksum = bench_fold(checksum, (uint64_t)value_of(store, step->owner, step->subject));
        } else if (step->kind == STEP_ADD) {
            JOIN(OWNERS, reserve)(&owner->table, 1, store->stat_count, store->memory);
            add_source(store, &owner->table, (struct holding){step->subject, step->scale}, store->memory);
        } else if (step->kind == STEP_REMOVE) {
            remove_source(store, &owner->table, (struct holding){step->subject, step->scale});
        } else if (step->kind == STEP_DESTROY) {
            JOIN(OWNERS, free)(&owner->table, store->memory);
            *owner = (struct owner){0};
        } else {
            owner->parent = step->subject;
        }
    }
    return checksum;
}

static uint32_t rivalry_of(const fyrd_stat_rules_def *rules, fyrd_source source)
{
    const char *group = rules->sources[source].group;
    for (fyrd_source first = 0; group && first < source; first++)
        if (rules->sources[first].group && strcmp(rules->sources[first].group, group) == 0)
            return first + 1;
    return group ? source + 1 : 0;
}

static void compact_rules(struct store *store, const fyrd_stat_rules_def *rules)
{
    for (fyrd_stat stat = 0; stat < rules->stat_count; stat++)
        store->stats[stat] =
            (struct compact_stat){rules->stats[stat].base, rules->stats[stat].min, rules->stats[stat].max, true};
    for (fyrd_source index = 0; index < rules->source_count; index++) {
        const fyrd_source_def *def = &rules->sources[index];
        store->rivalries[index] = rivalry_of(rules, index);
        store->sources[index] = (struct compact_source){def->modifiers, def->modifier_count, true};
        for (uint32_t i = 0; i < def->modifier_count; i++)
            if (def->modifiers[i].operation != FYRD_ADD || def->group)
                store->sources[index].only_summed = store->stats[def->modifiers[i].stat].only_summed = false;
    }
}

static void *create(const struct call_site *site)
{
    const struct stats_workload *workload = site->workload;
    size_t holdings = (size_t)workload->owners * workload->held;
    struct store *store = FYRD_PUSH(site->arena, struct store, 1);
    if (!store)
        return NULL;
    *store = (struct store){.workload = workload, .jobs = site->jobs, .stat_count = workload->rules.stat_count};
    store->stats = FYRD_PUSH(site->arena, struct compact_stat, workload->rules.stat_count);
    store->sources = FYRD_PUSH(site->arena, struct compact_source, workload->rules.source_count);
    store->rivalries = FYRD_PUSH(site->arena, uint32_t, workload->rules.source_count);
    store->owners = FYRD_PUSH(site->arena, struct owner, workload->owners + 1);
    store->holdings = FYRD_PUSH(site->arena, struct holding, holdings);
    if (!store->stats || !store->sources || !store->rivalries || !store->owners || !store->holdings)
        return NULL;
    for (size_t i = 0; i < JOBS_MAX_THREADS; i++)
        store->memory[i].allocator = site->allocator;
    if (holdings)
        memcpy(store->holdings, workload->holdings, holdings * sizeof *store->holdings);
    compact_rules(store, &workload->rules);
    return store;
}

static void destroy(void *state)
{
    struct store *store = state;
    for (fyrd_owner owner = 1; owner <= store->workload->owners; owner++)
        JOIN(OWNERS, free)(&store->owners[owner].table, store->memory);
}

static uint64_t bytes(void *state)
{
    const struct store *store = state;
    uint64_t sum = store->workload->owners * (sizeof(struct owner) + store->workload->held * sizeof(struct holding));
    for (size_t i = 0; i < JOBS_MAX_THREADS; i++)
        sum += store->memory[i].bytes;
    return sum;
}

static uint64_t allocations(void *state)
{
    const struct store *store = state;
    uint64_t sum = 0;
    for (size_t i = 0; i < JOBS_MAX_THREADS; i++)
        sum += store->memory[i].allocations;
    return sum;
}

const struct stats_layout JOIN(NAME, stats_layout) = {
    .name = QUOTE(NAME),
    .create = create,
    .destroy = destroy,
    .recompute = recompute,
    .change = change,
    .read = read_values,
    .explain = explain,
    .replay = replay,
    .bytes = bytes,
    .allocations = allocations,
};

#endif
