// Finding the best unit to act on, near another. Const, and safe on any thread.
#ifndef FYRD_GAME_SIM_SEARCH_H
#define FYRD_GAME_SIM_SEARCH_H

#include "game/sim/world.h"

// A building counts as a square with this much round it, so that one on the next tile's centre can always reach it.
enum { BUILDING_MARGIN = FIXED_ONE * 27 / 100 };

struct search {
    fyrd_entity seeker;
    const struct unit *unit;
    struct vec position;
    fixed reach;   // from the seeker's centre to the edge of what it can act on
    fixed sight;   // how far it would go for something out of reach; 0: not at all
    fixed least;   // likewise: it takes nothing nearer
    fixed splash;  // it takes no unit that has as many of the seeker's friends round it as enemies
    uint32_t salt; // changes which of those that are about equally near it prefers
    bool finds_ships;
    bool finds_walls; // and no other building
    bool scatters;    // prefers the near, but not so strictly that a whole rank picks the same one
};

enum { SCAN_LEADS = 5 };

// The first look of a search for enemy units, at the planes alone.
struct scan {
    struct tile_box box;
    uint64_t rows;              // a bit for each row of the box that has any
    uint32_t leads[SCAN_LEADS]; // cells that the search is likely to visit
};

// search_enemy_unit in steps, each of which fetches what the next will read. Take many searches through each in turn.
void search_fetch_planes(const struct world *world, const struct search *search, struct scan *scan);
void search_scan(const struct world *world, const struct search *search, struct scan *scan);
void search_fetch_bodies(const struct world *world, const struct scan *scan);
fyrd_entity search_scanned(const struct world *world, const struct search *search, const struct scan *scan);

// Each returns 0 if there is none.
fyrd_entity search_enemy_unit(const struct world *world, const struct search *search);
fyrd_entity search_enemy_building(const struct world *world, const struct search *search);
fyrd_entity search_wounded_friend(const struct world *world, const struct search *search);

// Whether a missile that lands at `position` would hurt as many of the team as of its enemies.
bool search_endangers_friends(const struct world *world, uint32_t team, struct vec position, fixed splash);

// The point short of `target` from which a unit at `from` has it comfortably within `reach`.
static inline struct vec approach_point(struct vec from, struct vec target, fixed reach)
{
    struct vec back = vec_sub(from, target);
    fixed distance = vec_length(back);
    return vec_add(target, vec_scale(vec_direction(back, distance), min_i32(reach - reach / 16, distance)));
}

#endif
