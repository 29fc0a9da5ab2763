// The end of a match: the verdict, then the scores, the figures or the graphs.
#include "game/menu/menu_local.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    BODY_WIDTH = PAGE_WIDTH - 2 * MARGIN,
    BODY = TOP + 48,
    BODY_HEIGHT = PAGE_HEIGHT - 82 - BODY,
    HEADINGS = 42,
    ROW = 50,
    LEAST_GRAPH = 160,
    NAME_WIDTH = 190
};

static bool is_seated(const struct world *world, uint32_t seat)
{
    return world->players[seat].control != CONTROL_EMPTY;
}

static uint32_t count_seats(const struct world *world, int32_t team, uint32_t *last)
{
    uint32_t count = 0;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        if (is_seated(world, seat) && (team == NO_WINNER || world->players[seat].team == team)) {
            count++;
            *last = seat;
        }
    return count;
}

static const char *player_name(const struct menu *menu, uint32_t seat)
{
    if (menu->match.watches || seat != menu->match.seat)
        return menu_seat_name(menu, seat);
    return menu->def.settings->name[0] ? menu->def.settings->name : caption(menu, CAPTION_YOU);
}

static struct phrase verdict(const struct menu *menu, uint32_t *colour)
{
    const struct world *world = menu->match.world;
    const struct player *own = &world->players[menu->match.seat];
    uint32_t member = 0, members = count_seats(world, world->winner, &member);
    *colour = COLOUR_GOLD;
    if (!world->decided && (menu->match.watches || !own->defeated))
        return words_plain(caption(menu, CAPTION_SCORES));
    if (world->decided && world->winner == NO_WINNER && (menu->match.watches || members > 1))
        return words_plain(caption(menu, CAPTION_DRAW));
    // A team of one goes by its colour.
    if (menu->match.watches && members == 1)
        return words_fill(caption(menu, CAPTION_WINS), menu_seat_name(menu, member), NULL);
    if (menu->match.watches)
        return words_fill(caption(menu, CAPTION_TEAM_WINS), number(menu, (uint32_t)world->winner + 1).text, NULL);
    *colour = world->winner == own->team ? COLOUR_GOLD : COLOUR_ALARM;
    return words_plain(caption(menu, world->winner == own->team ? CAPTION_VICTORY : CAPTION_DEFEAT));
}

static void open_result(struct menu *menu)
{
    uint32_t colour;
    struct phrase title = verdict(menu, &colour);
    frame_open(menu, PAGE_WIDTH, PAGE_HEIGHT, title.text, colour);
    if (frame_foot(menu, 0, CAPTION_VIEW_FIELD, 0) || form_takes_key(&menu->form, KEY_ESCAPE))
        menu_back(menu);
    if (!menu->match.plan->shared_seat && frame_foot(menu, -2, CAPTION_PLAY_AGAIN, 0)) {
        struct match_plan plan = *menu->match.plan;
        plan.seed++;
        menu_start(menu, &plan);
    }
    if (frame_foot(menu, -1, CAPTION_MAIN_MENU, FORM_LIT))
        menu_propose(menu, DEED_LEAVE);
    if (menu->match.is_recorded && menu->match.world->decided && frame_foot(menu, 1, CAPTION_WATCH_REPLAY, 0)) {
        menu->wishes.review = true;
        menu_open(menu, PAGE_LOADING);
    }
    for (int32_t tab = 0; tab < 3; tab++)
        if (form_button(&menu->form, place(menu, MARGIN + 156 * tab, TOP, 150, 34),
                        caption(menu, (enum caption)(CAPTION_SCORES + tab)),
                        menu_page(menu) == (enum page)(PAGE_RESULT + tab) ? FORM_LIT : 0))
            menu_turn_to(menu, (enum page)(PAGE_RESULT + tab));
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, menu->match.world->seed);
    form_label(&menu->form, place(menu, 520, TOP, PAGE_WIDTH - MARGIN - 520, 34),
               aligned(plain(14, COLOUR_FAINT), TEXT_RIGHT),
               words_fill(caption(menu, CAPTION_RESULT_LINE), words_clock(menu->match.world->tick).text, seed).text);
}

enum { MOST_COLUMNS = 8, NEVER = UINT32_MAX };

struct table {
    const char *headings[MOST_COLUMNS];
    uint32_t figures[MAX_SEATS][MOST_COLUMNS];
    uint32_t columns, first_time; // from that column on they are ticks, and the least is the best
};

static bool is_best(const struct world *world, const struct table *table, uint32_t seat, uint32_t column)
{
    uint32_t own = table->figures[seat][column];
    for (uint32_t other = 0; other < MAX_SEATS; other++)
        if (is_seated(world, other) &&
            (column < table->first_time ? table->figures[other][column] > own : table->figures[other][column] < own))
            return false;
    return own && own != NEVER;
}

static struct rect cell(const struct menu *menu, const struct table *table, uint32_t column, int32_t y, int32_t height)
{
    int32_t width = (BODY_WIDTH - NAME_WIDTH - 14) / (int32_t)table->columns;
    return place(menu, MARGIN + NAME_WIDTH + (int32_t)column * width + 6, y, width - 6, height);
}

