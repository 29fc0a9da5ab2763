// The audio device, which plays a mixer on a thread of SDL's.
#ifndef FYRD_PLATFORM_SPEAKER_H
#define FYRD_PLATFORM_SPEAKER_H

#include <stdatomic.h>

#include "engine/audio/mixer.h"

// Zero is closed. It must stay where it is while it is open.
struct speaker {
    struct mixer *mixer;
    uint32_t device, rate;
    _Atomic bool started;
};

// Returns false, and prints nothing, if there is no device. Close it before the window, which ends SDL.
bool speaker_open(struct speaker *speaker, struct mixer *mixer);
void speaker_close(struct speaker *speaker);

#endif
