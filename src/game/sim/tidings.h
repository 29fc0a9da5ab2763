// What has lately happened, for alerts and sounds. No rule reads it, and it is neither hashed nor saved.
#ifndef FYRD_GAME_SIM_TIDINGS_H
#define FYRD_GAME_SIM_TIDINGS_H

#include <fyrd/ecs.h>

#include "game/sim/map.h"

enum { TIDING_LOG_LENGTH = 1024, ALARMS_A_SEAT = 4 };

enum tiding_kind {
    TIDING_REFUSED,    // `what` is an enum refusal
    TIDING_TRAINED,    // `what` is the type
    TIDING_FOUNDED,    // likewise: its first blow was struck
    TIDING_BUILT,      // likewise
    TIDING_RESEARCHED, // `what` is the technology
    TIDING_AGE,        // `what` is the age. Everyone hears of it
    TIDING_STALLED,    // a trained unit cannot come out: `what` is an enum refusal
    TIDING_FARM_BARE,  // and was not sown again
    TIDING_TAMED,      // `what` is the type
    TIDING_TRIBUTE,    // `amount` of the resource `what`, from `other`
    TIDING_ATTACKED,   // `what` is the type, and `other` the attacker's seat. It comes once for a fight, not for a blow
    TIDING_CONVERTED,  // `what` is the type, and `other` the seat that has it now
    TIDING_BELL,       // `what` is 1 when it rings, and 0 for back to work
    TIDING_RELIC,      // one was placed in a shrine
    TIDING_COUNTDOWN,  // one began: `what` is an enum countdown_kind, and `amount` its ticks. Everyone hears of it
    TIDING_REPRIEVE,   // one was stopped. Likewise
    TIDING_DEFEATED,   // `what` is 1 if it resigned. Everyone hears of it
    TIDING_KIND_COUNT,
};

struct tiding {
    fyrd_entity entity; // or 0
    struct vec position;
    uint32_t tick;
    int32_t amount;
    uint16_t what;
    uint8_t kind; // enum tiding_kind
    uint8_t seat; // whom it concerns
    uint8_t other;
};

struct tidings {
    struct tiding log[TIDING_LOG_LENGTH]; // tiding number n is at n % TIDING_LOG_LENGTH
    uint64_t count;
    struct tiding alarms[MAX_SEATS][ALARMS_A_SEAT]; // the latest of TIDING_ATTACKED
};

struct world;

// Stamps it with the tick, and with the entity's position if it has one. One thread at a time.
void tidings_add(struct world *world, struct tiding tiding);

#endif
