// The life of a unit.
#include "game/sim/units.h"

#include "game/sim/blows.h"
#include "game/sim/holds.h"
#include "game/sim/ledger.h"
#include "game/sim/memories.h"
#include "game/sim/numbers.h"
#include "game/sim/orders.h"
#include "game/sim/plots.h"
#include "game/sim/production.h"
#include "game/sim/sources.h"
#include "game/sim/system.h"
#include "game/sim/wild.h"

enum { FARTHEST_PLOT = 16 }; // tiles from where a building was wanted

fyrd_set unit_set_of(fyrd_ecs *ecs, const struct unit_type *type)
{
    fyrd_component components[COMPONENT_COUNT] = {POSITION, UNIT, HEALTH, POSE, SIGHT, STANDING};
    uint32_t count = 6;
    if (type->footprint) {
        components[count++] = BUILDING;
    } else {
        components[count++] = MOTION;
        components[count++] = ORDER;
        components[count++] = WAY;
    }
    if (!type->footprint || type->fights)
        components[count++] = TARGET;
    if (type->fights)
        components[count++] = WEAPON;
    if (type->has_faith)
        components[count++] = FAITH;
    if (type->set_up_time && !type->footprint)
        components[count++] = RIG;
    if (type->aura_radius)
        components[count++] = BEARER;
    if (type->gathers || type_has(type, TRAIT_TRADER))
        components[count++] = LOAD;
    if (type->produces)
        components[count++] = WORKS;
    if (type_has(type, TRAIT_FARM))
        components[count++] = CROP;
    return fyrd_ecs_set(ecs, components, count);
}

static bool is_plot_open(const struct world *world, const struct unit_type *type, struct nav_mover mover,
                         struct tile corner)
{
    const struct map *map = &world->map;
    for (int32_t y = corner.y; y < corner.y + type->footprint; y++) {
        for (int32_t x = corner.x; x < corner.x + type->footprint; x++) {
            if (!map_contains(map, x, y) || buildings_at(world, (struct tile){x, y}))
                return false;
            if (type_has(type, TRAIT_SHORE) ? !map_is_sailable(map, map_index(map, x, y))
                                            : !nav_is_open(world->nav, mover, x, y))
                return false;
        }
    }
    return true;
}

// Looks in ever wider squares for a plot that is open all over.
static bool find_plot(const struct world *world, const struct unit_type *type, struct nav_mover mover,
                      struct vec *position)
{
    int32_t side = type->footprint;
    struct tile wanted = {fixed_floor(position->x) - (side - 1) / 2, fixed_floor(position->y) - (side - 1) / 2};
    for (int32_t ring = 0; ring <= FARTHEST_PLOT; ring++) {
        for (int32_t y = -ring; y <= ring; y++) {
            for (int32_t x = -ring; x <= ring; x += abs_i32(y) == ring ? 1 : 2 * ring) {
                struct tile corner = {wanted.x + x, wanted.y + y};
                if (is_plot_open(world, type, mover, corner)) {
                    *position = tile_box_centre((struct tile_box){corner, {corner.x + side - 1, corner.y + side - 1}});
                    return true;
                }
            }
        }
    }
    return false;
}

// Moves `position` to where a unit of this type can stand. False if there is no such place.
static bool find_footing(const struct world *world, const struct unit_type *type, uint8_t team, struct vec *position)
{
    struct nav_mover mover = {.layer = type->layer, .team = team};
    *position = map_clamp(&world->map, *position);
    if (!is_open_at(world, mover, *position) && !type_has(type, TRAIT_SHORE)) {
        struct nav_tile tile = nav_tile_at(*position);
        *position = nav_centre(nav_nearest_reachable(world->nav, mover, tile, tile));
    }
    return type->footprint ? find_plot(world, type, mover, position) : is_open_at(world, mover, *position);
}

