// Checks the tick's commands, and carries out those that are allowed. Nothing in them is trusted.
#include "game/sim/dispatch.h"
#include "game/sim/holds.h"
#include "game/sim/labour.h"
#include "game/sim/market.h"
#include "game/sim/memories.h"
#include "game/sim/orders.h"
#include "game/sim/production.h"
#include "game/sim/system.h"
#include "game/sim/targeting.h"
#include "game/sim/warfare.h"

// The unit, if it is alive, on the map and the seat's own.
static const struct unit *own_unit(const struct world *world, const struct command *command, fyrd_entity entity)
{
    const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
    return unit && unit->seat == command->seat && !hold_host(world, entity) ? unit : NULL;
}

static struct selection *selection_of(struct world *world, const struct command *command)
{
    return &world->players[command->seat].selections[command->selection];
}

// Keeps each of the seat's own units once, so a selection always fits.
static enum refusal select_units(struct world *world, const struct command *command)
{
    struct selection *selection = selection_of(world, command);
    uint64_t *chosen = world->work->chosen;
    selection->count = 0;
    for (uint32_t i = 0; i < command->unit_count; i++) {
        fyrd_entity entity = command_unit(command, i);
        uint32_t index = fyrd_entity_index(entity);
        if (!own_unit(world, command, entity) || chosen[index / 64] >> (index % 64) & 1)
            continue;
        chosen[index / 64] |= 1ULL << (index % 64);
        selection->units[selection->count++] = entity;
    }
    for (uint32_t i = 0; i < selection->count; i++)
        chosen[fyrd_entity_index(selection->units[i]) / 64] = 0;
    return REFUSAL_NONE;
}

static bool can_obey(const struct world *world, const struct dispatch *dispatch, fyrd_entity entity,
                     const struct unit *unit)
{
    if (world_type_of(world, unit)->footprint || entity == dispatch->target)
        return false;
    return dispatch->kind != PLAN_ATTACK ||
           targeting_allows(world, unit, fyrd_ecs_read(world->ecs, dispatch->target, UNIT));
}

static enum refusal send_selection(struct world *world, const struct command *command, struct dispatch dispatch)
{
    if (command->option >= FORMATION_COUNT)
        return REFUSAL_MALFORMED;
    dispatch.formation = command->option;
    dispatch.team = world->players[command->seat].team;
    dispatch.queued = command->queued;
    const struct selection *selection = selection_of(world, command);
    struct member *members = FYRD_RESERVE(world->work->scratch, struct member, selection->count);
    uint32_t count = 0;
    bool is_obeyed = false;
    enum refusal refusal = REFUSAL_NONE;
    for (uint32_t i = 0; i < selection->count; i++) {
        fyrd_entity entity = selection->units[i];
        const struct unit *unit = own_unit(world, command, entity);
        if (!unit)
            continue;
        if (!can_obey(world, &dispatch, entity, unit))
            is_obeyed |= dispatch.kind == PLAN_ATTACK && targeting_aim_building(world, entity, dispatch.target);
        else if (dispatch.queued && !orders_have_room(world, entity, dispatch.kind == PLAN_PATROL ? 2 : 1))
            refusal = REFUSAL_QUEUE_FULL;
        else
            members[count++] = dispatch_member_of(world, entity, unit, dispatch.queued);
    }
    if (count == 0 && !is_obeyed && !refusal)
        return REFUSAL_NO_UNITS;
    enum refusal outcome = dispatch_members(world, &dispatch, members, count);
    return outcome ? outcome : refusal;
}

static enum refusal send_to_point(struct world *world, const struct command *command, enum plan_kind kind)
{
    return send_selection(world, command,
                          (struct dispatch){.kind = kind, .point = map_clamp(&world->map, command->point)});
}

static enum refusal send_to_target(struct world *world, const struct command *command, enum plan_kind kind)
{
    const struct unit *target = fyrd_ecs_read(world->ecs, command->target, UNIT);
    const struct vec *position = fyrd_ecs_read(world->ecs, command->target, POSITION);
    uint8_t team = world->players[command->seat].team;
    const struct memory *memory = kind == PLAN_ATTACK ? memory_of(world, team, command->target) : NULL;
    // It has fallen, which they will see when they get there.
    if (memory && !target)
        return send_selection(world, command, (struct dispatch){.kind = PLAN_ATTACK_MOVE, .point = memory->position});
    if (!target || !(memory || world_knows_of(world, team, command->target)) ||
        (kind == PLAN_GUARD && target->team != team))
        return REFUSAL_NO_TARGET;
    return send_selection(world, command,
                          (struct dispatch){.kind = kind, .point = *position, .target = command->target});
}

static void stop(struct world *world, const struct command *command, fyrd_entity entity)
{
    (void)command;
    orders_stop(world, entity);
}

