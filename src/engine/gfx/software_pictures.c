// The passes over whole rows: terrain, light, and the resampling into the window.
#include <string.h>

#include "engine/core/prefetch.h"
#include "engine/gfx/software_local.h"

enum { LINE_PIXELS = 16, PREFETCH_ROWS = 2 };

// Part of a picture, scaled bilinearly. Target pixel (x, y) shows the source at start + (x, y) * step.
struct scaling {
    struct picture source;
    fixed start_x, start_y, step;
    bool bounded; // the source has no margin: its edge pixels repeat
};

// A patch's rows are short and far apart, so the processor's own prefetching would start afresh on each.
static void prefetch_row(struct picture source, int32_t y)
{
    for (int32_t x = 0; y < source.height && x < source.width; x += LINE_PIXELS)
        prefetch(picture_row(source, y) + x);
}

static void copy_rows(struct picture target, struct picture source, bool from_afar)
{
    for (int32_t y = 0; y < target.height; y++) {
        if (from_afar)
            prefetch_row(source, y + PREFETCH_ROWS);
        memcpy(picture_row(target, y), picture_row(source, y), (size_t)target.width * sizeof(uint32_t));
    }
}

static void stretch_row(struct painter *painter, const struct scaling *scaling, int32_t y, uint32_t *out, int32_t count)
{
    if (!scaling->bounded) {
        painter->kernels->stretch(out, picture_row(scaling->source, y), scaling->start_x, scaling->step, count);
        return;
    }
    const uint32_t *row = picture_row(scaling->source, clamp_i32(y, 0, scaling->source.height - 1));
    int32_t first = fixed_floor(scaling->start_x);
    int32_t last = fixed_floor(scaling->start_x + (count - 1) * scaling->step) + 1;
    uint32_t *padded = painter->rows[2];
    padded[0] = row[max_i32(first, 0)];
    memcpy(padded + 1, row + first + 1, (size_t)(last - first - 1) * sizeof *row);
    padded[last - first] = row[min_i32(last, scaling->source.width - 1)];
    painter->kernels->stretch(out, padded, scaling->start_x & (FIXED_ONE - 1), scaling->step, count);
}

// Each source row is stretched once, into the working row of its parity.
static void scale_rows(struct painter *painter, const struct scaling *scaling, struct picture target)
{
    int32_t stretched = INT32_MIN;
    for (int32_t row = 0; row < target.height; row++) {
        fixed position = scaling->start_y + row * scaling->step;
        int32_t upper = fixed_floor(position);
        for (int32_t y = max_i32(upper, stretched + 1); y <= upper + 1; y++)
            stretch_row(painter, scaling, y, painter->rows[y & 1], target.width);
        stretched = upper + 1;
        painter->kernels->mix(picture_row(target, row), painter->rows[upper & 1], painter->rows[stretched & 1],
                              mix_weight(position), target.width);
    }
}

// (x, y) is where `target` begins in the whole reduced picture. Past a half, it averages only the middle four pixels.
static void reduce_rows(const struct painter *painter, struct picture target, struct picture source, int32_t x,
                        int32_t y, int32_t shift)
{
    int32_t middle = (1 << shift) / 2 - 1;
    for (int32_t row = 0; row < target.height; row++) {
        uint32_t *out = picture_row(target, row);
        const uint32_t *upper = picture_row(source, ((y + row) << shift) + middle) + (x << shift) + middle;
        if (shift == 1) {
            for (int32_t ahead = 2; row + 1 < target.height && ahead < 4; ahead++)
                prefetch_row(picture_part(source, (struct rect){2 * x, 2 * (y + row), 2 * target.width, 4}), ahead);
            painter->kernels->halve(out, upper, upper + source.pitch, target.width);
            continue;
        }
        for (int32_t i = 0; i < target.width; i++, upper += 1 << shift)
            kernels_scalar.halve(out + i, upper, upper + source.pitch, 1);
    }
}

static struct rect shown_part(const struct band *band, const struct terrain_patch *patch)
{
    return rect_intersect(patch->target, (struct rect){0, band->top, band->width, band->rows});
}

static void paint_patch(struct painter *painter, const struct terrain_patch *patch)
{
    const struct band *band = &painter->band;
    struct rect shown = shown_part(band, patch);
    struct picture target =
        picture_part(band_picture(band), (struct rect){shown.x, shown.y - band->top, shown.width, shown.height});
    struct picture source = picture_part(patch->sheet->picture, patch->source);
    int32_t x = shown.x - patch->target.x;
    int32_t y = shown.y - patch->target.y;
    if (patch->growth == 0) {
        copy_rows(target, picture_part(source, (struct rect){x, y, shown.width, shown.height}), true);
    } else if (patch->growth < 0) {
        reduce_rows(painter, target, source, x, y, -patch->growth);
    } else {
        fixed step = FIXED_ONE >> patch->growth;
        fixed start = step / 2 - FIXED_HALF;
        scale_rows(painter, &(struct scaling){source, start + x * step, start + y * step, step, true}, target);
    }
}

