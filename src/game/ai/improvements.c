// Which technologies would repay a steward, judged by what they change and how much it has that they act on.
#include "game/ai/thought.h"

enum {
    WORKER_VALUE = 250, // about what one gathers in ten minutes
    UPGRADE_GAIN = 400, // in thousandths: what a better kind of unit adds
    TYPICAL_BLOW = 7,   // against which a point of armour is measured
    WORKERS_A_SOLDIER = 2,
    MOST_WISHED = 2, // at a time, so that the stocks are not all put by
};

// How much of a change in each number, in percent, is a change in what its owner is worth.
static int32_t importance(uint32_t number, const struct unit_type *type)
{
    static const uint8_t of_workers[NUMBER_COUNT] = {
        [NUMBER_HIT_POINTS] = 2, [NUMBER_MELEE_ARMOUR] = 2, [NUMBER_PIERCE_ARMOUR] = 2, [NUMBER_SPEED] = 35,
        [NUMBER_CARRY] = 15,     [NUMBER_BUILDING] = 6,     [NUMBER_YIELD] = 100,       [NUMBER_FEE] = 100};
    static const uint8_t of_soldiers[NUMBER_COUNT] = {
        [NUMBER_HIT_POINTS] = 100,   [NUMBER_SPEED] = 40,   [NUMBER_SIGHT] = 5,     [NUMBER_MELEE_ARMOUR] = 60,
        [NUMBER_PIERCE_ARMOUR] = 80, [NUMBER_DAMAGE] = 130, [NUMBER_BONUS] = 30,    [NUMBER_RANGE] = 70,
        [NUMBER_RELOAD] = 100,       [NUMBER_HEALING] = 20, [NUMBER_ACCURACY] = 50, [NUMBER_FAITH_TIME] = 50,
        [NUMBER_CHANT_TIME] = 50,    [NUMBER_SPLASH] = 50,  [NUMBER_ROOM] = 50,     [NUMBER_PRICE] = 100};
    if (number >= NUMBER_GATHERING || (type_has(type, TRAIT_TRADER) && number == NUMBER_SPEED))
        return 100;
    if (role_of(type) >= ROLE_SOLDIER)
        return of_soldiers[number];
    return type->footprint && type->fights ? of_soldiers[number] / 3 : of_workers[number];
}

// In thousandths. Every change is taken to be for the better.
static int64_t size_of_change(const fyrd_modifier *modifier, const int32_t *numbers)
{
    bool is_armour = modifier->stat == NUMBER_MELEE_ARMOUR || modifier->stat == NUMBER_PIERCE_ARMOUR;
    int32_t now = is_armour ? TYPICAL_BLOW : numbers[modifier->stat];
    if (now <= 0)
        return 0;
    if (modifier->operation == FYRD_ADD)
        return 1000LL * abs_i32(modifier->amount) / now;
    return abs_i32(modifier->amount - (modifier->operation == FYRD_MULTIPLY ? FYRD_RATIO_ONE : 0)) / 10;
}

// A soldier counts for its share of the army to come too, or one that loses all that it trains would never improve
// them.
static int32_t count_of(const struct thought *thought, uint32_t type)
{
    int32_t planned =
        (int32_t)thought->workers.count / WORKERS_A_SOLDIER * thought->worth[type] / max_i32(thought->total_worth, 1);
    return thought->have[type] ? max_i32(thought->have[type], planned) : 0;
}

static int64_t value_of_all(const struct thought *thought, uint32_t type, uint32_t number)
{
    enum role role = role_of(thought_type(thought, type));
    if (role == ROLE_WORKER && number >= NUMBER_GATHERING && number < NUMBER_COUNT)
        return (int64_t)WORKER_VALUE * thought->at_work[number - NUMBER_GATHERING];
    if (role >= ROLE_WORKER && role <= ROLE_TRADER)
        return (int64_t)WORKER_VALUE * thought->have[type];
    return (int64_t)price_total(thought_price(thought, type)) * count_of(thought, type);
}

static bool is_for_army(const struct unit_type *type)
{
    return role_of(type) >= ROLE_SOLDIER || (type->footprint && type->fights);
}

static int64_t benefit(const struct thought *thought, const struct technology *technology, bool for_army)
{
    if (technology->from != NONE)
        return is_for_army(thought_type(thought, (uint32_t)technology->from)) == for_army
                   ? value_of_all(thought, (uint32_t)technology->from, NUMBER_COUNT) * UPGRADE_GAIN / 1000
                   : 0;
    const fyrd_source_def *source =
        &fyrd_stat_rules_describe(thought->rules->effects.stats)->sources[technology->source];
    int64_t sum = 0;
    for (uint32_t type = 0; type < thought->rules->type_count; type++) {
        const struct unit_type *helped = thought_type(thought, type);
        if (!thought->have[type] || is_for_army(helped) != for_army ||
            !effect_suits_type(thought->rules, technology->source, type))
            continue;
        for (const fyrd_modifier *change = source->modifiers; change < source->modifiers + source->modifier_count;
             change++)
            if (change->stat < NUMBER_COUNT)
                sum += value_of_all(thought, type, change->stat) *
                       min_i32(1000, (int32_t)(size_of_change(change, thought_numbers(thought, type)) & INT32_MAX)) *
                       importance(change->stat, helped) / 100000;
    }
    return sum;
}

void wish_improvements(struct thought *thought, bool for_army, int32_t percent)
{
    const struct effects *effects = &thought->rules->effects;
    int64_t returns[MAX_TECHNOLOGIES];
    if (for_army)
        counters_weigh(thought);
    for (uint32_t i = 0; i < effects->technology_count; i++) {
        const struct technology *technology = &effects->technologies[i];
        uint32_t product = product_of_technology(thought->rules, i);
        returns[i] = 0;
        if (technology->opens_age || technology->offer.age > thought->player->age ||
            thought->studied[i / 64] >> i % 64 & 1 || offer_barrier(thought->world, thought->seat, product))
            continue;
        int64_t cost = price_total(thought_price(thought, product));
        int32_t at = technology->offer.at;
        if (at != NONE && !thought->have[at])
            cost += price_total(thought_price(thought, (uint32_t)at));
        else if (at != NONE && !purchase_maker(thought, product))
            continue;
        returns[i] = 100 * benefit(thought, technology, for_army) / cost;
    }
    for (uint32_t wished = 0; wished < MOST_WISHED; wished++) {
        int32_t best = NONE;
        for (uint32_t i = 0; i < effects->technology_count; i++)
            if (returns[i] >= max_i32(percent, 1) && (best == NONE || returns[i] > returns[best]))
                best = (int32_t)i;
        if (best == NONE)
            return;
        wish_technology(thought, (uint32_t)best);
        returns[best] = 0;
    }
}
