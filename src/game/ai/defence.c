// The guard: it waits at the muster, and goes for whatever comes into the town.
#include "engine/core/radix.h"
#include "game/ai/briefing.h"
#include "game/sim/holds.h"

enum {
    MOST_THREATS = 6,
    THREAT_REACH = 10 * FIXED_ONE,
    HOST_REACH = 28 * FIXED_ONE,  // those of the host who are so near turn aside for it
    GUARD_REACH = 70 * FIXED_ONE, // for less than an army
    LAST_STAND = 12 * FIXED_ONE,  // from the muster or from home
    AN_ARMY = 6 * A_SOLDIER,
    MUSTER_SLACK = 7 * FIXED_ONE,
    MUSTER_PERIOD = 3, // thoughts
    ALL_CLEAR_PERIOD = 8,
};

struct threat {
    struct vec position;
    int64_t strength;
    bool is_fort;
};

struct threats {
    struct threat all[MOST_THREATS]; // the strongest first
    uint32_t count;
};

static void add_threat(struct threats *threats, struct threat threat)
{
    for (uint32_t i = 0; i < threats->count; i++)
        if (vec_within(threats->all[i].position, threat.position, 2 * THREAT_REACH))
            return;
    uint32_t place = threats->count;
    threats->count = min_u32(threats->count + 1, MOST_THREATS);
    for (; place > 0 && threats->all[place - 1].strength < threat.strength; place--)
        if (place < MOST_THREATS)
            threats->all[place] = threats->all[place - 1];
    if (place < MOST_THREATS)
        threats->all[place] = threat;
}

static struct threats find_threats(struct briefing *briefing)
{
    struct threats threats = {.count = 0};
    briefing->report->intruders = 0;
    for (uint32_t i = 0; i < briefing->contact_count; i++) {
        const struct contact *contact = &briefing->contacts[i];
        if (!contact_is_fresh(briefing, contact) || !(chart_marks(briefing->chart, contact->position) & MARK_OWN) ||
            element_of(briefing_type(briefing, contact->type)) != LAND)
            continue;
        briefing->report->intruders += contact->strength > 0;
        if (sector_at(briefing, contact->position)->contact[LAND] != i + 1 ||
            region_at(briefing, LAND, contact->position) != briefing->home_region)
            continue;
        struct odds odds = odds_at(briefing, LAND, contact->position, THREAT_REACH);
        add_threat(&threats, (struct threat){contact->position, odds.foes + odds.forts + 1, false});
    }
    // So is a fort that is being raised, or has been, by the town.
    for (struct landmark *mark = briefing->landmarks; mark < briefing->landmarks + briefing->landmark_count; mark++)
        if (briefing_type(briefing, mark->type)->fights && chart_marks(briefing->chart, mark->position) & MARK_OWN &&
            landmark_touches(briefing, mark, briefing->home_region))
            add_threat(&threats, (struct threat){mark->position, 2LL * mark->strength + A_SOLDIER, true});
    return threats;
}

static bool can_defend(const struct briefing *briefing, const struct troop *troop, struct threat threat)
{
    return troop_is_free(troop) && troop->element == LAND && troop->region == briefing->home_region &&
           (troop->role != ROLE_ENGINE || threat.is_fort) && troop->chore != CHORE_ENTER;
}

// The host comes back for an army that the guard cannot hold, unless it is doing more harm where it is.
static void consider_recall(struct briefing *briefing, struct threat threat)
{
    int64_t at_home = odds_at(briefing, LAND, threat.position, THREAT_REACH).own_forts, afield = 0, in_town = 0;
    for (const struct troop *troop = briefing->troops; troop < briefing->troops + briefing->troop_count; troop++) {
        if (!can_defend(briefing, troop, threat))
            continue;
        bool is_afield = troop->duty == DUTY_HOST && !vec_within(troop->position, threat.position, HOST_REACH);
        *(is_afield ? &afield : &at_home) += troop->strength;
        in_town += is_afield && chart_marks(briefing->chart, troop->position) & MARK_FOREIGN ? troop->strength : 0;
    }
    if (!briefing->is_wary || briefing->is_desperate || threat.strength < AN_ARMY || threat.strength <= at_home ||
        threat.strength * 4 < afield || in_town > threat.strength)
        return;
    for (struct troop *troop = briefing->troops; troop < briefing->troops + briefing->troop_count; troop++)
        if (troop->duty == DUTY_HOST && troop->element == LAND && troop->region == briefing->home_region)
            troop->duty = DUTY_GUARD;
}

static bool answers(const struct briefing *briefing, const struct troop *troop, struct threat threat)
{
    fixed reach = troop->duty != DUTY_GUARD   ? (briefing->is_desperate ? 0 : HOST_REACH)
                  : threat.strength < AN_ARMY ? GUARD_REACH
                                              : 2 * MAP_MAX_SIDE * FIXED_ONE;
    return can_defend(briefing, troop, threat) && vec_within(troop->position, threat.position, reach);
}

