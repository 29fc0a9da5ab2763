// The whole game inside a test: the real frame loop, on SDL's dummy driver and a clock that only the test moves.
#ifndef FYRD_TESTS_SUPPORT_GAME_H
#define FYRD_TESTS_SUPPORT_GAME_H

#include "app/app.h"
#include "support/fixture.h"

struct game {
    struct fixture *fixture;
    struct app *app;
    struct options options;
    struct locations locations;
    struct clock clock;
    uint64_t now;          // nanoseconds; a sleep moves it, so a frame takes 1/120 s
    uint64_t reading_time; // how far each reading of the clock moves it
    char flags[512];
    char printed[16384];
    FILE *output;
};

// `flags` is a command line, split at spaces. Its paths start from the top of the source tree. It starts a match,
// unless --screen asks for the menu.
struct game *game_start(struct fixture *fixture, const char *flags);
struct game *game_start_at(struct fixture *fixture, const char *flags, const char *home); // for settings and saves
struct game *game_start_on_display(struct fixture *fixture, const char *flags, const char *home);
void game_stop(struct game *game);

void game_run(struct game *game, uint32_t frames);
void game_run_to_end(struct game *game);

// Writes the reports, and returns all that the run has printed.
const char *game_finish(struct game *game);

static inline const struct world *game_world(const struct game *game)
{
    return game->app->match->world;
}

#endif
