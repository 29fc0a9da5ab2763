// Units pick whom to fight, convert or heal: whom they were told to, or else the nearest that their stance allows.
#include "game/sim/targeting.h"

#include "game/sim/numbers.h"
#include "game/sim/search.h"
#include "game/sim/system.h"

// How far a defensive unit strays from its post, or a guard from its charge.
enum { LEASH = 5 * FIXED_ONE };

struct seeker {
    fyrd_entity entity;
    struct vec position;
    const struct unit *unit;
    struct target *target;
    const struct order *order; // NULL for a building
    const struct faith *faith; // NULL but for a monk
};

static bool strikes_ships(const struct unit_type *type)
{
    return type->projectile || type->has_faith || type->layer == LAYER_SHIP;
}

bool targeting_allows(const struct world *world, const struct unit *unit, const struct unit *other)
{
    const struct unit_type *type = world_type_of(world, unit);
    bool is_building = world_type_of(world, other)->footprint != 0;
    if (other->team == unit->team)
        return type->base[NUMBER_HEALING] > 0 && type->has_faith && other != unit && !is_building &&
               other->layer != LAYER_SHIP;
    if (other->layer == LAYER_SHIP && !strikes_ships(type))
        return false;
    return type->fights || (type->has_faith && !is_building);
}

static fixed own_reach(const struct world *world, const struct unit *unit)
{
    return numbers_of(world, unit)[NUMBER_RANGE] + world_type_of(world, unit)->radius;
}

static void let_be(struct target *target)
{
    target->entity = 0;
    target->is_near = false;
}

// Takes `entity` as the target if there is still something to do to it. Returns where it is, or NULL.
static const struct vec *aim_at(const struct world *world, const struct seeker *seeker, fyrd_entity entity)
{
    let_be(seeker->target);
    const struct unit *other = entity ? fyrd_ecs_read(world->ecs, entity, UNIT) : NULL;
    if (!other || !targeting_allows(world, seeker->unit, other))
        return NULL;
    const struct vec *position = fyrd_ecs_read(world->ecs, entity, POSITION);
    if (other->team == seeker->unit->team) {
        const struct health *health = fyrd_ecs_read(world->ecs, entity, HEALTH);
        if (health->points >= numbers_of(world, other)[NUMBER_HIT_POINTS])
            return NULL;
    } else if (!world_team_sees(world, seeker->unit->team, *position)) {
        return NULL;
    }
    seeker->target->entity = entity;
    seeker->target->reach = own_reach(world, seeker->unit) + world_type_of(world, other)->radius;
    seeker->target->is_near = vec_within(*position, seeker->position, seeker->target->reach);
    return position;
}

bool targeting_aim_building(struct world *world, fyrd_entity building, fyrd_entity target)
{
    struct seeker seeker = {.position = *(const struct vec *)fyrd_ecs_read(world->ecs, building, POSITION),
                            .unit = fyrd_ecs_read(world->ecs, building, UNIT),
                            .target = fyrd_ecs_get(world->ecs, building, TARGET)};
    return seeker.target && world_type_of(world, seeker.unit)->footprint && aim_at(world, &seeker, target);
}

// Where the unit is tied to, if it is.
static const struct vec *post_of(const struct world *world, const struct seeker *seeker, const struct plan *plan)
{
    if (plan)
        return plan->kind == PLAN_GUARD ? fyrd_ecs_read(world->ecs, plan->target, POSITION) : NULL;
    return seeker->unit->stance == STANCE_DEFENSIVE ? &seeker->order->place : NULL;
}

static bool may_pursue(const struct world *world, const struct seeker *seeker)
{
    return seeker->order && seeker->unit->stance != STANCE_STAND_GROUND && world->tick >= seeker->target->shunned_until;
}

