// What a save needs of the simulation: where its state is, and how to make the rest again from that.
#ifndef FYRD_GAME_SIM_STATE_H
#define FYRD_GAME_SIM_STATE_H

#include "game/sim/world.h"

// Goes up with every change to what a tick does, or to the resume part of a save: see docs/stored-files.md.
enum { SIMULATION_VERSION = 3 };

// All the state that is not in the ECS, the stats, the script's values or the logs.
void state_each_block(struct world *world, struct block_visitor *visitor);

// What a file says that an entity is.
struct outline {
    uint64_t components; // a bit for each
    uint16_t type;       // if it has UNIT
};

_Static_assert(COMPONENT_COUNT <= 64, "an outline has a bit for each component");

// The set that such an entity has today, or 0 if there can be none.
fyrd_set state_set_of(const struct world *world, struct outline outline);

// Once the blocks and the entities are loaded, each field within its range: checks that they agree, and makes every
// count, copy and index afresh. Returns NULL, or else what is wrong, and then the world must not be used.
const char *state_rebuild(struct world *world);

// For a world whose guides could not be kept: its units ask for their routes again.
void state_forget_routes(struct world *world);

#endif
