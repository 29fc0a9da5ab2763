// SDL's events as ours.
#include "platform/events.h"

#include <SDL.h>
#include <math.h>

#include "engine/core/integer.h"
#include "engine/core/utf8.h"

// Enough for a mouse that reports 8,000 times a second, through a frame of a quarter of a second.
enum { QUEUE_LENGTH = 2048 };

static const struct {
    SDL_Scancode code;
    enum key key;
} named_keys[] = {
    {SDL_SCANCODE_0, KEY_0},
    {SDL_SCANCODE_LEFT, KEY_LEFT},
    {SDL_SCANCODE_RIGHT, KEY_RIGHT},
    {SDL_SCANCODE_UP, KEY_UP},
    {SDL_SCANCODE_DOWN, KEY_DOWN},
    {SDL_SCANCODE_PAGEUP, KEY_PAGE_UP},
    {SDL_SCANCODE_PAGEDOWN, KEY_PAGE_DOWN},
    {SDL_SCANCODE_ESCAPE, KEY_ESCAPE},
    {SDL_SCANCODE_RETURN, KEY_ENTER},
    {SDL_SCANCODE_KP_ENTER, KEY_ENTER},
    {SDL_SCANCODE_SPACE, KEY_SPACE},
    {SDL_SCANCODE_TAB, KEY_TAB},
    {SDL_SCANCODE_PAUSE, KEY_PAUSE},
    {SDL_SCANCODE_EQUALS, KEY_PLUS},
    {SDL_SCANCODE_KP_PLUS, KEY_PLUS},
    {SDL_SCANCODE_MINUS, KEY_MINUS},
    {SDL_SCANCODE_KP_MINUS, KEY_MINUS},
    {SDL_SCANCODE_BACKSPACE, KEY_BACKSPACE},
    {SDL_SCANCODE_DELETE, KEY_DELETE},
    {SDL_SCANCODE_INSERT, KEY_INSERT},
    {SDL_SCANCODE_HOME, KEY_HOME},
    {SDL_SCANCODE_END, KEY_END},
    {SDL_SCANCODE_COMMA, KEY_COMMA},
    {SDL_SCANCODE_PERIOD, KEY_PERIOD},
    {SDL_SCANCODE_SLASH, KEY_SLASH},
    {SDL_SCANCODE_SEMICOLON, KEY_SEMICOLON},
    {SDL_SCANCODE_APOSTROPHE, KEY_APOSTROPHE},
    {SDL_SCANCODE_LEFTBRACKET, KEY_LEFT_BRACKET},
    {SDL_SCANCODE_RIGHTBRACKET, KEY_RIGHT_BRACKET},
    {SDL_SCANCODE_BACKSLASH, KEY_BACKSLASH},
    {SDL_SCANCODE_GRAVE, KEY_GRAVE},
};

void events_prepare(void)
{
    SDL_StopTextInput();
    // A dropped file's name is allocated, and would have to be freed.
    SDL_EventState(SDL_DROPFILE, SDL_IGNORE);
    SDL_EventState(SDL_DROPTEXT, SDL_IGNORE);
    for (int i = 0; i < QUEUE_LENGTH; i++)
        SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
    SDL_FlushEvent(SDL_USEREVENT);
}

static enum key key_at(SDL_Scancode code)
{
    if (code >= SDL_SCANCODE_A && code <= SDL_SCANCODE_Z)
        return (enum key)(KEY_A + code - SDL_SCANCODE_A);
    if (code >= SDL_SCANCODE_1 && code <= SDL_SCANCODE_9)
        return (enum key)(KEY_0 + 1 + code - SDL_SCANCODE_1);
    if (code >= SDL_SCANCODE_F1 && code <= SDL_SCANCODE_F12)
        return (enum key)(KEY_F1 + code - SDL_SCANCODE_F1);
    for (size_t i = 0; i < COUNT_OF(named_keys); i++)
        if (named_keys[i].code == code)
            return named_keys[i].key;
    return KEY_NONE;
}

// The modifiers are followed event by event: SDL_GetModState is already at the end of the queue.
static bool translate_key(struct events *events, const SDL_KeyboardEvent *event, struct input *input)
{
    uint32_t held = event->keysym.mod;
    events->modifiers = (held & KMOD_SHIFT ? MODIFIER_SHIFT : 0U) | (held & KMOD_CTRL ? MODIFIER_CONTROL : 0U) |
                        (held & KMOD_ALT ? MODIFIER_ALT : 0U);
    input->modifiers = events->modifiers;
    input->kind = event->type == SDL_KEYUP ? INPUT_KEY_UP : event->repeat ? INPUT_KEY_REPEAT : INPUT_KEY_DOWN;
    input->key = key_at(event->keysym.scancode);
    return true;
}

static bool translate_button(const SDL_MouseButtonEvent *event, struct input *input)
{
    input->kind = event->type == SDL_MOUSEBUTTONDOWN ? INPUT_BUTTON_DOWN : INPUT_BUTTON_UP;
    input->button = event->button == SDL_BUTTON_LEFT    ? BUTTON_LEFT
                    : event->button == SDL_BUTTON_RIGHT ? BUTTON_RIGHT
                                                        : BUTTON_MIDDLE;
    input->x = event->x;
    input->y = event->y;
    input->clicks = event->clicks;
    return event->button <= SDL_BUTTON_RIGHT;
}

bool events_next_typed(struct events *events, struct input *input)
{
    const char *next = events->typed + events->typed_at;
    if (!*next)
        return false;
    *input = (struct input){.kind = INPUT_TEXT, .modifiers = events->modifiers};
    utf8_write(utf8_next(&next), input->text);
    events->typed_at = (uint32_t)(next - events->typed);
    return true;
}

