// What a controller adds to the picture: its cursor, and the ring of commands.
#include "game/menu/menu_local.h"

#include <math.h>

enum { RADIUS = 168, SIDE = 52, CHOSEN_SIDE = 66, LABEL_WIDTH = 230, LABEL_HEIGHT = 36 };

static struct rect centred(struct point centre, int32_t width, int32_t height)
{
    return (struct rect){centre.x - width / 2, centre.y - height / 2, width, height};
}

static void draw_ring_of_commands(const struct menu *menu, const struct hands *hands, struct ui *ui)
{
    const struct pen *pen = &menu->form.pen;
    struct ui_command commands[UI_COMMANDS];
    uint32_t count = ui_commands(ui, commands);
    struct point centre = {menu->window.x / 2, menu->window.y * 2 / 5};
    const char *label = caption(menu, count ? CAPTION_RING_HINT : CAPTION_RING_EMPTY);
    uint32_t colour = COLOUR_FAINT;
    draw_rect(pen->list, menu->form.window, with_alpha(COLOUR_SHADE, 90));
    for (uint32_t spoke = 0; spoke < count; spoke++) {
        float angle = 6.2831853F * (float)spoke / (float)count, radius = (float)pen_scaled(pen, RADIUS);
        bool is_chosen = (int32_t)spoke == hands->spoke;
        int32_t side = pen_scaled(pen, is_chosen ? CHOSEN_SIDE : SIDE);
        struct rect rect = centred(
            (struct point){centre.x + (int32_t)(radius * sinf(angle)), centre.y - (int32_t)(radius * cosf(angle))},
            side, side);
        ui_draw_command(ui, pen->list, spoke, rect);
        if (is_chosen) {
            pen_outline(pen, rect, 2 * pen_hairline(pen), COLOUR_GOLD);
            label = commands[spoke].label;
            colour = commands[spoke].enabled ? COLOUR_GOLD : COLOUR_DISABLED;
        }
    }
    struct rect plate = centred(centre, pen_scaled(pen, LABEL_WIDTH), pen_scaled(pen, LABEL_HEIGHT));
    pen_panel(pen, plate);
    pen_text(pen, rect_inset(plate, pen_scaled(pen, 10)), aligned(plain(14, colour), TEXT_CENTRE), label);
}

void menu_draw_hands(struct menu *menu, struct draw_list *list, const struct hands *hands, struct ui *ui)
{
    menu->form.pen.list = list;
    if (hands->shows_ring && ui)
        draw_ring_of_commands(menu, hands, ui);
    else if (hands->pad.has_cursor)
        artwork_cursor(menu, hands->pointer);
}
