// The chunks of an AVI file.
#include <stdio.h>
#include <string.h>

#include "engine/core/error.h"
#include "engine/core/integer.h"
#include "engine/media/avi_local.h"
#include "engine/media/bytes.h"
#include "engine/media/signature.h"

enum {
    CHUNK_HEADER = 8,
    LIST_HEADER = 12,
    MAX_STREAMS = 100, // a chunk names its stream by two digits
    MAX_CHUNK = 128 << 20,
    MAX_CHUNKS = 1 << 22,
    MICROSECONDS = 1000000,
    ADVICE_SIZE = 320,
};

// What a list's size says when its writer could not go back to fill it in.
#define SIZE_UNKNOWN UINT32_MAX

static void advise(const char *name, char *advice)
{
    // Quoted for a shell.
    char quoted[ADVICE_SIZE / 2];
    size_t length = 0;
    for (; *name && length + 5 < sizeof quoted; name++)
        length += (size_t)snprintf(quoted + length, 5, *name == '\'' ? "%c\\''" : "%c", *name);
    snprintf(advice, ADVICE_SIZE,
             "convert it with: ffmpeg -i '%.*s' -c:v mjpeg -q:v 3 -pix_fmt yuvj420p -c:a pcm_s16le converted.avi",
             *name ? 4 : (int)length, *name ? "FILE" : quoted);
}

bool avi_unsupported(const struct avi *avi, const char *what, fyrd_error *error)
{
    char advice[ADVICE_SIZE];
    advise(avi->source->name, advice);
    return error_set(error, FYRD_ERROR_INVALID, "'%.160s' has %s, which cannot be played; %s", avi->source->name, what,
                     advice);
}

bool avi_damaged(const struct avi *avi, const char *how, fyrd_error *error)
{
    return error_set(error, FYRD_ERROR_INVALID, "'%s' is a damaged AVI movie: %s", avi->source->name, how);
}

static bool is(const uint8_t *id, const char *name)
{
    return memcmp(id, name, 4) == 0;
}

// Reads the chunk at `*at`, and moves on: into it if it is a list, whose `id` is then its type, and else past it.
static bool step(const struct avi *avi, uint64_t *at, struct avi_chunk *chunk, fyrd_error *error)
{
    uint8_t header[CHUNK_HEADER];
    if (!bytes_fit(avi->source->size, *at, 1, CHUNK_HEADER))
        return avi_damaged(avi, "it is cut short", error);
    if (!source_read(avi->source, *at, header, sizeof header, error))
        return false;
    for (size_t i = 0; i < 4; i++)
        if (header[i] < ' ' || header[i] > '~')
            return error_set(error, FYRD_ERROR_INVALID, "'%s' is a damaged AVI movie: there is no chunk at byte %llu",
                             avi->source->name, (unsigned long long)*at);
    *chunk = (struct avi_chunk){.size = little_32(header + 4), .offset = *at + CHUNK_HEADER};
    memcpy(chunk->id, header, 4);
    bool is_list = is(header, "LIST") || is(header, "RIFF");
    uint32_t least = is_list && (chunk->size == SIZE_UNKNOWN || chunk->size < 4) ? 4 : chunk->size;
    if (!bytes_fit(avi->source->size, chunk->offset, least, 1))
        return avi_damaged(avi, "it is cut short", error);
    *at = chunk->offset + (is_list ? 4 : (uint64_t)chunk->size + (chunk->size & 1));
    return !is_list || source_read(avi->source, chunk->offset, chunk->id, 4, error);
}

static bool belongs_to(const struct avi_chunk *chunk, const struct avi_stream *stream)
{
    const uint8_t *id = chunk->id;
    return stream->number != AVI_NO_STREAM && id[0] == '0' + stream->number / 10 &&
           id[1] == '0' + stream->number % 10 && (id[2] == 'd' || id[2] == 'w' || id[2] == 'p');
}

