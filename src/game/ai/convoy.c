// The transports take the host over the water, all together, one voyage after another.
#include "engine/core/random.h"
#include "game/ai/briefing.h"
#include "game/sim/holds.h"

enum {
    MOST_SHIPS = 32,
    SHORE_SEARCH = 72 * FIXED_ONE,
    AT_BERTH = 9 * FIXED_ONE,
    AT_PORT = 14 * FIXED_ONE,
    ENGINES_A_SHIP = 3,                   // that board before the soldiers
    BOARDING_TICKS = 50 * TICKS_A_SECOND, // from the first passenger
    WAITING_TICKS = 3 * TICKS_A_MINUTE,   // for the first, or for a landing
    BARRED_TICKS = 3 * TICKS_A_MINUTE,
    // In tiles of detour.
    UNDER_FIRE = 40,
    GUARDED = 25,
    UNSEEN = 12,
    SCATTER = 24, // at most, once a shore has failed it
};

struct ship {
    struct troop *troop;
    int32_t passengers, places; // those on their way have theirs
};

struct ships {
    struct ship all[MOST_SHIPS];
    uint32_t count;
    int32_t passengers;
};

int32_t convoy_places(const struct briefing *briefing)
{
    int32_t places = 0;
    for (const struct troop *troop = briefing->troops; troop < briefing->troops + briefing->troop_count; troop++)
        places += troop->role == ROLE_TRANSPORT ? hold_room(briefing->world, troop->entity) : 0;
    return places;
}

bool convoy_is_barred(const struct briefing *briefing, struct vec place)
{
    const struct convoy *convoy = &briefing->commander->convoy;
    return briefing->world->tick < convoy->barred_until &&
           region_at(briefing, LAND, place) == region_at(briefing, LAND, convoy->barred);
}

// Shores ------------------------------------------------------------------------------------------------------------

// For open land by the water, between `inland` and `seaward`.
struct shore_quest {
    struct vec inland, seaward;
    uint32_t land, sea; // regions
};

static int32_t shore_cost(const struct briefing *briefing, const struct shore_quest *quest, struct tile tile)
{
    const struct world *world = briefing->world;
    struct vec place = tile_centre(tile);
    uint8_t marks = chart_marks(briefing->chart, place);
    uint32_t tries = briefing->commander->convoy.tries;
    uint32_t cell = map_chunk_index(&world->map, tile.x, tile.y);
    bool is_seen = vision_at(&world->vision, briefing->team, map_index(&world->map, tile.x, tile.y)) != UNEXPLORED;
    return fixed_floor(span(place, quest->inland) + span(place, quest->seaward)) +
           (marks & MARK_FORT ? UNDER_FIRE : 0) + (marks & (MARK_OVERRUN | MARK_BLOCKADE) ? GUARDED : 0) +
           (is_seen ? 0 : UNSEEN) +
           (tries ? (int32_t)random_below(random_draw(world->seed, tries, cell, 0), SCATTER) : 0);
}

static bool find_shore(const struct briefing *briefing, const struct shore_quest *quest, struct vec *shore,
                       struct vec *berth)
{
    static const struct tile offsets[] = {{2, 0}, {-2, 0}, {0, 2}, {0, -2}};
    const struct nav *nav = briefing->world->nav;
    struct tile_box box = map_box_round(&briefing->world->map, quest->inland, SHORE_SEARCH);
    int32_t least = INT32_MAX;
    for (int32_t y = box.from.y; y <= box.to.y; y++)
        for (int32_t x = box.from.x + y % 2; x <= box.to.x; x += 2) {
            if (!nav_is_open(nav, briefing->movers[LAND], x, y))
                continue;
            for (size_t i = 0; i < COUNT_OF(offsets); i++) {
                struct tile water = {x + offsets[i].x, y + offsets[i].y};
                if (!nav_is_open(nav, briefing->movers[SEA], water.x, water.y))
                    continue;
                int32_t cost = shore_cost(briefing, quest, (struct tile){x, y});
                if (cost < least && region_at(briefing, SEA, tile_centre(water)) == quest->sea &&
                    region_at(briefing, LAND, tile_centre((struct tile){x, y})) == quest->land) {
                    least = cost;
                    *shore = tile_centre((struct tile){x, y});
                    *berth = tile_centre(water);
                }
            }
        }
    return least != INT32_MAX;
}

