// Feeds the profiler's panel its frames and gauges, and gives both panels their input and their turn to draw.
#include "app/probing.h"

#include "app/app.h"
#include "engine/core/error.h"
#include "engine/gfx/draw_passes.h"
#include "game/sim/story.h"
#include "game/sim/tick.h"

_Static_assert((int)STAGE_COUNT == (int)HISTORY_STAGES, "the graph stacks every stage");

static bool match_begun(struct app *app, fyrd_error *error)
{
    const struct options *options = app->def.options;
    struct match *match = app->match;
    if (options->headless)
        return true;
    struct probing *probing = FYRD_PUSH(match->arena, struct probing, 1);
    const struct history_def def = {.arena = match->arena,
                                    .profile = match->profile,
                                    .most_rows = 2 * PROFILE_POINTS * jobs_thread_count(app->jobs),
                                    .stages = app->meter.stages,
                                    .systems = match->systems,
                                    .system_count = match->system_count};
    if (!probing || !profiler_init(&probing->profiler, &probing->labels, &def) ||
        !inspector_init(&probing->inspector, match->arena, &probing->labels, match->world))
        return error_set(error, FYRD_ERROR_MEMORY, "not enough memory for the profiler");
    struct data_reader reader = {.arena = match->arena};
    labels_read(&probing->labels, &reader,
                &(struct data_sources){
                    .base = app->def.locations->data, .mods = options->mods, .mod_count = options->mod_count});
    probing->profiler.board.is_shown = options->overlay == OVERLAY_PROFILER;
    probing->inspector.board.is_shown = options->overlay == OVERLAY_INSPECTOR;
    app->probing = probing;
    return data_finish(&reader, error);
}

static void match_ending(struct app *app)
{
    app->probing = NULL;
}

static void fill(fyrd_usage *usage, size_t used, size_t capacity)
{
    usage->used = used;
    usage->high_water = used > usage->high_water ? used : usage->high_water;
    usage->capacity = capacity;
    usage->refusals += used >= capacity;
}

// The first frame loads, and is left out. Those that follow it bake the ground, and are not the worst for long.
static bool after_frame(struct app *app, fyrd_error *error)
{
    (void)error;
    struct probing *probing = app->probing;
    if (!probing)
        return true;
    if (app->steps == EARLY_FRAMES + 1)
        history_forget_worst(&probing->profiler.history);
    if (app->steps > 1)
        profiler_record(&probing->profiler,
                        (struct frame_facts){.number = app->steps,
                                             .ended = clock_now(app->def.clock),
                                             .time = app->meter.last_frame,
                                             .allocations = app->allocations_last - probing->allocations,
                                             .tick = app->match->world->tick});
    probing->allocations = app->allocations_last;
    const struct draw_list *list = app->screen.list;
    struct draw_counts counts = draw_counts(list);
    fill(&probing->sprites, counts.sprites, list->def.sprites);
    fill(&probing->quads, counts.quads, list->def.quads);
    fill(&probing->widgets, counts.interface, list->def.interface);
    return true;
}

static fyrd_usage fullest_scratch(const struct jobs *jobs)
{
    fyrd_usage fullest = jobs_scratch_usage(jobs, 0);
    for (uint32_t worker = 1; worker < jobs_thread_count(jobs); worker++) {
        fyrd_usage usage = jobs_scratch_usage(jobs, worker);
        fullest.high_water = usage.high_water > fullest.high_water ? usage.high_water : fullest.high_water;
        fullest.refusals += usage.refusals;
    }
    return fullest;
}

static void read_gauges(const struct app *app, struct probing *probing)
{
    const struct world *world = app->match->world;
    const struct gauge gauges[] = {
        {LABEL_HEAP, fyrd_heap_usage(app->def.heap), false},
        {LABEL_MATCH_ARENA, fyrd_arena_usage(app->match->arena), false},
        {LABEL_SCREEN_ARENA, fyrd_arena_usage(app->screen.arena), false},
        {LABEL_VIEW_ARENA, view_usage(app->screen.view), false},
        {LABEL_TICK_SCRATCH, tick_scratch_usage(world), false},
        {LABEL_COMPUTER_SCRATCH, ai_scratch_usage(app->match->ai), false},
        {LABEL_THREAD_SCRATCH, fullest_scratch(app->jobs), false},
        {LABEL_STATS, fyrd_stats_usage(world->numbers), false},
        {LABEL_SCRIPT_CACHE, fyrd_script_cache_usage(world->story->script), false},
        {LABEL_SCRIPT_VALUES, fyrd_script_value_usage(world->story->script), true},
        {LABEL_ENTITIES, fyrd_ecs_usage(world->ecs), true},
        {LABEL_SPRITES, probing->sprites, true},
        {LABEL_QUADS, probing->quads, true},
        {LABEL_WIDGETS, probing->widgets, true},
    };
    _Static_assert(COUNT_OF(gauges) <= MOST_GAUGES, "the panel has room for every gauge");
    probing->profiler.gauge_count = COUNT_OF(gauges);
    for (size_t i = 0; i < COUNT_OF(gauges); i++)
        probing->profiler.gauges[i] = gauges[i];
}

static bool take_input(struct app *app, const struct input *input)
{
    struct probing *probing = app->probing;
    return probing && (inspector_input(&probing->inspector, input) || profiler_input(&probing->profiler, input));
}

static void draw(struct app *app, struct draw_list *list)
{
    struct probing *probing = app->probing;
    if (!probing || !(probing->profiler.board.is_shown || probing->inspector.board.is_shown))
        return;
    struct point window = app->screen.size;
    const struct pen pen = {list, menu_letters(app->screen.menu),
                            theme_scale(window, (uint32_t)app->settings.preferences.interface_scale)};
    struct view_frame frame = ui_view_frame(app->screen.ui);
    fyrd_zone_begin_named(app->match->profiler, "these panels");
    read_gauges(app, probing);
    profiler_draw(&probing->profiler, &pen, window);
    inspector_draw(&probing->inspector, &pen, window, &frame);
    fyrd_zone_end(app->match->profiler);
}

const struct service probing_service = {.match_begun = match_begun,
                                        .match_ending = match_ending,
                                        .after_frame = after_frame,
                                        .input = take_input,
                                        .draw = draw};
