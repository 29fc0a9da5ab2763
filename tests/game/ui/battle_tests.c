// Selecting, ordering and looking about, in a match with no economy.
#include "driver.h"

#include <string.h>

static int start_skirmish(void **state)
{
    return driver_start(state, "--scenario tests/program/skirmish.txt --look 20 22");
}

static int start_levy(void **state)
{
    return driver_start(state, "--scenario tests/program/levy.txt --look 20 22");
}

#define SKIRMISH_TEST(function) cmocka_unit_test_setup_teardown(function, start_skirmish, driver_stop)

static void click_selects_one_and_shift_adds_and_drops(void **state)
{
    struct ui *ui = ui_of(state);
    click(ui, BUTTON_LEFT, pixel_of(ui, "healer"), 0);
    assert_int_equal(ui->picked.now.count, 1);
    assert_int_equal(ui->picked.now.units[0], member_of(ui, "healer"));
    click(ui, BUTTON_LEFT, pixel_of(ui, "riders"), MODIFIER_SHIFT);
    click(ui, BUTTON_LEFT, pixel_of(ui, "prey"), MODIFIER_SHIFT);
    assert_int_equal(ui->picked.now.count, 2);
    click(ui, BUTTON_LEFT, pixel_of(ui, "healer"), MODIFIER_SHIFT);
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
    struct point at = pixel_of(ui, "spears");
    ui_input(ui, &(struct input){INPUT_BUTTON_DOWN, .x = at.x, .y = at.y, .clicks = 2});
    ui_input(ui, &(struct input){INPUT_BUTTON_UP, .x = at.x + 1, .y = at.y, .clicks = 2});
    assert_int_equal(ui->picked.now.count, 4);
    drag(ui, BUTTON_LEFT, (struct point){700, 360}, (struct point){60, 70}, MODIFIER_SHIFT);
    assert_int_equal(ui->picked.now.count, 7);
    uint32_t knight = (uint32_t)rules_find_type(ui->world->rules, "knight");
    click(ui, BUTTON_LEFT, middle_of(button_of(ui, ACTION_CARD, knight).rect), MODIFIER_CONTROL);
    assert_int_equal(ui->picked.summary.kind_count, 1);
    assert_int_equal(ui->picked.now.count, 2);
}

static void enemy_can_be_looked_at_in_sight_but_never_ordered(void **state)
{
    struct ui *ui = ui_of(state);
    click(ui, BUTTON_LEFT, pixel_of(ui, "prey"), 0);
    assert_int_equal(ui->picked.now.count, 1);
    click(ui, BUTTON_RIGHT, ground_at(ui, 20, 25), 0);
    press(ui, KEY_LETTER('S'), 0);
    assert_int_equal(ui->orders->size, 0);
    camera_look_at(&ui->camera, position_of(ui, "hidden"));
    click(ui, BUTTON_LEFT, pixel_of(ui, "hidden"), 0);
    assert_int_equal(ui->picked.now.count, 0);
}

static void group_is_recalled_and_a_second_press_looks_at_it(void **state)
{
    struct ui *ui = ui_of(state);
    click(ui, BUTTON_LEFT, pixel_of(ui, "healer"), 0);
    press(ui, KEY_0 + 3, MODIFIER_CONTROL);
    press(ui, KEY_LETTER('A'), MODIFIER_CONTROL);
    press(ui, KEY_0 + 4, 0);
    assert_int_equal(ui->picked.now.count, 7);
    camera_look_at(&ui->camera, position_of(ui, "hidden"));
    press(ui, KEY_0 + 3, 0);
    assert_int_equal(ui->picked.now.count, 1);
    assert_false(rect_holds(window_rect(ui), pixel_of(ui, "healer")));
    press(ui, KEY_0 + 3, 0);
    assert_true(rect_holds(window_rect(ui), pixel_of(ui, "healer")));
    choose_all(ui, "riders");
    press(ui, KEY_0 + 3, MODIFIER_CONTROL | MODIFIER_SHIFT);
    assert_int_equal(button_of(ui, ACTION_GROUP, 3).count, 3);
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
    pass(state, 1);
    assert_int_equal(ui_view_frame(ui).rally_count, 2);
    pass(state, 1200);
    assert_true(vec_within(ui->picked.summary.centre, tile_centre((struct tile){16, 16}), FIXED_ONE));
    assert_int_equal(ui->world->players[0].refusals, 0);
}

