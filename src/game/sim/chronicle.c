// Scores, idle time, and the samples for the end screen's graphs.
#include <string.h>

#include "game/sim/ledger.h"
#include "game/sim/sources.h"
#include "game/sim/system.h"

enum {
    FIRST_PERIOD = 512, // ticks
    IDLENESS_PERIOD = 32,
    POINTS_A_KILL = 20,
    RESOURCES_A_POINT = 10,
};

static int64_t value_of(const struct offer *offer)
{
    return (int64_t)offer->cost[FOOD] + offer->cost[WOOD] + offer->cost[GOLD] + offer->cost[STONE];
}

static uint32_t points_for(int64_t resources)
{
    return resources < 0            ? 0
           : resources > MOST_STOCK ? MOST_STOCK / RESOURCES_A_POINT
                                    : (uint32_t)(resources / RESOURCES_A_POINT);
}

// What has been earned counts once, and what stands or is known counts twice its cost.
struct score score_of(const struct world *world, uint32_t seat)
{
    const struct rules *rules = world->rules;
    const struct player *player = &world->players[seat];
    int64_t army = 0, workers = 0, buildings = 0, known = 0;
    for (uint32_t index = 0; index < rules->type_count; index++) {
        const struct unit_type *type = &rules->types[index];
        bool works = type->gathers || type_has(type, TRAIT_TRADER);
        *(type->footprint ? &buildings : works ? &workers : &army) += player->owned[index] * value_of(&type->offer);
    }
    for (uint32_t index = 0; index < rules->effects.technology_count; index++)
        known += research_knows(&player->research, index) ? value_of(&rules->effects.technologies[index].offer) : 0;
    int64_t earned = ledger_gathered(player) + player->ledger[ENTRY_TRADE][GOLD] + player->ledger[ENTRY_RELICS][GOLD];
    struct score score = {.military = (player->kills + player->conversions) * POINTS_A_KILL + points_for(2 * army),
                          .economy = points_for(earned + 2 * workers),
                          .technology = points_for(2 * known),
                          .society = points_for(2 * buildings)};
    score.total = score.military + score.economy + score.technology + score.society;
    return score;
}

uint32_t chronicle_measure(const struct world *world, uint32_t seat, enum measure measure)
{
    const struct player *player = &world->players[seat];
    uint32_t workers = 0;
    switch (measure) {
    case MEASURE_SCORE:
        return score_of(world, seat).total;
    case MEASURE_POPULATION:
        return (uint32_t)player->population;
    case MEASURE_WORKERS:
        for (uint32_t type = 0; type < world->rules->type_count; type++)
            workers += world->rules->types[type].gathers ? player->owned[type] : 0;
        return workers;
    case MEASURE_GATHERED:
        return ledger_gathered(player) < UINT32_MAX ? (uint32_t)ledger_gathered(player) : UINT32_MAX;
    default:
        return player->kills;
    }
}

static void count_idleness(struct world *world)
{
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, LOAD, UNIT, ORDER, TARGET);
    while (fyrd_view_next(&view)) {
        const struct unit *unit = fyrd_view_read(&view, 1);
        const struct order *order = fyrd_view_read(&view, 2);
        const struct target *target = fyrd_view_read(&view, 3);
        for (uint32_t i = 0; i < view.count; i++) {
            struct player *player = &world->players[unit[i].seat];
            if (player->defeated || !type_builds(world_type_of(world, &unit[i])))
                continue;
            player->worker_ticks += IDLENESS_PERIOD;
            player->idle_worker_ticks += order[i].plan || target[i].entity ? 0 : IDLENESS_PERIOD;
        }
    }
}

void chronicle_tick(struct world *world)
{
    struct chronicle *chronicle = &world->chronicle;
    if (world->tick % IDLENESS_PERIOD == 0)
        count_idleness(world);
    chronicle->period = max_u32(chronicle->period, FIRST_PERIOD);
    if (world->tick < (uint64_t)chronicle->count * chronicle->period)
        return;
    if (chronicle->count == CHRONICLE_LENGTH) {
        chronicle->count /= 2;
        chronicle->period *= 2;
        for (size_t i = 1; i < chronicle->count; i++)
            memcpy(chronicle->samples[i], chronicle->samples[2 * i], sizeof chronicle->samples[0]);
    }
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        for (uint32_t measure = 0; measure < MEASURE_COUNT; measure++)
            chronicle->samples[chronicle->count][seat][measure] = chronicle_measure(world, seat, measure);
    chronicle->count++;
}
