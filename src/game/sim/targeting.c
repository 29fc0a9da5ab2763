// Units pick whom to fight, convert or heal: whom they were told to, or else the nearest that their stance allows.
#include "game/sim/targeting.h"

#include "game/sim/holds.h"
#include "game/sim/memories.h"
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
    struct hunts *hunts;       // where it waits, if it has to search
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

static fixed own_least(const struct unit_type *type, const int32_t *numbers)
{
    return numbers[NUMBER_MIN_RANGE] ? numbers[NUMBER_MIN_RANGE] + type->radius : 0;
}

// A building that has been seen can be attacked from out of its sight.
static bool is_known(const struct world *world, uint32_t team, fyrd_entity entity, struct vec position,
                     int32_t footprint)
{
    if (!footprint)
        return world_team_sees(world, team, position);
    return memory_of(world, team, entity) || world_knows_of(world, team, entity);
}

// Takes `entity` as the target if there is still something to do to it. Returns where it is, or NULL.
static const struct vec *aim_at(const struct world *world, const struct seeker *seeker, fyrd_entity entity)
{
    struct target *target = seeker->target;
    let_be(target);
    const struct unit *other = entity ? fyrd_ecs_read(world->ecs, entity, UNIT) : NULL;
    if (!other || !targeting_allows(world, seeker->unit, other) || !fyrd_ecs_enabled(world->ecs, entity))
        return NULL;
    const struct vec *position = fyrd_ecs_read(world->ecs, entity, POSITION);
    const struct unit_type *kind = world_type_of(world, other);
    if (other->team == seeker->unit->team) {
        const struct health *health = fyrd_ecs_read(world->ecs, entity, HEALTH);
        if (health->points >= numbers_of(world, other)[NUMBER_HIT_POINTS])
            return NULL;
    } else if (!is_known(world, seeker->unit->team, entity, *position, kind->footprint)) {
        return NULL;
    }
    const struct unit_type *type = world_type_of(world, seeker->unit);
    const int32_t *numbers = numbers_of(world, seeker->unit);
    fixed width = kind->footprint ? BUILDING_MARGIN : kind->radius, least = own_least(type, numbers);
    target->entity = entity;
    target->footprint = (uint8_t)kind->footprint;
    target->reach = numbers[NUMBER_RANGE] + type->radius + width;
    target->least = least ? least + width : 0;
    target->is_near = target_in_reach(target, target_point(target, *position, seeker->position), seeker->position);
    return position;
}

