// One thought of a steward: what it has counted, and the steps that share the count.
#ifndef FYRD_GAME_AI_THOUGHT_H
#define FYRD_GAME_AI_THOUGHT_H

#include "engine/core/random.h"
#include "game/ai/purse.h"
#include "game/ai/steward.h"
#include "game/sim/numbers.h"

// What a worker is doing: a harvest, or one of these.
enum job { JOB_IDLE = HARVEST_COUNT, JOB_BUILDING, JOB_FIGHTING, JOB_OTHER };

enum {
    MOST_DEPOTS = 512,
    MOST_GAME = 128,
    NO_DEPOT = UINT16_MAX,
    FAVOUR_ONE = 100,
    BOAR_PARTY = 5,
    FAST = FIXED_ONE * 5 / 4
};

// A unit that the steward commands.
struct servant {
    fyrd_entity entity;
    fyrd_entity target;
    struct vec position;
    struct vec spot; // where its work is
    uint16_t type;
    uint16_t depot; // the nearest to that, or NO_DEPOT
    uint8_t job;    // enum job
    bool is_far;    // from any depot
    bool is_laden;
    bool is_told; // it has had an order in this thought
};

struct servants {
    struct servant *all;
    uint32_t count;
};

struct holding {
    fyrd_entity entity;
    struct vec position;
    uint16_t type;
    uint16_t hands; // workers who build, repair or farm it, or run to it
    uint8_t queued;
    bool is_site;
    bool is_free; // it has finished its queue, or will have before the next thought
};

// A building where walkers drop off, or will.
struct depot {
    struct vec position;
    struct tile_box box;
    int16_t room[HARVEST_COUNT]; // for how many workers there is work nearby
    int16_t busy[HARVEST_COUNT];
    uint8_t accepts;
    bool is_centre;
    bool is_feared;
};

// An animal or a carcass within reach of a depot.
struct game {
    fyrd_entity entity;
    struct vec position;
    int32_t food;
    fixed distance; // from the depot
    uint16_t hands;
    bool is_dead, is_fierce, is_tame;
};

struct thought {
    const struct world *world;
    const struct rules *rules;
    const struct player *player;
    const struct commander *commander;
    const struct report *report;
    struct steward *steward;
    struct journal *commands;
    fyrd_entity *chosen; // room for a selection of all that it has
    uint8_t seat;
    uint32_t period; // ticks to the next thought
    struct nav_mover walker;
    uint32_t region; // where most of its workers are

    // Lists are in the order of the entities' indexes. Counts take in foundations, queues and this thought's orders.
    struct servants workers, fishers, traders, livestock;
    struct holding *holdings;
    uint32_t holding_count;
    struct depot depots[MOST_DEPOTS];
    uint32_t depot_count;
    struct game game[MOST_GAME];
    uint32_t game_count;
    int32_t have[MAX_UNIT_TYPES];
    int32_t in_role[ROLE_COUNT];
    int32_t population, housing;
    int32_t room[HARVEST_COUNT];
    int32_t at_work[HARVEST_COUNT];
    int32_t wanted[RESOURCE_COUNT]; // gatherers
    int32_t gatherers, idlers;
    struct tile_box ordered[RECENT_PLOTS]; // the plots of this thought
    uint32_t ordered_count;
    uint64_t studied[MAX_TECHNOLOGIES / 64]; // wished for in this thought

    // What the strategy has said so far.
    struct purse purse;
    int32_t room_kept; // of the population, for earlier wishes
    int32_t surplus;   // workers that it may dismiss
    int32_t leaning[RESOURCE_COUNT];
    int32_t favour[MAX_UNIT_TYPES]; // in FAVOUR_ONEs
    int32_t worth[MAX_UNIT_TYPES];  // of each soldier against the enemy, once `has_weighed`
    int32_t total_worth;
    bool has_weighed;
    bool has_sought_food, awaits_food; // a camp by berries or game
    bool ignores_enemy;                // in choosing soldiers
};

// census.c: fills the lists and the counts.
void census_take(struct thought *thought, fyrd_arena *scratch);
struct holding *census_holding(const struct thought *thought, fyrd_entity entity);

// prospect.c: what there is to gather.
void prospect_survey(struct thought *thought);
bool prospect_tile(const struct thought *thought, const struct depot *depot, enum harvest harvest, uint32_t salt,
                   struct vec *spot);
bool prospect_anywhere(const struct thought *thought, struct vec from, struct nav_mover mover, enum harvest harvest,
                       int32_t radius, struct vec *spot);
bool prospect_unexplored(const struct thought *thought, struct vec from, int32_t radius, uint32_t salt,
                         struct vec *spot);
