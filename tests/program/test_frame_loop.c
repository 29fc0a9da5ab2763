// The real frame loop: it allocates nothing, it never changes the match, and it reports what it did.
#include "support/player.h"

#include <string.h>

#include "game/menu/menu_local.h"
#include "game/ui/ui_local.h"
#include "program/allocations.h"

struct watch {
    uint64_t allocations;
    size_t mark;
};

// Runs the first frame, which may allocate.
static struct watch watch_from_second_frame(struct game *game)
{
    game_run(game, 1);
    return (struct watch){allocations_so_far(), fyrd_arena_mark(game->app->match->arena).position};
}

static void assert_nothing_allocated(const struct game *game, struct watch watch)
{
    assert_int_equal(allocations_so_far(), watch.allocations);
    assert_int_equal(fyrd_arena_mark(game->app->match->arena).position, watch.mark);
    assert_int_equal(game->app->allocations_last, game->app->allocations_first);
}

static struct point point_in(struct rect rect, struct random_stream *stream)
{
    return (struct point){rect.x + (int32_t)random_next_below(stream, (uint32_t)rect.width),
                          rect.y + (int32_t)random_next_below(stream, (uint32_t)rect.height)};
}

enum planter { BY_LIBC, BY_LIBRARY, BY_SDL, BY_HEAP, PLANTERS };

struct plant {
    enum planter planter;
    fyrd_heap *heap;
    struct clock clock;
};

// The frame loop calls this when it sleeps.
static void planting_sleep(void *user, uint64_t nanoseconds)
{
    const struct plant *plant = user;
    void *volatile memory;
    if (plant->planter == BY_LIBC) {
        memory = malloc(1);
        free(memory);
    } else if (plant->planter == BY_LIBRARY) {
        fclose(fopen("/dev/null", "r"));
    } else if (plant->planter == BY_SDL) {
        SDL_free(SDL_strdup("planted"));
    } else {
        fyrd_heap_release(plant->heap, fyrd_heap_allocate(plant->heap, 1, 1), 1);
    }
    plant->clock.sleep(plant->clock.user, nanoseconds);
}

static uint64_t planting_now(void *user)
{
    return clock_now(&((const struct plant *)user)->clock);
}

static void allocation_planted_in_a_frame_is_seen_whoever_makes_it(void **state)
{
    struct game *game = game_start(*state, "--resolution 320x180 --json");
    struct plant plant = {.heap = ((struct fixture *)*state)->heap, .clock = game->clock};
    game_run(game, 1);
    game->app->pace.clock = &(struct clock){planting_now, planting_sleep, &plant};
    for (; plant.planter < PLANTERS; plant.planter++) {
        uint64_t before = allocations_so_far();
        game_run(game, 1);
        assert_true(allocations_so_far() > before);
    }
    assert_contains(game_finish(game), "\"allocations\": 2,");
    game_stop(game);
}

static void great_battle_allocates_nothing_through_deaths_spawns_and_reports(void **state)
{
    struct game *game =
        game_start(*state, "--stress --units 1500 --resolution 640x360 --threads 2 --fps --perf --trace /dev/null "
                           "--ticks-per-frame 12");
    struct watch watch = watch_from_second_frame(game);
    send_key(SDL_SCANCODE_A, SDL_KEYDOWN, KMOD_LCTRL);
    for (int frame = 0; frame < 60; frame++) {
        send_wheel(frame < 30 ? -1 : 1);
        game->now += 100000000;
        game_run(game, 1);
    }
    assert_nothing_allocated(game, watch);
    assert_true(game_world(game)->tally.deaths > 20);
    assert_true(game_world(game)->unit_count + game_world(game)->tally.deaths > 1520);
    assert_true(game->app->screen.ui->picked.now.count > 500);
    assert_contains(game->printed, "nodes_expanded=");
    game_stop(game);
}

static void nav_overlay_is_switched_by_its_flag_and_its_key_and_allocates_nothing(void **state)
{
    struct game *game =
        game_start(*state, "--stress --units 300 --resolution 320x180 --zoom 0.25 --overlay nav --ticks-per-frame 20");
    struct watch watch = watch_from_second_frame(game);
    game_run(game, 3);
    uint32_t quads = draw_counts(game->app->screen.list).quads;
    send_key(SDL_SCANCODE_F2, SDL_KEYDOWN, 0);
    game_run(game, 1);
    assert_true(draw_counts(game->app->screen.list).quads + 100 < quads);
    assert_nothing_allocated(game, watch);
    game_stop(game);
}

