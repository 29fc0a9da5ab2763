// The pages, and the ways between them and a match.
#include "game/menu/suites.h"

#include <string.h>

#include "engine/core/files.h"

static void let_preview_settle(struct game *game)
{
    game_run(game, 1);
    game->now += 200000000;
    game_run(game, 1);
}

static void what_is_chosen_and_previewed_is_what_is_played(void **state)
{
    struct game *game = game_start(*state, "--screen main --resolution 640x360");
    const struct menu *menu = game->app->screen.menu;
    game_run(game, 1);
    player_click(game, "New match");
    player_choose(game, "Computer, easy", "Computer, hard");
    player_click(game, "Add a player");
    player_choose(game, "Computer, easy", "You");
    player_choose(game, "Any people", "Marchers");
    player_choose(game, "Plains", "Rivers");
    player_choose(game, "To suit (144 tiles)", "80 tiles a side");
    player_choose(game, "200", "75");
    player_choose(game, menu->rules.economy.age_names[0], menu->rules.economy.age_names[2]);
    player_choose(game, "Standard", "Vast");
    player_choose(game, "By any means", "Conquest or relics");
    player_click(game, "1");
    send_text("2x3");
    let_preview_settle(game);
    uint8_t scenery[80 * 80];
    require(menu->preview.setup && menu->preview.setup->map.width == 80);
    memcpy(scenery, menu->preview.setup->map.scenery, sizeof scenery);
    player_click(game, "Start");

    const struct world *world = game_world(game);
    assert_int_equal(game_page(game), PAGE_NONE);
    assert_int_equal(world->seed, 123);
    assert_int_equal(world->players[0].control, CONTROL_COMPUTER);
    assert_string_equal(world->rules->effects.peoples[world->players[0].people - 1].key, "marchers");
    assert_int_equal(world->players[1].difficulty, DIFFICULTY_HARD);
    assert_int_equal(ui_view_frame(game->app->screen.ui).seat, 2);
    assert_int_equal(world->players[2].age, 3);
    assert_int_equal(world->players[2].stock[WOOD], world->rules->economy.stocks[WEALTH_VAST][WOOD]);
    assert_int_equal(world->players[3].control, CONTROL_EMPTY);
    assert_int_equal(world->setup->population, 75);
    assert_true(world->setup->relics_win && !world->setup->wonder_wins);
    for (size_t tile = 0; tile < sizeof scenery; tile++)
        assert_int_equal(world->map.scenery[tile], scenery[tile] < SCENERY_FIRST_WILD ? scenery[tile] : SCENERY_NONE);
    game_stop(game);
}

static void keys_that_come_before_the_first_picture_find_the_page_laid_out(void **state)
{
    struct game *game = game_start(*state, "--screen main --resolution 320x180");
    send_key(SDL_SCANCODE_UP, SDL_KEYDOWN, 0);
    player_press(game, SDL_SCANCODE_RETURN);
    assert_true(game->app->done);
    game_stop(game);
}

static void match_with_one_team_cannot_be_started(void **state)
{
    struct game *game = game_start(*state, "--screen setup --resolution 480x270");
    game->app->screen.menu->game.terms.seats[1].team = 1;
    game_run(game, 1);
    player_click(game, "Start");
    assert_int_equal(game_page(game), PAGE_SETUP);
    game_stop(game);
}

static void every_map_that_is_offered_exists_and_every_hotkey_has_a_name(void **state)
{
    struct game *game = game_start(*state, "--screen setup --resolution 320x180");
    struct menu *menu = game->app->screen.menu;
    menu->game.side = 80;
    for (uint32_t map = 0; map < menu->captions.map_count; map++) {
        snprintf(menu->game.path, sizeof menu->game.path, "%s", menu->captions.maps[map].key);
        let_preview_settle(game);
        assert_string_equal(menu->preview.plan.path, menu->game.path);
        assert_non_null(menu->preview.setup);
    }
    for (enum hotkey hotkey = 0; hotkey < HOTKEY_COUNT; hotkey++)
        assert_string_not_equal(menu->captions.hotkeys[hotkey], hotkey_words[hotkey]);
    game_stop(game);
}

