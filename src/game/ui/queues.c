// What a building is making and holding, or how far it is built; and at the top left, all that the player is making.
#include "game/sim/holds.h"
#include "game/sim/sources.h"
#include "game/ui/panels.h"

enum { FIRST_SIDE = 44, TOKEN_SIDE = 34, GAP = 3, UNDERWAY_SIDE = 38, TALLY_WIDTH = 84 };

// A run of the same product is one button, which cancels the last of the run. What does not fit joins the last button.
static void place_queue(struct ui *ui, fyrd_entity building, const struct works *works, struct rect *area)
{
    struct rect row = cut_top(ui, area, FIRST_SIDE);
    layout_add(ui, (struct ui_button){.rect = cut_left(ui, &row, FIRST_SIDE), .action = {ACTION_QUEUED, 0, building}});
    cut_top(ui, area, GAP);
    row = cut_top(ui, area, TOKEN_SIDE);
    for (uint32_t place = 1, run = 1; place < works->count; place++, run++) {
        bool is_last_room = row.width < scaled(ui, 2 * TOKEN_SIDE + GAP);
        if (place + 1 < works->count && (works->products[place + 1] == works->products[place] || is_last_room))
            continue;
        layout_add(ui, (struct ui_button){.rect = cut_left(ui, &row, TOKEN_SIDE),
                                          .action = {ACTION_QUEUED, place, building},
                                          .count = run});
        cut_left(ui, &row, GAP);
        run = 0;
    }
}

// One button for each kind.
static void place_guests(struct ui *ui, fyrd_entity host, struct rect row)
{
    struct layout *layout = &ui->layout;
    uint32_t first = layout->button_count;
    for (fyrd_entity guest = hold_of(ui->world, host).first; guest; guest = hold_next(ui->world, guest)) {
        const struct unit *unit = fyrd_ecs_read(ui->world->ecs, guest, UNIT);
        uint32_t place = first;
        while (unit && place < layout->button_count && layout->buttons[place].action.item != unit->type)
            place++;
        if (unit && place < layout->button_count) {
            layout->buttons[place].count++;
        } else if (unit && row.width >= scaled(ui, TOKEN_SIDE)) {
            layout_add(ui, (struct ui_button){.rect = cut_left(ui, &row, TOKEN_SIDE),
                                              .action = {ACTION_GUEST, unit->type, guest},
                                              .count = 1});
            cut_left(ui, &row, GAP);
        }
    }
}

void queues_place(struct ui *ui, fyrd_entity entity)
{
    struct rect area = ui->layout.works;
    const struct works *works = fyrd_ecs_read(ui->world->ecs, entity, WORKS);
    bool is_tall = area.height > scaled(ui, TOKEN_SIDE);
    struct rect guests = is_tall ? cut_bottom(ui, &area, TOKEN_SIDE) : area;
    if (is_tall)
        cut_right(ui, &guests, TALLY_WIDTH);
    place_guests(ui, entity, guests);
    if (works && works->count && is_tall)
        place_queue(ui, entity, works, &area);
}

static void draw_progress(const struct ui *ui, struct rect row, const char *name, uint64_t done, uint64_t whole,
                          const char *trouble)
{
    struct rect line = cut_top(ui, &row, 18);
    struct phrase share =
        say_with(ui, WORD_PERCENT, say_count(ui, (int64_t)(whole ? 100 * done / whole : 100)).text, NULL);
    line.width -= pen_text(&ui->pen, line, plain(12, COLOUR_FAINT, TEXT_RIGHT), share.text) + scaled(ui, 4);
    pen_text(&ui->pen, line, bold(12, COLOUR_INK, TEXT_LEFT), name);
    widget_progress(ui, cut_top(ui, &row, 9), done, whole, trouble ? 0xFFE84030 : 0xFFF0C850);
    if (trouble)
        pen_text(&ui->pen, row, plain(11, COLOUR_ALARM, TEXT_LEFT), trouble);
}

static void draw_hold(const struct ui *ui, fyrd_entity entity, struct rect *area)
{
    struct hold hold = hold_of(ui->world, entity);
    struct rect row = cut_bottom(ui, area, TOKEN_SIDE);
    if (hold.units) {
        struct phrase share =
            say_with(ui, WORD_INSIDE, say_count(ui, hold.units).text, say_count(ui, hold_room(ui->world, entity)).text);
        pen_text(&ui->pen, cut_right(ui, &row, TALLY_WIDTH), plain(12, COLOUR_FAINT, TEXT_RIGHT), share.text);
    } else if (hold.relics) {
        widget_picture(ui, PICTURE_RELIC, cut_left(ui, &row, TOKEN_SIDE), false);
        pen_text(&ui->pen, row, bold(12, COLOUR_INK, TEXT_LEFT),
                 say_with(ui, WORD_RELICS, say_count(ui, hold.relics).text, NULL).text);
    }
}

void queues_draw(const struct ui *ui, fyrd_entity entity)
{
    const struct world *world = ui->world;
    const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
    const struct site *site = fyrd_ecs_read(world->ecs, entity, SITE);
    bool is_trusted = chooser_is_trusted(&ui->chooser, unit);
    const struct works *works = is_trusted ? fyrd_ecs_read(world->ecs, entity, WORKS) : NULL;
    struct rect area = ui->layout.works;
    if (is_trusted)
        draw_hold(ui, entity, &area);
    if (works && works->count) {
        struct rect row = cut_top(ui, &area, FIRST_SIDE);
        cut_left(ui, &row, FIRST_SIDE + 6);
        draw_progress(ui, row, product_name(ui, works->products[0]), works->progress,
                      offer_ticks(world, unit->seat, works->products[0]),
                      works->stall ? notices_reason(ui, works->stall) : NULL);
        return;
    }
    if (site)
        draw_progress(ui, cut_top(ui, &area, 34), say(ui, WORD_BEING_BUILT), (uint32_t)site->work,
                      (uint32_t)site->needed, NULL);
    else if (is_trusted && fyrd_ecs_read(world->ecs, entity, CROP))
        widget_amount(
            ui, cut_top(ui, &area, 30), FOOD,
            say_with(ui, WORD_LEFT, say_count(ui, source_left(world, entity, (struct vec){0})).text, NULL).text);
    const char *about = world_type_of(world, unit)->about;
    pen_paragraph(&ui->pen, area, plain(12, COLOUR_FAINT, TEXT_LEFT), about ? about : "");
}

