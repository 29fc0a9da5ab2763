// Sending units into a hold, the town bell, and going back to work. One thread at a time.
#ifndef FYRD_GAME_SIM_SHELTER_H
#define FYRD_GAME_SIM_SHELTER_H

#include "game/sim/chores.h"

// Workers who are sent into a building take a note of their work.
enum refusal shelter_assign(struct world *world, fyrd_entity host, const fyrd_entity *units, uint32_t count,
                            bool queued);

// A worker with a note comes out and takes up its work again, unless it has been told something else since.
void shelter_recall(struct world *world, fyrd_entity worker);

struct bell {
    const fyrd_entity *centres; // where it is heard
    uint32_t centre_count;
    uint8_t seat;
};

// Each worker who hears it runs to the nearest building that has a place for it.
enum refusal bell_ring(struct world *world, const struct bell *bell);

// All the seat's workers who took shelter go back, wherever they are.
enum refusal bell_recall(struct world *world, uint8_t seat);

#endif
