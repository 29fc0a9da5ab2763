// Building the neighbour grid: a counting sort over the occupied tiles alone.
#include "game/sim/grid.h"

#include <string.h>

#include "game/sim/system.h"

bool grid_init(struct grid *grid, fyrd_arena *arena, const struct map *map, uint32_t capacity)
{
    grid->row_tiles = ((uint32_t)map->width + 63) & ~63U;
    grid->word_count = grid->row_tiles / 64 * (uint32_t)map->height;
    grid->bodies = FYRD_RESERVE(arena, struct body, capacity);
    grid->cells = FYRD_PUSH(arena, struct grid_cell, (size_t)grid->word_count * 64);
    grid->used_words = FYRD_PUSH(arena, uint64_t, grid->word_count / 64 + 1);
    grid->crowded = FYRD_RESERVE(arena, uint32_t, capacity / GRID_CROWDED);
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane += grid_stride(plane)) {
        // A window reads the word after its own.
        uint32_t stride = grid_stride(plane);
        uint64_t *words = fyrd_arena_push(arena, (size_t)(grid->word_count + 1) * stride, sizeof *words, CACHE_LINE);
        if (!words)
            return false;
        for (uint32_t team = 0; team < stride; team++)
            grid->planes[plane + team] = words + team;
    }
    return grid->bodies && grid->cells && grid->used_words && grid->crowded;
}

static void for_each_used_word(struct world *world, void (*visit)(struct world *world, uint32_t word))
{
    const struct grid *grid = &world->grid;
    for (uint32_t block = 0; block <= grid->word_count / 64; block++)
        for (uint64_t bits = grid->used_words[block]; bits; bits &= bits - 1)
            visit(world, block * 64 + (uint32_t)__builtin_ctzll(bits));
}

static void clear_word(struct world *world, uint32_t word)
{
    struct grid *grid = &world->grid;
    struct grid_cell *cells = grid->cells + (size_t)word * 64;
    for (uint64_t bits = grid->planes[PLANE_OCCUPIED][word]; bits; bits &= bits - 1)
        cells[__builtin_ctzll(bits)].end = 0;
    grid->planes[PLANE_OCCUPIED][word] = grid->planes[PLANE_STIRRING][word] = 0;
    memset(grid->planes[PLANE_TEAM] + (size_t)word * MAX_SEATS, 0, MAX_SEATS * sizeof(uint64_t));
    memset(grid->planes[PLANE_HOSTILE] + (size_t)word * MAX_SEATS, 0, MAX_SEATS * sizeof(uint64_t));
}

static uint32_t cell_of(uint32_t row_tiles, struct vec position)
{
    return (uint32_t)fixed_floor(position.y) * row_tiles + (uint32_t)fixed_floor(position.x);
}

// Leaves each tile's count in its `end`.
static void count_bodies(struct world *world)
{
    const struct grid grid = world->grid;
    fyrd_view view = fyrd_view_of(world->ecs, POSITION, MOTION);
    while (fyrd_view_next(&view)) {
        const struct vec *position = fyrd_view_read(&view, 0);
        const struct motion *motion = fyrd_view_read(&view, 1);
        for (uint32_t i = 0, count = view.count; i < count; i++) {
            uint32_t cell = cell_of(grid.row_tiles, position[i]);
            bool stirs = (motion[i].step_x | motion[i].step_y | (motion[i].gait == GAIT_WALKING)) != 0;
            grid.cells[cell].end++;
            grid.planes[PLANE_TEAM][cell / 64 * MAX_SEATS + motion[i].team] |= 1ULL << (cell % 64);
            grid.planes[PLANE_STIRRING][cell / 64] |= (uint64_t)stirs << (cell % 64);
            grid.used_words[cell / 4096] |= 1ULL << (cell / 64 % 64);
        }
    }
}

// Derives the other planes from the teams', and turns counts into empty ranges.
static void lay_out_word(struct world *world, uint32_t word)
{
    struct grid *grid = &world->grid;
    const uint64_t *restrict teams = grid->planes[PLANE_TEAM] + (size_t)word * MAX_SEATS;
    uint64_t *restrict hostile = grid->planes[PLANE_HOSTILE] + (size_t)word * MAX_SEATS;
    uint64_t occupied = 0;
    uint64_t shared = 0;
    for (uint32_t team = 0; team < MAX_SEATS; team++) {
        shared |= occupied & teams[team];
        occupied |= teams[team];
    }
    for (uint32_t team = 0; team < MAX_SEATS; team++)
        hostile[team] = shared | (occupied & ~teams[team]);
    grid->planes[PLANE_OCCUPIED][word] = occupied;

    uint32_t total = grid->body_count;
    for (; occupied; occupied &= occupied - 1) {
        uint32_t index = word * 64 + (uint32_t)__builtin_ctzll(occupied);
        uint32_t count = grid->cells[index].end;
        grid->cells[index] = (struct grid_cell){total, total};
        total += count;
        if (count > GRID_CROWDED)
            grid->crowded[grid->crowded_count++] = index;
    }
    grid->body_count = total;
}

static void place_bodies(struct world *world)
{
    const struct grid grid = world->grid;
    fyrd_view view = fyrd_view_of(world->ecs, POSITION, MOTION);
    while (fyrd_view_next(&view)) {
        const struct vec *position = fyrd_view_read(&view, 0);
        const struct motion *motion = fyrd_view_read(&view, 1);
        const fyrd_entity *entities = view.entities;
        for (uint32_t i = 0, count = view.count; i < count; i++)
            grid.bodies[grid.cells[cell_of(grid.row_tiles, position[i])].end++] =
                (struct body){position[i], fyrd_entity_index(entities[i]), motion[i]};
    }
}

// A search sees only part of a crowded tile, and which part must not depend on the order of rows.
static void sort_by_id(struct body *bodies, uint32_t count, fyrd_arena *scratch)
{
    fyrd_mark mark = fyrd_arena_mark(scratch);
    struct radix_item32 *items = FYRD_RESERVE(scratch, struct radix_item32, 2 * (size_t)count);
    struct body *copy = FYRD_RESERVE(scratch, struct body, count);
    memcpy(copy, bodies, count * sizeof *copy);
    for (uint32_t i = 0; i < count; i++)
        items[i] = (struct radix_item32){bodies[i].index, i};
    items = radix_sort32(items, items + count, count);
    for (uint32_t i = 0; i < count; i++)
        bodies[i] = copy[items[i].payload];
    fyrd_arena_rewind(scratch, mark);
}

void grid_tick(struct world *world)
{
    struct grid *grid = &world->grid;
    for_each_used_word(world, clear_word);
    memset(grid->used_words, 0, (grid->word_count / 64 + 1) * sizeof *grid->used_words);
    grid->body_count = 0;
    grid->crowded_count = 0;
    count_bodies(world);
    for_each_used_word(world, lay_out_word);
    place_bodies(world);
    for (uint32_t i = 0; i < grid->crowded_count; i++) {
        struct grid_cell cell = grid->cells[grid->crowded[i]];
        sort_by_id(grid->bodies + cell.begin, cell.end - cell.begin, world->work->scratch);
    }
}
