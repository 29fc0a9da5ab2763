// Writing the chunks of an AVI file.
#include "engine/media/avi_write.h"

#include <string.h>

#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/integer.h"
#include "engine/media/jpeg.h"

enum {
    CHUNK_HEADER = 8,
    ENTRY_SIZE = 16,   // of the index
    LEAST_FRAME = 600, // a JPEG's tables alone take so many bytes
    PAIR_SIZE = 4,
    HAS_INDEX = 0x10,
    IS_INTERLEAVED = 0x100,
    IS_KEY_FRAME = 0x10,
};

struct avi_writer {
    struct avi_writer_def def;
    struct file_writer file;
    struct avi_progress progress; // its bytes count the index to come
    uint8_t *frame;
    size_t frame_capacity;
    uint32_t *sizes; // of each frame's picture and then its sound
    uint32_t movie_size, pairs, largest;
};

struct composer {
    uint8_t bytes[512];
    uint32_t size;
};

static void put_at(struct composer *composer, uint32_t at, uint32_t word)
{
    for (uint32_t i = 0; i < 4; i++)
        composer->bytes[at + i] = (uint8_t)(word >> 8 * i);
}

static void put_words(struct composer *composer, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++, composer->size += 4)
        put_at(composer, composer->size, words[i]);
}

#define PUT(composer, ...)                                                                                             \
    put_words((composer), (const uint32_t[]){__VA_ARGS__}, COUNT_OF(((const uint32_t[]){__VA_ARGS__})))

static uint32_t code(const char *name)
{
    return (uint32_t)(name[0] | name[1] << 8 | name[2] << 16 | name[3] << 24);
}

// Returns what end_list needs.
static uint32_t begin_list(struct composer *composer, const char *type)
{
    PUT(composer, code("LIST"), 0, code(type));
    return composer->size - 4;
}

static void end_list(struct composer *composer, uint32_t start)
{
    put_at(composer, start - 4, composer->size - start);
}

// Fields of 16 bits are packed in twos.
static struct composer compose_header(const struct avi_writer *writer)
{
    const struct avi_writer_def *def = &writer->def;
    uint32_t width = (uint32_t)def->width;
    uint32_t height = (uint32_t)def->height;
    uint32_t frames = writer->progress.frames;
    struct composer header = {0};
    PUT(&header, code("RIFF"), writer->progress.bytes - CHUNK_HEADER, code("AVI "));
    uint32_t all = begin_list(&header, "hdrl");
    PUT(&header, code("avih"), 56, (uint32_t)(1000000ULL * def->scale / def->rate), 0, 0, HAS_INDEX | IS_INTERLEAVED,
        frames, 0, def->sample_rate ? 2 : 1, writer->largest, width, height, 0, 0, 0, 0);
    uint32_t stream = begin_list(&header, "strl");
    PUT(&header, code("strh"), 56, code("vids"), code("MJPG"), 0, 0, 0, def->scale, def->rate, 0, frames,
        writer->largest, UINT32_MAX, 0, 0, width | height << 16);
    PUT(&header, code("strf"), 40, 40, width, height, 1 | 24 << 16, code("MJPG"), width * height * 3, 0, 0, 0, 0);
    end_list(&header, stream);
    if (def->sample_rate) {
        stream = begin_list(&header, "strl");
        PUT(&header, code("strh"), 56, code("auds"), 0, 0, 0, 0, 1, def->sample_rate, 0, writer->pairs, 0, UINT32_MAX,
            PAIR_SIZE, 0, 0);
        // The extensible format, since only that says which speakers the channels are: left and right, and then the
        // identifier of PCM.
        PUT(&header, code("strf"), 40, 0xFFFE | 2 << 16, def->sample_rate, def->sample_rate * PAIR_SIZE,
            PAIR_SIZE | 16 << 16, 22 | 16 << 16, 3, 1, 0x00100000, 0xAA000080, 0x719B3800);
        end_list(&header, stream);
    }
    end_list(&header, all);
    PUT(&header, code("LIST"), 4 + writer->movie_size, code("movi"));
    return header;
}

