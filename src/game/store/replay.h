// Playing a recording. Nothing allocates after replay_open.
//
//     while (!replay_has_ended(replay)) {
//         struct bytes commands = replay_commands(replay);
//         world_tick(world, commands.at, commands.size);
//         if (!replay_advance(replay, &error)) ...
//     }
#ifndef FYRD_GAME_STORE_REPLAY_H
#define FYRD_GAME_STORE_REPLAY_H

#include "game/store/recorder.h"
#include "game/store/save.h"

enum { MOST_CHAT_LINES = 16384 }; // later ones are not shown

struct replay_keyframe {
    struct keyframe parts;
    struct bytes rest; // of the file
};

// Read its members freely.
struct replay {
    struct loaded match;
    struct about about; // of its last keyframe, which if the recording was finished has the result
    uint32_t first_tick, last_tick;
    bool is_cut_short;
    bool is_foreign;        // another version of the simulation made it
    uint32_t strayed_tick;  // the first keyframe that playing did not arrive at exactly; or 0
    uint32_t jumps;         // how often the world has been replaced, so that what shows it can start afresh
    struct chat_line *chat; // by tick
    uint32_t chat_count;
    struct replay_keyframe *keyframes;
    uint32_t keyframe_count;

    uint32_t keyframe;    // the last that was passed
    struct bytes rest;    // of the file, after the open journal
    uint32_t journal_end; // the tick that that reaches
    struct stored_column ticks;
    struct bytes commands, coming;
    uint32_t row, rows;
    uint8_t *room;
    struct snapshot played;
};

// Checks the whole file, which must outlive the replay, and makes the match as it began. Errors read "it is ...".
struct replay *replay_open(const struct load_def *def, struct bytes file, fyrd_error *error);

// Whether the world is what the recorded one was at this tick, as far as can be told.
bool replay_is_exact(const struct replay *replay);

bool replay_has_ended(const struct replay *replay);

// For the coming tick. They last until the next call that changes the replay.
struct bytes replay_commands(const struct replay *replay);

// After each tick. On reaching a keyframe that the world differs from, it restores that. If one of these two fails, the
// file was forged, and the world must not be used.
bool replay_advance(struct replay *replay, fyrd_error *error);

// Goes to the last keyframe at or before `tick`, unless the world is already between the two. Play on from there.
bool replay_seek(struct replay *replay, uint32_t tick, fyrd_error *error);

#endif
