// A movie's sound, as 16-bit stereo at any rate.
#include <stdio.h>
#include <string.h>

#include "engine/core/integer.h"
#include "engine/media/avi_local.h"
#include "engine/media/bytes.h"

enum {
    FORMAT_SIZE = 16,
    TAG_PCM = 1,
    TAG_FLOAT = 3,
    TAG_EXTENSIBLE = 0xFFFE, // the real tag is at byte 24
    LEAST_RATE = 1000,
    MOST_RATE = 384000,
    LONGEST_DELAY = 60, // seconds
    CENTRE = 2,         // the channel that carries speech, where there are more than two
};

static const struct {
    uint32_t tag;
    const char *name;
} codecs[] = {{0x0002, "ADPCM"}, {0x0006, "A-law"}, {0x0007, "mu-law"}, {0x0011, "IMA ADPCM"},
              {0x0050, "MP2"},   {0x0055, "MP3"},   {0x00FF, "AAC"},    {0x0161, "WMA"},
              {0x2000, "AC-3"},  {0x2001, "DTS"},   {0x566F, "Vorbis"}, {0xF1AC, "FLAC"}};

static bool refuse_codec(const struct avi *avi, uint32_t tag, fyrd_error *error)
{
    char what[64];
    snprintf(what, sizeof what, "sound of the codec 0x%04X", tag);
    for (size_t i = 0; i < COUNT_OF(codecs); i++)
        if (codecs[i].tag == tag)
            snprintf(what, sizeof what, "%s sound", codecs[i].name);
    return avi_unsupported(avi, what, error);
}

// In samples of the sound.
static int64_t start_of(const struct avi *avi, const struct avi_stream *stream)
{
    uint64_t parts = (uint64_t)stream->start * stream->scale;
    return stream->rate && parts / stream->rate < LONGEST_DELAY ? (int64_t)(parts * avi->sample_rate / stream->rate)
                                                                : 0;
}

bool avi_begin_sound(struct avi *avi, fyrd_error *error)
{
    const uint8_t *format = avi->audio.format;
    if (avi->audio.format_size < FORMAT_SIZE)
        return avi_damaged(avi, "the format of its sound is missing", error);
    uint32_t tag = little_16(format) == TAG_EXTENSIBLE ? little_16(format + 24) : little_16(format);
    if (tag != TAG_PCM && tag != TAG_FLOAT)
        return refuse_codec(avi, tag, error);
    uint32_t bits = little_16(format + 14);
    avi->channels = little_16(format + 2);
    avi->sample_rate = little_32(format + 4);
    avi->sample_size = bits / 8;
    avi->is_float = tag == TAG_FLOAT;
    bool has_known_size = avi->is_float ? bits == 32 : bits == 8 || bits == 16 || bits == 24 || bits == 32;
    if (!has_known_size || avi->channels < 1 || avi->channels > AVI_MAX_CHANNELS || avi->sample_rate < LEAST_RATE ||
        avi->sample_rate > MOST_RATE) {
        char what[96];
        snprintf(what, sizeof what, "PCM sound of %u bits, %u channels and %u Hz", bits, avi->channels,
                 avi->sample_rate);
        return avi_unsupported(avi, what, error);
    }
    avi->delay = start_of(avi, &avi->audio) - start_of(avi, &avi->video);
    return true;
}

// Tops up what has been read, unless the sound is over. A sample may lie across two chunks.
static bool refill(struct avi *avi, fyrd_error *error)
{
    avi->heard_size -= avi->heard_at;
    memmove(avi->heard, avi->heard + avi->heard_at, avi->heard_size);
    avi->heard_at = 0;
    struct avi_chunk *chunk = &avi->sound;
    while (avi->heard_size < sizeof avi->heard) {
        if (!chunk->size && !avi_next_chunk(avi, &avi->audio, chunk, error))
            return false;
        if (!chunk->offset)
            break;
        uint32_t count = min_u32(chunk->size, (uint32_t)sizeof avi->heard - avi->heard_size);
        if (!source_read(avi->source, chunk->offset, avi->heard + avi->heard_size, count, error))
            return false;
        chunk->offset += count;
        chunk->size -= count;
        avi->heard_size += count;
    }
    return true;
}

static int32_t sample_at(const struct avi *avi, uint32_t channel)
{
    const uint8_t *bytes = avi->heard + avi->heard_at + (size_t)channel * avi->sample_size;
    if (avi->sample_size == 1)
        return (*bytes - 128) * 256;
    if (!avi->is_float)
        return (int16_t)little_16(bytes + avi->sample_size - 2);
    float value;
    memcpy(&value, &(uint32_t){little_32(bytes)}, sizeof value);
    return value > -1 && value < 1 ? (int32_t)(value * 32768) : value >= 1 ? INT16_MAX : value <= -1 ? INT16_MIN : 0;
}

static bool take_sample(struct avi *avi, fyrd_error *error)
{
    uint32_t size = avi->channels * avi->sample_size;
    memcpy(avi->before, avi->after, sizeof avi->before);
    avi->after[0] = avi->after[1] = 0;
    if (avi->delay > 0) {
        avi->delay--;
        return true;
    }
    if (avi->heard_size - avi->heard_at < size && !refill(avi, error))
        return false;
    if (avi->heard_size - avi->heard_at < size)
        return true;
    int32_t centre = avi->channels > CENTRE && avi->channels != 4 ? sample_at(avi, CENTRE) * 7 / 10 : 0;
    for (uint32_t side = 0; side < 2; side++)
        avi->after[side] = clamp_i32(sample_at(avi, min_u32(side, avi->channels - 1)) + centre, INT16_MIN, INT16_MAX);
    avi->heard_at += size;
    return true;
}

bool avi_sound(struct avi *avi, int16_t *samples, uint32_t count, uint32_t rate, fyrd_error *error)
{
    memset(samples, 0, (size_t)count * 2 * sizeof *samples);
    if (!avi->facts.has_sound)
        return true;
    // Two samples to begin between, after any that come before the first picture.
    for (int64_t i = avi->delay < 0 ? avi->delay : 0; !avi->is_primed && i < 2; i++)
        if (!take_sample(avi, error))
            return false;
    avi->is_primed = true;
    for (uint32_t i = 0; i < count; i++) {
        for (size_t side = 0; side < 2; side++)
            *samples++ =
                (int16_t)(avi->before[side] + (int64_t)(avi->after[side] - avi->before[side]) * avi->between / rate);
        for (avi->between += avi->sample_rate; avi->between >= rate; avi->between -= rate)
            if (!take_sample(avi, error))
                return false;
    }
    return true;
}
