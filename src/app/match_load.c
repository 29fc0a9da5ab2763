// Making a match from a save or a replay.
#include <errno.h>
#include <string.h>

#include "app/match.h"
#include "engine/core/error.h"

// A seat that is taken over is the one human's. Its mind, and those of the seats that the computer gains, are fresh.
static void reseat(struct world *world, const struct match_plan *plan)
{
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        uint8_t *control = &world->players[seat].control;
        if (*control != CONTROL_EMPTY && seat + 1 == plan->taken_seat)
            *control = CONTROL_HUMAN;
        else if (*control == CONTROL_HUMAN && (plan->taken_seat || plan->ai_only))
            *control = CONTROL_COMPUTER;
    }
}

// The plan of a match outlives whoever made it, for starting again.
static bool keep_stored(struct match *match, fyrd_error *error)
{
    struct bytes *stored = &match->plan.stored;
    uint8_t *copy = FYRD_RESERVE(match->arena, uint8_t, stored->size);
    stored->at = copy ? memcpy(copy, stored->at, stored->size) : NULL;
    return copy || error_set(error, FYRD_ERROR_MEMORY, "not enough memory to read it");
}

static bool read_stored(struct match *match, const struct load_def *def, struct loaded *loaded, fyrd_error *error)
{
    struct bytes file = match->plan.stored;
    if (file.size ? !keep_stored(match, error) : !mapping_open(&match->file, match->plan.path))
        return file.size
                   ? false
                   : error_set(error, FYRD_ERROR_SYSTEM, "%s", errno == EINVAL ? "it is not a file" : strerror(errno));
    file = file.size ? match->plan.stored : (struct bytes){match->file.bytes, match->file.size};
    if (match->plan.kind == MATCH_REPLAY) {
        match->replay = replay_open(def, file, error);
        *loaded = match->replay ? match->replay->match : *loaded;
        return match->replay != NULL;
    }
    bool is_loaded = save_load(def, file, loaded, error);
    mapping_close(&match->file);
    if (is_loaded)
        reseat(loaded->world, &match->plan);
    return is_loaded;
}

bool match_load(struct match *match, const struct load_def *def, fyrd_error *error)
{
    struct loaded loaded = {0};
    fyrd_error cause;
    if (!read_stored(match, def, &loaded, &cause))
        return error_set(error, cause.code, "cannot %s '%s': %s", match->plan.kind == MATCH_REPLAY ? "play" : "load",
                         *match->plan.path ? match->plan.path : "the match", cause.message);
    match->world = loaded.world;
    match->ai = loaded.ai;
    match->store = loaded.store;
    return true;
}
