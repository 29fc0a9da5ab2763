// A scout circles the town, then looks for the enemy, then keeps looking. At sea a ship does.
#include "game/ai/briefing.h"

enum {
    CIRCLING_TICKS = 7 * TICKS_A_MINUTE / 2,
    CIRCLING_PULL = 4,
    SEEKING_PULL = 3,
    ARRIVAL = 4 * FIXED_ONE,
    ALARM_REACH = 7 * FIXED_ONE,
    FLIGHT = 14 * FIXED_ONE,
    SHUNNED = 6 * FIXED_ONE, // round a goal that it fled from
    SURVEY_PERIOD = 16,      // thoughts
};

// Starts lie on a ring, so one is across the middle of the map, or near it.
struct vec scouts_guess(const struct briefing *briefing)
{
    const struct map *map = &briefing->world->map;
    return map_clamp(map,
                     vec_sub((struct vec){fixed_from_int(map->width), fixed_from_int(map->height)}, briefing->home));
}

// What it would rather spare: a cheap, fast soldier; or while the enemy has not been found, anything.
static int32_t fitness(const struct briefing *briefing, const struct troop *troop)
{
    const struct unit_type *type = briefing_type(briefing, troop->type);
    bool is_blind = !briefing->knows_a_town;
    if (troop->is_inside || troop->chore || (troop->element == LAND && troop->region != briefing->home_region))
        return 0;
    if (troop->role == ROLE_SOLDIER && troop->duty == DUTY_GUARD)
        return type_is_swift(type) && !type->offer.cost[GOLD] ? 3 : !is_blind ? 0 : 1 + type_is_swift(type);
    if (!is_blind || !briefing->report->needs_ships)
        return 0;
    bool is_needed = briefing->commander->convoy.voyage || briefing->commander->wants_passage;
    return troop->role == ROLE_WARSHIP ? 2 : troop->role == ROLE_TRANSPORT && !is_needed;
}

static struct troop *appoint(struct briefing *briefing, enum element element)
{
    struct troop *best = NULL, *present = NULL;
    int32_t most = 0;
    for (struct troop *troop = briefing->troops; troop < briefing->troops + briefing->troop_count; troop++) {
        if (troop->element != element)
            continue;
        if (troop->duty == DUTY_SCOUT) {
            present = troop;
            troop->duty = DUTY_GUARD;
        }
        int32_t fit = 2 * fitness(briefing, troop);
        if (fit && fit + (troop == present) > most) {
            most = fit + (troop == present);
            best = troop;
        }
    }
    return best;
}

static struct quest quest_of(const struct briefing *briefing, const struct troop *scout)
{
    struct quest quest = {.from = scout->position,
                          .anchor = briefing->home,
                          .pull = 1,
                          .mover = briefing->movers[scout->element],
                          .region = scout->region,
                          .shuns = MARK_FORT | (scout->element == SEA ? MARK_BLOCKADE : MARK_OVERRUN)};
    if (scout->element == LAND && briefing->world->tick < CIRCLING_TICKS) {
        quest.pull = CIRCLING_PULL;
    } else if (!briefing->knows_a_town) {
        quest.anchor = briefing->report->front;
        quest.pull = briefing->commander->has_neighbour ? 1 : SEEKING_PULL;
    } else if (briefing->world->tick / TICKS_A_MINUTE % 4 < 2) {
        quest.anchor = briefing->report->front;
    }
    return quest;
}

static bool flee(struct briefing *briefing, const struct troop *scout)
{
    const struct contact *foe = contact_near(briefing, scout->element, 0, scout->position, ALARM_REACH);
    bool is_outmatched = foe && foe->strength &&
                         odds_at(briefing, scout->element, scout->position, ALARM_REACH).foes > 3 * scout->strength / 2;
    if (!scout->is_hurt && !is_outmatched)
        return false;
    struct vec refuge = foe && foe->strength ? toward(briefing, scout->position, foe->position, -FLIGHT)
                                             : toward(briefing, scout->position, briefing->home, FLIGHT);
    if (!troop_is_bound_for(scout, PLAN_MOVE, refuge, FLIGHT / 2)) {
        chart_claim(briefing->chart, briefing->world, scout->goal, SHUNNED);
        order_choose(briefing, scout->entity);
        order_to(briefing, COMMAND_MOVE, refuge);
    }
    return true;
}

static void lead(struct briefing *briefing, struct troop *scout)
{
    scout->duty = DUTY_SCOUT;
    scout->is_told = true;
    if (flee(briefing, scout))
        return;
    if (scout->plan == PLAN_MOVE && !vec_within(scout->position, scout->goal, ARRIVAL) &&
        !(chart_marks(briefing->chart, scout->goal) & MARK_FORT))
        return;
    struct quest quest = quest_of(briefing, scout);
    struct vec goal;
    if (!chart_search(briefing->chart, briefing->world, &quest, &goal)) {
        scout->is_told = false;
        return;
    }
    chart_claim(briefing->chart, briefing->world, goal, 0);
    order_choose(briefing, scout->entity);
    order_to(briefing, COMMAND_MOVE, goal);
}

void scouts_lead(struct briefing *briefing)
{
    for (uint32_t element = 0; element < ELEMENT_COUNT; element++) {
        struct troop *scout = appoint(briefing, element);
        if (scout)
            lead(briefing, scout);
    }
    if (!briefing->commander->knows_its_land && is_every(briefing, SURVEY_PERIOD)) {
        struct quest quest = {.mover = briefing->movers[LAND], .region = briefing->home_region, .wants_new = true};
        struct vec goal;
        briefing->commander->knows_its_land = !chart_search(briefing->chart, briefing->world, &quest, &goal);
    }
}
