// Buying, selling and tribute.
#include "game/sim/market.h"

#include "game/sim/ledger.h"
#include "game/sim/numbers.h"

enum { MOST_TRIBUTE = 1000000 };

int32_t market_fee(const struct world *world, uint32_t seat)
{
    int32_t least = NONE;
    for (uint32_t type = 0; type < world->rules->type_count; type++) {
        if (!world->players[seat].owned[type] || !type_has(&world->rules->types[type], TRAIT_MARKET))
            continue;
        int32_t fee = numbers_of_type(world, seat, type)[NUMBER_FEE];
        least = least == NONE ? fee : min_i32(least, fee);
    }
    return least;
}

// Buying is charged at the price that it leads to, so that buying and selling back can never gain.
int32_t market_buying_price(const struct world *world, uint32_t seat, enum resource resource)
{
    int32_t price = world->commons.prices[resource] + world->rules->economy.price_step;
    return (price * (100 + max_i32(market_fee(world, seat), 0)) + 99) / 100;
}

int32_t market_selling_price(const struct world *world, uint32_t seat, enum resource resource)
{
    return world->commons.prices[resource] * (100 - max_i32(market_fee(world, seat), 0)) / 100;
}

int32_t market_tribute_cost(const struct world *world, uint32_t seat, int32_t amount)
{
    return amount + (amount * max_i32(market_fee(world, seat), 0) + 99) / 100;
}

static enum refusal deal_one_lot(struct world *world, uint32_t seat, enum resource resource, bool buys)
{
    const struct economy *economy = &world->rules->economy;
    struct price price = {0};
    price.of[buys ? GOLD : resource] = buys ? market_buying_price(world, seat, resource) : economy->lot;
    enum refusal lack = ledger_pay(world, seat, ENTRY_MARKET, &price);
    if (lack)
        return lack;
    ledger_add(world, seat, ENTRY_MARKET, buys ? resource : GOLD,
               buys ? economy->lot : market_selling_price(world, seat, resource));
    int32_t *moved = &world->commons.prices[resource];
    *moved = clamp_i32(*moved + (buys ? economy->price_step : -economy->price_step), economy->least_price,
                       economy->most_price);
    return REFUSAL_NONE;
}

enum refusal market_deal(struct world *world, const struct command *command)
{
    if (command->item >= RESOURCE_COUNT || command->item == GOLD)
        return REFUSAL_MALFORMED;
    if (market_fee(world, command->seat) == NONE)
        return REFUSAL_NO_MARKET;
    enum refusal refusal = REFUSAL_NONE;
    for (uint32_t lot = 0; lot < max_u32(command->option, 1) && !refusal; lot++)
        refusal = deal_one_lot(world, command->seat, command->item, command->kind == COMMAND_BUY);
    return refusal;
}

enum refusal market_tribute(struct world *world, const struct command *command)
{
    if (command->item >= RESOURCE_COUNT || command->option >= MAX_SEATS || !command->target ||
        command->target > MOST_TRIBUTE)
        return REFUSAL_MALFORMED;
    const struct player *receiver = &world->players[command->option];
    if (command->option == command->seat || receiver->control == CONTROL_EMPTY || receiver->defeated)
        return REFUSAL_NO_TARGET;
    if (market_fee(world, command->seat) == NONE)
        return REFUSAL_NO_MARKET;
    int32_t amount = (int32_t)command->target;
    struct price price = {0};
    price.of[command->item] = market_tribute_cost(world, command->seat, amount);
    enum refusal lack = ledger_pay(world, command->seat, ENTRY_TRIBUTE, &price);
    if (lack)
        return lack;
    ledger_add(world, command->option, ENTRY_TRIBUTE, command->item, amount);
    tidings_add(world, (struct tiding){.kind = TIDING_TRIBUTE,
                                       .seat = command->option,
                                       .other = command->seat,
                                       .what = command->item,
                                       .amount = amount});
    return REFUSAL_NONE;
}
