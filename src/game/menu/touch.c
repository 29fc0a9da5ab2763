// Gestures. One finger is the left button, and held still, the right; two move the camera, and pinch to zoom it.
#include "game/menu/hands_local.h"

#include "engine/core/fixed.h"

enum {
    LONG_PRESS_MICROSECONDS = 450000,
    SLOPS_A_WINDOW = 50,      // a finger that strays less than this share of the window's shorter side is still
    PINCH_STEP_PERCENT = 119, // the fourth root of two, as a notch of the wheel
};

static int32_t distance(struct point a, struct point b)
{
    int64_t x = a.x - b.x, y = a.y - b.y;
    return (int32_t)sqrt_u64((uint64_t)(x * x + y * y));
}

static int32_t slop(const struct hands *hands)
{
    return max_i32(min_i32(hands->window.x, hands->window.y) / SLOPS_A_WINDOW, 4);
}

static struct point middle(const struct touch *touch)
{
    return (struct point){(touch->at[0].x + touch->at[1].x) / 2, (touch->at[0].y + touch->at[1].y) / 2};
}

static void finger_down(struct hands *hands, uint32_t finger, struct point at)
{
    struct touch *touch = &hands->touch;
    touch->fingers[touch->count] = finger;
    touch->at[touch->count++] = at;
    if (touch->count == 1) {
        touch->gesture = GESTURE_UNDECIDED;
        touch->origin = at;
        touch->since = hands->now;
        hands_point(hands, at);
        return;
    }
    // A box that the first finger had begun is dropped, and selects nothing.
    if (touch->gesture == GESTURE_DRAG)
        hands_emit(hands, (struct input){.kind = INPUT_FOCUS_LOST});
    touch->gesture = GESTURE_TWO_FINGERS;
    touch->span = max_i32(distance(touch->at[0], at), 2 * slop(hands));
}

static void move_two_fingers(struct hands *hands, struct point before)
{
    struct touch *touch = &hands->touch;
    struct point now = middle(touch);
    hands_point(hands, now);
    hands_emit(hands, (struct input){.kind = INPUT_PAN, .x = before.x - now.x, .y = before.y - now.y});
    int32_t span = max_i32(distance(touch->at[0], touch->at[1]), 2 * slop(hands)), notches = 0;
    for (; span * 100 >= touch->span * PINCH_STEP_PERCENT; notches++)
        touch->span = (touch->span * PINCH_STEP_PERCENT + 99) / 100;
    for (; span * PINCH_STEP_PERCENT <= touch->span * 100; notches--)
        touch->span = touch->span * 100 / PINCH_STEP_PERCENT;
    if (notches && !hands->in_menu)
        hands_emit(hands, (struct input){.kind = INPUT_WHEEL, .notches = notches});
}

static void finger_move(struct hands *hands, uint32_t place, struct point at)
{
    struct touch *touch = &hands->touch;
    struct point before = middle(touch);
    touch->at[place] = at;
    if (touch->gesture == GESTURE_UNDECIDED && distance(at, touch->origin) > slop(hands)) {
        touch->gesture = GESTURE_DRAG;
        hands_button(hands, INPUT_BUTTON_DOWN, BUTTON_LEFT, 1);
    }
    if (touch->gesture == GESTURE_DRAG)
        hands_point(hands, at);
    else if (touch->gesture == GESTURE_TWO_FINGERS)
        move_two_fingers(hands, before);
}

static void finger_up(struct hands *hands, uint32_t place)
{
    struct touch *touch = &hands->touch;
    if (touch->gesture == GESTURE_UNDECIDED) {
        bool is_double =
            hands->now < touch->double_until && distance(touch->origin, touch->last_tap) <= 2 * slop(hands);
        touch->last_tap = touch->origin;
        touch->double_until = is_double ? 0 : hands->now + DOUBLE_CLICK_MICROSECONDS;
        hands_button(hands, INPUT_BUTTON_DOWN, BUTTON_LEFT, 1 + is_double);
    }
    if (touch->gesture == GESTURE_UNDECIDED || touch->gesture == GESTURE_DRAG)
        hands_button(hands, INPUT_BUTTON_UP, BUTTON_LEFT, 1);
    touch->count--;
    touch->fingers[place] = touch->fingers[touch->count];
    touch->at[place] = touch->at[touch->count];
    touch->gesture = touch->count ? GESTURE_SPENT : GESTURE_NONE;
    // Or a tap at the window's edge would scroll for ever.
    if (!touch->count)
        hands_emit(hands, (struct input){.kind = INPUT_POINTER_LEAVE});
}

void touch_input(struct hands *hands, const struct input *input)
{
    const struct touch *touch = &hands->touch;
    struct point at = {input->x, input->y};
    uint32_t place = 0;
    while (place < touch->count && touch->fingers[place] != input->which)
        place++;
    if (place == touch->count) {
        if (input->kind == INPUT_FINGER_DOWN && touch->count < COUNT_OF(touch->fingers))
            finger_down(hands, input->which, at);
        return;
    }
    finger_move(hands, place, at);
    if (input->kind == INPUT_FINGER_UP)
        finger_up(hands, place);
}

// The menus have no use for a right click, so there a slow tap is still a tap.
void touch_advance(struct hands *hands)
{
    struct touch *touch = &hands->touch;
    if (touch->gesture != GESTURE_UNDECIDED || hands->in_menu || hands->now - touch->since < LONG_PRESS_MICROSECONDS)
        return;
    touch->gesture = GESTURE_SPENT;
    hands_button(hands, INPUT_BUTTON_DOWN, BUTTON_RIGHT, 1);
    hands_button(hands, INPUT_BUTTON_UP, BUTTON_RIGHT, 1);
}
