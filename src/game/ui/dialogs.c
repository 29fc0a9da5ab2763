// The dialogs that open over the match: their frame, and the list of controls.
#include <string.h>

#include "game/ui/panels.h"

enum { CONTROLS_WIDTH = 760, KEYS_WIDTH = 240, ROW_HEIGHT = 23 };

// Each line is "keys|what they do", with the names of these keys for $1 and $2.
static const struct {
    enum word line;
    enum hotkey first, second;
    bool needs_economy;
} controls[] = {
    {.line = WORD_HELP_SELECT},
    {.line = WORD_HELP_ADD},
    {.line = WORD_HELP_TYPE},
    {WORD_HELP_ARMY, HOTKEY_SELECT_ARMY, HOTKEY_IDLE_SOLDIER, false},
    {WORD_HELP_TOWN, HOTKEY_IDLE_VILLAGER, HOTKEY_TOWN_CENTRE, true},
    {WORD_HELP_BUILDINGS, HOTKEY_NEXT_BARRACKS, HOTKEY_NEXT_DOCK, true},
    {.line = WORD_HELP_GROUP},
    {.line = WORD_HELP_RECALL},
    {.line = WORD_HELP_ORDER},
    {.line = WORD_HELP_QUEUE},
    {.line = WORD_HELP_SHIFT, .needs_economy = true},
    {WORD_HELP_COMMANDS, HOTKEY_GRID_6, HOTKEY_GRID_6, false},
    {WORD_HELP_BUILD, HOTKEY_GRID_1, HOTKEY_GRID_2, true},
    {WORD_HELP_DELETE, HOTKEY_DELETE, HOTKEY_DELETE, false},
    {.line = WORD_HELP_SCROLL},
    {.line = WORD_HELP_ZOOM},
    {WORD_HELP_JUMP, HOTKEY_LAST_ALERT, HOTKEY_LAST_ALERT, false},
    {WORD_HELP_BARS, HOTKEY_HEALTH_BARS, HOTKEY_HEALTH_BARS, false},
    {WORD_HELP_PAUSE, HOTKEY_PAUSE, HOTKEY_PAUSE, false},
    {WORD_HELP_SPEED, HOTKEY_SLOWER, HOTKEY_FASTER, false},
    {WORD_HELP_PAGES, HOTKEY_TECHNOLOGY_TREE, HOTKEY_DIPLOMACY, true},
    {WORD_HELP_SAVE, HOTKEY_QUICK_SAVE, HOTKEY_QUICK_LOAD, false},
    {WORD_HELP_WINDOW, HOTKEY_FRAME_RATE, HOTKEY_FULLSCREEN, false},
    {.line = WORD_HELP_TOOLS},
};

static const enum word titles[] = {
    [DIALOG_CONTROLS] = WORD_CONTROLS, [DIALOG_TREE] = WORD_TREE_TITLE, [DIALOG_DIPLOMACY] = WORD_DIPLOMACY};

void dialogs_open(struct ui *ui, enum dialog dialog)
{
    ui->dialog = dialog == ui->dialog ? DIALOG_NONE : dialog;
    ui->armed = (struct action){0};
    ui->pointer.drag = DRAG_NONE;
    if (dialog == DIALOG_TREE && ui->picked.now.count)
        ui->branch = ui->picked.summary.kinds[0].type;
}

void dialogs_place(struct ui *ui)
{
    int32_t rows = 0;
    for (size_t i = 0; i < COUNT_OF(controls); i++)
        rows += has_economy(ui) || !controls[i].needs_economy;
    if (ui->dialog == DIALOG_TREE)
        tree_place(ui);
    else if (ui->dialog == DIALOG_DIPLOMACY)
        diplomacy_place(ui);
    else
        layout_add_dialog(ui, CONTROLS_WIDTH, DIALOG_TITLE + rows * ROW_HEIGHT + DIALOG_PAD + 8);
}

// Two spaces part one key from the next. Each is on a cap, without which a comma would be lost.
static void draw_keys(const struct ui *ui, struct rect row, char *keys)
{
    const struct text_style style = bold(12, COLOUR_GOLD, TEXT_CENTRE);
    row = rect_inset(row, scaled(ui, 2));
    for (char *key = keys + strlen(keys); key > keys;) {
        while (key > keys && !(key > keys + 1 && key[-1] == ' ' && key[-2] == ' '))
            key--;
        int32_t width = min_i32(max_i32(widget_text_width(ui, style, key) + scaled(ui, 14), row.height), row.width);
        struct rect cap = {row.x + row.width - width, row.y, width, row.height};
        pen_face(&ui->pen, cap, 0);
        pen_text(&ui->pen, rect_inset(cap, 2 * hairline(ui)), style, key);
        row.width -= width + scaled(ui, 5);
        while (key > keys && key[-1] == ' ')
            *--key = '\0';
    }
}

static void draw_controls(const struct ui *ui)
{
    for (int32_t i = 0, place = 0; i < (int32_t)COUNT_OF(controls); i++) {
        if (controls[i].needs_economy && !has_economy(ui))
            continue;
        struct rect row = part_of_rect(
            ui, ui->layout.dialog,
            (struct rect){DIALOG_PAD, DIALOG_TITLE + place * ROW_HEIGHT, CONTROLS_WIDTH - 2 * DIALOG_PAD, ROW_HEIGHT});
        struct phrase line =
            say_with(ui, controls[i].line, key_name(ui, controls[i].first).text, key_name(ui, controls[i].second).text);
        char *meaning = line.text + strcspn(line.text, "|");
        if (*meaning)
            *meaning++ = '\0';
        if (place++ % 2 == 0)
            draw_rect(ui->pen.list, row, with_alpha(COLOUR_WHITE, 9));
        draw_keys(ui, cut_left(ui, &row, KEYS_WIDTH), line.text);
        cut_left(ui, &row, 20);
        pen_text(&ui->pen, row, plain(13, COLOUR_INK, TEXT_LEFT), meaning);
    }
}

void dialogs_draw(const struct ui *ui)
{
    struct rect dialog = ui->layout.dialog, inner = rect_inset(dialog, scaled(ui, 12));
    widget_panel(ui, dialog, ALL_CORNERS);
    pen_text(&ui->pen, cut_top(ui, &inner, 38), titled(26, COLOUR_GOLD, TEXT_CENTRE), say(ui, titles[ui->dialog]));
    if (ui->dialog == DIALOG_TREE)
        tree_draw(ui);
    else if (ui->dialog == DIALOG_DIPLOMACY)
        diplomacy_draw(ui);
    else
        draw_controls(ui);
}

static void draw(const struct ui *ui, const struct ui_button *button)
{
    if (button->action.item == DIALOG_NONE) {
        widget_face(ui, button);
        widget_picture(ui, GLYPH_CROSS, rect_inset(button->rect, scaled(ui, 5)), false);
    } else {
        widget_button(ui, button,
                      say(ui, button->action.item == DIALOG_TREE ? WORD_TREE : titles[button->action.item]));
    }
}

static void explain(const struct ui *ui, const struct ui_button *button, struct tip *tip)
{
    if (button->action.item != DIALOG_NONE && !ui->dialog)
        tip_title(ui, tip, say(ui, titles[button->action.item]), button->binding);
}

static void perform(struct ui *ui, struct action action)
{
    dialogs_open(ui, (enum dialog)action.item);
}

const struct behaviour dialog_behaviour = {.draw = draw, .explain = explain, .perform = perform};
