// The log of what has lately happened.
#include "game/sim/world.h"

void tidings_add(struct world *world, struct tiding tiding)
{
    const struct vec *position = fyrd_ecs_read(world->ecs, tiding.entity, POSITION);
    if (position)
        tiding.position = *position;
    tiding.tick = world->tick;
    world->tidings.log[world->tidings.count++ % TIDING_LOG_LENGTH] = tiding;
}
