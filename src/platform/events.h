// SDL's events as ours.
#ifndef FYRD_PLATFORM_EVENTS_H
#define FYRD_PLATFORM_EVENTS_H

#include <stdbool.h>

#include "engine/core/input.h"

union SDL_Event;

// What earlier events have said. Start it at zero.
struct events {
    uint32_t modifiers;
};

// Turns off what the game does not read, and grows SDL's queue now, which it would otherwise do in a frame.
void events_prepare(void);

// Returns false for an event that the game has no use for. Positions stay in SDL's units.
bool events_translate(struct events *events, const union SDL_Event *event, struct input *input);

// What the keyboard in use has printed on each letter key; the US letter where that is not a letter or a sign.
void events_letters(char letters[LETTER_KEYS]);

void events_key_caps(struct key_caps *caps);

#endif
