// The figures that have been unpacked: each when it is first wanted, one after another, until the store is emptied.
#include <string.h>

#include "engine/gfx/figure_codec.h"

bool pack_reserve_store(struct pack *pack, fyrd_arena *arena)
{
    size_t all = 0, largest = 0;
    for (struct graphic *graphic = pack->graphics; graphic < pack->graphics + pack->graphic_count; graphic++) {
        graphic->first_figure = pack->figure_count;
        pack->figure_count += graphic->frame_count * PACK_LEVELS;
        for (uint32_t i = 0; i < graphic->frame_count * PACK_LEVELS; i++) {
            size_t size = sizeof(struct figure) + graphic->figures[i].size;
            all += size;
            largest = size > largest ? size : largest;
        }
    }
    struct figure_store *store = pack->store = FYRD_PUSH(arena, struct figure_store, 1);
    if (!store)
        return false;
    store->used = FIGURE_SLACK;
    store->room = FIGURE_SLACK + (all < STORE_MOST ? all : STORE_MOST);
    store->keeps = STORE_KEEPS;
    store->bytes = fyrd_arena_reserve(arena, store->room + FIGURE_SLACK, 1, BLOB_ALIGNMENT);
    store->scratch = FYRD_RESERVE(arena, uint8_t, largest);
    store->places = FYRD_PUSH(arena, uint32_t, pack->figure_count);
    store->unpacker = figure_unpacker_create(arena);
    return store->bytes && store->scratch && store->places && store->unpacker;
}

const struct figure *pack_unpack(const struct pack *pack, uint32_t graphic, uint32_t frame, int32_t level)
{
    static const struct figure nothing = {0};
    struct figure_store *store = pack->store;
    const struct stored_figure *stored = pack_stored(pack, graphic, frame, level);
    struct figure *figure = (struct figure *)(store->bytes + store->used);
    size_t size = sizeof *figure + stored->size;
    if (size > store->room - store->used || !figure_unpack(store->unpacker, stored, store->scratch, figure))
        return &nothing;
    store->places[pack_figure_number(pack, graphic, frame, level)] = (uint32_t)store->used;
    store->used += size;
    return figure;
}

void pack_trim(const struct pack *pack)
{
    struct figure_store *store = pack->store;
    // The file's pages are read once each, and need not stay.
    if (store->used - store->used_when_forgotten > store->keeps / 8) {
        mapping_forget(&pack->mapping);
        store->used_when_forgotten = store->used;
    }
    if (store->used <= store->keeps)
        return;
    memset(store->places, 0, pack->figure_count * sizeof *store->places);
    store->used = store->used_when_forgotten = FIGURE_SLACK;
}
