// Crops a frame, trims each strip to the rows that show something, and lays the strips out.
#include "engine/gfx/figure_cut.h"

#include <string.h>

#include "engine/gfx/planes.h"

enum { HALF_OPAQUE = 128, ART_ROW = SPAN * sizeof(uint32_t) };

// The parts of a body, in their order.
struct cursors {
    size_t bits, bytes, art;
};

size_t figure_size_most(int32_t width, int32_t height)
{
    size_t strips = (size_t)width / SPAN + 2;
    return strips * (2 * sizeof(struct strip) + (size_t)height * (BIT_PLANES + 2 * SPAN + ART_ROW)) + 2 * ART_ROW;
}

// A strip's columns lie inside the frame as far as its box does; past that they are 0.
static size_t row_at(const struct source_frame *frame, struct rect part, int32_t y)
{
    return (size_t)(y + frame->anchor_y) * (size_t)frame->width + (size_t)(part.x + frame->anchor_x);
}

static bool row_shows(const struct source_frame *frame, enum plane plane, struct rect part, int32_t y)
{
    size_t at = row_at(frame, part, y);
    const uint8_t *bytes = plane == PLANE_SHADOW ? frame->shadow : frame->mask;
    uint32_t any = 0;
    for (int32_t x = 0; bytes && x < part.width; x++)
        any |= bytes[at + (size_t)x];
    for (int32_t x = 0; plane == PLANE_ART && frame->art && x < part.width; x++)
        any |= frame->art[at + (size_t)x];
    return any;
}

static struct rect strip_part(struct box box, int32_t span, int32_t index)
{
    return (struct rect){box.x + index * span, box.y, min_i32(span, box.width - index * span), box.height};
}

static struct rect trim(const struct source_frame *frame, enum plane plane, struct rect part)
{
    while (part.height > 0 && !row_shows(frame, plane, part, part.y + part.height - 1))
        part.height--;
    for (; part.height > 0 && !row_shows(frame, plane, part, part.y); part.height--)
        part.y++;
    return part;
}

static bool is_body(const struct source_frame *frame, int32_t x, int32_t y)
{
    return planes_at(frame, PLANE_ART, x, y) >> 24 >= HALF_OPAQUE;
}

static bool is_rim(const struct source_frame *frame, int32_t x, int32_t y)
{
    return !(is_body(frame, x - 1, y) && is_body(frame, x + 1, y) && is_body(frame, x, y - 1) &&
             is_body(frame, x, y + 1));
}

static void write_art(const struct source_frame *frame, struct rect part, bool outlined, const struct strip *strip)
{
    uint32_t *pixels = (uint32_t *)strip_pixels(strip);
    uint8_t *mask = strip->mask ? (uint8_t *)strip_mask(strip) : NULL, *bits = (uint8_t *)strip_bits(strip, BITS_SHOWN);
    for (int32_t row = 0; row < part.height; row++) {
        size_t at = row_at(frame, part, part.y + row);
        uint32_t sets[BIT_PLANES] = {0};
        for (int32_t column = 0; column < part.width; column++, at++) {
            uint32_t pixel = pixels[row * SPAN + column] = frame->art ? frame->art[at] : 0;
            uint32_t colour = mask ? (mask[row * SPAN + column] = frame->mask[at]) : 0;
            bool body = pixel >> 24 >= HALF_OPAQUE;
            sets[BITS_SHOWN] |= (uint32_t)((pixel | colour) != 0) << column;
            sets[BITS_SOLID] |= (uint32_t)(pixel >> 24 == 255) << column;
            sets[BITS_BODY] |= (uint32_t)body << column;
            sets[BITS_OUTLINE] |= (uint32_t)(outlined && body && is_rim(frame, part.x + column, part.y + row))
                                  << column;
        }
        for (int32_t plane = 0; plane < BIT_PLANES; plane++)
            bits[plane * part.height + row] = (uint8_t)sets[plane];
    }
}

static void write_shadow(const struct source_frame *frame, struct rect part, const struct strip *strip)
{
    for (int32_t row = 0; row < part.height; row++)
        memcpy((uint8_t *)strip_shadow(strip) + row * SHADOW_SPAN, frame->shadow + row_at(frame, part, part.y + row),
               (size_t)part.width);
}

