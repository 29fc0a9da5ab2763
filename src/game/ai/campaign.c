// The host: when it sets out, how it fights its way through a town, and when it turns back.
#include "game/ai/briefing.h"

enum {
    FIELD_REACH = 14 * FIXED_ONE,   // of the odds that a band weighs
    SOLDIER_REACH = 12 * FIXED_ONE, // it turns on soldiers so near, and
    WORKER_REACH = 7 * FIXED_ONE,   // on workers
    ASSAULT_REACH = 16 * FIXED_ONE, // from here it goes straight for its objective
    ENGINE_REACH = 19 * FIXED_ONE,  // engines take any fort so near first
    MUSTER_REACH = 14 * FIXED_ONE,  // besides the crowd's own radius
    SEARCH_CLAIM = 7 * FIXED_ONE,
    HOLDING_TICKS = 4 * TICKS_A_MINUTE,
    REST_TICKS = 45 * TICKS_A_SECOND,
    OPENING_TICKS = 12 * TICKS_A_MINUTE, // in which it does not lose patience
    PATIENCE_TICKS = 9 * TICKS_A_MINUTE,
    REPULSE_FADING = 256, // thoughts in which it falls by about two thirds
    MOST_SEARCHES = 3,    // of the chart, in one thought
    SEARCH_PARTY = 4,
    LEAST_REINFORCEMENT = 4,
    MOST_IN_A_CONVOY = 60,
};

// Setting out -------------------------------------------------------------------------------------------------------

static bool is_full(const struct briefing *briefing)
{
    return briefing->player->population * 100LL >= briefing->world->setup->population * 92LL;
}

static bool is_ready(const struct briefing *briefing, const struct band *guard, const struct band *host,
                     const struct prize *objective)
{
    const struct commander *commander = briefing->commander;
    uint32_t size = briefing->aims->attack_size, waited = ticks_since(briefing, commander->sortie_tick);
    if (!briefing->worker_count && !briefing->building_count)
        return true;
    if (briefing->is_desperate)
        return guard->count >= min_u32(LEAST_REINFORCEMENT + host->count / 8, size ? size : UINT32_MAX);
    if (!size || briefing->is_ahead || briefing->world->tick < commander->resting_until)
        return false;
    int64_t need = 0;
    if (objective && briefing->is_wary)
        need = briefing->foe_strength[objective->team][LAND] * 9 / 8 +
               odds_at(briefing, LAND, objective->position, FIELD_REACH).forts / 2;
    need = need > commander->repulse ? need : commander->repulse;
    bool is_enough = guard->strength + host->strength >= need || is_full(briefing);
    size = briefing->leaders ? size / 2 : size;
    if (host->count)
        return guard->count >= min_u32(size, max_u32(LEAST_REINFORCEMENT, host->count / 5)) && is_enough;
    if (objective && objective->is_overseas && waited < PATIENCE_TICKS &&
        convoy_places(briefing) * 3 < (int32_t)min_u32(min_u32(guard->count, size), MOST_IN_A_CONVOY) * 2)
        return false;
    // It does not wait for ever for an army that it cannot raise.
    if (guard->count < (is_full(briefing) || waited > PATIENCE_TICKS ? size / 2 : size) && waited < 2 * PATIENCE_TICKS)
        return false;
    return is_enough || (waited > PATIENCE_TICKS && (guard->strength >= need * 2 / 3 || waited > 3 * PATIENCE_TICKS));
}

static void consider_setting_out(struct briefing *briefing)
{
    struct commander *commander = briefing->commander;
    struct band guard = {.troops = FYRD_RESERVE(briefing->scratch, struct troop *, briefing->troop_count)}, host = {0};
    fixed reach = MUSTER_REACH + crowd_radius(briefing->troop_count);
    for (struct troop *troop = briefing->troops; troop < briefing->troops + briefing->troop_count; troop++) {
        if (troop->element != LAND)
            continue;
        // Whoever cannot get home has only the enemy to go to.
        if (troop->duty == DUTY_GUARD && !troop->is_inside && troop->region != briefing->home_region)
            troop->duty = DUTY_HOST;
        if (troop->duty == DUTY_HOST && (troop->is_inside || troop->plan != NO_PLAN || troop->is_fighting ||
                                         troop->is_besieging || troop->region == briefing->home_region)) {
            host.count++;
            host.strength += troop->strength;
        } else if (troop->duty == DUTY_GUARD && troop_is_free(troop) &&
                   vec_within(troop->position, briefing->report->muster, reach)) {
            guard.troops[guard.count++] = troop;
        }
    }
    if (host.count >= LEAST_REINFORCEMENT || briefing->world->tick < OPENING_TICKS ||
        (!briefing->aims->attack_size && !briefing->leaders))
        commander->sortie_tick = briefing->world->tick;
    if (!guard.count)
        return;
    if (host.count < LEAST_REINFORCEMENT)
        host.count = 0;
    band_measure(&guard);
    struct prize objective;
    bool has_objective = objective_choose(briefing, &guard, &objective);
    if (is_ready(briefing, &guard, &host, has_objective ? &objective : NULL))
        for (uint32_t i = 0; i < guard.count; i++)
            guard.troops[i]->duty = DUTY_HOST;
}

