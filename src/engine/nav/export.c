// Writing out a nav's guides.
#include "engine/nav/local.h"
#include "engine/nav/state.h"

struct nav_state nav_state_limits(const struct nav *nav)
{
    return (struct nav_state){.guide_count = nav->guides.capacity,
                              .page_count = nav->guides.pages.capacity,
                              .leg_count = nav->guides.pages.capacity * SHELF_SIZE,
                              .chunk_count = nav->layer_count * nav->meshes[0].chunk_count};
}

bool nav_state_reserve(struct nav_state *state, fyrd_arena *arena)
{
    state->guides = FYRD_RESERVE(arena, struct guide, state->guide_count);
    state->extended = FYRD_RESERVE(arena, bool, state->guide_count);
    state->pages = FYRD_RESERVE(arena, struct nav_page_state, state->page_count);
    state->legs = FYRD_RESERVE(arena, struct leg, state->leg_count);
    state->chunk_versions = FYRD_RESERVE(arena, uint32_t, state->chunk_count);
    return state->guides && state->extended && state->pages && state->legs && state->chunk_versions;
}

static void export_guides(const struct guides *guides, struct nav_state *state)
{
    state->guide_count = guides->slots_used;
    for (uint32_t slot = 1; slot <= guides->slots_used; slot++) {
        const struct guide *guide = &guides->slots[slot];
        state->guides[slot - 1] =
            guide->alive ? *guide : (struct guide){.generation = guide->generation, .next = guide->next};
        state->extended[slot - 1] = guides->extended[slot / 64] >> slot % 64 & 1;
    }
}

static void export_pages(const struct guides *guides, struct nav_state *state)
{
    const struct pages *pages = &guides->pages;
    state->page_count = pages->used;
    state->leg_count = 0;
    for (uint32_t index = 1; index <= pages->used; index++)
        state->pages[index - 1] = (struct nav_page_state){.guide = 1};
    for (uint32_t index = pages->first_free; index; index = pages->items[index].next_of_guide)
        state->pages[index - 1] = (struct nav_page_state){.next = pages->items[index].next_of_guide};
    for (uint32_t index = 1; index <= pages->used; index++) {
        const struct page *page = &pages->items[index];
        struct nav_page_state *row = &state->pages[index - 1];
        if (!row->guide)
            continue;
        *row = (struct nav_page_state){page->guide, page->number, page->next_of_guide, 0, page->revision, 0};
        row->version = guides->slots[page->guide].is_field ? page->version : 0;
        for (uint32_t i = 0; i < SHELF_SIZE; i++) {
            if (page->legs[i].from.x != NO_LEG) {
                row->legs |= (uint16_t)(1U << i);
                state->legs[state->leg_count++] = page->legs[i];
            }
        }
    }
}

static struct nav_lane_state export_lane(const struct nav *nav, uint32_t number)
{
    const struct guides *guides = &nav->guides;
    const struct lane *lane = &guides->lanes[number];
    struct nav_lane_state state = {
        .first = lane->first, .last = lane->last, .restarts = lane->restarts, .searching = lane->searching};
    if (!lane_has_search(nav, lane))
        return state;
    const struct jump_search *route = &guides->jump_search;
    state.steps = number == LANE_ROUTES ? route->frontier.closings : guides->cell_search.frontier.closings;
    state.target = number == LANE_ROUTES ? (struct nav_box){route->goal, route->goal} : guides->cell_search.target;
    return state;
}

void nav_export(const struct nav *nav, struct nav_state *state)
{
    const struct guides *guides = &nav->guides;
    state->totals = (struct nav_totals){.searches = guides->counters.searches,
                                        .nodes = guides->counters.nodes,
                                        .first_free_guide = guides->first_free,
                                        .unchecked = guides->unchecked,
                                        .next_to_check = guides->next_to_check,
                                        .first_free_page = guides->pages.first_free,
                                        .hand = guides->pages.hand,
                                        .cells_owed = guides->cells_owed,
                                        .closing_key = guides->closing_key};
    state->chunk_count = 0;
    for (uint32_t layer = 0; layer < nav->layer_count; layer++) {
        const struct mesh *mesh = &nav->meshes[layer];
        state->totals.versions[layer] = mesh->version;
        for (uint32_t chunk = 0; chunk < mesh->chunk_count; chunk++)
            state->chunk_versions[state->chunk_count++] = mesh->chunks[chunk].version;
    }
    for (uint32_t lane = 0; lane < LANE_COUNT; lane++)
        state->lanes[lane] = export_lane(nav, lane);
    export_guides(guides, state);
    export_pages(guides, state);
}
