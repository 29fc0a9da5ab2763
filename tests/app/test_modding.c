// Live reload, briefings and capture, in the real frame loop.
#include "support/player.h"

#include <string.h>
#include <unistd.h>

#include "app/reload.h"
#include "app/theatre.h"
#include "engine/core/files.h"
#include "engine/gfx/png_file.h"
#include "engine/media/avi.h"
#include "game/sim/legend.h"

enum { SIDE = 32, PATH_SIZE = 64 };

// A mod, with a scenario in it.
struct desk {
    char folder[32];
    char paths[8][PATH_SIZE]; // to remove, last first
    uint32_t count;
};

static const char *path_of(struct desk *desk, const char *name)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", desk->folder, name);
    for (uint32_t i = 0; i < desk->count; i++)
        if (strcmp(desk->paths[i], path) == 0)
            return desk->paths[i];
    require(desk->count < COUNT_OF(desk->paths));
    return memcpy(desk->paths[desk->count++], path, sizeof path);
}

static void save(struct desk *desk, const char *name, const char *text)
{
    require(file_replace(path_of(desk, name), text, strlen(text), NULL));
}

static void paint(struct desk *desk, const char *name, uint32_t colour)
{
    uint32_t pixels[SIDE * SIDE];
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = 0xFF000000 | colour;
    require(picture_write_png((struct picture){pixels, SIDE, SIDE, SIDE}, PICTURE_OPAQUE, path_of(desk, name), NULL));
}

static void open_desk(struct desk *desk, const char *first_line)
{
    *desk = (struct desk){.folder = "/tmp/fyrd-modding-XXXXXX"};
    require(mkdtemp(desk->folder));
    char text[256];
    snprintf(
        text, sizeof text,
        "%s victory = none player = { id = 1 control = human } group = { player = 1 type = spearman from = { 9 9 } }",
        first_line);
    save(desk, "field.txt", text);
}

static void close_desk(struct desk *desk)
{
    while (desk->count)
        remove(desk->paths[--desk->count]);
    assert_int_equal(rmdir(desk->folder), 0);
}

static struct game *start(void **state, struct desk *desk, const char *more)
{
    char flags[400];
    snprintf(flags, sizeof flags, "--mod %s --scenario %s --resolution 320x180 --threads 1 --no-record %s",
             desk->folder, path_of(desk, "field.txt"), more);
    return game_start(*state, flags);
}

// Returns whether the match began again.
static bool look_twice(struct game *game)
{
    uint32_t shown = game->app->screen.matches_shown;
    for (int look = 0; look < 3; look++) {
        game->now += 200000000;
        game_run(game, 1);
    }
    return game->app->screen.matches_shown != shown;
}

static int32_t hit_points(const struct game *game)
{
    const struct health *health = fyrd_ecs_read(game_world(game)->ecs, game_find(game, "spearman", 0, 0), HEALTH);
    require(health);
    return health->points;
}

static void a_saved_file_restarts_the_match_and_a_mistake_leaves_it_going(void **state)
{
    struct desk desk;
    open_desk(&desk, "map = land.png");
    paint(&desk, "land.png", legend_colour(MAP_GROUND, GROUND_GRASS));
    struct game *game = start(state, &desk, "--watch --look 20 12 --zoom 0.5");
    assert_false(look_twice(game));
    struct draw_camera camera = ui_view_frame(game->app->screen.ui).camera->now;

    paint(&desk, "land.png", legend_colour(MAP_GROUND, GROUND_SAND));
    assert_true(look_twice(game));
    assert_int_equal(game_world(game)->map.ground[0], GROUND_SAND);
    assert_memory_equal(&ui_view_frame(game->app->screen.ui).camera->now, &camera, sizeof camera);

    save(&desk, "units.txt", "spearman = { hit_pints = 77 }");
    uint32_t tick = game_world(game)->tick;
    assert_false(look_twice(game));
    assert_contains(reload_fault(game->app), "units.txt:1:14: unknown key");
    assert_true(game_world(game)->tick > tick);

    save(&desk, "units.txt", "spearman = { hit_points = 77 graphic = block }");
    assert_false(look_twice(game));
    assert_contains(reload_fault(game->app), "block");

    require(folders_make(path_of(&desk, "sprites"), NULL));
    paint(&desk, "sprites/block.png", 0xFF00FF);
    save(&desk, "sprites/block.txt", "block = { sheet = block.png hotspot = { 16 30 } }");
    assert_true(look_twice(game));
    assert_null(reload_fault(game->app));
    assert_int_equal(hit_points(game), 77);
    assert_false(look_twice(game));
    game_stop(game);
    close_desk(&desk);
}

static void a_capture_serves_as_a_briefing_which_the_match_waits_for(void **state)
{
    struct fixture *fixture = *state;
    struct desk studio, desk;
    open_desk(&studio, "size = 32");
    open_desk(&desk, "size = 32 movie = film.avi");
    char flags[128];
    snprintf(flags, sizeof flags, "--ticks 10 --json --capture %s", path_of(&desk, "film.avi"));
    struct game *game = start(state, &studio, flags);
    game_run_to_end(game);
    assert_contains(game_finish(game), "\"allocations\": 0,");
    game_stop(game);
    struct source source;
    require(source_open(&source, path_of(&desk, "film.avi"), NULL));
    const struct avi *avi = avi_open(&source, fixture->arena, NULL);
    require(avi);
    assert_int_equal(avi_facts(avi).microseconds, 10 * TICK_MICROSECONDS);
    source_close(&source);

    for (int skips = 0; skips < 2; skips++) {
        game = start(state, &desk, "--json");
        game_run(game, 3);
        if (skips)
            player_press(game, SDL_SCANCODE_ESCAPE);
        uint64_t began = game->now;
        while (theatre_is_playing(game->app))
            game_run(game, 1);
        assert_in_range((game->now - began) / 1000000, skips ? 0 : 130, skips ? 0 : 160);
        assert_int_equal(game_world(game)->tick, 0);
        game_run(game, 5);
        assert_true(game_world(game)->tick > 0);
        assert_contains(game_finish(game), "\"allocations\": 0,");
        game_stop(game);
    }
    close_desk(&studio);
    close_desk(&desk);
}

static void a_capture_of_a_replay_ends_with_it(void **state)
{
    struct desk desk;
    open_desk(&desk, "size = 32");
    char flags[256];
    snprintf(flags, sizeof flags, "--headless --ticks 8 --scenario %s --record %s", path_of(&desk, "field.txt"),
             path_of(&desk, "a.replay"));
    struct game *game = game_start(*state, flags);
    game_run_to_end(game);
    game_finish(game);
    game_stop(game);
    snprintf(flags, sizeof flags, "--resolution 320x180 --replay %s --capture %s", path_of(&desk, "a.replay"),
             path_of(&desk, "film.avi"));
    game = game_start(*state, flags);
    game_run(game, 3);
    assert_false(game->app->done);
    game_run(game, 1);
    assert_true(game->app->done);
    game_stop(game);
    close_desk(&desk);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_saved_file_restarts_the_match_and_a_mistake_leaves_it_going),
        FIXTURE_TEST(a_capture_serves_as_a_briefing_which_the_match_waits_for),
        FIXTURE_TEST(a_capture_of_a_replay_ends_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
