// Transports come to the shore for their passengers, and put them down on another.
#include "game/sim/ferries.h"

#include "game/sim/holds.h"

enum {
    QUAY_TRIES = 3,
    QUAY_DETOUR = 8 * FIXED_ONE, // how far along the shore to look, where shallows keep a ship off
    QUAY_REACH = LANDING_REACH - FIXED_HALF,
    MOORING = FIXED_ONE * 3 / 4, // besides what every ship keeps off the shore
    WORTH_WALKING = 12 * FIXED_ONE,
    LANDING_SPREAD = 7 * FIXED_ONE, // a ship this near its quay lands where it is, and leaves room for the next
};

static struct vec nearest(const struct world *world, struct nav_mover mover, struct vec from, struct vec goal)
{
    return nav_centre(nav_nearest_reachable(world->nav, mover, nav_tile_at(from), nav_tile_at(goal)));
}

bool quay_find(const struct world *world, uint8_t team, struct vec ship, struct vec walker, struct vec near,
               struct quay *quay)
{
    static const struct vec detours[] = {{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}, {2, 2}, {-2, 2}, {-2, -2}, {2, -2}};
    struct nav_mover sailor = {LAYER_SHIP, team}, lubber = {LAYER_SMALL, team};
    for (size_t i = 0; i < COUNT_OF(detours); i++) {
        quay->shore = vec_add(near, (struct vec){detours[i].x * QUAY_DETOUR, detours[i].y * QUAY_DETOUR});
        for (uint32_t try = 0; try < QUAY_TRIES; try++) {
            quay->berth = nearest(world, sailor, ship, quay->shore);
            quay->shore = nearest(world, lubber, walker, quay->berth);
            if (vec_within(quay->berth, quay->shore, QUAY_REACH))
                return true;
        }
    }
    return false;
}

enum refusal ferry_summon(struct world *world, fyrd_entity ship, struct vec walker)
{
    const struct unit *unit = fyrd_ecs_read(world->ecs, ship, UNIT);
    if (unit->layer != LAYER_SHIP || ((const struct order *)fyrd_ecs_read(world->ecs, ship, ORDER))->plan)
        return REFUSAL_NONE;
    struct vec position = *(const struct vec *)fyrd_ecs_read(world->ecs, ship, POSITION);
    struct vec shore = nearest(world, (struct nav_mover){LAYER_SMALL, unit->team}, walker, position);
    bool is_at_shore = vec_within(shore, position, QUAY_REACH);
    if (is_at_shore && (hold_of(world, ship).units || vec_within(shore, walker, WORTH_WALKING)))
        return REFUSAL_NONE;
    struct quay quay;
    if (!quay_find(world, unit->team, position, walker, walker, &quay))
        return is_at_shore ? REFUSAL_NONE : REFUSAL_NO_LANDING;
    return chores_assign(world, (struct chore_order){CHORE_FERRY, .spot = quay.shore}, &ship, 1);
}

bool ferrying_step(const struct hand *hand)
{
    return hand_approach(hand, hand->chore->spot, 0, MOORING) == APPROACH_GOING;
}

// `spot` is on the land where its passengers are wanted, and `centre` the shore that it makes for from the first step
// on.
bool unloading_step(const struct hand *hand)
{
    struct world *world = hand->world;
    struct chore *chore = hand->chore;
    if (!hold_of(world, hand->entity).units)
        return false;
    struct quay quay = {.shore = chore->centre};
    bool has_quay = chore->step || quay_find(world, hand->unit->team, hand->position, chore->spot, chore->spot, &quay);
    chore->step = 1;
    enum approach approach = has_quay ? hand_approach(hand, quay.shore, 0, MOORING) : APPROACH_STUCK;
    if (approach == APPROACH_GOING && !vec_within(hand->position, quay.shore, LANDING_SPREAD))
        return true;
    struct vec shore = nearest(world, (struct nav_mover){LAYER_SMALL, hand->unit->team}, chore->spot, hand->position);
    if (vec_within(shore, hand->position, approach == APPROACH_GOING ? QUAY_REACH : LANDING_REACH + FIXED_ONE)) {
        hold_let_out_at(world, hand->entity, 0, tile_of(shore));
        return false;
    }
    if (approach != APPROACH_GOING)
        tidings_add(world, (struct tiding){.kind = TIDING_REFUSED,
                                           .entity = hand->entity,
                                           .what = REFUSAL_NO_LANDING,
                                           .seat = hand->unit->seat});
    return approach == APPROACH_GOING;
}
