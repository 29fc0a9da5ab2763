// All that a strategy can ask and say. docs/computer.md lists the same.
#include "game/ai/strategies.h"
#include "game/ai/thought.h"

enum { MOST_WISHED = 100000, TEMPER = 0x7E };

enum figure {
    FIGURE_MINUTES,
    FIGURE_AGE,
    FIGURE_POPULATION,
    FIGURE_CAP,
    FIGURE_ENEMY_SOLDIERS,
    FIGURE_ENEMY_FORTS,
    FIGURE_INTRUDERS,
    FIGURE_ALLIES,
    FIGURE_ENEMIES,
    FIGURE_SHOALS,
    FIGURE_WOODLAND,
    FIGURE_MAP_SIZE,
    FIGURE_TEMPER,
    FIGURE_LOSSES,
};

enum task { TASK_HOUSES, TASK_CAMPS, TASK_FARMS, TASK_REPAIRS, TASK_MARKET };

static const char *const task_names[] = {"houses", "camps", "farms", "repairs", "market"};
static const char *const branch_names[] = {"economy", "army"};
static const char *const request_names[] = {"scouts", "engines", "monks", "warships", "transports"}; // from ROLE_SCOUT

static struct thought *thought_of(const fyrd_script_call *call)
{
    return ((struct strategies *)call->user)->thought;
}

static int32_t argument(const fyrd_script_call *call, uint32_t position)
{
    return (int32_t)call->arguments[position].number;
}

// These two give NONE for what a mod has removed.
static int32_t type_named(const fyrd_script_call *call)
{
    const struct thought *thought = thought_of(call);
    uint32_t type = (uint32_t)argument(call, 0);
    return type < thought->rules->type_count ? (int32_t)offer_upgraded(thought->world, thought->seat, type) : NONE;
}

static int32_t technology_named(const fyrd_script_call *call)
{
    return (uint32_t)argument(call, 0) < thought_of(call)->rules->effects.technology_count ? argument(call, 0) : NONE;
}

// Quantities ----------------------------------------------------------------------------------------------------------

static int64_t count_seen(const struct thought *thought, bool forts)
{
    int64_t sum = 0;
    for (uint32_t type = 0; type < thought->rules->type_count; type++) {
        const struct unit_type *seen = thought_type(thought, type);
        if (forts ? seen->footprint && seen->fights && !seen->accepts : role_of(seen) == ROLE_SOLDIER)
            sum += thought->report->seen[type];
    }
    return (sum + SEEN_ONE / 2) / SEEN_ONE;
}

static int64_t count_players(const struct thought *thought, bool allies)
{
    int64_t count = 0;
    for (const struct player *other = thought->world->players; other < thought->world->players + MAX_SEATS; other++)
        count += other != thought->player && other->control != CONTROL_EMPTY && !other->defeated &&
                 (other->team == thought->player->team) == allies;
    return count;
}

static int64_t percent_wooded(const struct thought *thought)
{
    const struct map *map = &thought->world->map;
    struct tile_box box = map_box_round(map, thought->steward->aims.home, 30 * FIXED_ONE);
    int64_t known = 1, wooded = 0;
    for (int32_t y = box.from.y; y <= box.to.y; y += 3)
        for (int32_t x = box.from.x; x <= box.to.x; x += 3) {
            known += thought_knows(thought, x, y);
            wooded += thought_knows(thought, x, y) && map->ground[map_index(map, x, y)] == GROUND_FOREST;
        }
    return 100 * wooded / known;
}

static int64_t measure_figure(const fyrd_script_call *call)
{
    const struct thought *thought = thought_of(call);
    const struct world *world = thought->world;
    switch ((enum figure)call->detail) {
    case FIGURE_MINUTES:
        return world->tick;
    case FIGURE_AGE:
        return thought->player->age;
    case FIGURE_POPULATION:
        return thought->population;
    case FIGURE_CAP:
        return world->setup->population;
    case FIGURE_ENEMY_SOLDIERS:
        return count_seen(thought, false);
    case FIGURE_ENEMY_FORTS:
        return count_seen(thought, true);
    case FIGURE_INTRUDERS:
        return thought->report->intruders;
    case FIGURE_ALLIES:
        return count_players(thought, true);
    case FIGURE_ENEMIES:
        return count_players(thought, false);
    case FIGURE_SHOALS:
        return commerce_shoals(thought);
    case FIGURE_WOODLAND:
        return percent_wooded(thought);
    case FIGURE_MAP_SIZE:
        return min_i32(world->map.width, world->map.height);
    case FIGURE_TEMPER:
        return random_below(random_draw(world->seed, 0, thought->seat, TEMPER), 100);
    case FIGURE_LOSSES:
        return (int64_t)thought->player->losses - thought->player->kills;
    }
    return 0;
}

