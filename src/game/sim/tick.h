// What can be measured of the tick from outside.
#ifndef FYRD_GAME_SIM_TICK_H
#define FYRD_GAME_SIM_TICK_H

#include "game/sim/world.h"

// Of the frame allocator, which is reset after each system.
fyrd_usage tick_scratch_usage(const struct world *world);

#endif
