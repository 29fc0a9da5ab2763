// A session in the frame loop: the lobby, the orders out, the turns in, and the parting.
#include "app/network.h"

#include <stdlib.h>

#include "app/network_local.h"
#include "engine/core/error.h"
#include "platform/process.h"

enum { DEFAULT_HUMANS = 2, IDLE_MILLISECONDS = 4, MOST_PARTING = 2500000, WATCHED_HASTE = 16 * FIXED_ONE };

static uint64_t microseconds(const struct app *app)
{
    return clock_now(app->def.clock) / 1000;
}

static bool is_over(const struct network *network)
{
    return network->lobby->phase == PHASE_OVER;
}

static bool is_shared(const struct app *app)
{
    return app->network && app->network->is_playing;
}

static void idle(struct app *app, uint32_t milliseconds)
{
    session_flush(app->network->session);
    udp_wait(app->network->link, milliseconds);
    session_update(app->network->session, microseconds(app));
}

// Opening and closing ------------------------------------------------------------------------------------------------

// A headless run has no lobby to show, and no match until it is over.
static bool wait_for_match(struct app *app, fyrd_error *error)
{
    struct network *network = app->network;
    while (!network_is_due(network, &app->plan)) {
        if (is_over(network))
            return network_explain_end(network, error);
        if (process_stop_asked() && !network->lobby->is_host)
            return error_set(error, FYRD_ERROR_INVALID, "--join: stopped before the match began");
        network->wants_start = process_stop_asked();
        idle(app, 10);
    }
    return true;
}

static const char *given_password(const struct options *options)
{
    return options->password ? options->password : getenv("FYRD_PASSWORD");
}

static bool network_open(struct app *app, fyrd_error *error)
{
    const struct options *options = app->def.options;
    if (!options->host && !options->join)
        return true;
    const char *password = given_password(options);
    uint32_t humans = options->humans == NOT_GIVEN ? DEFAULT_HUMANS : (uint32_t)options->humans;
    if (!(options->host ? network_host(app, &app->plan, humans, options->host, password, error)
                        : network_join(app, options->join, password, error)))
        return false;
    const struct network *network = app->network;
    session_set_speed(network->session, app->speed);
    if (options->host)
        fprintf(stderr, "fyrd: hosting on %s%s%u; the match starts with %u %s\n", network->endpoint.host,
                network->endpoint.host[0] ? ":" : "port ", udp_port(network->link), humans,
                humans == 1 ? "human" : "humans");
    if (options->headless)
        return wait_for_match(app, error);
    app->plan = front_backdrop(app);
    return true;
}

static void leave(struct network *network)
{
    session_leave(network->session);
    network->is_playing = false;
    network->has_left = true;
}

// Waits, so that the guests get the last turns and everyone hears why it ended. A clock that a test drives stands
// still.
static void network_close(struct app *app)
{
    struct network *network = app->network;
    if (!network)
        return;
    leave(network);
    while (app->def.clock == &system_clock && !is_over(network))
        idle(app, IDLE_MILLISECONDS);
    for (uint64_t end = microseconds(app) + MOST_PARTING;
         app->def.clock == &system_clock && udp_is_parting(network->link) && microseconds(app) < end;)
        idle(app, IDLE_MILLISECONDS);
    session_flush(network->session);
    network_drop(app);
}

static bool match_begun(struct app *app, fyrd_error *error)
{
    struct network *network = app->network;
    struct match *match = app->match;
    if (!network || network->has_left)
        return true;
    if (!match->plan.shared_seat) {
        leave(network);
        return true;
    }
    struct stake *stake = stake_create(match->arena, match->world, match->store, error);
    if (!stake)
        return false;
    session_begin(network->session, stake, match->world->tick, stake_humans(match->world));
    network->is_playing = true;
    network->speed_before = app->speed;
    network->counted = microseconds(app);
    app->ticks_left = app->def.options->ticks;
    if (app->screen.ui)
        ui_share(app->screen.ui, network->lobby);
    return true;
}

static void match_ending(struct app *app)
{
    if (!is_shared(app))
        return;
    app->speed = app->network->speed_before;
    leave(app->network);
    if (app->screen.menu)
        company_show(app->screen.menu, NULL, 0);
}

// With the host gone the match goes on here, and the computer has the other seats.
static void go_on_alone(struct app *app)
{
    struct match *match = app->match;
    const struct lobby *lobby = app->network->lobby;
    for (uint32_t seats = stake_humans(match->world) ^ 1U << lobby->seat; seats; seats &= seats - 1) {
        uint8_t seat = (uint8_t)__builtin_ctz(seats);
        journal_write(&match->orders,
                      &(struct command){.tick = match->world->tick,
                                        .kind = COMMAND_CONTROL,
                                        .seat = seat,
                                        .option = seat == lobby->seat ? CONTROL_HUMAN : CONTROL_COMPUTER});
    }
    ui_share(app->screen.ui, NULL);
    match_ending(app);
}

// Frames -------------------------------------------------------------------------------------------------------------

