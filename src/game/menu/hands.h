// Fingers and a controller, turned into the pointer and the keys that the menus and the interface already read.
#ifndef FYRD_GAME_MENU_HANDS_H
#define FYRD_GAME_MENU_HANDS_H

#include "engine/gfx/geometry.h"
#include "game/ui/preferences.h"

enum { HANDS_QUEUE_LENGTH = 16, NO_SPOKE = -1 };

enum gesture { GESTURE_NONE, GESTURE_UNDECIDED, GESTURE_DRAG, GESTURE_TWO_FINGERS, GESTURE_SPENT };

struct touch {
    enum gesture gesture;
    uint32_t count;
    uint32_t fingers[2];
    struct point at[2];
    struct point origin; // where the first came down
    uint64_t since;
    int32_t span; // between the two, at the last step of zoom
    struct point last_tap;
    uint64_t double_until;
};

struct pad {
    int32_t tilts[PAD_AXES];
    bool held[PAD_BUTTONS];
    bool has_cursor;      // the stick, and not a mouse or a finger, moved the pointer last
    bool clicks;          // the south button is holding the left one down
    struct point owed[2]; // by stick: millionths of a pixel
    int32_t zoom_owed;    // millionths of a notch
    uint64_t double_until;
};

// What the last input asks of the match, beyond any pointer or key.
struct hands_wishes {
    enum hotkey hotkey; // or HOTKEY_COUNT
    int32_t spoke;      // of the ring of commands, or NO_SPOKE
};

// Start it at zero, and keep the first three members up to date.
struct hands {
    struct point window;
    bool in_menu;
    uint32_t spokes; // how many commands the ring has

    struct point pointer;
    uint64_t now; // microseconds
    struct touch touch;
    struct pad pad;
    bool shows_ring;
    int32_t spoke; // that the stick points at, clockwise from the top; or NO_SPOKE

    struct input queue[HANDS_QUEUE_LENGTH];
    uint32_t queued, taken;
};

// After each of these two, call hands_next until it returns false. What is not of a finger or a pad passes through.
struct hands_wishes hands_input(struct hands *hands, const struct input *input);
void hands_advance(struct hands *hands, uint32_t microseconds);
bool hands_next(struct hands *hands, struct input *input);

#endif
