// The draw list: all that one frame shows, in the form that both back ends read.
//
// Between draw_begin and draw_end, calls may come in any order. The passes are drawn in this one:
//   terrain, ground geometry, lying sprites, shadows, fog, standing sprites, outlines, overlay geometry, interface.
// All but the interface are placed in world units and drawn on a canvas at a power-of-two level, which is resampled
// once to the window. The interface is placed in window pixels. One thread fills a list, and nothing allocates.
#ifndef FYRD_ENGINE_GFX_DRAW_LIST_H
#define FYRD_ENGINE_GFX_DRAW_LIST_H

#include "engine/core/fixed.h"
#include "engine/gfx/geometry.h"
#include "engine/gfx/pack.h"
#include "engine/gfx/sheet.h"

enum {
    DRAW_UNIT = 16, // world units in a pixel at zoom 1. World positions stay within 2^24 of the origin
    DRAW_MIN_ZOOM = FIXED_ONE / 8,
    DRAW_MAX_ZOOM = FIXED_ONE * 2,
    DRAW_MAX_SIDE = 8192, // of the window
};

struct draw_list;

// What does not fit is left out, and counted in draw_counts.refused.
struct draw_list_def {
    fyrd_arena *arena;       // reserved, and touched only as far as it is used
    const struct pack *pack; // must outlive the list
    uint32_t sprites;        // on screen, in each of the lying, shadow and standing passes; 0: 65,536
    uint32_t quads;          // in each geometry batch; 0: 65,536
    uint32_t interface;      // rectangles, lines, images and glyphs; 0: 32,768
};

struct draw_camera {
    int32_t width, height; // of the window
    struct point centre;   // in world units
    fixed zoom;            // 0: 1
};

// What the camera sees.
struct draw_view {
    struct rect world; // in world units: holds all of the canvas
    int32_t level;     // of the pack, the nearest to the zoom
    int32_t pixel;     // world units in a canvas pixel
};

struct draw_counts {
    uint32_t sprites; // lying and standing
    uint32_t shadows, outlines, quads, interface;
    uint32_t refused;
};

struct draw_list *draw_list_create(const struct draw_list_def *def, fyrd_error *error);

struct draw_view draw_begin(struct draw_list *list, const struct draw_camera *camera);

// Sorts, and finds the sprites that need an outline. The list can then be drawn, any number of times.
void draw_end(struct draw_list *list);

struct draw_counts draw_counts(const struct draw_list *list);

// Terrain ------------------------------------------------------------------------------------------------------------

// Copies opaque pixels, scaled from their level (as the pack's: 1 is zoom 1; up to 7) to the canvas's. Later calls
// cover earlier ones, and what none covers is black. `at` is the top left, on a whole pixel of both levels.
void draw_terrain(struct draw_list *list, const struct sheet *sheet, struct rect source, struct point at,
                  int32_t level);

// Fog ----------------------------------------------------------------------------------------------------------------

// light[row * columns + column] is the light at the world position origin + step * (column, row): 255 leaves the
// ground as it is, and 0 is black. It is interpolated between samples.
struct draw_fog {
    uint8_t *light;
    int32_t columns, rows;
    struct point origin; // a multiple of `step`, so that the fog does not swim as the camera moves
    int32_t step;
};

// Lays a grid over the view, for the caller to fill. `spacing` is in canvas pixels: 4, 8, 16 or 32.
// With no call, there is no fog.
struct draw_fog draw_fog(struct draw_list *list, int32_t spacing);

// Sprites ------------------------------------------------------------------------------------------------------------

enum sprite_flags {
    SPRITE_SHADOW = 1,   // casts its shadow from where it stands
    SPRITE_OUTLINED = 2, // gets an outline in `colour` when it is mostly behind sprites that hide, from zoom 3/8
    SPRITE_HIDES = 4,
};

struct sprite {
    struct point at; // the anchor
    int32_t depth;   // the order is by depth, bias, then id: the greater is in front
    uint32_t id;
    uint32_t colour; // the player's; alpha is ignored
    uint16_t graphic, frame;
    uint8_t bias;
    uint8_t shade; // 0: as it is; 255: black
    uint8_t fade;  // 0: solid; 255: gone
    uint8_t flags;
};

// Each culls by the exact rectangle, and returns whether the sprite went into the list.
bool draw_standing(struct draw_list *list, const struct sprite *sprite);
bool draw_lying(struct draw_list *list, const struct sprite *sprite);  // sorted too; of the flags, takes the shadow
bool draw_shadow(struct draw_list *list, const struct sprite *sprite); // alone: for what flies

// An antialiased ellipse, twice as wide as it is tall, under the other lying sprites. Its half width is in world
// units, and is rounded to one of a set of sizes from 4 to 128 pixels at zoom 1.
bool draw_ring(struct draw_list *list, struct point centre, int32_t half_width, uint32_t colour);

// Geometry, in world units. The list opens and closes the batches ----------------------------------------------------

struct geometry *draw_ground_geometry(struct draw_list *list);
struct geometry *draw_overlay_geometry(struct draw_list *list);

// Interface, in window pixels and in the order of the calls; engine/gfx/text.h adds text -----------------------------

// Cuts the rectangles, images and text that follow. draw_begin sets it to the window.
void draw_clip(struct draw_list *list, struct rect clip);

void draw_rect(struct draw_list *list, struct rect rect, uint32_t colour);
void draw_gradient(struct draw_list *list, struct rect rect, uint32_t top_colour, uint32_t bottom_colour);

// From the centre of one pixel to the centre of another. It is not clipped.
void draw_line(struct draw_list *list, struct point from, struct point to, int32_t width, uint32_t colour);

// Blends part of a sheet at its own size, multiplied by `colour`. A GPU needs a batch for each change of sheet.
void draw_image(struct draw_list *list, const struct sheet *sheet, struct rect source, struct point at,
                uint32_t colour);

#endif
