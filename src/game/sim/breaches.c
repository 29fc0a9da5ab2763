// Choosing where to break through a wall.
#include "game/sim/breaches.h"

#include "game/sim/orders.h"
#include "game/sim/system.h"

// In tiles of detour: what it is worth that a building opens straight onto the goal's side, and that it is a wall.
enum { OPENS_THE_WAY = 64 * FIXED_ONE, IS_A_WALL = 4 * FIXED_ONE };

struct barrier {
    struct nav_mover mover;
    struct vec from, wish;
    uint32_t outside, inside; // regions
};

struct opening {
    fyrd_entity building;
    struct vec foot; // outside it
    fixed cost;
};

// A building can be the breach if it touches the outside. What does not touch the inside must be a wall.
static bool weigh(const struct world *world, const struct barrier *barrier, const struct memory *memory,
                  struct opening *opening)
{
    const struct unit_type *type = &world->rules->types[memory->type];
    struct tile_box plot = plot_of(memory->position, type->footprint);
    bool touches_outside = false, touches_inside = false;
    for (int32_t i = 0; i < type->footprint; i++) {
        const struct nav_tile sides[] = {{plot.from.x + i, plot.from.y - 1},
                                         {plot.from.x + i, plot.to.y + 1},
                                         {plot.from.x - 1, plot.from.y + i},
                                         {plot.to.x + 1, plot.from.y + i}};
        for (size_t side = 0; side < COUNT_OF(sides); side++) {
            uint32_t region = nav_region(world->nav, barrier->mover, sides[side]);
            touches_inside |= region == barrier->inside;
            touches_outside |= region == barrier->outside;
            opening->foot = region == barrier->outside ? nav_centre(sides[side]) : opening->foot;
        }
    }
    bool is_wall = type_has(type, TRAIT_WALL) || type_has(type, TRAIT_GATE);
    opening->cost = vec_length(vec_sub(memory->position, barrier->from)) +
                    vec_length(vec_sub(memory->position, barrier->wish)) * 9 / 8 - touches_inside * OPENS_THE_WAY -
                    is_wall * IS_A_WALL;
    return touches_outside && (is_wall || touches_inside);
}

static struct opening best_opening(const struct world *world, const struct barrier *barrier)
{
    struct opening best = {.cost = INT32_MAX};
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, MEMORY, BUILDING);
    while (fyrd_view_next(&view)) {
        const struct memory *memory = fyrd_view_read(&view, 0);
        for (uint32_t i = 0; i < view.count; i++) {
            struct opening opening = {.building = view.entities[i]};
            if ((memory[i].teams >> barrier->mover.team & 1) && weigh(world, barrier, &memory[i], &opening) &&
                (opening.cost < best.cost || (opening.cost == best.cost && opening.building < best.building)))
                best = opening;
        }
    }
    return best;
}

static uint32_t region_near(const struct world *world, struct nav_mover mover, struct vec point)
{
    struct nav_tile tile = nav_tile_at(point);
    return nav_region(world->nav, mover, nav_nearest_reachable(world->nav, mover, tile, tile));
}

static void head_for(struct world *world, struct plan *plan, struct vec from, struct vec goal)
{
    if (plan->target || vec_within(goal, plan->goal, 0))
        return;
    plan->start = from;
    plan->goal = goal;
    plan->turned_tick = world->tick;
    plan_drop_guide(world, plan);
}

bool breach_choose(struct world *world, struct plan *plan, struct vec from)
{
    struct barrier barrier = {.mover = {plan->layer, plan->team}, .from = from, .wish = plan->wish};
    plan->breach = 0;
    if (plan->layer == LAYER_SHIP)
        return false;
    barrier.outside = region_near(world, barrier.mover, from);
    barrier.inside = region_near(world, barrier.mover, plan->wish);
    struct opening opening = barrier.outside == barrier.inside ? (struct opening){0} : best_opening(world, &barrier);
    plan->breach = opening.building;
    if (plan->breach)
        head_for(world, plan, from, opening.foot);
    return plan->breach != 0;
}

void breach_review(struct world *world, struct plan *plan)
{
    struct nav_mover mover = {plan->layer, plan->team};
    struct vec from = plan->target ? plan->start : plan->goal;
    if (fyrd_ecs_read(world->ecs, plan->breach, BUILDING) &&
        region_near(world, mover, from) != region_near(world, mover, plan->wish))
        return;
    plan->marching = false;
    plan_drop_guide(world, plan);
    if (!breach_choose(world, plan, from))
        head_for(world, plan, from,
                 nav_centre(nav_nearest_reachable(world->nav, mover, nav_tile_at(from), nav_tile_at(plan->wish))));
}
