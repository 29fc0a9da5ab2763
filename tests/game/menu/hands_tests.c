// Touch, by injected events, and a controller, by SDL's virtual joystick.
#include "game/menu/suites.h"

#include <math.h>
#include <string.h>

#define SKIRMISH "--scenario tests/program/skirmish.txt --resolution 800x520 --look 20 22"

static void pass_time(struct game *game, uint32_t tenths)
{
    for (uint32_t i = 0; i < tenths; i++) {
        game->now += 100000000;
        game_run(game, 1);
    }
}

static struct view_frame shown(const struct game *game)
{
    return ui_view_frame(game->app->screen.ui);
}

static struct point body_of(const struct game *game, fyrd_entity unit)
{
    struct point feet = game_pixel(game, game_position(game, unit));
    return (struct point){feet.x, feet.y - 16};
}

static void tap(struct game *game, struct point at)
{
    send_finger(game, SDL_FINGERDOWN, 0, at);
    send_finger(game, SDL_FINGERUP, 0, (struct point){at.x + 2, at.y - 1});
    game_run(game, 1);
}

static bool has_order(const struct game *game, fyrd_entity unit)
{
    const struct order *order = fyrd_ecs_read(game_world(game)->ecs, unit, ORDER);
    return order->plan != 0;
}

static void tap_and_drag_select_and_a_long_press_orders(void **state)
{
    struct game *game = game_start(*state, SKIRMISH);
    fyrd_entity knight = game_find(game, "knight", 0, 0);
    game_run(game, 1);
    tap(game, body_of(game, knight));
    assert_true(shown(game).selection_count == 1 && shown(game).selection[0] == knight);
    tap(game, body_of(game, knight));
    assert_int_equal(shown(game).selection_count, 2);

    send_finger(game, SDL_FINGERDOWN, 0, (struct point){600, 330});
    send_finger(game, SDL_FINGERMOTION, 0, (struct point){400, 200});
    pass_time(game, 6);
    send_finger(game, SDL_FINGERUP, 0, (struct point){150, 70});
    game_run(game, 1);
    assert_int_equal(shown(game).selection_count, 7);
    assert_false(has_order(game, knight));

    send_finger(game, SDL_FINGERDOWN, 0, (struct point){150, 300});
    pass_time(game, 6);
    send_finger(game, SDL_FINGERUP, 0, (struct point){150, 300});
    pass_time(game, 1);
    assert_true(has_order(game, knight));
    assert_int_equal(shown(game).selection_count, 7);
    game_stop(game);
}

static void two_fingers_move_and_zoom_the_camera_and_select_nothing(void **state)
{
    struct game *game = game_start(*state, SKIRMISH);
    game_run(game, 1);
    const struct camera *camera = shown(game).camera;
    struct point under = camera_to_world(camera, (struct point){400, 250});
    send_finger(game, SDL_FINGERDOWN, 4, (struct point){150, 70});
    send_finger(game, SDL_FINGERMOTION, 4, (struct point){500, 250});
    send_finger(game, SDL_FINGERDOWN, 9, (struct point){300, 250});
    for (int32_t step = 1; step <= 10; step++) {
        send_finger(game, SDL_FINGERMOTION, 4, (struct point){500 + 6 * step, 250 - 4 * step});
        send_finger(game, SDL_FINGERMOTION, 9, (struct point){300 + 6 * step, 250 - 4 * step});
    }
    game_run(game, 1);
    struct point now = camera_to_window(camera, under);
    assert_true(now.x == 460 && now.y == 210 && camera->goal_zoom == FIXED_ONE);

    send_finger(game, SDL_FINGERMOTION, 4, (struct point){508, 210});
    send_finger(game, SDL_FINGERMOTION, 9, (struct point){412, 210});
    send_finger(game, SDL_FINGERUP, 9, (struct point){412, 210});
    send_finger(game, SDL_FINGERUP, 4, (struct point){799, 210});
    pass_time(game, 6);
    assert_int_equal(camera->now.zoom, FIXED_HALF);
    assert_int_equal(shown(game).selection_count, 0);
    // The last finger left at the window's edge.
    struct point centre = camera->now.centre;
    pass_time(game, 2);
    assert_int_equal(camera->now.centre.x, centre.x);
    game_stop(game);
}

static void fingers_work_the_menus_and_scroll_a_list(void **state)
{
    struct game *game = game_start(*state, "--screen main --resolution 640x360");
    const struct menu *menu = game->app->screen.menu;
    game_run(game, 1);
    tap(game, widget_at(game, "Settings"));
    tap(game, widget_at(game, "Change\xE2\x80\xA6"));
    assert_int_equal(game_page(game), PAGE_KEYS);
    struct point from = middle_of(form_list_row(&menu->list, 9)), to = middle_of(form_list_row(&menu->list, 2));
    send_finger(game, SDL_FINGERDOWN, 0, from);
    send_finger(game, SDL_FINGERUP, 0, to);
    game_run(game, 1);
    assert_true(menu->list.first == 7 && menu->list.chosen == 0);
    tap(game, to);
    assert_int_equal(menu->list.chosen, 9);
    game_stop(game);
}

// The game opens it for itself, when it hears that it was plugged in.
static SDL_Joystick *plug_in(struct game *game)
{
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    require(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0);
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                           SDL_CONTROLLER_BUTTON_MAX, 0);
    require(device >= 0);
    game_run(game, 1);
    SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
    require(pad);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    game_run(game, 1);
    return pad;
}

static void hold(struct game *game, SDL_Joystick *pad, int button, bool is_down)
{
    SDL_JoystickSetVirtualButton(pad, button, is_down);
    game_run(game, 1);
}

