// Making a pack: each graphic is encoded alone into a blob, which may be cached, and a pack is a file of blobs.
#ifndef FYRD_ENGINE_GFX_PACK_WRITE_H
#define FYRD_ENGINE_GFX_PACK_WRITE_H

#include "engine/gfx/pack.h"

// One frame at zoom 2, as planes of width * height, row by row. It need not be cropped.
// What a player sees is art + mask * their colour / 255, so a surface in player colour is black (or holds only its
// highlights) in `art`, and has its light times its coverage in `mask`.
struct source_frame {
    int32_t width, height;      // at most PACK_MAX_SIDE
    int32_t anchor_x, anchor_y; // the pixel corner that stands on the entity's position
    const uint32_t *art;        // 0xAARRGGBB, alpha multiplied in
    const uint8_t *mask;        // or NULL
    const uint8_t *shadow;      // or NULL. 255 is full shadow; the renderer decides how dark that is
};

struct source_animation {
    const char *name;    // shorter than PACK_NAME_SIZE
    uint32_t steps;      // frames in each direction
    uint32_t directions; // 0: the graphic's
};

struct source_graphic {
    const char *name;    // shorter than PACK_NAME_SIZE
    uint32_t directions; // 0: 1
    bool outlined;       // trace an outline from the art at each level, to show it behind trees and buildings
    const struct source_animation *animations;
    uint32_t animation_count;          // at least 1
    const struct source_frame *frames; // by animation, then direction, then step
};

// Holds no pointers, and depends only on the source and PACK_VERSION.
struct pack_blob {
    const void *bytes; // aligned to 8
    size_t size;
};

// Crops the frames and reduces them to every level. The blob and the working memory come from `arena`, which should
// grow. Threads may encode at once, each in an arena of its own.
bool pack_encode(const struct source_graphic *source, fyrd_arena *arena, struct pack_blob *blob, fyrd_error *error);

// Whether bytes read back from a cache are a whole, undamaged blob of this version.
bool pack_blob_is_valid(struct pack_blob blob);

// Writes beside `path`, then renames. Graphics are numbered in the order given, and the engine's own follow them.
bool pack_write(const char *path, const struct pack_blob *blobs, uint32_t count, fyrd_arena *arena, fyrd_error *error);

#endif
