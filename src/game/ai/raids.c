// A few fast soldiers ride round the enemy's camps, kill the workers there, and run from whatever could hurt them.
#include "game/ai/briefing.h"

enum {
    FEWEST = 3,
    MOST = 6,
    WARNING_REACH = 9 * FIXED_ONE,
    PREY_REACH = 12 * FIXED_ONE,
    AT_CAMP = 5 * FIXED_ONE,
    RAID_PERIOD = 16, // thoughts between attempts to raise a party
};

static bool is_safe(const struct briefing *briefing, struct vec place)
{
    return !(chart_marks(briefing->chart, place) & (MARK_FORT | MARK_OVERRUN));
}

// The next camp after the one that they are at, round and round.
static const struct landmark *next_camp(struct briefing *briefing, const struct band *party)
{
    const struct landmark *first = NULL, *next = NULL;
    bool has_passed = false;
    for (struct landmark *camp = briefing->landmarks; camp < briefing->landmarks + briefing->landmark_count; camp++) {
        const struct unit_type *type = briefing_type(briefing, camp->type);
        if (!type->accepts || type->fights || !is_safe(briefing, camp->position) ||
            !landmark_touches(briefing, camp, party->region))
            continue;
        bool is_here = vec_within(camp->position, party->position, AT_CAMP);
        first = first || is_here ? first : camp;
        next = has_passed && !is_here && !next ? camp : next;
        has_passed |= is_here;
    }
    return next ? next : first;
}

static bool ride(struct briefing *briefing, const struct band *party)
{
    if (party->count < FEWEST - 1 ||
        odds_at(briefing, LAND, party->position, WARNING_REACH).foes * 3 > party->strength * 2)
        return false;
    const struct contact *prey = contact_near(briefing, LAND, party->region, party->position, PREY_REACH);
    if (prey && prey->tick == briefing->world->tick && is_safe(briefing, prey->position)) {
        for (uint32_t i = 0; i < party->count; i++) {
            const struct troop *raider = party->troops[i];
            if (raider->plan != PLAN_ATTACK || !is_safe(briefing, raider->position))
                order_choose(briefing, raider->entity);
        }
        order_at(briefing, COMMAND_ATTACK, prey->entity);
        return true;
    }
    const struct troop *leader = party->troops[0];
    if (leader->plan == PLAN_MOVE && is_safe(briefing, leader->goal) &&
        !vec_within(leader->position, leader->goal, AT_CAMP))
        return true;
    const struct landmark *camp = next_camp(briefing, party);
    if (camp)
        order_band(briefing, party, COMMAND_MOVE, camp->position);
    return camp != NULL;
}

void raids_lead(struct briefing *briefing)
{
    struct troop *raiders[MOST];
    struct band party = {.troops = raiders};
    for (struct troop *troop = briefing->troops; troop < briefing->troops + briefing->troop_count; troop++)
        if (troop->duty == DUTY_RAIDER && party.count < MOST && troop_is_free(troop))
            raiders[party.count++] = troop;
    bool is_allowed = briefing->aims->raids && !briefing->leaders && !briefing->is_ahead;
    if (!party.count && is_allowed && !briefing->report->intruders && is_every(briefing, RAID_PERIOD)) {
        for (struct troop *troop = briefing->troops; troop < briefing->troops + briefing->troop_count; troop++)
            if (troop->duty == DUTY_GUARD && troop->role == ROLE_SOLDIER && troop_is_free(troop) &&
                troop->plan == NO_PLAN && type_is_swift(briefing_type(briefing, troop->type)) && party.count < MOST)
                raiders[party.count++] = troop;
        party.count = party.count < FEWEST ? 0 : party.count;
    }
    if (!party.count)
        return;
    band_measure(&party);
    bool goes_on = is_allowed && ride(briefing, &party);
    for (uint32_t i = 0; i < party.count; i++)
        raiders[i]->duty = goes_on ? DUTY_RAIDER : DUTY_GUARD;
}
