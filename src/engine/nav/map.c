// Making a nav, and turning its ground into each layer's open bits.
#include <string.h>

#include "engine/core/error.h"
#include "engine/nav/local.h"
#include "engine/nav/state.h"

static uint32_t teams_on(const struct nav *nav, uint8_t ground, int32_t x, int32_t y)
{
    if ((uint32_t)x >= nav->bits.width || (uint32_t)y >= nav->bits.height)
        return 0;
    size_t index = (size_t)y * nav->bits.width + (size_t)x;
    if (!(nav->ground[index] & ground))
        return 0;
    return nav->has_gates && nav->gates[index] ? nav->gates[index] : EVERY_TEAM;
}

static uint32_t teams_on_square(const struct nav *nav, uint8_t ground, int32_t left, int32_t top, int32_t size)
{
    uint32_t teams = EVERY_TEAM;
    for (int32_t y = top; y < top + size; y++)
        for (int32_t x = left; x < left + size; x++)
            teams &= teams_on(nav, ground, x, y);
    return teams;
}

// The teams to which a tile is open.
static uint32_t teams_with_clearance(const struct nav *nav, struct nav_layer_def layer, int32_t x, int32_t y)
{
    uint32_t most = teams_on(nav, layer.ground, x, y);
    if (most == 0 || layer.clearance <= 1)
        return most;
    if (layer.clearance == 3)
        return teams_on_square(nav, layer.ground, x - 1, y - 1, 3);
    uint32_t teams = 0;
    for (int32_t corner = 0; corner < 4 && teams != most; corner++)
        teams |= teams_on_square(nav, layer.ground, x - corner % 2, y - corner / 2, 2);
    return teams;
}

static void give_teams_their_own_views(struct nav *nav, uint32_t layer)
{
    struct mesh *mesh = &nav->meshes[layer];
    for (uint32_t team = 1; team < NAV_MAX_TEAMS; team++) {
        memcpy(mesh->open[team], mesh->open[0],
               (size_t)mesh->chunks_down * CHUNK_SIDE * mesh->row_words * sizeof(uint64_t));
        nav->bits.rows[layer][team] = mesh->open[team];
    }
    mesh->gated = true;
    mesh_label(mesh);
}

static void refresh_layer(struct nav *nav, uint32_t layer, struct nav_box box)
{
    struct mesh *mesh = &nav->meshes[layer];
    box = mesh_clip(mesh, box_grow(box, nav->layers[layer].clearance > 1));
    struct nav_box changed = box_empty();
    for (int32_t y = box.low.y; y <= box.high.y; y++) {
        for (int32_t x = box.low.x; x <= box.high.x; x++) {
            uint32_t teams = teams_with_clearance(nav, nav->layers[layer], x, y);
            if (!mesh->gated && teams != 0 && teams != EVERY_TEAM)
                give_teams_their_own_views(nav, layer);
            for (uint32_t view = 0; view < mesh_view_count(mesh); view++) {
                uint64_t *word = &mesh->open[view][(size_t)y * mesh->row_words + (size_t)x / 64];
                if ((*word >> (x & 63) ^ teams >> view) & 1) {
                    *word ^= 1ULL << (x & 63);
                    changed = box_add(changed, (struct nav_tile){x, y});
                }
            }
        }
    }
    if (!box_is_empty(changed)) {
        mesh_repair(mesh, changed);
        jumps_repair(&nav->jumps[layer], mesh, changed);
        nav->guides.unchecked = nav->guides.slots_used;
    }
}

uint8_t *nav_ground(struct nav *nav)
{
    return nav->ground;
}

uint8_t *nav_teams(struct nav *nav)
{
    if (!nav->has_gates)
        memset(nav->gates, 0, (size_t)nav->bits.width * nav->bits.height);
    nav->has_gates = true;
    return nav->gates;
}

void nav_hold(struct nav *nav)
{
    nav->is_held = true;
}

void nav_refresh(struct nav *nav)
{
    nav->is_held = false;
    for (uint32_t layer = 0; layer < nav->layer_count; layer++)
        refresh_layer(nav, layer, (struct nav_box){{0, 0}, {NAV_MAX_SIDE, NAV_MAX_SIDE}});
}

