// One thought of a commander: what it has counted, and the steps that share the count.
#ifndef FYRD_GAME_AI_BRIEFING_H
#define FYRD_GAME_AI_BRIEFING_H

#include "game/ai/commander.h"
#include "game/sim/numbers.h"

enum { TICKS_A_SECOND = TICKS_A_MINUTE / 60, MOST_CONTACTS = 4096, NO_PLAN = PLAN_KIND_COUNT };

// Strengths add up, and the greater sum should win. A levy has about this much.
enum { A_SOLDIER = 170 };

enum element { LAND, SEA, ELEMENT_COUNT };

// A unit that the commander leads.
struct troop {
    fyrd_entity entity;
    fyrd_entity aim; // the target of its order, or 0
    struct vec position;
    struct vec goal; // of its order
    uint32_t region;
    uint16_t strength;
    uint16_t type;
    uint8_t role;    // enum role
    uint8_t duty;    // enum duty
    uint8_t element; // enum element
    uint8_t plan;    // enum plan_kind, or NO_PLAN
    uint8_t chore;   // enum chore_kind
    bool is_inside;
    bool is_fighting;  // a unit
    bool is_besieging; // a building
    bool is_hurt;      // just now
    bool is_told;      // it has been given its task in this thought
    bool awaits_passage;
};

// Troops that are near each other, and are led together.
struct band {
    struct troop **troops;
    uint32_t count;
    uint32_t fighters;
    uint32_t region;
    struct vec position; // of the one nearest to the middle
    int64_t strength;
};

// An enemy building, as it was last seen.
struct landmark {
    fyrd_entity entity;
    struct vec position;
    uint32_t tested_region; // the last that it was asked whether it touches
    int32_t strength;
    uint16_t type;
    uint8_t seat;
    bool touches;
};

// What is in a square of the map, SECTOR_BITS a side.
struct sector {
    int32_t own[ELEMENT_COUNT], foes[ELEMENT_COUNT]; // strengths
    int32_t forts, own_forts;
    uint32_t contact[ELEMENT_COUNT]; // plus one: one that has just been seen there, a soldier if there is any
    uint32_t band;                   // while bands are formed
};

// What an army is made of, for weighing those who fight it.
struct mix {
    int64_t count;
    int64_t classes[CLASS_COUNT];
    int64_t armour[2];
};

// Those of the seat's own that the steward commands.
struct dependant {
    fyrd_entity entity;
    struct vec position;
    uint16_t type;
};

struct briefing {
    const struct world *world;
    const struct rules *rules;
    const struct player *player;
    const struct aims *aims;
    struct commander *commander;
    struct report *report;
    struct chart *chart;
    struct journal *commands;
    fyrd_arena *scratch;
    struct nav_mover movers[ELEMENT_COUNT];
    uint8_t seat, team;

    // Lists are in the order of the entities' indexes.
    struct troop *troops;
    struct dependant *workers, *buildings;
    struct contact *contacts;
    struct landmark *landmarks;
    uint32_t troop_count, worker_count, building_count, contact_count, landmark_count;
    struct sector *sectors;
    int32_t sectors_wide, sectors_high;
    struct mix own_mix, foe_mix;
    int32_t siege_ratio; // in 16ths: how much longer its army takes over a building's hit points than over a unit's
    int32_t in_role[ROLE_COUNT];
    int64_t foe_strength[MAX_SEATS][ELEMENT_COUNT]; // by team
    struct vec home;
    uint32_t home_region;
    uint8_t leaders;   // a bit for each enemy seat whose countdown must be stopped
    bool is_desperate; // and there is no time to gather more strength
    bool is_ahead;     // its own team's countdown ends first, and needs defending
    bool knows_a_town; // of the enemy's: a landmark that is no wall
    bool is_wary;      // it weighs the odds, and retreats

    fyrd_entity *chosen; // for the next order
    uint32_t chosen_count;
    struct passage {
        struct vec from, goal;
        uint32_t region;
        int64_t strength;
    } passage; // of the strongest band that wants one
};

// roll.c: its own.
void roll_call(struct briefing *briefing);
void roll_keep(struct briefing *briefing);
// Of those that have not been told anything. They last until `scratch` is rewound.
uint32_t roll_bands(struct briefing *briefing, enum element element, enum duty duty, struct band **bands);
void band_measure(struct band *band);

// orders.c. Each gives an order to those who have been chosen, and forgets them.
void order_to(struct briefing *briefing, enum command_kind kind, struct vec point);
void order_at(struct briefing *briefing, enum command_kind kind, fyrd_entity target);
void order_give(struct briefing *briefing, struct command command);
// Sends those of a band that are not there or on their way, and with an attack-move not fighting.
void order_band(struct briefing *briefing, const struct band *band, enum command_kind kind, struct vec goal);

// strength.c
void mix_add(struct mix *mix, const struct unit_type *type, const uint8_t armour[2]);
void armour_of(const int32_t *numbers, uint8_t armour[2]);
uint16_t strength_of(const struct unit_type *type, const int32_t *numbers, int32_t hit_points, const struct mix *foes);
int32_t strength_of_fort(const struct unit_type *type, int32_t hit_points, uint32_t arrows, const struct mix *foes,
                         int32_t siege_ratio);
