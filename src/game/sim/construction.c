// Builders raise foundations and repair what is damaged, and then look for more to do.
#include "game/sim/finding.h"
#include "game/sim/ledger.h"
#include "game/sim/numbers.h"
#include "game/sim/plots.h"
#include "game/sim/sources.h"
#include "game/sim/units.h"
#include "game/sim/wild.h"

enum { JUST_TOLD, TO_THE_STAND };

enum {
    MOST_FAILURES = 4,
    NEXT_FOUNDATION_RANGE = 10,  // tiles
    LATER_BUILDERS = FIXED_HALF, // the share of its work that each builder after the first adds
};

static int32_t ticks_of_work(const struct hand *hand)
{
    return max_i32(1, fixed_floor(numbers_of(hand->world, hand->unit)[NUMBER_BUILDING] * CHORE_PERIOD));
}

// The part of `whole` that lies between `from` and `to` of `all`. The parts of any sequence add up exactly.
static int32_t share_between(int32_t whole, int32_t from, int32_t to, int32_t all)
{
    return (int32_t)((int64_t)whole * to / all - (int64_t)whole * from / all);
}

static void hammer(const struct hand *hand, struct site *site)
{
    struct world *world = hand->world;
    fyrd_entity building = hand->chore->target;
    const struct unit *unit = fyrd_ecs_read(world->ecs, building, UNIT);
    if (!site->is_begun) {
        site->is_begun = true;
        buildings_close(world, building);
        wild_clear(world, building_plot(world, building));
        tidings_add(
            world, (struct tiding){.kind = TIDING_FOUNDED, .seat = unit->seat, .what = unit->type, .entity = building});
    }
    if (world->tick - site->counted_tick >= CHORE_PERIOD) {
        site->counted_tick = world->tick;
        site->builders = 0;
    }
    int32_t work = site->builders ? max_i32(1, fixed_mul(ticks_of_work(hand), LATER_BUILDERS)) : ticks_of_work(hand);
    site->builders = (uint16_t)min_i32(site->builders + 1, UINT16_MAX);
    work = min_i32(site->work + work, site->needed);
    unit_heal(world, building,
              share_between(numbers_of(world, unit)[NUMBER_HIT_POINTS] - 1, site->work, work, site->needed));
    if (work < site->needed)
        site->work = work;
    else
        unit_finish_building(world, building);
}

static bool repair(const struct hand *hand)
{
    struct world *world = hand->world;
    const struct economy *economy = &world->rules->economy;
    const struct unit *unit = fyrd_ecs_read(world->ecs, hand->chore->target, UNIT);
    int32_t full = numbers_of(world, unit)[NUMBER_HIT_POINTS];
    int32_t points = ((const struct health *)fyrd_ecs_read(world->ecs, hand->chore->target, HEALTH))->points;
    int64_t ticks = ((int64_t)offer_ticks(world, unit->seat, unit->type) * economy->repair_time >> FIXED_BITS) + 1;
    int64_t gain = (int64_t)full * ticks_of_work(hand) / ticks;
    int32_t mended = gain >= full - points ? full : points + max_i32(1, (int32_t)gain);
    struct price price = offer_price(world, unit->seat, unit->type);
    for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++)
        price.of[resource] = share_between(fixed_mul(price.of[resource], economy->repair_cost), points, mended, full);
    enum refusal lack = ledger_pay(world, hand->unit->seat, ENTRY_UPKEEP, &price);
    if (lack)
        tidings_add(world, (struct tiding){.kind = TIDING_REFUSED,
                                           .seat = hand->unit->seat,
                                           .what = (uint16_t)lack,
                                           .entity = hand->entity});
    else
        unit_heal(world, hand->chore->target, mended - points);
    return !lack;
}

// What next ----------------------------------------------------------------------------------------------------------

static bool is_own_foundation(const struct hand *hand, fyrd_entity building)
{
    return building != hand->chore->target && building_is_foundation(hand->world, building) &&
           ((const struct unit *)fyrd_ecs_read(hand->world->ecs, building, UNIT))->seat == hand->unit->seat &&
           source_needs_work(hand->world, hand->unit->seat, building);
}

static bool turn_to_foundation(const struct hand *hand)
{
    fyrd_entity next = find_building(hand, NEXT_FOUNDATION_RANGE, is_own_foundation);
    if (next)
        hand_turn_to(hand, CHORE_BUILD, next, hand->position);
    return next != 0;
}

