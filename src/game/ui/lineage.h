// Lines of products: a unit and what it is upgraded to, or technologies that follow one another at one building.
#ifndef FYRD_GAME_UI_LINEAGE_H
#define FYRD_GAME_UI_LINEAGE_H

#include "game/sim/world.h"

// Whether `maker` offers the product to the seat's people, now or ever.
bool lineage_is_at(const struct world *world, uint32_t seat, uint32_t product, uint32_t maker);

// The product before it in its line, or NONE. The line of a unit runs through the technologies that upgrade it.
int32_t lineage_parent(const struct rules *rules, uint32_t product);

// The first product after it, or NONE. A second that follows the same one begins a line of its own.
int32_t lineage_child(const struct rules *rules, uint32_t product);

// Whether a line begins with it. The types that upgrades lead to are in no line.
bool lineage_is_first(const struct rules *rules, uint32_t product);

#endif
