// Putting the groups of a set-up on the map.
#include "engine/core/error.h"
#include "game/sim/offers.h"
#include "game/sim/system.h"
#include "game/sim/units.h"

static fyrd_entity spawn_in_group(struct world *world, uint32_t index, struct vec position)
{
    const struct setup_group *group = &world->setup->groups[index];
    uint32_t type = world->setup->learned ? offer_upgraded(world, group->seat, group->type) : group->type;
    return unit_spawn(world, &(struct spawn){.position = position,
                                             .type = (uint16_t)type,
                                             .group = (uint16_t)(index + 1),
                                             .seat = group->seat,
                                             .stance = group->stance,
                                             .facing = group->facing});
}

// The middle of share `index` of `count` equal shares of the tiles `from` to `to`.
static fixed middle_of_share(int32_t from, int32_t to, uint32_t index, uint32_t count)
{
    return fixed_from_int(from) + (fixed)((int64_t)fixed_from_int(to - from + 1) * (2 * index + 1) / (2 * count));
}

// In rows as far apart as the units in them, whose lengths differ by at most one.
uint32_t group_deploy(struct world *world, uint32_t group, uint32_t most, fyrd_entity *spawned)
{
    uint32_t count = world->setup->groups[group].count, placed = 0;
    struct tile_box box = world->setup->groups[group].box;
    uint64_t width = (uint64_t)(box.to.x - box.from.x) + 1;
    uint64_t height = (uint64_t)(box.to.y - box.from.y) + 1;
    uint32_t rows = min_u32(max_u32((sqrt_u64(4 * height * count / width) + 1) / 2, 1), count);
    for (uint32_t row = 0; row < rows; row++) {
        uint32_t length = (uint32_t)((uint64_t)count * (row + 1) / rows - (uint64_t)count * row / rows);
        for (uint32_t i = 0; i < length; i++) {
            struct vec position = {middle_of_share(box.from.x, box.to.x, i, length),
                                   middle_of_share(box.from.y, box.to.y, row, rows)};
            fyrd_entity entity = placed < most ? spawn_in_group(world, group, position) : 0;
            if (!entity)
                return placed;
            if (spawned)
                spawned[placed] = entity;
            placed++;
        }
    }
    return placed;
}

static bool deploy_group(struct world *world, uint32_t index, fyrd_error *error)
{
    const struct setup_group *group = &world->setup->groups[index];
    const struct unit_type *type = &world->rules->types[group->type];
    return group->reserve || group_deploy(world, index, group->count, NULL) == group->count ||
           error_set(error, FYRD_ERROR_INVALID, "the map has no room for a %s of group '%s': it needs %s", type->key,
                     group->name ? group->name : type->key,
                     type->layer == LAYER_SHIP ? "water at least three tiles wide" : "open land");
}

bool units_deploy(struct world *world, fyrd_error *error)
{
    // Buildings go first, so that no unit ends up inside one, and so that script finds them at the lowest indexes.
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < world->setup->group_count; i++) {
            bool is_building = world->rules->types[world->setup->groups[i].type].footprint != 0;
            if (is_building == (pass == 0) && !deploy_group(world, i, error))
                return false;
        }
    }
    return true;
}

struct vec box_point(struct tile_box box, uint32_t draw)
{
    return (struct vec){middle_of_share(box.from.x, box.to.x, draw & 0xFFFF, 1 << 16),
                        middle_of_share(box.from.y, box.to.y, draw >> 16, 1 << 16)};
}

fyrd_entity unit_muster(struct world *world, uint32_t group, struct tile_box box, uint32_t draw)
{
    return spawn_in_group(world, group, box_point(box, draw));
}
