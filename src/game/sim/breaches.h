// Armies that are walled out of where they were sent break through. One thread at a time.
#ifndef FYRD_GAME_SIM_BREACHES_H
#define FYRD_GAME_SIM_BREACHES_H

#include "game/sim/world.h"

// If an enemy's building that the team knows of bars the way from `from` to the plan's wish, makes it the plan's
// breach and returns true. A plan to go somewhere then leads to it.
bool breach_choose(struct world *world, struct plan *plan, struct vec from);

// For a plan that has a breach: goes on when the way is open, and takes another when one has fallen in vain.
void breach_review(struct world *world, struct plan *plan);

#endif
