// What carries a session's packets: ENet in the game, and memory in tests.
#ifndef FYRD_GAME_NET_LINK_H
#define FYRD_GAME_NET_LINK_H

#include "game/store/tables.h"

// A guest's only peer is number 0, the host.
enum { LINK_PEERS = 16 };

struct link_event {
    enum { LINK_OPENED, LINK_PACKET, LINK_CLOSED } kind;
    uint32_t peer;
    uint32_t code;       // the guest's protocol when it opens; an enum farewell when it closes. Neither is trusted
    struct bytes packet; // good until the next poll
};

// An implementation has this as its first member.
struct net_link {
    bool (*poll)(struct net_link *link, struct link_event *event); // false when none waits

    // Those that may not be lost arrive in order. Returns false if there is no room.
    bool (*send)(struct net_link *link, uint32_t peer, struct bytes packet, bool may_be_lost);
    uint32_t (*backlog)(struct net_link *link, uint32_t peer); // packets that are not yet known to have arrived
    void (*flush)(struct net_link *link);

    // Drops the backlog, and tells the peer why. No event of that connection follows.
    void (*close)(struct net_link *link, uint32_t peer, uint32_t code);
};

#endif