static struct box box_of(struct rect rect)
{
    return (struct box){(int16_t)rect.x, (int16_t)rect.y, (int16_t)rect.width, (int16_t)rect.height};
}

static size_t aligned(size_t size)
{
    return (size + ART_ROW - 1) / ART_ROW * ART_ROW;
}

// Gives each strip its rows, and a `mask` of 1 if it has one. Returns where each part of the body starts.
static struct cursors measure(const struct source_frame *frame, const struct figure *figure, struct strip *strips)
{
    int32_t art_strips = box_strips(figure->art, SPAN), count = art_strips + box_strips(figure->shadow, SHADOW_SPAN);
    size_t bits = 0, bytes = 0;
    for (int32_t i = 0; i < count; i++) {
        bool art = i < art_strips;
        struct rect part = art ? trim(frame, PLANE_ART, strip_part(figure->art, SPAN, i))
                               : trim(frame, PLANE_SHADOW, strip_part(figure->shadow, SHADOW_SPAN, i - art_strips));
        strips[i] = (struct strip){.mask = art && trim(frame, PLANE_MASK, part).height > 0,
                                   .top = (int16_t)part.y,
                                   .rows = (uint16_t)part.height};
        bits += art ? (size_t)part.height * BIT_PLANES : 0;
        bytes += (size_t)part.height * (art ? strips[i].mask * SPAN : SHADOW_SPAN);
    }
    size_t bits_at = (size_t)count * sizeof *strips, bytes_at = aligned(bits_at + bits);
    return (struct cursors){bits_at, bytes_at, aligned(bytes_at + bytes)};
}

// Returns the offset of what it takes from strip number `index`.
static uint32_t take(size_t *cursor, size_t size, int32_t index)
{
    *cursor += size;
    return (uint32_t)(*cursor - size - (size_t)index * sizeof(struct strip));
}

const struct figure *figure_cut(const struct source_frame *frame, bool outlined, fyrd_arena *arena,
                                struct stored_figure *stored)
{
    struct rect mask = planes_bounds(frame, PLANE_MASK), art = rect_union(planes_bounds(frame, PLANE_ART), mask);
    struct rect shadow = planes_bounds(frame, PLANE_SHADOW), both = rect_union(art, shadow);
    struct figure *figure =
        fyrd_arena_push(arena, sizeof *figure + figure_size_most(both.width, both.height), 1, BLOB_ALIGNMENT);
    if (!figure)
        return NULL;
    *figure = (struct figure){.art = box_of(art), .shadow = box_of(shadow), .mask = box_of(mask)};
    struct strip *strips = (struct strip *)(figure + 1);
    struct cursors at = measure(frame, figure, strips);
    *stored = (struct stored_figure){figure->art, figure->shadow, figure->mask, .art_at = (uint32_t)at.art};
    int32_t art_strips = box_strips(figure->art, SPAN);
    for (int32_t i = art_strips; i < art_strips + box_strips(figure->shadow, SHADOW_SPAN); i++) {
        struct rect part = strip_part(figure->shadow, SHADOW_SPAN, i - art_strips);
        strips[i].pixels = take(&at.bytes, (size_t)strips[i].rows * SHADOW_SPAN, i);
        write_shadow(frame, (struct rect){part.x, strips[i].top, part.width, strips[i].rows}, &strips[i]);
    }
    for (int32_t i = 0; i < art_strips; i++) {
        struct rect part = strip_part(figure->art, SPAN, i);
        size_t rows = strips[i].rows;
        strips[i].bits = take(&at.bits, rows * BIT_PLANES, i);
        strips[i].mask = strips[i].mask ? take(&at.bytes, rows * SPAN, i) : 0;
        strips[i].pixels = take(&at.art, rows * ART_ROW, i);
        write_art(frame, (struct rect){part.x, strips[i].top, part.width, strips[i].rows}, outlined, &strips[i]);
    }
    stored->size = (uint32_t)at.art;
    return figure;
}
