// The controls of a town, each checked against the world. The tests share a match, so each has its own people.
#include "driver.h"

#include "game/sim/holds.h"
#include "game/sim/market.h"

enum { SECOND = 63 }; // in ticks

static int32_t stock(const struct ui *ui, enum resource resource)
{
    return own_player(ui)->stock[resource];
}

static const void *part_of(const struct ui *ui, const char *group, enum component component)
{
    return fyrd_ecs_read(ui->world->ecs, member_of(ui, group), component);
}

static struct point look_at_tile(struct ui *ui, int32_t x, int32_t y)
{
    camera_look_at(&ui->camera, tile_centre((struct tile){x, y}));
    return ground_at(ui, x, y);
}

// Right-clicks, having checked what the pointer says that it will do.
static void order_at(void **state, struct point at, uint32_t label)
{
    struct ui *ui = ui_of(state);
    point_at(ui, at);
    ui_advance(ui, (struct point){ui->camera.now.width, ui->camera.now.height}, 0);
    require(ui->has_aim);
    assert_int_equal(intent_at(ui, &ui->aim).label, label);
    click(ui, BUTTON_RIGHT, at, 0);
}

static fyrd_entity building_at(const struct ui *ui, int32_t x, int32_t y)
{
    return buildings_at(ui->world, (struct tile){x, y});
}

static void idle_workers_and_the_town_centre_are_found_by_their_keys(void **state)
{
    struct ui *ui = ui_of(state);
    pass(state, 1);
    uint32_t idle = button_of(ui, ACTION_IDLE, 0).count;
    assert_int_equal(idle, 7);
    press(ui, KEY_PERIOD, 0);
    fyrd_entity first = sole_selected(ui);
    for (uint32_t i = 1; i <= idle; i++) {
        press(ui, KEY_PERIOD, 0);
        assert_int_equal(sole_selected(ui) == first, i == idle);
    }
    press(ui, KEY_PERIOD, MODIFIER_SHIFT);
    assert_int_equal(ui->picked.now.count, idle);
    look_at(ui, "dock");
    press(ui, KEY_LETTER('H'), 0);
    assert_int_equal(sole_selected(ui), member_of(ui, "centre"));
    assert_true(rect_holds(window_rect(ui), pixel_of(ui, "centre")));
}

static void right_click_gathers_and_delivers_and_the_bar_counts_the_worker(void **state)
{
    struct ui *ui = ui_of(state);
    int32_t gold = stock(ui, GOLD);
    choose(ui, "hand");
    order_at(state, look_at_tile(ui, 22, 15), WORD_GATHER_GOLD);
    pass(state, 14 * SECOND);
    assert_int_equal(ui->census.gatherers[GOLD], 1);
    assert_int_equal(button_of(ui, ACTION_IDLE, 0).count, 6);
    choose(ui, "mill");
    click_button(ui, ACTION_STOCK, GOLD);
    assert_int_equal(sole_selected(ui), member_of(ui, "hand"));
    order_at(state, look_at(ui, "centre"), WORD_DELIVER);
    pass(state, 10 * SECOND);
    assert_in_range(stock(ui, GOLD), gold + 1, gold + 9);
}

static void house_is_placed_by_its_ghost_and_shift_queues_more(void **state)
{
    struct ui *ui = ui_of(state);
    uint32_t house = product_of(ui, "house"), houses = own_player(ui)->owned[house];
    int32_t wood = stock(ui, WOOD);
    choose_all(ui, "hands");
    press(ui, KEY_LETTER('Q'), 0);
    press(ui, KEY_LETTER('Q'), 0);
    click(ui, BUTTON_LEFT, look_at_tile(ui, 15, 19), 0);
    assert_false(ui_view_frame(ui).ghosts[0].allowed);
    assert_string_equal(last_notice(ui), say(ui, WORD_OCCUPIED));
    assert_int_equal(ui->orders->size, 0);
    click(ui, BUTTON_LEFT, look_at_tile(ui, 17, 25), MODIFIER_SHIFT);
    assert_true(ui_view_frame(ui).ghosts[0].allowed);
    click(ui, BUTTON_LEFT, look_at_tile(ui, 14, 25), 0);
    pass(state, 1);
    assert_int_equal(ui_view_frame(ui).ghost_count, 0);
    assert_int_equal(stock(ui, WOOD), wood - 2 * offer_price(ui->world, 0, house).of[WOOD]);
    pass(state, 40 * SECOND);
    assert_int_equal(own_player(ui)->owned[house], houses + 2);
    assert_string_equal(last_notice(ui), "House built.");
}

