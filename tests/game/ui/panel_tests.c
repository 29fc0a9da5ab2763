// What the panels show: that all of it fits, that tips explain, and that nothing gets through the fog.
#include "scenes.h"

#include <string.h>

#include "game/sim/numbers.h"

static const struct point usual_sizes[] = {{1280, 720}, {1920, 1080}, {3840, 2160}};
static const struct point odd_sizes[] = {{320, 180}, {800, 600}, {600, 1000}, {3440, 1440}, {8192, 8192}};

static struct draw_list *list_of(void **state)
{
    return ((struct game *)*state)->app->screen.list;
}

// Fills the list with the interface alone, and returns how many texts were cut short.
static uint32_t draw_at(void **state, struct point size)
{
    struct ui *ui = ui_of(state);
    uint32_t cuts = text_cuts(ui->pen.text);
    ui_advance(ui, size, 0);
    draw_begin(list_of(state), &ui->camera.now);
    ui_draw(ui, list_of(state), 0, 0);
    assert_int_equal(draw_counts(list_of(state)).refused, 0);
    return text_cuts(ui->pen.text) - cuts;
}

static bool lies_in(struct rect part, struct rect whole)
{
    struct rect inside = rect_intersect(part, whole);
    return memcmp(&inside, &part, sizeof part) == 0;
}

// A button is wholly inside a panel, or clear of it.
static void assert_apart(const struct ui *ui, const char *what)
{
    const struct layout *layout = &ui->layout;
    const struct rect panels[] = {layout->bar, layout->commands, layout->selection, layout->map_panel, layout->dialog};
    assert_true(layout->button_count < MOST_BUTTONS);
    for (const struct ui_button *button = layout->buttons; button < layout->buttons + layout->button_count; button++) {
        bool fits = lies_in(button->rect, window_rect(ui));
        for (size_t i = 0; i < COUNT_OF(panels); i++)
            fits &= lies_in(button->rect, panels[i]) || rect_is_empty(rect_intersect(button->rect, panels[i]));
        for (const struct ui_button *other = layout->buttons; other < button; other++)
            fits &= rect_is_empty(rect_intersect(button->rect, other->rect));
        if (!fits)
            fail_msg("%s, %dx%d: a button of kind %d overlaps something", what, ui->camera.now.width,
                     ui->camera.now.height, button->action.kind);
    }
}

static void assert_whole(void **state, struct point size, const char *what)
{
    if (draw_at(state, size))
        fail_msg("%s, %dx%d: a text is cut short", what, size.x, size.y);
    assert_apart(ui_of(state), what);
}

static void every_scene_fits_every_window(void **state)
{
    for (const struct scene *scene = town_scenes; scene < town_scenes + town_scene_count; scene++) {
        driver_renew(state);
        ui_advance(ui_of(state), usual_sizes[0], 0);
        scene->show(state);
        for (size_t i = 0; i < COUNT_OF(usual_sizes); i++)
            assert_whole(state, usual_sizes[i], scene->name);
        for (size_t i = 0; i < COUNT_OF(odd_sizes); i++) {
            ui_advance(ui_of(state), odd_sizes[i], 0);
            assert_apart(ui_of(state), scene->name);
        }
    }
}

static struct tip tip_of(const struct ui *ui, struct ui_button button)
{
    struct tip tip = {0};
    if (behaviour_of(button.action)->explain)
        behaviour_of(button.action)->explain(ui, &button, &tip);
    return tip;
}

static bool names_a_failure(const struct ui *ui, const struct tip *tip)
{
    for (const struct tip_line *line = tip->lines; line < tip->lines + tip->count; line++)
        if (line->mark == say(ui, WORD_MARK_NO) && *line->label.text)
            return true;
    return false;
}

// Points at each button, and presses those that are grey. Returns how many they are.
static uint32_t try_buttons(void **state, const char *what)
{
    struct ui *ui = ui_of(state);
    uint32_t greyed = 0;
    assert_whole(state, usual_sizes[0], what);
    for (uint32_t i = 0; i < ui->layout.button_count; i++) {
        struct ui_button button = ui->layout.buttons[i];
        struct tip tip = tip_of(ui, button);
        uint32_t cuts = text_cuts(ui->pen.text);
        draw_begin(list_of(state), &ui->camera.now);
        tip_draw(ui, &tip, button.rect);
        if (text_cuts(ui->pen.text) > cuts || tip.count == TIP_LINES || (button.disabled && !names_a_failure(ui, &tip)))
            fail_msg("%s: the tip '%s' is cut short, or names no failing condition", what, tip.lines[0].label.text);
        greyed += button.disabled;
        if (!button.disabled || !behaviour_of(button.action)->perform)
            continue;
        ui->notices.count = 0;
        click(ui, BUTTON_LEFT, middle_of(button.rect), 0);
        assert_true(*last_notice(ui));
        assert_int_equal(ui->orders->size, 0);
    }
    return greyed;
}