int32_t strength_siege_ratio(const struct briefing *briefing);

// intelligence.c: the enemy's.
void intelligence_gather(struct briefing *briefing);
void intelligence_chart(struct briefing *briefing);

struct odds {
    int64_t own, foes, forts, own_forts;
};

struct odds odds_at(const struct briefing *briefing, enum element element, struct vec place, fixed reach);
// The nearest that has just been seen, soldiers first; with a `region`, only in that. Or NULL.
const struct contact *contact_near(const struct briefing *briefing, enum element element, uint32_t region,
                                   struct vec place, fixed reach);
int64_t strongest_foe(const struct briefing *briefing, enum element element); // the strength of that team
bool contact_is_fresh(const struct briefing *briefing, const struct contact *contact);

// objectives.c: what to attack.
struct prize {
    const struct landmark *landmark; // or NULL, for a unit
    struct vec position;             // if it is overseas, on the land beside it
    uint8_t team;
    bool is_overseas;
    bool is_daunting; // its forts are too strong for the band
};

bool objective_choose(struct briefing *briefing, const struct band *band, struct prize *objective);
bool landmark_touches(const struct briefing *briefing, struct landmark *landmark, uint32_t region);

// The tasks, in the order in which they take their troops.
void scouts_lead(struct briefing *briefing);
void bell_tend(struct briefing *briefing);
void pilgrims_lead(struct briefing *briefing);
void defence_lead(struct briefing *briefing);
void campaign_lead(struct briefing *briefing);
void convoy_lead(struct briefing *briefing);
void fleet_lead(struct briefing *briefing);
void raids_lead(struct briefing *briefing);
void guard_muster(struct briefing *briefing);

// Where an enemy that has not been found is likeliest to be.
struct vec scouts_guess(const struct briefing *briefing);
uint32_t pilgrims_wanted(const struct briefing *briefing);
int32_t convoy_places(const struct briefing *briefing);
bool convoy_is_barred(const struct briefing *briefing, struct vec place);

// requests.c: the report.
void requests_survey(struct briefing *briefing);
void requests_make(struct briefing *briefing);

static inline const struct unit_type *briefing_type(const struct briefing *briefing, uint32_t type)
{
    return &briefing->rules->types[type];
}

static inline enum element element_of(const struct unit_type *type)
{
    return type->layer == LAYER_SHIP ? SEA : LAND;
}

static inline fixed span(struct vec a, struct vec b)
{
    return vec_length(vec_sub(a, b));
}

// `distance` from `from` on the way to `to`, on the map.
static inline struct vec toward(const struct briefing *briefing, struct vec from, struct vec to, fixed distance)
{
    return map_clamp(&briefing->world->map, vec_add(from, vec_scale(vec_exact_direction(vec_sub(to, from)), distance)));
}

static inline uint32_t region_at(const struct briefing *briefing, enum element element, struct vec place)
{
    return nav_region(briefing->world->nav, briefing->movers[element], nav_tile_at(place));
}

// The nearest place to `goal` that can be reached from `from`.
static inline struct vec reachable(const struct briefing *briefing, enum element element, struct vec from,
                                   struct vec goal)
{
    return nav_centre(
        nav_nearest_reachable(briefing->world->nav, briefing->movers[element], nav_tile_at(from), nav_tile_at(goal)));
}

static inline struct sector *sector_at(const struct briefing *briefing, struct vec place)
{
    struct tile tile = tile_of(place);
    return &briefing->sectors[(tile.y >> SECTOR_BITS) * briefing->sectors_wide + (tile.x >> SECTOR_BITS)];
}

// The sectors that a square of half-side `reach` touches.
static inline struct tile_box sectors_round(const struct briefing *briefing, struct vec place, fixed reach)
{
    struct tile_box box = map_box_round(&briefing->world->map, place, reach);
    return (struct tile_box){{box.from.x >> SECTOR_BITS, box.from.y >> SECTOR_BITS},
                             {box.to.x >> SECTOR_BITS, box.to.y >> SECTOR_BITS}};
}

// How far from their goal so many stand.
static inline fixed crowd_radius(uint32_t count)
{
    return 2 * FIXED_ONE + fixed_from_int((int32_t)sqrt_u64(count));
}

static inline bool is_every(const struct briefing *briefing, uint32_t thoughts)
{
    return briefing->commander->thoughts % thoughts == 0;
}

static inline uint32_t ticks_since(const struct briefing *briefing, uint32_t tick)
{
    return briefing->world->tick - tick;
}

static inline bool troop_is_free(const struct troop *troop)
{
    return !troop->is_told && !troop->is_inside;
}

static inline bool troop_is_bound_for(const struct troop *troop, enum plan_kind plan, struct vec goal, fixed slack)
{
    return troop->plan == plan && vec_within(troop->goal, goal, slack);
}

static inline void order_choose(struct briefing *briefing, fyrd_entity unit)
{
    briefing->chosen[briefing->chosen_count++] = unit;
}

static inline bool type_is_barrier(const struct unit_type *type)
{
    return type_has(type, TRAIT_WALL) || type_has(type, TRAIT_GATE);
}

static inline bool type_is_swift(const struct unit_type *type)
{
    return type->base[NUMBER_SPEED] > FIXED_ONE * 5 / 4;
}

#endif
