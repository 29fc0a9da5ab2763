// What a unit is about: fighting comes first, then its order, then holding its post.
#include "game/sim/memories.h"
#include "game/sim/orders.h"
#include "game/sim/search.h"
#include "game/sim/walker.h"

enum {
    AT_SLOT = FIXED_ONE / 12,
    AT_WAYPOINT = FIXED_ONE * 3 / 4, // near enough when another order follows
    NEAR_SLOT = FIXED_ONE,
    AT_POST = FIXED_HALF,
    FOLLOWING_GAP = FIXED_ONE * 3 / 2,

    SLOT_IN_REACH = 10 * FIXED_ONE, // from further off, a member makes its own way
    SLOT_LOOK_AHEAD = FIXED_ONE * 5 / 2,
    LAGGING = FIXED_ONE * 2 / 5,
    LEFT_BEHIND = 16 * FIXED_ONE, // nobody waits for a member this far back
    SLOT_CATCH_UP_TICKS = 32,

    // Turns without progress after which a unit makes do, or gives up.
    PATIENCE_NEAR_SLOT = TURNS_A_SECOND,
    PATIENCE_IN_CROWD = 3 * TURNS_A_SECOND,
    PATIENCE_IN_CHASE = 5 * TURNS_A_SECOND,
    PATIENCE_WHEN_BLOCKED = 12 * TURNS_A_SECOND,
    PATIENCE_IN_QUEUE = 120 * TURNS_A_SECOND,
    SHUNNING_TICKS = 96,
};

static const struct intent FIRM = {.gait = GAIT_FIRM};

static struct intent stand(struct walker *walker)
{
    travel_begin(walker, ERRAND_NONE);
    return (struct intent){.gait = walker->unit->stance == STANCE_STAND_GROUND ? GAIT_FIRM : GAIT_IDLE};
}

static struct intent ask(struct walker *walker, enum request request)
{
    walker->requests |= request;
    return (struct intent){.gait = GAIT_IDLE};
}

static bool is_hopeless(const struct way *way)
{
    return way->barred >= PATIENCE_WHEN_BLOCKED || way->stalled >= PATIENCE_IN_QUEUE;
}

// Goes to within `reach` of a point; if it is not in view, by a route of the walker's own to `goal`.
static struct intent approach_by(struct walker *walker, enum errand errand, struct vec point, fixed reach,
                                 struct vec goal)
{
    bool looks = travel_begin(walker, errand);
    bool straight =
        looks ? travel_sees(walker, approach_point(walker->position, point, reach)) : walker->way->mode == WAY_STRAIGHT;
    return straight ? travel_straight(walker, point) : travel_alone(walker, goal);
}

static struct intent approach_alone(struct walker *walker, enum errand errand, struct vec point, fixed reach)
{
    return approach_by(walker, errand, point, reach, point);
}

// Goes to within `reach` of the plan's target, by the route that all its members share.
static struct intent approach_together(struct walker *walker, struct vec point, fixed reach)
{
    bool looks = travel_begin(walker, ERRAND_PLAN);
    struct way *way = walker->way;
    // A target that keeps its distance is no reason to give up, so long as the walker itself is getting along.
    struct vec step = {walker->motion->step_x, walker->motion->step_y};
    if (!(way->touches & TOUCH_BLOCKER) && !vec_within(step, (struct vec){0, 0}, walker->speed * 3 / 4))
        way->stalled = way->barred = 0;
    if (looks ? travel_sees(walker, approach_point(walker->position, point, reach)) : way->mode == WAY_STRAIGHT)
        return travel_straight(walker, point);
    bool is_at_old_end = way->mode == WAY_LAST && vec_within(way->waypoint, walker->position, FIXED_ONE) &&
                         !walker->target->footprint && !vec_within(point, walker->plan->goal, FIXED_HALF);
    if (looks && is_at_old_end)
        walker->requests |= REQUEST_NEW_PLAN_GUIDE;
    return travel_by_plan(walker);
}

// Fighting -----------------------------------------------------------------------------------------------------------

static bool is_winding_up(const struct walker *walker)
{
    const struct world *world = walker->world;
    return walker->pose->activity == ACTIVITY_ATTACK &&
           world->tick - walker->pose->since <= ticks_from_seconds(world_type_of(world, walker->unit)->wind_up);
}

