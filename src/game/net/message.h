// The protocol: each packet is one message. Reading and writing are pure functions.
//
// A packet is its kind (a byte), and then the fields that message.c lists for that kind. Numbers are little-endian, and
// text has its length (2 bytes) before it.
#ifndef FYRD_GAME_NET_MESSAGE_H
#define FYRD_GAME_NET_MESSAGE_H

#include "game/net/lobby.h"
#include "game/store/tables.h"

enum {
    PROTOCOL = 0x46595201, // "FYR", and its version
    MOST_PACKET_BYTES = 1200,
    MOST_PIECE_BYTES = 1100,
    REPORT_SIZE = 512,
    SALT_BYTES = 16,
    KEY_BYTES = 32,
    FASTEST_SPEED = 2 * FIXED_ONE,
};

enum message_kind {
    // From the host.
    MESSAGE_CHALLENGE,
    MESSAGE_WELCOME,
    MESSAGE_SEAT,
    MESSAGE_STATUS,   // may be lost
    MESSAGE_SNAPSHOT, // its pieces follow
    MESSAGE_PIECE,
    // From a guest.
    MESSAGE_HELLO,
    MESSAGE_CHOICE,
    MESSAGE_PAUSE,
    MESSAGE_PROGRESS, // may be lost
    MESSAGE_REPORT,
    // From either.
    MESSAGE_CHAT,
    MESSAGE_STREAM, // more of the host's turns, or of a guest's orders
    MESSAGE_ECHO,   // may be lost. The latest of those again, so that a loss seldom costs a round trip
    MESSAGE_KIND_COUNT,
};

struct challenge {
    uint8_t salt[SALT_BYTES], nonce[KEY_BYTES];
    uint8_t is_locked;
};

struct hello {
    uint64_t build, rules;
    uint8_t proof[KEY_BYTES];
    uint8_t hurries;
    char name[NAME_SIZE];
};

struct progress {
    uint32_t tick;
    uint32_t checked; // the tick that `hash` is of
    uint64_t hash;
    uint64_t received; // of the turns
    uint8_t has_match;
};

struct snapshot_heading {
    uint32_t tick, size;
    uint64_t offset; // of that tick's turn in the stream
};

struct chat {
    uint8_t seat;
    uint8_t to_team;
    char text[SAYING_SIZE];
};

struct net_message {
    uint8_t kind; // enum message_kind
    union {
        struct challenge challenge;
        struct {
            uint8_t seat, may_choose;
            struct prospectus prospectus;
        } welcome;
        struct {
            uint8_t number;
            struct lobby_seat is;
        } seat;
        struct {
            uint32_t serial;
            uint64_t received; // of this guest's orders
            struct status is;
        } status;
        struct snapshot_heading snapshot;
        struct hello hello;
        struct choice choice;
        uint8_t pauses;
        struct progress progress;
        char report[REPORT_SIZE];
        struct chat chat;
        struct {
            uint64_t offset;
            struct bytes bytes; // into the packet
        } part;                 // of a piece, a stream or an echo
    };
};

// Returns false unless the packet is exactly one message, with every number in range and all its text clean.
bool message_read(const uint8_t *packet, size_t size, struct net_message *message);

// Returns its length.
size_t message_write(const struct net_message *message, uint8_t packet[MOST_PACKET_BYTES]);

bool message_may_be_lost(enum message_kind kind);

// Copies as many whole characters as fit, less any that is not UTF-8, controls a terminal or turns the line round.
void text_clean(char *clean, size_t size, const char *text);

#endif
