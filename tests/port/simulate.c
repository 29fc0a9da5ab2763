// Plays a match with nothing but the engine, the rules and the computer players, and prints its hash as the game would.
// It is for platforms that the whole game has not been ported to, and takes only the flags of
// scripts/check-determinism.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/core/jobs.h"
#include "game/ai/ai.h"

// What follows the flag, or `fallback` if it is not given.
static const char *value_of(char **arguments, const char *flag, const char *fallback)
{
    for (; *arguments; arguments++)
        if (strcmp(*arguments, flag) == 0)
            return arguments[1] ? arguments[1] : "";
    return fallback;
}

static uint32_t number_of(char **arguments, const char *flag)
{
    return (uint32_t)strtoul(value_of(arguments, flag, "0"), NULL, 10);
}

static bool play(char **arguments, fyrd_arena *arena, struct jobs *jobs, fyrd_error *error)
{
    const struct setup_def def = {.data_folder = "data",
                                  .stress = value_of(arguments, "--stress", NULL) != NULL,
                                  .ai_only = value_of(arguments, "--ai-only", NULL) != NULL,
                                  .map = value_of(arguments, "--map", NULL),
                                  .side = (int32_t)number_of(arguments, "--size"),
                                  .players = number_of(arguments, "--players"),
                                  .units = number_of(arguments, "--units"),
                                  .seed = number_of(arguments, "--seed")};
    const struct setup *setup = setup_create(arena, &def, error);
    struct world *world =
        setup ? world_create(&(struct world_def){.arena = arena, .setup = setup, .jobs = jobs}, error) : NULL;
    struct ai *ai = world ? ai_create(arena, world, error) : NULL;
    struct journal commands;
    if (!ai || !journal_init(&commands, arena, 2 * journal_tick_capacity(world->unit_capacity)))
        return false;
    for (uint32_t ticks = number_of(arguments, "--ticks"); world->tick < ticks && !world->decided;) {
        journal_clear(&commands);
        ai_think(ai, world, &commands);
        world_tick(world, commands.bytes, commands.size);
    }
    printf("{\"hash\": \"%016" PRIx64 "\"}\n", world_hash(world));
    return true;
}

int main(int count, char **arguments)
{
    (void)count;
    fyrd_error error = {.message = "not enough memory"};
    fyrd_heap *heap = fyrd_heap_create(NULL, &error);
    fyrd_arena *arena = heap ? fyrd_arena_create(&(fyrd_arena_def){.heap = heap, .grows = true}, &error) : NULL;
    struct jobs *jobs =
        arena ? jobs_create(&(struct jobs_def){.heap = heap, .threads = number_of(arguments, "--threads")}, &error)
              : NULL;
    bool is_played = jobs && play(arguments, arena, jobs, &error);
    if (!is_played)
        fprintf(stderr, "simulate: %s\n", error.message);
    jobs_destroy(jobs);
    fyrd_arena_destroy(arena);
    fyrd_heap_destroy(heap);
    return is_played ? EXIT_SUCCESS : EXIT_FAILURE;
}
