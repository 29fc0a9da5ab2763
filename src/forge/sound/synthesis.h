// Turns the descriptions of sounds into a bank.
#ifndef FYRD_FORGE_SOUND_SYNTHESIS_H
#define FYRD_FORGE_SOUND_SYNTHESIS_H

#include "forge/sound/recipe.h"

struct bank_image {
    void *bytes; // as the file holds them; NULL if there was no room
    size_t size;
};

// The same recipes give the same samples.
struct bank_image synthesise(struct recipes recipes, fyrd_arena *arena);

// Writes the bank; or, given names, a WAV file with every take of those sounds.
bool synthesis_write(struct recipes recipes, const char *const *names, uint32_t name_count, const char *path,
                     fyrd_arena *arena, fyrd_error *error);

#endif
