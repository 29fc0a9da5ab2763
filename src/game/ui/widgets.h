// The pieces that the panels are made of.
#ifndef FYRD_GAME_UI_WIDGETS_H
#define FYRD_GAME_UI_WIDGETS_H

#include "game/ui/ui_local.h"

static inline int32_t hairline(const struct ui *ui)
{
    return pen_hairline(&ui->pen);
}

// Takes a designed length off the left of `rect`, and returns that part.
static inline struct rect cut_left(const struct ui *ui, struct rect *rect, int32_t length)
{
    struct rect part = {rect->x, rect->y, scaled(ui, length), rect->height};
    rect->x += part.width;
    rect->width -= part.width;
    return part;
}

static inline struct rect cut_right(const struct ui *ui, struct rect *rect, int32_t length)
{
    rect->width -= scaled(ui, length);
    return (struct rect){rect->x + rect->width, rect->y, scaled(ui, length), rect->height};
}

static inline struct rect cut_top(const struct ui *ui, struct rect *rect, int32_t length)
{
    struct rect part = {rect->x, rect->y, rect->width, scaled(ui, length)};
    rect->y += part.height;
    rect->height -= part.height;
    return part;
}

static inline struct rect cut_bottom(const struct ui *ui, struct rect *rect, int32_t length)
{
    rect->height -= scaled(ui, length);
    return (struct rect){rect->x, rect->y + rect->height, rect->width, scaled(ui, length)};
}

static inline struct text_style plain(int32_t size, uint32_t colour, enum text_align align)
{
    return (struct text_style){.size = size, .colour = colour, .align = align};
}

static inline struct text_style bold(int32_t size, uint32_t colour, enum text_align align)
{
    return (struct text_style){.size = size, .colour = colour, .face = TEXT_BOLD, .align = align, .shadow = true};
}

static inline struct text_style titled(int32_t size, uint32_t colour, enum text_align align)
{
    return (struct text_style){.size = size, .colour = colour, .face = TEXT_TITLE, .align = align, .shadow = true};
}

uint32_t widget_seat_colour(const struct ui *ui, uint32_t seat);
const char *widget_seat_name(const struct ui *ui, uint32_t seat); // "You", or else as seat_name

// Oak in a brass frame. `corners` has a bit for each that gets a bracket: top left, top right, then the two below.
enum { NO_CORNERS = 0, ALL_CORNERS = 15 };
void widget_panel(const struct ui *ui, struct rect rect, uint32_t corners);

// A square of a seat's colour at the left of `rect`. Returns the rest of `rect`.
struct rect widget_swatch(const struct ui *ui, struct rect rect, uint32_t seat);

// In the player's colour; a glyph is in ink.
void widget_picture(const struct ui *ui, uint32_t picture, struct rect rect, bool is_grey);

// A product, or any picture, against a backdrop. With MAX_SEATS for `seat`, it is nobody's.
void widget_likeness(const struct ui *ui, uint32_t picture, struct rect rect, uint32_t seat, bool is_grey);

// Draws a button's face, and returns the colour for what is on it.
uint32_t widget_face(const struct ui *ui, const struct ui_button *button);
void widget_button(const struct ui *ui, const struct ui_button *button, const char *label);

// A button of the grid, with its key. With no `backdrop`, the picture lies on the face. Returns the strip beneath it.
struct rect widget_cell(const struct ui *ui, const struct ui_button *button, uint32_t picture, bool backdrop);

// A small framed likeness, with its count if that is more than one.
void widget_token(const struct ui *ui, const struct ui_button *button, uint32_t type, uint32_t seat);

int32_t widget_text_width(const struct ui *ui, struct text_style style, const char *string);

// Small print on a dark tab, in the top left corner of `rect` or the bottom right.
void widget_tab(const struct ui *ui, struct rect rect, bool is_at_top, uint32_t colour, const char *text);

// A button's key, in room that it takes from the left of `row`.
void widget_side_key(const struct ui *ui, const struct ui_button *button, struct rect *row);

void widget_progress(const struct ui *ui, struct rect bar, uint64_t done, uint64_t whole, uint32_t colour);
void widget_health(const struct ui *ui, struct rect bar, uint64_t health, uint64_t full);

// A resource's picture, and then `text`.
void widget_amount(const struct ui *ui, struct rect row, enum resource resource, const char *text);

// Each resource's picture and amount, from the left; in red where the player has too little.
void widget_price(const struct ui *ui, struct rect row, const struct price *price);

// The same in the little room under a command's picture.
void widget_small_price(const struct ui *ui, struct rect strip, const struct price *price, bool is_grey);

// Text on a dark strip of its own size, no wider than `most`, whose top is at `at` as the style aligns it. It is kept
// inside the window. Returns its height.
int32_t widget_strip(const struct ui *ui, struct point at, int32_t most, struct text_style style, const char *string);

// The order in which players of the genre expect them.
extern const enum resource shown_resources[RESOURCE_COUNT];

#endif
