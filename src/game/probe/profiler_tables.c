// The profiler's tables: of times, and of memory.
#include <string.h>

#include "game/probe/profiler_panel.h"

enum { HEADING_HEIGHT = 18, TIME_COLUMN = 58, MEMORY_COLUMN = 78, INDENT = 12, MOST_INDENTS = 9 };
enum { RIGHT = PROFILER_WIDTH - BOARD_PAD - 3, NAME_WIDTH = RIGHT - BOARD_PAD - (RANK_COLUMNS - 1) * TIME_COLUMN };

#define COLOUR_SELF 0xFFE0A040U

// Columns are counted from the right, from 1.
static struct rect figure_cell(const struct board *board, int32_t row, int32_t width, int32_t column)
{
    return board_cell(board, row, RIGHT - column * width + 4, width - 4);
}

static struct rect heading_cell(const struct board *board, int32_t x, int32_t width)
{
    return board_part(board, x, board->rows_top - HEADING_HEIGHT - 2, width, HEADING_HEIGHT);
}

static void draw_heading(const struct board *board, struct rect rect, enum label label, uint32_t colour)
{
    enum text_align align = label <= LABEL_MEMORY_HEADING ? TEXT_LEFT : TEXT_RIGHT;
    pen_text(&board->pen, rect, (struct text_style){.size = 10, .colour = colour, .face = TEXT_BOLD, .align = align},
             board_label(board, label));
}

static void draw_stripe(const struct board *board, int32_t row)
{
    if (row % 2)
        draw_rect(board->pen.list, board_cell(board, row, BOARD_PAD, PROFILER_INSIDE), with_alpha(COLOUR_SHADE, 70));
}

static void draw_share(const struct board *board, struct rect cell, uint64_t part, uint64_t whole, uint32_t colour)
{
    cell = rect_inset(cell, pen_hairline(&board->pen));
    cell.width = part < whole ? (int32_t)((double)cell.width * (double)part / (double)whole) : whole ? cell.width : 0;
    draw_rect(board->pen.list, cell, colour);
}

// Times --------------------------------------------------------------------------------------------------------------

static void draw_time_headings(struct profiler_panel *panel)
{
    struct board *board = &panel->board;
    for (enum rank_by by = 0; by < RANK_COLUMNS; by++) {
        struct rect rect = by ? heading_cell(board, RIGHT - (RANK_COLUMNS - (int32_t)by) * TIME_COLUMN, TIME_COLUMN)
                              : heading_cell(board, BOARD_PAD, NAME_WIDTH);
        bool is_pointed_at = board_spot(board, (struct spot){rect, PROFILER_SORT, by});
        draw_heading(board, rect, by ? LABEL_TOTAL + by - RANK_BY_TOTAL : LABEL_TREE_HEADING + panel->tab,
                     by == panel->ranking.by ? COLOUR_GOLD
                     : is_pointed_at         ? COLOUR_INK
                                             : COLOUR_FAINT);
    }
}

static struct phrase name_of(const struct board *board, const struct place *place)
{
    const char *slash = place->kind == PLACE_SCRIPT ? strrchr(place->name, '/') : NULL;
    if (place->thread && !place->depth)
        return words_fill(board_label(board, LABEL_ON_THREAD), place->name, labels_whole(place->thread).text);
    return words_plain(slash ? slash + 1 : place->name);
}

static void draw_figures(const struct profiler_panel *panel, int32_t row, const struct reading *sum)
{
    const struct board *board = &panel->board;
    const struct ranking *ranking = &panel->ranking;
    bool is_tree = panel->tab == TAB_TREE;
    double times = (double)(panel->tab == TAB_SYSTEMS ? ranking->ticks : ranking->frames), unit = is_tree ? 1e6 : 1e3;
    const double figures[RANK_COLUMNS] = {0,
                                          (double)sum->total / unit / times,
                                          (double)sum->self / unit / times,
                                          (double)sum->worst / unit,
                                          (double)sum->calls / times,
                                          (double)sum->count / times};
    for (enum rank_by by = RANK_BY_TOTAL; by < RANK_COLUMNS; by++) {
        if (by == RANK_BY_COUNT ? !sum->count : !sum->calls)
            continue;
        int places = by < RANK_BY_CALLS ? (is_tree ? 3 : 1) : times == 1 || figures[by] >= 100 ? 0 : 2;
        board_text(board, figure_cell(board, row, TIME_COLUMN, RANK_COLUMNS - (int32_t)by),
                   by == RANK_BY_TOTAL || by == ranking->by ? COLOUR_INK : COLOUR_FAINT, TEXT_RIGHT,
                   labels_decimal(figures[by], places).text);
    }
}