static bool choose_beach(struct briefing *briefing, const struct troop *ship, struct vec from)
{
    struct convoy *convoy = &briefing->commander->convoy;
    struct vec goal = reachable(briefing, LAND, convoy->goal, convoy->goal), berth;
    struct shore_quest quest = {goal, from, region_at(briefing, LAND, goal), ship->region};
    if (find_shore(briefing, &quest, &convoy->beach, &berth))
        return true;
    convoy->barred = goal;
    convoy->barred_until = briefing->world->tick + BARRED_TICKS;
    return false;
}

// The voyage --------------------------------------------------------------------------------------------------------

static void begin(struct briefing *briefing, enum voyage voyage)
{
    briefing->commander->convoy.voyage = (uint8_t)voyage;
    briefing->commander->convoy.since = briefing->world->tick;
}

static struct ships list_ships(struct briefing *briefing)
{
    struct ships ships = {.count = 0};
    struct troop *end = briefing->troops + briefing->troop_count;
    for (struct troop *troop = briefing->troops; troop < end && ships.count < MOST_SHIPS; troop++)
        if (troop->role == ROLE_TRANSPORT && !troop->is_told) {
            int32_t passengers = hold_of(briefing->world, troop->entity).units;
            ships.all[ships.count++] =
                (struct ship){troop, passengers, hold_room(briefing->world, troop->entity) - passengers};
            ships.passengers += passengers;
        }
    return ships;
}

static void plan_voyage(struct briefing *briefing, const struct ships *ships)
{
    struct convoy *convoy = &briefing->commander->convoy;
    const struct passage *passage = &briefing->passage;
    convoy->goal = passage->goal;
    // The newest ship is the least likely to be shut in a pond.
    const struct troop *ship = ships->all[(ships->count - 1 + convoy->tries) % ships->count].troop;
    struct shore_quest quest = {passage->from, passage->goal, passage->region, ship->region};
    if (!find_shore(briefing, &quest, &convoy->port, &convoy->berth))
        convoy->tries++;
    else if (choose_beach(briefing, ship, convoy->berth))
        begin(briefing, VOYAGE_BOARDING);
}

// The empty ones.
static void call_ships(struct briefing *briefing, const struct ships *ships)
{
    struct vec berth = briefing->commander->convoy.berth;
    for (const struct ship *ship = ships->all; ship < ships->all + ships->count; ship++)
        if (!ship->passengers && !vec_within(ship->troop->position, berth, AT_BERTH) &&
            ship->troop->chore != CHORE_FERRY && !troop_is_bound_for(ship->troop, PLAN_MOVE, berth, AT_BERTH) &&
            ship->troop->region == region_at(briefing, SEA, berth))
            order_choose(briefing, ship->troop->entity);
    order_to(briefing, COMMAND_MOVE, berth);
}

static void fill(struct briefing *briefing, struct ship *ship, const struct band *waiting)
{
    struct vec port = briefing->commander->convoy.port;
    for (uint32_t pass = 0; pass < 2; pass++)
        for (uint32_t i = 0; i < waiting->count && ship->places > 0; i++) {
            struct troop *troop = waiting->troops[i];
            if (troop->is_told || !vec_within(troop->position, port, AT_PORT + crowd_radius(waiting->count) / 2) ||
                (pass == 0 && (troop->role != ROLE_ENGINE || briefing->chosen_count >= ENGINES_A_SHIP)) ||
                !hold_admits(briefing->world, ship->troop->entity,
                             fyrd_ecs_read(briefing->world->ecs, troop->entity, UNIT)))
                continue;
            troop->is_told = true;
            ship->places--;
            order_choose(briefing, troop->entity);
        }
    order_at(briefing, COMMAND_GARRISON, ship->troop->entity);
}

// Returns how many are on their way to a ship.
static uint32_t list_waiting(struct briefing *briefing, struct ships *ships, struct band *waiting)
{
    const struct convoy *convoy = &briefing->commander->convoy;
    uint32_t region = region_at(briefing, LAND, reachable(briefing, LAND, convoy->port, convoy->port)), boarding = 0;
    for (struct troop *troop = briefing->troops; troop < briefing->troops + briefing->troop_count; troop++) {
        if (!troop->awaits_passage || troop->region != region)
            continue;
        struct ship *ship = ships->all;
        while (ship < ships->all + ships->count && ship->troop->entity != troop->aim)
            ship++;
        if (troop->chore == CHORE_ENTER && ship < ships->all + ships->count && convoy->voyage == VOYAGE_BOARDING) {
            ship->places--;
            boarding++;
        } else {
            waiting->troops[waiting->count++] = troop;
        }
    }
    return boarding;
}