bool avi_next_chunk(const struct avi *avi, struct avi_stream *stream, struct avi_chunk *chunk, fyrd_error *error)
{
    while (stream->next < avi->end) {
        if (!step(avi, &stream->next, chunk, error))
            return false;
        if (belongs_to(chunk, stream))
            return true;
    }
    *chunk = (struct avi_chunk){0};
    return true;
}

// The first stream of each kind is played. `*stream` is where the format that follows goes, or NULL.
static bool read_stream_header(struct avi *avi, const struct avi_chunk *chunk, int32_t number,
                               struct avi_stream **stream, fyrd_error *error)
{
    uint8_t header[32];
    if (chunk->size < sizeof header || number >= MAX_STREAMS)
        return avi_damaged(avi, "a stream's header is wrong", error);
    if (!source_read(avi->source, chunk->offset, header, sizeof header, error))
        return false;
    if (is(header, "iavs"))
        return avi_unsupported(avi, "DV video", error);
    *stream = is(header, "vids") ? &avi->video : is(header, "auds") ? &avi->audio : NULL;
    if (*stream && (*stream)->number != AVI_NO_STREAM)
        *stream = NULL;
    if (*stream)
        **stream = (struct avi_stream){.number = number,
                                       .scale = little_32(header + 20),
                                       .rate = little_32(header + 24),
                                       .start = little_32(header + 28)};
    return true;
}

// As far as the first chunk of the movie itself.
static bool read_headers(struct avi *avi, fyrd_error *error)
{
    struct avi_stream *stream = NULL;
    struct avi_chunk chunk = {0};
    uint64_t at = 0;
    for (int32_t streams = 0, chunks = 0; !is(chunk.id, "movi"); chunks++) {
        if (chunks == MAX_STREAMS * 100)
            return avi_damaged(avi, "its headers never end", error);
        if (!step(avi, &at, &chunk, error) ||
            (is(chunk.id, "strh") && !read_stream_header(avi, &chunk, streams++, &stream, error)))
            return false;
        if (chunks == 0)
            avi->end = chunk.size == SIZE_UNKNOWN || chunk.size < 4 ? avi->source->size : chunk.offset + chunk.size;
        if (is(chunk.id, "strf") && stream) {
            stream->format_size = min_u32(chunk.size, sizeof stream->format);
            if (!source_read(avi->source, chunk.offset, stream->format, stream->format_size, error))
                return false;
        }
    }
    avi->video.next = avi->audio.next = at;
    if (avi->video.number == AVI_NO_STREAM)
        return error_set(error, FYRD_ERROR_INVALID, "'%s' has no pictures", avi->source->name);
    return true;
}

// A movie past 1 GiB goes on in further RIFF lists. Anything else after the first is not ours.
static bool find_end(struct avi *avi, fyrd_error *error)
{
    for (int32_t lists = 0; lists < MAX_CHUNKS; lists++) {
        uint8_t header[LIST_HEADER];
        uint64_t at = avi->end + (avi->end & 1);
        if (!source_read(avi->source, at, header, sizeof header, NULL) || !is(header, "RIFF") ||
            !is(header + 8, "AVIX"))
            break;
        avi->end = at + CHUNK_HEADER + little_32(header + 4);
    }
    return avi->end <= avi->source->size || avi_damaged(avi, "it is cut short", error);
}

static bool note_frame(struct avi *avi, const struct avi_chunk *chunk, fyrd_error *error)
{
    if (chunk->size > MAX_CHUNK)
        return error_set(error, FYRD_ERROR_LIMIT, "frame %u of '%s' is larger than %d MiB", avi->facts.frames,
                         avi->source->name, MAX_CHUNK >> 20);
    bool is_picture = chunk->id[2] != 'p';
    if (is_picture && chunk->size && chunk->size < avi_raw_size(avi))
        return error_set(error, FYRD_ERROR_INVALID,
                         "'%s' is a damaged AVI movie: frame %u is too short for %dx%d pixels", avi->source->name,
                         avi->facts.frames, avi->facts.width, avi->facts.height);
    avi->facts.frames += is_picture;
    avi->buffer_size = max_u32(avi->buffer_size, chunk->size);
    return true;
}

