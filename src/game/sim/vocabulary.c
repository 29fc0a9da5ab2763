// The game's scopes, links and lists, and registering them with its primitives.
#include "game/sim/vocabulary.h"

#include <string.h>

#include "game/sim/holds.h"
#include "game/sim/system.h"

enum { LEAST_VALUES = 16384, VALUES_A_UNIT = 4, ORDER_COST_A_UNIT = 50, NEAR_SIDE = 2 * MAX_SCRIPT_RADIUS + 1 };

static bool player_exists(void *user, fyrd_entity player)
{
    return player - 1 < MAX_SEATS && ((struct story *)user)->world->players[player - 1].control != CONTROL_EMPTY;
}

static bool unit_exists(void *user, fyrd_entity entity)
{
    return fyrd_ecs_read(((struct story *)user)->world->ecs, entity, MOTION) != NULL;
}

static bool building_exists(void *user, fyrd_entity entity)
{
    return fyrd_ecs_read(((struct story *)user)->world->ecs, entity, BUILDING) != NULL;
}

static bool area_exists(void *user, fyrd_entity area)
{
    return area - 1 < ((struct story *)user)->area_count;
}

static fyrd_entity follow_owner(const fyrd_script_call *call)
{
    return story_player(seat_of(call));
}

struct vec place_of(const fyrd_script_call *call)
{
    if (call->scope == SCOPE_AREA)
        return tile_box_centre(box_of_area(world_of(call), call->subject));
    return hold_place(world_of(call), call->subject);
}

// A match that replaces its fallen keeps to its number.
uint32_t room_for_units(const struct world *world)
{
    uint32_t taken = world->unit_count + world->work->building_count + world->story->awaited;
    return world->setup->reinforces ? 0 : world->unit_capacity - taken;
}

// Lists --------------------------------------------------------------------------------------------------------------

static void each_player(const fyrd_script_call *call, fyrd_script_visitor *visitor)
{
    const struct player *players = world_of(call)->players;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        bool is_left_out = players[seat].control == CONTROL_EMPTY ||
                           (call->subject && players[seat].team == players[seat_of(call)].team);
        if (!is_left_out && !fyrd_script_visit(visitor, story_player(seat)))
            return;
    }
}

static void each_area(const fyrd_script_call *call, fyrd_script_visitor *visitor)
{
    for (fyrd_entity area = 1; area_exists(call->user, area) && fyrd_script_visit(visitor, area);)
        area++;
}

// `detail` is the component that marks them. With a subject, only those that it owns or, for an area, holds.
static void each_marked(const fyrd_script_call *call, fyrd_script_visitor *visitor)
{
    const struct world *world = world_of(call);
    bool by_owner = call->subject && call->scope == SCOPE_PLAYER, by_area = call->subject && !by_owner;
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, UNIT, POSITION, call->detail);
    if (!by_area)
        fyrd_view_include_disabled(&view);
    while (fyrd_view_next(&view)) {
        const struct unit *unit = fyrd_view_read(&view, 0);
        const struct vec *position = fyrd_view_read(&view, 1);
        for (uint32_t i = 0; i < view.count; i++) {
            if ((by_owner && unit[i].seat != seat_of_player(call->subject)) ||
                (by_area && !box_holds(box_of_area(world, call->subject), position[i])))
                continue;
            if (!fyrd_script_visit(visitor, view.entities[i]))
                return;
        }
    }
}

// While an effect runs, the grid may hold a unit that it has killed, and lack one that it has raised.
void each_unit_near(const struct world *world, struct vec centre, fixed radius,
                    bool (*visit)(void *context, fyrd_entity entity, const struct unit *unit), void *context)
{
    struct tile_box box = map_box_round(&world->map, centre, radius);
    for (int32_t y = box.from.y; y <= box.to.y; y++) {
        uint64_t tiles = grid_window(&world->grid, PLANE_OCCUPIED, box.from.x, y, box.to.x - box.from.x + 1);
        for (; tiles; tiles &= tiles - 1) {
            struct body_range bodies = grid_sample(&world->grid, box.from.x + __builtin_ctzll(tiles), y, 0);
            for (const struct body *body = bodies.begin; body < bodies.end; body++) {
                fyrd_entity entity = fyrd_ecs_entity_at(world->ecs, body->index);
                const struct vec *position = fyrd_ecs_read(world->ecs, entity, POSITION);
                const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
                if (unit && vec_within(*position, centre, radius) && !visit(context, entity, unit))
                    return;
            }
        }
    }
}

