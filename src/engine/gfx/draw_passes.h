// The inside of a draw list, for the back ends.
#ifndef FYRD_ENGINE_GFX_DRAW_PASSES_H
#define FYRD_ENGINE_GFX_DRAW_PASSES_H

#include "engine/gfx/depth_sort.h"
#include "engine/gfx/draw_list.h"
#include "engine/gfx/figure.h"

enum {
    CANVAS_MAX_SIDE = DRAW_MAX_SIDE * 4 / 3 + 3, // see canvas_most
    LEVEL_0_SHIFT = 3,                           // a pixel at level 0 is 2^3 world units
    TERRAIN_MAX_PATCHES = 16384,
    TERRAIN_MAX_LEVEL = 7,
    FOG_MIN_SHIFT = 2,
    FOG_MAX_SHIFT = 5,
    FOG_MAX_SIDE = (CANVAS_MAX_SIDE >> FOG_MIN_SHIFT) + 3,
    SHADOW_DARKNESS = 110, // of 255, in full shadow
    LINE_SHIFT = 4,        // the corners of an interface line are in sixteenths of a pixel
};

// What the world is drawn on. Window pixel i shows the canvas at start + i * step, where pixel k's centre is at k.
struct canvas {
    int32_t level;
    int32_t shift;     // a canvas pixel is 2^shift world units
    int32_t left, top; // in pixels of the level, from the world's origin
    int32_t width, height;
    fixed start_x, start_y, step; // when `step` is 1, the starts are 0 and the canvas is the window
};

// A sprite's art or shadow, in canvas pixels.
struct placed {
    const struct strip *strips;
    int16_t left, anchor_y, top, bottom;
    uint32_t colour; // the player's, with no alpha
    uint32_t tone;   // multiplies every channel
    uint16_t graphic, frame;
    uint16_t strip_count;
    uint8_t flags;
};

struct sprite_pass {
    struct placed *sprites; // once the list has ended, from back to front
    uint32_t count;
};

struct terrain_patch {
    const struct sheet *sheet;
    struct rect source;
    struct rect target; // on the canvas, and not clipped to it
    int32_t growth;     // the target is 2^growth times the source; may be negative
};

// Sample (column, row) is on canvas pixel (x, y) + (column, row) * 2^shift.
struct fog_grid {
    uint8_t *light;
    int32_t columns, rows; // 0: no fog
    int32_t x, y, shift;
};

enum widget_kind { WIDGET_FILL, WIDGET_LINE, WIDGET_IMAGE };

struct widget {
    enum widget_kind kind;
    struct rect rect; // inside the window and the clip
    uint32_t pixel;   // of the top row, or an image's tone
    union {
        uint32_t bottom_pixel;
        struct point corners[4];
        struct {
            const struct sheet *sheet;
            struct point source;
        };
    };
};

// Sprites on their way to a sorted pass.
struct unsorted {
    struct placed *sprites;
    struct depth_key *keys;
    uint32_t count;
};

struct draw_list {
    struct draw_list_def def;
    uint64_t serial; // counts draw_begin
    int32_t width, height;
    struct canvas canvas;

    struct terrain_patch *terrain;
    uint32_t terrain_count;
    struct geometry ground_geometry, overlay_geometry;
    struct sprite_pass rings, lying, shadows, standing, outlines;
    struct fog_grid fog;
    struct widget *widgets;
    uint32_t widget_count;
    uint32_t refused;

    struct rect clip;
    struct unsorted new_lying, new_standing;
    uint32_t standing_flags; // of all that stand, or-ed
    struct depth_sorter *sorter;
    uint8_t *cover; // for outlines_find
};

// The longest side of a canvas, for a side of the window. A level serves down to 3/4 of its own zoom.
static inline int32_t canvas_most(int32_t window_side)
{
    return window_side * 4 / 3 + 3;
}

static inline int32_t fog_most(int32_t canvas_side)
{
    return (canvas_side >> FOG_MIN_SHIFT) + 3;
}

static inline uint32_t gradient_pixel(uint32_t top, uint32_t bottom, int32_t row, int32_t rows)
{
    return rows > 1 ? pixel_mix(top, bottom, (uint32_t)((int64_t)row * MIX_WHOLE / (rows - 1))) : top;
}

size_t outlines_cover_size(void);

// Fills the outline pass from the sorted standing one.
void outlines_find(struct draw_list *list);

#endif