static int64_t measure_role(const fyrd_script_call *call)
{
    return thought_of(call)->in_role[call->detail];
}

static int64_t measure_stock(const fyrd_script_call *call)
{
    return thought_of(call)->player->stock[call->detail];
}

static int64_t measure_own(const fyrd_script_call *call)
{
    return type_named(call) == NONE ? 0 : thought_of(call)->have[type_named(call)];
}

static int64_t measure_seen(const fyrd_script_call *call)
{
    const struct thought *thought = thought_of(call);
    int64_t sum = 0;
    for (uint32_t type = 0; type < thought->rules->type_count; type++)
        sum += thought_type(thought, type)->unit_class == argument(call, 0) ? thought->report->seen[type] : 0;
    return (sum + SEEN_ONE / 2) / SEEN_ONE;
}

// Conditions ----------------------------------------------------------------------------------------------------------

static bool is_difficulty(const fyrd_script_call *call)
{
    return thought_of(call)->player->difficulty == argument(call, 0);
}

static bool is_people(const fyrd_script_call *call)
{
    return thought_of(call)->player->people == argument(call, 0) + 1;
}

// `detail` says whether being researched counts.
static bool has_technology(const fyrd_script_call *call)
{
    const struct research *research = &thought_of(call)->player->research;
    int32_t technology = technology_named(call);
    return technology != NONE && (research_knows(research, (uint32_t)technology) ||
                                  (call->detail && research->queued[technology / 64] >> technology % 64 & 1));
}

static bool needs_ships(const fyrd_script_call *call)
{
    return thought_of(call)->report->needs_ships == (argument(call, 0) != 0);
}

static bool wonder_wins(const fyrd_script_call *call)
{
    return thought_of(call)->world->setup->wonder_wins == (argument(call, 0) != 0);
}

static bool has_run_out(const fyrd_script_call *call)
{
    const struct thought *thought = thought_of(call);
    enum harvest harvest = (enum harvest)(HARVEST_WOOD + (argument(call, 0) - WOOD));
    return argument(call, 0) != FOOD && !thought->room[harvest] && thought->steward->retry_ticks[harvest];
}

static bool can_trade(const fyrd_script_call *call)
{
    const struct thought *thought = thought_of(call);
    return type_named(call) != NONE && commerce_partner(thought, (uint32_t)type_named(call), argument(call, 1));
}

// Effects -------------------------------------------------------------------------------------------------------------

static void train(const fyrd_script_call *call)
{
    if (type_named(call) != NONE)
        wish_units(thought_of(call), (uint32_t)type_named(call), argument(call, 1));
}

static void build(const fyrd_script_call *call)
{
    if (type_named(call) != NONE)
        wish_buildings(thought_of(call), (uint32_t)type_named(call), argument(call, 1));
}

static void research(const fyrd_script_call *call)
{
    if (technology_named(call) != NONE)
        wish_technology(thought_of(call), (uint32_t)technology_named(call));
}

// The first of the rules' types that has the role of `detail`, and that the seat is offered.
static void train_role(const fyrd_script_call *call)
{
    struct thought *thought = thought_of(call);
    for (uint32_t type = 0; type < thought->rules->type_count; type++)
        if (role_of(thought_type(thought, type)) == call->detail &&
            offer_barrier(thought->world, thought->seat, type) != REFUSAL_NOT_OFFERED) {
            wish_units(thought, type, argument(call, 0) - thought->in_role[call->detail] + thought->have[type]);
            return;
        }
}

static void keep_workers(const fyrd_script_call *call)
{
    thought_of(call)->surplus = (int32_t)thought_of(call)->workers.count - argument(call, 0);
}

static void train_army(const fyrd_script_call *call)
{
    wish_army(thought_of(call), argument(call, 0));
}

static void supply(const fyrd_script_call *call)
{
    enum role role = (enum role)(ROLE_SCOUT + argument(call, 0));
    wish_role(thought_of(call), role,
              min_i32(max_i32(thought_of(call)->report->requests[role], argument(call, 1)), argument(call, 2)));
}

