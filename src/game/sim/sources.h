// What can be gathered, by whom, and where it is dropped off.
#ifndef FYRD_GAME_SIM_SOURCES_H
#define FYRD_GAME_SIM_SOURCES_H

#include "game/sim/world.h"

// What the entity gives to a worker of `seat`; or if it is 0, what the scenery at `point` does. HARVEST_COUNT: nothing.
enum harvest source_harvest(const struct world *world, uint32_t seat, fyrd_entity entity, struct vec point);

// How much it has left.
int32_t source_left(const struct world *world, fyrd_entity entity, struct vec point);

static inline bool type_gathers(const struct unit_type *type, enum harvest harvest)
{
    return harvest < HARVEST_COUNT && type->base[NUMBER_GATHERING + harvest] > 0;
}

static inline bool type_is_livestock(const struct unit_type *type)
{
    return type->food > 0 && !type->footprint;
}

static inline bool type_builds(const struct unit_type *type)
{
    return type->base[NUMBER_BUILDING] > 0;
}

// Whether a worker is at this farm, or on the way to it or from it with a load.
bool source_is_farmed(const struct world *world, fyrd_entity farm, fyrd_entity but_for);

// Whether `worker` may drop a resource off at `building`. Ships use buildings on the shore, and walkers the others.
bool source_is_depot(const struct world *world, const struct unit *worker, fyrd_entity building,
                     enum resource resource);

// Whether a worker of `seat` has anything to build or repair on it.
bool source_needs_work(const struct world *world, uint32_t seat, fyrd_entity entity);

// Whether `trader` can trade with `building`.
bool source_is_partner(const struct world *world, const struct unit *trader, fyrd_entity building);

#endif
