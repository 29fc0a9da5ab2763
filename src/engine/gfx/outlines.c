// Finding the sprites that are hidden. Going from front to back, those that hide are stamped on a coarse bitmap, and
// each that may be outlined probes it. Both back ends then draw the same outlines, and neither needs a stencil.
#include <string.h>

#include "engine/gfx/draw_passes.h"

enum {
    COARSER_BY = 2, // levels. So the two smallest have no outlines, which there would be blobs
    PROBES = 3,     // up the middle of the sprite; most must be covered
    WORD = 8,       // rows stamped at a time
};

// A bit for each pixel, in columns that are a byte wide, with a spare column each side and spare rows below.
struct cover {
    uint8_t *bits;
    int32_t columns, rows, pitch;
    int32_t level;
};

size_t outlines_cover_size(void)
{
    size_t side = (CANVAS_MAX_SIDE >> COARSER_BY) + 1;
    return (side / SPAN + 3) * (side + WORD);
}

static void merge(uint8_t *column, uint64_t bits)
{
    uint64_t word;
    memcpy(&word, column, sizeof word);
    word |= bits;
    memcpy(column, &word, sizeof word);
}

static void stamp_strip(const struct cover *cover, const struct strip *strip, int32_t x, int32_t top)
{
    if (x <= -SPAN || x >= cover->columns * SPAN)
        return;
    const uint64_t every_byte = 0x0101010101010101;
    int32_t shift = x & (SPAN - 1);
    uint64_t stays = (255U >> shift) * every_byte;
    uint8_t *column = cover->bits + ((x >> 3) + 1) * cover->pitch;
    int32_t end = min_i32(top + strip->rows, cover->rows);
    for (int32_t y = max_i32(top, 0); y < end; y += WORD) {
        uint64_t body;
        memcpy(&body, strip_bits(strip, BITS_BODY) + (y - top), sizeof body);
        body &= UINT64_MAX >> 8 * max_i32(WORD - (end - y), 0);
        merge(column + y, (body & stays) << shift);
        merge(column + cover->pitch + y, (body & ~stays) >> (SPAN - shift));
    }
}

static int32_t anchor_x(const struct draw_list *list, const struct placed *sprite)
{
    return sprite->left - pack_stored(list->def.pack, sprite->graphic, sprite->frame, list->canvas.level)->art.x;
}

static void stamp(const struct draw_list *list, const struct cover *cover, const struct placed *sprite)
{
    const struct figure *figure = pack_figure(list->def.pack, sprite->graphic, sprite->frame, cover->level);
    const struct strip *strips = figure_art(figure);
    int32_t left = (anchor_x(list, sprite) >> COARSER_BY) + figure->art.x;
    for (int32_t i = 0; i < box_strips(figure->art, SPAN); i++)
        stamp_strip(cover, &strips[i], left + i * SPAN, (sprite->anchor_y >> COARSER_BY) + strips[i].top);
}

static bool is_hidden(const struct draw_list *list, const struct cover *cover, const struct placed *sprite)
{
    // The first frame's height, so that a raised spear does not make the outline flicker.
    int32_t height = -pack_stored(list->def.pack, sprite->graphic, 0, list->canvas.level)->art.y;
    int32_t x = anchor_x(list, sprite) >> COARSER_BY;
    if (x < 0 || x >= cover->columns * SPAN)
        return false;
    const uint8_t *column = cover->bits + (x / SPAN + 1) * cover->pitch;
    int32_t covered = 0;
    for (int32_t probe = 1; probe <= PROBES; probe++) {
        int32_t y = (sprite->anchor_y - height * probe / (PROBES + 1)) >> COARSER_BY;
        covered += column[clamp_i32(y, 0, cover->rows - 1)] >> x % SPAN & 1;
    }
    return 2 * covered > PROBES;
}

void outlines_find(struct draw_list *list)
{
    list->outlines.count = 0;
    int32_t level = list->canvas.level + COARSER_BY;
    if (level >= PACK_LEVELS || !(list->standing_flags & SPRITE_HIDES) || !(list->standing_flags & SPRITE_OUTLINED))
        return;
    struct cover cover = {.bits = list->cover, .level = level};
    cover.columns = (list->canvas.width >> COARSER_BY) / SPAN + 1;
    cover.rows = (list->canvas.height >> COARSER_BY) + 1;
    cover.pitch = cover.rows + WORD;
    memset(cover.bits, 0, (size_t)(cover.columns + 2) * (size_t)cover.pitch);
    for (uint32_t i = list->standing.count; i-- > 0;) {
        const struct placed *sprite = &list->standing.sprites[i];
        if (sprite->flags & SPRITE_OUTLINED && is_hidden(list, &cover, sprite))
            list->outlines.sprites[list->outlines.count++] = *sprite;
        if (sprite->flags & SPRITE_HIDES)
            stamp(list, &cover, sprite);
    }
}
