// Taking back a nav's guides, from rows that may have been forged.
#include "engine/nav/local.h"
#include "engine/nav/state.h"

enum {
    MOST_VERSION = INT32_MAX,
    BROADEST = 8 * FIXED_ONE,
    MARGIN = NAV_MAX_SIDE, // how far off the map a goal or a member may be
};

void nav_forget(struct nav *nav)
{
    struct guides *guides = &nav->guides;
    struct pages *pages = &guides->pages;
    memset(guides->extended, 0, (guides->capacity / 64 + 1) * sizeof *guides->extended);
    memset(guides->lanes, 0, sizeof guides->lanes);
    memset(pages->buckets, 0, sizeof *pages->buckets << (32 - pages->bucket_shift));
    guides->slots_used = guides->first_free = guides->unchecked = guides->next_to_check = 0;
    guides->cells_owed = guides->closing_key = 0;
    guides->any_extended = false;
    guides->counters = (struct nav_counters){0};
    pages->used = pages->first_free = pages->hand = 0;
}

static bool is_within(const struct nav *nav, struct nav_tile tile, int32_t margin)
{
    return tile.x >= -margin && tile.y >= -margin && tile.x < (int32_t)nav->bits.width + margin &&
           tile.y < (int32_t)nav->bits.height + margin;
}

static bool is_box_within(const struct nav *nav, struct nav_box box, int32_t margin)
{
    return !box_is_empty(box) && is_within(nav, box.low, margin) && is_within(nav, box.high, margin);
}

static bool import_versions(struct nav *nav, const struct nav_state *state)
{
    const uint32_t *next = state->chunk_versions;
    for (uint32_t layer = 0; layer < nav->layer_count; layer++) {
        struct mesh *mesh = &nav->meshes[layer];
        if (state->totals.versions[layer] > MOST_VERSION)
            return false;
        mesh->version = state->totals.versions[layer];
        for (uint32_t chunk = 0; chunk < mesh->chunk_count; chunk++)
            mesh->chunks[chunk].version = min_u32(*next++, mesh->version);
    }
    return true;
}

static bool is_guide_sound(const struct nav *nav, const struct guide *guide)
{
    struct nav_box none = box_empty();
    return guide->mover.layer < nav->layer_count && guide->mover.team < NAV_MAX_TEAMS && guide->lane < LANE_COUNT &&
           guide->version <= nav->meshes[guide->mover.layer].version && guide->front >= 0 &&
           guide->front <= (guide->is_field ? BROADEST : 0) && is_within(nav, nav_tile_at(guide->goal), MARGIN) &&
           is_within(nav, guide->from, MARGIN) && is_within(nav, guide->end, MARGIN) &&
           (memcmp(&guide->wanted, &none, sizeof none) == 0 || is_box_within(nav, guide->wanted, MARGIN)) &&
           (!guide->waiting || guide->lane == (guide->is_field ? LANE_FIELDS : LANE_ROUTES));
}

// Each list is walked for no more steps than it should have, and must end there: so it has no loop, and misses none.
static bool import_guides(struct nav *nav, const struct nav_state *state)
{
    struct guides *guides = &nav->guides;
    guides->slots_used = state->guide_count;
    for (uint32_t slot = 1; slot <= state->guide_count; slot++) {
        const struct guide *guide = &state->guides[slot - 1];
        bool extended = state->extended[slot - 1];
        if (guide->alive ? !is_guide_sound(nav, guide) || (extended && box_is_empty(guide->wanted))
                         : guide->waiting || guide->first_page || guide->leg_count || extended)
            return false;
        guides->slots[slot] = *guide;
        guides->counters.guides += guide->alive;
        guides->extended[slot / 64] |= (uint64_t)extended << slot % 64;
        guides->any_extended |= extended;
    }
    uint32_t slot = guides->first_free = state->totals.first_free_guide;
    for (uint32_t left = state->guide_count - guides->counters.guides; left > 0; left--) {
        if (slot - 1 >= state->guide_count || guides->slots[slot].alive)
            return false;
        slot = guides->slots[slot].next;
    }
    return slot == 0;
}

static bool import_lanes(struct guides *guides, const struct nav_state *state)
{
    uint32_t waiting = 0;
    for (uint32_t slot = 1; slot <= guides->slots_used; slot++)
        waiting += guides->slots[slot].waiting;
    for (uint32_t number = 0; number < LANE_COUNT; number++) {
        const struct nav_lane_state *lane = &state->lanes[number];
        uint32_t previous = 0;
        for (uint32_t slot = lane->first; slot; previous = slot, slot = guides->slots[slot].next) {
            if (slot > guides->slots_used || waiting-- == 0)
                return false;
            const struct guide *guide = &guides->slots[slot];
            if (!guide->waiting || guide->lane != number || guide->previous != previous)
                return false;
        }
        if (lane->last != previous || lane->restarts > MOST_DOUBLINGS || (lane->searching && !lane->first))
            return false;
        guides->lanes[number] = (struct lane){lane->first, lane->last, lane->searching, lane->restarts};
    }
    return waiting == 0;
}

static bool import_legs(const struct nav *nav, const struct nav_state *state, struct page *page, uint32_t mask,
                        uint32_t *next_leg)
{
    for (uint32_t i = 0; i < SHELF_SIZE; i++) {
        page->legs[i] = (struct leg){.from.x = NO_LEG};
        if (!(mask >> i & 1))
            continue;
        if (*next_leg == state->leg_count)
            return false;
        page->legs[i] = state->legs[(*next_leg)++];
        if (!is_within(nav, spot_tile(page->legs[i].from), 0) || !is_within(nav, spot_tile(page->legs[i].to), 0))
            return false;
    }
    return true;
}

