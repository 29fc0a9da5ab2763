// Keeps the neighbour grid up to date. Few units change their tile or their kind of motion on any one tick. Those are
// sorted, and merged with the rest as the rest are copied and take their steps.
#include "game/sim/grid.h"

#include <assert.h>
#include <string.h>

#include "game/sim/system.h"

enum { WORDS_A_LINE = CACHE_LINE / sizeof(uint64_t), FETCH_LEAD = 8 };

// An odd number of cache lines, so that arrays of this length do not compete for the same sets of the cache.
static uint32_t staggered(uint32_t words)
{
    return ((words + WORDS_A_LINE - 1) / WORDS_A_LINE | 1) * WORDS_A_LINE;
}

bool grid_init(struct grid *grid, fyrd_arena *arena, const struct map *map, uint32_t unit_capacity,
               uint32_t entity_capacity)
{
    grid->height = map->height;
    grid->capacity = unit_capacity;
    grid->row_words = ((uint32_t)map->width + 63) / 64;
    grid->column_words = staggered((uint32_t)map->height);
    grid->bodies = FYRD_RESERVE(arena, struct body, unit_capacity);
    grid->spare = FYRD_RESERVE(arena, struct body, unit_capacity);
    grid->dots = FYRD_PUSH(arena, uint16_t, unit_capacity + DOT_LANES);
    grid->swerves = FYRD_RESERVE(arena, struct swerve, unit_capacity);
    // The last row ends where one more would begin.
    size_t words = (size_t)map->height * grid->row_words;
    grid->offsets = fyrd_arena_push(arena, words * 64 + 1, sizeof(uint32_t), CACHE_LINE);
    grid->starts = FYRD_PUSH(arena, uint32_t, words + 1);
    grid->cells = FYRD_PUSH(arena, uint32_t, (size_t)entity_capacity + 1);
    grid->stale = FYRD_RESERVE(arena, uint32_t, entity_capacity);
    grid->is_stale = FYRD_PUSH(arena, uint64_t, entity_capacity / 64 + 1);
    // A window reads the column after its own.
    size_t plane_words = staggered((grid->row_words + 1) * grid->column_words);
    uint64_t *planes = fyrd_arena_push(arena, PLANE_COUNT * plane_words, sizeof *planes, CACHE_LINE);
    for (uint32_t plane = 0; plane < PLANE_COUNT && planes; plane++)
        grid->planes[plane] = planes + plane * plane_words;
    return grid->bodies && grid->spare && grid->dots && grid->swerves && grid->offsets && grid->starts && grid->cells &&
           grid->stale && grid->is_stale && planes;
}

// Being told ---------------------------------------------------------------------------------------------------------

static void note_index(struct grid *grid, uint32_t index)
{
    uint64_t bit = 1ULL << index % 64;
    if (!(__atomic_fetch_or(&grid->is_stale[index / 64], bit, __ATOMIC_RELAXED) & bit))
        grid->stale[shared_count_add(&grid->stale_count, 1)] = index;
}

void grid_note(struct grid *grid, fyrd_entity entity)
{
    note_index(grid, fyrd_entity_index(entity));
}

struct motion *grid_edit_motion(struct world *world, fyrd_entity entity)
{
    struct motion *motion = fyrd_ecs_get(world->ecs, entity, MOTION);
    if (motion)
        grid_note(&world->grid, entity);
    return motion;
}

void grid_swerve(struct grid *grid, const struct swerve *swerves, uint32_t count)
{
    uint32_t first = shared_count_add(&grid->swerve_count, count);
    memcpy(grid->swerves + first, swerves, count * sizeof *swerves);
}

static void apply_swerves(struct world *world, struct part part)
{
    struct body *bodies = world->grid.bodies;
    const struct swerve *swerves = world->grid.swerves;
    uint32_t count = shared_count_read(&world->grid.swerve_count), end = count * (part.index + 1) / part.count;
    for (uint32_t i = count * part.index / part.count; i < end; i++) {
        const struct motion *later = &bodies[swerves[min_u32(i + 4 * FETCH_LEAD, end - 1)].body].motion;
        prefetch_stream(&swerves[i], sizeof *swerves);
        prefetch(later);
        prefetch_beside(later + 1, -1);
        bodies[swerves[i].body].motion = swerves[i].motion;
    }
}

