// Joins a session to a world and its store.
#include "game/net/stake.h"

#include <stdio.h>

#include "engine/core/error.h"
#include "game/sim/state.h"

// The build makes it from the sources of the engine, the simulation and the computer players.
extern const uint32_t simulation_checksum;

struct match_stake {
    struct stake stake;
    const struct world *world;
    struct store *store;
    struct snapshot ours, theirs;
    struct press press;
};

static uint64_t hash(struct stake *stake)
{
    const struct world *world = ((struct match_stake *)stake)->world;
    return world_hash_part(world, world->tick / HASH_TICKS % WORLD_HASH_PARTS);
}

static struct bytes pack(struct stake *stake)
{
    struct match_stake *match = (struct match_stake *)stake;
    if (!snapshot_take(match->store, &match->ours, NULL))
        return (struct bytes){0};
    return save_pack(match->store, &match->ours, &match->press);
}

// If the host's state will not do, ours is put back, so that the match can go on alone.
static bool mend(struct stake *stake, struct bytes packed, char report[REPORT_SIZE])
{
    struct match_stake *match = (struct match_stake *)stake;
    if (!snapshot_take(match->store, &match->ours, NULL) || !save_unpack(match->store, packed, &match->theirs, NULL) ||
        match->theirs.tick != match->ours.tick)
        return false;
    struct difference difference;
    bool differs = snapshot_compare(&match->ours, &match->theirs, &difference);
    snprintf(report, REPORT_SIZE, "%s", differs ? difference.text : "no field differs any longer");
    if (snapshot_restore(match->store, &match->theirs, NULL))
        return true;
    snapshot_restore(match->store, &match->ours, NULL);
    return false;
}

struct stake *stake_create(fyrd_arena *arena, const struct world *world, struct store *store, fyrd_error *error)
{
    struct match_stake *match = FYRD_PUSH(arena, struct match_stake, 1);
    if (!match) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory for the match");
        return NULL;
    }
    *match = (struct match_stake){.stake = {hash, pack, mend}, .world = world, .store = store};
    bool fits = snapshot_reserve(&match->ours, store, arena, error) &&
                snapshot_reserve(&match->theirs, store, arena, error) &&
                press_reserve(&match->press, store, arena, error);
    return fits ? &match->stake : NULL;
}

uint32_t stake_humans(const struct world *world)
{
    uint32_t humans = 0;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        humans |= (uint32_t)(world->players[seat].control == CONTROL_HUMAN) << seat;
    return humans;
}

uint64_t stake_build(void)
{
    return (uint64_t)SIMULATION_VERSION << 32 | simulation_checksum;
}

bool stake_rules(const struct data_sources *sources, fyrd_arena *scratch, uint64_t *rules, fyrd_error *error)
{
    struct data_reader reader = {.arena = scratch};
    struct data_archive archive = {.arena = scratch};
    struct setup *read = FYRD_PUSH(scratch, struct setup, 1);
    if (!read)
        return error_set(error, FYRD_ERROR_MEMORY, "not enough memory to read the rules");
    read->sources = *sources;
    read->sources.archive = &archive;
    setup_check(&reader, &read->sources, NULL);
    data_load(&reader, &read->sources, "strategies.txt");
    *rules = rules_hash(read);
    return data_finish(&reader, error);
}
