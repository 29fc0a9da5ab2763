// The malloc that the lab's containers use, chosen at run time and counted.
#ifndef FYRD_PERF_STATS_MEMORY_H
#define FYRD_PERF_STATS_MEMORY_H

#include <string.h>

#include <fyrd/memory.h>

struct allocator {
    void *(*allocate)(size_t size);
    void (*release)(void *block);
};

// One for each thread. A block may be given back through another, so only the sum of their `bytes` means anything.
struct lab_memory {
    alignas(64) struct allocator allocator;
    uint64_t allocations;
    uint64_t bytes; // as asked for, without the allocator's own overhead
};

// `name` is "glibc", "mimalloc", or NULL for the one that this build links.
bool allocator_find(const char *name, struct allocator *allocator, fyrd_error *error);

// Ends the program with a message. The containers are those of programs that do the same.
_Noreturn void memory_exhausted(void);

static inline void *memory_take(struct lab_memory *memory, size_t size)
{
    void *block = memory->allocator.allocate(size);
    if (!block)
        memory_exhausted();
    memory->allocations++;
    memory->bytes += size;
    return block;
}

static inline void *memory_take_zeroed(struct lab_memory *memory, size_t size)
{
    return memset(memory_take(memory, size), 0, size);
}

static inline void memory_give(struct lab_memory *memory, void *block, size_t size)
{
    if (!block)
        return;
    memory->allocator.release(block);
    memory->bytes -= size;
}

#endif
