// The settings file, and the pages that change it.
#include "game/menu/suites.h"

#include <string.h>

#include "engine/core/files.h"

static bool read_text(void **state, const char *text, struct settings *settings, fyrd_error *error)
{
    struct home home = home_make();
    bool is_read =
        settings_read(settings, home_write(&home, "settings.txt", text), ((struct fixture *)*state)->arena, error);
    home_remove(&home);
    return is_read;
}

static void assert_bound(const struct settings *settings, enum hotkey hotkey, const char *name)
{
    assert_string_equal(binding_name(settings->preferences.bindings[hotkey], NULL).text, name);
}

static void default_keys_are_distinct_and_may_be_bound(void **state)
{
    (void)state;
    struct preferences preferences = preferences_default();
    for (enum hotkey hotkey = 0; hotkey < HOTKEY_COUNT; hotkey++) {
        struct binding binding = preferences.bindings[hotkey];
        assert_true(settings_may_bind(binding));
        assert_int_equal(preferences_hotkey(&preferences, binding.key, binding.modifiers), hotkey);
    }
}

static void every_key_and_value_survives_the_file(void **state)
{
    struct home home = home_make();
    struct random_stream stream = {5};
    for (int round = 0; round < 8; round++) {
        struct settings written = settings_default(), read;
        strcpy(written.name, "\xC3\x86lfric \"#{@}\" \\");
        written.volumes[round % VOLUME_COUNT] = round;
        written.autosave_minutes = round;
        written.fullscreen = written.preferences.edge_scrolling = round & 1;
        written.preferences.colour_blind = round & 2;
        written.preferences.scroll_speed = MOST_SCROLL_SPEED - round;
        written.preferences.interface_scale = LEAST_INTERFACE_SCALE + round;
        for (uint8_t key = 0; key < (uint8_t)KEY_COUNT; key++) {
            struct binding binding = {key, key ? (uint8_t)round : 0};
            if (settings_may_bind(binding))
                settings_bind(&written, (enum hotkey)random_next_below(&stream, HOTKEY_COUNT), binding);
        }
        assert_true(settings_write(&written, home_path(&home, "settings.txt"), NULL));
        assert_true(settings_read(&read, home.file, ((struct fixture *)*state)->arena, NULL));
        assert_true(settings_equal(&read, &written));
        assert_false(settings_equal(&read, (struct settings[]){settings_default()}));
    }
    home_remove(&home);
}

static void file_edited_by_hand_needs_only_what_differs(void **state)
{
    struct settings settings;
    assert_true(read_text(state, "\xEF\xBB\xBF# mine\r\nVolume = 5\r\nkeys = { pause = ctrl+shift+h\r\n faster = H }",
                          &settings, NULL));
    assert_int_equal(settings.volumes[VOLUME_MASTER], 5);
    assert_int_equal(settings.volumes[VOLUME_ALERTS], 100);
    assert_bound(&settings, HOTKEY_PAUSE, "Ctrl+Shift+H");
    assert_bound(&settings, HOTKEY_FASTER, "H");
    assert_bound(&settings, HOTKEY_TOWN_CENTRE, "");
    assert_true(read_text(state, "", &settings, NULL));
}

