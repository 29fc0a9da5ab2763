// After a load: checks that the state holds together, and makes again all that follows from it.
//
// What can be counted or copied is, and is never checked. What cannot be is checked only as far as some system relies
// on it: a forged state may be unfair, but not unsafe.
#include <string.h>

#include "engine/ecs/revive.h"
#include "engine/nav/state.h"
#include "game/sim/holds.h"
#include "game/sim/memories.h"
#include "game/sim/routes.h"
#include "game/sim/state.h"
#include "game/sim/system.h"
#include "game/sim/units.h"

#define BIT(component) (1ULL << (component))

fyrd_set state_set_of(const struct world *world, struct outline outline)
{
    const struct workspace *work = world->work;
    uint64_t has = outline.components;
    if (has & BIT(UNIT) && has & BIT(SITE))
        return world->rules->types[outline.type].footprint ? work->foundation_set : 0;
    if (has & BIT(UNIT))
        return work->unit_sets[outline.type];
    if (has & BIT(WILD))
        return work->wild_set;
    if (has == BIT(MEMORY))
        return work->memory_set;
    return has == BIT(PLAN) ? work->plan_set : has == BIT(PROJECTILE) ? work->projectile_set : 0;
}

// Checking -----------------------------------------------------------------------------------------------------------

static bool has(const struct world *world, fyrd_entity entity, fyrd_component component)
{
    return fyrd_ecs_read(world->ecs, entity, component) != NULL;
}

static bool is_seated(const struct world *world, uint32_t seat)
{
    return world->setup->seats[seat].control != CONTROL_EMPTY;
}

// An id from the future would come to life as anything at all.
static bool has_been_issued(const struct world *world, fyrd_entity entity)
{
    uint32_t index = fyrd_entity_index(entity);
    return !entity || fyrd_ecs_alive(world->ecs, entity) ||
           (index - 1 < ecs_last_index(world->ecs) && entity >> 32 < ecs_generation(world->ecs, index));
}

static bool are_ids_issued(const struct world *world, const fyrd_component_def *def, const void *rows, uint32_t count)
{
    for (const fyrd_field *field = def->fields; field && field < def->fields + def->field_count; field++) {
        for (size_t i = 0; field->type == FYRD_ENTITY && i < (size_t)count * field->count; i++) {
            const fyrd_entity *ids = (const void *)((const char *)rows + i / field->count * def->size + field->offset);
            if (!has_been_issued(world, ids[i % field->count]))
                return false;
        }
    }
    return true;
}

static const char *check_ids(const struct world *world)
{
    for (fyrd_component component = 0; component < COMPONENT_COUNT; component++) {
        fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, component);
        fyrd_view_include_disabled(&view);
        while (fyrd_view_next(&view))
            if (!are_ids_issued(world, &component_defs[component], fyrd_view_read(&view, 0), view.count))
                return "an entity names another that has never existed";
    }
    return are_ids_issued(world, &player_def, world->players, MAX_SEATS)
               ? NULL
               : "a player names an entity that has never existed";
}

static bool mark_once(const struct world *world, fyrd_entity entity)
{
    uint64_t *word = &world->work->chosen[fyrd_entity_index(entity) / 64], bit = 1ULL << fyrd_entity_index(entity) % 64;
    return (*word ^= bit) & bit;
}

static void clear_marks(const struct world *world)
{
    memset(world->work->chosen, 0, (ecs_last_index(world->ecs) / 64 + 1) * sizeof *world->work->chosen);
}

static bool is_selection_sound(const struct world *world, const struct selection *selection)
{
    uint32_t sound = 0;
    while (sound < selection->count && has_been_issued(world, selection->units[sound]) &&
           mark_once(world, selection->units[sound]))
        sound++;
    clear_marks(world);
    return sound == selection->count;
}

static const char *check_players(const struct world *world)
{
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        const struct player *player = &world->players[seat];
        if (is_seated(world, seat) != (player->control != CONTROL_EMPTY) ||
            player->team != world->setup->seats[seat].team)
            return "its players are not those of its set-up";
        if ((is_seated(world, seat) && !player->age) ||
            (player->research.done_tick && !world->rules->effects.technology_count))
            return "a player has no age, or researches nothing";
        for (uint32_t i = 0; i < SELECTIONS_PER_SEAT; i++)
            if (!is_selection_sound(world, &player->selections[i]))
                return "a selection has a unit twice, or one that has never existed";
    }
    bool are_seated = !world->commons.relic_due || is_seated(world, world->commons.relic_seat);
    for (uint32_t i = 0; i < world->story->objective_count; i++)
        are_seated &= is_seated(world, world->story->objectives[i].seat);
    for (uint32_t i = 0; i < world->story->event_count; i++)
        are_seated &= is_seated(world, world->story->events[i].seat);
    return are_seated ? NULL : "something belongs to an empty seat";
}

