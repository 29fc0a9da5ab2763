// Missiles in flight.
#ifndef FYRD_GAME_SIM_PROJECTILES_H
#define FYRD_GAME_SIM_PROJECTILES_H

#include "game/sim/units.h"

struct shot {
    fyrd_entity shooter;
    fyrd_entity target; // or 0, for `ground`
    struct vec ground;
    uint32_t arrow; // its number in a volley
};

// Aims where the target will be if it keeps on as it is. Returns false if there is no room for another missile.
bool projectile_launch(struct world *world, struct shot shot);

#endif
