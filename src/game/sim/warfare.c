// The commands for garrisons, transports, the bell, relics, gates, engines and scouts.
#include "game/sim/warfare.h"

#include "game/sim/ferries.h"
#include "game/sim/holds.h"
#include "game/sim/orders.h"
#include "game/sim/shelter.h"

static bool is_able(const struct world *world, const struct command *command, fyrd_entity entity,
                    const struct unit *unit)
{
    const struct unit_type *type = world_type_of(world, unit);
    switch (command->kind) {
    case COMMAND_GARRISON:
        return hold_admits(world, command->target, unit);
    case COMMAND_UNGARRISON:
        return hold_room(world, entity) > 0 || hold_of(world, entity).first;
    case COMMAND_UNLOAD:
        return type->layer == LAYER_SHIP && hold_room(world, entity) > 0;
    case COMMAND_BELL:
        return type_has(type, TRAIT_CENTRE) && !fyrd_ecs_read(world->ecs, entity, SITE);
    case COMMAND_RELIC:
        return type->has_faith &&
               (command->queued || (hold_of(world, entity).relics == 0) == relic_is_free(world, command->target));
    case COMMAND_LOCK:
        return type_has(type, TRAIT_GATE) && !fyrd_ecs_read(world->ecs, entity, SITE);
    case COMMAND_PACK:
        return fyrd_ecs_read(world->ecs, entity, RIG) != NULL;
    case COMMAND_ATTACK_GROUND:
        return !type->footprint && type->fights && type->projectile && numbers_of(world, unit)[NUMBER_SPLASH] > 0;
    default:
        return !type->footprint;
    }
}

struct band {
    fyrd_entity *units;
    uint32_t count;
};

static struct band band_of(struct world *world, const struct command *command)
{
    const struct selection *selection = &world->players[command->seat].selections[command->selection];
    struct band band = {FYRD_RESERVE(world->work->scratch, fyrd_entity, selection->count), 0};
    for (uint32_t i = 0; i < selection->count; i++) {
        fyrd_entity entity = selection->units[i];
        const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
        if (unit && unit->seat == command->seat && !hold_host(world, entity) && is_able(world, command, entity, unit))
            band.units[band.count++] = entity;
    }
    return band;
}

// Only as many go as there are places for, so that the rest can be sent elsewhere.
static enum refusal garrison(struct world *world, const struct command *command, struct band band)
{
    int32_t places = hold_room(world, command->target) - hold_of(world, command->target).units;
    if (places <= 0)
        return REFUSAL_NO_ROOM;
    struct vec first = command->queued ? orders_last_place(world, band.units[0])
                                       : *(const struct vec *)fyrd_ecs_read(world->ecs, band.units[0], POSITION);
    enum refusal refusal = ferry_summon(world, command->target, first);
    if (!refusal)
        refusal =
            shelter_assign(world, command->target, band.units, min_u32(band.count, (uint32_t)places), command->queued);
    return !refusal && band.count > (uint32_t)places ? REFUSAL_NO_ROOM : refusal;
}

// Workers go back to what they were doing.
static enum refusal empty(struct world *world, fyrd_entity host, fyrd_entity only)
{
    struct hold hold = hold_of(world, host);
    if (only ? hold_host(world, only) != host : !hold.first)
        return REFUSAL_EMPTY;
    if (!hold.units || (only && !fyrd_ecs_read(world->ecs, only, UNIT))) {
        hold_drop_relics(world, host);
        return REFUSAL_NONE;
    }
    fyrd_entity guests[MOST_ROOM];
    uint32_t count = 0;
    for (fyrd_entity guest = hold.first; guest && count < MOST_ROOM; guest = hold_next(world, guest))
        guests[count++] = guest;
    if (!hold_let_out(world, host, only))
        return fyrd_ecs_read(world->ecs, host, BUILDING) ? REFUSAL_NO_EXIT : REFUSAL_NO_LANDING;
    for (uint32_t i = 0; i < count; i++)
        if (!hold_host(world, guests[i]))
            shelter_recall(world, guests[i]);
    return REFUSAL_NONE;
}

