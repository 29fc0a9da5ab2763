// Reads the types of unit from data.
#include "game/sim/rules.h"

#include "engine/script/mods.h"
#include "engine/script/schema.h"
#include "game/sim/components.h"
#include "game/sim/formation.h"
#include "game/sim/reading.h"

enum {
    WIDEST_SMALL_UNIT = FIXED_HALF,
    LARGEST_FOOTPRINT = 8,
    BUILDING_TRAITS = (1 << TRAIT_TRADER) - 1,
};

const char *const unit_class_names[CLASS_COUNT] = {"infantry", "archer", "cavalry", "monk",   "ship",
                                                   "building", "worker", "siege",   "animal", "relic"};
const char *const stance_names[STANCE_COUNT] = {"aggressive", "defensive", "stand_ground", "hold_fire"};
static const char *const trait_names[TRAIT_COUNT] = {"farm",   "shore",   "wall",   "gate",   "market",
                                                     "wonder", "shrine",  "centre", "trader", "tame",
                                                     "fierce", "wrecker", "crusher"};

#define NUMBER(key, number) DATA_KEYED(key, struct unit_type, base[number])
#define RATE(key, harvest) NUMBER(key, NUMBER_GATHERING + (harvest)), DATA_FIXED, .max = HIGHEST_RATE

static const struct data_field unit_fields[] = {
    {DATA_MEMBER(struct unit_type, name), DATA_STRING},
    {DATA_MEMBER(struct unit_type, graphic), DATA_STRING},
    {DATA_KEYED("class", struct unit_type, unit_class), DATA_ENUM, .names = DATA_NAMES(unit_class_names),
     .required = true},
    {NUMBER("hit_points", NUMBER_HIT_POINTS), DATA_INT, .min = 1, .max = MOST_POINTS, .required = true},
    {DATA_MEMBER(struct unit_type, radius), DATA_FIXED, .min = FIXED_ONE / 20, .max = LARGEST_FOOTPRINT * FIXED_ONE,
     .required = true},
    {DATA_MEMBER(struct unit_type, footprint), DATA_INT, .min = 1, .max = LARGEST_FOOTPRINT},
    {DATA_MEMBER(struct unit_type, rank), DATA_INT, .max = FORMATION_RANKS - 1},
    {NUMBER("speed", NUMBER_SPEED), DATA_FIXED, .max = FASTEST},
    {NUMBER("sight", NUMBER_SIGHT), DATA_INT, .min = 1, .max = MAX_SIGHT},
    {NUMBER("melee_armour", NUMBER_MELEE_ARMOUR), DATA_INT, .min = -MOST_POINTS, .max = MOST_POINTS},
    {NUMBER("pierce_armour", NUMBER_PIERCE_ARMOUR), DATA_INT, .min = -MOST_POINTS, .max = MOST_POINTS},
    {NUMBER("damage", NUMBER_DAMAGE), DATA_INT, .max = MOST_POINTS},
    {NUMBER("bonus", NUMBER_BONUS), DATA_INT, .max = MOST_POINTS},
    {DATA_MEMBER(struct unit_type, bonus_against), DATA_ENUM, .names = DATA_NAMES(unit_class_names)},
    {NUMBER("range", NUMBER_RANGE), DATA_FIXED, .min = FIXED_ONE / 8, .max = MAX_SIGHT * FIXED_ONE},
    {NUMBER("reload", NUMBER_RELOAD), DATA_FIXED, .min = FIXED_ONE / 20, .max = LONGEST_WAIT},
    {DATA_MEMBER(struct unit_type, wind_up), DATA_FIXED, .max = LONGEST_WAIT},
    {DATA_MEMBER(struct unit_type, projectile), DATA_STRING},
    {DATA_MEMBER(struct unit_type, projectile_speed), DATA_FIXED, .min = FIXED_ONE, .max = 64 * FIXED_ONE},
    {NUMBER("healing", NUMBER_HEALING), DATA_INT, .max = MOST_POINTS},
    {NUMBER("faith_time", NUMBER_FAITH_TIME), DATA_FIXED, .max = LONGEST_WAIT},
    {NUMBER("chant_time", NUMBER_CHANT_TIME), DATA_FIXED, .min = FIXED_ONE / 20, .max = LONGEST_WAIT},
    {NUMBER("min_range", NUMBER_MIN_RANGE), DATA_FIXED, .max = MAX_SIGHT * FIXED_ONE},
    {NUMBER("splash", NUMBER_SPLASH), DATA_FIXED, .max = WIDEST_SPLASH},
    {NUMBER("accuracy", NUMBER_ACCURACY), DATA_INT, .max = 100},
    {NUMBER("room", NUMBER_ROOM), DATA_INT, .max = MOST_ROOM},
    {NUMBER("time", NUMBER_TIME), DATA_FIXED, .max = LONGEST_WORK},
    {NUMBER("carry", NUMBER_CARRY), DATA_INT, .min = 1, .max = MOST_CARRIED},
    {NUMBER("building", NUMBER_BUILDING), DATA_FIXED, .max = HIGHEST_RATE},
    {NUMBER("yield", NUMBER_YIELD), DATA_INT, .max = MOST_POINTS},
    {NUMBER("fee", NUMBER_FEE), DATA_INT, .max = 100},
    {RATE("berry_rate", HARVEST_BERRIES)},
    {RATE("meat_rate", HARVEST_MEAT)},
    {RATE("farm_rate", HARVEST_FARM)},
    {RATE("fish_rate", HARVEST_FISH)},
    {RATE("wood_rate", HARVEST_WOOD)},
    {RATE("gold_rate", HARVEST_GOLD)},
    {RATE("stone_rate", HARVEST_STONE)},
    {DATA_MEMBER(struct unit_type, about), DATA_STRING},
    {DATA_MEMBER(struct unit_type, population), DATA_INT, .max = 100},
    {DATA_MEMBER(struct unit_type, housing), DATA_INT, .max = 1000},
    {DATA_MEMBER(struct unit_type, food), DATA_INT, .max = MOST_POINTS},
    {DATA_MEMBER(struct unit_type, traits), DATA_FLAGS, .names = DATA_NAMES(trait_names)},
    {DATA_MEMBER(struct unit_type, counts_as), DATA_FLAGS, .names = DATA_NAMES(unit_class_names)},
    {DATA_MEMBER(struct unit_type, accepts), DATA_FLAGS, .names = DATA_NAMES(resource_names)},
    {DATA_MEMBER(struct unit_type, stance), DATA_ENUM, .names = DATA_NAMES(stance_names)},
    {DATA_MEMBER(struct unit_type, set_up_time), DATA_FIXED, .max = LONGEST_WAIT},
    {DATA_MEMBER(struct unit_type, arrows), DATA_INT, .max = MOST_ARROWS},
    {DATA_MEMBER(struct unit_type, shelters), DATA_FLAGS, .names = DATA_NAMES(unit_class_names)},
    {.key = "bonuses", .type = DATA_SKIP},
    OFFER_FIELDS,
    {.key = "aura", .type = DATA_SKIP},
    {.key = "inflicts", .type = DATA_SKIP},
};

