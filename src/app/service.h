// What attends a run besides the match and its picture. Each is a row of the table in services.c.
#ifndef FYRD_APP_SERVICE_H
#define FYRD_APP_SERVICE_H

#include <fyrd/error.h>

#include "engine/core/input.h"
#include "engine/gfx/draw_list.h"

struct app;

// Any may be NULL. They are called in the order of the table, and `close` and `match_ending` in reverse. Those two are
// called even if this service's turn to begin never came. Between match_begun and match_ending, none may allocate.
struct service {
    // Before the first match and the window are made. It may change `app->plan`.
    bool (*open)(struct app *app, fyrd_error *error);
    void (*close)(struct app *app);

    // Round each match but the backdrop. The screen shows it meanwhile, unless the run is headless.
    bool (*match_begun)(struct app *app, fyrd_error *error);
    void (*match_ending)(struct app *app);

    // It may rewrite `match->orders`, the humans' commands. False holds the tick back, to be offered again later.
    bool (*before_tick)(struct app *app);
    void (*after_tick)(struct app *app); // `match->given` is all that the tick was given

    // In the menus too; and a headless run has a frame for each try at a tick. Returning false ends the run.
    bool (*before_frame)(struct app *app, fyrd_error *error); // after the input. It may change `app->wishes`
    bool (*after_frame)(struct app *app, fyrd_error *error);

    // Only with a picture.
    bool (*input)(struct app *app, const struct input *input); // true: nobody else gets it
    void (*draw)(struct app *app, struct draw_list *list);     // over the HUD, and under the menus

    // At a normal end, before the reports.
    bool (*finish)(struct app *app, fyrd_error *error);
};

// Each calls that member of every service, and those that can fail stop at the first that does.
bool services_open(struct app *app, fyrd_error *error);
void services_close(struct app *app);
bool services_match_begun(struct app *app, fyrd_error *error);
void services_match_ending(struct app *app);
bool services_before_tick(struct app *app);
void services_after_tick(struct app *app);
bool services_before_frame(struct app *app, fyrd_error *error);
bool services_after_frame(struct app *app, fyrd_error *error);
bool services_input(struct app *app, const struct input *input);
void services_draw(struct app *app, struct draw_list *list);
bool services_finish(struct app *app, fyrd_error *error); // this one goes on, and `error` is the first's

#endif
