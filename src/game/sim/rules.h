// The rules, as read from data/: what each type of unit is.
#ifndef FYRD_GAME_SIM_RULES_H
#define FYRD_GAME_SIM_RULES_H

#include <fyrd/memory.h>

#include "engine/core/fixed.h"
#include "game/sim/effects.h"
#include "game/sim/map.h"

struct data_names;
struct data_reader;
struct data_sources;

enum { TICK_MICROSECONDS = 16000, MAX_UNIT_TYPES = 1024, MAX_SIGHT = 24, MAX_STARTERS = 16 };

enum {
    MOST_POINTS = 1000000,
    FASTEST = 8 * FIXED_ONE, // tiles a second: steering cannot keep faster units apart
    LONGEST_WAIT = 600 * FIXED_ONE,
    LONGEST_WORK = 3600 * FIXED_ONE,
    WIDEST_SPLASH = 4 * FIXED_ONE,
    MOST_ROOM = 250,
    MOST_ARROWS = 32,
    MOST_CARRIED = 10000,
    HIGHEST_RATE = 100 * FIXED_ONE,
};

// The numbers of a unit that can change in play. Systems read them through numbers.h, never from the type.
enum number {
    NUMBER_HIT_POINTS,
    NUMBER_SPEED, // fixed tiles a second
    NUMBER_SIGHT, // tiles
    NUMBER_MELEE_ARMOUR,
    NUMBER_PIERCE_ARMOUR,
    NUMBER_DAMAGE,
    NUMBER_BONUS,      // added to the damage against the type's `bonus_against` class
    NUMBER_RANGE,      // fixed tiles, edge to edge
    NUMBER_RELOAD,     // fixed seconds from one blow, or one act of healing, to the next
    NUMBER_HEALING,    // hit points an act
    NUMBER_FAITH_TIME, // fixed seconds to regain faith after a conversion
    NUMBER_CHANT_TIME, // fixed seconds that a conversion takes, on average
    NUMBER_MIN_RANGE,  // fixed tiles, edge to edge
    NUMBER_SPLASH,     // fixed tiles round where its missile lands
    NUMBER_ACCURACY,   // percent
    NUMBER_ROOM,       // for units inside it
    NUMBER_PRICE,      // percent of the type's cost
    NUMBER_TIME,       // fixed seconds to train it, or for one worker to build it
    NUMBER_CARRY,
    NUMBER_BUILDING,  // fixed: how many workers it counts as
    NUMBER_YIELD,     // a farm's food; a trader's gold for a journey of 100 tiles
    NUMBER_FEE,       // percent that a market keeps
    NUMBER_GATHERING, // fixed, a second: one for each enum harvest
    NUMBER_COUNT = NUMBER_GATHERING + HARVEST_COUNT,
};

enum unit_class {
    CLASS_INFANTRY,
    CLASS_ARCHER,
    CLASS_CAVALRY,
    CLASS_MONK,
    CLASS_SHIP,
    CLASS_BUILDING,
    CLASS_WORKER,
    CLASS_SIEGE,
    CLASS_ANIMAL,
    CLASS_RELIC,
    CLASS_COUNT
};

enum { ALL_CLASSES = (1 << CLASS_COUNT) - 1 };

extern const char *const unit_class_names[CLASS_COUNT];

// A way of moving, and its layer of the route finder.
enum layer { LAYER_SMALL, LAYER_LARGE, LAYER_SHIP, LAYER_COUNT };

// What a type is for, as bits. Each gives it a component or a rule.
enum trait {
    TRAIT_FARM,    // it is walked on, tills its ground, and has a crop
    TRAIT_SHORE,   // it stands in water, beside land
    TRAIT_WALL,    // it is built in lines
    TRAIT_GATE,    // its team walks through it, and it may replace their walls
    TRAIT_MARKET,  // its owner can buy, sell and send tribute
    TRAIT_WONDER,  // keeping it wins
    TRAIT_SHRINE,  // it keeps relics
    TRAIT_CENTRE,  // a town's: it has the bell
    TRAIT_TRADER,  // it earns gold between two buildings of the type that trains it
    TRAIT_TAME,    // an animal that belongs to whoever is near
    TRAIT_FIERCE,  // an animal that fights back. One that is neither runs
    TRAIT_WRECKER, // unless it is told otherwise, it attacks only buildings
    TRAIT_CRUSHER, // its missiles meet melee armour, and are aimed where their target is, not where it will be
    TRAIT_COUNT,
};

