// Making a match from a save or a replay.
#include <errno.h>
#include <string.h>

#include "app/match.h"
#include "engine/core/error.h"

// Plus one; or 0 if there is no human.
static uint32_t own_seat(const struct loaded *loaded)
{
    uint32_t own = 0;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        if (loaded->world->players[seat].control == CONTROL_HUMAN && (!own || seat + 1 == store_seat(loaded->store)))
            own = seat + 1;
    return own;
}

// A seat that is taken is the one human's, and the computer plays on for any other.
static void reseat(const struct loaded *loaded, const struct match_plan *plan)
{
    struct world *world = loaded->world;
    uint32_t taken = plan->taken_seat || !plan->is_alone || plan->ai_only ? plan->taken_seat : own_seat(loaded);
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        uint8_t *control = &world->players[seat].control;
        if (*control != CONTROL_EMPTY && seat + 1 == taken)
            *control = CONTROL_HUMAN;
        else if (*control == CONTROL_HUMAN && (taken || plan->ai_only))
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
        reseat(loaded, &match->plan);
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