// Near its target an attacker waits long for a place, unless the way ends out of reach.
static bool can_get_no_nearer(const struct walker *walker, struct vec enemy)
{
    const struct way *way = walker->way;
    fixed reach = walker->target->reach;
    fixed crowd = walker->plan->extent + NEAR_SLOT;
    if (way->mode == WAY_LAST && vec_within(way->waypoint, walker->position, crowd) &&
        !vec_within(way->waypoint, target_point(walker->target, walker->plan->goal, way->waypoint), reach + FIXED_HALF))
        return is_turn(walker->world, walker->entity, REVIEW_PERIOD);
    if (way->touches && vec_within(enemy, walker->position, reach + crowd))
        return way->stalled >= PATIENCE_IN_QUEUE;
    return is_hopeless(way);
}

// Straight back if there is room, or else to either side.
static struct intent back_off(struct walker *walker, struct vec enemy)
{
    struct vec away = vec_sub(walker->position, enemy);
    fixed length = vec_length(away);
    away = length ? vec_direction(away, length) : (struct vec){FIXED_ONE, 0};
    const struct vec ways[] = {away, {away.y, -away.x}, {-away.y, away.x}};
    travel_begin(walker, ERRAND_NONE);
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        if (nav_line_clear(walker->world->nav, walker->mover, walker->position, vec_add(walker->position, ways[i])))
            return (struct intent){ways[i], walker->speed, GAIT_WALKING};
    return FIRM;
}

static struct intent engage(struct walker *walker, struct vec centre)
{
    struct target *target = walker->target;
    struct vec enemy = target_point(target, centre, walker->position);
    if (walker->plan && walker->plan->marching && is_turn(walker->world, walker->entity, REVIEW_PERIOD))
        walker->requests |= REQUEST_HALT;
    target->is_near = target_in_reach(target, enemy, walker->position);
    if (target->is_near || (walker->motion->flags & MOTION_ROOTED)) {
        travel_begin(walker, ERRAND_NONE);
        return FIRM;
    }
    bool is_told = walker->plan && walker->plan->kind == PLAN_ATTACK;
    if (target->least && vec_within(enemy, walker->position, target->least))
        return is_told || walker->unit->stance != STANCE_STAND_GROUND ? back_off(walker, enemy) : FIRM;
    if (is_told && target->entity == walker->plan->target) {
        struct intent intent = approach_together(walker, enemy, target->reach);
        return can_get_no_nearer(walker, enemy) ? ask(walker, REQUEST_GIVE_UP) : intent;
    }
    if (!is_told && walker->unit->stance == STANCE_STAND_GROUND)
        return FIRM;
    struct intent intent = approach_by(walker, ERRAND_CHASE, enemy, target->reach, centre);
    if (walker->way->stalled < PATIENCE_IN_CHASE)
        return intent;
    *walker->target = (struct target){.shunned_until = walker->world->tick + SHUNNING_TICKS};
    return stand(walker);
}

// Orders that concern another unit -----------------------------------------------------------------------------------

static struct intent attend(struct walker *walker)
{
    const struct world *world = walker->world;
    const struct plan *plan = walker->plan;
    const struct vec *position = fyrd_ecs_read(world->ecs, plan->target, POSITION);
    uint32_t team = walker->unit->team;
    // Nobody knows that a building has fallen until its place is seen.
    if (!position && plan->kind == PLAN_ATTACK && !world_team_sees(world, team, plan->goal)) {
        struct intent intent = approach_together(walker, plan->goal, FOLLOWING_GAP);
        return is_hopeless(walker->way) ? ask(walker, REQUEST_ARRIVE) : intent;
    }
    if (!position || !(world_knows_of(world, team, plan->target) || memory_of(world, team, plan->target)))
        return ask(walker, REQUEST_ARRIVE);
    if (plan->kind == PLAN_ATTACK) {
        // Targeting takes the plan's target on its turn, unless there is nothing left to do to it.
        if (is_turn(world, walker->entity, SEARCH_PERIOD))
            return ask(walker, REQUEST_ARRIVE);
        return approach_together(walker, *position, FOLLOWING_GAP);
    }
    // One that has stopped lets the gap open a little, so that it does not start and stop with every step.
    fixed gap = FOLLOWING_GAP + plan->extent + (walker->motion->gait == GAIT_WALKING ? 0 : FIXED_ONE);
    if (vec_within(*position, walker->position, gap))
        return stand(walker);
    struct intent intent = approach_together(walker, *position, FOLLOWING_GAP);
    return is_hopeless(walker->way) ? ask(walker, REQUEST_GIVE_UP) : intent;
}

