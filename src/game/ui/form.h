// Buttons, choices, sliders, lists and text fields, worked by the pointer or the keys, with no memory but this struct.
//
// A page is a function that names its widgets between form_begin and form_end. It is run once for each input, with
// nothing drawn, and once more to draw; so no input is lost or judged by an old layout, however slow the frames are.
#ifndef FYRD_GAME_UI_FORM_H
#define FYRD_GAME_UI_FORM_H

#include "engine/core/input.h"
#include "game/ui/theme.h"

enum { FORM_MOST_WIDGETS = 96, FORM_MOST_OPTIONS = 20, FORM_LABEL_BYTES = 64 };
enum form_flags { FORM_DISABLED = 1, FORM_LIT = 2, FORM_LARGE = 4 };

struct form_widget {
    struct rect rect;
    char label[FORM_LABEL_BYTES];
    bool disabled;
};

// The options of the choice that is open.
struct form_popup {
    uint32_t owner; // the widget, or 0
    struct rect rect;
    char labels[FORM_MOST_OPTIONS][FORM_LABEL_BYTES];
    uint32_t count, marked;
    bool chosen; // in this pass
};

// Widgets are numbered from 1, in the order in which a pass names them. Start it at zero.
struct form {
    struct pen pen;            // its list is NULL in a pass for input
    const struct input *input; // until a widget takes it
    struct rect window;
    struct point pointer;
    struct form_widget widgets[FORM_MOST_WIDGETS + 1];
    uint32_t count, focus, pressed;
    bool by_keys; // the focus is shown, rather than what is under the pointer
    bool clicked; // a widget was worked in this pass
    bool typing;  // a text field has the focus
    struct form_popup popup;
};

// What a list remembers. Start it at zero.
struct form_list {
    uint32_t chosen, first; // rows
    uint32_t shown;         // how many from `first`
    struct rect row;        // of the first
    int32_t grabbed_at;     // the pointer's height, where a drag last moved it
    bool dragged;
};

void form_begin(struct form *form, struct pen pen, struct point window, const struct input *input);
void form_end(struct form *form);
void form_reset(struct form *form); // for another page

// Whether this pass is for a press of that key, which no widget then gets.
bool form_takes_key(struct form *form, enum key key);

// Whether the widget that was named last is under the pointer, or has the focus while the keys are in use.
bool form_is_pointed_at(const struct form *form);

void form_label(const struct form *form, struct rect rect, struct text_style style, const char *text);
void form_paragraph(const struct form *form, struct rect rect, struct text_style style, const char *text);

// Each returns true in the pass in which it is pressed or changed. `flags` are enum form_flags.
bool form_button(struct form *form, struct rect rect, const char *label, uint32_t flags);
bool form_switch(struct form *form, struct rect rect, const char *label, bool *on);
bool form_choice(struct form *form, struct rect rect, const char *const *labels, uint32_t count, uint32_t *chosen,
                 uint32_t flags);
bool form_slider(struct form *form, struct rect rect, int32_t least, int32_t most, int32_t step, int32_t *value);

// `text` has room for `size` bytes, and stays UTF-8 with no control character. Returns true for Enter.
bool form_field(struct form *form, struct rect rect, char *text, size_t size, bool secret);

// The caller draws the rows that are shown, in form_list_row. Returns true for Enter, or a click on the chosen row.
bool form_list(struct form *form, struct rect rect, struct form_list *list, uint32_t count, int32_t row_height);
struct rect form_list_row(const struct form_list *list, uint32_t row);

// For making a new kind of widget: adds one, and follows the pointer's presses on it.
struct form_touch {
    bool focused, held;
    bool activated; // by a click, Enter or Space
    uint32_t state; // enum face_state
};
struct form_touch form_add(struct form *form, struct rect rect, const char *label, uint32_t flags);

#endif
