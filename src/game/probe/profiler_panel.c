// The profiler's panel: what it shows, its controls, and its head.
#include "game/probe/profiler_panel.h"

enum { REFRESH_NANOSECONDS = 250000000, SLOW_FRAME = 16700000 };
enum { TILES_TOP = 34, GRAPH_TOP = 72, GRAPH_HEIGHT = 78, TABS_TOP = 172, TAB_WIDTH = 68, ROWS_TOP = 214 };

bool profiler_init(struct profiler_panel *panel, const struct labels *labels, const struct history_def *def)
{
    *panel = (struct profiler_panel){.board = {.labels = labels, .pointer = {-1, -1}}, .is_stale = true};
    return history_init(&panel->history, def) && ranking_init(&panel->ranking, def->arena, &panel->history);
}

void profiler_record(struct profiler_panel *panel, struct frame_facts facts)
{
    history_record(&panel->history, facts);
    panel->allocations += facts.allocations;
    if (facts.ended - panel->refreshed >= REFRESH_NANOSECONDS || panel->history.worst.facts.number == facts.number) {
        panel->refreshed = facts.ended;
        panel->is_stale = true;
    }
}

const struct kept_frame *profiler_frozen_frame(const struct profiler_panel *panel)
{
    return panel->mode == PROFILER_WORST    ? &panel->history.worst
           : panel->mode == PROFILER_PICKED ? history_frame(&panel->history, panel->picked_age)
                                            : NULL;
}

// Controls -----------------------------------------------------------------------------------------------------------

static void set_mode(struct profiler_panel *panel, enum profiler_mode mode)
{
    panel->mode = mode;
    panel->history.is_stopped = mode == PROFILER_PICKED;
}

static void pick(struct profiler_panel *panel, int32_t age)
{
    int32_t count = (int32_t)history_count(&panel->history);
    if (!count)
        return;
    panel->picked_age = (uint32_t)clamp_i32(age, 0, count - 1);
    set_mode(panel, PROFILER_PICKED);
}

static void perform(struct profiler_panel *panel, uint32_t action, uint64_t item)
{
    panel->is_stale = true;
    switch (action) {
    case PROFILER_SET_MODE:
        set_mode(panel, (enum profiler_mode)item);
        break;
    case PROFILER_RESET:
        history_reset(&panel->history);
        set_mode(panel, panel->mode == PROFILER_WORST ? PROFILER_WORST : PROFILER_LIVE);
        break;
    case PROFILER_PICK:
        pick(panel, (int32_t)profiler_age_at(panel, panel->board.pointer.x));
        break;
    case PROFILER_SET_TAB:
        panel->tab = (enum profiler_tab)item;
        panel->board.first_row = 0;
        break;
    case PROFILER_SORT:
        panel->ranking.by = (enum rank_by)item;
        break;
    case PROFILER_FOLD:
        panel->ranking.is_toggled[item] ^= true;
        break;
    default:
        break;
    }
}

static void press_key(struct profiler_panel *panel, uint32_t modifiers)
{
    bool was_shown = panel->board.is_shown;
    panel->board.is_shown = !was_shown || modifiers & (MODIFIER_SHIFT | MODIFIER_CONTROL);
    if (modifiers & MODIFIER_SHIFT)
        perform(panel, PROFILER_SET_MODE, was_shown && panel->mode != PROFILER_LIVE ? PROFILER_LIVE : PROFILER_WORST);
    else if (modifiers & MODIFIER_CONTROL)
        perform(panel, PROFILER_SET_TAB, (panel->tab + 1) % TAB_COUNT);
}

bool profiler_input(struct profiler_panel *panel, const struct input *input)
{
    if (input->kind == INPUT_KEY_DOWN && input->key == KEY_FUNCTION(3)) {
        press_key(panel, input->modifiers);
        return true;
    }
    if (input->kind == INPUT_WHEEL && panel->board.is_shown && rect_holds(panel->graph, panel->board.pointer)) {
        int32_t from = panel->mode == PROFILER_PICKED ? (int32_t)panel->picked_age : 0;
        pick(panel, from + clamp_i32(input->notches, -HISTORY_FRAMES, HISTORY_FRAMES));
        return panel->is_stale = true;
    }
    struct spot clicked;
    bool is_taken = board_input(&panel->board, input, &clicked);
    if (clicked.action)
        perform(panel, clicked.action, clicked.item);
    return is_taken;
}

// Drawing ------------------------------------------------------------------------------------------------------------

static void draw_buttons(struct profiler_panel *panel)
{
    struct board *board = &panel->board;
    board_button(board, (struct spot){board_part(board, 254, 9, 60, 20), PROFILER_SET_MODE, PROFILER_LIVE},
                 board_label(board, LABEL_LIVE), panel->mode == PROFILER_LIVE ? FACE_LIT : 0);
    board_button(board, (struct spot){board_part(board, 316, 9, 96, 20), PROFILER_SET_MODE, PROFILER_WORST},
                 board_label(board, LABEL_WORST_FRAME), panel->mode == PROFILER_WORST ? FACE_LIT : 0);
    board_button(board, (struct spot){board_part(board, 420, 9, 60, 20), PROFILER_RESET, 0},
                 board_label(board, LABEL_RESET), 0);
    for (enum profiler_tab tab = 0; tab < TAB_COUNT; tab++) {
        struct rect rect = board_part(board, BOARD_PAD + (int32_t)tab * TAB_WIDTH, TABS_TOP, TAB_WIDTH - 2, 20);
        board_button(board, (struct spot){rect, PROFILER_SET_TAB, tab}, board_label(board, LABEL_TREE + tab),
                     tab == panel->tab ? FACE_LIT : 0);
    }
}