static void great_battle_has_the_units_on_its_slider(void **state)
{
    struct game *game = game_start(*state, "--screen battle --resolution 480x270");
    game_run(game, 1);
    player_click(game, "");
    for (int step = 0; step < 10; step++)
        send_key(SDL_SCANCODE_LEFT, SDL_KEYDOWN, 0);
    player_press(game, SDL_SCANCODE_RIGHT);
    player_click(game, "Start");
    assert_int_equal(game_world(game)->unit_count, 500);
    assert_int_equal(game_world(game)->setup->population, 0);
    game_stop(game);
}

static void broken_scenario_is_reported_and_the_menu_goes_on(void **state)
{
    struct home home = home_make();
    assert_true(folders_make(home_path(&home, "scenarios"), NULL));
    home_write(&home, "scenarios/A broken one.TXT", "size = 32\nplayr = { id = 1 }");
    home_write(&home, "scenarios/b.txt",
               "title = \"A sound one\" size = 33 player = { id = 1 control = human }\n"
               "victory = none group = { player = 1 type = monk from = { 3 3 } }");
    struct game *game = game_start_at(*state, "--screen scenarios --resolution 480x270", home.folder);
    game_run(game, 1);
    player_press(game, SDL_SCANCODE_RETURN);
    assert_int_equal(game_page(game), PAGE_NOTICE);
    assert_contains(game->app->screen.menu->notice, "A broken one.TXT:2:1: unknown key 'playr'");
    player_press(game, SDL_SCANCODE_ESCAPE);
    player_press(game, SDL_SCANCODE_DOWN);
    player_press(game, SDL_SCANCODE_RETURN);
    assert_int_equal(game_world(game)->map.width, 33);
    game_stop(game);
    home_remove(&home);
}

static void pause_holds_the_match_and_resigning_ends_it_and_the_summary_outlives_it(void **state)
{
    struct game *game =
        game_start(*state, "--scenario tests/program/skirmish.txt --resolution 480x270 --ticks-per-frame 20 --json");
    game_run(game, 2);
    player_press(game, SDL_SCANCODE_P);
    player_press(game, SDL_SCANCODE_ESCAPE);
    player_click(game, "Resign");
    player_click(game, "Back");
    assert_int_equal(game_page(game), PAGE_PAUSE);
    assert_int_equal(game_world(game)->tick, 40);
    player_click(game, "Resign");
    player_click(game, "Resign");
    game_run(game, 3);
    assert_int_equal(game_page(game), PAGE_RESULT);
    assert_int_equal(game_world(game)->winner, 1);
    player_click(game, "Graphs");
    player_click(game, "View the field");
    assert_int_equal(game_page(game), PAGE_NONE);
    player_press(game, SDL_SCANCODE_F10);
    player_click(game, "Main menu");
    game_run(game, 2);
    assert_int_equal(game_page(game), PAGE_MAIN);
    player_click(game, "Quit");
    assert_true(game->app->done);
    assert_contains(game_finish(game), "\"winner\": 2,");
    game_stop(game);
}

static void assert_widgets_are_apart_and_inside(const struct form *form)
{
    for (uint32_t id = 1; id <= form->count; id++) {
        struct rect rect = form->widgets[id].rect, seen = rect_intersect(rect, form->window);
        assert_memory_equal(&seen, &rect, sizeof rect);
        for (uint32_t other = 1; other < id; other++)
            assert_true(rect_is_empty(rect_intersect(rect, form->widgets[other].rect)));
    }
}

