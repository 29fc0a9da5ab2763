// What script can do to the world. Each effect leaves the ECS flushed, so that the next sees what it did.
#include "game/sim/dispatch.h"
#include "game/sim/numbers.h"
#include "game/sim/system.h"
#include "game/sim/units.h"
#include "game/sim/vocabulary.h"

enum { MOST_SPAWNED = 10000 };

static const char *const order_names[] = {
    [PLAN_MOVE] = "move", [PLAN_ATTACK_MOVE] = "attack_move", [PLAN_PATROL] = "patrol"};

static void flush(struct world *world)
{
    fyrd_ecs_flush(world->ecs);
    world->story->has_moved_units = true;
}

// Orders -------------------------------------------------------------------------------------------------------------

enum { ARGUMENT_TO, ARGUMENT_ORDER, ARGUMENT_FORMATION };

// `order` points to the arguments of ORDER_PARAMETERS. Each seat's units go as a body of their own.
static void send(struct world *world, const fyrd_entity *units, uint32_t count, const fyrd_script_argument *order)
{
    fyrd_arena *scratch = world->work->scratch;
    for (uint32_t seat = 0; seat < MAX_SEATS && order[ARGUMENT_TO].entity; seat++) {
        fyrd_mark mark = fyrd_arena_mark(scratch);
        struct member *members = FYRD_RESERVE(scratch, struct member, count);
        uint32_t own = 0;
        for (uint32_t i = 0; i < count; i++) {
            const struct unit *unit = fyrd_ecs_read(world->ecs, units[i], UNIT);
            if (unit->seat == seat)
                members[own++] = dispatch_member_of(world, units[i], unit, false);
        }
        const struct dispatch dispatch = {.kind = (enum plan_kind)order[ARGUMENT_ORDER].number,
                                          .formation = (enum formation)order[ARGUMENT_FORMATION].number,
                                          .point = tile_box_centre(box_of_area(world, order[ARGUMENT_TO].entity)),
                                          .team = world->players[seat].team};
        dispatch_members(world, &dispatch, members, own);
        fyrd_arena_rewind(scratch, mark);
    }
    flush(world);
}

static void order_group(const fyrd_script_call *call)
{
    struct world *world = world_of(call);
    fyrd_mark mark = fyrd_arena_mark(world->work->scratch);
    fyrd_entity *units = FYRD_RESERVE(world->work->scratch, fyrd_entity, world->unit_count);
    uint32_t count = 0;
    for (uint32_t index = 1, last = (uint32_t)fyrd_ecs_usage(world->ecs).high_water; index <= last; index++) {
        fyrd_entity entity = fyrd_ecs_entity_at(world->ecs, index);
        const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
        const struct setup_group *group = unit && unit->group ? &world->setup->groups[unit->group - 1] : NULL;
        if (group && group->first_of_name == call->arguments[0].number && group->seat == unit->seat &&
            !world_type_of(world, unit)->footprint && fyrd_ecs_enabled(world->ecs, entity))
            units[count++] = entity;
    }
    send(world, units, count, call->arguments + 1);
    fyrd_arena_rewind(world->work->scratch, mark);
}

// New units ----------------------------------------------------------------------------------------------------------

static void reinforce(const fyrd_script_call *call)
{
    struct world *world = world_of(call);
    struct story *story = world->story;
    fyrd_mark mark = fyrd_arena_mark(world->work->scratch);
    fyrd_entity *units = FYRD_RESERVE(world->work->scratch, fyrd_entity, world->unit_capacity);
    uint32_t count = 0;
    for (uint32_t i = (uint32_t)call->arguments[0].number; i < world->setup->group_count; i++) {
        const struct setup_group *group = &world->setup->groups[i];
        if (!group->reserve || group->first_of_name != call->arguments[0].number)
            continue;
        story->awaited -= story->has_come[i] ? 0 : group->count;
        story->has_come[i] = true;
        uint32_t came = group_deploy(world, i, room_for_units(world), units + count);
        story->turned_away += group->count - came;
        count += came;
    }
    fyrd_script_changed(story->script, FACT_ROOM, 0);
    send(world, units, count, call->arguments + 1);
    fyrd_arena_rewind(world->work->scratch, mark);
}

