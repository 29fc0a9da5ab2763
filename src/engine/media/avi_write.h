// Writing an AVI movie: Motion JPEG, with an index, and with 16-bit stereo sound if there is any.
#ifndef FYRD_ENGINE_MEDIA_AVI_WRITE_H
#define FYRD_ENGINE_MEDIA_AVI_WRITE_H

#include <fyrd/memory.h>

// Sizes in an AVI file have 32 bits, and many readers take them to be signed.
#define AVI_MAX_BYTES ((uint32_t)INT32_MAX)

struct avi_writer;

struct avi_writer_def {
    fyrd_arena *arena;
    const char *path; // it must outlive the writer
    int32_t width, height;
    uint32_t rate, scale; // rate / scale frames a second
    uint32_t sample_rate; // 0: no sound
    uint32_t limit;       // of the file's size; 0: AVI_MAX_BYTES
};

// Nothing allocates after this, and a file that has the name is left alone until avi_writer_finish.
struct avi_writer *avi_writer_create(const struct avi_writer_def *def, fyrd_error *error);

// Adds width * height pixels, which it spoils, and the pairs of samples that go with them. A frame that would take the
// file past its limit is left out, and the writer is then full.
bool avi_writer_add(struct avi_writer *writer, uint32_t *pixels, const int16_t *samples, uint32_t pairs,
                    fyrd_error *error);

struct avi_progress {
    uint32_t frames, bytes;
    bool is_full;
};

struct avi_progress avi_writer_progress(const struct avi_writer *writer);

// Writes the index, and puts the file in its place.
bool avi_writer_finish(struct avi_writer *writer, fyrd_error *error);

// A file that was not finished is removed. NULL is allowed.
void avi_writer_close(struct avi_writer *writer);

#endif
