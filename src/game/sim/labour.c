// The commands that put workers to work.
#include "game/sim/labour.h"

#include <string.h>

#include "game/sim/chores.h"
#include "game/sim/ledger.h"
#include "game/sim/orders.h"
#include "game/sim/plots.h"
#include "game/sim/sources.h"
#include "game/sim/units.h"

static bool is_able(const struct world *world, const struct command *command, fyrd_entity entity,
                    const struct unit *unit)
{
    const struct unit_type *type = world_type_of(world, unit);
    const struct load *load = fyrd_ecs_read(world->ecs, entity, LOAD);
    switch (command->kind) {
    case COMMAND_GATHER:
        return type_gathers(type, source_harvest(world, command->seat, command->target, command->point));
    case COMMAND_REPAIR:
        return type_builds(type) && entity != command->target;
    case COMMAND_DELIVER:
        return type->gathers && load->amount && source_is_depot(world, unit, command->target, load->resource);
    case COMMAND_TRADE:
        return source_is_partner(world, unit, command->target);
    default:
        return offer_is_made_by(world, command->item, unit);
    }
}

struct crew {
    fyrd_entity *units;
    uint32_t count;
};

static struct crew crew_of(struct world *world, const struct command *command)
{
    const struct selection *selection = &world->players[command->seat].selections[command->selection];
    struct crew crew = {FYRD_RESERVE(world->work->scratch, fyrd_entity, selection->count), 0};
    for (uint32_t i = 0; i < selection->count; i++) {
        fyrd_entity entity = selection->units[i];
        const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
        if (unit && unit->seat == command->seat && fyrd_ecs_enabled(world->ecs, entity) &&
            !world_type_of(world, unit)->footprint && is_able(world, command, entity, unit))
            crew.units[crew.count++] = entity;
    }
    return crew;
}

static bool has_explored(const struct world *world, uint32_t team, struct vec point)
{
    struct tile tile = tile_of(map_clamp(&world->map, point));
    return vision_at(&world->vision, team, map_index(&world->map, tile.x, tile.y)) != UNEXPLORED;
}

static bool is_fit_target(const struct world *world, const struct command *command)
{
    uint32_t team = world->players[command->seat].team;
    const struct vec *position = fyrd_ecs_read(world->ecs, command->target, POSITION);
    if (command->kind == COMMAND_TRADE)
        return position && has_explored(world, team, *position) && !building_is_foundation(world, command->target);
    if (command->target ? !world_knows_of(world, team, command->target) : !has_explored(world, team, command->point))
        return false;
    if (command->kind == COMMAND_GATHER)
        return source_harvest(world, command->seat, command->target, command->point) != HARVEST_COUNT;
    return command->kind != COMMAND_REPAIR || source_needs_work(world, command->seat, command->target);
}

enum refusal labour_send(struct world *world, const struct command *command)
{
    if (!world->setup->population)
        return REFUSAL_NOT_OFFERED;
    if (!is_fit_target(world, command))
        return REFUSAL_NO_TARGET;
    const struct vec *position = fyrd_ecs_read(world->ecs, command->target, POSITION);
    struct chore_order order = {.kind = command->kind == COMMAND_GATHER   ? CHORE_GATHER
                                        : command->kind == COMMAND_REPAIR ? CHORE_BUILD
                                        : command->kind == COMMAND_TRADE  ? CHORE_TRADE
                                                                          : CHORE_DELIVER,
                                .target = command->target,
                                .spot = position ? *position : map_clamp(&world->map, command->point),
                                .queued = command->queued};
    struct crew crew = crew_of(world, command);
    return chores_assign(world, order, crew.units, crew.count);
}

void labour_delete(struct world *world, const struct command *command, fyrd_entity entity)
{
    (void)command;
    struct site *site = building_is_foundation(world, entity) ? fyrd_ecs_get(world->ecs, entity, SITE) : NULL;
    if (site) {
        for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++)
            site->paid[resource] -= (int32_t)((int64_t)site->paid[resource] * site->work / site->needed);
        ledger_refund(world, ((const struct unit *)fyrd_ecs_read(world->ecs, entity, UNIT))->seat, ENTRY_BUILDINGS,
                      site->paid);
        memset(site->paid, 0, sizeof site->paid);
    }
    unit_kill(world, entity);
}

