// The menus: every page that stands before a match, or over one.
//
// They read a const world, and ask the program for all that they want done. Over a match, they allocate nothing.
#ifndef FYRD_GAME_MENU_MENU_H
#define FYRD_GAME_MENU_MENU_H

#include "game/menu/captions.h"
#include "game/menu/hands.h"
#include "game/menu/plan.h"
#include "game/menu/settings.h"
#include "game/ui/ui.h"

enum page {
    PAGE_NONE,
#define PAGE(name, word, needs_match) PAGE_##name,
#include "game/menu/pages.def"
#undef PAGE
    PAGE_COUNT,
};

struct menu;

// All that it points to must outlive the menu.
struct menu_def {
    fyrd_heap *heap;
    const struct pack *pack;
    struct data_sources sources;
    const char *own_folder; // the player's, whose scenarios/ are listed too; or ""
    struct settings *settings;
    const struct key_caps *caps;
    struct point window; // until the first picture, since keys may come before it
    uint64_t seed;       // of the first map that it offers
};

// The match that the menus stand over.
struct menu_match {
    const struct world *world; // NULL: the backdrop
    const struct match_plan *plan;
    uint32_t seat;
    bool watches;
    bool is_recorded;
};

struct menu_wishes {
    const struct match_plan *plan; // to start, or NULL. It is good until the next input
    bool leave, resign, quit, clicked;
    const char *save_name; // to save the match under, or NULL. Answer with menu_close or menu_report
    bool review;           // end the recording of this match, and watch it
    bool keep_settings;    // the player has finished changing them
};

// Returns NULL, with the reason in `error`.
struct menu *menu_create(const struct menu_def *def, fyrd_error *error);
void menu_destroy(struct menu *menu); // NULL is allowed
const struct sheet *menu_sheet(const struct menu *menu);
struct text *menu_letters(const struct menu *menu); // which are on that sheet, for other panels to borrow

// For what the program draws beside the menus, in their look and their language.
struct pen menu_pen(const struct menu *menu, struct draw_list *list, struct point window);
const char *menu_caption(const struct menu *menu, enum caption caption);

// Closes every page. Over the backdrop, the main one opens.
void menu_show_match(struct menu *menu, const struct menu_match *match);

// Over the present page, which Esc goes back to.
void menu_open(struct menu *menu, enum page page);

// Back to the match, from any page.
void menu_close(struct menu *menu);

// Shows a failure, until the player dismisses it. After the second, the settings are never to be kept.
void menu_report(struct menu *menu, const char *message);
void menu_report_broken_settings(struct menu *menu, const char *message);

enum page menu_page(const struct menu *menu);
bool menu_is_typing(const struct menu *menu);
bool page_needs_match(enum page page);

// A frame is: menu_input for each event while a page is open, menu_take_wishes, the ticks, then menu_draw, which opens
// the result when the match is over for this player.
void menu_input(struct menu *menu, const struct input *input);
struct menu_wishes menu_take_wishes(struct menu *menu);
void menu_draw(struct menu *menu, struct draw_list *list, struct point window, uint32_t microseconds);

// The controller's cursor and its ring of commands. `ui` may be NULL.
void menu_draw_hands(struct menu *menu, struct draw_list *list, const struct hands *hands, struct ui *ui);

// Reads the menus' text only to report its mistakes.
void menu_check_text(struct data_reader *reader, const struct data_sources *sources);

#endif
