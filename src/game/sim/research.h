// Research: what each player knows. A technology that needs no building is researched here, one at a time.
#ifndef FYRD_GAME_SIM_RESEARCH_H
#define FYRD_GAME_SIM_RESEARCH_H

#include "game/sim/command.h"
#include "game/sim/effects.h"

struct world;

struct research {
    uint64_t known[MAX_TECHNOLOGIES / 64];
    uint64_t queued[MAX_TECHNOLOGIES / 64]; // at some building
    uint32_t technology;                    // under way at none
    uint32_t done_tick;                     // 0: nothing is
};

static inline bool research_knows(const struct research *research, uint32_t technology)
{
    return research->known[technology / 64] >> technology % 64 & 1;
}

static inline bool research_has_begun(const struct research *research, uint32_t technology)
{
    return (research->queued[technology / 64] >> technology % 64 & 1) ||
           (research->done_tick && research->technology == technology);
}

// Whether the match offers it with no building, through COMMAND_RESEARCH.
bool research_is_at_large(const struct world *world, uint32_t technology);

// Why the seat could not begin it that way now, or REFUSAL_NONE.
enum refusal research_refusal(const struct world *world, uint32_t seat, uint64_t technology);
enum refusal research_begin(struct world *world, uint32_t seat, uint64_t technology);

// Gives the seat a technology at once, unless it has it.
void research_grant(struct world *world, uint32_t seat, uint32_t technology);

#endif
