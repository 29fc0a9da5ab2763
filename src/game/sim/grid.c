// Building the neighbour grid: a counting sort over the occupied words alone, in a band of rows for each thread.
#include "game/sim/grid.h"

#include <string.h>

#include "game/sim/system.h"

enum { WORDS_A_LINE = CACHE_LINE / sizeof(uint64_t), WRITE_LEAD = 16 };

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
    grid->bodies = FYRD_RESERVE(arena, struct body, capacity + CACHE_LINE / sizeof(struct body) + 1);
    grid->offsets = fyrd_arena_push(arena, height * grid->row_words * 64 + 1, sizeof(uint32_t), CACHE_LINE);
    grid->starts = FYRD_PUSH(arena, uint32_t, height * (grid->row_words + 1));
    grid->lines = FYRD_PUSH(arena, struct grid_line, height);
    grid->crowded = FYRD_RESERVE(arena, uint32_t, capacity / GRID_CROWDED);
    // A window reads the column after its own.
    size_t plane_words = staggered((grid->row_words + 1) * grid->column_words);
    uint64_t *words = fyrd_arena_push(arena, PLANE_COUNT * plane_words, sizeof *words, CACHE_LINE);
    for (uint32_t plane = 0; plane < PLANE_COUNT && words; plane++)
        grid->planes[plane] = words + plane * plane_words;
    return grid->bodies && grid->offsets && grid->starts && grid->lines && grid->crowded && words;
}

// The rows of the map from `top`, and the bodies of one span of the ECS.
struct band {
    uint32_t top, rows;
    const struct vec *position;
};

// Bands hold about equal numbers of the last tick's bodies, and share no cache line of a plane.
static void cut_bands(struct world *world, uint32_t count)
{
    const struct grid *grid = &world->grid;
    uint32_t *tops = world->work->band_tops, y = 0, height = (uint32_t)grid->height;
    for (uint32_t band = 0; band < count; band++) {
        while (y < height && grid->lines[y].first < (uint64_t)grid->body_count * band / count)
            y += WORDS_A_LINE;
        tops[band] = min_u32(y, height);
    }
    tops[count] = height;
}

static struct band band_of(const struct world *world, struct part part)
{
    const uint32_t *tops = world->work->band_tops + part.index;
    return (struct band){.top = tops[0], .rows = tops[1] - tops[0]};
}

static bool is_in_band(const void *span, uint32_t row)
{
    const struct band *band = span;
    return (uint32_t)fixed_floor(band->position[row].y) - band->top < band->rows;
}

static void clear_row(struct grid *grid, uint32_t y)
{
    struct grid_line *line = &grid->lines[y];
    if (!line->used_words)
        return;
    for (uint32_t rest = line->used_words; rest; rest &= rest - 1) {
        uint32_t word = (uint32_t)__builtin_ctz(rest);
        memset(grid->offsets + (size_t)(y * grid->row_words + word) * 64, 0, 64 * sizeof *grid->offsets);
        for (uint32_t plane = 0; plane < PLANE_COUNT; plane++)
            grid->planes[plane][word * grid->column_words + y] = 0;
    }
    memset(grid->starts + (size_t)y * (grid->row_words + 1), 0, (grid->row_words + 1) * sizeof *grid->starts);
    line->used_words = line->count = 0;
}

static uint32_t *offset_at(const struct grid *grid, struct vec position)
{
    return &grid->offsets[grid_cell_index(grid, fixed_floor(position.x), fixed_floor(position.y))];
}

// Leaves each tile's count in its offset.
static void count_bodies(struct grid *grid, const struct vec *position, const struct motion *motion,
                         const struct picks *picks)
{
    const struct grid copy = {.offsets = grid->offsets, .row_words = grid->row_words};
    const uint32_t count = picks->count, column_words = grid->column_words;
    for (uint32_t pick = 0; pick < count; pick++) {
        __builtin_prefetch(offset_at(&copy, position[picks->rows[min_u32(pick + WRITE_LEAD, count - 1)]]), 1);
        uint32_t i = picks->rows[pick];
        uint32_t x = (uint32_t)fixed_floor(position[i].x), y = (uint32_t)fixed_floor(position[i].y);
        uint32_t word = x / 64 * column_words + y;
        bool stirs = (motion[i].step_x | motion[i].step_y | (motion[i].gait == GAIT_WALKING)) != 0;
        grid->planes[PLANE_TEAM + motion[i].team][word] |= 1ULL << (x % 64);
        grid->planes[PLANE_STIRRING][word] |= (uint64_t)stirs << (x % 64);
        grid->lines[y].used_words |= 1U << (x / 64);
        if (++*offset_at(&copy, position[i]) == GRID_CROWDED + 1)
            grid->crowded[atomic_fetch_add_explicit(&grid->crowded_count, 1, memory_order_relaxed)] = y << 16 | x;
    }
}

