// Storing the route finder's guides, for the resume part. It checks them itself.
#include "game/store/local.h"

#define FIELD(owner, member, type) FYRD_FIELD(struct owner, member, FYRD_##type, NULL)

static const fyrd_field totals_fields[] = {
    FIELD(nav_totals, searches, U64),         FIELD(nav_totals, nodes, U64),     FIELD(nav_totals, versions, U32),
    FIELD(nav_totals, first_free_guide, U32), FIELD(nav_totals, unchecked, U32), FIELD(nav_totals, next_to_check, U32),
    FIELD(nav_totals, first_free_page, U32),  FIELD(nav_totals, hand, U32),      FIELD(nav_totals, cells_owed, U32),
    FIELD(nav_totals, closing_key, U32),
};

static const fyrd_field lane_fields[] = {
    FIELD(nav_lane_state, first, U32), FIELD(nav_lane_state, last, U32),   FIELD(nav_lane_state, restarts, U32),
    FIELD(nav_lane_state, steps, U32), FIELD(nav_lane_state, target, I32), FIELD(nav_lane_state, searching, BOOL),
};

static const fyrd_field guide_fields[] = {
    FIELD(guide, mover, U8),       FIELD(guide, generation, U16), FIELD(guide, alive, BOOL),
    FIELD(guide, is_field, BOOL),  FIELD(guide, waiting, BOOL),   FIELD(guide, has_end, BOOL),
    FIELD(guide, is_shared, BOOL), FIELD(guide, losses, U8),      FIELD(guide, lane, U8),
    FIELD(guide, front, I32),      FIELD(guide, goal, I32),       FIELD(guide, from, I32),
    FIELD(guide, end, I32),        FIELD(guide, wanted, I32),     FIELD(guide, revision, U32),
    FIELD(guide, version, U32),    FIELD(guide, leg_count, U32),  FIELD(guide, first_page, U32),
    FIELD(guide, previous, U32),   FIELD(guide, next, U32),
};

static const fyrd_field page_fields[] = {
    FIELD(nav_page_state, guide, U32),   FIELD(nav_page_state, number, U32),   FIELD(nav_page_state, next, U32),
    FIELD(nav_page_state, version, U32), FIELD(nav_page_state, revision, U32), FIELD(nav_page_state, legs, U16),
};

static const fyrd_field leg_fields[] = {FIELD(leg, from, I16), FIELD(leg, to, I16), FIELD(leg, remaining, U32)};
static const fyrd_field flag_fields[] = {{.name = "is", .type = FYRD_BOOL}};
static const fyrd_field tile_fields[] = {{.name = "tile", .type = FYRD_U8}};
static const fyrd_field version_fields[] = {{.name = "version", .type = FYRD_U32}};

enum { BLOCK_COUNT = 9 };

static void list_blocks(const struct store *store, struct nav_state *state, struct block blocks[static BLOCK_COUNT])
{
    struct nav_state most = nav_state_limits(store->world->nav);
    blocks[0] = (struct block){.name = "nav", BLOCK_ROWS_OF(&state->totals, 1, totals_fields)};
    blocks[1] = (struct block){.name = "nav.lanes", BLOCK_ROWS_OF(state->lanes, LANE_COUNT, lane_fields)};
    blocks[2] = (struct block){.name = "nav.guides",
                               BLOCK_ROWS_OF(state->guides, most.guide_count, guide_fields),
                               .used = &state->guide_count};
    blocks[3] = (struct block){
        .name = "nav.pages", BLOCK_ROWS_OF(state->pages, most.page_count, page_fields), .used = &state->page_count};
    blocks[4] = (struct block){
        .name = "nav.legs", BLOCK_ROWS_OF(state->legs, most.leg_count, leg_fields), .used = &state->leg_count};
    blocks[5] = (struct block){.name = "nav.chunks",
                               BLOCK_ROWS_OF(state->chunk_versions, most.chunk_count, version_fields),
                               .used = &state->chunk_count};
    blocks[6] = (struct block){.name = "nav.extended", BLOCK_ROWS_OF(state->extended, state->guide_count, flag_fields)};
    uint32_t tiles = (uint32_t)map_tile_count(&store->world->map);
    blocks[7] = (struct block){.name = "nav.ground", BLOCK_ROWS_OF(nav_ground(store->world->nav), tiles, tile_fields)};
    blocks[8] = (struct block){.name = "nav.teams", BLOCK_ROWS_OF(nav_teams(store->world->nav), tiles, tile_fields)};
}

static size_t bound(const struct store *store)
{
    struct nav_state most = nav_state_limits(store->world->nav);
    struct block blocks[BLOCK_COUNT];
    list_blocks(store, &most, blocks);
    size_t bytes = 0;
    for (const struct block *block = blocks; block < blocks + BLOCK_COUNT; block++)
        bytes += fields_bound(block->fields, block->field_count, block->count);
    return bytes;
}

static void write(struct store *store, struct table_writer *writer)
{
    nav_export(store->world->nav, &store->routes);
    struct block blocks[BLOCK_COUNT];
    list_blocks(store, &store->routes, blocks);
    for (uint32_t i = 0; i < BLOCK_COUNT; i++)
        write_block(writer, &blocks[i]);
}

static bool load(struct store *store, struct loader *loader)
{
    for (uint32_t i = 0; i < BLOCK_COUNT; i++) {
        struct block blocks[BLOCK_COUNT];
        list_blocks(store, &store->routes, blocks); // afresh, since the last one's count comes from an earlier one
        if (!load_block(loader, &blocks[i]))
            return false;
    }
    nav_refresh(store->world->nav);
    return nav_import(store->world->nav, &store->routes) || loader_refuse(loader, "its routes do not hold together");
}

const struct keeper routes_keeper = {bound, write, load};
