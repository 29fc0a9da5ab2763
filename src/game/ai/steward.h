// The half of a computer player that runs its town: it follows a strategy, spends, and keeps the workers at work.
#ifndef FYRD_GAME_AI_STEWARD_H
#define FYRD_GAME_AI_STEWARD_H

#include "game/ai/commander.h"

struct strategies;

enum { RECENT_PLOTS = 16, SHARE_ONE = 1 << 16 };

// Searches of the map that may find nothing. There is one for the camp of each harvest, and these.
enum search { SEARCH_TOWN = HARVEST_COUNT, SEARCH_FIELDS, SEARCH_OPEN_LAND, SEARCH_SHORE, SEARCH_KINDS };

// All that it remembers. The rest it counts afresh at each thought.
struct steward {
    struct aims aims;
    struct vec recent_plots[RECENT_PLOTS]; // not tried again, since something unseen may have been in the way
    struct vec herd;                       // where it last saw game worth a camp; or 0
    uint32_t retry_ticks[SEARCH_KINDS];    // a search that failed is not made again before this. 0: it did not fail
    int32_t shares[RESOURCE_COUNT];        // of the gatherers, smoothed, in SHARE_ONEs
    uint32_t plots_tried;
    uint32_t thoughts;
    uint32_t strategy; // a decision of the strategies' script; 0: none yet
    uint8_t seat;
    bool has_home;
};

// Takes 128 bytes a unit, and 256 KiB, from `scratch`.
void steward_think(struct steward *steward, const struct commander *commander, struct strategies *strategies,
                   const struct world *world, struct journal *commands, fyrd_arena *scratch);

// As ai_each_block.
void steward_each_block(struct steward *steward, struct block_visitor *visitor);

#endif
