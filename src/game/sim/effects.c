// Reads the stats, effects and technologies, and makes them and the types of unit into the stats library's rules.
#include "game/sim/effects.h"

#include <stdio.h>
#include <string.h>

#include "engine/script/mods.h"
#include "engine/stats/load.h"
#include "game/sim/reading.h"

#define RATE(harvest, name) [NUMBER_GATHERING + (harvest)] = {name, .max = HIGHEST_RATE, .one = FIXED_ONE}

// What the systems can cope with. Data may only narrow these bounds.
static const fyrd_stat_def number_limits[NUMBER_COUNT] = {
    [NUMBER_HIT_POINTS] = {"hit_points", .min = 1, .max = MOST_POINTS, .one = 1},
    [NUMBER_SPEED] = {"speed", .max = FASTEST, .one = FIXED_ONE},
    [NUMBER_SIGHT] = {"sight", .min = 1, .max = MAX_SIGHT, .one = 1},
    [NUMBER_MELEE_ARMOUR] = {"melee_armour", .min = -MOST_POINTS, .max = MOST_POINTS, .one = 1},
    [NUMBER_PIERCE_ARMOUR] = {"pierce_armour", .min = -MOST_POINTS, .max = MOST_POINTS, .one = 1},
    [NUMBER_DAMAGE] = {"damage", .max = MOST_POINTS, .one = 1},
    [NUMBER_BONUS] = {"bonus", .max = MOST_POINTS, .one = 1},
    [NUMBER_RANGE] = {"range", .min = FIXED_ONE / 8, .max = MAX_SIGHT * FIXED_ONE, .one = FIXED_ONE},
    [NUMBER_RELOAD] = {"reload", .min = FIXED_ONE / 20, .max = LONGEST_WAIT, .one = FIXED_ONE},
    [NUMBER_HEALING] = {"healing", .max = MOST_POINTS, .one = 1},
    [NUMBER_FAITH_TIME] = {"faith_time", .max = LONGEST_WAIT, .one = FIXED_ONE},
    [NUMBER_CHANT_TIME] = {"chant_time", .min = FIXED_ONE / 20, .max = LONGEST_WAIT, .one = FIXED_ONE},
    [NUMBER_MIN_RANGE] = {"min_range", .max = MAX_SIGHT * FIXED_ONE, .one = FIXED_ONE},
    [NUMBER_SPLASH] = {"splash", .max = WIDEST_SPLASH, .one = FIXED_ONE},
    [NUMBER_ACCURACY] = {"accuracy", .max = 100, .one = 1},
    [NUMBER_ROOM] = {"room", .max = MOST_ROOM, .one = 1},
    [NUMBER_PRICE] = {"price", .max = 1000, .one = 1},
    [NUMBER_TIME] = {"time", .max = LONGEST_WORK, .one = FIXED_ONE},
    [NUMBER_CARRY] = {"carry", .max = MOST_CARRIED, .one = 1},
    [NUMBER_BUILDING] = {"building", .max = HIGHEST_RATE, .one = FIXED_ONE},
    [NUMBER_YIELD] = {"yield", .max = MOST_POINTS, .one = 1},
    [NUMBER_FEE] = {"fee", .max = 100, .one = 1},
    RATE(HARVEST_BERRIES, "berry_rate"),
    RATE(HARVEST_MEAT, "meat_rate"),
    RATE(HARVEST_FARM, "farm_rate"),
    RATE(HARVEST_FISH, "fish_rate"),
    RATE(HARVEST_WOOD, "wood_rate"),
    RATE(HARVEST_GOLD, "gold_rate"),
    RATE(HARVEST_STONE, "stone_rate"),
};

struct entry_text {
    struct effect effect;
    fixed time;
    uint8_t opens_age, buildings;
    bool in_battle;
};

// clang-format off
#define EFFECT_FIELDS                                                                                                  \
    {DATA_KEYED("name", struct entry_text, effect.name), DATA_STRING},                                                 \
    {DATA_KEYED("about", struct entry_text, effect.about), DATA_STRING},                                               \
    {DATA_KEYED("classes", struct entry_text, effect.classes), DATA_FLAGS, .names = DATA_NAMES(unit_class_names)}
#define LASTING_FIELDS {.key = "types"}, {.key = "add"}, {.key = "percent"}, {.key = "multiply"}, {.key = "group"}
// clang-format on