// Orders to go somewhere ---------------------------------------------------------------------------------------------

static bool is_clear(const struct walker *walker, struct vec from, struct vec to)
{
    return nav_line_clear(walker->world->nav, walker->mover, from, to);
}

static struct vec line_of_march(const struct plan *plan)
{
    fixed length = vec_length(plan->anchor_step);
    return length ? vec_direction(plan->anchor_step, length) : plan->facing;
}

// The slot must be on the anchor's side of every wall, with room ahead: at a gap, a formation breaks.
static bool can_keep_slot(const struct walker *walker, struct vec slot)
{
    const struct plan *plan = walker->plan;
    if (!vec_within(slot, walker->position, SLOT_IN_REACH))
        return false;
    struct vec ahead = vec_scale(line_of_march(plan), SLOT_LOOK_AHEAD);
    return is_clear(walker, walker->position, slot) && is_clear(walker, slot, vec_add(slot, ahead)) &&
           is_clear(walker, slot, plan->anchor);
}

// One that is ahead of its slot slows down and lets the slot come; it never walks back for it.
static struct intent keep_slot(struct walker *walker, struct vec slot)
{
    struct vec along = walker->plan->anchor_step;
    struct vec error = vec_sub(slot, walker->position);
    struct vec step = {along.x + error.x / SLOT_CATCH_UP_TICKS, along.y + error.y / SLOT_CATCH_UP_TICKS};
    struct vec forward = line_of_march(walker->plan);
    fixed backward = (fixed)(-vec_dot(step, forward) / FIXED_ONE);
    if (backward > 0)
        step = vec_add(step, vec_scale(forward, backward));
    walker->way->mode = WAY_FORMATION;
    walker->way->stalled = walker->way->barred = 0;
    fixed length = vec_length(step);
    return (struct intent){vec_direction(step, length), min_i32(length, walker->speed), GAIT_WALKING};
}

// Straight to its slot at the goal once that is in view; until then, and if the slot cannot be used, to the goal.
static struct intent make_for_goal(struct walker *walker, bool looks)
{
    const struct plan *plan = walker->plan;
    struct way *way = walker->way;
    if (!looks)
        return way->mode == WAY_STRAIGHT ? travel_straight(walker, way->waypoint) : travel_by_plan(walker);
    struct vec slot = plan_slot(plan, plan->goal, walker->order->place);
    bool was_making_for_slot = way->mode == WAY_STRAIGHT && way->waypoint.x == slot.x && way->waypoint.y == slot.y;
    if (is_open_at(walker->world, walker->mover, slot) && travel_sees(walker, slot) &&
        (was_making_for_slot || is_clear(walker, slot, plan->goal) || is_clear(walker, walker->position, plan->goal)))
        return travel_straight(walker, slot);
    return travel_sees(walker, plan->goal) ? travel_straight(walker, plan->goal) : travel_by_plan(walker);
}

static struct intent march(struct walker *walker, bool looks)
{
    const struct plan *plan = walker->plan;
    struct vec slot = plan_slot(plan, plan->anchor, walker->order->place);
    struct vec error = vec_sub(slot, walker->position);
    bool is_behind = vec_dot(error, plan->anchor_step) > 0;
    if (is_behind && is_turn(walker->world, walker->entity, REVIEW_PERIOD) &&
        !vec_within(slot, walker->position, LAGGING) && vec_within(slot, walker->position, LEFT_BEHIND))
        walker->requests |= REQUEST_SLOWER;
    if (looks ? can_keep_slot(walker, slot) : walker->way->mode == WAY_FORMATION)
        return keep_slot(walker, slot);

