// A form's passes, its focus, and its buttons and choices.
#include "game/ui/form.h"

#include <string.h>

static bool is_left(const struct form *form, enum input_kind kind)
{
    return form->input && form->input->kind == kind && form->input->button == BUTTON_LEFT;
}

bool form_takes_key(struct form *form, enum key key)
{
    const struct input *input = form->input;
    bool may_repeat = key != KEY_ENTER && key != KEY_SPACE && key != KEY_ESCAPE;
    if (!input || input->key != key ||
        !(input->kind == INPUT_KEY_DOWN || (input->kind == INPUT_KEY_REPEAT && may_repeat)))
        return false;
    form->input = NULL;
    return true;
}

static void copy_label(char label[FORM_LABEL_BYTES], const char *text)
{
    size_t length = strnlen(text, FORM_LABEL_BYTES - 1);
    while (length && ((unsigned char)text[length] & 0xC0) == 0x80)
        length--;
    memcpy(label, text, length);
    label[length] = '\0';
}

// While a choice is open, it has all the input.
static void work_popup(struct form *form)
{
    struct form_popup *popup = &form->popup;
    bool is_inside = rect_holds(popup->rect, form->pointer);
    if (is_inside && !form->by_keys)
        popup->marked = (uint32_t)((form->pointer.y - popup->rect.y) * (int32_t)popup->count / popup->rect.height);
    if (form_takes_key(form, KEY_DOWN))
        popup->marked = (popup->marked + 1) % popup->count;
    else if (form_takes_key(form, KEY_UP))
        popup->marked = (popup->marked + popup->count - 1) % popup->count;
    else if (form_takes_key(form, KEY_ENTER) || form_takes_key(form, KEY_SPACE) ||
             (is_inside && is_left(form, INPUT_BUTTON_UP)))
        popup->chosen = form->clicked = true;
    else if (form_takes_key(form, KEY_ESCAPE) || (!is_inside && is_left(form, INPUT_BUTTON_DOWN)))
        popup->owner = 0;
    form->input = NULL;
}

void form_begin(struct form *form, struct pen pen, struct point window, const struct input *input)
{
    form->pen = pen;
    form->window = (struct rect){0, 0, window.x, window.y};
    form->input = input;
    form->count = 0;
    form->typing = form->clicked = false;
    if (!input)
        return;
    if (input->kind == INPUT_POINTER_MOVE || input->kind == INPUT_BUTTON_DOWN || input->kind == INPUT_BUTTON_UP) {
        form->pointer = (struct point){clamp_i32(input->x, -1, window.x), clamp_i32(input->y, -1, window.y)};
        form->by_keys = false;
    } else if (input->kind == INPUT_KEY_DOWN) {
        form->by_keys = true;
    } else if (input->kind == INPUT_POINTER_LEAVE && !form->pressed) {
        form->pointer = (struct point){-1, -1};
    } else if (input->kind == INPUT_FOCUS_LOST) {
        form->pressed = 0;
    }
    if (form->popup.owner)
        work_popup(form);
}

void form_reset(struct form *form)
{
    form->input = NULL;
    form->focus = 1;
    form->pressed = form->popup.owner = 0;
}

struct form_touch form_add(struct form *form, struct rect rect, const char *label, uint32_t flags)
{
    uint32_t id = form->count = min_u32(form->count + 1, FORM_MOST_WIDGETS);
    form->widgets[id] = (struct form_widget){.rect = rect, .disabled = flags & FORM_DISABLED};
    copy_label(form->widgets[id].label, label);
    if (flags & FORM_DISABLED)
        return (struct form_touch){.state = FACE_DISABLED};
    bool is_under = rect_holds(rect, form->pointer) && !form->popup.owner;
    if (is_under && is_left(form, INPUT_BUTTON_DOWN))
        form->pressed = form->focus = id;
    struct form_touch touch = {.focused = form->focus == id, .held = form->pressed == id};
    touch.activated = (touch.held && is_under && is_left(form, INPUT_BUTTON_UP)) ||
                      (touch.focused && (form_takes_key(form, KEY_ENTER) || form_takes_key(form, KEY_SPACE)));
    form->clicked |= touch.activated;
    touch.state = ((form->by_keys ? touch.focused : is_under) ? FACE_HOVERED : 0U) |
                  (touch.held && is_under ? FACE_PRESSED : 0U) | (flags & FORM_LIT ? FACE_LIT : 0U);
    return touch;
}

