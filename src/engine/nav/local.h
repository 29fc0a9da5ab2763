// What a nav holds.
#ifndef FYRD_ENGINE_NAV_LOCAL_H
#define FYRD_ENGINE_NAV_LOCAL_H

#include "engine/nav/guides.h"

struct nav {
    struct nav_open_bits bits;
    struct nav_layer_def layers[NAV_MAX_LAYERS];
    struct mesh meshes[NAV_MAX_LAYERS];
    struct jumps jumps[NAV_MAX_LAYERS];
    uint32_t layer_count;
    uint8_t *ground;
    uint8_t *gates; // Each tile's teams, as given to nav_edit. Untouched until `has_gates`.
    bool has_gates;
    bool is_held; // Edits wait for nav_refresh.
    struct guides guides;
};

static inline bool nav_sees(const struct nav *nav, struct nav_mover mover, struct spot from, struct spot to)
{
    return nav_line_clear(nav, mover, spot_centre(from), spot_centre(to));
}

// Whether a search is under way that no edit has spoiled.
static inline bool lane_has_search(const struct nav *nav, const struct lane *lane)
{
    const struct guide *guide = &nav->guides.slots[lane->first];
    return lane->searching && guide->version == nav->meshes[guide->mover.layer].version;
}

// A line costs as much as a node for about this many rows.
static inline uint32_t line_cost(struct spot from, struct spot to)
{
    return (uint32_t)abs_i32(from.y - to.y) / 32;
}

// `tile` itself if it is open, or if no tile is.
struct nav_tile nav_nearest_open(const struct nav *nav, struct nav_mover mover, struct nav_tile tile);

#endif
