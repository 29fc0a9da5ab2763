// Lists that are reserved once.
#include <fyrd/memory.h>

#include "engine/core/integer.h"

bool fyrd_list_init(fyrd_list *list, fyrd_arena *arena, uint32_t item_size, uint32_t capacity)
{
    void *items = fyrd_arena_reserve(arena, capacity, item_size, CACHE_LINE);
    *list = (fyrd_list){.items = items, .capacity = items ? capacity : 0, .item_size = item_size};
    return items != NULL;
}
