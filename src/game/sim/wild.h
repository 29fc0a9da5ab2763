// What belongs to nobody: animals, their carcasses, and relics. One thread at a time.
#ifndef FYRD_GAME_SIM_WILD_H
#define FYRD_GAME_SIM_WILD_H

#include "game/sim/world.h"

// How many of the map's tiles have scenery that stands for a wild thing.
uint32_t wild_count_on(const struct map *map);

// Turns that scenery into entities.
void wild_deploy(struct world *world);

// Returns 0 if the world is full.
fyrd_entity wild_spawn(struct world *world, uint32_t type, struct vec position);

// Makes a carcass, with the same id, of livestock that has been taken off its owner's books.
void wild_butcher(struct world *world, fyrd_entity animal, uint32_t type);

void wild_hurt(struct world *world, fyrd_entity animal, fyrd_entity hunter, int32_t damage);

// Takes food off a carcass, which is gone with the last of it.
void wild_carve(struct world *world, fyrd_entity carcass, int32_t amount);

// Moves whatever lies on a plot to a tile beside it.
void wild_clear(struct world *world, struct tile_box plot);

#endif
