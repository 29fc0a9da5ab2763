// Reading a value: from a cached row where there is one, else from totals and lists.
#include "engine/core/prefetch.h"
#include "engine/stats/fetch.h"
#include "engine/stats/world.h"

// Equals are ranked by what does not depend on arrival: the source, then the nearer holder, then the list's order.
static bool outranks(const struct claim *rival, const struct claim *claim, bool comes_first)
{
    if (abs_i64(rival->share) != abs_i64(claim->share))
        return abs_i64(rival->share) > abs_i64(claim->share);
    if (rival->share != claim->share)
        return rival->share > claim->share;
    return rival->source != claim->source ? rival->source < claim->source : comes_first;
}

bool stats_suppressed(const fyrd_stats *stats, const struct owner *owner, fyrd_stat stat, const struct claim *claim)
{
    const fyrd_stat_rules *rules = stats->rules;
    uint32_t places = rules->def.sources[claim->source].limit;
    bool comes_first = true;
    for (; places && owner; owner = owner_above(stats, owner)) {
        struct list list = list_of(stats, owner);
        for (uint32_t i = 0, count = 0; i < owner->listed; i++) {
            comes_first &= owner != claim->holder || i != claim->index;
            if (rules->sources[list.sources[i]].rivalry != rules->sources[claim->source].rivalry)
                continue;
            const fyrd_modifier *modifiers = modifiers_of(rules, list.sources[i], stat, &count);
            for (uint32_t m = 0; m < count; m++) {
                struct claim rival = {.source = list.sources[i], .share = share_of(modifiers[m], list.scales[i])};
                if (modifiers[m].operation == claim->operation && outranks(&rival, claim, comes_first) && !--places)
                    return true;
            }
        }
    }
    return false;
}

// Counts what the holder's totals, if it has any, leave out, and returns the product of all its multipliers.
static int64_t tally_list(const fyrd_stats *stats, const struct owner *owner, const struct owner *holder,
                          fyrd_stat stat, struct tally *tally)
{
    const fyrd_stat_rules *rules = stats->rules;
    struct list list = list_of(stats, holder);
    int64_t product = FACTOR_ONE;
    for (uint32_t i = 0, count = 0; i < holder->listed; i++) {
        fyrd_source source = list.sources[i];
        const fyrd_modifier *modifiers = modifiers_of(rules, source, stat, &count);
        for (uint32_t m = 0; m < count; m++) {
            struct claim claim = {holder, i, source, modifiers[m].operation, share_of(modifiers[m], list.scales[i])};
            bool has_rivals = rules->sums[source].has_rivals;
            if (has_rivals && stats_suppressed(stats, owner, stat, &claim))
                continue;
            if (claim.operation == FYRD_MULTIPLY)
                product = times(product, FACTOR_ONE + claim.share);
            else if (has_rivals || !holder->totals)
                *(claim.operation == FYRD_ADD ? &tally->added : &tally->percent) += claim.share;
        }
    }
    return product;
}

int64_t stats_derived_share(const fyrd_stats *stats, const struct owner *owner, const int32_t *row, fyrd_stat stat,
                            const fyrd_derivation *derivation)
{
    const fyrd_stat_rules *rules = stats->rules;
    fyrd_stat from = derivation->from;
    int64_t value = 0;
    if (derivation->link) {
        fyrd_owner other = owner_inherited_link(stats, owner, derivation->link);
        value = other ? fyrd_stats_get(stats, other, from) : 0;
    } else {
        value = row && rules->stats[from].cached ? row[from] : stats_evaluate(stats, owner, row, from);
    }
    int64_t from_one = rules->def.stats[from].one;
    int64_t to_one = derivation->operation == FYRD_ADD ? rules->def.stats[stat].one : FYRD_RATIO_ONE;
    value *= derivation->ratio;
    int64_t most = MOST_SHARE / to_one + 1;
    int64_t share = clamp_i64(value / from_one, -most, most) * to_one + value % from_one * to_one / from_one;
    return clamp_i64(share, -MOST_SHARE, MOST_SHARE);
}

int64_t stats_unbounded(const fyrd_stats *stats, const struct owner *owner, const int32_t *row, fyrd_stat stat)
{
    const struct stat_rule *rule = &stats->rules->stats[stat];
    struct tally tally = {.added = (int64_t)rule->base * FYRD_RATIO_ONE, .product = FACTOR_ONE};
    const fyrd_stat_def *def = &stats->rules->def.stats[stat];
    for (uint32_t i = 0; !rule->in_totals && i < def->derivation_count; i++)
        *(def->derivations[i].operation == FYRD_ADD ? &tally.added : &tally.percent) +=
            stats_derived_share(stats, owner, row, stat, &def->derivations[i]);
    for (const struct owner *holder = owner; holder; holder = owner_above(stats, holder)) {
        int64_t product = FACTOR_ONE;
        if (holder->totals) {
            const int64_t *totals = block_at(stats, holder->totals);
            tally.added += totals[stat];
            tally.percent += totals[rule->percent_slot];
            product += totals[rule->product_slot];
        }
        if (holder->listed && (!holder->totals || rule->contested))
            product = tally_list(stats, owner, holder, stat, &tally);
        if (product != FACTOR_ONE)
            tally.product = times(tally.product, product);
    }
    return tally_value(tally);
}

int32_t stats_evaluate(const fyrd_stats *stats, const struct owner *owner, const int32_t *row, fyrd_stat stat)
{
    const struct stat_rule *rule = &stats->rules->stats[stat];
    if (rule->in_totals && stands_alone(owner))
        return value_from_totals(rule, block_at(stats, owner->totals), stat);
    return (int32_t)clamp_i64(stats_unbounded(stats, owner, row, stat), rule->min, rule->max);
}

inline void stats_fetch_row(const fyrd_stats *stats, fyrd_owner owner)
{
    prefetch(&stats->views[owner <= stats->highest_owner ? owner : 0]);
}

inline const int32_t *fyrd_stats_row(const fyrd_stats *stats, fyrd_owner owner)
{
    return node_at(stats, stats->views[owner <= stats->highest_owner ? owner : 0])->row;
}

int32_t fyrd_stats_get(const fyrd_stats *stats, fyrd_owner owner, fyrd_stat stat)
{
    if (stat >= stats->rules->def.stat_count)
        return 0;
    const struct stat_rule *rule = &stats->rules->stats[stat];
    const struct owner *reader = &stats->owners[owner <= stats->highest_owner ? owner : 0];
    if (!rule->cached && rule->in_totals && stands_alone(reader))
        return value_from_totals(rule, block_at(stats, reader->totals), stat);
    const int32_t *row = fyrd_stats_row(stats, owner);
    return row && rule->cached ? row[stat] : stats_evaluate(stats, reader, row, stat);
}
