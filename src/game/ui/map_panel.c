// The minimap, the scores above it, and the countdowns to a victory.
#include "game/ui/panels.h"

enum { MINIMAP_MICROSECONDS = 200000, PULSE_MICROSECONDS = 800000, SCORE_WIDTH = 176, SCORE_HEIGHT = 18 };
enum { COUNTDOWN_WIDTH = 320, COUNTDOWN_HEIGHT = 26, SHOWN_COUNTDOWNS = 4, LAST_MINUTE = 60000000 / TICK_MICROSECONDS };

static void place_scores(struct ui *ui)
{
    struct rect column = {window_rect(ui).width - scaled(ui, SCORE_WIDTH + 4), 0, scaled(ui, SCORE_WIDTH),
                          ui->layout.map_panel.y - scaled(ui, 5)};
    for (uint32_t seat = MAX_SEATS; seat-- > 0;)
        if (ui->world->players[seat].control != CONTROL_EMPTY)
            layout_add(ui, (struct ui_button){.rect = cut_bottom(ui, &column, SCORE_HEIGHT),
                                              .action = {.kind = ACTION_SEAT, .item = seat},
                                              .lit = ui->chooser.watches && seat == ui->chooser.seat});
}

// The soonest come first.
static void place_countdowns(struct ui *ui)
{
    struct countdown countdowns[MOST_COUNTDOWNS];
    uint32_t count = ui->world->decided ? 0 : victory_countdowns(ui->world, countdowns), placed = 0;
    for (uint32_t shown = 0; shown < min_u32(count, SHOWN_COUNTDOWNS); shown++) {
        uint32_t next = count;
        for (uint32_t i = 0; i < count; i++)
            if (!(placed >> i & 1) && (next == count || countdowns[i].due < countdowns[next].due))
                next = i;
        placed |= 1U << next;
        int32_t width = scaled(ui, COUNTDOWN_WIDTH);
        layout_add(ui, (struct ui_button){.rect = {(window_rect(ui).width - width) / 2, ui->layout.middle_top, width,
                                                   scaled(ui, COUNTDOWN_HEIGHT)},
                                          .action = {.kind = ACTION_COUNTDOWN, .item = next}});
        ui->layout.middle_top += scaled(ui, COUNTDOWN_HEIGHT + 3);
    }
}

void map_panel_place(struct ui *ui)
{
    struct layout *layout = &ui->layout;
    struct rect window = window_rect(ui), bottom = cut_bottom(ui, &window, CONSOLE_HEIGHT);
    int32_t half = scaled(ui, MINIMAP_WIDTH / 2);
    layout->map_panel = cut_right(ui, &bottom, MINIMAP_WIDTH + 2 * PANEL_PAD);
    layout->minimap = (struct rect){layout->map_panel.x + layout->map_panel.width / 2 - half,
                                    bottom.y + (bottom.height - half) / 2, 2 * half, half};
    if (has_economy(ui))
        place_scores(ui);
    place_countdowns(ui);
}

static void draw_enemy_starts(const struct ui *ui)
{
    const struct world *world = ui->world;
    uint32_t team = chooser_team(&ui->chooser);
    for (uint32_t seat = 0; seat < MAX_SEATS && world->setup->has_starts && is_playing(ui); seat++) {
        const struct player *player = &world->players[seat];
        struct tile start = world->map.starts[seat];
        if (player->control == CONTROL_EMPTY || player->team == team || player->defeated ||
            vision_at(&world->vision, team, map_index(&world->map, start.x, start.y)) != UNEXPLORED)
            continue;
        struct point foot = minimap_pixel_of(&world->map, ui->layout.minimap, tile_centre(start));
        const struct rect flag = {foot.x - scaled(ui, 6), foot.y - scaled(ui, 19), scaled(ui, 22), scaled(ui, 22)};
        pictures_draw(ui->pictures, ui->pen.list, GLYPH_FLAG, flag, widget_seat_colour(ui, seat), false);
    }
}

static void draw_alarms(const struct ui *ui)
{
    for (const struct alarm *alarm = ui->notices.alarms; alarm < ui->notices.alarms + MOST_ALARMS; alarm++) {
        if (ui->now >= alarm->until)
            continue;
        struct point at = minimap_pixel_of(&ui->world->map, ui->layout.minimap, alarm->place);
        int32_t phase = (int32_t)((alarm->until - ui->now) % PULSE_MICROSECONDS);
        int32_t reach = scaled(ui, 3) + scaled(ui, 14) * phase / PULSE_MICROSECONDS;
        pen_outline(&ui->pen, rect_inset((struct rect){at.x, at.y, 0, 0}, -reach), scaled(ui, 2),
                    alarm->urgent ? COLOUR_ALARM : COLOUR_GOLD);
    }
}

