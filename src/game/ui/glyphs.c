// The glyphs, as strokes with round ends.
#include "game/ui/glyphs.h"

#include <math.h>

enum { GRID = 24, MOST_STROKES = 12 };

// On a square of GRID. The width is in halves, and a stroke of no length is a dot.
struct stroke {
    uint8_t x, y, to_x, to_y, width;
};

// clang-format off
#define DOT(x, y) {x, y, x, y, 9}
#define SHIELD {12, 2, 20, 5, 4}, {20, 5, 19, 14, 4}, {19, 14, 12, 22, 4}, {12, 22, 5, 14, 4}, {5, 14, 4, 5, 4}, {4, 5, 12, 2, 4}
#define PENNANT {7, 3, 7, 21, 4}, {7, 4, 19, 8, 4}, {19, 8, 7, 12, 4}, {10, 8, 13, 8, 11}

static const struct stroke glyphs[GLYPH_COUNT][MOST_STROKES] = {
    [GLYPH_STANCE + STANCE_AGGRESSIVE] = {{4, 5, 11, 12, 6}, {11, 12, 4, 19, 6}, {13, 5, 20, 12, 6}, {20, 12, 13, 19, 6}},
    [GLYPH_STANCE + STANCE_DEFENSIVE] = {SHIELD, {12, 3, 12, 21, 3}, {5, 10, 19, 10, 3}},
    [GLYPH_STANCE + STANCE_STAND_GROUND] = {PENNANT, {3, 21, 13, 21, 4}},
    [GLYPH_STANCE + STANCE_HOLD_FIRE] = {{8, 3, 16, 3, 4}, {16, 3, 21, 8, 4}, {21, 8, 21, 16, 4}, {21, 16, 16, 21, 4},
                                          {16, 21, 8, 21, 4}, {8, 21, 3, 16, 4}, {3, 16, 3, 8, 4}, {3, 8, 8, 3, 4},
                                          {8, 12, 16, 12, 7}},
    [GLYPH_ATTACK] = {{21, 3, 8, 16, 6}, {8, 16, 3, 21, 4}, {4, 14, 10, 20, 4},
                       {3, 3, 16, 16, 6}, {16, 16, 21, 21, 4}, {20, 14, 14, 20, 4}},
    [GLYPH_STOP] = {{7, 7, 17, 7, 8}, {17, 7, 17, 17, 8}, {17, 17, 7, 17, 8}, {7, 17, 7, 7, 8}, {12, 12, 12, 12, 24}},
    [GLYPH_PATROL] = {{3, 7, 21, 7, 4}, {21, 7, 17, 3, 4}, {21, 7, 17, 11, 4},
                       {21, 17, 3, 17, 4}, {3, 17, 7, 13, 4}, {3, 17, 7, 21, 4}},
    [GLYPH_FOLLOW] = {{2, 12, 12, 12, 4}, {12, 12, 8, 7, 4}, {12, 12, 8, 17, 4}, {19, 12, 19, 12, 16}},
    [GLYPH_GUARD] = {SHIELD, {12, 11, 12, 11, 14}},
    [GLYPH_FORMATION + FORMATION_LINE] = {DOT(3, 9), DOT(9, 9), DOT(15, 9), DOT(21, 9),
                                           DOT(3, 15), DOT(9, 15), DOT(15, 15), DOT(21, 15)},
    [GLYPH_FORMATION + FORMATION_BOX] = {DOT(6, 6), DOT(12, 6), DOT(18, 6), DOT(6, 12), DOT(12, 12), DOT(18, 12),
                                          DOT(6, 18), DOT(12, 18), DOT(18, 18)},
    [GLYPH_FORMATION + FORMATION_SPREAD] = {DOT(3, 4), DOT(21, 4), DOT(12, 12), DOT(3, 20), DOT(21, 20)},
    [GLYPH_FORMATION + FORMATION_COLUMN] = {DOT(9, 3), DOT(9, 9), DOT(9, 15), DOT(9, 21),
                                             DOT(15, 3), DOT(15, 9), DOT(15, 15), DOT(15, 21)},
    [GLYPH_MORE] = {DOT(4, 12), DOT(12, 12), DOT(20, 12)},
    [GLYPH_TARGET] = {{9, 5, 15, 5, 3}, {15, 5, 19, 9, 3}, {19, 9, 19, 15, 3}, {19, 15, 15, 19, 3}, {15, 19, 9, 19, 3},
                      {9, 19, 5, 15, 3}, {5, 15, 5, 9, 3}, {5, 9, 9, 5, 3}, {12, 1, 12, 23, 3}, {1, 12, 23, 12, 3}},
    [GLYPH_CROSS] = {{6, 6, 18, 18, 6}, {18, 6, 6, 18, 6}},
    [GLYPH_FLAG] = {PENNANT},
};
// clang-format on

// How far inside the stroke a place is; negative outside.
static float depth_in(const struct stroke *stroke, float x, float y)
{
    float along_x = (float)(stroke->to_x - stroke->x), along_y = (float)(stroke->to_y - stroke->y);
    float length_squared = along_x * along_x + along_y * along_y;
    x -= stroke->x;
    y -= stroke->y;
    float share = length_squared > 0 ? fminf(fmaxf((x * along_x + y * along_y) / length_squared, 0), 1) : 0;
    x -= share * along_x;
    y -= share * along_y;
    return (float)stroke->width / 4 - sqrtf(x * x + y * y);
}

void glyph_paint(enum glyph glyph, struct picture target)
{
    float scale = (float)target.width / GRID;
    for (int32_t y = 0; y < target.height; y++)
        for (int32_t x = 0; x < target.width; x++) {
            float depth = -GRID;
            for (int i = 0; i < MOST_STROKES && glyphs[glyph][i].width; i++)
                depth = fmaxf(depth, depth_in(&glyphs[glyph][i], ((float)x + 0.5F) / scale, ((float)y + 0.5F) / scale));
            uint32_t cover = (uint32_t)(fminf(fmaxf(depth * scale + 0.5F, 0), 1) * 255);
            picture_row(target, y)[x] = cover * 0x01010101;
        }
}
