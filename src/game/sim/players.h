// What each seat has, and what all of them share. players.c describes the fields, as components.c does.
#ifndef FYRD_GAME_SIM_PLAYERS_H
#define FYRD_GAME_SIM_PLAYERS_H

#include "game/sim/research.h"
#include "game/sim/rules.h"

struct selection {
    fyrd_entity *units;
    uint32_t count;
};

// Why a stock changed. Gains are positive and outlays negative, so a stock is the sum of its entries.
enum entry {
    ENTRY_START,
    ENTRY_GATHERED,
    ENTRY_TRADE,
    ENTRY_RELICS,
    ENTRY_MARKET,
    ENTRY_TRIBUTE,
    ENTRY_SCRIPT,
    ENTRY_UNITS, // these three are less any refunds
    ENTRY_BUILDINGS,
    ENTRY_RESEARCH,
    ENTRY_UPKEEP, // repairs and reseeding
    ENTRY_COUNT,
};

struct player {
    uint8_t control; // enum control
    uint8_t team;
    uint8_t people;     // its number plus one; 0: none
    uint8_t difficulty; // enum difficulty
    uint8_t age;        // 1 to 4
    bool defeated;
    bool spares_seed;  // its farmers leave a bare farm be
    uint8_t refusal;   // enum refusal: the latest
    uint32_t refusals; // how many there have been
    uint32_t kills, losses, conversions;
    uint32_t age_ticks[AGE_COUNT]; // when it reached each, up to `age`
    int32_t stock[RESOURCE_COUNT];
    int64_t ledger[ENTRY_COUNT][RESOURCE_COUNT];
    uint64_t worker_ticks, idle_worker_ticks; // of its builders that are on the map
    struct research research;
    fyrd_entity wonder;  // the one that its countdown is for, or 0
    uint32_t wonder_due; // the tick at which that wins
    bool bell_is_rung;   // and its workers have not been sent back

    // What follows is not described. But for the selections, it can be counted again from the entities.
    uint32_t units, buildings; // foundations included
    uint32_t ships;            // among the units
    int32_t population, housing;
    uint32_t owned[MAX_UNIT_TYPES]; // by type, without foundations
    struct selection selections[SELECTIONS_PER_SEAT];
};

struct commons {
    int32_t prices[RESOURCE_COUNT]; // gold for a lot at any market, before its fee
    // For the audit: what came out of sources that are gone, and what was gathered and never delivered.
    int64_t exhausted[RESOURCE_COUNT];
    int64_t spilt[RESOURCE_COUNT];
    uint32_t relic_due; // the tick at which the team of `relic_seat` wins by holding every relic; or 0
    uint8_t relic_seat;
    uint32_t fallen_memories; // entities that are only a MEMORY
};

extern const fyrd_component_def player_def, commons_def;

// Mixes the described fields of `value` into `hash`.
uint64_t described_hash(const fyrd_component_def *def, const void *value, uint64_t hash);

#endif
