// A tick's share of searching: checks guides after edits, and serves those that wait.
#include "engine/nav/inspect.h"
#include "engine/nav/local.h"

enum {
    MOST_LOSSES = 6,                 // A route that keeps losing its members becomes a field.
    FIELD_MARGIN = 4,                // tiles round its members that a field also covers
    FIELD_FRINGE = 12 * LENGTH_TILE, // how much longer than theirs the ways that it takes in may be
    NODES_A_CELL = 4,                // A cell takes about this many times as long as a jump point.
};

static void become_field(struct guides *guides, uint32_t slot)
{
    guides_dequeue(guides, slot);
    pages_drop_all(guides, slot);
    guides->slots[slot].is_field = true;
}

static void queue_extended(struct guides *guides)
{
    for (uint32_t word = 0; word <= guides->slots_used / 64; word++) {
        for (; guides->extended[word]; guides->extended[word] &= guides->extended[word] - 1) {
            uint32_t slot = word * 64 + (uint32_t)__builtin_ctzll(guides->extended[word]);
            struct guide *guide = &guides->slots[slot];
            if (!guide->is_field && !guide->waiting) {
                if (guide->is_shared || box_side(guide->wanted) > 1 ||
                    (guide->leg_count > 0 && ++guide->losses > MOST_LOSSES))
                    become_field(guides, slot);
                guide->from = guide->wanted.low;
            }
            guides_enqueue(guides, slot);
        }
    }
    guides->any_extended = false;
}

// Mending ------------------------------------------------------------------------------------------------------------

// Only its member knows where a broken route should start again, so it is emptied, and the member finds itself lost.
static uint32_t check_route(struct nav *nav, uint32_t slot)
{
    struct guides *guides = &nav->guides;
    uint32_t cost = 0;
    for (uint32_t number = 0; number < guides->slots[slot].leg_count; number++) {
        const struct leg *leg = route_leg(guides, slot, number);
        cost += number % 2 + line_cost(leg->from, leg->to);
        if (!nav_sees(nav, guides->slots[slot].mover, leg->from, leg->to))
            pages_drop_all(guides, slot);
    }
    return cost;
}

// Whether a chunk that the field covers has been cut again. A leg may also pass through one that it does not cover.
static bool field_is_sound(const struct nav *nav, uint32_t slot, uint32_t *cost)
{
    const struct guides *guides = &nav->guides;
    const struct guide *guide = &guides->slots[slot];
    const struct mesh *mesh = &nav->meshes[guide->mover.layer];
    struct nav_box covered = box_empty();
    uint32_t pages = 0;
    for (uint32_t at = guide->first_page; at; at = guides->pages.items[at].next_of_guide, pages++) {
        int32_t chunk = (int32_t)(guides->pages.items[at].number % mesh->chunk_count);
        covered = box_add(covered, (struct nav_tile){chunk % mesh->chunks_across, chunk / mesh->chunks_across});
    }
    *cost += pages / 8;
    for (int32_t y = covered.low.y; y <= covered.high.y; y++)
        for (int32_t x = covered.low.x; x <= covered.high.x; x++)
            if (mesh->chunks[y * mesh->chunks_across + x].version > guide->version)
                return false;
    return true;
}

// Moves the guide's end to its goal, if that could not be reached and now can.
static bool goal_has_opened(struct nav *nav, uint32_t slot)
{
    struct guide *guide = &nav->guides.slots[slot];
    struct nav_tile goal = nav_tile_at(guide->goal);
    if (spot_equal(spot_of(goal), spot_of(guide->end)) || !nav_connected(nav, guide->mover, guide->end, goal))
        return false;
    guide->end = goal;
    return true;
}

static uint32_t check_guide(struct nav *nav, uint32_t slot)
{
    struct guides *guides = &nav->guides;
    struct guide *guide = &guides->slots[slot];
    uint32_t version = nav->meshes[guide->mover.layer].version, cost = 1;
    if (!guide->alive || guide->waiting || guide->version == version)
        return 0;
    if (goal_has_opened(nav, slot)) {
        pages_drop_all(guides, slot);
    } else if (!guide->is_field) {
        cost += check_route(nav, slot);
    } else if (!field_is_sound(nav, slot, &cost)) {
        guides_enqueue(guides, slot);
    }
    guide->version = version;
    return cost;
}

static uint32_t check_guides(struct nav *nav, uint32_t budget)
{
    struct guides *guides = &nav->guides;
    uint32_t spent = 0;
    for (; guides->unchecked > 0 && spent < budget; guides->unchecked--) {
        guides->next_to_check = guides->next_to_check % guides->slots_used + 1;
        spent += check_guide(nav, guides->next_to_check);
    }
    return spent;
}

// Searching ----------------------------------------------------------------------------------------------------------

struct census {
    uint32_t region, count;
};

static void count_cell(void *user, const struct nav_cell_view *cell)
{
    struct census *census = user;
    census->count += cell->region == census->region;
}

static void finish(struct guides *guides, uint32_t slot)
{
    pages_drop_old(guides, slot);
    if (!guides->slots[slot].is_field && !guides->slots[slot].is_shared)
        guides->slots[slot].wanted = box_empty();
    guides_dequeue(guides, slot);
}

