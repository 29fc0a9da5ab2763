// Saves and replays as a player meets them: the pages, quick saves and the replay's bar, through the real frame loop.
#include "support/player.h"

#include <string.h>
#include <unistd.h>

#include "allocations.h"
#include "app/keeping.h"
#include "app/watching.h"
#include "game/menu/menu_local.h"
#include "game/ui/ui_local.h"
#include "support/home.h"

#define SMALL " --resolution 640x360 "
#define TOWNS "--size 48 --ticks-per-frame 0" SMALL

enum { LENGTH = 3000, CHAT_TICK = 1000, SECONDS_15 = 938 };

static void play(struct game *game, uint32_t ticks)
{
    game->options.ticks_per_frame = ticks;
    game_run(game, 1);
    game->options.ticks_per_frame = 0;
}

static bool has(struct home *home, const char *name)
{
    return access(home_path(home, name), F_OK) == 0;
}

static bool is_told(const struct game *game, const char *text)
{
    const struct notices *notices = &game->app->screen.ui->notices;
    for (uint32_t i = 0; i < notices->count; i++)
        if (strstr(notices->lines[i].phrase.text, text))
            return true;
    return false;
}

// The saver's thread is on no clock that the test can move.
static void await_notice(struct game *game, const char *text)
{
    for (uint32_t tries = 0; !is_told(game, text); tries++) {
        require(tries < 60000);
        usleep(1000);
        game_run(game, 1);
    }
}

static void save_as(struct game *game, const char *name)
{
    player_press(game, SDL_SCANCODE_F10);
    player_click(game, "Save");
    if (*name)
        send_text(name);
    player_press(game, SDL_SCANCODE_RETURN);
}

static void saves_are_named_replaced_loaded_and_deleted_in_the_menus(void **state)
{
    struct home home = home_make();
    struct game *game = game_start_at(*state, TOWNS "--no-record", home.folder);
    play(game, 100);
    save_as(game, "");
    assert_true(has(&home, "saves/Save 1.fyrdsave") && game_page(game) == PAGE_NONE && is_told(game, "Save 1"));
    assert_int_equal(remove(home.file), 0);

    save_as(game, "100%s $1 é");
    play(game, 100);
    uint64_t hash = world_hash(game_world(game));
    save_as(game, "100%s $1 é");
    assert_int_equal(game_page(game), PAGE_ASK);
    player_click(game, "Replace");
    assert_true(is_told(game, "Saved as “100%s $1 é”"));
    play(game, 100);

    save_as(game, "../out");
    assert_int_equal(game_page(game), PAGE_NOTICE);
    assert_false(has(&home, "out.fyrdsave"));
    player_click(game, "Close");
    player_click(game, "Back");

    player_click(game, "Load");
    player_click(game, "Load");
    assert_int_equal(game_page(game), PAGE_ASK);
    player_click(game, "Load");
    assert_true(game_page(game) == PAGE_NONE && game_world(game)->tick == 200);
    assert_int_equal(world_hash(game_world(game)), hash);

    game_run(game, 1);
    player_press(game, SDL_SCANCODE_F10);
    player_click(game, "Load");
    player_click(game, "Delete");
    player_click(game, "Back");
    assert_true(has(&home, "saves/100%s $1 é.fyrdsave"));
    player_click(game, "Delete");
    player_click(game, "Delete");
    assert_true(!has(&home, "saves/100%s $1 é.fyrdsave") && game->app->screen.menu->stored.shelf->count == 0);
    game_stop(game);
    home_remove(&home);
}

