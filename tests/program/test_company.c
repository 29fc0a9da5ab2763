// A network match as a player meets it: the pages, the keys and the frame loop, over UDP on loopback. The other player
// is a bare session with a match of its own.
#include "support/player.h"

#include <string.h>
#include <unistd.h>

#include "allocations.h"
#include "app/network_local.h"
#include "game/menu/menu_local.h"
#include "game/store/sitting.h"
#include "game/ui/ui_local.h"

#define MENU "--screen main --resolution 640x360 --ticks-per-frame 1 --no-record"

struct other {
    struct game *game;
    struct net_link *link;
    struct session *session;
    const struct lobby *lobby;
    struct sitting *sitting;
    char heard[SAYING_SIZE];
};

static void hear(void *other, const struct net_notice *notice)
{
    if (notice->kind == NOTICE_CHAT)
        snprintf(((struct other *)other)->heard, SAYING_SIZE, "%s", notice->text);
}

static struct game *open_page(void **state)
{
    struct game *game = game_start(*state, MENU);
    game->app->def.has_network = true;
    game->app->screen.menu->game.side = 80;
    game_run(game, 1);
    player_click(game, "Multiplayer");
    send_text("Edda");
    player_press(game, SDL_SCANCODE_TAB);
    send_text("mead");
    return game;
}

// With a lobby it hosts, and otherwise it joins the game.
static void open_other(struct other *other, struct game *game, const struct lobby *lobby)
{
    *other = (struct other){.game = game};
    const struct endpoint endpoint = {"127.0.0.1", lobby ? 0 : udp_port(game->app->network->link)};
    other->link = udp_open(game->fixture->heap, &endpoint, lobby != NULL, NULL);
    struct session_def def = {game->fixture->arena, other->link,  stake_build(), .name = "Wulf %s $1",
                              .password = "mead",   .tell = hear, .user = other, .snapshot_bytes = 1 << 20};
    require(other->link && stake_rules(&(struct data_sources){.base = DATA_FOLDER}, def.arena, &def.rules, NULL));
    other->session = lobby ? session_host(&def, lobby, NULL) : session_join(&def, NULL);
    require(other->session);
    other->lobby = session_lobby(other->session);
}

static void begin_other(struct other *other, struct sitting *sitting)
{
    require(sitting);
    other->sitting = sitting;
    struct stake *stake = stake_create(sitting->arena, sitting->world, sitting->match.store, NULL);
    require(stake);
    session_begin(other->session, stake, sitting->world->tick, stake_humans(sitting->world));
}

static void run_both(struct other *other)
{
    other->game->now += 16000000;
    game_run(other->game, 1);
    session_update(other->session, other->game->now / 1000);
    if (session_arrival(other->session).size)
        begin_other(other, sitting_load(other->game->fixture->heap, session_arrival(other->session),
                                        (struct load_def){0}, NULL));
    struct sitting *sitting = other->sitting;
    if (sitting && session_turn(other->session, &sitting->commands)) {
        ai_think(sitting->match.ai, sitting->world, &sitting->commands);
        world_tick(sitting->world, sitting->commands.bytes, sitting->commands.size);
    }
    session_flush(other->session);
}

// The system delivers a datagram on no clock that the test can move.
#define RUN_UNTIL(other, condition)                                                                                    \
    for (uint32_t frames = 0; !(condition); frames++) {                                                                \
        require(frames < 2000);                                                                                        \
        usleep(frames < 100 ? 0 : 1000);                                                                               \
        run_both(other);                                                                                               \
    }

static bool has_line(const struct game *game, const char *text)
{
    const struct company *company = &game->app->screen.menu->company;
    return company->line_count &&
           strcmp(company->lines[(company->line_count - 1) % COMPANY_LINES].phrase.text, text) == 0;
}

static void pause_and_compare(struct other *other)
{
    player_press(other->game, SDL_SCANCODE_P);
    RUN_UNTIL(other,
              other->lobby->status.paused_by != NO_SEAT && game_world(other->game)->tick == other->sitting->world->tick)
    assert_int_equal(world_hash(game_world(other->game)), world_hash(other->sitting->world));
}

static void close_both(struct other *other)
{
    game_stop(other->game);
    udp_close(other->link);
    sitting_end(other->sitting);
}

