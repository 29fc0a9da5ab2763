// Finds the files of a mod that the game would pass over, such as `unit.txt` for `units.txt`.
#ifndef FYRD_APP_MOD_FILES_H
#define FYRD_APP_MOD_FILES_H

#include "engine/script/data.h"

// Warns of each. `base` is the game's data, whose names are those that a mod may use. `spared` is a file that is read
// by its own path, or NULL.
void mod_files_check(struct data_reader *reader, const char *base, const char *mod, const char *spared);

// Whether the game reads a file or folder of this name from a mod.
bool mod_files_knows(const char *base, const char *name);

#endif