static void mistake_is_told_with_its_line_and_nothing_of_the_file_is_used(void **state)
{
    static const char *const cases[][2] = {
        {"volume = 5\nvolume = 101", "settings.txt:2:10: "},
        {"volume = 5\nfulscreen = no", "did you mean 'fullscreen'"},
        {"volume = 5\nkeys = {\n pause = \"Ctrl+\" }", "settings.txt:3:10: 'Ctrl+' is not a key"},
        {"volume = 5\nkeys = { pause = Esc }", "'Esc' is not a key that can be bound"},
        {"volume = 5\nkeys = { pause = J\n menu = j }", "3:9: 'j' is already the key of 'pause'"},
        {"volume = 5\nkeys = { pause = J", "settings.txt:2:"},
        {"volume = 5\nkeys = 3", "settings.txt:2:"},
        {"volume = 5\nname = \"a name that is a good deal longer than there is room for\"", "settings.txt:2:8: "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct settings settings;
        fyrd_error error;
        assert_false(read_text(state, cases[i][0], &settings, &error));
        assert_contains(error.message, cases[i][1]);
        assert_true(settings_equal(&settings, (struct settings[]){settings_default()}));
    }
}

static void change_in_the_menu_is_there_in_the_next_run(void **state)
{
    struct home home = home_make();
    struct game *game = game_start_at(*state, "--screen settings --resolution 640x360", home_path(&home, "new/fyrd"));
    game_run(game, 1);
    assert_true(path_is_absent(home.file));
    player_click(game, "Colour-blind colours");
    player_choose(game, "Every 5 min", "Never");
    player_press(game, SDL_SCANCODE_UP);
    send_text("Zo\xC3\xAB\xE2\x82\xAC");
    player_press(game, SDL_SCANCODE_BACKSPACE);
    game_stop(game);

    game = game_start_at(*state, "--headless --units 2 --size 32", home.file);
    assert_true(game->app->settings.preferences.colour_blind);
    assert_int_equal(game->app->settings.autosave_minutes, 0);
    assert_string_equal(game->app->settings.name, "Zo\xC3\xAB");
    game_stop(game);
    home_remove(&home);
}

static void broken_file_is_shown_and_never_written_over(void **state)
{
    static const char broken[] = "colour_blind = yes\nvolume = loud\n";
    struct home home = home_make();
    home_write(&home, "settings.txt", broken);
    struct game *game = game_start_at(*state, "--screen settings --resolution 640x360", home.folder);
    game_run(game, 1);
    assert_int_equal(game_page(game), PAGE_NOTICE);
    assert_contains(game->app->screen.menu->notice, "settings.txt:2:10");
    assert_false(game->app->settings.preferences.colour_blind);
    player_press(game, SDL_SCANCODE_RETURN);
    player_click(game, "Colour-blind colours");
    assert_true(game->app->settings.preferences.colour_blind);
    game_stop(game);

    char text[sizeof broken] = "";
    FILE *file = fopen(home.file, "r");
    require(file);
    assert_int_equal(fread(text, 1, sizeof text, file), sizeof broken - 1);
    fclose(file);
    assert_memory_equal(text, broken, sizeof broken);
    home_remove(&home);
}

static void settings_that_cannot_be_written_are_reported_and_still_apply(void **state)
{
    struct home home = home_make();
    home_write(&home, "file", "");
    struct game *game = game_start_at(*state, "--screen settings --resolution 640x360", home_path(&home, "file/fyrd"));
    game_run(game, 1);
    player_click(game, "Colour-blind colours");
    assert_int_equal(game_page(game), PAGE_NOTICE);
    assert_contains(game->app->screen.menu->notice, "cannot write");
    assert_true(game->app->settings.preferences.colour_blind);
    game_stop(game);
    home_remove(&home);
}

static void key_that_is_taken_is_exchanged_and_works_at_once(void **state)
{
    struct game *game = game_start(
        *state, "--screen pause --scenario tests/program/skirmish.txt --resolution 640x360 --ticks-per-frame 1");
    const struct menu *menu = game->app->screen.menu;
    game_run(game, 1);
    player_click(game, "Settings");
    player_click(game, "Change\xE2\x80\xA6");
    for (int row = 0; row < HOTKEY_PAUSE; row++)
        send_key(SDL_SCANCODE_DOWN, SDL_KEYDOWN, 0);
    player_press(game, SDL_SCANCODE_RETURN);
    player_press(game, SDL_SCANCODE_LCTRL);
    player_press(game, SDL_SCANCODE_3);
    assert_contains(menu->key_news.text, "fixed use");
    player_press(game, SDL_SCANCODE_H);
    assert_bound(&game->app->settings, HOTKEY_PAUSE, "H");
    assert_bound(&game->app->settings, HOTKEY_TOWN_CENTRE, "P");
    assert_contains(menu->key_news.text, "Town centre");
    for (int page = 0; page < 3; page++)
        player_press(game, SDL_SCANCODE_ESCAPE);
    assert_int_equal(game_world(game)->tick, 1);
    player_press(game, SDL_SCANCODE_H);
    game_run(game, 2);
    assert_int_equal(game_world(game)->tick, 1);
    game_stop(game);
}

static void key_is_shown_with_the_letter_that_the_keyboard_has_there(void **state)
{
    (void)state;
    struct key_caps azerty = {.text = {[KEY_LETTER('Q')] = "A", [KEY_APOSTROPHE] = "\xC3\x99"}};
    assert_string_equal(binding_name((struct binding){KEY_LETTER('Q'), MODIFIER_CONTROL}, &azerty).text, "Ctrl+A");
    assert_string_equal(binding_name((struct binding){KEY_APOSTROPHE, 0}, &azerty).text, "\xC3\x99");
    assert_string_equal(binding_name((struct binding){KEY_HOME, 0}, &azerty).text, "Home");
}

static void hint_names_the_players_own_keys(void **state)
{
    (void)state;
    struct key_caps azerty = {.text = {[KEY_LETTER('A')] = "Q"}};
    struct settings settings = settings_default();
    settings_bind(&settings, HOTKEY_GRID_10, (struct binding){KEY_LEFT_BRACKET, 0});
    settings_bind(&settings, HOTKEY_PAUSE, (struct binding){0});
    assert_string_equal(words_with_keys(NULL, "[select_army],\n[[grid_1]] [grid_10]menu] [pause] [sic] $1 [menu",
                                        &settings.preferences, &azerty)
                            .text,
                        "Ctrl+Q, [Q] [menu] [pause] [sic] $1 [menu");
}

static void colour_blind_colours_come_with_their_own_names(void **state)
{
    struct game *game = game_start(*state, "--screen settings --resolution 320x180");
    const struct menu *menu = game->app->screen.menu;
    game_run(game, 1);
    assert_string_equal(menu_seat_name(menu, 1), "Red");
    player_click(game, "Colour-blind colours");
    assert_string_equal(menu_seat_name(menu, 1), "Orange");
    assert_int_equal(menu_seat_colour(menu, 1), 0xFFF07808);
    game_stop(game);
}

int settings_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(default_keys_are_distinct_and_may_be_bound),
        FIXTURE_TEST(every_key_and_value_survives_the_file),
        FIXTURE_TEST(file_edited_by_hand_needs_only_what_differs),
        FIXTURE_TEST(mistake_is_told_with_its_line_and_nothing_of_the_file_is_used),
        FIXTURE_TEST(change_in_the_menu_is_there_in_the_next_run),
        FIXTURE_TEST(broken_file_is_shown_and_never_written_over),
        FIXTURE_TEST(settings_that_cannot_be_written_are_reported_and_still_apply),
        FIXTURE_TEST(key_that_is_taken_is_exchanged_and_works_at_once),
        cmocka_unit_test(key_is_shown_with_the_letter_that_the_keyboard_has_there),
        cmocka_unit_test(hint_names_the_players_own_keys),
        FIXTURE_TEST(colour_blind_colours_come_with_their_own_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
