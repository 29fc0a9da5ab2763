// The world: all the state of a match. Outside the simulation it is const, and only commands change it.
#ifndef FYRD_GAME_SIM_WORLD_H
#define FYRD_GAME_SIM_WORLD_H

#include "game/sim/auras.h"
#include "game/sim/buildings.h"
#include "game/sim/chronicle.h"
#include "game/sim/components.h"
#include "game/sim/grid.h"
#include "game/sim/players.h"
#include "game/sim/setup.h"
#include "game/sim/tidings.h"
#include "game/sim/vision.h"

struct jobs;
struct fyrd_profiler;

enum { NO_WINNER = -1, DEATH_LOG_LENGTH = 8192 };

struct death {
    fyrd_entity entity;
    struct vec position;
    uint32_t tick;
    uint16_t type;
    uint8_t seat;
    uint8_t facing;
    bool was_foundation;
};

// Running totals, for reports. No rule reads them.
struct tally {
    uint64_t attacks; // blows struck and missiles loosed
    uint64_t deaths;
    uint64_t peak_units;
    uint64_t unit_ticks;    // the number of units, summed over the ticks
    uint64_t sampled_units; // likewise, over the ticks on which activity was sampled
    uint64_t active_units;  // of those, the ones that had moved or attacked within a second
    uint64_t routes, route_nodes;
};

struct world {
    const struct setup *setup;
    const struct rules *rules;
    uint64_t seed;
    uint32_t phase_multiplier; // from the seed: see system.h
    uint32_t tick;             // how many have run. During a tick, its own number, counted from 1
    bool decided;
    int32_t winner; // a team, or NO_WINNER: while undecided, or if the last two fell together
    struct player players[MAX_SEATS];
    struct commons commons;
    uint32_t unit_count;    // of those that move
    uint32_t unit_capacity; // buildings included
    uint32_t entity_capacity;

    struct map map;
    fyrd_ecs *ecs;
    struct grid grid;
    struct buildings buildings;
    struct vision vision;
    struct auras auras;
    struct nav *nav;
    fyrd_stats *numbers;
    struct story *story; // asking its script a question changes only caches, so a const world allows that

    struct tally tally;
    struct tidings tidings;
    struct chronicle chronicle;
    struct death *death_log; // death number n, of tally.deaths, is at n % DEATH_LOG_LENGTH

    struct workspace *work; // the systems' own: see system.h
};

struct world_def {
    fyrd_arena *arena; // the match's. It must outlive the world, and nothing is pushed to it after world_create
    const struct setup *setup;
    struct jobs *jobs;
    struct fyrd_profiler *profiler; // or NULL. Each system is a point, under the name in the tick's table
    bool pooled;                    // store every component as a classic sparse set
    bool shuffles;                  // put the rows in a random order every tick, to show that it does not matter
    bool is_empty;                  // for a load to fill: see state.h
};

// Returns NULL, with the reason in `error`, if the match does not fit or a group has nowhere to stand.
struct world *world_create(const struct world_def *def, fyrd_error *error);

// How many entities a world of so many units and buildings can hold.
uint32_t world_entity_capacity(uint32_t unit_capacity);

// Runs one tick, with the commands that are stamped with the present `world->tick`.
void world_tick(struct world *world, const uint8_t *commands, size_t size);

uint64_t world_hash(const struct world *world);

// The whole hash takes as long as a tick. These parts cover the same state between them, and cost about alike.
enum { WORLD_HASH_PARTS = 4 };

uint64_t world_hash_part(const struct world *world, uint32_t part);

// The tick's table, for reports.
uint32_t world_system_count(void);
const char *world_system_name(uint32_t system);

static inline const struct unit_type *world_type_of(const struct world *world, const struct unit *unit)
{
    return &world->rules->types[unit->type];
}

static inline bool world_team_sees(const struct world *world, uint32_t team, struct vec position)
{
    return vision_sees(&world->vision, team, map_index(&world->map, fixed_floor(position.x), fixed_floor(position.y)));
}

// Whether the entity is on the map, and the team's own or in its sight.
bool world_knows_of(const struct world *world, uint32_t team, fyrd_entity entity);

#endif