static void improve(const fyrd_script_call *call)
{
    wish_improvements(thought_of(call), argument(call, 0), argument(call, 1));
}

static void tend(const fyrd_script_call *call)
{
    static void (*const tasks[])(struct thought *) = {[TASK_HOUSES] = upkeep_houses,
                                                      [TASK_CAMPS] = upkeep_camps,
                                                      [TASK_FARMS] = upkeep_farms,
                                                      [TASK_REPAIRS] = upkeep_repairs,
                                                      [TASK_MARKET] = commerce_deal};
    tasks[argument(call, 0)](thought_of(call));
}

static void gather(const fyrd_script_call *call)
{
    for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++)
        thought_of(call)->leaning[resource] = argument(call, resource);
}

static void scale_favour(struct thought *thought, uint32_t type, int32_t factor)
{
    thought->favour[type] = min_i32(thought->favour[type] * factor / FAVOUR_ONE, 100 * FAVOUR_ONE);
    thought->has_weighed = false;
}

static void favour_type(const fyrd_script_call *call)
{
    if (type_named(call) != NONE)
        scale_favour(thought_of(call), (uint32_t)type_named(call), argument(call, 1));
}

// `detail` says whether it is the people's own that are meant, instead of a class.
static void favour_kind(const fyrd_script_call *call)
{
    struct thought *thought = thought_of(call);
    for (uint32_t type = 0; type < thought->rules->type_count; type++) {
        const struct unit_type *unit = thought_type(thought, type);
        if (call->detail ? unit->offer.people != NONE : unit->unit_class == argument(call, 0))
            scale_favour(thought, type, argument(call, !call->detail));
    }
}

static void use_counters(const fyrd_script_call *call)
{
    thought_of(call)->ignores_enemy = !argument(call, 0);
    thought_of(call)->has_weighed = false;
}

static void attack(const fyrd_script_call *call)
{
    thought_of(call)->steward->aims.attack_size = (uint32_t)argument(call, 0);
}

static void raid(const fyrd_script_call *call)
{
    thought_of(call)->steward->aims.raids = argument(call, 0);
}

static void seek_relics(const fyrd_script_call *call)
{
    thought_of(call)->steward->aims.seeks_relics = argument(call, 0);
}

static void resign(const fyrd_script_call *call)
{
    if (argument(call, 0))
        thought_order(thought_of(call), (struct command){.kind = COMMAND_RESIGN}, NULL, 0);
}

// clang-format off
#define NAMED(key, glossary) {FYRD_SCRIPT_WORD, (key), .word_count = (glossary)}
#define ONE_OF(key, array) {FYRD_SCRIPT_WORD, (key), .words = (array), .word_count = COUNT_OF(array)}
#define COUNT(key) {FYRD_SCRIPT_NUMBER, (key), .max = MOST_WISHED}
#define COUNT_OR(key, value) {FYRD_SCRIPT_NUMBER, (key), .optional = true, .fallback = (value), .max = MOST_WISHED}
#define FACTOR(key) {FYRD_SCRIPT_NUMBER, (key), .scale = FAVOUR_ONE, .max = 100 * FAVOUR_ONE}
#define YES_OR_NO {.type = FYRD_SCRIPT_BOOL}
#define FIGURE(key, figure) {(key), .detail = (figure), .measure = measure_figure}
#define DEAR 500

