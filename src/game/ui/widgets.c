// Buttons, likenesses, bars, prices and labels.
#include "game/ui/widgets.h"

#include "game/ui/ornaments.h"
#include "game/view/seat_colour.h"

const enum resource shown_resources[RESOURCE_COUNT] = {WOOD, FOOD, GOLD, STONE};

uint32_t widget_seat_colour(const struct ui *ui, uint32_t seat)
{
    return seat < MAX_SEATS ? seat_colour_in(seat, ui->preferences->colour_blind) : 0xFFA09888;
}

const char *widget_seat_name(const struct ui *ui, uint32_t seat)
{
    if (!ui->chooser.watches && seat == ui->chooser.seat)
        return say(ui, WORD_YOU);
    return seat_name(ui, seat);
}

void widget_panel(const struct ui *ui, struct rect rect, uint32_t corners)
{
    int32_t side = scaled(ui, CORNER);
    pen_panel(&ui->pen, rect);
    pictures_draw_grain(ui->pictures, ui->pen.list, rect_inset(rect, 4 * hairline(ui)));
    for (int32_t i = 0; i < 4; i++)
        if (corners >> i & 1)
            pictures_draw(ui->pictures, ui->pen.list, PICTURE_CORNER + (uint32_t)i,
                          (struct rect){rect.x + (i & 1) * (rect.width - side), rect.y + i / 2 * (rect.height - side),
                                        side, side},
                          COLOUR_WHITE, false);
}

struct rect widget_swatch(const struct ui *ui, struct rect rect, uint32_t seat)
{
    int32_t side = scaled(ui, 12);
    struct rect square = {rect.x, rect.y + (rect.height - side) / 2, side, side};
    uint32_t colour = widget_seat_colour(ui, seat);
    draw_gradient(ui->pen.list, square, colour, pixel_scale(colour, 170) | COLOUR_BLACK);
    pen_outline(&ui->pen, square, hairline(ui), COLOUR_SHADE);
    cut_left(ui, &rect, 18);
    return rect;
}

void widget_picture(const struct ui *ui, uint32_t picture, struct rect rect, bool is_grey)
{
    uint32_t ink = is_grey ? COLOUR_DISABLED : COLOUR_INK;
    pictures_draw(ui->pictures, ui->pen.list, picture, rect,
                  picture < GLYPH_COUNT ? ink : widget_seat_colour(ui, ui->chooser.seat), is_grey);
}

// Soldiers and buildings stand on grass under a sky, ships on water, and technologies on blue cloth.
void widget_likeness(const struct ui *ui, uint32_t picture, struct rect rect, uint32_t seat, bool is_grey)
{
    const struct rules *rules = ui->world->rules;
    uint32_t top = 0xFF7C98A8, bottom = 0xFF4E6236;
    if (is_grey) {
        top = 0xFF38342E;
        bottom = 0xFF24211D;
    } else if (picture >= PICTURE_PRODUCT + rules->type_count) {
        top = 0xFF3C5878;
        bottom = 0xFF182840;
    } else if (picture >= PICTURE_PRODUCT && rules->types[picture - PICTURE_PRODUCT].layer == LAYER_SHIP) {
        bottom = 0xFF245878;
    }
    draw_gradient(ui->pen.list, rect, top, bottom);
    picture = pictures_in_age(ui->pictures, picture, seat < MAX_SEATS ? ui->world->players[seat].age : 1);
    pictures_draw(ui->pictures, ui->pen.list, picture, rect_inset(rect, hairline(ui)), widget_seat_colour(ui, seat),
                  is_grey);
}

uint32_t widget_face(const struct ui *ui, const struct ui_button *button)
{
    bool is_hovered = ui->pointer.inside && rect_holds(button->rect, ui->pointer.at);
    return pen_face(&ui->pen, button->rect,
                    (is_hovered ? FACE_HOVERED : 0U) |
                        (is_hovered && ui->pointer.drag == DRAG_BUTTON ? FACE_PRESSED : 0U) |
                        (button->lit ? FACE_LIT : 0U) | (button->disabled ? FACE_DISABLED : 0U));
}

