// The frame loop.
#include "app/app.h"

#include "app/reports.h"
#include "app/theatre.h"
#include "engine/core/error.h"
#include "platform/process.h"
#include "platform/sdl_memory.h"

static uint64_t count_allocations(const struct app *app)
{
    return fyrd_heap_allocations(app->def.heap) + sdl_memory_allocations();
}

static bool check_look(const struct options *options, const struct map *map, fyrd_error *error)
{
    if (options->look[0] < fixed_from_int(map->width) && options->look[1] < fixed_from_int(map->height))
        return true;
    return error_set(error, FYRD_ERROR_INVALID, "--look is off the map, whose tiles run from 0 0 to %d %d",
                     map->width - 1, map->height - 1);
}

static void end_match(struct app *app, bool retires)
{
    if (app->is_attended)
        services_match_ending(app);
    app->is_attended = false;
    screen_drop_match(&app->screen);
    match_destroy(app->retired.match);
    app->retired =
        (struct retired){retires ? app->match : NULL, app->meter, app->allocations_last - app->allocations_first};
    if (!retires)
        match_destroy(app->match);
    app->match = NULL;
}

static bool show_match(struct app *app, fyrd_error *error)
{
    if (!screen_show_match(&app->screen, app->match, app->speed, error))
        return false;
    front_show_match(app);
    if (app->screen.matches_shown == 1)
        front_greet(app);
    return true;
}

static bool begin_match(struct app *app, fyrd_error *error)
{
    const struct options *options = app->def.options;
    if (!options->headless && !show_match(app, error))
        return false;
    meter_init(&app->meter, app->match, options->perf ? app->def.output : NULL);
    app->pace = (struct pace){.clock = app->def.clock};
    app->steps = app->allocations_first = app->allocations_last = 0;
    app->is_attended = app->match->plan.kind != MATCH_BACKDROP;
    return !app->is_attended || services_match_begun(app, error);
}

bool app_start_match(struct app *app, const struct match_plan *plan, fyrd_error *error)
{
    struct match *match = match_create(&(struct match_def){.heap = app->def.heap,
                                                           .jobs = app->jobs,
                                                           .clock = app->def.clock,
                                                           .options = app->def.options,
                                                           .data_folder = app->def.locations->data,
                                                           .plan = plan},
                                       error);
    if (!match || !screen_can_show(&app->screen, match, error)) {
        match_destroy(match);
        return false;
    }
    const struct options *options = app->def.options;
    bool is_first = !app->match && !app->network;
    end_match(app,
              app->is_attended && plan->kind == MATCH_BACKDROP && (options->json || options->dump || options->trace));
    app->match = match;
    if ((!is_first || check_look(app->def.options, &match->world->map, error)) && begin_match(app, error))
        return true;
    end_match(app, false);
    return false;
}

void app_request(struct app *app, const struct match_plan *plan)
{
    app->plan = *plan;
    app->wants_match = true;
}

static bool start(struct app *app, fyrd_error *error)
{
    const struct options *options = app->def.options;
    if (!reports_check_path("--dump", options->dump, error) || !reports_check_path("--trace", options->trace, error) ||
        !reports_check_path("--screenshot", options->screenshot, error))
        return false;
    uint32_t threads = options->threads == NOT_GIVEN ? 0 : (uint32_t)options->threads;
    app->jobs = jobs_create(&(struct jobs_def){.heap = app->def.heap, .threads = threads}, error);
    app->screen = (struct screen){.heap = app->def.heap,
                                  .jobs = app->jobs,
                                  .options = options,
                                  .locations = app->def.locations,
                                  .settings = &app->settings};
    front_open(app);
    app->plan = front_backdrop(app);
    if (!app->jobs || !(options->opens_menu || match_plan_from_flags(&app->plan, options, error)) ||
        !services_open(app, error) || !app_start_match(app, &app->plan, error))
        return false;
    reports_print_warnings(app->match->world->setup->diagnostics);
    reports_print_unread_files(options, app->def.locations->data, app->match->arena);
    return true;
}

struct app *app_create(const struct app_def *def, fyrd_error *error)
{
    struct app *app = fyrd_heap_allocate(def->heap, sizeof *app, alignof(struct app));
    if (!app) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory to start");
        return NULL;
    }
    *app = (struct app){.def = *def,
                        .frames_left = def->options->frames,
                        .ticks_left = def->options->ticks,
                        .speed = (fixed)def->options->speed};
    if (start(app, error))
        return app;
    app_destroy(app);
    return NULL;
}

void app_destroy(struct app *app)
{
    if (!app)
        return;
    end_match(app, false);
    services_close(app);
    screen_close(&app->screen);
    jobs_destroy(app->jobs);
    fyrd_heap_release(app->def.heap, app, sizeof *app);
}

static bool can_tick(const struct app *app)
{
    return app->ticks_left != 0 && match_goes_on(app->match);
}

static bool try_tick(void *context)
{
    struct app *app = context;
    if (!can_tick(app) || process_stop_asked() || (app->is_attended && !services_before_tick(app)))
        return false;
    match_tick(app->match);
    if (app->is_attended)
        services_after_tick(app);
    app->ticks_left -= app->ticks_left > 0;
    return true;
}

static bool step_headless(struct app *app, fyrd_error *error)
{
    if (!services_before_frame(app, error))
        return false;
    fyrd_zone_begin(app->match->profiler, app->meter.stages[STAGE_SIMULATION]);
    try_tick(app);
    fyrd_zone_end(app->match->profiler);
    meter_end_frame(&app->meter, NULL);
    app->done |= !can_tick(app);
    return true;
}

