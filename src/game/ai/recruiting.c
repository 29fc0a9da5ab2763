// A steward trains the army, and raises more buildings to do it whenever the stocks outrun them.
#include "game/ai/thought.h"

enum {
    MOST_KINDS = 32,
    FEW = 3,
    PLENTY = 4,          // times its price: with so much left over, even a poor soldier is better than none
    WORKERS_A_MAKER = 9, // of one kind, unless it is rich
    RALLY_SLACK = 5 * FIXED_ONE,
};

struct kind {
    struct price price;
    uint32_t type;
    int32_t weight;
    bool is_done; // for this thought
};

struct draft {
    struct kind kinds[MOST_KINDS];
    uint32_t count;
    int64_t weight;
};

static void add_kind(const struct thought *thought, struct draft *draft, uint32_t type, int32_t weight)
{
    if (weight <= 0 || draft->count == MOST_KINDS)
        return;
    draft->kinds[draft->count++] = (struct kind){thought_price(thought, type), type, weight, false};
    draft->weight += weight;
}

// How far a kind is below its share of the army, by price.
static int64_t need_of(const struct thought *thought, const struct kind *kind)
{
    return ((int64_t)kind->weight << 24) / (150 + (int64_t)thought->have[kind->type] * price_total(kind->price));
}

static struct kind *neediest(const struct thought *thought, struct draft *draft)
{
    struct kind *best = NULL;
    for (struct kind *kind = draft->kinds; kind < draft->kinds + draft->count; kind++)
        if (!kind->is_done && (!best || need_of(thought, kind) > need_of(thought, best)))
            best = kind;
    return best;
}

static void expect(struct thought *thought, const struct draft *draft, int32_t count)
{
    struct price mean = {0};
    for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++) {
        int64_t sum = 0;
        for (const struct kind *kind = draft->kinds; kind < draft->kinds + draft->count; kind++)
            sum += (int64_t)kind->weight * kind->price.of[resource];
        mean.of[resource] = (int32_t)(sum / draft->weight);
    }
    purse_expect(&thought->purse, &mean, count);
}

static void add_maker(struct thought *thought, const struct kind *kind, int32_t missing)
{
    uint32_t maker = (uint32_t)thought_type(thought, kind->type)->offer.at;
    int32_t have = thought->have[maker], rising = have - (int32_t)thought->player->owned[maker];
    struct price both = thought_price(thought, maker);
    for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++)
        both.of[resource] += kind->price.of[resource] * 2;
    int32_t most = 1 + (int32_t)thought->workers.count / WORKERS_A_MAKER + 3 * purse_covers(&thought->purse, &both, 8);
    if (!have || (have < most && missing > 2 * have && purse_covers(&thought->purse, &both, 1 + 2 * rising)))
        wish_buildings(thought, maker, have + 1);
}

static void recruit(struct thought *thought, struct draft *draft, int32_t missing, int32_t room_kept)
{
    int32_t cap = (int32_t)thought->world->setup->population;
    missing = min_i32(missing, cap - room_kept - thought->population);
    if (missing <= 0 || !draft->count)
        return;
    expect(thought, draft, missing);
    // Only the neediest has anything put by for it. Others are trained from what is over if they are nearly as much
    // needed; or if it cannot be paid for, and there is plenty of what they cost.
    const struct kind *first = NULL;
    bool is_short = false;
    for (struct kind *kind; missing > 0 && (kind = neediest(thought, draft));) {
        first = first && first->is_done ? first : kind;
        bool is_needed = need_of(thought, kind) * 3 >= need_of(thought, first);
        bool is_wanted = kind == first || ((is_needed || is_short) &&
                                           purse_covers(&thought->purse, &kind->price, is_needed ? 1 : PLENTY));
        struct holding *maker = is_wanted ? purchase_maker(thought, kind->type) : NULL;
        is_short |= kind == first && !purse_covers(&thought->purse, &kind->price, 1);
        if (is_wanted && !maker)
            add_maker(thought, kind, missing);
        int32_t population = thought->population + thought_type(thought, kind->type)->population;
        kind->is_done = !maker || population > min_i32(cap, thought->player->housing) ||
                        !purse_claim(&thought->purse, &kind->price);
        if (!kind->is_done) {
            purchase_product(thought, maker, kind->type);
            missing--;
        }
    }
}

