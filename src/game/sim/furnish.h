// Makes bare land fit for a match with an economy: room for towns, and equal resources for every player.
#ifndef FYRD_GAME_SIM_FURNISH_H
#define FYRD_GAME_SIM_FURNISH_H

#include "game/sim/map.h"

// Nothing stands within this many tiles of a start, along either axis.
enum { FURNISH_YARD = 3 };

// What a painted map is given. Each includes those after it.
enum furnishing { FURNISH_ALL, FURNISH_STARTS, FURNISH_TREES };

struct furnish_def {
    uint32_t players;
    uint64_t seed;
    const uint8_t *teams; // of each seat, or NULL. The starts are dealt out so that allies are neighbours
    bool is_painted;      // its ground and heights stay as they are, and it has no starts yet
    bool has_objects;     // it is painted, and has its own trees and resources: it gets nothing but starts
    enum furnishing needs;
};

// How well it went. On cramped land every player goes without the same things.
struct furnish_report {
    bool is_joined;    // every start can be reached from every other, by land or over one sea
    bool has_staples;  // every player has some berries, gold, stone and sheep
    uint32_t left_out; // things for which not every player had room
    int32_t evenness;  // the least land that a player has, in hundredths of the most
};

// Takes its working memory from `arena`, and gives it back. `report` may be NULL. Returns false, with the reason in
// `error`, for lack of memory, or if a painted map has no room for the starts.
bool furnish_map(struct map *map, fyrd_arena *arena, const struct furnish_def *def, struct furnish_report *report,
                 fyrd_error *error);

#endif
