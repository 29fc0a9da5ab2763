// When a match is saved and recorded, and telling the player how it went.
#include "app/keeping.h"

#include <string.h>

#include "app/app.h"
#include "engine/core/error.h"
#include "game/store/saver.h"
#include "game/store/shelf.h"

enum { TICKS_A_MINUTE = 60000000 / TICK_MICROSECONDS };

// Of one match, in its arena.
struct keeping {
    struct saver *saver;
    struct recorder *recorder; // or NULL
    char recording[PLAN_PATH_SIZE];
    bool is_recording_asked; // by --record, so that its failure is the run's
    bool is_quick;           // the save that is being written
    bool wants_quick_save;
    uint32_t autosaved_tick;
};

static const char *home_of(const struct app *app)
{
    return app->def.locations->own;
}

static void warn(struct app *app, const fyrd_error *error)
{
    fprintf(stderr, "fyrd: warning: %s\n", error->message);
    if (app->screen.ui)
        ui_tell(app->screen.ui, error->message);
}

static bool check_flag(const char *flag, const char *path, fyrd_error *error)
{
    fyrd_error cause;
    return !path || file_can_replace(path, &cause) || error_set(error, cause.code, "%s: %s", flag, cause.message);
}

static bool open_run(struct app *app, fyrd_error *error)
{
    return check_flag("--save", app->def.options->save, error) &&
           check_flag("--record", app->def.options->record, error);
}

// --record is for a run's first match alone, or a second would write over it.
static bool is_recording_asked(const struct app *app)
{
    return app->def.options->record && app->matches_kept == 0;
}

bool keeping_will_record(const struct app *app)
{
    return is_recording_asked(app) || (!app->def.options->no_record && !app->match->replay && *home_of(app));
}

static bool begin_recording(struct app *app, fyrd_error *error)
{
    const struct options *options = app->def.options;
    struct keeping *keeping = app->keeping;
    keeping->is_recording_asked = is_recording_asked(app);
    if (keeping->is_recording_asked)
        snprintf(keeping->recording, sizeof keeping->recording, "%s", options->record);
    else if (!keeping_will_record(app) ||
             !shelf_recording_path(keeping->recording, home_of(app), options->headless, NULL))
        return true;
    keeping->recorder =
        recorder_create(&(struct recorder_def){.arena = app->match->arena,
                                               .store = app->match->store,
                                               .path = keeping->recording,
                                               .shelf_limit = keeping->is_recording_asked ? 0 : MOST_RECORDED_BYTES,
                                               .waits = options->headless},
                        error);
    return keeping->recorder != NULL;
}

// So that whoever opens the file finds the match as the player saw it.
static void note_view(const struct app *app)
{
    if (!app->screen.ui)
        return;
    const struct view_frame frame = ui_view_frame(app->screen.ui);
    const struct point middle = {frame.camera->now.width / 2, frame.camera->now.height / 2};
    store_set_look(app->match->store, camera_ground_at(frame.camera, middle));
    store_set_seat(app->match->store, frame.seat + 1);
}

static bool match_begun(struct app *app, fyrd_error *error)
{
    struct match *match = app->match;
    struct keeping *keeping = app->keeping = FYRD_PUSH(match->arena, struct keeping, 1);
    if (!keeping)
        return error_set(error, FYRD_ERROR_MEMORY, "not enough memory for the match");
    keeping->autosaved_tick = match->world->tick;
    keeping->saver = saver_create(match->arena, match->store, error);
    if (!match->replay)
        note_view(app);
    bool has_begun = keeping->saver && begin_recording(app, error);
    app->matches_kept++;
    return has_begun;
}

// Saving -------------------------------------------------------------------------------------------------------------

// Returns whether the saver is idle.
static bool report_save(struct app *app, bool waits)
{
    fyrd_error error;
    enum saver_status status = saver_poll(app->keeping->saver, waits, &error);
    if (status == SAVER_FAILED)
        warn(app, &error);
    if (status == SAVER_SAVED && app->keeping->is_quick && app->screen.ui)
        ui_tell(app->screen.ui, menu_caption(app->screen.menu, CAPTION_QUICK_SAVED));
    return status != SAVER_BUSY;
}

static void begin_save(struct app *app, const char *path, bool is_own)
{
    struct match *match = app->match;
    note_view(app);
    uint64_t start = clock_now(match->clock);
    fyrd_zone_begin_named(match->profiler, "save");
    saver_begin(app->keeping->saver, path, is_own);
    fyrd_zone_end(match->profiler);
    timings_add(&match->save_stalls, clock_now(match->clock) - start);
    app->keeping->is_quick = false;
}

static bool save_now(struct app *app, const char *path, bool is_own, fyrd_error *error)
{
    report_save(app, true);
    begin_save(app, path, is_own);
    return saver_poll(app->keeping->saver, true, error) == SAVER_SAVED;
}

void keeping_save_as(struct app *app, const char *name)
{
    struct menu *menu = app->screen.menu;
    char path[FILE_PATH_SIZE];
    fyrd_error error;
    if (!app->keeping)
        return;
    if (!shelf_path(path, home_of(app), FILE_SAVE, name, &error) || !save_now(app, path, true, &error)) {
        menu_report(menu, error.message);
        return;
    }
    ui_tell(app->screen.ui, words_fill(menu_caption(menu, CAPTION_SAVED_AS), name, NULL).text);
    menu_close(menu);
}

