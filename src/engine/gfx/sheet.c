// Sheets, and the record of what changed in them.
#include "engine/gfx/sheet.h"

#include <assert.h>
#include <string.h>

#include "engine/core/error.h"
#include "engine/core/integer.h"

enum { CELL_SHIFT = 6 };
_Static_assert(1 << CELL_SHIFT == SHEET_CELL, "a cell is a power of two");

struct sheet *sheet_create(fyrd_arena *arena, int32_t width, int32_t height, fyrd_error *error)
{
    if (width < 1 || height < 1 || width > SHEET_MAX_SIDE || height > SHEET_MAX_SIDE) {
        error_write(error, FYRD_ERROR_LIMIT, "a sheet of %dx%d pixels: each side must be 1 to %d", width, height,
                    SHEET_MAX_SIDE);
        return NULL;
    }
    struct rect cells = rect_reduce((struct rect){0, 0, width, height}, CELL_SHIFT);
    struct sheet *sheet = FYRD_PUSH(arena, struct sheet, 1);
    uint64_t *versions = FYRD_PUSH(arena, uint64_t, (size_t)cells.width * (size_t)cells.height);
    uint32_t *pixels = fyrd_arena_reserve(arena, (size_t)width * (size_t)height, sizeof *pixels, CACHE_LINE);
    if (!sheet || !versions || !pixels) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory for a sheet of %dx%d pixels", width, height);
        return NULL;
    }
    *sheet = (struct sheet){.picture = {pixels, width, height, width},
                            .cell_versions = versions,
                            .columns = cells.width,
                            .rows = cells.height};
    return sheet;
}

struct picture sheet_edit(struct sheet *sheet, struct rect part)
{
    assert(picture_holds(sheet->picture, part));
    sheet->version++;
    struct rect cells = rect_reduce(part, CELL_SHIFT);
    for (int32_t row = cells.y; row < cells.y + cells.height; row++) {
        for (int32_t column = cells.x; column < cells.x + cells.width; column++)
            sheet->cell_versions[row * sheet->columns + column] = sheet->version;
    }
    return picture_part(sheet->picture, part);
}

bool sheet_claim(struct sheet *sheet, int32_t width, int32_t height, struct rect *part)
{
    if (!shelves_place(&sheet->claimed, sheet->picture.width, sheet->picture.height, width, height, part))
        return false;
    struct picture picture = sheet_edit(sheet, *part);
    for (int32_t y = 0; y < height; y++)
        memset(picture_row(picture, y), 0, (size_t)width * sizeof(uint32_t));
    return true;
}
