// A pack of graphics, opened for drawing. Names are for load time; a frame uses numbers.
#ifndef FYRD_ENGINE_GFX_PACK_H
#define FYRD_ENGINE_GFX_PACK_H

#include <fyrd/memory.h>

#include "engine/gfx/picture.h"

enum {
    PACK_VERSION = 2,
    PACK_LEVELS = 5, // level 0 is zoom 2, and each is half the size of the last: level 4 is zoom 1/8
    PACK_NAME_SIZE = 48,
    PACK_MAX_SIDE = 2048,   // of a frame at level 0
    PACK_MAX_FRAMES = 4096, // of a graphic
    PACK_MAX_GRAPHICS = 4096,
};

struct pack;

struct pack_animation {
    uint16_t first; // frame
    uint16_t steps; // frames in each direction
    uint16_t directions;
};

// Maps the file and checks all of it. Returns NULL if it is missing, damaged or of another version, with a message
// that says how to rebuild it. `arena` must outlive the pack. Its pixels are unpacked as
// they are wanted, into memory reserved here, so one thread at a time may draw, pick or paint from it.
struct pack *pack_open(const char *path, fyrd_arena *arena, fyrd_error *error);

// The same, with more graphics, which must be sound and outlive it. One that has the name of an earlier one replaces
// it.
struct pack_blob;
struct pack *pack_open_with(const char *path, const struct pack_blob *more, uint32_t count, fyrd_arena *arena,
                            fyrd_error *error);
void pack_close(struct pack *pack); // NULL is allowed

// Forgets what has been unpacked, if that has grown large. draw_begin calls it, since a list points at those pixels.
void pack_trim(const struct pack *pack);

// Not counting the engine's own.
uint32_t pack_graphic_count(const struct pack *pack);
const char *pack_graphic_name(const struct pack *pack, uint16_t graphic);
uint32_t pack_animation_count(const struct pack *pack, uint16_t graphic);
const char *pack_animation_name(const struct pack *pack, uint16_t graphic, uint32_t index);
uint32_t pack_frame_count(const struct pack *pack, uint16_t graphic);

// If there is no such graphic, the message names it and says how to rebuild the pack.
bool pack_find_graphic(const struct pack *pack, const char *name, uint16_t *graphic, fyrd_error *error);

// Returns false if the graphic has no such animation, and then gives its first one.
bool pack_find_animation(const struct pack *pack, uint16_t graphic, const char *name, struct pack_animation *animation);

// `direction` is below animation.directions, and `step` below animation.steps.
static inline uint16_t pack_frame(struct pack_animation animation, uint32_t direction, uint32_t step)
{
    return (uint16_t)(animation.first + direction * animation.steps + step);
}

// In pixels at zoom 1, from the anchor: a frame's art, and what holds every frame's art and shadow.
struct rect pack_frame_bounds(const struct pack *pack, uint16_t graphic, uint16_t frame);
struct rect pack_graphic_bounds(const struct pack *pack, uint16_t graphic);

// Whether a frame covers the pixel at zoom 1 that is (x, y) from its anchor: for picking with the pointer.
bool pack_frame_covers(const struct pack *pack, uint16_t graphic, uint16_t frame, int32_t x, int32_t y);

// Blends a frame over `target`, centred and scaled to fit, in a player's colour. Allocates nothing, but is slow:
// paint a portrait into a sheet when it changes, not every frame.
void pack_paint_portrait(const struct pack *pack, uint16_t graphic, uint16_t frame, uint32_t colour,
                         struct picture target);

#endif
