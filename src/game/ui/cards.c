// The panel of the selection. A few units have a card each, and more have one for each kind. The groups sit above it.
#include "game/sim/numbers.h"
#include "game/ui/panels.h"

enum { CARD_WIDTH = 52, CARD_HEIGHT = 58, CARD_GAP = 3, CARD_ROWS = 2, GROUP_SIDE = 34 };
enum { NAMED_CARD = 152, WIDEST_CARD = 200 };

static uint32_t cards_in_row(const struct ui *ui)
{
    int32_t room = ui->layout.selection.width - scaled(ui, 2 * PANEL_PAD - CARD_GAP);
    return (uint32_t)clamp_i32(room / max_i32(scaled(ui, 10 * (CARD_WIDTH + CARD_GAP)) / 10 + 1, 1), 1,
                               SUMMARY_KINDS / CARD_ROWS);
}

// Kinds have wide cards, with their names, for as long as all fit.
static int32_t width_of_kinds(const struct ui *ui)
{
    int32_t columns = max_i32((int32_t)(ui->picked.summary.kind_count + CARD_ROWS - 1) / CARD_ROWS, 1);
    int32_t room = (int32_t)((int64_t)ui->layout.selection.width * FIXED_ONE / max_i32(ui->pen.scale, 1));
    int32_t width = min_i32((room - 2 * PANEL_PAD) / columns - CARD_GAP, WIDEST_CARD);
    return width < NAMED_CARD ? CARD_WIDTH : width;
}

static void add_card(struct ui *ui, uint32_t place, struct action action, uint32_t count)
{
    int32_t width = action.target ? CARD_WIDTH : width_of_kinds(ui);
    uint32_t columns =
        width == CARD_WIDTH ? cards_in_row(ui) : (ui->picked.summary.kind_count + CARD_ROWS - 1) / CARD_ROWS;
    int32_t column = (int32_t)(place % columns), row = (int32_t)(place / columns);
    const struct rect card = {PANEL_PAD + column * (width + CARD_GAP),
                              PANEL_PAD + HEADING_HEIGHT + row * (CARD_HEIGHT + CARD_GAP), width, CARD_HEIGHT};
    if (row < CARD_ROWS)
        layout_add(ui, (struct ui_button){
                           .rect = part_of_rect(ui, ui->layout.selection, card), .action = action, .count = count});
}

static void place_cards(struct ui *ui)
{
    const struct picked *picked = &ui->picked;
    bool shows_each = picked->now.count <= CARD_ROWS * cards_in_row(ui);
    for (uint32_t kind = 0, place = 0; kind < picked->summary.kind_count; kind++) {
        uint32_t type = picked->summary.kinds[kind].type;
        if (!shows_each)
            add_card(ui, place++, (struct action){.kind = ACTION_CARD, .item = type},
                     picked->summary.kinds[kind].count);
        for (uint32_t i = 0; shows_each && i < picked->now.count; i++) {
            const struct unit *unit = fyrd_ecs_read(ui->world->ecs, picked->now.units[i], UNIT);
            const struct works *works = fyrd_ecs_read(ui->world->ecs, picked->now.units[i], WORKS);
            if (unit && unit->type == type)
                add_card(ui, place++, (struct action){ACTION_CARD, type, picked->now.units[i]},
                         works ? works->count : 0);
        }
    }
}

// 0 comes last, as it does on the keyboard.
static void place_groups(struct ui *ui)
{
    struct rect row = {scaled(ui, 4), ui->layout.map_panel.y - scaled(ui, GROUP_SIDE + 5), 0, scaled(ui, GROUP_SIDE)};
    for (uint32_t i = 1; i <= CONTROL_GROUPS; i++) {
        uint32_t group = i % CONTROL_GROUPS, count = ui->picked.groups[group].count;
        if (!count)
            continue;
        layout_add(ui, (struct ui_button){.rect = cut_left(ui, &row, GROUP_SIDE + 6),
                                          .action = {.kind = ACTION_GROUP, .item = group},
                                          .count = count});
        cut_left(ui, &row, 2);
    }
}

void cards_place(struct ui *ui)
{
    place_groups(ui);
    if (ui->picked.now.count > 1)
        place_cards(ui);
    if (!can_command(ui))
        return;
    struct rect inner = rect_inset(ui->layout.selection, scaled(ui, PANEL_PAD - 2)), heading = cut_top(ui, &inner, 22);
    struct ui_button button = verbs_button(ui, VERB_DELETE);
    button.rect = cut_right(ui, &heading, 26);
    button.binding = binding_of(ui, HOTKEY_DELETE);
    layout_add(ui, button);
}

