// Watching for slow frames. The frame loop only copies their events; a thread of its own writes the file.
#include "app/spikes.h"

#include <inttypes.h>

#include "app/app.h"
#include "app/probing.h"
#include "engine/core/errand.h"
#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/profile_clip.h"

enum { MOST_NAMES = 100000 };

struct spike {
    uint64_t frame, time;
    uint32_t tick;
    struct profile_bookmark start;
};

struct spikes {
    fyrd_arena *arena;
    struct errands *errands;
    const char *folder;
    uint64_t limit; // in nanoseconds

    struct profile_bookmark ends[SPIKE_FRAMES + 1]; // of the latest frames, by their numbers
    uint64_t slow_frames;
    uint32_t traces;
    uint64_t rests_until; // by the clock

    // The trace in hand. Its frames are gathered, and then all from `clip` down is the errand's until it ends.
    bool is_gathering, is_writing;
    uint64_t last_frame;
    struct profile_bookmark from;
    struct spike worst;
    struct profile_clip *clip;
    uint32_t number; // in the file's name
    char path[FILE_PATH_SIZE];
    struct file_writer writer;
    fyrd_error failure;
};

// Earlier runs' files are left as they are.
static bool choose_path(struct spikes *spikes, fyrd_error *error)
{
    const char *folder = spikes->folder;
    for (; spikes->number < MOST_NAMES; spikes->number++) {
        if (snprintf(spikes->path, sizeof spikes->path, "%s%sfyrd-spike-%u.json", folder ? folder : "",
                     folder ? "/" : "", spikes->number + 1) >= (int)sizeof spikes->path)
            return error_set(error, FYRD_ERROR_LIMIT, "the path '%.80s...' is too long", folder);
        if (!file_examine(spikes->path, &(struct file_facts){0}))
            return true;
    }
    return error_set(error, FYRD_ERROR_LIMIT, "'%.300s' has %d traces already; clear it", folder ? folder : ".",
                     MOST_NAMES);
}

static bool append(void *context, const char *bytes, size_t size)
{
    struct spikes *spikes = context;
    return file_append(&spikes->writer, bytes, size, &spikes->failure);
}

static void write_trace(void *context)
{
    struct spikes *spikes = context;
    if (choose_path(spikes, &spikes->failure) && file_begin(&spikes->writer, spikes->path, &spikes->failure) &&
        profile_clip_write(spikes->clip, append, spikes))
        file_commit(&spikes->writer, &spikes->failure);
    file_close(&spikes->writer);
}

static void send_trace(struct app *app)
{
    struct spikes *spikes = app->spikes;
    profile_clip_take(spikes->clip, app->match->profile, spikes->from, spikes->worst.start, "spike");
    spikes->is_gathering = false;
    spikes->is_writing = true;
    spikes->rests_until = clock_now(app->def.clock) + SPIKE_REST_SECONDS * 1000000000ULL;
    errands_send(spikes->errands, write_trace, spikes);
}

static void tell_of_trace(struct app *app)
{
    struct spikes *spikes = app->spikes;
    struct phrase time = labels_decimal((double)spikes->worst.time / 1e6, 2);
    fyrd_error line;
    spikes->is_writing = false;
    spikes->traces += !spikes->failure.code;
    if (spikes->failure.code)
        error_write(&line, FYRD_OK, "warning: --spike: %s", spikes->failure.message);
    else
        error_write(&line, FYRD_OK, "frame %" PRIu64 " (tick %u) took %s ms; wrote %s", spikes->worst.frame,
                    spikes->worst.tick, time.text, spikes->path);
    fprintf(stderr, "fyrd: %s\n", line.message);
    if (app->probing)
        ui_tell(app->screen.ui,
                spikes->failure.code
                    ? line.message
                    : words_fill(app->probing->labels.text[LABEL_SPIKE_WRITTEN], time.text, spikes->path).text);
}