void widget_button(const struct ui *ui, const struct ui_button *button, const char *label)
{
    uint32_t colour = widget_face(ui, button);
    pen_text(&ui->pen, rect_inset(button->rect, scaled(ui, 4)), plain(12, colour, TEXT_CENTRE), label);
}

int32_t widget_text_width(const struct ui *ui, struct text_style style, const char *string)
{
    style.size = clamp_i32(scaled(ui, style.size), TEXT_MIN_SIZE, TEXT_MAX_SIZE);
    return text_width(ui->pen.text, &style, string);
}

void widget_tab(const struct ui *ui, struct rect rect, bool is_at_top, uint32_t colour, const char *text)
{
    const struct text_style style = {.size = 10, .colour = colour, .face = TEXT_BOLD, .align = TEXT_CENTRE};
    struct rect tab = {rect.x, rect.y, min_i32(widget_text_width(ui, style, text) + scaled(ui, 4), rect.width),
                       scaled(ui, 12)};
    if (!*text)
        return;
    if (!is_at_top) {
        tab.x += rect.width - tab.width;
        tab.y += rect.height - tab.height;
    }
    draw_rect(ui->pen.list, tab, with_alpha(COLOUR_SHADE, 200));
    pen_text(&ui->pen, tab, style, text);
}

void widget_side_key(const struct ui *ui, const struct ui_button *button, struct rect *row)
{
    cut_left(ui, row, 4);
    if (button->binding)
        pen_text(&ui->pen, cut_left(ui, row, 18), bold(11, button->disabled ? COLOUR_DISABLED : COLOUR_GOLD, TEXT_LEFT),
                 binding_label(*button->binding, ui->caps, &ui->words).text);
}

struct rect widget_cell(const struct ui *ui, const struct ui_button *button, uint32_t picture, bool backdrop)
{
    widget_face(ui, button);
    struct rect whole = rect_inset(button->rect, 2 * hairline(ui)), inner = whole, strip = cut_bottom(ui, &inner, 12);
    if (backdrop) {
        widget_likeness(ui, picture, whole, ui->chooser.seat, button->disabled);
        draw_gradient(ui->pen.list, strip, 0xE8201810, 0xFF17110B);
    } else {
        widget_picture(ui, picture, rect_inset(inner, scaled(ui, picture < GLYPH_COUNT ? 4 : 1)), button->disabled);
    }
    if (button->binding)
        widget_tab(ui, inner, true, button->disabled ? COLOUR_FAINT : COLOUR_GOLD,
                   binding_label(*button->binding, ui->caps, &ui->words).text);
    if (button->count)
        widget_tab(ui, inner, false, COLOUR_INK, say_count(ui, button->count).text);
    return strip;
}

void widget_token(const struct ui *ui, const struct ui_button *button, uint32_t type, uint32_t seat)
{
    struct rect inner = rect_inset(button->rect, 2 * hairline(ui));
    widget_face(ui, button);
    widget_likeness(ui, PICTURE_PRODUCT + type, inner, seat, false);
    if (button->count > 1)
        widget_tab(ui, inner, false, COLOUR_INK, say_count(ui, button->count).text);
}

void widget_progress(const struct ui *ui, struct rect bar, uint64_t done, uint64_t whole, uint32_t colour)
{
    draw_rect(ui->pen.list, bar, COLOUR_SHADE);
    if (done < whole)
        bar.width = (int32_t)((uint64_t)max_i32(bar.width, 0) * done / whole);
    draw_gradient(ui->pen.list, bar, colour, pixel_scale(colour, 180) | COLOUR_BLACK);
}

void widget_health(const struct ui *ui, struct rect bar, uint64_t health, uint64_t full)
{
    widget_progress(ui, bar, health, full,
                    health * 2 > full   ? 0xFF60D050
                    : health * 4 > full ? 0xFFF0C830
                                        : 0xFFE84030);
}

