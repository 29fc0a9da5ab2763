// On its turn, each unit chooses the step that it will take every tick until the next.
#include "game/sim/breaches.h"
#include "game/sim/contacts.h"
#include "game/sim/numbers.h"
#include "game/sim/orders.h"

// As shares of a unit's speed. They are apart so that the walk does not flicker.
enum { STARTS_WALKING = FIXED_ONE / 3, STOPS_WALKING = FIXED_ONE / 8 };

// A thread waits for half a part at the end, and these are the dearest.
enum { UNITS_A_PART = 1024 };

static bool is_still(const struct motion *motion)
{
    return !(motion->step_x | motion->step_y);
}

static bool is_anything_stirring(const struct world *world, struct vec position, const struct unit *unit)
{
    struct tile_box box = map_box_round(&world->map, position, 2 * world->rules->widest[unit->layer] + ANTICIPATION);
    return grid_rows_with(&world->grid, PLANE_STIRRING, box) != 0;
}

static bool is_faster(struct vec step, fixed speed, fixed share)
{
    fixed least = fixed_mul(speed, share);
    return vec_dot(step, step) > (int64_t)least * least;
}

// Keeps the old facing until the way is well off it, so that a unit on the line between two does not twitch.
static void face(struct pose *pose, struct vec way)
{
    static const int8_t ways[8][2] = {{10, 0}, {7, 7}, {0, 10}, {-7, 7}, {-10, 0}, {-7, -7}, {0, -10}, {7, -7}};
    struct vec old = {ways[pose->facing][0], ways[pose->facing][1]};
    int64_t across = vec_cross(old, way);
    if ((across < 0 ? -across : across) * 7 >= vec_dot(old, way) * 4)
        pose->facing = facing_of(way);
}

static void show(const struct walker *walker, struct vec step, enum gait gait)
{
    struct pose *pose = walker->pose;
    uint32_t tick = walker->world->tick;
    bool moves = is_faster(step, walker->speed, STOPS_WALKING);
    if (moves)
        pose->active_tick = tick;
    if (gait != GAIT_FIRM && moves &&
        (pose->activity == ACTIVITY_WALK || is_faster(step, walker->speed, STARTS_WALKING))) {
        pose_begin(pose, ACTIVITY_WALK, tick);
        face(pose, gait == GAIT_WALKING ? (struct vec){walker->motion->heading_x, walker->motion->heading_y} : step);
    } else if (pose->activity == ACTIVITY_WALK) {
        pose_begin(pose, ACTIVITY_IDLE, tick);
    }
}

// Most requests only add to a plan's counts. Sums need no order, so those are not gathered.
static void request(struct world *world, const struct walker *walker)
{
    if (walker->requests & ~(uint32_t)(REQUEST_HALT | REQUEST_SLOWER)) {
        gather(world, walker->entity, walker->requests);
        return;
    }
    struct plan *plan = fyrd_ecs_get(world->ecs, walker->order->plan, PLAN);
    if (walker->requests & REQUEST_HALT)
        __atomic_fetch_add(&plan->fighters, 1, __ATOMIC_RELAXED);
    if (walker->requests & REQUEST_SLOWER)
        __atomic_fetch_add(&plan->laggards, 1, __ATOMIC_RELAXED);
}

static void take_step(struct world *world, struct walker *walker, struct vec step, enum gait gait)
{
    struct motion *motion = walker->motion;
    motion->step_x = (int16_t)step.x;
    motion->step_y = (int16_t)step.y;
    motion->gait = (uint8_t)gait;
    motion->flags &= (uint8_t)~MOTION_RESTING;
    if (gait == GAIT_IDLE && is_still(motion) && (!walker->plan || walker->plan->kind == PLAN_CHORE))
        motion->flags |= MOTION_RESTING;
    show(walker, step, gait);
    if (walker->requests)
        request(world, walker);
}

// Those who know what they want, and wait to be told whom they touch.
struct party {
    struct walker walkers[SURVEY_WALKERS];
    struct intent intents[SURVEY_WALKERS];
    struct survey survey;
};

static void steer_party(struct world *world, struct party *party)
{
    struct survey *survey = &party->survey;
    survey_finish(survey, &world->grid);
    struct swerve swerves[SURVEY_WALKERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < survey->count; i++) {
        struct walker *walker = &party->walkers[i];
        take_step(world, walker, crowd_step(walker, &survey->near[i], party->intents[i]), party->intents[i].gait);
        if (survey->own[i] && grid_can_swerve(&world->grid.bodies[survey->own[i] - 1], walker->motion))
            swerves[count++] = (struct swerve){survey->own[i] - 1, *walker->motion};
        else
            grid_note(&world->grid, walker->entity);
    }
    grid_swerve(&world->grid, swerves, count);
    survey_begin(survey);
}

