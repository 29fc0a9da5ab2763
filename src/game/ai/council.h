// What the two halves of a computer player tell each other. The steward runs the town and trains the army; the
// commander leads it. Each writes one of these structs, and only reads the other.
#ifndef FYRD_GAME_AI_COUNCIL_H
#define FYRD_GAME_AI_COUNCIL_H

#include "game/sim/world.h"

// Each half thinks about once a second.
enum { THINKING_PERIOD = 64, TICKS_A_MINUTE = 60 * 1000000 / TICK_MICROSECONDS };

// The seat's selections that each gives its orders through.
enum { COMMANDER_SELECTION = 1, STEWARD_SELECTION = 3 };

// What a type is for, read from its numbers so that a mod's types have a part too.
enum role {
    ROLE_NONE,
    ROLE_WORKER, // it builds, or gathers on land. These four are the steward's to command
    ROLE_FISHER,
    ROLE_TRADER,
    ROLE_LIVESTOCK,
    ROLE_SOLDIER, // the rest are the commander's. The steward chooses soldiers by what has been seen
    ROLE_SCOUT,   // only in a request: the cheapest fast soldier
    ROLE_ENGINE,  // it is for breaking buildings
    ROLE_MONK,
    ROLE_WARSHIP,
    ROLE_TRANSPORT,
    ROLE_COUNT,
};

static inline enum role role_of(const struct unit_type *type)
{
    if (type->footprint || type->unit_class == CLASS_RELIC)
        return ROLE_NONE;
    if (type->unit_class == CLASS_ANIMAL)
        return ROLE_LIVESTOCK;
    if (type_has(type, TRAIT_TRADER))
        return ROLE_TRADER;
    if (type->gathers || type->base[NUMBER_BUILDING])
        return type->layer == LAYER_SHIP ? ROLE_FISHER : ROLE_WORKER;
    if (type->layer == LAYER_SHIP)
        return type->fights ? ROLE_WARSHIP : type->base[NUMBER_ROOM] ? ROLE_TRANSPORT : ROLE_NONE;
    if (type->has_faith)
        return ROLE_MONK;
    if (!type->fights)
        return ROLE_NONE;
    return type->bonuses[CLASS_BUILDING] > 3 * type->base[NUMBER_DAMAGE] ? ROLE_ENGINE : ROLE_SOLDIER;
}

// From the steward: what the strategy has set.
struct aims {
    struct vec home;      // the middle of the town
    uint32_t attack_size; // the army sets out when it has so many soldiers. 0: it stays at home
    bool raids;           // a few fast soldiers may go for workers meanwhile
    bool seeks_relics;
};

enum { SEEN_ONE = 256 };

// From the commander.
struct report {
    uint32_t seen[MAX_UNIT_TYPES]; // by type, in SEEN_ONEs: the enemy units and buildings that it believes are alive
    uint16_t requests[ROLE_COUNT]; // how many of each it wants in all, from ROLE_SCOUT on
    struct vec front;              // where the enemy is, or is guessed to be
    struct vec muster;             // where new soldiers should go
    uint32_t intruders;            // enemy soldiers in or near the town now
    bool needs_ships;              // no enemy can be reached by land
};

#endif