static void gang_that_lays_a_row_of_farms_spreads_over_them(void **state)
{
    struct ui *ui = ui_of(state);
    choose_all(ui, "hands");
    press(ui, KEY_LETTER('Q'), 0);
    press(ui, KEY_LETTER('A'), 0);
    for (int32_t y = 15; y <= 21; y += 3)
        click(ui, BUTTON_LEFT, look_at_tile(ui, 11, y), MODIFIER_SHIFT);
    pass(state, 50 * SECOND);
    assert_int_equal(ui->census.gatherers[FOOD], 4); // with the one that the town began with
}

static void wall_is_dragged_then_worked_on_and_deleted(void **state)
{
    struct ui *ui = ui_of(state);
    choose(ui, "hand");
    press(ui, KEY_LETTER('W'), 0);
    press(ui, KEY_LETTER('S'), 0);
    look_at_tile(ui, 19, 12);
    drag(ui, BUTTON_LEFT, ground_at(ui, 17, 12), ground_at(ui, 21, 12), 0);
    press(ui, KEY_LETTER('S'), 0);
    pass(state, 1);
    for (int32_t x = 16; x <= 22; x++)
        assert_int_equal(building_at(ui, x, 12) != 0, x > 16 && x < 22);
    press(ui, KEY_LETTER('E'), 0);
    click(ui, BUTTON_LEFT, ground_at(ui, 19, 12), 0);
    assert_int_equal(last_command(ui).target, building_at(ui, 19, 12));
    pass(state, 25 * SECOND);
    assert_true(own_player(ui)->owned[product_of(ui, "palisade")] > 0);
    click(ui, BUTTON_LEFT, ground_at(ui, 19, 12), 0);
    press(ui, KEY_DELETE, 0);
    pass(state, 2);
    assert_int_equal(building_at(ui, 19, 12), 0);
}

static void shift_trains_five_and_the_queue_cancels_with_a_refund(void **state)
{
    struct ui *ui = ui_of(state);
    uint32_t villager = product_of(ui, "villager"), owned = own_player(ui)->owned[villager];
    int32_t food = stock(ui, FOOD), each = offer_price(ui->world, 0, villager).of[FOOD];
    choose(ui, "centre");
    press(ui, KEY_LETTER('Q'), MODIFIER_SHIFT);
    order_at(state, look_at_tile(ui, 22, 15), WORD_RALLY);
    pass(state, SECOND);
    assert_int_equal(stock(ui, FOOD), food - 5 * each);
    assert_int_equal(button_of(ui, ACTION_UNDERWAY, 0).count, 5);
    assert_int_equal(ui_view_frame(ui).rally_count, 1);
    for (uint32_t place = 4; place > 1; place--) {
        click_button(ui, ACTION_QUEUED, place);
        pass(state, 1);
    }
    click(ui, BUTTON_RIGHT, middle_of(button_of(ui, ACTION_PRODUCT, villager).rect), 0);
    pass(state, 1);
    assert_int_equal(stock(ui, FOOD), food - each);
    pass(state, 25 * SECOND);
    assert_int_equal(own_player(ui)->owned[villager], owned + 1);
    assert_int_equal(ui->census.gatherers[GOLD], 1);
}

static void upgrade_takes_over_the_cell_of_the_unit_above_it(void **state)
{
    struct ui *ui = ui_of(state);
    choose(ui, "barracks");
    assert_int_equal(button_of(ui, ACTION_PRODUCT, product_of(ui, "levy")).rect.x, grid_cell_rect(ui, 0).x);
    press(ui, KEY_LETTER('A'), 0);
    pass(state, offer_ticks(ui->world, 0, product_of(ui, "+swordsman")) + 2);
    assert_contains(last_notice(ui), "Swordsmen");
    press(ui, KEY_LETTER('Q'), 0);
    assert_int_equal(last_command(ui).item, product_of(ui, "swordsman"));
}

