// What a computer player in a battle knows of the enemy: only what its team sees, or last saw.
#ifndef FYRD_GAME_AI_SIGHTINGS_H
#define FYRD_GAME_AI_SIGHTINGS_H

#include "engine/nav/nav.h"
#include "game/sim/blocks.h"
#include "game/sim/world.h"

enum { SECTOR_BITS = 3 };

enum quarry { QUARRY_LAND, QUARRY_SHIP, QUARRY_BUILDING, QUARRY_COUNT };

// One enemy stands for all of its kind in a sector.
struct sighting {
    struct vec position;
    uint32_t index; // its entity's; 0: none is known there
    uint32_t tick;
};

struct sightings {
    struct sighting *sectors[QUARRY_COUNT];
    uint32_t *known[QUARRY_COUNT]; // the sectors that have a sighting, in no order
    uint32_t known_count[QUARRY_COUNT];
    uint32_t sector_count;
    int32_t wide;
    uint8_t team;
};

bool sightings_init(struct sightings *sightings, fyrd_arena *arena, const struct map *map, uint8_t team);

// As ai_each_block, ai_forget and ai_check.
void sightings_each_block(struct sightings *sightings, uint32_t seat, struct block_visitor *visitor);
void sightings_forget(struct sightings *sightings);
bool sightings_check(const struct sightings *sightings);

// Notes the enemies in sight, and forgets those that are seen to have gone.
void sightings_update(struct sightings *sightings, const struct world *world);

// The nearest known enemy of a kind, or NULL. With a `mover`, only one that stands where that can go.
const struct sighting *sightings_nearest(const struct sightings *sightings, const struct world *world,
                                         enum quarry quarry, struct vec from, const struct nav_mover *mover);

#endif
