// Makes a pack from a library, rendering only the graphics that the cache lacks.
#ifndef FYRD_FORGE_BAKE_H
#define FYRD_FORGE_BAKE_H

#include "engine/gfx/pack_write.h"
#include "forge/library.h"

enum { BAKE_ALIGNMENT = 64 };

struct bake_def {
    fyrd_heap *heap;
    struct library library;
    const char *pack;  // the file to write
    const char *cache; // a folder, or NULL to render everything
    uint32_t threads;  // 0: one for each core. The pack is the same with any number

    // With no `pack`, each graphic's blob is put in `blobs`, and its bytes in `arena`.
    struct pack_blob *blobs;
    fyrd_arena *arena;
};

// `rendered` gets how many graphics were not in the cache. On failure an older pack is left as it was.
bool bake(const struct bake_def *def, uint32_t *rendered, fyrd_error *error);

// Renders every frame of one graphic into `arena`. `pose` is working memory. Both should grow.
bool bake_frames(const struct model *model, fyrd_arena *pose, fyrd_arena *arena, struct source_graphic *source,
                 fyrd_error *error);

#endif
