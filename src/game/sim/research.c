// Research is begun by a command, and takes effect when its time has passed.
#include "game/sim/research.h"

#include "game/sim/ledger.h"
#include "game/sim/numbers.h"
#include "game/sim/system.h"
#include "game/sim/units.h"

bool research_is_at_large(const struct world *world, uint32_t technology)
{
    const struct technology *entry = &world->rules->effects.technologies[technology];
    return (entry->offer.at == NONE && !entry->offer.withdrawn) || (entry->in_battle && !world->setup->population);
}

enum refusal research_refusal(const struct world *world, uint32_t seat, uint64_t technology)
{
    const struct effects *effects = &world->rules->effects;
    const struct research *research = &world->players[seat].research;
    if (technology >= effects->technology_count)
        return REFUSAL_MALFORMED;
    if (research_knows(research, (uint32_t)technology))
        return REFUSAL_KNOWN;
    if (!research_is_at_large(world, (uint32_t)technology))
        return REFUSAL_NOT_OFFERED;
    int32_t after = effects->technologies[technology].offer.after;
    if (after >= 0 && !research_knows(research, (uint32_t)after))
        return REFUSAL_TOO_EARLY;
    if (research->done_tick)
        return REFUSAL_RESEARCHING;
    return world->setup->population
               ? offer_refusal(world, seat, product_of_technology(world->rules, (uint32_t)technology))
               : REFUSAL_NONE;
}

enum refusal research_begin(struct world *world, uint32_t seat, uint64_t technology)
{
    enum refusal refusal = research_refusal(world, seat, technology);
    if (refusal)
        return refusal;
    struct research *research = &world->players[seat].research;
    struct price price = offer_price(world, seat, product_of_technology(world->rules, (uint32_t)technology));
    if (world->setup->population)
        ledger_pay(world, seat, ENTRY_RESEARCH, &price);
    research->technology = (uint32_t)technology;
    research->done_tick = world->tick + world->rules->effects.technologies[technology].ticks;
    return REFUSAL_NONE;
}

// A foundation is upgraded when it is finished.
static void upgrade_all(struct world *world, uint32_t seat, const struct technology *technology)
{
    uint16_t to = (uint16_t)offer_upgraded(world, seat, (uint32_t)technology->to);
    for (uint32_t index = 1, last = (uint32_t)fyrd_ecs_usage(world->ecs).high_water; index <= last; index++) {
        fyrd_entity entity = fyrd_ecs_entity_at(world->ecs, index);
        const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
        if (unit && unit->seat == seat && unit->type == technology->from && !building_is_foundation(world, entity) &&
            ((const struct health *)fyrd_ecs_read(world->ecs, entity, HEALTH))->points > 0)
            unit_upgrade(world, entity, to);
    }
}

static void open_age(struct world *world, uint32_t seat, uint8_t age)
{
    struct player *player = &world->players[seat];
    for (; player->age < age; player->age++)
        player->age_ticks[player->age] = world->tick;
    if (world->tick)
        tidings_add(world, (struct tiding){.kind = TIDING_AGE, .seat = (uint8_t)seat, .what = age});
}

void research_grant(struct world *world, uint32_t seat, uint32_t technology)
{
    struct research *research = &world->players[seat].research;
    if (research_knows(research, technology))
        return;
    research->known[technology / 64] |= 1ULL << technology % 64;
    if (research->technology == technology)
        research->done_tick = 0;
    const struct technology *entry = &world->rules->effects.technologies[technology];
    numbers_upgrade(world, seat, entry->source);
    if (entry->from != NONE)
        upgrade_all(world, seat, entry);
    if (entry->opens_age)
        open_age(world, seat, entry->opens_age);
    else if (world->tick)
        tidings_add(world,
                    (struct tiding){.kind = TIDING_RESEARCHED, .seat = (uint8_t)seat, .what = (uint16_t)technology});
    story_report_player(world, FACT_TECHNOLOGY, seat);
}

void research_tick(struct world *world)
{
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        if (world->players[seat].research.done_tick == world->tick)
            research_grant(world, seat, world->players[seat].research.technology);
}
