// The profiler's panel, the inspector and --spike, in the real frame loop.
#include "support/player.h"

#include <string.h>
#include <unistd.h>

#include "app/probing.h"
#include "app/spikes.h"
#include "app/trace_file.h"
#include "program/allocations.h"

static void press_with(struct game *game, SDL_Scancode code, uint16_t modifiers)
{
    send_key(code, SDL_KEYDOWN, modifiers);
    send_key(code, SDL_KEYUP, 0);
    game_run(game, 1);
}

static void click_spot(struct game *game, const struct board *board, uint32_t action, uint64_t item)
{
    const struct spot *spot = board->spots;
    while (spot < board->spots + board->spot_count && (spot->action != action || spot->item != item))
        spot++;
    require(spot < board->spots + board->spot_count);
    send_click(SDL_BUTTON_LEFT, middle_of(spot->rect));
    game_run(game, 1);
}

// Returns its number.
static uint64_t run_slow_frame(struct game *game, uint64_t nanoseconds_a_reading)
{
    uint64_t usual = game->reading_time;
    game->reading_time = nanoseconds_a_reading;
    game_run(game, 1);
    game->reading_time = usual;
    return game->app->steps;
}

// The place on the table whose name holds `name`, or 0.
static uint32_t line_named(const struct profiler_panel *panel, const char *name)
{
    for (uint32_t line = 0; line < panel->ranking.line_count; line++)
        if (strstr(panel->history.places[panel->ranking.lines[line]].name, name))
            return panel->ranking.lines[line];
    return 0;
}

static void profiler_opens_on_the_frames_before_it_and_freezes_on_the_worst_or_a_chosen_one(void **state)
{
    struct game *game = game_start(*state, "--size 48 --resolution 640x400 --ticks-per-frame 1 --no-record");
    struct profiler_panel *panel = &game->app->probing->profiler;
    game->reading_time = 1000;
    game_run(game, 3);
    uint64_t slow = run_slow_frame(game, 500000);
    game_run(game, 3);
    uint32_t closed = draw_counts(game->app->screen.list).interface;
    player_press(game, SDL_SCANCODE_F3);
    assert_true(draw_counts(game->app->screen.list).interface > closed + 500);
    assert_int_equal(panel->ranking.frames, 6);
    assert_int_equal(panel->summary.worst, panel->history.worst.facts.time);

    press_with(game, SDL_SCANCODE_F3, KMOD_LSHIFT);
    game_run(game, 2);
    assert_int_equal(profiler_frozen_frame(panel)->facts.number, slow);
    assert_in_range(panel->ranking.sums[line_named(panel, "frame")].total, panel->summary.worst - 1000000,
                    panel->summary.worst);
    assert_false(line_named(panel, "movement"));
    click_spot(game, &panel->board, PROFILER_FOLD, line_named(panel, "tick"));
    assert_int_equal(panel->ranking.sums[line_named(panel, "movement")].total, 500000);

    uint64_t latest = game->app->steps;
    send_click(SDL_BUTTON_LEFT, (struct point){panel->graph.x + panel->graph.width - 1, panel->graph.y + 5});
    send_wheel(2);
    game_run(game, 3);
    assert_int_equal(profiler_frozen_frame(panel)->facts.number, latest - 2);
    assert_int_equal(ui_view_frame(game->app->screen.ui).camera->goal_zoom, FIXED_ONE);
    assert_int_equal(game_world(game)->tick, game->app->steps);

    click_spot(game, &panel->board, PROFILER_RESET, 0);
    assert_null(profiler_frozen_frame(panel));
    assert_true(panel->history.worst.facts.number > slow);
    player_press(game, SDL_SCANCODE_F3);
    assert_false(panel->board.is_shown);
    game_stop(game);
}

static void tabs_show_systems_script_lines_and_memory_and_an_allocation_is_laid_to_its_frame(void **state)
{
    struct game *game = game_start(
        *state, "--scenario data/scenarios/ashford.txt --resolution 640x400 --ticks-per-frame 40 --overlay profiler");
    struct profiler_panel *panel = &game->app->probing->profiler;
    game_run(game, 3);
    press_with(game, SDL_SCANCODE_F3, KMOD_LCTRL);
    assert_int_equal(panel->ranking.line_count, game->app->match->system_count);
    assert_int_equal(panel->ranking.ticks, 80);
    click_spot(game, &panel->board, PROFILER_SET_TAB, TAB_SCRIPT);
    assert_true(line_named(panel, "ashford.txt:") && !line_named(panel, "movement"));

    fyrd_heap *heap = game->app->def.heap;
    fyrd_heap_release(heap, fyrd_heap_allocate(heap, 1, 1), 1);
    game_run(game, 1);
    click_spot(game, &panel->board, PROFILER_SET_TAB, TAB_MEMORY);
    for (uint32_t age = 0; age < history_count(&panel->history); age++)
        assert_int_equal(history_frame(&panel->history, age)->facts.allocations, age == 1);
    assert_int_equal(panel->gauges[1].label, LABEL_MATCH_ARENA);
    assert_int_equal(panel->gauges[1].usage.high_water, fyrd_arena_usage(game->app->match->arena).high_water);
    game_stop(game);
}

