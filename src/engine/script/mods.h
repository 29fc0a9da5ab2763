// Loading data together with the mods that add to, patch or remove its entries.
//
// An entry is an item at the top of a file, and its key is its name: `spearman = { hit_points = 45 }`. In a mod,
//
//     pikeman = { ... }                   adds an entry, since the key is new
//     spearman = { cost = { food = 30 } } patches one: blocks of pairs merge key by key, other values are replaced
//     replace = { archer = { ... } }      replaces one whole
//     remove = { monk galley }            removes some
//
// and `replace` and `remove` work inside an entry too. Two mods that change the same value get a warning.
#ifndef FYRD_ENGINE_SCRIPT_MODS_H
#define FYRD_ENGINE_SCRIPT_MODS_H

#include "engine/script/data.h"

// A file as it was read, in UTF-8.
struct data_text {
    struct data_text *next;
    const char *role; // the `path` that it was loaded for
    const char *name; // without its folders
    const char *text;
    uint32_t size;
    uint32_t source; // 0: the base. Else a mod's number, from 1
};

// Copies of the files that were loaded, in order. A role that it has is loaded from it, and never from the folders.
struct data_archive {
    fyrd_arena *arena;
    struct data_text *first, *last;
};

// Adds a copy. Returns false if the arena is full.
bool data_archive_add(struct data_archive *archive, const struct data_text *text);

// The first text of a role, or NULL.
const struct data_text *data_archive_find(const struct data_archive *archive, const char *role);

struct data_sources {
    const char *base;        // the game's own data folder
    const char *const *mods; // folders laid out like it; a later one wins. NULL if they are only in the archive
    uint32_t mod_count;
    const char *loose_file; // for checking a file that is in no mod: it patches the `path` named below, last of all
    const char *loose_role; // NULL: there is no such file
    struct data_archive *archive; // or NULL
    bool is_stored;               // the archive came out of a file, so it may be older than the program
};

// Returns the entries of `path`, patched by each mod's `path`, as one block; never NULL. `path` is relative to those
// folders, and names a file ("units.txt") or a folder ("models"), whose *.txt files are read in name order.
const struct data_node *data_load(struct data_reader *reader, const struct data_sources *sources, const char *path);

// Whether something that data_load gave stands in one of the base's files, and not in a mod's.
bool data_is_base(const struct data_reader *reader, const struct data_node *node);

// Parses the file at `path`, which is in no mod, and has the archive keep it under `role`.
const struct data_node *data_load_whole(struct data_reader *reader, const struct data_sources *sources,
                                        const char *role, const char *path);

// For a file that is used whole, such as a picture: the real path of the last mod's `path`, or else the base's.
// Returns NULL, with an error at `asker` (which may be NULL), if there is none, or if it leads out of those folders.
const char *data_resolve(struct data_reader *reader, const struct data_sources *sources, const char *path,
                         const struct data_node *asker);

// Whether a file really lies in a mod's folder, with every link followed; or, `with_base`, in the base's.
bool data_folders_hold(const struct data_sources *sources, const char *path, bool with_base);

#endif
