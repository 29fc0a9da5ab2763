// Finds a walker's neighbours in the grid.
#include "game/sim/contacts.h"

enum { HEAVIEST_SAMPLE = 256 }; // keeps the sum of the pushes in range

// Two units on the very same point part along a line that their ids choose.
static struct vec parting(uint32_t index, uint32_t other)
{
    uint64_t hash = random_mix((uint64_t)min_u32(index, other) << 32 | max_u32(index, other));
    struct vec line = {(int16_t)hash | 1, (int16_t)(hash >> 16)};
    return vec_scale(vec_direction(line, vec_length(line)), index < other ? FIXED_ONE : -FIXED_ONE);
}

// The bodies that are near enough to be contacts, and the walker's own.
struct candidates {
    const struct body **end;
    const struct body *bodies[MOST_CONTACTS + 1];
};

// With no branch, since most are not.
static void add_candidates(struct candidates *candidates, const struct walker *walker, struct body_range range)
{
    const int64_t x = walker->position.x, y = walker->position.y, reach = walker->motion->radius + ANTICIPATION;
    const struct body **end = candidates->end;
    for (const struct body *body = range.begin; body < range.end; body++) {
        int64_t across = body->position.x - x, down = body->position.y - y, most = reach + body->motion.radius;
        *end = body;
        end += across * across + down * down <= most * most;
    }
    candidates->end = end;
}

static void add_contact(struct surroundings *near, const struct walker *walker, const struct body *body, int32_t weight)
{
    if ((body->motion.flags ^ walker->motion->flags) & MOTION_AFLOAT)
        return;
    struct vec line = vec_sub(walker->position, body->position);
    fixed distance = vec_length(line);
    near->contacts[near->count++] = (struct contact){
        .away = distance ? vec_direction(line, distance) : parting(fyrd_entity_index(walker->entity), body->index),
        .gap = distance - walker->motion->radius - body->motion.radius,
        .weight = weight,
        .other = &body->motion};
    near->has_obstacle |= is_obstacle(walker, &body->motion);
}

// Makes contacts of the candidates from `first` on, and drops them.
static void add_contacts(struct surroundings *near, const struct walker *walker, struct candidates *candidates,
                         const struct body **first, int32_t weight)
{
    // The walker's own is dropped first, so that the second loop's branches are not a matter of chance.
    const struct body **end = first;
    for (const struct body **body = first; body < candidates->end; body++) {
        *end = *body;
        end += (*end)->index != fyrd_entity_index(walker->entity);
    }
    for (const struct body **body = first; body < end; body++)
        add_contact(near, walker, *body, weight);
    candidates->end = first;
}

// A sample of a crowded tile stands for all of it.
static void add_samples(struct surroundings *near, const struct walker *walker, struct candidates *candidates,
                        struct tile_box box, int32_t y)
{
    const struct grid *grid = &walker->world->grid;
    uint32_t salt = fyrd_entity_index(walker->entity) + walker->world->tick;
    for (int32_t x = box.from.x; x <= box.to.x; x++) {
        struct body_range tile = grid_row(grid, x, y, 1);
        int32_t samples = (int32_t)(tile.end - tile.begin + GRID_CROWDED / 2) / GRID_CROWDED;
        const struct body **first = candidates->end;
        add_candidates(candidates, walker, grid_sample(grid, x, y, salt));
        if (samples > 1)
            add_contacts(near, walker, candidates, first, min_i32(samples, HEAVIEST_SAMPLE));
    }
}

void find_contacts(struct surroundings *near, const struct walker *walker)
{
    const struct world *world = walker->world;
    fixed reach = walker->motion->radius + world->rules->widest[walker->mover.layer] + ANTICIPATION;
    struct tile_box box = map_box_round(&world->map, walker->position, min_i32(reach, 2 * FIXED_ONE));
    struct candidates candidates;
    candidates.end = candidates.bodies;
    near->count = 0;
    near->has_obstacle = false;
    struct grid_cursor cursor = grid_cursor_at(&world->grid, box.from.x, box.from.y, box.to.x - box.from.x + 1);
    for (int32_t y = box.from.y; y <= box.to.y; y++) {
        struct body_range row = grid_cursor_next(&cursor);
        if (row.end - row.begin <= GRID_CROWDED)
            add_candidates(&candidates, walker, row);
        else
            add_samples(near, walker, &candidates, box, y);
    }
    add_contacts(near, walker, &candidates, candidates.bodies, 1);
}