static const struct data_field effect_fields[] = {EFFECT_FIELDS, STATS_SOURCE_FIELDS};
static const struct data_field bonus_fields[] = {EFFECT_FIELDS, LASTING_FIELDS};

static const struct data_field technology_fields[] = {
    EFFECT_FIELDS,
    LASTING_FIELDS,
    OFFER_FIELDS,
    {DATA_KEYED("icon", struct entry_text, effect.icon), DATA_STRING},
    {DATA_MEMBER(struct entry_text, time), DATA_FIXED, .max = LONGEST_WORK, .required = true},
    {DATA_MEMBER(struct entry_text, opens_age), DATA_INT, .min = 2, .max = AGE_COUNT},
    {DATA_MEMBER(struct entry_text, buildings), DATA_INT, .max = 32},
    {DATA_MEMBER(struct entry_text, in_battle), DATA_BOOL},
    {.key = "from"},
    {.key = "to"},
};

static const struct data_field people_fields[] = {
    {DATA_MEMBER(struct people, name), DATA_STRING},
    {DATA_MEMBER(struct people, about), DATA_STRING},
    {.key = "bonuses"},
};

struct aura_text {
    const struct data_node *effect;
    uint8_t radius;
};

static const struct data_field aura_fields[] = {
    {DATA_MEMBER(struct aura_text, effect), DATA_NODE, .required = true},
    {DATA_MEMBER(struct aura_text, radius), DATA_INT, .min = 1, .max = MAX_AURA_RADIUS, .required = true},
};

struct loading {
    struct stats_loader stats;
    struct data_reader *reader;
    const struct data_sources *folders;
    struct rules *rules;
    fyrd_source_def *sources;
    uint32_t source_count;
    fyrd_source first_effect, first_technology;
};

static void check_numbers(struct loading *loading)
{
    for (uint32_t number = 0; number < NUMBER_COUNT; number++) {
        fyrd_stat_def *stat = &loading->stats.stats[number];
        const fyrd_stat_def *limits = &number_limits[number];
        const struct data_node *entry = loading->stats.entries[number];
        stat->min = clamp_i32(stat->min, limits->min, limits->max);
        stat->max = clamp_i32(stat->max, limits->min, limits->max);
        if (stat->one != limits->one)
            data_error(loading->reader, entry, "the stat '%s' needs 'one = %d'", stat->name, limits->one);
        if (stat->computed)
            data_error(loading->reader, entry, "the game reads '%s' every tick, so it must be cached", stat->name);
    }
}

// The library wants one set of names, and a unit may have the same key as an effect.
static fyrd_source_def *add_source(struct loading *loading, const char *kind, struct effect effect)
{
    size_t size = strlen(kind) + strlen(effect.key) + 2;
    char *name = FYRD_PUSH(loading->reader->arena, char, size);
    if (name)
        snprintf(name, size, "%s %s", kind, effect.key);
    else
        data_out_of_memory(loading->reader);
    loading->rules->effects.by_source[loading->source_count] = effect;
    loading->sources[loading->source_count].name = name;
    return &loading->sources[loading->source_count++];
}

static void add_type(struct loading *loading, const struct unit_type *type)
{
    fyrd_source_def *source = add_source(
        loading, "unit", (struct effect){type->key, type->name, type->about, type->graphic, .classes = ALL_CLASSES});
    fyrd_modifier *modifiers = FYRD_PUSH(loading->reader->arena, fyrd_modifier, NUMBER_COUNT);
    if (!modifiers) {
        data_out_of_memory(loading->reader);
        return;
    }
    source->modifiers = modifiers;
    for (uint32_t number = 0; number < NUMBER_COUNT; number++)
        if (type->base[number])
            modifiers[source->modifier_count++] = (fyrd_modifier){number, FYRD_ADD, type->base[number]};
}

// One that names types and no classes acts on those types alone.
static void read_types(struct loading *loading, const struct data_node *entry, struct effect *effect)
{
    const struct data_node *types = data_find(entry, "types");
    if (!types)
        return;
    if (!data_find(entry, "classes"))
        effect->classes = 0;
    bool is_list = types->kind == DATA_BLOCK;
    for (const struct data_node *node = is_list ? types->first : types; node; node = is_list ? node->next : NULL) {
        int32_t type = NONE;
        read_reference(loading->reader, loading->folders, node, "unit type", rules_type_names(loading->rules), &type);
        if (effect->type_count == MAX_EFFECT_TYPES)
            data_value_error(loading->reader, node, "'types' can name at most %d; use 'classes'", MAX_EFFECT_TYPES);
        else if (type != NONE)
            effect->types[effect->type_count++] = (uint16_t)type;
    }
}

