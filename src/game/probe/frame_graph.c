// The graph of frame times: a bar a frame, the latest at the right, stacked by stage or of one line alone.
#include "game/probe/profiler_panel.h"

enum { SIXTIETH = 16666667, AXIS_WIDTH = 50, LEGEND_HEIGHT = 18 };

// Okabe and Ito's set, which stays apart for colour-blind eyes; then a grey for the rest of the frame.
static const uint32_t stage_colours[HISTORY_STAGES + 1] = {0xFFE69F00, 0xFF009E73, 0xFFF0E442, 0xFF0072B2,
                                                           0xFF56B4E9, 0xFFCC79A7, 0xFFD55E00, 0xFF8A8272};

struct plot {
    const struct board *board;
    struct rect rect;
    uint64_t ceiling; // the time at its top
};

uint32_t profiler_age_at(const struct profiler_panel *panel, int32_t x)
{
    int32_t slot = ((x - panel->graph.x + 1) * HISTORY_FRAMES - 1) / max_i32(panel->graph.width, 1);
    return (uint32_t)(HISTORY_FRAMES - 1 - clamp_i32(slot, 0, HISTORY_FRAMES - 1));
}

static struct rect column_of(const struct plot *plot, uint32_t age)
{
    int32_t slot = HISTORY_FRAMES - 1 - (int32_t)age, left = slot * plot->rect.width / HISTORY_FRAMES;
    return (struct rect){plot->rect.x + left, plot->rect.y, (slot + 1) * plot->rect.width / HISTORY_FRAMES - left,
                         plot->rect.height};
}

static int32_t y_of(const struct plot *plot, uint64_t time)
{
    uint64_t height = (uint64_t)max_i32(plot->rect.height, 0);
    return plot->rect.y + (int32_t)(time < plot->ceiling ? height - time * height / plot->ceiling : 0);
}

// A sixtieth of a second, doubled or halved, so that the lines across are frame rates that displays have.
static uint64_t ceiling_over(uint64_t time)
{
    uint64_t ceiling = SIXTIETH;
    while (ceiling < time)
        ceiling *= 2;
    while (ceiling / 2 >= time && ceiling > 10000)
        ceiling /= 2;
    return ceiling;
}

static void draw_piece(const struct plot *plot, uint32_t age, uint64_t from, uint64_t to, uint32_t colour)
{
    struct rect piece = column_of(plot, age);
    piece.y = y_of(plot, to);
    piece.height = y_of(plot, from) - piece.y;
    draw_rect(plot->board->pen.list, piece, colour);
}

// A frame that is too tall for the graph has a cap, and one that allocated a foot.
static void draw_stages(const struct plot *plot, uint32_t age, const struct kept_frame *frame)
{
    uint64_t below = 0;
    for (uint32_t stage = 0; stage < HISTORY_STAGES; below += frame->stages[stage++])
        draw_piece(plot, age, below, below + frame->stages[stage], stage_colours[stage]);
    draw_piece(plot, age, below, frame->facts.time, stage_colours[HISTORY_STAGES]);
    struct rect mark = column_of(plot, age);
    mark.height = 3 * pen_hairline(&plot->board->pen);
    if (frame->facts.time > plot->ceiling)
        draw_rect(plot->board->pen.list, mark, COLOUR_INK);
    mark.y += plot->rect.height;
    if (frame->facts.allocations)
        draw_rect(plot->board->pen.list, mark, COLOUR_ALARM);
}

static void draw_frames(struct plot *plot, const struct profiler_panel *panel)
{
    // A few slow frames may not flatten the rest.
    const struct history_summary *summary = &panel->summary;
    plot->ceiling = ceiling_over(summary->p99 < 2 * summary->mean ? summary->p99 : 2 * summary->mean);
    for (uint32_t age = 0; age < history_count(&panel->history); age++)
        draw_stages(plot, age, history_frame(&panel->history, age));
}

static void draw_pointed_line(struct plot *plot, const struct profiler_panel *panel)
{
    uint64_t times[HISTORY_FRAMES], most = 0;
    uint32_t count = history_count(&panel->history);
    for (uint32_t age = 0; age < count; age++) {
        times[age] = ranking_time_in(&panel->ranking, panel->pointed_line, history_frame(&panel->history, age));
        most = times[age] > most ? times[age] : most;
    }
    plot->ceiling = ceiling_over(most);
    for (uint32_t age = 0; age < count; age++)
        draw_piece(plot, age, 0, times[age], COLOUR_GOLD);
}

