// What the systems share: their working memory, the parallel loop, and gathering.
//
// A system reads settled state and writes its own row. Whatever touches another entity is gathered, and then resolved
// by one thread in a seeded order, unless it only adds to a sum. That is why neither row order nor the number of
// threads can change a result.
#ifndef FYRD_GAME_SIM_SYSTEM_H
#define FYRD_GAME_SIM_SYSTEM_H

#include "engine/core/radix.h"
#include "engine/core/random.h"
#include "engine/ecs/fetch.h"
#include "engine/nav/nav.h"
#include "game/sim/turns.h"

// What a random draw is for.
enum purpose {
    PURPOSE_PRIORITY,
    PURPOSE_CHANT,
    PURPOSE_MUSTER,
    PURPOSE_SHUFFLE,
    PURPOSE_SCRIPT,
    PURPOSE_WILD,
    PURPOSE_AIM
};

// A unit that has lost its last hit point on this tick.
struct casualty {
    fyrd_entity entity;
    uint16_t group;
    uint8_t killer; // a seat, or NO_KILLER
};

enum { NO_KILLER = MAX_SEATS };

// One thread's share of a system. Pass its views through part_split.
struct part {
    uint32_t index, count;
};

typedef void system_part(struct world *world, struct part part);

struct workspace {
    struct jobs *jobs;
    struct fyrd_profiler *profiler;
    fyrd_arena *scratch; // the tick's frame allocator
    const uint8_t *commands;
    size_t command_bytes;
    bool shuffles;
    system_part *running;
    uint32_t running_parts;

    fyrd_set *unit_sets; // by type
    fyrd_set projectile_set, plan_set, foundation_set, wild_set, memory_set;
    // Each kind of entity has a share of the ECS to itself, so that none can crowd out another.
    uint32_t building_count;
    uint32_t projectile_count, projectile_capacity;
    uint32_t plan_count, plan_capacity;

    uint64_t *chosen; // a bit for each entity index; all zero between commands
    fyrd_list casualties;
    struct radix_item64 *gathered, *gathered_scratch;
    struct shared_count gathered_count;
};

// Runs `run` over enough parts to keep every thread busy.
void system_run(struct world *world, system_part *run);

// For a system that divides its work in a way of its own: how many threads it is worth, and a run of so many parts.
uint32_t system_threads(const struct world *world);
void system_run_parts(struct world *world, system_part *run, uint32_t parts);

// A run in halves, between which the caller may do work of its own. system_parts is the number that system_run uses.
uint32_t system_parts(const struct world *world);
void system_start(struct world *world, system_part *run, uint32_t parts);
void system_finish(struct world *world);

static inline fyrd_view part_split(struct part part, fyrd_view view)
{
    fyrd_view_split(&view, part.index, part.count);
    return view;
}

static inline uint32_t world_draw(const struct world *world, fyrd_entity entity, enum purpose purpose)
{
    return random_draw(world->seed, world->tick, fyrd_entity_index(entity), purpose);
}

// Asks for `entity` to be seen to by gather_resolve. Safe on any thread; at most once for each entity.
void gather(struct world *world, fyrd_entity entity, uint32_t what);

// What is worth fetching of an entity: a bit for each component, and these.
enum {
    READS_NUMBERS = 1 << COMPONENT_COUNT,
    READS_EFFECTS = READS_NUMBERS << 1,
    READS_OF_A_VICTIM = 1 << UNIT | 1 << HEALTH | 1 << POSITION | 1 << MOTION | READS_NUMBERS,
};

// Fetch the first some time before the second.
void system_fetch_indexes(const struct world *world, uint32_t index, uint32_t reads);
void system_fetch_values(const struct world *world, uint32_t index, uint32_t reads);

typedef void gather_resolver(struct world *world, fyrd_entity entity, uint32_t what);

// Calls `resolve` for all that was gathered, in an order that depends on the seed, the tick and the ids alone.
void gather_resolve(struct world *world, gather_resolver *resolve, uint32_t reads);

// Likewise where each `what` is the index of another entity, or 0.
void gather_resolve_pairs(struct world *world, gather_resolver *resolve, uint32_t reads, uint32_t other_reads);

static inline struct nav_mover mover_of(const struct unit *unit)
{
    return (struct nav_mover){.layer = unit->layer, .team = unit->team};
}

static inline bool is_open_at(const struct world *world, struct nav_mover mover, struct vec position)
{
    return nav_is_open(world->nav, mover, fixed_floor(position.x), fixed_floor(position.y));
}

static inline void pose_begin(struct pose *pose, enum activity activity, uint32_t tick)
{
    if (pose->activity != activity) {
        pose->activity = (uint8_t)activity;
        pose->since = tick;
    }
}

// The systems, in the order of tick.c.
void commands_tick(struct world *world);
void research_tick(struct world *world);
void circumstances_tick(struct world *world);
void march_tick(struct world *world);
void targeting_tick(struct world *world);
void steering_tick(struct world *world);
void rigs_tick(struct world *world);
void movement_tick(struct world *world);
void routes_tick(struct world *world);
void vision_tick(struct world *world);
void combat_tick(struct world *world);
void projectiles_tick(struct world *world);
void monks_tick(struct world *world);
void chores_tick(struct world *world);
void garrisons_tick(struct world *world);
void relics_tick(struct world *world);
void wild_tick(struct world *world);
void production_tick(struct world *world);
void deaths_tick(struct world *world);
void rows_tick(struct world *world);
void grid_tick(struct world *world);
void grid_finish(struct world *world);
void sorting_tick(struct world *world);
void memories_tick(struct world *world);
void story_tick(struct world *world);
void victory_tick(struct world *world);
void chronicle_tick(struct world *world);
void census_tick(struct world *world);

// Puts a seat out of the match; ends the match if at most one team is left; and ends it with a winner.
void victory_defeat(struct world *world, uint32_t seat);
void victory_judge(struct world *world);
void victory_award(struct world *world, uint32_t team);

// Sorts all the rows at once, for the start of a match.
void rows_sort_whole(struct world *world);

#endif
