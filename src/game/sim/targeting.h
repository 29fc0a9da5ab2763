// Who may act on whom.
#ifndef FYRD_GAME_SIM_TARGETING_H
#define FYRD_GAME_SIM_TARGETING_H

#include "game/sim/world.h"

// Whether `unit` has the means to attack, convert or heal `other`, wherever they stand.
bool targeting_allows(const struct world *world, const struct unit *unit, const struct unit *other);

// Has a building that fights take `target`, which it keeps while that is in reach. False if it cannot.
bool targeting_aim_building(struct world *world, fyrd_entity building, fyrd_entity target);

// How many arrows a building looses at once, with its garrison's.
uint32_t targeting_arrows(const struct world *world, fyrd_entity building);

// A unit in the building's reach for one of them, or 0.
fyrd_entity targeting_for_arrow(const struct world *world, fyrd_entity building, uint32_t arrow);

#endif
