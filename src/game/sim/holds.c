// Going into a hold and coming out, and what becomes of those inside.
#include "game/sim/holds.h"

#include "game/sim/orders.h"
#include "game/sim/plots.h"
#include "game/sim/system.h"
#include "game/sim/units.h"

enum {
    HEALING_PERIOD = 128, // ticks for each hit point that one in a building regains
    SPREAD = 3,           // tiles from the base to the farthest place of those who come out
    SPREAD_SIDE = 2 * SPREAD + 1,
    CROWDING = 3,        // what one more on a tile counts for, in squared tiles
    DEEPEST_NESTING = 3, // a relic on a monk in a ram on a ship
};

static void count_in(struct world *world, struct hold *hold, fyrd_entity entity, int32_t change)
{
    const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
    uint16_t *count = unit ? &hold->units : &hold->relics;
    *count = (uint16_t)(*count + change);
    if (unit && world_type_of(world, unit)->fights)
        hold->archers = (uint16_t)(hold->archers + change);
}

static void close_eyes(struct world *world, fyrd_entity entity)
{
    struct sight *sight = fyrd_ecs_get(world->ecs, entity, SIGHT);
    if (sight)
        vision_move(&world->vision, &world->map, sight, (struct sight){0});
}

void hold_put(struct world *world, fyrd_entity host, fyrd_entity entity)
{
    if (fyrd_ecs_read(world->ecs, entity, UNIT))
        orders_stop(world, entity);
    close_eyes(world, entity);
    struct hold *hold = fyrd_ecs_add(world->ecs, host, HOLD);
    *(struct inside *)fyrd_ecs_add(world->ecs, entity, INSIDE) = (struct inside){host, hold->first};
    hold->first = entity;
    count_in(world, hold, entity, 1);
    fyrd_ecs_disable(world->ecs, entity);
    grid_note(&world->grid, entity);
}

static void unlink_from_host(struct world *world, fyrd_entity entity)
{
    struct inside *inside = fyrd_ecs_get(world->ecs, entity, INSIDE);
    struct hold *hold = fyrd_ecs_get(world->ecs, inside->host, HOLD);
    fyrd_entity *link = &hold->first;
    while (*link != entity)
        link = &((struct inside *)fyrd_ecs_get(world->ecs, *link, INSIDE))->next;
    *link = inside->next;
    count_in(world, hold, entity, -1);
    if (!hold->first)
        fyrd_ecs_remove(world->ecs, inside->host, HOLD);
    *inside = (struct inside){0};
    fyrd_ecs_remove(world->ecs, entity, INSIDE);
}

void hold_take(struct world *world, fyrd_entity entity, struct vec position)
{
    unlink_from_host(world, entity);
    fyrd_ecs_enable(world->ecs, entity);
    grid_note(&world->grid, entity);
    *(struct vec *)fyrd_ecs_get(world->ecs, entity, POSITION) = position;
    struct wild *wild = fyrd_ecs_get(world->ecs, entity, WILD);
    if (wild) {
        wild->goal = position;
        return;
    }
    const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
    vision_move(&world->vision, &world->map, fyrd_ecs_get(world->ecs, entity, SIGHT),
                vision_disc(position, numbers_of(world, unit)[NUMBER_SIGHT], unit->team));
    orders_stop(world, entity);
}

// Coming out ---------------------------------------------------------------------------------------------------------

// How full each tile round a base is, with those who have just been put there.
struct clearing {
    struct tile base;
    uint16_t crowds[SPREAD_SIDE][SPREAD_SIDE];
};

static struct clearing survey(const struct world *world, struct tile base)
{
    struct clearing clearing = {.base = base};
    struct tile_box box = map_box_grown(&world->map, (struct tile_box){base, base}, SPREAD);
    for (int32_t y = box.from.y; y <= box.to.y; y++) {
        for (int32_t x = box.from.x; x <= box.to.x; x++) {
            struct body_range bodies = grid_row(&world->grid, x, y, 1);
            clearing.crowds[y - base.y + SPREAD][x - base.x + SPREAD] =
                (uint16_t)min_i32((int32_t)(bodies.end - bodies.begin), MOST_ROOM);
        }
    }
    return clearing;
}

