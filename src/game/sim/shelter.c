// The chore of going into a building, a ram or a ship; the town bell; and going back to work.
#include "game/sim/shelter.h"

#include "game/sim/holds.h"
#include "game/sim/orders.h"
#include "game/sim/sources.h"

enum {
    BELL_RADIUS = 28 * FIXED_ONE,
    SHELTER_RADIUS = 32 * FIXED_ONE, // from a worker
    MOST_SHELTERS = 256,
    ASTRAY = 2 * LANDING_REACH,
};

// Going in -----------------------------------------------------------------------------------------------------------

static struct vec position_of(const struct world *world, fyrd_entity entity)
{
    return *(const struct vec *)fyrd_ecs_read(world->ecs, entity, POSITION);
}

// A passenger makes for the shore by the ship, or by the place where the ship is coming to meet it.
static enum approach approach_ship(const struct hand *hand, fyrd_entity ship)
{
    const struct world *world = hand->world;
    struct chore *chore = hand->chore;
    const struct chore *ferry = chore_of(world, ship);
    struct vec berth = position_of(world, ship);
    if (vec_within(berth, hand->position, LANDING_REACH))
        return APPROACH_THERE;
    if (ferry && ferry->kind == CHORE_FERRY)
        berth = ferry->spot;
    if (!chore->step || !vec_within(chore->spot, berth, chore->is_there ? 0 : ASTRAY))
        chore->spot = nav_centre(
            nav_nearest_reachable(world->nav, mover_of(hand->unit), nav_tile_at(hand->position), nav_tile_at(berth)));
    chore->step = 1;
    enum approach approach = hand_approach(hand, chore->spot, 0, FIXED_ONE / 8);
    if (approach == APPROACH_THERE && vec_within(chore->spot, position_of(world, ship), LANDING_REACH + FIXED_HALF))
        return APPROACH_THERE;
    bool may_come = ((const struct order *)fyrd_ecs_read(world->ecs, ship, ORDER))->plan != 0;
    return approach == APPROACH_GOING || may_come ? APPROACH_GOING : APPROACH_STUCK;
}

static bool has_place(const struct world *world, fyrd_entity host)
{
    return hold_of(world, host).units < hold_room(world, host);
}

bool entering_step(const struct hand *hand)
{
    struct world *world = hand->world;
    fyrd_entity host = hand->chore->target;
    if (!hold_admits(world, host, hand->unit))
        return false;
    bool is_ship = ((const struct unit *)fyrd_ecs_read(world->ecs, host, UNIT))->layer == LAYER_SHIP;
    enum approach approach = is_ship ? approach_ship(hand, host) : hand_approach_entity(hand, host);
    if (approach != APPROACH_THERE)
        return approach == APPROACH_GOING;
    if (!has_place(world, host)) {
        tidings_add(
            world,
            (struct tiding){.kind = TIDING_REFUSED, .entity = host, .what = REFUSAL_NO_ROOM, .seat = hand->unit->seat});
        return false;
    }
    hold_put(world, host, hand->entity);
    return true;
}

// One that is sent from one shelter to another keeps its first note.
static void note_work(struct world *world, fyrd_entity worker)
{
    const struct chore *chore = chore_of(world, worker);
    if (chore && chore->kind == CHORE_ENTER)
        return;
    bool works = chore && chore->kind < CHORE_ENTER;
    *(struct recall *)fyrd_ecs_add(world->ecs, worker, RECALL) =
        works ? (struct recall){chore->target, map_clamp(&world->map, chore->spot), chore->kind}
              : (struct recall){.spot = position_of(world, worker)};
}

enum refusal shelter_assign(struct world *world, fyrd_entity host, const fyrd_entity *units, uint32_t count,
                            bool queued)
{
    bool is_building = fyrd_ecs_read(world->ecs, host, BUILDING) != NULL;
    for (uint32_t i = 0; i < count; i++)
        if (is_building && !queued && type_builds(world_type_of(world, fyrd_ecs_read(world->ecs, units[i], UNIT))))
            note_work(world, units[i]);
    return chores_assign(world, (struct chore_order){CHORE_ENTER, host, position_of(world, host), queued}, units,
                         count);
}

// The bell -----------------------------------------------------------------------------------------------------------

struct shelter {
    fyrd_entity building;
    struct vec position;
    int32_t places;
};

// In order of id, so that rows do not matter. Returns how many of the seat's entities `is_wanted` takes.
static uint32_t list_own(struct world *world, const struct bell *bell, fyrd_entity *found, uint32_t most,
                         bool (*is_wanted)(const struct world *, fyrd_entity, const struct unit *), fixed radius)
{
    uint32_t count = 0;
    for (uint32_t index = 1, last = (uint32_t)fyrd_ecs_usage(world->ecs).high_water; index <= last && count < most;
         index++) {
        fyrd_entity entity = fyrd_ecs_entity_at(world->ecs, index);
        const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
        if (!unit || unit->seat != bell->seat || !is_wanted(world, entity, unit))
            continue;
        bool hears = bell->centre_count == 0;
        for (uint32_t i = 0; i < bell->centre_count && !hears; i++)
            hears = vec_within(position_of(world, bell->centres[i]), position_of(world, entity), radius);
        if (hears)
            found[count++] = entity;
    }
    return count;
}

static bool is_shelter(const struct world *world, fyrd_entity entity, const struct unit *unit)
{
    return world_type_of(world, unit)->footprint && has_place(world, entity);
}

