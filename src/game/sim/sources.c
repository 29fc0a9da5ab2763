// What can be gathered, by whom, and where it is dropped off.
#include "game/sim/sources.h"

#include "game/sim/chores.h"
#include "game/sim/numbers.h"
#include "game/sim/offers.h"

static uint32_t index_at(const struct world *world, struct vec point)
{
    struct tile tile = tile_of(map_clamp(&world->map, point));
    return map_index(&world->map, tile.x, tile.y);
}

enum harvest source_harvest(const struct world *world, uint32_t seat, fyrd_entity entity, struct vec point)
{
    if (!entity) {
        const struct yield *yield = &world->rules->economy.yields[world->map.scenery[index_at(world, point)]];
        return yield->amount ? yield->harvest : HARVEST_COUNT;
    }
    const struct wild *wild = fyrd_ecs_read(world->ecs, entity, WILD);
    if (wild)
        return wild->food > 0 ? HARVEST_MEAT : HARVEST_COUNT;
    const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
    if (!unit || unit->seat != seat || !fyrd_ecs_enabled(world->ecs, entity))
        return HARVEST_COUNT;
    if (fyrd_ecs_read(world->ecs, entity, CROP))
        return HARVEST_FARM;
    return type_is_livestock(world_type_of(world, unit)) ? HARVEST_MEAT : HARVEST_COUNT;
}

int32_t source_left(const struct world *world, fyrd_entity entity, struct vec point)
{
    if (!entity) {
        uint32_t index = index_at(world, point);
        return max_i32(0, world->rules->economy.yields[world->map.scenery[index]].amount - world->map.taken[index]);
    }
    const struct wild *wild = fyrd_ecs_read(world->ecs, entity, WILD);
    const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
    const struct crop *crop = fyrd_ecs_read(world->ecs, entity, CROP);
    if (wild || !unit)
        return wild ? wild->food : 0;
    return crop ? max_i32(0, numbers_of(world, unit)[NUMBER_YIELD] - crop->taken) : world_type_of(world, unit)->food;
}

bool source_is_farmed(const struct world *world, fyrd_entity farm, fyrd_entity but_for)
{
    const struct crop *crop = fyrd_ecs_read(world->ecs, farm, CROP);
    const struct chore *chore = crop && crop->farmer != but_for ? chore_of(world, crop->farmer) : NULL;
    return chore && chore->kind == CHORE_GATHER && chore->target == farm;
}

bool source_is_depot(const struct world *world, const struct unit *worker, fyrd_entity building, enum resource resource)
{
    const struct unit *unit = fyrd_ecs_read(world->ecs, building, UNIT);
    if (!unit || unit->seat != worker->seat)
        return false;
    const struct unit_type *type = world_type_of(world, unit);
    return (type->accepts >> resource & 1) && type->footprint &&
           type_has(type, TRAIT_SHORE) == (worker->layer == LAYER_SHIP) && !building_is_foundation(world, building);
}

bool source_needs_work(const struct world *world, uint32_t seat, fyrd_entity entity)
{
    const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
    if (!unit || unit->team != world->players[seat].team || !world->setup->population)
        return false;
    const struct unit_type *type = world_type_of(world, unit);
    int32_t points = ((const struct health *)fyrd_ecs_read(world->ecs, entity, HEALTH))->points;
    bool is_made = type->footprint || type->unit_class == CLASS_SIEGE || type->unit_class == CLASS_SHIP;
    return points > 0 && is_made &&
           (building_is_foundation(world, entity) || points < numbers_of(world, unit)[NUMBER_HIT_POINTS]);
}

bool source_is_partner(const struct world *world, const struct unit *trader, fyrd_entity building)
{
    const struct unit_type *type = world_type_of(world, trader);
    const struct unit *unit = fyrd_ecs_read(world->ecs, building, UNIT);
    return unit && type_has(type, TRAIT_TRADER) && offer_is_made_by(world, trader->type, unit) &&
           !building_is_foundation(world, building);
}