// Near the base, in plain view of it, and where there are few.
static struct vec take_place(const struct world *world, struct clearing *clearing, struct nav_mover mover)
{
    struct tile base = clearing->base, best = {0, 0};
    int32_t least = INT32_MAX;
    for (int32_t y = -SPREAD; y <= SPREAD; y++) {
        for (int32_t x = -SPREAD; x <= SPREAD; x++) {
            int32_t cost = x * x + y * y + CROWDING * clearing->crowds[y + SPREAD][x + SPREAD];
            if (cost < least && nav_is_open(world->nav, mover, base.x + x, base.y + y) &&
                nav_line_clear(world->nav, mover, tile_centre(base),
                               tile_centre((struct tile){base.x + x, base.y + y}))) {
                least = cost;
                best = (struct tile){x, y};
            }
        }
    }
    static const struct vec quarters[] = {{-1, -1}, {1, 1}, {1, -1}, {-1, 1}};
    struct vec quarter = quarters[clearing->crowds[best.y + SPREAD][best.x + SPREAD]++ % COUNT_OF(quarters)];
    return vec_add(tile_centre((struct tile){base.x + best.x, base.y + best.y}),
                   (struct vec){quarter.x * FIXED_ONE / 4, quarter.y * FIXED_ONE / 4});
}

static bool is_dying(const struct world *world, fyrd_entity entity)
{
    return ((const struct health *)fyrd_ecs_read(world->ecs, entity, HEALTH))->points <= 0;
}

uint32_t hold_let_out_at(struct world *world, fyrd_entity host, fyrd_entity only, struct tile base)
{
    struct clearing clearing = survey(world, base);
    uint32_t count = 0;
    for (fyrd_entity entity = hold_of(world, host).first, next; entity; entity = next) {
        next = hold_next(world, entity);
        const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
        if (unit && (!only || entity == only)) {
            hold_take(world, entity, take_place(world, &clearing, mover_of(unit)));
            count++;
        }
    }
    return count;
}

static struct nav_mover walker_of(const struct world *world, fyrd_entity host)
{
    return (struct nav_mover){LAYER_SMALL, ((const struct unit *)fyrd_ecs_read(world->ecs, host, UNIT))->team};
}

static struct tile nearest_land(const struct world *world, fyrd_entity host)
{
    struct nav_tile tile = nav_tile_at(hold_place(world, host));
    tile = nav_nearest_reachable(world->nav, walker_of(world, host), tile, tile);
    return (struct tile){tile.x, tile.y};
}

uint32_t hold_let_out(struct world *world, fyrd_entity host, fyrd_entity only)
{
    struct vec position = hold_place(world, host), exit;
    if (!fyrd_ecs_read(world->ecs, host, BUILDING)) {
        struct tile land = nearest_land(world, host);
        return vec_within(tile_centre(land), position, LANDING_REACH) ? hold_let_out_at(world, host, only, land) : 0;
    }
    const struct works *works = fyrd_ecs_read(world->ecs, host, WORKS);
    struct vec toward =
        works && works->has_rally ? works->rally : vec_add(position, (struct vec){FIXED_ONE, FIXED_ONE});
    return plot_exit(world, host, walker_of(world, host), toward, &exit)
               ? hold_let_out_at(world, host, only, tile_of(exit))
               : 0;
}

void hold_drop_relics(struct world *world, fyrd_entity host)
{
    if (!hold_of(world, host).relics)
        return;
    struct clearing clearing = survey(world, nearest_land(world, host));
    for (fyrd_entity entity = hold_of(world, host).first, next; entity; entity = next) {
        next = hold_next(world, entity);
        if (!fyrd_ecs_read(world->ecs, entity, UNIT))
            hold_take(world, entity, take_place(world, &clearing, walker_of(world, host)));
    }
}

// Deaths and changes of side -----------------------------------------------------------------------------------------

// It goes where its host was, so that it dies there.
static void drown(struct world *world, fyrd_entity entity, uint8_t killer)
{
    *(struct vec *)fyrd_ecs_get(world->ecs, entity, POSITION) = hold_place(world, entity);
    unlink_from_host(world, entity);
    if (is_dying(world, entity))
        return;
    ((struct health *)fyrd_ecs_get(world->ecs, entity, HEALTH))->points = 0;
    const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
    *(struct casualty *)fyrd_list_push(&world->work->casualties) =
        (struct casualty){.entity = entity, .group = unit->group, .killer = killer};
}

