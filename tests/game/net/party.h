// A host and its guests, each with a frame loop like the game's, playing the toy match over the wire.
#ifndef FYRD_TESTS_GAME_NET_PARTY_H
#define FYRD_TESTS_GAME_NET_PARTY_H

#include "support/fixture.h"
#include "toy.h"
#include "wire.h"

enum { MOST_MEMBERS = 16, MILLISECOND = 1000, SECOND = 1000000 };

struct member {
    struct session *session;
    const struct lobby *lobby;
    struct net_link *link;
    struct toy toy;
    bool has_match;
    bool is_frozen;        // it runs no frames
    bool is_stuck;         // it runs frames, and no ticks
    uint32_t order_period; // in ticks; 0: it gives none
    uint32_t ordered;
    uint64_t owed;
    char heard[1024]; // its notices, as "kind seat text;"
};

struct party {
    fyrd_arena *arena;
    struct wire *wire;
    struct member members[MOST_MEMBERS]; // the first is the host
    uint32_t count;
    uint32_t last_tick; // that the host will run to
    struct journal commands;
};

// So many seats are for humans, and the rest of the eight are the computer's. The teams are 1, 2, 1, 2...
struct party *party_host(void **fixture, struct weather weather, uint32_t humans, struct session_def def);
struct member *party_join(struct party *party, struct session_def def);

// With every human seated in the order of the members, and the match running for all.
struct party *party_playing(void **fixture, struct weather weather, uint32_t humans);

void party_start(struct party *party);
void party_run(struct party *party, uint64_t microseconds);

// Stops the host, lets the rest catch up, and fails unless all who are still in have its state. Returns how many.
uint32_t party_compare(struct party *party);

bool member_order(struct member *member, struct command command, uint32_t unit_count);
void member_send(struct member *member, const struct net_message *message); // past its session

#endif
