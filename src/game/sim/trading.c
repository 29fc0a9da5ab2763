// Traders go between a market or dock of their own and another, and bring gold home.
#include "game/sim/finding.h"
#include "game/sim/ledger.h"
#include "game/sim/numbers.h"
#include "game/sim/sources.h"

enum { MOST_FAILURES = 4, PAID_JOURNEY = 100 };

static bool is_home(const struct hand *hand, fyrd_entity building)
{
    return building != hand->chore->target && source_is_partner(hand->world, hand->unit, building) &&
           ((const struct unit *)fyrd_ecs_read(hand->world->ecs, building, UNIT))->seat == hand->unit->seat;
}

// A longer route pays more for each tile. Trade with oneself pays half.
static int32_t profit_of(const struct hand *hand)
{
    const struct world *world = hand->world;
    const struct vec *home = fyrd_ecs_read(world->ecs, hand->chore->depot, POSITION);
    const struct vec *abroad = fyrd_ecs_read(world->ecs, hand->chore->target, POSITION);
    const struct unit *partner = fyrd_ecs_read(world->ecs, hand->chore->target, UNIT);
    int64_t tiles = fixed_floor(vec_length(vec_sub(*abroad, *home)));
    int64_t gold = numbers_of(world, hand->unit)[NUMBER_YIELD] * tiles * (tiles + PAID_JOURNEY) /
                   (2LL * PAID_JOURNEY * PAID_JOURNEY);
    return (int32_t)(partner->seat == hand->unit->seat ? gold / 2 : gold);
}

bool trading_step(const struct hand *hand)
{
    enum { OUTWARD, HOMEWARD };
    struct world *world = hand->world;
    struct chore *chore = hand->chore;
    struct load *load = fyrd_ecs_get(world->ecs, hand->entity, LOAD);
    if (!is_home(hand, chore->depot)) {
        // The gold was for the journey to the home that it had, and a nearer one must not earn it.
        if (chore->step == HOMEWARD)
            ledger_spill(world, hand->entity);
        chore->depot = find_building(hand, ANY_DISTANCE, is_home);
    }
    if (!load || !chore->depot || (chore->step == OUTWARD && !source_is_partner(world, hand->unit, chore->target)))
        return false;
    enum approach approach = hand_approach_entity(hand, chore->step == OUTWARD ? chore->target : chore->depot);
    if (approach != APPROACH_THERE)
        return approach == APPROACH_GOING || ++chore->failures < MOST_FAILURES;
    if (chore->step == OUTWARD)
        *load = (struct load){.amount = profit_of(hand), .resource = GOLD};
    else
        ledger_unload(world, hand->entity);
    chore->step = chore->step == OUTWARD ? HOMEWARD : OUTWARD;
    chore->failures = 0;
    chore->reach = 0;
    return true;
}