// Listing the edits --------------------------------------------------------------------------------------------------

// An edit's key is a cell above an entity index. Its payload says that the old body with that key LEAVES, or that a
// fresh one COMES, or both.
enum { LEAVES = 1, COMES = 2, FRESH_SHIFT = 2, MOST_PARTS = 32 };

// Where a band of rows begins.
struct band {
    uint32_t word, edit;
    uint32_t old_body, new_body;
};

struct merge {
    struct grid *grid;
    const struct radix_item64 *edits;
    struct body *fresh;
    uint32_t edit_count, band_count;
    bool steps;
    struct band bands[MOST_PARTS + 1];
};

static uint32_t cell_of(const struct grid *grid, struct vec position)
{
    return grid_cell_index(grid, fixed_floor(position.x), fixed_floor(position.y));
}

static struct radix_item64 edit_of(uint32_t cell, uint32_t index, uint32_t payload)
{
    return (struct radix_item64){(uint64_t)cell << 32 | index, payload};
}

static uint32_t edited_cell(struct radix_item64 edit)
{
    return (uint32_t)(edit.key >> 32);
}

static int32_t growth_of(struct radix_item64 edit)
{
    return ((edit.payload & COMES) != 0) - ((edit.payload & LEAVES) != 0);
}

// Returns false if the entity has none.
static bool make_body(const fyrd_ecs *ecs, uint32_t index, struct body *body)
{
    fyrd_entity entity = fyrd_ecs_entity_at(ecs, index);
    const struct motion *motion = fyrd_ecs_read(ecs, entity, MOTION);
    if (!motion || !fyrd_ecs_enabled(ecs, entity))
        return false;
    *body = (struct body){*(const struct vec *)fyrd_ecs_read(ecs, entity, POSITION), index, *motion};
    return true;
}

static void list_edits(struct merge *merge, const fyrd_ecs *ecs, fyrd_arena *scratch)
{
    struct grid *grid = merge->grid;
    const uint32_t stale_count = shared_count_clear(&grid->stale_count);
    const uint32_t most_fresh = min_u32(stale_count, grid->capacity);
    const uint32_t most = min_u32(stale_count, grid->body_count) + most_fresh;
    struct radix_item64 *edits = FYRD_RESERVE(scratch, struct radix_item64, 2 * (size_t)most);
    merge->fresh = FYRD_RESERVE(scratch, struct body, most_fresh);
    assert(edits && merge->fresh);
    uint32_t count = 0, made = 0;
    for (uint32_t i = 0; i < stale_count; i++) {
        uint32_t later = grid->stale[min_u32(i + 2 * FETCH_LEAD, stale_count - 1)];
        uint32_t soon = grid->stale[min_u32(i + FETCH_LEAD, stale_count - 1)];
        ecs_fetch_index(ecs, later);
        prefetch(&grid->cells[later]);
        ecs_fetch_value(ecs, soon, POSITION);
        ecs_fetch_value(ecs, soon, MOTION);

        uint32_t index = grid->stale[i], was = grid->cells[index];
        uint32_t now = make_body(ecs, index, &merge->fresh[made]) ? cell_of(grid, merge->fresh[made].position) + 1 : 0;
        if (was && was != now)
            edits[count++] = edit_of(was - 1, index, LEAVES);
        if (now)
            edits[count++] = edit_of(now - 1, index, made++ << FRESH_SHIFT | COMES | (was == now ? LEAVES : 0));
        grid->cells[index] = now;
        grid->is_stale[index / 64] = 0;
    }
    merge->edits = radix_sort64(edits, edits + most, count);
    merge->edit_count = count;
}

// Merging ------------------------------------------------------------------------------------------------------------

