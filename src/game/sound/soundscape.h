// What a match sounds like from the camera. It reads a const world, and after its creation allocates nothing.
#ifndef FYRD_GAME_SOUND_SOUNDSCAPE_H
#define FYRD_GAME_SOUND_SOUNDSCAPE_H

#include "engine/audio/mixer.h"
#include "game/sim/command.h"
#include "game/sound/cue.h"
#include "game/view/view.h"

struct soundscape;

struct soundscape_def {
    fyrd_arena *arena; // it, the world and the bank must outlive the soundscape
    const struct world *world;
    const struct bank *bank;
    void (*play)(void *user, struct mixer_note note); // never given NO_SOUND
    void *user;
};

// Returns NULL if it does not fit. A sound that the bank lacks is silent.
struct soundscape *soundscape_create(const struct soundscape_def *def);

// Plays what has happened since the last call, as far as the frame's seat may know of it. Call it once a frame.
void soundscape_listen(struct soundscape *scape, const struct view_frame *frame, uint32_t microseconds);

// Answers the player's input: a selection that is not what it was at the last listening, or these commands.
void soundscape_answer(struct soundscape *scape, const struct view_frame *frame, const uint8_t *commands, size_t size);

void soundscape_end(struct soundscape *scape); // lets the loops die away

enum { CUE_COUNT = 4 };
extern const char *const cue_names[CUE_COUNT]; // of the sounds, by the number of the cue's bit

#endif