void wish_army(struct thought *thought, int32_t size)
{
    if (thought->in_role[ROLE_SOLDIER] >= size || thought->population >= (int32_t)thought->world->setup->population)
        return;
    counters_weigh(thought);
    struct draft draft = {.count = 0};
    for (uint32_t type = 0; type < thought->rules->type_count; type++)
        add_kind(thought, &draft, type, thought->worth[type]);
    recruit(thought, &draft, size - thought->in_role[ROLE_SOLDIER],
            min_i32(thought->room_kept, (int32_t)thought->world->setup->population / 2));
}

static bool is_fast(const struct unit_type *type)
{
    return type->base[NUMBER_SPEED] > FAST && !type->projectile && !type->offer.cost[GOLD];
}

// At the cap, a worker gives way to the first few of what the army cannot do without.
static void make_room(struct thought *thought, enum role role, const struct kind *kind)
{
    int32_t cap = (int32_t)thought->world->setup->population;
    if ((role == ROLE_TRANSPORT || role == ROLE_ENGINE) && thought->player->population >= cap &&
        thought->in_role[role] < FEW && (int32_t)thought->workers.count > cap / 4 &&
        purse_covers(&thought->purse, &kind->price, 1) && purchase_maker(thought, kind->type) &&
        labour_draft(thought, false, thought->steward->aims.home, 1)) {
        thought_order(thought, (struct command){.kind = COMMAND_DELETE}, thought->chosen, 1);
        thought->population--;
    }
}

void wish_role(struct thought *thought, enum role role, int32_t count)
{
    struct draft draft = {.count = 0};
    for (uint32_t type = 0; type < thought->rules->type_count && count > 0; type++) {
        const struct unit_type *unit = thought_type(thought, type);
        if (role == ROLE_SCOUT ? role_of(unit) != ROLE_SOLDIER || !is_fast(unit) : role_of(unit) != role)
            continue;
        count -= thought->have[type];
        int32_t at = unit->offer.at;
        if (at != NONE && !offer_barrier(thought->world, thought->seat, type) &&
            (thought->have[at] || !thought_type(thought, (uint32_t)at)->fights))
            add_kind(thought, &draft, type, thought->favour[type] * (4 + fixed_floor(unit->base[NUMBER_RANGE])));
    }
    if (count <= 0 || !draft.count)
        return;
    int32_t before = thought->population;
    make_room(thought, role, &draft.kinds[0]);
    recruit(thought, &draft, count, 0);
    thought->room_kept += count - (thought->population - before);
}

void recruiting_rally(struct thought *thought)
{
    struct vec muster = thought->report->muster;
    uint32_t count = 0;
    for (const struct holding *holding = thought->holdings; holding < thought->holdings + thought->holding_count;
         holding++) {
        const struct unit_type *type = thought_type(thought, holding->type);
        if (!holding->queued || type_has(type, TRAIT_SHORE) || type_has(type, TRAIT_MARKET) || type->accepts)
            continue;
        const struct works *works = fyrd_ecs_read(thought->world->ecs, holding->entity, WORKS);
        if (works->count && !product_technology(thought->rules, works->products[0]) &&
            (!works->has_rally || !vec_within(works->rally, muster, RALLY_SLACK)))
            thought->chosen[count++] = holding->entity;
    }
    if (count && (muster.x || muster.y))
        thought_order(thought, (struct command){.kind = COMMAND_RALLY, .point = muster}, thought->chosen, count);
}
