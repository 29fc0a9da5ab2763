// A form's sliders, text fields and lists.
#include "game/ui/form.h"

#include <string.h>

#include "engine/core/utf8.h"

bool form_slider(struct form *form, struct rect rect, int32_t least, int32_t most, int32_t step, int32_t *value)
{
    const struct pen *pen = &form->pen;
    struct form_touch touch = form_add(form, rect, "", 0);
    int32_t before = *value, knob = pen_scaled(pen, 14), travel = max_i32(rect.width - knob, 1);
    int32_t steps = max_i32((most - least) / step, 1);
    if (touch.held && form->input && !form->by_keys)
        *value =
            least + step * ((clamp_i32(form->pointer.x - rect.x - knob / 2, 0, travel) * steps + travel / 2) / travel);
    else if (touch.focused && form_takes_key(form, KEY_LEFT))
        *value = max_i32(*value - step, least);
    else if (touch.focused && form_takes_key(form, KEY_RIGHT))
        *value = min_i32(*value + step, most);
    if (pen->list) {
        int32_t at = travel * (clamp_i32(*value, least, most) - least) / (steps * step), thick = pen_scaled(pen, 8);
        struct rect track = {rect.x, rect.y + (rect.height - thick) / 2, rect.width, thick};
        pen_well(pen, track);
        track.width = at + knob / 2;
        draw_gradient(pen->list, rect_inset(track, pen_hairline(pen)), COLOUR_GOLD, 0xFF8A6626);
        pen_face(pen, (struct rect){rect.x + at, track.y - thick, knob, 3 * thick}, touch.state | FACE_LIT);
    }
    return *value != before;
}

static void edit(struct form *form, char *text, size_t size)
{
    size_t length = strlen(text);
    const struct input *input = form->input;
    bool clears = input && (input->modifiers & MODIFIER_CONTROL);
    if (form_takes_key(form, KEY_BACKSPACE)) {
        while (length && ((unsigned char)text[--length] & 0xC0) == 0x80)
            continue;
        text[clears ? 0 : length] = '\0';
    } else if (input && input->kind == INPUT_TEXT && (unsigned char)input->text[0] >= ' ' && input->text[0] != 0x7F &&
               length + strlen(input->text) < size) {
        memcpy(text + length, input->text, strlen(input->text) + 1);
    }
}

// A text that is too long for the field shows its end.
static void draw_field(const struct pen *pen, struct rect rect, const char *text, bool has_caret)
{
    struct text_style style = {.size = 14, .colour = COLOUR_INK};
    const struct text_style scaled = {.size = max_i32(pen_scaled(pen, style.size), TEXT_MIN_SIZE)};
    struct rect inside = {rect.x + pen_scaled(pen, 9), rect.y, rect.width - pen_scaled(pen, 18), rect.height};
    while (*text && has_caret && text_width(pen->text, &scaled, text) > inside.width)
        utf8_next(&text);
    int32_t width = pen_text(pen, inside, style, text);
    if (has_caret)
        draw_rect(pen->list,
                  (struct rect){inside.x + width + 1, rect.y + rect.height / 5, pen_hairline(pen), rect.height * 3 / 5},
                  COLOUR_GOLD);
}

bool form_field(struct form *form, struct rect rect, char *text, size_t size, bool secret)
{
    bool had_focus = form->focus == form->count + 1;
    bool entered = had_focus && form_takes_key(form, KEY_ENTER);
    struct form_touch touch = form_add(form, rect, secret ? "" : text, 0);
    form->typing |= touch.focused;
    if (touch.focused)
        edit(form, text, size);
    if (form->pen.list) {
        char stars[FORM_LABEL_BYTES] = "";
        size_t count = 0;
        for (const char *at = text; secret && *at && count + 1 < sizeof stars; utf8_next(&at))
            stars[count++] = '*';
        pen_well(&form->pen, rect);
        if (touch.focused || (touch.state & FACE_HOVERED))
            pen_outline(&form->pen, rect, pen_hairline(&form->pen), touch.focused ? COLOUR_GOLD : COLOUR_BRASS);
        draw_field(&form->pen, rect, secret ? stars : text, touch.focused);
    }
    return entered;
}

struct rect form_list_row(const struct form_list *list, uint32_t row)
{
    struct rect rect = list->row;
    rect.y += (int32_t)(row - list->first) * rect.height;
    return rect;
}

