// The inside of an open movie.
#ifndef FYRD_ENGINE_MEDIA_AVI_LOCAL_H
#define FYRD_ENGINE_MEDIA_AVI_LOCAL_H

#include "engine/media/avi.h"
#include "engine/media/jpeg.h"

enum { AVI_MAX_CHANNELS = 8, AVI_NO_STREAM = -1 };

struct avi_chunk {
    uint8_t id[4];
    uint32_t size;
    uint64_t offset; // of its contents
};

// A stream's header and its format, cut to what we read.
struct avi_stream {
    int32_t number;
    uint32_t scale, rate, start;
    uint8_t format[40 + 4 * 256];
    uint32_t format_size;
    uint64_t next; // where to look for its next chunk
};

struct avi {
    const struct source *source;
    struct avi_facts facts;
    uint64_t end; // of the last chunk
    struct avi_stream video, audio;

    const struct pixel_layout *layout;
    bool is_bottom_up;
    uint32_t palette[256];
    uint8_t *buffer;
    uint32_t buffer_size;
    uint32_t *pixels;
    uint32_t frames_passed;
    struct jpeg_decoder *jpeg;

    uint32_t channels, sample_size, sample_rate;
    bool is_float;
    int64_t delay;          // in samples: how much later than the pictures the sound starts
    struct avi_chunk sound; // what is left of the one being played
    uint8_t heard[4096];
    uint32_t heard_at, heard_size;
    int32_t before[2], after[2];
    uint32_t between; // how far from `before` to `after`, in parts of the output's rate
    bool is_primed;
};

// Finds the stream's next chunk. At the end, the chunk's offset is 0.
bool avi_next_chunk(const struct avi *avi, struct avi_stream *stream, struct avi_chunk *chunk, fyrd_error *error);

// Each returns false, with a message that begins with the file's name.
bool avi_damaged(const struct avi *avi, const char *how, fyrd_error *error);
bool avi_unsupported(const struct avi *avi, const char *what, fyrd_error *error);

// Each takes its stream's format.
bool avi_begin_video(struct avi *avi, fyrd_error *error);
bool avi_begin_sound(struct avi *avi, fyrd_error *error);

// The least that a frame's chunk holds, unless it is empty; 0 for Motion JPEG.
uint32_t avi_raw_size(const struct avi *avi);

#endif
