// A match so small that hours of it take no time: it only digests its commands, and counts them.
#ifndef FYRD_TESTS_GAME_NET_TOY_H
#define FYRD_TESTS_GAME_NET_TOY_H

#include "game/net/session.h"

struct toy_state {
    uint8_t ballast[4000]; // so that a snapshot takes several packets
    uint64_t digest;
    uint32_t tick;
    uint32_t humans;            // a bit for each seat
    uint32_t orders[MAX_SEATS]; // that each has given
    uint32_t delay[MAX_SEATS];  // of the last of them: the ticks since the one that its `target` names
    uint32_t misdated;          // commands that were stamped with another tick
};

struct toy {
    struct stake stake;
    struct toy_state now, packed;
};

void toy_init(struct toy *toy, uint32_t humans);
bool toy_load(struct toy *toy, struct bytes packed);
void toy_tick(struct toy *toy, const struct journal *commands);

#endif