static void a_save_that_fails_to_be_written_or_read_costs_the_match_nothing(void **state)
{
    struct home home = home_make();
    home_write(&home, "saves", "a file, where the folder should be");
    struct game *game = game_start_at(*state, TOWNS "--no-record", home.folder);
    play(game, 50);
    player_press(game, SDL_SCANCODE_F5);
    await_notice(game, "cannot write");
    save_as(game, "mine");
    assert_contains(game->app->screen.menu->notice, "cannot write");
    player_click(game, "Close");
    assert_string_equal(game->app->screen.menu->stored.typed, "mine");
    menu_close(game->app->screen.menu);

    require(remove(home.file) == 0 && folders_make(home.file, NULL));
    home_write(&home, "saves/quick save.fyrdsave", "FYRDSA");
    player_press(game, SDL_SCANCODE_F9);
    game_run(game, 1);
    assert_contains(game->app->screen.menu->notice, "quick save.fyrdsave': it is cut short");
    player_click(game, "Close");
    play(game, 50);
    assert_int_equal(game_world(game)->tick, 100);
    game_stop(game);
    home_remove(&home);
}

static void quick_load_brings_back_the_match_and_the_camera(void **state)
{
    struct home home = home_make();
    struct game *game = game_start_at(*state, TOWNS "--no-record --look 30 9", home.folder);
    player_press(game, SDL_SCANCODE_F9);
    assert_true(is_told(game, "no quick save"));
    play(game, 100);
    uint64_t hash = world_hash(game_world(game));
    struct point pixel = game_pixel(game, (struct vec){30 * FIXED_ONE, 9 * FIXED_ONE});
    player_press(game, SDL_SCANCODE_F5);
    await_notice(game, "Quick save written");
    play(game, 100);
    player_press(game, SDL_SCANCODE_F9);
    assert_int_equal(world_hash(game_world(game)), hash);
    struct point now = game_pixel(game, (struct vec){30 * FIXED_ONE, 9 * FIXED_ONE});
    assert_true(abs_i32(now.x - pixel.x) <= 2 && abs_i32(now.y - pixel.y) <= 2);
    game_stop(game);
    home_remove(&home);
}

static void a_save_of_two_humans_goes_on_with_the_one_who_saved_it(void **state)
{
    struct home home = home_make();
    struct game *game = game_start_at(*state, TOWNS "--no-record", home.folder);
    game->app->match->world->players[1].control = CONTROL_HUMAN;
    game->app->screen.ui->chooser.seat = 1;
    player_press(game, SDL_SCANCODE_F5);
    await_notice(game, "Quick save written");
    player_press(game, SDL_SCANCODE_F9);
    assert_int_equal(game_world(game)->players[0].control, CONTROL_COMPUTER);
    assert_int_equal(ui_view_frame(game->app->screen.ui).seat, 1);
    game_stop(game);
    home_remove(&home);
}

static void a_save_opens_with_stand_ins_when_its_art_is_gone(void **state)
{
    struct home home = home_make();
    char flags[256];
    home_write(&home, "units.txt", "villager = { graphic = gone } town_centre = { projectile = gone_too }\n");
    snprintf(flags, sizeof flags, "--headless --size 48 --ticks 1 --no-record --mod %s --save %s/save", home.folder,
             home.folder);
    struct game *game = game_start(*state, flags);
    game_run_to_end(game);
    game_finish(game);
    game_stop(game);
    snprintf(flags, sizeof flags, "--load %s/save" SMALL, home.folder);
    game = game_start(*state, flags);
    game_run(game, 2);
    uint16_t graphic = 0;
    require(pack_find_graphic(game->app->screen.art.pack, "villager", &graphic, NULL));
    const struct rules *rules = game_world(game)->rules;
    assert_string_equal(rules->types[rules_find_type(rules, "villager")].graphic, "gone");
    assert_int_equal(view_graphic_of(game->app->screen.view, (uint32_t)rules_find_type(rules, "villager")), graphic);
    game_stop(game);
    home_remove(&home);
}

// Replays ------------------------------------------------------------------------------------------------------------

