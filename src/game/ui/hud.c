// Draws all that lies over the match: the panels and their buttons, messages, tips, and what a click would do.
#include "game/ui/panels.h"

enum { MESSAGE_MARGIN = 274 }; // keeps them clear of the objectives

static void draw_status(const struct ui *ui, uint32_t frame_rate, uint32_t frame_time)
{
    const struct text_style style = plain(12, COLOUR_INK, TEXT_RIGHT);
    struct rect window = window_rect(ui);
    struct point at = {window.width - scaled(ui, 8), ui->layout.side_top};
    if (ui->shows_frame_rate) {
        struct phrase line = say_with(ui, WORD_FRAME_RATE, say_count(ui, (frame_rate + 5) / 10).text,
                                      words_tenths((frame_time + 50) / 100).text);
        at.y += widget_strip(ui, at, window.width, style, line.text) + hairline(ui);
    }
    if (ui->wishes.speed != FIXED_ONE) {
        struct phrase speed = words_tenths((uint32_t)(ui->wishes.speed * 10 / FIXED_ONE));
        widget_strip(ui, at, window.width, style, say_with(ui, WORD_GAME_SPEED, speed.text, NULL).text);
    }
}

static void draw_messages(const struct ui *ui)
{
    struct point at = {ui->camera.now.width / 2, ui->layout.middle_top};
    int32_t room = ui->camera.now.width - 2 * scaled(ui, MESSAGE_MARGIN), gap = scaled(ui, 3);
    if (ui->paused && !ui->dialog) {
        at.y += widget_strip(ui, at, room, titled(24, COLOUR_GOLD, TEXT_CENTRE), say(ui, WORD_PAUSED)) + gap;
        struct phrase hint = say_with(ui, WORD_PAUSED_HINT, key_name(ui, HOTKEY_PAUSE).text, NULL);
        at.y += is_playing(ui) ? widget_strip(ui, at, room, plain(14, COLOUR_FAINT, TEXT_CENTRE), hint.text) + gap : 0;
    }
    // Over a page there is room for the latest alone.
    uint32_t first = ui->dialog && ui->notices.count ? ui->notices.count - 1 : 0;
    for (const struct notice *line = ui->notices.lines + first; line < ui->notices.lines + ui->notices.count; line++) {
        at.y = ui->dialog ? ui->camera.now.height : at.y;
        at.y += widget_strip(ui, at, room, plain(14, line->urgent ? COLOUR_ALARM : COLOUR_INK, TEXT_CENTRE),
                             line->phrase.text) +
                gap;
    }
}

// One line above the panels: what the next click is for, or else what a newcomer should try.
static void draw_hint(const struct ui *ui)
{
    struct point at = {ui->camera.now.width / 2, ui->layout.map_panel.y - scaled(ui, 70)};
    int32_t room = ui->camera.now.width - 2 * scaled(ui, 200);
    if (ui->armed.kind == ACTION_VERB) {
        widget_strip(ui, at, room, plain(13, COLOUR_INK, TEXT_CENTRE),
                     say(ui, verbs_intent((enum verb)ui->armed.item).label + 1));
    } else if (ui->armed.kind == ACTION_PRODUCT) {
        bool is_wall = type_has(&ui->world->rules->types[ui->armed.item], TRAIT_WALL);
        widget_strip(ui, at, room, plain(13, COLOUR_INK, TEXT_CENTRE),
                     say(ui, is_wall ? WORD_HINT_WALL : WORD_HINT_PLACE));
    } else if (ui->lesson != LESSON_DONE) {
        struct phrase line = say_with(ui, WORD_HINT_SELECT + ui->lesson,
                                      key_name(ui, ui->lesson == LESSON_SELECT  ? HOTKEY_SELECT_ARMY
                                                   : ui->lesson == LESSON_ORDER ? HOTKEY_GRID_6
                                                                                : HOTKEY_CONTROLS)
                                          .text,
                                      NULL);
        widget_strip(ui, at, room, plain(15, COLOUR_GOLD, TEXT_CENTRE), line.text);
    }
}

