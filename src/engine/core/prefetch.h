// Asking for memory before it is needed. Any address may be passed.
#ifndef FYRD_ENGINE_CORE_PREFETCH_H
#define FYRD_ENGINE_CORE_PREFETCH_H

#include <stddef.h>

#include "engine/core/integer.h"

// gcc takes a function that only prefetches for one with no effect, and drops every call to it. The empty statement
// counts as an effect.
static inline void prefetch(const void *address)
{
    __builtin_prefetch(address);
    __asm__ volatile("");
}

// So many bytes from an address, even if that is outside its array.
static inline void prefetch_beside(const void *address, ptrdiff_t bytes)
{
    prefetch((const void *)((uintptr_t)address + (uintptr_t)bytes)); // NOLINT(*-int-to-ptr)
}

// For a loop that is about to read `bytes` from `address`, and then to go on up: fetches as many, some way ahead. The
// processor would do so too, but it starts afresh at each page.
static inline void prefetch_stream(const void *address, size_t bytes)
{
    enum { LEAD = 2048 };
    for (size_t i = 0; i < bytes; i += CACHE_LINE)
        prefetch_beside(address, (ptrdiff_t)(LEAD + i));
}

#endif