static uint32_t try_everything(void **state)
{
    struct ui *ui = ui_of(state);
    const struct setup *setup = ui->world->setup;
    uint32_t greyed = 0;
    for (const struct setup_group *group = setup->groups; group < setup->groups + setup->group_count; group++)
        if (group->seat != 1) {
            choose(ui, group->name);
            greyed += try_buttons(state, group->name);
        }
    for (const char *key = "QW"; *key; key++) {
        choose(ui, "hand");
        press(ui, KEY_LETTER(*key), 0);
        greyed += try_buttons(state, key);
    }
    ui_press_hotkey(ui, HOTKEY_DIPLOMACY);
    greyed += try_buttons(state, "diplomacy");
    ui_press_hotkey(ui, HOTKEY_TECHNOLOGY_TREE);
    for (uint32_t type = 0; type < ui->world->rules->type_count; type++)
        if (find_button(ui, ACTION_BRANCH, type)) {
            click_button(ui, ACTION_BRANCH, type);
            greyed += try_buttons(state, ui->world->rules->types[type].name);
        }
    return greyed;
}

static void every_greyed_button_says_why_and_no_panel_or_tip_allocates(void **state)
{
    const struct game *game = *state;
    uint64_t allocations = fyrd_heap_allocations(game->fixture->heap);
    assert_true(try_everything(state) > 40);
    assert_int_equal(fyrd_heap_allocations(game->fixture->heap), allocations);
}

static void tree_has_everything_that_the_people_can_get(void **state)
{
    struct ui *ui = ui_of(state);
    const struct rules *rules = ui->world->rules;
    ui_press_hotkey(ui, HOTKEY_TECHNOLOGY_TREE);
    for (uint32_t product = rules->type_count; product < product_count(rules); product++) {
        int32_t maker = product_offer(rules, product)->at;
        if (maker == NONE || offer_barrier(ui->world, 0, product) == REFUSAL_NOT_OFFERED)
            continue;
        click_button(ui, ACTION_BRANCH, (uint32_t)maker);
        assert_non_null(find_button(ui, ACTION_LEAF, product));
    }
}

static void every_refusal_that_a_player_can_meet_has_its_own_reason(void **state)
{
    const struct ui *ui = ui_of(state);
    for (enum refusal refusal = REFUSAL_NO_UNITS; refusal < REFUSAL_COUNT; refusal++)
        for (enum refusal other = REFUSAL_NOT_PLAYING; other < refusal; other++)
            assert_string_not_equal(notices_reason(ui, refusal), notices_reason(ui, other));
}

static void number_is_broken_down_by_source_and_buildings_have_no_speed(void **state)
{
    struct ui *ui = ui_of(state);
    choose(ui, "spears");
    struct tip tip = tip_of(ui, button_of(ui, ACTION_NUMBER, NUMBER_HIT_POINTS));
    const struct unit *unit = fyrd_ecs_read(ui->world->ecs, member_of(ui, "spears"), UNIT);
    assert_int_equal(tip.count, 3);
    assert_string_equal(tip.lines[0].figure, say_count(ui, numbers_of(ui->world, unit)[NUMBER_HIT_POINTS]).text);
    assert_string_equal(tip.lines[1].figure,
                        say_count(ui, world_type_of(ui->world, unit)->base[NUMBER_HIT_POINTS]).text);
    assert_string_equal(tip.lines[2].label.text, "Hardy");
    assert_string_equal(tip.lines[2].figure, "+15%");
    assert_null(find_button(ui, ACTION_NUMBER, NUMBER_CARRY));
    choose(ui, "castle");
    assert_null(find_button(ui, ACTION_NUMBER, NUMBER_SPEED));
}

static void decision_shows_its_price_and_takes_just_that(void **state)
{
    struct ui *ui = ui_of(state);
    uint32_t militia = fyrd_script_find_decision(ui->world->story->script, "raise_militia").id;
    struct player before = *own_player(ui);
    struct tip tip = tip_of(ui, button_of(ui, ACTION_DECISION, militia));
    click_button(ui, ACTION_DECISION, militia);
    pass(state, 1);
    assert_true(tip.price.of[FOOD] > 0 && own_player(ui)->units > before.units);
    for (enum resource resource = 0; resource < RESOURCE_COUNT; resource++)
        assert_int_equal(own_player(ui)->stock[resource], before.stock[resource] - tip.price.of[resource]);
}