static void right_click_moves_onto_a_friend_and_attacks_an_enemy(void **state)
{
    struct ui *ui = ui_of(state);
    click(ui, BUTTON_LEFT, pixel_of(ui, "riders"), MODIFIER_CONTROL);
    click(ui, BUTTON_RIGHT, pixel_of(ui, "healer"), 0);
    assert_int_equal(last_command(ui).kind, COMMAND_MOVE);
    click(ui, BUTTON_RIGHT, pixel_of(ui, "prey"), 0);
    assert_int_equal(last_command(ui).target, member_of(ui, "prey"));
    pass(state, 800);
    assert_int_equal(member_of(ui, "prey"), 0);
}

static void keys_and_buttons_give_the_same_orders(void **state)
{
    struct ui *ui = ui_of(state);
    const struct {
        char key;
        uint32_t verb;
        const char *aim; // a group to click, or NULL
        enum command_kind kind;
        uint8_t option;
    } cases[] = {
        {'W', VERB_STANCE + STANCE_DEFENSIVE, NULL, COMMAND_STANCE, STANCE_DEFENSIVE},
        {'S', VERB_STOP, NULL, COMMAND_STOP, 0},
        {'A', VERB_ATTACK, "prey", COMMAND_ATTACK, 0},
        {'F', VERB_FOLLOW, "prey", COMMAND_FOLLOW, 0},
        {'G', VERB_GUARD, "healer", COMMAND_GUARD, 0},
        {'D', VERB_PATROL, "prey", COMMAND_PATROL, FORMATION_LINE},
        {'A', VERB_ATTACK, "healer", COMMAND_ATTACK_MOVE, FORMATION_LINE},
        {'X', VERB_FORMATION + FORMATION_BOX, NULL, COMMAND_MOVE, FORMATION_BOX},
    };
    press(ui, KEY_LETTER('A'), MODIFIER_CONTROL);
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        journal_clear(ui->orders);
        if (i % 2)
            click_button(ui, ACTION_VERB, cases[i / 2].verb);
        else
            press(ui, KEY_LETTER(cases[i / 2].key), 0);
        if (cases[i / 2].aim)
            click(ui, BUTTON_LEFT, pixel_of(ui, cases[i / 2].aim), 0);
        assert_int_equal(last_command(ui).kind, cases[i / 2].kind);
        assert_int_equal(last_command(ui).option, cases[i / 2].option);
        assert_int_equal(ui->armed.kind, ACTION_NONE);
        assert_int_equal(ui->picked.now.count, 7);
    }
}

static void armed_order_waits_for_a_fit_target_and_can_be_called_off(void **state)
{
    struct ui *ui = ui_of(state);
    press(ui, KEY_LETTER('A'), MODIFIER_CONTROL);
    press(ui, KEY_LETTER('G'), 0);
    click(ui, BUTTON_LEFT, pixel_of(ui, "prey"), 0);
    assert_true(action_is(ui->armed, ACTION_VERB, VERB_GUARD));
    assert_string_equal(last_notice(ui), say(ui, WORD_NEED_FRIEND));
    click(ui, BUTTON_RIGHT, pixel_of(ui, "prey"), 0);
    press(ui, KEY_LETTER('A'), 0);
    press(ui, KEY_ESCAPE, 0);
    assert_int_equal(ui->armed.kind, ACTION_NONE);
    assert_false(ui_take_wishes(ui).menu);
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
    menu_input(((struct game *)*state)->app->screen.menu, &(struct input){INPUT_KEY_DOWN, .key = KEY_ESCAPE});
    game_run(*state, 1);
    assert_int_equal(ui->picked.summary.stances, 1 << STANCE_DEFENSIVE);
    for (int i = 0; i < 3; i++)
        press(ui, KEY_PLUS, 0);
    assert_int_equal(ui_take_wishes(ui).speed, 2 * FIXED_ONE);
}

