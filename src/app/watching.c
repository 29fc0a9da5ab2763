// The service that plays a replay.
#include "app/watching.h"

#include "app/app.h"
#include "app/keeping.h"
#include "engine/core/error.h"
#include "platform/process.h"

// Of one match, in its arena.
struct watching {
    struct replay_bar bar;
    struct press press;
    fixed speed_before; // the run's, which the replay's must not become
    uint32_t next_line; // of chat
    bool has_told_of_straying;
    fyrd_error failure;
};

static void warn(const struct app *app, const char *what)
{
    fyrd_error line;
    error_write(&line, FYRD_OK, "'%s' %s", app->match->plan.path, what);
    fprintf(stderr, "fyrd: warning: %s\n", line.message);
}

static void advance(struct app *app)
{
    app->match->is_spoiled |= !replay_advance(app->match->replay, &app->watching->failure);
}

static bool check_sound(struct app *app, fyrd_error *error)
{
    const fyrd_error *failure = &app->watching->failure;
    return !app->match->is_spoiled ||
           error_set(error, failure->code, "cannot play '%s': %s", app->match->plan.path, failure->message);
}

// Seeking ------------------------------------------------------------------------------------------------------------

static void begin_seeking(struct app *app, uint32_t tick)
{
    struct replay_bar *bar = &app->watching->bar;
    struct replay *replay = app->match->replay;
    bar->goal = min_u32(max_u32(tick, replay->first_tick), replay->last_tick);
    bar->is_seeking = true;
    app->match->is_spoiled = !replay_seek(replay, bar->goal, &app->watching->failure);
}

// A frame's share of the ticks from the keyframe to the goal; or with `whole`, all of them.
static void go_on_seeking(struct app *app, bool whole)
{
    struct watching *watching = app->watching;
    struct match *match = app->match;
    uint64_t end = clock_now(match->clock) + PACE_TICK_BUDGET * 1000ULL;
    while (!match->is_spoiled && match->world->tick < watching->bar.goal && !replay_has_ended(match->replay)) {
        if (process_stop_asked() || (!whole && clock_now(match->clock) >= end))
            return;
        match_tick(match);
        advance(app);
    }
    watching->bar.is_seeking = false;
    watching->next_line = 0;
    while (watching->next_line < match->replay->chat_count &&
           match->replay->chat[watching->next_line].tick < match->world->tick)
        watching->next_line++;
}

// The service --------------------------------------------------------------------------------------------------------

static bool match_begun(struct app *app, fyrd_error *error)
{
    struct match *match = app->match;
    const struct replay *replay = match->replay;
    if (!replay)
        return true;
    struct watching *watching = app->watching = FYRD_PUSH(match->arena, struct watching, 1);
    if (!watching || !press_reserve(&watching->press, match->store, match->arena, NULL))
        return error_set(error, FYRD_ERROR_MEMORY, "not enough memory for the match");
    watching->speed_before = app->speed;
    replay_bar_init(&watching->bar, replay, app->speed);
    if (replay->is_cut_short)
        warn(app, "is cut short, and plays as far as it is whole");
    if (replay->is_foreign)
        warn(app, "was recorded by another version of the simulation: its keyframes, chat and result are exact, and "
                  "the rest is approximate");
    if (app->def.options->seek != NOT_GIVEN && app->matches_kept == 1) {
        begin_seeking(app, (uint32_t)app->def.options->seek);
        go_on_seeking(app, true);
    }
    if (app->screen.ui && !match->is_spoiled) {
        const struct view_frame frame = ui_view_frame(app->screen.ui);
        ui_watch(app->screen.ui, store_seat(match->store) ? store_seat(match->store) - 1 : frame.seat, frame.revealed);
    }
    return check_sound(app, error);
}

static void match_ending(struct app *app)
{
    if (app->watching)
        app->speed = app->watching->speed_before;
    app->watching = NULL;
}

static void after_tick(struct app *app)
{
    if (app->watching)
        advance(app);
}

