// The commands that put workers to work. One thread at a time.
#ifndef FYRD_GAME_SIM_LABOUR_H
#define FYRD_GAME_SIM_LABOUR_H

#include "game/sim/world.h"

// COMMAND_GATHER, COMMAND_REPAIR, COMMAND_DELIVER and COMMAND_TRADE.
enum refusal labour_send(struct world *world, const struct command *command);

// COMMAND_BUILD and COMMAND_WALL. A wall leaves out the tiles that it cannot have, and ends where the money does.
enum refusal labour_found(struct world *world, const struct command *command);

// Its owner does away with a unit. A foundation gives back the share of its price that has not been built.
void labour_delete(struct world *world, const struct command *command, fyrd_entity entity);

#endif
