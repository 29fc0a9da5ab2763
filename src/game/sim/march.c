// Plans advance: a formation's anchor marches to the goal, and a goal that is a unit keeps up with it.
#include "game/sim/breaches.h"
#include "game/sim/orders.h"
#include "game/sim/system.h"

enum {
    LEAST_EFFORT = FIXED_HALF, // for laggards; so a trapped member cannot stall its group
    LEAST_EASING = FIXED_ONE / 8,
    MOST_DELAYS = 80,            // reviews: about 40 seconds
    WHEELING_SHARE = FIXED_HALF, // of the pace, that the corners spend on turning
};

// Laggards and fighters are counted once in each review period.
static void set_effort(struct plan *plan)
{
    fixed easing = (fixed)min_u32(2 * 256 * plan->laggards / plan->members, 256) * 256;
    plan->delays = easing > LEAST_EASING ? plan->delays + 1 : 0;
    // In a maze the formation can never close up, and waiting for it would only halve the army's speed.
    bool waits = plan->laggards && plan->delays < MOST_DELAYS;
    plan->effort = waits ? max_i32(FIXED_ONE - LEAST_EASING - easing, LEAST_EFFORT) : FIXED_ONE;
    // While most are fighting the anchor halts, so that the survivors form again on the field before they go on.
    if (2 * plan->fighters > plan->members)
        plan->effort = 0;
    plan->laggards = plan->fighters = 0;
}

// Turns the formation toward `direction`, no faster than its corners can follow in `ticks`.
static void wheel(struct plan *plan, struct vec direction, int32_t ticks)
{
    fixed most = (fixed)((int64_t)plan->pace * ticks * WHEELING_SHARE / max_i32(plan->extent, FIXED_HALF));
    fixed sine = (fixed)(vec_cross(plan->facing, direction) / FIXED_ONE);
    if (vec_dot(plan->facing, direction) < 0)
        sine = sine < 0 ? -FIXED_ONE : FIXED_ONE;
    struct vec side = {-plan->facing.y, plan->facing.x};
    plan->facing = vec_exact_direction(vec_add(plan->facing, vec_scale(side, clamp_i32(sine, -most, most))));
}

static void steer_anchor(struct plan *plan, struct vec waypoint)
{
    struct vec way = vec_sub(waypoint, plan->anchor);
    plan->anchor_step = (struct vec){0, 0};
    if (!way.x && !way.y)
        return;
    struct vec direction = vec_exact_direction(way);
    plan->anchor_step =
        vec_scale(direction, min_i32(fixed_mul(plan->pace, plan->effort), vec_length(way) / SEARCH_PERIOD));
    wheel(plan, direction, SEARCH_PERIOD);
    if (vec_within(plan->anchor, plan->goal, FIXED_HALF))
        plan->marching = false;
}

// What is left to do to a plan, that touches more than the plan.
enum task { TASK_NONE, TASK_REVIEW, TASK_REQUEST_GUIDE, TASK_EXTEND_GUIDE };

// The anchor stays where it is while it has to wait.
static enum task follow_guide(const struct world *world, struct plan *plan)
{
    struct nav_step step = nav_next(world->nav, plan->guide, plan->anchor, &plan->progress);
    if (step.status == NAV_UNREACHABLE ||
        (step.status == NAV_LAST && vec_within(step.waypoint, plan->anchor, FIXED_HALF)))
        plan->marching = false;
    steer_anchor(plan, step.status == NAV_GO || step.status == NAV_LAST ? step.waypoint : plan->anchor);
    return step.status == NAV_LOST ? TASK_EXTEND_GUIDE : TASK_NONE;
}

static enum task lead(const struct world *world, fyrd_entity entity, struct plan *plan)
{
    if (is_turn(world, entity, REVIEW_PERIOD))
        set_effort(plan);
    if (plan->guide)
        return follow_guide(world, plan);
    if (!nav_line_clear(world->nav, (struct nav_mover){plan->layer, plan->team}, plan->anchor, plan->goal))
        return TASK_REQUEST_GUIDE;
    steer_anchor(plan, plan->goal);
    return TASK_NONE;
}

static void track_target(struct world *world, struct plan *plan)
{
    const struct vec *position = fyrd_ecs_read(world->ecs, plan->target, POSITION);
    if (!position || !fyrd_ecs_enabled(world->ecs, plan->target) ||
        vec_within(*position, plan->goal, tolerated_drift(plan->start, plan->goal)))
        return;
    plan->goal = *position;
    plan_drop_guide(world, plan);
}

static enum task review(struct world *world, fyrd_entity entity, struct plan *plan)
{
    if (plan->breach)
        breach_review(world, plan);
    if (plan->target)
        track_target(world, plan);
    return !plan->target && plan->marching ? lead(world, entity, plan) : TASK_NONE;
}

// Each task may lead to the next.
static void do_task(struct world *world, fyrd_entity entity, uint32_t task)
{
    struct plan *plan = fyrd_ecs_get(world->ecs, entity, PLAN);
    if (task == TASK_REVIEW)
        task = review(world, entity, plan);
    if (task == TASK_REQUEST_GUIDE) {
        plan_request_guide(world, plan, plan->anchor);
        task = follow_guide(world, plan);
    }
    if (task == TASK_EXTEND_GUIDE)
        nav_extend(world->nav, plan->guide, plan->anchor);
}

static void advance_anchors(struct world *world, struct part part)
{
    fyrd_view view = part_split(part, fyrd_view_of(world->ecs, PLAN));
    while (fyrd_view_next(&view)) {
        struct plan *plan = fyrd_view_write(&view, 0);
        for (uint32_t i = 0; i < view.count; i++) {
            prefetch_stream(&plan[i], sizeof *plan);
            if (!plan[i].members || plan[i].kind == PLAN_CHORE ||
                (!plan[i].marching && !plan[i].target && !plan[i].breach))
                continue;
            plan[i].anchor = map_clamp(&world->map, vec_add(plan[i].anchor, plan[i].anchor_step));
            if (!is_turn(world, view.entities[i], SEARCH_PERIOD))
                continue;
            enum task task = plan[i].target || plan[i].breach ? TASK_REVIEW : lead(world, view.entities[i], &plan[i]);
            if (task != TASK_NONE)
                gather(world, view.entities[i], task);
        }
    }
}

void march_tick(struct world *world)
{
    system_run(world, advance_anchors);
    gather_resolve(world, do_task, 1U << PLAN);
}