// The nearest source of anything that the new drop-off takes.
static bool turn_to_source(const struct hand *hand, fyrd_entity depot)
{
    const struct world *world = hand->world;
    struct source near = {depot, *(const struct vec *)fyrd_ecs_read(world->ecs, depot, POSITION)}, best = {0}, found;
    int64_t least = INT64_MAX;
    for (uint32_t harvest = 0; harvest < HARVEST_COUNT; harvest++) {
        if (!type_gathers(world_type_of(world, hand->unit), harvest) ||
            !source_is_depot(world, hand->unit, depot, resource_of(harvest)) ||
            !find_source(hand, harvest, near, &found) || vec_distance_squared(found.spot, near.spot) >= least)
            continue;
        least = vec_distance_squared(found.spot, near.spot);
        best = found;
    }
    if (least != INT64_MAX)
        hand_turn_to(hand, CHORE_GATHER, best.entity, best.spot);
    return least != INT64_MAX;
}

static bool turn_to_farm(const struct hand *hand, fyrd_entity farm)
{
    ((struct crop *)fyrd_ecs_get(hand->world->ecs, farm, CROP))->farmer = hand->entity;
    hand_turn_to(hand, CHORE_GATHER, farm, hand->position);
    return true;
}

// A gang that has laid out a row of farms spreads over them.
static bool turn_to_free_farm(const struct hand *hand)
{
    struct source found;
    return find_source(hand, HARVEST_FARM, (struct source){hand->chore->target, hand->position}, &found) &&
           found.entity && turn_to_farm(hand, found.entity);
}

// One who has built a farm works it, and one who has built a camp gathers for it. The others go on building.
static bool move_on(const struct hand *hand)
{
    struct world *world = hand->world;
    fyrd_entity built = hand->chore->target;
    const struct unit *unit = fyrd_ecs_read(world->ecs, built, UNIT);
    struct load *load = fyrd_ecs_get(world->ecs, hand->entity, LOAD);
    if (load && hand->chore->is_there && source_is_depot(world, hand->unit, built, load->resource))
        ledger_unload(world, hand->entity);
    if (hand_has_more_orders(hand))
        return false;
    bool is_own_farm = fyrd_ecs_read(world->ecs, built, CROP) && unit->seat == hand->unit->seat;
    if (is_own_farm && !source_is_farmed(world, built, hand->entity))
        return turn_to_farm(hand, built);
    bool is_camp = unit && world_type_of(world, unit)->accepts;
    return (is_camp && turn_to_source(hand, built)) || turn_to_foundation(hand) ||
           (is_own_farm && turn_to_free_farm(hand));
}

// Getting there ------------------------------------------------------------------------------------------------------

// The first blow closes the plot, so it is struck from a tile outside it that the building will not shut in.
static enum approach approach_stand(const struct hand *hand)
{
    struct chore *chore = hand->chore;
    const struct world *world = hand->world;
    struct tile_box box = building_plot(world, chore->target);
    struct tile stand;
    if (chore->step != TO_THE_STAND || !is_open_at(world, mover_of(hand->unit), chore->spot)) {
        if (!plot_outside(world, mover_of(hand->unit), box, hand->position, hand_region(hand), &stand))
            return APPROACH_STUCK;
        chore->spot = tile_centre(stand);
        chore->step = TO_THE_STAND;
    }
    return hand_approach(hand, chore->spot, 0, 0);
}

bool building_step(const struct hand *hand)
{
    struct world *world = hand->world;
    struct chore *chore = hand->chore;
    if (!source_needs_work(world, hand->unit->seat, chore->target))
        return move_on(hand);
    bool is_planned = building_is_only_planned(world, chore->target);
    bool is_farm = type_has(world_type_of(world, fyrd_ecs_read(world->ecs, chore->target, UNIT)), TRAIT_FARM);
    enum approach approach = is_planned && !is_farm ? approach_stand(hand) : hand_approach_entity(hand, chore->target);
    if (approach == APPROACH_STUCK) {
        chore->step = JUST_TOLD;
        return ++chore->failures < MOST_FAILURES;
    }
    if (approach == APPROACH_GOING)
        return true;
    chore->failures = 0;
    hand_show(hand, ACTIVITY_BUILD);
    if (!building_is_foundation(world, chore->target))
        return repair(hand);
    hammer(hand, fyrd_ecs_get(world->ecs, chore->target, SITE));
    return true;
}