// A bit for each plane that a tile with these bodies is in.
static uint32_t planes_of(const struct body *begin, const struct body *end)
{
    uint32_t teams = 0, stirs = 0;
    for (const struct body *body = begin; body < end; body++) {
        teams |= 1U << body->motion.team;
        stirs |= motion_stirs(&body->motion);
    }
    uint32_t all = teams ? (1U << MAX_SEATS) - 1 : 0, hostile = teams & (teams - 1) ? all : all ^ teams;
    return (all & 1) << PLANE_OCCUPIED | stirs << PLANE_STIRRING | teams << PLANE_TEAM | hostile << PLANE_HOSTILE;
}

static void flip_planes(struct grid *grid, uint32_t cell, uint32_t planes)
{
    uint32_t at = cell / 64 % grid->row_words * grid->column_words + cell / 64 / grid->row_words;
    for (; planes; planes &= planes - 1) {
        uint64_t *word = &grid->planes[__builtin_ctz(planes)][at];
        prefetch_beside(word, CACHE_LINE); // for the rows below
        *word ^= 1ULL << cell % 64;
    }
}

// One band's way through the old bodies, the new, and the edits.
struct merger {
    const struct merge *merge;
    const struct body *from, *from_end;
    struct body *to;
    uint16_t *dots;
    const struct radix_item64 *edit, *edit_end;
};

static void carry_over(struct merger *merger, size_t count)
{
    const struct body *restrict from = merger->from;
    struct body *restrict to = merger->to;
    uint16_t *restrict dots = merger->dots;
    const int32_t mask = merger->merge->steps ? -1 : 0;
    for (size_t i = 0; i < count; i++) {
        prefetch_stream(&from[i], sizeof *from);
        prefetch_stream(&to[i], sizeof *to);
        struct vec step = {from[i].motion.step_x & mask, from[i].motion.step_y & mask};
        struct vec position = vec_add(from[i].position, step);
        memcpy(&to[i].index, &from[i].index, sizeof *to - offsetof(struct body, index));
        to[i].position = position;
        dots[i] = dot_of(position, from[i].motion.radius);
    }
    merger->from += count;
    merger->to += count;
    merger->dots += count;
}

static void put(struct merger *merger, const struct body *body)
{
    *merger->to++ = *body;
    *merger->dots++ = dot_of(body->position, body->motion.radius);
}

// All that is before the cell has been merged.
static void merge_cell(struct merger *merger, uint32_t cell)
{
    struct grid *grid = merger->merge->grid;
    const struct body *old = merger->from, *old_end = old, *made = merger->to;
    while (old_end < merger->from_end && cell_of(grid, old_end->position) == cell)
        old_end++;
    for (; merger->edit < merger->edit_end && edited_cell(*merger->edit) == cell; merger->edit++) {
        while (merger->from < old_end && merger->from->index < (uint32_t)merger->edit->key)
            carry_over(merger, 1);
        merger->from += merger->edit->payload & LEAVES;
        if (merger->edit->payload & COMES)
            put(merger, &merger->merge->fresh[merger->edit->payload >> FRESH_SHIFT]);
    }
    carry_over(merger, (size_t)(old_end - merger->from));
    flip_planes(grid, cell, planes_of(old, old_end) ^ planes_of(made, merger->to));
    uint32_t growth = (uint32_t)((merger->to - made) - (old_end - old)), *offsets = grid->offsets + cell / 64 * 64;
    for (uint32_t x = growth ? cell % 64 + 1 : 64; x < 64; x++)
        offsets[x] += growth;
}

// The words from `first` up to `end` move by as much as has come before them.
static void shift_starts(const struct merger *merger, uint32_t first, uint32_t end)
{
    struct grid *grid = merger->merge->grid;
    uint32_t shift = (uint32_t)((merger->to - grid->spare) - (merger->from - grid->bodies)), *starts = grid->starts;
    for (uint32_t word = shift ? first : end; word < end; word++)
        starts[word] += shift;
}

static void fetch_for_edit(const struct merge *merge, struct radix_item64 edit)
{
    const uint32_t *offsets = merge->grid->offsets + edited_cell(edit);
    prefetch(offsets);
    prefetch_beside(offsets, CACHE_LINE);
    prefetch_beside(offsets, 2 * CACHE_LINE);
    prefetch(&merge->fresh[edit.payload >> FRESH_SHIFT]);
}