static void board(struct briefing *briefing, struct ships *ships, struct band *waiting, uint32_t boarding)
{
    struct convoy *convoy = &briefing->commander->convoy;
    if (ships->passengers && !convoy->has_passengers)
        convoy->since = briefing->world->tick;
    bool has_room = false;
    for (struct ship *ship = ships->all; ship < ships->all + ships->count; ship++)
        has_room |= ship->places > 0;
    uint32_t waited = ticks_since(briefing, convoy->since);
    if (ships->passengers && (waited > BOARDING_TICKS || (!boarding && (!has_room || !waiting->count)))) {
        choose_beach(briefing, ships->all[0].troop, convoy->berth);
        begin(briefing, VOYAGE_SAILING);
        return;
    }
    if (!ships->passengers && (waited > WAITING_TICKS || (!boarding && !waiting->count))) {
        convoy->tries += waited > WAITING_TICKS;
        begin(briefing, VOYAGE_NONE);
        return;
    }
    for (struct ship *ship = ships->all; ship < ships->all + ships->count; ship++)
        if (ship->troop->plan != PLAN_MOVE && vec_within(ship->troop->position, convoy->berth, 2 * AT_BERTH))
            fill(briefing, ship, waiting);
}

// One that has failed to land tries another beach; and if there is none, goes back to the port.
static void sail(struct briefing *briefing, const struct ships *ships)
{
    struct convoy *convoy = &briefing->commander->convoy;
    uint32_t sailed = ticks_since(briefing, convoy->since);
    for (const struct ship *ship = ships->all; ship < ships->all + ships->count; ship++) {
        if (!ship->passengers || (ship->troop->chore == CHORE_UNLOAD && sailed < WAITING_TICKS))
            continue;
        if (!briefing->chosen_count && sailed > 4 * THINKING_PERIOD) {
            convoy->tries++;
            begin(briefing, VOYAGE_SAILING);
            if (!choose_beach(briefing, ship->troop, ship->troop->position))
                convoy->beach = convoy->port;
        }
        order_choose(briefing, ship->troop->entity);
    }
    order_to(briefing, COMMAND_UNLOAD, convoy->beach);
    if (!ships->passengers)
        begin(briefing, VOYAGE_NONE);
}

void convoy_lead(struct briefing *briefing)
{
    struct convoy *convoy = &briefing->commander->convoy;
    struct ships ships = list_ships(briefing);
    if (!ships.count) {
        convoy->voyage = VOYAGE_NONE;
    } else if (convoy->voyage == VOYAGE_NONE && ships.passengers) {
        convoy->goal = briefing->report->front;
        convoy->voyage = VOYAGE_SAILING;
    } else if (convoy->voyage == VOYAGE_NONE && briefing->passage.strength && is_every(briefing, 4)) {
        plan_voyage(briefing, &ships);
    }
    if (!convoy->port.x && !ships.passengers)
        return;
    struct band waiting = {.troops = FYRD_RESERVE(briefing->scratch, struct troop *, briefing->troop_count)};
    uint32_t boarding = list_waiting(briefing, &ships, &waiting), kept = 0;
    if (convoy->voyage == VOYAGE_BOARDING)
        board(briefing, &ships, &waiting, boarding);
    if (convoy->voyage == VOYAGE_SAILING)
        sail(briefing, &ships);
    convoy->has_passengers = ships.passengers > 0;
    call_ships(briefing, &ships);
    for (uint32_t i = 0; i < waiting.count; i++)
        if (!waiting.troops[i]->is_told)
            waiting.troops[kept++] = waiting.troops[i];
    waiting.count = kept;
    band_measure(&waiting);
    // Clear of the quay, which those who are boarding need.
    struct vec yard = toward(briefing, convoy->port, convoy->berth, -crowd_radius(kept));
    order_band(briefing, &waiting, COMMAND_ATTACK_MOVE, reachable(briefing, LAND, convoy->port, yard));
}