static const char *check_map(const struct world *world)
{
    const struct map *map = &world->map;
    for (int32_t y = 0; y < map->height; y++) {
        for (int32_t x = 0; x < map->width; x++) {
            const uint8_t *level = &map->elevation[map_index(map, x, y)];
            if ((x > 0 && abs_i32(*level - level[-1]) > 1) || (y > 0 && abs_i32(*level - level[-map->width]) > 1))
                return "the map has a cliff";
            if (map->scenery[map_index(map, x, y)] >= SCENERY_FIRST_WILD)
                return "an animal is part of the scenery";
        }
    }
    return NULL;
}

// Those whom script or a command has killed since the last burial.
static const char *check_casualties(const struct world *world, uint32_t dead)
{
    const struct casualty *casualties = world->work->casualties.items;
    uint32_t sound = 0;
    for (; sound < world->work->casualties.count; sound++) {
        fyrd_entity entity = casualties[sound].entity;
        const struct health *health = has(world, entity, UNIT) ? fyrd_ecs_read(world->ecs, entity, HEALTH) : NULL;
        if (!health || health->points > 0 || !mark_once(world, entity))
            break;
    }
    clear_marks(world);
    return sound == dead && sound == world->work->casualties.count ? NULL : "its casualties are not its dead";
}

// Pooled components can be given to anything, so each must be seen to suit its entity.
static bool do_pooled_suit(const struct world *world, fyrd_entity entity)
{
    static const fyrd_component needs[][2] = {{QUEUE, ORDER}, {CHORE, ORDER},   {RECALL, ORDER},
                                              {HOLD, UNIT},   {INSIDE, HEALTH}, {LOCKED, BUILDING}};
    for (size_t i = 0; i < COUNT_OF(needs); i++)
        if (has(world, entity, needs[i][0]) && !has(world, entity, needs[i][1]))
            return false;
    const struct memory *memory = fyrd_ecs_read(world->ecs, entity, MEMORY);
    const struct wild *wild = fyrd_ecs_read(world->ecs, entity, WILD);
    if (memory &&
        (has(world, entity, POSITION) != has(world, entity, BUILDING) || !world->rules->types[memory->type].footprint))
        return false;
    return (!wild || (!has(world, entity, UNIT) && !world->rules->types[wild->type].footprint)) &&
           fyrd_ecs_enabled(world->ecs, entity) != has(world, entity, INSIDE);
}

static bool is_missile_sound(const struct world *world, const struct projectile *missile)
{
    return world->rules->types[missile->type].projectile && is_seated(world, missile->seat) &&
           missile->launch_tick <= world->tick && missile->land_tick > world->tick &&
           missile->land_tick - missile->launch_tick <= UINT16_MAX;
}

static bool is_plot_on_map(const struct world *world, fyrd_entity entity, int32_t footprint)
{
    struct vec centre = *(const struct vec *)fyrd_ecs_read(world->ecs, entity, POSITION);
    struct tile_box plot = plot_of(centre, footprint);
    return map_contains(&world->map, plot.from.x, plot.from.y) && map_contains(&world->map, plot.to.x, plot.to.y) &&
           tile_box_centre(plot).x == centre.x && tile_box_centre(plot).y == centre.y;
}

static bool is_unit_sound(const struct world *world, fyrd_entity entity, const struct unit *unit)
{
    const struct unit_type *type = world_type_of(world, unit);
    const struct sight *sight = fyrd_ecs_read(world->ecs, entity, SIGHT);
    const struct site *site = fyrd_ecs_read(world->ecs, entity, SITE);
    const struct works *works = fyrd_ecs_read(world->ecs, entity, WORKS);
    for (uint32_t i = 0; works && i < works->count; i++)
        if (works->products[i] < world->rules->type_count && world->rules->types[works->products[i]].footprint)
            return false;
    return is_seated(world, unit->seat) && (unit->layer == LAYER_SHIP) == (type->layer == LAYER_SHIP) &&
           map_contains(&world->map, sight->x, sight->y) && (!site || site->work < site->needed) &&
           (!type->footprint || is_plot_on_map(world, entity, type->footprint));
}

// Rebuilding ---------------------------------------------------------------------------------------------------------

static void forget_counts(struct world *world)
{
    const struct map *map = &world->map;
    size_t tiles = map_tile_count(map);
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        struct player *player = &world->players[seat];
        player->units = player->buildings = player->ships = 0;
        player->population = player->housing = 0;
        memset(player->owned, 0, sizeof player->owned);
    }
    vision_forget(&world->vision, map);
    world->unit_count = world->work->building_count = world->work->projectile_count = world->work->plan_count = 0;
    memset(world->buildings.first, 0,
           (size_t)map->chunks_wide * (size_t)map->chunks_high * sizeof *world->buildings.first);
    memset(world->buildings.at, 0, tiles * sizeof *world->buildings.at);
    world->commons.fallen_memories = 0;
    memset(world->tidings.alarms, 0, sizeof world->tidings.alarms);
    fyrd_view view = fyrd_view_of(world->ecs, PLAN);
    while (fyrd_view_next(&view)) {
        struct plan *plan = fyrd_view_write(&view, 0);
        for (uint32_t i = 0; i < view.count; i++)
            plan[i].holders = plan[i].members = 0;
    }
}

