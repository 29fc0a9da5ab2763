// Converting pixels from an ICC colour profile to sRGB.
#ifndef FYRD_ENGINE_MEDIA_COLOUR_PROFILE_H
#define FYRD_ENGINE_MEDIA_COLOUR_PROFILE_H

#include <fyrd/memory.h>

// `deep` has `count` pixels of big-endian red, green, blue and alpha, 16 bits each. Fills the red, green and blue of
// the 4 bytes that `plain` has for each. Returns false if the profile cannot be used, or if `arena` is full.
bool colour_profile_convert(const uint8_t *profile, uint32_t size, const uint8_t *deep, uint8_t *plain, uint32_t count,
                            fyrd_arena *arena);

#endif