// Blackens each row from where the patches, taken in their order, stop covering it. Most often that is its end.
static void clear_uncovered(const struct painter *painter)
{
    const struct band *band = &painter->band;
    int32_t covered[BAND_ROWS] = {0};
    struct bin_walk walk = bin_walk(painter, BIN_TERRAIN);
    for (uint32_t i; bin_next(&walk, &i);) {
        struct rect shown = shown_part(band, &painter->list->terrain[i]);
        for (int32_t row = shown.y - band->top; row < shown.y + shown.height - band->top; row++) {
            if (shown.x <= covered[row])
                covered[row] = max_i32(covered[row], shown.x + shown.width);
        }
    }
    for (int32_t row = 0; row < band->rows; row++) {
        struct rect rest = {covered[row], row, band->width - covered[row], 1};
        painter->kernels->fill(picture_part(band_picture(band), rest), COLOUR_BLACK);
    }
}

void paint_terrain(struct painter *painter)
{
    clear_uncovered(painter);
    struct bin_walk walk = bin_walk(painter, BIN_TERRAIN);
    for (uint32_t i; bin_next(&walk, &i);)
        paint_patch(painter, &painter->list->terrain[i]);
}

// A row of samples, interpolated to a byte for each pixel from fog->x on.
static void widen_fog(const struct fog_grid *fog, int32_t row, uint8_t *restrict out)
{
    const uint8_t *samples = fog->light + row * fog->columns;
    int32_t spacing = 1 << fog->shift;
    for (int32_t column = 0; column + 1 < fog->columns; column++) {
        uint32_t from = samples[column];
        uint32_t to = samples[column + 1];
        // Four pixels at a time, as 16-bit lanes.
        uint64_t lanes = from * (0x0001000100010001ULL * (uint32_t)spacing - 0x0003000200010000ULL) +
                         to * 0x0003000200010000ULL + 0x0001000100010001ULL * (uint32_t)(spacing / 2);
        for (int32_t x = 0; x < spacing; x += 4, out += 4) {
            uint64_t bytes = lanes >> fog->shift & 0x00FF00FF00FF00FFULL;
            bytes = (bytes | bytes >> 8) & 0x0000FFFF0000FFFFULL;
            uint32_t four = (uint32_t)(bytes | bytes >> 16);
            memcpy(out, &four, sizeof four);
            lanes += ((uint64_t)to - from) * 0x0004000400040004ULL;
        }
    }
}

void paint_light(struct painter *painter)
{
    const struct band *band = &painter->band;
    const struct fog_grid *fog = &painter->list->fog;
    uint32_t *light = painter->rows[2];
    int32_t offset = fog->columns ? -fog->x : 0;
    memset(light, 255, (size_t)(offset + band->width + ROW_STEP));
    int32_t widened = -1;
    for (int32_t row = 0; row < band->rows; row++) {
        if (fog->columns) {
            int32_t y = band->top + row - fog->y;
            int32_t upper = y >> fog->shift;
            for (int32_t sample = max_i32(upper, widened + 1); sample <= upper + 1; sample++)
                widen_fog(fog, sample, (uint8_t *)painter->rows[sample & 1]);
            widened = upper + 1;
            painter->kernels->mix(light, painter->rows[upper & 1], painter->rows[widened & 1],
                                  mix_weight(y << (FIXED_BITS - fog->shift)), (offset + band->width + 3) / 4);
        }
        int32_t at = row * band->pitch + BAND_MARGIN;
        painter->kernels->darken(band->pixels + at, band->shadow + at, (const uint8_t *)light + offset, band->width);
    }
}

// The first window row that shows canvas row `y` or a later one.
static int32_t first_window_row(const struct draw_list *list, int32_t y)
{
    const struct canvas *canvas = &list->canvas;
    return clamp_i32((fixed_from_int(y) - canvas->start_y + canvas->step - 1) / canvas->step, 0, list->height);
}

struct rect paint_window(struct painter *painter, struct picture window)
{
    const struct canvas *canvas = &painter->list->canvas;
    const struct band *band = &painter->band;
    int32_t first = first_window_row(painter->list, band->top);
    struct rect rows = {0, first, window.width,
                        first_window_row(painter->list, band->top + band_advance(canvas)) - first};
    if (canvas->step == FIXED_ONE) {
        copy_rows(picture_part(window, rows), band_picture(band), false);
    } else {
        fixed start_y = canvas->start_y + first * canvas->step - fixed_from_int(band->top);
        scale_rows(painter, &(struct scaling){band_picture(band), canvas->start_x, start_y, canvas->step, false},
                   picture_part(window, rows));
    }
    return rows;
}
