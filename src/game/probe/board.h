// What the two panels are made of: a frame, buttons, and rows that scroll. Drawing notes what can be clicked.
//
// Lengths are as designed, and places are from the panel's top left, unless they are said to be in the window.
#ifndef FYRD_GAME_PROBE_BOARD_H
#define FYRD_GAME_PROBE_BOARD_H

#include "engine/core/input.h"
#include "game/probe/labels.h"
#include "game/ui/theme.h"

enum { BOARD_PAD = 12, BOARD_ROW = 14, BOARD_FOOT = 26, BOARD_TEXT = 11, BOARD_SPOTS = 256 };

// A panel numbers its own actions from BOARD_OWN_ACTIONS.
enum { BOARD_NOTHING, BOARD_CLOSE, BOARD_SCROLL, BOARD_OWN_ACTIONS };

struct spot {
    struct rect rect; // in the window
    uint32_t action;
    uint64_t item;
};

struct board {
    const struct labels *labels;
    bool is_shown;
    struct pen pen;
    struct rect rect;     // in the window
    struct point pointer; // likewise
    struct spot spots[BOARD_SPOTS];
    uint32_t spot_count;
    int32_t rows_top;
    int32_t row_count, first_row, shown_rows;
};

struct board_shape {
    int32_t width;
    int32_t rows_top, row_count; // it is as tall as its rows need, within the room that the HUD leaves
    bool is_at_right;
    enum label title;
};

// Draws the frame, the title and the scroll bar.
void board_begin(struct board *board, const struct pen *pen, struct point window, struct board_shape shape);

struct rect board_part(const struct board *board, int32_t x, int32_t y, int32_t width, int32_t height);

// Part of a row, which must be among those shown.
struct rect board_cell(const struct board *board, int32_t row, int32_t x, int32_t width);

// Makes a part of the window clickable, and returns whether it is pointed at.
bool board_spot(struct board *board, struct spot spot);

void board_button(struct board *board, struct spot spot, const char *text, uint32_t state);
void board_text(const struct board *board, struct rect rect, uint32_t colour, enum text_align align, const char *text);
void board_fold_mark(const struct board *board, struct rect rect, bool is_folded);
void board_foot(const struct board *board, uint32_t colour, const char *text);

// Returns true if the input was for the board. `clicked` has BOARD_NOTHING unless the panel has something to do.
bool board_input(struct board *board, const struct input *input, struct spot *clicked);

static inline const char *board_label(const struct board *board, enum label label)
{
    return board->labels->text[label];
}

static inline int32_t board_end_row(const struct board *board)
{
    return min_i32(board->first_row + board->shown_rows, board->row_count);
}

#endif