// Anywhere in an area; or in the tiles round a unit or a building.
static struct vec draw_place(const fyrd_script_call *call)
{
    const struct world *world = world_of(call);
    struct tile_box box = call->scope == SCOPE_AREA
                              ? box_of_area(world, call->subject)
                              : map_box_round(&world->map, place_of(call),
                                              world_type_of(world, unit_of(call))->footprint * FIXED_HALF + FIXED_ONE);
    return box_point(box, story_vocabulary.random(call->user));
}

// In an area, the player comes first among the arguments.
static void spawn_units(const fyrd_script_call *call)
{
    struct world *world = world_of(call);
    bool is_area = call->scope == SCOPE_AREA;
    const fyrd_script_argument *arguments = call->arguments + is_area;
    struct spawn spawn = {.type = (uint16_t)arguments[0].number,
                          .seat = is_area ? seat_of_player(call->arguments[0].entity) : seat_of(call)};
    uint32_t wanted = (uint32_t)arguments[1].number, most = min_u32(wanted, room_for_units(world)), count = 0;
    fyrd_mark mark = fyrd_arena_mark(world->work->scratch);
    fyrd_entity *units = FYRD_RESERVE(world->work->scratch, fyrd_entity, most);
    for (; count < most; count++) {
        spawn.position = draw_place(call);
        units[count] = unit_spawn(world, &spawn);
        if (!units[count])
            break;
    }
    world->story->turned_away += wanted - count;
    send(world, units, count, arguments + 2);
    fyrd_arena_rewind(world->work->scratch, mark);
}

// Units and buildings ------------------------------------------------------------------------------------------------

static void destroy(const fyrd_script_call *call)
{
    struct world *world = world_of(call);
    *(struct casualty *)fyrd_list_push(&world->work->casualties) =
        (struct casualty){.entity = call->subject, .group = unit_of(call)->group, .killer = NO_KILLER};
    deaths_tick(world);
    flush(world);
}

static void add_hit_points(const fyrd_script_call *call)
{
    const struct health *health = fyrd_ecs_read(world_of(call)->ecs, call->subject, HEALTH);
    if (health->points + call->arguments[0].number > 0)
        unit_heal(world_of(call), call->subject, (int32_t)call->arguments[0].number);
    else
        destroy(call);
}

static void add_effect(const fyrd_script_call *call)
{
    numbers_affect(world_of(call), unit_of(call), (fyrd_source)call->arguments[0].number, true);
}

static void set_owner(const fyrd_script_call *call)
{
    uint8_t seat = seat_of_player(call->arguments[0].entity);
    if (seat == seat_of(call))
        return;
    unit_change_seat(world_of(call), call->subject, seat);
    flush(world_of(call));
}

// Players ------------------------------------------------------------------------------------------------------------

static void message(const fyrd_script_call *call)
{
    struct story *story = call->user;
    story->messages[story->message_count++ % MESSAGE_LOG_LENGTH] =
        (struct message){.text = call->arguments[0].text,
                         .tick = story->world->tick,
                         .area = (uint32_t)call->arguments[1].entity,
                         .seat = seat_of(call),
                         .urgent = call->arguments[2].number != 0};
}

static void grant_technology(const fyrd_script_call *call)
{
    research_grant(world_of(call), seat_of(call), (uint32_t)call->arguments[0].number);
}

static void win(const fyrd_script_call *call)
{
    victory_award(world_of(call), world_of(call)->players[seat_of(call)].team);
}