static void draw_axis(const struct plot *plot)
{
    const struct pen *pen = &plot->board->pen;
    for (uint64_t time = plot->ceiling; time >= plot->ceiling / 4; time /= 2) {
        struct rect line = {plot->rect.x, y_of(plot, time), plot->rect.width, pen_hairline(pen)};
        uint32_t colour = time == SIXTIETH ? COLOUR_ALARM : COLOUR_FAINT;
        draw_rect(pen->list, line, with_alpha(colour, time == SIXTIETH ? 200 : 70));
        struct rect label = {line.x + line.width + pen_scaled(pen, 5), line.y - pen_scaled(pen, 5),
                             pen_scaled(pen, AXIS_WIDTH - 4), pen_scaled(pen, 12)};
        pen_text(pen, label, (struct text_style){.size = 10, .colour = colour},
                 labels_milliseconds(plot->board->labels, time).text);
    }
}

static void draw_cursor(const struct plot *plot, uint32_t age, const struct kept_frame *frame, uint32_t colour)
{
    const struct pen *pen = &plot->board->pen;
    struct rect column = column_of(plot, age);
    pen_outline(pen, rect_inset(column, -pen_hairline(pen)), pen_hairline(pen), colour);
    struct phrase text = words_fill(board_label(plot->board, LABEL_FRAME_TOOK), labels_whole(frame->facts.number).text,
                                    labels_milliseconds(plot->board->labels, frame->facts.time).text);
    struct rect tag = {0, column.y + pen_scaled(pen, colour == COLOUR_GOLD ? 3 : 20), pen_scaled(pen, 142),
                       pen_scaled(pen, 15)};
    tag.x = age < HISTORY_FRAMES / 2 ? column.x - tag.width - pen_scaled(pen, 4) : column.x + pen_scaled(pen, 6);
    draw_rect(pen->list, tag, with_alpha(COLOUR_SHADE, 220));
    board_text(plot->board, tag, colour, TEXT_CENTRE, text.text);
}

static void draw_cursors(const struct plot *plot, const struct profiler_panel *panel, bool is_pointed_at)
{
    const struct kept_frame *frozen = profiler_frozen_frame(panel);
    uint32_t pointed = is_pointed_at ? profiler_age_at(panel, panel->board.pointer.x) : HISTORY_FRAMES;
    for (uint32_t age = 0; age < history_count(&panel->history); age++) {
        const struct kept_frame *frame = history_frame(&panel->history, age);
        if (frozen && frame->facts.number == frozen->facts.number)
            draw_cursor(plot, age, frame, COLOUR_GOLD);
        else if (age == pointed)
            draw_cursor(plot, age, frame, COLOUR_INK);
    }
}

// Draws one entry at the left of `room`, and takes that much off it.
static void draw_key(const struct pen *pen, struct rect *room, uint32_t colour, const char *name)
{
    int32_t side = pen_scaled(pen, 7), lead = side + pen_scaled(pen, 3);
    draw_rect(pen->list, (struct rect){room->x, room->y + (room->height - side) / 2, side, side}, colour);
    int32_t width = pen_text(pen, (struct rect){room->x + lead, room->y, room->width - lead, room->height},
                             (struct text_style){.size = 10, .colour = COLOUR_FAINT}, name);
    room->x += width + 2 * lead;
    room->width -= width + 2 * lead;
}

static void draw_legend(const struct profiler_panel *panel, struct rect room)
{
    const struct pen *pen = &panel->board.pen;
    const struct history_def *def = &panel->history.def;
    if (panel->pointed_line) {
        draw_key(pen, &room, COLOUR_GOLD, panel->history.places[panel->pointed_line].name);
        return;
    }
    for (uint32_t stage = 0; stage < HISTORY_STAGES; stage++)
        draw_key(pen, &room, stage_colours[stage],
                 fyrd_profile_total(def->profile, FYRD_PROFILE_LAST_FRAME, def->stages[stage]).name);
    draw_key(pen, &room, stage_colours[HISTORY_STAGES], board_label(&panel->board, LABEL_OTHER_STAGES));
}

void profiler_draw_graph(struct profiler_panel *panel, int32_t top, int32_t height)
{
    struct board *board = &panel->board;
    struct rect well = board_part(board, BOARD_PAD, top, PROFILER_INSIDE - AXIS_WIDTH, height);
    pen_well(&board->pen, well);
    panel->graph = rect_inset(well, pen_hairline(&board->pen));
    struct plot plot = {.board = board, .rect = panel->graph};
    if (panel->pointed_line)
        draw_pointed_line(&plot, panel);
    else
        draw_frames(&plot, panel);
    draw_axis(&plot);
    draw_cursors(&plot, panel, board_spot(board, (struct spot){plot.rect, PROFILER_PICK, 0}));
    draw_legend(panel, board_part(board, BOARD_PAD, top + height + 2, PROFILER_INSIDE, LEGEND_HEIGHT));
}
