// Reading a PNG image in any of its forms.
#ifndef FYRD_ENGINE_MEDIA_PNG_READ_H
#define FYRD_ENGINE_MEDIA_PNG_READ_H

#include "engine/core/source.h"

struct image_header {
    int32_t width, height;
    uint32_t gamma;   // that the file states, in 100,000ths; 0: none
    bool has_profile; // an ICC one
};

// Checks, with no decoding, that a source in memory is a whole PNG file of at most `max_side` pixels a side.
bool image_check_png(const struct source *source, int32_t max_side, struct image_header *header, fyrd_error *error);

// Decodes a checked file to width * height colours: 0xAARRGGBB, with straight alpha. They are the numbers in the
// file, or `as_srgb`, what its profile or else its gamma makes of those. libpng works in `arena`, which is left as it
// was.
bool image_decode_png(const struct source *source, const struct image_header *header, bool as_srgb, fyrd_arena *arena,
                      uint32_t *colours, fyrd_error *error);

#endif
