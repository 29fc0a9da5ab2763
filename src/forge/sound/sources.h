// The things that sound: struck bodies, noise, strings, horns, voices and whistles.
#ifndef FYRD_FORGE_SOUND_SOURCES_H
#define FYRD_FORGE_SOUND_SOURCES_H

#include "engine/core/random.h"
#include "forge/sound/recipe.h"

// One note of a layer.
struct stroke {
    const struct layer *layer;
    struct random_stream *random;
    float transpose; // a ratio of pitches
    float *samples;
    uint32_t count;
};

// Writes the stroke's samples, at no particular level. They start and end at zero.
void source_play(const struct stroke *stroke);

static inline float real(fixed value)
{
    return (float)value / FIXED_ONE;
}

// From -1 to 1.
static inline float random_signed(struct random_stream *random)
{
    return (float)(random_next(random) >> 8) / (1 << 23) - 1;
}

#endif