void holds_at_death(struct world *world, fyrd_entity entity, uint8_t killer)
{
    if (hold_of(world, entity).first) {
        hold_drop_relics(world, entity);
        struct tile tile = tile_of(hold_place(world, entity));
        if (world->map.ground[map_index(&world->map, tile.x, tile.y)] != GROUND_WATER)
            hold_let_out_at(world, entity, 0, nearest_land(world, entity));
        while (hold_of(world, entity).first)
            drown(world, hold_of(world, entity).first, killer);
    }
    if (hold_host(world, entity))
        unlink_from_host(world, entity);
}

void holds_at_change_of_seat(struct world *world, fyrd_entity entity)
{
    const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
    fyrd_ecs_remove(world->ecs, entity, RECALL);
    fyrd_entity host = hold_host(world, entity);
    if (host) {
        close_eyes(world, entity);
        const struct unit *owner = fyrd_ecs_read(world->ecs, host, UNIT);
        if (owner->seat != unit->seat)
            hold_let_out_at(world, host, entity, nearest_land(world, host));
    }
    bool is_at_sea = unit->layer == LAYER_SHIP || hold_host(world, entity);
    for (fyrd_entity guest = hold_of(world, entity).first, next; guest; guest = next) {
        next = hold_next(world, guest);
        const struct unit *other = fyrd_ecs_read(world->ecs, guest, UNIT);
        if (other && is_at_sea)
            unit_change_seat(world, guest, unit->seat);
        else if (other && !hold_admits(world, entity, other))
            hold_let_out_at(world, entity, guest, nearest_land(world, entity));
    }
}

// Healing ------------------------------------------------------------------------------------------------------------

void garrisons_tick(struct world *world)
{
    if (world->tick % HEALING_PERIOD != 0)
        return;
    fyrd_view view = fyrd_view_of(world->ecs, INSIDE, UNIT);
    fyrd_view_include_disabled(&view);
    while (fyrd_view_next(&view)) {
        const struct inside *inside = fyrd_view_read(&view, 0);
        for (uint32_t i = 0; i < view.count; i++)
            if (fyrd_ecs_read(world->ecs, inside[i].host, BUILDING))
                unit_heal(world, view.entities[i], 1);
    }
}

// Checking -----------------------------------------------------------------------------------------------------------

static bool is_list_sound(const struct world *world, fyrd_entity host, const struct hold *hold)
{
    uint32_t units = 0, relics = 0, depth = 0;
    for (fyrd_entity entity = hold->first; entity; entity = hold_next(world, entity)) {
        bool is_unit = fyrd_ecs_read(world->ecs, entity, MOTION) != NULL;
        ++*(is_unit ? &units : &relics);
        if (hold_host(world, entity) != host || units > hold->units || relics > hold->relics ||
            fyrd_ecs_enabled(world->ecs, entity) || !(is_unit || fyrd_ecs_read(world->ecs, entity, WILD)))
            return false;
    }
    for (fyrd_entity outer = host; outer && depth <= DEEPEST_NESTING; outer = hold_host(world, outer))
        depth++;
    return units == hold->units && relics == hold->relics && depth <= DEEPEST_NESTING &&
           fyrd_ecs_read(world->ecs, host, UNIT);
}

bool holds_are_sound(const struct world *world)
{
    int64_t unlisted = 0;
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, INSIDE);
    fyrd_view_include_disabled(&view);
    while (fyrd_view_next(&view))
        unlisted += view.count;
    view = fyrd_view_of((const fyrd_ecs *)world->ecs, HOLD);
    fyrd_view_include_disabled(&view);
    while (fyrd_view_next(&view)) {
        const struct hold *hold = fyrd_view_read(&view, 0);
        for (uint32_t i = 0; i < view.count; i++) {
            if (!is_list_sound(world, view.entities[i], &hold[i]))
                return false;
            unlisted -= hold[i].units + hold[i].relics;
        }
    }
    return unlisted == 0;
}
