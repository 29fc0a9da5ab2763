// Which match to make. The flags, the menus and a lobby all say it with this one value.
#ifndef FYRD_GAME_MENU_PLAN_H
#define FYRD_GAME_MENU_PLAN_H

#include "game/sim/setup.h"
#include "game/store/tables.h"

enum { PLAN_PATH_SIZE = 4096 };

enum match_kind {
    MATCH_GAME,
    MATCH_BATTLE, // armies, and no economy
    MATCH_STRESS,
    MATCH_SCENARIO,
    MATCH_SAVE,
    MATCH_REPLAY,
    MATCH_BACKDROP, // what goes on behind the menus. Nobody plays it, and no service hears of it
};

// Zero is the default, but for the seed.
struct match_plan {
    enum match_kind kind;
    char path[PLAN_PATH_SIZE]; // the file that it comes from, or else its map
    int32_t side;
    uint32_t players, units;
    uint64_t seed;
    bool ai_only;
    struct match_terms terms;
    struct bytes stored;  // a save in memory, in place of the file. The match keeps a copy
    uint32_t taken_seat;  // plus one: in a save, the player's, while the computer has any other human's. 0: as saved
    bool is_alone;        // with no `taken_seat`, take that of the human who saved it
    uint32_t shared_seat; // plus one: in a network match, this machine's player's
};

// It points into `plan` and `sources`.
struct setup_def plan_setup_def(const struct match_plan *plan, const struct data_sources *sources);

#endif