static bool is_exposed_worker(const struct world *world, fyrd_entity entity, const struct unit *unit)
{
    return type_builds(world_type_of(world, unit)) && !hold_host(world, entity);
}

static struct shelter *nearest_shelter(const struct world *world, struct shelter *shelters, uint32_t count,
                                       fyrd_entity worker)
{
    struct vec position = position_of(world, worker);
    struct shelter *best = NULL;
    int64_t least = (int64_t)SHELTER_RADIUS * SHELTER_RADIUS;
    for (struct shelter *shelter = shelters; shelter < shelters + count; shelter++) {
        int64_t distance = vec_distance_squared(shelter->position, position);
        if (shelter->places > 0 && distance < least &&
            hold_admits(world, shelter->building, fyrd_ecs_read(world->ecs, worker, UNIT))) {
            best = shelter;
            least = distance;
        }
    }
    return best;
}

// The places go first to those who are nearest to them.
static void sort_by_distance(struct world *world, struct shelter *shelters, uint32_t shelter_count,
                             fyrd_entity *workers, uint32_t count)
{
    struct radix_item32 *items = FYRD_RESERVE(world->work->scratch, struct radix_item32, 2 * (size_t)count);
    for (uint32_t i = 0; i < count; i++) {
        const struct shelter *shelter = nearest_shelter(world, shelters, shelter_count, workers[i]);
        fixed distance = shelter ? vec_length(vec_sub(shelter->position, position_of(world, workers[i]))) : INT32_MAX;
        items[i] = (struct radix_item32){(uint32_t)distance, fyrd_entity_index(workers[i])};
    }
    items = radix_sort32(items, items + count, count);
    for (uint32_t i = 0; i < count; i++)
        workers[i] = fyrd_ecs_entity_at(world->ecs, items[i].payload);
}

static void sound(struct world *world, const struct bell *bell, bool rings)
{
    tidings_add(world, (struct tiding){.kind = TIDING_BELL,
                                       .entity = bell->centre_count ? bell->centres[0] : 0,
                                       .what = rings,
                                       .seat = bell->seat});
}

enum refusal bell_ring(struct world *world, const struct bell *bell)
{
    fyrd_entity buildings[MOST_SHELTERS];
    struct shelter shelters[MOST_SHELTERS];
    uint32_t shelter_count = list_own(world, bell, buildings, MOST_SHELTERS, is_shelter, BELL_RADIUS + SHELTER_RADIUS);
    for (uint32_t i = 0; i < shelter_count; i++)
        shelters[i] = (struct shelter){buildings[i], position_of(world, buildings[i]),
                                       hold_room(world, buildings[i]) - hold_of(world, buildings[i]).units};
    uint32_t most = world->players[bell->seat].units;
    fyrd_entity *workers = FYRD_RESERVE(world->work->scratch, fyrd_entity, most);
    uint32_t count = list_own(world, bell, workers, most, is_exposed_worker, BELL_RADIUS);
    if (count && !shelter_count)
        return REFUSAL_NO_ROOM;
    sort_by_distance(world, shelters, shelter_count, workers, count);
    for (uint32_t i = 0; i < count; i++) {
        struct shelter *shelter = nearest_shelter(world, shelters, shelter_count, workers[i]);
        if (shelter && !shelter_assign(world, shelter->building, &workers[i], 1, false))
            shelter->places--;
    }
    world->players[bell->seat].bell_is_rung = true;
    sound(world, bell, true);
    return REFUSAL_NONE;
}

void shelter_recall(struct world *world, fyrd_entity worker)
{
    const struct recall *note = fyrd_ecs_read(world->ecs, worker, RECALL);
    if (!note)
        return;
    struct recall recall = *note;
    fyrd_entity host = hold_host(world, worker);
    if (fyrd_ecs_read(world->ecs, host, BUILDING) && !hold_let_out(world, host, worker))
        return;
    *(struct recall *)fyrd_ecs_get(world->ecs, worker, RECALL) = (struct recall){0};
    fyrd_ecs_remove(world->ecs, worker, RECALL);
    const struct chore *chore = chore_of(world, worker);
    bool has_order = ((const struct order *)fyrd_ecs_read(world->ecs, worker, ORDER))->plan != 0;
    if (hold_host(world, worker) || (has_order && !(chore && chore->kind == CHORE_ENTER)))
        return;
    if (recall.kind)
        chores_assign(world, (struct chore_order){recall.kind, recall.target, recall.spot, false}, &worker, 1);
    else
        orders_stop(world, worker);
}

static bool has_recall(const struct world *world, fyrd_entity entity, const struct unit *unit)
{
    (void)unit;
    return fyrd_ecs_read(world->ecs, entity, RECALL) != NULL;
}

enum refusal bell_recall(struct world *world, uint8_t seat)
{
    const struct bell everywhere = {.seat = seat};
    uint32_t most = world->players[seat].units;
    fyrd_entity *workers = FYRD_RESERVE(world->work->scratch, fyrd_entity, most);
    uint32_t count = list_own(world, &everywhere, workers, most, has_recall, 0);
    if (!count && !world->players[seat].bell_is_rung)
        return REFUSAL_EMPTY;
    for (uint32_t i = 0; i < count; i++)
        shelter_recall(world, workers[i]);
    world->players[seat].bell_is_rung = false;
    sound(world, &everywhere, false);
    return REFUSAL_NONE;
}
