// What the player's hands do: input goes in, and the selection, the commands and the world are checked.
#include "support/game.h"

#include <string.h>

#include "game/ui/ui_local.h"

// The groups of skirmish.txt, in order.
enum { SPEARS = 1, RIDERS, HEALER, PREY, HIDDEN };

static int start_skirmish(void **state)
{
    void *fixture;
    fixture_setup(&fixture);
    struct game *game = game_start(
        fixture,
        "--scenario tests/program/skirmish.txt --resolution 800x520 --look 20 22 --ticks-per-frame 1 --threads 1");
    game_run(game, 2);
    *state = game;
    return 0;
}

static int stop_skirmish(void **state)
{
    void *fixture = ((struct game *)*state)->fixture;
    game_stop(*state);
    return fixture_teardown(&fixture);
}

// Loading a game takes longer than most tests, so those that leave the world as it is share one, and get a new
// interface.
static int renew_interface(void **state)
{
    struct game *game = *state;
    struct screen *screen = &game->app->screen;
    const struct world *world = game_world(game);
    journal_clear(&screen->match->orders);
    ui_destroy(screen->ui);
    screen->ui = ui_create(&(struct ui_def){.arena = screen->match->arena,
                                            .world = world,
                                            .view = screen->view,
                                            .pack = screen->pack,
                                            .orders = &screen->match->orders,
                                            .sources.base = game->locations.data,
                                            .camera = camera_make(&world->map, screen->size.x, screen->size.y,
                                                                  tile_centre((struct tile){20, 22}), 0)},
                           NULL);
    return screen->ui ? 0 : -1;
}

#define STILL_TEST(function) cmocka_unit_test_setup(function, renew_interface)
#define SKIRMISH_TEST(function) cmocka_unit_test_setup_teardown(function, start_skirmish, stop_skirmish)

static struct ui *ui_of(void **state)
{
    return ((struct game *)*state)->app->screen.ui;
}

// Lets the match run undrawn, then shows a frame.
static void pass(void **state, uint32_t ticks)
{
    struct game *game = *state;
    for (uint32_t tick = 1; tick < ticks && !game_world(game)->decided; tick++)
        match_tick(game->app->match);
    game_run(game, 1);
}

static fyrd_entity member_of(const struct ui *ui, uint32_t group)
{
    for (uint32_t index = 1; index < 32; index++) {
        fyrd_entity entity = fyrd_ecs_entity_at(ui->world->ecs, index);
        const struct unit *unit = fyrd_ecs_read(ui->world->ecs, entity, UNIT);
        if (unit && unit->group == group)
            return entity;
    }
    return 0;
}

static struct vec position_of(const struct ui *ui, uint32_t group)
{
    const struct vec *position = fyrd_ecs_read(ui->world->ecs, member_of(ui, group), POSITION);
    require(position);
    return *position;
}

static struct point pixel_of(const struct ui *ui, uint32_t group)
{
    struct point feet = camera_pixel_of(&ui->camera, position_of(ui, group));
    return (struct point){feet.x, feet.y - 18};
}

static struct point ground_at(const struct ui *ui, int32_t x, int32_t y)
{
    return camera_pixel_of(&ui->camera, tile_centre((struct tile){x, y}));
}

