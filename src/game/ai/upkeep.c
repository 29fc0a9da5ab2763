// What a town needs whatever its strategy: houses, camps, farms, builders and repairs.
#include "game/ai/thought.h"
#include "game/sim/plots.h"

enum {
    WORKERS_A_FARM_AT_ONCE = 25,
    SOUND_PERCENT = 75,
    CAMP_SLACK = 2,
    FEW_FARMS = 12,
    RICH_IN_WOOD = 600,
    FEW_HUNTERS = 6,
    NEAR_REPAIR = 40 * FIXED_ONE
};

// Of the buildings that it could have now and that `suits`, the cheapest; or NONE.
static int32_t cheapest_building(const struct thought *thought, bool (*suits)(const struct unit_type *, uint32_t),
                                 uint32_t detail)
{
    int32_t cheapest = NONE, least = INT32_MAX;
    for (uint32_t type = 0; type < thought->rules->type_count; type++) {
        if (!thought_type(thought, type)->footprint || !suits(thought_type(thought, type), detail))
            continue;
        enum refusal barrier = offer_barrier(thought->world, thought->seat, type);
        int32_t total = price_total(thought_price(thought, type));
        if ((!barrier || barrier == REFUSAL_NEEDS_BUILDING) && total < least) {
            least = total;
            cheapest = (int32_t)type;
        }
    }
    return cheapest;
}

static bool houses(const struct unit_type *type, uint32_t least)
{
    return type->housing >= (int32_t)least && !type->produces;
}

static bool accepts(const struct unit_type *type, uint32_t resource)
{
    return type->accepts >> resource & 1 && !type_has(type, TRAIT_SHORE);
}

static bool has_trait(const struct unit_type *type, uint32_t trait)
{
    return type_has(type, trait);
}

void upkeep_houses(struct thought *thought)
{
    int32_t house = cheapest_building(thought, houses, 1);
    int32_t cap = (int32_t)thought->world->setup->population;
    if (house == NONE || thought->housing >= cap)
        return;
    // A house takes about as long to reach and raise as two units take to train.
    int32_t ahead = 2 + thought->population / 20;
    bool is_rich = thought->purse.left[WOOD] > RICH_IN_WOOD;
    for (const struct holding *holding = thought->holdings; holding < thought->holdings + thought->holding_count;
         holding++)
        if (holding->queued || (is_rich && thought_type(thought, holding->type)->produces))
            ahead += 1 + (thought->population > 8);
    int32_t each = thought_type(thought, (uint32_t)house)->housing;
    struct price price = thought_price(thought, (uint32_t)house);
    purse_expect(&thought->purse, &price, ahead / each);
    for (int32_t had = -1;
         thought->housing < min_i32(cap, thought->population + ahead) && had != thought->have[house];) {
        had = thought->have[house];
        wish_buildings(thought, (uint32_t)house, had + 1);
        thought->housing += (thought->have[house] - had) * each;
    }
}

static bool wish_camp(struct thought *thought, enum harvest harvest)
{
    int32_t camp = cheapest_building(thought, accepts, resource_of(harvest));
    struct vec centre;
    if (camp == NONE || offer_barrier(thought->world, thought->seat, (uint32_t)camp) ||
        !prospect_camp(thought, harvest, (uint32_t)camp, &centre))
        return false;
    struct price price = thought_price(thought, (uint32_t)camp);
    purse_expect(&thought->purse, &price, 1);
    if (purse_claim(&thought->purse, &price))
        purchase_building(thought, (uint32_t)camp, centre);
    return true;
}

static int32_t food_room(const struct thought *thought)
{
    return thought->room[HARVEST_BERRIES] + thought->room[HARVEST_MEAT] + thought->room[HARVEST_FARM];
}

// It costs no wood, so it comes before farms while wood is scarce.
static bool wish_wild_food(struct thought *thought)
{
    if (!thought->has_sought_food && thought->room[HARVEST_FARM] < FEW_FARMS)
        thought->awaits_food = (!thought->room[HARVEST_BERRIES] && wish_camp(thought, HARVEST_BERRIES)) ||
                               (thought->room[HARVEST_MEAT] < FEW_HUNTERS && wish_camp(thought, HARVEST_MEAT));
    thought->has_sought_food = true;
    return thought->awaits_food;
}

static bool has_camp(const struct thought *thought, enum resource resource)
{
    for (const struct depot *depot = thought->depots; depot < thought->depots + thought->depot_count; depot++)
        if (!depot->is_centre && depot->accepts >> resource & 1)
            return true;
    return false;
}

// A camp that raiders have cleared will soon be free again, and the wood for another is wanted for soldiers.
static bool awaits_camp(const struct thought *thought, enum resource resource)
{
    if (!thought->report->intruders || thought->idlers > 2 * CAMP_SLACK)
        return false;
    for (const struct depot *depot = thought->depots; depot < thought->depots + thought->depot_count; depot++)
        if (depot->is_feared && depot->accepts >> resource & 1)
            return true;
    return false;
}

