// Turning an order for many units into plans.
#include "game/sim/dispatch.h"

#include "game/sim/breaches.h"
#include "game/sim/numbers.h"
#include "game/sim/orders.h"
#include "game/sim/system.h"

// A group keeps formation on the way if it is going this far beyond its own size, and is gathered this closely.
enum { LEAST_MARCH = 3 * FIXED_ONE, GATHERING_MARGIN = 4 * FIXED_ONE };

struct member dispatch_member_of(const struct world *world, fyrd_entity entity, const struct unit *unit, bool queued)
{
    const struct unit_type *type = world_type_of(world, unit);
    return (struct member){.entity = entity,
                           .position = queued ? orders_last_place(world, entity)
                                              : *(const struct vec *)fyrd_ecs_read(world->ecs, entity, POSITION),
                           .radius = type->radius,
                           .speed = per_tick(numbers_lasting(world, unit)[NUMBER_SPEED]),
                           .layer = type->layer,
                           .rank = type->rank};
}

static struct vec centre_of(const struct member *members, uint32_t count)
{
    int64_t x = 0;
    int64_t y = 0;
    for (uint32_t i = 0; i < count; i++) {
        x += members[i].position.x;
        y += members[i].position.y;
    }
    return (struct vec){(fixed)(x / count), (fixed)(y / count)};
}

// Sets what the plan takes from its members. Returns their mean distance from its start.
static fixed measure(const struct world *world, struct plan *plan, const struct member *members, uint32_t count)
{
    struct vec centre = centre_of(members, count);
    struct vec most_central = members[0].position;
    int64_t total_distance = 0;
    fixed least_distance = INT32_MAX;
    plan->pace = INT32_MAX;
    for (uint32_t i = 0; i < count; i++) {
        struct vec offset = vec_sub(members[i].position, centre);
        fixed distance = max_i32(abs_i32(offset.x), abs_i32(offset.y));
        total_distance += distance;
        plan->spread = max_i32(plan->spread, distance);
        plan->pace = min_i32(plan->pace, members[i].speed);
        if (distance < least_distance) {
            least_distance = distance;
            most_central = members[i].position;
        }
    }
    struct nav_mover mover = {.layer = plan->layer, .team = plan->team};
    plan->start = nav_line_clear(world->nav, mover, most_central, centre) ? centre : most_central;
    return (fixed)(total_distance / count);
}

// Makes the plan for one leg, and sets the members' places in it.
static fyrd_entity plan_leg(struct world *world, const struct dispatch *dispatch, struct vec point,
                            struct member *members, uint32_t count)
{
    struct plan plan = {.target = dispatch->target,
                        .goal = point,
                        .wish = point,
                        .kind = (uint8_t)dispatch->kind,
                        .layer = members[0].layer,
                        .team = dispatch->team};
    fixed looseness = measure(world, &plan, members, count);
    if (!dispatch->target) {
        struct nav_mover mover = {.layer = plan.layer, .team = plan.team};
        struct nav_tile reachable =
            nav_nearest_reachable(world->nav, mover, nav_tile_at(plan.start), nav_tile_at(point));
        if (reachable.x != fixed_floor(point.x) || reachable.y != fixed_floor(point.y)) {
            plan.goal = nav_centre(reachable);
            if (plan.kind == PLAN_ATTACK_MOVE)
                breach_choose(world, &plan, plan.start);
        }
    }
    plan.facing = vec_exact_direction(vec_sub(plan.goal, plan.start));
    plan.extent = formation_assign(members, count, dispatch->formation, plan.facing, world->work->scratch);
    plan.marches = count > 1 && plan.pace > 0 && !dispatch->target && looseness <= plan.extent + GATHERING_MARGIN &&
                   !vec_within(plan.start, plan.goal, plan.extent + LEAST_MARCH);
    return plan_create(world, &plan);
}

static void give(struct world *world, fyrd_entity plan, const struct member *members, uint32_t count, bool queued)
{
    for (uint32_t i = 0; i < count; i++)
        (queued ? orders_append : orders_replace)(world, members[i].entity, plan, members[i].place);
}

static void dispatch_party(struct world *world, const struct dispatch *dispatch, struct member *members, uint32_t count)
{
    const struct order *order = fyrd_ecs_read(world->ecs, members[0].entity, ORDER);
    const struct plan *present = dispatch->queued ? fyrd_ecs_read(world->ecs, order->plan, PLAN) : NULL;
    bool extends_patrol = present && present->kind == PLAN_PATROL;

    fyrd_entity out = plan_leg(world, dispatch, dispatch->point, members, count);
    give(world, out, members, count, dispatch->queued);
    if (dispatch->kind != PLAN_PATROL || extends_patrol)
        return;
    const struct plan *plan = fyrd_ecs_read(world->ecs, out, PLAN);
    for (uint32_t i = 0; i < count; i++)
        members[i].position = map_clamp(&world->map, plan_slot(plan, plan->goal, members[i].place));
    give(world, plan_leg(world, dispatch, plan->start, members, count), members, count, true);
}

// A party is the members of one layer that stand in one region, so a trapped unit holds nobody back. Sorting finds
// them in linear time however many there are.
static struct member *sort_into_parties(struct world *world, uint8_t team, struct member *members, uint32_t count)
{
    bool is_one_party = true;
    for (uint32_t i = 0; i < count; i++) {
        struct nav_mover mover = {.layer = members[i].layer, .team = team};
        struct nav_tile tile = nav_tile_at(members[i].position);
        members[i].region = nav_region(world->nav, mover, tile);
        if (!members[i].region)
            members[i].region = nav_region(world->nav, mover, nav_nearest_reachable(world->nav, mover, tile, tile));
        is_one_party &= members[i].region == members[0].region && members[i].layer == members[0].layer;
    }
    if (is_one_party)
        return members;
    struct member *sorted = FYRD_RESERVE(world->work->scratch, struct member, count);
    struct radix_item64 *items = FYRD_RESERVE(world->work->scratch, struct radix_item64, 2 * (size_t)count);
    for (uint32_t i = 0; i < count; i++)
        items[i] = (struct radix_item64){(uint64_t)members[i].layer << 32 | members[i].region, i};
    items = radix_sort64(items, items + count, count);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = members[items[i].payload];
    return sorted;
}

enum refusal dispatch_members(struct world *world, const struct dispatch *dispatch, struct member *members,
                              uint32_t count)
{
    members = sort_into_parties(world, dispatch->team, members, count);
    for (uint32_t first = 0, end; first < count; first = end) {
        for (end = first + 1; end < count; end++)
            if (members[end].region != members[first].region || members[end].layer != members[first].layer)
                break;
        if (!plans_have_room(world, 2))
            return REFUSAL_TOO_MANY_ORDERS;
        dispatch_party(world, dispatch, members + first, end - first);
    }
    return REFUSAL_NONE;
}
