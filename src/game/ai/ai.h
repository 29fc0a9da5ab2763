// The seats that no human plays: computer commanders, and the orders of a scenario file.
#ifndef FYRD_GAME_AI_AI_H
#define FYRD_GAME_AI_AI_H

#include "game/sim/blocks.h"
#include "game/sim/world.h"

struct ai;

// Returns NULL, with the reason in `error`, if it does not fit.
struct ai *ai_create(fyrd_arena *arena, const struct world *world, fyrd_error *error);

// Appends their commands for the coming tick. Call it once before each world_tick.
void ai_think(struct ai *ai, const struct world *world, struct journal *commands);

// Of the arena that they think in.
fyrd_usage ai_scratch_usage(const struct ai *ai);

// Visits all of their state, for saves.
void ai_each_block(struct ai *ai, struct block_visitor *visitor);

// Back to fresh minds, which can take up a match at any point.
void ai_forget(struct ai *ai, const struct world *world);

// After a load: false if the blocks disagree with each other.
bool ai_check(const struct ai *ai, const struct world *world);

#endif
