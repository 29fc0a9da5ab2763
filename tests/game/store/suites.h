// The groups of the store's tests, and what they share.
#ifndef FYRD_TESTS_GAME_STORE_SUITES_H
#define FYRD_TESTS_GAME_STORE_SUITES_H

#include "engine/core/files.h"
#include "forgery.h"

// Each returns how many failed.
int damage_tests(void);
int disk_tests(void);
int format_tests(void);
int replay_tests(void);

// A fixture with an empty folder.
struct desk {
    fyrd_heap *heap;
    fyrd_arena *arena;
    void *fixture;
    char folder[64];
};

int desk_setup(void **state);
int desk_teardown(void **state);
#define DESK_TEST(function) cmocka_unit_test_setup_teardown(function, desk_setup, desk_teardown)

const char *desk_path(const struct desk *desk, const char *name);

// busy.txt, after the monkey has played it for so long.
struct sitting *busy_match(const struct desk *desk, uint32_t ticks);

// Plays on for so long with a recorder, and returns the file.
struct bytes record(const struct desk *desk, struct sitting *sitting, uint32_t ticks, uint32_t keyframe_period);

#endif
