// The state of a network match, and what the files that attend it ask of each other.
#ifndef FYRD_APP_NETWORK_LOCAL_H
#define FYRD_APP_NETWORK_LOCAL_H

#include "app/app.h"
#include "game/menu/company.h"
#include "game/net/stake.h"
#include "game/net/udp.h"

struct network {
    fyrd_arena *arena; // holds this
    struct endpoint endpoint;
    struct net_link *link;
    struct session *session;
    const struct lobby *lobby;

    struct match_plan plan;                 // the host's
    char peoples[MAX_PEOPLES][PEOPLE_SIZE]; // that a player may choose
    bool starts_when_full, wants_start;
    bool is_shown;   // to the menus
    bool is_playing; // the app's match is the session's
    bool has_left;   // and it only waits for the others to hear so
    fixed speed_before;

    // For a headless run, which has no pace of its own. Microseconds.
    uint64_t owed, counted;
};

// network_open.c. On failure there is no `app->network`.
bool network_host(struct app *app, const struct match_plan *plan, uint32_t humans, const char *address,
                  const char *password, fyrd_error *error); // with 0 humans, every seat is open
bool network_join(struct app *app, const char *address, const char *password, fyrd_error *error);
void network_drop(struct app *app); // at once

// Whether the match can now be made, and if so its plan.
bool network_is_due(const struct network *network, struct match_plan *plan);

// network_news.c
void network_tell(void *user, const struct net_notice *notice);
bool network_explain_end(const struct network *network, fyrd_error *error); // returns false

#endif
