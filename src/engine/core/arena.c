// Arenas: a chain of blocks, filled in order.
#include <fyrd/memory.h>

#include <assert.h>
#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

#include "engine/core/error.h"
#include "engine/core/large_pages.h"
#include "engine/core/poison.h"

enum { BLOCK_ALIGNMENT = 64, DEFAULT_CAPACITY = 1 << 20, LARGE_PAGE = 2 << 20, LEAST_LARGE_BLOCK = 8 * LARGE_PAGE };

// A position counts bytes through the chain as if it were one buffer. A block's bytes follow its header.
struct block {
    alignas(BLOCK_ALIGNMENT) struct block *next;
    struct block *previous;
    size_t start; // the position of its first byte; valid up to the current block
    size_t size;
    size_t used;
};

struct fyrd_arena {
    fyrd_heap *heap;
    struct block *current;
    size_t block_size;
    size_t capacity;
    size_t high_water;
    uint64_t refusals;
    bool grows, prefers_large_pages;
    struct block first; // last, since its bytes follow
};

static char *block_bytes(struct block *block)
{
    return (char *)(block + 1);
}

static fyrd_arena *initialise(fyrd_arena *arena, fyrd_heap *heap, size_t capacity, bool grows)
{
    *arena = (fyrd_arena){.heap = heap,
                          .current = &arena->first,
                          .block_size = capacity,
                          .capacity = capacity,
                          .grows = grows,
                          .first = {.size = capacity}};
    POISON(block_bytes(&arena->first), capacity);
    return arena;
}

fyrd_arena *fyrd_arena_create(const fyrd_arena_def *def, fyrd_error *error)
{
    size_t capacity = def->capacity ? def->capacity : DEFAULT_CAPACITY;
    size_t total;
    fyrd_arena *arena = NULL;
    if (!__builtin_add_overflow(sizeof *arena, capacity, &total))
        arena = fyrd_heap_allocate(def->heap, total, BLOCK_ALIGNMENT);
    if (!arena) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory for an arena of %zu KiB", capacity >> 10);
        return NULL;
    }
    return initialise(arena, def->heap, capacity, def->grows);
}

fyrd_arena *fyrd_arena_create_inside(fyrd_arena *parent, size_t capacity)
{
    size_t total;
    if (__builtin_add_overflow(sizeof(fyrd_arena), capacity, &total))
        return NULL;
    fyrd_arena *arena = fyrd_arena_reserve(parent, 1, total, BLOCK_ALIGNMENT);
    return arena ? initialise(arena, NULL, capacity, false) : NULL;
}

void fyrd_arena_destroy(fyrd_arena *arena)
{
    if (!arena || !arena->heap)
        return;
    for (struct block *block = arena->first.next, *next; block; block = next) {
        next = block->next;
        UNPOISON(block_bytes(block), block->size);
        fyrd_heap_release(arena->heap, block, sizeof *block + block->size);
    }
    UNPOISON(block_bytes(&arena->first), arena->first.size);
    fyrd_heap_release(arena->heap, arena, sizeof *arena + arena->first.size);
}

static void *block_take(struct block *block, size_t bytes, size_t alignment)
{
    char *end = block_bytes(block) + block->used;
    size_t padding = -(uintptr_t)end & (alignment - 1);
    size_t room = block->size - block->used;
    if (padding > room || bytes > room - padding)
        return NULL;
    block->used += padding + bytes;
    UNPOISON(end + padding, bytes);
    return end + padding;
}

// Finds a block of at least `size` bytes among those that a rewind left free, and takes it out of the chain.
static struct block *unlink_spare(fyrd_arena *arena, size_t size)
{
    for (struct block **link = &arena->current->next; *link; link = &(*link)->next) {
        struct block *block = *link;
        if (block->size >= size) {
            *link = block->next;
            return block;
        }
    }
    return NULL;
}

// Gives up the bytes before the block's first large page.
static void take_large_pages(struct block *block)
{
    block->used = -(uintptr_t)block_bytes(block) % LARGE_PAGE;
#ifdef MADV_HUGEPAGE
    madvise(block_bytes(block) + block->used, (block->size - block->used) / LARGE_PAGE * LARGE_PAGE, MADV_HUGEPAGE);
#endif
}

static bool advance(fyrd_arena *arena, size_t bytes, size_t alignment)
{
    size_t size;
    if (!arena->grows || __builtin_add_overflow(bytes, alignment, &size) || size > PTRDIFF_MAX)
        return false;
    if (arena->prefers_large_pages)
        size = (size > LEAST_LARGE_BLOCK ? size : LEAST_LARGE_BLOCK) + LARGE_PAGE;
    struct block *block = unlink_spare(arena, size);
    if (!block) {
        size = size > arena->block_size ? size : arena->block_size;
        block = fyrd_heap_allocate(arena->heap, sizeof *block + size, BLOCK_ALIGNMENT);
        if (!block)
            return false;
        block->size = size;
        arena->capacity += size;
        POISON(block_bytes(block), size);
    }
    struct block *current = arena->current;
    *block = (struct block){
        .next = current->next, .previous = current, .start = current->start + current->used, .size = block->size};
    current->next = block;
    arena->current = block;
    if (arena->prefers_large_pages)
        take_large_pages(block);
    return true;
}

void arena_prefer_large_pages(fyrd_arena *arena, bool prefers)
{
    arena->prefers_large_pages = prefers;
}

void *fyrd_arena_reserve(fyrd_arena *arena, size_t count, size_t size, size_t alignment)
{
    assert(alignment && !(alignment & (alignment - 1)));
#ifdef FYRD_FUZZING
    // A poisoned gap, so that an overrun does not land unseen in the next array.
    if (arena->grows && arena->current->size - arena->current->used >= 256)
        arena->current->used += 256;
#endif
    size_t bytes;
    void *memory = NULL;
    if (!__builtin_mul_overflow(count, size, &bytes)) {
        memory = block_take(arena->current, bytes, alignment);
        if (!memory && advance(arena, bytes, alignment))
            memory = block_take(arena->current, bytes, alignment);
    }
    size_t used = fyrd_arena_mark(arena).position;
    if (used > arena->high_water)
        arena->high_water = used;
    arena->refusals += !memory;
    return memory;
}

void *fyrd_arena_push(fyrd_arena *arena, size_t count, size_t size, size_t alignment)
{
    void *memory = fyrd_arena_reserve(arena, count, size, alignment);
    return memory ? memset(memory, 0, count * size) : NULL;
}

fyrd_mark fyrd_arena_mark(const fyrd_arena *arena)
{
    return (fyrd_mark){arena->current->start + arena->current->used};
}

void fyrd_arena_rewind(fyrd_arena *arena, fyrd_mark mark)
{
    assert(mark.position <= fyrd_arena_mark(arena).position);
    struct block *block = arena->current;
    for (; block->previous && block->start >= mark.position; block = block->previous)
        POISON(block_bytes(block), block->used);
    size_t kept = mark.position - block->start;
    POISON(block_bytes(block) + kept, block->used - kept);
    block->used = kept;
    arena->current = block;
}

void fyrd_arena_reset(fyrd_arena *arena)
{
    fyrd_arena_rewind(arena, (fyrd_mark){0});
}

fyrd_usage fyrd_arena_usage(const fyrd_arena *arena)
{
    return (fyrd_usage){.used = fyrd_arena_mark(arena).position,
                        .high_water = arena->high_water,
                        .capacity = arena->capacity,
                        .refusals = arena->refusals};
}
