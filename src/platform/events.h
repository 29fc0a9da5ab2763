// SDL's events as ours.
#ifndef FYRD_PLATFORM_EVENTS_H
#define FYRD_PLATFORM_EVENTS_H

#include <stdbool.h>

#include "engine/core/input.h"

union SDL_Event;

// What earlier events have said. Start it at zero.
struct events {
    uint32_t modifiers;
    char typed[32]; // the last text, which is given out a character at a time
    uint32_t typed_at;
};

// A finger's position is a share of the window, out of this.
enum { EVENTS_FINGER_SPAN = 65536 };

// Turns off what the game does not read, and grows SDL's queue now, which it would otherwise do in a frame.
void events_prepare(void);

// Returns false for an event that the game has no use for. Positions stay in SDL's units.
bool events_translate(struct events *events, const union SDL_Event *event, struct input *input);

// Gives the next character of the last text event. Call it until it returns false, before translating another event.
bool events_next_typed(struct events *events, struct input *input);

// What the keyboard in use has printed on each key.

void events_key_caps(struct key_caps *caps);

#endif
