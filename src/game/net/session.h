// Lockstep. The host puts everyone's orders into one turn for each tick, and every machine runs the same turns.
//
// A session has no socket, clock or world of its own: it is given a link, the time and a stake. After it is made it
// allocates nothing. A frame is session_update, then session_turn before each tick, then session_flush.
#ifndef FYRD_GAME_NET_SESSION_H
#define FYRD_GAME_NET_SESSION_H

#include "game/net/link.h"
#include "game/net/message.h"
#include "game/sim/command.h"

enum { HASH_TICKS = 32, MOST_SNAPSHOT_BYTES = 128 << 20, PACE_UNLIMITED = INT32_MAX };

struct net_notice {
    enum {
        NOTICE_CAME,
        NOTICE_WENT, // the seat's `farewell` says why
        NOTICE_CHAT,
        NOTICE_TEAM_CHAT,
        NOTICE_DESYNC, // `text` says where the guest in `seat` differed at `tick`. It goes on from the host's state
    } kind;
    uint8_t seat;
    uint32_t tick;
    const char *text;
};

// The match, as far as a session need know it. An implementation has this as its first member.
struct stake {
    uint64_t (*hash)(struct stake *stake);
    struct bytes (*pack)(struct stake *stake); // good until the next call; empty if it fails

    // Says where the match differs from a packed one of the same tick, and then makes it that one.
    bool (*mend)(struct stake *stake, struct bytes packed, char report[REPORT_SIZE]);
};

// All that it points to must outlive the session, but for the text.
struct session_def {
    fyrd_arena *arena;
    struct net_link *link;
    uint64_t build, rules;       // a guest's must be the host's
    const char *name, *password; // either may be NULL
    bool hurries;                // nobody is watching: if that is so of everyone, the match runs as fast as it can
    void (*tell)(void *user, const struct net_notice *notice);
    void *user;
    size_t snapshot_bytes; // that a guest has room for; 0: MOST_SNAPSHOT_BYTES
};

struct session;

// The host takes `lobby->seat`, which must be open. Both return NULL, with the reason in `error`.
struct session *session_host(const struct session_def *def, const struct lobby *lobby, fyrd_error *error);
struct session *session_join(const struct session_def *def, fyrd_error *error);

const struct lobby *session_lobby(const struct session *session);

// Takes in what has arrived. `now` is in microseconds, from any start.
void session_update(struct session *session, uint64_t now);
void session_flush(struct session *session);

// What the player asks. The host may refuse one that comes too often.
void session_choose(struct session *session, const struct choice *choice);
void session_say(struct session *session, const char *text, bool to_team);
void session_pause(struct session *session, bool pauses);

// The host's alone.
void session_set_speed(struct session *session, fixed speed);
void session_offer_seat(struct session *session, uint32_t seat, bool is_open); // closing it puts its player out

// For a guest, the packed match once all of it has come, until session_begin. Otherwise it is empty.
struct bytes session_arrival(const struct session *session);

// The match has been made, and is at `tick`. For the host this ends the lobby; `humans` has a bit for each seat that is
// a human's in the match as it stands.
void session_begin(struct session *session, struct stake *stake, uint32_t tick, uint32_t humans);

// Sends the player's commands, for whichever tick the host can fit them in. Returns false, and sends none, if the
// player is giving more than a host would take.
bool session_order(struct session *session, const uint8_t *commands, size_t size);

// How fast to run, or PACE_UNLIMITED. A guest goes a little faster or slower to keep a few turns in hand.
fixed session_pace(const struct session *session);

// Replaces `commands` with the humans' for the coming tick, which must then be run. Returns false if it must wait.
bool session_turn(struct session *session, struct journal *commands);

// The match is no longer there. A host goes on sending until its guests have every turn: update it until it is over.
void session_leave(struct session *session);

#endif