bool form_is_pointed_at(const struct form *form)
{
    if (form->popup.owner)
        return form->popup.owner == form->count;
    return form->by_keys ? form->focus == form->count : rect_holds(form->widgets[form->count].rect, form->pointer);
}

void form_label(const struct form *form, struct rect rect, struct text_style style, const char *text)
{
    if (form->pen.list)
        pen_text(&form->pen, rect, style, text);
}

void form_paragraph(const struct form *form, struct rect rect, struct text_style style, const char *text)
{
    if (form->pen.list)
        pen_paragraph(&form->pen, rect, style, text);
}

static struct rect padded(const struct form *form, struct rect rect, int32_t left, int32_t right)
{
    left = pen_scaled(&form->pen, left);
    return (struct rect){rect.x + left, rect.y, rect.width - left - pen_scaled(&form->pen, right), rect.height};
}

bool form_button(struct form *form, struct rect rect, const char *label, uint32_t flags)
{
    struct form_touch touch = form_add(form, rect, label, flags);
    if (form->pen.list)
        pen_text(&form->pen, padded(form, rect, 8, 8),
                 (struct text_style){.size = flags & FORM_LARGE ? 19 : 14,
                                     .colour = pen_face(&form->pen, rect, touch.state),
                                     .face = flags & FORM_LARGE ? TEXT_TITLE : TEXT_BOLD,
                                     .align = TEXT_CENTRE,
                                     .shadow = true},
                 label);
    return touch.activated;
}

bool form_switch(struct form *form, struct rect rect, const char *label, bool *on)
{
    const struct pen *pen = &form->pen;
    struct form_touch touch = form_add(form, rect, label, 0);
    *on ^= touch.activated;
    if (pen->list) {
        int32_t side = pen_scaled(pen, 20);
        struct rect box = {rect.x, rect.y + (rect.height - side) / 2, side, side};
        pen_face(pen, box, touch.state);
        if (*on)
            draw_gradient(pen->list, rect_inset(box, pen_scaled(pen, 5)), COLOUR_GOLD, COLOUR_BRASS);
        pen_text(pen, padded(form, rect, 30, 0),
                 (struct text_style){.size = 14, .colour = touch.state & FACE_HOVERED ? COLOUR_GOLD : COLOUR_INK},
                 label);
    }
    return touch.activated;
}

static void place_popup(struct form *form, struct rect owner, const char *const *labels, uint32_t count)
{
    struct form_popup *popup = &form->popup;
    popup->count = count;
    popup->marked = min_u32(popup->marked, count - 1);
    for (uint32_t i = 0; i < count; i++)
        copy_label(popup->labels[i], labels[i]);
    int32_t height = (int32_t)count * max_i32(pen_scaled(&form->pen, 28), 1);
    popup->rect = (struct rect){owner.x, owner.y + owner.height, owner.width, height};
    if (popup->rect.y + height > form->window.height && height <= owner.y)
        popup->rect.y = owner.y - height;
    else if (popup->rect.y + height > form->window.height)
        popup->rect = (struct rect){owner.x + owner.width, form->window.height - height, owner.width, height};
}

static void draw_chevron(const struct pen *pen, struct rect rect, uint32_t colour)
{
    int32_t half = max_i32(pen_scaled(pen, 4), 2);
    struct point tip = {rect.x + rect.width - pen_scaled(pen, 13), rect.y + (rect.height + half) / 2};
    for (int32_t row = 0; row <= half; row++)
        draw_rect(pen->list, (struct rect){tip.x - row, tip.y - row, 2 * row + 1, 1}, colour);
}

