// A thread that does one slow thing at a time, such as writing a file, while the frame loop goes on.
#ifndef FYRD_ENGINE_CORE_ERRAND_H
#define FYRD_ENGINE_CORE_ERRAND_H

#include <fyrd/memory.h>

struct errands;

// Returns NULL, with the reason in `error`. Nothing allocates afterwards.
struct errands *errands_start(fyrd_arena *arena, fyrd_error *error);

// Waits for the errand in hand, and ends the thread. NULL is allowed.
void errands_stop(struct errands *errands);

// Once this is false, all that the last errand wrote can be read.
bool errands_are_busy(struct errands *errands);
void errands_wait(struct errands *errands);

// Waits for the errand in hand, and sends the thread on another.
void errands_send(struct errands *errands, void (*errand)(void *context), void *context);

#endif
