// ENet's allocator hooks. A request that no pool can meet is refused, and ENet then drops the packet.
#include "game/net/udp_memory.h"

#include <enet/enet.h>

#include "engine/core/error.h"
#include "engine/core/integer.h"

// Commands and acknowledgements; the bytes of packets; hosts and their peers.
static const struct {
    size_t size, count;
} classes[] = {{128, 1 << 16}, {1280, 1 << 13}, {32768, 16}};

// ENet's hooks take no argument to pass this in.
static struct {
    fyrd_arena *arena;
    fyrd_pool *pools[COUNT_OF(classes)];
    uint32_t users;
} memory;

struct header {
    alignas(max_align_t) fyrd_pool *pool;
};

static void *allocate(size_t size)
{
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        if (size > classes[i].size - sizeof(struct header))
            continue;
        struct header *header = fyrd_pool_take(memory.pools[i]);
        if (!header)
            return NULL;
        header->pool = memory.pools[i];
        return header + 1;
    }
    return NULL;
}

static void release(void *block)
{
    if (block)
        fyrd_pool_give(((struct header *)block - 1)->pool, (struct header *)block - 1);
}

// ENet's own would abort.
static void carry_on(void)
{
}

static bool start(fyrd_heap *heap, fyrd_error *error)
{
    memory.arena = fyrd_arena_create(&(fyrd_arena_def){.heap = heap, .grows = true}, error);
    if (!memory.arena)
        return false;
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        memory.pools[i] = fyrd_pool_create(
            &(fyrd_pool_def){.arena = memory.arena, .item_size = classes[i].size, .capacity = classes[i].count}, error);
        if (!memory.pools[i])
            return false;
    }
    return enet_initialize_with_callbacks(ENET_VERSION, &(ENetCallbacks){allocate, release, carry_on}) == 0 ||
           error_set(error, FYRD_ERROR_SYSTEM, "cannot start ENet");
}

bool udp_memory_attach(fyrd_heap *heap, fyrd_error *error)
{
    if (!memory.users && !start(heap, error)) {
        fyrd_arena_destroy(memory.arena);
        return false;
    }
    memory.users++;
    return true;
}

void udp_memory_detach(void)
{
    if (--memory.users)
        return;
    enet_deinitialize();
    fyrd_arena_destroy(memory.arena);
}
