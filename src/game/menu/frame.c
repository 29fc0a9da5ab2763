// What the pages have in common: the panel and its title, headings, labelled lines, and the buttons at the foot.
#include "game/menu/menu_local.h"

#include "game/view/seat_colour.h"

// Both edges are scaled, so that neighbours line up at any scale.
struct rect place(const struct menu *menu, int32_t x, int32_t y, int32_t width, int32_t height)
{
    const struct pen *pen = &menu->form.pen;
    int32_t left = pen_scaled(pen, x), top = pen_scaled(pen, y);
    return (struct rect){menu->panel.x + left, menu->panel.y + top, pen_scaled(pen, x + width) - left,
                         pen_scaled(pen, y + height) - top};
}

static void draw_rule(const struct menu *menu, struct rect rect, uint32_t alpha)
{
    rect.height = pen_hairline(&menu->form.pen);
    draw_rect(menu->form.pen.list, rect, with_alpha(COLOUR_BRASS, alpha));
}

void frame_open(struct menu *menu, int32_t width, int32_t height, const char *title, uint32_t colour)
{
    const struct pen *pen = &menu->form.pen;
    struct point size = {pen_scaled(pen, width), pen_scaled(pen, height)};
    menu->panel = (struct rect){(menu->window.x - size.x) / 2, (menu->window.y - size.y) / 2, size.x, size.y};
    if (!is_drawing(menu))
        return;
    draw_rect(pen->list, menu->form.window, with_alpha(COLOUR_SHADE, 110));
    artwork_panel(menu, menu->panel);
    pen_text(
        pen, place(menu, 2 * MARGIN, 14, width - 4 * MARGIN, 48),
        (struct text_style){.size = 30, .colour = colour, .face = TEXT_TITLE, .align = TEXT_CENTRE, .shadow = true},
        title);
    draw_rule(menu, place(menu, MARGIN, 68, width - 2 * MARGIN, 1), 170);
}

void frame_heading(const struct menu *menu, int32_t x, int32_t y, int32_t width, const char *text)
{
    if (!is_drawing(menu))
        return;
    pen_text(&menu->form.pen, place(menu, x, y, width, 24),
             (struct text_style){.size = 16, .colour = COLOUR_GOLD, .face = TEXT_TITLE, .shadow = true}, text);
    draw_rule(menu, place(menu, x, y + 26, width, 1), 70);
}

struct rect frame_line(const struct menu *menu, int32_t x, int32_t y, int32_t width, enum caption label)
{
    int32_t taken = width * 2 / 5;
    form_label(&menu->form, place(menu, x, y, taken - 8, WIDGET), plain(14, COLOUR_INK), caption(menu, label));
    return place(menu, x + taken, y, width - taken, WIDGET);
}

bool frame_foot(struct menu *menu, int32_t slot, enum caption label, uint32_t flags)
{
    struct rect rect = place(menu, MARGIN + (slot < 0 ? -slot - 1 : slot) * (FOOT_WIDTH + 10), 0, FOOT_WIDTH, 38);
    if (slot < 0)
        rect.x = 2 * menu->panel.x + menu->panel.width - rect.x - rect.width;
    rect.y += menu->panel.height - rect.height - pen_scaled(&menu->form.pen, MARGIN);
    return form_button(&menu->form, rect, caption(menu, label), flags);
}

bool frame_back(struct menu *menu)
{
    if (!frame_foot(menu, 0, CAPTION_BACK, 0) && !form_takes_key(&menu->form, KEY_ESCAPE))
        return false;
    menu_back(menu);
    return true;
}

bool frame_numbers(struct menu *menu, struct rect rect, const uint32_t *values, uint32_t count, uint32_t *value,
                   uint32_t flags)
{
    struct phrase phrases[FORM_MOST_OPTIONS];
    const char *labels[FORM_MOST_OPTIONS];
    uint32_t chosen = 0;
    for (uint32_t i = 0; i < count; i++) {
        phrases[i] = number(menu, values[i]);
        labels[i] = phrases[i].text;
        chosen = values[i] <= *value ? i : chosen;
    }
    // A number that the flags gave may not be on the list.
    phrases[chosen] = number(menu, *value);
    if (!form_choice(&menu->form, rect, labels, count, &chosen, flags))
        return false;
    *value = values[chosen];
    return true;
}

uint32_t menu_seat_colour(const struct menu *menu, uint32_t seat)
{
    return seat_colour_in(seat, menu->def.settings->preferences.colour_blind);
}

const char *menu_seat_name(const struct menu *menu, uint32_t seat)
{
    const char *name = lobby_name(menu->company.lobby, seat);
    return name ? name : words_colour(&menu->words, seat, menu->def.settings->preferences.colour_blind);
}

void frame_swatch(const struct menu *menu, struct rect rect, uint32_t seat, const char *name, uint32_t colour)
{
    const struct pen *pen = &menu->form.pen;
    if (!is_drawing(menu))
        return;
    int32_t side = pen_scaled(pen, 18), taken = side + pen_scaled(pen, 8);
    struct rect square = {rect.x, rect.y + (rect.height - side) / 2, side, side};
    uint32_t dye = menu_seat_colour(menu, seat);
    draw_gradient(pen->list, square, dye, pixel_scale(dye, 190) | COLOUR_BLACK);
    pen_outline(pen, square, pen_hairline(pen), COLOUR_SHADE);
    bool is_light = (dye >> 16 & 255) * 3 + (dye >> 8 & 255) * 6 + (dye & 255) > 1400;
    pen_text(pen, square,
             (struct text_style){
                 .size = 12, .colour = is_light ? COLOUR_SHADE : COLOUR_WHITE, .face = TEXT_BOLD, .align = TEXT_CENTRE},
             number(menu, seat + 1).text);
    if (name)
        pen_text(pen, (struct rect){rect.x + taken, rect.y, rect.width - taken, rect.height}, plain(14, colour), name);
}
