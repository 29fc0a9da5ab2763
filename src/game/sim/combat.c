// Weapons: a wind-up, then the blow or the shot, then the recovery.
#include "game/sim/blows.h"
#include "game/sim/numbers.h"
#include "game/sim/projectiles.h"
#include "game/sim/system.h"
#include "game/sim/targeting.h"

enum {
    BLOW_FOLLOWS = FIXED_ONE, // a target that has got this far out of reach during the wind-up is missed
};

struct fighter {
    fyrd_entity entity;
    struct vec position;
    const struct unit *unit;
    const struct target *target;
    struct weapon *weapon;
    struct pose *pose;
};

// Where the fighter's target is, if it is an enemy no more than `slack` out of reach; or NULL.
static const struct vec *enemy_in_reach(const struct world *world, const struct fighter *fighter, fixed slack)
{
    const struct vec *position = fyrd_ecs_read(world->ecs, fighter->target->entity, POSITION);
    if (!position || !vec_within(target_point(fighter->target, *position, fighter->position), fighter->position,
                                 fighter->target->reach + slack))
        return NULL;
    const struct unit *victim = fyrd_ecs_read(world->ecs, fighter->target->entity, UNIT);
    bool is_exposed = victim && fyrd_ecs_enabled(world->ecs, fighter->target->entity);
    return is_exposed && victim->team != fighter->unit->team ? position : NULL;
}

static void wind_up(struct world *world, const struct fighter *fighter, uint32_t ticks)
{
    const struct vec *enemy = enemy_in_reach(world, fighter, 0);
    if (!enemy || (world_type_of(world, fighter->unit)->set_up_time && !rig_is_ready(world, fighter->entity))) {
        fighter->weapon->due = world->tick + STEERING_PERIOD;
        return;
    }
    *fighter->pose = (struct pose){.since = world->tick,
                                   .active_tick = world->tick,
                                   .activity = ACTIVITY_ATTACK,
                                   .facing = facing_of(vec_sub(*enemy, fighter->position))};
    fighter->weapon->swing = SWING_WIND_UP;
    fighter->weapon->due = world->tick + ticks;
}

static void advance(struct world *world, const struct fighter *fighter)
{
    struct weapon *weapon = fighter->weapon;
    uint32_t wind_up_ticks = ticks_from_seconds(world_type_of(world, fighter->unit)->wind_up);
    bool uninterrupted = fighter->pose->activity == ACTIVITY_ATTACK;
    if (weapon->swing == SWING_WIND_UP && uninterrupted) {
        uint32_t reload = ticks_from_seconds(numbers_of(world, fighter->unit)[NUMBER_RELOAD]);
        uint32_t rest = max_u32(reload, wind_up_ticks + 1) - wind_up_ticks;
        if (enemy_in_reach(world, fighter, BLOW_FOLLOWS)) {
            gather(world, fighter->entity, fyrd_entity_index(fighter->target->entity));
            weapon->ready = world->tick + rest;
            fighter->pose->active_tick = world->tick;
        }
        weapon->swing = SWING_RECOVERY;
        weapon->due = world->tick + min_u32(wind_up_ticks, rest);
        return;
    }
    if (uninterrupted)
        pose_begin(fighter->pose, ACTIVITY_IDLE, world->tick);
    weapon->swing = SWING_NONE;
    weapon->due = weapon->ready;
    if (world->tick >= weapon->ready)
        wind_up(world, fighter, wind_up_ticks);
}

struct fighters {
    struct world *world;
    uint32_t tick;
    const fyrd_entity *entities;
    struct weapon *weapon;
    const struct target *target;
    const struct vec *position;
    const struct unit *unit;
    struct pose *pose;
};

static bool is_due(const void *span, uint32_t i)
{
    const struct fighters *all = span;
    prefetch_stream(&all->weapon[i], sizeof *all->weapon);
    return all->weapon[i].due <= all->tick;
}

