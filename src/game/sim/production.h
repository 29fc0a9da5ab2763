// Buildings train and research from a queue, and send what they train to their rally point. One thread at a time.
#ifndef FYRD_GAME_SIM_PRODUCTION_H
#define FYRD_GAME_SIM_PRODUCTION_H

#include "game/sim/world.h"

// COMMAND_PRODUCE, COMMAND_CANCEL and COMMAND_RALLY.
enum refusal production_order(struct world *world, const struct command *command);
enum refusal production_cancel(struct world *world, const struct command *command);
enum refusal production_rally(struct world *world, const struct command *command);

// Refunds the whole queue, if it has one: it has fallen, or is changing sides.
void production_close(struct world *world, fyrd_entity building);

#endif
