// Chores: giving them, getting to them, and taking their steps.
#include "game/sim/chores.h"

#include "game/sim/orders.h"
#include "game/sim/plots.h"
#include "game/sim/walker.h"

enum {
    TOUCHING = FIXED_ONE / 4,
    SHIPS_BERTH = FIXED_ONE * 5 / 4, // a ship keeps a tile off every edge
    JOSTLING = FIXED_HALF,           // one at work goes on with it when nudged this far
    OVER_SHOULDERS = FIXED_ONE,      // one that others keep from its place works from this much further off
    NEW_ERRAND = 2 * FIXED_ONE,      // a point that has moved further is another
    // Steering turns without progress.
    PATIENCE_AT_THE_PLACE = TURNS_A_SECOND / 2,
    PATIENCE_WHEN_BARRED = 8 * TURNS_A_SECOND,
    PATIENCE_IN_A_QUEUE = 30 * TURNS_A_SECOND,
};

static chore_step *const steps[CHORE_KIND_COUNT] = {
    [CHORE_GATHER] = gathering_step, [CHORE_BUILD] = building_step, [CHORE_DELIVER] = delivering_step,
    [CHORE_TRADE] = trading_step,    [CHORE_ENTER] = entering_step, [CHORE_FERRY] = ferrying_step,
    [CHORE_UNLOAD] = unloading_step, [CHORE_RELIC] = relic_step,    [CHORE_BOMBARD] = bombarding_step,
    [CHORE_SCOUT] = exploring_step,
};

enum refusal chores_assign(struct world *world, struct chore_order order, const fyrd_entity *units, uint32_t count)
{
    if (!count)
        return REFUSAL_NO_UNITS;
    if (!plans_have_room(world, 1))
        return REFUSAL_TOO_MANY_ORDERS;
    enum refusal refusal = REFUSAL_NONE;
    fyrd_entity plan = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (order.queued && !orders_have_room(world, units[i], 1)) {
            refusal = REFUSAL_QUEUE_FULL;
            continue;
        }
        const struct unit *unit = fyrd_ecs_read(world->ecs, units[i], UNIT);
        if (!plan)
            plan = plan_create(world, &(struct plan){.target = order.target,
                                                     .goal = order.spot,
                                                     .start = order.spot,
                                                     .facing = {FIXED_ONE, 0},
                                                     .kind = PLAN_CHORE,
                                                     .chore = (uint8_t)order.kind,
                                                     .layer = unit->layer,
                                                     .team = unit->team});
        (order.queued ? orders_append : orders_replace)(world, units[i], plan, (struct vec){0, 0});
    }
    return refusal;
}

static struct vec nearest_in_square(struct vec centre, fixed half_side, struct vec point)
{
    return (struct vec){clamp_i32(point.x, centre.x - half_side, centre.x + half_side),
                        clamp_i32(point.y, centre.y - half_side, centre.y + half_side)};
}

uint32_t hand_region(const struct hand *hand)
{
    return nav_region(hand->world->nav, mover_of(hand->unit), nav_tile_at(hand->position));
}

// A square of less than a tile is a point, which is walked to. Any other is stood beside.
static bool choose_goal(const struct hand *hand, fixed radius)
{
    struct chore *chore = hand->chore;
    struct nav_mover mover = mover_of(hand->unit);
    if (chore->half_side < FIXED_HALF) {
        struct nav_tile wanted = nav_tile_at(chore->centre);
        struct nav_tile tile = nav_nearest_reachable(hand->world->nav, mover, nav_tile_at(hand->position), wanted);
        chore->goal = tile.x == wanted.x && tile.y == wanted.y ? chore->centre : nav_centre(tile);
        return vec_within(chore->goal, chore->centre, chore->half_side + chore->reach + radius + OVER_SHOULDERS);
    }
    struct tile tile;
    struct tile_box box = plot_of(chore->centre, (2 * chore->half_side + FIXED_HALF) >> FIXED_BITS);
    if (!plot_beside(hand->world, mover, box, hand->position, hand_region(hand), &tile))
        return false;
    fixed room = max_i32(0, FIXED_HALF - radius - FIXED_ONE / 16);
    chore->goal =
        nearest_in_square(tile_centre(tile), room, nearest_in_square(chore->centre, chore->half_side, hand->position));
    return true;
}

enum approach hand_approach(const struct hand *hand, struct vec centre, fixed half_side, fixed reach)
{
    struct world *world = hand->world;
    struct chore *chore = hand->chore;
    struct way *way = fyrd_ecs_get(world->ecs, hand->entity, WAY);
    const struct motion *motion = fyrd_ecs_read(world->ecs, hand->entity, MOTION);
    reach = max_i32(reach, TOUCHING) + (hand->unit->layer == LAYER_SHIP ? SHIPS_BERTH : 0);
    bool has_moved = centre.x != chore->centre.x || centre.y != chore->centre.y || half_side != chore->half_side;
    bool is_new =
        !chore->reach || (has_moved && (half_side >= FIXED_HALF || !vec_within(centre, chore->centre, NEW_ERRAND)));
    bool was_there = chore->is_there && !is_new;
    chore->centre = centre;
    chore->half_side = half_side;
    chore->reach = reach;