static struct point middle_of(struct rect rect)
{
    return (struct point){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static void press(struct ui *ui, int key, uint32_t modifiers)
{
    ui_input(ui, &(struct input){.kind = INPUT_KEY_DOWN, .key = (enum key)key, .modifiers = modifiers});
    ui_input(ui, &(struct input){.kind = INPUT_KEY_UP, .key = (enum key)key, .modifiers = modifiers});
}

static void drag(struct ui *ui, enum button button, struct point from, struct point to, uint32_t modifiers)
{
    struct input input = {INPUT_BUTTON_DOWN, .button = button, .modifiers = modifiers, .x = from.x, .y = from.y};
    ui_input(ui, &input);
    input.kind = INPUT_BUTTON_UP;
    input.x = to.x;
    input.y = to.y;
    ui_input(ui, &input);
}

static void click(struct ui *ui, enum button button, struct point at, uint32_t modifiers)
{
    drag(ui, button, at, at, modifiers);
}

static void click_button(struct ui *ui, int action)
{
    for (uint32_t i = 0; i < ui->layout.button_count; i++)
        if (ui->layout.buttons[i].action == (enum action)action) {
            click(ui, BUTTON_LEFT, middle_of(ui->layout.buttons[i].rect), 0);
            return;
        }
    fail_msg("there is no button for action %d", action);
}

static struct command last_command(const struct ui *ui)
{
    struct command command = {0};
    require(ui->orders->size > 0);
    for (size_t at = 0; at < ui->orders->size;)
        at += command_read(ui->orders->bytes + at, ui->orders->size - at, &command);
    return command;
}

static void click_selects_one_and_shift_adds_and_drops(void **state)
{
    struct ui *ui = ui_of(state);
    click(ui, BUTTON_LEFT, pixel_of(ui, HEALER), 0);
    assert_int_equal(ui->picked.now.count, 1);
    assert_int_equal(ui->picked.now.units[0], member_of(ui, HEALER));
    click(ui, BUTTON_LEFT, pixel_of(ui, RIDERS), MODIFIER_SHIFT);
    click(ui, BUTTON_LEFT, pixel_of(ui, PREY), MODIFIER_SHIFT);
    assert_int_equal(ui->picked.now.count, 2);
    click(ui, BUTTON_LEFT, pixel_of(ui, HEALER), MODIFIER_SHIFT);
    assert_int_equal(ui->picked.now.count, 1);
    assert_int_equal(ui->picked.summary.monks, 0);
    click(ui, BUTTON_LEFT, (struct point){60, 200}, 0);
    assert_int_equal(ui->picked.now.count, 0);
}

static void box_takes_only_own_units_and_double_click_takes_their_kind(void **state)
{
    struct ui *ui = ui_of(state);
    drag(ui, BUTTON_LEFT, (struct point){700, 360}, (struct point){60, 70}, 0);
    assert_int_equal(ui->picked.now.count, 7);
    assert_int_equal(ui->picked.summary.kind_count, 3);
    struct point at = pixel_of(ui, SPEARS);
    ui_input(ui, &(struct input){INPUT_BUTTON_DOWN, .x = at.x, .y = at.y, .clicks = 2});
    ui_input(ui, &(struct input){INPUT_BUTTON_UP, .x = at.x + 1, .y = at.y, .clicks = 2});
    assert_int_equal(ui->picked.now.count, 4);
    drag(ui, BUTTON_LEFT, (struct point){700, 360}, (struct point){60, 70}, MODIFIER_SHIFT);
    assert_int_equal(ui->picked.now.count, 7);
    click_button(ui, ACTION_KIND + 1);
    assert_int_equal(ui->picked.summary.kind_count, 1);
    assert_int_equal(ui->picked.now.count, 2);
}

static void enemy_can_be_looked_at_in_sight_but_never_ordered(void **state)
{
    struct ui *ui = ui_of(state);
    click(ui, BUTTON_LEFT, pixel_of(ui, PREY), 0);
    assert_int_equal(ui->picked.now.count, 1);
    click(ui, BUTTON_RIGHT, ground_at(ui, 20, 25), 0);
    press(ui, KEY_LETTER('S'), 0);
    assert_int_equal(ui->orders->size, 0);
    camera_look_at(&ui->camera, position_of(ui, HIDDEN));
    click(ui, BUTTON_LEFT, pixel_of(ui, HIDDEN), 0);
    assert_int_equal(ui->picked.now.count, 0);
}

static void group_is_recalled_and_a_second_press_looks_at_it(void **state)
{
    struct ui *ui = ui_of(state);
    click(ui, BUTTON_LEFT, pixel_of(ui, HEALER), 0);
    press(ui, KEY_0 + 3, MODIFIER_CONTROL);
    press(ui, KEY_LETTER('A'), MODIFIER_CONTROL);
    press(ui, KEY_0 + 4, 0);
    assert_int_equal(ui->picked.now.count, 7);
    camera_look_at(&ui->camera, position_of(ui, HIDDEN));
    press(ui, KEY_0 + 3, 0);
    assert_int_equal(ui->picked.now.count, 1);
    assert_false(rect_holds(window_rect(ui), pixel_of(ui, HEALER)));
    press(ui, KEY_0 + 3, 0);
    assert_true(rect_holds(window_rect(ui), pixel_of(ui, HEALER)));
}

static void selection_is_sent_once_and_then_named(void **state)
{
    struct ui *ui = ui_of(state);
    press(ui, KEY_LETTER('A'), MODIFIER_CONTROL);
    click(ui, BUTTON_RIGHT, ground_at(ui, 15, 21), 0);
    assert_int_equal(ui->orders->size, 2 * COMMAND_HEADER_BYTES + 7 * sizeof(fyrd_entity));
    pass(state, 1);
    click(ui, BUTTON_RIGHT, ground_at(ui, 16, 16), MODIFIER_SHIFT);
    assert_int_equal(ui->orders->size, COMMAND_HEADER_BYTES);
    assert_true(last_command(ui).queued);
    pass(state, 1200);
    assert_true(vec_within(ui->picked.summary.centre, tile_centre((struct tile){16, 16}), FIXED_ONE));
    assert_int_equal(ui->world->players[0].refusals, 0);
}

static void right_click_moves_onto_a_friend_and_attacks_an_enemy(void **state)
{
    struct ui *ui = ui_of(state);
    click(ui, BUTTON_LEFT, pixel_of(ui, RIDERS), MODIFIER_CONTROL);
    click(ui, BUTTON_RIGHT, pixel_of(ui, HEALER), 0);
    assert_int_equal(last_command(ui).kind, COMMAND_MOVE);
    click(ui, BUTTON_RIGHT, pixel_of(ui, PREY), 0);
    assert_int_equal(last_command(ui).target, member_of(ui, PREY));
    pass(state, 800);
    assert_int_equal(member_of(ui, PREY), 0);
}

static void keys_and_buttons_give_the_same_orders(void **state)
{
    struct ui *ui = ui_of(state);
    const struct {
        enum action action;
        uint32_t aim; // a group to click, or 0
        enum command_kind kind;
        uint8_t option;
    } cases[] = {
        {ACTION_STANCE + STANCE_DEFENSIVE, 0, COMMAND_STANCE, STANCE_DEFENSIVE},
        {ACTION_STOP, 0, COMMAND_STOP, 0},
        {ACTION_ATTACK, PREY, COMMAND_ATTACK, 0},
        {ACTION_FOLLOW, PREY, COMMAND_FOLLOW, 0},
        {ACTION_GUARD, HEALER, COMMAND_GUARD, 0},
        {ACTION_PATROL, PREY, COMMAND_PATROL, FORMATION_LINE},
        {ACTION_ATTACK, HEALER, COMMAND_ATTACK_MOVE, FORMATION_LINE},
        {ACTION_FORMATION + FORMATION_BOX, 0, COMMAND_MOVE, FORMATION_BOX},
    };
    press(ui, KEY_LETTER('A'), MODIFIER_CONTROL);
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        journal_clear(ui->orders);
        if (i % 2)
            click_button(ui, (int)cases[i / 2].action);
        else
            press(ui, KEY_LETTER(GRID_KEYS[cases[i / 2].action]), 0);
        if (cases[i / 2].aim)
            click(ui, BUTTON_LEFT, pixel_of(ui, cases[i / 2].aim), 0);
        assert_int_equal(last_command(ui).kind, cases[i / 2].kind);
        assert_int_equal(last_command(ui).option, cases[i / 2].option);
        assert_int_equal(ui->armed, ACTION_NONE);
        assert_int_equal(ui->picked.now.count, 7);
    }
}

static void armed_order_waits_for_a_fit_target_and_can_be_called_off(void **state)
{
    struct ui *ui = ui_of(state);
    press(ui, KEY_LETTER('A'), MODIFIER_CONTROL);
    press(ui, KEY_LETTER('G'), 0);
    click(ui, BUTTON_LEFT, pixel_of(ui, PREY), 0);
    assert_int_equal(ui->armed, ACTION_GUARD);
    assert_string_equal(ui->notices.lines[ui->notices.count - 1].phrase.text, say(ui, WORD_NEED_FRIEND));
    click(ui, BUTTON_RIGHT, pixel_of(ui, PREY), 0);
    press(ui, KEY_LETTER('A'), 0);
    press(ui, KEY_ESCAPE, 0);
    assert_int_equal(ui->armed, ACTION_NONE);
    assert_int_equal(ui->dialog, DIALOG_NONE);
    assert_int_equal(ui->orders->size, 0);
}

static void minimap_moves_the_camera_and_takes_orders(void **state)
{
    struct ui *ui = ui_of(state);
    struct vec far = tile_centre((struct tile){40, 10});
    struct point at = minimap_pixel_of(&ui->world->map, ui->layout.minimap, far);
    press(ui, KEY_LETTER('A'), MODIFIER_CONTROL);
    click(ui, BUTTON_LEFT, at, 0);
    assert_true(vec_within(camera_ground_at(&ui->camera, middle_of(window_rect(ui))), far, FIXED_ONE));
    click(ui, BUTTON_RIGHT, at, 0);
    assert_true(vec_within(last_command(ui).point, far, FIXED_ONE));
}

static void camera_scrolls_by_keys_edges_and_drag_and_zooms_at_the_pointer(void **state)
{
    struct ui *ui = ui_of(state);
    struct point before = ground_at(ui, 20, 22);
    drag(ui, BUTTON_MIDDLE, (struct point){300, 200}, (struct point){340, 190}, 0);
    assert_int_equal(ground_at(ui, 20, 22).x, before.x + 40);

    ui_input(ui, &(struct input){INPUT_KEY_DOWN, KEY_DOWN, .x = 0});
    pass(state, 1);
    int32_t scrolled = ground_at(ui, 20, 22).y;
    assert_true(scrolled < before.y - 10);
    ui_input(ui, &(struct input){.kind = INPUT_FOCUS_LOST});
    ui_input(ui, &(struct input){INPUT_POINTER_MOVE, .x = 799, .y = 200});
    pass(state, 1);
    assert_int_equal(ground_at(ui, 20, 22).y, scrolled);
    assert_true(ground_at(ui, 20, 22).x < before.x + 40);

    struct point at = ground_at(ui, 17, 22);
    ui_input(ui, &(struct input){INPUT_POINTER_MOVE, .x = at.x, .y = at.y});
    ui_input(ui, &(struct input){INPUT_WHEEL, .notches = 4});
    ui_advance(ui, (struct point){800, 520}, 2000000);
    assert_int_equal(ui->camera.now.zoom, 2 * FIXED_ONE);
    assert_in_range(ground_at(ui, 17, 22).x, at.x - 2, at.x + 2);
}

static void pause_and_menu_stop_the_match_and_lose_no_order(void **state)
{
    struct ui *ui = ui_of(state);
    uint32_t tick = ui->world->tick;
    press(ui, KEY_LETTER('P'), 0);
    press(ui, KEY_LETTER('A'), MODIFIER_CONTROL);
    press(ui, KEY_LETTER('W'), 0);
    game_run(*state, 2);
    press(ui, KEY_LETTER('P'), 0);
    press(ui, KEY_ESCAPE, 0);
    game_run(*state, 1);
    assert_int_equal(ui->world->tick, tick);
    click_button(ui, ACTION_CLOSE);
    game_run(*state, 1);
    assert_int_equal(ui->picked.summary.stances, 1 << STANCE_DEFENSIVE);
    for (int i = 0; i < 3; i++)
        press(ui, KEY_PLUS, 0);
    assert_int_equal(ui_take_wishes(ui).speed, 2 * FIXED_ONE);
}

static void orders_past_the_journal_are_refused_aloud(void **state)
{
    struct ui *ui = ui_of(state);
    press(ui, KEY_LETTER('A'), MODIFIER_CONTROL);
    for (size_t i = 0; i <= ui->orders->capacity / COMMAND_HEADER_BYTES; i++)
        press(ui, KEY_LETTER('S'), 0);
    require(ui->notices.count > 0);
    assert_string_equal(ui->notices.lines[ui->notices.count - 1].phrase.text, say(ui, WORD_TOO_MANY_ORDERS));
}

static void result_offers_another_battle_with_a_new_seed(void **state)
{
    struct ui *ui = ui_of(state);
    uint64_t seed = ui->world->seed;
    press(ui, KEY_ESCAPE, 0);
    click_button(ui, ACTION_RESIGN);
    pass(state, 100);
    assert_int_equal(ui->world->winner, 1);
    assert_int_equal(ui->dialog, DIALOG_RESULT);
    press(ui, KEY_ENTER, 0);
    game_run(*state, 2);
    ui = ui_of(state);
    assert_int_equal(ui->world->seed, seed + 1);
    assert_int_equal(ui->world->tick, 1);
    press(ui, KEY_ESCAPE, 0);
    click_button(ui, ACTION_QUIT);
    game_run(*state, 1);
    assert_true(((struct game *)*state)->app->done);
}

static void greater_battle_has_four_times_the_units(void **state)
{
    struct game *game = game_start(*state, "--units 100 --resolution 320x180");
    uint32_t units = game_world(game)->unit_count;
    press(game->app->screen.ui, KEY_ESCAPE, 0);
    click_button(game->app->screen.ui, ACTION_GREATER_BATTLE);
    game_run(game, 2);
    assert_in_range(game_world(game)->unit_count, 4 * units - 8, 4 * units + 8);
    assert_int_equal(draw_counts(game->app->screen.list).refused, 0);
    game_stop(game);
}

static void nothing_overlaps_or_leaves_the_window_at_any_size(void **state)
{
    struct ui *ui = ui_of(state);
    const struct point sizes[] = {{320, 180}, {800, 600}, {600, 1000}, {1280, 720}, {3440, 1440}, {8192, 8192}};
    press(ui, KEY_LETTER('A'), MODIFIER_CONTROL);
    for (size_t i = 0; i < 4 * COUNT_OF(sizes); i++) {
        ui->dialog = (enum dialog)(i % 4);
        ui_advance(ui, sizes[i / 4], 0);
        ui->picked.summary.kind_count = SUMMARY_KINDS;
        layout_update(ui);
        const struct layout *layout = &ui->layout;
        struct rect parts[MOST_BUTTONS + 2] = {layout->map_panel, layout->score};
        uint32_t count = ui->dialog ? 0 : 2;
        for (uint32_t button = 0; button < layout->button_count; button++)
            parts[count++] = layout->buttons[button].rect;
        for (uint32_t a = 0; a < count; a++) {
            struct rect inside = rect_intersect(parts[a], window_rect(ui));
            assert_memory_equal(&inside, &parts[a], sizeof inside);
            for (uint32_t b = 0; b < a; b++)
                assert_true(rect_is_empty(rect_intersect(parts[a], parts[b])));
        }
    }
}

static void levy_is_called_at_the_nearest_or_the_selected_tower_and_the_story_is_told(void **state)
{
    enum { NEAR_TOWER = 1, FAR_TOWER };
    void *game =
        game_start(*state, "--scenario tests/program/levy.txt --resolution 800x520 --look 20 22 --ticks-per-frame 1");
    pass(&game, 1);
    struct ui *ui = ui_of(&game);
    assert_string_equal(ui->notices.lines[0].phrase.text, "%s $1 %n");
    assert_int_equal(tile_of(ui->notices.alarm).x, 40);
    click_button(ui, ACTION_DECISION);
    assert_int_equal(last_command(ui).target, member_of(ui, NEAR_TOWER));
    pass(&game, 1);
    click(ui, BUTTON_LEFT, pixel_of(ui, NEAR_TOWER), 0);
    press(ui, KEY_LETTER(DECISION_KEYS[0]), 0);
    assert_string_equal(ui->notices.lines[ui->notices.count - 1].phrase.text, say(ui, WORD_UNAVAILABLE));
    assert_int_equal(ui->orders->size, 0);
    click(ui, BUTTON_LEFT, pixel_of(ui, FAR_TOWER), 0);
    press(ui, KEY_LETTER(DECISION_KEYS[0]), 0);
    assert_int_equal(last_command(ui).target, member_of(ui, FAR_TOWER));
    pass(&game, 20);
    assert_string_equal(ui->notices.lines[ui->notices.count - 1].phrase.text, "Done: Muster sixteen");
    game_stop(game);
}

static void blanks_are_filled_and_all_else_stays_text(void **state)
{
    (void)state;
    assert_string_equal(words_fill("$2 %s $$1 $3$", "$2", "%n").text, "%n %s $$2 $3$");
    char long_text[400] = "";
    for (size_t i = 0; i < 150; i++)
        memcpy(long_text + 2 * i, "\xC3\xA6", 3);
    assert_int_equal(strlen(words_fill("$1", long_text, NULL).text), 254);
    const struct words words = {.text[WORD_THOUSANDS] = "\xC2\xA0"};
    assert_string_equal(words_count(&words, 999).text, "999");
    assert_string_equal(words_count(&words, 1234567).text, "1\xC2\xA0"
                                                           "234\xC2\xA0"
                                                           "567");
    assert_string_equal(words_clock(3750).text, "1:00");
    assert_string_equal(words_clock(3750 * 61).text, "1:01:00");
}

static void research_begins_by_button_or_key_and_its_end_is_told(void **state)
{
    struct ui *ui = ui_of(state);
    const struct research *research = &ui->world->players[0].research;
    click_button(ui, ACTION_UPGRADE);
    pass(state, 1);
    press(ui, KEY_A + UPGRADE_KEYS[1] - 'A', 0);
    pass(state, 1);
    assert_string_equal(ui->notices.lines[ui->notices.count - 1].phrase.text, say(ui, WORD_RESEARCHING));
    pass(state, research->done_tick - ui->world->tick);
    assert_contains(ui->notices.lines[ui->notices.count - 1].phrase.text, "Whetstones");
    press(ui, KEY_A + UPGRADE_KEYS[0] - 'A', 0);
    assert_int_equal(ui->world->rules->effects.technologies[last_command(ui).target].offer.after, 0);
}

int main(void)
{
    const struct CMUnitTest still[] = {
        STILL_TEST(click_selects_one_and_shift_adds_and_drops),
        STILL_TEST(box_takes_only_own_units_and_double_click_takes_their_kind),
        STILL_TEST(enemy_can_be_looked_at_in_sight_but_never_ordered),
        STILL_TEST(group_is_recalled_and_a_second_press_looks_at_it),
        STILL_TEST(keys_and_buttons_give_the_same_orders),
        STILL_TEST(armed_order_waits_for_a_fit_target_and_can_be_called_off),
        STILL_TEST(minimap_moves_the_camera_and_takes_orders),
        STILL_TEST(camera_scrolls_by_keys_edges_and_drag_and_zooms_at_the_pointer),
        STILL_TEST(orders_past_the_journal_are_refused_aloud),
        STILL_TEST(nothing_overlaps_or_leaves_the_window_at_any_size),
    };
    const struct CMUnitTest played[] = {
        SKIRMISH_TEST(selection_is_sent_once_and_then_named),
        SKIRMISH_TEST(right_click_moves_onto_a_friend_and_attacks_an_enemy),
        SKIRMISH_TEST(pause_and_menu_stop_the_match_and_lose_no_order),
        SKIRMISH_TEST(research_begins_by_button_or_key_and_its_end_is_told),
        SKIRMISH_TEST(result_offers_another_battle_with_a_new_seed),
        FIXTURE_TEST(greater_battle_has_four_times_the_units),
        FIXTURE_TEST(levy_is_called_at_the_nearest_or_the_selected_tower_and_the_story_is_told),
        cmocka_unit_test(blanks_are_filled_and_all_else_stays_text),
    };
    return cmocka_run_group_tests(still, start_skirmish, stop_skirmish) + cmocka_run_group_tests(played, NULL, NULL);
}
