// Sources in an array that doubles. Define one of these first:
//     VECTOR_FIRST n    its first allocation holds n
//     VECTOR_INLINE n   it holds n in place before it allocates
#ifndef FYRD_PERF_STATS_CONTAINERS_INNER_VECTOR_H
#define FYRD_PERF_STATS_CONTAINERS_INNER_VECTOR_H

#include "stats/containers/item.h"

struct inner {
    uint32_t count;
    uint32_t capacity; // of `heap`; 0 while there is none
    union {
        struct item *heap;
#ifdef VECTOR_INLINE
        struct item in_place[VECTOR_INLINE];
#endif
    };
};

#ifdef VECTOR_INLINE
enum { INNER_IN_PLACE = VECTOR_INLINE, INNER_FIRST = 2 * VECTOR_INLINE };
#define INNER_ITEMS(inner) ((inner)->capacity ? (inner)->heap : (inner)->in_place)
#else
enum { INNER_IN_PLACE = 0, INNER_FIRST = VECTOR_FIRST };
#define INNER_ITEMS(inner) ((inner)->heap)
#endif

#define INNER_EACH(inner, at)                                                                                          \
    for (const struct item *(at) = (inner)->count ? INNER_ITEMS(inner) : NULL,                                         \
                           *end = (at) ? (at) + (inner)->count : NULL;                                                 \
         (at) != end; (at)++)

static inline void inner_free(struct inner *inner, struct lab_memory *memory)
{
    if (inner->capacity)
        memory_give(memory, inner->heap, inner->capacity * sizeof(struct item));
}

static inline void inner_clear(struct inner *inner, struct lab_memory *memory)
{
    (void)memory;
    inner->count = 0;
}

static inline void inner_insert(struct inner *inner, struct item item, struct lab_memory *memory)
{
    if (inner->count == (inner->capacity ? inner->capacity : INNER_IN_PLACE)) {
        uint32_t capacity = inner->capacity ? 2 * inner->capacity : INNER_FIRST;
        struct item *items = memory_take(memory, capacity * sizeof *items);
        if (inner->count)
            memcpy(items, INNER_ITEMS(inner), inner->count * sizeof *items);
        inner_free(inner, memory);
        inner->heap = items;
        inner->capacity = capacity;
    }
    INNER_ITEMS(inner)[inner->count++] = item;
}

// The key must be there.
static inline void inner_erase(struct inner *inner, uint32_t key, struct lab_memory *memory)
{
    (void)memory;
    struct item *items = INNER_ITEMS(inner), *found = items;
    while (found->key != key)
        found++;
    *found = items[--inner->count];
}

#endif
