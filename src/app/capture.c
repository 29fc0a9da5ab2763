// From the window's frames and the mixer's samples to an AVI file.
#include "app/capture.h"

#include <string.h>

#include "app/app.h"
#include "app/audio.h"
#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/gfx/fit.h"
#include "engine/media/avi_write.h"

enum {
    SECOND = 1000000,
    SOUND_RATE = 48000,
    PAIRS_A_TICK = SOUND_RATE / 1000 * TICK_MICROSECONDS / 1000,
    REPORT_EVERY = 2 * SECOND,
};

struct capture {
    fyrd_arena *arena;
    struct avi_writer *writer;
    struct picture frame; // of the size that the window had at first
    uint32_t *resized;    // for a window that has changed since
    size_t resized_room;
    bool has_sound;
    uint64_t reported, due; // microseconds, by the clock
};

static bool capture_open(struct app *app, fyrd_error *error)
{
    return !app->def.options->capture || file_can_replace(app->def.options->capture, error);
}

static void capture_close(struct app *app)
{
    if (!app->capture)
        return;
    avi_writer_close(app->capture->writer);
    fyrd_arena_destroy(app->capture->arena);
    app->capture = NULL;
}

static bool out_of_memory(fyrd_error *error)
{
    return error_set(error, FYRD_ERROR_MEMORY, "not enough memory for --capture; try a smaller --resolution");
}

// In the first frame, when the window has its size.
static bool capture_before_frame(struct app *app, fyrd_error *error)
{
    const struct options *options = app->def.options;
    if (!options->capture || app->capture)
        return true;
    fyrd_arena *arena = fyrd_arena_create(&(fyrd_arena_def){.heap = app->def.heap, .grows = true}, error);
    if (!arena)
        return false;
    struct capture *capture = app->capture = FYRD_PUSH(arena, struct capture, 1);
    struct point size = app->screen.size;
    *capture =
        (struct capture){.arena = arena,
                         .frame = {fyrd_arena_reserve(arena, (size_t)size.x * (size_t)size.y, sizeof(uint32_t), 64),
                                   size.x, size.y, size.x},
                         .has_sound = audio_mixer(app) != NULL};
    if (!capture->frame.pixels)
        return out_of_memory(error);
    capture->writer =
        avi_writer_create(&(struct avi_writer_def){.arena = arena,
                                                   .path = options->capture,
                                                   .width = size.x,
                                                   .height = size.y,
                                                   .rate = 1000,
                                                   .scale = options->capture_ticks * TICK_MICROSECONDS / 1000,
                                                   .sample_rate = capture->has_sound ? SOUND_RATE : 0},
                          error);
    return capture->writer != NULL;
}

static bool take_frame(struct app *app, fyrd_error *error)
{
    struct capture *capture = app->capture;
    struct picture frame = capture->frame;
    struct point size = app->screen.size;
    if (size.x == frame.width && size.y == frame.height)
        return window_capture(app->screen.window, frame, error);
    size_t count = (size_t)size.x * (size_t)size.y;
    if (count > capture->resized_room) {
        capture->resized_room = 2 * count;
        capture->resized = fyrd_arena_reserve(capture->arena, capture->resized_room, sizeof(uint32_t), 64);
    }
    if (!capture->resized)
        return out_of_memory(error);
    if (!window_capture(app->screen.window, (struct picture){capture->resized, size.x, size.y, size.x}, error))
        return false;
    memset(frame.pixels, 0, (size_t)frame.width * (size_t)frame.height * sizeof *frame.pixels);
    fit_picture(capture->resized, size.x, size.y,
                picture_part(frame, fit_rect(size.x, size.y, (struct rect){0, 0, frame.width, frame.height})));
    return true;
}

static void report(const struct app *app, const char *state)
{
    struct avi_progress progress = avi_writer_progress(app->capture->writer);
    uint64_t seconds = (uint64_t)progress.frames * app->def.options->capture_ticks * TICK_MICROSECONDS / SECOND;
    fprintf(stderr, "fyrd: %s: %u frames, %u:%02u, %u of at most %u MiB\n", state, progress.frames,
            (uint32_t)(seconds / 60), (uint32_t)(seconds % 60), progress.bytes >> 20, (AVI_MAX_BYTES >> 20) + 1);
}

// With the share that is done, if the end is known.
static void report_progress(const struct app *app)
{
    const struct options *options = app->def.options;
    const struct replay *replay = app->match->replay;
    int64_t share = -1;
    if (replay && replay->last_tick > replay->first_tick)
        share = 100LL * (app->match->world->tick - replay->first_tick) / (replay->last_tick - replay->first_tick);
    if (options->ticks > 0 && 100 - 100 * app->ticks_left / options->ticks > share)
        share = 100 - 100 * app->ticks_left / options->ticks;
    if (options->frames > 0 && 100 - 100 * app->frames_left / options->frames > share)
        share = 100 - 100 * app->frames_left / options->frames;
    char state[48] = "capturing";
    if (share >= 0)
        snprintf(state, sizeof state, "capturing, %d%% done", (int)share);
    report(app, state);
}

// Someone who is watching or playing sees the match at its own speed, or slower.
static void keep_time(struct app *app, uint64_t now)
{
    struct capture *capture = app->capture;
    const struct options *options = app->def.options;
    if (!window_is_seen(app->screen.window) || options->frames != NOT_GIVEN)
        return;
    if (now < capture->due)
        app->def.clock->sleep(app->def.clock->user, (capture->due - now) * 1000);
    capture->due = (now < capture->due ? capture->due : now) + (uint64_t)options->capture_ticks * TICK_MICROSECONDS;
}

static bool capture_after_frame(struct app *app, fyrd_error *error)
{
    struct capture *capture = app->capture;
    if (!capture)
        return true;
    int16_t samples[2 * PAIRS_A_TICK * CAPTURE_MOST_TICKS];
    uint32_t pairs = capture->has_sound ? PAIRS_A_TICK * app->def.options->capture_ticks : 0;
    if (pairs)
        mixer_render(audio_mixer(app), SOUND_RATE, samples, pairs);
    if (!take_frame(app, error) || !avi_writer_add(capture->writer, capture->frame.pixels, samples, pairs, error))
        return false;
    // Only someone who is playing goes on after the end of a match, to see the result and to quit.
    bool is_played = window_is_seen(app->screen.window) && !app->match->replay;
    app->done |= avi_writer_progress(capture->writer).is_full ||
                 (!is_played && app->frames_left == NOT_GIVEN && !match_goes_on(app->match));
    uint64_t now = clock_now(app->def.clock) / 1000;
    if (!capture->reported || now - capture->reported >= REPORT_EVERY) {
        capture->reported = now;
        report_progress(app);
    }
    keep_time(app, now);
    return true;
}

static bool capture_finish(struct app *app, fyrd_error *error)
{
    if (!app->capture)
        return true;
    if (!avi_writer_finish(app->capture->writer, error))
        return false;
    report(app, avi_writer_progress(app->capture->writer).is_full ? "captured, and stopped at the size limit of AVI"
                                                                  : "captured");
    return true;
}

const struct service capture_service = {.open = capture_open,
                                        .close = capture_close,
                                        .before_frame = capture_before_frame,
                                        .after_frame = capture_after_frame,
                                        .finish = capture_finish};
