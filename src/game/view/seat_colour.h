// The players' colours.
#ifndef FYRD_GAME_VIEW_SEAT_COLOUR_H
#define FYRD_GAME_VIEW_SEAT_COLOUR_H

#include "game/sim/map.h"

#define NOBODYS_COLOUR 0xFFE0D8C4U

// Blue, red, green, yellow, cyan, purple, white and orange: each stands out from grass, and from the others. The second
// set stays apart for an eye that lacks red or green cones: blue, orange, black, yellow, sky, wine, white and mauve.
static inline const uint32_t *seat_colours(bool colour_blind)
{
    static const uint32_t colours[2][MAX_SEATS] = {
        {0xFF2C62F0, 0xFFE42820, 0xFF28D048, 0xFFF8DC28, 0xFF28D8E0, 0xFFB840D8, 0xFFE8E8EC, 0xFFF88418},
        {0xFF1848F0, 0xFFF07808, 0xFF141418, 0xFFFCF440, 0xFF70C8FF, 0xFFC42030, 0xFFF8F8F8, 0xFFB070A0}};
    return colours[colour_blind];
}

static inline uint32_t seat_colour_in(uint32_t seat, bool colour_blind)
{
    return seat_colours(colour_blind)[seat];
}

static inline uint32_t seat_colour(uint32_t seat)
{
    return seat_colour_in(seat, false);
}

#endif
