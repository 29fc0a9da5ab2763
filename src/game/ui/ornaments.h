// What the panels of the menus and of the HUD are dressed with, and the brush that paints it.
#ifndef FYRD_GAME_UI_ORNAMENTS_H
#define FYRD_GAME_UI_ORNAMENTS_H

#include "game/ui/theme.h"

#define TURN 6.2831853F

// The grain is in pixels, and the corner is a designed length.
enum { GRAIN_WIDTH = 1024, GRAIN_HEIGHT = 256, CORNER = 46 };

struct spot {
    float x, y;
};

static inline float clamp_share(float value)
{
    return value < 0 ? 0 : value > 1 ? 1 : value;
}

static inline uint32_t covered(uint32_t colour, float cover)
{
    return pixel_scale(pixel_from_colour(colour), (uint32_t)(clamp_share(cover) * 255));
}

// From 0 to 1, smooth, and repeating every `columns` by `rows`.
float smooth_noise(float x, float y, uint32_t columns, uint32_t rows);

void paint_stroke(struct picture picture, struct spot from, struct spot to, float width, uint32_t colour);

// Dark streaks, to be laid over a panel's own colour.
void paint_grain(struct picture picture);

// A brass bracket with a scroll at each end and a stud in its angle, for the top left; `corner` mirrors it.
void paint_corner(struct picture picture, int32_t corner);

#endif