void nav_edit(struct nav *nav, struct nav_box box, uint8_t ground, uint8_t teams)
{
    box = mesh_clip(&nav->meshes[0], box);
    if (box_is_empty(box))
        return;
    if (teams != 0)
        nav_teams(nav);
    size_t width = (size_t)box.high.x - (size_t)box.low.x + 1;
    for (int32_t y = box.low.y; y <= box.high.y; y++) {
        size_t first = (size_t)y * nav->bits.width + (size_t)box.low.x;
        memset(&nav->ground[first], ground, width);
        if (nav->has_gates)
            memset(&nav->gates[first], teams, width);
    }
    for (uint32_t layer = 0; layer < nav->layer_count && !nav->is_held; layer++)
        refresh_layer(nav, layer, box);
}

static bool check_def(const struct nav_def *def, fyrd_error *error)
{
    if (def->width < 1 || def->height < 1 || def->width > NAV_MAX_SIDE || def->height > NAV_MAX_SIDE)
        return error_set(error, FYRD_ERROR_LIMIT, "a map of %d by %d tiles cannot be routed: a side is 1 to %d",
                         def->width, def->height, NAV_MAX_SIDE);
    if (def->layer_count < 1 || def->layer_count > NAV_MAX_LAYERS)
        return error_set(error, FYRD_ERROR_LIMIT, "routes need 1 to %d layers, not %u", NAV_MAX_LAYERS,
                         def->layer_count);
    for (uint32_t layer = 0; layer < def->layer_count; layer++)
        if (def->layers[layer].clearance > 3)
            return error_set(error, FYRD_ERROR_LIMIT, "layer %u has a clearance of %d; the most is 3", layer,
                             def->layers[layer].clearance);
    if (def->max_guides > NAV_MAX_GUIDES)
        return error_set(error, FYRD_ERROR_LIMIT, "%u guides are too many; the most is %d", def->max_guides,
                         NAV_MAX_GUIDES);
    return true;
}

static bool reserve(struct nav *nav, const struct nav_def *def)
{
    for (uint32_t layer = 0; layer < def->layer_count; layer++)
        if (!mesh_init(&nav->meshes[layer], def->arena, def->width, def->height) ||
            !jumps_init(&nav->jumps[layer], def->arena, def->width, def->height))
            return false;
    size_t tiles = (size_t)def->width * (size_t)def->height;
    nav->ground = FYRD_PUSH(def->arena, uint8_t, tiles);
    nav->gates = FYRD_RESERVE(def->arena, uint8_t, tiles);
    return nav->ground && nav->gates &&
           guides_init(&nav->guides, def->arena, def->max_guides ? def->max_guides : 4096,
                       nav->meshes[0].chunk_count * CHUNK_TILES, &nav->jumps[0]);
}

struct nav *nav_create(const struct nav_def *def, fyrd_error *error)
{
    if (!check_def(def, error))
        return NULL;
    fyrd_mark start = fyrd_arena_mark(def->arena);
    struct nav *nav = FYRD_PUSH(def->arena, struct nav, 1);
    if (!nav || !reserve(nav, def)) {
        fyrd_arena_rewind(def->arena, start);
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory for the routes of a map of %d by %d tiles", def->width,
                    def->height);
        return NULL;
    }
    nav->bits.width = (uint32_t)def->width;
    nav->bits.height = (uint32_t)def->height;
    nav->bits.row_words = nav->meshes[0].row_words;
    nav->layer_count = def->layer_count;
    if (def->ground)
        memcpy(nav->ground, def->ground, (size_t)def->width * (size_t)def->height);
    for (uint32_t layer = 0; layer < def->layer_count; layer++) {
        nav->layers[layer] = def->layers[layer];
        for (uint32_t team = 0; team < NAV_MAX_TEAMS; team++)
            nav->bits.rows[layer][team] = nav->meshes[layer].open[0];
    }
    nav_refresh(nav);
    return nav;
}
