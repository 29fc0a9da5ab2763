// Plays a trial on without trial_run_to's check of every step, since units may stand on a foundation as it is begun.
#ifndef FYRD_TESTS_GAME_AI_PLAY_H
#define FYRD_TESTS_GAME_AI_PLAY_H

#include <string.h>

#include "game/ai/council.h"
#include "grid_check.h"
#include "trial.h"

static inline void play_to(struct trial *trial, uint32_t tick)
{
    while (trial->world->tick < tick && !trial->world->decided) {
        ai_think(trial->ai, trial->world, &trial->commands);
        if (trial->record) {
            require(trial->commands.size <= trial->record->capacity - trial->record->size);
            memcpy(trial->record->bytes + trial->record->size, trial->commands.bytes, trial->commands.size);
            trial->record->size += trial->commands.size;
        }
        world_tick(trial->world, trial->commands.bytes, trial->commands.size);
        check_grid_follows_units(trial->world);
        journal_clear(&trial->commands);
    }
}

#endif