// The walker is the party's next.
static void steer(struct world *world, struct party *party, struct walker *walker)
{
    const struct motion *motion = walker->motion;
    struct intent intent = party->intents[party->survey.count] = intent_choose(walker);
    // One that stands firm seldom has to move, so it seldom looks.
    if (intent.gait == GAIT_FIRM && is_still(motion) && !is_turn(world, walker->entity, REVIEW_PERIOD)) {
        if (motion->gait != GAIT_FIRM || (motion->flags & MOTION_RESTING))
            grid_note(&world->grid, walker->entity);
        take_step(world, walker, (struct vec){0, 0}, GAIT_FIRM);
        return;
    }
    survey_add(&party->survey, walker);
    if (survey_is_full(&party->survey))
        steer_party(world, party);
}

struct walkers {
    struct world *world;
    struct party *party;
    const fyrd_entity *entities;
    const struct vec *position;
    const struct unit *unit;
    const struct order *order;
    struct motion *motion;
    struct way *way;
    struct target *target;
    struct pose *pose;
};

// One that stands firm has nothing new to decide until targeting has had its turn.
static bool has_to_decide(const void *span, uint32_t i)
{
    const struct walkers *all = span;
    prefetch_stream(&all->motion[i], sizeof *all->motion);
    bool moves = !is_still(&all->motion[i]), has_looked = is_turn(all->world, all->entities[i], SEARCH_PERIOD);
    return (all->motion[i].gait != GAIT_FIRM) | moves | has_looked;
}

static void fetch_row(const void *span, uint32_t i)
{
    const struct walkers *all = span;
    prefetch(&all->position[i]);
    prefetch(&all->unit[i]);
    prefetch(&all->order[i]);
    prefetch(&all->target[i]);
}

static void fetch_indexes(const void *span, uint32_t i)
{
    const struct walkers *all = span;
    const struct world *world = all->world;
    prefetch(&all->way[i]);
    prefetch(&all->way[i].touches);
    prefetch(&all->pose[i]);
    numbers_fetch(world, &all->unit[i]);
    ecs_fetch_index(world->ecs, fyrd_entity_index(all->order[i].plan));
    ecs_fetch_index(world->ecs, fyrd_entity_index(all->target[i].entity));
    grid_fetch_indexes(&world->grid, tile_of(all->position[i]));
}

static void fetch_values(const void *span, uint32_t i)
{
    const struct walkers *all = span;
    const struct world *world = all->world;
    ecs_fetch_value(world->ecs, fyrd_entity_index(all->order[i].plan), PLAN);
    ecs_fetch_value(world->ecs, fyrd_entity_index(all->target[i].entity), POSITION);
    prefetch(&numbers_of(world, &all->unit[i])[NUMBER_SPEED]);
    grid_fetch_dots(&world->grid, tile_of(all->position[i]));
}

static void take_turn(const void *span, uint32_t i)
{
    const struct walkers *all = span;
    struct world *world = all->world;
    if ((all->motion[i].flags & MOTION_RESTING) && !all->target[i].entity &&
        is_open_at(world, mover_of(&all->unit[i]), all->position[i]) &&
        !is_anything_stirring(world, all->position[i], &all->unit[i]))
        return;
    struct walker *walker = &all->party->walkers[all->party->survey.count];
    // Field by field, since gcc would first clear the whole of it with an instruction that is slow to start.
    walker->world = world;
    walker->entity = all->entities[i];
    walker->position = all->position[i];
    walker->unit = &all->unit[i];
    walker->order = &all->order[i];
    walker->plan = all->order[i].plan ? fyrd_ecs_read(world->ecs, all->order[i].plan, PLAN) : NULL;
    walker->motion = &all->motion[i];
    walker->way = &all->way[i];
    walker->target = &all->target[i];
    walker->pose = &all->pose[i];
    walker->mover = mover_of(&all->unit[i]);
    walker->speed = per_tick(numbers_of(world, &all->unit[i])[NUMBER_SPEED]);
    walker->requests = 0;
    steer(world, all->party, walker);
}

