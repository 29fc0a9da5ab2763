// Stocks. Every change is entered with its reason, so that they can be audited. One thread at a time.
#ifndef FYRD_GAME_SIM_LEDGER_H
#define FYRD_GAME_SIM_LEDGER_H

#include "game/sim/offers.h"

// `amount` may be negative. The stock stays within 0 and MOST_STOCK; returns by how much it changed.
int32_t ledger_add(struct world *world, uint32_t seat, enum entry entry, enum resource resource, int32_t amount);

// The first resource of which the seat has too little, or REFUSAL_NONE.
enum refusal ledger_lack(const struct world *world, uint32_t seat, const struct price *price);

// Takes all of it, or nothing.
enum refusal ledger_pay(struct world *world, uint32_t seat, enum entry entry, const struct price *price);
void ledger_refund(struct world *world, uint32_t seat, enum entry entry, const int32_t paid[RESOURCE_COUNT]);

// A unit's load goes to its owner's stock.
void ledger_unload(struct world *world, fyrd_entity unit);

// A unit's load is lost, if it has one.
void ledger_spill(struct world *world, fyrd_entity unit);

// All that the seat's workers have delivered.
int64_t ledger_gathered(const struct player *player);

// Counts what the land has lost against what was delivered, is carried or was spilt, and each stock against its
// entries. Returns the sum of the differences, which is 0 unless a rule is at fault.
int64_t ledger_audit(const struct world *world);

#endif
