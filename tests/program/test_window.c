// A player at a real window: xdotool moves the mouse and presses the keys, and each step is checked against the world.
//
// The game runs in this process, and its ticks only while the test waits for something, so a slow machine changes
// nothing. It needs an X display with no window manager.
#include "support/player.h"

#include <spawn.h>
#include <string.h>
#include <sys/wait.h>

#include "app/watching.h"
#include "engine/core/clock.h"
#include "game/menu/menu_local.h"
#include "support/home.h"

extern char **environ;

enum { TICKS_A_FRAME = 125, MOST_FRAMES = 240, PATIENCE_SECONDS = 30 };

#define LEFT_CLICK "mousedown 1 mouseup 1"
#define RIGHT_CLICK "mousedown 3 mouseup 3"

// Splits `line` at its spaces.
static void run_program(char *line)
{
    char *arguments[32] = {0};
    int count = 0, status = 0;
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " "))
        arguments[count++] = word;
    pid_t child;
    require(count && posix_spawnp(&child, arguments[0], NULL, NULL, arguments, environ) == 0);
    require(waitpid(child, &status, 0) == child && status == 0);
}

// Does `commands` at a pixel. The pointer then moves once more, and when the game has seen that, it has seen the rest.
static void act(struct game *game, struct point at, const char *commands)
{
    const struct point *pointer = &game->app->front.hands.pointer;
    struct point last = {at.x + 1 + (pointer->x == at.x + 1), at.y};
    char line[256];
    snprintf(line, sizeof line,
             "timeout %d xdotool search --sync --onlyvisible --name ^Fyrd$ "
             "mousemove --window %%1 %d %d %s mousemove --window %%1 %d %d",
             PATIENCE_SECONDS, at.x, at.y, commands, last.x, last.y);
    run_program(line);
    uint64_t began = clock_nanoseconds();
    while (pointer->x != last.x || pointer->y != last.y) {
        require(clock_nanoseconds() - began < PATIENCE_SECONDS * 1000000000ULL);
        game_run(game, 1);
    }
}

static struct point centre(const struct game *game)
{
    return (struct point){game->app->screen.size.x / 2, game->app->screen.size.y / 2};
}

static void press(struct game *game, const char *keys)
{
    char commands[64];
    snprintf(commands, sizeof commands, "key %s", keys);
    act(game, centre(game), commands);
}

static void click_widget(struct game *game, const char *label)
{
    act(game, widget_at(game, label), LEFT_CLICK);
}

static void click_command(struct game *game, const char *label)
{
    struct ui_command commands[UI_COMMANDS];
    for (uint32_t i = 0, count = ui_commands(game->app->screen.ui, commands); i < count; i++)
        if (strcmp(commands[i].label, label) == 0 && commands[i].enabled) {
            act(game, middle_of(commands[i].rect), LEFT_CLICK);
            return;
        }
    fail_msg("the grid does not offer '%s'", label);
}

static void pass_ticks(struct game *game, int frame, const char *awaited)
{
    if (frame == MOST_FRAMES)
        fail_msg("waited in vain for %s", awaited);
    game->options.ticks_per_frame = TICKS_A_FRAME;
    game_run(game, 1);
    game->options.ticks_per_frame = 0;
}