    // The first step toward a place is never also the first at it, or orders given on every tick would hurry the work.
    bool is_walking = way->errand == ERRAND_CHORE && !is_new;
    bool is_held_up = is_walking && way->stalled >= PATIENCE_AT_THE_PLACE;
    fixed slack = is_held_up ? OVER_SHOULDERS : was_there ? OVER_SHOULDERS + JOSTLING : 0;
    chore->is_there = !is_new && vec_within(nearest_in_square(centre, half_side, hand->position), hand->position,
                                            reach + motion->radius + slack);
    if (chore->is_there)
        return APPROACH_THERE;
    if (is_walking && (way->barred >= PATIENCE_WHEN_BARRED || way->stalled >= PATIENCE_IN_A_QUEUE)) {
        chore->reach = 0;
        return APPROACH_STUCK;
    }
    if (motion->flags & MOTION_RESTING)
        grid_edit_motion(world, hand->entity)->flags &= (uint8_t)~MOTION_RESTING;
    if (is_new)
        way->errand = ERRAND_NONE;
    bool needs_goal =
        is_new || was_there || has_moved || is_held_up || !is_open_at(world, mover_of(hand->unit), chore->goal);
    if (needs_goal && !choose_goal(hand, motion->radius)) {
        chore->reach = 0;
        return APPROACH_STUCK;
    }
    struct pose *pose = fyrd_ecs_get(world->ecs, hand->entity, POSE);
    if (pose->activity != ACTIVITY_WALK)
        pose_begin(pose, ACTIVITY_IDLE, world->tick);
    return APPROACH_GOING;
}

enum approach hand_approach_entity(const struct hand *hand, fyrd_entity entity)
{
    const struct world *world = hand->world;
    struct vec position = *(const struct vec *)fyrd_ecs_read(world->ecs, entity, POSITION);
    const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
    const struct wild *wild = unit ? NULL : fyrd_ecs_read(world->ecs, entity, WILD);
    const struct unit_type *type = unit ? world_type_of(world, unit) : wild ? &world->rules->types[wild->type] : NULL;
    if (!type)
        return APPROACH_STUCK;
    if (type->footprint)
        return hand_approach(hand, position, type->footprint * FIXED_HALF, TOUCHING);
    bool spans_the_shore = type->layer == LAYER_SHIP && hand->unit->layer != LAYER_SHIP;
    return hand_approach(hand, position, 0, type->radius + TOUCHING + (spans_the_shore ? SHIPS_BERTH : 0));
}

void hand_show(const struct hand *hand, enum activity activity)
{
    struct pose *pose = fyrd_ecs_get(hand->world->ecs, hand->entity, POSE);
    struct vec way = vec_sub(hand->chore->centre, hand->position);
    pose_begin(pose, activity, hand->world->tick);
    pose->active_tick = hand->world->tick;
    if (way.x || way.y)
        pose->facing = facing_of(way);
}

void hand_turn_to(const struct hand *hand, enum chore_kind kind, fyrd_entity target, struct vec spot)
{
    *hand->chore = (struct chore){.kind = (uint8_t)kind, .target = target, .spot = spot};
}

bool hand_has_more_orders(const struct hand *hand)
{
    const struct queue *queue = fyrd_ecs_read(hand->world->ecs, hand->entity, QUEUE);
    return queue && queue->count;
}

static void take_step(struct world *world, fyrd_entity entity, uint32_t what)
{
    (void)what;
    // An earlier step of this tick may have ended the chore.
    struct chore *chore = fyrd_ecs_get(world->ecs, entity, CHORE);
    if (!chore || !chore->kind)
        return;
    const struct hand hand = {world, entity, *(const struct vec *)fyrd_ecs_read(world->ecs, entity, POSITION),
                              fyrd_ecs_read(world->ecs, entity, UNIT), chore};
    if (!world->players[hand.unit->seat].defeated && steps[chore->kind](&hand))
        return;
    struct pose *pose = fyrd_ecs_get(world->ecs, entity, POSE);
    if (pose->activity != ACTIVITY_WALK)
        pose_begin(pose, ACTIVITY_IDLE, world->tick);
    orders_finish(world, entity, false);
}

// One that is heading nowhere does not wait for its turn, so that an order is obeyed at once.
void chores_tick(struct world *world)
{
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, CHORE);
    while (fyrd_view_next(&view)) {
        const struct chore *chore = fyrd_view_read(&view, 0);
        for (uint32_t i = 0; i < view.count; i++)
            if (is_turn(world, view.entities[i], CHORE_PERIOD) || !chore[i].reach)
                gather(world, view.entities[i], 0);
    }
    gather_resolve(world, take_step, 1U << POSITION | 1U << UNIT);
}