void unit_tally(struct world *world, fyrd_entity entity, int32_t change)
{
    const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
    struct player *player = &world->players[unit->seat];
    if (!building_is_foundation(world, entity)) {
        player->owned[unit->type] += (uint32_t)change;
        player->population += change * world_type_of(world, unit)->population;
        player->housing += change * world_type_of(world, unit)->housing;
    }
    if (world_type_of(world, unit)->footprint) {
        player->buildings += (uint32_t)change;
        world->work->building_count += (uint32_t)change;
    } else {
        player->units += (uint32_t)change;
        player->ships += unit->layer == LAYER_SHIP ? (uint32_t)change : 0;
        world->unit_count += (uint32_t)change;
    }
}

static void open_eyes(struct world *world, fyrd_entity entity, const struct unit *unit)
{
    const struct vec *position = fyrd_ecs_read(world->ecs, entity, POSITION);
    vision_move(&world->vision, &world->map, fyrd_ecs_get(world->ecs, entity, SIGHT),
                vision_disc(*position, numbers_of(world, unit)[NUMBER_SIGHT], unit->team));
}

// Gives the unit to a seat, with all that follows from whose it is.
static void enlist(struct world *world, fyrd_entity entity, uint8_t seat)
{
    struct unit *unit = fyrd_ecs_get(world->ecs, entity, UNIT);
    unit->seat = seat;
    unit->team = world->players[seat].team;
    numbers_attach(world, entity, unit);
    unit_tally(world, entity, 1);
    story_report_owner(world, entity, unit);
    if (!building_is_foundation(world, entity))
        open_eyes(world, entity, unit);
    struct motion *motion = grid_edit_motion(world, entity);
    if (motion) {
        motion->seat = seat;
        motion->team = unit->team;
        bool is_ignored = world_type_of(world, unit)->unit_class == CLASS_ANIMAL || world->players[seat].defeated;
        motion->flags = (uint8_t)((motion->flags & ~MOTION_IGNORED) | (is_ignored ? MOTION_IGNORED : 0));
    } else if (type_has(world_type_of(world, unit), TRAIT_GATE) && !building_is_foundation(world, entity)) {
        buildings_close(world, entity);
    }
    orders_stop(world, entity);
}

static void discharge(struct world *world, fyrd_entity entity)
{
    struct unit *unit = fyrd_ecs_get(world->ecs, entity, UNIT);
    orders_stop(world, entity);
    vision_move(&world->vision, &world->map, fyrd_ecs_get(world->ecs, entity, SIGHT), (struct sight){0});
    ledger_spill(world, entity);
    production_close(world, entity);
    unit_tally(world, entity, -1);
    story_report_owner(world, entity, unit);
    numbers_detach(world, unit);
}

bool unit_has_room(const struct world *world)
{
    return world->unit_count + world->work->building_count < world->unit_capacity &&
           fyrd_ecs_count(world->ecs) < world->entity_capacity;
}

// Fills in the components of an entity that has just been given them.
static void bring_to_life(struct world *world, fyrd_entity entity, const struct spawn *spawn, struct vec position)
{
    const struct unit_type *type = &world->rules->types[spawn->type];
    struct unit *unit = fyrd_ecs_get(world->ecs, entity, UNIT);
    *unit = (struct unit){.type = spawn->type, .group = spawn->group, .stance = spawn->stance, .layer = type->layer};
    *(struct vec *)fyrd_ecs_get(world->ecs, entity, POSITION) = position;
    *(struct pose *)fyrd_ecs_get(world->ecs, entity, POSE) =
        (struct pose){.since = world->tick, .facing = spawn->facing};
    if (type->footprint)
        buildings_add(world, entity);
    else
        *grid_edit_motion(world, entity) =
            (struct motion){.radius = (uint16_t)type->radius, .flags = type->layer == LAYER_SHIP ? MOTION_AFLOAT : 0};
    enlist(world, entity, spawn->seat);
    struct health *health = fyrd_ecs_get(world->ecs, entity, HEALTH);
    health->points = building_is_foundation(world, entity) ? 1 : numbers_of(world, unit)[NUMBER_HIT_POINTS];
    story_report_birth(world, entity, unit);
}