struct unit_type {
    const char *key;  // "spearman"
    const char *name; // for people
    const char *about;
    const char *graphic;
    const char *projectile; // its graphic; NULL for a melee weapon
    int32_t base[NUMBER_COUNT];
    fixed radius;
    fixed projectile_speed; // tiles a second
    fixed wind_up;          // seconds from the start of an attack to its blow, which is half the animation
    fixed set_up_time;      // seconds to set it up, or to pack it. 0: it has no need
    int32_t arrows;         // a building's, in a volley, besides its garrison's
    int32_t footprint;      // tiles a side for a building, else 0
    uint8_t unit_class;     // enum unit_class
    uint8_t bonus_against;  // enum unit_class
    uint8_t layer;          // enum layer
    uint8_t rank;           // its place in a formation: 0 is the front
    uint8_t aura;           // its place in `effects.auras`
    uint8_t aura_radius;    // tiles; 0: it has no aura
    fyrd_source inflicts;   // on whom it hits; or 0
    struct offer offer;
    int32_t bonuses[CLASS_COUNT]; // more damage against each class, besides NUMBER_BONUS
    int32_t population;           // that it takes up
    int32_t housing;              // that it gives
    int32_t food;                 // on an animal
    int32_t replaced_by;          // the technology that upgrades it, or NONE
    uint32_t traits;              // a bit for each enum trait
    uint16_t counts_as;           // a bit for each class whose bonuses hit it, its own included
    uint16_t shelters;            // a bit for each class that may garrison it
    uint8_t accepts;              // a bit for each resource that may be dropped off at it
    uint8_t stance;               // enum stance: when it is trained
    bool gathers, produces;
    bool fights;
    bool has_faith;
};

static inline bool type_has(const struct unit_type *type, enum trait trait)
{
    return type->traits >> trait & 1;
}

// What economy.txt says.
struct economy {
    struct yield {
        int32_t amount;  // on a tile. 0: it cannot be gathered
        uint8_t harvest; // enum harvest
        uint8_t leaves;  // enum scenery
    } yields[SCENERY_COUNT];
    const char *age_names[AGE_COUNT];
    int32_t stocks[WEALTH_COUNT][RESOURCE_COUNT]; // at the start
    int32_t prices[RESOURCE_COUNT];               // gold for a lot, at the start
    int32_t lot, price_step, least_price, most_price;
    fixed repair_cost, repair_time; // of a whole building, as shares of building it
    fixed rot_time;                 // seconds in which a carcass loses one food
    fixed relic_gold;               // a second
    fixed wonder_time, relic_time;  // seconds that they must be kept
    struct starter {
        uint16_t type, count;
    } starters[MAX_STARTERS]; // what a player begins with
    uint32_t starter_count;
};

struct rules {
    struct unit_type *types;
    uint32_t type_count;
    uint32_t kept_types; // the rest are those that a mod has removed: see reading.h
    struct effects effects;
    struct economy economy;
    fixed widest[LAYER_COUNT]; // the largest radius that a unit of this layer can meet
};

// A product is anything that can be paid for: a type has its own number, and the technologies follow.
static inline uint32_t product_count(const struct rules *rules)
{
    return rules->type_count + rules->effects.technology_count;
}

static inline uint32_t product_of_technology(const struct rules *rules, uint32_t technology)
{
    return rules->type_count + technology;
}

// NULL if the product is a type.
static inline const struct technology *product_technology(const struct rules *rules, uint32_t product)
{
    return product < rules->type_count ? NULL : &rules->effects.technologies[product - rules->type_count];
}

static inline const struct offer *product_offer(const struct rules *rules, uint32_t product)
{
    return product < rules->type_count ? &rules->types[product].offer : &product_technology(rules, product)->offer;
}

// Its key, its name and what is said about it.
static inline const struct effect *product_words(const struct rules *rules, uint32_t product)
{
    return &rules->effects
                .by_source[product < rules->type_count ? product : product_technology(rules, product)->source];
}

// Reads units.txt, economy.txt and the files of effects.h. Mistakes go to `reader`.
void rules_read(struct rules *rules, struct data_reader *reader, const struct data_sources *sources);

// For reading a type by its key.
struct data_names rules_type_names(const struct rules *rules);

// Returns the type's number, or -1. It compares strings, so it is for loading.
int32_t rules_find_type(const struct rules *rules, const char *key);

// Rounded to the nearest tick, and at least one.
static inline uint32_t ticks_from_seconds(fixed seconds)
{
    return (uint32_t)max_i32(1, (int32_t)(((int64_t)seconds * 125 + FIXED_ONE) >> (FIXED_BITS + 1)));
}

// Tiles a second to tiles a tick.
static inline fixed per_tick(fixed per_second)
{
    return (fixed)(((uint32_t)per_second * 2 + 62) / 125);
}

#endif
