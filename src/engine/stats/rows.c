// Keeps the rows of cached values true: stat by stat after a change, or all afresh.
#include "engine/core/integer.h"
#include "engine/core/prefetch.h"
#include "engine/stats/world.h"

enum { NODES_A_TASK = 16 };

// A stat that derives from two which both change may be worked out from a stale one first; the second change then
// reaches it again.
static void refresh_stat(const fyrd_stats *stats, const struct node *node, fyrd_stat stat)
{
    const fyrd_stat_rules *rules = stats->rules;
    uint32_t first = rules->first_dependent[stat], end = rules->first_dependent[stat + 1];
    if (rules->stats[stat].cached) {
        int32_t before = node->row[stat];
        node->row[stat] = stats_evaluate(stats, node->owner, node->row, stat);
        if (first == end || node->row[stat] == before)
            return;
    }
    for (uint32_t i = first; i < end; i++)
        refresh_stat(stats, node, rules->dependents[i]);
}

void row_refresh(const fyrd_stats *stats, const struct node *node, fyrd_source source)
{
    const fyrd_source_def *def = &stats->rules->def.sources[source];
    for (uint32_t i = 0; i < def->modifier_count; i++)
        refresh_stat(stats, node, def->modifiers[i].stat);
}

void rows_refresh(const fyrd_stats *stats, const struct node *node, fyrd_source source)
{
    if (node->own_row)
        row_refresh(stats, node, source);
    for (block child = node->first_child; child; child = node_at(stats, child)->next)
        rows_refresh(stats, node_at(stats, child), source);
}

void row_fill(const fyrd_stats *stats, const struct node *node)
{
    const fyrd_stat_rules *rules = stats->rules;
    const int64_t *totals = stands_alone(node->owner) ? block_at(stats, node->owner->totals) : NULL;
    const struct stat_rule *all = rules->stats;
    int32_t *row = node->row;
    for (const fyrd_stat *stat = rules->order, *end = stat + rules->def.stat_count; stat < end; stat++) {
        const struct stat_rule *rule = &all[*stat];
        if (rule->cached)
            row[*stat] = totals && rule->in_totals ? value_from_totals(rule, totals, *stat)
                                                   : stats_evaluate(stats, node->owner, row, *stat);
    }
}

void rows_fill(const fyrd_stats *stats, struct node *node)
{
    if (!node->own_row)
        node->row = node_at(stats, node->parent)->row;
    else if (!stats->suspended)
        row_fill(stats, node);
    for (block child = node->first_child; child; child = node_at(stats, child)->next)
        rows_fill(stats, node_at(stats, child));
}

void fyrd_stats_suspend(fyrd_stats *stats)
{
    stats->suspended = true;
}

static void rebuild_totals(void *context, uint32_t task)
{
    const fyrd_stats *stats = context;
    for (uint32_t i = task * NODES_A_TASK; i < min_u32((task + 1) * NODES_A_TASK, stats->node_count); i++) {
        const struct node *node = node_at(stats, stats->nodes[i]);
        prefetch(node_at(stats, stats->nodes[min_u32(i + 2, stats->node_count - 1)]));
        if (node->owner->totals)
            totals_rebuild(stats, node, node_at(stats, stats->nodes[min_u32(i + 1, stats->node_count - 1)]));
    }
}

// A row is worked out from totals and lists, never from another row, so they can be done in any order.
static void rebuild_rows(void *context, uint32_t task)
{
    const fyrd_stats *stats = context;
    for (uint32_t i = task * NODES_A_TASK; i < min_u32((task + 1) * NODES_A_TASK, stats->node_count); i++) {
        const struct node *node = node_at(stats, stats->nodes[i]);
        if (node->own_row)
            row_fill(stats, node);
    }
}

static void run_tasks(fyrd_stats *stats, const fyrd_parallel *parallel, void (*task)(void *, uint32_t))
{
    uint32_t count = (stats->node_count + NODES_A_TASK - 1) / NODES_A_TASK;
    if (parallel && count > 1) {
        parallel->run(parallel->user, count, task, stats);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        task(stats, i);
}

void fyrd_stats_recompute(fyrd_stats *stats, const fyrd_parallel *parallel)
{
    run_tasks(stats, parallel, rebuild_totals);
    if (stats->rules->row_width)
        run_tasks(stats, parallel, rebuild_rows);
    stats->suspended = false;
}