static void note_slow_frame(struct app *app)
{
    struct spikes *spikes = app->spikes;
    uint64_t frame = app->steps, kept = COUNT_OF(spikes->ends);
    const struct spike spike = {frame, app->meter.last_frame, app->match->world->tick,
                                spikes->ends[(frame - 1) % kept]};
    spikes->slow_frames++;
    if (spikes->is_gathering && spike.time > spikes->worst.time)
        spikes->worst = spike;
    if (spikes->is_gathering || spikes->is_writing || spikes->failure.code || spikes->traces == MOST_SPIKE_TRACES ||
        clock_now(app->def.clock) < spikes->rests_until)
        return;
    spikes->is_gathering = true;
    spikes->worst = spike;
    spikes->from = spikes->ends[frame > kept ? frame % kept : 1];
    spikes->last_frame = frame + SPIKE_FRAMES;
}

// A match's first frame loads, and is never a spike. Busy frames end a trace early, before they crowd out its start.
static bool after_frame(struct app *app, fyrd_error *error)
{
    (void)error;
    struct spikes *spikes = app->spikes;
    if (!spikes || !app->is_attended)
        return true;
    if (spikes->is_writing && !errands_are_busy(spikes->errands))
        tell_of_trace(app);
    if (app->steps > 1 && app->meter.last_frame > spikes->limit)
        note_slow_frame(app);
    struct profile_bookmark end = profile_bookmark_now(app->match->profile);
    spikes->ends[app->steps % COUNT_OF(spikes->ends)] = end;
    if (spikes->is_gathering &&
        (app->steps == spikes->last_frame || end.event - spikes->worst.start.event > SPIKE_EVENTS / 2))
        send_trace(app);
    return true;
}

static void match_ending(struct app *app)
{
    struct spikes *spikes = app->spikes;
    if (spikes && spikes->is_gathering)
        send_trace(app);
    if (spikes && spikes->is_writing) {
        errands_wait(spikes->errands);
        tell_of_trace(app);
    }
}

static bool finish(struct app *app, fyrd_error *error)
{
    const struct spikes *spikes = app->spikes;
    if (!spikes)
        return true;
    match_ending(app);
    fprintf(stderr, "fyrd: frames over %g ms: %" PRIu64 "; traces written: %u\n", (double)spikes->limit / 1e6,
            spikes->slow_frames, spikes->traces);
    return !spikes->failure.code || error_set(error, spikes->failure.code, "--spike: %s", spikes->failure.message);
}

static bool open_run(struct app *app, fyrd_error *error)
{
    const struct options *options = app->def.options;
    if (!options->spike)
        return true;
    fyrd_arena *arena = fyrd_arena_create(&(fyrd_arena_def){.heap = app->def.heap, .grows = true}, error);
    if (!arena)
        return false;
    struct spikes *spikes = app->spikes = FYRD_PUSH(arena, struct spikes, 1); // fits in the arena's first block
    spikes->arena = arena;
    spikes->folder = options->spike_folder;
    spikes->limit = ((uint64_t)options->spike * 1000 + FIXED_HALF) / FIXED_ONE * 1000;
    spikes->clip = profile_clip_create(arena, SPIKE_EVENTS);
    if (!spikes->clip)
        return error_set(error, FYRD_ERROR_MEMORY, "not enough memory for --spike");
    fyrd_error cause;
    if ((spikes->folder && !folders_make(spikes->folder, &cause)) || !choose_path(spikes, &cause) ||
        !file_can_replace(spikes->path, &cause))
        return error_set(error, cause.code, "--spike: %s; give another --spike-folder", cause.message);
    spikes->errands = errands_start(arena, error);
    return spikes->errands != NULL;
}

static void close_run(struct app *app)
{
    if (!app->spikes)
        return;
    errands_stop(app->spikes->errands);
    fyrd_arena_destroy(app->spikes->arena);
    app->spikes = NULL;
}

const struct service spike_service = {
    .open = open_run, .close = close_run, .match_ending = match_ending, .after_frame = after_frame, .finish = finish};