// A target comes in reach only on the unit's turn, so a weapon with none waits for that.
static bool engages_or_waits(const void *span, uint32_t i)
{
    const struct fighters *all = span;
    prefetch_stream(&all->target[i], sizeof *all->target);
    bool engages = (all->target[i].is_near | all->weapon[i].swing) != 0;
    uint32_t next_turn =
        all->tick + STEERING_PERIOD - (phase_of(all->world, all->entities[i]) + all->tick) % STEERING_PERIOD;
    all->weapon[i].due = engages ? all->weapon[i].due : next_turn;
    return engages;
}

static void fetch_row(const void *span, uint32_t i)
{
    const struct fighters *all = span;
    prefetch(&all->target[i]);
    prefetch(&all->position[i]);
    prefetch(&all->unit[i]);
    prefetch(&all->pose[i]);
}

static void fetch_indexes(const void *span, uint32_t i)
{
    const struct fighters *all = span;
    numbers_fetch(all->world, &all->unit[i]);
    ecs_fetch_index(all->world->ecs, fyrd_entity_index(all->target[i].entity));
}

static void fetch_values(const void *span, uint32_t i)
{
    const struct fighters *all = span;
    ecs_fetch_value(all->world->ecs, fyrd_entity_index(all->target[i].entity), POSITION);
    ecs_fetch_value(all->world->ecs, fyrd_entity_index(all->target[i].entity), UNIT);
    prefetch(&numbers_of(all->world, &all->unit[i])[NUMBER_RELOAD]);
}

static void fight(const void *span, uint32_t i)
{
    const struct fighters *all = span;
    advance(all->world, &(struct fighter){all->entities[i], all->position[i], &all->unit[i], &all->target[i],
                                          &all->weapon[i], &all->pose[i]});
}

static void fight_part(struct world *world, struct part part)
{
    fyrd_view view = part_split(part, fyrd_view_of(world->ecs, WEAPON, TARGET, POSITION, UNIT, POSE));
    while (fyrd_view_next(&view)) {
        const struct fighters all = {.world = world,
                                     .tick = world->tick,
                                     .entities = view.entities,
                                     .weapon = fyrd_view_write(&view, 0),
                                     .target = fyrd_view_read(&view, 1),
                                     .position = fyrd_view_read(&view, 2),
                                     .unit = fyrd_view_read(&view, 3),
                                     .pose = fyrd_view_write(&view, 4)};
        struct picks picks;
        for (picks_begin(&picks); picks_next_where(&picks, &all, view.count, is_due);) {
            picks_keep(&picks, &all, engages_or_waits);
            picks_work(&picks, &all, fetch_row, fetch_indexes, fetch_values, fight);
        }
    }
}

// The first arrow is for the building's target, and each of the others for any enemy in reach.
static void loose_volley(struct world *world, fyrd_entity building, fyrd_entity target)
{
    for (uint32_t arrow = 1, count = targeting_arrows(world, building); arrow < count; arrow++) {
        fyrd_entity other = targeting_for_arrow(world, building, arrow);
        world->tally.attacks +=
            projectile_launch(world, (struct shot){building, other ? other : target, .arrow = arrow});
    }
}

static void strike(struct world *world, fyrd_entity attacker, uint32_t what)
{
    (void)what;
    const struct unit *unit = fyrd_ecs_read(world->ecs, attacker, UNIT);
    const struct unit_type *type = world_type_of(world, unit);
    fyrd_entity target = ((const struct target *)fyrd_ecs_read(world->ecs, attacker, TARGET))->entity;
    if (!type->projectile) {
        unit_hurt(world, target, unit_blow(world, unit, fyrd_ecs_read(world->ecs, target, UNIT)));
    } else if (!projectile_launch(world, (struct shot){attacker, .target = target})) {
        // The air is full: the shot is not spent, and the unit draws again.
        ((struct weapon *)fyrd_ecs_get(world->ecs, attacker, WEAPON))->ready = world->tick;
        return;
    } else if (type->footprint) {
        loose_volley(world, attacker, target);
    }
    world->tally.attacks++;
}

void combat_tick(struct world *world)
{
    system_run(world, fight_part);
    gather_resolve_pairs(world, strike, 1U << UNIT | 1U << TARGET | 1U << POSITION | READS_NUMBERS, READS_OF_A_VICTIM);
}