static bool measure(struct avi *avi, fyrd_error *error)
{
    uint64_t sound_bytes = 0;
    uint64_t at = avi->video.next;
    for (int32_t chunks = 0; at < avi->end; chunks++) {
        struct avi_chunk chunk;
        if (chunks == MAX_CHUNKS)
            return error_set(error, FYRD_ERROR_LIMIT, "'%s' has more than %d chunks", avi->source->name, MAX_CHUNKS);
        if (!step(avi, &at, &chunk, error) || (belongs_to(&chunk, &avi->video) && !note_frame(avi, &chunk, error)))
            return false;
        sound_bytes += belongs_to(&chunk, &avi->audio) ? chunk.size : 0;
    }
    struct avi_facts *facts = &avi->facts;
    if (!facts->frames)
        return error_set(error, FYRD_ERROR_INVALID, "'%s' has no frames", avi->source->name);
    uint64_t parts = (uint64_t)facts->frames * facts->scale;
    facts->microseconds = parts / facts->rate * MICROSECONDS + parts % facts->rate * MICROSECONDS / facts->rate;
    facts->has_sound = sound_bytes > 0;
    if (facts->has_sound) {
        int64_t samples = (int64_t)(sound_bytes / avi->channels / avi->sample_size) + avi->delay;
        uint64_t heard = samples > 0 ? (uint64_t)samples * MICROSECONDS / avi->sample_rate : 0;
        facts->microseconds = heard > facts->microseconds ? heard : facts->microseconds;
    }
    return true;
}

static bool reserve(struct avi *avi, fyrd_arena *arena)
{
    const struct avi_facts *facts = &avi->facts;
    avi->buffer = FYRD_RESERVE(arena, uint8_t, (size_t)avi->buffer_size + 1);
    avi->pixels = FYRD_RESERVE(arena, uint32_t, (size_t)facts->width * (size_t)facts->height);
    avi->jpeg = avi->layout ? NULL : jpeg_decoder_create(arena, facts->width, facts->height);
    if (!avi->buffer || !avi->pixels || !(avi->layout || avi->jpeg))
        return false;
    for (int32_t i = 0; i < facts->width * facts->height; i++)
        avi->pixels[i] = 0xFF000000;
    return true;
}

struct avi *avi_open(const struct source *source, fyrd_arena *arena, fyrd_error *error)
{
    uint8_t start[LIST_HEADER] = {0};
    size_t known = source->size < sizeof start ? (size_t)source->size : sizeof start;
    if (!source_read(source, 0, start, known, error))
        return NULL;
    if (!is(start, "RIFF") || (known == sizeof start && !is(start + 8, "AVI "))) {
        char advice[ADVICE_SIZE];
        advise(source->name, advice);
        signature_refuse(source, "an AVI movie", advice, error);
        return NULL;
    }
    struct avi *avi = FYRD_PUSH(arena, struct avi, 1);
    if (avi) {
        avi->source = source;
        avi->video.number = avi->audio.number = AVI_NO_STREAM;
        if (!read_headers(avi, error) || !avi_begin_video(avi, error) ||
            (avi->audio.number != AVI_NO_STREAM && !avi_begin_sound(avi, error)) || !find_end(avi, error) ||
            !measure(avi, error))
            return NULL;
    }
    if (avi && reserve(avi, arena))
        return avi;
    error_write(error, FYRD_ERROR_MEMORY, "not enough memory to play '%s'; make it smaller", source->name);
    return NULL;
}

struct avi_facts avi_facts(const struct avi *avi)
{
    return avi->facts;
}

uint32_t avi_frame_at(const struct avi *avi, uint64_t microseconds)
{
    const struct avi_facts *facts = &avi->facts;
    uint64_t time = microseconds < facts->microseconds ? microseconds : facts->microseconds;
    uint64_t frame =
        (time / MICROSECONDS * facts->rate + time % MICROSECONDS * facts->rate / MICROSECONDS) / facts->scale;
    return frame < facts->frames ? (uint32_t)frame : facts->frames - 1;
}
