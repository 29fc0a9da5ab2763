// Oak and brasswork, painted from arithmetic.
#include "game/ui/ornaments.h"

#include <math.h>

#include "engine/core/random.h"

void paint_stroke(struct picture picture, struct spot from, struct spot to, float width, uint32_t colour)
{
    float along_x = to.x - from.x, along_y = to.y - from.y, reach = width / 2 + 1;
    float length_squared = fmaxf(along_x * along_x + along_y * along_y, 1e-6F);
    int32_t left = max_i32((int32_t)(fminf(from.x, to.x) - reach), 0),
            top = max_i32((int32_t)(fminf(from.y, to.y) - reach), 0);
    int32_t right = min_i32((int32_t)(fmaxf(from.x, to.x) + reach), picture.width - 1);
    int32_t bottom = min_i32((int32_t)(fmaxf(from.y, to.y) + reach), picture.height - 1);
    for (int32_t y = top; y <= bottom; y++)
        for (int32_t x = left; x <= right; x++) {
            float off_x = (float)x + 0.5F - from.x, off_y = (float)y + 0.5F - from.y;
            float share = clamp_share((off_x * along_x + off_y * along_y) / length_squared);
            off_x -= share * along_x;
            off_y -= share * along_y;
            float cover = width / 2 + 0.5F - sqrtf(off_x * off_x + off_y * off_y);
            if (cover > 0)
                picture_row(picture, y)[x] = pixel_over(covered(colour, cover), picture_row(picture, y)[x]);
        }
}

float smooth_noise(float x, float y, uint32_t columns, uint32_t rows)
{
    uint32_t column = (uint32_t)x, row = (uint32_t)y;
    float across = x - (float)column, down = y - (float)row, sum = 0;
    across *= across * (3 - 2 * across);
    for (uint32_t corner = 0; corner < 4; corner++) {
        uint64_t key = (uint64_t)((column + (corner & 1)) % columns) << 32 | (row + corner / 2) % rows;
        sum += (float)(random_mix(key + rows * 977ULL) & 255) / 255 * (corner & 1 ? across : 1 - across) *
               (corner & 2 ? down : 1 - down);
    }
    return sum;
}

void paint_grain(struct picture picture)
{
    for (int32_t y = 0; y < picture.height; y++)
        for (int32_t x = 0; x < picture.width; x++) {
            float u = (float)x / GRAIN_WIDTH, v = (float)y / GRAIN_HEIGHT;
            float drift = smooth_noise(u * 5, v * 4, 5, 4), fibre = smooth_noise(u * 12, v * 128 + drift * 9, 12, 128);
            picture_row(picture, y)[x] = covered(COLOUR_SHADE, 0.26F * fibre * fibre + 0.12F * drift);
        }
}

void paint_corner(struct picture picture, int32_t corner)
{
    float scale = (float)picture.width / CORNER;
    for (int pass = 0; pass < 4; pass++) {
        bool is_shadow = pass < 2;
        struct spot last = {0, 0};
        for (int step = -2; step <= 24; step++) {
            float angle = (float)step / 24 * TURN * 1.2F, radius = 5.5F - (float)step / 6;
            struct spot at = step == -2   ? (struct spot){15, 15}
                             : step == -1 ? (struct spot){8, 8}
                                          : (struct spot){36 + radius * sinf(angle), 13.5F - radius * cosf(angle)};
            at = pass % 2 ? (struct spot){at.y * scale, at.x * scale} : (struct spot){at.x * scale, at.y * scale};
            at = (struct spot){corner & 1 ? (float)picture.width - at.x : at.x,
                               corner & 2 ? (float)picture.height - at.y : at.y};
            paint_stroke(picture, step < 0 ? at : last, at,
                         ((step == -2 ? 5.5F : 1.7F) + (is_shadow ? 1.8F : 0)) * scale,
                         is_shadow    ? COLOUR_SHADE
                         : step == -2 ? COLOUR_GOLD
                                      : COLOUR_BRASS);
            last = at;
        }
    }
}
