// A link over ENet.
#include "game/net/udp.h"

#include <enet/enet.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "engine/core/error.h"
#include "game/net/message.h"
#include "game/net/udp_memory.h"

enum {
    CHANNELS = 2,                // the second is for what may be lost
    MOST_HELD = 2048,            // of one guest's commands inside ENet, so that it cannot empty the pools
    MOST_WAITING = 1 << 18,      // bytes, likewise
    SILENT_MILLISECONDS = 40000, // the session gives up sooner
    PARTING_MILLISECONDS = 2000,
};

struct udp {
    struct net_link link;
    fyrd_heap *heap;
    ENetHost *host;
    ENetPacket *packet; // the last that was polled
    struct connection {
        uint32_t backlog;
        bool is_open, floods;
    } connections[LINK_PEERS];
};

static bool read_port(const char *text, long least, uint16_t *port)
{
    size_t digits = strspn(text, "0123456789");
    long value = digits && digits <= 5 && !text[digits] ? strtol(text, NULL, 10) : -1;
    *port = (uint16_t)value;
    return value >= least && value <= UINT16_MAX;
}

bool endpoint_read(struct endpoint *endpoint, const char *text, bool listens, fyrd_error *error)
{
    *endpoint = (struct endpoint){.port = DEFAULT_PORT};
    const char *colon = strchr(text, ':');
    size_t length = colon ? (size_t)(colon - text) : listens ? 0 : strlen(text);
    const char *port = colon ? colon + 1 : listens ? text : NULL;
    // A number alone would be taken for an address, and is far more likely a port.
    bool is_host = length > strspn(text, "0123456789") && length < HOST_NAME_SIZE &&
                   length == strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_");
    if ((is_host || (listens && !colon)) && (!port || read_port(port, !listens, &endpoint->port))) {
        memcpy(endpoint->host, text, length);
        return true;
    }
    return error_set(error, FYRD_ERROR_INVALID,
                     "expected %s, with a name or an IPv4 address and a port up to 65535, not '%.80s'",
                     listens ? "[ADDRESS:]PORT" : "HOST:PORT", text);
}

static void udp_part(struct net_link *link, uint32_t peer, uint32_t code)
{
    struct udp *udp = (struct udp *)link;
    if (udp->host->peers[peer].state == ENET_PEER_STATE_CONNECTED)
        enet_peer_timeout(&udp->host->peers[peer], 0, PARTING_MILLISECONDS, PARTING_MILLISECONDS);
    enet_peer_disconnect(&udp->host->peers[peer], code);
    udp->connections[peer].is_open = udp->connections[peer].floods = false;
}

static size_t count_held(ENetPeer *peer)
{
    size_t held = enet_list_size(&peer->acknowledgements) + enet_list_size(&peer->dispatchedCommands);
    for (size_t i = 0; i < peer->channelCount; i++)
        held += enet_list_size(&peer->channels[i].incomingReliableCommands) +
                enet_list_size(&peer->channels[i].incomingUnreliableCommands);
    return held;
}

// ENet shows this each datagram first, and ignores it if the answer is 1.
static int screen_datagram(ENetHost *host, ENetEvent *event)
{
    (void)event;
    if (host->receivedDataLength < 2)
        return 1;
    size_t number = (size_t)(host->receivedData[0] << 8 | host->receivedData[1]) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (number >= host->peerCount)
        return 0;
    struct connection *connection = host->peers[number].data;
    connection->floods |= count_held(&host->peers[number]) > MOST_HELD;
    return connection->floods;
}

static bool find_flooder(struct udp *udp, struct link_event *event)
{
    for (uint32_t peer = 0; peer < udp->host->peerCount; peer++) {
        if (!udp->connections[peer].floods)
            continue;
        bool was_open = udp->connections[peer].is_open;
        udp_part(&udp->link, peer, FAREWELL_FLOOD);
        *event = (struct link_event){.kind = LINK_CLOSED, .peer = peer, .code = FAREWELL_FLOOD};
        if (was_open)
            return true;
    }
    return false;
}

// A failure, such as a datagram that is too long, ends this round of polling and no more.
static bool udp_poll(struct net_link *link, struct link_event *event)
{
    struct udp *udp = (struct udp *)link;
    for (ENetEvent got; !find_flooder(udp, event);) {
        enet_packet_destroy(udp->packet);
        udp->packet = NULL;
        if (enet_host_service(udp->host, &got, 0) <= 0)
            return false;
        struct connection *connection = got.peer->data;
        bool was_open = connection->is_open;
        *event = (struct link_event){.peer = (uint32_t)(got.peer - udp->host->peers), .code = got.data};
        if (got.type == ENET_EVENT_TYPE_CONNECT) {
            // By default ENet answers jitter by throwing away the very packets that make up for it.
            enet_peer_throttle_configure(got.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE,
                                         0);
            enet_peer_timeout(got.peer, 0, SILENT_MILLISECONDS, SILENT_MILLISECONDS);
            event->kind = LINK_OPENED;
            connection->is_open = true;
            return true;
        }
        if (got.type == ENET_EVENT_TYPE_RECEIVE) {
            udp->packet = got.packet;
            event->kind = LINK_PACKET;
            event->packet = (struct bytes){got.packet->data, got.packet->dataLength};
        } else {
            event->kind = LINK_CLOSED;
            connection->is_open = false;
        }
        if (was_open)
            break;
    }
    return true;
}