// Runs the frame's ticks, and says how to draw it.
static struct screen_frame simulate(struct app *app, uint32_t elapsed, fixed speed)
{
    int64_t exactly = app->def.options->ticks_per_frame;
    if (exactly != NOT_GIVEN) {
        for (int64_t tick = 0; tick < exactly && speed && try_tick(app); tick++)
            continue;
        int64_t passed = (exactly ? exactly : 1) * TICK_MICROSECONDS;
        return (struct screen_frame){.microseconds = passed < UINT32_MAX ? (uint32_t)passed : UINT32_MAX,
                                     .unhurried = true};
    }
    pace_run(&app->pace, elapsed, speed, try_tick, app);
    return (struct screen_frame){
        .microseconds = elapsed, .lag = can_tick(app) ? pace_lag(&app->pace) : 0, .unhurried = app->steps == 0};
}

static void draw_over(void *app, struct draw_list *list, uint32_t microseconds)
{
    services_draw(app, list);
    front_draw(app, list, microseconds);
}

static bool step_frame(struct app *app, fyrd_error *error)
{
    const struct ui_wishes *wishes = &app->wishes;
    fyrd_profiler *profiler = app->match->profiler;
    uint32_t elapsed = pace_begin(&app->pace);
    uint64_t began = clock_now(app->def.clock);
    fyrd_zone_begin_named(profiler, "frame");

    fyrd_zone_begin(profiler, app->meter.stages[STAGE_INTERFACE]);
    front_listen(app, elapsed);
    fyrd_zone_end(profiler);
    if (!services_before_frame(app, error))
        return false;

    fyrd_zone_begin(profiler, app->meter.stages[STAGE_SIMULATION]);
    struct screen_frame frame = simulate(app, elapsed, wishes->speed);
    fyrd_zone_end(profiler);

    struct frame_sample sample = {0};
    frame.meter = &app->meter;
    frame.draw_over = draw_over;
    frame.context = app;
    bool drawn = app->match->is_spoiled || screen_draw(&app->screen, &frame, &sample, error);
    fyrd_zone_end(profiler);
    sample.nanoseconds = clock_now(app->def.clock) - began;
    meter_end_frame(&app->meter, &sample);

    app->speed = wishes->speed && app->is_attended ? wishes->speed : app->speed;
    app->frames_left -= app->frames_left > 0;
    app->done |= wishes->quit || app->frames_left == 0 || (app->ticks_left != NOT_GIVEN && !can_tick(app));
    if (!app->done && app->def.options->ticks_per_frame == NOT_GIVEN)
        pace_wait(&app->pace);
    return drawn;
}

static bool step_movie(struct app *app, fyrd_error *error)
{
    const struct options *options = app->def.options;
    uint32_t elapsed = pace_begin(&app->pace);
    uint64_t began = clock_now(app->def.clock);
    app->wishes = (struct ui_wishes){0};
    if (!services_before_frame(app, error) || !theatre_step(app, elapsed, error))
        return false;
    meter_end_frame(&app->meter, &(struct frame_sample){.nanoseconds = clock_now(app->def.clock) - began});
    app->frames_left -= app->frames_left > 0;
    app->done |= app->frames_left == 0;
    if (!app->done && options->ticks_per_frame == NOT_GIVEN && !options->unseen)
        pace_wait(&app->pace);
    return true;
}

// A match that cannot be made is told of in the menu, if there is one.
static bool change_match(struct app *app, fyrd_error *error)
{
    if (!app->wants_match)
        return true;
    app->wants_match = false;
    fyrd_error reason;
    if (app_start_match(app, &app->plan, &reason))
        return true;
    if (!app->match || !app->screen.menu)
        return error_set(error, reason.code, "%s", reason.message);
    menu_report(app->screen.menu, reason.message);
    return true;
}

bool app_step(struct app *app, fyrd_error *error)
{
    if (!(app->def.options->headless ? step_headless : theatre_is_playing(app) ? step_movie : step_frame)(app, error))
        return false;
    app->allocations_last = count_allocations(app);
    if (app->steps++ == 0)
        app->allocations_first = app->allocations_last;
    app->done |= process_stop_asked();
    return services_after_frame(app, error) && (app->done || change_match(app, error));
}

static bool write_screenshot(struct app *app, fyrd_error *error)
{
    const struct screen_frame only = {.meter = &app->meter, .unhurried = true, .draw_over = draw_over, .context = app};
    struct frame_sample sample;
    if (app->def.options->headless && !(show_match(app, error) && screen_draw(&app->screen, &only, &sample, error)))
        return false;
    return screen_write_png(&app->screen, app->def.options->screenshot, error);
}

bool app_finish(struct app *app, fyrd_error *error)
{
    const struct options *options = app->def.options;
    const struct meter *meter = app->retired.match ? &app->retired.meter : &app->meter;
    const struct summary summary = {.meter = meter,
                                    .back_end = options->headless ? NULL : window_back_end(app->screen.window),
                                    .allocations = app->retired.match ? app->retired.allocations
                                                                      : app->allocations_last - app->allocations_first,
                                    .peak_memory = process_peak_memory()};
    bool written = services_finish(app, error);
    if (options->dump)
        written &= reports_write_dump(meter->match->world, options->dump, written ? error : NULL);
    if (options->trace)
        written &= reports_write_trace(meter->match->profile, options->trace, written ? error : NULL);
    if (options->screenshot)
        written &= write_screenshot(app, written ? error : NULL);
    if (options->frames != NOT_GIVEN)
        meter_print_frames(meter, app->def.output);
    if (options->headless && options->stress)
        meter_print_stress(meter, app->def.output);
    if (options->perf && (options->scenario || options->mod_count))
        meter_print_script(meter, app->def.output);
    if (options->json)
        reports_print_summary(&summary, app->def.output);
    return written;
}
