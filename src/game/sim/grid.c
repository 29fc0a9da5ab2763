// Building the neighbour grid: a counting sort by row, and then, while a row is in the cache, one by tile.
#include "game/sim/grid.h"

#include <string.h>

#include "game/sim/system.h"

enum { WORDS_A_LINE = CACHE_LINE / sizeof(uint64_t), MOST_PARTS = 8, SHORT_ROW = 512 };

struct grid_line {
    uint32_t first, count; // of its bodies
    uint32_t used_words;   // a bit for each that has any
};

_Static_assert(MAP_MAX_SIDE <= 32 * 64, "a bit for each word of a row");

// An odd number of cache lines, so that arrays of this length do not compete for the same sets of the cache.
static uint32_t staggered(uint32_t words)
{
    return ((words + WORDS_A_LINE - 1) / WORDS_A_LINE | 1) * WORDS_A_LINE;
}

bool grid_init(struct grid *grid, fyrd_arena *arena, const struct map *map, uint32_t capacity)
{
    size_t height = (size_t)map->height;
    grid->height = map->height;
    grid->row_words = ((uint32_t)map->width + 63) / 64;
    grid->column_words = staggered((uint32_t)height);
    grid->bodies =
        FYRD_RESERVE(arena, struct body, capacity + 2 * CACHE_LINE / sizeof(struct body) + 1); // fetches run ahead
    // A cursor ends a row below the last that it read.
    grid->offsets = fyrd_arena_push(arena, (height + 1) * grid->row_words * 64, sizeof(uint32_t), CACHE_LINE);
    grid->starts = FYRD_PUSH(arena, uint32_t, (height + 1) * (grid->row_words + 1));
    grid->lines = FYRD_PUSH(arena, struct grid_line, height);
    grid->places = fyrd_arena_push(arena, MOST_PARTS * MAP_MAX_SIDE, sizeof(uint32_t), CACHE_LINE);
    grid->spare = FYRD_RESERVE(arena, struct body, capacity);
    grid->crowded = FYRD_RESERVE(arena, uint32_t, capacity / GRID_CROWDED);
    // A window reads the column after its own.
    size_t plane_words = staggered((grid->row_words + 1) * grid->column_words);
    uint64_t *words = fyrd_arena_push(arena, PLANE_COUNT * plane_words, sizeof *words, CACHE_LINE);
    for (uint32_t plane = 0; plane < PLANE_COUNT && words; plane++)
        grid->planes[plane] = words + plane * plane_words;
    return grid->bodies && grid->offsets && grid->starts && grid->lines && grid->places && grid->spare &&
           grid->crowded && words;
}

// By row ------------------------------------------------------------------------------------------------------------

static uint32_t *places_of(const struct grid *grid, uint32_t part)
{
    return grid->places + part * MAP_MAX_SIDE;
}

static void count_rows(struct world *world, struct part part)
{
    uint32_t *counts = places_of(&world->grid, part.index);
    memset(counts, 0, (size_t)world->grid.height * sizeof *counts);
    fyrd_view view = part_split(part, fyrd_view_of(world->ecs, POSITION, MOTION));
    while (fyrd_view_next(&view)) {
        const struct vec *position = fyrd_view_read(&view, 0);
        for (uint32_t i = 0, count = view.count; i < count; i++)
            counts[fixed_floor(position[i].y)]++;
    }
}

// Turns each part's counts into where its bodies go.
static void lay_out_rows(struct grid *grid, uint32_t parts)
{
    uint32_t total = 0;
    for (int32_t y = 0; y < grid->height; y++) {
        grid->lines[y].first = total;
        for (uint32_t part = 0; part < parts; part++) {
            uint32_t count = places_of(grid, part)[y];
            places_of(grid, part)[y] = total;
            total += count;
        }
        grid->lines[y].count = total - grid->lines[y].first;
    }
    grid->body_count = total;
}

static void fill_rows(struct world *world, struct part part)
{
    uint32_t *places = places_of(&world->grid, part.index);
    struct body *bodies = world->grid.bodies;
    fyrd_view view = part_split(part, fyrd_view_of(world->ecs, POSITION, MOTION));
    while (fyrd_view_next(&view)) {
        const struct vec *position = fyrd_view_read(&view, 0);
        const struct motion *motion = fyrd_view_read(&view, 1);
        const fyrd_entity *entities = view.entities;
        for (uint32_t i = 0, count = view.count; i < count; i++) {
            struct body *body = &bodies[places[fixed_floor(position[i].y)]++];
            __builtin_prefetch((char *)body + 2 * CACHE_LINE, 1);
            body->position = position[i];
            body->index = fyrd_entity_index(entities[i]);
            body->motion = motion[i];
        }
    }
}

// By tile -----------------------------------------------------------------------------------------------------------

// The planes' bits for one word of a row.
struct word {
    uint64_t teams[MAX_SEATS];
    uint64_t stirring;
};