static void soldiers_garrison_and_come_out_one_by_one_or_together(void **state)
{
    struct ui *ui = ui_of(state);
    choose_all(ui, "archers");
    order_at(state, look_at(ui, "tower"), WORD_GARRISON);
    pass(state, 10 * SECOND);
    assert_int_equal(ui->picked.now.count, 0);
    choose(ui, "tower");
    assert_int_equal(button_of(ui, ACTION_GUEST, product_of(ui, "archer")).count, 5);
    click_button(ui, ACTION_GUEST, product_of(ui, "archer"));
    pass(state, 1);
    assert_int_equal(hold_of(ui->world, member_of(ui, "tower")).units, 4);
    press(ui, KEY_LETTER('G'), 0);
    pass(state, 1);
    assert_int_equal(hold_of(ui->world, member_of(ui, "tower")).units, 0);
}

static void bell_gate_and_reseeding_are_switched_on_and_off(void **state)
{
    struct ui *ui = ui_of(state);
    for (int is_on = 1; is_on >= 0; is_on--) {
        choose(ui, "centre");
        press(ui, KEY_LETTER('B'), 0);
        choose(ui, "gate");
        press(ui, KEY_LETTER('Q'), 0);
        choose(ui, "mill");
        press(ui, KEY_LETTER('R'), 0);
        pass(state, 12 * SECOND);
        assert_int_equal(hold_of(ui->world, member_of(ui, "centre")).units > 0, is_on);
        assert_int_equal(part_of(ui, "gate", LOCKED) != NULL, is_on);
        assert_int_equal(own_player(ui)->spares_seed, is_on);
    }
}

static void market_deals_at_its_shown_prices_and_tribute_arrives(void **state)
{
    struct ui *ui = ui_of(state);
    int32_t gold = stock(ui, GOLD), stone = stock(ui, STONE), wood = stock(ui, WOOD);
    int32_t change = market_selling_price(ui->world, 0, WOOD) - market_buying_price(ui->world, 0, STONE);
    choose(ui, "market");
    click_button(ui, ACTION_BUY, STONE);
    click_button(ui, ACTION_SELL, WOOD);
    pass(state, 1);
    assert_int_equal(stock(ui, GOLD), gold + change);
    assert_int_equal(stock(ui, STONE), stone + 100);
    assert_int_equal(stock(ui, WOOD), wood - 100);
    click_button(ui, ACTION_VERB, VERB_TRIBUTE);
    click(ui, BUTTON_LEFT, middle_of(button_of(ui, ACTION_TRIBUTE, WOOD).rect), MODIFIER_SHIFT);
    pass(state, 1);
    assert_int_equal(ui->world->players[1].stock[WOOD], 500);
    assert_string_equal(last_notice(ui), "You have sent 500 wood to Red.");
    click(ui, BUTTON_LEFT, middle_of(button_of(ui, ACTION_TRIBUTE, STONE).rect), MODIFIER_SHIFT);
    pass(state, 1);
    assert_string_equal(last_notice(ui), say(ui, WORD_NO_STONE));
    assert_int_equal(stock(ui, STONE), stone + 100);
}

static void cart_monk_and_engines_take_their_own_orders(void **state)
{
    struct ui *ui = ui_of(state);
    choose(ui, "cart");
    order_at(state, look_at(ui, "far_market"), WORD_TRADE);
    choose(ui, "trebuchet");
    click_button(ui, ACTION_VERB, VERB_SET_UP);
    choose(ui, "thrower");
    press(ui, KEY_LETTER('B'), 0);
    click(ui, BUTTON_LEFT, look_at_tile(ui, 16, 41), 0);
    choose(ui, "monk");
    order_at(state, look_at_tile(ui, 30, 8), WORD_TAKE_RELIC);
    uint64_t attacks = ui->world->tally.attacks;
    pass(state, 20 * SECOND);
    assert_int_equal(census_work_of(ui->world, member_of(ui, "cart")), GOLD);
    assert_int_equal(((const struct rig *)part_of(ui, "trebuchet", RIG))->state, RIG_STANDING);
    assert_true(ui->world->tally.attacks > attacks);
    assert_int_equal(hold_of(ui->world, member_of(ui, "monastery")).relics, 1);
}

