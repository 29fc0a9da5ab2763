// Which auras reach each tile. Bearers stamp it now and then, so a unit looks at one tile however many there are.
#ifndef FYRD_GAME_SIM_AURAS_H
#define FYRD_GAME_SIM_AURAS_H

#include "game/sim/map.h"

struct world;

struct stamp {
    struct tile tile;
    uint8_t radius;
    uint8_t bit; // 8 * team + aura
};

struct auras {
    uint8_t *tiles[MAX_SEATS]; // by team, at map_index: a bit for each aura
    fyrd_list stamps;          // what is on them now
};

bool auras_init(struct auras *auras, fyrd_arena *arena, const struct map *map, uint32_t unit_capacity);

// Moves each of a team's auras to where its bearer stands now.
void auras_stamp(struct world *world, uint32_t team);

// After a load: makes the tiles agree with the stamps.
void auras_rebuild(struct world *world);

// Between ticks: the stamps are in the order of the ECS's rows, which a save must not depend on.
void auras_sort(struct world *world);

uint64_t auras_hash(const struct auras *auras);

static inline uint8_t auras_at(const struct auras *auras, uint32_t team, uint32_t map_index)
{
    return auras->tiles[team][map_index];
}

#endif