// The arrows leave the list at its ends.
static void choose_by_keys(struct form *form, struct form_list *list, uint32_t count, uint32_t room)
{
    if (list->chosen + 1 < count && form_takes_key(form, KEY_DOWN))
        list->chosen++;
    else if (list->chosen > 0 && form_takes_key(form, KEY_UP))
        list->chosen--;
    else if (form_takes_key(form, KEY_PAGE_DOWN))
        list->chosen = min_u32(list->chosen + room, count - 1);
    else if (form_takes_key(form, KEY_PAGE_UP))
        list->chosen -= min_u32(list->chosen, room);
    else
        return;
    list->first = max_u32(min_u32(list->first, list->chosen) + room, list->chosen + 1) - room;
}

// Dragging the rows pulls them along, as a finger expects; dragging the bar goes the other way.
static int32_t scroll_by_pointer(const struct form *form, struct form_list *list, struct rect rect, bool held,
                                 uint32_t count)
{
    const struct input *input = form->input;
    if (input && input->kind == INPUT_WHEEL && rect_holds(rect, form->pointer))
        return -3 * clamp_i32(input->notches, -100, 100);
    if (!input || !held)
        return 0;
    if (input->kind == INPUT_BUTTON_DOWN) {
        list->grabbed_at = form->pointer.y;
        list->dragged = false;
    }
    if (form->pointer.x >= list->row.x + list->row.width) {
        list->dragged = true;
        return (form->pointer.y - rect.y) * (int32_t)count / max_i32(rect.height, 1) -
               (int32_t)(list->first + list->shown / 2);
    }
    int32_t rows = (list->grabbed_at - form->pointer.y) / list->row.height;
    list->grabbed_at -= rows * list->row.height;
    list->dragged |= rows != 0;
    return rows;
}

static void draw_list(const struct form *form, struct rect rect, const struct form_list *list, uint32_t count,
                      bool is_marked)
{
    const struct pen *pen = &form->pen;
    pen_well(pen, rect);
    if (is_marked)
        pen_outline(pen, rect, pen_hairline(pen), COLOUR_BRASS);
    for (uint32_t row = list->first; row < list->first + list->shown; row++) {
        struct rect place = form_list_row(list, row);
        if (row == list->chosen)
            draw_gradient(pen->list, place, 0xFF765720, 0xFF4C3512);
        else if (is_marked && !form->by_keys && rect_holds(place, form->pointer))
            draw_rect(pen->list, place, with_alpha(COLOUR_GOLD, 30));
        else if (row % 2)
            draw_rect(pen->list, place, with_alpha(COLOUR_WHITE, 7));
    }
    if (list->shown < count) {
        struct rect bar = rect_inset(rect, pen_scaled(pen, 3));
        int32_t width = pen_scaled(pen, 8), length = max_i32(bar.height * (int32_t)list->shown / (int32_t)count, width);
        int32_t top = (bar.height - length) * (int32_t)list->first / (int32_t)(count - list->shown);
        draw_gradient(pen->list, (struct rect){bar.x + bar.width - width, bar.y + top, width, length}, COLOUR_BRASS,
                      0xFF8A6626);
    }
}

bool form_list(struct form *form, struct rect rect, struct form_list *list, uint32_t count, int32_t row_height)
{
    struct form_touch touch = form_add(form, rect, "", count ? 0 : FORM_DISABLED);
    struct rect inside = rect_inset(rect, 2 * pen_hairline(&form->pen));
    row_height = max_i32(row_height, 1);
    uint32_t room = (uint32_t)max_i32(inside.height / row_height, 1);
    list->shown = min_u32(room, count);
    list->row =
        (struct rect){inside.x, inside.y, inside.width - (count > room ? pen_scaled(&form->pen, 14) : 0), row_height};
    list->chosen = min_u32(list->chosen, max_u32(count, 1) - 1);
    if (touch.focused)
        choose_by_keys(form, list, count, room);
    int32_t first = (int32_t)list->first + scroll_by_pointer(form, list, rect, touch.held, count);
    list->first = (uint32_t)clamp_i32(first, 0, (int32_t)(count - list->shown));
    if (touch.activated && !form->by_keys) {
        uint32_t row = list->first + (uint32_t)(max_i32(form->pointer.y - inside.y, 0) / row_height);
        bool is_on_row = !list->dragged && row < list->first + list->shown;
        touch.activated = is_on_row && row == list->chosen;
        list->chosen = is_on_row ? row : list->chosen;
    }
    if (form->pen.list)
        draw_list(form, rect, list, count, touch.state & FACE_HOVERED);
    return touch.activated;
}
