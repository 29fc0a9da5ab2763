// The tick: the whole game, as a table.
#include <fyrd/profile.h>

#include "game/sim/tick.h"

#include "game/sim/system.h"

// A system with a `finish` leaves its loop to the other threads while the next runs on this one. Neither may write what
// the other reads.
static const struct system {
    const char *name;
    void (*tick)(struct world *world);
    void (*finish)(struct world *world);
} systems[] = {
    {"commands", commands_tick, NULL},          // orders become plans, which units share
    {"research", research_tick, NULL},          // finished technologies take effect
    {"effects", circumstances_tick, NULL},      // auras, high ground and timed effects come and go
    {"march", march_tick, NULL},                // each plan's formation advances
    {"targeting", targeting_tick, NULL},        // units pick whom to fight or heal
    {"steering", steering_tick, NULL},          // and how to step, among the others
    {"rigs", rigs_tick, NULL},                  // engines set up and pack
    {"movement", movement_tick, system_finish}, // the only place where positions change
    {"routes", routes_tick, NULL},              // a fixed amount of searching
    {"vision", vision_tick, NULL},              // sight follows the steps
    {"combat", combat_tick, NULL},              // blows are struck and missiles loosed
    {"projectiles", projectiles_tick, NULL},    // missiles land
    {"monks", monks_tick, NULL},                // healing and conversion
    {"chores", chores_tick, NULL},              // workers gather, build and trade
    {"garrisons", garrisons_tick, NULL},        // those in buildings heal
    {"relics", relics_tick, NULL},              // bring gold
    {"wild", wild_tick, NULL},                  // animals graze, flee and charge
    {"production", production_tick, NULL},      // buildings train and research
    {"deaths", deaths_tick, NULL},              // the fallen leave, and reinforcements come
    {"rows", rows_tick, NULL},                  // the ECS applies the tick's changes
    {"grid", grid_tick, grid_finish},           // who stands where, for the next tick
    {"sorting", sorting_tick, NULL},            // rows move nearer to their neighbours
    {"memories", memories_tick, NULL},          // which buildings each team knows of
    {"script", story_tick, NULL},               // objectives and events
    {"victory", victory_tick, NULL},            // who is left
    {"chronicle", chronicle_tick, NULL},        // scores over time
    {"census", census_tick, NULL},              // figures for reports
};

static void run(struct world *world, const char *name, void (*step)(struct world *world),
                void (*then)(struct world *world))
{
    fyrd_zone_begin_named(world->work->profiler, name);
    step(world);
    if (then)
        then(world);
    fyrd_zone_end(world->work->profiler);
}

void world_tick(struct world *world, const uint8_t *commands, size_t size)
{
    struct workspace *work = world->work;
    work->commands = commands;
    work->command_bytes = size;
    world->tick++;
    for (const struct system *system = systems; system < systems + COUNT_OF(systems); system++) {
        if (system->finish && system_threads(world) > 1) {
            const struct system *first = system++;
            run(world, first->name, first->tick, NULL);
            run(world, system->name, system->tick, NULL);
            run(world, first->name, first->finish, NULL);
        } else {
            run(world, system->name, system->tick, system->finish);
        }
        fyrd_arena_reset(work->scratch);
    }
    // The last systems may end a memory or a plan, and a save holds no change that waits.
    fyrd_ecs_flush(world->ecs);
}

uint32_t world_system_count(void)
{
    return COUNT_OF(systems);
}

const char *world_system_name(uint32_t system)
{
    return systems[system].name;
}

fyrd_usage tick_scratch_usage(const struct world *world)
{
    return fyrd_arena_usage(world->work->scratch);
}