static bool shows_component(const struct inspector *inspector, fyrd_component component)
{
    for (uint32_t line = 0; line < inspector->line_count; line++)
        if (inspector->lines[line].component == component)
            return true;
    return false;
}

static void inspector_lists_the_selection_steps_through_it_and_follows_ids(void **state)
{
    struct game *game = game_start(*state, "--units 8 --size 32 --resolution 640x900 --ticks-per-frame 1 --no-record");
    struct inspector *inspector = &game->app->probing->inspector;
    const fyrd_ecs *ecs = game_world(game)->ecs;
    player_press(game, SDL_SCANCODE_F4);
    assert_true(inspector->board.is_shown && !inspector->line_count);
    press_with(game, SDL_SCANCODE_A, KMOD_LCTRL);
    struct view_frame frame = ui_view_frame(game->app->screen.ui);
    require(frame.selection_count > 1);
    assert_int_equal(inspector->shown, frame.selection[0]);
    click_spot(game, &inspector->board, INSPECTOR_STEP, frame.selection[1]);
    fyrd_entity unit = inspector->shown;
    assert_int_equal(unit, frame.selection[1]);
    for (fyrd_component component = 0; component < COMPONENT_COUNT; component++)
        assert_int_equal(shows_component(inspector, component), fyrd_ecs_read(ecs, unit, component) != NULL);

    send_click(SDL_BUTTON_RIGHT, (struct point){60, 400});
    game_run(game, 3);
    fyrd_entity plan = ((const struct order *)fyrd_ecs_read(ecs, unit, ORDER))->plan;
    click_spot(game, &inspector->board, INSPECTOR_FOLLOW, plan);
    assert_true(inspector->shown == plan && shows_component(inspector, PLAN));
    click_spot(game, &inspector->board, INSPECTOR_BACK, 0);
    assert_int_equal(inspector->shown, unit);
    game_stop(game);
}

static void inspector_keeps_an_enemys_orders_and_what_the_fog_hides(void **state)
{
    for (int revealed = 0; revealed < 2; revealed++) {
        struct game *game = game_start(*state, revealed ? "--size 96 --resolution 320x180 --overlay inspector --reveal"
                                                        : "--size 96 --resolution 320x180 --overlay inspector");
        struct inspector *inspector = &game->app->probing->inspector;
        inspector->origin = game_find(game, "villager", 1, 0);
        game_run(game, 1);
        assert_int_equal(inspector->line_count > 0, revealed);

        struct vec *position = fyrd_ecs_get(game->app->match->world->ecs, inspector->origin, POSITION);
        *position = game_position(game, game_find(game, "villager", 0, 0));
        game->options.ticks_per_frame = 0;
        game_run(game, 1);
        assert_true(shows_component(inspector, HEALTH));
        assert_int_equal(shows_component(inspector, ORDER), revealed);
        game_stop(game);
    }
}

// Most of the events are aimed at the panels, which the general random player seldom hits.
static void panels_allocate_nothing_and_stay_in_the_window_whatever_is_clicked(void **state)
{
    struct game *game = game_start(*state, "--stress --units 300 --resolution 480x270 --ticks-per-frame 4 --no-record");
    struct probing *probing = game->app->probing;
    struct board *boards[] = {&probing->profiler.board, &probing->inspector.board};
    struct random_stream stream = {3};
    uint32_t tabs = 0, modes = 0, longest_trail = 0;
    game->reading_time = 1000;
    game_run(game, 1);
    uint64_t allocations = allocations_so_far();
    size_t mark = fyrd_arena_mark(game->app->match->arena).position;
    press_with(game, SDL_SCANCODE_A, KMOD_LCTRL);
    for (int frame = 0; frame < 300; frame++) {
        for (int i = 0; i < 2; i++) {
            const struct board *board = boards[i];
            if (!board->is_shown) {
                send_key((SDL_Scancode)(SDL_SCANCODE_F3 + i), SDL_KEYDOWN, 0);
                continue;
            }
            struct rect rect = board->spots[random_next_below(&stream, board->spot_count)].rect;
            send_click(SDL_BUTTON_LEFT,
                       (struct point){rect.x + (int32_t)random_next_below(&stream, (uint32_t)rect.width),
                                      rect.y + rect.height / 2});
            send_wheel((int32_t)random_next_below(&stream, 7) - 3);
            assert_memory_equal(
                &board->rect, (struct rect[]){rect_intersect(board->rect, (struct rect){0, 0, 480, 270})}, sizeof rect);
        }
        game_run(game, 1);
        tabs |= 1U << probing->profiler.tab;
        modes |= 1U << probing->profiler.mode;
        longest_trail = max_u32(longest_trail, probing->inspector.trail_length);
    }
    assert_int_equal(allocations_so_far(), allocations);
    assert_int_equal(fyrd_arena_mark(game->app->match->arena).position, mark);
    assert_true(tabs == 15 && modes == 7 && longest_trail > 0);
    game_stop(game);
}

