// The software back end: its memory, and the order of the passes.
#include <assert.h>
#include <string.h>

#include "engine/core/clock.h"
#include "engine/core/error.h"
#include "engine/gfx/software_local.h"

enum { MAX_PITCH = CANVAS_MAX_SIDE + 6 * BAND_MARGIN };

struct software {
    struct jobs *jobs;
    const struct draw_list *list;
    enum simd simd;
    struct bins bins[BINS];
    struct painter *painters;
    struct picture window;
};

static bool reserve_painter(struct painter *painter, fyrd_arena *arena)
{
    struct band *band = &painter->band;
    band->pixels = fyrd_arena_reserve(arena, (size_t)MAX_PITCH * (BAND_ROWS + 1), sizeof(uint32_t), CACHE_LINE);
    band->shadow = fyrd_arena_reserve(arena, MAX_PITCH, BAND_ROWS, CACHE_LINE);
    band->cover = fyrd_arena_reserve(arena, MAX_PITCH / SPAN, BAND_ROWS, CACHE_LINE);
    painter->runs = FYRD_RESERVE(arena, struct run, MAX_RUNS);
    bool reserved = band->pixels && band->shadow && band->cover && painter->runs;
    for (size_t i = 0; reserved && i < COUNT_OF(painter->rows); i++) {
        painter->rows[i] = fyrd_arena_push(arena, ROW_ROOM, sizeof(uint32_t), CACHE_LINE);
        reserved = painter->rows[i] != NULL;
    }
    return reserved;
}

struct software *software_create(const struct software_def *def, fyrd_error *error)
{
    enum simd simd = simd_resolve(def->simd);
    if (!kernels_for(simd)) {
        error_write(error, FYRD_ERROR_SYSTEM, "the %s kernels cannot run on this CPU; its best are %s", simd_name(simd),
                    simd_name(simd_resolve(SIMD_AUTO)));
        return NULL;
    }
    uint32_t threads = jobs_thread_count(def->jobs);
    struct software *software = FYRD_PUSH(def->arena, struct software, 1);
    struct painter *painters = FYRD_PUSH(def->arena, struct painter, threads);
    bool reserved = software && painters && bins_reserve(software->bins, def->list, def->arena);
    for (uint32_t i = 0; reserved && i < threads; i++) {
        painters[i] = (struct painter){.list = def->list, .kernels = kernels_for(simd), .bins = software->bins};
        reserved = reserve_painter(&painters[i], def->arena);
    }
    if (!reserved) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory for the software renderer on %u threads", threads);
        return NULL;
    }
    software->jobs = def->jobs;
    software->list = def->list;
    software->simd = simd;
    software->painters = painters;
    return software;
}

enum simd software_simd(const struct software *software)
{
    return software->simd;
}

static void fill_bins(void *context, uint32_t task, const struct jobs_worker *worker)
{
    (void)worker;
    struct software *software = context;
    bins_fill(software->bins, task, software->list);
}

static void start_band(struct painter *painter, uint32_t index)
{
    const struct canvas *canvas = &painter->list->canvas;
    struct band *band = &painter->band;
    // An odd number of cache lines, so that the rows of a strip fall in different sets of the cache.
    int32_t pitch = ((canvas->width + 2 * BAND_MARGIN) / ROW_STEP + 1) * ROW_STEP + CACHE_LINE / 4;
    // paint_light leaves the shadow plane clear wherever it will look again.
    if (band->width != canvas->width)
        memset(band->shadow, 0, (size_t)pitch * BAND_ROWS);
    painter->band_index = index;
    band->pitch = pitch;
    band->width = canvas->width;
    band->top = (int32_t)index * band_advance(canvas);
    band->rows = min_i32(BAND_ROWS, canvas->height - band->top);
}

static void lap(struct painter *painter, enum render_stage stage, uint64_t *since)
{
    uint64_t now = clock_nanoseconds();
    painter->stage_ns[stage] += now - *since;
    *since = now;
}

static void paint_band(void *context, uint32_t task, const struct jobs_worker *worker)
{
    const struct software *software = context;
    const struct draw_list *list = software->list;
    struct painter *painter = &software->painters[worker->index];
    uint64_t since = clock_nanoseconds();
    start_band(painter, task);
    struct standing standing = paint_find_standing(painter);
    lap(painter, RENDER_STANDING, &since);

    paint_terrain(painter);
    lap(painter, RENDER_TERRAIN, &since);

    paint_geometry(painter, BIN_GROUND_GEOMETRY, &list->ground_geometry);
    paint_flat(painter, BIN_RINGS, &list->rings);
    paint_flat(painter, BIN_LYING, &list->lying);
    paint_shadows(painter);
    lap(painter, RENDER_GROUND, &since);

    if (list->fog.columns || list->shadows.count)
        paint_light(painter);
    lap(painter, list->fog.columns ? RENDER_FOG : RENDER_GROUND, &since);

    paint_standing(painter, standing);
    paint_outlines(painter);
    paint_geometry(painter, BIN_OVERLAY_GEOMETRY, &list->overlay_geometry);
    struct rect rows = paint_window(painter, software->window);
    lap(painter, RENDER_STANDING, &since);

    paint_widgets(painter, software->window, rows);
    lap(painter, RENDER_INTERFACE, &since);
}

static struct render_report share_out(struct software *software, uint64_t wall_ns)
{
    struct render_report report = {0};
    uint64_t total = 1;
    for (uint32_t i = 0; i < jobs_thread_count(software->jobs); i++) {
        for (enum render_stage stage = 0; stage < RENDER_STAGES; stage++) {
            report.stage_ns[stage] += software->painters[i].stage_ns[stage];
            total += software->painters[i].stage_ns[stage];
            software->painters[i].stage_ns[stage] = 0;
        }
    }
    for (enum render_stage stage = 0; stage < RENDER_STAGES; stage++)
        report.stage_ns[stage] = (uint64_t)((double)report.stage_ns[stage] / (double)total * (double)wall_ns);
    return report;
}

struct render_report software_draw(struct software *software, struct picture target)
{
    const struct draw_list *list = software->list;
    assert(target.width >= list->width && target.height >= list->height);
    uint64_t start = clock_nanoseconds();
    software->window = picture_part(target, (struct rect){0, 0, list->width, list->height});
    jobs_run(software->jobs, BINS, fill_bins, software);
    jobs_run(software->jobs, band_count(&list->canvas), paint_band, software);
    return share_out(software, clock_nanoseconds() - start);
}
