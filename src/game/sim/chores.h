// Chores: orders to go somewhere and do something there. Steering does the walking. Every CHORE_PERIOD ticks each
// unit's chore takes a step, on one thread and in a seeded order, so a step may change anything.
#ifndef FYRD_GAME_SIM_CHORES_H
#define FYRD_GAME_SIM_CHORES_H

#include "game/sim/system.h"

enum { CHORE_PERIOD = SEARCH_PERIOD };

struct chore_order {
    enum chore_kind kind;
    fyrd_entity target;
    struct vec spot;
    bool queued;
};

// Gives units that move one plan of this chore.
enum refusal chores_assign(struct world *world, struct chore_order order, const fyrd_entity *units, uint32_t count);

// A unit on its chore's turn.
struct hand {
    struct world *world;
    fyrd_entity entity;
    struct vec position;
    const struct unit *unit;
    struct chore *chore;
};

// Returns false when the chore is over; the unit then goes on to its next order. A step that gives the unit other
// orders itself, or takes it off the map, returns true.
typedef bool chore_step(const struct hand *hand);

enum approach { APPROACH_GOING, APPROACH_THERE, APPROACH_STUCK };

// Heads for a square until the unit's edge is within `reach` of it, and says how that is going. Call it on every step.
enum approach hand_approach(const struct hand *hand, struct vec centre, fixed half_side, fixed reach);

// Likewise for a unit, a building or a wild thing, which must be alive, until it can be touched.
enum approach hand_approach_entity(const struct hand *hand, fyrd_entity entity);

// Of the route finder: where it can get to.
uint32_t hand_region(const struct hand *hand);

// Shows it at work, facing what it has approached.
void hand_show(const struct hand *hand, enum activity activity);

// Starts another chore within the same order.
void hand_turn_to(const struct hand *hand, enum chore_kind kind, fyrd_entity target, struct vec spot);

// Whether another order waits behind this one.
bool hand_has_more_orders(const struct hand *hand);

// The steps.
chore_step gathering_step, delivering_step, building_step, trading_step;
chore_step entering_step, ferrying_step, unloading_step, relic_step, bombarding_step, exploring_step;

// What a unit is doing, for the interface and the computer: NULL if it has no chore.
static inline const struct chore *chore_of(const struct world *world, fyrd_entity unit)
{
    const struct chore *chore = fyrd_ecs_read(world->ecs, unit, CHORE);
    return chore && chore->kind ? chore : NULL;
}

#endif
