// Research is begun by a command, and takes effect when its time has passed.
#include "game/sim/research.h"

#include "game/sim/numbers.h"
#include "game/sim/system.h"

enum refusal research_refusal(const struct world *world, uint32_t seat, uint64_t technology)
{
    const struct effects *effects = &world->rules->effects;
    const struct research *research = &world->players[seat].research;
    if (technology >= effects->technology_count)
        return REFUSAL_MALFORMED;
    if (research_knows(research, (uint32_t)technology))
        return REFUSAL_KNOWN;
    int32_t after = effects->technologies[technology].offer.after;
    if (after >= 0 && !research_knows(research, (uint32_t)after))
        return REFUSAL_TOO_EARLY;
    return research->done_tick ? REFUSAL_RESEARCHING : REFUSAL_NONE;
}

enum refusal research_begin(struct world *world, uint32_t seat, uint64_t technology)
{
    enum refusal refusal = research_refusal(world, seat, technology);
    if (refusal)
        return refusal;
    struct research *research = &world->players[seat].research;
    research->technology = (uint32_t)technology;
    research->done_tick = world->tick + world->rules->effects.technologies[technology].ticks;
    return REFUSAL_NONE;
}

void research_grant(struct world *world, uint32_t seat, uint32_t technology)
{
    struct research *research = &world->players[seat].research;
    if (research_knows(research, technology))
        return;
    research->known[technology / 64] |= 1ULL << technology % 64;
    if (research->technology == technology)
        research->done_tick = 0;
    numbers_upgrade(world, seat, world->rules->effects.technologies[technology].source);
    story_report_player(world, FACT_TECHNOLOGY, seat);
}

void research_tick(struct world *world)
{
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        if (world->players[seat].research.done_tick == world->tick)
            research_grant(world, seat, world->players[seat].research.technology);
}