fyrd_entity unit_spawn(struct world *world, const struct spawn *spawn)
{
    struct vec position = spawn->position;
    if (!unit_has_room(world) ||
        !find_footing(world, &world->rules->types[spawn->type], world->players[spawn->seat].team, &position))
        return 0;
    fyrd_entity entity = fyrd_ecs_spawn(world->ecs, world->work->unit_sets[spawn->type]);
    if (entity)
        bring_to_life(world, entity, spawn, position);
    return entity;
}

fyrd_entity unit_found(struct world *world, const struct spawn *spawn, const struct site *site)
{
    fyrd_entity entity = fyrd_ecs_spawn(world->ecs, world->work->foundation_set);
    *(struct site *)fyrd_ecs_get(world->ecs, entity, SITE) = *site;
    bring_to_life(world, entity, spawn, spawn->position);
    return entity;
}

void unit_finish_building(struct world *world, fyrd_entity building)
{
    const struct unit *unit = fyrd_ecs_read(world->ecs, building, UNIT);
    struct site *site = fyrd_ecs_get(world->ecs, building, SITE);
    unit_tally(world, building, -1);
    site->work = site->needed;
    unit_tally(world, building, 1);
    fyrd_ecs_respawn(world->ecs, building, world->work->unit_sets[unit->type]);
    open_eyes(world, building, unit);
    if (type_has(world_type_of(world, unit), TRAIT_GATE))
        buildings_close(world, building);
    story_report_owner(world, building, unit);
    tidings_add(world,
                (struct tiding){.kind = TIDING_BUILT, .seat = unit->seat, .what = unit->type, .entity = building});
    uint32_t latest = offer_upgraded(world, unit->seat, unit->type);
    if (latest != unit->type)
        unit_upgrade(world, building, (uint16_t)latest);
}

bool unit_tame(struct world *world, fyrd_entity animal, uint8_t seat)
{
    if (!unit_has_room(world))
        return false;
    const struct spawn spawn = {.position = *(const struct vec *)fyrd_ecs_read(world->ecs, animal, POSITION),
                                .type = ((const struct wild *)fyrd_ecs_read(world->ecs, animal, WILD))->type,
                                .seat = seat,
                                .stance = STANCE_HOLD_FIRE,
                                .facing = ((const struct pose *)fyrd_ecs_read(world->ecs, animal, POSE))->facing};
    fyrd_ecs_remove(world->ecs, animal, WILD);
    fyrd_ecs_respawn(world->ecs, animal, world->work->unit_sets[spawn.type]);
    fyrd_ecs_flush(world->ecs);
    bring_to_life(world, animal, &spawn, spawn.position);
    tidings_add(world, (struct tiding){.kind = TIDING_TAMED, .seat = seat, .what = spawn.type, .entity = animal});
    return true;
}

// To script it is another unit, since a unit's type is a fact that never changes.
void unit_upgrade(struct world *world, fyrd_entity entity, uint16_t type)
{
    struct unit *unit = fyrd_ecs_get(world->ecs, entity, UNIT);
    if (!world->rules->types[type].gathers && !type_has(&world->rules->types[type], TRAIT_TRADER))
        ledger_spill(world, entity);
    if (!world->rules->types[type].produces)
        production_close(world, entity);
    story_report_death(world, entity, unit);
    unit_tally(world, entity, -1);
    numbers_detach(world, unit);
    unit->type = type;
    numbers_attach(world, entity, unit);
    unit_tally(world, entity, 1);
    story_report_birth(world, entity, unit);
    story_report_owner(world, entity, unit);
    fyrd_ecs_respawn(world->ecs, entity, world->work->unit_sets[type]);
    struct motion *motion = grid_edit_motion(world, entity);
    if (motion)
        motion->radius = (uint16_t)world->rules->types[type].radius;
}