static void write_planes(struct grid *grid, uint32_t at, const struct word *word)
{
    uint64_t occupied = 0, shared = 0;
    for (uint32_t team = 0; team < MAX_SEATS; team++) {
        shared |= occupied & word->teams[team];
        occupied |= word->teams[team];
    }
    for (uint32_t team = 0; team < MAX_SEATS; team++) {
        grid->planes[PLANE_TEAM + team][at] = word->teams[team];
        grid->planes[PLANE_HOSTILE + team][at] = shared | (occupied & ~word->teams[team]);
    }
    grid->planes[PLANE_OCCUPIED][at] = occupied;
    grid->planes[PLANE_STIRRING][at] = word->stirring;
}

// Leaves each tile's count in its offset, and returns a bit for each word that has any.
static uint32_t count_tiles(struct grid *grid, uint32_t y, struct body_range row, struct word *words)
{
    uint32_t *offsets = grid->offsets + grid_cell_index(grid, 0, (int32_t)y);
    uint32_t used_words = 0;
    for (const struct body *body = row.begin; body < row.end; body++) {
        uint32_t x = (uint32_t)fixed_floor(body->position.x);
        bool stirs = (body->motion.step_x | body->motion.step_y | (body->motion.gait == GAIT_WALKING)) != 0;
        words[x / 64].teams[body->motion.team] |= 1ULL << (x % 64);
        words[x / 64].stirring |= (uint64_t)stirs << (x % 64);
        used_words |= 1U << (x / 64);
        if (++offsets[x] == GRID_CROWDED + 1)
            grid->crowded[atomic_fetch_add_explicit(&grid->crowded_count, 1, memory_order_relaxed)] = y << 16 | x;
    }
    return used_words;
}

// Turns each count into the end of its tile, and returns the last.
static uint32_t add_up_word(uint32_t *offsets)
{
    uint32_t total = 0;
#pragma GCC unroll 16
    for (uint32_t x = 0; x < 64; x++)
        offsets[x] = total += offsets[x];
    return total;
}

// `words` is all zero, and is left so.
static void sort_row(struct grid *grid, uint32_t y, struct word *words)
{
    struct grid_line *line = &grid->lines[y];
    uint32_t *offsets = grid->offsets + grid_cell_index(grid, 0, (int32_t)y);
    uint32_t *starts = grid->starts + (size_t)y * (grid->row_words + 1);
    const uint32_t was_used = line->used_words, count = line->count;
    for (uint32_t rest = was_used; rest; rest &= rest - 1)
        memset(offsets + __builtin_ctz(rest) * 64, 0, 64 * sizeof *offsets);

    struct body short_row[SHORT_ROW], *unsorted = count <= SHORT_ROW ? short_row : grid->spare + line->first;
    struct body *bodies = grid->bodies;
    memcpy(unsorted, bodies + line->first, count * sizeof *bodies);
    line->used_words = count_tiles(grid, y, (struct body_range){unsorted, unsorted + count}, words);
    starts[0] = count ? line->first : 0;
    for (uint32_t word = 0; word < grid->row_words; word++) {
        starts[word + 1] = starts[word] + (line->used_words >> word & 1 ? add_up_word(offsets + word * 64) : 0);
        if ((was_used | line->used_words) >> word & 1) {
            write_planes(grid, word * grid->column_words + y, &words[word]);
            words[word] = (struct word){0};
        }
    }
    // Each tile is filled from its end, which leaves its offset at its beginning.
    for (uint32_t i = 0; i < count; i++) {
        uint32_t x = (uint32_t)fixed_floor(unsorted[i].position.x);
        bodies[starts[x / 64] + --offsets[x]] = unsorted[i];
    }
}

// Parts share no cache line of a plane.
static void sort_rows(struct world *world, struct part part)
{
    struct grid *grid = &world->grid;
    uint32_t height = (uint32_t)grid->height, lines = (height + WORDS_A_LINE - 1) / WORDS_A_LINE;
    uint32_t end = min_u32(lines * (part.index + 1) / part.count * WORDS_A_LINE, height);
    struct word words[MAP_MAX_SIDE / 64] = {0};
    for (uint32_t y = lines * part.index / part.count * WORDS_A_LINE; y < end; y++)
        if (grid->lines[y].count | grid->lines[y].used_words)
            sort_row(grid, y, words);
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
    uint32_t parts = min_u32(system_threads(world), MOST_PARTS);
    system_run_parts(world, count_rows, parts);
    lay_out_rows(grid, parts);
    system_run_parts(world, fill_rows, parts);
    atomic_store(&grid->crowded_count, 0);
    system_run(world, sort_rows);
    for (uint32_t i = 0, count = atomic_load(&grid->crowded_count); i < count; i++) {
        struct body_range tile = grid_row(grid, (uint16_t)grid->crowded[i], (int32_t)(grid->crowded[i] >> 16), 1);
        sort_by_id(grid->bodies + (tile.begin - grid->bodies), (uint32_t)(tile.end - tile.begin), world->work->scratch);
    }
}
