// Finds a walker's neighbours in the grid.
#include "game/sim/contacts.h"

#include <string.h>

enum { HEAVIEST_SAMPLE = 256 }; // keeps the sum of the pushes in range

// Two units on the very same point part along a line that their ids choose.
static struct vec parting(uint32_t index, uint32_t other)
{
    uint64_t hash = random_mix((uint64_t)min_u32(index, other) << 32 | max_u32(index, other));
    struct vec line = {(int16_t)hash | 1, (int16_t)(hash >> 16)};
    return vec_scale(vec_direction(line, vec_length(line)), index < other ? FIXED_ONE : -FIXED_ONE);
}

// Listing the candidates ---------------------------------------------------------------------------------------------

// `passed` holds the results of up to eight calls of `sift`, each shifted by its place in `firsts`.
static inline void add_passed(struct survey *survey, const struct body *bodies, uint64_t passed, const uint32_t *firsts,
                              uint32_t weight)
{
    struct candidate *end = survey->candidates + survey->candidate_count;
    for (const uint16_t walker = (uint16_t)survey->count; passed; passed &= passed - 1) {
        uint32_t bit = (uint32_t)__builtin_ctzll(passed), body = firsts[bit % 8] + sifted_lane(bit);
        prefetch(&bodies[body]);
        prefetch_beside(&bodies[body + 1], -1);
        *end++ = (struct candidate){body, walker, (uint16_t)weight};
    }
    survey->candidate_count = (uint32_t)(end - survey->candidates);
}

static void add_range(struct survey *survey, const struct grid *grid, const struct sieve *sieve,
                      struct body_range range, int32_t row, uint32_t weight)
{
    uint32_t end = (uint32_t)(range.end - grid->bodies);
    for (uint32_t first = (uint32_t)(range.begin - grid->bodies); first < end; first += DOT_LANES)
        add_passed(survey, grid->bodies, sift(sieve, grid->dots + first, end - first, row), &first, weight);
}

// A sample of a crowded tile stands for all of it.
static void add_samples(struct survey *survey, const struct walker *walker, const struct sieve *sieve,
                        struct tile_box box, int32_t y)
{
    const struct grid *grid = &walker->world->grid;
    uint32_t salt = fyrd_entity_index(walker->entity) + walker->world->tick;
    for (int32_t x = box.from.x; x <= box.to.x; x++) {
        struct body_range tile = grid_row(grid, x, y, 1);
        int32_t samples = (int32_t)(tile.end - tile.begin + GRID_CROWDED / 2) / GRID_CROWDED;
        add_range(survey, grid, sieve, grid_sample(grid, x, y, salt), y,
                  (uint32_t)clamp_i32(samples, 1, HEAVIEST_SAMPLE));
    }
}

void survey_add(struct survey *survey, const struct walker *walker)
{
    const struct world *world = walker->world;
    const struct grid *grid = &world->grid;
    fixed reach = walker->motion->radius + ANTICIPATION;
    struct tile_box box = map_box_round(&world->map, walker->position,
                                        min_i32(reach + world->rules->widest[walker->mover.layer], 2 * FIXED_ONE));
    const struct sieve sieve = sieve_round(walker->position, reach);
    const uint32_t tiles = (uint32_t)(box.to.x - box.from.x + 1), stride = grid->row_words * 64;
    uint32_t cell = grid_cell_index(grid, box.from.x, box.from.y), firsts[WIDEST_SEARCH] = {0};
    uint64_t passed = 0;
    for (int32_t y = box.from.y, run = 0; y <= box.to.y; y++, run++, cell += stride) {
        uint32_t first = firsts[run] = grid_cell_start(grid, cell), count = grid_cell_start(grid, cell + tiles) - first;
        if (__builtin_expect(count > GRID_CROWDED, false)) {
            add_samples(survey, walker, &sieve, box, y);
            continue;
        }
        passed |= sift(&sieve, grid->dots + first, count, y) << run;
        if (count > DOT_LANES)
            add_passed(survey, grid->bodies, sift(&sieve, grid->dots + first + DOT_LANES, count - DOT_LANES, y),
                       &(uint32_t){first + DOT_LANES}, 1);
    }
    add_passed(survey, grid->bodies, passed, firsts, 1);
    survey->near[survey->count] = (struct surroundings){0};
    survey->walkers[survey->count++] =
        (struct body){walker->position, fyrd_entity_index(walker->entity), *walker->motion};
}

// Making contacts of them --------------------------------------------------------------------------------------------

// Drops those that are too far, each walker's own body, and those on the other side of the waterline. Returns how many
// are left.
static uint32_t keep_contacts(struct survey *survey, const struct body *bodies)
{
    uint32_t kept = 0;
    for (uint32_t i = 0, count = survey->candidate_count; i < count; i++) {
        const struct candidate candidate = survey->candidates[i];
        const struct body *walker = &survey->walkers[candidate.walker], *body = &bodies[candidate.body];
        bool is_own = body->index == walker->index;
        survey->own[is_own ? candidate.walker : SURVEY_WALKERS] = candidate.body + 1;
        survey->candidates[kept] = candidate;
        kept +=
            vec_within(walker->position, body->position, walker->motion.radius + body->motion.radius + ANTICIPATION) &
            !is_own & !((body->motion.flags ^ walker->motion.flags) & MOTION_AFLOAT);
    }
    return kept;
}

void survey_finish(struct survey *survey, const struct grid *grid)
{
    memset(survey->own, 0, sizeof survey->own);
    uint32_t count = keep_contacts(survey, grid->bodies);
    for (uint32_t i = 0; i < count; i++) {
        const struct candidate candidate = survey->candidates[i];
        const struct body *walker = &survey->walkers[candidate.walker], *body = &grid->bodies[candidate.body];
        struct vec line = vec_sub(walker->position, body->position);
        fixed distance = vec_length(line);
        survey->contacts[i] =
            (struct contact){.away = distance ? vec_direction(line, distance) : parting(walker->index, body->index),
                             .gap = distance - walker->motion.radius - body->motion.radius,
                             .weight = candidate.weight,
                             .other = &body->motion};
        survey->near[candidate.walker].count++;
        survey->near[candidate.walker].has_obstacle |= is_obstacle(&walker->motion, &body->motion);
    }
    const struct contact *next = survey->contacts;
    for (uint32_t i = 0; i < survey->count; next += survey->near[i++].count)
        survey->near[i].contacts = next;
}