static void check_type(struct data_reader *reader, const struct data_node *entry, const struct unit_type *type)
{
    if (type->unit_class != CLASS_BUILDING && type->footprint)
        data_error(reader, data_find(entry, "footprint"), "only a unit of class 'building' has a footprint");
    if (!type->footprint && type->radius >= FIXED_ONE)
        data_value_error(reader, data_find(entry, "radius"), "the radius of a unit that moves must be less than 1");
    if (type->has_faith && type->fights)
        data_error(reader, data_find(entry, "damage"), "a unit of class 'monk' heals and converts, and does no damage");
    if (type->traits & (type->footprint ? ~(uint32_t)BUILDING_TRAITS : (uint32_t)BUILDING_TRAITS))
        data_error(reader, data_find(entry, "traits"),
                   "'trader', 'tame', 'fierce', 'wrecker' and 'crusher' are for what moves, and the other traits for "
                   "buildings");
    if (type->footprint && (type->gathers || type->base[NUMBER_BUILDING]))
        data_error(reader, entry, "a building cannot gather or build");
    if (type->base[NUMBER_BONUS] && type->bonus_against == CLASS_COUNT)
        data_error(reader, data_find(entry, "bonus"), "a bonus needs 'bonus_against', which names a class");
}

static struct unit_type read_type(struct data_reader *reader, const struct data_node *entry)
{
    struct unit_type type = {
        .key = entry->key,
        .name = entry->key,
        .about = "",
        .graphic = entry->key,
        .base = {[NUMBER_SPEED] = FIXED_ONE,
                 [NUMBER_SIGHT] = 6,
                 [NUMBER_RANGE] = FIXED_ONE / 4,
                 [NUMBER_RELOAD] = 2 * FIXED_ONE,
                 [NUMBER_FAITH_TIME] = 60 * FIXED_ONE,
                 [NUMBER_CHANT_TIME] = 6 * FIXED_ONE,
                 [NUMBER_ACCURACY] = 100,
                 [NUMBER_PRICE] = 100,
                 [NUMBER_TIME] = 30 * FIXED_ONE,
                 [NUMBER_CARRY] = 10},
        .population = 1,
        .arrows = 1,
        .shelters = 1 << CLASS_INFANTRY | 1 << CLASS_ARCHER | 1 << CLASS_MONK | 1 << CLASS_WORKER,
        .replaced_by = NONE,
        .projectile_speed = 8 * FIXED_ONE,
        .wind_up = FIXED_ONE * 2 / 5,
        .bonus_against = CLASS_COUNT,
    };
    data_describe(reader, "unit", entry->key);
    if (!data_read_struct(reader, entry, unit_fields, COUNT_OF(unit_fields), &type))
        return type;
    if (type.unit_class == CLASS_BUILDING && !type.footprint)
        type.footprint = 1;
    read_amounts(reader, data_find(entry, "bonuses"), (struct data_names)DATA_NAMES(unit_class_names), MOST_POINTS,
                 type.bonuses);
    type.counts_as |= (uint16_t)(1U << type.unit_class);
    if (type.footprint)
        type.population = 0;
    for (uint32_t harvest = 0; harvest < HARVEST_COUNT; harvest++)
        type.gathers |= type.base[NUMBER_GATHERING + harvest] > 0;
    type.fights = type.base[NUMBER_DAMAGE] > 0;
    type.has_faith = type.unit_class == CLASS_MONK;
    if (type.unit_class == CLASS_SHIP)
        type.layer = LAYER_SHIP;
    else
        type.layer = type.radius > WIDEST_SMALL_UNIT && !type.footprint ? LAYER_LARGE : LAYER_SMALL;
    check_type(reader, entry, &type);
    return type;
}