static void begin_route(struct nav *nav, uint32_t slot, struct nav_tile from)
{
    struct guides *guides = &nav->guides;
    const struct guide *guide = &guides->slots[slot];
    if (nav_sees(nav, guide->mover, spot_of(from), spot_of(guide->end))) {
        route_write_line(guides, slot, from);
        finish(guides, slot);
    } else if (nav_connected(nav, guide->mover, from, guide->end)) {
        jump_search_start(&guides->jump_search, &nav->jumps[guide->mover.layer], &nav->meshes[guide->mover.layer],
                          guide->mover.team, guide->end, from);
    } else {
        finish(guides, slot);
    }
}

static uint32_t continue_route(struct nav *nav, uint32_t slot, uint32_t budget)
{
    uint32_t spent = jump_search_run(&nav->guides.jump_search, budget);
    if (nav->guides.jump_search.found) {
        spent += route_write(nav, slot);
        finish(&nav->guides, slot);
    }
    return spent;
}

static uint32_t begin_field(struct nav *nav, uint32_t slot)
{
    struct guides *guides = &nav->guides;
    const struct guide *guide = &guides->slots[slot];
    const struct mesh *mesh = &nav->meshes[guide->mover.layer];
    struct nav_box target = mesh_clip(mesh, box_grow(guide->wanted, FIELD_MARGIN));
    struct census census = {.region = nav_region(nav, guide->mover, guide->end)};
    nav_each_cell(nav, guide->mover, target, count_cell, &census);
    guides->cells_owed = census.count;
    if (guides->cells_owed == 0)
        finish(guides, slot);
    else
        cell_search_start(&guides->cell_search, mesh, guide->mover.team, guide->end, target);
    return guides->cells_owed / 16;
}

static uint32_t continue_field(struct nav *nav, uint32_t slot, uint32_t budget)
{
    struct guides *guides = &nav->guides;
    struct cell_search *search = &guides->cell_search;
    uint32_t spent = 0;
    while (spent < budget) {
        const struct visit *visit = cell_search_step(search);
        if (!visit || (guides->cells_owed == 0 && visit->key > guides->closing_key)) {
            finish(guides, slot);
            break;
        }
        spent += NODES_A_CELL + field_write(nav, slot, visit);
        if (cell_overlaps(&search->mesh->cells[visit->cell], search->target) && --guides->cells_owed == 0)
            guides->closing_key = visit->key + FIELD_FRINGE;
    }
    return spent;
}

// Starts the search of the first guide of the lane, or finishes the guide if it needs none.
static uint32_t begin(struct nav *nav, struct lane *lane)
{
    struct guide *guide = &nav->guides.slots[lane->first];
    nav->guides.counters.searches++;
    lane->searching = true;
    guide->version = nav->meshes[guide->mover.layer].version;
    guide->revision++;
    guide->leg_count = 0;
    struct nav_tile from = nav_nearest_open(nav, guide->mover, guide->from);
    if (!guide->has_end)
        guide->end = nav_nearest_reachable(nav, guide->mover, from, nav_tile_at(guide->goal));
    else if (goal_has_opened(nav, lane->first))
        pages_drop_all(&nav->guides, lane->first);
    guide->has_end = true;
    if (guide->is_field)
        return 1 + begin_field(nav, lane->first);
    begin_route(nav, lane->first, from);
    return 1 + line_cost(spot_of(from), spot_of(guide->end));
}

static uint32_t serve(struct nav *nav, struct lane *lane, uint32_t budget)
{
    uint32_t spent = 0;
    while (lane->first) {
        const struct guide *guide = &nav->guides.slots[lane->first];
        if (lane->searching && !lane_has_search(nav, lane)) {
            lane->searching = false;
            lane->restarts = min_u32(lane->restarts + 1, MOST_DOUBLINGS);
        }
        // From its second restart, a search gets twice as much each time, so that a run of edits cannot starve it.
        uint64_t allowed = (uint64_t)budget << (max_u32(lane->restarts, 1) - 1);
        if (spent >= allowed)
            break;
        uint32_t rest = allowed - spent > INT32_MAX ? INT32_MAX : (uint32_t)(allowed - spent);
        if (!lane->searching)
            spent += begin(nav, lane);
        else
            spent += guide->is_field ? continue_field(nav, lane->first, rest) : continue_route(nav, lane->first, rest);
    }
    return spent;
}

void nav_work(struct nav *nav, uint32_t node_budget)
{
    struct guides *guides = &nav->guides;
    if (guides->any_extended)
        queue_extended(guides);
    uint32_t spent = check_guides(nav, node_budget / 4 + 1);
    uint32_t rest = node_budget - min_u32(spent, node_budget), half = rest / 2 + 1;
    uint32_t searched = serve(nav, &guides->lanes[LANE_ROUTES], half);
    searched += serve(nav, &guides->lanes[LANE_FIELDS], max_u32(half, rest - min_u32(searched, rest)));
    if (searched < rest)
        searched += serve(nav, &guides->lanes[LANE_ROUTES], rest - searched);
    guides->counters.nodes += spent + searched;
}
