// The graphics that mods add or replace, made ready at load to be laid over the game's pack.
#ifndef FYRD_FORGE_SPRITES_MOD_ART_H
#define FYRD_FORGE_SPRITES_MOD_ART_H

#include "engine/gfx/pack_write.h"
#include "engine/script/mods.h"

struct mod_art_def {
    fyrd_heap *heap;
    struct data_sources sources;
    const char *cache; // a folder for baked models, or NULL
    uint32_t threads;  // models baked at once
    bool only_checks;  // no model is baked
    // Called before each model that the cache lacks, and after the last with `done` equal to `total`. False gives up.
    bool (*progress)(void *context, uint32_t done, uint32_t total, const char *name);
    void *context;
};

struct mod_art {
    struct pack_blob *blobs; // the models', and then the sprites', which so have the last word
    uint32_t count;
};

// Bakes the models that differ from the game's own, and reads the sprites. The art is in the reader's arena, and may be
// used only if the reader has no errors.
struct mod_art mod_art_make(struct data_reader *reader, const struct mod_art_def *def);

#endif
