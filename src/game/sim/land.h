// The one door to a match's map, generated or painted.
#ifndef FYRD_GAME_SIM_LAND_H
#define FYRD_GAME_SIM_LAND_H

#include "game/sim/furnish.h"
#include "game/sim/setup.h"

struct land_def {
    const char *name;     // a kind of generated map, or a PNG file
    const char *beside;   // the scenario that names it, from whose folder a relative path then starts; or NULL
    int32_t side;         // that was asked for, or 0
    int32_t usual_side;   // of a generated map, where none was
    uint32_t players;     // 0: as many as a painted map has starts, or else 2
    const uint8_t *teams; // of each seat, or NULL
    enum furnishing needs;
};

// Whether the name is a file's.
bool land_is_painted(const char *name);

// Makes `setup->map`, from the set-up's seed and sources. Returns the number of players, or 0 after reporting an error,
// at `asker` unless that is NULL.
uint32_t land_make(struct setup *setup, struct data_reader *reader, const struct data_node *asker,
                   const struct land_def *def);

#endif