// Whether anything on the plot, seen or not, stays in the way. If `clears`, what gives way is removed.
static bool is_plot_held(struct world *world, const struct command *command, struct tile_box box, bool clears)
{
    for (int32_t y = box.from.y; y <= box.to.y; y++) {
        for (int32_t x = box.from.x; x <= box.to.x; x++) {
            fyrd_entity building = buildings_at(world, (struct tile){x, y});
            if (building && !plot_gives_way(world, command->seat, &world->rules->types[command->item], building))
                return true;
            if (building && clears)
                labour_delete(world, command, building);
        }
    }
    return false;
}

static enum refusal found(struct world *world, const struct command *command, struct vec centre, fyrd_entity *building)
{
    struct tile_box box = plot_of(centre, world->rules->types[command->item].footprint);
    enum refusal refusal = offer_refusal(world, command->seat, command->item);
    if (!refusal)
        refusal = plot_refusal(world, command->seat, command->item, centre);
    if (refusal)
        return refusal;
    if (is_plot_held(world, command, box, false))
        return REFUSAL_OCCUPIED;
    if (!unit_has_room(world))
        return REFUSAL_TOO_MANY_BUILDINGS;
    is_plot_held(world, command, box, true);
    struct price price = offer_price(world, command->seat, command->item);
    ledger_pay(world, command->seat, ENTRY_BUILDINGS, &price);
    struct site site = {.needed = (int32_t)offer_ticks(world, command->seat, command->item)};
    memcpy(site.paid, price.of, sizeof site.paid);
    *building =
        unit_found(world, &(struct spawn){.position = centre, .type = command->item, .seat = command->seat}, &site);
    return REFUSAL_NONE;
}

static enum refusal found_wall(struct world *world, const struct command *command, fyrd_entity *first)
{
    const struct map *map = &world->map;
    struct tile tiles[LONGEST_WALL];
    struct tile end = {clamp_i32((int32_t)(uint32_t)command->target, 0, map->width - 1),
                       clamp_i32((int32_t)(uint32_t)(command->target >> 32), 0, map->height - 1)};
    uint32_t count = plot_wall(tile_of(map_clamp(map, command->point)), end, tiles);
    enum refusal refusal = REFUSAL_NONE;
    for (uint32_t i = 0; i < count; i++) {
        fyrd_entity piece = 0;
        refusal = found(world, command, tile_centre(tiles[i]), &piece);
        *first = *first ? *first : piece;
    }
    bool ran_out = refusal == offer_refusal(world, command->seat, command->item);
    return *first && !ran_out ? REFUSAL_NONE : refusal;
}

enum refusal labour_found(struct world *world, const struct command *command)
{
    const struct unit_type *type =
        command->item < world->rules->type_count ? &world->rules->types[command->item] : NULL;
    if (!type || !type->footprint ||
        (command->kind == COMMAND_WALL && (!type_has(type, TRAIT_WALL) || type->footprint > 1)))
        return REFUSAL_MALFORMED;
    struct crew crew = crew_of(world, command);
    if (!crew.count)
        return REFUSAL_NO_UNITS;
    if (!plans_have_room(world, 1 + LONGEST_WALL))
        return REFUSAL_TOO_MANY_ORDERS;
    if (command->queued && !orders_have_room(world, crew.units[0], 1))
        return REFUSAL_QUEUE_FULL;
    fyrd_entity building = 0;
    enum refusal refusal =
        command->kind == COMMAND_WALL
            ? found_wall(world, command, &building)
            : found(world, command, plot_centre(type, map_clamp(&world->map, command->point)), &building);
    if (building)
        chores_assign(world,
                      (struct chore_order){CHORE_BUILD, building,
                                           *(const struct vec *)fyrd_ecs_read(world->ecs, building, POSITION),
                                           command->queued},
                      crew.units, crew.count);
    return refusal;
}
