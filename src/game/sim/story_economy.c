// What script can ask about the economy, and do to it.
#include "game/sim/chores.h"
#include "game/sim/holds.h"
#include "game/sim/ledger.h"
#include "game/sim/sources.h"
#include "game/sim/vocabulary.h"

static const struct player *player_of(const fyrd_script_call *call)
{
    return &world_of(call)->players[seat_of(call)];
}

static bool has_economy(const fyrd_script_call *call)
{
    return world_of(call)->setup->population != 0;
}

// In the next three, `detail` is the resource.
static int64_t measure_stock(const fyrd_script_call *call)
{
    return player_of(call)->stock[call->detail];
}

static void add_to_stock(const fyrd_script_call *call)
{
    ledger_add(world_of(call), seat_of(call), ENTRY_SCRIPT, call->detail, (int32_t)call->arguments[0].number);
}

static void spend_stock(const fyrd_script_call *call)
{
    ledger_add(world_of(call), seat_of(call), ENTRY_SCRIPT, call->detail, -(int32_t)call->arguments[0].number);
}

static void give(const fyrd_script_call *call)
{
    struct world *world = world_of(call);
    uint8_t giver = seat_of(call), taker = seat_of_player(call->arguments[0].entity);
    enum resource resource = (enum resource)call->arguments[1].number;
    int32_t amount = min_i32((int32_t)call->arguments[2].number, MOST_STOCK - world->players[taker].stock[resource]);
    amount = -ledger_add(world, giver, ENTRY_TRIBUTE, resource, -amount);
    ledger_add(world, taker, ENTRY_TRIBUTE, resource, amount);
    if (amount)
        tidings_add(
            world,
            (struct tiding){
                .kind = TIDING_TRIBUTE, .amount = amount, .what = (uint16_t)resource, .seat = taker, .other = giver});
}

static int64_t measure_gathered(const fyrd_script_call *call)
{
    return player_of(call)->ledger[ENTRY_GATHERED][call->arguments[0].number];
}

static int64_t measure_age(const fyrd_script_call *call)
{
    return player_of(call)->age;
}

static int64_t measure_population(const fyrd_script_call *call)
{
    return player_of(call)->population;
}

static int64_t measure_free_housing(const fyrd_script_call *call)
{
    return offer_population_room(world_of(call), seat_of(call)) - player_of(call)->population;
}

static int64_t measure_type_count(const fyrd_script_call *call)
{
    return player_of(call)->owned[call->arguments[0].number];
}

static int64_t measure_soldiers(const fyrd_script_call *call)
{
    const struct rules *rules = world_of(call)->rules;
    int64_t count = 0;
    for (uint32_t i = 0; i < rules->type_count; i++) {
        const struct unit_type *type = &rules->types[i];
        if (type->fights && !type->footprint && !type->gathers && !type_builds(type) &&
            type->unit_class != CLASS_ANIMAL)
            count += player_of(call)->owned[i];
    }
    return count;
}

static int64_t measure_relics(const fyrd_script_call *call)
{
    uint32_t kept[MAX_SEATS];
    relics_count(world_of(call), kept);
    return kept[seat_of(call)];
}

static bool has_explored(const fyrd_script_call *call)
{
    const struct world *world = world_of(call);
    struct tile middle = tile_of(tile_box_centre(box_of_area(world, call->arguments[0].entity)));
    return vision_at(&world->vision, player_of(call)->team, map_index(&world->map, middle.x, middle.y)) != UNEXPLORED;
}

static bool is_finished(const fyrd_script_call *call)
{
    return !building_is_foundation(world_of(call), call->subject);
}

static bool is_gathering(const fyrd_script_call *call)
{
    const struct chore *chore = chore_of(world_of(call), call->subject);
    return chore && chore->kind == CHORE_GATHER && chore->step &&
           resource_of(chore->harvest) == call->arguments[0].number;
}

static bool is_building(const fyrd_script_call *call)
{
    const struct chore *chore = chore_of(world_of(call), call->subject);
    return chore && chore->kind == CHORE_BUILD;
}

static bool is_garrisoned(const fyrd_script_call *call)
{
    return hold_host(world_of(call), call->subject) != 0;
}

static int64_t measure_garrison(const fyrd_script_call *call)
{
    return hold_of(world_of(call), call->subject).units;
}

// clang-format off
#define A_RESOURCE {FYRD_SCRIPT_WORD, "resource", FIXED_WORDS(resource_names)}
#define QUANTITY(function, facts) .reads = {.subject = (facts)}, .measure = (function), .yields = true
#define STOCK(name, resource) \
    {name, "Its stock of " name ". A decision's `cost` can name it.", "player", QUANTITY(measure_stock, "stock"), \
     .detail = (resource), .spend = spend_stock}, \
    {"add_" name, "Adds to its stock, or with a number below 0 takes as much as there is.", "player", \
     {{FYRD_SCRIPT_NUMBER, .min = -MOST_STOCK, .max = MOST_STOCK}}, .detail = (resource), .apply = add_to_stock}
// clang-format on

static const fyrd_script_primitive_def primitives[] = {
    {"has_economy", "The match is one in which things are gathered, built and trained.", .test = has_economy},
    STOCK("food", FOOD),
    STOCK("wood", WOOD),
    STOCK("gold", GOLD),
    STOCK("stone", STONE),
    {"gathered",
     "How much of the resource its workers have delivered.",
     "player",
     {A_RESOURCE},
     QUANTITY(measure_gathered, "stock")},
    {"age", "Its age, from 1 to 4.", "player", QUANTITY(measure_age, "technology")},
    {"population", "How much room its units take up.", "player", QUANTITY(measure_population, "forces")},
    {"free_housing", "How much more its houses and the match's cap allow.", "player",
     QUANTITY(measure_free_housing, "forces")},
    {"type_count",
     "How many units, or finished buildings, of the type it has.",
     "player",
     {LEXICON_PARAMETER("type", LEXICON_TYPE)},
     QUANTITY(measure_type_count, "forces")},
    {"soldier_count", "How many of its units fight and do no work.", "player", .cost = 50,
     QUANTITY(measure_soldiers, "forces")},
    {"relic_count", "How many relics its shrines keep.", "player", .cost = 200, QUANTITY(measure_relics, "work")},
    {"has_explored",
     "Its team has seen the middle of the area.",
     "player",
     {{FYRD_SCRIPT_ENTITY, .scope = "area"}},
     .reads = {.subject = "work"},
     .test = has_explored},
    {"give",
     "Sends as much of the amount as it has to that player, with no fee.",
     "player",
     {{FYRD_SCRIPT_ENTITY, "to", .scope = "player"}, A_RESOURCE, {FYRD_SCRIPT_NUMBER, "amount", .max = MOST_STOCK}},
     .apply = give},

    {"is_finished", "It is no longer a foundation.", "building", .reads = {.subject = "owner"}, .test = is_finished},
    {"garrison_count", "How many units are inside it.", UNIT_OR_BUILDING, QUANTITY(measure_garrison, "work")},
    {"is_garrisoned", "It is inside a building, a ram or a ship.", "unit", .reads = {.subject = "work"},
     .test = is_garrisoned},
    {"is_gathering",
     "It is at work on that resource, or carrying it in.",
     "unit",
     {A_RESOURCE},
     .reads = {.subject = "work"},
     .test = is_gathering},
    {"is_building", "It is raising or repairing something, or on its way to.", "unit", .reads = {.subject = "work"},
     .test = is_building},
};

const struct primitives story_economy = {primitives, COUNT_OF(primitives)};