static void merge_band(struct world *world, struct part part)
{
    const struct merge *merge = world->grid.merge;
    struct grid *grid = merge->grid;
    const struct band *band = &merge->bands[part.index], *next = band + 1;
    struct merger merger = {.merge = merge,
                            .from = grid->bodies + band->old_body,
                            .from_end = grid->bodies + next->old_body,
                            .to = grid->spare + band->new_body,
                            .dots = grid->dots + band->new_body,
                            .edit = merge->edits + band->edit,
                            .edit_end = merge->edits + next->edit};
    uint32_t word = band->word;
    while (merger.edit < merger.edit_end) {
        if (merger.edit_end - merger.edit > FETCH_LEAD)
            fetch_for_edit(merge, merger.edit[FETCH_LEAD]);
        uint32_t cell = edited_cell(*merger.edit);
        shift_starts(&merger, word, cell / 64 + 1);
        word = cell / 64 + 1;
        carry_over(&merger, (size_t)(grid->spare + grid_cell_start(grid, cell) - merger.to));
        merge_cell(&merger, cell);
    }
    shift_starts(&merger, word, next->word);
    carry_over(&merger, (size_t)(merger.from_end - merger.from));
}

// Bands share no cache line of a plane.
static void lay_out_bands(struct merge *merge, uint32_t parts)
{
    const struct grid *grid = merge->grid;
    uint32_t height = (uint32_t)grid->height, lines = (height + WORDS_A_LINE - 1) / WORDS_A_LINE;
    uint32_t edit = 0, growth = 0;
    for (uint32_t part = 0; part <= parts; part++) {
        uint32_t word = min_u32(lines * part / parts * WORDS_A_LINE, height) * grid->row_words;
        for (; edit < merge->edit_count && edited_cell(merge->edits[edit]) / 64 < word; edit++)
            growth += (uint32_t)growth_of(merge->edits[edit]);
        merge->bands[part] = (struct band){word, edit, grid->starts[word], grid->starts[word] + growth};
    }
}

// The merge needs nothing of the ECS, and is left running.
static void start(struct world *world, bool steps)
{
    struct grid *grid = &world->grid;
    uint32_t threads = system_threads(world), parts = threads > 1 ? min_u32(8 * threads, MOST_PARTS) : 1;
    struct merge *merge = grid->merge = FYRD_RESERVE(world->work->scratch, struct merge, 1);
    *merge = (struct merge){.grid = grid, .band_count = parts, .steps = steps};
    system_start(world, apply_swerves, parts);
    list_edits(merge, world->ecs, world->work->scratch);
    lay_out_bands(merge, parts);
    system_finish(world);
    shared_count_clear(&grid->swerve_count);
    system_start(world, merge_band, parts);
}

void grid_tick(struct world *world)
{
    start(world, true);
}

void grid_finish(struct world *world)
{
    struct grid *grid = &world->grid;
    system_finish(world);
    const struct band *end = &grid->merge->bands[grid->merge->band_count];
    grid->body_count = grid->starts[end->word] = end->new_body;
    struct body *old = grid->bodies;
    grid->bodies = grid->spare;
    grid->spare = old;
}

void grid_settle(struct world *world)
{
    fyrd_mark mark = fyrd_arena_mark(world->work->scratch);
    fyrd_ecs_flush(world->ecs);
    start(world, false);
    grid_finish(world);
    fyrd_arena_rewind(world->work->scratch, mark);
}

void grid_rebuild(struct world *world)
{
    struct grid *grid = &world->grid;
    for (uint32_t i = 0; i < grid->body_count; i++)
        note_index(grid, grid->bodies[i].index);
    fyrd_view view = fyrd_view_of(world->ecs, MOTION);
    while (fyrd_view_next(&view))
        for (uint32_t i = 0; i < view.count; i++)
            grid_note(grid, view.entities[i]);
    grid_settle(world);
}