static struct entry_text read_entry(struct loading *loading, const struct data_node *entry, const char *kind,
                                    const struct data_field *fields, size_t field_count)
{
    struct entry_text text = {.effect = {entry->key, entry->key, "", entry->key, .classes = ALL_CLASSES}};
    data_describe(loading->reader, kind, entry->key);
    if (data_read_struct(loading->reader, entry, fields, field_count, &text))
        read_types(loading, entry, &text.effect);
    stats_load_source(&loading->stats, entry, add_source(loading, kind, text.effect));
    return text;
}

static struct data_names keys_of(const struct loading *loading, fyrd_source first, fyrd_source end)
{
    return (struct data_names)DATA_NAMES_IN(loading->rules->effects.by_source + first, end - first, key);
}

static void read_technologies(struct loading *loading, const struct data_node *entries)
{
    struct effects *effects = &loading->rules->effects;
    loading->first_technology = loading->source_count;
    DATA_EACH(entry, entries) {
        struct entry_text text =
            read_entry(loading, entry, "technology", technology_fields, COUNT_OF(technology_fields));
        effects->technologies[effects->technology_count++] = (struct technology){.source = loading->source_count - 1,
                                                                                 .ticks = ticks_from_seconds(text.time),
                                                                                 .opens_age = text.opens_age,
                                                                                 .in_battle = text.in_battle,
                                                                                 .buildings = text.buildings};
    }
}

static void read_peoples(struct loading *loading, const struct data_node *entries)
{
    struct effects *effects = &loading->rules->effects;
    DATA_EACH(entry, entries) {
        struct people *people = &effects->peoples[effects->people_count++];
        *people = (struct people){entry->key, entry->key, "", .first_bonus = loading->source_count};
        data_describe(loading->reader, "people", entry->key);
        data_read_struct(loading->reader, entry, people_fields, COUNT_OF(people_fields), people);
        const struct data_node *bonuses = data_find(entry, "bonuses");
        DATA_EACH(bonus, data_read_block(loading->reader, bonuses) ? bonuses : NULL)
            read_entry(loading, bonus, entry->key, bonus_fields, COUNT_OF(bonus_fields));
        people->bonus_count = loading->source_count - people->first_bonus;
    }
}

// Returns 0 if there is no such effect.
static fyrd_source read_effect_key(struct loading *loading, const struct data_node *node)
{
    int32_t index = NONE;
    read_reference(loading->reader, loading->folders, node, "effect",
                   keys_of(loading, loading->first_effect, loading->first_technology), &index);
    return index == NONE ? 0 : loading->first_effect + (uint32_t)index;
}

static void read_aura(struct loading *loading, const struct data_node *block, struct unit_type *type)
{
    struct effects *effects = &loading->rules->effects;
    struct aura_text text = {0};
    if (!block || !data_read_struct(loading->reader, block, aura_fields, COUNT_OF(aura_fields), &text))
        return;
    fyrd_source source = read_effect_key(loading, text.effect);
    if (!source)
        return;
    uint32_t aura = 0;
    while (aura < effects->aura_count && effects->auras[aura] != source)
        aura++;
    if (aura == MAX_AURAS) {
        data_value_error(loading->reader, text.effect, "at most %d different effects can be auras", MAX_AURAS);
        return;
    }
    effects->auras[aura] = source;
    effects->aura_count = max_u32(effects->aura_count, aura + 1);
    type->aura = (uint8_t)aura;
    type->aura_radius = text.radius;
}

static void link_types(struct loading *loading, const struct data_node *units)
{
    struct unit_type *type = loading->rules->types;
    DATA_EACH(entry, units) {
        data_describe(loading->reader, "unit", entry->key);
        read_aura(loading, data_find(entry, "aura"), type);
        type++->inflicts = read_effect_key(loading, data_find(entry, "inflicts"));
    }
    int32_t high_ground =
        data_names_find(keys_of(loading, loading->first_effect, loading->first_technology), "high_ground");
    loading->rules->effects.high_ground = high_ground < 0 ? 0 : loading->first_effect + (uint32_t)high_ground;
}