static void note_width(struct rules *rules, const struct unit_type *type)
{
    for (uint32_t layer = 0; layer < LAYER_COUNT && !type->footprint; layer++)
        if ((layer == LAYER_SHIP) == (type->layer == LAYER_SHIP))
            rules->widest[layer] = max_i32(rules->widest[layer], type->radius);
}

void rules_read(struct rules *rules, struct data_reader *reader, const struct data_sources *sources)
{
    uint32_t kept = 0;
    const struct data_node *entries = load_with_removed(reader, sources, "units.txt", &kept);
    bool is_parsed = reader->error_count == 0;
    *rules = (struct rules){.types = FYRD_PUSH(reader->arena, struct unit_type, data_count(entries, NULL)),
                            .kept_types = kept};
    if (!rules->types) {
        data_out_of_memory(reader);
        return;
    }
    DATA_EACH(entry, entries) {
        if (rules->type_count == MAX_UNIT_TYPES) {
            data_error(reader, entry, "there can be at most %d types of unit", MAX_UNIT_TYPES);
            break;
        }
        rules->types[rules->type_count] = read_type(reader, entry);
        note_width(rules, &rules->types[rules->type_count++]);
    }
    data_describe(reader, NULL, NULL);
    if (!is_parsed || reader->out_of_memory)
        return;
    // A mistake in a type hides none in the effects, which would stop at the first that the reader has.
    uint32_t earlier = reader->error_count;
    reader->error_count = 0;
    effects_read(rules, reader, sources, entries);
    if (!reader->error_count)
        economy_read(rules, reader, sources);
    reader->error_count += earlier;
}

struct data_names rules_type_names(const struct rules *rules)
{
    return (struct data_names)DATA_NAMES_IN(rules->types, rules->type_count, key);
}

int32_t rules_find_type(const struct rules *rules, const char *key)
{
    return data_names_find(rules_type_names(rules), key);
}