static void push(struct game *game, SDL_Joystick *pad, int button)
{
    hold(game, pad, button, true);
    hold(game, pad, button, false);
}

static void tilt(SDL_Joystick *pad, int axis, float x, float y)
{
    SDL_JoystickSetVirtualAxis(pad, axis, (int16_t)(x * SDL_JOYSTICK_AXIS_MAX));
    SDL_JoystickSetVirtualAxis(pad, axis + 1, (int16_t)(y * SDL_JOYSTICK_AXIS_MAX));
}

static void steer_to(struct game *game, SDL_Joystick *pad, struct point goal)
{
    const struct point *at = &game->app->front.hands.pointer;
    for (int frame = 0; abs_i32(goal.x - at->x) + abs_i32(goal.y - at->y) > 6; frame++) {
        float x = (float)(goal.x - at->x), y = (float)(goal.y - at->y), distance = hypotf(x, y);
        float share = fminf(0.35F + distance / 80, 1) / distance;
        require(frame < 100);
        tilt(pad, SDL_CONTROLLER_AXIS_LEFTX, x * share, y * share);
        pass_time(game, 1);
    }
    tilt(pad, SDL_CONTROLLER_AXIS_LEFTX, 0, 0);
    game_run(game, 1);
}

static void controller_goes_through_the_menus_by_its_cross_and_by_its_cursor(void **state)
{
    struct game *game = game_start(*state, "--screen main --resolution 480x270");
    SDL_Joystick *pad = plug_in(game);
    push(game, pad, SDL_CONTROLLER_BUTTON_A);
    assert_int_equal(game_page(game), PAGE_SETUP);
    push(game, pad, SDL_CONTROLLER_BUTTON_B);
    push(game, pad, SDL_CONTROLLER_BUTTON_DPAD_UP);
    push(game, pad, SDL_CONTROLLER_BUTTON_DPAD_UP);
    push(game, pad, SDL_CONTROLLER_BUTTON_A);
    assert_int_equal(game_page(game), PAGE_SETTINGS);
    steer_to(game, pad, widget_at(game, "Back"));
    push(game, pad, SDL_CONTROLLER_BUTTON_A);
    assert_int_equal(game_page(game), PAGE_MAIN);
    game_stop(game);
}

static void choose_from_ring(struct game *game, SDL_Joystick *pad, const char *label)
{
    struct ui_command commands[UI_COMMANDS];
    uint32_t count = ui_commands(game->app->screen.ui, commands), spoke = 0;
    while (spoke < count && strcmp(commands[spoke].label, label) != 0)
        spoke++;
    require(spoke < count);
    float angle = 6.2831853F * (float)spoke / (float)count;
    hold(game, pad, SDL_CONTROLLER_BUTTON_Y, true);
    tilt(pad, SDL_CONTROLLER_AXIS_LEFTX, sinf(angle), -cosf(angle));
    game_run(game, 1);
    tilt(pad, SDL_CONTROLLER_AXIS_LEFTX, 0, 0);
    game_run(game, 1);
    hold(game, pad, SDL_CONTROLLER_BUTTON_Y, false);
}

static void controller_selects_orders_and_commands_from_its_ring(void **state)
{
    struct game *game = game_start(*state, SKIRMISH);
    SDL_Joystick *pad = plug_in(game);
    fyrd_entity knight = game_find(game, "knight", 0, 1);
    steer_to(game, pad, body_of(game, knight));
    push(game, pad, SDL_CONTROLLER_BUTTON_A);
    assert_true(shown(game).selection_count == 1 && shown(game).selection[0] == knight);
    steer_to(game, pad, (struct point){150, 300});
    push(game, pad, SDL_CONTROLLER_BUTTON_X);
    pass_time(game, 1);
    assert_true(has_order(game, knight));
    choose_from_ring(game, pad, "Stop");
    pass_time(game, 1);
    assert_false(has_order(game, knight));
    push(game, pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    assert_int_equal(shown(game).selection_count, 7);
    push(game, pad, SDL_CONTROLLER_BUTTON_START);
    assert_int_equal(game_page(game), PAGE_PAUSE);
    game_stop(game);
}

static void controller_moves_the_camera_until_it_is_pulled_out(void **state)
{
    struct game *game = game_start(*state, "--scenario tests/program/skirmish.txt --resolution 320x180");
    SDL_Joystick *pad = plug_in(game);
    const struct camera *camera = shown(game).camera;
    struct point start = camera->now.centre;
    tilt(pad, SDL_CONTROLLER_AXIS_RIGHTX, 0.1F, 0.1F);
    pass_time(game, 3);
    assert_true(camera->now.centre.x == start.x && camera->goal_zoom == FIXED_ONE);
    tilt(pad, SDL_CONTROLLER_AXIS_RIGHTX, 1, 0);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MAX);
    pass_time(game, 3);
    assert_true(camera->now.centre.x > start.x + 50 * DRAW_UNIT && camera->goal_zoom < FIXED_ONE);
    assert_int_equal(SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1), 0);
    pass_time(game, 6);
    start = camera->now.centre;
    pass_time(game, 2);
    assert_int_equal(camera->now.centre.x, start.x);
    game_stop(game);
}

int hands_tests(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(tap_and_drag_select_and_a_long_press_orders),
        FIXTURE_TEST(two_fingers_move_and_zoom_the_camera_and_select_nothing),
        FIXTURE_TEST(fingers_work_the_menus_and_scroll_a_list),
        FIXTURE_TEST(controller_goes_through_the_menus_by_its_cross_and_by_its_cursor),
        FIXTURE_TEST(controller_selects_orders_and_commands_from_its_ring),
        FIXTURE_TEST(controller_moves_the_camera_until_it_is_pulled_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
