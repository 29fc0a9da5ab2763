// The look of the interface: dark oak and brass, and the few shapes that everything is made of.
#ifndef FYRD_GAME_UI_WIDGETS_H
#define FYRD_GAME_UI_WIDGETS_H

#include "game/ui/ui_local.h"

// The thinnest line that suits the window.
static inline int32_t hairline(const struct ui *ui)
{
    return max_i32(1, scaled(ui, 1));
}

void widget_outline(struct draw_list *list, struct rect rect, int32_t width, uint32_t colour);
void widget_panel(const struct ui *ui, struct draw_list *list, struct rect rect);
void widget_icon(const struct ui *ui, struct draw_list *list, uint32_t icon, struct point at, uint32_t colour);

// A square of a seat's colour at the left of `rect`. Returns the rest of `rect`.
struct rect widget_swatch(const struct ui *ui, struct draw_list *list, struct rect rect, uint32_t seat);

// One line, halfway down `rect`, made smaller if it is too wide. The style's size is scaled here.
void widget_text(const struct ui *ui, struct draw_list *list, struct rect rect, struct text_style style,
                 const char *string);

// A line on a dark strip of its own size, whose top is at `at` as the style aligns it, kept inside the window. Returns
// its height.
int32_t widget_strip(const struct ui *ui, struct draw_list *list, struct point at, struct text_style style,
                     const char *string);

// Takes from `*rest` the words that fit in `width`, and at least one. The style's size is scaled here.
struct phrase widget_wrap(const struct ui *ui, struct text_style style, const char **rest, int32_t width);

// Draws a button's face, and returns the colour for what is on it.
uint32_t widget_face(const struct ui *ui, struct draw_list *list, const struct ui_button *button);
void widget_button(const struct ui *ui, struct draw_list *list, const struct ui_button *button);

#endif