static bool check_count(struct data_reader *reader, const struct data_node *entries, uint32_t most, const char *kinds)
{
    uint32_t count = 0;
    DATA_EACH(entry, entries)
        if (++count > most)
            return data_error(reader, entry, "there can be at most %u %s", most, kinds);
    return true;
}

static bool reserve(struct loading *loading, const struct data_node *effect_entries,
                    const struct data_node *technology_entries, const struct data_node *people_entries)
{
    struct data_reader *reader = loading->reader;
    struct effects *effects = &loading->rules->effects;
    if (!check_count(reader, effect_entries, MAX_EFFECTS, "effects") ||
        !check_count(reader, technology_entries, MAX_TECHNOLOGIES, "technologies") ||
        !check_count(reader, people_entries, MAX_PEOPLES, "peoples"))
        return false;
    uint32_t technologies = data_count(technology_entries, NULL);
    uint32_t sources = loading->rules->type_count + data_count(effect_entries, NULL) + technologies;
    DATA_EACH(entry, people_entries) {
        if (!check_count(reader, data_find(entry, "bonuses"), MAX_BONUSES, "bonuses for a people"))
            return false;
        sources += data_count(data_find(entry, "bonuses"), NULL);
    }
    loading->sources = FYRD_PUSH(reader->arena, fyrd_source_def, sources);
    effects->by_source = FYRD_PUSH(reader->arena, struct effect, sources);
    effects->technologies = FYRD_PUSH(reader->arena, struct technology, technologies);
    return (loading->sources && effects->by_source && effects->technologies) || data_out_of_memory(reader);
}

static void compile(struct loading *loading)
{
    fyrd_error error;
    const fyrd_stat_rules_def def = {.arena = loading->reader->arena,
                                     .stats = loading->stats.stats,
                                     .stat_count = loading->stats.stat_count,
                                     .sources = loading->sources,
                                     .source_count = loading->source_count};
    loading->rules->effects.stats = fyrd_stat_rules_create(&def, &error);
    if (loading->rules->effects.stats)
        return;
    if (error.code == FYRD_ERROR_MEMORY)
        data_out_of_memory(loading->reader);
    else
        data_error(loading->reader, NULL, "%s", error.message);
}

void effects_read(struct rules *rules, struct data_reader *reader, const struct data_sources *sources,
                  const struct data_node *units)
{
    struct loading loading = {.stats = {reader, DATA_NAMES_IN(number_limits, NUMBER_COUNT, name),
                                        .duration_scale = 1000,
                                        // The rules in a save lack any number that the game has gained since.
                                        .stand_ins = sources->is_stored ? number_limits : NULL},
                              .reader = reader,
                              .folders = sources,
                              .rules = rules};
    const struct data_node *stat_entries = data_load(reader, sources, "stats.txt");
    const struct data_node *effect_entries = data_load(reader, sources, "effects.txt");
    const struct data_node *technology_entries =
        load_with_removed(reader, sources, "technologies.txt", &rules->effects.kept_technologies);
    const struct data_node *people_entries = data_load(reader, sources, "peoples.txt");
    if (!reader->error_count)
        stats_load_stats(&loading.stats, NULL, stat_entries);
    if (reader->error_count || !reserve(&loading, effect_entries, technology_entries, people_entries))
        return;
    check_numbers(&loading);
    for (uint32_t type = 0; type < rules->type_count; type++)
        add_type(&loading, &rules->types[type]);
    loading.first_effect = loading.source_count;
    DATA_EACH(entry, effect_entries)
        read_entry(&loading, entry, "effect", effect_fields, COUNT_OF(effect_fields));
    read_technologies(&loading, technology_entries);
    read_peoples(&loading, people_entries);
    link_types(&loading, units);
    offers_read(rules, reader, sources, units, technology_entries);
    data_describe(reader, NULL, NULL);
    if (!reader->error_count)
        compile(&loading);
}

bool effect_suits_type(const struct rules *rules, fyrd_source source, uint32_t type)
{
    const struct effect *effect = &rules->effects.by_source[source];
    for (uint32_t i = 0; i < effect->type_count; i++)
        if (effect->types[i] == type)
            return true;
    return effect_suits(&rules->effects, source, rules->types[type].unit_class);
}