static void explorer_sets_out_by_itself(void **state)
{
    struct ui *ui = ui_of(state);
    struct vec start = position_of(ui, "riders");
    choose(ui, "riders");
    press(ui, KEY_LETTER('B'), 0);
    pass(state, 400);
    assert_false(vec_within(position_of(ui, "riders"), start, 4 * FIXED_ONE));
    press(ui, KEY_LETTER('A'), MODIFIER_CONTROL);
    assert_int_equal(ui->picked.now.count, 6);
    press(ui, KEY_0 + 1, MODIFIER_CONTROL);
    assert_int_equal(ui->picked.group_types[1], product_of(ui, "spearman"));
}

static void orders_past_the_journal_are_refused_aloud(void **state)
{
    struct ui *ui = ui_of(state);
    press(ui, KEY_LETTER('A'), MODIFIER_CONTROL);
    for (size_t i = 0; i <= ui->orders->capacity / COMMAND_HEADER_BYTES; i++)
        press(ui, KEY_LETTER('S'), 0);
    assert_string_equal(last_notice(ui), say(ui, WORD_TOO_MANY_ORDERS));
}

static void levy_is_called_at_the_nearest_or_the_selected_tower_and_the_story_is_told(void **state)
{
    struct ui *ui = ui_of(state);
    assert_string_equal(ui->notices.lines[0].phrase.text, "%s $1 %n");
    assert_int_equal(tile_of(ui->notices.alarms[0].place).x, 40);
    click_button(ui, ACTION_DECISION, ui->offers[0].decision.id);
    assert_int_equal(last_command(ui).target, member_of(ui, "near_tower"));
    pass(state, 1);
    click(ui, BUTTON_LEFT, pixel_of(ui, "near_tower"), 0);
    press(ui, KEY_LETTER('N'), 0);
    assert_contains(last_notice(ui), "Call the levy. Ready again in 1:");
    assert_int_equal(ui->orders->size, 0);
    click(ui, BUTTON_LEFT, pixel_of(ui, "far_tower"), 0);
    press(ui, KEY_LETTER('N'), 0);
    assert_int_equal(last_command(ui).target, member_of(ui, "far_tower"));
    pass(state, 20);
    assert_string_equal(last_notice(ui), "Done: Muster sixteen");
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
    click_button(ui, ACTION_UPGRADE, 0);
    pass(state, 1);
    press(ui, KEY_LETTER('U'), 0);
    pass(state, 1);
    assert_string_equal(last_notice(ui), say(ui, WORD_RESEARCHING));
    pass(state, research->done_tick - ui->world->tick);
    assert_contains(last_notice(ui), "Whetstones");
    press(ui, KEY_LETTER('Y'), 0);
    assert_int_equal(ui->world->rules->effects.technologies[last_command(ui).target].offer.after, 0);
}

int battle_tests(void)
{
    const struct CMUnitTest still[] = {
        SHARING_TEST(click_selects_one_and_shift_adds_and_drops),
        SHARING_TEST(box_takes_only_own_units_and_double_click_takes_their_kind),
        SHARING_TEST(enemy_can_be_looked_at_in_sight_but_never_ordered),
        SHARING_TEST(group_is_recalled_and_a_second_press_looks_at_it),
        SHARING_TEST(keys_and_buttons_give_the_same_orders),
        SHARING_TEST(armed_order_waits_for_a_fit_target_and_can_be_called_off),
        SHARING_TEST(minimap_moves_the_camera_and_takes_orders),
        SHARING_TEST(camera_scrolls_by_keys_edges_and_drag_and_zooms_at_the_pointer),
        SHARING_TEST(orders_past_the_journal_are_refused_aloud),
    };
    const struct CMUnitTest played[] = {
        SKIRMISH_TEST(selection_is_sent_once_and_then_named),
        SKIRMISH_TEST(right_click_moves_onto_a_friend_and_attacks_an_enemy),
        SKIRMISH_TEST(pause_and_menu_stop_the_match_and_lose_no_order),
        SKIRMISH_TEST(explorer_sets_out_by_itself),
        SKIRMISH_TEST(research_begins_by_button_or_key_and_its_end_is_told),
        cmocka_unit_test_setup_teardown(levy_is_called_at_the_nearest_or_the_selected_tower_and_the_story_is_told,
                                        start_levy, driver_stop),
        cmocka_unit_test(blanks_are_filled_and_all_else_stays_text),
    };
    return cmocka_run_group_tests(still, start_skirmish, driver_stop) + cmocka_run_group_tests(played, NULL, NULL);
}