static bool import_pages(struct nav *nav, const struct nav_state *state)
{
    struct pages *pages = &nav->guides.pages;
    uint32_t next_leg = 0, numbers = nav->meshes[0].chunk_count * CHUNK_TILES / SHELF_SIZE;
    pages->used = state->page_count;
    for (uint32_t index = 1; index <= state->page_count; index++) {
        const struct nav_page_state *row = &state->pages[index - 1];
        struct page *page = &pages->items[index];
        *page = (struct page){.guide = row->guide,
                              .number = row->number,
                              .next_of_guide = row->next,
                              .version = row->version,
                              .revision = row->revision};
        if (!row->guide)
            continue;
        if (row->number >= numbers || pages_find(pages, row->guide, row->number) ||
            !import_legs(nav, state, page, row->legs, &next_leg))
            return false;
        uint32_t *bucket = &pages->buckets[pages_bucket(pages, row->guide, row->number)];
        page->next_in_bucket = *bucket;
        *bucket = index;
    }
    return next_leg == state->leg_count;
}

// Every page is in the list of its guide, or in that of the free ones, which is guide 0's.
static bool are_pages_listed(const struct guides *guides)
{
    const struct pages *pages = &guides->pages;
    uint32_t left = pages->used;
    for (uint32_t slot = 0; slot <= guides->slots_used; slot++)
        for (uint32_t at = slot ? guides->slots[slot].first_page : pages->first_free; at;
             at = pages->items[at].next_of_guide)
            if (at > pages->used || pages->items[at].guide != slot || left-- == 0)
                return false;
    return left == 0;
}

static bool has_leg(const struct guides *guides, uint32_t slot, uint32_t number)
{
    const struct page *page = pages_find(&guides->pages, slot, number >> SHELF_BITS);
    return page && page->revision == guides->slots[slot].revision && page->legs[number % SHELF_SIZE].from.x != NO_LEG;
}

static bool are_routes_whole(const struct guides *guides)
{
    for (uint32_t slot = 1; slot <= guides->slots_used; slot++)
        for (uint32_t number = 0; number < guides->slots[slot].leg_count; number++)
            if (!has_leg(guides, slot, number))
                return false;
    return true;
}

static bool resume_route(struct nav *nav, const struct guide *guide, const struct nav_lane_state *lane)
{
    struct jump_search *search = &nav->guides.jump_search;
    if (!nav_connected(nav, guide->mover, lane->target.low, guide->end))
        return false;
    jump_search_start(search, &nav->jumps[guide->mover.layer], &nav->meshes[guide->mover.layer], guide->mover.team,
                      guide->end, lane->target.low);
    while (search->frontier.closings < lane->steps && !search->found)
        jump_search_run(search, 1);
    return !search->found;
}

static bool resume_field(struct nav *nav, const struct guide *guide, const struct nav_lane_state *lane)
{
    struct cell_search *search = &nav->guides.cell_search;
    if (!nav_is_open(nav, guide->mover, guide->end.x, guide->end.y) || !is_box_within(nav, lane->target, 0))
        return false;
    cell_search_start(search, &nav->meshes[guide->mover.layer], guide->mover.team, guide->end, lane->target);
    while (search->frontier.closings < lane->steps) {
        const struct visit *visit = cell_search_step(search);
        if (!visit || !has_leg(&nav->guides, lane->first, visit->cell))
            return false;
    }
    return true;
}

static bool resume_searches(struct nav *nav, const struct nav_state *state)
{
    for (uint32_t number = 0; number < LANE_COUNT; number++) {
        const struct lane *lane = &nav->guides.lanes[number];
        if (!lane_has_search(nav, lane))
            continue;
        const struct guide *guide = &nav->guides.slots[lane->first];
        if (!guide->has_end ||
            !(number == LANE_ROUTES ? resume_route : resume_field)(nav, guide, &state->lanes[number]))
            return false;
    }
    return true;
}

static bool import_totals(struct nav *nav, const struct nav_state *state)
{
    struct nav_state most = nav_state_limits(nav);
    const struct nav_totals *totals = &state->totals;
    struct guides *guides = &nav->guides;
    guides->counters = (struct nav_counters){.searches = totals->searches, .nodes = totals->nodes};
    guides->unchecked = totals->unchecked;
    guides->next_to_check = totals->next_to_check;
    guides->cells_owed = totals->cells_owed;
    guides->closing_key = totals->closing_key;
    guides->pages.first_free = totals->first_free_page;
    guides->pages.hand = totals->hand;
    return state->guide_count <= most.guide_count && state->page_count <= most.page_count &&
           state->chunk_count == most.chunk_count && totals->unchecked <= state->guide_count;
}

bool nav_import(struct nav *nav, const struct nav_state *state)
{
    nav_forget(nav);
    if (import_totals(nav, state) && import_versions(nav, state) && import_guides(nav, state) &&
        import_lanes(&nav->guides, state) && import_pages(nav, state) && are_pages_listed(&nav->guides) &&
        are_routes_whole(&nav->guides) && resume_searches(nav, state))
        return true;
    nav_forget(nav);
    return false;
}
