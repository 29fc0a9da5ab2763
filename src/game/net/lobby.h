// What a player may know of a session: who is in it, and how it stands. It is plain data, for the menus to show.
#ifndef FYRD_GAME_NET_LOBBY_H
#define FYRD_GAME_NET_LOBBY_H

#include "game/sim/terms.h"

// In bytes, with the NUL. All text is UTF-8 with no control character.
enum { NAME_SIZE = 32, PEOPLE_SIZE = 32, SAYING_SIZE = 200, SUBJECT_SIZE = 100, NO_SEAT = MAX_SEATS };

enum phase { PHASE_KNOCKING, PHASE_LOBBY, PHASE_MATCH, PHASE_OVER };

enum presence {
    PRESENCE_EMPTY,
    PRESENCE_COMPUTER,
    PRESENCE_OPEN,     // for a human. In a match, the computer plays it meanwhile
    PRESENCE_ARRIVING, // its player is loading the match
    PRESENCE_HERE,
    PRESENCE_COUNT,
};

// Why a connection ended. These numbers are the same in every version: add at the end.
enum farewell {
    FAREWELL_LOST, // it went silent
    FAREWELL_VERSION,
    FAREWELL_RULES,
    FAREWELL_PASSWORD,
    FAREWELL_FULL,
    FAREWELL_LEFT,
    FAREWELL_ENDED, // by the host
    FAREWELL_SLOW,
    FAREWELL_FLOOD,
    FAREWELL_GARBAGE,
    FAREWELL_DESYNC, // too often, or past mending
    FAREWELL_NO_ANSWER,
    FAREWELL_REMOVED, // by the host
    FAREWELL_COUNT,
};

struct choice {
    char people[PEOPLE_SIZE]; // its key, or ""
    uint8_t team;             // 1 to 8
    uint8_t is_ready;
};

struct lobby_seat {
    char name[NAME_SIZE]; // or ""
    struct choice choice;
    uint8_t presence; // enum presence
    uint8_t farewell; // enum farewell: of its last player, while it is open
};

struct status {
    uint32_t speed;    // fixed; 0: as fast as the machines allow
    uint8_t paused_by; // or NO_SEAT
    uint8_t waiting;   // a bit for each seat that holds the match up
    uint8_t delay;     // ticks from this player's order to its effect
    bool is_host_silent;
};

// What the match is, for a guest to see before it has the match itself.
struct prospectus {
    char subject[SUBJECT_SIZE]; // the key of its map, or the name of its file; or ""
    uint32_t side, population;  // 0: it has no economy
    uint8_t age;                // 0: this and the next two are not known
    uint8_t wealth, contest;    // enum wealth, enum contest
};

struct lobby {
    enum phase phase;
    enum farewell farewell; // once it is over
    bool is_host;
    bool may_choose; // a people and a team: they are not a scenario's or a save's
    uint8_t seat;    // this player's
    struct lobby_seat seats[MAX_SEATS];
    struct status status;
    struct prospectus prospectus;
};

static inline uint32_t lobby_seats_with(const struct lobby *lobby, enum presence presence)
{
    uint32_t seats = 0;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        seats |= (uint32_t)(lobby->seats[seat].presence == presence) << seat;
    return seats;
}

// Of the player in a seat, or of its last. NULL if there is none, or no lobby.
static inline const char *lobby_name(const struct lobby *lobby, uint32_t seat)
{
    return lobby && seat < MAX_SEATS && lobby->seats[seat].name[0] ? lobby->seats[seat].name : NULL;
}

#endif
