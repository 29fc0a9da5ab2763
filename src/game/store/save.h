// Saves: a match with its rules and set-up, as the bytes of a file.
#ifndef FYRD_GAME_STORE_SAVE_H
#define FYRD_GAME_STORE_SAVE_H

#include "game/store/about.h"

// Room to pack snapshots of one match in.
struct press {
    struct packer *packer;
    uint8_t *room;
    size_t capacity;
};

bool press_reserve(struct press *press, const struct store *store, fyrd_arena *arena, fyrd_error *error);

// Returns the whole file, which lasts until the press is used again. Any thread may do it while the match goes on.
struct bytes save_pack(const struct store *store, const struct snapshot *snapshot, struct press *press);

// The state in a save of the store's own match, to restore or to compare. It allocates nothing.
bool save_unpack(struct store *store, struct bytes file, struct snapshot *snapshot, fyrd_error *error);

struct load_def {
    fyrd_arena *arena;       // the match's
    const char *data_folder; // for any file of rules that is newer than the save
    struct jobs *jobs;
    fyrd_profiler *profiler, *script_profiler; // or NULL
    fyrd_script_mode script_mode;
    bool pooled;
};

struct loaded {
    struct world *world;
    struct ai *ai;
    struct store *store;
    struct snapshot snapshot; // of the state that was loaded
};

// Makes the match, and keeps nothing of `file`. An error reads "it is ...", for the caller to say which file.
bool save_load(const struct load_def *def, struct bytes file, struct loaded *loaded, fyrd_error *error);

// For replays, which are made of the same parts ----------------------------------------------------------------------

// One whose tag is "" is absent.
struct keyframe {
    struct stored_part about, durable, resume;
};

// `with_base`: as the start of a file, after its signature.
void write_keyframe(struct table_writer *writer, struct packer *packer, const struct store *store,
                    const struct snapshot *snapshot, bool with_base);

bool keyframe_unpack(struct store *store, const struct keyframe *keyframe, struct snapshot *snapshot,
                     fyrd_error *error);

bool keyframe_load(const struct load_def *def, const struct stored_part *base, const struct keyframe *keyframe,
                   struct loaded *loaded, fyrd_error *error);

#endif
