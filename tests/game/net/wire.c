// The network in memory.
#include "wire.h"

#include <string.h>

#include "game/net/message.h"
#include "support/fixture.h"

enum { MOST_PARCELS = 1 << 14, LEAST_RETRY = 20000 };

struct parcel {
    struct parcel *next;
    struct lane *lane;
    uint64_t due;
    struct link_event event;
    uint8_t bytes[MOST_PACKET_BYTES];
};

// One end's half of a connection.
struct lane {
    struct end *to;
    struct lane *back;
    uint64_t last_due;
    uint32_t number; // as this end knows the connection
    uint32_t backlog;
    bool is_open, is_cut;
};

struct end {
    struct net_link link;
    struct wire *wire;
    struct lane *lanes[LINK_PEERS];
    struct parcel *first, *last, *polled; // in the order in which they are due
};

static void enqueue(struct end *end, struct parcel *parcel)
{
    struct parcel **place = end->first && end->last->due <= parcel->due ? &end->last->next : &end->first;
    while (*place && (*place)->due <= parcel->due)
        place = &(*place)->next;
    parcel->next = *place;
    *place = parcel;
    end->last = parcel->next ? end->last : parcel;
}

static bool post(struct lane *lane, struct link_event event, bool may_be_lost)
{
    struct wire *wire = lane->to->wire;
    const struct weather *weather = &wire->weather;
    uint64_t due =
        wire->now + weather->delay - weather->jitter + random_next_below(&wire->random, 2 * weather->jitter + 1);
    for (uint64_t retry = LEAST_RETRY + 2 * weather->delay + 4 * weather->jitter;
         random_next_below(&wire->random, 100) < weather->loss; retry *= 2) {
        if (may_be_lost)
            return true;
        due += retry;
    }
    struct parcel *parcel = fyrd_pool_take(wire->parcels);
    if (!parcel)
        return false;
    if (!may_be_lost)
        due = lane->last_due = due > lane->last_due ? due : lane->last_due;
    if (event.packet.size)
        memcpy(parcel->bytes, event.packet.at, event.packet.size);
    event.packet.at = parcel->bytes;
    event.peer = lane->back->number;
    parcel->lane = lane;
    parcel->due = due;
    parcel->event = event;
    lane->backlog++;
    enqueue(lane->to, parcel);
    return true;
}

static bool end_poll(struct net_link *link, struct link_event *event)
{
    struct end *end = (struct end *)link;
    for (;;) {
        if (end->polled)
            fyrd_pool_give(end->wire->parcels, end->polled);
        struct parcel *parcel = end->polled = end->first && end->first->due <= end->wire->now ? end->first : NULL;
        if (!parcel)
            return false;
        end->first = parcel->next;
        struct lane *own = parcel->lane->back;
        parcel->lane->backlog -= !own->is_cut;
        if (own->is_cut || !own->is_open)
            continue;
        *event = parcel->event;
        own->is_open = event->kind != LINK_CLOSED;
        return true;
    }
}

static bool end_send(struct net_link *link, uint32_t peer, struct bytes packet, bool may_be_lost)
{
    struct lane *lane = ((struct end *)link)->lanes[peer];
    require(packet.size <= MOST_PACKET_BYTES);
    return lane->is_open && post(lane, (struct link_event){.kind = LINK_PACKET, .packet = packet}, may_be_lost);
}

static uint32_t end_backlog(struct net_link *link, uint32_t peer)
{
    return ((struct end *)link)->lanes[peer]->backlog;
}

static void end_flush(struct net_link *link)
{
    (void)link;
}

static void end_close(struct net_link *link, uint32_t peer, uint32_t code)
{
    struct lane *lane = ((struct end *)link)->lanes[peer];
    if (lane->is_open)
        post(lane, (struct link_event){.kind = LINK_CLOSED, .code = code}, false);
    lane->is_open = false;
}

static struct end *add_end(struct wire *wire)
{
    struct end *end = FYRD_PUSH(wire->arena, struct end, 1);
    require(end);
    *end = (struct end){.link = {end_poll, end_send, end_backlog, end_flush, end_close}, .wire = wire};
    return end;
}

struct wire *wire_create(fyrd_arena *arena, struct weather weather, uint64_t seed)
{
    struct wire *wire = FYRD_PUSH(arena, struct wire, 1);
    require(wire);
    *wire = (struct wire){.arena = arena, .weather = weather, .random = {seed}};
    wire->parcels = fyrd_pool_create(
        &(fyrd_pool_def){.arena = arena, .item_size = sizeof(struct parcel), .capacity = MOST_PARCELS}, NULL);
    require(wire->parcels);
    wire->host = &add_end(wire)->link;
    return wire;
}

struct net_link *wire_dial(struct wire *wire, uint32_t protocol)
{
    struct end *host = (struct end *)wire->host, *guest = add_end(wire);
    uint32_t number = 0;
    while (number < LINK_PEERS && host->lanes[number] && host->lanes[number]->is_open)
        number++;
    struct lane *lanes = FYRD_PUSH(wire->arena, struct lane, 2);
    require(lanes && number < LINK_PEERS);
    lanes[0] = (struct lane){.to = host, .back = &lanes[1], .is_open = true};
    lanes[1] = (struct lane){.to = guest, .back = &lanes[0], .number = number, .is_open = true};
    guest->lanes[0] = &lanes[0];
    host->lanes[number] = &lanes[1];
    post(&lanes[0], (struct link_event){.kind = LINK_OPENED, .code = protocol}, false);
    return &guest->link;
}

void wire_cut(struct net_link *guest)
{
    struct lane *lane = ((struct end *)guest)->lanes[0];
    lane->is_cut = lane->back->is_cut = true;
}
