// A steward's stocks during one thought. Wishes come in order of priority: each is paid for, or has what there is put
// by for it, so that later wishes spend only what is over. What they will cost says what should be gathered.
#ifndef FYRD_GAME_AI_PURSE_H
#define FYRD_GAME_AI_PURSE_H

#include "game/sim/offers.h"

enum { OUTLOOK_SECONDS = 150 };

struct purse {
    int32_t left[RESOURCE_COUNT];    // neither spent nor put by
    int32_t lacking[RESOURCE_COUNT]; // for the wishes that could not be paid for
    int64_t balance[RESOURCE_COUNT]; // the stock, less the outlays that are expected
    int64_t income;                  // in all, within the outlook
};

struct purse purse_open(const struct player *player, uint32_t gatherers);

bool purse_covers(const struct purse *purse, const struct price *price, int32_t times);

// Returns whether it can be paid now.
bool purse_claim(struct purse *purse, const struct price *price);

// Expects this outlay `times` over, as far as the income goes.
void purse_expect(struct purse *purse, const struct price *price, int64_t times);

// How much must be gathered for what is expected.
static inline int64_t purse_need(const struct purse *purse, enum resource resource)
{
    return purse->balance[resource] < 0 ? -purse->balance[resource] : 0;
}

// Never 0, so that it can divide.
static inline int32_t price_total(struct price price)
{
    return max_i32(1, price.of[FOOD] + price.of[WOOD] + price.of[GOLD] + price.of[STONE]);
}

#endif
