// What keeps a player in the match, and the countdowns to a victory by wonder or by relics, which all are shown.
#ifndef FYRD_GAME_SIM_VICTORY_H
#define FYRD_GAME_SIM_VICTORY_H

#include "game/sim/world.h"

// Whether one of this type keeps its owner in a match with an economy: a unit that fights, converts or builds, a
// finished building that trains such, or a wonder.
bool victory_counts(const struct rules *rules, uint32_t type);

enum countdown_kind { COUNTDOWN_WONDER, COUNTDOWN_RELICS };

enum { MOST_COUNTDOWNS = MAX_SEATS + 1 };

struct countdown {
    fyrd_entity wonder; // or 0. It is in every team's memory
    uint32_t due;       // the tick at which the seat's team wins
    uint8_t kind;       // enum countdown_kind
    uint8_t seat;
};

// Returns how many are running. When one has won the match, it stays, with `due` at or before the world's tick.
uint32_t victory_countdowns(const struct world *world, struct countdown countdowns[MOST_COUNTDOWNS]);

#endif
