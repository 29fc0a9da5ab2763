// The look that the menus and the HUD share: dark oak and brass, and the few shapes that everything is made of.
#ifndef FYRD_GAME_UI_THEME_H
#define FYRD_GAME_UI_THEME_H

#include "engine/gfx/text.h"

#define COLOUR_INK 0xFFF2E8D0U
#define COLOUR_FAINT 0xFFB0A284U
#define COLOUR_HINT 0xFF968A70U
#define COLOUR_DISABLED 0xFF857A62U
#define COLOUR_BRASS 0xFFB89448U
#define COLOUR_GOLD 0xFFF2CE6CU
#define COLOUR_ALARM 0xFFFF8468U
#define COLOUR_GOOD 0xFF9CD878U
#define COLOUR_SHADE 0xFF0C0906U

// Lengths are designed for a window of this size, and pass through pen_scaled.
enum { DESIGN_WIDTH = 1100, DESIGN_HEIGHT = 720, MOST_SCALE = 3 };

// Rectangles are in window pixels; the sizes of text are scaled by the calls below.
struct pen {
    struct draw_list *list;
    struct text *text;
    fixed scale;
};

enum face_state { FACE_HOVERED = 1, FACE_PRESSED = 2, FACE_LIT = 4, FACE_DISABLED = 8 };

static inline uint32_t with_alpha(uint32_t colour, uint32_t alpha)
{
    return (colour & 0xFFFFFF) | alpha << 24;
}

static inline struct rect rect_inset(struct rect rect, int32_t by)
{
    return (struct rect){rect.x + by, rect.y + by, rect.width - 2 * by, rect.height - 2 * by};
}

static inline bool rect_holds(struct rect rect, struct point point)
{
    return point.x >= rect.x && point.y >= rect.y && point.x < rect.x + rect.width && point.y < rect.y + rect.height;
}

static inline int32_t pen_scaled(const struct pen *pen, int32_t length)
{
    return (length * pen->scale + FIXED_HALF) >> FIXED_BITS;
}

// A pen that only measures.
static inline struct pen pen_ruler(const struct pen *pen)
{
    return (struct pen){.text = pen->text, .scale = pen->scale};
}

// The thinnest line that suits the window.
static inline int32_t pen_hairline(const struct pen *pen)
{
    return max_i32(1, pen_scaled(pen, 1));
}

// The scale for a window and the player's `percent`. The designed size always fits in the window.
fixed theme_scale(struct point window, uint32_t percent);

void pen_outline(const struct pen *pen, struct rect rect, int32_t width, uint32_t colour);
void pen_panel(const struct pen *pen, struct rect rect);
void pen_well(const struct pen *pen, struct rect rect); // a sunken area, for lists and fields

// A button's face, by enum face_state. Returns the colour for what is on it.
uint32_t pen_face(const struct pen *pen, struct rect rect, uint32_t state);

// One line, halfway down `rect`. It is made smaller if it is too wide, and past that is cut short with an ellipsis.
// Returns its width.
int32_t pen_text(const struct pen *pen, struct rect rect, struct text_style style, const char *string);

// Lines from the top of `rect`, broken at spaces and newlines, for as long as they fit. Returns their height. With no
// list, it only measures.
int32_t pen_paragraph(const struct pen *pen, struct rect rect, struct text_style style, const char *string);

#endif
