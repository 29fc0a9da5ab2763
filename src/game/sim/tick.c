// The tick: the whole game, as a table.
#include <fyrd/profile.h>

#include "game/sim/tick.h"

#include "game/sim/system.h"

static const struct system {
    const char *name;
    void (*tick)(struct world *world);
} systems[] = {
    {"commands", commands_tick},       // orders become plans, which units share
    {"research", research_tick},       // finished technologies take effect
    {"effects", circumstances_tick},   // auras, high ground and timed effects come and go
    {"march", march_tick},             // each plan's formation advances
    {"targeting", targeting_tick},     // units pick whom to fight or heal
    {"steering", steering_tick},       // and how to step, among the others
    {"rigs", rigs_tick},               // engines set up and pack
    {"routes", routes_tick},           // a fixed amount of searching
    {"movement", movement_tick},       // the only place where positions change
    {"vision", vision_tick},           // and sight follows
    {"combat", combat_tick},           // blows are struck and missiles loosed
    {"projectiles", projectiles_tick}, // missiles land
    {"monks", monks_tick},             // healing and conversion
    {"chores", chores_tick},           // workers gather, build and trade
    {"garrisons", garrisons_tick},     // those in buildings heal
    {"relics", relics_tick},           // bring gold
    {"wild", wild_tick},               // animals graze, flee and charge
    {"production", production_tick},   // buildings train and research
    {"deaths", deaths_tick},           // the fallen leave, and reinforcements come
    {"rows", rows_tick},               // the ECS applies the tick's changes
    {"grid", grid_tick},               // who stands where, for the next tick
    {"memories", memories_tick},       // which buildings each team knows of
    {"script", story_tick},            // objectives and events
    {"victory", victory_tick},         // who is left
    {"chronicle", chronicle_tick},     // scores over time
    {"census", census_tick},           // figures for reports
};

void world_tick(struct world *world, const uint8_t *commands, size_t size)
{
    struct workspace *work = world->work;
    work->commands = commands;
    work->command_bytes = size;
    world->tick++;
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        fyrd_zone_begin_named(work->profiler, systems[i].name);
        systems[i].tick(world);
        fyrd_arena_reset(work->scratch);
        fyrd_zone_end(work->profiler);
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
