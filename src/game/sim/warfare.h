// The commands of war that are not plain orders to move or to attack. One thread at a time.
#ifndef FYRD_GAME_SIM_WARFARE_H
#define FYRD_GAME_SIM_WARFARE_H

#include "game/sim/world.h"

// COMMAND_GARRISON, and the kinds that follow it up to COMMAND_SCOUT.
enum refusal warfare_command(struct world *world, const struct command *command);

#endif
