// Workers gather until they are laden, carry it to the nearest drop-off, and come back.
#include "game/sim/finding.h"
#include "game/sim/ledger.h"
#include "game/sim/numbers.h"
#include "game/sim/routes.h"
#include "game/sim/sources.h"
#include "game/sim/units.h"
#include "game/sim/wild.h"

enum { JUST_TOLD, AT_THE_SOURCE, CARRYING };

enum {
    MOST_FAILURES = 4,
    THROWING_RANGE = FIXED_ONE * 5 / 2,
    FURROW = FIXED_ONE * 3 / 4, // how far from the middle of its farm a farmer works
};

static const uint8_t activities[HARVEST_COUNT] = {
    [HARVEST_BERRIES] = ACTIVITY_FORAGE, [HARVEST_MEAT] = ACTIVITY_FORAGE, [HARVEST_FARM] = ACTIVITY_FARM,
    [HARVEST_FISH] = ACTIVITY_FORAGE,    [HARVEST_WOOD] = ACTIVITY_CHOP,   [HARVEST_GOLD] = ACTIVITY_MINE,
    [HARVEST_STONE] = ACTIVITY_MINE,
};

static struct load *load_of(const struct hand *hand)
{
    return fyrd_ecs_get(hand->world->ecs, hand->entity, LOAD);
}

// Carrying -----------------------------------------------------------------------------------------------------------

// With no drop-off left that it can get to, it is stuck, and keeps its load.
static enum approach carry(const struct hand *hand)
{
    struct chore *chore = hand->chore;
    enum resource resource = load_of(hand)->resource;
    if (!source_is_depot(hand->world, hand->unit, chore->depot, resource))
        chore->depot = find_depot(hand, ANY_DISTANCE, resource);
    if (!chore->depot)
        return APPROACH_STUCK;
    enum approach approach = hand_approach_entity(hand, chore->depot);
    if (approach == APPROACH_THERE) {
        ledger_unload(hand->world, hand->entity);
        chore->failures = 0;
    }
    if (approach != APPROACH_GOING)
        chore->depot = 0;
    return approach == APPROACH_STUCK && ++chore->failures < MOST_FAILURES ? APPROACH_GOING : approach;
}

bool delivering_step(const struct hand *hand)
{
    const struct load *load = load_of(hand);
    if (!load || !load->amount)
        return false;
    if (hand->chore->step == JUST_TOLD)
        hand->chore->depot = hand->chore->target;
    hand->chore->step = CARRYING;
    return carry(hand) == APPROACH_GOING;
}

// The work is over, but what it has is still worth bringing home.
static bool leave_off(const struct hand *hand)
{
    if (hand_has_more_orders(hand))
        return false;
    hand_turn_to(hand, CHORE_DELIVER, 0, hand->position);
    return delivering_step(hand);
}

// Taking -------------------------------------------------------------------------------------------------------------

static void take_from_tile(struct world *world, struct tile tile, int32_t amount)
{
    struct map *map = &world->map;
    uint32_t index = map_index(map, tile.x, tile.y);
    const struct yield *yield = &world->rules->economy.yields[map->scenery[index]];
    map->taken[index] = (uint16_t)(map->taken[index] + amount);
    if (map->taken[index] < yield->amount)
        return;
    world->commons.exhausted[resource_of(yield->harvest)] += map->taken[index];
    map->taken[index] = 0;
    map->scenery[index] = yield->leaves;
    map_touch(map, (struct tile_box){tile, tile});
    if (!buildings_at(world, tile))
        routes_open(world, (struct tile_box){tile, tile});
}

static void take(const struct hand *hand, struct load *load)
{
    struct world *world = hand->world;
    const struct chore *chore = hand->chore;
    const int32_t *numbers = numbers_of(world, hand->unit);
    if (load->resource != resource_of(chore->harvest))
        ledger_spill(world, hand->entity);
    load->resource = (uint8_t)resource_of(chore->harvest);
    load->part +=
        (fixed)((int64_t)numbers[NUMBER_GATHERING + chore->harvest] * CHORE_PERIOD * TICK_MICROSECONDS / 1000000);
    int32_t amount = clamp_i32(numbers[NUMBER_CARRY] - load->amount, 0,
                               min_i32(fixed_floor(load->part), source_left(world, chore->target, chore->spot)));
    load->part &= FIXED_ONE - 1;
    load->amount += amount;
    struct crop *crop = fyrd_ecs_get(world->ecs, chore->target, CROP);
    if (crop)
        crop->taken += amount;
    else if (chore->target)
        wild_carve(world, chore->target, amount);
    else
        take_from_tile(world, tile_of(chore->spot), amount);
    hand_show(hand, activities[chore->harvest]);
}

// A farmer who is sent to a bare farm sows it, whatever its owner has said about sowing unasked.
static bool sow_again(const struct hand *hand, struct crop *crop, bool was_told)
{
    struct world *world = hand->world;
    const struct unit *farm = fyrd_ecs_read(world->ecs, hand->chore->target, UNIT);
    struct price price = offer_price(world, farm->seat, farm->type);
    if ((!was_told && world->players[farm->seat].spares_seed) || ledger_pay(world, farm->seat, ENTRY_UPKEEP, &price)) {
        tidings_add(world,
                    (struct tiding){.kind = TIDING_FARM_BARE, .seat = farm->seat, .entity = hand->chore->target});
        return false;
    }
    world->commons.exhausted[FOOD] += crop->taken;
    crop->taken = 0;
    return true;
}

