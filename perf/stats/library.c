// Fyrd's stats library as a layout, through its public API.
#include "stats/library.h"

#include "engine/stats/parallel.h"

struct store {
    const struct stats_workload *workload;
    fyrd_stats *stats;
    fyrd_heap *heap;
    fyrd_parallel parallel;
    fyrd_stat_line *lines;
    uint32_t line_capacity;
};

static const fyrd_stat_rules *make_rules(const struct call_site *site, bool computed)
{
    fyrd_stat_rules_def def = site->workload->rules;
    fyrd_stat_def *stats = FYRD_RESERVE(site->arena, fyrd_stat_def, def.stat_count);
    if (!stats)
        return NULL;
    for (fyrd_stat stat = 0; stat < def.stat_count; stat++) {
        stats[stat] = def.stats[stat];
        stats[stat].computed |= computed;
    }
    def.arena = site->arena;
    def.stats = stats;
    return fyrd_stat_rules_create(&def, NULL);
}

static bool make_owners(fyrd_stats *stats, const struct stats_workload *workload)
{
    fyrd_stats_suspend(stats);
    bool fits = true;
    for (fyrd_owner owner = 1; fits && owner <= workload->owners; owner++) {
        const struct holding *holdings = workload_holdings(workload, owner);
        fits = fyrd_owner_create(stats, owner, &(fyrd_owner_def){.dense = true}, NULL);
        for (uint32_t i = 0; fits && i < workload->held; i++)
            fits = fyrd_stats_add(stats, owner, holdings[i].source, holdings[i].scale, NULL);
    }
    return fits;
}

static void *create_store(const struct call_site *site, bool computed)
{
    const struct stats_workload *workload = site->workload;
    size_t most_bytes = workload->rules.stat_count * 28 + workload->held * 160 + 512;
    const fyrd_stats_def def = {site->arena, make_rules(site, computed), workload->owners,
                                workload->owners * most_bytes, .shared_rows = workload->held ? 1 : 4096};
    struct store *store = FYRD_PUSH(site->arena, struct store, 1);
    if (!store || !def.rules)
        return NULL;
    *store = (struct store){.workload = workload,
                            .stats = fyrd_stats_create(&def, NULL),
                            .heap = site->heap,
                            .parallel = stats_parallel(site->jobs),
                            .line_capacity = workload->held + 2};
    store->lines = FYRD_RESERVE(site->arena, fyrd_stat_line, store->line_capacity);
    return store->stats && store->lines && (!workload->held || make_owners(store->stats, workload)) ? store : NULL;
}

static void *create(const struct call_site *site)
{
    return create_store(site, !site->workload->steps);
}

static void *create_cached(const struct call_site *site)
{
    return create_store(site, false);
}

static void recompute(void *state)
{
    struct store *store = state;
    fyrd_stats_recompute(store->stats, &store->parallel);
}

static void change(void *state, const struct change *changes, uint32_t count)
{
    fyrd_stats *stats = ((struct store *)state)->stats;
    for (const struct change *at = changes; at < changes + count; at++) {
        fyrd_stats_remove(stats, at->owner, at->from.source, at->from.scale);
        fyrd_stats_add(stats, at->owner, at->to.source, at->to.scale, NULL);
    }
}

static uint64_t read_values(void *state, const struct probe *probes, uint32_t count)
{
    const fyrd_stats *stats = ((struct store *)state)->stats;
    uint64_t checksum = 0;
    for (const struct probe *probe = probes; probe < probes + count; probe++)
        checksum = bench_fold(checksum, (uint64_t)fyrd_stats_get(stats, probe->owner, probe->stat));
    return checksum;
}

static uint64_t explain(void *state, const struct probe *probes, uint32_t count)
{
    const struct store *store = state;
    uint64_t checksum = 0;
    for (const struct probe *probe = probes; probe < probes + count; probe++) {
        uint32_t lines =
            fyrd_stats_breakdown(store->stats, probe->owner, probe->stat, store->lines, store->line_capacity);
        checksum += (uint64_t)store->lines[lines - 1].total;
        for (const fyrd_stat_line *line = store->lines; line < store->lines + lines; line++)
            if (line->kind == FYRD_LINE_SOURCE)
                checksum += layout_line(line->origin, line->modifier.amount);
    }
    return checksum;
}

// The recording has a step for each expiry, since the other layouts keep no time.
static uint64_t replay(void *state)
{
    const struct stats_workload *workload = ((struct store *)state)->workload;
    fyrd_stats *stats = ((struct store *)state)->stats;
    uint64_t checksum = 0;
    for (const struct step *step = workload->steps; step < workload->steps + workload->step_count; step++) {
        if (step->kind == STEP_READ)
            checksum = bench_fold(checksum, (uint64_t)fyrd_stats_get(stats, step->owner, step->subject));
        else if (step->kind == STEP_ADD)
            fyrd_stats_add_until(stats, step->owner, step->subject, step->scale, 0, NULL);
        else if (step->kind == STEP_REMOVE)
            fyrd_stats_remove(stats, step->owner, step->subject, step->scale);
        else if (step->kind == STEP_DESTROY)
            fyrd_owner_destroy(stats, step->owner);
        else if (step->kind == STEP_MOVE)
            fyrd_owner_move(stats, step->owner, step->subject, NULL);
        else
            fyrd_owner_create(stats, step->owner, &(fyrd_owner_def){step->subject, step->owner <= workload->last_dense},
                              NULL);
    }
    return checksum;
}

static uint64_t bytes(void *state)
{
    return fyrd_stats_usage(((struct store *)state)->stats).used;
}

static uint64_t allocations(void *state)
{
    return fyrd_heap_allocations(((struct store *)state)->heap);
}

const struct stats_layout library_layout = {"fyrd",      create,  NULL,   recompute, change,
                                            read_values, explain, replay, bytes,     allocations};
const struct stats_layout library_cached_layout = {"fyrd_cached", create_cached, NULL, recompute, change,
                                                   read_values,   explain,       NULL, bytes,     allocations};
