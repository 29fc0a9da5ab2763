// What the files of the store share.
#ifndef FYRD_GAME_STORE_LOCAL_H
#define FYRD_GAME_STORE_LOCAL_H

#include <stdatomic.h>

#include "engine/nav/state.h"
#include "game/store/container.h"
#include "game/store/loader.h"
#include "game/store/snapshot.h"

enum { MESSAGE_SIZE = 1024 };

// The limits of a part, unpacked.
enum { MOST_BASE_BYTES = 32 << 20, MOST_ABOUT_BYTES = 16 << 10, MOST_CHAT_BYTES = 32 << 10, MOST_JOURNAL_TICKS = 4096 };

struct store {
    struct world *world;
    struct ai *ai;
    struct domains domains;
    const struct migration *migrations;
    uint32_t simulation; // the version whose resume parts it writes and uses
    char title[TITLE_SIZE];
    struct vec look;
    uint32_t seat;     // as in struct about
    struct bytes base; // the whole part, packed
    size_t snapshot_bound;
    fyrd_arena *scratch;     // empty between calls
    fyrd_arena *loose_arena; // for one snapshot at a time, from snapshot_begin to snapshot_finish
    atomic_bool is_loose_arena_taken;
    struct loose_rows **leaves_loose; // while that one is being begun
    struct unpacker *unpacker;
    struct nav_state routes;
    char (*messages)[MESSAGE_SIZE]; // the texts of those that were loaded, by their place in the log
};

// A piece of the state that needs more than a block. `bound` gives the most bytes that it writes, and takes of the
// scratch.
struct keeper {
    size_t (*bound)(const struct store *store);
    void (*write)(struct store *store, struct table_writer *writer);
    bool (*load)(struct store *store, struct loader *loader);
};

extern const struct keeper entities_keeper, effects_keeper, deaths_keeper, values_keeper, messages_keeper,
    routes_keeper;

// Room for several of the fullest ticks.
static inline size_t journal_bound(const struct store *store)
{
    return 4 * journal_tick_capacity(store->world->unit_capacity) + (1 << 20);
}

static inline size_t save_bound(const struct store *store)
{
    return store->base.size + part_bound(store->snapshot_bound) + MOST_ABOUT_BYTES;
}

// base.c: the text of the rules, and the set-up.
size_t base_bound(const struct setup *setup, const struct domains *domains);
void base_write(struct table_writer *writer, const struct setup *setup, const struct domains *domains);
struct setup *base_load(fyrd_arena *arena, struct bytes base, const struct setup_def *def, fyrd_error *error);

// about.c
void about_write(const struct store *store, struct table_writer *writer);

// Copies as much as fits, whole characters only, with a space for each that is not text.
void text_keep(char *out, size_t capacity, const char *text);

#endif
