// What each soldier is worth against the enemy that has been seen, worked out from the rules' numbers.
#include "game/ai/thought.h"

enum {
    MOST_FOES = 48,
    GUESSED = 3 * SEEN_ONE, // soldiers that stand for those that have not been seen
    WORTH_ONE = 1024,
    SQUARE_LIMIT = 1 << 20,
};

struct foe {
    const struct unit_type *type;
    int64_t count;
};

// In eighths: how much more range makes of a blow, since more can strike at once and they strike first. The slower a
// victim is to close, the more. This and the worth of splash are fitted to fights of 15 to 45 a side at equal cost.
static int64_t reach(const int32_t *numbers, const struct unit_type *victim, const int32_t *victim_numbers)
{
    if (victim->projectile)
        return 8 + fixed_floor(numbers[NUMBER_RANGE]);
    int64_t speed = max_i32(victim_numbers[NUMBER_SPEED], FIXED_HALF);
    int64_t eighths = 8 + 3LL * numbers[NUMBER_RANGE] * FIXED_ONE / (speed * speed);
    // What must keep its distance is helpless against riders.
    return numbers[NUMBER_MIN_RANGE] && speed > FAST ? eighths / 3 : eighths;
}

// Hit points in a thousand seconds.
static int64_t harm(const struct unit_type *type, const int32_t *numbers, const struct unit_type *victim,
                    const int32_t *victim_numbers)
{
    int64_t damage = numbers[NUMBER_DAMAGE];
    for (uint32_t unit_class = 0; unit_class < CLASS_COUNT; unit_class++)
        if (victim->counts_as >> unit_class & 1)
            damage += type->bonuses[unit_class] + (unit_class == type->bonus_against ? numbers[NUMBER_BONUS] : 0);
    damage -= victim_numbers[type->projectile ? NUMBER_PIERCE_ARMOUR : NUMBER_MELEE_ARMOUR];
    int64_t rate = (damage > 1 ? damage : 1) * 1000 * FIXED_ONE / max_i32(numbers[NUMBER_RELOAD], FIXED_ONE / 20);
    rate = type->projectile ? rate * reach(numbers, victim, victim_numbers) / 8 : rate;
    return rate * (FIXED_ONE + 2LL * numbers[NUMBER_SPLASH]) / FIXED_ONE;
}

static int32_t list_price(const struct unit_type *type)
{
    const int32_t *cost = type->offer.cost;
    return clamp_i32(cost[FOOD] + cost[WOOD] + cost[GOLD] + cost[STONE], 10, 10000);
}

static uint32_t list_foes(const struct thought *thought, struct foe foes[static MOST_FOES])
{
    uint32_t count = 0, usual = 0;
    uint32_t age = max_u32(thought->player->age, 2);
    for (uint32_t pass = 0; pass < 2; pass++)
        for (uint32_t type = 0; type < thought->rules->type_count && count < MOST_FOES; type++) {
            const struct unit_type *foe = thought_type(thought, type);
            if (role_of(foe) != ROLE_SOLDIER)
                continue;
            bool is_usual = foe->offer.age == age && foe->offer.people == NONE && foe->unit_class != CLASS_SIEGE;
            usual += pass == 0 && is_usual;
            int64_t seen = thought->ignores_enemy ? 0 : min_u32(thought->report->seen[type], 1000 * SEEN_ONE);
            if (pass == 1 && (seen || is_usual))
                foes[count++] = (struct foe){foe, seen + (is_usual ? GUESSED * age / max_u32(usual, 1) : 0)};
        }
    return count;
}

// What it costs to field one: food takes wood too, gold runs out, and near the cap room is dear.
static int64_t burden(const struct thought *thought, uint32_t type)
{
    struct price price = thought_price(thought, type);
    bool has_gold = thought->room[HARVEST_GOLD] || thought->player->stock[GOLD] > 300;
    bool is_full = thought->population * 5 > (int32_t)thought->world->setup->population * 4;
    return price_total(price) + price.of[FOOD] / 2 + price.of[GOLD] * (has_gold ? 1 : 12) / 4 +
           (is_full ? 60 : 10) * thought_type(thought, type)->population;
}

