// The warships guard the home waters and the convoy, and when they are the stronger, sweep the sea and burn docks.
#include "game/ai/briefing.h"

enum {
    FIELD_REACH = 14 * FIXED_ONE,
    HOME_WATERS = 12 * FIXED_ONE, // from the anchorage
    ALWAYS = 1000,                // tiles that it would sail to meet an intruder
    WARSHIP = 15,                 // and a warship rather than a boat
    A_SQUADRON = 3,               // ships that leave home together
    QUARRY_TICKS = TICKS_A_MINUTE,
};

// By the dock that is nearest to the enemy.
static struct vec find_anchorage(const struct briefing *briefing, const struct band *band)
{
    struct vec best = briefing->home;
    fixed least = INT32_MAX;
    for (const struct dependant *dock = briefing->buildings; dock < briefing->buildings + briefing->building_count;
         dock++)
        if (type_has(briefing_type(briefing, dock->type), TRAIT_SHORE) &&
            span(dock->position, briefing->report->front) < least) {
            least = span(dock->position, briefing->report->front);
            best = dock->position;
        }
    return reachable(briefing, SEA, band->position, toward(briefing, best, briefing->home, -HOME_WATERS / 2));
}

// What of the enemy's can shoot at ships there.
static int64_t opposition(const struct briefing *briefing, struct vec place)
{
    struct odds odds = odds_at(briefing, SEA, place, FIELD_REACH);
    return odds.foes + (chart_marks(briefing->chart, place) & MARK_FORT ? odds.forts : 0);
}

static bool dares(const struct briefing *briefing, int64_t strength, struct vec place)
{
    return !briefing->is_wary || strength >= opposition(briefing, place);
}

static bool choose_ship(const struct briefing *briefing, const struct band *band, int64_t strength, bool stays,
                        struct vec *goal)
{
    int32_t best = INT32_MIN;
    for (const struct contact *ship = briefing->contacts; ship < briefing->contacts + briefing->contact_count; ship++) {
        if (element_of(briefing_type(briefing, ship->type)) != SEA || ship->has_left ||
            ticks_since(briefing, ship->tick) > QUARRY_TICKS)
            continue;
        bool intrudes = chart_marks(briefing->chart, ship->position) & MARK_OWN;
        int32_t score = (intrudes ? ALWAYS : 0) + (ship->strength ? WARSHIP : 0) -
                        fixed_floor(span(ship->position, band->position));
        if (score > best && (intrudes || !stays) && region_at(briefing, SEA, ship->position) == band->region &&
            dares(briefing, intrudes ? strength * 3 / 2 : strength, ship->position)) {
            best = score;
            *goal = ship->position;
        }
    }
    return best != INT32_MIN;
}

static bool choose_dock(const struct briefing *briefing, const struct band *band, int64_t strength, struct vec *goal)
{
    fixed least = INT32_MAX;
    for (const struct landmark *dock = briefing->landmarks; dock < briefing->landmarks + briefing->landmark_count;
         dock++) {
        fixed distance = span(dock->position, band->position);
        if (distance >= least || !type_has(briefing_type(briefing, dock->type), TRAIT_SHORE) ||
            !dares(briefing, strength, dock->position))
            continue;
        struct vec water = reachable(briefing, SEA, band->position, dock->position);
        if (vec_within(water, dock->position, HOME_WATERS / 2)) {
            least = distance;
            *goal = water;
        }
    }
    return least != INT32_MAX;
}

static void choose_patrol(struct briefing *briefing, const struct band *band, struct vec *goal)
{
    for (uint32_t i = 0; i < band->count; i++)
        if (band->troops[i]->plan == PLAN_ATTACK_MOVE &&
            !vec_within(band->troops[i]->goal, band->position, FIELD_REACH / 2) &&
            !(chart_marks(briefing->chart, band->troops[i]->goal) & (MARK_FORT | MARK_OWN))) {
            *goal = band->troops[i]->goal;
            return;
        }
    struct quest quest = {.from = band->position,
                          .anchor = briefing->report->front,
                          .pull = 1,
                          .mover = briefing->movers[SEA],
                          .region = band->region,
                          .shuns = MARK_FORT | MARK_BLOCKADE | MARK_OWN};
    if (chart_search(briefing->chart, briefing->world, &quest, goal))
        chart_claim(briefing->chart, briefing->world, *goal, FIELD_REACH / 4);
}

static bool is_running(const struct band *band)
{
    uint32_t running = 0;
    for (uint32_t i = 0; i < band->count; i++)
        running += band->troops[i]->plan == PLAN_MOVE;
    return 2 * running > band->count;
}

// The others make for the flag band, unless they meet something on the way.
static void lead(struct briefing *briefing, const struct band *band, const struct band *flag)
{
    const struct convoy *convoy = &briefing->commander->convoy;
    struct vec anchorage = find_anchorage(briefing, band);
    int64_t strength = odds_at(briefing, SEA, band->position, FIELD_REACH).own;
    bool is_home = vec_within(band->position, anchorage, HOME_WATERS);
    if (!is_home && (!dares(briefing, strength * 3 / 2, band->position) ||
                     (is_running(band) && opposition(briefing, band->position)))) {
        order_band(briefing, band, COMMAND_MOVE, anchorage);
        return;
    }
    bool leads = band == flag || band->region != flag->region;
    bool is_weak = band->count < min_u32(A_SQUADRON, briefing->report->requests[ROLE_WARSHIP]) ||
                   (briefing->is_wary && strength < strongest_foe(briefing, SEA));
    bool roams = leads && !(is_home && is_weak) && (briefing->is_wary || briefing->aims->attack_size);
    bool escorts = convoy->voyage == VOYAGE_SAILING && dares(briefing, strength * 3 / 2, convoy->beach);
    struct vec goal = leads ? anchorage : flag->position;
    if (leads && escorts)
        goal =
            reachable(briefing, SEA, band->position, toward(briefing, convoy->beach, convoy->berth, HOME_WATERS / 2));
    roams &= !escorts;
    if (!choose_ship(briefing, band, strength, !roams, &goal) && roams && !choose_dock(briefing, band, strength, &goal))
        choose_patrol(briefing, band, &goal);
    order_band(briefing, band, COMMAND_ATTACK_MOVE, goal);
}

void fleet_lead(struct briefing *briefing)
{
    if (!briefing->in_role[ROLE_WARSHIP])
        return;
    struct band *bands;
    uint32_t count = roll_bands(briefing, SEA, DUTY_GUARD, &bands);
    for (uint32_t i = 0; i < count; i++)
        lead(briefing, &bands[i], &bands[0]);
}
