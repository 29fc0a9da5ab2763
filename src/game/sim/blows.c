// What comes of a blow besides the wound: its splash, the victim's answer, and the alarm.
#include "game/sim/blows.h"

#include "game/sim/dispatch.h"
#include "game/sim/numbers.h"
#include "game/sim/system.h"

enum {
    ALARM_TICKS = 20 * 1000000 / TICK_MICROSECONDS, // between two about one place
    ALARM_RADIUS = 20 * FIXED_ONE,
};

struct splash {
    struct blow blow;
    const struct unit_type *type;
    const int32_t *numbers;
    struct vec centre, from;
    fixed radius;
};

static void splash_onto(struct world *world, const struct splash *splash, fyrd_entity victim, bool is_glancing)
{
    const struct unit *unit = fyrd_ecs_read(world->ecs, victim, UNIT);
    if (!unit || building_is_only_planned(world, victim))
        return;
    struct blow blow = splash->blow;
    blow.damage = (blow.damage + blow_bonus(splash->type, splash->numbers, world_type_of(world, unit))) >> is_glancing;
    unit_hurt(world, victim, blow);
    blow_answer(world, victim, blow, splash->from);
}

// In order of id, since the order of a tile's bodies means nothing and that of deaths does.
static void splash_tile(struct world *world, const struct splash *splash, struct body_range bodies)
{
    const struct body *hit[GRID_CROWDED];
    uint32_t count = 0;
    for (const struct body *body = bodies.begin; body < bodies.end; body++) {
        if (!vec_within(body->position, splash->centre, splash->radius + body->motion.radius))
            continue;
        uint32_t place = count++;
        for (; place > 0 && hit[place - 1]->index > body->index; place--)
            hit[place] = hit[place - 1];
        hit[place] = body;
    }
    for (uint32_t i = 0; i < count; i++)
        splash_onto(world, splash, fyrd_ecs_entity_at(world->ecs, hit[i]->index),
                    !vec_within(hit[i]->position, splash->centre, splash->radius / 2 + hit[i]->motion.radius));
}

void blow_splash(struct world *world, struct blow blow, struct vec centre, fixed radius, struct vec from)
{
    const struct splash splash = {.blow = blow,
                                  .type = &world->rules->types[blow.type],
                                  .numbers = numbers_of_type(world, blow.seat, blow.type),
                                  .centre = centre,
                                  .from = from,
                                  .radius = radius};
    struct tile_box box = map_box_round(&world->map, centre, radius + FIXED_ONE);
    for (int32_t y = box.from.y; y <= box.to.y; y++) {
        uint64_t tiles = grid_window(&world->grid, PLANE_OCCUPIED, box.from.x, y, box.to.x - box.from.x + 1);
        for (; tiles; tiles &= tiles - 1)
            splash_tile(world, &splash, grid_sample(&world->grid, box.from.x + __builtin_ctzll(tiles), y, world->tick));
    }
    splash_onto(world, &splash, buildings_at(world, tile_of(centre)), false);
}

void blow_answer(struct world *world, fyrd_entity victim, struct blow blow, struct vec from)
{
    const struct target *target = fyrd_ecs_read(world->ecs, victim, TARGET);
    if (!target || target->entity)
        return;
    const struct order *order = fyrd_ecs_read(world->ecs, victim, ORDER);
    const struct unit *unit = fyrd_ecs_read(world->ecs, victim, UNIT);
    const struct unit_type *type = world_type_of(world, unit);
    if (!order || order->plan || unit->stance != STANCE_AGGRESSIVE || !type->fights || type_has(type, TRAIT_WRECKER) ||
        unit->team == world->players[blow.seat].team || world->rules->types[blow.type].footprint)
        return;
    struct member member = dispatch_member_of(world, victim, unit, false);
    if (vec_within(from, member.position, fixed_from_int(numbers_of(world, unit)[NUMBER_SIGHT])) ||
        !nav_connected(world->nav, mover_of(unit), nav_tile_at(member.position), nav_tile_at(from)))
        return;
    fyrd_mark mark = fyrd_arena_mark(world->work->scratch);
    dispatch_members(world, &(struct dispatch){.kind = PLAN_ATTACK_MOVE, .point = from, .team = unit->team}, &member,
                     1);
    fyrd_arena_rewind(world->work->scratch, mark);
}

// The alarms are a queue, so a seat that is fighting in many places costs one comparison a blow.
void blow_raise_alarm(struct world *world, fyrd_entity victim, const struct unit *unit, struct blow blow)
{
    struct tiding *alarms = world->tidings.alarms[unit->seat];
    if (alarms[0].tick && world->tick - alarms[0].tick < ALARM_TICKS)
        return;
    struct vec position = *(const struct vec *)fyrd_ecs_read(world->ecs, victim, POSITION);
    for (uint32_t i = 1; i < ALARMS_A_SEAT; i++)
        if (alarms[i].tick && world->tick - alarms[i].tick < ALARM_TICKS &&
            vec_within(alarms[i].position, position, ALARM_RADIUS))
            return;
    for (uint32_t i = 1; i < ALARMS_A_SEAT; i++)
        alarms[i - 1] = alarms[i];
    alarms[ALARMS_A_SEAT - 1] = (struct tiding){.entity = victim,
                                                .position = position,
                                                .tick = world->tick,
                                                .what = unit->type,
                                                .kind = TIDING_ATTACKED,
                                                .seat = unit->seat,
                                                .other = blow.seat};
    tidings_add(world, alarms[ALARMS_A_SEAT - 1]);
}