static void scenario_allocates_nothing_through_events_decisions_and_their_tooltips(void **state)
{
    struct game *game =
        game_start(*state, "--scenario data/scenarios/ashford.txt --resolution 640x360 --perf --ticks-per-frame 400");
    struct watch watch = watch_from_second_frame(game);
    const struct layout *layout = &game->app->screen.ui->layout;
    struct rect button = {0};
    for (uint32_t i = layout->button_count; i-- > 0;)
        button = layout->buttons[i].action.kind == ACTION_DECISION ? layout->buttons[i].rect : button;
    send_click(SDL_BUTTON_LEFT, (struct point){button.x + 2, button.y + 2});
    game_run(game, 20);
    assert_nothing_allocated(game, watch);
    const struct story *story = game_world(game)->story;
    assert_true(story->decisions_taken[0] == 1 && story->message_count >= 5 && game->app->screen.ui->hovered);
    game_stop(game);
}

static void headless_run_allocates_nothing(void **state)
{
    struct game *game = game_start(*state, "--stress --units 500 --headless --ticks 500 --threads 2");
    struct watch watch = watch_from_second_frame(game);
    game_run_to_end(game);
    assert_nothing_allocated(game, watch);
    assert_int_equal(game_world(game)->tick, 500);
    game_stop(game);
}

static void scrolling_jumping_and_zooming_over_a_large_map_allocate_nothing(void **state)
{
    struct game *game = game_start(*state, "--map forest --size 512 --reveal --resolution 400x240");
    const struct ui *ui = game->app->screen.ui;
    struct watch watch = watch_from_second_frame(game);
    struct random_stream stream = {1};
    fixed least_zoom = FIXED_ONE, most_zoom = FIXED_ONE;
    int32_t farthest = 0;
    struct point first = ui->camera.now.centre;
    for (int step = 0; step < 12; step++) {
        SDL_Scancode arrow = (SDL_Scancode)(SDL_SCANCODE_RIGHT + step % 4);
        send_click(SDL_BUTTON_LEFT, point_in(ui->layout.minimap, &stream));
        send_key(arrow, SDL_KEYDOWN, 0);
        send_wheel(step < 2 ? 3 : step < 8 ? -3 : 3);
        for (int frame = 0; frame < 3; frame++) {
            game->now += 200000000;
            game_run(game, 1);
        }
        send_key(arrow, SDL_KEYUP, 0);
        least_zoom = min_i32(least_zoom, ui->camera.now.zoom);
        most_zoom = max_i32(most_zoom, ui->camera.now.zoom);
        farthest = max_i32(farthest, abs_i32(ui->camera.now.centre.x - first.x));
    }
    assert_nothing_allocated(game, watch);
    assert_int_equal(least_zoom, DRAW_MIN_ZOOM);
    assert_int_equal(most_zoom, DRAW_MAX_ZOOM);
    assert_true(farthest > 100 * TILE_WIDTH * DRAW_UNIT);
    game_stop(game);
}

// Leaving the match is the one thing that the random player may not do. It lingers in the menus only for a while.
static void ten_thousand_random_events_allocate_nothing(void **state)
{
    struct game *game = game_start(*state, "--age 2 --size 64 --resolution 480x270 --ticks-per-frame 3");
    struct menu *menu = game->app->screen.menu;
    struct watch watch = watch_from_second_frame(game);
    struct random_stream stream = {7};
    uint32_t pages = 0, rings = 0, orders = 0;
    for (int event = 0; event < 10000; event++) {
        if (event % 50 == 0)
            ui_press_hotkey(game->app->screen.ui, event % 100 ? HOTKEY_TOWN_CENTRE : HOTKEY_IDLE_VILLAGER);
        if (event % 1000 == 0)
            menu_open(menu, event % 2000 ? PAGE_SETTINGS : PAGE_KEYS);
        size_t ordered = game->app->match->orders.size;
        send_random_event(game, &stream);
        front_listen(game->app, 10000);
        game->app->wants_match = false;
        orders += game->app->match->orders.size > ordered;
        rings += game->app->front.hands.shows_ring;
        if (event % 60 == 0 || !(pages >> game_page(game) & 1))
            game_run(game, 1);
        pages |= 1U << game_page(game);
        if (event % 1000 >= 200 || game_page(game) == PAGE_CONFIRM)
            menu->depth = 0;
    }
    assert_nothing_allocated(game, watch);
    assert_true(pages >> PAGE_PAUSE & 1 && rings > 0);
    assert_true(orders > 50);
    assert_true(game_world(game)->tick > 100);
    game_stop(game);
}

static void *allocate_while_allowed(void *allowance, size_t size, size_t alignment)
{
    void *memory = NULL;
    bool is_allowed = (*(int64_t *)allowance)-- > 0;
    return is_allowed && posix_memalign(&memory, alignment < 16 ? 16 : alignment, size) == 0 ? memory : NULL;
}

static void release(void *allowance, void *memory)
{
    (void)allowance;
    free(memory);
}

