// The grid follows the units only so far as it is told of their changes, so every match that a test plays checks it.
#ifndef FYRD_TESTS_GAME_SIM_GRID_CHECK_H
#define FYRD_TESTS_GAME_SIM_GRID_CHECK_H

#include <string.h>

#include "game/sim/world.h"
#include "support/fixture.h"

// The last systems of a tick may change a unit after the grid's turn.
static inline bool awaits_the_grid(const struct grid *grid, uint32_t index)
{
    return grid->is_stale[index / 64] >> index % 64 & 1;
}

static inline void check_grid_follows_units(const struct world *world)
{
    const struct grid *grid = &world->grid;
    uint32_t bodies = 0, units = 0;
    for (const struct body *body = grid->bodies; body < grid->bodies + grid->body_count; body++) {
        if (awaits_the_grid(grid, body->index))
            continue;
        fyrd_entity entity = fyrd_ecs_entity_at(world->ecs, body->index);
        const struct motion *motion = fyrd_ecs_read(world->ecs, entity, MOTION);
        if (!motion || !fyrd_ecs_enabled(world->ecs, entity) || memcmp(motion, &body->motion, sizeof *motion) != 0 ||
            memcmp(fyrd_ecs_read(world->ecs, entity, POSITION), &body->position, sizeof body->position) != 0)
            fail_msg("after tick %u, the grid has not been told of a change to entity %u", world->tick, body->index);
        bodies++;
    }
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, MOTION);
    while (fyrd_view_next(&view))
        for (uint32_t i = 0; i < view.count; i++)
            units += !awaits_the_grid(grid, fyrd_entity_index(view.entities[i]));
    if (bodies != units)
        fail_msg("after tick %u, the grid has %u of %u units", world->tick, bodies, units);
}

#endif
