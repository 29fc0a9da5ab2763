// Fitting one opaque picture into another.
#ifndef FYRD_ENGINE_GFX_FIT_H
#define FYRD_ENGINE_GFX_FIT_H

#include "engine/gfx/picture.h"

// The largest rectangle of the shape of `width` by `height` in the middle of `room`.
struct rect fit_rect(int32_t width, int32_t height, struct rect room);

// Stretches all of `source` over all of `target`, smoothly. At the same size, it is a copy.
void fit_picture(const uint32_t *source, int32_t width, int32_t height, struct picture target);

#endif