static bool pass_on(void *visitor, fyrd_entity entity, const struct unit *unit)
{
    (void)unit;
    return fyrd_script_visit(visitor, entity);
}

static void each_near_unit(const fyrd_script_call *call, fyrd_script_visitor *visitor)
{
    each_unit_near(world_of(call), place_of(call), (fixed)call->arguments[0].number, pass_on, visitor);
}

static void each_near_building(const fyrd_script_call *call, fyrd_script_visitor *visitor)
{
    const struct world *world = world_of(call);
    struct vec centre = place_of(call);
    fixed radius = (fixed)call->arguments[0].number;
    struct tile_box box = map_box_round(&world->map, centre, radius);
    for (int32_t y = box.from.y & -MAP_CHUNK_SIDE; y <= box.to.y; y += MAP_CHUNK_SIDE) {
        for (int32_t x = box.from.x & -MAP_CHUNK_SIDE; x <= box.to.x; x += MAP_CHUNK_SIDE) {
            uint32_t index = world->buildings.first[map_chunk_index(&world->map, x, y)];
            for (; index; index = world->buildings.next[index]) {
                fyrd_entity entity = fyrd_ecs_entity_at(world->ecs, index);
                const struct vec *position = fyrd_ecs_read(world->ecs, entity, POSITION);
                if (vec_within(*position, centre, radius) && !fyrd_script_visit(visitor, entity))
                    return;
            }
        }
    }
}

// The tables ---------------------------------------------------------------------------------------------------------

static const fyrd_script_scope_def scopes[SCOPE_COUNT] = {
    {"player", "A seat in the match. They are named `player_1` to `player_8`.", MAX_SEATS, player_exists},
    {"unit", "A soldier, a villager or a ship.", .exists = unit_exists},
    {"building", "A unit of the class `building`.", .exists = building_exists},
    {"area", "A box of tiles that a scenario names.", .exists = area_exists},
};

static const fyrd_script_data_def facts[FACT_COUNT] = {
    [FACT_FORCES] = {"forces", .scope = "player"},
    [FACT_SCORE] = {"score", .scope = "player"},
    [FACT_DEFEAT] = {"defeat", .scope = "player"},
    [FACT_TECHNOLOGY] = {"technology", .scope = "player"},
    [FACT_STOCK] = {"stock", .scope = "player"},
    [FACT_UNIT_OWNER] = {"owner", .scope = "unit"},
    [FACT_BUILDING_OWNER] = {"owner", .scope = "building"},
    [FACT_UNIT_HEALTH] = {"health", .scope = "unit"},
    [FACT_BUILDING_HEALTH] = {"health", .scope = "building"},
    [FACT_ROOM] = {.name = "room"},
    [FACT_OBJECTIVES] = {.name = "objectives"},
    [FACT_MOVEMENT] = {"movement", .unreported = true},
    [FACT_CLOCK] = {"clock", .unreported = true},
    [FACT_WORK] = {"work", .unreported = true},
};

static const fyrd_script_link_def links[] = {
    {"owner", "The player whose it is.", "unit", "player", .reads = {.subject = "owner"}, .follow = follow_owner},
    {"owner", "The player whose it is.", "building", "player", .reads = {.subject = "owner"}, .follow = follow_owner},
};