static bool translate_finger(const SDL_TouchFingerEvent *event, struct input *input)
{
    input->kind = event->type == SDL_FINGERDOWN ? INPUT_FINGER_DOWN
                  : event->type == SDL_FINGERUP ? INPUT_FINGER_UP
                                                : INPUT_FINGER_MOVE;
    input->which = (uint32_t)event->fingerId;
    input->x = (int32_t)(fminf(fmaxf(event->x, 0), 1) * (EVENTS_FINGER_SPAN - 1));
    input->y = (int32_t)(fminf(fmaxf(event->y, 0), 1) * (EVENTS_FINGER_SPAN - 1));
    // A laptop's touchpad reports its fingers too, and already moves the pointer.
    return SDL_GetTouchDeviceType(event->touchId) <= SDL_TOUCH_DEVICE_DIRECT;
}

static bool translate_pad_button(const SDL_ControllerButtonEvent *event, struct input *input)
{
    static const uint8_t buttons[PAD_BUTTONS] = {SDL_CONTROLLER_BUTTON_A,
                                                 SDL_CONTROLLER_BUTTON_B,
                                                 SDL_CONTROLLER_BUTTON_X,
                                                 SDL_CONTROLLER_BUTTON_Y,
                                                 SDL_CONTROLLER_BUTTON_BACK,
                                                 SDL_CONTROLLER_BUTTON_START,
                                                 SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
                                                 SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
                                                 SDL_CONTROLLER_BUTTON_DPAD_UP,
                                                 SDL_CONTROLLER_BUTTON_DPAD_DOWN,
                                                 SDL_CONTROLLER_BUTTON_DPAD_LEFT,
                                                 SDL_CONTROLLER_BUTTON_DPAD_RIGHT};
    input->kind = event->type == SDL_CONTROLLERBUTTONDOWN ? INPUT_PAD_DOWN : INPUT_PAD_UP;
    while (input->which < PAD_BUTTONS && buttons[input->which] != event->button)
        input->which++;
    return input->which < PAD_BUTTONS;
}

// Every controller that is plugged in works the one cursor.
static bool translate_pad(const SDL_Event *event, struct input *input)
{
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        SDL_GameControllerOpen(event->cdevice.which);
        return false;
    }
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameController *controller = SDL_GameControllerFromInstanceID(event->cdevice.which);
        if (controller)
            SDL_GameControllerClose(controller);
        input->kind = INPUT_PAD_LOST;
        return true;
    }
    input->kind = INPUT_PAD_AXIS;
    input->which = event->caxis.axis; // SDL's are in the order of enum pad_axis
    input->tilt = event->caxis.value;
    return input->which < PAD_AXES;
}

bool events_translate(struct events *events, const SDL_Event *event, struct input *input)
{
    *input = (struct input){.modifiers = events->modifiers};
    switch (event->type) {
    case SDL_QUIT:
        input->kind = INPUT_QUIT;
        return true;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return translate_key(events, &event->key, input);
    case SDL_MOUSEMOTION:
        input->kind = INPUT_POINTER_MOVE;
        input->x = event->motion.x;
        input->y = event->motion.y;
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return translate_button(&event->button, input);
    case SDL_MOUSEWHEEL:
        input->kind = INPUT_WHEEL;
        input->notches = event->wheel.y;
        return input->notches != 0;
    case SDL_TEXTINPUT:
        SDL_strlcpy(events->typed, event->text.text, sizeof events->typed);
        events->typed_at = 0;
        return events_next_typed(events, input);
    case SDL_KEYMAPCHANGED:
        input->kind = INPUT_KEYS_CHANGED;
        return true;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        return translate_finger(&event->tfinger, input);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return translate_pad_button(&event->cbutton, input);
    case SDL_CONTROLLERAXISMOTION:
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        return translate_pad(event, input);
    case SDL_WINDOWEVENT:
        input->kind = event->window.event == SDL_WINDOWEVENT_LEAVE ? INPUT_POINTER_LEAVE : INPUT_FOCUS_LOST;
        return event->window.event == SDL_WINDOWEVENT_LEAVE || event->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    default:
        return false;
    }
}

// Keycodes are code points. Beyond ASCII, the small letters of Latin-1, Greek and Cyrillic have their capitals 32
// below.
static void write_capital(char text[5], uint32_t code)
{
    bool is_small = (code >= 'a' && code <= 'z') || (code >= 0xE0 && code <= 0xFE && code != 0xF7) ||
                    (code >= 0x3B1 && code <= 0x3C9 && code != 0x3C2) || (code >= 0x430 && code <= 0x44F);
    text[utf8_write(is_small ? code - 32 : code, text)] = '\0';
}

void events_key_caps(struct key_caps *caps)
{
    *caps = (struct key_caps){0};
    // Backwards, so that the main block wins over the keypad.
    for (int code = SDL_SCANCODE_KP_PERIOD; code >= SDL_SCANCODE_A; code--) {
        enum key key = key_at((SDL_Scancode)code);
        SDL_Keycode printed = SDL_GetKeyFromScancode((SDL_Scancode)code);
        // An AZERTY keyboard types its digits with Shift, but has them printed all the same.
        if (key >= KEY_0 && key <= KEY_9)
            printed = (SDL_Keycode)('0' + key - KEY_0);
        if (key != KEY_NONE && printed > ' ' && printed != SDLK_DELETE && printed < 0xD800)
            write_capital(caps->text[key], (uint32_t)printed);
    }
}
