// Other teams' buildings, as a team last saw them. One that has fallen is remembered until its place is seen again.
#ifndef FYRD_GAME_SIM_MEMORIES_H
#define FYRD_GAME_SIM_MEMORIES_H

#include "game/sim/world.h"

// A building that falls when so many others are remembered is forgotten at once.
enum { MEMORY_WHOLE = 255, MOST_FALLEN_MEMORIES = 2048 };

// Whether the team sees the middle of a building, or a corner.
static inline bool team_sees_plot(const struct world *world, uint32_t team, struct vec centre, int32_t footprint)
{
    if (world_team_sees(world, team, centre))
        return true;
    fixed half = footprint * FIXED_HALF - FIXED_HALF;
    for (uint32_t corner = 0; corner < 4 && half > 0; corner++) {
        struct vec offset = {corner & 1 ? half : -half, corner & 2 ? half : -half};
        if (world_team_sees(world, team, map_clamp(&world->map, vec_add(centre, offset))))
            return true;
    }
    return false;
}

// What the team remembers of the entity, or NULL. A view of MEMORY gives all that any team remembers.
static inline const struct memory *memory_of(const struct world *world, uint32_t team, fyrd_entity entity)
{
    const struct memory *memory = fyrd_ecs_read(world->ecs, entity, MEMORY);
    return memory && memory->teams >> team & 1 ? memory : NULL;
}

// Whether the team knows of it and does not see it now, so that the memory is what to show.
static inline bool memory_shows(const struct world *world, uint32_t team, const struct memory *memory)
{
    return (memory->teams >> team & 1) &&
           !team_sees_plot(world, team, memory->position, world->rules->types[memory->type].footprint);
}

// What follows changes the world: one thread at a time.

// Shows a building to every team.
void memory_reveal(struct world *world, fyrd_entity building);

// A team has no need to remember what has become its own.
void memory_change_seat(struct world *world, fyrd_entity building);

// For a building that is about to be removed: the teams that do not see it fall go on remembering it.
void memory_bequeath(struct world *world, fyrd_entity building);

#endif
