// What a commander reports to the steward.
#ifndef FYRD_GAME_AI_INTELLIGENCE_H
#define FYRD_GAME_AI_INTELLIGENCE_H

#include "game/ai/commander.h"

// Brings `commander->report` up to date with what its team sees.
void intelligence_update(struct commander *commander, const struct world *world, const struct aims *aims);

#endif
