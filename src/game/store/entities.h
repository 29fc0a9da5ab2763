// Storing the entities. Rows are in the order of their indices, so the bytes do not depend on how the ECS keeps them.
//
//     entities      a row for each index that has been used: its generation, and whether it is alive and disabled
//     has.NAME      likewise: whether it has that component. Left out if none has
//     entity.NAME   a row for each that has
#ifndef FYRD_GAME_STORE_ENTITIES_H
#define FYRD_GAME_STORE_ENTITIES_H

#include "game/store/local.h"

struct slot {
    uint32_t generation;
    bool alive, disabled;
};

// The table `entities`, over so many slots.
struct block slots_block(struct slot *slots, uint32_t count);

bool entities_load(struct store *store, struct loader *loader);

// Components that have been copied as the ECS keeps them, and have yet to be written. That needs nothing of the world.
struct loose_rows;

size_t loose_rows_bound(const struct store *store);
void loose_rows_write(struct loose_rows *loose);

#endif