static void strike_animal(const struct hand *hand)
{
    struct world *world = hand->world;
    const int32_t *numbers = numbers_of(world, hand->unit);
    hand_show(hand, ACTIVITY_HUNT);
    if (world->tick < hand->chore->due)
        return;
    hand->chore->due = world->tick + ticks_from_seconds(numbers[NUMBER_RELOAD]);
    if (fyrd_ecs_read(world->ecs, hand->chore->target, UNIT))
        unit_kill(world, hand->chore->target);
    else
        wild_hurt(world, hand->chore->target, hand->entity, max_i32(1, numbers[NUMBER_DAMAGE]));
}

// Getting there ------------------------------------------------------------------------------------------------------

static enum approach approach_source(const struct hand *hand, const struct wild *wild)
{
    const struct chore *chore = hand->chore;
    if (!chore->target)
        return hand_approach(hand, tile_centre(tile_of(chore->spot)), chore->harvest == HARVEST_FISH ? 0 : FIXED_HALF,
                             0);
    if (chore->harvest == HARVEST_FARM) {
        uint32_t corner = fyrd_entity_index(hand->entity);
        struct vec furrow = {corner & 1 ? FURROW : -FURROW, corner & 2 ? FURROW / 2 : -FURROW / 2};
        return hand_approach(hand, vec_add(chore->spot, furrow), 0, 0);
    }
    if (wild && wild->state == WILD_ALIVE && !type_has(&hand->world->rules->types[wild->type], TRAIT_TAME))
        return hand_approach(hand, chore->spot, 0, THROWING_RANGE);
    return hand_approach_entity(hand, chore->target);
}

static bool turn_to_another(const struct hand *hand)
{
    struct chore *chore = hand->chore;
    struct source found;
    if (hand_has_more_orders(hand) ||
        !find_source(hand, chore->harvest, (struct source){chore->target, chore->spot}, &found))
        return false;
    chore->target = found.entity;
    chore->spot = found.spot;
    chore->reach = 0;
    return true;
}

// Checks that the source still gives what the worker came for, and follows it if it has moved.
static bool is_source_good(const struct hand *hand)
{
    const struct world *world = hand->world;
    struct chore *chore = hand->chore;
    if (source_harvest(world, hand->unit->seat, chore->target, chore->spot) != chore->harvest)
        return false;
    if (chore->target)
        chore->spot = *(const struct vec *)fyrd_ecs_read(world->ecs, chore->target, POSITION);
    return chore->harvest != HARVEST_FARM || !source_is_farmed(world, chore->target, hand->entity);
}

static bool work(const struct hand *hand, struct load *load, bool was_told)
{
    struct world *world = hand->world;
    struct chore *chore = hand->chore;
    if (!is_source_good(hand) && !turn_to_another(hand))
        return leave_off(hand);
    struct crop *crop = fyrd_ecs_get(world->ecs, chore->target, CROP);
    if (crop) {
        crop->farmer = hand->entity;
        if (!source_left(world, chore->target, chore->spot) && !sow_again(hand, crop, was_told))
            return turn_to_another(hand) || leave_off(hand);
    }
    const struct wild *wild = fyrd_ecs_read(world->ecs, chore->target, WILD);
    enum approach approach = approach_source(hand, wild);
    if (approach == APPROACH_STUCK)
        return (++chore->failures < MOST_FAILURES && turn_to_another(hand)) || leave_off(hand);
    if (approach == APPROACH_GOING)
        return true;
    chore->failures = 0;
    if (chore->target && !crop && !(wild && wild->state == WILD_CARCASS))
        strike_animal(hand);
    else
        take(hand, load);
    return true;
}

bool gathering_step(const struct hand *hand)
{
    struct chore *chore = hand->chore;
    struct load *load = load_of(hand);
    bool was_told = chore->step == JUST_TOLD;
    if (was_told) {
        enum harvest harvest = source_harvest(hand->world, hand->unit->seat, chore->target, chore->spot);
        if (!load || !type_gathers(world_type_of(hand->world, hand->unit), harvest))
            return false;
        chore->harvest = (uint8_t)harvest;
        chore->step = AT_THE_SOURCE;
    }
    if (!load)
        return false;
    if (chore->step == AT_THE_SOURCE && !work(hand, load, was_told))
        return false;
    if (chore->kind != CHORE_GATHER)
        return true;
    if (load->resource == resource_of(chore->harvest) &&
        load->amount >= max_i32(1, numbers_of(hand->world, hand->unit)[NUMBER_CARRY]))
        chore->step = CARRYING;
    if (chore->step != CARRYING)
        return true;
    enum approach approach = carry(hand);
    if (approach == APPROACH_THERE) {
        chore->step = AT_THE_SOURCE;
        chore->reach = 0;
    }
    return approach != APPROACH_STUCK;
}
