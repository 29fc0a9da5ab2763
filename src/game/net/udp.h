// The link over UDP, by ENet. It is the only code that opens a socket. After opening it allocates nothing.
#ifndef FYRD_GAME_NET_UDP_H
#define FYRD_GAME_NET_UDP_H

#include "game/net/link.h"

enum { DEFAULT_PORT = 26066, HOST_NAME_SIZE = 256 };

struct endpoint {
    char host[HOST_NAME_SIZE]; // a name or an IPv4 address; "": every address of this machine
    uint16_t port;             // 0: any that is free
};

// "[ADDRESS:]PORT" to listen on, or "HOST[:PORT]" to join. It looks nothing up.
bool endpoint_read(struct endpoint *endpoint, const char *text, bool listens, fyrd_error *error);

// Returns NULL, with the reason in `error`. All the links of a process share ENet's pools, so they belong to one
// thread.
struct net_link *udp_open(fyrd_heap *heap, const struct endpoint *endpoint, bool listens, fyrd_error *error);
void udp_close(struct net_link *link); // NULL is allowed

uint16_t udp_port(const struct net_link *link); // this end's

// Sleeps until a packet comes, or for so long.
void udp_wait(struct net_link *link, uint32_t milliseconds);

// Whether a peer has yet to hear that it was closed.
bool udp_is_parting(const struct net_link *link);

#endif
