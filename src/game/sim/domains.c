// The table of domains. These names are stored in files: to change one, add a migration.
#include "game/sim/domains.h"

#include <string.h>

#include "game/sim/world.h"

// Each is sized by its enum, so that a test notices a value that has no name yet.
static const char *const activities[ACTIVITY_COUNT] = {"idle", "walk",   "attack", "heal",  "convert", "chop",
                                                       "mine", "forage", "farm",   "build", "hunt"};
static const char *const chores[CHORE_KIND_COUNT] = {"none",  "gather", "build", "deliver", "trade", "enter",
                                                     "ferry", "unload", "relic", "bombard", "scout"};
static const char *const commands[] = {[COMMAND_SELECT] = "select",
                                       [COMMAND_MOVE] = "move",
                                       [COMMAND_ATTACK_MOVE] = "attack_move",
                                       [COMMAND_PATROL] = "patrol"};
static const char *const controls[CONTROL_COUNT] = {"empty", "human", "computer", "none"};
static const char *const errands[ERRAND_COUNT] = {"none", "plan", "chase", "post", "chore"};
static const char *const gaits[GAIT_COUNT] = {"idle", "walking", "firm"};
static const char *const layers[LAYER_COUNT] = {"small", "large", "ship"};
static const char *const measures[MEASURE_COUNT] = {"score", "population", "workers", "gathered", "kills"};
static const char *const motion_flags[] = {"afloat", "resting", "arrived", "wounded", "rooted", "ignored"};
static const char *const objective_states[] = {"hidden", "active", "completed", "failed"};
static const char *const plans[PLAN_KIND_COUNT] = {"move",   "attack_move", "patrol", "attack",
                                                   "follow", "guard",       "chore"};
static const char *const rig_states[RIG_STATE_COUNT] = {"packed", "setting_up", "standing", "packing"};
static const char *const stances[STANCE_COUNT] = {"aggressive", "defensive", "stand_ground", "hold_fire"};
static const char *const swings[SWING_COUNT] = {"none", "wind_up", "recovery"};
static const char *const touches[] = {"arrived", "queue", "blocker"};
static const char *const victories[VICTORY_COUNT] = {"none", "conquest", "on_land", "at_sea"};
static const char *const way_modes[WAY_MODE_COUNT] = {"none", "straight", "guided", "last", "pending", "formation"};
static const char *const wild_states[WILD_STATE_COUNT] = {"alive", "carcass"};
static const char *const refusals[REFUSAL_COUNT] = {
    "none",           "malformed",       "wrong_tick", "not_playing",        "no_units",    "no_target",
    "queue_full",     "too_many_orders", "known",      "too_early",          "researching", "unavailable",
    "no_food",        "no_wood",         "no_gold",    "no_stone",           "not_offered", "age",
    "needs_building", "no_housing",      "population", "too_many_buildings", "unexplored",  "bad_ground",
    "needs_shore",    "occupied",        "no_exit",    "no_market",          "no_room",     "empty",
    "no_landing"};

// clang-format off
#define NAMED(unit, list) {unit, .max = COUNT_OF(list) - 1, .names = (list), .count = COUNT_OF(list), .is_enum = true}
#define BELOW(unit, end) {unit, .max = (int64_t)(end) - 1, .count = (uint32_t)(end)}
#define WITHIN(unit, least, most) {unit, .min = (least), .max = (most)}
// clang-format on

enum { FARTHEST = 4 * MAP_MAX_SIDE * FIXED_ONE };

static const struct domain fixed_domains[] = {
    NAMED("activity", activities),
    NAMED("chore", chores),
    NAMED("order", commands),
    NAMED("control", controls),
    NAMED("difficulty", difficulty_names),
    NAMED("errand", errands),
    NAMED("formation", formation_names),
    NAMED("gait", gaits),
    NAMED("ground", ground_names),
    NAMED("harvest", harvest_names),
    NAMED("layer", layers),
    NAMED("measure", measures),
    NAMED("motion flag", motion_flags),
    NAMED("objective state", objective_states),
    NAMED("plan", plans),
    NAMED("refusal", refusals),
    NAMED("resource", resource_names),
    NAMED("rig state", rig_states),
    NAMED("scenery", scenery_names),
    NAMED("stance", stances),
    NAMED("swing", swings),
    NAMED("touch", touches),
    NAMED("victory", victories),
    NAMED("way", way_modes),
    NAMED("wild state", wild_states),
    BELOW(IN_SEAT, MAX_SEATS),
    BELOW(IN_TEAM, MAX_SEATS),
    BELOW(IN_FACING, 8),
    WITHIN("age", 0, AGE_COUNT),
    WITHIN("level", 0, MAP_MAX_ELEVATION),
    WITHIN("hit point", -8 * MOST_POINTS, 8 * MOST_POINTS),
    WITHIN("net goods", -(1LL << 48), 1LL << 48),
    WITHIN(IN_GOODS, 0, MOST_STOCK),
    WITHIN(IN_FRACTION, -FIXED_ONE - FIXED_ONE / 16, FIXED_ONE + FIXED_ONE / 16), // a rough direction is a little long
    WITHIN(IN_TILES, -FARTHEST, FARTHEST),
    WITHIN(IN_TILES_A_TICK, -FIXED_HALF, FIXED_HALF),
};