static void draw_tile(const struct board *board, enum label caption, uint32_t colour, const char *figure)
{
    enum { WIDTH = PROFILER_INSIDE / 5 };
    int32_t x = BOARD_PAD + (int32_t)(caption - LABEL_FRAME_RATE) * WIDTH;
    pen_text(&board->pen, board_part(board, x, TILES_TOP, WIDTH - 4, 20),
             (struct text_style){.size = 16, .colour = colour, .face = TEXT_BOLD}, figure);
    pen_text(&board->pen, board_part(board, x, TILES_TOP + 19, WIDTH - 4, 14),
             (struct text_style){.size = 10, .colour = COLOUR_FAINT}, board_label(board, caption));
}

static void draw_time_tile(const struct board *board, enum label caption, uint64_t time)
{
    draw_tile(board, caption, time > SLOW_FRAME ? COLOUR_ALARM : COLOUR_INK,
              labels_milliseconds(board->labels, time).text);
}

static void draw_tiles(const struct profiler_panel *panel)
{
    const struct board *board = &panel->board;
    const struct kept_frame *frame = profiler_frozen_frame(panel);
    if (!frame && panel->history.kept)
        frame = history_frame(&panel->history, 0);
    uint64_t allocations = frame ? frame->facts.allocations : 0;
    draw_tile(board, LABEL_FRAME_RATE, COLOUR_INK, labels_decimal(panel->summary.frames_a_second, 0).text);
    draw_time_tile(board, LABEL_MEAN, panel->summary.mean);
    draw_time_tile(board, LABEL_PERCENTILE, panel->summary.p99);
    draw_time_tile(board, LABEL_WORST_TIME, panel->summary.worst);
    draw_tile(board, LABEL_ALLOCATIONS, allocations ? COLOUR_ALARM : COLOUR_GOOD, labels_whole(allocations).text);
}

// Says which frames the table is of.
static void draw_span(const struct profiler_panel *panel)
{
    enum { LEFT = BOARD_PAD + TAB_COUNT * TAB_WIDTH + 4 };
    const struct board *board = &panel->board;
    const struct kept_frame *frame = panel->tab == TAB_MEMORY ? NULL : profiler_frozen_frame(panel);
    bool is_by_tick = panel->tab == TAB_SYSTEMS;
    struct phrase span =
        frame ? words_fill(board_label(board, LABEL_OF_ONE_FRAME), labels_whole(frame->facts.number).text,
                           labels_whole(frame->facts.tick).text)
              : words_fill(board_label(board, is_by_tick ? LABEL_OF_TICKS : LABEL_OF_FRAMES),
                           labels_whole(is_by_tick ? panel->ranking.ticks : panel->ranking.frames).text, NULL);
    if (panel->tab == TAB_MEMORY)
        span = words_plain(board_label(board, LABEL_RESERVES));
    board_text(board, board_part(board, LEFT, TABS_TOP, PROFILER_WIDTH - BOARD_PAD - LEFT, 20),
               frame ? COLOUR_GOLD : COLOUR_FAINT, TEXT_RIGHT, span.text);
}

static void draw_foot(const struct profiler_panel *panel)
{
    static const enum label hints[] = {LABEL_LIVE_HINT, LABEL_WORST_HINT, LABEL_FROZEN_HINT};
    const struct board *board = &panel->board;
    const struct place *pointed = &panel->history.places[panel->pointed_line];
    uint64_t left_out = panel->history.left_out + fyrd_profile_dropped(panel->history.def.profile);
    if (panel->tab == TAB_MEMORY)
        board_foot(
            board, panel->allocations ? COLOUR_ALARM : COLOUR_FAINT,
            words_fill(board_label(board, LABEL_ALLOCATIONS_IN_ALL), labels_whole(panel->allocations).text, NULL).text);
    else if (pointed->kind == PLACE_SCRIPT)
        board_foot(board, COLOUR_INK, pointed->name);
    else if (left_out)
        board_foot(board, COLOUR_ALARM,
                   words_fill(board_label(board, LABEL_LEFT_OUT), labels_whole(left_out).text, NULL).text);
    else
        board_foot(board, COLOUR_FAINT, board_label(board, hints[panel->mode]));
}

void profiler_draw(struct profiler_panel *panel, const struct pen *pen, struct point window)
{
    if (!panel->board.is_shown)
        return;
    bool has_times = panel->tab != TAB_MEMORY;
    if (panel->is_stale) {
        panel->ranking.kind = has_times ? (enum place_kind)panel->tab : PLACE_PLAIN;
        ranking_update(&panel->ranking, profiler_frozen_frame(panel));
        panel->summary = history_summarise(&panel->history);
        panel->is_stale = false;
    }
    uint32_t rows = has_times ? panel->ranking.line_count : panel->gauge_count;
    board_begin(&panel->board, pen, window,
                (struct board_shape){PROFILER_WIDTH, ROWS_TOP, (int32_t)rows, .title = LABEL_PROFILER});
    draw_buttons(panel);
    draw_tiles(panel);
    draw_span(panel);
    profiler_draw_table(panel);
    profiler_draw_graph(panel, GRAPH_TOP, GRAPH_HEIGHT);
    draw_foot(panel);
}
