// Gathers the mods' models and sprites.
#include "forge/sprites/mod_art.h"

#include <stdio.h>
#include <string.h>

#include "engine/core/paths.h"
#include "forge/bake.h"
#include "forge/cache.h"
#include "forge/sprites/sprites.h"

static bool any_mod_has(const struct data_sources *sources, const char *folder)
{
    for (uint32_t i = 0; i < sources->mod_count; i++) {
        char path[FILE_PATH_SIZE];
        snprintf(path, sizeof path, "%s/%s", sources->mods[i], folder);
        if (path_exists(path))
            return true;
    }
    return false;
}

static bool report(struct data_reader *reader, const struct data_node *node, const fyrd_error *error)
{
    return error->code == FYRD_ERROR_MEMORY ? data_out_of_memory(reader)
                                            : data_error(reader, node, "%s", error->message);
}

// A model's hash covers all that it is made of, so a mod that changes a part changes the graphics that use it.
static bool is_among(const struct model *model, struct library library)
{
    for (uint32_t i = 0; i < library.count; i++)
        if (library.models[i].hash == model->hash && strcmp(library.models[i].name, model->name) == 0)
            return true;
    return false;
}

static void add_models(struct mod_art *art, struct data_reader *reader, const struct mod_art_def *def,
                       struct library modded)
{
    struct data_reader quiet = {.arena = reader->arena};
    struct library own =
        library_read(&quiet, data_load(&quiet, &(struct data_sources){.base = def->sources.base}, "models"));
    struct model *wanted = FYRD_RESERVE(reader->arena, struct model, (size_t)modded.count + 1);
    if (!wanted || quiet.out_of_memory) {
        data_out_of_memory(reader);
        return;
    }
    // A cache that cannot be made costs only time.
    const char *cache = def->cache && cache_open(def->cache, NULL) ? def->cache : NULL;
    uint32_t total = 0;
    for (const struct model *model = modded.models; model < modded.models + modded.count; model++) {
        if (!quiet.error_count && is_among(model, own))
            continue;
        if (cache && cache_load(cache, model, reader->arena, &art->blobs[art->count]))
            art->count++;
        else
            wanted[total++] = *model;
    }
    uint32_t batch = max_u32(def->threads, 1);
    for (uint32_t done = 0; done < total; done += batch) {
        struct bake_def some = {def->heap,    {wanted + done, min_u32(batch, total - done)},
                                NULL,         cache,
                                def->threads, art->blobs + art->count,
                                reader->arena};
        fyrd_error error = {FYRD_ERROR_SYSTEM, "stopped before the mods' models were baked"};
        if ((def->progress && !def->progress(def->context, done, total, wanted[done].name)) ||
            !bake(&some, &(uint32_t){0}, &error)) {
            report(reader, NULL, &error);
            return;
        }
        art->count += some.library.count;
    }
    if (total && def->progress)
        def->progress(def->context, total, total, "");
}

static void add_sprite(struct mod_art *art, struct data_reader *reader, const struct mod_art_def *def,
                       const struct data_node *entry)
{
    fyrd_error error;
    fyrd_arena *arena = fyrd_arena_create(&(fyrd_arena_def){.heap = def->heap, .grows = true}, &error);
    struct source_graphic graphic;
    struct pack_blob blob = {0};
    if (!arena ||
        (sprites_read(reader, &def->sources, entry, arena, &graphic) && !pack_encode(&graphic, arena, &blob, &error)))
        report(reader, entry, &error);
    void *kept = blob.bytes ? fyrd_arena_reserve(reader->arena, blob.size, 1, BAKE_ALIGNMENT) : NULL;
    if (kept)
        art->blobs[art->count++] = (struct pack_blob){memcpy(kept, blob.bytes, blob.size), blob.size};
    else if (blob.bytes)
        data_out_of_memory(reader);
    fyrd_arena_destroy(arena);
}

struct mod_art mod_art_make(struct data_reader *reader, const struct mod_art_def *def)
{
    struct library models = {0};
    if (any_mod_has(&def->sources, "models"))
        models = library_read(reader, data_load(reader, &def->sources, "models"));
    const struct data_node *sprites =
        any_mod_has(&def->sources, "sprites") ? data_load(reader, &def->sources, "sprites") : NULL;
    struct mod_art art = {
        FYRD_PUSH(reader->arena, struct pack_blob, (size_t)models.count + data_count(sprites, NULL) + 1), 0};
    if (!art.blobs)
        data_out_of_memory(reader);
    if (!art.blobs || reader->error_count)
        return art;
    if (models.count && !def->only_checks)
        add_models(&art, reader, def, models);
    DATA_EACH(entry, sprites) {
        if (!reader->out_of_memory)
            add_sprite(&art, reader, def, entry);
    }
    return art;
}
