// Pictures for the artist: frames laid out in rows on grass.
#ifndef FYRD_FORGE_GALLERY_H
#define FYRD_FORGE_GALLERY_H

#include "forge/library.h"

// Every graphic of a pack, as the pack holds it: some directions or variants, and a frame of each other animation.
bool gallery_write_contact_sheet(const char *pack_path, const char *path, fyrd_arena *arena, fyrd_error *error);

struct preview_def {
    fyrd_heap *heap;
    const struct model *const *models;
    uint32_t model_count;
    const char *clip;   // every frame of this one, or with NULL the idle pose in every direction or variant
    uint32_t direction; // of the clip
    uint32_t zoom;
};

// Renders only what it shows, with shadows.
bool gallery_write_preview(const struct preview_def *def, const char *path, fyrd_arena *arena, fyrd_error *error);

#endif
