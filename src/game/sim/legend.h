// What each colour of a painted map means.
#ifndef FYRD_GAME_SIM_LEGEND_H
#define FYRD_GAME_SIM_LEGEND_H

#include "game/sim/map.h"

enum map_layer { MAP_GROUND, MAP_HEIGHT, MAP_OBJECTS, MAP_LAYERS };

// In the layer of objects, after the scenery: this is the first seat's start.
enum { LEGEND_START = 64 };

struct legend_entry {
    uint32_t colour; // 0xRRGGBB
    uint8_t value;   // the ground, the elevation, or the scenery
};

// A transparent pixel counts as the first entry.
struct legend {
    const char *name; // of the layer, as its file has it
    const struct legend_entry *entries;
    uint32_t count;
};

extern const struct legend legends[MAP_LAYERS];

// Of the entry with that value, or else of the first.
uint32_t legend_colour(enum map_layer layer, uint8_t value);

// How well a picture fits the legend.
struct legend_fit {
    uint64_t misfit; // the sum of each pixel's distance from its entry
    uint32_t strays; // pixels that are like no entry, nor a blend of two
    uint32_t first_stray;
};

// Gives each of `count` colours the value of the nearest entry. A picture that is all grey goes by brightness, in which
// the entries differ too.
struct legend_fit legend_match(enum map_layer layer, const uint32_t *colours, uint32_t count, uint8_t *values);

#endif