static void draw_placing(const struct ui *ui, struct point at)
{
    struct price price;
    enum refusal refusal = placing_refusal(ui, &price);
    if (refusal) {
        widget_strip(ui, at, window_rect(ui).width, plain(12, COLOUR_ALARM, TEXT_LEFT), notices_reason(ui, refusal));
    } else if (ui->ghost_count > 1) {
        struct rect strip = {at.x, at.y, scaled(ui, 76), scaled(ui, 26)};
        draw_rect(ui->pen.list, strip, with_alpha(COLOUR_SHADE, 200));
        widget_price(ui, rect_inset(strip, scaled(ui, 3)), &price);
    }
}

// Says beside the pointer what a click would order.
static void draw_badge(const struct ui *ui)
{
    struct point at = {ui->pointer.at.x + scaled(ui, 14), ui->pointer.at.y + scaled(ui, 16)};
    if (ui->ghost_count)
        draw_placing(ui, at);
    if (!ui->has_aim || ui->armed.kind == ACTION_PRODUCT)
        return;
    struct intent intent = ui->armed.kind ? verbs_intent((enum verb)ui->armed.item) : intent_at(ui, &ui->aim);
    // A building's right click always sets its rally point, which is worth saying only over something.
    bool is_over_something =
        ui->aim.target ? ui->aim.target != sole_selected(ui) : intent_source(ui, &ui->aim) != HARVEST_COUNT;
    if (intent.label == WORD_COUNT || (intent.command == COMMAND_RALLY && !ui->armed.kind && !is_over_something))
        return;
    uint32_t colour = intent.picture == GLYPH_ATTACK ? COLOUR_ALARM : COLOUR_GOLD;
    struct rect icon = {at.x, at.y, scaled(ui, 24), scaled(ui, 24)};
    pictures_draw(ui->pictures, ui->pen.list, intent.picture, icon,
                  intent.picture < GLYPH_COUNT ? colour : widget_seat_colour(ui, ui->chooser.seat), false);
    at.x += scaled(ui, 26);
    widget_strip(ui, at, window_rect(ui).width, plain(12, colour, TEXT_LEFT), say(ui, intent.label));
}

static void draw_panels(struct ui *ui)
{
    const struct layout *layout = &ui->layout;
    struct rect box = pointer_box(ui);
    reaches_draw(ui);
    if (!rect_is_empty(box)) {
        draw_rect(ui->pen.list, box, with_alpha(COLOUR_WHITE, 24));
        pen_outline(&ui->pen, box, hairline(ui), with_alpha(COLOUR_WHITE, 230));
    }
    objectives_draw(ui);
    map_panel_draw(ui);
    if (!rect_is_empty(layout->selection))
        cards_draw(ui);
    if (!rect_is_empty(layout->commands))
        grid_draw(ui);
}

// The tip of a button in the console stands above the console, so that it hides none of the others.
static void draw_tip(const struct ui *ui)
{
    const struct ui_button *button = layout_pointed_at(ui);
    if (!button || !behaviour_of(button->action)->explain)
        return;
    struct tip tip;
    tip.count = 0;
    behaviour_of(button->action)->explain(ui, button, &tip);
    struct rect beside = button->rect;
    if (!ui->dialog && beside.y >= ui->layout.map_panel.y)
        beside = (struct rect){beside.x < ui->layout.commands.width ? scaled(ui, 4) : beside.x, ui->layout.map_panel.y,
                               0, 0};
    tip_draw(ui, &tip, beside);
}

void hud_draw(struct ui *ui, uint32_t frame_rate, uint32_t frame_time)
{
    const struct layout *layout = &ui->layout;
    if (ui->dialog) {
        draw_rect(ui->pen.list, window_rect(ui), with_alpha(COLOUR_SHADE, 110));
        dialogs_draw(ui);
    } else {
        draw_panels(ui);
        draw_status(ui, frame_rate, frame_time);
        draw_hint(ui);
    }
    bar_draw(ui);
    for (const struct ui_button *button = layout->buttons; button < layout->buttons + layout->button_count; button++)
        behaviour_of(button->action)->draw(ui, button);
    draw_messages(ui);
    draw_tip(ui);
    draw_badge(ui);
}
