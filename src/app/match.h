// A match in progress: the world, those who command it, and the measure of its ticks.
#ifndef FYRD_APP_MATCH_H
#define FYRD_APP_MATCH_H

#include <fyrd/profile_report.h>

#include "app/options.h"
#include "app/pace.h"
#include "app/timings.h"
#include "engine/core/mapping.h"
#include "game/ai/ai.h"
#include "game/menu/plan.h"
#include "game/store/replay.h"

enum { PROFILE_POINTS = 4096 };

struct match {
    fyrd_arena *arena; // holds all of this
    struct match_plan plan;
    const struct clock *clock;
    struct world *world;
    struct ai *ai;
    struct journal orders;   // the player's, for the coming tick
    struct journal commands; // everyone's
    struct bytes given;      // to the last tick: those, or in a replay the recorded ones

    struct store *store;   // NULL in the backdrop
    struct replay *replay; // or NULL
    struct mapping file;   // the replay's
    bool is_spoiled;       // a restore has failed, so the world must not be used

    fyrd_profile *profile;
    fyrd_profiler *profiler; // NULL in a headless run, unless a flag asks for a report
    fyrd_point *systems;     // the computer players, then each row of the tick's table
    uint32_t system_count;
    fyrd_point tick_point;
    struct timings ticks, save_stalls;
};

struct match_def {
    fyrd_heap *heap;
    struct jobs *jobs;
    const struct clock *clock;
    const struct options *options;
    const char *data_folder;
    const struct match_plan *plan;
};

// The match that the flags describe. Fails if a path is too long.
bool match_plan_from_flags(struct match_plan *plan, const struct options *options, fyrd_error *error);

// Returns NULL, with the reason in `error`.
struct match *match_create(const struct match_def *def, fyrd_error *error);
void match_destroy(struct match *match); // NULL is allowed

bool match_goes_on(const struct match *match);
void match_tick(struct match *match);

// For match_create: gives a match whose plan is a save or a replay its world, computer players and store.
bool match_load(struct match *match, const struct load_def *def, fyrd_error *error);

#endif
