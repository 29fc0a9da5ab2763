// A player who gives every kind of order at random, so that a test meets state that no sensible player would make.
#ifndef FYRD_TESTS_GAME_STORE_MONKEY_H
#define FYRD_TESTS_GAME_STORE_MONKEY_H

#include "game/sim/world.h"

// It has no memory: the same world gets the same commands.
void monkey_think(const struct world *world, struct journal *commands);

// The same, all for one seat.
void monkey_play(const struct world *world, uint32_t seat, struct journal *commands);

#endif
