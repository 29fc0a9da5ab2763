// The route finder's picture of the map. Its layers are those of enum layer.
#ifndef FYRD_GAME_SIM_ROUTES_H
#define FYRD_GAME_SIM_ROUTES_H

#include "game/sim/map.h"

struct world;

// With enough guides for that many units.
struct nav *routes_create(fyrd_arena *arena, const struct map *map, uint32_t units, fyrd_error *error);

// Closes tiles to everyone, or gives them back their own ground.
void routes_close(struct world *world, struct tile_box box);
void routes_open(struct world *world, struct tile_box box);

// Closes tiles of land to all but one team.
void routes_reserve(struct world *world, struct tile_box box, uint32_t team);

#endif