static const fyrd_script_list_def lists[] = {
    {"player", "Every player, the defeated too.", .of = "player", .each = each_player},
    {"other_player", "Every player but this one.", .of = "player", .others = true, .each = each_player},
    {"enemy_player", "The players of other teams.", "player", "player", .each = each_player},
    {"unit", "Every unit.", .of = "unit", .detail = MOTION, .each = each_marked, .each_near = each_near_unit,
     .radius = {RADIUS_RANGE}, .centres = ANY_PLACE, .reads_near = "movement",
     .size_near = NEAR_SIDE * NEAR_SIDE * GRID_CROWDED},
    {"building", "Every building.", .of = "building", .detail = BUILDING, .each = each_marked,
     .each_near = each_near_building, .radius = {RADIUS_RANGE}, .centres = ANY_PLACE, .reads_near = "movement",
     .size_near = NEAR_SIDE * NEAR_SIDE},
    {"owned_building", "The player's buildings.", "player", "building", .reads = {.subject = "forces"},
     .detail = BUILDING, .each = each_marked},
    {"owned_unit", "The player's units.", "player", "unit", .reads = {.subject = "forces"}, .detail = MOTION,
     .each = each_marked},
    {"area", "Every area.", .of = "area", .each = each_area},
    {"unit_inside", "The units that stand in the area.", "area", "unit", .reads = {.subject = "movement"},
     .detail = MOTION, .each = each_marked},
    {"building_inside", "The buildings whose middle is in the area.", "area", "building", .reads = {.subject = "room"},
     .detail = BUILDING, .each = each_marked},
};

static uint32_t draw(void *user)
{
    struct story *story = user;
    return random_draw(story->world->seed, story->world->tick, story->draws++, PURPOSE_SCRIPT);
}

static int64_t milliseconds(void *user)
{
    return (int64_t)((struct story *)user)->world->tick * (TICK_MICROSECONDS / 1000);
}

const fyrd_script_def story_vocabulary = {.scopes = scopes,
                                          .data = facts,
                                          .links = links,
                                          .lists = lists,
                                          .scope_count = SCOPE_COUNT,
                                          .data_count = FACT_COUNT,
                                          .link_count = COUNT_OF(links),
                                          .list_count = COUNT_OF(lists),
                                          .random = draw,
                                          .now = milliseconds,
                                          .time_scale = 1000};

// Registering --------------------------------------------------------------------------------------------------------

struct words {
    const char **names; // NULL where a position has no word
    uint32_t count;
};

static bool gather_words(struct words lexicons[static LEXICON_COUNT], fyrd_arena *arena, const struct setup *setup)
{
    const struct rules *rules = &setup->rules;
    // A check reads on after a mistake in the effects, which leaves no stats. Any of them is then let pass.
    const fyrd_stat_rules_def *stats = rules->effects.stats ? fyrd_stat_rules_describe(rules->effects.stats) : NULL;
    uint32_t before_technologies = rules->effects.technology_count ? rules->effects.technologies[0].source : 0;
    const uint32_t counts[LEXICON_COUNT] = {rules->type_count,
                                            rules->type_count,
                                            setup->group_count,
                                            setup->group_count,
                                            setup->story->objective_count,
                                            rules->effects.technology_count,
                                            stats ? stats->source_count : before_technologies};
    for (uint32_t i = 0; i < LEXICON_COUNT; i++) {
        lexicons[i] = (struct words){FYRD_PUSH(arena, const char *, counts[i] + 1), counts[i]};
        if (!lexicons[i].names)
            return false;
    }
    for (uint32_t i = 0; i < rules->type_count; i++) {
        lexicons[LEXICON_TYPE].names[i] = rules->types[i].key;
        lexicons[LEXICON_MOVING_TYPE].names[i] = rules->types[i].footprint ? NULL : rules->types[i].key;
    }
    for (uint32_t i = 0; i < setup->group_count; i++) {
        const struct setup_group *group = &setup->groups[i];
        if (group->name)
            lexicons[LEXICON_GROUP].names[group->first_of_name] = group->name;
        if (group->reserve)
            lexicons[LEXICON_RESERVE].names[group->first_of_name] = group->name;
    }
    for (uint32_t i = 0; i < setup->story->objective_count; i++)
        lexicons[LEXICON_OBJECTIVE].names[i] = setup->story->objectives[i].name;
    for (uint32_t i = 0; i < rules->effects.technology_count; i++)
        lexicons[LEXICON_TECHNOLOGY].names[i] = rules->effects.by_source[rules->effects.technologies[i].source].key;
    for (uint32_t i = 0; i < lexicons[LEXICON_TIMED_EFFECT].count; i++)
        lexicons[LEXICON_TIMED_EFFECT].names[i] =
            !stats || stats->sources[i].duration ? rules->effects.by_source[i].key : NULL;
    return true;
}

