// Renders a posed model as the game's camera sees it.
#ifndef FYRD_FORGE_RENDER_H
#define FYRD_FORGE_RENDER_H

#include "engine/gfx/pack_write.h"
#include "forge/ground.h"

enum { RENDER_MASTER_ZOOM = 2 };

// One pose, ready to be rendered in any direction.
struct stage {
    const struct model *model;
    const struct clip *clip;
    struct mesh mesh;
    struct raster_mesh corners;
    struct sky sky;
    struct contact contact;
    fyrd_arena *scratch;
};

// Resets `scratch`, which should grow, and keeps the stage there.
bool render_prepare(struct stage *stage, const struct model *model, const struct clip *clip, uint32_t frame,
                    fyrd_arena *scratch, fyrd_error *error);

// The frame's planes go in `arena`.
bool render_frame(const struct stage *stage, uint32_t direction, uint32_t zoom, fyrd_arena *arena,
                  struct source_frame *frame, fyrd_error *error);

#endif