static void set_stance(struct world *world, const struct command *command, fyrd_entity entity)
{
    ((struct unit *)fyrd_ecs_get(world->ecs, entity, UNIT))->stance = command->option;
    const struct order *order = fyrd_ecs_read(world->ecs, entity, ORDER);
    if (!order || !order->plan)
        orders_stop(world, entity);
}

static enum refusal for_each_selected(struct world *world, const struct command *command,
                                      void (*apply)(struct world *, const struct command *, fyrd_entity))
{
    const struct selection *selection = selection_of(world, command);
    enum refusal refusal = REFUSAL_NO_UNITS;
    for (uint32_t i = 0; i < selection->count; i++) {
        if (own_unit(world, command, selection->units[i])) {
            apply(world, command, selection->units[i]);
            refusal = REFUSAL_NONE;
        }
    }
    return refusal;
}

static enum refusal carry_out(struct world *world, const struct command *command)
{
    struct player *player = &world->players[command->seat];
    if (player->control == CONTROL_EMPTY || player->defeated)
        return REFUSAL_NOT_PLAYING;
    if (command->tick != world->tick - 1)
        return REFUSAL_WRONG_TICK;
    if (command->selection >= SELECTIONS_PER_SEAT)
        return REFUSAL_MALFORMED;
    switch (command->kind) {
    case COMMAND_SELECT:
        return select_units(world, command);
    case COMMAND_MOVE:
        return send_to_point(world, command, PLAN_MOVE);
    case COMMAND_ATTACK_MOVE:
        return send_to_point(world, command, PLAN_ATTACK_MOVE);
    case COMMAND_PATROL:
        return send_to_point(world, command, PLAN_PATROL);
    case COMMAND_ATTACK:
        return send_to_target(world, command, PLAN_ATTACK);
    case COMMAND_FOLLOW:
        return send_to_target(world, command, PLAN_FOLLOW);
    case COMMAND_GUARD:
        return send_to_target(world, command, PLAN_GUARD);
    case COMMAND_STOP:
        return for_each_selected(world, command, stop);
    case COMMAND_STANCE:
        return command->option < STANCE_COUNT ? for_each_selected(world, command, set_stance) : REFUSAL_MALFORMED;
    case COMMAND_RESIGN:
        victory_defeat(world, command->seat);
        return REFUSAL_NONE;
    case COMMAND_RESEARCH:
        return research_begin(world, command->seat, command->target);
    case COMMAND_DECIDE:
        return story_decide(world, command);
    case COMMAND_GATHER:
    case COMMAND_REPAIR:
    case COMMAND_DELIVER:
    case COMMAND_TRADE:
        return labour_send(world, command);
    case COMMAND_BUILD:
    case COMMAND_WALL:
        return labour_found(world, command);
    case COMMAND_PRODUCE:
        return production_order(world, command);
    case COMMAND_CANCEL:
        return production_cancel(world, command);
    case COMMAND_RALLY:
        return production_rally(world, command);
    case COMMAND_DELETE:
        return for_each_selected(world, command, labour_delete);
    case COMMAND_BUY:
    case COMMAND_SELL:
        return market_deal(world, command);
    case COMMAND_TRIBUTE:
        return market_tribute(world, command);
    case COMMAND_RESEED:
        player->spares_seed = !command->option;
        return REFUSAL_NONE;
    case COMMAND_CONTROL:
        if (command->option != CONTROL_HUMAN && command->option != CONTROL_COMPUTER)
            return REFUSAL_MALFORMED;
        player->control = command->option;
        return REFUSAL_NONE;
    case COMMAND_GARRISON:
    case COMMAND_UNGARRISON:
    case COMMAND_UNLOAD:
    case COMMAND_BELL:
    case COMMAND_RELIC:
    case COMMAND_LOCK:
    case COMMAND_PACK:
    case COMMAND_ATTACK_GROUND:
    case COMMAND_SCOUT:
        return warfare_command(world, command);
    default:
        return REFUSAL_MALFORMED;
    }
}

void commands_tick(struct world *world)
{
    const uint8_t *bytes = world->work->commands;
    struct command command;
    // Bytes that cannot be read have no seat to answer to, and nothing after them can be found.
    for (size_t left = world->work->command_bytes, size; (size = command_read(bytes, left, &command)); left -= size) {
        bytes += size;
        if (command.seat >= MAX_SEATS)
            continue;
        enum refusal refusal = carry_out(world, &command);
        fyrd_arena_reset(world->work->scratch);
        if (refusal) {
            world->players[command.seat].refusal = (uint8_t)refusal;
            world->players[command.seat].refusals++;
            tidings_add(world,
                        (struct tiding){.kind = TIDING_REFUSED, .seat = command.seat, .what = (uint16_t)refusal});
        }
    }
}
