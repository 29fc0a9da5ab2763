// The whole state of a match, in memory: taking it, putting it back, and saying where two differ.
//
// Nothing here allocates but store_create and snapshot_reserve. All of it is for use between ticks.
#ifndef FYRD_GAME_STORE_SNAPSHOT_H
#define FYRD_GAME_STORE_SNAPSHOT_H

#include "game/ai/ai.h"
#include "game/store/tables.h"

enum { TITLE_SIZE = 64 };

// What a match needs in order to be stored. One thread at a time.
struct store;

// `title` is what lists of saves call the match, such as its map's name. Returns NULL, with the reason in `error`.
struct store *store_create(fyrd_arena *arena, struct world *world, struct ai *ai, const char *title, fyrd_error *error);

// Where the camera will start when a snapshot from now on is loaded.
void store_set_look(struct store *store, struct vec look);

// Whose match it is, among several humans. `seat` is plus one, and 0 is nobody's in particular.
void store_set_seat(struct store *store, uint32_t seat);
uint32_t store_seat(const struct store *store);

// Of the text of the rules, mods and scenario. Line ends play no part.
uint64_t rules_hash(const struct setup *setup);

// Its three parts are tables. The durable part depends on the state alone: not on threads, rows or the ECS's layout.
struct snapshot {
    struct bytes about, durable, resume; // `resume` may be emptied, to play on without it
    uint32_t tick;
    uint8_t *room;
    size_t capacity;
    struct loose_rows *loose; // from snapshot_begin to snapshot_finish
};

// Room for the match at its largest, which costs RAM only as far as it is filled.
bool snapshot_reserve(struct snapshot *snapshot, const struct store *store, fyrd_arena *arena, fyrd_error *error);

bool snapshot_take(struct store *store, struct snapshot *snapshot, fyrd_error *error);

// The same in two halves, so that a frame waits for less than half of it. Unless the first fails, the second must
// follow before the snapshot is used. It is safe on another thread while the match goes on.
bool snapshot_begin(struct store *store, struct snapshot *snapshot, fyrd_error *error);
void snapshot_finish(struct store *store, struct snapshot *snapshot);

// Replaces the state of the store's world and computer players. The snapshot may be of any match with the same set-up,
// and nothing in it is trusted. After a failure the world must not be used until another has been restored.
bool snapshot_restore(struct store *store, const struct snapshot *snapshot, fyrd_error *error);

struct difference {
    fyrd_entity entity; // or 0, if it is in something else, such as a player or the map
    char table[128];    // the component, or that something
    char field[128];
    char text[512]; // one line that says all of it, with both values
};

// Returns false if they are the same. Otherwise it gives the entity of the lowest index that differs, or if none does,
// the first other thing. The computer players' minds are left out.
bool snapshot_compare(const struct snapshot *ours, const struct snapshot *theirs, struct difference *difference);

#endif