static void add_primitive(fyrd_script_def *def, fyrd_script_primitive_def *primitives, fyrd_script_primitive_def model,
                          const struct words lexicons[static LEXICON_COUNT])
{
    for (uint32_t i = 0; i < FYRD_SCRIPT_MAX_PARAMETERS; i++) {
        fyrd_script_parameter *parameter = &model.parameters[i];
        if (parameter->type == FYRD_SCRIPT_WORD && !parameter->words) {
            parameter->words = lexicons[parameter->word_count].names;
            parameter->word_count = lexicons[parameter->word_count].count;
        }
    }
    const char *named = model.scope;
    if (!named)
        primitives[def->primitive_count++] = model;
    for (uint32_t scope = 0; named && scope < SCOPE_COUNT; scope++) {
        model.scope = scopes[scope].name;
        if (strstr(named, model.scope))
            primitives[def->primitive_count++] = model;
    }
}

// The most that so many seats can have at once.
static uint32_t count_buildings(const struct setup *setup, uint32_t seats)
{
    uint32_t count = seats * setup_building_limit(setup);
    for (uint32_t i = 0; i < setup->group_count; i++)
        count += setup->rules.types[setup->groups[i].type].footprint ? setup->groups[i].count : 0;
    return count;
}

bool vocabulary_register(fyrd_script_def *def, fyrd_arena *arena, const struct setup *setup)
{
    struct words lexicons[LEXICON_COUNT];
    fyrd_script_scope_def *own_scopes = FYRD_RESERVE(arena, fyrd_script_scope_def, SCOPE_COUNT);
    fyrd_script_list_def *own_lists = FYRD_RESERVE(arena, fyrd_script_list_def, COUNT_OF(lists));
    fyrd_script_primitive_def *primitives =
        FYRD_RESERVE(arena, fyrd_script_primitive_def,
                     (size_t)SCOPE_COUNT * (story_conditions.count + story_effects.count + story_economy.count));
    if (!own_scopes || !own_lists || !primitives || !gather_words(lexicons, arena, setup))
        return false;
    uint32_t units = max_u32(setup_unit_capacity(setup), 1);
    *def = story_vocabulary;
    def->arena = arena;
    def->user = setup->story;
    def->max_values = LEAST_VALUES + (setup->reinforces ? 0 : VALUES_A_UNIT * units);
    def->scopes = memcpy(own_scopes, scopes, sizeof scopes);
    own_scopes[SCOPE_UNIT].capacity = world_entity_capacity(units);
    // With no economy, buildings are the first entities of a world and no more are raised, so their tables stay small.
    uint32_t buildings = max_u32(count_buildings(setup, MAX_SEATS), 1);
    own_scopes[SCOPE_BUILDING].capacity = setup->population ? world_entity_capacity(units) : buildings;
    own_scopes[SCOPE_AREA].capacity = max_u32(setup->story->area_count, 1);
    def->lists = memcpy(own_lists, lists, sizeof lists);
    for (fyrd_script_list_def *list = own_lists; list < own_lists + COUNT_OF(lists); list++) {
        list->size = list->detail == MOTION ? units : list->detail == BUILDING ? buildings : 0;
        if (list->detail == BUILDING && list->scope && strcmp(list->scope, "player") == 0)
            list->size = max_u32(count_buildings(setup, 1), 1);
        list->size_near = min_u32(list->size_near, list->size);
    }
    def->primitives = primitives;
    for (uint32_t i = 0; i < story_conditions.count; i++)
        add_primitive(def, primitives, story_conditions.defs[i], lexicons);
    for (uint32_t i = 0; i < story_effects.count; i++)
        add_primitive(def, primitives, story_effects.defs[i], lexicons);
    for (uint32_t i = 0; i < story_economy.count; i++)
        add_primitive(def, primitives, story_economy.defs[i], lexicons);
    for (uint32_t i = 0; i < def->primitive_count; i++)
        if (primitives[i].cost == COST_OF_AN_ARMY)
            primitives[i].cost = units * ORDER_COST_A_UNIT;
    return true;
}
