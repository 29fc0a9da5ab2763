// Units take their steps. Whatever steering asked for, none enters a closed tile or cuts a corner.
#include "game/sim/system.h"

// Drops the part of a step into another tile that a wall forbids.
static void slide(const struct world *world, struct nav_mover mover, struct vec position, struct motion *motion)
{
    struct tile from = tile_of(position);
    struct tile to = tile_of(vec_add(position, (struct vec){motion->step_x, motion->step_y}));
    if (!nav_is_open(world->nav, mover, from.x, from.y) && map_contains(&world->map, to.x, to.y))
        return; // it is walking out of something that was built on it
    if (!nav_is_open(world->nav, mover, to.x, from.y)) {
        motion->step_x = 0;
        to.x = from.x;
    }
    if (!nav_is_open(world->nav, mover, from.x, to.y) || !nav_is_open(world->nav, mover, to.x, to.y))
        motion->step_y = 0;
}

static bool leaves_tile(struct vec from, struct vec to)
{
    return ((from.x ^ to.x) | (from.y ^ to.y)) >> FIXED_BITS != 0;
}

static struct vec after_step(struct vec position, const struct motion *motion)
{
    return vec_add(position, (struct vec){motion->step_x, motion->step_y});
}

static struct vec cross(struct world *world, struct vec from, struct motion *motion, const struct unit *unit,
                        struct sight *sight)
{
    slide(world, mover_of(unit), from, motion);
    struct vec to = after_step(from, motion);
    if (leaves_tile(from, to))
        vision_follow(world, sight, to);
    return to;
}

static void move_part(struct world *world, struct part part)
{
    fyrd_view view = part_split(part, fyrd_view_of(world->ecs, POSITION, MOTION, UNIT, SIGHT));
    while (fyrd_view_next(&view)) {
        struct vec *position = fyrd_view_write(&view, 0);
        struct motion *motion = fyrd_view_write(&view, 1);
        const struct unit *unit = fyrd_view_read(&view, 2);
        struct sight *sight = fyrd_view_write(&view, 3);
        // Those that cross into another tile wait until what they need has been fetched.
        for (uint32_t first = 0; first < view.count; first += MOST_PICKS) {
            uint32_t crossing[MOST_PICKS], count = 0;
            for (uint32_t i = first, end = min_u32(first + MOST_PICKS, view.count); i < end; i++) {
                prefetch_stream(&position[i], sizeof *position);
                prefetch_stream(&motion[i], sizeof *motion);
                struct vec to = after_step(position[i], &motion[i]);
                if (__builtin_expect(leaves_tile(position[i], to), false)) {
                    prefetch(&unit[i]);
                    prefetch(&sight[i]);
                    prefetch(&view.entities[i]);
                    crossing[count++] = i;
                } else {
                    position[i] = to;
                }
            }
            for (const uint32_t *row = crossing; row < crossing + count; row++) {
                position[*row] = cross(world, position[*row], &motion[*row], &unit[*row], &sight[*row]);
                grid_note(&world->grid, view.entities[*row]);
            }
        }
    }
}

void movement_tick(struct world *world)
{
    system_start(world, move_part, system_parts(world));
}