// Turning back ------------------------------------------------------------------------------------------------------

// Once most are at close quarters, running costs more, so the odds must be worse.
static int64_t overmatch(const struct briefing *briefing, const struct band *band)
{
    if (!briefing->is_wary || briefing->is_desperate || !briefing->building_count ||
        chart_marks(briefing->chart, band->position) & MARK_OWN)
        return 0;
    struct odds odds = odds_at(briefing, LAND, band->position, FIELD_REACH);
    int64_t enemy = odds.foes + (chart_marks(briefing->chart, band->position) & MARK_FORT ? odds.forts * 3 / 4 : 0);
    int32_t percent = is_full(briefing) ? 45 : 2 * band->fighters > band->count ? 55 : 75;
    // Overseas it can get out of a fort's range, but not away from an army.
    if (band->region != briefing->home_region && (2 * odds.foes > enemy || is_full(briefing)))
        return 0;
    return odds.own * 100 < enemy * percent ? enemy : 0;
}

static void send_home(struct briefing *briefing, const struct band *band)
{
    for (uint32_t i = 0; i < band->count; i++)
        band->troops[i]->duty = DUTY_GUARD;
    order_band(briefing, band, COMMAND_MOVE, briefing->report->muster);
}

// A band that has landed waits at the beach for the next convoy, but only for so long.
static bool hold_beach(struct briefing *briefing, const struct band *band)
{
    struct commander *commander = briefing->commander;
    uint32_t tick = briefing->world->tick;
    if (tick >= commander->holding_until + HOLDING_TICKS || !commander->holding_until)
        commander->holding_until = tick + HOLDING_TICKS;
    if (tick >= commander->holding_until || briefing->is_desperate || is_full(briefing) ||
        region_at(briefing, LAND, commander->convoy.beach) != band->region)
        return false;
    bool is_under_fire = chart_marks(briefing->chart, band->position) & MARK_FOREIGN &&
                         !vec_within(band->position, commander->convoy.beach, WORKER_REACH);
    order_band(briefing, band, is_under_fire ? COMMAND_MOVE : COMMAND_ATTACK_MOVE, commander->convoy.beach);
    return true;
}

// Fighting ----------------------------------------------------------------------------------------------------------

static const struct landmark *nearest_fort(struct briefing *briefing, const struct band *band)
{
    const struct landmark *best = NULL;
    fixed least = ENGINE_REACH;
    for (struct landmark *fort = briefing->landmarks; fort < briefing->landmarks + briefing->landmark_count; fort++)
        if (fort->strength && vec_within(fort->position, band->position, least) &&
            landmark_touches(briefing, fort, band->region)) {
            best = fort;
            least = span(fort->position, band->position);
        }
    return best;
}

// Sets those of the band who can harm it on a building, and leaves the rest in the band.
static void besiege(struct briefing *briefing, struct band *band, const struct landmark *landmark, bool engines_only)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < band->count; i++) {
        struct troop *troop = band->troops[i];
        if (troop->role == ROLE_MONK || (engines_only && troop->role != ROLE_ENGINE)) {
            band->troops[kept++] = troop;
            continue;
        }
        troop->is_told = true;
        // One that has no way to it has given the order up, and takes what is in its way for a while.
        bool is_on_it =
            troop->aim == landmark->entity || troop_is_bound_for(troop, PLAN_ATTACK_MOVE, landmark->position, 0);
        if (is_on_it ? troop->is_besieging && troop->plan == PLAN_ATTACK_MOVE
                     : troop->plan != NO_PLAN || !troop->is_besieging || is_every(briefing, 8))
            order_choose(briefing, troop->entity);
    }
    order_at(briefing, COMMAND_ATTACK, landmark->entity);
    band->count = kept;
}

// Left to themselves, soldiers would break every house on their way.
static void advance(struct briefing *briefing, struct band band, const struct prize *objective)
{
    fixed crowd = crowd_radius(band.count) / 2;
    const struct contact *foe = contact_near(briefing, LAND, band.region, band.position, SOLDIER_REACH + crowd);
    if (foe &&
        (foe->tick != briefing->world->tick ||
         (!foe->strength && (briefing->leaders || !vec_within(foe->position, band.position, WORKER_REACH + crowd)))))
        foe = NULL;
    bool is_near = objective->landmark && vec_within(objective->position, band.position, ASSAULT_REACH + crowd);
    const struct landmark *mark = is_near && briefing->leaders ? NULL : nearest_fort(briefing, &band);
    mark = mark ? mark : is_near ? objective->landmark : NULL;
    if (mark)
        besiege(briefing, &band, mark, true);
    if (is_near && !foe)
        besiege(briefing, &band, objective->landmark, false);
    // A lone scout is not worth turning an army for: those who are next to it see to it.
    bool turns = foe && (is_near || odds_at(briefing, LAND, foe->position, WORKER_REACH).foes * 8 > band.strength);
    struct vec goal = turns ? foe->position : objective->position;
    order_band(briefing, &band, COMMAND_ATTACK_MOVE, is_near && !foe ? band.position : goal);
}

