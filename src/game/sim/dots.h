// A dot is a body in 16 bits, so that eight can be tested at once and all of them stay in the cache. From the top: its
// x in 32nds of a tile, modulo 8 tiles; its y likewise, modulo one; and its radius in eighths. Each is rounded down.
#ifndef FYRD_GAME_SIM_DOTS_H
#define FYRD_GAME_SIM_DOTS_H

#include <string.h>

#include "engine/core/fixed.h"

enum { DOT_SHIFT = FIXED_BITS - 5, DOT_X_PLACE = 8, DOT_RADIUS_BITS = 3, DOT_LANES = 8 };

static inline uint16_t dot_of(struct vec position, uint16_t radius)
{
    return (uint16_t)((uint32_t)position.x >> DOT_SHIFT << DOT_X_PLACE |
                      (uint32_t)(uint16_t)position.y >> DOT_SHIFT << DOT_RADIUS_BITS |
                      (uint32_t)radius >> (FIXED_BITS - DOT_RADIUS_BITS));
}

typedef int16_t dot_lanes __attribute__((vector_size(DOT_LANES * sizeof(int16_t))));
typedef uint16_t dot_bits __attribute__((vector_size(sizeof(dot_lanes))));
typedef int8_t dot_flags __attribute__((vector_size(DOT_LANES)));

// Passes every dot whose edge is within some reach of a point, and a few more. They must be within 3 tiles of it.
struct sieve {
    dot_bits x;      // where a dot has it
    dot_lanes reach; // these two are in 32nds of a tile
    int32_t y;
};

static inline struct sieve sieve_round(struct vec point, fixed reach)
{
    // Rounding takes up to one from the reach, four from a radius, and the root of two from a distance. The last is
    // made up for by one here, and by a half in `sift`.
    enum { SLACK = 1 + 4 + 1 };
    return (struct sieve){.x = (dot_bits){0} + dot_of((struct vec){point.x, 0}, 0),
                          .reach = (dot_lanes){0} + (int16_t)((reach >> DOT_SHIFT) + SLACK),
                          .y = point.y >> DOT_SHIFT};
}

// Reads DOT_LANES dots, of which the first `count` are in the `row` of tiles. Returns a byte for each: 1 if it passes.
static inline uint64_t sift(const struct sieve *sieve, const uint16_t *dots, uint32_t count, int32_t row)
{
    dot_bits all;
    memcpy(&all, dots, sizeof all);
    dot_lanes across = (dot_lanes)(all - sieve->x) >> DOT_X_PLACE;
    dot_lanes down = (dot_lanes)(all >> DOT_RADIUS_BITS & 31) + (int16_t)(row * 32 - sieve->y);
    dot_lanes most = (dot_lanes)(all & 7) * 4 + sieve->reach;
    dot_lanes counts = (dot_lanes){0, 1, 2, 3, 4, 5, 6, 7} < (int16_t)count;
    dot_lanes passes = (across * across + down * down <= most * (most + 1)) & counts;
    return (uint64_t) __builtin_convertvector(passes, dot_flags) & 0x0101010101010101;
}

// The dot that a bit of such a result is about.
static inline uint32_t sifted_lane(uint32_t bit)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? bit / 8 : DOT_LANES - 1 - bit / 8;
}

#endif