static void memory_that_runs_out_while_loading_is_an_error_and_leaks_nothing(void **state)
{
    struct game *model = game_start(*state, "--headless --size 32 --units 8 --threads 1 --json --resolution 320x180");
    struct app_def def = model->app->def;
    model->options.headless = false;
    struct app *app = NULL;
    int64_t most = 1;
    bool reached_view = false;
    // Each allocation in turn is the first to be refused, until the view is reached, which is too slow to load for all.
    for (; !app; most += reached_view ? 7 : 1) {
        int64_t allowance = most;
        def.heap = fyrd_heap_create(&(fyrd_heap_def){allocate_while_allowed, release, &allowance, 0}, NULL);
        fyrd_error error = {0};
        app = app_create(&def, &error);
        assert_int_equal(error.code, app ? FYRD_OK : FYRD_ERROR_MEMORY);
        reached_view |= strstr(error.message, "view") || strstr(error.message, "sheet");
        app_destroy(app);
        assert_int_equal(fyrd_heap_usage(def.heap).used, 0);
        fyrd_heap_destroy(def.heap);
    }
    assert_true(reached_view);
    game_stop(model);
}

static uint64_t hash_after(void **state, const char *more_flags)
{
    char flags[256];
    snprintf(flags, sizeof flags, "--stress --units 400 --ticks 400 %s", more_flags);
    struct game *game = game_start(*state, flags);
    while (!game->app->done) {
        game->now += 170000000;
        game_run(game, 1);
    }
    assert_int_equal(game_world(game)->tick, 400);
    uint64_t hash = world_hash(game_world(game));
    game_stop(game);
    return hash;
}

static void hash_is_the_same_however_the_match_is_run_and_watched(void **state)
{
    uint64_t hash = hash_after(state, "--headless --threads 1");
    assert_int_equal(hash_after(state, "--headless --threads 2 --trace /dev/null"), hash);
    assert_int_equal(hash_after(state, "--headless --threads 4 --ecs-layout pools"), hash);
    assert_int_equal(hash_after(state, "--resolution 320x180 --threads 1 --speed 2"), hash);
    assert_int_equal(hash_after(state, "--resolution 320x180 --threads 4 --ticks-per-frame 77 --zoom 0.3 --perf"),
                     hash);
    assert_int_not_equal(hash_after(state, "--headless --seed 2"), hash);
}

static void perf_prints_two_lines_a_second(void **state)
{
    struct game *game = game_start(*state, "--resolution 320x180 --perf --frames 250");
    game_run_to_end(game);
    const char *printed = game_finish(game);
    uint32_t lines = 0;
    for (const char *at = printed; *at; at++)
        lines += *at == '\n';
    assert_int_equal(lines, 2 * 2 + 1);
    assert_contains(printed, "\nfps=120.0 frame=0.00ms simulation=0.00 ticks=63 terrain=0.00 ground=0.00 fog=0.00 "
                             "standing=0.00 interface=0.00 shown=0.00 entities=");
    assert_contains(printed, "\nframes=250 mean_ms=0.00 worst_ms=0.00 over_16_7=0 first_60_worst_ms=0.00\n");
    game_stop(game);
}

static void worst_of_the_first_frames_is_told_apart(void **state)
{
    struct game *game = game_start(*state, "--headless --size 32 --units 2");
    struct meter *meter = &game->app->meter;
    for (uint64_t frame = 0; frame < 160; frame++) {
        uint64_t milliseconds = frame == 59 ? 90 : frame == 60 ? 20 : frame == 99 ? 17 : 10;
        meter_end_frame(meter, &(struct frame_sample){.nanoseconds = milliseconds * 1000000});
    }
    meter_print_frames(meter, game->output);
    assert_string_equal(game->printed, "frames=160 mean_ms=10.17 worst_ms=20.00 over_16_7=2 first_60_worst_ms=90.00\n");
    game_stop(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(allocation_planted_in_a_frame_is_seen_whoever_makes_it),
        FIXTURE_TEST(great_battle_allocates_nothing_through_deaths_spawns_and_reports),
        FIXTURE_TEST(nav_overlay_is_switched_by_its_flag_and_its_key_and_allocates_nothing),
        FIXTURE_TEST(scenario_allocates_nothing_through_events_decisions_and_their_tooltips),
        FIXTURE_TEST(headless_run_allocates_nothing),
        FIXTURE_TEST(scrolling_jumping_and_zooming_over_a_large_map_allocate_nothing),
        FIXTURE_TEST(ten_thousand_random_events_allocate_nothing),
        FIXTURE_TEST(memory_that_runs_out_while_loading_is_an_error_and_leaks_nothing),
        FIXTURE_TEST(hash_is_the_same_however_the_match_is_run_and_watched),
        FIXTURE_TEST(perf_prints_two_lines_a_second),
        FIXTURE_TEST(worst_of_the_first_frames_is_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