static void derive_planes(struct grid *grid, uint32_t word)
{
    uint64_t teams[MAX_SEATS], occupied = 0, shared = 0;
    for (uint32_t team = 0; team < MAX_SEATS; team++) {
        teams[team] = grid->planes[PLANE_TEAM + team][word];
        shared |= occupied & teams[team];
        occupied |= teams[team];
    }
    for (uint32_t team = 0; team < MAX_SEATS; team++)
        grid->planes[PLANE_HOSTILE + team][word] = shared | (occupied & ~teams[team]);
    grid->planes[PLANE_OCCUPIED][word] = occupied;
}

// Turns each count into the end of its tile within its word, and starts the words from the row's own beginning.
static void lay_out_row(struct grid *grid, uint32_t y)
{
    struct grid_line *line = &grid->lines[y];
    uint32_t *starts = grid->starts + (size_t)y * (grid->row_words + 1);
    for (uint32_t word = 0; word < grid->row_words && line->used_words; word++) {
        uint32_t total = 0;
        if (line->used_words >> word & 1) {
            derive_planes(grid, word * grid->column_words + y);
            uint32_t *offsets = grid->offsets + (size_t)(y * grid->row_words + word) * 64;
#pragma GCC unroll 8
            for (uint32_t x = 0; x < 64; x++)
                offsets[x] = total += offsets[x];
        }
        line->count = starts[word + 1] = starts[word] + total;
    }
}

static void count_band(struct world *world, struct part part)
{
    struct grid *grid = &world->grid;
    struct band band = band_of(world, part);
    for (uint32_t y = band.top; y < band.top + band.rows; y++)
        clear_row(grid, y);
    fyrd_view view = fyrd_view_of(world->ecs, POSITION, MOTION);
    while (fyrd_view_next(&view)) {
        band.position = fyrd_view_read(&view, 0);
        struct picks picks;
        for (picks_begin(&picks); picks_next_where(&picks, &band, view.count, is_in_band);)
            count_bodies(grid, band.position, fyrd_view_read(&view, 1), &picks);
    }
    for (uint32_t y = band.top; y < band.top + band.rows; y++)
        lay_out_row(grid, y);
}

// Each tile is filled from its end, which leaves its offset at its beginning. The places are found first, so that
// their memory can be on its way.
static void place_bodies(const struct grid *grid, const fyrd_view *view, const struct picks *picks)
{
    const struct vec *position = fyrd_view_read(view, 0);
    const struct motion *motion = fyrd_view_read(view, 1);
    const struct grid copy = {.offsets = grid->offsets, .starts = grid->starts, .row_words = grid->row_words};
    const uint32_t count = picks->count;
    uint32_t places[MOST_PICKS];
    for (uint32_t pick = 0; pick < count; pick++) {
        struct vec at = position[picks->rows[pick]];
        places[pick] =
            copy.starts[(uint32_t)fixed_floor(at.y) * (copy.row_words + 1) + (uint32_t)fixed_floor(at.x) / 64] +
            --*offset_at(&copy, at);
    }
    struct body *bodies = grid->bodies;
    const fyrd_entity *entities = view->entities;
    for (uint32_t pick = 0; pick < count; pick++) {
        __builtin_prefetch(&bodies[places[min_u32(pick + WRITE_LEAD, count - 1)]], 1);
        uint32_t i = picks->rows[pick];
        bodies[places[pick]] = (struct body){position[i], fyrd_entity_index(entities[i]), motion[i]};
    }
}

static void place_band(struct world *world, struct part part)
{
    struct grid *grid = &world->grid;
    struct band band = band_of(world, part);
    for (uint32_t y = band.top; y < band.top + band.rows; y++)
        for (uint32_t word = 0; word <= grid->row_words && grid->lines[y].count; word++)
            grid->starts[y * (grid->row_words + 1) + word] += grid->lines[y].first;
    fyrd_view view = fyrd_view_of(world->ecs, POSITION, MOTION);
    while (fyrd_view_next(&view)) {
        band.position = fyrd_view_read(&view, 0);
        struct picks picks;
        for (picks_begin(&picks); picks_next_where(&picks, &band, view.count, is_in_band);)
            place_bodies(grid, &view, &picks);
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
    uint32_t bands = min_u32(system_threads(world), MOST_BANDS);
    cut_bands(world, bands);
    atomic_store(&grid->crowded_count, 0);
    system_run_parts(world, count_band, bands);
    grid->body_count = 0;
    for (int32_t y = 0; y < grid->height; y++) {
        grid->lines[y].first = grid->body_count;
        grid->body_count += grid->lines[y].count;
    }
    system_run_parts(world, place_band, bands);
    for (uint32_t i = 0, count = atomic_load(&grid->crowded_count); i < count; i++) {
        struct body_range tile = grid_row(grid, (uint16_t)grid->crowded[i], (int32_t)(grid->crowded[i] >> 16), 1);
        sort_by_id(grid->bodies + (tile.begin - grid->bodies), (uint32_t)(tile.end - tile.begin), world->work->scratch);
    }
}
