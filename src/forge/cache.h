// Encoded graphics kept on disk, each under the hash of all that went into it.
#ifndef FYRD_FORGE_CACHE_H
#define FYRD_FORGE_CACHE_H

#include "engine/gfx/pack_write.h"
#include "forge/model.h"

// Makes the folder, and those above it, if they are missing.
bool cache_open(const char *folder, fyrd_error *error);

// False if there is no whole, undamaged blob for the model as it is now. The blob is read into `arena`.
bool cache_load(const char *folder, const struct model *model, fyrd_arena *arena, struct pack_blob *blob);

// Writes beside the file and renames, so any number of builds may share a folder.
bool cache_store(const char *folder, const struct model *model, struct pack_blob blob, fyrd_error *error);

enum { CACHE_KEEPS_SECONDS = 30 * 24 * 3600, CACHE_ALWAYS_KEEPS_SECONDS = 600, CACHE_CROWDED = 1 << 30 };

// Removes graphics that no bake has used for a month; or sooner, the longest unused first, while the folder is crowded.
// Other bakes may be at work: each reads a file whole, and renders again what it does not find.
void cache_prune(const char *folder);

#endif
