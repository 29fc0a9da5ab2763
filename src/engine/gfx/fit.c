// Bilinear scaling.
#include "engine/gfx/fit.h"

#include <string.h>

struct rect fit_rect(int32_t width, int32_t height, struct rect room)
{
    int32_t wide = clamp_i32((room.height * width + height / 2) / height, 1, room.width);
    int32_t high = clamp_i32((room.width * height + width / 2) / width, 1, room.height);
    return (struct rect){room.x + (room.width - wide) / 2, room.y + (room.height - high) / 2, wide, high};
}

// Where the centre of a target's pixel falls among those of the source, in 16.16.
static int32_t place_of(int32_t pixel, int32_t step, int32_t side)
{
    return clamp_i32(pixel * step + step / 2 - (1 << 15), 0, (side - 1) << 16);
}

void fit_picture(const uint32_t *source, int32_t width, int32_t height, struct picture target)
{
    int32_t across = (width << 16) / target.width;
    int32_t down = (height << 16) / target.height;
    for (int32_t y = 0; y < target.height; y++) {
        int32_t v = place_of(y, down, height);
        const uint32_t *above = source + (ptrdiff_t)(v >> 16) * width;
        const uint32_t *below = mix_weight(v) ? above + width : above;
        uint32_t *row = picture_row(target, y);
        if (width == target.width && above == below) {
            memcpy(row, above, (size_t)width * sizeof *row);
            continue;
        }
        // Each column of the source is mixed downward once.
        uint32_t left = 0, right = 0;
        for (int32_t x = 0, column = -2; x < target.width; x++) {
            int32_t u = place_of(x, across, width);
            if (u >> 16 != column) {
                left = u >> 16 == column + 1 ? right : pixel_mix(above[u >> 16], below[u >> 16], mix_weight(v));
                column = u >> 16;
                int32_t next = min_i32(column + 1, width - 1);
                right = pixel_mix(above[next], below[next], mix_weight(v));
            }
            row[x] = pixel_mix(left, right, mix_weight(u));
        }
    }
}