static void lose(const fyrd_script_call *call)
{
    if (world_of(call)->decided)
        return;
    victory_defeat(world_of(call), seat_of(call));
    victory_judge(world_of(call));
}

#define ORDER_PARAMETERS(is_optional)                                                                                  \
    {FYRD_SCRIPT_ENTITY, "to", (is_optional), .scope = "area"},                                                        \
        {FYRD_SCRIPT_WORD, "order", true, PLAN_ATTACK_MOVE, FIXED_WORDS(order_names)},                                 \
    {                                                                                                                  \
        FYRD_SCRIPT_WORD, "formation", true, FORMATION_LINE, FIXED_WORDS(formation_names)                              \
    }
#define SPAWN_PARAMETERS                                                                                               \
    LEXICON_PARAMETER("type", LEXICON_MOVING_TYPE), {FYRD_SCRIPT_NUMBER, "count", true, 1, .max = MOST_SPAWNED},       \
        ORDER_PARAMETERS(true)

static const fyrd_script_primitive_def effects[] = {
    {"reinforce",
     "Puts the reserve groups of that name on the map, and sends them `to` an area if one is given.",
     NULL,
     {LEXICON_PARAMETER("group", LEXICON_RESERVE), ORDER_PARAMETERS(true)},
     .cost = COST_OF_AN_ARMY,
     .apply = reinforce},
    {"order_group",
     "Sends the units of that group that have not changed sides to the middle of an area.",
     NULL,
     {LEXICON_PARAMETER("group", LEXICON_GROUP), ORDER_PARAMETERS(false)},
     .cost = COST_OF_AN_ARMY,
     .apply = order_group},

    {"message",
     "Shows the player a text. With `at`, the minimap marks that area, and Space looks at it.",
     "player",
     {{FYRD_SCRIPT_TEXT, .name = "text"},
      {FYRD_SCRIPT_ENTITY, "at", true, .scope = "area"},
      {FYRD_SCRIPT_BOOL, "urgent", .optional = true}},
     .apply = message},
    {"grant_technology",
     "Gives it the technology at once.",
     "player",
     {LEXICON_PARAMETER("technology", LEXICON_TECHNOLOGY)},
     .cost = 100,
     .apply = grant_technology},
    {"win", "Its team wins, and all others are defeated.", "player", .apply = win},
    {"lose", "It is defeated. If that leaves one team, that team wins.", "player", .apply = lose},

    {"spawn_units",
     "Raises units round it, for its owner, as far as there is room.",
     UNIT_OR_BUILDING,
     {SPAWN_PARAMETERS},
     .cost = 1000,
     .apply = spawn_units},
    {"add_hit_points",
     "Heals it, or with a number below 0 hurts it, whatever its armour.",
     UNIT_OR_BUILDING,
     {{FYRD_SCRIPT_NUMBER, .min = -MOST_POINTS, .max = MOST_POINTS}},
     .cost = 10,
     .apply = add_hit_points},
    {"add_effect",
     "Gives it an effect of effects.txt that has a duration, if its class takes it.",
     UNIT_OR_BUILDING,
     {LEXICON_PARAMETER("effect", LEXICON_TIMED_EFFECT)},
     .cost = 20,
     .apply = add_effect},
    {"destroy", "It dies. That is its owner's loss, and nobody's kill.", UNIT_OR_BUILDING, .cost = 100,
     .apply = destroy},
    {"set_owner",
     "Gives it to that player. It forgets its orders.",
     UNIT_OR_BUILDING,
     {{FYRD_SCRIPT_ENTITY, .scope = "player"}},
     .cost = 100,
     .apply = set_owner},

    {"spawn_units",
     "Raises units in the area, for a player, as far as there is room.",
     "area",
     {{FYRD_SCRIPT_ENTITY, "player", .scope = "player"}, SPAWN_PARAMETERS},
     .cost = 1000,
     .apply = spawn_units},
};

const struct primitives story_effects = {effects, COUNT_OF(effects)};
