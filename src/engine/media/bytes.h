// Numbers as files hold them.
#ifndef FYRD_ENGINE_MEDIA_BYTES_H
#define FYRD_ENGINE_MEDIA_BYTES_H

#include <stdbool.h>
#include <stdint.h>

static inline uint32_t little_16(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

static inline uint32_t little_32(const uint8_t *bytes)
{
    return little_16(bytes) | little_16(bytes + 2) << 16;
}

static inline uint32_t big_16(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 8 | bytes[1];
}

static inline uint32_t big_32(const uint8_t *bytes)
{
    return big_16(bytes) << 16 | big_16(bytes + 2);
}

// Whether `count` items of `each` bytes, from `offset` on, lie inside `size` bytes. `count` and `each` are below 2^32.
static inline bool bytes_fit(uint64_t size, uint64_t offset, uint64_t count, uint64_t each)
{
    return offset <= size && count * each <= size - offset;
}

#endif
