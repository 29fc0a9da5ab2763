// One run of the game: the frame loop, and the reports at its end.
#ifndef FYRD_APP_APP_H
#define FYRD_APP_APP_H

#include "app/front.h"
#include "app/screen.h"
#include "app/service.h"

// All that it points to must outlive the run.
struct app_def {
    fyrd_heap *heap;
    const struct options *options;
    const struct locations *locations;
    const struct clock *clock;
    FILE *output;
    bool has_network; // without it, no click in the menus can open a socket or look a name up
};

struct app {
    struct app_def def;
    struct jobs *jobs;
    struct settings settings;
    struct front front;
    struct match *match;  // in the menus, the backdrop
    struct screen screen; // it has no window in a headless run
    struct pace pace;
    struct meter meter;
    struct ui_wishes wishes; // of this frame

    struct match_plan plan; // of the match to come
    bool wants_match;
    bool is_attended; // the services have been told of this match

    uint64_t steps;             // of this match
    uint64_t allocations_first; // the count after its first step
    uint64_t allocations_last;
    int64_t frames_left, ticks_left; // or NOT_GIVEN
    fixed speed;                     // the last at which the match ran
    bool done;

    // The last match that was played, kept behind the menus if a report is to be made of it.
    struct retired {
        struct match *match;
        struct meter meter;
        uint64_t allocations;
    } retired;

    // The services' own.
    struct audio *audio;
    struct keeping *keeping;
    struct network *network;
    struct probing *probing;
    struct spikes *spikes;
    struct watching *watching;
    uint32_t matches_kept;
    fyrd_error keeping_error; // the first failure of --save or --record
    struct theatre *theatre;
    struct capture *capture;
    struct reload *reload;
};

// Loads the match, and opens the window unless the run is headless. Returns NULL, with the reason in `error`.
struct app *app_create(const struct app_def *def, fyrd_error *error);
void app_destroy(struct app *app); // NULL is allowed

// Runs one frame, or one tick if headless. Call it until `app->done`. After a match's first, it allocates nothing.
bool app_step(struct app *app, fyrd_error *error);

// Asks for another match in place of this one, at the end of the frame. If it cannot be made, this one goes on.
void app_request(struct app *app, const struct match_plan *plan);

// The same at once, for a service that wants to know why not. Only from after_frame. If the match was
// made and could not be shown, there is none, and the run must end: `app->match` is then NULL.
bool app_start_match(struct app *app, const struct match_plan *plan, fyrd_error *error);

// Writes every report that the flags ask for. If one fails the rest are still written, and `error` is the first's.
bool app_finish(struct app *app, fyrd_error *error);

#endif
