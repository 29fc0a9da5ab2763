// What each team sees now, and has seen.
#ifndef FYRD_GAME_SIM_VISION_H
#define FYRD_GAME_SIM_VISION_H

#include "engine/core/shared_count.h"
#include "game/sim/components.h"
#include "game/sim/map.h"
#include "game/sim/rules.h"

enum visibility { UNEXPLORED, REMEMBERED, VISIBLE };

struct world;

struct shift {
    struct sight was, now;
};

struct vision {
    uint32_t *watchers[MAX_SEATS]; // by team, at map_index: how many units see the tile. NULL for an unused team
    uint64_t *seen[MAX_SEATS]; // likewise a bit for each count that is not 0, which is far less to keep in the cache
    uint8_t *explored;         // at map_index: a bit for each team
    uint8_t half_width[MAX_SIGHT + 1][MAX_SIGHT + 1]; // of a disc, by its radius and the distance from its middle row
    struct shift *shifts; // discs that have followed their units, and whose counts have yet to
    struct shared_count shift_count;
};

// `teams` has a bit for each team in the match.
bool vision_init(struct vision *vision, fyrd_arena *arena, const struct map *map, uint32_t teams, bool explored,
                 uint32_t unit_capacity);

// For a load: nothing is watched, and what has been explored stays so.
void vision_forget(struct vision *vision, const struct map *map);

static inline struct sight vision_disc(struct vec position, int32_t radius, uint8_t team)
{
    return (struct sight){.x = (int16_t)fixed_floor(position.x),
                          .y = (int16_t)fixed_floor(position.y),
                          .radius = (uint8_t)clamp_i32(radius, 1, MAX_SIGHT),
                          .team = team};
}

// Moves a unit's disc from `*sight` to `now`. A radius of 0 is no disc.
void vision_move(struct vision *vision, const struct map *map, struct sight *sight, struct sight now);

// For a unit that has stepped into another tile. Safe on any thread, once a tick. The counts change in vision_tick.
void vision_follow(struct world *world, struct sight *sight, struct vec position);

static inline bool vision_sees(const struct vision *vision, uint32_t team, uint32_t map_index)
{
    return vision->seen[team][map_index / 64] >> map_index % 64 & 1;
}

// Whether the team sees any of the 64 tiles from `map_index` on.
static inline bool vision_sees_any_of_64(const struct vision *vision, uint32_t team, uint32_t map_index)
{
    const uint64_t *seen = vision->seen[team] + map_index / 64;
    return (seen[0] >> map_index % 64 | seen[1] << 1 << (63 - map_index % 64)) != 0;
}

static inline enum visibility vision_at(const struct vision *vision, uint32_t team, uint32_t map_index)
{
    if (vision_sees(vision, team, map_index))
        return VISIBLE;
    return vision->explored[map_index] >> team & 1 ? REMEMBERED : UNEXPLORED;
}

#endif
