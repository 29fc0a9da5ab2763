// Monks carry relics to a shrine, where each brings gold.
#include "game/sim/chores.h"
#include "game/sim/holds.h"
#include "game/sim/ledger.h"

enum { PAYING_PERIOD = 64 };

static fyrd_entity nearest_shrine(const struct hand *hand)
{
    const struct world *world = hand->world;
    fyrd_entity best = 0;
    int64_t least = INT64_MAX;
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, POSITION, BUILDING);
    while (fyrd_view_next(&view)) {
        const struct vec *position = fyrd_view_read(&view, 0);
        for (uint32_t i = 0; i < view.count; i++) {
            int64_t distance = vec_distance_squared(position[i], hand->position);
            if ((distance < least || (distance == least && view.entities[i] < best)) &&
                relic_is_welcome(world, hand->unit->seat, view.entities[i])) {
                best = view.entities[i];
                least = distance;
            }
        }
    }
    return best;
}

static bool fetch(const struct hand *hand)
{
    struct world *world = hand->world;
    fyrd_entity relic = hand->chore->target;
    enum approach approach = relic_is_free(world, relic) ? hand_approach_entity(hand, relic) : APPROACH_STUCK;
    if (approach != APPROACH_THERE)
        return approach == APPROACH_GOING;
    hold_put(world, hand->entity, relic);
    return !hand_has_more_orders(hand);
}

static bool enshrine(const struct hand *hand, fyrd_entity relic)
{
    struct world *world = hand->world;
    if (!relic_is_welcome(world, hand->unit->seat, hand->chore->target))
        hand_turn_to(hand, CHORE_RELIC, nearest_shrine(hand), hand->position);
    fyrd_entity shrine = hand->chore->target;
    enum approach approach = shrine ? hand_approach_entity(hand, shrine) : APPROACH_STUCK;
    if (approach != APPROACH_THERE)
        return approach == APPROACH_GOING;
    hold_take(world, relic, hand->position);
    hold_put(world, shrine, relic);
    tidings_add(world, (struct tiding){.kind = TIDING_RELIC, .entity = shrine, .seat = hand->unit->seat});
    return false;
}

bool relic_step(const struct hand *hand)
{
    struct hold hold = hold_of(hand->world, hand->entity);
    return hold.relics && !hold.units ? enshrine(hand, hold.first) : fetch(hand);
}

// What one relic would have brought by that tick, so that no fraction has to be kept.
static int64_t gold_by(const struct world *world, uint32_t tick)
{
    return (int64_t)world->rules->economy.relic_gold * tick * (TICK_MICROSECONDS / 1000) / 1000 >> FIXED_BITS;
}

uint32_t relics_count(const struct world *world, uint32_t kept[MAX_SEATS])
{
    uint32_t total = 0;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        kept[seat] = 0;
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, WILD);
    fyrd_view_include_disabled(&view);
    while (fyrd_view_next(&view)) {
        const struct wild *wild = fyrd_view_read(&view, 0);
        for (uint32_t i = 0; i < view.count; i++) {
            if (world->rules->types[wild[i].type].unit_class != CLASS_RELIC)
                continue;
            total++;
            fyrd_entity host = hold_host(world, view.entities[i]);
            if (fyrd_ecs_read(world->ecs, host, BUILDING))
                kept[((const struct unit *)fyrd_ecs_read(world->ecs, host, UNIT))->seat]++;
        }
    }
    return total;
}

void relics_tick(struct world *world)
{
    if (world->tick % PAYING_PERIOD != 0)
        return;
    uint32_t kept[MAX_SEATS];
    relics_count(world, kept);
    int64_t gold = gold_by(world, world->tick) - gold_by(world, world->tick - PAYING_PERIOD);
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        if (kept[seat])
            ledger_add(world, seat, ENTRY_RELICS, GOLD,
                       (int32_t)(gold * kept[seat] < MOST_STOCK ? gold * kept[seat] : MOST_STOCK));
}
