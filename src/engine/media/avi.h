// Playing an AVI movie: Motion JPEG or raw frames, and PCM sound. Nothing allocates once it is open.
#ifndef FYRD_ENGINE_MEDIA_AVI_H
#define FYRD_ENGINE_MEDIA_AVI_H

#include "engine/core/source.h"

enum { AVI_MAX_SIDE = 4096 };

struct avi;

struct avi_facts {
    int32_t width, height;
    uint32_t frames;
    uint32_t rate, scale;  // rate / scale frames a second
    uint64_t microseconds; // of the pictures or the sound, whichever is longer
    bool has_sound;
};

// Checks the headers and every chunk's place, and reserves in `arena` a buffer for the largest. An index is not needed.
// `source` must outlive the movie. Returns NULL, with the reason in `error`.
struct avi *avi_open(const struct source *source, fyrd_arena *arena, fyrd_error *error);

struct avi_facts avi_facts(const struct avi *avi);

// The frame that shows at that time; after the end, the last.
uint32_t avi_frame_at(const struct avi *avi, uint64_t microseconds);

// Returns its width * height pixels, as 0xFFRRGGBB, or NULL if it is damaged. Frames go forward only, and those that
// are passed over are not decoded.
const uint32_t *avi_picture(struct avi *avi, uint32_t frame, fyrd_error *error);

// The next `count` pairs of left and right samples, at `rate` a second, which is the same in every call. Past the end
// of the sound, or if there is none, they are silence.
bool avi_sound(struct avi *avi, int16_t *samples, uint32_t count, uint32_t rate, fyrd_error *error);

#endif
