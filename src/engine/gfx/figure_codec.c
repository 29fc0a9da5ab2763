// Packing and unpacking one figure.
#include "engine/gfx/figure_codec.h"

#include <assert.h>
#include <string.h>

#define ZSTD_STATIC_LINKING_ONLY // for contexts in memory of our own
#include <zstd.h>

enum { LEVEL = 1, CHANNELS = 4 };

struct figure_packer *figure_packer_create(fyrd_arena *arena)
{
    size_t size = ZSTD_estimateCCtxSize(LEVEL);
    void *memory = FYRD_RESERVE(arena, uint64_t, size / sizeof(uint64_t) + 1);
    return memory ? (struct figure_packer *)ZSTD_initStaticCCtx(memory, size) : NULL;
}

struct figure_unpacker *figure_unpacker_create(fyrd_arena *arena)
{
    size_t size = ZSTD_estimateDCtxSize();
    void *memory = FYRD_RESERVE(arena, uint64_t, size / sizeof(uint64_t) + 1);
    return memory ? (struct figure_unpacker *)ZSTD_initStaticDCtx(memory, size) : NULL;
}

size_t figure_packed_most(size_t size)
{
    return ZSTD_compressBound(size);
}

// Byte by byte, with no carry from one to the next.
static inline uint32_t bytes_add(uint32_t a, uint32_t b)
{
    return ((a & 0x7F7F7F7F) + (b & 0x7F7F7F7F)) ^ ((a ^ b) & 0x80808080);
}

static inline uint32_t bytes_subtract(uint32_t a, uint32_t b)
{
    return ((a | 0x80808080) - (b & 0x7F7F7F7F)) ^ ((a ^ ~b) & 0x80808080);
}

// A pixel is like the one above it, and its red and blue change as its green does. What is left packs small.
static void split_channels(const uint32_t *restrict pixels, size_t count, uint8_t *restrict planes)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t change = bytes_subtract(pixels[i], i < SPAN ? 0 : pixels[i - SPAN]);
        uint32_t rest = bytes_subtract(change, (change >> 8 & 255) * 0x00010001);
        for (size_t channel = 0; channel < CHANNELS; channel++)
            planes[channel * count + i] = (uint8_t)(rest >> 8 * channel);
    }
}

static void join_channels(const uint8_t *restrict planes, size_t count, uint32_t *restrict pixels)
{
    uint32_t above[SPAN] = {0};
    for (size_t row = 0; row < count; row += SPAN) {
        for (size_t column = 0, i = row; column < SPAN; column++, i++) {
            uint32_t green = planes[count + i];
            uint32_t change = (uint32_t)planes[3 * count + i] << 24 | ((planes[2 * count + i] + green) & 255) << 16 |
                              green << 8 | ((planes[i] + green) & 255);
            pixels[i] = above[column] = bytes_add(above[column], change);
        }
    }
}

size_t figure_pack(struct figure_packer *packer, const struct stored_figure *stored, const struct figure *figure,
                   uint8_t *scratch, uint8_t *packed)
{
    const uint8_t *body = (const uint8_t *)(figure + 1);
    memcpy(scratch, body, stored->art_at);
    split_channels((const uint32_t *)(body + stored->art_at), (stored->size - stored->art_at) / CHANNELS,
                   scratch + stored->art_at);
    size_t size =
        ZSTD_compressCCtx((ZSTD_CCtx *)packer, packed, figure_packed_most(stored->size), scratch, stored->size, LEVEL);
    assert(!ZSTD_isError(size));
    return size;
}

bool figure_unpack(struct figure_unpacker *unpacker, const struct stored_figure *stored, uint8_t *scratch,
                   struct figure *figure)
{
    const void *packed = (const char *)stored + stored->packed_at;
    if (ZSTD_decompressDCtx((ZSTD_DCtx *)unpacker, scratch, stored->size, packed, stored->packed_size) != stored->size)
        return false;
    *figure = (struct figure){.art = stored->art, .shadow = stored->shadow, .mask = stored->mask};
    uint8_t *body = (uint8_t *)(figure + 1);
    memcpy(body, scratch, stored->art_at);
    join_channels(scratch + stored->art_at, (stored->size - stored->art_at) / CHANNELS,
                  (uint32_t *)(body + stored->art_at));
    return figure_is_valid(figure, stored->size);
}