void widget_amount(const struct ui *ui, struct rect row, enum resource resource, const char *text)
{
    widget_picture(ui, PICTURE_RESOURCE + resource, cut_left(ui, &row, 24), false);
    cut_left(ui, &row, 5);
    pen_text(&ui->pen, row, bold(12, COLOUR_INK, TEXT_LEFT), text);
}

void widget_price(const struct ui *ui, struct rect row, const struct price *price)
{
    for (size_t i = 0; i < RESOURCE_COUNT; i++) {
        enum resource resource = shown_resources[i];
        if (!price->of[resource])
            continue;
        widget_picture(ui, PICTURE_RESOURCE + resource, cut_left(ui, &row, 20), false);
        cut_left(ui, &row, 3);
        uint32_t colour = own_player(ui)->stock[resource] < price->of[resource] ? COLOUR_ALARM : COLOUR_INK;
        int32_t width = pen_text(&ui->pen, row, bold(12, colour, TEXT_LEFT), say_count(ui, price->of[resource]).text);
        row.x += width;
        row.width -= width;
        cut_left(ui, &row, 8);
    }
}

// Two figures fit. Of more, those that the player lacks come first; the tip has them all.
void widget_small_price(const struct ui *ui, struct rect strip, const struct price *price, bool is_grey)
{
    enum resource shown[2];
    int32_t count = 0;
    for (size_t i = 0; i < 2 * (size_t)RESOURCE_COUNT && count < 2; i++) {
        enum resource resource = shown_resources[i % RESOURCE_COUNT];
        bool lacks = own_player(ui)->stock[resource] < price->of[resource];
        if (price->of[resource] && lacks == (i < RESOURCE_COUNT))
            shown[count++] = resource;
    }
    for (int32_t i = 0; i < count; i++) {
        enum resource resource = shown[i];
        bool is_second = count == 2 && (shown[0] == WOOD || shown[1] == WOOD ? resource != WOOD : resource > shown[!i]);
        struct rect part = {strip.x + (count == 1 ? strip.width / 4 : is_second * strip.width / 2), strip.y,
                            strip.width / 2, strip.height};
        int32_t amount = price->of[resource];
        struct phrase figure =
            amount < 1000 ? say_count(ui, amount)
                          : say_with(ui, WORD_IN_THOUSANDS, words_tenths((uint32_t)(amount + 99) / 100).text, NULL);
        widget_picture(ui, PICTURE_RESOURCE + resource, cut_left(ui, &part, 10), is_grey);
        uint32_t colour = is_grey ? COLOUR_FAINT : own_player(ui)->stock[resource] < amount ? COLOUR_ALARM : COLOUR_INK;
        pen_text(&ui->pen, part, plain(9, colour, TEXT_LEFT), figure.text);
    }
}

int32_t widget_strip(const struct ui *ui, struct point at, int32_t most, struct text_style style, const char *string)
{
    struct rect window = window_rect(ui);
    int32_t pad = scaled(ui, 3);
    // A little to spare, since a paragraph is measured a letter at a time.
    struct rect text = {.width = min_i32(widget_text_width(ui, style, string) + 2 * pad, most),
                        .height = window.height / 2};
    const struct pen ruler = pen_ruler(&ui->pen);
    text.height = pen_paragraph(&ruler, text, style, string);
    struct rect strip = {.width = text.width + 4 * pad, .height = text.height + 2 * pad};
    strip.x = at.x - (style.align == TEXT_CENTRE ? strip.width / 2 : style.align == TEXT_RIGHT ? strip.width : 0);
    strip.x = max_i32(min_i32(strip.x, window.width - strip.width), 0);
    strip.y = min_i32(at.y, window.height - strip.height);
    draw_rect(ui->pen.list, strip, with_alpha(COLOUR_SHADE, 200));
    style.align = TEXT_CENTRE;
    pen_paragraph(&ui->pen, (struct rect){strip.x + 2 * pad, strip.y + pad, text.width, text.height}, style, string);
    return strip.height;
}