void upkeep_camps(struct thought *thought)
{
    for (uint32_t resource = WOOD; resource < RESOURCE_COUNT; resource++) {
        enum harvest harvest = HARVEST_WOOD + (resource - WOOD);
        int32_t room = thought->room[harvest];
        // The lone trees round a centre are soon gone, so the first wood camp does not wait for that.
        bool is_first = resource == WOOD && thought->wanted[WOOD] >= CAMP_SLACK && !has_camp(thought, WOOD);
        if ((is_first || thought->wanted[resource] > (room > 2 * CAMP_SLACK ? room + CAMP_SLACK : room)) &&
            !awaits_camp(thought, resource))
            wish_camp(thought, harvest);
    }
    if (thought->wanted[FOOD] >= food_room(thought) && thought->room[HARVEST_WOOD])
        wish_wild_food(thought);
}

void upkeep_farms(struct thought *thought)
{
    int32_t farm = cheapest_building(thought, has_trait, TRAIT_FARM);
    if (farm == NONE)
        return;
    struct price price = thought_price(thought, (uint32_t)farm);
    int32_t lasts = max_i32(1, thought_numbers(thought, (uint32_t)farm)[NUMBER_YIELD] * 3); // seconds
    purse_expect(&thought->purse, &price, thought->at_work[HARVEST_FARM] * OUTLOOK_SECONDS / lasts);
    // Seed for the next that runs out.
    if (thought->at_work[HARVEST_FARM] > 5)
        purse_claim(&thought->purse, &price);
    int32_t missing = thought->wanted[FOOD] - max_i32(food_room(thought), thought_at_work(thought, FOOD));
    // When the woods are gone, there is nothing else for the woodcutters to do.
    if (!thought->room[HARVEST_WOOD])
        missing = max_i32(missing, thought->idlers - CAMP_SLACK);
    if (missing <= 0 || (!thought->room[HARVEST_WOOD] && thought_may_search(thought, HARVEST_WOOD)))
        return;
    if (wish_wild_food(thought))
        return;
    purse_expect(&thought->purse, &price, missing - 1);
    for (int32_t i = 0; i < min_i32(missing, 1 + thought->gatherers / WORKERS_A_FARM_AT_ONCE); i++) {
        int32_t had = thought->have[farm];
        wish_buildings(thought, (uint32_t)farm, had + 1);
        thought->at_work[HARVEST_FARM] += thought->have[farm] - had;
    }
    int32_t mill = cheapest_building(thought, accepts, FOOD);
    if (mill != NONE && !thought_may_search(thought, SEARCH_FIELDS))
        wish_buildings(thought, (uint32_t)mill, thought->have[mill] + 1);
}

static bool can_get_to(const struct thought *thought, const struct holding *holding)
{
    struct tile door;
    return plot_beside(thought->world, thought->walker,
                       plot_of(holding->position, thought_type(thought, holding->type)->footprint), holding->position,
                       thought->region, &door);
}

static void send_builders(struct thought *thought, struct holding *holding, uint32_t wanted)
{
    uint32_t count =
        labour_draft(thought, type_has(thought_type(thought, holding->type), TRAIT_FARM), holding->position, wanted);
    if (count)
        thought_order(thought, (struct command){.kind = COMMAND_REPAIR, .target = holding->entity}, thought->chosen,
                      count);
    holding->hands = (uint16_t)(holding->hands + count);
}

void upkeep_sites(struct thought *thought)
{
    for (struct holding *site = thought->holdings; site < thought->holdings + thought->holding_count; site++) {
        if (!site->is_site || site->hands || !thought->region)
            continue;
        const struct site *progress = fyrd_ecs_read(thought->world->ecs, site->entity, SITE);
        bool is_feared = thought_fears(thought, site->position);
        if (!can_get_to(thought, site) || (is_feared && !progress->is_begun))
            thought_order(thought, (struct command){.kind = COMMAND_DELETE}, &site->entity, 1);
        else if (!is_feared)
            send_builders(thought, site,
                          min_u32(1 + (uint32_t)(progress->needed - progress->work) / TICKS_A_MINUTE,
                                  1 + thought->workers.count / 5));
    }
}

void upkeep_repairs(struct thought *thought)
{
    const fyrd_ecs *ecs = thought->world->ecs;
    for (struct holding *holding = thought->holdings; holding < thought->holdings + thought->holding_count; holding++) {
        const struct unit_type *type = thought_type(thought, holding->type);
        if (holding->is_site || holding->hands || (!type->produces && !type->fights && !type_has(type, TRAIT_WONDER)))
            continue;
        const struct health *health = fyrd_ecs_read(ecs, holding->entity, HEALTH);
        const struct standing *standing = fyrd_ecs_read(ecs, holding->entity, STANDING);
        if (100LL * health->points >= (int64_t)SOUND_PERCENT * standing->full_health)
            continue;
        struct price price = thought_price(thought, holding->type);
        for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++)
            price.of[resource] /= 8;
        if (vec_within(holding->position, thought->steward->aims.home, NEAR_REPAIR) &&
            !thought_fears(thought, holding->position) && can_get_to(thought, holding) &&
            purse_claim(&thought->purse, &price))
            send_builders(thought, holding, type->footprint > 3 ? 2 : 1);
    }
}
