// The stored files that are kept with the tests.
//
// format-N/ has a save and a replay of each format, for good, with the facts that must come out of them. witnesses/ has
// recordings by the present version of the simulation, and is replaced whenever that is raised.
#ifndef FYRD_TESTS_GAME_STORE_EXHIBITS_H
#define FYRD_TESTS_GAME_STORE_EXHIBITS_H

#include "sitting.h"

#define EXHIBITS SOURCE_DIR "/tests/game/store/"

struct witness {
    const char *path;
    struct setup_def def;
    uint32_t ticks;
};

enum { WITNESS_COUNT = 3 };
extern const struct witness witnesses[WITNESS_COUNT];

// Lines of text about a world, by name and in no order of this build's: no later release may find others.
const char *exhibit_facts(fyrd_arena *arena, const struct world *world);

#endif
