// Searches go outward from the seeker over the grid's bit planes, and stop as soon as nothing further can be better.
#include "game/sim/search.h"

#include "game/sim/memories.h"
#include "game/sim/system.h"

// A candidate's score is its squared distance plus a handicap. The handicap is a hash of the two ids, so it breaks
// ties with no edge to any id or direction, and is the same at the next search.
enum { TIE_HANDICAP_SHIFT = 8, SCATTER_HANDICAP_SHIFT = 4 };

struct quest {
    const struct world *world;
    const struct search *search;
    bool wants_friend;
    int64_t best_score;
    uint32_t best;
    uint32_t region; // the seeker's, once it has been needed
};

bool search_endangers_friends(const struct world *world, uint32_t team, struct vec position, fixed splash)
{
    struct tile_box box = map_box_round(&world->map, position, splash + FIXED_HALF);
    int32_t friends = 0, enemies = 0;
    for (int32_t y = box.from.y; y <= box.to.y; y++) {
        uint64_t tiles = grid_window(&world->grid, PLANE_OCCUPIED, box.from.x, y, box.to.x - box.from.x + 1);
        for (; tiles; tiles &= tiles - 1) {
            struct body_range range = grid_sample(&world->grid, box.from.x + __builtin_ctzll(tiles), y, 0);
            for (const struct body *body = range.begin; body < range.end; body++)
                if (vec_within(body->position, position, splash + body->motion.radius))
                    ++*(body->motion.team == team ? &friends : &enemies);
        }
    }
    return friends > 0 && friends >= enemies;
}

// What an engine cannot or must not shoot at.
static bool is_spared(const struct quest *quest, struct vec position, fixed radius)
{
    const struct search *search = quest->search;
    return (search->least && vec_within(position, search->position, search->least + radius)) ||
           (search->splash && search_endangers_friends(quest->world, search->unit->team, position, search->splash));
}

static bool can_get_at(struct quest *quest, struct vec position, fixed radius)
{
    const struct search *search = quest->search;
    if (vec_within(position, search->position, search->reach + radius))
        return true;
    if (!search->sight || !vec_within(position, search->position, search->sight))
        return false;
    const struct nav *nav = quest->world->nav;
    struct nav_mover mover = mover_of(search->unit);
    if (!quest->region)
        quest->region = nav_region(nav, mover, nav_tile_at(search->position));
    uint32_t region = quest->region;
    return region == nav_region(nav, mover, nav_tile_at(position)) ||
           region ==
               nav_region(nav, mover, nav_tile_at(approach_point(search->position, position, search->reach + radius)));
}

// A building comes as its nearest point, and has been seen already.
static void consider(struct quest *quest, uint32_t index, struct vec position, fixed radius, bool is_seen)
{
    const struct search *search = quest->search;
    int64_t score = vec_distance_squared(position, search->position);
    if (score > quest->best_score)
        return;
    uint64_t pair = (uint64_t)(fyrd_entity_index(search->seeker) + (search->salt << 24)) << 32 | index;
    int64_t handicap = (int64_t)(random_mix(pair ^ quest->world->seed) >> 32);
    score += search->scatters ? handicap << SCATTER_HANDICAP_SHIFT : handicap >> TIE_HANDICAP_SHIFT;
    bool is_better = score < quest->best_score || (score == quest->best_score && index < quest->best);
    if (is_better && can_get_at(quest, position, radius) &&
        (is_seen || world_team_sees(quest->world, search->unit->team, position)) &&
        !is_spared(quest, position, radius)) {
        quest->best_score = score;
        quest->best = index;
    }
}

static bool is_wanted(const struct quest *quest, const struct body *body)
{
    if (body->motion.flags & (quest->search->finds_ships ? MOTION_IGNORED : MOTION_IGNORED | MOTION_AFLOAT))
        return false;
    if (!quest->wants_friend)
        return body->motion.team != quest->search->unit->team;
    return body->motion.team == quest->search->unit->team && (body->motion.flags & MOTION_WOUNDED) &&
           body->index != fyrd_entity_index(quest->search->seeker);
}

