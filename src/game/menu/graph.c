// One measure of every player's fortunes, over the length of the match.
#include "game/menu/menu_local.h"

enum { MOST_DIVISIONS = 6 };

// Past the chronicle's last sample comes the present.
static uint32_t value_at(const struct world *world, uint32_t sample, uint32_t seat, enum measure measure)
{
    return sample < world->chronicle.count ? world->chronicle.samples[sample][seat][measure]
                                           : chronicle_measure(world, seat, measure);
}

static uint32_t highest(const struct world *world, enum measure measure)
{
    uint32_t most = 1;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        for (uint32_t sample = 0; sample <= world->chronicle.count && world->players[seat].control != CONTROL_EMPTY;
             sample++)
            most = max_u32(most, value_at(world, sample, seat, measure));
    return most;
}

// The least of 1, 2, 5, 10, 20... that divides `span` into few enough parts.
static uint64_t round_step(uint64_t span)
{
    for (uint64_t power = 1;; power *= 10)
        for (uint64_t digit = 1; digit <= 5; digit = digit * 5 / 2)
            if (digit * power * MOST_DIVISIONS >= span)
                return digit * power;
}

// Black would not show on the dark ground.
static uint32_t line_colour(const struct menu *menu, uint32_t seat)
{
    uint32_t colour = menu_seat_colour(menu, seat);
    return colour & 0xC0C0C0 ? colour : 0xFF7C7C88;
}

static void paint_lines(const struct menu *menu, struct picture picture, int32_t pad, enum measure measure,
                        uint64_t top)
{
    const struct world *world = menu->match.world;
    float width = (float)(picture.width - 2 * pad), height = (float)(picture.height - 2 * pad);
    float thickness = 2.4F * (float)menu->form.pen.scale / FIXED_ONE;
    // The player's own line comes last, and lies on top.
    for (uint32_t turn = 1; turn <= MAX_SEATS; turn++) {
        uint32_t seat = (menu->match.seat + turn) % MAX_SEATS;
        struct spot last = {0, 0};
        for (uint32_t sample = 0; sample <= world->chronicle.count && world->players[seat].control != CONTROL_EMPTY;
             sample++) {
            float share = sample < world->chronicle.count
                              ? (float)sample * (float)world->chronicle.period / (float)max_u32(world->tick, 1)
                              : 1;
            struct spot at = {(float)pad + share * width,
                              (float)pad + height * (1 - (float)value_at(world, sample, seat, measure) / (float)top)};
            paint_stroke(picture, sample ? last : at, at, thickness, line_colour(menu, seat));
            last = at;
        }
    }
}

static void draw_time_axis(const struct menu *menu, struct rect plot)
{
    const struct pen *pen = &menu->form.pen;
    uint64_t ticks = max_u32(menu->match.world->tick, 1), seconds = ticks * TICK_MICROSECONDS / 1000000;
    uint64_t step = seconds <= 120 ? round_step(seconds) : 60 * round_step((seconds + 59) / 60);
    for (uint64_t second = 0; second <= seconds; second += step) {
        uint64_t tick = (second * 1000000 + TICK_MICROSECONDS - 1) / TICK_MICROSECONDS;
        int32_t x = plot.x + (int32_t)(tick * (uint64_t)plot.width / ticks), half = pen_scaled(pen, 30);
        draw_rect(pen->list, (struct rect){x, plot.y, pen_hairline(pen), plot.height},
                  with_alpha(COLOUR_BRASS, second ? 30 : 150));
        pen_text(pen, (struct rect){x - half, plot.y + plot.height, 2 * half, pen_scaled(pen, 28)},
                 aligned(plain(12, COLOUR_FAINT), TEXT_CENTRE), words_clock((uint32_t)tick).text);
    }
}

void graph_draw(struct menu *menu, struct rect rect, enum measure measure)
{
    const struct pen *pen = &menu->form.pen;
    const struct world *world = menu->match.world;
    int32_t left = pen_scaled(pen, 76), edge = pen_scaled(pen, 30), pad = pen_scaled(pen, 3);
    struct rect plot = {rect.x + left, rect.y + edge * 2 / 3, rect.width - left - edge, rect.height - edge * 7 / 4};
    uint64_t most = highest(world, measure), step = round_step(most), top = (most + step - 1) / step * step;
    pen_well(pen, rect);
    for (uint64_t value = 0; value <= top; value += step) {
        int32_t y = plot.y + plot.height - (int32_t)(value * (uint64_t)plot.height / top);
        draw_rect(pen->list, (struct rect){plot.x, y, plot.width, pen_hairline(pen)},
                  with_alpha(COLOUR_BRASS, value ? 40 : 150));
        pen_text(pen, (struct rect){rect.x, y - edge, left - 3 * pad, 2 * edge},
                 aligned(plain(12, COLOUR_FAINT), TEXT_RIGHT), number(menu, (uint32_t)value).text);
    }
    draw_time_axis(menu, plot);
    // A match that goes on behind the page is painted afresh about once a second.
    uint64_t subject = (uint64_t)(world->decided ? world->tick : world->tick / 64) << 32 | measure << 1 |
                       menu->def.settings->preferences.colour_blind;
    struct picture picture;
    if (easel_begin(menu, PAINTING_GRAPH, subject, rect_inset(plot, -pad), &picture))
        paint_lines(menu, picture, pad, measure, top);
    easel_show(menu, rect_inset(plot, -pad));
}