static void add(struct domains *domains, const char *unit, const char *const *names, uint32_t count)
{
    // With no technologies, a field that would name one still has to hold 0.
    int64_t max = count || strcmp(unit, IN_TECHNOLOGY) != 0 ? (int64_t)count - 1 : 0;
    domains->items[domains->count++] = (struct domain){unit, .max = max, .names = names, .count = count};
}

static void add_pair(struct domains *domains, const char *unit, int32_t width, int32_t height)
{
    domains->items[domains->count++] = (struct domain){unit, .max = width - 1, .max_y = height - 1};
}

// Types and technologies are products, in that order; and both are sources of effects.
bool domains_init(struct domains *domains, fyrd_arena *arena, const struct setup *setup)
{
    const struct rules *rules = &setup->rules;
    const struct effects *effects = &rules->effects;
    uint32_t source_count = fyrd_stat_rules_describe(effects->stats)->source_count;
    const char **products = FYRD_PUSH(arena, const char *, product_count(rules));
    const char **sources = FYRD_PUSH(arena, const char *, source_count);
    const char **peoples = FYRD_PUSH(arena, const char *, effects->people_count);
    if (!products || !sources || !peoples)
        return false;
    for (uint32_t i = 0; i < product_count(rules); i++)
        products[i] = product_words(rules, i)->key;
    for (uint32_t i = 0; i < source_count; i++)
        sources[i] = effects->by_source[i].key;
    for (uint32_t i = 0; i < effects->people_count; i++)
        peoples[i] = effects->peoples[i].key;

    const struct map *map = &setup->map;
    memcpy(domains->items, fixed_domains, sizeof fixed_domains);
    domains->count = COUNT_OF(fixed_domains);
    add(domains, IN_TYPE, products, rules->type_count);
    add(domains, IN_TECHNOLOGY, products + rules->type_count, effects->technology_count);
    add(domains, "product", products, product_count(rules));
    add(domains, IN_EFFECT, sources, source_count);
    add(domains, "people", peoples, effects->people_count);
    add(domains, "group", NULL, setup->group_count);
    add(domains, "area", NULL, setup->story ? setup->story->area_count : 0);
    add(domains, IN_MAP_INDEX, NULL, (uint32_t)map_tile_count(map));
    add(domains, IN_ENTITY_INDEX, NULL, world_entity_capacity(setup_unit_capacity(setup)) + 1);
    add_pair(domains, IN_TILE, map->width, map->height);
    add_pair(domains, IN_PLACE, fixed_from_int(map->width), fixed_from_int(map->height));
    return true;
}

static const struct domain *find(const struct domains *domains, const char *unit, size_t length)
{
    for (const struct domain *domain = domains->items; domain < domains->items + domains->count; domain++)
        if (strncmp(domain->unit, unit, length) == 0 && !domain->unit[length])
            return domain;
    return NULL;
}

struct meaning domains_parse(const struct domains *domains, const char *unit)
{
    struct meaning meaning = {0};
    if (!domains || !unit)
        return meaning;
    const char *by = strstr(unit, BY("", "")), *index = by ? by + strlen(BY("", "")) : NULL;
    size_t length = by ? (size_t)(by - unit) : strlen(unit), prefix = strlen(SET_OF("")), suffix = strlen(OR_NONE(""));
    meaning.index = index ? find(domains, index, strlen(index)) : NULL;
    meaning.is_set = strncmp(unit, SET_OF(""), prefix) == 0;
    meaning.or_none = length > suffix && strncmp(unit + length - suffix, OR_NONE(""), suffix) == 0;
    meaning.domain = meaning.is_set ? find(domains, unit + prefix, length - prefix)
                                    : find(domains, unit, length - (meaning.or_none ? suffix : 0));
    return meaning;
}
