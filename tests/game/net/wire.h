// A network in memory, on a clock that the test moves. It delays, reorders and loses as a real one would, and a packet
// that may not be lost is late instead, and holds up those behind it.
#ifndef FYRD_TESTS_GAME_NET_WIRE_H
#define FYRD_TESTS_GAME_NET_WIRE_H

#include "engine/core/random.h"
#include "game/net/link.h"

// Each way. Times are in microseconds.
struct weather {
    uint32_t delay, jitter; // a packet takes the first, give or take the second
    uint32_t loss;          // percent
};

struct wire {
    fyrd_arena *arena;
    fyrd_pool *parcels;
    struct weather weather;
    struct random_stream random;
    uint64_t now;
    struct net_link *host;
};

struct wire *wire_create(fyrd_arena *arena, struct weather weather, uint64_t seed);

// A guest's link. The host hears that it speaks `protocol`.
struct net_link *wire_dial(struct wire *wire, uint32_t protocol);

// From now on nothing passes either way, and neither end is told.
void wire_cut(struct net_link *guest);

#endif
