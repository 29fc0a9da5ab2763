// A steward's wishes for a unit, a building or a technology, and for whatever that needs first.
#include "game/ai/thought.h"

enum { DEEPEST_NEED = 4, SECONDS_A_BUILDER = 45, MOST_BUILDERS = 30 };

static enum refusal barrier_of(const struct thought *thought, uint32_t product)
{
    return offer_barrier(thought->world, thought->seat, product);
}

static bool is_ageing(const struct thought *thought)
{
    const struct effects *effects = &thought->rules->effects;
    for (uint32_t i = 0; i < effects->technology_count; i++)
        if (effects->technologies[i].opens_age && thought->player->research.queued[i / 64] >> i % 64 & 1)
            return true;
    return false;
}

// Whether it belongs to the age that is being researched, so that it is worth gathering for.
bool purchase_is_near(const struct thought *thought, uint32_t product)
{
    return barrier_of(thought, product) == REFUSAL_AGE &&
           product_offer(thought->rules, product)->age == thought->player->age + 1 && is_ageing(thought);
}

// A building that could begin on it by the next thought; for a technology, failing that, after one other product.
struct holding *purchase_maker(const struct thought *thought, uint32_t product)
{
    int32_t at = product_offer(thought->rules, product)->at;
    bool may_wait = product_technology(thought->rules, product) != NULL;
    struct holding *maker = NULL;
    for (struct holding *holding = thought->holdings; holding < thought->holdings + thought->holding_count; holding++) {
        if (holding->type != at || holding->is_site)
            continue;
        if (holding->is_free)
            return holding;
        maker = may_wait && holding->queued <= 2 && (!maker || holding->queued < maker->queued) ? holding : maker;
    }
    return maker;
}

void purchase_product(struct thought *thought, struct holding *maker, uint32_t product)
{
    thought_order(thought, (struct command){.kind = COMMAND_PRODUCE, .item = (uint16_t)product, .option = 1},
                  &maker->entity, 1);
    maker->is_free = false;
    maker->queued++;
    if (product_technology(thought->rules, product))
        return;
    thought->have[product]++;
    thought->in_role[role_of(thought_type(thought, product))]++;
    thought->population += thought_type(thought, product)->population;
}

bool purchase_building(struct thought *thought, uint32_t type, struct vec centre)
{
    const struct unit_type *building = thought_type(thought, type);
    uint32_t wanted = 1 + (uint32_t)fixed_floor(building->base[NUMBER_TIME]) / SECONDS_A_BUILDER;
    wanted = min_u32(min_u32(wanted, MOST_BUILDERS), 1 + thought->workers.count / 4 - thought->workers.count / 24);
    wanted = thought->workers.count < 24 && wanted == 2 ? 1 : wanted;
    uint32_t count = thought->ordered_count < RECENT_PLOTS
                         ? labour_draft(thought, type_has(building, TRAIT_FARM), centre, wanted)
                         : 0;
    if (!count)
        return false;
    thought_order(thought, (struct command){.kind = COMMAND_BUILD, .item = (uint16_t)type, .point = centre},
                  thought->chosen, count);
    struct steward *steward = thought->steward;
    steward->recent_plots[steward->plots_tried++ % RECENT_PLOTS] = centre;
    thought->ordered[thought->ordered_count++] = plot_of(centre, building->footprint);
    thought->have[type]++;
    if (building->accepts >> FOOD & 1)
        steward->retry_ticks[SEARCH_FIELDS] = 0;
    return true;
}

// Returns whether it is worth saving for.
static bool wish_one_building(struct thought *thought, uint32_t type)
{
    for (uint32_t depth = 0; depth < DEEPEST_NEED && barrier_of(thought, type) == REFUSAL_NEEDS_BUILDING; depth++) {
        int32_t needs = thought_type(thought, type)->offer.needs;
        if (needs == NONE || thought->have[needs])
            return false;
        type = (uint32_t)needs;
    }
    struct price price = thought_price(thought, type);
    if (purchase_is_near(thought, type)) {
        purse_expect(&thought->purse, &price, 1);
        purse_claim(&thought->purse, &price);
        return true;
    }
    struct vec centre;
    // Nothing is put by for a building that has nowhere to go.
    if (barrier_of(thought, type) || !thought->workers.count || !layout_plot(thought, type, &centre))
        return false;
    purse_expect(&thought->purse, &price, 1);
    if (purse_claim(&thought->purse, &price))
        purchase_building(thought, type, centre);
    return true;
}