// The squared distance from a coordinate to the nearest part of a row or column of tiles.
static int64_t squared_gap(fixed coordinate, int32_t tile)
{
    int64_t gap = max_i32(0, max_i32(fixed_from_int(tile) - coordinate, coordinate - fixed_from_int(tile + 1)));
    return gap * gap;
}

// Returns false if the tile is too far to hold anything better.
static bool search_tile(struct quest *quest, int32_t x, int32_t y, int64_t row_gap)
{
    if (row_gap + squared_gap(quest->search->position.x, x) > quest->best_score)
        return false;
    struct body_range range = grid_sample(&quest->world->grid, x, y, fyrd_entity_index(quest->search->seeker));
    for (const struct body *body = range.begin; body < range.end; body++)
        if (is_wanted(quest, body))
            consider(quest, body->index, body->position, body->motion.radius, false);
    return true;
}

static void search_row(struct quest *quest, uint32_t plane, struct tile_box box, int32_t y)
{
    uint64_t bits = grid_window(&quest->world->grid, plane, box.from.x, y, box.to.x - box.from.x + 1);
    int64_t row_gap = squared_gap(quest->search->position.y, y);
    uint64_t westward = (1ULL << (fixed_floor(quest->search->position.x) - box.from.x)) - 1;
    for (uint64_t east = bits & ~westward; east; east &= east - 1)
        if (!search_tile(quest, box.from.x + __builtin_ctzll(east), y, row_gap))
            break;
    for (uint64_t west = bits & westward; west;) {
        int32_t column = 63 - __builtin_clzll(west);
        if (!search_tile(quest, box.from.x + column, y, row_gap))
            break;
        west ^= 1ULL << column;
    }
}

static struct tile_box box_of(const struct world *world, const struct search *search, fixed widest)
{
    fixed reach = min_i32(max_i32(search->sight, search->reach + widest), fixed_from_int(MAX_SIGHT + 1));
    return map_box_round(&world->map, search->position, reach);
}

// The set bit that is nearest to `place`. There is one, and both are below GRID_WINDOW.
static int32_t nearest_bit(uint64_t bits, int32_t place)
{
    int32_t up = __builtin_ctzll(bits >> place | 1ULL << 63), down = __builtin_clzll(bits << (63 - place) | 1);
    return place + (down < up ? -down : up);
}

static fyrd_entity search_rows(const struct world *world, const struct search *search, uint32_t plane,
                               struct tile_box box, uint64_t rows)
{
    struct quest quest = {
        .world = world, .search = search, .wants_friend = plane < PLANE_HOSTILE, .best_score = INT64_MAX};
    int32_t middle = fixed_floor(search->position.y) - box.from.y;
    while (rows) {
        int32_t row = nearest_bit(rows, middle);
        if (squared_gap(FIXED_ONE, abs_i32(row - middle)) > quest.best_score)
            break;
        search_row(&quest, plane, box, box.from.y + row);
        rows ^= 1ULL << row;
    }
    return quest.best ? fyrd_ecs_entity_at(world->ecs, quest.best) : 0;
}

static fyrd_entity search_plane(const struct world *world, const struct search *search, uint32_t plane)
{
    struct tile_box box = box_of(world, search, FIXED_ONE);
    return search_rows(world, search, plane, box, grid_rows_with(&world->grid, plane, box));
}

fyrd_entity search_enemy_unit(const struct world *world, const struct search *search)
{
    return search_plane(world, search, PLANE_HOSTILE + search->unit->team);
}

fyrd_entity search_wounded_friend(const struct world *world, const struct search *search)
{
    return search_plane(world, search, PLANE_TEAM + search->unit->team);
}

// In steps -----------------------------------------------------------------------------------------------------------

