// Cuts frames out of PNG sheets.
#include <string.h>

#include "engine/media/png_read.h"
#include "forge/sprites/sprites_local.h"

static bool load_image(struct cutter *cutter, const struct data_node *name, struct image *image)
{
    struct source source;
    struct image_header header;
    fyrd_error error;
    if (!cutter_load(cutter, name, &source))
        return false;
    if (!image_check_png(&source, SPRITES_MAX_SIDE, &header, &error))
        return cutter_report(cutter, name, &error);
    size_t count = (size_t)header.width * (size_t)header.height;
    *image =
        (struct image){name->text, header.width, header.height, FYRD_RESERVE(cutter->arena, uint32_t, count), false};
    if (!image->colours)
        return data_out_of_memory(cutter->reader);
    // Of gammas, only that of linear light, as editors save at 16 bits, is far enough from sRGB's to be converted.
    if (!image_decode_png(&source, &header, header.has_profile || header.gamma > 90000, cutter->arena, image->colours,
                          &error))
        return cutter_report(cutter, name, &error);
    for (size_t i = 0; i < count && !image->has_holes; i++)
        image->has_holes = image->colours[i] >> 24 == 0;
    return true;
}

static bool load_images(struct cutter *cutter, const struct reel *reel)
{
    const struct image *art = &cutter->images[SHEET_ART];
    for (size_t plane = 0; plane < SHEET_PLANES; plane++) {
        const struct data_node *name = reel->images[plane];
        struct image *image = &cutter->images[plane];
        if (!name)
            continue;
        if (!image->name || strcmp(image->name, name->text) != 0) {
            cutter->next_cell = plane == SHEET_ART ? 0 : cutter->next_cell;
            if (!load_image(cutter, name, image))
                return false;
        }
        if (image->width != art->width || image->height != art->height)
            return data_value_error(cutter->reader, name, "'%s' is %dx%d pixels, and must be %dx%d, as '%s' is",
                                    image->name, image->width, image->height, art->width, art->height, art->name);
    }
    return true;
}

static int32_t rounded_up(int32_t cells, int32_t columns)
{
    return (cells + columns - 1) / columns * columns;
}

// In cells, from one direction's first frame to the next one's.
static int32_t stride_of(const struct cutter *cutter, const struct reel *reel)
{
    return reel->packed ? reel->frames : rounded_up(reel->frames, cutter->images[SHEET_ART].width / reel->cell[0]);
}

bool cells_begin(struct cutter *cutter, const struct data_node *node, struct reel *reel, int32_t stored)
{
    if (!load_images(cutter, reel))
        return false;
    const struct image *art = &cutter->images[SHEET_ART];
    reel->frames = max_i32(reel->frames, 1);
    if (reel->cell[0] < 0) {
        if (art->width % reel->frames || art->height % stored)
            return data_error(cutter->reader, node,
                              "'%s' is %dx%d pixels, which is not %d frames by %d directions; give the 'cell'",
                              art->name, art->width, art->height, reel->frames, stored);
        reel->cell[0] = art->width / reel->frames;
        reel->cell[1] = art->height / stored;
        cutter->next_cell = 0;
    }
    if (reel->hotspot[0] == INT32_MIN)
        return data_error(cutter->reader, node,
                          "this needs a 'hotspot': the pixel of a cell that stands on the ground, such as { %d %d }",
                          reel->cell[0] / 2, reel->cell[1] * 7 / 8);
    int32_t columns = art->width / reel->cell[0];
    int32_t rows = art->height / reel->cell[1];
    if (!columns || !rows)
        return data_error(cutter->reader, node, "'%s' is %dx%d pixels, and smaller than a cell", art->name, art->width,
                          art->height);
    int32_t next = reel->packed ? cutter->next_cell : rounded_up(cutter->next_cell, columns);
    reel->first = reel->first < 0 && reel->row < 0 ? next : max_i32(reel->row, 0) * columns + max_i32(reel->first, 0);
    cutter->next_cell = reel->first + (stored - 1) * stride_of(cutter, reel) + reel->frames;
    if (cutter->next_cell > columns * rows)
        return data_error(
            cutter->reader, node,
            "'%s' has %d rows of %d cells, and this needs %d rows; each direction begins a row, unless 'packed = yes'",
            art->name, rows, columns, rounded_up(cutter->next_cell, columns) / columns);
    return true;
}

static uint32_t brightness(uint32_t colour)
{
    return max_u32(colour >> 16 & 255, max_u32(colour >> 8 & 255, colour & 255));
}

// Of a mask or a shadow: what is painted on a transparent layer, or else how bright it is.
static uint32_t strength(const struct cutter *cutter, const struct reel *reel, size_t plane, size_t at)
{
    const struct image *image = &cutter->images[plane];
    return !reel->images[plane] ? 0 : image->has_holes ? image->colours[at] >> 24 : brightness(image->colours[at]);
}

bool cells_cut(struct cutter *cutter, const struct reel *reel, int32_t direction, int32_t step, bool mirrored,
               struct source_frame *frame)
{
    const struct image *art = &cutter->images[SHEET_ART];
    int32_t width = reel->cell[0];
    int32_t columns = art->width / width;
    int32_t cell = reel->first + direction * stride_of(cutter, reel) + step;
    *frame = (struct source_frame){.width = width,
                                   .height = reel->cell[1],
                                   .anchor_x = mirrored ? width - reel->hotspot[0] : reel->hotspot[0],
                                   .anchor_y = reel->hotspot[1]};
    struct planes planes;
    if (!cutter_make_planes(cutter, frame, &planes))
        return false;
    for (int32_t y = 0, i = 0; y < frame->height; y++)
        for (int32_t x = 0; x < width; x++, i++) {
            size_t at = (size_t)(cell / columns * frame->height + y) * (size_t)art->width +
                        (size_t)(cell % columns * width + (mirrored ? width - 1 - x : x));
            uint32_t pixel = pixel_from_colour(art->colours[at]);
            uint32_t masked = strength(cutter, reel, SHEET_MASK, at);
            planes.art[i] = (pixel & COLOUR_BLACK) | (pixel_scale(pixel, 255 - masked) & 0xFFFFFF);
            planes.mask[i] = (uint8_t)byte_scale(brightness(pixel), masked);
            planes.shadow[i] = (uint8_t)strength(cutter, reel, SHEET_SHADOW, at);
        }
    return true;
}
