// SLP sprites, version 2.0: frames of palette indices, each row a run of drawing commands.
#ifndef FYRD_ENGINE_MEDIA_SLP_H
#define FYRD_ENGINE_MEDIA_SLP_H

#include "engine/core/source.h"

enum { SLP_MAX_SIDE = 1024, SLP_MAX_FRAMES = 4096 };

enum slp_ink {
    SLP_CLEAR,
    SLP_COLOUR,  // `index` is into the palette
    SLP_PLAYER,  // `index` is a shade of the player's colour
    SLP_SHADOW,  //
    SLP_OUTLINE, // shown in the player's colour, only where the sprite is hidden
    SLP_EDGE,    // likewise, in black
};

struct slp_pixel {
    uint8_t ink; // enum slp_ink
    uint8_t index;
};

struct slp_frame {
    int32_t width, height;
    int32_t hotspot_x, hotspot_y; // the pixel that stands on the ground, within SLP_MAX_SIDE of all the others
};

// Checks the header and the table of frames of a source in memory. The calls below need a checked one.
bool slp_check(const struct source *source, uint32_t *frame_count, fyrd_error *error);

struct slp_frame slp_frame(const struct source *source, uint32_t frame, bool mirrored);

// Fills width * height pixels.
bool slp_decode(const struct source *source, uint32_t frame, bool mirrored, struct slp_pixel *pixels,
                fyrd_error *error);

#endif
