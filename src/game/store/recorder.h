// Records a match as it is played: its commands, its chat, and now and then a keyframe. A thread of its own packs and
// writes them, and nothing allocates.
#ifndef FYRD_GAME_STORE_RECORDER_H
#define FYRD_GAME_STORE_RECORDER_H

#include "game/store/snapshot.h"

enum { SPEAKER_SIZE = 64, CHAT_SIZE = 512 };

struct chat_line {
    uint32_t tick;
    uint8_t seat;
    char speaker[SPEAKER_SIZE], text[CHAT_SIZE]; // text, never a format
};

struct recorder_def {
    fyrd_arena *arena;
    struct store *store;
    const char *path;
    uint64_t shelf_limit;     // 0, or for an automatic recording the most bytes that all those of its folder may have
    uint32_t keyframe_period; // in ticks. 0: by the size of the world
    bool waits;               // for a slow disk, so that the file does not depend on its speed
};

// Begins with the match as it stands. A file at `path` is replaced once that first keyframe is safely written.
struct recorder *recorder_create(const struct recorder_def *def, fyrd_error *error);

// After each tick, with all that it was given.
void recorder_tick(struct recorder *recorder, const uint8_t *commands, size_t size);

// What is too long is cut.
void recorder_chat(struct recorder *recorder, uint32_t seat, const char *speaker, const char *text);

// After the world has been changed by other means than a tick, as by a restore.
void recorder_keyframe(struct recorder *recorder);

// True once, when a write has failed. The recording ends there, and plays as far as it got.
bool recorder_take_failure(struct recorder *recorder, fyrd_error *error);

// Writes the last keyframe if the world `is_sound`, syncs, and ends the thread. Call it once, before the arena goes.
// False if any write has failed.
bool recorder_finish(struct recorder *recorder, bool is_sound, fyrd_error *error);

#endif