void unit_remove(struct world *world, fyrd_entity entity)
{
    const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
    const struct crop *crop = fyrd_ecs_read(world->ecs, entity, CROP);
    discharge(world, entity);
    grid_note(&world->grid, entity);
    if (crop)
        world->commons.exhausted[FOOD] += crop->taken;
    if (fyrd_ecs_read(world->ecs, entity, BUILDING)) {
        buildings_remove(world, entity);
        memory_bequeath(world, entity);
    }
    story_report_death(world, entity, unit);
    if (type_is_livestock(world_type_of(world, unit)) && fyrd_ecs_enabled(world->ecs, entity))
        wild_butcher(world, entity, unit->type);
    else
        fyrd_ecs_destroy(world->ecs, entity);
}

void unit_kill(struct world *world, fyrd_entity entity)
{
    struct health *health = fyrd_ecs_get(world->ecs, entity, HEALTH);
    if (health->points <= 0)
        return;
    health->points = 0;
    *(struct casualty *)fyrd_list_push(&world->work->casualties) =
        (struct casualty){.entity = entity,
                          .group = ((const struct unit *)fyrd_ecs_read(world->ecs, entity, UNIT))->group,
                          .killer = NO_KILLER};
}

void unit_change_seat(struct world *world, fyrd_entity entity, uint8_t seat)
{
    discharge(world, entity);
    enlist(world, entity, seat);
    holds_at_change_of_seat(world, entity);
    memory_change_seat(world, entity);
}

struct blow unit_blow(const struct world *world, const struct unit *attacker, const struct unit *victim)
{
    const int32_t *numbers = numbers_of(world, attacker);
    int32_t bonus = blow_bonus(world_type_of(world, attacker), numbers, world_type_of(world, victim));
    return (struct blow){.damage = numbers[NUMBER_DAMAGE] + bonus, .type = attacker->type, .seat = attacker->seat};
}

static void show_wounds(struct world *world, fyrd_entity entity, bool wounded)
{
    const struct motion *motion = fyrd_ecs_read(world->ecs, entity, MOTION);
    if (motion && ((motion->flags & MOTION_WOUNDED) != 0) != wounded)
        grid_edit_motion(world, entity)->flags ^= MOTION_WOUNDED;
}

void unit_hurt(struct world *world, fyrd_entity victim, struct blow blow)
{
    struct health *health = fyrd_ecs_get(world->ecs, victim, HEALTH);
    if (health->points <= 0)
        return;
    const struct unit *unit = fyrd_ecs_read(world->ecs, victim, UNIT);
    int32_t armour = numbers_of(world, unit)[blow_armour(&world->rules->types[blow.type])];
    health->points -= max_i32(1, blow.damage - armour);
    health->hurt_tick = world->tick;
    show_wounds(world, victim, true);
    bool is_by_enemy = blow.seat != NO_KILLER && world->players[blow.seat].team != unit->team;
    if (is_by_enemy)
        blow_raise_alarm(world, victim, unit, blow);
    story_report_health(world, victim, unit);
    if (world->rules->types[blow.type].inflicts)
        numbers_affect(world, unit, world->rules->types[blow.type].inflicts, true);
    // The list has room for every unit.
    if (health->points <= 0)
        *(struct casualty *)fyrd_list_push(&world->work->casualties) =
            (struct casualty){.entity = victim, .group = unit->group, .killer = is_by_enemy ? blow.seat : NO_KILLER};
}

void unit_heal(struct world *world, fyrd_entity patient, int32_t points)
{
    struct health *health = fyrd_ecs_get(world->ecs, patient, HEALTH);
    if (health->points <= 0)
        return;
    const struct unit *unit = fyrd_ecs_read(world->ecs, patient, UNIT);
    int32_t full = numbers_of(world, unit)[NUMBER_HIT_POINTS];
    health->points = min_i32(health->points + points, full);
    show_wounds(world, patient, health->points < full);
    story_report_health(world, patient, unit);
}
