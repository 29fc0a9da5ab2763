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

// The bodies that are near enough to be contacts, picked out with no branch, since most are not.
struct candidates {
    uint32_t count;
    const struct body *bodies[MOST_CONTACTS + 1];
    int32_t weights[MOST_CONTACTS + 1];
};

static void add_candidates(struct candidates *candidates, const struct walker *walker, struct body_range range,
                           int32_t weight)
{
    const struct vec position = walker->position;
    const fixed reach = walker->motion->radius + ANTICIPATION;
    const uint32_t index = fyrd_entity_index(walker->entity);
    uint32_t count = candidates->count;
    for (const struct body *body = range.begin; body < range.end; body++) {
        candidates->bodies[count] = body;
        candidates->weights[count] = weight;
        count += (uint32_t)vec_within(position, body->position, reach + body->motion.radius) & (body->index != index);
    }
    candidates->count = count;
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

void find_contacts(struct surroundings *near, const struct walker *walker)
{
    const struct world *world = walker->world;
    fixed reach = walker->motion->radius + world->rules->widest[walker->mover.layer] + ANTICIPATION;
    struct tile_box box = map_box_round(&world->map, walker->position, min_i32(reach, 2 * FIXED_ONE));
    int32_t width = box.to.x - box.from.x + 1;
    struct candidates candidates;
    candidates.count = 0;
    for (int32_t y = box.from.y; y <= box.to.y; y++) {
        struct body_range row = grid_row(&world->grid, box.from.x, y, width);
        if (row.end - row.begin <= GRID_CROWDED) {
            add_candidates(&candidates, walker, row, 1);
            continue;
        }
        uint32_t salt = fyrd_entity_index(walker->entity) + world->tick;
        for (uint64_t bits = grid_window(&world->grid, PLANE_OCCUPIED, box.from.x, y, width); bits; bits &= bits - 1) {
            int32_t x = box.from.x + __builtin_ctzll(bits);
            struct body_range cell = grid_row(&world->grid, x, y, 1);
            int32_t weight =
                clamp_i32((int32_t)(cell.end - cell.begin + GRID_CROWDED / 2) / GRID_CROWDED, 1, HEAVIEST_SAMPLE);
            add_candidates(&candidates, walker, grid_sample(&world->grid, x, y, salt), weight);
        }
    }
    near->count = 0;
    near->has_obstacle = false;
    for (uint32_t i = 0; i < candidates.count; i++)
        add_contact(near, walker, candidates.bodies[i], candidates.weights[i]);
}