static void draw_line_of_times(struct profiler_panel *panel, int32_t row)
{
    struct board *board = &panel->board;
    const struct ranking *ranking = &panel->ranking;
    uint32_t index = ranking->lines[row];
    const struct place *place = &panel->history.places[index];
    const struct reading *sum = &ranking->sums[index];
    bool is_tree = panel->tab == TAB_TREE, folds = is_tree && place->first_child;
    struct rect whole = board_cell(board, row, BOARD_PAD, PROFILER_INSIDE);
    struct rect shares = board_cell(board, row, BOARD_PAD, NAME_WIDTH);
    draw_stripe(board, row);
    draw_share(board, shares, sum->total, ranking->whole, with_alpha(COLOUR_BRASS, 45));
    draw_share(board, shares, sum->self, ranking->whole, with_alpha(COLOUR_SELF, 90));
    if (board_spot(board, (struct spot){whole, folds ? PROFILER_FOLD : BOARD_NOTHING, index})) {
        draw_rect(board->pen.list, whole, with_alpha(COLOUR_GOLD, 36));
        panel->pointed_line = index;
    }
    int32_t indent = is_tree ? (int32_t)(min_u32(place->depth, MOST_INDENTS) + 1) * INDENT : 0;
    if (folds)
        board_fold_mark(board, board_cell(board, row, BOARD_PAD + indent - INDENT + 2, INDENT),
                        ranking_is_folded(ranking, index));
    board_text(board, board_cell(board, row, BOARD_PAD + indent + 3, NAME_WIDTH - indent - 3),
               sum->calls ? COLOUR_INK : COLOUR_FAINT, TEXT_LEFT, name_of(board, place).text);
    draw_figures(panel, row, sum);
}

static void draw_times(struct profiler_panel *panel)
{
    struct board *board = &panel->board;
    draw_time_headings(panel);
    for (int32_t row = board->first_row; row < board_end_row(board); row++)
        draw_line_of_times(panel, row);
    if (!board->row_count)
        board_text(board, board_cell(board, 1, BOARD_PAD, PROFILER_INSIDE), COLOUR_FAINT, TEXT_CENTRE,
                   board_label(board, LABEL_NOTHING_RAN));
}

// Memory -------------------------------------------------------------------------------------------------------------

enum { MEMORY_COLUMNS = 4, HOLDER_WIDTH = RIGHT - BOARD_PAD - MEMORY_COLUMNS * MEMORY_COLUMN };

static void draw_gauge(const struct board *board, int32_t row, const struct gauge *gauge)
{
    const fyrd_usage *usage = &gauge->usage;
    struct rect shares = board_cell(board, row, BOARD_PAD, HOLDER_WIDTH);
    draw_stripe(board, row);
    draw_share(board, shares, usage->high_water, usage->capacity, with_alpha(COLOUR_BRASS, 45));
    draw_share(board, shares, usage->used, usage->capacity, with_alpha(COLOUR_SELF, 90));
    board_text(board, board_cell(board, row, BOARD_PAD + 3, HOLDER_WIDTH - 3), COLOUR_INK, TEXT_LEFT,
               board_label(board, gauge->label));
    const uint64_t amounts[] = {usage->used, usage->high_water, usage->capacity};
    for (int32_t i = 0; i < (usage->capacity ? 3 : 2); i++)
        board_text(board, figure_cell(board, row, MEMORY_COLUMN, MEMORY_COLUMNS - i),
                   i == 1 ? COLOUR_INK : COLOUR_FAINT, TEXT_RIGHT,
                   gauge->is_in_items ? labels_whole(amounts[i]).text : labels_bytes(board->labels, amounts[i]).text);
    board_text(board, figure_cell(board, row, MEMORY_COLUMN, 1), usage->refusals ? COLOUR_ALARM : COLOUR_FAINT,
               TEXT_RIGHT, labels_whole(usage->refusals).text);
}

static void draw_memory(const struct profiler_panel *panel)
{
    const struct board *board = &panel->board;
    draw_heading(board, heading_cell(board, BOARD_PAD, HOLDER_WIDTH), LABEL_MEMORY_HEADING, COLOUR_FAINT);
    for (int32_t i = 0; i < MEMORY_COLUMNS; i++)
        draw_heading(board, heading_cell(board, RIGHT - (MEMORY_COLUMNS - i) * MEMORY_COLUMN, MEMORY_COLUMN),
                     (enum label)(LABEL_USED + i), COLOUR_FAINT);
    for (int32_t row = board->first_row; row < board_end_row(board); row++)
        draw_gauge(board, row, &panel->gauges[row]);
}

void profiler_draw_table(struct profiler_panel *panel)
{
    const struct board *board = &panel->board;
    struct rect rule = board_part(board, BOARD_PAD, board->rows_top - 2, PROFILER_INSIDE, 0);
    rule.height = pen_hairline(&board->pen);
    draw_rect(board->pen.list, rule, with_alpha(COLOUR_BRASS, 110));
    panel->pointed_line = 0;
    if (panel->tab == TAB_MEMORY)
        draw_memory(panel);
    else
        draw_times(panel);
}
