// A panel's frame, buttons and scrolling.
#include "game/probe/board.h"

// What the HUD's bar and console take.
enum { ABOVE = 50, BELOW = 170, MARGIN = 8 };
enum { LEAST_ROWS = 3, ROWS_A_NOTCH = 3, THUMB_WIDTH = 4 };

struct rect board_part(const struct board *board, int32_t x, int32_t y, int32_t width, int32_t height)
{
    const struct pen *pen = &board->pen;
    int32_t left = pen_scaled(pen, x), top = pen_scaled(pen, y);
    return (struct rect){board->rect.x + left, board->rect.y + top, pen_scaled(pen, x + width) - left,
                         pen_scaled(pen, y + height) - top};
}

static int32_t row_height(const struct board *board)
{
    return max_i32(pen_scaled(&board->pen, BOARD_ROW), 1);
}

struct rect board_cell(const struct board *board, int32_t row, int32_t x, int32_t width)
{
    struct rect cell = board_part(board, x, board->rows_top, width, 0);
    cell.height = row_height(board);
    cell.y += (row - board->first_row) * cell.height;
    return cell;
}

bool board_spot(struct board *board, struct spot spot)
{
    if (board->spot_count < BOARD_SPOTS)
        board->spots[board->spot_count++] = spot;
    return rect_holds(spot.rect, board->pointer);
}

void board_text(const struct board *board, struct rect rect, uint32_t colour, enum text_align align, const char *text)
{
    pen_text(&board->pen, rect, (struct text_style){.size = BOARD_TEXT, .colour = colour, .align = align}, text);
}

void board_button(struct board *board, struct spot spot, const char *text, uint32_t state)
{
    if (!(state & FACE_DISABLED) && board_spot(board, spot))
        state |= FACE_HOVERED;
    uint32_t colour = pen_face(&board->pen, spot.rect, state);
    board_text(board, rect_inset(spot.rect, 3 * pen_hairline(&board->pen)), colour, TEXT_CENTRE, text);
}

void board_fold_mark(const struct board *board, struct rect rect, bool is_folded)
{
    int32_t half = max_i32(pen_scaled(&board->pen, 4), 2);
    struct point at = {rect.x + rect.width / 2, rect.y + rect.height / 2};
    for (int32_t step = 0; step < half; step++) {
        int32_t along = step - half / 2, reach = half - 1 - step;
        draw_rect(board->pen.list,
                  is_folded ? (struct rect){at.x + along, at.y - reach, 1, 2 * reach + 1}
                            : (struct rect){at.x - reach, at.y + along, 2 * reach + 1, 1},
                  COLOUR_BRASS);
    }
}

void board_foot(const struct board *board, uint32_t colour, const char *text)
{
    int32_t pad = pen_scaled(&board->pen, BOARD_PAD), height = pen_scaled(&board->pen, BOARD_FOOT);
    struct rect foot = {board->rect.x + pad, board->rect.y + board->rect.height - height, board->rect.width - 2 * pad,
                        height - pad / 3};
    pen_text(&board->pen, foot, (struct text_style){.size = BOARD_TEXT - 1, .colour = colour}, text);
}

static void scroll_to(struct board *board, int32_t row)
{
    board->first_row = clamp_i32(row, 0, max_i32(board->row_count - board->shown_rows, 0));
}

static void draw_scroll_bar(struct board *board, int32_t width)
{
    struct rect track = board_cell(board, board->first_row, width - BOARD_PAD, BOARD_PAD);
    track.height *= board->shown_rows;
    bool is_pointed_at = board_spot(board, (struct spot){track, BOARD_SCROLL, 0});
    track.x += pen_scaled(&board->pen, 2);
    track.width = pen_scaled(&board->pen, THUMB_WIDTH);
    draw_rect(board->pen.list, track, with_alpha(COLOUR_SHADE, 160));
    track.y += track.height * board->first_row / board->row_count;
    track.height = max_i32(track.height * board->shown_rows / board->row_count, track.width);
    draw_rect(board->pen.list, track, is_pointed_at ? COLOUR_GOLD : COLOUR_BRASS);
}

void board_begin(struct board *board, const struct pen *pen, struct point window, struct board_shape shape)
{
    board->pen = *pen;
    board->spot_count = 0;
    board->rows_top = shape.rows_top;
    board->row_count = shape.row_count;
    int32_t besides = pen_scaled(pen, shape.rows_top + BOARD_FOOT), width = pen_scaled(pen, shape.width);
    int32_t room = (window.y - pen_scaled(pen, ABOVE + BELOW) - besides) / row_height(board);
    board->shown_rows = max_i32(min_i32(shape.row_count, room), LEAST_ROWS);
    scroll_to(board, board->first_row);
    int32_t margin = pen_scaled(pen, MARGIN);
    board->rect = (struct rect){shape.is_at_right ? window.x - margin - width : margin, pen_scaled(pen, ABOVE), width,
                                besides + board->shown_rows * row_height(board)};
    pen_panel(pen, board->rect);
    pen_text(pen, board_part(board, BOARD_PAD, 8, 130, 22),
             (struct text_style){.size = 15, .colour = COLOUR_GOLD, .face = TEXT_TITLE},
             board_label(board, shape.title));
    board_button(board, (struct spot){board_part(board, shape.width - BOARD_PAD - 20, 9, 20, 20), BOARD_CLOSE, 0},
                 "\xC3\x97", 0);
    if (board->row_count > board->shown_rows)
        draw_scroll_bar(board, shape.width);
}

static struct spot click(struct board *board)
{
    struct spot spot = {0};
    for (uint32_t i = 0; i < board->spot_count; i++)
        if (rect_holds(board->spots[i].rect, board->pointer))
            spot = board->spots[i];
    if (spot.action == BOARD_CLOSE)
        board->is_shown = false;
    if (spot.action == BOARD_SCROLL)
        scroll_to(board,
                  (board->pointer.y - spot.rect.y) * board->row_count / spot.rect.height - board->shown_rows / 2);
    return spot.action >= BOARD_OWN_ACTIONS ? spot : (struct spot){0};
}

// Moves and releases are everyone's, so that a drag which began on the world can cross a panel.
bool board_input(struct board *board, const struct input *input, struct spot *clicked)
{
    *clicked = (struct spot){0};
    if (input->kind == INPUT_POINTER_MOVE || input->kind == INPUT_BUTTON_DOWN)
        board->pointer = (struct point){input->x, input->y};
    else if (input->kind == INPUT_POINTER_LEAVE)
        board->pointer = (struct point){-1, -1};
    if (!board->is_shown || !rect_holds(board->rect, board->pointer))
        return false;
    if (input->kind == INPUT_WHEEL)
        scroll_to(board, board->first_row - clamp_i32(input->notches, -100, 100) * ROWS_A_NOTCH);
    if (input->kind == INPUT_BUTTON_DOWN && input->button == BUTTON_LEFT)
        *clicked = click(board);
    return input->kind == INPUT_WHEEL || input->kind == INPUT_BUTTON_DOWN;
}
