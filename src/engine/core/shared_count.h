// A count that several threads add to. It has a cache line to itself, so that they do not slow each other's reads of
// what lies beside it.
#ifndef FYRD_ENGINE_CORE_SHARED_COUNT_H
#define FYRD_ENGINE_CORE_SHARED_COUNT_H

#include <stdatomic.h>

#include "engine/core/integer.h"

struct shared_count {
    char before[CACHE_LINE - sizeof(atomic_uint)];
    atomic_uint value;
    char after[CACHE_LINE - sizeof(atomic_uint)];
};

// Both return what it was.
static inline uint32_t shared_count_add(struct shared_count *count, uint32_t more)
{
    return atomic_fetch_add_explicit(&count->value, more, memory_order_relaxed);
}

static inline uint32_t shared_count_clear(struct shared_count *count)
{
    return atomic_exchange(&count->value, 0);
}

static inline uint32_t shared_count_read(const struct shared_count *count)
{
    return atomic_load(&count->value);
}

#endif