void search_fetch_planes(const struct world *world, const struct search *search, struct scan *scan)
{
    struct tile_box box = scan->box = box_of(world, search, FIXED_ONE);
    for (int32_t quarter = 0; quarter < 4; quarter++) {
        int32_t y = box.from.y + (box.to.y - box.from.y) * quarter / 3;
        prefetch(grid_word(&world->grid, PLANE_HOSTILE + search->unit->team, box.from.x, y));
        prefetch(grid_word(&world->grid, PLANE_HOSTILE + search->unit->team, box.to.x, y));
    }
}

void search_scan(const struct world *world, const struct search *search, struct scan *scan)
{
    const struct grid *grid = &world->grid;
    const struct tile_box box = scan->box;
    const uint32_t team = search->unit->team;
    uint64_t rows = scan->rows = grid_rows_with(grid, PLANE_HOSTILE + team, box);
    if (!rows)
        return;
    struct tile own = tile_of(search->position);
    for (uint32_t i = 0; i < SCAN_LEADS; i++) {
        int32_t row = nearest_bit(rows, own.y - box.from.y), y = box.from.y + row;
        uint64_t tiles = grid_window(grid, PLANE_HOSTILE + team, box.from.x, y, box.to.x - box.from.x + 1);
        int32_t x = box.from.x + nearest_bit(tiles, own.x - box.from.x);
        scan->leads[i] = grid_cell_index(grid, x, y);
        prefetch(&grid->offsets[scan->leads[i]]);
        uint64_t rest = rows ^ 1ULL << row;
        rows = rest ? rest : rows;
    }
}

void search_fetch_bodies(const struct world *world, const struct scan *scan)
{
    for (uint32_t i = 0; i < SCAN_LEADS && scan->rows; i++) {
        const struct body *first = &world->grid.bodies[grid_cell_start(&world->grid, scan->leads[i])];
        prefetch(first);
        prefetch_beside(first, -CACHE_LINE);
        prefetch_beside(first, CACHE_LINE);
    }
}

fyrd_entity search_scanned(const struct world *world, const struct search *search, const struct scan *scan)
{
    return search_rows(world, search, PLANE_HOSTILE + search->unit->team, scan->box, scan->rows);
}

// Buildings ----------------------------------------------------------------------------------------------------------

static void consider_building(struct quest *quest, uint32_t index)
{
    const struct world *world = quest->world;
    const struct search *search = quest->search;
    fyrd_entity building = fyrd_ecs_entity_at(world->ecs, index);
    const struct unit *unit = fyrd_ecs_read(world->ecs, building, UNIT);
    if (unit->team == search->unit->team)
        return;
    const struct unit_type *type = world_type_of(world, unit);
    bool is_wall = type_has(type, TRAIT_WALL) || type_has(type, TRAIT_GATE);
    if (is_wall != search->finds_walls || type_has(type, TRAIT_FARM) ||
        (world->players[unit->seat].defeated && !is_wall))
        return;
    struct vec centre = *(const struct vec *)fyrd_ecs_read(world->ecs, building, POSITION);
    if (!building_is_only_planned(world, building) &&
        team_sees_plot(world, search->unit->team, centre, type->footprint))
        consider(quest, index, nearest_of_square(centre, type->footprint, search->position), BUILDING_MARGIN, true);
}

fyrd_entity search_enemy_building(const struct world *world, const struct search *search)
{
    struct quest quest = {.world = world, .search = search, .best_score = INT64_MAX};
    struct tile_box box = box_of(world, search, 3 * FIXED_ONE);
    for (int32_t y = box.from.y >> MAP_CHUNK_BITS; y <= box.to.y >> MAP_CHUNK_BITS; y++) {
        for (int32_t x = box.from.x >> MAP_CHUNK_BITS; x <= box.to.x >> MAP_CHUNK_BITS; x++) {
            uint32_t index = world->buildings.first[y * world->map.chunks_wide + x];
            for (; index; index = world->buildings.next[index])
                consider_building(&quest, index);
        }
    }
    return quest.best ? fyrd_ecs_entity_at(world->ecs, quest.best) : 0;
}