// By way of a save, so that the match that follows is like any other: it is recorded, and can be started again.
static void take_over(struct app *app)
{
    fyrd_error error;
    struct bytes save = keeping_pack(app, &app->match->replay->played, &app->watching->press, &error);
    if (save.size)
        app_request(
            app, &(struct match_plan){.kind = MATCH_SAVE, .stored = save, .taken_seat = app->watching->bar.seat + 1});
    else
        menu_report(app->screen.menu, error.message);
}

static void show_chat(struct app *app)
{
    const struct replay *replay = app->match->replay;
    for (uint32_t *next = &app->watching->next_line;
         *next < replay->chat_count && replay->chat[*next].tick <= app->match->world->tick; ++*next) {
        char line[SPEAKER_SIZE + CHAT_SIZE + 2];
        snprintf(line, sizeof line, "%s: %s", replay->chat[*next].speaker, replay->chat[*next].text);
        ui_tell(app->screen.ui, line);
    }
}

// The interface has ways of its own to change it.
static void follow_view(struct app *app)
{
    const struct view_frame frame = ui_view_frame(app->screen.ui);
    app->watching->bar.seat = frame.seat;
    app->watching->bar.is_revealed = frame.revealed;
}

static void serve_bar(struct app *app)
{
    struct replay_bar *bar = &app->watching->bar;
    struct replay_wishes wishes = replay_bar_take_wishes(bar);
    if (wishes.pause)
        ui_press_hotkey(app->screen.ui, HOTKEY_PAUSE);
    if (!wishes.view)
        follow_view(app);
    if (wishes.seek)
        begin_seeking(app, wishes.tick);
    bool has_jumped = bar->is_seeking;
    if (bar->is_seeking)
        go_on_seeking(app, app->def.options->ticks_per_frame != NOT_GIVEN);
    if (app->match->is_spoiled)
        return;
    if (wishes.view || has_jumped)
        ui_watch(app->screen.ui, bar->seat, bar->is_revealed);
    if (!bar->is_seeking)
        show_chat(app);
    if (wishes.take_over)
        take_over(app);
    const struct rect rect = replay_bar_place(bar, app->screen.menu, app->screen.size);
    ui_leave_room(app->screen.ui, rect.y + rect.height);
    bar->is_paused = !app->wishes.speed;
    app->wishes.speed = bar->is_paused || bar->is_seeking ? 0 : replay_bar_speed(bar);
}

static bool before_frame(struct app *app, fyrd_error *error)
{
    if (app->watching && app->screen.ui)
        serve_bar(app);
    return !app->watching || check_sound(app, error);
}

static bool after_frame(struct app *app, fyrd_error *error)
{
    const struct replay *replay = app->match->replay;
    if (!app->watching)
        return true;
    if (replay->strayed_tick && !replay->is_foreign && !app->watching->has_told_of_straying) {
        char what[160];
        snprintf(what, sizeof what,
                 "did not play as it was recorded, up to tick %u: between its keyframes it is approximate",
                 replay->strayed_tick);
        warn(app, what);
        app->watching->has_told_of_straying = true;
    }
    return check_sound(app, error);
}

static bool shows_bar(const struct app *app)
{
    return app->watching && menu_page(app->screen.menu) == PAGE_NONE && !ui_shows_dialog(app->screen.ui);
}

const struct replay_bar *watching_bar(const struct app *app)
{
    return shows_bar(app) ? &app->watching->bar : NULL;
}

static bool take_input(struct app *app, const struct input *input)
{
    return shows_bar(app) && replay_bar_input(&app->watching->bar, app->screen.menu, app->screen.size, input);
}

static void draw(struct app *app, struct draw_list *list)
{
    if (shows_bar(app))
        replay_bar_draw(&app->watching->bar, app->screen.menu, app->screen.size, list);
}

const struct service watching_service = {.match_begun = match_begun,
                                         .match_ending = match_ending,
                                         .after_tick = after_tick,
                                         .before_frame = before_frame,
                                         .after_frame = after_frame,
                                         .input = take_input,
                                         .draw = draw};
