// What stands between the player and the match: the settings, the menus, and where each input goes.
#ifndef FYRD_APP_FRONT_H
#define FYRD_APP_FRONT_H

#include "game/menu/menu.h"

struct app;

struct front {
    struct hands hands;
    fyrd_error settings_error; // why the file could not be read
    bool fullscreen_setting;   // as last seen
};

// Reads the settings. A broken file is reported on standard error, and is no failure.
void front_open(struct app *app);

// Call it once the screen shows a match or the backdrop.
void front_show_match(struct app *app);

// Opens the page that --screen asks for, and reports broken settings there too.
void front_greet(struct app *app);

// Passes on all waiting input, sets `app->wishes`, and does what the menus ask.
void front_listen(struct app *app, uint32_t microseconds);

// Draws the menus, over all else.
void front_draw(struct app *app, struct draw_list *list, uint32_t microseconds);

// What goes on behind the main menu.
struct match_plan front_backdrop(const struct app *app);

#endif
