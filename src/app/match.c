// Making a match from its plan, and running its ticks.
#include "app/match.h"

#include <string.h>

#include "app/spikes.h"
#include "engine/core/error.h"

enum { ARENA_BLOCK = 4 << 20, TRACE_EVENTS = 1 << 21 };

static uint32_t or_zero(int64_t option)
{
    return option == NOT_GIVEN ? 0 : (uint32_t)option;
}

bool match_plan_from_flags(struct match_plan *plan, const struct options *options, fyrd_error *error)
{
    *plan = (struct match_plan){.kind = options->scenario             ? MATCH_SCENARIO
                                        : options->stress             ? MATCH_STRESS
                                        : options->units != NOT_GIVEN ? MATCH_BATTLE
                                                                      : MATCH_GAME,
                                .side = (int32_t)or_zero(options->size),
                                .players = or_zero(options->players),
                                .units = or_zero(options->units),
                                .seed = options->seed,
                                .ai_only = options->ai_only,
                                .terms = options->terms};
    plan->terms.population = or_zero(options->population);
    plan->terms.age = (uint8_t)or_zero(options->age);
    plan->terms.wealth = (uint8_t)or_zero(options->wealth);
    plan->terms.contest = (uint8_t)or_zero(options->contest);
    const char *path = options->scenario ? options->scenario : options->map ? options->map : "";
    if (options->load || options->replay) {
        plan->kind = options->load ? MATCH_SAVE : MATCH_REPLAY;
        path = options->load ? options->load : options->replay;
        plan->is_alone = !options->headless && !options->host;
    }
    if (snprintf(plan->path, sizeof plan->path, "%s", path) >= (int)sizeof plan->path)
        return error_set(error, FYRD_ERROR_LIMIT, "the path '%.80s...' is longer than %d bytes", path,
                         PLAN_PATH_SIZE - 1);
    return true;
}

static fyrd_script_mode script_mode_of(int64_t option)
{
    static const fyrd_script_mode modes[] = {FYRD_SCRIPT_NAIVE, FYRD_SCRIPT_HOISTED, FYRD_SCRIPT_INCREMENTAL};
    return option == NOT_GIVEN ? FYRD_SCRIPT_INCREMENTAL : modes[option];
}

static bool out_of_memory(fyrd_error *error)
{
    return error_set(error, FYRD_ERROR_MEMORY, "not enough memory for the match");
}

// In a window, the profiler can be opened at any moment, on the frames that have just passed.
static bool times_script(const struct options *options)
{
    return !options->headless || options->perf || options->trace || options->spike;
}

static bool start_profile(struct match *match, const struct match_def *def, fyrd_error *error)
{
    const struct options *options = def->options;
    if (!times_script(options) && !options->json && !options->stress)
        return true;
    uint32_t events = options->trace ? TRACE_EVENTS : options->spike ? SPIKE_EVENTS : 0;
    bool is_driven = def->clock != &system_clock;
    match->profile = fyrd_profile_create(&(fyrd_profile_def){.arena = match->arena,
                                                             .threads = jobs_thread_count(def->jobs),
                                                             .max_points = PROFILE_POINTS,
                                                             .trace_events = events,
                                                             .clock = is_driven ? def->clock->now : NULL,
                                                             .user = def->clock->user},
                                         error);
    match->profiler = fyrd_profile_profiler(match->profile);
    return match->profile != NULL;
}

static bool name_points(struct match *match, fyrd_error *error)
{
    match->system_count = 1 + world_system_count();
    match->systems = FYRD_PUSH(match->arena, fyrd_point, match->system_count);
    if (!match->systems)
        return out_of_memory(error);
    match->tick_point = fyrd_profiler_point(match->profiler, "tick");
    for (uint32_t i = 0; i < match->system_count; i++)
        match->systems[i] = fyrd_profiler_point(match->profiler, i ? world_system_name(i - 1) : "ai");
    return true;
}

