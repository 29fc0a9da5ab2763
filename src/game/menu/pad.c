// The controller: a cursor on the left stick, the camera on the right, and a ring of commands on the north button.
#include "game/menu/hands_local.h"

#include <math.h>

enum {
    DEAD_ZONE = PAD_FULL_TILT / 5,
    CURSOR_PERCENT_A_SECOND = 110, // of the window's height, at full tilt
    CAMERA_PERCENT_A_SECOND = 170,
    NOTCHES_A_SECOND = 8,
    MILLION = 1000000,
};

static void tap_key(struct hands *hands, enum key key)
{
    hands_emit(hands, (struct input){.kind = INPUT_KEY_DOWN, .key = key});
    hands_emit(hands, (struct input){.kind = INPUT_KEY_UP, .key = key});
}

// The first time, the cursor starts in the middle, and not in a corner, where it would scroll.
static void show_cursor(struct hands *hands)
{
    struct point at = hands->pointer;
    if (!hands->pad.has_cursor && (at.x <= 0 || at.y <= 0 || at.x >= hands->window.x || at.y >= hands->window.y))
        hands->pointer = (struct point){hands->window.x / 2, hands->window.y / 2};
    hands->pad.has_cursor = true;
}

// It stays on a spoke when the stick springs back, so that the thumbs need not let go together. The axes
// arrive one at a time, so it is not aimed on their events.
static void aim_ring(struct hands *hands)
{
    float x = (float)hands->pad.tilts[PAD_LEFT_X], y = (float)hands->pad.tilts[PAD_LEFT_Y];
    if (!hands->spokes)
        hands->spoke = NO_SPOKE;
    else if (hypotf(x, y) > PAD_FULL_TILT / 2.0F)
        hands->spoke =
            (int32_t)((atan2f(x, -y) / 6.2831853F + 1) * (float)hands->spokes + 0.5F) % (int32_t)hands->spokes;
}

static void press_south(struct hands *hands)
{
    struct pad *pad = &hands->pad;
    if (hands->in_menu && !pad->has_cursor) {
        tap_key(hands, KEY_ENTER);
        return;
    }
    show_cursor(hands);
    bool is_double = hands->now < pad->double_until;
    pad->double_until = is_double ? 0 : hands->now + DOUBLE_CLICK_MICROSECONDS;
    pad->clicks = true;
    hands_button(hands, INPUT_BUTTON_DOWN, BUTTON_LEFT, 1 + is_double);
}

static void press(struct hands *hands, enum pad_button button, struct hands_wishes *wishes)
{
    static const enum key arrows[] = {KEY_UP, KEY_DOWN, KEY_LEFT, KEY_RIGHT};
    static const enum hotkey jumps[] = {HOTKEY_TOWN_CENTRE, HOTKEY_LAST_ALERT, HOTKEY_IDLE_VILLAGER,
                                        HOTKEY_SELECT_ARMY};
    if (hands->shows_ring && button == PAD_SOUTH) {
        // The ring stays up, for a page of buildings or one more of the same.
        wishes->spoke = hands->spoke;
        hands->spoke = NO_SPOKE;
    } else if (hands->shows_ring && button == PAD_EAST) {
        hands->shows_ring = false;
    } else if (button == PAD_SOUTH) {
        press_south(hands);
    } else if (button == PAD_EAST || (button == PAD_START && hands->in_menu)) {
        tap_key(hands, KEY_ESCAPE);
    } else if (button >= PAD_UP && hands->in_menu) {
        hands->pad.has_cursor = false;
        tap_key(hands, arrows[button - PAD_UP]);
    } else if (button >= PAD_UP) {
        wishes->hotkey = jumps[button - PAD_UP];
    } else if (button == PAD_WEST && !hands->in_menu) {
        show_cursor(hands);
        hands_button(hands, INPUT_BUTTON_DOWN, BUTTON_RIGHT, 1);
        hands_button(hands, INPUT_BUTTON_UP, BUTTON_RIGHT, 1);
    } else if (button == PAD_NORTH && !hands->in_menu) {
        hands->shows_ring = true;
        hands->spoke = NO_SPOKE;
    } else if ((button == PAD_START || button == PAD_BACK) && !hands->in_menu) {
        wishes->hotkey = button == PAD_START ? HOTKEY_MENU : HOTKEY_PAUSE;
    }
}