void map_panel_draw(struct ui *ui)
{
    struct draw_list *list = ui->pen.list;
    struct rect area = ui->layout.minimap, part = pictures_minimap(ui->pictures);
    part.width = area.width;
    part.height = area.height;
    if (ui->now >= ui->minimap_due || ui->minimap_width != area.width) {
        struct view_frame frame = ui_view_frame(ui);
        minimap_paint(ui->minimap, &frame, sheet_edit(pictures_sheet(ui->pictures), part));
        ui->minimap_due = ui->now + MINIMAP_MICROSECONDS;
        ui->minimap_width = area.width;
    }
    widget_panel(ui, ui->layout.map_panel, ALL_CORNERS);
    draw_image(list, pictures_sheet(ui->pictures), part, (struct point){area.x, area.y}, COLOUR_WHITE);
    const struct map *map = &ui->world->map;
    const fixed east = fixed_from_int(map->width), south = fixed_from_int(map->height);
    const struct vec corners[] = {{0, 0}, {east, 0}, {east, south}, {0, south}, {0, 0}};
    for (int i = 0; i < 4; i++)
        draw_line(list, minimap_pixel_of(map, area, corners[i]), minimap_pixel_of(map, area, corners[i + 1]),
                  hairline(ui), COLOUR_BRASS);
    draw_enemy_starts(ui);
    draw_clip(list, area);
    pen_outline(&ui->pen, minimap_window(&ui->camera, area), hairline(ui), with_alpha(COLOUR_WHITE, 220));
    draw_alarms(ui);
    draw_clip(list, window_rect(ui));
}

static void draw_seat(const struct ui *ui, const struct ui_button *button)
{
    uint32_t seat = button->action.item;
    const struct player *player = &ui->world->players[seat];
    struct rect row = button->rect;
    draw_rect(ui->pen.list, row,
              button->lit ? 0xE0543B14 : with_alpha(COLOUR_SHADE, button == layout_pointed_at(ui) ? 235 : 195));
    cut_left(ui, &row, 5);
    row = widget_swatch(ui, row, seat);
    uint32_t colour = player->defeated ? COLOUR_DISABLED : COLOUR_INK;
    pen_text(&ui->pen, cut_right(ui, &row, 26), titled(11, COLOUR_GOLD, TEXT_CENTRE),
             say(ui, WORD_NUMERAL_1 + (uint32_t)clamp_i32(player->age, 1, AGE_COUNT) - 1));
    pen_text(&ui->pen, cut_right(ui, &row, 56), bold(11, colour, TEXT_RIGHT),
             say_count(ui, ui->census.scores[seat]).text);
    bool is_ally = player->team == chooser_team(&ui->chooser) && seat != ui->chooser.seat && !player->defeated;
    pen_text(&ui->pen, row, plain(11, is_ally ? COLOUR_GOOD : colour, TEXT_LEFT), widget_seat_name(ui, seat));
}

static void explain_seat(const struct ui *ui, const struct ui_button *button, struct tip *tip)
{
    uint32_t seat = button->action.item;
    struct score score = score_of(ui->world, seat);
    const uint32_t parts[] = {score.military, score.economy, score.technology, score.society};
    tip_title(ui, tip, widget_seat_name(ui, seat), NULL);
    // The parts of an enemy's score would tell what it is spending on.
    if (ui->world->players[seat].team == chooser_team(&ui->chooser) || !is_playing(ui))
        for (uint32_t part = 0; part < COUNT_OF(parts); part++)
            tip_figure(tip, say(ui, WORD_SCORE_MILITARY + part), say_count(ui, parts[part]).text, COLOUR_INK);
    bar_describe_people(ui, tip, seat);
    tip_text(tip, ui->chooser.watches ? say(ui, WORD_WATCH_TIP) : "", COLOUR_FAINT);
}

static void press_seat(struct ui *ui, struct action action)
{
    if (ui->chooser.watches)
        ui_watch(ui, action.item, ui->chooser.revealed != (action.item == ui->chooser.seat));
    else
        dialogs_open(ui, DIALOG_DIPLOMACY);
}

const struct behaviour seat_behaviour = {.draw = draw_seat, .explain = explain_seat, .perform = press_seat};

static struct countdown countdown_of(const struct ui *ui, struct action action)
{
    struct countdown countdowns[MOST_COUNTDOWNS];
    return action.item < victory_countdowns(ui->world, countdowns) ? countdowns[action.item] : (struct countdown){0};
}

static void draw_countdown(const struct ui *ui, const struct ui_button *button)
{
    struct countdown countdown = countdown_of(ui, button->action);
    uint32_t left = countdown.due - min_u32(countdown.due, ui->world->tick);
    bool is_ours = ui->world->players[countdown.seat].team == chooser_team(&ui->chooser);
    struct rect row = button->rect;
    widget_face(ui, button);
    cut_left(ui, &row, 9);
    cut_right(ui, &row, 9);
    uint32_t colour = is_ours ? COLOUR_GOOD : left < LAST_MINUTE ? COLOUR_ALARM : COLOUR_GOLD;
    pen_text(&ui->pen, cut_right(ui, &row, 56), bold(14, colour, TEXT_RIGHT), words_clock(left).text);
    pen_text(&ui->pen, widget_swatch(ui, row, countdown.seat), plain(13, COLOUR_INK, TEXT_LEFT),
             say_with(ui, WORD_COUNTDOWN_WONDER + countdown.kind, seat_name(ui, countdown.seat), NULL).text);
}

static void show_countdown(struct ui *ui, struct action action)
{
    const struct vec *position = fyrd_ecs_read(ui->world->ecs, countdown_of(ui, action).wonder, POSITION);
    if (position)
        camera_look_at(&ui->camera, *position);
}

const struct behaviour countdown_behaviour = {.draw = draw_countdown, .perform = show_countdown};
