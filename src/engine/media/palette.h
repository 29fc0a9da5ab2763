// JASC palettes: the text files that give an SLP sprite its colours.
#ifndef FYRD_ENGINE_MEDIA_PALETTE_H
#define FYRD_ENGINE_MEDIA_PALETTE_H

#include "engine/core/source.h"

enum { PALETTE_SIZE = 256 };

struct palette {
    uint32_t colours[PALETTE_SIZE]; // 0xFFRRGGBB
    uint32_t count;
};

// From a source in memory. An error gives the line.
bool palette_read(const struct source *source, struct palette *palette, fyrd_error *error);

#endif
