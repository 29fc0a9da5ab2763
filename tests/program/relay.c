// A bad connection between guests and a host, all on loopback. It prints the port that guests should join, and when it
// is told to stop, how many datagrams it was given and how many it lost.
// Usage: relay HOST_PORT DELAY_MS JITTER_MS LOSS_PERCENT, each of which applies both ways.
#include <arpa/inet.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "engine/core/clock.h"
#include "engine/core/random.h"
#include "platform/process.h"

enum { MOST_GUESTS = 16, MOST_HELD = 4096, MILLISECOND = 1000000 };

struct datagram {
    uint64_t due; // nanoseconds
    int socket;
    struct sockaddr_in to;
    size_t size;
    uint8_t bytes[1500];
};

struct relay {
    struct sockaddr_in host, guests[MOST_GUESTS];
    struct pollfd sockets[1 + MOST_GUESTS]; // the one that guests call, then one towards the host for each
    uint32_t guest_count, held_count;
    uint32_t delay, jitter, loss;
    uint64_t given, lost;
    struct random_stream random;
    struct datagram held[MOST_HELD];
};

static struct sockaddr_in loopback(uint16_t port)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

static struct pollfd open_socket(void)
{
    struct sockaddr_in any = loopback(0);
    int descriptor = socket(AF_INET, SOCK_DGRAM, 0);
    if (descriptor < 0 || bind(descriptor, (struct sockaddr *)&any, sizeof any) != 0) {
        perror("relay");
        exit(1);
    }
    return (struct pollfd){.fd = descriptor, .events = POLLIN};
}

// MOST_GUESTS if there is no room for another.
static uint32_t guest_at(struct relay *relay, struct sockaddr_in address)
{
    uint32_t guest = 0;
    while (guest < relay->guest_count && relay->guests[guest].sin_port != address.sin_port)
        guest++;
    if (guest == relay->guest_count && guest < MOST_GUESTS) {
        relay->guests[relay->guest_count++] = address;
        relay->sockets[1 + guest] = open_socket();
    }
    return guest;
}

static void take_in(struct relay *relay, uint32_t place)
{
    struct datagram datagram;
    struct sockaddr_in from = {0};
    ssize_t size = recvfrom(relay->sockets[place].fd, datagram.bytes, sizeof datagram.bytes, MSG_DONTWAIT,
                            (struct sockaddr *)&from, &(socklen_t){sizeof from});
    uint32_t guest = size < 0 ? MOST_GUESTS : place ? place - 1 : guest_at(relay, from);
    if (guest == MOST_GUESTS)
        return;
    relay->given++;
    if (random_next_below(&relay->random, 100) < relay->loss || relay->held_count == MOST_HELD) {
        relay->lost++;
        return;
    }
    uint64_t wait = relay->delay - relay->jitter + random_next_below(&relay->random, 2 * relay->jitter + 1);
    datagram.due = clock_nanoseconds() + wait * MILLISECOND;
    datagram.socket = relay->sockets[place ? 0 : 1 + guest].fd;
    datagram.to = place ? relay->guests[guest] : relay->host;
    datagram.size = (size_t)size;
    relay->held[relay->held_count++] = datagram;
}

// Returns the milliseconds until the next is due.
static int send_due(struct relay *relay)
{
    uint64_t now = clock_nanoseconds(), wait = 100ULL * MILLISECOND;
    for (uint32_t i = relay->held_count; i-- > 0;) {
        struct datagram *held = &relay->held[i];
        if (held->due > now) {
            wait = held->due - now < wait ? held->due - now : wait;
            continue;
        }
        sendto(held->socket, held->bytes, held->size, 0, (struct sockaddr *)&held->to, sizeof held->to);
        *held = relay->held[--relay->held_count];
    }
    return (int)(wait / MILLISECOND) + 1;
}

int main(int count, char **arguments)
{
    static struct relay relay = {.random = {1}};
    uint32_t numbers[4] = {0};
    for (int i = 1; i < count && count == 5; i++)
        numbers[i - 1] = (uint32_t)strtoul(arguments[i], NULL, 10);
    if (!numbers[0] || numbers[2] > numbers[1]) {
        fputs("usage: relay HOST_PORT DELAY_MS JITTER_MS LOSS_PERCENT\n", stderr);
        return 2;
    }
    relay.host = loopback((uint16_t)numbers[0]);
    relay.delay = numbers[1];
    relay.jitter = numbers[2];
    relay.loss = numbers[3];
    relay.sockets[0] = open_socket();
    struct sockaddr_in own = {0};
    getsockname(relay.sockets[0].fd, (struct sockaddr *)&own, &(socklen_t){sizeof own});
    process_catch_stop();
    fprintf(stderr, "relay: listening on 127.0.0.1:%u\n", ntohs(own.sin_port));
    while (!process_stop_asked()) {
        uint32_t sockets = 1 + relay.guest_count;
        if (poll(relay.sockets, sockets, send_due(&relay)) <= 0)
            continue;
        for (uint32_t place = 0; place < sockets; place++)
            if (relay.sockets[place].revents)
                take_in(&relay, place);
    }
    printf("{\"datagrams\": %llu, \"lost\": %llu}\n", (unsigned long long)relay.given, (unsigned long long)relay.lost);
    return 0;
}