// Searching ---------------------------------------------------------------------------------------------------------

static void ask_passage(struct briefing *briefing, const struct band *band, struct vec goal)
{
    for (uint32_t i = 0; i < band->count; i++)
        band->troops[i]->awaits_passage = true;
    if (band->strength > briefing->passage.strength)
        briefing->passage = (struct passage){band->position, goal, band->region, band->strength};
}

// Those who have nowhere to go spread out in parties. False: there is nothing to look at on their own land.
static bool search(struct briefing *briefing, struct band band, bool wants_new, uint32_t *searches)
{
    struct band whole = band;
    uint32_t idle = 0, party = max_u32(SEARCH_PARTY, band.count / 4);
    for (uint32_t i = 0; i < band.count; i++) {
        struct troop *troop = band.troops[i];
        if (troop->plan != PLAN_ATTACK_MOVE && !troop->is_fighting) {
            band.troops[i] = band.troops[idle];
            band.troops[idle++] = troop;
        }
    }
    for (uint32_t first = 0; first < idle && *searches < MOST_SEARCHES; first += party) {
        ++*searches;
        struct quest quest = {.from = band.troops[first]->position,
                              .anchor = briefing->report->front,
                              .pull = 1,
                              .mover = briefing->movers[LAND],
                              .region = band.region,
                              .wants_new = wants_new,
                              .looks_abroad = !wants_new && briefing->commander->knows_its_land};
        struct vec goal;
        if (!chart_search(briefing->chart, briefing->world, &quest, &goal))
            return false;
        if (region_at(briefing, LAND, goal) != band.region) {
            if (convoy_is_barred(briefing, goal))
                chart_claim(briefing->chart, briefing->world, goal, SEARCH_CLAIM);
            else
                ask_passage(briefing, &whole, goal);
            break;
        }
        chart_claim(briefing->chart, briefing->world, goal, CELL_SIDE * FIXED_HALF);
        for (uint32_t i = first; i < min_u32(first + party, idle); i++)
            order_choose(briefing, band.troops[i]->entity);
        order_to(briefing, COMMAND_ATTACK_MOVE, goal);
    }
    return true;
}

static void lead(struct briefing *briefing, const struct band *band, bool is_main, uint32_t *searches)
{
    struct prize objective;
    bool has_objective = objective_choose(briefing, band, &objective);
    if (has_objective && is_main)
        briefing->commander->objective = objective.landmark ? objective.landmark->position : objective.position;
    bool is_abroad = band->region != briefing->home_region;
    if (has_objective && !objective.is_overseas) {
        if (!is_abroad || !objective.is_daunting || !hold_beach(briefing, band))
            advance(briefing, *band, &objective);
        return;
    }
    // It looks over an island before it leaves.
    if (!has_objective)
        search(briefing, *band, false, searches);
    else if (!is_abroad || briefing->leaders || !search(briefing, *band, true, searches))
        ask_passage(briefing, band, objective.position);
}

void campaign_lead(struct briefing *briefing)
{
    struct commander *commander = briefing->commander;
    commander->repulse -= (commander->repulse + REPULSE_FADING - 1) / REPULSE_FADING;
    consider_setting_out(briefing);
    struct band *bands;
    uint32_t count = roll_bands(briefing, LAND, DUTY_HOST, &bands), searches = 0;
    int64_t strength = 0;
    for (uint32_t i = 0; i < count; i++)
        strength += bands[i].strength;
    bool is_recalled = briefing->is_ahead;
    for (uint32_t i = 0; i < count; i++) {
        const struct band *band = &bands[i];
        int64_t enemy = overmatch(briefing, band);
        if (band->region != briefing->home_region) {
            if (!enemy || !hold_beach(briefing, band))
                lead(briefing, band, i == 0, &searches);
            continue;
        }
        if (enemy && 2 * band->strength > strength) {
            is_recalled = true;
            commander->repulse = (uint32_t)(enemy < INT32_MAX ? enemy : INT32_MAX);
            commander->resting_until = briefing->world->tick + REST_TICKS;
        }
        if (enemy || is_recalled)
            send_home(briefing, band);
        else
            lead(briefing, band, i == 0, &searches);
    }
    commander->wants_passage = briefing->passage.strength > 0;
}
