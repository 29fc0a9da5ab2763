// What a commander reports to the steward: where the enemy is, where to muster, and what it needs.
#include "game/ai/briefing.h"

enum {
    MUSTER_DISTANCE = 14 * FIXED_ONE,
    MUSTER_STEP = 2 * FIXED_ONE,
    BY_A_WONDER = 7 * FIXED_ONE,
    SOLDIERS_AN_ENGINE = 12,
    SOLDIERS_A_MONK = 20,
    DOUBTING_TICKS = 12 * TICKS_A_MINUTE,
    SCOUTING_TICKS = 20 * TICKS_A_MINUTE,
    A_SHIPLOAD = 15,
};

// With none, it stays where one was, once there has been one.
static void find_front(struct briefing *briefing)
{
    struct commander *commander = briefing->commander;
    struct report *report = briefing->report;
    struct vec home = briefing->home;
    fixed least = INT32_MAX;
    bool has_neighbour = false;
    if (!report->front.x && !report->front.y)
        report->front = scouts_guess(briefing);
    for (struct landmark *mark = briefing->landmarks; mark < briefing->landmarks + briefing->landmark_count; mark++) {
        has_neighbour = has_neighbour || landmark_touches(briefing, mark, briefing->home_region);
        if (span(mark->position, home) < least) {
            least = span(mark->position, home);
            report->front = mark->position;
        }
    }
    commander->has_neighbour |= has_neighbour;
    // A building that it cannot walk to may only be hemmed in, so at first it wants to have seen its own land too.
    bool is_sure = commander->knows_its_land || (briefing->knows_a_town && briefing->world->tick > DOUBTING_TICKS);
    report->needs_ships = !has_neighbour && is_sure && (briefing->knows_a_town || !commander->has_neighbour);
}

// Between the town and the enemy, out of harm's way; or by its wonder.
static void find_muster(struct briefing *briefing)
{
    struct vec base = briefing->home;
    fixed farthest = MUSTER_DISTANCE + fixed_from_int((int32_t)sqrt_u64(briefing->building_count)) / 2;
    for (uint32_t i = 0; i < briefing->building_count; i++)
        if (type_has(briefing_type(briefing, briefing->buildings[i].type), TRAIT_WONDER)) {
            base = briefing->buildings[i].position;
            farthest = BY_A_WONDER;
        }
    farthest = min_i32(farthest, span(base, briefing->report->front) / 2);
    for (fixed distance = farthest; distance >= -farthest; distance -= MUSTER_STEP) {
        struct vec place = toward(briefing, base, briefing->report->front, distance);
        if (region_at(briefing, LAND, place) == briefing->home_region &&
            !(chart_marks(briefing->chart, place) & (MARK_FORT | MARK_OVERRUN | MARK_BLOCKADE))) {
            briefing->report->muster = place;
            return;
        }
    }
    briefing->report->muster = base;
}

void requests_survey(struct briefing *briefing)
{
    find_front(briefing);
    find_muster(briefing);
}

static int32_t count_seen(const struct briefing *briefing, bool (*counts)(const struct unit_type *))
{
    uint32_t count = 0;
    for (uint32_t type = 0; type < briefing->rules->type_count; type++)
        count += counts(briefing_type(briefing, type)) ? briefing->report->seen[type] / SEEN_ONE : 0;
    return (int32_t)count;
}

static bool is_fort(const struct unit_type *type)
{
    return type->footprint && (type->fights || type_has(type, TRAIT_WONDER));
}

static bool is_warship(const struct unit_type *type)
{
    return role_of(type) == ROLE_WARSHIP;
}

static int32_t warships_wanted(const struct briefing *briefing)
{
    int32_t cap = (int32_t)briefing->world->setup->population, foes = count_seen(briefing, is_warship);
    int32_t minutes = (int32_t)(briefing->world->tick / TICKS_A_MINUTE);
    if (briefing->report->needs_ships && !briefing->is_wary)
        return 1 + (minutes > 30);
    if (briefing->report->needs_ships)
        return min_i32(max_i32(foes + 2, min_i32(minutes / 6, 6) * (cap + 200) / 400), max_i32(cap / 9, 1));
    // Where armies can meet, it goes to sea to guard its boats, or because the last of the enemy may be there.
    bool has_dock = false;
    for (uint32_t i = 0; i < briefing->building_count; i++)
        has_dock |= type_has(briefing_type(briefing, briefing->buildings[i].type), TRAIT_SHORE);
    if (!briefing->knows_a_town && briefing->commander->has_neighbour && (foes || briefing->commander->knows_its_land))
        return min_i32(foes + 3, max_i32(cap / 9, 1));
    return has_dock && briefing->is_wary ? min_i32(foes, cap / 40) : 0;
}

static int32_t transports_wanted(const struct briefing *briefing)
{
    if (!briefing->report->needs_ships && !briefing->commander->wants_passage)
        return 0;
    int32_t soldiers = briefing->in_role[ROLE_SOLDIER] + briefing->in_role[ROLE_ENGINE];
    return clamp_i32((soldiers + A_SHIPLOAD - 1) / A_SHIPLOAD, 1,
                     min_i32(4 + (int32_t)briefing->world->setup->population / 150, 24));
}

void requests_make(struct briefing *briefing)
{
    int32_t soldiers = briefing->in_role[ROLE_SOLDIER], forts = count_seen(briefing, is_fort);
    bool is_curious = !briefing->knows_a_town || (briefing->is_wary && !briefing->commander->knows_its_land &&
                                                  briefing->world->tick < SCOUTING_TICKS);
    const int32_t wanted[ROLE_COUNT] = {
        [ROLE_SCOUT] = is_curious && !briefing->report->needs_ships,
        [ROLE_ENGINE] =
            briefing->aims->attack_size ? 1 + soldiers / SOLDIERS_AN_ENGINE + min_i32(forts, soldiers / 8) / 2 : 0,
        [ROLE_MONK] = briefing->is_wary ? (int32_t)pilgrims_wanted(briefing) + soldiers / SOLDIERS_A_MONK : 0,
        [ROLE_WARSHIP] = warships_wanted(briefing),
        [ROLE_TRANSPORT] = transports_wanted(briefing),
    };
    for (uint32_t role = ROLE_SCOUT; role < ROLE_COUNT; role++)
        briefing->report->requests[role] = (uint16_t)min_i32(wanted[role], UINT16_MAX);
}
