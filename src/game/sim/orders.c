// Plans, and the units that hold them.
#include "game/sim/orders.h"

#include <string.h>

#include "game/sim/numbers.h"
#include "game/sim/walker.h"

bool plans_have_room(const struct world *world, uint32_t count)
{
    // A plan that has ended keeps its entity until the flush, hence the second test.
    return world->work->plan_count + count <= world->work->plan_capacity &&
           fyrd_ecs_count(world->ecs) + count <= world->entity_capacity;
}

fyrd_entity plan_create(struct world *world, const struct plan *plan)
{
    fyrd_entity entity = fyrd_ecs_spawn(world->ecs, world->work->plan_set);
    *(struct plan *)fyrd_ecs_get(world->ecs, entity, PLAN) = *plan;
    world->work->plan_count++;
    return entity;
}

void plan_drop_guide(struct world *world, struct plan *plan)
{
    nav_release(world->nav, plan->guide);
    plan->guide = 0;
}

void plan_request_guide(struct world *world, struct plan *plan, struct vec from)
{
    if (plan->guide)
        return;
    // Members that got this far without a guide are no longer where they set out.
    struct vec middle = vec_within(from, plan->start, 2 * plan->spread) ? plan->start : from;
    struct tile_box spread = map_box_round(&world->map, middle, plan->spread);
    plan->guide = nav_request(world->nav, &(struct nav_request){
                                              .mover = {.layer = plan->layer, .team = plan->team},
                                              .goal = plan->goal,
                                              .from = from,
                                              .members = plan->holders,
                                              .spread = {{spread.from.x, spread.from.y}, {spread.to.x, spread.to.y}},
                                          });
    plan->progress = 0;
}

static void let_go(struct world *world, fyrd_entity entity)
{
    struct plan *plan = fyrd_ecs_get(world->ecs, entity, PLAN);
    if (--plan->holders > 0)
        return;
    fyrd_ecs_destroy(world->ecs, entity);
    world->work->plan_count--;
}

void way_drop_guide(struct world *world, struct way *way)
{
    if (way->own_guide)
        nav_release(world->nav, way->own_guide);
    way->own_guide = 0;
}

// The components that orders change, looked up once.
struct holder {
    fyrd_entity entity;
    struct vec position;
    struct order *order;
    struct motion *motion;
    struct way *way;
};

static struct holder holder_of(struct world *world, fyrd_entity unit)
{
    return (struct holder){.entity = unit,
                           .position = *(const struct vec *)fyrd_ecs_read(world->ecs, unit, POSITION),
                           .order = fyrd_ecs_get(world->ecs, unit, ORDER),
                           .motion = grid_edit_motion(world, unit),
                           .way = fyrd_ecs_get(world->ecs, unit, WAY)};
}

// Leaves the unit at rest with no order. Returns the plan that it had, which it still holds, or 0.
static fyrd_entity leave(struct world *world, const struct holder *holder)
{
    fyrd_entity left = holder->order->plan;
    struct plan *plan = left ? fyrd_ecs_get(world->ecs, left, PLAN) : NULL;
    // The legs of a patrol are held for ever, and must not keep their guides while they wait.
    if (plan && --plan->members == 0)
        plan_drop_guide(world, plan);
    if (plan && plan->kind == PLAN_CHORE) {
        *(struct chore *)fyrd_ecs_add(world->ecs, holder->entity, CHORE) = (struct chore){0};
        fyrd_ecs_remove(world->ecs, holder->entity, CHORE);
    }
    *holder->order = (struct order){.place = holder->position};
    struct way *way = holder->way;
    way_drop_guide(world, way);
    *way = (struct way){.touches = way->touches};
    holder->motion->step_x = holder->motion->step_y = 0;
    holder->motion->gait = GAIT_IDLE;
    holder->motion->flags &= (uint8_t) ~(MOTION_RESTING | MOTION_ARRIVED);
    return left;
}

static void join(struct world *world, const struct holder *holder, fyrd_entity entity, struct vec place)
{
    struct plan *plan = fyrd_ecs_get(world->ecs, entity, PLAN);
    if (plan->members++ == 0 && plan->marches) {
        plan->marching = true;
        plan->anchor = plan->start;
        plan->effort = FIXED_ONE;
        plan->progress = 0;
    }
    *holder->order = (struct order){.plan = entity, .place = place};
    holder->motion->crowd = (uint16_t)fyrd_entity_index(entity);
    if (plan->kind == PLAN_CHORE) {
        *(struct chore *)fyrd_ecs_add(world->ecs, holder->entity, CHORE) =
            (struct chore){.kind = plan->chore, .target = plan->target, .spot = plan->goal};
        return;
    }

    // Steering comes round within a few ticks. Until then the whole group steps the same way, which needs no thought.
    bool stays = (holder->way->touches & TOUCH_BLOCKER) || vec_within(plan->goal, holder->position, FIXED_HALF);
    fixed speed = per_tick(numbers_of(world, fyrd_ecs_read(world->ecs, holder->entity, UNIT))[NUMBER_SPEED]);
    struct vec step = vec_scale(plan->facing, stays ? 0 : min_i32(plan->pace, speed));
    holder->motion->step_x = (int16_t)step.x;
    holder->motion->step_y = (int16_t)step.y;
    holder->motion->heading_x = (int8_t)(plan->facing.x * 127 / FIXED_ONE);
    holder->motion->heading_y = (int8_t)(plan->facing.y * 127 / FIXED_ONE);
    holder->motion->gait = GAIT_WALKING;
}

