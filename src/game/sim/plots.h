// Where a building may stand, and the tiles round one.
#ifndef FYRD_GAME_SIM_PLOTS_H
#define FYRD_GAME_SIM_PLOTS_H

#include "engine/nav/nav.h"
#include "game/sim/world.h"

enum { LONGEST_WALL = 128 };

// The centre of a building of this type that is as near centred on `point` as tiles allow.
struct vec plot_centre(const struct unit_type *type, struct vec point);

// Why the seat could not found one at `centre`, cost aside; or REFUSAL_NONE. It tells nothing of a building that the
// seat's team cannot see: such a plot passes here, and the command is refused.
enum refusal plot_refusal(const struct world *world, uint32_t seat, uint32_t type, struct vec centre);

// Whether a new building of this type does away with `building`: a gate with its owner's wall, and anything with a
// foundation that an enemy has not begun.
bool plot_gives_way(const struct world *world, uint32_t seat, const struct unit_type *type, fyrd_entity building);

// The tiles of a dragged wall, at most LONGEST_WALL: diagonally, then straight. Returns how many.
uint32_t plot_wall(struct tile from, struct tile to, struct tile tiles[LONGEST_WALL]);

// The open tile beside `box` that is nearest to `near`; with a `region` (see nav_region), only one in that. Ships keep
// a tile off every edge, so for them it is two tiles out. False if there is none.
bool plot_beside(const struct world *world, struct nav_mover mover, struct tile_box box, struct vec near,
                 uint32_t region, struct tile *tile);

// Likewise, but if there is a choice not one in a pocket, with `box` and the team's foundations counted as closed.
bool plot_outside(const struct world *world, struct nav_mover mover, struct tile_box box, struct vec near,
                  uint32_t region, struct tile *tile);

// Where a unit comes out of a building: on the side of `toward`, and not into a pocket if it has a choice.
bool plot_exit(const struct world *world, fyrd_entity building, struct nav_mover mover, struct vec toward,
               struct vec *position);

#endif