static void transport_is_boarded_and_unloads_where_it_is_sent(void **state)
{
    struct ui *ui = ui_of(state);
    choose_all(ui, "spears");
    order_at(state, look_at(ui, "transport"), WORD_GARRISON);
    pass(state, 20 * SECOND);
    assert_int_equal(hold_of(ui->world, member_of(ui, "transport")).units, 4);
    choose(ui, "transport");
    order_at(state, look_at_tile(ui, 48, 42), WORD_UNLOAD);
    pass(state, 25 * SECOND);
    assert_int_equal(hold_of(ui->world, member_of(ui, "transport")).units, 0);
    assert_in_range(tile_of(position_of(ui, "spears")).x, 40, 50); // it takes the first fit shore that is near
}

static void dear_building_takes_a_second_press_to_delete(void **state)
{
    struct ui *ui = ui_of(state);
    choose(ui, "castle");
    press(ui, KEY_DELETE, 0);
    pass(state, 2);
    assert_string_equal(last_notice(ui), "Castle: press Del again to destroy it.");
    press(ui, KEY_DELETE, 0);
    pass(state, 2);
    assert_int_equal(member_of(ui, "castle"), 0);
}

static void attack_off_the_screen_is_told_and_space_looks_there(void **state)
{
    struct ui *ui = ui_of(state);
    choose(ui, "scout");
    click(ui, BUTTON_RIGHT, minimap_pixel_of(&ui->world->map, ui->layout.minimap, position_of(ui, "foe_tower")), 0);
    choose(ui, "mill");
    for (int wait = 0; wait < 20 && !ui->notices.alarm_count; wait++)
        pass(state, 2 * SECOND);
    assert_string_equal(last_notice(ui), "Scout under attack! Press Space to look.");
    assert_false(rect_holds(window_rect(ui), pixel_of(ui, "scout")));
    press(ui, KEY_SPACE, 0);
    assert_true(rect_holds(window_rect(ui), pixel_of(ui, "scout")));
}

static void rebound_key_works_and_is_named_as_the_keyboard_prints_it(void **state)
{
    struct ui *ui = ui_of(state);
    struct preferences *preferences = &((struct game *)*state)->app->settings.preferences;
    preferences->bindings[HOTKEY_TOWN_CENTRE] = (struct binding){KEY_HOME, MODIFIER_CONTROL};
    press(ui, KEY_LETTER('H'), 0);
    assert_int_equal(ui->picked.now.count, 0);
    press(ui, KEY_HOME, MODIFIER_CONTROL);
    assert_int_equal(sole_selected(ui), member_of(ui, "centre"));
    static const struct key_caps azerty = {.text[KEY_LETTER('Q')] = "A"};
    ui->caps = &azerty;
    ui->words.text[WORD_KEY_CONTROL] = "Strg+";
    assert_string_equal(key_name(ui, HOTKEY_GRID_1).text, "A");
    assert_string_equal(key_name(ui, HOTKEY_TOWN_CENTRE).text, "Strg+Home");
    preferences->colour_blind = true;
    assert_true(ui_view_frame(ui).colour_blind);
    assert_string_equal(widget_seat_name(ui, 1), "Orange");
}

int town_tests(void)
{
    const struct CMUnitTest tests[] = {
        SHARING_TEST(idle_workers_and_the_town_centre_are_found_by_their_keys),
        SHARING_TEST(right_click_gathers_and_delivers_and_the_bar_counts_the_worker),
        SHARING_TEST(house_is_placed_by_its_ghost_and_shift_queues_more),
        SHARING_TEST(gang_that_lays_a_row_of_farms_spreads_over_them),
        SHARING_TEST(wall_is_dragged_then_worked_on_and_deleted),
        SHARING_TEST(shift_trains_five_and_the_queue_cancels_with_a_refund),
        SHARING_TEST(upgrade_takes_over_the_cell_of_the_unit_above_it),
        SHARING_TEST(soldiers_garrison_and_come_out_one_by_one_or_together),
        SHARING_TEST(bell_gate_and_reseeding_are_switched_on_and_off),
        SHARING_TEST(market_deals_at_its_shown_prices_and_tribute_arrives),
        SHARING_TEST(attack_off_the_screen_is_told_and_space_looks_there),
        SHARING_TEST(cart_monk_and_engines_take_their_own_orders),
        SHARING_TEST(transport_is_boarded_and_unloads_where_it_is_sent),
        SHARING_TEST(dear_building_takes_a_second_press_to_delete),
        SHARING_TEST(rebound_key_works_and_is_named_as_the_keyboard_prints_it),
    };
    return cmocka_run_group_tests(tests, driver_start_town, driver_stop);
}
