// Random maps. The same definition gives the same map everywhere.
#ifndef FYRD_GAME_SIM_GENERATE_H
#define FYRD_GAME_SIM_GENERATE_H

#include "game/sim/map.h"

// Round each start, the land is open for this many tiles, or for an eighth of the side if that is less.
enum { GENERATE_START_RADIUS = 10 };

struct generate_def {
    const char *name; // plains, forest, coastal...
    int32_t side;
    uint32_t players;
    uint64_t seed;
};

// Makes `map` in `arena`, with its starts. Returns false, with the reason in `error`, for an unknown name (the
// message lists the known ones) or if it does not fit.
bool generate_map(struct map *map, fyrd_arena *arena, const struct generate_def *def, fyrd_error *error);

// As generate_map, for a match with an economy: the land round the starts is level, and furnish_map has been over it.
// `teams` gives each seat's, or is NULL.
bool generate_settled_map(struct map *map, fyrd_arena *arena, const struct generate_def *def, const uint8_t *teams,
                          fyrd_error *error);

// The side of a settled map that suits so many players.
static inline int32_t generate_settled_side(uint32_t players)
{
    static const uint8_t sides[MAX_SEATS + 1] = {120, 120, 120, 144, 168, 184, 200, 210, 220};
    return sides[min_u32(players, MAX_SEATS)];
}

// The first row of open sea on a battlefield: from here to the last row, all is water.
static inline int32_t generate_battlefield_sea(int32_t side)
{
    return side - side / 8;
}

// The map of the stress battle: rolling land, at least 94% open, with copses, outcrops and ponds to go round, and a
// natural shore within the 6 rows before the sea. It has no starts.
bool generate_battlefield(struct map *map, fyrd_arena *arena, int32_t side, uint64_t seed, fyrd_error *error);

#endif