static bool make_world(struct match *match, const struct match_def *def, fyrd_error *error)
{
    const struct options *options = def->options;
    const struct data_sources sources = {
        .base = def->data_folder, .mods = options->mods, .mod_count = options->mod_count};
    struct setup_def setup_def = plan_setup_def(&match->plan, &sources);
    setup_def.script_mode = script_mode_of(options->script_mode);
    setup_def.profiler = times_script(options) ? match->profiler : NULL;
    if (match->plan.kind == MATCH_SAVE || match->plan.kind == MATCH_REPLAY)
        return match_load(match,
                          &(struct load_def){.arena = match->arena,
                                             .data_folder = def->data_folder,
                                             .jobs = def->jobs,
                                             .profiler = match->profiler,
                                             .script_profiler = setup_def.profiler,
                                             .script_mode = setup_def.script_mode,
                                             .pooled = options->pooled != 0},
                          error);
    const struct setup *setup = setup_create(match->arena, &setup_def, error);
    if (!setup)
        return false;
    match->world = world_create(&(struct world_def){.arena = match->arena,
                                                    .setup = setup,
                                                    .jobs = def->jobs,
                                                    .profiler = match->profiler,
                                                    .pooled = options->pooled != 0},
                                error);
    return match->world != NULL;
}

static bool seat_players(struct match *match, fyrd_error *error)
{
    // The player has a journal apart, so that nothing ordered during a pause can crowd out the computer's commands.
    size_t capacity = journal_tick_capacity(match->world->unit_capacity);
    if (!journal_init(&match->orders, match->arena, capacity) ||
        !journal_init(&match->commands, match->arena, 2 * capacity))
        return out_of_memory(error);
    match->ai = match->ai ? match->ai : ai_create(match->arena, match->world, error);
    return match->ai != NULL;
}

// What lists of saves call it: the name of its map or its file.
static bool open_store(struct match *match, fyrd_error *error)
{
    const struct match_plan *plan = &match->plan;
    if (match->store || plan->kind == MATCH_BACKDROP)
        return true;
    const char *slash = strrchr(plan->path, '/'), *name = slash ? slash + 1 : plan->path;
    if (plan->kind == MATCH_STRESS || !*name)
        name = plan->kind == MATCH_STRESS ? "stress" : plan->kind == MATCH_BATTLE ? "battle" : "plains";
    char title[TITLE_SIZE];
    snprintf(title, sizeof title, "%.*s", (int)strcspn(name, "."), name);
    match->store = store_create(match->arena, match->world, match->ai, title, error);
    return match->store != NULL;
}

struct match *match_create(const struct match_def *def, fyrd_error *error)
{
    fyrd_arena *arena =
        fyrd_arena_create(&(fyrd_arena_def){.heap = def->heap, .capacity = ARENA_BLOCK, .grows = true}, error);
    if (!arena)
        return NULL;
    struct match *match = FYRD_PUSH(arena, struct match, 1);
    match->arena = arena;
    match->plan = *def->plan;
    match->clock = def->clock;
    if (start_profile(match, def, error) && name_points(match, error) && make_world(match, def, error) &&
        seat_players(match, error) && open_store(match, error))
        return match;
    match_destroy(match);
    return NULL;
}

void match_destroy(struct match *match)
{
    if (!match)
        return;
    mapping_close(&match->file);
    fyrd_arena_destroy(match->arena);
}

bool match_goes_on(const struct match *match)
{
    return !match->is_spoiled && !match->world->decided && !(match->replay && replay_has_ended(match->replay));
}

void match_tick(struct match *match)
{
    uint64_t start = clock_now(match->clock);
    fyrd_zone_begin(match->profiler, match->tick_point);
    memcpy(match->commands.bytes, match->orders.bytes, match->orders.size);
    match->commands.size = match->orders.size;
    journal_clear(&match->orders);

    fyrd_zone_begin(match->profiler, match->systems[0]);
    ai_think(match->ai, match->world, &match->commands);
    fyrd_zone_end(match->profiler);

    // The computer thinks in a replay too, and is not heard, so that its mind is ready for a player who takes over.
    match->given =
        match->replay ? replay_commands(match->replay) : (struct bytes){match->commands.bytes, match->commands.size};
    world_tick(match->world, match->given.at, match->given.size);
    fyrd_zone_end(match->profiler);
    timings_add(&match->ticks, clock_now(match->clock) - start);
}