// The nearest go, until they are three times as strong. If they would lose, they wait for more where that is safe.
static void meet(struct briefing *briefing, struct threat threat)
{
    struct radix_item32 *items =
        FYRD_RESERVE(briefing->scratch, struct radix_item32, 2 * (size_t)briefing->troop_count);
    struct band band = {.troops = FYRD_RESERVE(briefing->scratch, struct troop *, briefing->troop_count)};
    uint32_t count = 0;
    for (uint32_t i = 0; i < briefing->troop_count; i++)
        if (answers(briefing, &briefing->troops[i], threat))
            items[count++] =
                (struct radix_item32){(uint32_t)fixed_floor(span(briefing->troops[i].position, threat.position)), i};
    items = radix_sort32(items, items + count, count);
    for (; band.count < count && band.strength < 3 * threat.strength + A_SOLDIER; band.count++) {
        band.troops[band.count] = &briefing->troops[items[band.count].payload];
        band.strength += band.troops[band.count]->strength;
    }
    // A fort does not come any nearer, so there is no need to go under it at a loss.
    if (!band.count || (chart_marks(briefing->chart, threat.position) & MARK_FORT && band.strength < threat.strength))
        return;
    band_measure(&band);
    struct vec muster = briefing->report->muster;
    int64_t strength = band.strength + odds_at(briefing, LAND, threat.position, THREAT_REACH).own_forts;
    bool waits = briefing->is_wary && strength * 3 < threat.strength * 2 && !briefing->is_ahead &&
                 !vec_within(threat.position, muster, LAST_STAND) &&
                 !vec_within(threat.position, briefing->home, LAST_STAND);
    order_band(briefing, &band, COMMAND_ATTACK_MOVE, waits ? muster : threat.position);
}

void defence_lead(struct briefing *briefing)
{
    struct threats threats = find_threats(briefing);
    if (threats.count && !threats.all[0].is_fort)
        consider_recall(briefing, threats.all[0]);
    for (uint32_t i = 0; i < threats.count; i++) {
        fyrd_mark mark = fyrd_arena_mark(briefing->scratch);
        meet(briefing, threats.all[i]);
        fyrd_arena_rewind(briefing->scratch, mark);
    }
}

// It rings while an army that the guard cannot hold is at a centre. Lesser dangers are the steward's to see to.
void bell_tend(struct briefing *briefing)
{
    bool is_rung = briefing->player->bell_is_rung;
    for (uint32_t i = 0; i < briefing->building_count; i++) {
        const struct dependant *centre = &briefing->buildings[i];
        if (!type_has(briefing_type(briefing, centre->type), TRAIT_CENTRE) ||
            building_is_foundation(briefing->world, centre->entity) ||
            !(chart_marks(briefing->chart, centre->position) & MARK_OVERRUN))
            continue;
        struct odds odds = odds_at(briefing, LAND, centre->position, THREAT_REACH);
        if (is_rung || (odds.foes >= odds.own + AN_ARMY && !hold_of(briefing->world, centre->entity).units))
            order_choose(briefing, centre->entity);
    }
    if (!is_rung) {
        order_give(briefing, (struct command){.kind = COMMAND_BELL, .option = 1});
    } else if (briefing->chosen_count) {
        briefing->chosen_count = 0;
    } else if (is_every(briefing, ALL_CLEAR_PERIOD)) {
        journal_write(briefing->commands,
                      &(struct command){.tick = briefing->world->tick, .kind = COMMAND_BELL, .seat = briefing->seat});
    }
}

void guard_muster(struct briefing *briefing)
{
    struct vec muster = briefing->report->muster;
    fixed there = MUSTER_SLACK + crowd_radius(briefing->troop_count) / 2;
    // Outside the town they are called off a fight; inside it they take up whatever they meet.
    for (uint32_t is_inside = 0; is_inside < 2 && is_every(briefing, MUSTER_PERIOD); is_inside++) {
        for (const struct troop *troop = briefing->troops; troop < briefing->troops + briefing->troop_count; troop++) {
            bool is_in_town = chart_marks(briefing->chart, troop->position) & MARK_OWN ||
                              vec_within(troop->position, muster, 2 * there);
            if (!troop_is_free(troop) || troop->duty != DUTY_GUARD || troop->element != LAND ||
                is_in_town != is_inside || troop->region != briefing->home_region || (is_in_town && troop->is_fighting))
                continue;
            bool is_coming = troop_is_bound_for(troop, PLAN_MOVE, muster, there) ||
                             (is_in_town && troop_is_bound_for(troop, PLAN_ATTACK_MOVE, muster, there));
            if (!is_coming && (troop->plan != NO_PLAN || !vec_within(troop->position, muster, there)))
                order_choose(briefing, troop->entity);
        }
        order_to(briefing, is_inside ? COMMAND_ATTACK_MOVE : COMMAND_MOVE, muster);
    }
}
