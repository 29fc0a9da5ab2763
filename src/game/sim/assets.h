// Finds the files that a match names and uses whole: painted maps and movies.
#ifndef FYRD_GAME_SIM_ASSETS_H
#define FYRD_GAME_SIM_ASSETS_H

#include "engine/script/mods.h"

struct asset {
    const char *path; // in the reader's arena; NULL if that is full
    bool is_of_mod;   // a mod named it or holds it
};

// Looks beside the file `beside`, or with none in the working folder; and then in `folder` of each mod and of the game.
// If it is nowhere, the path is the first that was tried.
struct asset asset_find(struct data_reader *reader, const struct data_sources *sources, const char *name,
                        const char *beside, const char *folder);

// Refuses `path`, the asset's own or one beside it, if it would take a mod outside the mods' and the game's folders.
bool asset_may_read(const struct data_sources *sources, struct asset asset, const char *path, fyrd_error *error);

#endif