void wish_buildings(struct thought *thought, uint32_t type, int32_t count)
{
    type = offer_upgraded(thought->world, thought->seat, type);
    int32_t missing = thought_type(thought, type)->footprint ? count - thought->have[type] : 0;
    if (missing <= 0 || !wish_one_building(thought, type) || missing == 1)
        return;
    // The next is put by too.
    struct price price = thought_price(thought, type);
    purse_expect(&thought->purse, &price, 1);
    purse_claim(&thought->purse, &price);
}

void wish_units(struct thought *thought, uint32_t type, int32_t count)
{
    type = offer_upgraded(thought->world, thought->seat, type);
    const struct unit_type *unit = thought_type(thought, type);
    enum refusal barrier = barrier_of(thought, type);
    if (unit->footprint || thought->have[type] >= count || unit->offer.at == NONE ||
        (barrier && barrier != REFUSAL_NO_HOUSING) ||
        thought->population + unit->population > (int32_t)thought->world->setup->population)
        return;
    wish_buildings(thought, (uint32_t)unit->offer.at, 1);
    struct price price = thought_price(thought, type);
    int64_t makers = thought->player->owned[unit->offer.at];
    int64_t output =
        makers * OUTLOOK_SECONDS * TICKS_A_MINUTE / 60 / max_u32(1, offer_ticks(thought->world, thought->seat, type));
    purse_expect(&thought->purse, &price, output < count - thought->have[type] ? output : count - thought->have[type]);
    for (struct holding *maker; thought->have[type] < count && !barrier && (maker = purchase_maker(thought, type));) {
        if (!purse_claim(&thought->purse, &price))
            return;
        purchase_product(thought, maker, type);
    }
    // The next is put by, so that its maker never waits.
    if (makers && thought->have[type] < count)
        purse_claim(&thought->purse, &price);
    thought->room_kept +=
        makers && !thought->report->intruders ? (count - thought->have[type]) * unit->population * 3 / 4 : 0;
}

// An age asks for so many kinds of building from the one before: the cheapest that it lacks is wished for.
static void wish_kinds(struct thought *thought, const struct technology *technology)
{
    int32_t cheapest = NONE, least = INT32_MAX;
    uint32_t kinds = offer_kinds_built(thought->world, thought->seat, technology->offer.age);
    for (uint32_t type = 0; type < thought->rules->type_count; type++) {
        const struct unit_type *building = thought_type(thought, type);
        if (!building->footprint || !building->produces || building->offer.age != technology->offer.age ||
            thought->player->owned[type] || type_has(building, TRAIT_SHORE) || type_has(building, TRAIT_CENTRE))
            continue;
        kinds += thought->have[type] != 0;
        int32_t total = price_total(thought_price(thought, type));
        if (!thought->have[type] && total < least && !barrier_of(thought, type)) {
            least = total;
            cheapest = (int32_t)type;
        }
    }
    if (cheapest != NONE && kinds < technology->buildings)
        wish_one_building(thought, (uint32_t)cheapest);
}

void wish_technology(struct thought *thought, uint32_t technology)
{
    uint32_t product = product_of_technology(thought->rules, technology);
    const struct technology *wished = product_technology(thought->rules, product);
    enum refusal barrier = barrier_of(thought, product);
    struct price price = thought_price(thought, product);
    if (thought->studied[technology / 64] >> technology % 64 & 1 ||
        (barrier && barrier != REFUSAL_NEEDS_BUILDING && !purchase_is_near(thought, product)))
        return;
    thought->studied[technology / 64] |= 1ULL << technology % 64;
    if (wished->offer.at != NONE)
        wish_buildings(thought, (uint32_t)wished->offer.at, 1);
    if (barrier == REFUSAL_NEEDS_BUILDING && wished->offer.needs != NONE)
        wish_buildings(thought, (uint32_t)wished->offer.needs, 1);
    if (barrier == REFUSAL_NEEDS_BUILDING)
        wish_kinds(thought, wished);
    if (wished->offer.at != NONE && !thought->have[wished->offer.at])
        return;
    purse_expect(&thought->purse, &price, 1);
    if (barrier == REFUSAL_AGE || !purse_claim(&thought->purse, &price) || barrier)
        return;
    struct holding *maker = purchase_maker(thought, product);
    if (maker)
        purchase_product(thought, maker, product);
    else if (wished->offer.at == NONE)
        thought_order(thought, (struct command){.kind = COMMAND_RESEARCH, .target = technology}, NULL, 0);
}