struct avi_writer *avi_writer_create(const struct avi_writer_def *def, fyrd_error *error)
{
    // At our quality, noise takes under a byte a pixel.
    size_t capacity = 3 * (size_t)(def->width + 16) * (size_t)(def->height + 16) + 1024;
    uint32_t limit = def->limit ? def->limit : AVI_MAX_BYTES;
    struct avi_writer *writer = FYRD_PUSH(def->arena, struct avi_writer, 1);
    uint8_t *frame = FYRD_RESERVE(def->arena, uint8_t, capacity);
    uint32_t *sizes = FYRD_RESERVE(def->arena, uint32_t, 2 * (size_t)(limit / LEAST_FRAME + 1));
    if (!writer || !frame || !sizes) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory to write '%s'; make the window smaller", def->path);
        return NULL;
    }
    *writer = (struct avi_writer){.def = *def, .frame = frame, .frame_capacity = capacity, .sizes = sizes};
    writer->def.limit = limit;
    struct composer header = compose_header(writer);
    writer->progress.bytes = header.size + CHUNK_HEADER;
    if (file_begin(&writer->file, def->path, error) && file_append(&writer->file, header.bytes, header.size, error))
        return writer;
    avi_writer_close(writer);
    return NULL;
}

static uint32_t room_for(uint32_t size)
{
    return size ? CHUNK_HEADER + size + (size & 1) : 0;
}

static bool append_chunk(struct avi_writer *writer, const char *id, const void *bytes, uint32_t size, fyrd_error *error)
{
    struct composer header = {0};
    PUT(&header, code(id), size);
    writer->movie_size += room_for(size);
    return !size || (file_append(&writer->file, header.bytes, header.size, error) &&
                     file_append(&writer->file, bytes, size, error) && file_append(&writer->file, "", size & 1, error));
}

bool avi_writer_add(struct avi_writer *writer, uint32_t *pixels, const int16_t *samples, uint32_t pairs,
                    fyrd_error *error)
{
    struct avi_progress *progress = &writer->progress;
    if (progress->is_full)
        return true;
    uint32_t size =
        (uint32_t)jpeg_encode(pixels, writer->def.width, writer->def.height, writer->frame, writer->frame_capacity);
    if (size < LEAST_FRAME)
        return error_set(error, FYRD_ERROR_SYSTEM, "cannot write '%s': a frame could not be encoded", writer->def.path);
    uint64_t bytes = (uint64_t)progress->bytes + room_for(size) + room_for(pairs * PAIR_SIZE) +
                     (pairs ? 2 * ENTRY_SIZE : ENTRY_SIZE);
    progress->is_full = bytes > writer->def.limit;
    if (progress->is_full)
        return true;
    writer->sizes[2 * (size_t)progress->frames] = size;
    writer->sizes[2 * (size_t)progress->frames + 1] = pairs * PAIR_SIZE;
    progress->frames++;
    progress->bytes = (uint32_t)bytes;
    writer->pairs += pairs;
    writer->largest = max_u32(writer->largest, size);
    return append_chunk(writer, "00dc", writer->frame, size, error) &&
           append_chunk(writer, "01wb", samples, pairs * PAIR_SIZE, error);
}

struct avi_progress avi_writer_progress(const struct avi_writer *writer)
{
    return writer->progress;
}

bool avi_writer_finish(struct avi_writer *writer, fyrd_error *error)
{
    struct composer header = compose_header(writer);
    struct composer index = {0};
    PUT(&index, code("idx1"), writer->progress.bytes - header.size - writer->movie_size - CHUNK_HEADER);
    for (uint32_t i = 0, offset = 4; i < 2 * writer->progress.frames; offset += room_for(writer->sizes[i++])) {
        if (index.size + ENTRY_SIZE > sizeof index.bytes) {
            if (!file_append(&writer->file, index.bytes, index.size, error))
                return false;
            index.size = 0;
        }
        if (writer->sizes[i])
            PUT(&index, code(i & 1 ? "01wb" : "00dc"), IS_KEY_FRAME, offset, writer->sizes[i]);
    }
    return file_append(&writer->file, index.bytes, index.size, error) &&
           file_amend(&writer->file, 0, header.bytes, header.size, error) && file_commit(&writer->file, error);
}

void avi_writer_close(struct avi_writer *writer)
{
    if (writer)
        file_close(&writer->file);
}
