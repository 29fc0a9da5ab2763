// The state of a session, its limits, and what its files ask of each other.
#ifndef FYRD_GAME_NET_SESSION_LOCAL_H
#define FYRD_GAME_NET_SESSION_LOCAL_H

#include "game/net/password.h"
#include "game/net/session.h"
#include "game/net/stream.h"

// Times are in microseconds. docs/network.md states the limits.
enum {
    MILLISECOND = 1000,
    SECOND = 1000000,
    GUEST_SILENCE = 8 * SECOND,
    HOST_SILENCE = 15 * SECOND,
    MOST_ARRIVING = 60 * SECOND,
    MOST_LEAD = 125, // ticks, at speed 1, by which the host runs ahead of a guest
    ORDER_ROOM = 2 << 20,
    TURN_ROOM = 16 << 20,
    LEAST_COMMAND_COST = 1024, // bytes, so that many small commands count as much as a large one
    ORDER_RATE = 64 << 10,     // a second, and at once: what a guest holds itself to. A host allows more
    ORDER_BURST = 600 << 10,
    MOST_BACKLOG = 256,
};

// A turn is a 0 if it has nothing in it. Otherwise it is a 1, a bit for each seat that must first take the host's
// state, the size of the commands (4 bytes), and the commands.
enum { TURN_HEADING_BYTES = 6 };

// A leaky bucket. Zero is empty.
struct allowance {
    uint64_t used, when; // `used` is in millionths
};

// Returns false, and spends nothing, if that would pass `burst`.
bool allowance_spend(struct allowance *allowance, uint64_t now, uint64_t cost, uint64_t per_second, uint64_t burst);

static inline uint64_t command_cost(size_t size)
{
    return size > LEAST_COMMAND_COST ? size : LEAST_COMMAND_COST;
}

// How far a stream has gone to one peer.
struct sending {
    uint64_t sent, received;
    uint64_t stuck_at;
    uint64_t echoed, stuck_since; // times
};

// The stream may forget what comes before this.
static inline uint64_t sending_needs(const struct sending *sending)
{
    return sending->sent < sending->received ? sending->sent : sending->received;
}

enum standing {
    STANDING_GONE,
    STANDING_CHALLENGED,
    STANDING_KNOCKING, // it has said hello
    STANDING_SEATED,   // in the lobby
    STANDING_WANTING,  // a snapshot, to join from or to be mended by
    STANDING_FETCHING,
    STANDING_PLAYING,
};

// A guest, as the host knows it.
struct visitor {
    enum standing standing;
    uint8_t seat;       // or NO_SEAT
    uint8_t seats_owed; // a bit for each that has changed
    uint8_t nonce[KEY_BYTES];
    struct hello hello;
    uint64_t since, heard; // by the session's `awake`
    struct allowance messages, orders, chat, pauses, mendings;

    bool has_match, is_mending, is_admitted;
    struct sending turns;
    size_t snapshot_sent;
    uint32_t tick, trusted_after;
    uint32_t delay; // sixteenths of a tick, smoothed
    uint64_t owed;  // for how much longer it has held the match up than not
};

enum { HASHES_KEPT = 256 };

struct hosting {
    struct visitor visitors[LINK_PEERS];
    struct stream orders[MAX_SEATS];
    struct challenge challenge;
    uint8_t key[KEY_BYTES];
    uint64_t door_opens; // after a wrong password
    uint64_t status_due, flushed, unhurried_until, paused_until, left;
    uint32_t serial;
    fixed speed;
    bool hurries, has_left;
    uint32_t humans, to_mend; // a bit for each seat
    struct bytes snapshot;
    uint64_t may_pack;
    struct {
        uint32_t tick;
        uint64_t hash;
    } hashes[HASHES_KEPT];
};

struct visiting {
    char password[PASSWORD_SIZE];
    char name[NAME_SIZE];
    bool was_challenged, is_closed;
    uint64_t heard, reported;
    uint32_t serial;
    struct stream orders;
    struct sending sending;
    struct stream snapshot;
    struct snapshot_heading heading; // its size is 0 while none is coming
    struct progress progress;

    uint64_t scanned; // the turns up to here are whole, and counted in `in_hand`
    uint32_t in_hand;
    fixed mean_in_hand;
    uint32_t cushion; // how many it tries to keep in hand
    uint64_t calm_since;
    bool is_starved;
};

struct session {
    struct session_def def;
    struct lobby lobby;
    struct stake *stake; // NULL until the match begins
    uint32_t tick;
    struct stream turns;
    struct allowance own_orders;

    // `awake` leaves out long gaps between updates, so that our own stall is not taken for another's silence.
    uint64_t now, awake, elapsed;

    union {
        struct hosting host;
        struct visiting guest;
    };
};

// session.c
bool session_send(struct session *session, uint32_t peer, const struct net_message *message);
void session_send_stream(struct session *session, uint32_t peer, const struct stream *stream, struct sending *sending);
void session_tell(const struct session *session, struct net_notice notice);
void session_tell_chat(const struct session *session, const struct chat *chat);
void session_set_seat(struct session *session, uint32_t seat, const struct lobby_seat *now);

// host.c: connections, seats and talk.
bool host_init(struct session *session, const struct lobby *lobby, fyrd_error *error);
void host_hear(struct session *session, const struct link_event *event);
void host_update(struct session *session);
void host_flush(struct session *session);
void host_drop(struct session *session, struct visitor *visitor, enum farewell farewell);
void host_set_presence(struct session *session, uint32_t seat, enum presence presence);
void host_choose(struct session *session, uint32_t seat, const struct choice *choice);
void host_relay(struct session *session, const struct chat *chat);
void host_pause(struct session *session, uint32_t seat, bool pauses);

#define EACH_VISITOR(each, session)                                                                                    \
    for (struct visitor * (each) = (session)->host.visitors; (each) != (session)->host.visitors + LINK_PEERS; (each)++)

static inline uint32_t peer_of(const struct session *session, const struct visitor *visitor)
{
    return (uint32_t)(visitor - session->host.visitors);
}

static inline void visitor_become(const struct session *session, struct visitor *visitor, enum standing standing)
{
    visitor->standing = standing;
    visitor->since = session->awake;
}

// turns.c: the host's side of a match.
void turns_begin(struct session *session, uint32_t humans);
void turns_hear_progress(struct session *session, struct visitor *visitor, const struct progress *progress);
void turns_update(struct session *session);
void turns_send(struct session *session, struct visitor *visitor);
bool turns_order(struct session *session, const uint8_t *commands, size_t size);
bool turns_seal(struct session *session, struct journal *commands);

// guest.c
bool guest_init(struct session *session, fyrd_error *error);
void guest_hear(struct session *session, const struct link_event *event);
void guest_update(struct session *session);
void guest_flush(struct session *session);
void guest_begin(struct session *session, uint32_t tick);
fixed guest_pace(const struct session *session);
bool guest_turn(struct session *session, struct journal *commands);
void guest_part(struct session *session, enum farewell farewell);

#endif
