// What a seat may train, build and research, and what it costs.
#include "game/sim/offers.h"

#include "game/sim/ledger.h"
#include "game/sim/numbers.h"

struct price offer_price(const struct world *world, uint32_t seat, uint32_t product)
{
    const struct offer *offer = product_offer(world->rules, product);
    int32_t percent = product < world->rules->type_count ? numbers_of_type(world, seat, product)[NUMBER_PRICE] : 100;
    struct price price;
    for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++)
        price.of[resource] = (offer->cost[resource] * percent + 50) / 100;
    return price;
}

uint32_t offer_ticks(const struct world *world, uint32_t seat, uint32_t product)
{
    const struct technology *technology = product_technology(world->rules, product);
    return technology ? technology->ticks : ticks_from_seconds(numbers_of_type(world, seat, product)[NUMBER_TIME]);
}

static bool knows(const struct player *player, int32_t technology)
{
    return technology != NONE && research_knows(&player->research, (uint32_t)technology);
}

uint32_t offer_upgraded(const struct world *world, uint32_t seat, uint32_t type)
{
    const struct rules *rules = world->rules;
    while (knows(&world->players[seat], rules->types[type].replaced_by))
        type = (uint32_t)rules->effects.technologies[rules->types[type].replaced_by].to;
    return type;
}

// Houses, farms, walls and towers do not make a town.
uint32_t offer_kinds_built(const struct world *world, uint32_t seat, uint32_t age)
{
    uint32_t kinds = 0;
    for (uint32_t index = 0; index < world->rules->type_count; index++) {
        const struct unit_type *type = &world->rules->types[index];
        kinds += type->produces && type->offer.age == age && !type_has(type, TRAIT_CENTRE) &&
                 world->players[seat].owned[index];
    }
    return kinds;
}

static enum refusal technology_barrier(const struct world *world, uint32_t seat, uint32_t technology)
{
    const struct research *research = &world->players[seat].research;
    if (research_knows(research, technology))
        return REFUSAL_KNOWN;
    return research_has_begun(research, technology) ? REFUSAL_RESEARCHING : REFUSAL_NONE;
}

enum refusal offer_barrier(const struct world *world, uint32_t seat, uint32_t product)
{
    const struct rules *rules = world->rules;
    const struct player *player = &world->players[seat];
    const struct offer *offer = product_offer(rules, product);
    const struct technology *technology = product_technology(rules, product);
    if (!world->setup->population || offer->withdrawn ||
        (offer->people != NONE && offer->people + 1 != player->people) ||
        (!technology && (offer->at == NONE || knows(player, rules->types[product].replaced_by))))
        return REFUSAL_NOT_OFFERED;
    enum refusal barrier = technology ? technology_barrier(world, seat, product - rules->type_count) : REFUSAL_NONE;
    if (barrier)
        return barrier;
    // One who has lost every town centre may always build another.
    bool is_homeless = !technology && type_has(&rules->types[product], TRAIT_CENTRE) && !player->owned[product];
    if (player->age < offer->age && !is_homeless)
        return REFUSAL_AGE;
    if (offer->after != NONE && !knows(player, offer->after))
        return REFUSAL_TOO_EARLY;
    if ((offer->needs != NONE && !player->owned[offer_upgraded(world, seat, (uint32_t)offer->needs)]) ||
        (technology && technology->buildings && offer_kinds_built(world, seat, offer->age) < technology->buildings))
        return REFUSAL_NEEDS_BUILDING;
    if (!technology && rules->types[product].footprint && player->buildings >= setup_building_limit(world->setup))
        return REFUSAL_TOO_MANY_BUILDINGS;
    return REFUSAL_NONE;
}

enum refusal offer_refusal(const struct world *world, uint32_t seat, uint32_t product)
{
    enum refusal barrier = offer_barrier(world, seat, product);
    if (barrier)
        return barrier;
    struct price price = offer_price(world, seat, product);
    return ledger_lack(world, seat, &price);
}

bool offer_is_made_by(const struct world *world, uint32_t product, const struct unit *maker)
{
    int32_t at = product_offer(world->rules, product)->at;
    return at != NONE && (at == maker->type || offer_upgraded(world, maker->seat, (uint32_t)at) == maker->type);
}