struct bytes keeping_pack(struct app *app, struct snapshot *snapshot, struct press *press, fyrd_error *error)
{
    struct store *store = app->match->store;
    note_view(app);
    return snapshot_take(store, snapshot, error) ? save_pack(store, snapshot, press) : (struct bytes){0};
}

static bool has_a_human(const struct world *world)
{
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        if (world->players[seat].control == CONTROL_HUMAN && !world->players[seat].defeated)
            return true;
    return false;
}

// A match that is only watched must not push the player's own out of the autosaves.
static uint32_t autosave_period(const struct app *app)
{
    const struct options *options = app->def.options;
    if (options->autosave != NOT_GIVEN)
        return (uint32_t)(options->autosave * TICKS_A_MINUTE / 60);
    bool is_played = !options->headless && !app->match->replay && *home_of(app) && has_a_human(app->match->world);
    return is_played ? (uint32_t)app->settings.autosave_minutes * TICKS_A_MINUTE : 0;
}

// One that falls due while another is being written waits its turn.
static void save_if_due(struct app *app)
{
    struct keeping *keeping = app->keeping;
    const struct world *world = app->match->world;
    uint32_t period = autosave_period(app);
    bool is_quick = keeping->wants_quick_save;
    bool is_due = period && world->tick - keeping->autosaved_tick >= period && !world->decided;
    if (!report_save(app, is_due && app->def.options->headless) || !(is_quick || is_due))
        return;
    char path[FILE_PATH_SIZE];
    fyrd_error error;
    if (is_quick ? shelf_path(path, home_of(app), FILE_SAVE, QUICK_SAVE_NAME, &error)
                 : shelf_autosave_path(path, home_of(app), &error))
        begin_save(app, path, true);
    else
        warn(app, &error);
    keeping->is_quick = is_quick;
    keeping->wants_quick_save = false;
    keeping->autosaved_tick = is_quick ? keeping->autosaved_tick : world->tick;
}

static void quick_load(struct app *app)
{
    struct match_plan plan = {.kind = MATCH_SAVE, .is_alone = true};
    struct file_facts facts;
    report_save(app, true);
    if (shelf_path(plan.path, home_of(app), FILE_SAVE, QUICK_SAVE_NAME, NULL) && file_examine(plan.path, &facts))
        app_request(app, &plan);
    else
        ui_tell(app->screen.ui, menu_caption(app->screen.menu, CAPTION_NO_QUICK_SAVE));
}

static bool before_frame(struct app *app, fyrd_error *error)
{
    (void)error;
    struct keeping *keeping = app->keeping;
    if (!keeping)
        return true;
    fyrd_error failure;
    if (keeping->recorder && recorder_take_failure(keeping->recorder, &failure))
        warn(app, &failure);
    keeping->wants_quick_save |= app->wishes.quick_save;
    save_if_due(app);
    if (app->wishes.quick_load)
        quick_load(app);
    return true;
}

// Recording ----------------------------------------------------------------------------------------------------------

static void after_tick(struct app *app)
{
    if (app->keeping->recorder)
        recorder_tick(app->keeping->recorder, app->match->given.at, app->match->given.size);
}

void keeping_record_chat(struct app *app, uint32_t seat, const char *speaker, const char *text)
{
    if (app->keeping && app->keeping->recorder)
        recorder_chat(app->keeping->recorder, seat, speaker, text);
}

void keeping_record_jump(struct app *app)
{
    if (app->keeping && app->keeping->recorder)
        recorder_keyframe(app->keeping->recorder);
}

// The end ------------------------------------------------------------------------------------------------------------

static void fail_run(struct app *app, const char *flag, const fyrd_error *cause)
{
    if (!app->keeping_error.code)
        error_write(&app->keeping_error, cause->code, "%s: %s", flag, cause->message);
}

static void end_recording(struct app *app)
{
    struct recorder *recorder = app->keeping->recorder;
    fyrd_error error;
    app->keeping->recorder = NULL;
    if (!recorder || recorder_finish(recorder, !app->match->is_spoiled, &error))
        return;
    if (app->keeping->is_recording_asked)
        fail_run(app, "--record", &error);
    else if (recorder_take_failure(recorder, &error))
        warn(app, &error);
}

void keeping_review(struct app *app)
{
    struct match_plan plan = {.kind = MATCH_REPLAY};
    end_recording(app);
    memcpy(plan.path, app->keeping->recording, sizeof plan.path);
    app_request(app, &plan);
}

static void match_ending(struct app *app)
{
    struct keeping *keeping = app->keeping;
    const char *path = app->def.options->save;
    fyrd_error error;
    if (!keeping)
        return;
    if (keeping->saver && report_save(app, true) && path && !app->match->is_spoiled &&
        !save_now(app, path, false, &error))
        fail_run(app, "--save", &error);
    end_recording(app);
    saver_destroy(keeping->saver);
    app->keeping = NULL;
}

static bool finish(struct app *app, fyrd_error *error)
{
    match_ending(app);
    return !app->keeping_error.code || error_set(error, app->keeping_error.code, "%s", app->keeping_error.message);
}

const struct service keeping_service = {.open = open_run,
                                        .match_begun = match_begun,
                                        .match_ending = match_ending,
                                        .after_tick = after_tick,
                                        .before_frame = before_frame,
                                        .finish = finish};
