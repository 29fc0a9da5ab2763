// Routing input, and carrying out the menus' wishes.
#include "app/app.h"

#include <string.h>

#include "app/keeping.h"
#include "engine/core/files.h"
#include "game/sound/cue.h"
#include "platform/events.h"

struct path {
    char text[LOCATION_SIZE + 32];
};

static struct path settings_path(const struct app *app)
{
    struct path path;
    snprintf(path.text, sizeof path.text, "%s/settings.txt", app->def.locations->config);
    return path;
}

void front_open(struct app *app)
{
    fyrd_error *error = &app->front.settings_error;
    app->settings = settings_default();
    fyrd_arena *scratch = app->def.locations->config[0]
                              ? fyrd_arena_create(&(fyrd_arena_def){.heap = app->def.heap, .grows = true}, error)
                              : NULL;
    if (scratch)
        settings_read(&app->settings, settings_path(app).text, scratch, error);
    fyrd_arena_destroy(scratch);
    if (error->code)
        fprintf(stderr, "fyrd: warning: %s; the file is left as it is, and the default settings are used\n",
                error->message);
    app->front.fullscreen_setting = app->settings.fullscreen;
}

static void keep_settings(struct app *app)
{
    fyrd_error error;
    const char *folder = app->def.locations->config;
    if (folder[0] && !(folders_make(folder, &error) && settings_write(&app->settings, settings_path(app).text, &error)))
        menu_report(app->screen.menu, error.message);
}

struct match_plan front_backdrop(const struct app *app)
{
    struct match_plan plan = {.kind = MATCH_BACKDROP, .seed = 1};
    snprintf(plan.path, sizeof plan.path, "%.4000s/backdrop.txt", app->def.locations->data);
    return plan;
}

void front_show_match(struct app *app)
{
    const struct match *match = app->match;
    struct menu_match shown = {.plan = &match->plan};
    if (app->screen.ui) {
        shown.world = match->world;
        shown.seat = ui_view_frame(app->screen.ui).seat;
        shown.watches =
            !match->plan.shared_seat && (match->replay || match->world->players[shown.seat].control != CONTROL_HUMAN);
        shown.is_recorded = keeping_will_record(app);
    }
    menu_show_match(app->screen.menu, &shown);
}

void front_greet(struct app *app)
{
    enum page page = (enum page)app->def.options->screen;
    if (page != PAGE_NONE && page != PAGE_MAIN)
        menu_open(app->screen.menu, page);
    if (!app->front.settings_error.code)
        return;
    menu_report_broken_settings(app->screen.menu, app->front.settings_error.message);
    if (app->screen.ui)
        ui_tell(app->screen.ui, app->front.settings_error.message);
}

static bool is_in_menu(const struct app *app)
{
    return menu_page(app->screen.menu) != PAGE_NONE;
}

static void toggle_fullscreen(struct app *app)
{
    app->settings.fullscreen = app->front.fullscreen_setting = !app->screen.fills;
    screen_set_fullscreen(&app->screen, app->settings.fullscreen);
}

// A hotkey that could be typed or bound is left to the menu.
static bool asks_for_fullscreen(const struct app *app, const struct input *input)
{
    bool is_hotkey = preferences_hotkey(&app->settings.preferences, input->key, input->modifiers) == HOTKEY_FULLSCREEN;
    return input->kind == INPUT_KEY_DOWN && menu_page(app->screen.menu) != PAGE_KEYS &&
           ((is_hotkey && input->key >= KEY_F1 && input->key <= KEY_F12) ||
            (input->key == KEY_ENTER && (input->modifiers & MODIFIER_ALT)));
}

// Returns true if the input that follows must wait for the next frame: it is for a menu or a match that is yet to open.
static bool route(struct app *app, const struct input *input)
{
    struct screen *screen = &app->screen;
    if (input->kind == INPUT_QUIT) {
        app->done = true;
    } else if (input->kind == INPUT_KEYS_CHANGED) {
        events_key_caps(&screen->caps);
    } else if (is_in_menu(app) && asks_for_fullscreen(app, input)) {
        toggle_fullscreen(app);
    } else if (is_in_menu(app)) {
        menu_input(screen->menu, input);
        return menu_page(screen->menu) == PAGE_LOADING;
    } else if (!services_input(app, input)) {
        ui_input(screen->ui, input);
        return input->kind == INPUT_KEY_DOWN &&
               (input->key == KEY_ESCAPE ||
                preferences_hotkey(&app->settings.preferences, input->key, input->modifiers) == HOTKEY_MENU);
    }
    return false;
}

