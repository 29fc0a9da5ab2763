// What has lately happened, for alerts and sounds. No rule reads it, and it is neither hashed nor saved.
#ifndef FYRD_GAME_SIM_TIDINGS_H
#define FYRD_GAME_SIM_TIDINGS_H

#include <fyrd/ecs.h>

#include "engine/core/fixed.h"

enum { TIDING_LOG_LENGTH = 1024 };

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
};

struct world;

// Stamps it with the tick, and with the entity's position if it has one. One thread at a time.
void tidings_add(struct world *world, struct tiding tiding);

#endif
