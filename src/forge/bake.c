// Each graphic is one job: load it from the cache, or render, encode and store it.
#include "forge/bake.h"

#include <string.h>

#include "engine/core/error.h"
#include "engine/core/jobs.h"
#include "forge/cache.h"
#include "forge/render.h"

struct outcome {
    bool rendered;
    fyrd_error error;
};

// A thread's arenas, by lifetime: a pose, a graphic, the pack.
enum { POSE, GRAPHIC, KEPT, LIFETIMES };

struct bakery {
    const struct bake_def *def;
    struct pack_blob *blobs;
    struct outcome *outcomes;
    fyrd_arena *arenas[JOBS_MAX_THREADS][LIFETIMES];
};

static bool out_of_memory(fyrd_error *error)
{
    return error_set(error, FYRD_ERROR_MEMORY, "no memory to bake the graphics; try fewer threads");
}

// `frames` is by direction, then step.
static bool render_clip(const struct model *model, const struct clip *clip, fyrd_arena *const *arenas,
                        struct source_frame *frames, fyrd_error *error)
{
    for (uint32_t step = 0; step < clip->frames; step++) {
        struct stage stage;
        if (!render_prepare(&stage, model, clip, step, arenas[POSE], error))
            return false;
        for (uint32_t direction = 0; direction < clip->directions; direction++)
            if (!render_frame(&stage, direction, RENDER_MASTER_ZOOM, arenas[GRAPHIC],
                              &frames[direction * clip->frames + step], error))
                return false;
    }
    return true;
}

bool bake_frames(const struct model *model, fyrd_arena *pose, fyrd_arena *arena, struct source_graphic *source,
                 fyrd_error *error)
{
    fyrd_arena *const arenas[] = {[POSE] = pose, [GRAPHIC] = arena};
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->clip_count; i++)
        count += model->clips[i].frames * model->clips[i].directions;
    if (count > PACK_MAX_FRAMES)
        return error_set(error, FYRD_ERROR_LIMIT, "%s: '%s' has more than %d frames, counting every direction and age",
                         model->where, model->name, PACK_MAX_FRAMES);
    struct source_frame *frames = FYRD_RESERVE(arenas[GRAPHIC], struct source_frame, count);
    struct source_animation *animations = FYRD_RESERVE(arena, struct source_animation, MODEL_MAX_CLIPS);
    if (!frames || !animations)
        return out_of_memory(error);
    *source = (struct source_graphic){
        .name = model->name,
        .directions = model->directions,
        .outlined = model->directions > 1 && !model->airborne,
        .animations = animations,
        .frames = frames,
    };
    for (uint32_t i = 0; i < model->clip_count; i++) {
        const struct clip *clip = &model->clips[i];
        if (clip->frames == 0)
            continue;
        if (!render_clip(model, clip, arenas, frames, error))
            return false;
        animations[source->animation_count++] = (struct source_animation){clip->name, clip->frames, clip->directions};
        frames += clip->frames * clip->directions;
    }
    return true;
}

static void bake_graphic(void *context, uint32_t index, const struct jobs_worker *worker)
{
    struct bakery *bakery = context;
    const struct model *model = &bakery->def->library.models[index];
    const char *cache = bakery->def->cache;
    fyrd_arena *const *arenas = bakery->arenas[worker->index];
    struct outcome *outcome = &bakery->outcomes[index];
    if (cache && cache_load(cache, model, arenas[KEPT], &bakery->blobs[index]))
        return;
    outcome->rendered = true;
    fyrd_arena_reset(arenas[GRAPHIC]);
    struct pack_blob blob;
    struct source_graphic source;
    if (!bake_frames(model, arenas[POSE], arenas[GRAPHIC], &source, &outcome->error) ||
        !pack_encode(&source, arenas[GRAPHIC], &blob, &outcome->error))
        return;
    if (cache && !cache_store(cache, model, blob, &outcome->error))
        return;
    void *kept = fyrd_arena_reserve(arenas[KEPT], blob.size, 1, alignof(uint64_t));
    if (kept)
        bakery->blobs[index] = (struct pack_blob){memcpy(kept, blob.bytes, blob.size), blob.size};
    else
        out_of_memory(&outcome->error);
}

static bool run_jobs(struct bakery *bakery, struct jobs *jobs, uint32_t *rendered, fyrd_error *error)
{
    const struct bake_def *def = bakery->def;
    for (uint32_t thread = 0; thread < jobs_thread_count(jobs); thread++) {
        for (int lifetime = 0; lifetime < LIFETIMES; lifetime++) {
            bakery->arenas[thread][lifetime] = fyrd_arena_create(&(fyrd_arena_def){def->heap, .grows = true}, error);
            if (!bakery->arenas[thread][lifetime])
                return false;
        }
    }
    fyrd_arena *arena = bakery->arenas[0][KEPT];
    bakery->blobs = FYRD_PUSH(arena, struct pack_blob, def->library.count + 1);
    bakery->outcomes = FYRD_PUSH(arena, struct outcome, def->library.count + 1);
    if (!bakery->blobs || !bakery->outcomes)
        return out_of_memory(error);
    jobs_run(jobs, def->library.count, bake_graphic, bakery);
    for (uint32_t i = 0; i < def->library.count; i++) {
        const struct outcome *outcome = &bakery->outcomes[i];
        if (outcome->error.code != FYRD_OK)
            return error_set(error, outcome->error.code, "%s", outcome->error.message);
        *rendered += outcome->rendered;
    }
    if (def->cache)
        cache_prune(def->cache);
    if (def->pack)
        return pack_write(def->pack, bakery->blobs, def->library.count, arena, error);
    for (uint32_t i = 0; i < def->library.count; i++) {
        struct pack_blob blob = bakery->blobs[i];
        void *kept = fyrd_arena_reserve(def->arena, blob.size, 1, BAKE_ALIGNMENT);
        if (!kept)
            return out_of_memory(error);
        def->blobs[i] = (struct pack_blob){memcpy(kept, blob.bytes, blob.size), blob.size};
    }
    return true;
}

bool bake(const struct bake_def *def, uint32_t *rendered, fyrd_error *error)
{
    *rendered = 0;
    if (def->cache && !cache_open(def->cache, error))
        return false;
    struct bakery bakery = {.def = def};
    struct jobs *jobs = jobs_create(&(struct jobs_def){.heap = def->heap, .threads = def->threads}, error);
    if (!jobs)
        return false;
    bool done = run_jobs(&bakery, jobs, rendered, error);
    jobs_destroy(jobs);
    for (uint32_t thread = 0; thread < JOBS_MAX_THREADS; thread++)
        for (int lifetime = 0; lifetime < LIFETIMES; lifetime++)
            fyrd_arena_destroy(bakery.arenas[thread][lifetime]);
    return done;
}