bool form_choice(struct form *form, struct rect rect, const char *const *labels, uint32_t count, uint32_t *chosen,
                 uint32_t flags)
{
    struct form_popup *popup = &form->popup;
    count = min_u32(count, FORM_MOST_OPTIONS);
    uint32_t before = *chosen;
    struct form_touch touch = form_add(form, rect, before < count ? labels[before] : "", count ? flags : FORM_DISABLED);
    if (touch.activated)
        *popup = (struct form_popup){.owner = form->count, .marked = before};
    if (popup->owner == form->count && (touch.state & FACE_DISABLED))
        popup->owner = 0;
    if (popup->owner == form->count)
        place_popup(form, rect, labels, count);
    if (popup->owner == form->count && popup->chosen) {
        *chosen = popup->marked;
        popup->owner = 0;
    }
    if (form->pen.list) {
        uint32_t colour = pen_face(&form->pen, rect, touch.state | (popup->owner == form->count ? FACE_LIT : 0U));
        bool is_disabled = touch.state & FACE_DISABLED;
        pen_text(&form->pen, padded(form, rect, 10, 22),
                 (struct text_style){.size = 14, .colour = is_disabled ? COLOUR_FAINT : colour, .shadow = true},
                 form->widgets[form->count].label);
        if (!is_disabled)
            draw_chevron(&form->pen, rect, COLOUR_GOLD);
    }
    return *chosen != before;
}

static void draw_popup(const struct form *form)
{
    const struct form_popup *popup = &form->popup;
    const struct pen *pen = &form->pen;
    pen_outline(pen, rect_inset(popup->rect, -3 * pen_hairline(pen)), 3 * pen_hairline(pen),
                with_alpha(COLOUR_SHADE, 120));
    draw_rect(pen->list, popup->rect, 0xFF1E170F);
    struct rect row = popup->rect;
    row.height /= (int32_t)popup->count;
    for (uint32_t i = 0; i < popup->count; i++, row.y += row.height) {
        if (i == popup->marked)
            draw_gradient(pen->list, row, 0xFF8A6626, 0xFF543B14);
        pen_text(pen, padded(form, row, 10, 6), (struct text_style){.size = 14, .colour = COLOUR_INK},
                 popup->labels[i]);
    }
    pen_outline(pen, popup->rect, pen_hairline(pen), COLOUR_GOLD);
}

// The space between two spans; negative where they overlap.
static int32_t gap_between(int32_t from, int32_t length, int32_t other, int32_t other_length)
{
    return max_i32(other - (from + length), from - (other + other_length));
}

// To the nearest widget that way, by preference one in line; with none, round to the farthest the other way.
static void move_focus(struct form *form, struct point way)
{
    struct rect from = form->widgets[form->focus].rect;
    int64_t best = INT64_MAX;
    for (uint32_t id = 1, start = form->focus; id <= form->count; id++) {
        struct rect to = form->widgets[id].rect;
        int32_t across = gap_between(from.x, from.width, to.x, to.width),
                down = gap_between(from.y, from.height, to.y, to.height);
        int32_t ahead = way.x * (to.x - from.x) + way.y * (to.y - from.y),
                aside = max_i32(way.x ? down : across, -1) + 1;
        if (id == start || form->widgets[id].disabled || (way.x ? across : down) < 0)
            continue;
        int64_t cost = ahead + (ahead < 0 ? 1 << 20 : 0) + 4 * aside;
        if (cost < best) {
            best = cost;
            form->focus = id;
        }
    }
}

static void step_focus(struct form *form, bool back)
{
    for (uint32_t tries = 0; tries < form->count; tries++) {
        form->focus = (form->focus - 1 + (back ? form->count - 1 : 1)) % form->count + 1;
        if (!form->widgets[form->focus].disabled)
            return;
    }
}

void form_end(struct form *form)
{
    if (is_left(form, INPUT_BUTTON_UP))
        form->pressed = 0;
    if (form->popup.owner > form->count)
        form->popup.owner = 0;
    if (form->popup.owner && form->pen.list)
        draw_popup(form);
    if (!form->count)
        return;
    form->focus = max_u32(min_u32(form->focus, form->count), 1);
    if (form->pen.list && form->widgets[form->focus].disabled)
        step_focus(form, false);
    bool back = form->input && (form->input->modifiers & MODIFIER_SHIFT);
    if (form_takes_key(form, KEY_TAB))
        step_focus(form, back);
    static const struct point ways[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    for (int i = 0; i < 4; i++)
        if (form_takes_key(form, (enum key)(KEY_LEFT + i)))
            move_focus(form, ways[i]);
}