static bool route_hands(struct app *app)
{
    bool must_wait = false;
    for (struct input input; hands_next(&app->front.hands, &input);)
        must_wait |= route(app, &input);
    return must_wait;
}

static void brief_hands(struct app *app)
{
    struct hands *hands = &app->front.hands;
    struct ui_command commands[UI_COMMANDS];
    hands->window = app->screen.size;
    hands->in_menu = is_in_menu(app);
    hands->spokes = hands->shows_ring && app->screen.ui ? ui_commands(app->screen.ui, commands) : 0;
}

static void poll_input(struct app *app, uint32_t microseconds)
{
    struct hands *hands = &app->front.hands;
    bool must_wait = false;
    for (struct input input; !must_wait && window_poll(app->screen.window, &input);) {
        brief_hands(app);
        struct hands_wishes wishes = hands_input(hands, &input);
        must_wait = route_hands(app) || wishes.hotkey == HOTKEY_MENU;
        if (wishes.hotkey != HOTKEY_COUNT)
            ui_press_hotkey(app->screen.ui, wishes.hotkey);
        if (wishes.spoke != NO_SPOKE && (uint32_t)wishes.spoke < hands->spokes)
            ui_press_command(app->screen.ui, (uint32_t)wishes.spoke);
    }
    brief_hands(app);
    hands_advance(hands, microseconds);
    route_hands(app);
}

static void resign(struct app *app)
{
    const struct command order = {
        .tick = app->match->world->tick, .kind = COMMAND_RESIGN, .seat = (uint8_t)ui_view_frame(app->screen.ui).seat};
    // Orders given in a pause may have filled the journal, and none of them matters now.
    if (!journal_write(&app->match->orders, &order)) {
        journal_clear(&app->match->orders);
        journal_write(&app->match->orders, &order);
    }
    if (!app->wishes.speed)
        ui_press_hotkey(app->screen.ui, HOTKEY_PAUSE);
}

static void serve_menu(struct app *app)
{
    struct menu_wishes wishes = menu_take_wishes(app->screen.menu);
    if (wishes.resign)
        resign(app);
    if (wishes.plan)
        app_request(app, wishes.plan);
    if (wishes.leave) {
        const struct match_plan backdrop = front_backdrop(app);
        app_request(app, &backdrop);
    }
    if (wishes.save_name)
        keeping_save_as(app, wishes.save_name);
    if (wishes.review)
        keeping_review(app);
    if (wishes.keep_settings)
        keep_settings(app);
    if (app->settings.fullscreen != app->front.fullscreen_setting)
        screen_set_fullscreen(&app->screen, app->front.fullscreen_setting = app->settings.fullscreen);
    app->wishes.quit |= wishes.quit;
    app->wishes.cues |= wishes.clicked ? CUE_CLICK : 0U;
}

void front_listen(struct app *app, uint32_t microseconds)
{
    struct screen *screen = &app->screen;
    poll_input(app, microseconds);
    app->wishes = screen->ui ? ui_take_wishes(screen->ui) : (struct ui_wishes){.speed = FIXED_ONE};
    if (app->wishes.toggle_fullscreen)
        toggle_fullscreen(app);
    if (app->wishes.menu && !is_in_menu(app))
        menu_open(screen->menu, PAGE_PAUSE);
    serve_menu(app);
    if (screen->ui && is_in_menu(app)) {
        // The keys and buttons that are down will come up in the menu.
        ui_input(screen->ui, &(struct input){.kind = INPUT_FOCUS_LOST});
        app->wishes.speed = 0;
    }
    window_set_typing(screen->window, menu_is_typing(screen->menu));
}

void front_draw(struct app *app, struct draw_list *list, uint32_t microseconds)
{
    menu_draw(app->screen.menu, list, app->screen.size, microseconds);
    menu_draw_hands(app->screen.menu, list, &app->front.hands, app->screen.ui);
}
