// The land as a team last saw it: a wood felled or a field tilled in the fog shows only when it is seen again.
#ifndef FYRD_GAME_VIEW_KNOWN_LAND_H
#define FYRD_GAME_VIEW_KNOWN_LAND_H

#include "game/sim/world.h"

struct known_land {
    const struct world *world;
    struct map map;    // its own ground, scenery, `taken` and counts of edits; the world's heights
    uint32_t *matched; // at map_chunk_index: the world's count of edits when the chunk last matched it
    uint32_t tick;
    uint32_t team; // MAX_SEATS for one who sees everything
};

// It starts as the world is. Returns false if `arena` is full.
bool known_land_init(struct known_land *land, fyrd_arena *arena, const struct world *world);

// Takes in every change that the team can see. For another team than the last, or if the world has jumped, it starts
// again as the world is, and returns true.
bool known_land_update(struct known_land *land, uint32_t team);

#endif
