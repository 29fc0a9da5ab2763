// Cutting a frame's planes into a figure's strips.
#ifndef FYRD_ENGINE_GFX_FIGURE_CUT_H
#define FYRD_ENGINE_GFX_FIGURE_CUT_H

#include "engine/gfx/pack_format.h"
#include "engine/gfx/pack_write.h"

// The largest body that a frame of this size can have.
size_t figure_size_most(int32_t width, int32_t height);

// Returns the figure, or NULL if `arena` is full, and fills in the boxes and sizes of `stored`.
const struct figure *figure_cut(const struct source_frame *frame, bool outlined, fyrd_arena *arena,
                                struct stored_figure *stored);

#endif
