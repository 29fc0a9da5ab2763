// What a player does, as the platform reports it and the interface reads it.
#ifndef FYRD_ENGINE_CORE_INPUT_H
#define FYRD_ENGINE_CORE_INPUT_H

#include <stdint.h>

// Keys go by position, and are named for what a US keyboard has there.
enum key {
    KEY_NONE,
    KEY_0,
    KEY_9 = KEY_0 + 9,
    KEY_A,
    KEY_Z = KEY_A + 25,
    KEY_F1,
    KEY_F12 = KEY_F1 + 11,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_ESCAPE,
    KEY_ENTER,
    KEY_SPACE,
    KEY_TAB,
    KEY_PAUSE,
    KEY_PLUS,
    KEY_MINUS,
    KEY_BACKSPACE,
    KEY_DELETE,
    KEY_INSERT,
    KEY_HOME,
    KEY_END,
    KEY_COMMA,
    KEY_PERIOD,
    KEY_SLASH,
    KEY_SEMICOLON,
    KEY_APOSTROPHE,
    KEY_LEFT_BRACKET,
    KEY_RIGHT_BRACKET,
    KEY_BACKSLASH,
    KEY_GRAVE,
    KEY_COUNT,
};

#define KEY_LETTER(capital) (KEY_A + (capital) - 'A')
#define KEY_FUNCTION(number) (KEY_F1 - 1 + (number))

enum { LETTER_KEYS = KEY_Z - KEY_A + 1 };

// What the keyboard in use has printed on each key, in UTF-8; "" for a key that bears no character, such as Tab.
struct key_caps {
    char text[KEY_COUNT][5];
};

enum button { BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT };
enum modifier { MODIFIER_SHIFT = 1, MODIFIER_CONTROL = 2, MODIFIER_ALT = 4 };

// A controller's, by position as on an Xbox pad.
enum pad_button {
    PAD_SOUTH,
    PAD_EAST,
    PAD_WEST,
    PAD_NORTH,
    PAD_BACK,
    PAD_START,
    PAD_LEFT_SHOULDER,
    PAD_RIGHT_SHOULDER,
    PAD_UP,
    PAD_DOWN,
    PAD_LEFT,
    PAD_RIGHT,
    PAD_BUTTONS,
};
enum pad_axis { PAD_LEFT_X, PAD_LEFT_Y, PAD_RIGHT_X, PAD_RIGHT_Y, PAD_LEFT_TRIGGER, PAD_RIGHT_TRIGGER, PAD_AXES };
enum { PAD_FULL_TILT = 32767 };

enum input_kind {
    INPUT_QUIT,
    INPUT_KEY_DOWN, // not repeated while it is held
    INPUT_KEY_UP,
    INPUT_POINTER_MOVE,
    INPUT_BUTTON_DOWN,
    INPUT_BUTTON_UP,
    INPUT_WHEEL,
    INPUT_POINTER_LEAVE,
    INPUT_FOCUS_LOST, // no release will come for what is held
    INPUT_KEY_REPEAT,
    INPUT_TEXT,         // one character, and only while the window has been told that the player is typing
    INPUT_KEYS_CHANGED, // the keyboard has another layout
    INPUT_PAN,          // move the camera right and down by x and y pixels

    // The interface never sees these: game/menu/hands.h turns them into those above.
    INPUT_FINGER_DOWN,
    INPUT_FINGER_MOVE,
    INPUT_FINGER_UP,
    INPUT_PAD_DOWN,
    INPUT_PAD_UP,
    INPUT_PAD_AXIS,
    INPUT_PAD_LOST,
};

struct input {
    enum input_kind kind;
    enum key key;
    enum button button;
    uint32_t modifiers; // enum modifier
    int32_t x, y;       // of a move or a button, in the window's pixels; outside it during a drag
    int32_t clicks;     // of a button: 2 for a double click
    int32_t notches;    // of the wheel, away from the player
    uint32_t which;     // the finger, the enum pad_button or the enum pad_axis
    int32_t tilt;       // of an axis: right, down or pulled, up to PAD_FULL_TILT
    char text[5];       // UTF-8
};

#endif