static fyrd_entity search_best(const struct world *world, const struct seeker *seeker, fixed sight)
{
    const struct unit_type *type = world_type_of(world, seeker->unit);
    struct search search = {.seeker = seeker->entity,
                            .unit = seeker->unit,
                            .position = seeker->position,
                            .reach = own_reach(world, seeker->unit),
                            .sight = sight,
                            .finds_ships = strikes_ships(type),
                            .scatters = strikes_ships(type)};
    fyrd_entity found = 0;
    if (type->fights || (seeker->faith && world->tick >= seeker->faith->full_at))
        found = search_enemy_unit(world, &search);
    if (!found && type->fights)
        found = search_enemy_building(world, &search);
    if (!found && seeker->faith) {
        search.finds_ships = false;
        found = search_wounded_friend(world, &search);
    }
    return found;
}

static void choose_freely(const struct world *world, const struct seeker *seeker, const struct plan *plan)
{
    struct target *target = seeker->target;
    bool was_fighting = target->entity && !seeker->faith;
    const struct vec *position = aim_at(world, seeker, target->entity);
    if (position && !target->is_near && seeker->order && !is_turn(world, seeker->entity, REVIEW_PERIOD))
        return;
    if (target->is_near) {
        // A building can wait while there are units to fight, and a spent monk has nothing to say to an enemy.
        const struct unit *other = fyrd_ecs_read(world->ecs, target->entity, UNIT);
        bool is_spent = seeker->faith && other->team != seeker->unit->team && world->tick < seeker->faith->full_at;
        if (!is_spent && !world_type_of(world, other)->footprint)
            return;
    }
    bool pursues = may_pursue(world, seeker);
    // One that is in a fight already looks twice as far, among the enemies that its friends see.
    fixed sight = pursues ? fixed_from_int(numbers_of(world, seeker->unit)[NUMBER_SIGHT]) << was_fighting : 0;
    position = aim_at(world, seeker, search_best(world, seeker, sight));
    const struct vec *post = position && pursues ? post_of(world, seeker, plan) : NULL;
    if (post && !vec_within(*position, *post, LEASH + target->reach) && !target->is_near)
        let_be(target);
}

static void choose(const struct world *world, const struct seeker *seeker)
{
    const struct plan *plan =
        seeker->order && seeker->order->plan ? fyrd_ecs_read(world->ecs, seeker->order->plan, PLAN) : NULL;
    if (plan && plan->kind == PLAN_ATTACK)
        aim_at(world, seeker, plan->target);
    else if (!seeker->order && seeker->unit->stance == STANCE_HOLD_FIRE)
        aim_at(world, seeker, seeker->target->entity); // a building has a target only if it was told to
    else if (seeker->unit->stance == STANCE_HOLD_FIRE ||
             (plan && (plan->kind == PLAN_MOVE || plan->kind == PLAN_FOLLOW || plan->kind == PLAN_CHORE)))
        let_be(seeker->target);
    else
        choose_freely(world, seeker, plan);
}

static void target_part(struct world *world, struct part part)
{
    fyrd_view view =
        part_split(part, fyrd_view_of(world->ecs, TARGET, POSITION, UNIT, FYRD_OPTIONAL(ORDER), FYRD_OPTIONAL(FAITH)));
    while (fyrd_view_next(&view)) {
        struct target *target = fyrd_view_write(&view, 0);
        const struct vec *position = fyrd_view_read(&view, 1);
        const struct unit *unit = fyrd_view_read(&view, 2);
        const struct order *order = fyrd_view_read(&view, 3);
        const struct faith *faith = fyrd_view_read(&view, 4);
        for (struct turns turns = {0}; turns_next(&turns, world, &view, SEARCH_PERIOD);) {
            uint32_t i = turns.row;
            choose(world, &(struct seeker){view.entities[i], position[i], &unit[i], &target[i],
                                           order ? &order[i] : NULL, faith ? &faith[i] : NULL});
        }
    }
}

void targeting_tick(struct world *world)
{
    system_run(world, target_part);
}
