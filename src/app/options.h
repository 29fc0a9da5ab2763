// The command line of `fyrd`.
#ifndef FYRD_APP_OPTIONS_H
#define FYRD_APP_OPTIONS_H

#include <stdio.h>

#include "game/menu/menu.h"
#include "platform/window.h"

enum { MAX_MODS = 64, MOST_FLAGS = 96, NOT_GIVEN = -1 };
enum { CAPTURE_USUAL_TICKS = 2, CAPTURE_MOST_TICKS = 8 };
enum overlay { OVERLAY_NONE, OVERLAY_NAV, OVERLAY_PROFILER, OVERLAY_INSPECTOR };

// The strings point into the arguments. Numbers that have no default are NOT_GIVEN.
struct options {
    const char *map, *scenario;
    const char *mods[MAX_MODS];
    int64_t size, players, units, population, age;
    int64_t wealth, contest;  // enum wealth, enum contest
    struct match_terms terms; // the seats alone
    uint64_t seed;
    int64_t speed; // fixed

    int64_t ticks, frames, ticks_per_frame;

    int64_t look[2], zoom; // fixed
    int64_t resolution[2];
    int64_t overlay; // enum overlay
    int64_t screen;  // enum page

    int64_t renderer, simd; // enum renderer, enum simd
    int64_t threads;
    int64_t pooled;      // --ecs-layout
    int64_t script_mode; // naive, hoisted, incremental

    const char *load, *save, *replay, *record;
    int64_t autosave, seek; // seconds; a tick
    const char *movie, *capture;
    uint32_t capture_ticks; // how long each frame of it shows
    bool unseen;            // there are frames, but no window for them
    bool watch;

    const char *host, *join, *password, *name;
    int64_t humans;

    const char *screenshot, *trace, *dump;
    int64_t spike; // fixed milliseconds, or 0
    const char *spike_folder;

    const char *given[MOST_FLAGS]; // the flags' names, each once
    uint32_t given_count, mod_count;
    uint32_t seats_listed; // by the longest list of them
    bool help, version, stress, ai_only, headless, real_time, no_record;
    bool reveal, select_army, windowed, no_vsync, mute;
    bool fps, perf, json;
    bool opens_menu; // no flag asks for a match
};

// `arguments[0]` is the program. On failure, the message names the flag and what it takes.
bool options_parse(struct options *options, int count, char **arguments, fyrd_error *error);

void options_print_help(FILE *file);

#endif