bool prospect_camp(struct thought *thought, enum harvest harvest, uint32_t type, struct vec *centre);

// layout.c: where buildings go.
bool layout_plot(struct thought *thought, uint32_t type, struct vec *centre);
bool layout_allows(const struct thought *thought, uint32_t type, struct vec centre);

// purchases.c: the wishes. Each keeps up to `count` in all.
void wish_units(struct thought *thought, uint32_t type, int32_t count);
void wish_buildings(struct thought *thought, uint32_t type, int32_t count);
void wish_technology(struct thought *thought, uint32_t technology);
bool purchase_is_near(const struct thought *thought, uint32_t product);
struct holding *purchase_maker(const struct thought *thought, uint32_t product);
void purchase_product(struct thought *thought, struct holding *maker, uint32_t product);
bool purchase_building(struct thought *thought, uint32_t type, struct vec centre);

// upkeep.c: the buildings that a town needs whatever the strategy.
void upkeep_houses(struct thought *thought);
void upkeep_camps(struct thought *thought);
void upkeep_farms(struct thought *thought);
void upkeep_repairs(struct thought *thought);
void upkeep_sites(struct thought *thought);

// recruiting.c and counters.c: the army.
void wish_army(struct thought *thought, int32_t size);
void wish_role(struct thought *thought, enum role role, int32_t count);
void recruiting_rally(struct thought *thought);
void counters_weigh(struct thought *thought);

// improvements.c: researches what repays `percent` of its price.
void wish_improvements(struct thought *thought, bool for_army, int32_t percent);

// labour.c: who gathers what.
void labour_share_out(struct thought *thought);
void labour_review(struct thought *thought);
void labour_assign(struct thought *thought);
uint32_t labour_draft(struct thought *thought, bool for_farm, struct vec place, uint32_t count);

// safety.c: workers under attack.
void safety_keep(struct thought *thought);
bool safety_is_beset(const struct thought *thought, struct vec place);

// commerce.c: boats, traders and the market.
void commerce_fish(struct thought *thought);
void commerce_trade(struct thought *thought);
void commerce_deal(struct thought *thought);
int32_t commerce_shoals(const struct thought *thought);
fyrd_entity commerce_partner(const struct thought *thought, uint32_t trader_type, int32_t beyond);

// steward.c. An order that does not fit in the journal is thought of again next time.
void thought_order(struct thought *thought, struct command command, const fyrd_entity *units, uint32_t count);
bool thought_may_search(const struct thought *thought, uint32_t search);
bool thought_searched(struct thought *thought, uint32_t search, bool has_found);

static inline const struct unit_type *thought_type(const struct thought *thought, uint32_t type)
{
    return &thought->rules->types[type];
}

static inline const int32_t *thought_numbers(const struct thought *thought, uint32_t type)
{
    return numbers_of_type(thought->world, thought->seat, type);
}

static inline struct price thought_price(const struct thought *thought, uint32_t product)
{
    return offer_price(thought->world, thought->seat, product);
}

// For a tile of the map.
static inline bool thought_knows(const struct thought *thought, int32_t x, int32_t y)
{
    return thought->world->vision.explored[map_index(&thought->world->map, x, y)] >> thought->walker.team & 1;
}

static inline bool thought_fears(const struct thought *thought, struct vec place)
{
    return commander_fears(thought->commander, thought->world, place) || safety_is_beset(thought, place);
}

static inline int32_t thought_at_work(const struct thought *thought, enum resource resource)
{
    const int32_t *at_work = thought->at_work;
    return resource == FOOD ? at_work[HARVEST_BERRIES] + at_work[HARVEST_MEAT] + at_work[HARVEST_FARM]
                            : at_work[HARVEST_WOOD + resource - WOOD];
}

static inline fixed distance_between(struct vec a, struct vec b)
{
    return vec_length(vec_sub(a, b));
}

// The tiles at a distance of `radius` from `centre`, along either axis, are numbered from 0 to ring_length - 1.
static inline int32_t ring_length(int32_t radius)
{
    return max_i32(1, 8 * radius);
}

static inline struct tile ring_tile(struct tile centre, int32_t radius, int32_t number)
{
    int32_t along = number / 4 - radius;
    switch (number % 4) {
    case 0:
        return (struct tile){centre.x + along, centre.y - radius};
    case 1:
        return (struct tile){centre.x + radius, centre.y + along};
    case 2:
        return (struct tile){centre.x - along, centre.y + radius};
    default:
        return (struct tile){centre.x - radius, centre.y - along};
    }
}

#endif