// The calls of "tick" in trace `number`, which is then removed; 0 if there is none.
static uint64_t take_ticks_of_trace(struct fixture *fixture, const char *folder, uint32_t number)
{
    char path[128];
    snprintf(path, sizeof path, "%s/fyrd-spike-%u.json", folder, number);
    struct trace_times times;
    bool is_read = trace_times_open(&times, fixture->heap, NULL) && trace_file_read(&times, 0, path, NULL);
    uint64_t ticks = is_read ? trace_times_find(&times, "tick")->sums[0].calls : 0;
    trace_times_close(&times);
    unlink(path);
    return ticks;
}

static struct game *start_with_spikes(void **state, char *folder, const char *more_flags)
{
    char flags[256];
    require(mkdtemp(folder));
    snprintf(flags, sizeof flags, "--units 8 --size 32 --no-record --spike 5 --spike-folder %s %s", folder, more_flags);
    return game_start(*state, flags);
}

static void spike_writes_the_frames_round_a_slow_one_rests_and_allocates_nothing(void **state)
{
    char folder[] = "/tmp/fyrd-spikes-XXXXXX";
    struct game *game = start_with_spikes(state, folder, "--resolution 320x180 --ticks-per-frame 1");
    run_slow_frame(game, 1000000);
    uint64_t allocations = allocations_so_far();
    game_run(game, 2 * SPIKE_FRAMES);
    run_slow_frame(game, 1000000);
    game_run(game, SPIKE_FRAMES);
    run_slow_frame(game, 1000000);
    game_run(game, SPIKE_FRAMES);
    spike_service.match_ending(game->app); // which waits for the file
    assert_int_equal(allocations_so_far(), allocations);
    assert_int_equal(take_ticks_of_trace(*state, folder, 2), 0);

    game->now += SPIKE_REST_SECONDS * 1000000000ULL;
    run_slow_frame(game, 1000000);
    game_run(game, 2);
    game_stop(game);
    assert_int_equal(take_ticks_of_trace(*state, folder, 1), 2 * SPIKE_FRAMES + 1);
    assert_int_equal(take_ticks_of_trace(*state, folder, 2), SPIKE_FRAMES + 3);
    assert_int_equal(rmdir(folder), 0);
}

static void run_that_is_always_slow_writes_only_so_many_traces(void **state)
{
    char folder[] = "/tmp/fyrd-spikes-XXXXXX";
    struct game *game = start_with_spikes(state, folder, "--headless");
    game_run(game, 1);
    for (uint32_t round = 0; round < MOST_SPIKE_TRACES + 2; round++) {
        game->now += SPIKE_REST_SECONDS * 1000000000ULL;
        run_slow_frame(game, 1000000);
        spike_service.match_ending(game->app);
    }
    game_stop(game);
    for (uint32_t number = 1; number <= MOST_SPIKE_TRACES; number++)
        assert_int_equal(take_ticks_of_trace(*state, folder, number), number);
    assert_int_equal(rmdir(folder), 0);
}

static void trace_that_cannot_be_written_leaves_the_match_running_and_fails_the_run(void **state)
{
    char folder[] = "/tmp/fyrd-spikes-XXXXXX";
    struct game *game = start_with_spikes(state, folder, "--headless");
    game_run(game, 1);
    assert_int_equal(rmdir(folder), 0);
    run_slow_frame(game, 1000000);
    game_run(game, 2 * SPIKE_FRAMES);
    fyrd_error error;
    assert_false(app_finish(game->app, &error));
    assert_contains(error.message, "--spike: cannot write '/tmp/fyrd-spikes-");
    game_stop(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(profiler_opens_on_the_frames_before_it_and_freezes_on_the_worst_or_a_chosen_one),
        FIXTURE_TEST(tabs_show_systems_script_lines_and_memory_and_an_allocation_is_laid_to_its_frame),
        FIXTURE_TEST(inspector_lists_the_selection_steps_through_it_and_follows_ids),
        FIXTURE_TEST(inspector_keeps_an_enemys_orders_and_what_the_fog_hides),
        FIXTURE_TEST(panels_allocate_nothing_and_stay_in_the_window_whatever_is_clicked),
        FIXTURE_TEST(spike_writes_the_frames_round_a_slow_one_rests_and_allocates_nothing),
        FIXTURE_TEST(run_that_is_always_slow_writes_only_so_many_traces),
        FIXTURE_TEST(trace_that_cannot_be_written_leaves_the_match_running_and_fails_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