static void serve_menu(struct app *app)
{
    struct menu *menu = app->screen.menu;
    struct company_wishes wishes = company_take_wishes(menu);
    fyrd_error error;
    if (wishes.host ? !network_host(app, wishes.host, 0, wishes.address, wishes.password, &error)
                    : wishes.join && !network_join(app, wishes.address, wishes.password, &error))
        menu_report(menu, error.message);
    struct network *network = app->network;
    if (!network || network->has_left)
        return;
    if (!network->is_shown) {
        if (app->def.options->join && !wishes.join && !wishes.host)
            company_remember(menu, app->def.options->join, given_password(app->def.options));
        company_show(menu, network->lobby, udp_port(network->link));
        menu_open(menu, PAGE_LOBBY);
        network->is_shown = true;
    }
    if (wishes.chooses)
        session_choose(network->session, &wishes.choice);
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        if ((wishes.opens | wishes.closes) >> seat & 1)
            session_offer_seat(network->session, seat, wishes.opens >> seat & 1);
    session_say(network->session, wishes.saying, wishes.to_team);
    if (wishes.pause || app->wishes.pause)
        session_pause(network->session, network->lobby->status.paused_by == NO_SEAT);
    network->wants_start |= wishes.start;
    if (wishes.leave) {
        leave(network);
        company_show(menu, NULL, 0);
    }
}

static void send_orders(struct app *app)
{
    struct journal *orders = &app->match->orders;
    if (orders->size && !session_order(app->network->session, orders->bytes, orders->size) && app->screen.ui)
        ui_lose_orders(app->screen.ui);
    journal_clear(orders);
}

static bool before_frame(struct app *app, fyrd_error *error)
{
    (void)error;
    if (app->def.options->headless)
        return true;
    serve_menu(app);
    struct network *network = app->network;
    if (!network)
        return true;
    session_update(network->session, microseconds(app));
    // The backdrop must not use up --ticks.
    if (!app->is_attended && app->ticks_left != NOT_GIVEN)
        app->wishes.speed = 0;
    if (!network->is_playing)
        return true;
    if (app->wishes.speed)
        session_set_speed(network->session, app->wishes.speed);
    // Neither a menu nor a save stops a match that others are playing.
    app->wishes.speed = min_i32(session_pace(network->session), WATCHED_HASTE);
    app->wishes.quick_load = false;
    return true;
}

// Returns how many milliseconds it is until a tick is due.
static uint32_t count_time(struct app *app)
{
    struct network *network = app->network;
    uint64_t now = microseconds(app), elapsed = now - network->counted;
    fixed pace = session_pace(network->session);
    network->counted = now;
    network->owed += (elapsed < PACE_LONGEST_FRAME ? elapsed : PACE_LONGEST_FRAME) * (uint64_t)pace >> FIXED_BITS;
    network->owed = network->owed < PACE_LONGEST_FRAME ? network->owed : PACE_LONGEST_FRAME;
    if (pace == PACE_UNLIMITED)
        network->owed = TICK_MICROSECONDS;
    return network->owed >= TICK_MICROSECONDS ? 0 : (uint32_t)(TICK_MICROSECONDS - network->owed) / 1000 + 1;
}

static bool wait_for_turn(struct app *app)
{
    struct network *network = app->network;
    session_update(network->session, microseconds(app));
    while (!is_over(network) && !process_stop_asked()) {
        uint32_t wait = count_time(app);
        if (!wait && session_turn(network->session, &app->match->orders)) {
            network->owed -= TICK_MICROSECONDS;
            return true;
        }
        network->owed = wait ? network->owed : TICK_MICROSECONDS;
        idle(app, wait ? min_u32(wait, IDLE_MILLISECONDS) : 1);
    }
    return false;
}

static bool before_tick(struct app *app)
{
    if (!is_shared(app))
        return true;
    send_orders(app);
    return app->def.options->headless ? wait_for_turn(app) : session_turn(app->network->session, &app->match->orders);
}

static bool begin_if_due(struct app *app, fyrd_error *error)
{
    fyrd_error reason;
    if (!network_is_due(app->network, &app->plan) || app_start_match(app, &app->plan, &reason))
        return true;
    if (!app->match)
        return error_set(error, reason.code, "%s", reason.message);
    leave(app->network);
    company_part(app->screen.menu, FAREWELL_LEFT);
    menu_report(app->screen.menu, reason.message);
    return true;
}

static bool after_frame(struct app *app, fyrd_error *error)
{
    struct network *network = app->network;
    if (!network)
        return true;
    if (network->is_playing)
        send_orders(app);
    session_flush(network->session);
    if (!is_over(network))
        return app->done || begin_if_due(app, error);
    enum farewell farewell = network->lobby->farewell;
    if (app->def.options->headless) {
        app->done = true;
        return farewell == FAREWELL_ENDED || !app->ticks_left || !match_goes_on(app->match) ||
               network_explain_end(network, error);
    }
    if (!network->has_left) {
        bool is_settled = network->is_playing && !match_goes_on(app->match);
        if (network->is_playing)
            go_on_alone(app);
        network->has_left = true;
        company_part(app->screen.menu, is_settled ? FAREWELL_LEFT : farewell);
    }
    if (!udp_is_parting(network->link))
        network_drop(app);
    return true;
}

static bool take_input(struct app *app, const struct input *input)
{
    if (!is_shared(app) || input->kind != INPUT_KEY_DOWN || input->key != KEY_ENTER || input->modifiers & MODIFIER_ALT)
        return false;
    company_open_chat(app->screen.menu, input->modifiers & MODIFIER_SHIFT);
    return true;
}

static void draw(struct app *app, struct draw_list *list)
{
    if (is_shared(app) && app->network->is_shown)
        company_draw(app->screen.menu, list, app->screen.size);
}

const struct service network_service = {.open = network_open,
                                        .close = network_close,
                                        .match_begun = match_begun,
                                        .match_ending = match_ending,
                                        .before_tick = before_tick,
                                        .before_frame = before_frame,
                                        .after_frame = after_frame,
                                        .input = take_input,
                                        .draw = draw};
