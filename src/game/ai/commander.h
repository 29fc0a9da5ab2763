// A computer player in a battle: it sends whatever is not fighting at the nearest enemy that it knows of.
#ifndef FYRD_GAME_AI_COMMANDER_H
#define FYRD_GAME_AI_COMMANDER_H

#include "game/ai/council.h"
#include "game/ai/scouting.h"

struct commander {
    struct scouting scouting;
    struct report report;
    uint32_t thoughts; // how many times it has thought
    uint8_t seat;
    uint8_t seen_starts; // a bit for each seat whose start it has looked at
};

bool commander_init(struct commander *commander, fyrd_arena *arena, const struct world *world, uint8_t seat);

// Orders that do not fit in `commands` are thought of again next time. Takes 48 bytes a unit from `scratch`.
void commander_think(struct commander *commander, const struct world *world, const struct aims *aims,
                     struct journal *commands, fyrd_arena *scratch);

// Whether workers should keep away from a place, for what has been seen there.
bool commander_fears(const struct commander *commander, const struct world *world, struct vec place);

// As ai_each_block and ai_forget.
void commander_each_block(struct commander *commander, struct block_visitor *visitor);
void commander_forget(struct commander *commander);

#endif