static void release(struct hands *hands, enum pad_button button, struct hands_wishes *wishes)
{
    if (button == PAD_SOUTH && hands->pad.clicks) {
        hands->pad.clicks = false;
        hands_button(hands, INPUT_BUTTON_UP, BUTTON_LEFT, 1);
    } else if (button == PAD_NORTH && hands->shows_ring) {
        wishes->spoke = hands->spoke;
        hands->shows_ring = false;
    }
}

void pad_input(struct hands *hands, const struct input *input, struct hands_wishes *wishes)
{
    struct pad *pad = &hands->pad;
    hands->shows_ring &= !hands->in_menu && input->kind != INPUT_PAD_LOST;
    if (input->kind == INPUT_PAD_LOST) {
        *pad = (struct pad){0};
        hands_emit(hands, (struct input){.kind = INPUT_FOCUS_LOST});
    } else if (input->kind == INPUT_PAD_AXIS) {
        pad->tilts[input->which] = clamp_i32(input->tilt, -PAD_FULL_TILT, PAD_FULL_TILT);
    } else {
        aim_ring(hands);
        pad->held[input->which] = input->kind == INPUT_PAD_DOWN;
        (pad->held[input->which] ? press : release)(hands, (enum pad_button)input->which, wishes);
    }
}

// The speed goes as the square of the tilt beyond the dead zone, which gives both fine aim and haste.
static struct point travel(struct hands *hands, enum pad_axis axis, int32_t percent_a_second, uint32_t microseconds)
{
    float x = (float)hands->pad.tilts[axis], y = (float)hands->pad.tilts[axis + 1], tilt = hypotf(x, y);
    if (tilt <= DEAD_ZONE)
        return (struct point){0, 0};
    float share = fminf((tilt - DEAD_ZONE) / (PAD_FULL_TILT - DEAD_ZONE), 1);
    float reach = share * share * (float)(hands->window.y * percent_a_second) / 100 * (float)microseconds / tilt;
    struct point *owed = &hands->pad.owed[axis / 2];
    int64_t right = owed->x + (int64_t)(x * reach), down = owed->y + (int64_t)(y * reach);
    *owed = (struct point){(int32_t)(right % MILLION), (int32_t)(down % MILLION)};
    return (struct point){(int32_t)(right / MILLION), (int32_t)(down / MILLION)};
}

// The triggers zoom a match, and the right stick scrolls a menu's list.
static void turn_wheel(struct hands *hands, uint32_t microseconds)
{
    struct pad *pad = &hands->pad;
    int32_t tilt =
        hands->in_menu ? -pad->tilts[PAD_RIGHT_Y] : pad->tilts[PAD_RIGHT_TRIGGER] - pad->tilts[PAD_LEFT_TRIGGER];
    if (abs_i32(tilt) <= DEAD_ZONE)
        return;
    pad->zoom_owed += (int32_t)((int64_t)tilt * microseconds * NOTCHES_A_SECOND / PAD_FULL_TILT);
    if (pad->zoom_owed / MILLION)
        hands_emit(hands, (struct input){.kind = INPUT_WHEEL, .notches = pad->zoom_owed / MILLION});
    pad->zoom_owed %= MILLION;
}

void pad_advance(struct hands *hands, uint32_t microseconds)
{
    hands->shows_ring &= !hands->in_menu;
    aim_ring(hands);
    struct point step = travel(hands, PAD_LEFT_X, CURSOR_PERCENT_A_SECOND, microseconds);
    if ((step.x || step.y) && !hands->shows_ring) {
        show_cursor(hands);
        hands->pad.double_until = 0;
        hands_point(hands, (struct point){clamp_i32(hands->pointer.x + step.x, 0, hands->window.x - 1),
                                          clamp_i32(hands->pointer.y + step.y, 0, hands->window.y - 1)});
    }
    step = travel(hands, PAD_RIGHT_X, CAMERA_PERCENT_A_SECOND, microseconds);
    if ((step.x || step.y) && !hands->in_menu)
        hands_emit(hands, (struct input){.kind = INPUT_PAN, .x = step.x, .y = step.y});
    turn_wheel(hands, microseconds);
}
