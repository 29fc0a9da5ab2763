// What a band should attack next.
#include "game/ai/briefing.h"

// In tiles that a band would walk for it.
enum {
    WINNING = 4000, // it is winning the match for its owner
    RISING_WONDER = 400,
    HEART = 14,     // a centre
    VITAL = 8,      // it trains or shoots
    WORKPLACE = 4,  // workers come to it
    TRIFLING = -16, // a house
    BARRIER = -400,
    INTRUDING = 12, // it stands by the town
    CONSTANCY = 10, // it is the objective already
    DAUNTING = -50, // its forts are too strong for the band
    OVERSEAS = -1000,
};

enum {
    THICKEST_WALL = 4 * FIXED_ONE,
    FORT_REACH = 16 * FIXED_ONE,
    WALLED_TOWN = 40 * FIXED_ONE,
    STRAGGLER_TICKS = TICKS_A_MINUTE
};

// The tiles beside a plot are numbered from 0 to four times its side, less one.
static struct vec beside(struct tile_box plot, int32_t number)
{
    int32_t along = number / 4;
    const struct tile sides[] = {{plot.from.x + along, plot.from.y - 1},
                                 {plot.to.x + 1, plot.from.y + along},
                                 {plot.to.x - along, plot.to.y + 1},
                                 {plot.from.x - 1, plot.to.y - along}};
    return tile_centre(sides[number % 4]);
}

bool landmark_touches(const struct briefing *briefing, struct landmark *landmark, uint32_t region)
{
    if (landmark->tested_region == region)
        return landmark->touches;
    int32_t side = briefing_type(briefing, landmark->type)->footprint;
    struct tile_box plot = plot_of(landmark->position, side);
    landmark->tested_region = region;
    landmark->touches = false;
    for (int32_t i = 0; i < 4 * side && !landmark->touches; i++)
        landmark->touches = region_at(briefing, LAND, beside(plot, i)) == region;
    return landmark->touches;
}

// Open land beside it, in the region that most of such land is in.
static bool find_doorstep(const struct briefing *briefing, const struct landmark *landmark, struct vec *doorstep)
{
    int32_t side = briefing_type(briefing, landmark->type)->footprint, lead = 0;
    struct tile_box plot = plot_of(landmark->position, side);
    uint32_t leader = 0;
    for (int32_t i = 0; i < 4 * side; i++) {
        uint32_t region = region_at(briefing, LAND, beside(plot, i));
        if (region && lead == 0) {
            leader = region;
            *doorstep = beside(plot, i);
        }
        if (region)
            lead += region == leader ? 1 : -1;
    }
    return leader != 0;
}

static int32_t worth_of(const struct briefing *briefing, const struct landmark *landmark)
{
    const struct world *world = briefing->world;
    const struct unit_type *type = briefing_type(briefing, landmark->type);
    bool is_leader = briefing->leaders >> landmark->seat & 1;
    if (type_has(type, TRAIT_WONDER) && world->setup->wonder_wins)
        return is_leader ? WINNING : RISING_WONDER;
    if (type_has(type, TRAIT_SHRINE) && is_leader && world->commons.relic_due)
        return WINNING;
    int32_t worth = type_has(type, TRAIT_CENTRE)     ? HEART
                    : type->accepts                  ? WORKPLACE
                    : type->produces || type->fights ? VITAL
                    : type_is_barrier(type)          ? BARRIER
                                                     : TRIFLING;
    return worth + (is_leader ? RISING_WONDER / 2 : 0) +
           (chart_marks(briefing->chart, landmark->position) & MARK_OWN ? INTRUDING : 0);
}

// An attack-move breaks through a wall by itself.
static bool is_behind(const struct landmark *landmark, const struct landmark *wall)
{
    return wall && vec_within(landmark->position, wall->position, WALLED_TOWN);
}

// Whether there is land just behind a wall that cannot be walked to.
static bool bars_the_way(const struct briefing *briefing, struct landmark *wall, uint32_t region)
{
    if (!landmark_touches(briefing, wall, region))
        return false;
    for (fixed depth = FIXED_ONE; depth <= THICKEST_WALL; depth += FIXED_ONE) {
        const struct vec ways[] = {{depth, 0}, {-depth, 0}, {0, depth}, {0, -depth}};
        for (size_t i = 0; i < COUNT_OF(ways); i++) {
            uint32_t beyond = region_at(briefing, LAND, vec_add(wall->position, ways[i]));
            if (beyond && beyond != region)
                return true;
        }
    }
    return false;
}

static const struct landmark *nearest_wall(struct briefing *briefing, const struct band *band)
{
    const struct landmark *best = NULL;
    for (struct landmark *wall = briefing->landmarks; wall < briefing->landmarks + briefing->landmark_count; wall++)
        if (type_is_barrier(briefing_type(briefing, wall->type)) &&
            (!best || span(wall->position, band->position) < span(best->position, band->position)) &&
            bars_the_way(briefing, wall, band->region))
            best = wall;
    return best;
}

// With no building to go for, the nearest unit whose place it has no reason to doubt.
static bool choose_straggler(const struct briefing *briefing, const struct band *band, struct prize *objective)
{
    fixed least = INT32_MAX;
    for (const struct contact *contact = briefing->contacts; contact < briefing->contacts + briefing->contact_count;
         contact++) {
        fixed distance = span(contact->position, band->position);
        if (distance >= least || contact->has_left || ticks_since(briefing, contact->tick) > STRAGGLER_TICKS ||
            region_at(briefing, LAND, contact->position) != band->region)
            continue;
        least = distance;
        *objective =
            (struct prize){.position = contact->position, .team = briefing->world->players[contact->seat].team};
    }
    return least != INT32_MAX;
}

bool objective_choose(struct briefing *briefing, const struct band *band, struct prize *objective)
{
    const struct landmark *wall = nearest_wall(briefing, band);
    int32_t best = INT32_MIN;
    for (struct landmark *landmark = briefing->landmarks; landmark < briefing->landmarks + briefing->landmark_count;
         landmark++) {
        if (type_is_barrier(briefing_type(briefing, landmark->type)) && landmark != wall)
            continue;
        int32_t score = worth_of(briefing, landmark) - fixed_floor(span(landmark->position, band->position)) +
                        (vec_within(landmark->position, briefing->commander->objective, FIXED_ONE) ? CONSTANCY : 0);
        if (score <= best)
            continue;
        bool is_daunting = briefing->is_wary && chart_marks(briefing->chart, landmark->position) & MARK_FORT &&
                           odds_at(briefing, LAND, landmark->position, FORT_REACH).forts > band->strength * 3 / 4;
        score += is_daunting ? DAUNTING : 0;
        struct vec position = landmark->position;
        bool is_overseas = !landmark_touches(briefing, landmark, band->region) && !is_behind(landmark, wall);
        score += is_overseas ? OVERSEAS : 0;
        if (score <= best ||
            (is_overseas && (!find_doorstep(briefing, landmark, &position) || convoy_is_barred(briefing, position))))
            continue;
        best = score;
        *objective =
            (struct prize){landmark, position, briefing->world->players[landmark->seat].team, is_overseas, is_daunting};
    }
    if (best != INT32_MIN && (briefing->leaders || !objective->is_overseas))
        return true;
    return choose_straggler(briefing, band, objective) || best != INT32_MIN;
}
