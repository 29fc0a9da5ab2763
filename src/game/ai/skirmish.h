// A commander with no town: it sends whatever is not fighting at the nearest enemy that it knows of.
#ifndef FYRD_GAME_AI_SKIRMISH_H
#define FYRD_GAME_AI_SKIRMISH_H

#include "game/ai/sightings.h"

struct skirmish {
    struct sightings sightings;
    uint32_t thoughts; // how many times it has thought
    uint8_t seat;
    uint8_t seen_starts; // a bit for each seat whose start it has looked at
};

bool skirmish_init(struct skirmish *skirmish, fyrd_arena *arena, const struct world *world, uint8_t seat);

// Takes 48 bytes a unit from `scratch`.
void skirmish_think(struct skirmish *skirmish, const struct world *world, struct journal *commands,
                    fyrd_arena *scratch);

// As ai_each_block and ai_forget.
void skirmish_each_block(struct skirmish *skirmish, struct block_visitor *visitor);
void skirmish_forget(struct skirmish *skirmish);

#endif
