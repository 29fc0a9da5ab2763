// The monkey.
#include "monkey.h"

#include "engine/core/random.h"
#include "game/sim/holds.h"

enum { PERIOD = 6, MOST_CHOSEN = 3, TRIES = 256, NEARBY = 6 * FIXED_ONE };

// What an order is most likely to be obeyed by, and aimed at. POSITION is anything.
static const uint8_t actors[COMMAND_KIND_COUNT] = {
    [COMMAND_GATHER] = LOAD,  [COMMAND_BUILD] = LOAD,      [COMMAND_WALL] = LOAD,      [COMMAND_REPAIR] = LOAD,
    [COMMAND_DELIVER] = LOAD, [COMMAND_TRADE] = LOAD,      [COMMAND_PRODUCE] = WORKS,  [COMMAND_RALLY] = WORKS,
    [COMMAND_BELL] = WORKS,   [COMMAND_RELIC] = FAITH,     [COMMAND_PACK] = RIG,       [COMMAND_LOCK] = BUILDING,
    [COMMAND_UNLOAD] = HOLD,  [COMMAND_UNGARRISON] = HOLD, [COMMAND_GARRISON] = MOTION};
static const uint8_t targets[COMMAND_KIND_COUNT] = {
    [COMMAND_GATHER] = WILD,  [COMMAND_REPAIR] = SITE, [COMMAND_DELIVER] = WORKS, [COMMAND_TRADE] = BUILDING,
    [COMMAND_CANCEL] = WORKS, [COMMAND_RELIC] = WILD,  [COMMAND_GARRISON] = UNIT};

static uint32_t draw(uint64_t *seed, uint32_t end)
{
    *seed = random_mix(*seed + 1);
    return (uint32_t)(*seed >> 32) % end;
}

// With `seat` at MAX_SEATS, anyone's.
static fyrd_entity pick(const struct world *world, uint64_t *seed, fyrd_component component, uint32_t seat)
{
    for (uint32_t i = 0; i < TRIES; i++) {
        fyrd_entity entity = fyrd_ecs_entity_at(world->ecs, 1 + draw(seed, 2 * fyrd_ecs_count(world->ecs) + 1));
        const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
        if (fyrd_ecs_read(world->ecs, entity, component) && (seat == MAX_SEATS || (unit && unit->seat == seat)))
            return entity;
    }
    return 0;
}

static fyrd_entity pick_target(const struct world *world, uint64_t *seed, const struct command *command)
{
    if (command->kind == COMMAND_WALL)
        return command_pack_tile(fixed_floor(command->point.x) + (int32_t)draw(seed, 4), fixed_floor(command->point.y));
    if (command->kind == COMMAND_RESEARCH || command->kind == COMMAND_TRIBUTE)
        return draw(seed, 64);
    fyrd_entity target = draw(seed, 4) ? pick(world, seed, targets[command->kind], MAX_SEATS) : 0;
    for (uint32_t i = 0; i < TRIES && command->kind == COMMAND_GARRISON && hold_room(world, target) <= 0; i++)
        target = pick(world, seed, UNIT, command->seat);
    return target;
}

// The orders are for one of so many seats, from the first.
static void think(const struct world *world, uint32_t first, uint32_t seats, struct journal *commands)
{
    uint64_t seed = (world->seed + first) << 32 | world->tick;
    struct command command = {.tick = world->tick,
                              .kind = (uint8_t)draw(&seed, COMMAND_KIND_COUNT),
                              .seat = (uint8_t)(first + draw(&seed, seats))};
    if (world->tick % PERIOD || command.kind == COMMAND_RESIGN || command.kind == COMMAND_CONTROL ||
        (command.kind == COMMAND_DELETE && draw(&seed, 8)))
        return;
    fyrd_entity units[MOST_CHOSEN];
    for (uint32_t i = 0; i < MOST_CHOSEN; i++)
        units[i] = pick(world, &seed, actors[command.kind], command.seat);
    const struct vec *near = fyrd_ecs_read(world->ecs, units[0], POSITION);
    command.point.x = (near ? near->x : 0) + (fixed)draw(&seed, 2 * NEARBY) - NEARBY;
    command.point.y = (near ? near->y : 0) + (fixed)draw(&seed, 2 * NEARBY) - NEARBY;
    command.target = pick_target(world, &seed, &command);
    command.option = (uint8_t)draw(&seed, 2);
    command.queued = draw(&seed, 3) == 0;
    bool is_goods = command.kind == COMMAND_BUY || command.kind == COMMAND_SELL || command.kind == COMMAND_TRIBUTE;
    // Few products suit a building, so it asks for many.
    for (uint32_t tries = command.kind == COMMAND_PRODUCE ? 12
                          : command.kind == COMMAND_BUILD ? 3
                                                          : 1;
         tries > 0; tries--) {
        command.item = (uint16_t)draw(&seed, is_goods                          ? RESOURCE_COUNT
                                             : command.kind == COMMAND_PRODUCE ? product_count(world->rules)
                                                                               : world->rules->type_count);
        journal_write_order(commands, &command, units, MOST_CHOSEN);
    }
}

void monkey_think(const struct world *world, struct journal *commands)
{
    think(world, 0, 2, commands);
}

void monkey_play(const struct world *world, uint32_t seat, struct journal *commands)
{
    think(world, seat, 1, commands);
}
