// The whole game inside a test.
#include "support/game.h"

#include <string.h>
#include <unistd.h>

static uint64_t game_now(void *user)
{
    struct game *game = user;
    return game->reading_time ? game->now += game->reading_time : game->now;
}

static void game_sleep(void *user, uint64_t nanoseconds)
{
    ((struct game *)user)->now += nanoseconds;
}

static struct game *start(struct fixture *fixture, const char *flags, const char *home, const char *driver)
{
    struct game *game = FYRD_PUSH(fixture->arena, struct game, 1);
    require(game && setenv("SDL_VIDEODRIVER", driver, 1) == 0 && chdir(SOURCE_DIR) == 0);
    game->fixture = fixture;
    game->locations = (struct locations){.data = "data", .pack = PACK_PATH};
    snprintf(game->locations.config, LOCATION_SIZE, "%s", home);
    snprintf(game->locations.own, LOCATION_SIZE, "%s", home);
    game->clock = (struct clock){game_now, game_sleep, game};
    game->output = fmemopen(game->printed, sizeof game->printed, "w");
    require(game->output && setvbuf(game->output, NULL, _IONBF, 0) == 0);

    char *arguments[64] = {"fyrd", "--seed=1"};
    int count = 2;
    snprintf(game->flags, sizeof game->flags, "%s", flags);
    for (char *word = strtok(game->flags, " "); word; word = strtok(NULL, " "))
        arguments[count++] = word;
    fyrd_error error;
    if (options_parse(&game->options, count, arguments, &error))
        game->app = app_create(&(struct app_def){fixture->heap, &game->options, &game->locations, &game->clock,
                                                 game->output, .has_network = false},
                               &error);
    if (!game->app)
        fail_msg("%s", error.message);
    require(game->app);
    return game;
}

struct game *game_start(struct fixture *fixture, const char *flags)
{
    return start(fixture, flags, "", "dummy");
}

struct game *game_start_at(struct fixture *fixture, const char *flags, const char *home)
{
    return start(fixture, flags, home, "dummy");
}

struct game *game_start_on_display(struct fixture *fixture, const char *flags, const char *home)
{
    return start(fixture, flags, home, "x11");
}

void game_stop(struct game *game)
{
    app_destroy(game->app);
    fclose(game->output);
}

void game_run(struct game *game, uint32_t frames)
{
    fyrd_error error;
    for (uint32_t frame = 0; frame < frames; frame++)
        if (!app_step(game->app, &error))
            fail_msg("%s", error.message);
}

void game_run_to_end(struct game *game)
{
    while (!game->app->done)
        game_run(game, 1);
}

const char *game_finish(struct game *game)
{
    fyrd_error error;
    if (!app_finish(game->app, &error))
        fail_msg("%s", error.message);
    return game->printed;
}