uint32_t targeting_arrows(const struct world *world, fyrd_entity building)
{
    const struct unit_type *type = world_type_of(world, fyrd_ecs_read(world->ecs, building, UNIT));
    return min_u32((uint32_t)type->arrows + hold_of(world, building).archers, MOST_ARROWS);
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

static struct search search_from(const struct world *world, const struct seeker *seeker, fixed sight)
{
    const struct unit_type *type = world_type_of(world, seeker->unit);
    const int32_t *numbers = numbers_of(world, seeker->unit);
    return (struct search){.seeker = seeker->entity,
                           .unit = seeker->unit,
                           .position = seeker->position,
                           .reach = numbers[NUMBER_RANGE] + type->radius,
                           .sight = sight,
                           .least = own_least(type, numbers),
                           .splash = numbers[NUMBER_SPLASH],
                           .finds_ships = strikes_ships(type),
                           .scatters = strikes_ships(type)};
}

fyrd_entity targeting_for_arrow(const struct world *world, fyrd_entity building, uint32_t arrow)
{
    const struct seeker seeker = {.entity = building,
                                  .position = *(const struct vec *)fyrd_ecs_read(world->ecs, building, POSITION),
                                  .unit = fyrd_ecs_read(world->ecs, building, UNIT)};
    struct search search = search_from(world, &seeker, 0);
    search.salt = arrow;
    return search_enemy_unit(world, &search);
}

// Those who strike from close by cannot all get at one piece of wall, so each takes the nearest.
static fyrd_entity search_breach(const struct world *world, const struct seeker *seeker, const struct plan *plan)
{
    if (world_type_of(world, seeker->unit)->projectile)
        return plan->breach;
    struct search search = search_from(world, seeker, 2 * FIXED_ONE);
    search.finds_walls = true;
    fyrd_entity wall = search_enemy_building(world, &search);
    return wall ? wall : plan->breach;
}

static bool is_at_breach(const struct world *world, const struct seeker *seeker, const struct plan *plan, fixed sight)
{
    const struct vec *breach = plan && plan->breach ? fyrd_ecs_read(world->ecs, plan->breach, POSITION) : NULL;
    return breach && vec_within(*breach, seeker->position, max_i32(sight, own_reach(world, seeker->unit)));
}

// A unit that is looking for a new target.
struct hunt {
    struct seeker seeker;
    const struct plan *plan;
    struct search search;
    struct scan scan;
    fyrd_entity found;
    bool pursues, seeks_units;
};

enum { HUNTS_AT_ONCE = 16 };

struct hunts {
    uint32_t count;
    struct hunt items[HUNTS_AT_ONCE];
};

static fyrd_entity search_best(const struct world *world, struct hunt *hunt)
{
    const struct seeker *seeker = &hunt->seeker;
    const struct plan *plan = hunt->plan;
    const struct unit_type *type = world_type_of(world, seeker->unit);
    struct search *search = &hunt->search;
    fyrd_entity found = hunt->scan.rows ? search_scanned(world, search, &hunt->scan) : 0;
    if (!found && type->fights && is_at_breach(world, seeker, plan, search->sight))
        found = search_breach(world, seeker, plan);
    if (!found && type->fights)
        found = search_enemy_building(world, search);
    if (!found && hunt->seeks_units && search->least && search->sight) {
        // One that is too near to shoot at is something to back away from.
        search->sight = search->reach = search->least;
        search->least = search->splash = 0;
        found = search_enemy_unit(world, search);
    }
    if (!found && seeker->faith) {
        search->finds_ships = false;
        found = search_wounded_friend(world, search);
    }
    return found;
}

static void end_hunt(const struct world *world, const struct hunt *hunt)
{
    struct target *target = hunt->seeker.target;
    const struct vec *position = aim_at(world, &hunt->seeker, hunt->found);
    const struct vec *post = position && hunt->pursues ? post_of(world, &hunt->seeker, hunt->plan) : NULL;
    if (post && !vec_within(*position, *post, LEASH + target->reach) && !target->is_near)
        let_be(target);
}

// Each step fetches for the next.
static void run_hunts(const struct world *world, struct hunts *hunts)
{
    struct hunt *const first = hunts->items, *const end = first + hunts->count;
    for (struct hunt *hunt = first; hunt < end; hunt++)
        if (hunt->seeks_units)
            search_scan(world, &hunt->search, &hunt->scan);
    for (struct hunt *hunt = first; hunt < end; hunt++)
        search_fetch_bodies(world, &hunt->scan);
    for (struct hunt *hunt = first; hunt < end; hunt++)
        hunt->found = search_best(world, hunt);
    for (struct hunt *hunt = first; hunt < end; hunt++) {
        ecs_fetch_value(world->ecs, fyrd_entity_index(hunt->found), UNIT);
        ecs_fetch_value(world->ecs, fyrd_entity_index(hunt->found), POSITION);
    }
    for (struct hunt *hunt = first; hunt < end; hunt++)
        end_hunt(world, hunt);
    hunts->count = 0;
}

static void begin_hunt(const struct world *world, const struct seeker *seeker, const struct plan *plan,
                       bool was_fighting)
{
    const struct unit_type *type = world_type_of(world, seeker->unit);
    struct hunt *hunt = &seeker->hunts->items[seeker->hunts->count++];
    hunt->seeker = *seeker;
    hunt->plan = plan;
    hunt->pursues = may_pursue(world, seeker);
    hunt->seeks_units =
        type->fights ? !type_has(type, TRAIT_WRECKER) : seeker->faith && world->tick >= seeker->faith->full_at;
    // One that is in a fight already looks twice as far, among the enemies that its friends see.
    fixed sight = hunt->pursues ? fixed_from_int(numbers_of(world, seeker->unit)[NUMBER_SIGHT]) << was_fighting : 0;
    hunt->search = search_from(world, seeker, sight);
    hunt->scan.rows = 0;
    search_fetch_planes(world, &hunt->search, &hunt->scan);
    if (seeker->hunts->count == HUNTS_AT_ONCE)
        run_hunts(world, seeker->hunts);
}

// A building can wait while there are units to fight, a spent monk has nothing to say to an enemy, and friends may
// have come under a stone-thrower's aim.
static bool is_worth_keeping(const struct world *world, const struct seeker *seeker)
{
    const struct target *target = seeker->target;
    if (target->footprint)
        return type_has(world_type_of(world, seeker->unit), TRAIT_WRECKER) &&
               !is_turn(world, seeker->entity, REVIEW_PERIOD);
    const struct unit *other = fyrd_ecs_read(world->ecs, target->entity, UNIT);
    if (seeker->faith)
        return other->team == seeker->unit->team || world->tick >= seeker->faith->full_at;
    return !world->players[other->seat].defeated && !numbers_of(world, seeker->unit)[NUMBER_SPLASH];
}

static void choose_freely(const struct world *world, const struct seeker *seeker, const struct plan *plan)
{
    struct target *target = seeker->target;
    bool was_fighting = target->entity && !seeker->faith;
    const struct vec *position = aim_at(world, seeker, target->entity);
    if (position && !target->is_near && seeker->order && !is_turn(world, seeker->entity, REVIEW_PERIOD))
        return;
    if (target->is_near && is_worth_keeping(world, seeker))
        return;
    begin_hunt(world, seeker, plan, was_fighting);
}

static void choose_as_told(const struct world *world, const struct seeker *seeker, const struct plan *plan)
{
    if (aim_at(world, seeker, plan->target) && plan->breach && !seeker->target->is_near && !seeker->faith &&
        !aim_at(world, seeker, search_breach(world, seeker, plan)))
        aim_at(world, seeker, plan->target);
}

static void choose_for_building(const struct world *world, const struct seeker *seeker)
{
    if (!targeting_arrows(world, seeker->entity))
        let_be(seeker->target);
    else if (seeker->unit->stance == STANCE_HOLD_FIRE)
        aim_at(world, seeker, seeker->target->entity); // it has a target only if it was told to
    else
        choose_freely(world, seeker, NULL);
}

static void choose(const struct world *world, const struct seeker *seeker)
{
    if (!seeker->order) {
        choose_for_building(world, seeker);
        return;
    }
    const struct plan *plan = seeker->order->plan ? fyrd_ecs_read(world->ecs, seeker->order->plan, PLAN) : NULL;
    bool is_busy = plan && (plan->kind == PLAN_MOVE || plan->kind == PLAN_FOLLOW || plan->kind == PLAN_CHORE);
    if (plan && plan->kind == PLAN_ATTACK)
        choose_as_told(world, seeker, plan);
    else if (is_busy || seeker->unit->stance == STANCE_HOLD_FIRE ||
             (seeker->faith && hold_of(world, seeker->entity).relics))
        let_be(seeker->target);
    else
        choose_freely(world, seeker, plan);
}

struct seekers {
    const struct world *world;
    const fyrd_entity *entities;
    struct target *target;
    const struct vec *position;
    const struct unit *unit;
    const struct order *order; // these two may be NULL
    const struct faith *faith;
    struct hunts *hunts;
};

static void fetch_row(const void *span, uint32_t i)
{
    const struct seekers *all = span;
    prefetch(&all->target[i]);
    prefetch(&all->target[i].footprint);
    prefetch(&all->position[i]);
    prefetch(&all->unit[i]);
    if (all->order)
        prefetch(&all->order[i]);
}

static void fetch_indexes(const void *span, uint32_t i)
{
    const struct seekers *all = span;
    numbers_fetch(all->world, &all->unit[i]);
    ecs_fetch_index(all->world->ecs, fyrd_entity_index(all->target[i].entity));
    if (all->order)
        ecs_fetch_index(all->world->ecs, fyrd_entity_index(all->order[i].plan));
}

static void fetch_values(const void *span, uint32_t i)
{
    const struct seekers *all = span;
    const struct world *world = all->world;
    ecs_fetch_value(world->ecs, fyrd_entity_index(all->target[i].entity), UNIT);
    ecs_fetch_value(world->ecs, fyrd_entity_index(all->target[i].entity), POSITION);
    if (all->order)
        ecs_fetch_value(world->ecs, fyrd_entity_index(all->order[i].plan), PLAN);
    prefetch(&numbers_of(world, &all->unit[i])[NUMBER_RANGE]);
    struct tile tile = tile_of(all->position[i]);
    prefetch(&world->vision.seen[all->unit[i].team][map_index(&world->map, tile.x, tile.y) / 64]);
}

static void take_turn(const void *span, uint32_t i)
{
    const struct seekers *all = span;
    choose(all->world,
           &(struct seeker){all->entities[i], all->position[i], &all->unit[i], &all->target[i],
                            all->order ? &all->order[i] : NULL, all->faith ? &all->faith[i] : NULL, all->hunts});
}

static void target_part(struct world *world, struct part part)
{
    struct hunts hunts;
    hunts.count = 0;
    fyrd_view view =
        part_split(part, fyrd_view_of(world->ecs, TARGET, POSITION, UNIT, FYRD_OPTIONAL(ORDER), FYRD_OPTIONAL(FAITH)));
    while (fyrd_view_next(&view)) {
        const struct seekers all = {.world = world,
                                    .entities = view.entities,
                                    .target = fyrd_view_write(&view, 0),
                                    .position = fyrd_view_read(&view, 1),
                                    .unit = fyrd_view_read(&view, 2),
                                    .order = fyrd_view_read(&view, 3),
                                    .faith = fyrd_view_read(&view, 4),
                                    .hunts = &hunts};
        struct picks picks;
        for (picks_begin(&picks); picks_next_turns(&picks, world, &view, world->tick, SEARCH_PERIOD);)
            picks_work(&picks, &all, fetch_row, fetch_indexes, fetch_values, take_turn);
    }
    run_hunts(world, &hunts);
}

void targeting_tick(struct world *world)
{
    system_run(world, target_part);
}
