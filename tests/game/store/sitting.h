// A match that a test can play, save and load.
#ifndef FYRD_TESTS_GAME_STORE_SITTING_H
#define FYRD_TESTS_GAME_STORE_SITTING_H

#include "game/store/replay.h"
#include "support/fixture.h"

#define DATA_FOLDER SOURCE_DIR "/data"
#define SCRIPTED SOURCE_DIR "/tests/game/sim/scenarios/scripted.txt"
#define BUSY SOURCE_DIR "/tests/game/store/busy.txt"

struct sitting {
    fyrd_arena *arena; // its own
    struct loaded match;
    struct world *world;
    struct jobs *jobs;
    struct journal commands;
    struct press press;
    struct replay *replay;     // if it is one
    struct recorder *recorder; // if set, it is told of every tick
    bool has_monkey;           // who gives every seat orders of every kind
};

// The first fails the test on an error, and the others return NULL. `def` needs no data folder.
struct sitting *sitting_start(fyrd_heap *heap, struct setup_def def);
struct sitting *sitting_load(fyrd_heap *heap, struct bytes save, struct load_def def, fyrd_error *error);
struct sitting *sitting_watch(fyrd_heap *heap, struct bytes replay, fyrd_error *error);
void sitting_end(struct sitting *sitting); // NULL is allowed

// Stops early if the match is decided or the replay ends. Returns false if the replay fails.
bool sitting_run(struct sitting *sitting, uint32_t ticks);

// Each lasts until the next call of either.
const struct snapshot *sitting_snapshot(struct sitting *sitting);
struct bytes sitting_save(struct sitting *sitting);

struct bytes bytes_copy(fyrd_arena *arena, struct bytes bytes);
struct bytes bytes_of_file(fyrd_arena *arena, const char *path);

// Fails the test, and names the first difference.
void assert_same_state(struct sitting *a, struct sitting *b);

#endif
