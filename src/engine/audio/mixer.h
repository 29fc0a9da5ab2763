// The mixer: one thread asks for sounds, and another turns them into stereo samples. Neither locks, waits or allocates.
#ifndef FYRD_ENGINE_AUDIO_MIXER_H
#define FYRD_ENGINE_AUDIO_MIXER_H

#include <fyrd/memory.h>

#include "engine/audio/bank.h"
#include "engine/audio/volume.h"

enum { MIXER_VOICES = 32, MIXER_STREAM_FRAMES = 1 << 16 };

struct mixer;

// `bank` must outlive it. Returns NULL if it does not fit. Every volume starts at 100.
struct mixer *mixer_create(fyrd_arena *arena, const struct bank *bank);

// For the thread that asks -------------------------------------------------------------------------------------------

struct mixer_note {
    uint16_t sound; // NO_SOUND is allowed
    float gain;     // 0 to 1
    float pan;      // -1, left, to 1
};

// Starts a sound, unless it started less than its gap ago. When it or its kind has no voice to spare, it takes that of
// one that is far fainter by now, or is not heard. For a loop it sets the gain and pan to glide to, and 0 ends it.
// Returns false if too many requests are waiting.
bool mixer_play(struct mixer *mixer, struct mixer_note note);

void mixer_set_volume(struct mixer *mixer, enum volume volume, uint32_t percent);

// A stream of stereo frames, such as a movie's, under the master volume alone. Beginning one drops what is left of the
// last; a rate of 0 only does that. Writing returns how many frames there was room for.
void mixer_stream_begin(struct mixer *mixer, uint32_t rate);
uint32_t mixer_stream_write(struct mixer *mixer, const int16_t *frames, uint32_t count);
uint32_t mixer_stream_waiting(const struct mixer *mixer); // frames written and not yet played

// For the thread that plays ------------------------------------------------------------------------------------------

// Writes `count` frames, left then right. A limiter keeps them from clipping.
void mixer_render(struct mixer *mixer, uint32_t rate, int16_t *frames, uint32_t count);

// How many voices of a kind are sounding, and the most that may.
uint32_t mixer_voices(const struct mixer *mixer, enum sound_kind kind);
uint32_t mixer_voice_limit(enum sound_kind kind);

#endif
