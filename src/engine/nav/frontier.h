// What both searches keep: which places they have reached, as nodes numbered in that order, and a queue of the open
// ones.
#ifndef FYRD_ENGINE_NAV_FRONTIER_H
#define FYRD_ENGINE_NAV_FRONTIER_H

#include <string.h>

#include "engine/nav/nav.h"

enum { FRONTIER_CLOSED = INT32_MAX };

struct frontier {
    uint64_t *heap;  // Binary, of key << 32 | ~node: of equal keys, the node that was reached last comes first.
    uint32_t *slots; // By node: where it is in the heap, or FRONTIER_CLOSED.
    uint32_t *marks; // By place: `first_mark` + its node. Marks only grow, so nothing is cleared between searches.
    uint32_t open_count, node_count, first_mark, marks_ready;
    uint32_t closings; // In this search.
};

static inline bool frontier_init(struct frontier *frontier, fyrd_arena *arena, uint32_t max_places)
{
    *frontier = (struct frontier){
        .heap = FYRD_RESERVE(arena, uint64_t, max_places),
        .slots = FYRD_RESERVE(arena, uint32_t, max_places),
        .marks = FYRD_RESERVE(arena, uint32_t, max_places),
        .first_mark = 1,
    };
    return frontier->heap && frontier->slots && frontier->marks;
}

// Starts a search over places below `place_limit`.
static inline void frontier_reset(struct frontier *frontier, uint32_t place_limit)
{
    frontier->first_mark += frontier->node_count;
    frontier->open_count = frontier->node_count = frontier->closings = 0;
    if (frontier->first_mark > INT32_MAX) {
        frontier->first_mark = 1;
        frontier->marks_ready = 0;
    }
    if (frontier->marks_ready < place_limit) {
        memset(&frontier->marks[frontier->marks_ready], 0, (place_limit - frontier->marks_ready) * sizeof(uint32_t));
        frontier->marks_ready = place_limit;
    }
}

// At least `node_count` if the place has not been reached.
static inline uint32_t frontier_node_at(const struct frontier *frontier, uint32_t place)
{
    return frontier->marks[place] - frontier->first_mark;
}

static inline void frontier_raise(struct frontier *frontier, uint32_t slot, uint64_t item)
{
    uint64_t *heap = frontier->heap;
    uint32_t *slots = frontier->slots;
    for (; slot > 0 && heap[(slot - 1) / 2] > item; slot = (slot - 1) / 2) {
        heap[slot] = heap[(slot - 1) / 2];
        slots[~(uint32_t)heap[slot]] = slot;
    }
    heap[slot] = item;
    slots[~(uint32_t)item] = slot;
}

// Returns the new node.
static inline uint32_t frontier_add(struct frontier *frontier, uint32_t place, uint32_t key)
{
    uint32_t node = frontier->node_count++;
    frontier->marks[place] = frontier->first_mark + node;
    frontier_raise(frontier, frontier->open_count++, (uint64_t)key << 32 | ~node);
    return node;
}

// Opens the node again if it is closed.
static inline void frontier_lower(struct frontier *frontier, uint32_t node, uint32_t key)
{
    uint32_t slot = frontier->slots[node] == FRONTIER_CLOSED ? frontier->open_count++ : frontier->slots[node];
    frontier_raise(frontier, slot, (uint64_t)key << 32 | ~node);
}

// Closes the open node with the least key. There must be one.
static inline uint32_t frontier_close(struct frontier *frontier)
{
    uint64_t *heap = frontier->heap;
    uint32_t *slots = frontier->slots;
    uint32_t node = ~(uint32_t)heap[0], count = --frontier->open_count, slot = 0;
    uint64_t last = heap[count];
    heap[count] = UINT64_MAX;
    // The hole sinks to the bottom with no comparison to mispredict, and the last item then rises from there.
    for (uint32_t child = 1; child < count; slot = child, child = 2 * slot + 1) {
        child += heap[child + 1] < heap[child];
        heap[slot] = heap[child];
        slots[~(uint32_t)heap[slot]] = slot;
    }
    frontier_raise(frontier, slot, last);
    slots[node] = FRONTIER_CLOSED;
    frontier->closings++;
    return node;
}

#endif
