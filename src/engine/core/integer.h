// Small integer helpers.
#ifndef FYRD_ENGINE_CORE_INTEGER_H
#define FYRD_ENGINE_CORE_INTEGER_H

#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { CACHE_LINE = 64 }; // bytes

static inline int32_t min_i32(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t max_i32(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t clamp_i32(int32_t value, int32_t low, int32_t high)
{
    return min_i32(max_i32(value, low), high);
}

static inline int32_t abs_i32(int32_t value)
{
    return value < 0 ? -value : value;
}

static inline uint32_t min_u32(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static inline uint32_t max_u32(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

// The square root, rounded down.
static inline uint32_t sqrt_u64(uint64_t value)
{
    if (value == 0)
        return 0;
    uint64_t root = 0;
    for (uint64_t bit = 1ULL << ((63 - __builtin_clzll(value)) & ~1); bit; bit >>= 2) {
        uint64_t trial = root + bit;
        uint64_t fits = -(uint64_t)(value >= trial);
        value -= trial & fits;
        root = (root >> 1) + (bit & fits);
    }
    return (uint32_t)root;
}

#endif