static bool take_up_orders(struct world *world, fyrd_entity entity)
{
    const struct order *order = fyrd_ecs_read(world->ecs, entity, ORDER);
    const struct queue *queue = fyrd_ecs_read(world->ecs, entity, QUEUE);
    struct plan *plan = order ? fyrd_ecs_get(world->ecs, order->plan, PLAN) : NULL;
    if (!plan)
        return !(order && order->plan) && !queue && !has(world, entity, CHORE);
    plan->holders++;
    plan->members++;
    for (uint32_t i = 0; queue && i < queue->count; i++) {
        struct plan *later = fyrd_ecs_get(world->ecs, queue->plans[i], PLAN);
        if (!later)
            return false;
        later->holders++;
    }
    return (plan->kind == PLAN_CHORE) == has(world, entity, CHORE);
}

static void reinstate(struct world *world, fyrd_entity entity, struct unit *unit)
{
    const struct unit_type *type = world_type_of(world, unit);
    struct standing *standing = fyrd_ecs_get(world->ecs, entity, STANDING);
    const struct standing stood = *standing;
    unit->team = world->players[unit->seat].team;
    numbers_attach(world, entity, unit);
    *standing = stood;
    unit_tally(world, entity, 1);
    struct sight *sight = fyrd_ecs_get(world->ecs, entity, SIGHT);
    sight->team = sight->radius ? unit->team : sight->team;
    vision_move(&world->vision, &world->map, &(struct sight){0}, *sight);
    struct motion *motion = fyrd_ecs_get(world->ecs, entity, MOTION);
    if (motion) {
        motion->seat = unit->seat;
        motion->team = unit->team;
        motion->radius = (uint16_t)type->radius;
    } else {
        buildings_add(world, entity);
    }
}

static const char *rebuild_entity(struct world *world, fyrd_entity entity, uint32_t *dead)
{
    struct workspace *work = world->work;
    struct unit *unit = fyrd_ecs_get(world->ecs, entity, UNIT);
    const struct projectile *missile = fyrd_ecs_read(world->ecs, entity, PROJECTILE);
    if (!do_pooled_suit(world, entity))
        return "an entity has a component that its kind cannot have";
    if ((missile && !is_missile_sound(world, missile)) || (unit && !is_unit_sound(world, entity, unit)))
        return "a unit, building or missile cannot be as it is";
    if (!take_up_orders(world, entity))
        return "a unit's orders do not hold together";
    work->projectile_count += missile != NULL;
    work->plan_count += has(world, entity, PLAN);
    world->commons.fallen_memories += fyrd_ecs_set_of(world->ecs, entity) == work->memory_set;
    if (world->commons.fallen_memories > MOST_FALLEN_MEMORIES || work->projectile_count > work->projectile_capacity ||
        work->plan_count > work->plan_capacity ||
        (unit && world->unit_count + work->building_count == world->unit_capacity))
        return "it has more entities than its set-up has room for";
    if (unit) {
        reinstate(world, entity, unit);
        *dead += ((const struct health *)fyrd_ecs_read(world->ecs, entity, HEALTH))->points <= 0;
    }
    return NULL;
}

static const char *rebuild_entities(struct world *world)
{
    uint32_t dead = 0;
    for (uint32_t index = 1; index <= ecs_last_index(world->ecs); index++) {
        fyrd_entity entity = fyrd_ecs_entity_at(world->ecs, index);
        const char *fault = entity ? rebuild_entity(world, entity, &dead) : NULL;
        if (fault)
            return fault;
    }
    return holds_are_sound(world) ? check_casualties(world, dead) : "its garrisons do not hold together";
}

const char *state_rebuild(struct world *world)
{
    const char *fault = check_players(world);
    fault = fault ? fault : check_map(world);
    fault = fault ? fault : check_ids(world);
    if (fault)
        return fault;
    forget_counts(world);
    numbers_rebuild(world);
    auras_rebuild(world);
    nav_hold(world->nav);
    const struct tile_box whole = {{0, 0}, {world->map.width - 1, world->map.height - 1}};
    routes_open(world, whole);
    fault = rebuild_entities(world);
    if (fault)
        return fault;
    map_touch(&world->map, whole);
    rows_sort_whole(world);
    grid_rebuild(world);
    world->story->world = world;
    return NULL;
}

void state_forget_routes(struct world *world)
{
    nav_forget(world->nav);
    nav_refresh(world->nav);
    fyrd_view walkers = fyrd_view_of(world->ecs, WAY), plans = fyrd_view_of(world->ecs, PLAN);
    fyrd_view_include_disabled(&walkers);
    while (fyrd_view_next(&walkers)) {
        struct way *way = fyrd_view_write(&walkers, 0);
        for (uint32_t i = 0; i < walkers.count; i++)
            way[i].own_guide = way[i].followed = way[i].progress = 0;
    }
    while (fyrd_view_next(&plans)) {
        struct plan *plan = fyrd_view_write(&plans, 0);
        for (uint32_t i = 0; i < plans.count; i++)
            plan[i].guide = plan[i].progress = 0;
    }
}