static void steer_part(struct world *world, struct part part)
{
    struct party party;
    survey_begin(&party.survey);
    fyrd_view view = part_split(part, fyrd_view_of(world->ecs, POSITION, UNIT, ORDER, MOTION, WAY, TARGET, POSE));
    while (fyrd_view_next(&view)) {
        const struct walkers all = {.world = world,
                                    .party = &party,
                                    .entities = view.entities,
                                    .position = fyrd_view_read(&view, 0),
                                    .unit = fyrd_view_read(&view, 1),
                                    .order = fyrd_view_read(&view, 2),
                                    .motion = fyrd_view_write(&view, 3),
                                    .way = fyrd_view_write(&view, 4),
                                    .target = fyrd_view_write(&view, 5),
                                    .pose = fyrd_view_write(&view, 6)};
        struct picks picks;
        for (picks_begin(&picks); picks_next_turns(&picks, world, &view, world->tick, STEERING_PERIOD);) {
            picks_keep(&picks, &all, has_to_decide);
            picks_work(&picks, &all, fetch_row, fetch_indexes, fetch_values, take_turn);
        }
    }
    steer_party(world, &party);
}

static void grant_own_guide(struct world *world, fyrd_entity entity, struct vec position, uint32_t requests)
{
    struct way *way = fyrd_ecs_get(world->ecs, entity, WAY);
    if (requests & REQUEST_DROP_OWN_GUIDE)
        way_drop_guide(world, way);
    if (!(requests & REQUEST_OWN_GUIDE))
        return;
    if (way->own_guide)
        nav_extend(world->nav, way->own_guide, position);
    else
        way->own_guide =
            nav_request(world->nav, &(struct nav_request){.mover = mover_of(fyrd_ecs_read(world->ecs, entity, UNIT)),
                                                          .goal = way->own_goal,
                                                          .from = position});
}

// Where the way ends short of an attack's goal, there may be a wall in sight that was not known when it began.
static bool breaks_through(struct world *world, struct plan *plan, struct vec position, uint32_t requests)
{
    // One that has yet to look at the new goal has arrived at the old.
    if (plan->turned_tick && world->tick - plan->turned_tick <= REVIEW_PERIOD)
        return true;
    const struct vec *target = fyrd_ecs_read(world->ecs, plan->target, POSITION);
    bool is_short = plan->kind == PLAN_ATTACK
                        ? target && (requests & REQUEST_GIVE_UP)
                        : plan->kind == PLAN_ATTACK_MOVE && !vec_within(plan->goal, plan->wish, FIXED_ONE);
    if (!is_short || plan->breach)
        return is_short;
    if (target) {
        plan->wish = *target;
        plan->start = position;
    }
    if (!breach_choose(world, plan, position))
        plan->wish = plan->goal; // so that those who come after do not look again
    return plan->breach != 0;
}

static void grant(struct world *world, fyrd_entity entity, uint32_t requests)
{
    struct vec position = *(const struct vec *)fyrd_ecs_read(world->ecs, entity, POSITION);
    if (requests & (REQUEST_DROP_OWN_GUIDE | REQUEST_OWN_GUIDE))
        grant_own_guide(world, entity, position, requests);
    const struct order *order = fyrd_ecs_read(world->ecs, entity, ORDER);
    struct plan *plan = fyrd_ecs_get(world->ecs, order->plan, PLAN);
    if (!plan)
        return;
    if (requests & (REQUEST_ARRIVE | REQUEST_GIVE_UP)) {
        if (breaks_through(world, plan, position, requests))
            ((struct way *)fyrd_ecs_get(world->ecs, entity, WAY))->errand = ERRAND_NONE;
        else
            orders_finish(world, entity, requests & REQUEST_ARRIVE);
        return;
    }
    plan->fighters += (requests & REQUEST_HALT) != 0;
    plan->laggards += (requests & REQUEST_SLOWER) != 0;
    plan->marching &= !(requests & REQUEST_END_MARCH);
    if ((requests & REQUEST_NEW_PLAN_GUIDE) && fyrd_ecs_read(world->ecs, plan->target, POSITION)) {
        plan->goal = *(const struct vec *)fyrd_ecs_read(world->ecs, plan->target, POSITION);
        plan->start = position;
        plan_drop_guide(world, plan);
    }
    if ((requests & REQUEST_PLAN_GUIDE) && plan->guide)
        nav_extend(world->nav, plan->guide, position);
    else if (requests & REQUEST_PLAN_GUIDE)
        plan_request_guide(world, plan, position);
}

void steering_tick(struct world *world)
{
    uint32_t parts = system_parts(world);
    system_run_parts(world, steer_part, parts > 1 ? max_u32(parts, world->unit_count / UNITS_A_PART) : 1);
    gather_resolve(world, grant, 1U << POSITION | 1U << ORDER | 1U << WAY);
}
