// Writes a graphic as sheets to paint over.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/gfx/png_file.h"
#include "forge/sprites/sprites_local.h"

enum { MARGIN = 4, TEXT_SIZE = 32 << 10 };

static const char *const plane_keys[SHEET_PLANES] = {"sheet", "mask", "shadow"};
static const char *const plane_endings[SHEET_PLANES] = {"", ".mask", ".shadow"};

// Animations that share a sheet.
struct page {
    const struct source_animation *animations;
    uint32_t count;
    const struct source_frame *frames;
    struct rect cell; // from the anchor
    int32_t columns, rows;
};

struct exporter {
    const char *folder;
    fyrd_arena *arena;
    char text[TEXT_SIZE];
    size_t length;
};

__attribute__((format(printf, 2, 3))) static void say(struct exporter *exporter, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(exporter->text + exporter->length, sizeof exporter->text - exporter->length, format, arguments);
    va_end(arguments);
    exporter->length += strlen(exporter->text + exporter->length);
}

static int32_t rows_a_direction(const struct page *page, const struct source_animation *animation)
{
    return ((int32_t)animation->steps + page->columns - 1) / page->columns;
}

static struct page lay_out(const struct source_animation *animations, uint32_t count, const struct source_frame *frames)
{
    struct page page = {animations, count, frames, {0, 0, 1, 1}, 1, 0};
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t frame = 0; frame < animations[i].steps * animations[i].directions; frame++, frames++)
            page.cell = rect_union(page.cell,
                                   (struct rect){-frames->anchor_x, -frames->anchor_y, frames->width, frames->height});
        page.columns = max_i32(page.columns, (int32_t)animations[i].steps);
    }
    if (max_i32(page.cell.width, page.cell.height) + 2 * MARGIN <= PACK_MAX_SIDE)
        page.cell = (struct rect){page.cell.x - MARGIN, page.cell.y - MARGIN, page.cell.width + 2 * MARGIN,
                                  page.cell.height + 2 * MARGIN};
    page.columns = min_i32(page.columns, SPRITES_MAX_SIDE / page.cell.width);
    for (uint32_t i = 0; i < count; i++)
        page.rows += rows_a_direction(&page, &animations[i]) * (int32_t)animations[i].directions;
    return page;
}

// The inverse of what cells_cut does: the player's colour becomes grey, and the mask says how much of a pixel that is.
static uint32_t plane_pixel(const struct source_frame *frame, int32_t at, size_t plane)
{
    if (plane == SHEET_SHADOW)
        return COLOUR_BLACK | (frame->shadow ? frame->shadow[at] : 0U) * 0x010101;
    uint32_t pixel = frame->art[at];
    uint32_t own = max_u32(pixel >> 16 & 255, max_u32(pixel >> 8 & 255, pixel & 255));
    uint32_t tinted = frame->mask ? frame->mask[at] : 0;
    uint32_t whole = min_u32(own + tinted, pixel >> 24);
    if (plane == SHEET_MASK)
        return COLOUR_BLACK | (tinted ? (255 * tinted + (own + tinted) / 2) / (own + tinted) : 0) * 0x010101;
    uint32_t painted = pixel & COLOUR_BLACK;
    for (int shift = 0; shift < 24; shift += 8)
        painted |= (own ? ((pixel >> shift & 255) * whole + own / 2) / own : whole) << shift;
    return painted;
}

static void paint_page(const struct page *page, size_t plane, struct picture sheet)
{
    const struct source_frame *frame = page->frames;
    int32_t top_row = 0;
    for (const struct source_animation *animation = page->animations; animation < page->animations + page->count;
         animation++) {
        int32_t rows = rows_a_direction(page, animation);
        for (uint32_t i = 0; i < animation->directions * animation->steps; i++, frame++) {
            int32_t step = (int32_t)(i % animation->steps);
            int32_t row = top_row +
                          (int32_t)sprites_direction_in_file(i / animation->steps, animation->directions) * rows +
                          step / page->columns;
            int32_t left = step % page->columns * page->cell.width - page->cell.x - frame->anchor_x;
            int32_t top = row * page->cell.height - page->cell.y - frame->anchor_y;
            for (int32_t at = 0; at < frame->width * frame->height; at++)
                picture_row(sheet, top + at / frame->width)[left + at % frame->width] = plane_pixel(frame, at, plane);
        }
        top_row += rows * (int32_t)animation->directions;
    }
}