static void drop_everything(struct world *world, const struct holder *holder)
{
    fyrd_entity left = leave(world, holder);
    if (left)
        let_go(world, left);
    struct queue *queue = fyrd_ecs_get(world->ecs, holder->entity, QUEUE);
    if (queue) {
        for (uint32_t i = 0; i < queue->count; i++)
            let_go(world, queue->plans[i]);
        *queue = (struct queue){0};
        fyrd_ecs_remove(world->ecs, holder->entity, QUEUE);
    }
}

static void stand_down(struct world *world, fyrd_entity unit)
{
    struct target *target = fyrd_ecs_get(world->ecs, unit, TARGET);
    if (target)
        *target = (struct target){0};
    struct pose *pose = fyrd_ecs_get(world->ecs, unit, POSE);
    if (pose->activity != ACTIVITY_WALK)
        pose_begin(pose, ACTIVITY_IDLE, world->tick);
}

void orders_stop(struct world *world, fyrd_entity unit)
{
    stand_down(world, unit);
    struct holder holder = holder_of(world, unit);
    if (holder.order)
        drop_everything(world, &holder);
}

void orders_replace(struct world *world, fyrd_entity unit, fyrd_entity plan, struct vec place)
{
    struct holder holder = holder_of(world, unit);
    stand_down(world, unit);
    drop_everything(world, &holder);
    ((struct plan *)fyrd_ecs_get(world->ecs, plan, PLAN))->holders++;
    join(world, &holder, plan, place);
}

bool orders_have_room(const struct world *world, fyrd_entity unit, uint32_t count)
{
    const struct queue *queue = fyrd_ecs_read(world->ecs, unit, QUEUE);
    // One place stays free, so that a leg of a patrol can always go to the back.
    return (queue ? queue->count : 0) + count < QUEUE_LENGTH;
}

static void enqueue(struct world *world, fyrd_entity unit, fyrd_entity plan, struct vec place)
{
    struct queue *queue = fyrd_ecs_add(world->ecs, unit, QUEUE);
    queue->plans[queue->count] = plan;
    queue->places[queue->count++] = place;
    ((struct plan *)fyrd_ecs_get(world->ecs, plan, PLAN))->holders++;
}

void orders_append(struct world *world, fyrd_entity unit, fyrd_entity plan, struct vec place)
{
    if (((const struct order *)fyrd_ecs_read(world->ecs, unit, ORDER))->plan)
        enqueue(world, unit, plan, place);
    else
        orders_replace(world, unit, plan, place);
}

struct vec orders_last_place(const struct world *world, fyrd_entity unit)
{
    const struct queue *queue = fyrd_ecs_read(world->ecs, unit, QUEUE);
    struct order last = *(const struct order *)fyrd_ecs_read(world->ecs, unit, ORDER);
    if (queue && queue->count)
        last = (struct order){queue->plans[queue->count - 1], queue->places[queue->count - 1]};
    const struct plan *plan = fyrd_ecs_read(world->ecs, last.plan, PLAN);
    if (!plan)
        return *(const struct vec *)fyrd_ecs_read(world->ecs, unit, POSITION);
    return map_clamp(&world->map, plan_slot(plan, plan->goal, last.place));
}

static void begin_next(struct world *world, const struct holder *holder, struct queue *queue)
{
    join(world, holder, queue->plans[0], queue->places[0]);
    queue->count--;
    memmove(queue->plans, queue->plans + 1, queue->count * sizeof queue->plans[0]);
    memmove(queue->places, queue->places + 1, queue->count * sizeof queue->places[0]);
    queue->plans[queue->count] = 0;
    queue->places[queue->count] = (struct vec){0, 0};
    if (!queue->count)
        fyrd_ecs_remove(world->ecs, holder->entity, QUEUE);
}

void orders_finish(struct world *world, fyrd_entity unit, bool arrived)
{
    struct holder holder = holder_of(world, unit);
    struct order done = *holder.order;
    const struct plan *plan = fyrd_ecs_read(world->ecs, done.plan, PLAN);
    if (plan->kind == PLAN_PATROL && arrived)
        enqueue(world, unit, done.plan, done.place);
    leave(world, &holder);
    struct queue *queue = fyrd_ecs_get(world->ecs, unit, QUEUE);
    if (queue && queue->count) {
        begin_next(world, &holder, queue);
    } else if (arrived && !plan->target) {
        holder.motion->flags |= MOTION_ARRIVED;
        ((struct pose *)fyrd_ecs_get(world->ecs, unit, POSE))->facing = facing_of(plan->facing);
    }
    let_go(world, done.plan);
}
