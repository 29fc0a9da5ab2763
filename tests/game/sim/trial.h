// A whole match for a test to play: the world, the seats that no human plays, and a way to give orders.
#ifndef FYRD_TESTS_GAME_SIM_TRIAL_H
#define FYRD_TESTS_GAME_SIM_TRIAL_H

#include "support/fixture.h"

#include "game/ai/ai.h"

enum { TRIAL_MOST_FOUND = 4096 };

struct trial {
    struct world *world;
    struct ai *ai;
    struct jobs *jobs;
    struct journal commands;
    struct journal *record; // if set, it gets every command
};

struct trial_def {
    struct setup_def setup; // the data folder is the game's own unless set
    const char *text;       // a scenario, in place of a file
    uint32_t threads;       // 0: one
    bool pooled, shuffles;
};

// Both make it in the fixture's arena. The first fails the test on an error; the second returns NULL.
struct trial *trial_start(void **state, struct trial_def def);
struct trial *trial_try(void **state, struct trial_def def, fyrd_error *error);
void trial_end(struct trial *trial);

// Runs to that tick, or until the match is decided. Fails the test if a unit is ever on a closed tile, outruns its
// speed, or differs from its body in the grid.
void trial_run_to(struct trial *trial, uint32_t tick);

// The living units of a named group, in order of id, and what else tests ask about them.
struct found {
    uint32_t count;
    fyrd_entity units[TRIAL_MOST_FOUND];
};

struct found trial_group(const struct trial *trial, const char *name);
fyrd_entity trial_unit(const struct trial *trial, const char *name); // the first of the group, or 0
struct vec trial_position(const struct trial *trial, fyrd_entity unit);
int32_t trial_hit_points(const struct trial *trial, fyrd_entity unit); // 0 if it is dead

// In tiles: from the centre of tile (x, y) to the group's farthest unit; between the two nearest units on the map.
double trial_farthest(const struct trial *trial, const char *name, int32_t x, int32_t y);
double trial_closest_pair(const struct trial *trial);

// Gives a command for the coming tick to a named group, from the seat in `command`.
void trial_order(struct trial *trial, const char *name, struct command command);

static inline double tiles(fixed value)
{
    return (double)value / FIXED_ONE;
}

#define assert_at_most(value, most) trial_assert_order((value), (most), #value, #most, __FILE__, __LINE__)
#define assert_at_least(value, least) trial_assert_order((least), (value), #least, #value, __FILE__, __LINE__)
void trial_assert_order(double low, double high, const char *low_text, const char *high_text, const char *file,
                        int line);

#endif