#define PLAY_UNTIL(game, condition)                                                                                    \
    for (int frame = 0; !(condition); frame++)                                                                         \
    pass_ticks(game, frame, #condition)

// By the minimap's arithmetic, and not its pixels, which are too coarse to aim with.
static struct point look_at(struct game *game, struct vec place)
{
    camera_look_at((struct camera *)ui_view_frame(game->app->screen.ui).camera, place);
    game_run(game, 1);
    return game_pixel(game, place);
}

static void click_on(struct game *game, fyrd_entity entity, const char *commands)
{
    struct point feet = look_at(game, game_position(game, entity));
    act(game, (struct point){feet.x, feet.y - 14}, commands);
}

static uint32_t selected(const struct game *game)
{
    return ui_view_frame(game->app->screen.ui).selection_count;
}

static uint32_t owned(const struct game *game, const char *type)
{
    return game_world(game)->players[0].owned[rules_find_type(game_world(game)->rules, type)];
}

static struct vec nearest_scenery(const struct game *game, struct vec from, enum scenery scenery)
{
    const struct map *map = &game_world(game)->map;
    struct tile start = tile_of(from), best = {0, 0};
    int32_t least = INT32_MAX;
    for (struct tile tile = {0, 0}; tile.y < map->height; tile.y++)
        for (tile.x = 0; tile.x < map->width; tile.x++) {
            int32_t distance = abs_i32(tile.x - start.x) + abs_i32(tile.y - start.y);
            if (map->scenery[map_index(map, tile.x, tile.y)] == scenery && distance < least) {
                least = distance;
                best = tile;
            }
        }
    return tile_centre(best);
}

static void drag_round(struct game *game, struct vec place)
{
    struct point at = look_at(game, place);
    act(game, (struct point){at.x - 300, at.y - 150}, "mousedown 1");
    act(game, (struct point){at.x + 300, at.y + 110}, "mouseup 1");
}

static void build(struct game *game, const char *page, const char *building, struct vec place)
{
    click_command(game, page);
    click_command(game, building);
    act(game, look_at(game, place), LEFT_CLICK);
}

static struct game *open_game_at(void **state, const char *flags, const char *home)
{
    char line[128];
    snprintf(line, sizeof line, "%s --resolution 960x600 --ticks-per-frame 0 --renderer software", flags);
    struct game *game = game_start_on_display(*state, line, home);
    game_run(game, 1);
    return game;
}

static struct game *open_game(void **state, const char *flags)
{
    return open_game_at(state, flags, "");
}

static void player_goes_from_the_menu_through_a_match_to_the_end_screen(void **state)
{
    struct game *game = open_game(state, "--screen main");
    click_widget(game, "New match");
    click_widget(game, "To suit (120 tiles)");
    press(game, "Down Return");
    click_widget(game, "Start");
    const struct world *world = game_world(game);
    const struct player *player = &world->players[0];
    assert_true(game_page(game) == PAGE_NONE && world->map.width == 80 && player->control == CONTROL_HUMAN);

    struct vec home = game_position(game, game_find(game, "town_centre", 0, 0));
    uint32_t villagers = owned(game, "villager");
    drag_round(game, home);
    assert_in_range(selected(game), villagers, villagers + 4);

    press(game, "period");
    assert_int_equal(selected(game), 1);
    int32_t housing = player->housing, wood = player->stock[WOOD];
    build(game, "Build", "House", (struct vec){home.x + 5 * FIXED_ONE, home.y + 5 * FIXED_ONE});
    PLAY_UNTIL(game, owned(game, "house") == 1);
    assert_true(player->housing > housing && player->stock[WOOD] < wood);

    int32_t food = player->stock[FOOD];
    struct vec berries = nearest_scenery(game, home, SCENERY_BERRIES);
    act(game, look_at(game, berries), RIGHT_CLICK);
    PLAY_UNTIL(game, vision_sees(&world->vision, player->team,
                                 map_index(&world->map, tile_of(berries).x, tile_of(berries).y)));
    act(game, look_at(game, berries), RIGHT_CLICK);
    PLAY_UNTIL(game, player->stock[FOOD] > food);

    press(game, "h q");
    PLAY_UNTIL(game, owned(game, "villager") == villagers + 1);
    uint32_t homespun = 0;
    while (strcmp(product_words(world->rules, product_of_technology(world->rules, homespun))->key, "homespun") != 0)
        homespun++;
    click_command(game, "Homespun");
    PLAY_UNTIL(game, research_knows(&player->research, homespun));

    click_on(game, game_find(game, "scout", 0, 0), LEFT_CLICK);
    click_command(game, "Attack");
    act(game, look_at(game, game_position(game, game_find(game, "villager", 1, 0))), LEFT_CLICK);
    assert_int_equal(player->kills + player->losses, 0);
    PLAY_UNTIL(game, player->kills + player->losses > 0);

    press(game, "F10");
    click_widget(game, "Resign");
    click_widget(game, "Resign");
    PLAY_UNTIL(game, game_page(game) == PAGE_RESULT);
    assert_true(player->defeated && world->winner == world->players[1].team);
    click_widget(game, "Graphs");
    assert_true(game_page(game) == PAGE_GRAPHS && world->chronicle.count > 4);
    click_widget(game, "Main menu");
    click_widget(game, "Quit");
    assert_true(game->app->done);
    game_stop(game);
}

static void finish_lesson(struct game *game, const char *name)
{
    const struct objective *objective = game_world(game)->story->objectives;
    while (strcmp(objective->name, name) != 0)
        objective++;
    PLAY_UNTIL(game, objective->state == OBJECTIVE_COMPLETED);
}

static struct vec tile_at(int32_t x, int32_t y)
{
    return tile_centre((struct tile){x, y});
}

static void newcomer_who_does_as_the_tutorial_says_wins_it(void **state)
{
    struct game *game = open_game(state, "--screen main");
    click_widget(game, "Learn to play");
    click_on(game, game_find(game, "scout", 0, 0), LEFT_CLICK);
    act(game, look_at(game, tile_at(35, 30)), RIGHT_CLICK);
    finish_lesson(game, "look_about");
    drag_round(game, tile_at(20, 31));
    act(game, look_at(game, tile_at(19, 35)), RIGHT_CLICK);
    finish_lesson(game, "food");
    click_on(game, game_find(game, "villager", 0, 0), LEFT_CLICK);
    act(game, look_at(game, tile_at(10, 30)), RIGHT_CLICK);
    finish_lesson(game, "wood");
    build(game, "Build", "House", tile_at(14, 34));
    finish_lesson(game, "house");
    press(game, "h");
    click_command(game, "Villager");
    finish_lesson(game, "villager");
    drag_round(game, tile_at(18, 34));
    build(game, "Build", "Mill", tile_at(22, 36));
    PLAY_UNTIL(game, owned(game, "mill"));
    build(game, "Fortify", "Barracks", tile_at(25, 33));
    finish_lesson(game, "buildings");
    build(game, "Build", "House", tile_at(22, 26));
    press(game, "h");
    click_command(game, "Age of Villages");
    click_on(game, game_find(game, "barracks", 0, 0), LEFT_CLICK);
    for (int levy = 0; levy < 3; levy++)
        click_command(game, "Levy");
    finish_lesson(game, "age");
    PLAY_UNTIL(game, owned(game, "archer"));
    press(game, "ctrl+a space");
    click_command(game, "Attack");
    act(game, centre(game), LEFT_CLICK);
    finish_lesson(game, "fight");
    assert_true(game_page(game) == PAGE_RESULT && game_world(game)->winner == 0);
    game_stop(game);
}

// The key that a US keyboard calls Q is the first of the grid, whatever it types.
static void keys_keep_their_places_and_show_their_letters_on_a_french_keyboard(void **state)
{
    run_program((char[]){"timeout 30 setxkbmap fr"});
    struct game *game = open_game(state, "--size 64");
    assert_string_equal(
        binding_name(game->app->settings.preferences.bindings[HOTKEY_GRID_1], &game->app->screen.caps).text, "A");
    press(game, "60 24"); // by X's numbers for the places of a US keyboard's full stop and Q
    click_command(game, "House");

    press(game, "F10");
    click_widget(game, "Settings");
    click_widget(game, "Every 5 min");
    press(game, "Escape Up");
    press(game, "24 11");
    assert_string_equal(game->app->settings.name, "a\xC3\xA9");
    game_stop(game);
}

static void pages_follow_a_window_that_is_resized(void **state)
{
    struct game *game = open_game(state, "--screen main");
    act(game, centre(game), "windowmove %1 0 0 windowsize --sync %1 700 620");
    game_run(game, 1);
    assert_true(game->app->screen.size.x == 700 && game->app->screen.size.y == 620);
    click_widget(game, "Settings");
    assert_int_equal(game_page(game), PAGE_SETTINGS);
    game_stop(game);
}

// A test that fails leaves its window open, where it would take the next one's input.
static int close_window(void **state)
{
    SDL_Quit();
    return fixture_teardown(state);
}

#define WINDOW_TEST(function) cmocka_unit_test_setup_teardown(function, fixture_setup, close_window)

static void player_saves_loads_watches_the_replay_and_takes_it_over(void **state)
{
    struct home home = home_make();
    struct game *game = open_game_at(state, "--size 48", home.folder);
    PLAY_UNTIL(game, game_world(game)->tick == 500);
    press(game, "F10");
    click_widget(game, "Save");
    press(game, "shift+f o r d space 2 Return");
    PLAY_UNTIL(game, game_world(game)->tick == 2000);
    press(game, "F10");
    click_widget(game, "Load");
    assert_string_equal(game->app->screen.menu->stored.shelf->entries[0].name, "Ford 2");
    press(game, "Return Return");
    assert_int_equal(game_world(game)->tick, 500);

    PLAY_UNTIL(game, game_world(game)->tick == 3000);
    press(game, "F10");
    click_widget(game, "Main menu");
    press(game, "Return");
    click_widget(game, "Replays");
    click_widget(game, "Watch");
    game_run(game, 1);
    const struct rect slider = bar_widget(game, "");
    char drag[96];
    snprintf(drag, sizeof drag, "mousedown 1 mousemove --window %%1 %d 300 mouseup 1", slider.x + slider.width + 40);
    act(game, middle_of(slider), drag);
    game_run(game, 2);
    assert_int_equal(game_world(game)->tick, 3000);
    press(game, "bracketleft");
    act(game, middle_of(bar_widget(game, "Take over Blue")), "click 1");
    assert_true(!watching_bar(game->app) && game_world(game)->tick == 2063);
    game_stop(game);
    home_remove(&home);
}

int main(void)
{
    // Or the machine's speed would decide whether two clicks in one place are a double one.
    setenv("SDL_MOUSE_DOUBLE_CLICK_TIME", "0", 1);
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(player_goes_from_the_menu_through_a_match_to_the_end_screen),
        WINDOW_TEST(newcomer_who_does_as_the_tutorial_says_wins_it),
        WINDOW_TEST(player_saves_loads_watches_the_replay_and_takes_it_over),
        WINDOW_TEST(pages_follow_a_window_that_is_resized),
        WINDOW_TEST(keys_keep_their_places_and_show_their_letters_on_a_french_keyboard), // it leaves the layout French
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