void cards_draw(const struct ui *ui)
{
    const struct picked *picked = &ui->picked;
    widget_panel(ui, ui->layout.selection, NO_CORNERS);
    if (picked->now.count <= 1) {
        details_draw(ui);
        return;
    }
    struct rect inner = rect_inset(ui->layout.selection, scaled(ui, PANEL_PAD)), heading = cut_top(ui, &inner, 20);
    cut_right(ui, &heading, 30);
    uint32_t room = CARD_ROWS * cards_in_row(ui);
    uint32_t left_out =
        picked->summary.kinds_left_out + picked->summary.kind_count - min_u32(picked->summary.kind_count, room);
    struct phrase line = say_with(ui, left_out ? WORD_MORE_TYPES : WORD_SELECTED, say_count(ui, picked->now.count).text,
                                  say_count(ui, left_out).text);
    pen_text(&ui->pen, heading, titled(14, COLOUR_GOLD, TEXT_LEFT), line.text);
}

static struct selected_kind kind_of(const struct ui *ui, struct action action)
{
    const struct unit *unit = fyrd_ecs_read(ui->world->ecs, action.target, UNIT);
    if (unit) {
        const struct health *health = fyrd_ecs_read(ui->world->ecs, action.target, HEALTH);
        return (struct selected_kind){.health = (uint32_t)max_i32(health->points, 0),
                                      .full_health = (uint32_t)numbers_of(ui->world, unit)[NUMBER_HIT_POINTS],
                                      .seat = unit->seat};
    }
    for (uint32_t kind = 0; kind < ui->picked.summary.kind_count; kind++)
        if (ui->picked.summary.kinds[kind].type == action.item)
            return ui->picked.summary.kinds[kind];
    return (struct selected_kind){0};
}

static void draw_card(const struct ui *ui, const struct ui_button *button)
{
    struct selected_kind kind = kind_of(ui, button->action);
    struct rect inner = rect_inset(button->rect, 2 * hairline(ui));
    widget_face(ui, button);
    widget_health(ui, cut_bottom(ui, &inner, 5), kind.health, kind.full_health);
    bool is_named = button->rect.width > 2 * scaled(ui, CARD_WIDTH);
    widget_likeness(ui, PICTURE_PRODUCT + button->action.item, is_named ? cut_left(ui, &inner, CARD_WIDTH - 4) : inner,
                    kind.seat, false);
    if (is_named) {
        inner = rect_inset(inner, scaled(ui, 4));
        pen_text(&ui->pen, cut_top(ui, &inner, 22), bold(15, COLOUR_INK, TEXT_LEFT), say_count(ui, button->count).text);
        pen_text(&ui->pen, inner, plain(12, COLOUR_FAINT, TEXT_LEFT), product_name(ui, button->action.item));
    } else if (button->count) {
        widget_tab(ui, inner, false, COLOUR_INK, say_count(ui, button->count).text);
    }
}

static void explain_card(const struct ui *ui, const struct ui_button *button, struct tip *tip)
{
    tip_text(tip,
             say_with(ui, button->action.target ? WORD_UNIT_CARD_TIP : WORD_CARD_TIP,
                      product_name(ui, button->action.item), NULL)
                 .text,
             COLOUR_INK);
}

static void choose_card(struct ui *ui, struct action action)
{
    if (!action.target || ui->modifiers & MODIFIER_CONTROL)
        picked_filter(&ui->picked, &ui->chooser, action.item, !holds_shift(ui));
    else if (holds_shift(ui))
        picked_toggle(&ui->picked, &ui->chooser, action.target);
    else
        picked_set(&ui->picked, &ui->chooser, &action.target, 1);
}

const struct behaviour card_behaviour = {.draw = draw_card, .explain = explain_card, .perform = choose_card};

static void draw_group(const struct ui *ui, const struct ui_button *button)
{
    const struct unit *first = fyrd_ecs_read(ui->world->ecs, ui->picked.groups[button->action.item].units[0], UNIT);
    if (first)
        widget_token(ui, button, offer_upgraded(ui->world, first->seat, ui->picked.group_types[button->action.item]),
                     first->seat);
    else
        widget_face(ui, button);
    widget_tab(ui, rect_inset(button->rect, 2 * hairline(ui)), true, COLOUR_GOLD,
               say_count(ui, button->action.item).text);
}

static void explain_group(const struct ui *ui, const struct ui_button *button, struct tip *tip)
{
    tip_text(tip, say_with(ui, WORD_GROUP_TIP, say_count(ui, button->action.item).text, NULL).text, COLOUR_INK);
}

static void recall_group(struct ui *ui, struct action action)
{
    finding_recall_group(ui, action.item);
}

const struct behaviour group_behaviour = {.draw = draw_group, .explain = explain_group, .perform = recall_group};
