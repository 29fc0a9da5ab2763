// What the pages of a network match remember.
#ifndef FYRD_GAME_MENU_COMPANY_LOCAL_H
#define FYRD_GAME_MENU_COMPANY_LOCAL_H

#include "game/menu/company.h"
#include "game/net/password.h"
#include "game/net/udp.h"

enum { COMPANY_LINES = 16 };

struct company {
    const struct lobby *lobby; // or NULL
    uint16_t port;
    struct company_wishes wishes;
    char listen[HOST_NAME_SIZE], address[HOST_NAME_SIZE], password[PASSWORD_SIZE];
    char typed[SAYING_SIZE];
    bool to_team;
    bool may_rejoin; // the notice that is shown offers it
    bool rejoins;    // once the match that was left has gone
    uint64_t waiting_since;
    struct company_line {
        struct phrase phrase;
        uint32_t colour;
    } lines[COMPANY_LINES]; // line number n is at n % COMPANY_LINES
    uint32_t line_count;
};

// Whether the present page was opened in order to host.
bool company_is_hosting(const struct menu *menu);

// Whether this player hosts a match that others are still playing.
bool company_is_needed(const struct menu *menu);

void company_foot_note(const struct menu *menu, const char *text); // between the buttons of a full page

bool company_chat_field(struct menu *menu, struct rect rect, bool to_team); // true for Enter, which sends the line

#endif