static uint64_t look_at_minimap(void **state)
{
    struct ui *ui = ui_of(state);
    ui->minimap_due = 0;
    game_run(*state, 1);
    struct rect part = pictures_minimap(ui->pictures);
    uint64_t sum = 0;
    for (int32_t y = 0; y < ui->layout.minimap.height; y++)
        for (int32_t x = 0; x < ui->layout.minimap.width; x++)
            sum = sum * 1000003 + picture_row(ui_sheet(ui)->picture, part.y + y)[part.x + x];
    return sum;
}

static void order_foe(const struct ui *ui, const char *group, struct command order)
{
    order.tick = ui->world->tick;
    order.seat = 1;
    assert_true(journal_write_order(ui->orders, &order, &(fyrd_entity){member_of(ui, group)}, 1));
}

// The enemy walks, builds, fells a tree and loses a house that the player has seen.
static void minimap_shows_nothing_that_happens_in_the_fog(void **state)
{
    struct ui *ui = ui_of(state);
    pass(state, 200);
    uint64_t unseen = look_at_minimap(state);
    choose(ui, "scout");
    click(ui, BUTTON_RIGHT, minimap_pixel_of(&ui->world->map, ui->layout.minimap, tile_centre((struct tile){24, 6})),
          0);
    pass(state, 900);
    click(ui, BUTTON_RIGHT, minimap_pixel_of(&ui->world->map, ui->layout.minimap, tile_centre((struct tile){6, 6})), 0);
    click(ui, BUTTON_LEFT, ground_at(ui, 6, 2), 0);
    pass(state, 900);
    uint64_t seen = look_at_minimap(state);
    assert_int_not_equal(seen, unseen);

    const uint8_t *tree = &ui->world->map.scenery[map_index(&ui->world->map, 27, 10)];
    assert_int_equal(*tree, SCENERY_OAK);
    order_foe(ui, "hut", (struct command){.kind = COMMAND_DELETE});
    order_foe(ui, "builder",
              (struct command){.kind = COMMAND_BUILD,
                               .item = (uint16_t)product_of(ui, "lumber_camp"),
                               .point = tile_centre((struct tile){25, 9})});
    order_foe(ui, "cutter", (struct command){.kind = COMMAND_GATHER, .point = tile_centre((struct tile){27, 10})});
    for (int step = 0; step < 60 && *tree == SCENERY_OAK; step++) {
        pass(state, 500);
        assert_int_equal(look_at_minimap(state), seen);
    }
    assert_int_not_equal(*tree, SCENERY_OAK);
    assert_int_equal(member_of(ui, "hut"), 0);
    assert_int_equal(ui->world->players[1].owned[product_of(ui, "lumber_camp")], 1);
}

static int start_fog(void **state)
{
    return driver_start(state, "--scenario tests/game/ui/fog.txt");
}

static int start_thousands(void **state)
{
    return driver_start(state, "--scenario tests/game/ui/thousands.txt --select-army --look 2 2");
}

static void ten_thousand_selected_take_a_card_a_kind_and_one_order(void **state)
{
    struct ui *ui = ui_of(state);
    assert_int_equal(ui->picked.now.count, 10000);
    for (size_t i = 0; i < COUNT_OF(usual_sizes); i++)
        assert_whole(state, usual_sizes[i], "thousands");
    assert_int_equal(button_of(ui, ACTION_CARD, product_of(ui, "spearman")).count, 9000);
    click(ui, BUTTON_LEFT, middle_of(button_of(ui, ACTION_CARD, product_of(ui, "knight")).rect), MODIFIER_SHIFT);
    assert_int_equal(ui->picked.now.count, 9000);
    press(ui, KEY_LETTER('W'), 0);
    pass(state, 8);
    assert_int_equal(ui->picked.summary.stances, 1 << STANCE_DEFENSIVE);
}

int panel_tests(void)
{
    const struct CMUnitTest town[] = {
        SHARING_TEST(every_greyed_button_says_why_and_no_panel_or_tip_allocates),
        SHARING_TEST(tree_has_everything_that_the_people_can_get),
        SHARING_TEST(every_refusal_that_a_player_can_meet_has_its_own_reason),
        SHARING_TEST(number_is_broken_down_by_source_and_buildings_have_no_speed),
        SHARING_TEST(decision_shows_its_price_and_takes_just_that),
        cmocka_unit_test(every_scene_fits_every_window),
    };
    const struct CMUnitTest others[] = {
        cmocka_unit_test_setup_teardown(minimap_shows_nothing_that_happens_in_the_fog, start_fog, driver_stop),
        cmocka_unit_test_setup_teardown(ten_thousand_selected_take_a_card_a_kind_and_one_order, start_thousands,
                                        driver_stop),
    };
    return cmocka_run_group_tests(town, driver_start_town, driver_stop) + cmocka_run_group_tests(others, NULL, NULL);
}
