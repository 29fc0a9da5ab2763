// The full check of files and mods: each is loaded as the game would load it.
#ifndef FYRD_APP_SCRIPT_CHECK_H
#define FYRD_APP_SCRIPT_CHECK_H

#include <fyrd/script.h>

#include "app/options.h"
#include "engine/core/paths.h"
#include "engine/script/mods.h"

// The game's data, with every mod that the command line names or names a file of.
struct checker {
    fyrd_heap *heap;
    const char *data_folder;
    const char *mods[MAX_MODS];
    char folders[MAX_MODS][FILE_PATH_SIZE];
    uint32_t mod_count;
};

// Adds the mod that `path` is, or is a file of, unless it is there already. Returns false if there are too many.
bool checker_add(struct checker *checker, const char *path, bool is_folder);

// Loads a file or a mod's folder, and leaves in `reader` what is wrong with it, and with anything that it is loaded
// with but the other `paths`. Returns the script, or NULL if there is an error anywhere.
const fyrd_script *checker_run(const struct checker *checker, struct data_reader *reader, const char *path,
                               char *const *paths, int path_count);

// What the reader calls the file at `path`, or NULL if it has not read it.
const char *checker_name_of(const struct data_reader *reader, const char *path);

#endif
