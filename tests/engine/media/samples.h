// Files assembled byte by byte from the descriptions of their formats, and a reader for each that fuzzing can drive.
#ifndef FYRD_TESTS_ENGINE_MEDIA_SAMPLES_H
#define FYRD_TESTS_ENGINE_MEDIA_SAMPLES_H

#include "engine/core/source.h"

struct sample {
    uint8_t bytes[8192];
    uint32_t size;
};

void sample_add(struct sample *sample, const void *bytes, size_t size);
void sample_add_word(struct sample *sample, uint32_t word); // little-endian

static inline struct source sample_source(const struct sample *sample)
{
    return (struct source){.name = "sample", .bytes = sample->bytes, .size = sample->size};
}

struct slp_row {
    uint16_t left, right;
    const char *commands; // as hexadecimal bytes between spaces
};

// `frames` frames, all of these rows, whose hotspots are (3, 2), (4, 2) and so on.
struct sample sample_slp(uint32_t frames, uint32_t width, const struct slp_row *rows, uint32_t height);

// 7.slp is `slp`, and 50500.bin is `palette`.
struct sample sample_drs(const struct sample *slp, const struct sample *palette, size_t notice);

// Colour i is (i, 2i, 3i), each cut to a byte.
struct sample sample_palette(uint32_t count, const char *line_end);

// 3 by 2 pixels, bottom row first, at 10 frames a second: all of frame f is grey 10(f + 1), but for a red top left. The
// second of the 3 frames is an empty chunk. The sound is 300 samples of 8-bit mono at 1,000 Hz, which count up.
struct sample sample_avi(void);

struct parser {
    const char *name;
    struct sample (*sample)(void);
    // Reads all of it. Returns whether it was sound.
    bool (*read)(const struct source *source, fyrd_arena *arena, fyrd_error *error);
};

enum { PARSERS = 5 };
extern const struct parser parsers[PARSERS];

#endif
