// JPEG, through stb.
#include "engine/media/jpeg.h"

#include <string.h>

#include "engine/core/integer.h"
#include "engine/media/bytes.h"
#include "engine/media/stb.h"

enum {
    QUALITY = 90, // the most at which stb halves the colour planes, which every player expects
    START_OF_IMAGE = 0xFFD8,
    HUFFMAN_TABLES = 0xFFC4,
    START_OF_SCAN = 0xFFDA,
    COMMENT = 0xFFFE,
    BYTES_A_PIXEL = 16, // four planes, their coefficients if the frame is progressive, and the result
    LARGEST_BLOCK = 32, // planes are padded to whole blocks
};

struct jpeg_decoder {
    fyrd_arena *pool;
    int32_t width, height;
    uint8_t opening[1024]; // the start of an image, and the standard's Huffman tables
    size_t opening_size;

    // stb reads the opening, and then the frame.
    const uint8_t *frame;
    size_t size, at;
};

struct output {
    uint8_t *bytes;
    size_t size, capacity;
};

static void on_write(void *context, void *bytes, int size)
{
    struct output *output = context;
    if (bytes_fit(output->capacity, output->size, (size_t)size, 1))
        memcpy(output->bytes + output->size, bytes, (size_t)size);
    output->size += (size_t)size;
}

size_t jpeg_encode(uint32_t *pixels, int32_t width, int32_t height, uint8_t *bytes, size_t capacity)
{
    uint8_t *channels = (uint8_t *)pixels;
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++) {
        uint32_t pixel = pixels[i];
        channels[3 * i] = (uint8_t)(pixel >> 16);
        channels[3 * i + 1] = (uint8_t)(pixel >> 8);
        channels[3 * i + 2] = (uint8_t)pixel;
    }
    struct output output = {.capacity = capacity};
    output.bytes = bytes;
    bool is_encoded = stbi_write_jpg_to_func(on_write, &output, width, height, 3, channels, QUALITY);
    return is_encoded && output.size <= capacity ? output.size : 0;
}

// The encoder writes the standard's tables, so they are taken from a picture of one pixel.
static void compose_opening(struct jpeg_decoder *decoder)
{
    uint8_t sample[sizeof decoder->opening] = {0};
    size_t size = jpeg_encode(&(uint32_t){0}, 1, 1, sample, sizeof sample);
    size_t at = 2;
    while (at + 4 <= size && big_16(sample + at) != HUFFMAN_TABLES)
        at += 2 + big_16(sample + at + 2);
    size_t length = at + 4 <= size ? 2 + big_16(sample + at + 2) : 0;
    memcpy(decoder->opening, sample, 2);
    memcpy(decoder->opening + 2, sample + at, length);
    decoder->opening_size = 2 + length;
}

struct jpeg_decoder *jpeg_decoder_create(fyrd_arena *arena, int32_t width, int32_t height)
{
    size_t padded = (size_t)(width + LARGEST_BLOCK) * (size_t)(height + LARGEST_BLOCK);
    struct jpeg_decoder *decoder = FYRD_PUSH(arena, struct jpeg_decoder, 1);
    fyrd_arena *pool = fyrd_arena_create_inside(arena, padded * BYTES_A_PIXEL + (128 << 10));
    if (!decoder || !pool)
        return NULL;
    *decoder = (struct jpeg_decoder){.pool = pool, .width = width, .height = height};
    compose_opening(decoder);
    return decoder;
}

static int on_read(void *context, char *bytes, int wanted)
{
    struct jpeg_decoder *decoder = context;
    size_t count = 0;
    for (; count < (size_t)wanted && decoder->at < decoder->opening_size; count++)
        bytes[count] = (char)decoder->opening[decoder->at++];
    size_t left = decoder->at < decoder->size ? decoder->size - decoder->at : 0;
    size_t more = (size_t)wanted - count < left ? (size_t)wanted - count : left;
    if (more)
        memcpy(bytes + count, decoder->frame + (decoder->at - decoder->opening_size), more);
    decoder->at += more;
    return (int)(count + more);
}

static void on_skip(void *context, int count)
{
    ((struct jpeg_decoder *)context)->at += (size_t)count;
}

static int is_at_end(void *context)
{
    const struct jpeg_decoder *decoder = context;
    return decoder->at >= decoder->size;
}

static void rewind_to_start(struct jpeg_decoder *decoder)
{
    fyrd_arena_reset(decoder->pool);
    stb_allocate_from(decoder->pool);
    decoder->at = 0;
}

// ffmpeg says by a comment that a frame's levels run from 16 to 235, as video's do.
static bool has_video_levels(const uint8_t *bytes, size_t size)
{
    static const char sign[] = "CS=ITU601";
    for (size_t at = 2; at + 4 + sizeof sign <= size && big_16(bytes + at) != START_OF_SCAN;
         at += 2 + big_16(bytes + at + 2))
        if (big_16(bytes + at) == COMMENT && memcmp(bytes + at + 4, sign, sizeof sign - 1) == 0)
            return true;
    return false;
}

const char *jpeg_decode(struct jpeg_decoder *decoder, const uint8_t *bytes, size_t size, uint32_t *pixels)
{
    static const stbi_io_callbacks callbacks = {on_read, on_skip, is_at_end};
    if (size < 4 || big_16(bytes) != START_OF_IMAGE)
        return "it is not a JPEG image";
    decoder->frame = bytes + 2;
    decoder->size = decoder->opening_size + size - 2;
    int width = 0, height = 0, planes = 0;
    rewind_to_start(decoder);
    if (!stbi_info_from_callbacks(&callbacks, decoder, &width, &height, &planes))
        return "its JPEG header is wrong";
    if (width != decoder->width || (height != decoder->height && height != (decoder->height + 1) / 2))
        return "its size is not the movie's";
    rewind_to_start(decoder);
    uint8_t *decoded = stbi_load_from_callbacks(&callbacks, decoder, &width, &height, &planes, 4);
    if (!decoded)
        return "its JPEG data is wrong";
    size_t levels = has_video_levels(bytes, size) ? (size_t)width * (size_t)height * 4 : 0;
    for (size_t i = 0; i < levels; i++)
        decoded[i] = (uint8_t)clamp_i32(((decoded[i] - 16) * 255 + 109) / 219, 0, 255);
    for (int32_t y = 0; y < decoder->height; y++) {
        const uint8_t *row = decoded + (size_t)(height == decoder->height ? y : y / 2) * (size_t)width * 4;
        for (int32_t x = 0; x < width; x++, row += 4)
            *pixels++ = 0xFF000000 | big_32(row) >> 8;
    }
    return NULL;
}