    struct intent intent = make_for_goal(walker, looks);
    if (!is_behind)
        intent.speed = min_i32(intent.speed, plan->pace);
    const struct way *way = walker->way;
    if ((way->mode == WAY_STRAIGHT || way->mode == WAY_LAST) && vec_within(way->waypoint, walker->position, NEAR_SLOT))
        walker->requests |= REQUEST_END_MARCH;
    return is_hopeless(way) ? ask(walker, REQUEST_GIVE_UP) : intent;
}

static bool has_arrived(const struct walker *walker)
{
    const struct way *way = walker->way;
    const struct plan *plan = walker->plan;
    bool is_last_leg = way->mode == WAY_STRAIGHT || way->mode == WAY_LAST;
    if (is_last_leg && vec_within(way->waypoint, walker->position, NEAR_SLOT)) {
        if (way->stalled >= PATIENCE_NEAR_SLOT || vec_within(way->waypoint, walker->position, AT_SLOT))
            return true;
        if (vec_within(way->waypoint, walker->position, AT_WAYPOINT) &&
            fyrd_ecs_read(walker->world->ecs, walker->entity, QUEUE))
            return true;
    }
    if (!(way->touches & TOUCH_ARRIVED))
        return false;
    // One with no slot joins the edge of those who are there, if that is well inside the formation.
    bool has_slot = way->mode == WAY_STRAIGHT && (way->waypoint.x != plan->goal.x || way->waypoint.y != plan->goal.y);
    return way->stalled >= PATIENCE_IN_CROWD ||
           (!has_slot && is_last_leg && vec_within(way->waypoint, walker->position, plan->extent / 2));
}

static struct intent go(struct walker *walker)
{
    bool looks = travel_begin(walker, ERRAND_PLAN);
    if (walker->plan->marching)
        return march(walker, looks);
    struct intent intent = make_for_goal(walker, looks || walker->way->mode == WAY_FORMATION);
    if (has_arrived(walker))
        return ask(walker, REQUEST_ARRIVE);
    return is_hopeless(walker->way) ? ask(walker, REQUEST_GIVE_UP) : intent;
}

// A chore has its own say in when it has arrived, and when to give up.
static struct intent go_about_chore(struct walker *walker)
{
    const struct chore *chore = fyrd_ecs_read(walker->world->ecs, walker->entity, CHORE);
    if (chore && chore->reach && !chore->is_there)
        return approach_alone(walker, ERRAND_CHORE, chore->goal, 0);
    travel_begin(walker, ERRAND_NONE);
    return (struct intent){.gait = GAIT_IDLE};
}

// No order -----------------------------------------------------------------------------------------------------------

// A defensive unit goes back after a chase, but not because a friend has nudged it.
static struct intent hold_post(struct walker *walker)
{
    struct vec post = walker->order->place;
    bool has_strayed =
        walker->way->errand == ERRAND_POST || walker->way->errand == ERRAND_CHASE || walker->motion->gait == GAIT_FIRM;
    if (walker->unit->stance != STANCE_DEFENSIVE || !has_strayed || vec_within(post, walker->position, AT_POST))
        return stand(walker);
    struct intent intent = approach_alone(walker, ERRAND_POST, post, 0);
    return walker->way->stalled < PATIENCE_IN_CROWD ? intent : stand(walker);
}

struct intent intent_choose(struct walker *walker)
{
    const struct world *world = walker->world;
    if (!is_open_at(world, walker->mover, walker->position)) {
        struct nav_tile tile = nav_tile_at(walker->position);
        return travel_straight(walker, nav_centre(nav_nearest_reachable(world->nav, walker->mover, tile, tile)));
    }
    if (is_winding_up(walker) && walker->motion->gait == GAIT_FIRM)
        return FIRM;
    if (walker->target->entity) {
        const struct vec *enemy = fyrd_ecs_read(world->ecs, walker->target->entity, POSITION);
        // Its target is dead, and within a few ticks it will have looked for another.
        return enemy ? engage(walker, *enemy) : FIRM;
    }
    if (walker->motion->flags & MOTION_ROOTED)
        return FIRM;
    if (!walker->plan)
        return hold_post(walker);
    if (walker->plan->kind == PLAN_CHORE)
        return go_about_chore(walker);
    return walker->plan->target ? attend(walker) : go(walker);
}