static bool path_is_free(const char *path, fyrd_error *error)
{
    return !path_exists(path) ||
           error_set(error, FYRD_ERROR_INVALID,
                     "'%s' exists, and may have been painted on; move it, or choose another folder", path);
}

static bool write_page(struct exporter *exporter, const struct page *page, const char *stem, const char *indent,
                       fyrd_error *error)
{
    struct picture sheet = {NULL, page->columns * page->cell.width, page->rows * page->cell.height,
                            page->columns * page->cell.width};
    if (sheet.height > SPRITES_MAX_SIDE)
        return error_set(error, FYRD_ERROR_LIMIT, "'%s' does not fit on a sheet of %d pixels a side", stem,
                         SPRITES_MAX_SIDE);
    size_t count = (size_t)sheet.width * (size_t)sheet.height;
    fyrd_mark mark = fyrd_arena_mark(exporter->arena);
    sheet.pixels = FYRD_RESERVE(exporter->arena, uint32_t, count);
    if (!sheet.pixels)
        return error_set(error, FYRD_ERROR_MEMORY, "not enough memory for the sheet of '%s'", stem);
    for (size_t plane = 0; plane < SHEET_PLANES; plane++) {
        char path[FILE_PATH_SIZE];
        snprintf(path, sizeof path, "%s/%s%s.png", exporter->folder, stem, plane_endings[plane]);
        memset(sheet.pixels, 0, count * sizeof *sheet.pixels);
        paint_page(page, plane, sheet);
        if (!path_is_free(path, error) ||
            !picture_write_png(sheet, plane == SHEET_ART ? PICTURE_WITH_ALPHA : PICTURE_OPAQUE, path, error))
            return false;
        say(exporter, "%s%s = \"%s%s.png\"\n", indent, plane_keys[plane], stem, plane_endings[plane]);
    }
    say(exporter, "%scell = { %d %d }\n%shotspot = { %d %d }\n", indent, page->cell.width, page->cell.height, indent,
        -page->cell.x, -page->cell.y);
    fyrd_arena_rewind(exporter->arena, mark);
    return true;
}

// All on one sheet if they fit, and else each animation on its own.
bool sprites_export(const struct source_graphic *graphic, const char *folder, fyrd_arena *arena, fyrd_error *error)
{
    struct exporter exporter = {.folder = folder, .arena = arena};
    char path[FILE_PATH_SIZE];
    if (snprintf(path, sizeof path, "%s/%s.txt", folder, graphic->name) + 2 * PACK_NAME_SIZE >= (int)sizeof path)
        return error_set(error, FYRD_ERROR_LIMIT, "the name of the folder '%.80s...' is too long", folder);
    if (!path_is_free(path, error) || !folders_make(folder, error))
        return false;
    say(&exporter, "%s = {\n    tile = %d\n    outlined = %s\n", graphic->name, SPRITES_MASTER_TILE,
        graphic->outlined ? "yes" : "no");
    struct page all = lay_out(graphic->animations, graphic->animation_count, graphic->frames);
    bool shares =
        all.rows * all.cell.height <= SPRITES_MAX_SIDE && max_i32(all.cell.width, all.cell.height) <= PACK_MAX_SIDE;
    if (shares && !write_page(&exporter, &all, graphic->name, "    ", error))
        return false;
    const struct source_frame *frames = graphic->frames;
    for (uint32_t i = 0; i < graphic->animation_count; i++) {
        const struct source_animation *animation = &graphic->animations[i];
        say(&exporter, "    %s = { directions = %u frames = %u%s", animation->name, animation->directions,
            animation->steps, shares ? " }\n" : "\n");
        if (!shares) {
            char stem[2 * PACK_NAME_SIZE];
            snprintf(stem, sizeof stem, "%s.%s", graphic->name, animation->name);
            struct page own = lay_out(animation, 1, frames);
            if (!write_page(&exporter, &own, stem, "        ", error))
                return false;
            say(&exporter, "    }\n");
        }
        frames += animation->steps * animation->directions;
    }
    say(&exporter, "}\n");
    return file_replace(path, exporter.text, exporter.length, error);
}