static void draw_row(const struct menu *menu, const struct table *table, uint32_t seat, int32_t y)
{
    const struct world *world = menu->match.world;
    const struct player *player = &world->players[seat];
    const struct pen *pen = &menu->form.pen;
    bool has_won = world->decided && player->team == world->winner;
    draw_rect(pen->list, place(menu, MARGIN + 4, y, BODY_WIDTH - 8, ROW - 3),
              has_won ? with_alpha(COLOUR_GOLD, 34) : with_alpha(COLOUR_WHITE, 9));
    frame_swatch(menu, place(menu, MARGIN + 16, y + 3, NAME_WIDTH - 20, 24), seat, player_name(menu, seat),
                 player->defeated ? COLOUR_FAINT : COLOUR_INK);
    const char *people = player->people ? world->rules->effects.peoples[player->people - 1].name : NULL;
    pen_text(pen, place(menu, MARGIN + 42, y + 25, NAME_WIDTH - 46, 18), plain(12, COLOUR_FAINT),
             words_fill(caption(menu, people ? CAPTION_TEAM_AND_PEOPLE : CAPTION_TEAM_ALONE),
                        number(menu, player->team + 1U).text, people)
                 .text);
    for (uint32_t column = 0; column < table->columns; column++) {
        uint32_t figure = table->figures[seat][column];
        bool leads = is_best(world, table, seat, column);
        struct phrase text = figure == NEVER              ? words_plain("\xE2\x80\x93")
                             : column < table->first_time ? number(menu, figure)
                                                          : words_clock(figure);
        pen_text(pen, cell(menu, table, column, y, ROW - 3),
                 (struct text_style){.size = 15,
                                     .colour = leads ? COLOUR_GOLD : COLOUR_INK,
                                     .face = leads ? TEXT_BOLD : TEXT_REGULAR,
                                     .align = TEXT_RIGHT},
                 text.text);
    }
}

// What room a few players leave goes to the graph of `measure`.
static void draw_table(struct menu *menu, const struct table *table, enum measure measure)
{
    uint32_t last;
    int32_t height = HEADINGS + ROW * (int32_t)count_seats(menu->match.world, NO_WINNER, &last) + 2;
    int32_t spare = BODY_HEIGHT - height - 42;
    pen_well(&menu->form.pen, place(menu, MARGIN, BODY, BODY_WIDTH, spare < LEAST_GRAPH ? BODY_HEIGHT : height));
    if (spare >= LEAST_GRAPH) {
        frame_heading(menu, MARGIN, BODY + height + 8, BODY_WIDTH,
                      caption(menu, (enum caption)(CAPTION_MEASURE_SCORE + measure)));
        graph_draw(menu, place(menu, MARGIN, BODY + BODY_HEIGHT - spare, BODY_WIDTH, spare), measure);
    }
    for (uint32_t column = 0; column < table->columns; column++)
        pen_text(&menu->form.pen, cell(menu, table, column, BODY + 6, 30), aligned(plain(13, COLOUR_FAINT), TEXT_RIGHT),
                 table->headings[column]);
    int32_t y = BODY + HEADINGS;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        if (is_seated(menu->match.world, seat)) {
            draw_row(menu, table, seat, y);
            y += ROW;
        }
}

void page_result(struct menu *menu)
{
    open_result(menu);
    if (!is_drawing(menu))
        return;
    struct table table = {.columns = 5, .first_time = 5};
    for (uint32_t column = 0; column < table.columns; column++)
        table.headings[column] = caption(menu, (enum caption)(CAPTION_MILITARY + column));
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        struct score score = is_seated(menu->match.world, seat) ? score_of(menu->match.world, seat) : (struct score){0};
        const uint32_t figures[] = {score.military, score.economy, score.technology, score.society, score.total};
        for (uint32_t column = 0; column < table.columns; column++)
            table.figures[seat][column] = figures[column];
    }
    draw_table(menu, &table, MEASURE_SCORE);
}

void page_figures(struct menu *menu)
{
    const struct world *world = menu->match.world;
    open_result(menu);
    if (!is_drawing(menu))
        return;
    struct table table = {{caption(menu, CAPTION_MEASURE_KILLS), caption(menu, CAPTION_LOSSES),
                           caption(menu, CAPTION_CONVERSIONS), caption(menu, CAPTION_MEASURE_GATHERED)},
                          .columns = 4 + AGE_COUNT - 1,
                          .first_time = 4};
    for (uint32_t age = 1; age < AGE_COUNT; age++)
        table.headings[table.first_time + age - 1] = world->rules->economy.age_names[age];
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        const struct player *player = &world->players[seat];
        uint32_t *figures = table.figures[seat];
        figures[0] = player->kills;
        figures[1] = player->losses;
        figures[2] = player->conversions;
        figures[3] = is_seated(world, seat) ? chronicle_measure(world, seat, MEASURE_GATHERED) : 0;
        for (uint32_t age = 1; age < AGE_COUNT; age++)
            figures[table.first_time + age - 1] = age < player->age ? player->age_ticks[age] : NEVER;
    }
    draw_table(menu, &table, MEASURE_POPULATION);
}

void page_graphs(struct menu *menu)
{
    enum { SIDE = 170 };
    open_result(menu);
    for (uint32_t measure = 0; measure < MEASURE_COUNT; measure++)
        if (form_button(&menu->form, place(menu, MARGIN, BODY + (int32_t)measure * LINE, SIDE - 20, WIDGET),
                        caption(menu, (enum caption)(CAPTION_MEASURE_SCORE + measure)),
                        measure == menu->measure ? FORM_LIT : 0))
            menu->measure = measure;
    int32_t y = BODY + MEASURE_COUNT * LINE + 12;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        if (is_seated(menu->match.world, seat)) {
            frame_swatch(menu, place(menu, MARGIN + 4, y, SIDE - 24, 28), seat, player_name(menu, seat), COLOUR_INK);
            y += 28;
        }
    if (is_drawing(menu))
        graph_draw(menu, place(menu, MARGIN + SIDE - 8, BODY, BODY_WIDTH - SIDE + 8, BODY_HEIGHT),
                   (enum measure)menu->measure);
}
