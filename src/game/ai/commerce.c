// A steward's fishing boats, its traders, and its dealings at the market.
#include "game/ai/thought.h"
#include "game/sim/market.h"
#include "game/sim/sources.h"

enum {
    FISHING_RADIUS = 48,
    SHOAL_RADIUS = 34 * FIXED_ONE, // from home, for judging whether a dock would pay
    MOST_SEARCHES = 3,             // for fish, in a thought
    KEPT_BACK = 250,               // of what is left over, from the market
    GLUT = 1200,
    MOST_LOTS = 10,
};

int32_t commerce_shoals(const struct thought *thought)
{
    const struct map *map = &thought->world->map;
    struct tile_box box = map_box_round(map, thought->steward->aims.home, SHOAL_RADIUS);
    int32_t count = 0;
    for (int32_t y = box.from.y; y <= box.to.y; y++)
        for (int32_t x = box.from.x; x <= box.to.x; x++)
            count += map->scenery[map_index(map, x, y)] == SCENERY_FISH && thought_knows(thought, x, y);
    return count;
}

void commerce_fish(struct thought *thought)
{
    const struct world *world = thought->world;
    uint32_t searches = 0, count = thought->fishers.count;
    for (uint32_t i = 0; i < count && searches < MOST_SEARCHES && thought_may_search(thought, HARVEST_FISH); i++) {
        const struct servant *boat = &thought->fishers.all[(i + thought->steward->thoughts) % count];
        if (boat->job != JOB_IDLE)
            continue;
        searches++;
        struct command command = {.kind = COMMAND_GATHER};
        struct nav_mover mover = {LAYER_SHIP, thought->walker.team};
        bool has_found =
            prospect_anywhere(thought, boat->position, mover, HARVEST_FISH, FISHING_RADIUS, &command.point);
        // With none known, it looks for more; and once the sea is fished out, it gives up its room to a soldier.
        if (!thought_searched(thought, HARVEST_FISH, has_found)) {
            uint32_t draw = random_draw(world->seed, world->tick, fyrd_entity_index(boat->entity), 0);
            struct tile tile =
                ring_tile(tile_of(boat->position), 20, (int32_t)random_below(draw, (uint32_t)ring_length(20)));
            bool is_full = thought->population >= (int32_t)world->setup->population;
            command = (struct command){.kind = is_full ? COMMAND_DELETE : COMMAND_MOVE,
                                       .point = map_clamp(&world->map, tile_centre(tile))};
        }
        thought_order(thought, command, &boat->entity, 1);
    }
}

// The farthest friendly building that a trader of this type could go to, since a long journey pays best; or 0.
fyrd_entity commerce_partner(const struct thought *thought, uint32_t trader_type, int32_t beyond)
{
    const struct world *world = thought->world;
    struct unit trader = {.type = (uint16_t)trader_type,
                          .seat = thought->seat,
                          .team = thought->walker.team,
                          .layer = thought_type(thought, trader_type)->layer};
    fyrd_entity best = 0;
    fixed farthest = fixed_from_int(min_i32(beyond, 2 * MAP_MAX_SIDE));
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, UNIT, POSITION, BUILDING);
    while (fyrd_view_next(&view)) {
        const struct unit *unit = fyrd_view_read(&view, 0);
        const struct vec *position = fyrd_view_read(&view, 1);
        for (uint32_t i = 0; i < view.count; i++) {
            if (unit[i].team != trader.team || unit[i].type != thought_type(thought, trader_type)->offer.at)
                continue;
            fixed distance = distance_between(position[i], thought->steward->aims.home);
            if ((distance > farthest || (distance == farthest && view.entities[i] < best)) &&
                source_is_partner(world, &trader, view.entities[i])) {
                farthest = distance;
                best = view.entities[i];
            }
        }
    }
    return best;
}

void commerce_trade(struct thought *thought)
{
    const struct servant *first = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < thought->traders.count; i++) {
        const struct servant *trader = &thought->traders.all[(i + thought->steward->thoughts) % thought->traders.count];
        if (trader->job == JOB_IDLE && (!first || trader->type == first->type)) {
            first = first ? first : trader;
            thought->chosen[count++] = trader->entity;
        }
    }
    fyrd_entity partner = first ? commerce_partner(thought, first->type, 0) : 0;
    if (partner)
        thought_order(thought, (struct command){.kind = COMMAND_TRADE, .target = partner}, thought->chosen, count);
}

static void deal(struct thought *thought, enum command_kind kind, enum resource resource, int32_t lots)
{
    if (lots > 0)
        thought_order(thought,
                      (struct command){.kind = (uint8_t)kind,
                                       .item = (uint16_t)resource,
                                       .option = (uint8_t)min_i32(lots, MOST_LOTS)},
                      NULL, 0);
}

// What no wish has a use for is turned into what they lack. The worse the price, the more it takes to be worth it.
void commerce_deal(struct thought *thought)
{
    const struct world *world = thought->world;
    const struct purse *purse = &thought->purse;
    int32_t lot = max_i32(1, thought->rules->economy.lot);
    if (market_fee(world, thought->seat) == NONE)
        return;
    bool lacks = false;
    int32_t gold = purse->left[GOLD] - KEPT_BACK;
    for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++) {
        lacks |= purse->lacking[resource] > 0;
        if (resource == GOLD || !purse->lacking[resource])
            continue;
        int32_t price = max_i32(1, market_buying_price(world, thought->seat, resource));
        int32_t spare = price > 2 * lot ? gold - GLUT : gold;
        int32_t lots = min_i32(1 + purse->lacking[resource] / lot, spare / price);
        deal(thought, COMMAND_BUY, resource, lots);
        gold -= max_i32(lots, 0) * price;
    }
    for (uint32_t resource = 0; resource < RESOURCE_COUNT && lacks && gold < GLUT; resource++) {
        int32_t kept = market_selling_price(world, thought->seat, resource) * 2 < lot ? GLUT : 2 * KEPT_BACK;
        if (resource != GOLD && purse->left[resource] >= kept + lot)
            deal(thought, COMMAND_SELL, resource, 1 + (purse->left[resource] - kept) / GLUT);
    }
}