// NONE if the queue has moved on since the button was placed.
static int32_t queued_product(const struct ui *ui, struct action action)
{
    const struct works *works = fyrd_ecs_read(ui->world->ecs, action.target, WORKS);
    return works && action.item < works->count ? works->products[action.item] : NONE;
}

static void draw_queued(const struct ui *ui, const struct ui_button *button)
{
    widget_token(ui, button, (uint32_t)queued_product(ui, button->action), ui->picked.summary.kinds[0].seat);
    if (can_command(ui) && button == layout_pointed_at(ui))
        pictures_draw(ui->pictures, ui->pen.list, GLYPH_CROSS, button->rect, COLOUR_ALARM, false);
}

static void explain_queued(const struct ui *ui, const struct ui_button *button, struct tip *tip)
{
    tip_title(ui, tip, product_name(ui, (uint32_t)queued_product(ui, button->action)), NULL);
    tip_text(tip, can_command(ui) ? say(ui, WORD_CANCEL_TIP) : "", COLOUR_INK);
}

static void cancel(struct ui *ui, struct action action)
{
    if (can_command(ui) && queued_product(ui, action) != NONE)
        orders_give_one(
            ui, (struct command){.kind = COMMAND_CANCEL, .option = (uint8_t)action.item, .target = action.target}, 0);
}

const struct behaviour queued_behaviour = {draw_queued, explain_queued, cancel, cancel};

static void draw_guest(const struct ui *ui, const struct ui_button *button)
{
    const struct unit *unit = fyrd_ecs_read(ui->world->ecs, button->action.target, UNIT);
    widget_token(ui, button, button->action.item, unit->seat);
}

static void explain_guest(const struct ui *ui, const struct ui_button *button, struct tip *tip)
{
    tip_title(ui, tip, product_name(ui, button->action.item), NULL);
    tip_text(tip, is_playing(ui) ? say(ui, WORD_GUEST_TIP) : "", COLOUR_INK);
}

// With Shift, all of its kind.
static void let_out(struct ui *ui, struct action action)
{
    fyrd_entity host = hold_host(ui->world, action.target);
    for (fyrd_entity guest = hold_of(ui->world, host).first; guest; guest = hold_next(ui->world, guest)) {
        const struct unit *unit = fyrd_ecs_read(ui->world->ecs, guest, UNIT);
        if (guest == action.target || (holds_shift(ui) && unit && unit->type == action.item))
            orders_give_one(ui, (struct command){.kind = COMMAND_UNGARRISON, .target = guest}, host);
    }
}

const struct behaviour guest_behaviour = {.draw = draw_guest, .explain = explain_guest, .perform = let_out};

void queues_place_all(struct ui *ui)
{
    enum { IN_A_ROW = MOST_UNDERWAY / 2 };
    for (int32_t place = 0; place < (int32_t)ui->census.underway_count; place++) {
        struct rect rect = part_of_rect(ui, window_rect(ui),
                                        (struct rect){8 + place % IN_A_ROW * (UNDERWAY_SIDE + GAP),
                                                      BAR_HEIGHT + 8 + place / IN_A_ROW * (UNDERWAY_SIDE + 4 + GAP),
                                                      UNDERWAY_SIDE, UNDERWAY_SIDE + 4});
        layout_add(ui, (struct ui_button){.rect = rect,
                                          .action = {.kind = ACTION_UNDERWAY, .item = (uint32_t)place},
                                          .count = ui->census.underway[place].count});
        ui->layout.left_top = rect.y + rect.height + scaled(ui, 8);
    }
}

static void draw_underway(const struct ui *ui, const struct ui_button *button)
{
    const struct underway *underway = &ui->census.underway[button->action.item];
    const struct works *works = fyrd_ecs_read(ui->world->ecs, underway->building, WORKS);
    bool is_first = works && works->count && works->products[0] == underway->product;
    struct ui_button token = *button;
    struct rect bar = cut_bottom(ui, &token.rect, 4);
    widget_token(ui, &token, underway->product, ui->chooser.seat);
    widget_progress(ui, bar, is_first ? works->progress : 0,
                    offer_ticks(ui->world, ui->chooser.seat, underway->product),
                    is_first && works->stall ? 0xFFE84030 : 0xFFF0C850);
}

static void explain_underway(const struct ui *ui, const struct ui_button *button, struct tip *tip)
{
    const struct underway *underway = &ui->census.underway[button->action.item];
    const struct works *works = fyrd_ecs_read(ui->world->ecs, underway->building, WORKS);
    tip_title(ui, tip, product_name(ui, underway->product), NULL);
    tip_text(tip, say(ui, WORD_UNDERWAY_TIP), COLOUR_INK);
    if (works && works->stall)
        tip_condition(ui, tip, notices_reason(ui, works->stall), false, 0);
}

static void show_underway(struct ui *ui, struct action action)
{
    finding_show(ui, ui->census.underway[action.item].building);
}

const struct behaviour underway_behaviour = {
    .draw = draw_underway, .explain = explain_underway, .perform = show_underway};
