// The queue of what the fingers and the controller come to.
#include "game/menu/hands_local.h"

#include <assert.h>

void hands_emit(struct hands *hands, struct input input)
{
    assert(hands->queued < HANDS_QUEUE_LENGTH);
    input.modifiers |= (hands->pad.held[PAD_LEFT_SHOULDER] ? MODIFIER_SHIFT : 0U) |
                       (hands->pad.held[PAD_RIGHT_SHOULDER] ? MODIFIER_CONTROL : 0U);
    hands->queue[hands->queued++] = input;
}

void hands_point(struct hands *hands, struct point to)
{
    hands->pointer = to;
    hands_emit(hands, (struct input){.kind = INPUT_POINTER_MOVE, .x = to.x, .y = to.y});
}

void hands_button(struct hands *hands, enum input_kind kind, enum button button, int32_t clicks)
{
    hands_emit(
        hands,
        (struct input){.kind = kind, .button = button, .x = hands->pointer.x, .y = hands->pointer.y, .clicks = clicks});
}

struct hands_wishes hands_input(struct hands *hands, const struct input *input)
{
    struct hands_wishes wishes = {HOTKEY_COUNT, NO_SPOKE};
    if (input->kind >= INPUT_PAD_DOWN && input->kind <= INPUT_PAD_LOST) {
        pad_input(hands, input, &wishes);
    } else if (input->kind >= INPUT_FINGER_DOWN && input->kind <= INPUT_FINGER_UP) {
        hands->pad.has_cursor = false;
        touch_input(hands, input);
    } else {
        if (input->kind == INPUT_POINTER_MOVE) {
            hands->pointer = (struct point){input->x, input->y};
            hands->pad.has_cursor = false;
        } else if (input->kind == INPUT_FOCUS_LOST) {
            hands->touch = (struct touch){0};
            hands->pad = (struct pad){0};
            hands->shows_ring = false;
        }
        hands_emit(hands, *input);
    }
    return wishes;
}

void hands_advance(struct hands *hands, uint32_t microseconds)
{
    hands->now += microseconds;
    touch_advance(hands);
    pad_advance(hands, min_u32(microseconds, 100000));
}

bool hands_next(struct hands *hands, struct input *input)
{
    if (hands->taken == hands->queued) {
        hands->taken = hands->queued = 0;
        return false;
    }
    *input = hands->queue[hands->taken++];
    return true;
}
