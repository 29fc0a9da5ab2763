// What a nav knows beyond its map, as plain rows, so that a saved match goes on exactly as it would have.
//
// A search that is under way is kept as where it began and how many steps it has taken, and is taken that far again.
#ifndef FYRD_ENGINE_NAV_STATE_H
#define FYRD_ENGINE_NAV_STATE_H

#include "engine/nav/guides.h"

struct nav_lane_state {
    uint32_t first, last, restarts, steps;
    struct nav_box target; // a field's. A route's search is toward `low`
    bool searching;
};

struct nav_page_state {
    uint32_t guide; // 0: it is free
    uint32_t number, next, version, revision;
    uint16_t legs; // a bit for each that it has. They are the next rows of `nav_state.legs`
};

struct nav_totals {
    uint64_t searches, nodes;
    uint32_t versions[NAV_MAX_LAYERS];
    uint32_t first_free_guide, unchecked, next_to_check;
    uint32_t first_free_page, hand;
    uint32_t cells_owed, closing_key;
};

struct nav_state {
    struct nav_totals totals;
    struct nav_lane_state lanes[LANE_COUNT];
    struct guide *guides; // by slot, from 1 on; likewise the next two
    bool *extended;
    struct nav_page_state *pages;
    struct leg *legs;
    uint32_t *chunk_versions; // layer by layer
    uint32_t guide_count, page_count, leg_count, chunk_count;
};

// Only the counts, at the most that they can be.
struct nav_state nav_state_limits(const struct nav *nav);

// Reserves rows for the counts that `state` has. Returns false if they do not fit.
bool nav_state_reserve(struct nav_state *state, fyrd_arena *arena);

// Fills a state that was reserved at the limits.
void nav_export(const struct nav *nav, struct nav_state *state);

// For a nav whose map is that of the export. Nothing in `state` is trusted: if it is not sound, the nav is left with no
// guides, and the result is false.
bool nav_import(struct nav *nav, const struct nav_state *state);

// Drops every guide, as if none had ever been asked for.
void nav_forget(struct nav *nav);

// Each tile's ground and teams, as nav_edit left them. After writing to either, call nav_refresh.
uint8_t *nav_ground(struct nav *nav);
uint8_t *nav_teams(struct nav *nav);

// For many edits at once: until nav_refresh, they are only noted, and nothing else may be asked of the nav.
void nav_hold(struct nav *nav);
void nav_refresh(struct nav *nav);

#endif
