// What a match with no economy has at the top: the clock, and the strength of each army.
#include "game/ui/panels.h"

enum { CLOCK_WIDTH = 84 };

// The units that keep a seat in the match, so that its count ends at 0.
static uint32_t army_size(const struct ui *ui, uint32_t seat)
{
    const struct player *player = &ui->world->players[seat];
    uint8_t victory = ui->world->setup->victory;
    return victory == VICTORY_AT_SEA ? player->ships : player->units - (victory == VICTORY_ON_LAND ? player->ships : 0);
}

void armies_place(struct ui *ui)
{
    int32_t seats = (int32_t)layout_seat_count(ui);
    int32_t width = scaled(ui, CLOCK_WIDTH + (seats + seats % 2) * (seats > 2 ? 76 : 130) + 2 * PANEL_PAD);
    ui->layout.bar = (struct rect){(window_rect(ui).width - width) / 2, 0, width, scaled(ui, BAR_HEIGHT)};
}

// Each army's share of all that still stand.
static void draw_balance(const struct ui *ui, struct rect bar)
{
    int64_t all = 0, before = 0;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        all += army_size(ui, seat);
    draw_rect(ui->pen.list, rect_inset(bar, -hairline(ui)), COLOUR_SHADE);
    for (uint32_t seat = 0; seat < MAX_SEATS && all; seat++) {
        int32_t left = (int32_t)(bar.width * before / all);
        before += army_size(ui, seat);
        widget_progress(ui, (struct rect){bar.x + left, bar.y, (int32_t)(bar.width * before / all) - left, bar.height},
                        1, 1, widget_seat_colour(ui, seat));
    }
}

static void draw_army(const struct ui *ui, struct rect cell, uint32_t seat, bool named)
{
    struct rect rest = widget_swatch(ui, cell, seat);
    cut_right(ui, &rest, 6);
    if (named)
        pen_text(&ui->pen, cut_left(ui, &rest, 50), plain(12, COLOUR_FAINT, TEXT_LEFT), widget_seat_name(ui, seat));
    uint32_t colour = ui->world->players[seat].defeated ? COLOUR_DISABLED : COLOUR_INK;
    pen_text(&ui->pen, rest, bold(named ? 15 : 13, colour, named ? TEXT_RIGHT : TEXT_LEFT),
             say_count(ui, army_size(ui, seat)).text);
}

// The clock in the middle, and half of the seats on each side of it.
void armies_draw(const struct ui *ui)
{
    struct rect panel = ui->layout.bar;
    widget_panel(ui, panel, NO_CORNERS);
    struct rect row = {panel.x + scaled(ui, PANEL_PAD), scaled(ui, 5), panel.width - 2 * scaled(ui, PANEL_PAD),
                       scaled(ui, 22)};
    int32_t a_side = (int32_t)(layout_seat_count(ui) + 1) / 2, clock = scaled(ui, CLOCK_WIDTH);
    int32_t width = (row.width - clock) / max_i32(2 * a_side, 1), place = 0;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (ui->world->players[seat].control == CONTROL_EMPTY)
            continue;
        int32_t x = row.x + place * width + (place >= a_side ? clock : 0);
        draw_army(ui, (struct rect){x, row.y, width, row.height}, seat, a_side == 1);
        place++;
    }
    pen_text(&ui->pen, (struct rect){row.x + a_side * width, row.y, clock, row.height},
             titled(15, COLOUR_GOLD, TEXT_CENTRE), words_clock(ui->world->tick).text);
    draw_balance(ui, (struct rect){row.x, scaled(ui, 29), row.width, scaled(ui, 5)});
}