static enum refusal ungarrison(struct world *world, const struct command *command)
{
    // A seat can call its own out of an ally's building.
    const struct unit *named = fyrd_ecs_read(world->ecs, command->target, UNIT);
    fyrd_entity host = hold_host(world, command->target);
    if (named && named->seat == command->seat && host && !hold_host(world, host))
        return empty(world, host, command->target);
    struct band band = band_of(world, command);
    enum refusal refusal = band.count ? REFUSAL_EMPTY : REFUSAL_NO_UNITS;
    for (uint32_t i = 0; i < band.count; i++) {
        enum refusal outcome = empty(world, band.units[i], command->target);
        refusal = refusal && outcome != REFUSAL_EMPTY ? outcome : refusal;
    }
    return refusal;
}

static enum refusal unload(struct world *world, const struct command *command, struct band band)
{
    struct vec point = map_clamp(&world->map, command->point);
    uint32_t passengers = 0;
    for (uint32_t i = 0; i < band.count; i++)
        passengers += hold_of(world, band.units[i]).units;
    if (!passengers && !command->queued)
        return REFUSAL_EMPTY;
    return chores_assign(world, (struct chore_order){CHORE_UNLOAD, 0, point, command->queued}, band.units, band.count);
}

static enum refusal send_for_relic(struct world *world, const struct command *command, struct band band)
{
    struct vec position = *(const struct vec *)fyrd_ecs_read(world->ecs, command->target, POSITION);
    return chores_assign(world, (struct chore_order){CHORE_RELIC, command->target, position, command->queued},
                         band.units, relic_is_free(world, command->target) ? 1 : band.count);
}

static void lock(struct world *world, fyrd_entity gate, bool locks)
{
    if (locks)
        fyrd_ecs_add(world->ecs, gate, LOCKED);
    else
        fyrd_ecs_remove(world->ecs, gate, LOCKED);
    buildings_close_gate(world, gate, locks);
}

static void pack(struct world *world, fyrd_entity engine, bool packs)
{
    orders_stop(world, engine);
    ((struct rig *)fyrd_ecs_get(world->ecs, engine, RIG))->stands = !packs;
}

// A relic does not move while it lies, so one that has been explored is known.
static bool has_fit_target(const struct world *world, const struct command *command)
{
    uint32_t team = world->players[command->seat].team;
    const struct unit *host = fyrd_ecs_read(world->ecs, command->target, UNIT);
    if (command->kind == COMMAND_GARRISON)
        return host && host->team == team && !world->players[host->seat].defeated &&
               hold_room(world, command->target) > 0;
    if (command->kind != COMMAND_RELIC || relic_is_welcome(world, command->seat, command->target))
        return true;
    if (!relic_is_free(world, command->target))
        return false;
    struct tile tile = tile_of(*(const struct vec *)fyrd_ecs_read(world->ecs, command->target, POSITION));
    return vision_at(&world->vision, team, map_index(&world->map, tile.x, tile.y)) != UNEXPLORED;
}

enum refusal warfare_command(struct world *world, const struct command *command)
{
    bool is_switch = command->kind == COMMAND_BELL || command->kind == COMMAND_LOCK || command->kind == COMMAND_PACK;
    if (is_switch && command->option > 1)
        return REFUSAL_MALFORMED;
    if (!has_fit_target(world, command))
        return REFUSAL_NO_TARGET;
    if (command->kind == COMMAND_UNGARRISON)
        return ungarrison(world, command);
    if (command->kind == COMMAND_BELL && !command->option)
        return bell_recall(world, command->seat);
    struct band band = band_of(world, command);
    if (!band.count)
        return REFUSAL_NO_UNITS;
    struct chore_order order = {.spot = map_clamp(&world->map, command->point), .queued = command->queued};
    switch (command->kind) {
    case COMMAND_GARRISON:
        return garrison(world, command, band);
    case COMMAND_UNLOAD:
        return unload(world, command, band);
    case COMMAND_BELL:
        return bell_ring(world, &(struct bell){band.units, band.count, command->seat});
    case COMMAND_RELIC:
        return send_for_relic(world, command, band);
    case COMMAND_LOCK:
    case COMMAND_PACK:
        for (uint32_t i = 0; i < band.count; i++)
            (command->kind == COMMAND_LOCK ? lock : pack)(world, band.units[i], command->option);
        return REFUSAL_NONE;
    default:
        order.kind = command->kind == COMMAND_SCOUT ? CHORE_SCOUT : CHORE_BOMBARD;
        return chores_assign(world, order, band.units, band.count);
    }
}