static void count_arrival(ENetPacket *packet)
{
    ((struct connection *)packet->userData)->backlog--;
}

static bool udp_send(struct net_link *link, uint32_t peer, struct bytes bytes, bool may_be_lost)
{
    struct udp *udp = (struct udp *)link;
    ENetPacket *packet = enet_packet_create(bytes.at, bytes.size,
                                            may_be_lost ? ENET_PACKET_FLAG_UNSEQUENCED : ENET_PACKET_FLAG_RELIABLE);
    if (!packet)
        return false;
    packet->userData = &udp->connections[peer];
    packet->freeCallback = count_arrival;
    udp->connections[peer].backlog++;
    if (enet_peer_send(&udp->host->peers[peer], may_be_lost, packet) == 0)
        return true;
    if (!packet->referenceCount)
        enet_packet_destroy(packet);
    return false;
}

static uint32_t udp_backlog(struct net_link *link, uint32_t peer)
{
    return ((struct udp *)link)->connections[peer].backlog;
}

static void udp_flush(struct net_link *link)
{
    enet_host_flush(((struct udp *)link)->host);
}

static bool create_host(struct udp *udp, const struct endpoint *endpoint, bool listens, fyrd_error *error)
{
    ENetAddress address = {ENET_HOST_ANY, endpoint->port};
    if (endpoint->host[0] && enet_address_set_host_ip(&address, endpoint->host) != 0 &&
        enet_address_set_host(&address, endpoint->host) != 0)
        return error_set(error, FYRD_ERROR_SYSTEM, "cannot find an IPv4 address for '%s'", endpoint->host);
    // A guest of this same machine is not open to any other.
    bool is_local = ENET_NET_TO_HOST_32(address.host) >> 24 == 127;
    ENetAddress own = listens ? address : (ENetAddress){is_local ? ENET_HOST_TO_NET_32(0x7F000001) : ENET_HOST_ANY, 0};
    udp->host = enet_host_create(&own, listens ? LINK_PEERS : 1, CHANNELS, 0, 0);
    if (!udp->host)
        return error_set(error, FYRD_ERROR_SYSTEM, "cannot %s %s%s%u: %s", listens ? "listen on" : "open a socket to",
                         endpoint->host, endpoint->host[0] ? ":" : "port ", endpoint->port, strerror(errno));
    udp->host->maximumPacketSize = MOST_PACKET_BYTES;
    udp->host->maximumWaitingData = MOST_WAITING;
    for (size_t peer = 0; peer < udp->host->peerCount; peer++)
        udp->host->peers[peer].data = &udp->connections[peer];
    if (listens) {
        udp->host->intercept = screen_datagram;
        return true;
    }
    udp->connections[0].is_open = true;
    return enet_host_connect(udp->host, &address, CHANNELS, PROTOCOL) ||
           error_set(error, FYRD_ERROR_MEMORY, "not enough memory to connect");
}

struct net_link *udp_open(fyrd_heap *heap, const struct endpoint *endpoint, bool listens, fyrd_error *error)
{
    if (!udp_memory_attach(heap, error))
        return NULL;
    struct udp *udp = fyrd_heap_allocate(heap, sizeof *udp, alignof(struct udp));
    if (!udp) {
        udp_memory_detach();
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory for the network");
        return NULL;
    }
    *udp = (struct udp){.link = {udp_poll, udp_send, udp_backlog, udp_flush, udp_part}, .heap = heap};
    if (create_host(udp, endpoint, listens, error))
        return &udp->link;
    udp_close(&udp->link);
    return NULL;
}

void udp_close(struct net_link *link)
{
    struct udp *udp = (struct udp *)link;
    if (!udp)
        return;
    enet_packet_destroy(udp->packet);
    enet_host_destroy(udp->host);
    fyrd_heap_release(udp->heap, udp, sizeof *udp);
    udp_memory_detach();
}

uint16_t udp_port(const struct net_link *link)
{
    return ((const struct udp *)link)->host->address.port;
}

void udp_wait(struct net_link *link, uint32_t milliseconds)
{
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
    enet_socket_wait(((struct udp *)link)->host->socket, &condition, milliseconds);
}

bool udp_is_parting(const struct net_link *link)
{
    const ENetHost *host = ((const struct udp *)link)->host;
    for (size_t peer = 0; peer < host->peerCount; peer++)
        if (host->peers[peer].state == ENET_PEER_STATE_DISCONNECTING)
            return true;
    return false;
}
