// The menus' side of a network match: what they are shown of it, and what they ask.
#ifndef FYRD_GAME_MENU_COMPANY_H
#define FYRD_GAME_MENU_COMPANY_H

#include "game/menu/menu.h"
#include "game/net/session.h"

// The text is good until the next input.
struct company_wishes {
    const struct match_plan *host; // or NULL
    bool join, leave, start, pause;
    const char *address, *password; // to host or join with

    bool chooses;
    struct choice choice;
    uint32_t opens, closes; // a bit for each seat
    char saying[SAYING_SIZE];
    bool to_team;
};

// `lobby` is read afresh in every frame, and is NULL when there is no session. `port` is the host's.
void company_show(struct menu *menu, const struct lobby *lobby, uint16_t port);
void company_remember(struct menu *menu, const char *address, const char *password); // as if they had been typed
struct company_wishes company_take_wishes(struct menu *menu);

// Puts a notice into words, and keeps it among the lobby's lines.
struct phrase company_tell(struct menu *menu, const struct net_notice *notice);

// Closes the lobby, and unless the player left of their own will, says why.
void company_part(struct menu *menu, enum farewell farewell);

void company_open_chat(struct menu *menu, bool to_team);

// Over a match: who has paused it, or whom it waits for.
void company_draw(struct menu *menu, struct draw_list *list, struct point window);

#endif