const fyrd_script_primitive_def strategy_words[] = {
    {"minutes", .detail = FIGURE_MINUTES, .measure = measure_figure, .scale = TICKS_A_MINUTE},
    FIGURE("age", FIGURE_AGE),
    FIGURE("population", FIGURE_POPULATION),
    FIGURE("population_cap", FIGURE_CAP),
    FIGURE("enemy_soldiers", FIGURE_ENEMY_SOLDIERS),
    FIGURE("enemy_forts", FIGURE_ENEMY_FORTS),
    FIGURE("intruders", FIGURE_INTRUDERS),
    FIGURE("allies", FIGURE_ALLIES),
    FIGURE("enemies", FIGURE_ENEMIES),
    FIGURE("map_size", FIGURE_MAP_SIZE),
    FIGURE("temper", FIGURE_TEMPER),
    FIGURE("net_losses", FIGURE_LOSSES),
    {"shoals", .cost = DEAR, .detail = FIGURE_SHOALS, .measure = measure_figure},
    {"woodland", .cost = DEAR, .detail = FIGURE_WOODLAND, .measure = measure_figure, .scale = 100},
    {"workers", .detail = ROLE_WORKER, .measure = measure_role},
    {"soldiers", .detail = ROLE_SOLDIER, .measure = measure_role},
    {"warships", .detail = ROLE_WARSHIP, .measure = measure_role},
    {"food", .detail = FOOD, .measure = measure_stock},
    {"wood", .detail = WOOD, .measure = measure_stock},
    {"gold", .detail = GOLD, .measure = measure_stock},
    {"stone", .detail = STONE, .measure = measure_stock},
    {"own", .parameters = {NAMED("type", GLOSSARY_TYPE)}, .measure = measure_own},
    {"seen", .parameters = {ONE_OF("class", unit_class_names)}, .measure = measure_seen},

    {"difficulty", .parameters = {ONE_OF("difficulty", difficulty_names)}, .test = is_difficulty},
    {"is_people", .parameters = {NAMED("people", GLOSSARY_PEOPLE)}, .test = is_people},
    {"has_technology", .parameters = {NAMED("technology", GLOSSARY_TECHNOLOGY)}, .test = has_technology},
    {"has_begun", .parameters = {NAMED("technology", GLOSSARY_TECHNOLOGY)}, .detail = true, .test = has_technology},
    {"needs_ships", .parameters = {YES_OR_NO}, .test = needs_ships},
    {"wonder_wins", .parameters = {YES_OR_NO}, .test = wonder_wins},
    {"has_run_out", .parameters = {ONE_OF("resource", resource_names)}, .test = has_run_out},
    {"can_trade", .parameters = {NAMED("type", GLOSSARY_TYPE), COUNT_OR("beyond", 30)}, .cost = DEAR, .test = can_trade},

    {"train", .parameters = {NAMED("type", GLOSSARY_TYPE), COUNT_OR("count", 1)}, .cost = DEAR, .apply = train},
    {"build", .parameters = {NAMED("type", GLOSSARY_TYPE), COUNT_OR("count", 1)}, .cost = DEAR, .apply = build},
    {"research", .parameters = {NAMED("technology", GLOSSARY_TECHNOLOGY)}, .cost = DEAR, .apply = research},
    {"train_workers", .parameters = {COUNT("count")}, .cost = DEAR, .detail = ROLE_WORKER, .apply = train_role},
    {"train_fishers", .parameters = {COUNT("count")}, .cost = DEAR, .detail = ROLE_FISHER, .apply = train_role},
    {"train_army", .parameters = {COUNT("count")}, .cost = DEAR, .apply = train_army},
    {"supply", .parameters = {ONE_OF("what", request_names), COUNT_OR("least", 0), COUNT_OR("most", MOST_WISHED)},
     .cost = DEAR, .apply = supply},
    {"improve", .parameters = {ONE_OF("what", branch_names), FACTOR("repays")}, .cost = DEAR, .apply = improve},
    {"tend", .parameters = {ONE_OF("task", task_names)}, .cost = DEAR, .apply = tend},
    {"gather", .parameters = {COUNT_OR("food", 0), COUNT_OR("wood", 0), COUNT_OR("gold", 0), COUNT_OR("stone", 0)},
     .apply = gather},
    {"keep_workers", .parameters = {COUNT("count")}, .apply = keep_workers},
    {"favour", .parameters = {NAMED("type", GLOSSARY_TYPE), FACTOR("by")}, .apply = favour_type},
    {"favour_class", .parameters = {ONE_OF("class", unit_class_names), FACTOR("by")}, .apply = favour_kind},
    {"favour_own", .parameters = {FACTOR("by")}, .detail = true, .apply = favour_kind},
    {"use_counters", .parameters = {YES_OR_NO}, .apply = use_counters},
    {"attack_with", .parameters = {{FYRD_SCRIPT_NUMBER, "count", .max = MOST_POPULATION}}, .apply = attack},
    {"raid", .parameters = {YES_OR_NO}, .apply = raid},
    {"seek_relics", .parameters = {YES_OR_NO}, .apply = seek_relics},
    {"resign", .parameters = {YES_OR_NO}, .apply = resign},
};
// clang-format on

const uint32_t strategy_word_count = COUNT_OF(strategy_words);
