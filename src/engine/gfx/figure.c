// Figures as plain pixels, and portraits.
#include "engine/gfx/figure.h"

#include <string.h>

#include "engine/core/fixed.h"

static inline uint32_t strip_pixel(const struct strip *strip, enum figure_layer layer, int32_t column, int32_t row)
{
    switch (layer) {
    case LAYER_ART:
        return strip_pixels(strip)[row * SPAN + column];
    case LAYER_MASK:
        return strip->mask ? strip_mask(strip)[row * SPAN + column] * 0x00010101U : 0;
    case LAYER_SHADOW:
        return strip_shadow(strip)[row * SHADOW_SPAN + column] * 0x01010101U;
    default:
        return (strip_bits(strip, BITS_OUTLINE)[row] >> column & 1U) * COLOUR_WHITE;
    }
}

// The strip that holds `x`, and which of its columns that is; NULL outside the figure.
static const struct strip *strip_at(const struct figure *figure, enum figure_layer layer, int32_t x, int32_t *column)
{
    bool shadow = layer == LAYER_SHADOW;
    struct box box = shadow ? figure->shadow : figure->art;
    int32_t span = shadow ? SHADOW_SPAN : SPAN;
    if (x < box.x || x >= box.x + box.width)
        return NULL;
    *column = (x - box.x) % span;
    return (shadow ? figure_shadow(figure) : figure_art(figure)) + (x - box.x) / span;
}

uint32_t figure_pixel(const struct figure *figure, enum figure_layer layer, int32_t x, int32_t y)
{
    int32_t column = 0;
    const struct strip *strip = strip_at(figure, layer, x, &column);
    if (!strip || y < strip->top || y >= strip->top + strip->rows)
        return 0;
    return strip_pixel(strip, layer, column, y - strip->top);
}

void figure_paint(const struct figure *figure, enum figure_layer layer, struct picture target)
{
    struct box box = figure_box(figure, layer);
    for (int32_t y = 0; y < box.height; y++)
        memset(picture_row(target, y), 0, (size_t)box.width * sizeof(uint32_t));
    for (int32_t x = 0; x < box.width; x++) {
        int32_t column = 0;
        const struct strip *strip = strip_at(figure, layer, box.x + x, &column);
        if (!strip)
            continue;
        int32_t end = min_i32(strip->top + strip->rows, box.y + box.height);
        for (int32_t y = max_i32(strip->top, box.y); y < end; y++)
            picture_row(target, y - box.y)[x] = strip_pixel(strip, layer, column, y - strip->top);
    }
}

uint32_t figure_coloured_pixel(const struct figure *figure, uint32_t colour, int32_t x, int32_t y)
{
    uint32_t mask = figure_pixel(figure, LAYER_MASK, x, y) & 255;
    return pixel_add(figure_pixel(figure, LAYER_ART, x, y), pixel_scale(colour & ~COLOUR_BLACK, mask));
}

static uint32_t sample(const struct figure *figure, uint32_t colour, fixed x, fixed y)
{
    uint32_t rows[2];
    for (int32_t i = 0; i < 2; i++) {
        rows[i] =
            pixel_mix(figure_coloured_pixel(figure, colour, fixed_floor(x), fixed_floor(y) + i),
                      figure_coloured_pixel(figure, colour, fixed_floor(x) + 1, fixed_floor(y) + i), mix_weight(x));
    }
    return pixel_mix(rows[0], rows[1], mix_weight(y));
}

// Pixels of the figure to one of the target.
static fixed fitting_step(struct box box, struct picture target)
{
    return max_i32(fixed_from_int(box.width) / target.width, fixed_from_int(box.height) / target.height);
}

void pack_paint_portrait(const struct pack *pack, uint16_t graphic, uint16_t frame, uint32_t colour,
                         struct picture target)
{
    if (target.width <= 0 || target.height <= 0)
        return;
    int32_t level = 0;
    while (level + 1 < PACK_LEVELS &&
           fitting_step(pack_stored(pack, graphic, frame, level)->art, target) >= 2 * FIXED_ONE - FIXED_ONE / 16)
        level++;
    const struct figure *figure = pack_figure(pack, graphic, frame, level);
    int64_t step = fitting_step(figure->art, target);
    int64_t centre_x = (2 * figure->art.x + figure->art.width - 1) * (int64_t)FIXED_HALF;
    int64_t centre_y = (2 * figure->art.y + figure->art.height - 1) * (int64_t)FIXED_HALF;
    for (int32_t row = 0; row < target.height; row++) {
        uint32_t *out = picture_row(target, row);
        fixed y = (fixed)(centre_y + (2 * row + 1 - target.height) * step / 2);
        for (int32_t column = 0; column < target.width; column++) {
            fixed x = (fixed)(centre_x + (2 * column + 1 - target.width) * step / 2);
            out[column] = pixel_over(sample(figure, colour, x, y), out[column]);
        }
    }
}