// Plays a match, and opens its automatic recording from the main menu. Gives the hash at 15 seconds.
static struct game *watch_a_match(void **state, const struct home *home, uint64_t *hash)
{
    struct game *game = game_start_at(*state, TOWNS, home->folder);
    play(game, SECONDS_15);
    *hash = world_hash(game_world(game));
    play(game, CHAT_TICK - SECONDS_15);
    keeping_record_chat(game->app, 1, "Edda", "100%s $1 ready");
    play(game, LENGTH - CHAT_TICK);
    player_press(game, SDL_SCANCODE_F10);
    player_click(game, "Main menu");
    player_click(game, "Main menu");
    game_run(game, 1);
    player_click(game, "Replays");
    player_click(game, "Watch");
    game_run(game, 1);
    require(watching_bar(game->app));
    return game;
}

static void click_bar(struct game *game, const char *label)
{
    send_click(SDL_BUTTON_LEFT, middle_of(bar_widget(game, label)));
    game_run(game, 2);
}

static void choose_last_on_bar(struct game *game, const char *label)
{
    click_bar(game, label);
    const struct rect list = watching_bar(game->app)->form.popup.rect;
    send_click(SDL_BUTTON_LEFT, (struct point){list.x + 5, list.y + list.height - 3});
    game_run(game, 2);
}

static void the_bar_seeks_both_ways_pauses_hurries_and_shows_chat(void **state)
{
    struct home home = home_make();
    uint64_t hash = 0;
    struct game *game = watch_a_match(state, &home, &hash);
    const struct world *world = game_world(game);
    const struct rect slider = bar_widget(game, "");
    send_click(SDL_BUTTON_LEFT, (struct point){slider.x + slider.width - 1, slider.y + 2});
    game_run(game, 2);
    assert_true(world->tick == LENGTH && !is_told(game, "Edda"));
    send_click(SDL_BUTTON_LEFT, (struct point){slider.x, slider.y + 2});
    game_run(game, 2);
    player_press(game, SDL_SCANCODE_RIGHTBRACKET);
    click_bar(game, "+15 s");
    click_bar(game, "−15 s");
    assert_int_equal(world_hash(world), hash);
    play(game, 100);
    game_run(game, 1);
    assert_true(is_told(game, "Edda: 100%s $1 ready"));

    click_bar(game, "Pause");
    uint32_t tick = world->tick;
    play(game, 100);
    assert_int_equal(world->tick, tick);
    choose_last_on_bar(game, "1×");
    click_bar(game, "Play");
    game->options.ticks_per_frame = NOT_GIVEN;
    game_run(game, 2);
    tick = world->tick;
    game_run(game, 12); // a tenth of a second
    assert_in_range(world->tick - tick, 99, 101);
    assert_true(replay_is_exact(game->app->match->replay));
    game_stop(game);
    home_remove(&home);
}

static void any_players_view_can_be_taken_and_then_their_seat(void **state)
{
    struct home home = home_make();
    uint64_t hash = 0;
    struct game *game = watch_a_match(state, &home, &hash);
    click_bar(game, "+15 s");
    choose_last_on_bar(game, watching_bar(game->app)->is_revealed ? "Whole map" : "Blue");
    struct view_frame frame = ui_view_frame(game->app->screen.ui);
    assert_true(frame.seat == 1 && !frame.revealed);
    int32_t villagers = game_world(game)->players[1].population;
    click_bar(game, "Take over Red");

    const struct world *world = game_world(game);
    assert_true(!game->app->match->replay && world->tick == SECONDS_15 && world->players[1].population == villagers);
    assert_true(world->players[0].control == CONTROL_COMPUTER && world->players[1].control == CONTROL_HUMAN);
    player_press(game, SDL_SCANCODE_F10);
    player_click(game, "Resign");
    player_click(game, "Resign");
    play(game, 100);
    assert_true(game_page(game) == PAGE_RESULT && world->winner == world->players[0].team);

    hash = world_hash(world);
    player_click(game, "Watch the replay");
    const struct replay *replay = game->app->match->replay;
    require(replay);
    assert_true(replay->first_tick == SECONDS_15 && !replay->is_cut_short);
    assert_int_equal(ui_view_frame(game->app->screen.ui).seat, 1);
    play(game, 100);
    assert_int_equal(world_hash(game_world(game)), hash);
    game_stop(game);
    home_remove(&home);
}

