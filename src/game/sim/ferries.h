// Transports: meeting their passengers, and landing them.
#ifndef FYRD_GAME_SIM_FERRIES_H
#define FYRD_GAME_SIM_FERRIES_H

#include "game/sim/chores.h"

// A place where a ship and a walker are within LANDING_REACH of each other.
struct quay {
    struct vec berth, shore;
};

// Finds one near `near` that a ship at `ship` and a walker at `walker` can both get to.
bool quay_find(const struct world *world, uint8_t team, struct vec ship, struct vec walker, struct vec near,
               struct quay *quay);

// A transport that has nothing to do comes to the shore for a walker, unless it lies at one that is near enough.
enum refusal ferry_summon(struct world *world, fyrd_entity ship, struct vec walker);

#endif