// By the square law, an army's strength goes as its numbers squared, times how fast it kills, over how fast it dies.
static int64_t strength(const struct thought *thought, uint32_t type, const struct foe *foes, uint32_t foe_count)
{
    const struct unit_type *soldier = thought_type(thought, type);
    const int32_t *numbers = thought_numbers(thought, type);
    int64_t kills = 0, wounds = 1, count = 1;
    for (const struct foe *foe = foes; foe < foes + foe_count; foe++) {
        const int32_t *theirs = foe->type->base;
        int64_t dealt =
            harm(soldier, numbers, foe->type, theirs) * list_price(foe->type) / max_i32(theirs[NUMBER_HIT_POINTS], 1);
        int64_t taken = harm(foe->type, theirs, soldier, numbers);
        kills += foe->count * (dealt < SQUARE_LIMIT ? dealt : SQUARE_LIMIT);
        wounds += foe->count * (taken < SQUARE_LIMIT ? taken : SQUARE_LIMIT);
        count += foe->count;
    }
    int64_t cost = burden(thought, type);
    return kills / count * numbers[NUMBER_HIT_POINTS] * 65536 / (wounds / count + 1) / cost * 64 / cost;
}

// What it would become with the upgrades of this age.
static uint32_t within_reach(const struct thought *thought, uint32_t type)
{
    for (int32_t upgrade; (upgrade = thought_type(thought, type)->replaced_by) != NONE;) {
        const struct technology *technology = &thought->rules->effects.technologies[upgrade];
        if (technology->offer.age > thought->player->age)
            break;
        type = (uint32_t)technology->to;
    }
    return type;
}

void counters_weigh(struct thought *thought)
{
    if (thought->has_weighed)
        return;
    struct foe foes[MOST_FOES];
    uint32_t foe_count = list_foes(thought, foes);
    int64_t strengths[MAX_UNIT_TYPES], best = 1;
    for (uint32_t type = 0; type < thought->rules->type_count; type++) {
        const struct unit_type *soldier = thought_type(thought, type);
        strengths[type] = 0;
        if (role_of(soldier) != ROLE_SOLDIER || soldier->offer.at == NONE)
            continue;
        enum refusal barrier = offer_barrier(thought->world, thought->seat, type);
        if (barrier && barrier != REFUSAL_NO_HOUSING && barrier != REFUSAL_POPULATION)
            continue;
        int64_t promise = strength(thought, within_reach(thought, type), foes, foe_count) * 7 / 8;
        int64_t present = strength(thought, type, foes, foe_count);
        strengths[type] = (1 + (promise > present ? promise : present) / 16) * thought->favour[type] / FAVOUR_ONE;
        // One that needs a new building must be better to be worth it; and for a fortress it is not worth it.
        const struct unit_type *maker = thought_type(thought, (uint32_t)soldier->offer.at);
        if (!thought->have[soldier->offer.at])
            strengths[type] = maker->fights ? 0 : strengths[type] * 4 / 5;
        best = strengths[type] > best ? strengths[type] : best;
    }
    thought->total_worth = 0;
    // Cubed, so that the best few make up most of the army.
    for (uint32_t type = 0; type < thought->rules->type_count; type++) {
        int64_t share = strengths[type] / (best / WORTH_ONE + 1) * WORTH_ONE / (best / (best / WORTH_ONE + 1));
        int32_t worth = (int32_t)(share * share * share / WORTH_ONE / WORTH_ONE);
        thought->worth[type] = worth >= WORTH_ONE / 8 ? worth : strengths[type] > 0;
        thought->total_worth += thought->worth[type];
    }
    thought->has_weighed = true;
}
