// What a seat may train, build and research, and what it costs. The commands, the buttons and the computer all ask
// here.
#ifndef FYRD_GAME_SIM_OFFERS_H
#define FYRD_GAME_SIM_OFFERS_H

#include "game/sim/world.h"

struct price {
    int32_t of[RESOURCE_COUNT];
};

// With the seat's bonuses.
struct price offer_price(const struct world *world, uint32_t seat, uint32_t product);
uint32_t offer_ticks(const struct world *world, uint32_t seat, uint32_t product);

// The first condition that fails, whatever the seat has in stock; or REFUSAL_NONE. REFUSAL_NOT_OFFERED and
// REFUSAL_KNOWN are for good. It does not ask whether the seat has the `at` that makes it.
enum refusal offer_barrier(const struct world *world, uint32_t seat, uint32_t product);

// Likewise, and then the first resource that it lacks.
enum refusal offer_refusal(const struct world *world, uint32_t seat, uint32_t product);

// How many kinds of building from `age` the seat has that count toward the next.
uint32_t offer_kinds_built(const struct world *world, uint32_t seat, uint32_t age);

// What a type has become for the seat, through all its upgrades.
uint32_t offer_upgraded(const struct world *world, uint32_t seat, uint32_t type);

// Whether `maker` is of the type that trains, builds or researches it.
bool offer_is_made_by(const struct world *world, uint32_t product, const struct unit *maker);

// The housing that the seat can use: no more than the match's cap.
static inline int32_t offer_population_room(const struct world *world, uint32_t seat)
{
    return min_i32(world->players[seat].housing, (int32_t)world->setup->population);
}

#endif