// A controller has no Tab.
static void assert_arrows_reach_every_widget(struct menu *menu)
{
    struct form *form = &menu->form;
    bool reached[FORM_MOST_WIDGETS + 1] = {false};
    uint32_t waiting[FORM_MOST_WIDGETS] = {form->focus}, count = 1;
    reached[form->focus] = true;
    for (uint32_t next = 0; next < count; next++)
        for (enum key key = KEY_LEFT; key <= KEY_DOWN; key++) {
            form->focus = waiting[next];
            menu_input(menu, &(struct input){.kind = INPUT_KEY_DOWN, .key = key});
            if (!reached[form->focus])
                waiting[count++] = form->focus;
            reached[form->focus] = true;
        }
    for (uint32_t id = 1; id <= form->count; id++)
        if (!reached[id] && !form->widgets[id].disabled)
            fail_msg("the arrows cannot reach '%s' on page %d", form->widgets[id].label, menu_page(menu));
}

static void every_page_fits_every_window_and_can_be_worked_by_arrows(void **state)
{
    static const struct point windows[] = {{320, 180},   {720, 1280},  {1024, 768}, {8192, 8192},
                                           {3840, 2160}, {1920, 1080}, {1280, 720}};
    struct game *game = game_start(*state, "--units 16 --players 8 --size 64 --resolution 320x180");
    struct menu *menu = game->app->screen.menu;
    struct draw_list *list = game->app->screen.list;
    menu->game.players = MAX_SEATS;
    menu->game.side = 80;
    for (size_t i = 0; i < COUNT_OF(windows); i++)
        for (enum page page = PAGE_MAIN; page < PAGE_COUNT; page++) {
            menu_open(menu, page);
            draw_begin(list, &(struct draw_camera){.width = windows[i].x, .height = windows[i].y});
            menu_draw(menu, list, windows[i], 0);
            assert_int_equal(draw_counts(list).refused, 0);
            assert_widgets_are_apart_and_inside(&menu->form);
            if (windows[i].y == 720)
                assert_arrows_reach_every_widget(menu);
            menu->depth = 0;
        }
    game_stop(game);
}

// Starting a match and quitting are taken back, since either would end the test of the menus.
static void ten_thousand_random_events_leave_the_menus_whole(void **state)
{
    struct game *game = game_start(*state, "--screen main --resolution 320x180 --ticks-per-frame 0");
    struct app *app = game->app;
    struct random_stream stream = {11};
    uint32_t pages = 0;
    game_run(game, 1);
    for (int event = 0; event < 10000; event++) {
        send_random_event(game, &stream);
        front_listen(app, 10000);
        app->wants_match = false;
        if (game_page(game) == PAGE_LOADING)
            menu_back(app->screen.menu);
        pages |= 1U << game_page(game);
        require(game_page(game) != PAGE_NONE);
        if (event % 100 == 0) {
            // The largest maps are slow to preview.
            app->screen.menu->battle.units = 200;
            app->screen.menu->game.side = 80;
            game_run(game, 1);
        }
    }
    static const enum page expected[] = {PAGE_MAIN, PAGE_SETUP, PAGE_BATTLE, PAGE_SCENARIOS, PAGE_LOAD, PAGE_SETTINGS};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_true(pages >> expected[i] & 1);
    game_stop(game);
}

int page_tests(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(what_is_chosen_and_previewed_is_what_is_played),
        FIXTURE_TEST(keys_that_come_before_the_first_picture_find_the_page_laid_out),
        FIXTURE_TEST(match_with_one_team_cannot_be_started),
        FIXTURE_TEST(every_map_that_is_offered_exists_and_every_hotkey_has_a_name),
        FIXTURE_TEST(great_battle_has_the_units_on_its_slider),
        FIXTURE_TEST(broken_scenario_is_reported_and_the_menu_goes_on),
        FIXTURE_TEST(pause_holds_the_match_and_resigning_ends_it_and_the_summary_outlives_it),
        FIXTURE_TEST(every_page_fits_every_window_and_can_be_worked_by_arrows),
        FIXTURE_TEST(ten_thousand_random_events_leave_the_menus_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
