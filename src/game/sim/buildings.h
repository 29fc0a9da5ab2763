// Buildings by chunk of the map. The index changes only when one is raised or falls.
#ifndef FYRD_GAME_SIM_BUILDINGS_H
#define FYRD_GAME_SIM_BUILDINGS_H

#include <fyrd/ecs.h>

#include "game/sim/map.h"

struct world;

struct buildings {
    uint32_t *first; // at map_chunk_index: the entity index of a building whose centre is there, or 0
    uint32_t *next;  // at entity index: the next in the same chunk, or 0
    uint32_t *at;    // at map_index: the entity index of the building or foundation that covers the tile, or 0
};

bool buildings_init(struct buildings *buildings, fyrd_arena *arena, const struct map *map, uint32_t max_entities);

// The tiles that a building of `footprint` covers.
static inline struct tile_box plot_of(struct vec centre, int32_t footprint)
{
    struct tile from = tile_of(
        (struct vec){centre.x - footprint * FIXED_HALF + FIXED_HALF, centre.y - footprint * FIXED_HALF + FIXED_HALF});
    return (struct tile_box){from, {from.x + footprint - 1, from.y + footprint - 1}};
}

// The building or foundation on a tile of the map, or 0.
fyrd_entity buildings_at(const struct world *world, struct tile tile);

struct tile_box building_plot(const struct world *world, fyrd_entity building);

// Whether the entity is a building that is not finished; and one on which no blow has been struck.
bool building_is_foundation(const struct world *world, fyrd_entity entity);
bool building_is_only_planned(const struct world *world, fyrd_entity entity);

// Enters a building in the index, and closes its tiles unless it is only planned; and the reverse.
void buildings_add(struct world *world, fyrd_entity building);
void buildings_remove(struct world *world, fyrd_entity building);

// Closes its tiles, or for a farm tills them.
void buildings_close(struct world *world, fyrd_entity building);

// To other teams, or if it is locked to all.
void buildings_close_gate(struct world *world, fyrd_entity gate, bool is_locked);

#endif