static void a_replay_of_another_version_says_that_it_is_approximate(void **state)
{
    struct home home = home_make();
    uint64_t hash = 0;
    struct game *game = watch_a_match(state, &home, &hash);
    game->app->match->replay->is_foreign = true;
    const struct replay_bar *bar = watching_bar(game->app);
    assert_null(replay_bar_note(bar, game->app->screen.menu));
    play(game, 10);
    assert_contains(replay_bar_note(bar, game->app->screen.menu), "Approximate");
    play(game, LENGTH);
    assert_contains(replay_bar_note(bar, game->app->screen.menu), "ends here");
    game_stop(game);
    home_remove(&home);
}

static void a_recording_that_is_given_a_name_is_no_longer_automatic(void **state)
{
    struct home home = home_make();
    game_stop(game_start_at(*state, TOWNS, home.folder));
    game_stop(game_start_at(*state, TOWNS, home.folder));
    struct game *game = game_start_at(*state, "--screen replays" SMALL, home.folder);
    const struct shelf *shelf = game->app->screen.menu->stored.shelf;
    game_run(game, 1);
    for (uint32_t row = 0; row < 2; row++) {
        player_press(game, SDL_SCANCODE_TAB);
        send_text("The ford");
        player_press(game, SDL_SCANCODE_RETURN);
        player_press(game, SDL_SCANCODE_DOWN);
    }
    assert_contains(game->app->screen.menu->notice, "'The ford' is taken");
    assert_true(has(&home, "replays/The ford.fyrdreplay") && shelf->count == 2);
    assert_true(!shelf->entries[0].is_automatic && shelf->entries[1].is_automatic);
    game_stop(game);
    home_remove(&home);
}

// On any thread.
static void recording_saving_and_seeking_allocate_nothing(void **state)
{
    struct home home = home_make();
    char flags[256];
    snprintf(flags, sizeof flags, TOWNS "--autosave 4 --record %s/replay", home.folder);
    struct game *game = game_start_at(*state, flags, home.folder);
    player_press(game, SDL_SCANCODE_F12);
    send_text("a"); // SDL's queue grows on its first use
    game_run(game, 1);
    uint64_t allocations = allocations_so_far();
    for (uint32_t frame = 0; frame < 10; frame++)
        play(game, 300);
    player_press(game, SDL_SCANCODE_F5);
    await_notice(game, "Quick save written");
    save_as(game, "mine");
    assert_int_equal(allocations_so_far(), allocations);
    game_stop(game);
    assert_true(has(&home, "saves/autosave 1.fyrdsave") && has(&home, "saves/mine.fyrdsave"));

    snprintf(flags, sizeof flags, "--replay %s/replay --ticks-per-frame 0" SMALL, home.folder);
    game = game_start_at(*state, flags, home.folder);
    game_run(game, 1);
    allocations = allocations_so_far();
    play(game, LENGTH);
    click_bar(game, "−15 s");
    click_bar(game, "−15 s");
    assert_true(game->app->match->replay->jumps > 0);
    assert_int_equal(allocations_so_far(), allocations);
    game_stop(game);
    home_remove(&home);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(saves_are_named_replaced_loaded_and_deleted_in_the_menus),
        FIXTURE_TEST(a_save_that_fails_to_be_written_or_read_costs_the_match_nothing),
        FIXTURE_TEST(quick_load_brings_back_the_match_and_the_camera),
        FIXTURE_TEST(a_save_of_two_humans_goes_on_with_the_one_who_saved_it),
        FIXTURE_TEST(a_save_opens_with_stand_ins_when_its_art_is_gone),
        FIXTURE_TEST(the_bar_seeks_both_ways_pauses_hurries_and_shows_chat),
        FIXTURE_TEST(any_players_view_can_be_taken_and_then_their_seat),
        FIXTURE_TEST(a_replay_of_another_version_says_that_it_is_approximate),
        FIXTURE_TEST(a_recording_that_is_given_a_name_is_no_longer_automatic),
        FIXTURE_TEST(recording_saving_and_seeking_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
