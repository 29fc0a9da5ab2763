// Buying, selling and tribute. All markets share one price, which every deal moves.
#ifndef FYRD_GAME_SIM_MARKET_H
#define FYRD_GAME_SIM_MARKET_H

#include "game/sim/world.h"

// The percent that the seat's cheapest market keeps, or NONE if it has no market.
int32_t market_fee(const struct world *world, uint32_t seat);

// The gold that the seat would pay for the next lot, or get for it.
int32_t market_buying_price(const struct world *world, uint32_t seat, enum resource resource);
int32_t market_selling_price(const struct world *world, uint32_t seat, enum resource resource);

// What it costs the seat to send `amount`.
int32_t market_tribute_cost(const struct world *world, uint32_t seat, int32_t amount);

// COMMAND_BUY and COMMAND_SELL, which make as many of their deals as they can; and COMMAND_TRIBUTE.
enum refusal market_deal(struct world *world, const struct command *command);
enum refusal market_tribute(struct world *world, const struct command *command);

#endif