static void a_match_is_hosted_from_the_menus(void **state)
{
    struct game *game = open_page(state);
    strcpy(game->app->screen.menu->company.listen, "127.0.0.1:0");
    player_click(game, "Host…");
    assert_null(game->app->network);
    player_click(game, "Open the lobby");
    assert_int_equal(game_page(game), PAGE_LOBBY);
    struct other guest;
    open_other(&guest, game, NULL);
    RUN_UNTIL(&guest, has_line(game, "Wulf %s $1 has joined") && guest.lobby->seats[0].presence)
    assert_string_equal(guest.lobby->seats[0].name, "Edda");
    assert_int_equal(guest.lobby->prospectus.side, 80);
    player_click(game, "Start");
    assert_int_equal(game_page(game), PAGE_LOBBY);
    session_choose(guest.session, &(struct choice){"marchers", 5, true});
    session_say(guest.session, "$2 %n", false);
    RUN_UNTIL(&guest, has_line(game, "Wulf %s $1: $2 %n"))
    player_click(game, "Start");
    RUN_UNTIL(&guest, guest.sitting && guest.sitting->world->tick > 2)
    const struct world *world = game_world(game);
    assert_string_equal(world->rules->effects.peoples[world->players[1].people - 1].key, "marchers");
    assert_int_equal(world->players[1].team + 1, 5);
    assert_string_equal(seat_name(game->app->screen.ui, 1), "Wulf %s $1");

    uint64_t allocations = allocations_so_far();
    int32_t food = world->players[0].stock[FOOD];
    player_press(game, SDL_SCANCODE_H);
    player_press(game, SDL_SCANCODE_Q);
    player_press(game, SDL_SCANCODE_RETURN);
    send_text("Good luck");
    player_press(game, SDL_SCANCODE_RETURN);
    RUN_UNTIL(&guest, strcmp(guest.heard, "Good luck") == 0 && guest.sitting->world->players[0].stock[FOOD] < food)
    // A menu does not stop it.
    player_press(game, SDL_SCANCODE_F10);
    RUN_UNTIL(&guest, world->tick > 100)
    player_click(game, "Main menu");
    assert_int_equal(game_page(game), PAGE_CONFIRM);
    player_click(game, "Back");
    player_click(game, "Resume");
    pause_and_compare(&guest);
    session_leave(guest.session);
    player_press(game, SDL_SCANCODE_P);
    RUN_UNTIL(&guest, world->players[1].control == CONTROL_COMPUTER)
    assert_int_equal(allocations_so_far(), allocations);
    close_both(&guest);
}

static void a_guest_who_is_cut_off_joins_again_and_outlasts_the_host(void **state)
{
    struct game *game = open_page(state);
    struct other host;
    open_other(&host, game, &(struct lobby){.seats = {{.presence = PRESENCE_OPEN}, {.presence = PRESENCE_OPEN}}});
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%u", udp_port(host.link));
    player_press(game, SDL_SCANCODE_TAB);
    send_text(address);
    player_click(game, "Join");
    RUN_UNTIL(&host, host.lobby->seats[1].presence == PRESENCE_HERE)
    begin_other(&host, sitting_start(game->fixture->heap, (struct setup_def){.side = 48, .seed = 1}));
    RUN_UNTIL(&host, game->app->screen.ui && game_world(game)->players[1].control == CONTROL_HUMAN)
    const struct view_frame frame = ui_view_frame(game->app->screen.ui);
    assert_true(frame.seat == 1 && !frame.revealed);
    assert_true(rect_holds((struct rect){0, 0, 640, 360},
                           game_pixel(game, game_position(game, game_find(game, "town_centre", 1, 0)))));

    for (uint64_t now = game->now; host.lobby->seats[1].presence == PRESENCE_HERE; game->now = now += 400000000)
        session_update(host.session, now / 1000);
    RUN_UNTIL(&host, game_page(game) == PAGE_NOTICE && host.sitting->world->players[1].control == CONTROL_COMPUTER)
    run_both(&host);
    player_click(game, "Join again");
    RUN_UNTIL(&host, host.sitting->world->players[1].control == CONTROL_HUMAN)
    pause_and_compare(&host);

    session_leave(host.session);
    RUN_UNTIL(&host, game_page(game) == PAGE_NOTICE)
    assert_contains(game->app->screen.menu->notice, "The host has left");
    run_both(&host);
    player_click(game, "Close");
    RUN_UNTIL(&host, game_world(game)->players[0].control == CONTROL_COMPUTER && !game->app->network)
    assert_int_equal(game_world(game)->players[1].control, CONTROL_HUMAN);
    close_both(&host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_match_is_hosted_from_the_menus),
        FIXTURE_TEST(a_guest_who_is_cut_off_joins_again_and_outlasts_the_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
