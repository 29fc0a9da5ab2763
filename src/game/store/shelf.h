// The player's own saves and replays: their names, their folders, and keeping the automatic ones within bounds.
#ifndef FYRD_GAME_STORE_SHELF_H
#define FYRD_GAME_STORE_SHELF_H

#include "engine/core/files.h"
#include "game/store/about.h"

enum { SHELF_NAME_SIZE = 128, SHELF_LENGTH = 2048, AUTOSAVES = 3, MOST_RECORDINGS = 1000 };

#define QUICK_SAVE_NAME "quick save"
#define MOST_RECORDED_BYTES (1ULL << 30)

// `home` is the game's folder under XDG_DATA_HOME. Refuses a name that is not plain text, or that could lead out of
// the folder, and says why in words for the player.
bool shelf_path(char path[static FILE_PATH_SIZE], const char *home, enum file_kind kind, const char *name,
                fyrd_error *error);

// The autosave that is missing, or else the oldest.
bool shelf_autosave_path(char path[static FILE_PATH_SIZE], const char *home, fyrd_error *error);

// A new name for an automatic recording, from the time of day.
bool shelf_recording_path(char path[static FILE_PATH_SIZE], const char *home, bool headless, fyrd_error *error);

// Removes automatic recordings from the folder of the one at `path`, those of headless runs first and the oldest first,
// until it can have `size` bytes and all of them no more than `limit`. False if it cannot even so. Allocates nothing.
bool shelf_make_room(const char *path, uint64_t size, uint64_t limit);

bool shelf_remove(const char *home, enum file_kind kind, const char *name, fyrd_error *error);

// Refuses a name that is taken.
bool shelf_rename(const char *home, enum file_kind kind, const char *name, const char *new_name, fyrd_error *error);

struct shelf_entry {
    char name[SHELF_NAME_SIZE]; // for shelf_path
    int64_t written;            // in nanoseconds since 1970
    struct about about;         // a replay's tick is its last
    bool is_readable;           // if not, `about` is empty, and loading it will say why
    bool is_automatic;          // a recording that will be rotated away
    bool is_foreign;            // another version of the simulation wrote it
};

// A listing, newest first, of as many as fit.
struct shelf {
    struct shelf_entry entries[SHELF_LENGTH];
    uint32_t count;
    struct unpacker *unpacker;
};

struct shelf *shelf_create(fyrd_arena *arena); // NULL if it does not fit

// Allocates nothing. A folder that is missing is empty. The recordings of headless runs are left out.
void shelf_list(struct shelf *shelf, const char *home, enum file_kind kind);

#endif
