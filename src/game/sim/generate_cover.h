// The second half of every map generator: given where the water is, it adds shores, hills, woods and stone.
#ifndef FYRD_GAME_SIM_GENERATE_COVER_H
#define FYRD_GAME_SIM_GENERATE_COVER_H

#include "game/sim/generate_field.h"

// Shares are in thousandths of the map, before water, roads and starts take their part.
struct landscape {
    int32_t wood_share, wood_cell; // the cell is about the width of a wood, in tiles
    int32_t pine_share;
    int32_t rock_share;
    int32_t dirt_share;
    int32_t hill_share, hill_cell;
    int32_t hill_height; // of the higher tops
    int32_t beach;       // the mean width of sand, in sixteenths of a tile
    int32_t strays;      // lone trees, bushes and boulders, in ten-thousandths of the open land
};

// A map in the making. Every field has a value for each tile.
struct draft {
    struct map *map;
    int32_t side;
    bool is_settled;    // towns will be built on it
    int32_t spare_land; // tiles more of open land round each start
    struct random_stream random;
    int16_t *noise, *grain; // for any step to use
    uint8_t *clearing;      // the distance from the open land round the starts
    uint8_t *road;          // the distance from the middle of a road
    uint8_t *shore;         // the distance from water, once the cover is on
    uint32_t *queue;
};

// Within this distance of a road's middle, nothing bars the way.
enum { ROAD_CLEARANCE = DISTANCE_TILE * 7 / 4 };

// The map has only grass and water so far.
void cover_land(struct draft *draft, const struct landscape *landscape);

// Closes open tiles that cannot be walked to from `from`, so that nothing is ever placed or sent there. Unless
// `everywhere`, it takes only gaps in woods, and leaves glades and islets.
void cover_close_pockets(struct draft *draft, const struct tile *from, uint32_t count, bool everywhere);

#endif
