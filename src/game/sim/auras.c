// Stamps the bearers' auras on the map.
#include "game/sim/auras.h"

#include <string.h>

#include "game/sim/system.h"

_Static_assert(MAX_AURAS == 8 && (int)MAX_AURA_RADIUS <= MAX_SIGHT, "a tile's byte; vision's discs");

bool auras_init(struct auras *auras, fyrd_arena *arena, const struct map *map, uint32_t unit_capacity)
{
    for (uint32_t team = 0; team < MAX_SEATS; team++) {
        auras->tiles[team] = FYRD_PUSH(arena, uint8_t, map_tile_count(map));
        if (!auras->tiles[team])
            return false;
    }
    return fyrd_list_init(&auras->stamps, arena, sizeof(struct stamp), 2 * unit_capacity);
}

static void press(struct world *world, struct stamp stamp, bool adds)
{
    struct tile_box box = map_box_grown(&world->map, (struct tile_box){stamp.tile, stamp.tile}, stamp.radius);
    const uint8_t kept = adds ? UINT8_MAX : 0, added = (uint8_t)(adds << stamp.bit % MAX_AURAS);
    for (int32_t y = box.from.y; y <= box.to.y; y++) {
        int32_t half = world->vision.half_width[stamp.radius][abs_i32(y - stamp.tile.y)];
        uint8_t *row = world->auras.tiles[stamp.bit / MAX_AURAS] + map_index(&world->map, 0, y);
        int32_t last = min_i32(stamp.tile.x + half, box.to.x);
        for (int32_t x = max_i32(stamp.tile.x - half, box.from.x); x <= last; x++)
            row[x] = (row[x] & kept) | added;
    }
}

static void lift_stamps(struct world *world, uint32_t team)
{
    fyrd_list *list = &world->auras.stamps;
    const struct stamp *stamps = list->items;
    uint32_t count = list->count;
    fyrd_list_clear(list);
    for (uint32_t i = 0; i < count; i++) {
        if (stamps[i].bit / MAX_AURAS == team)
            press(world, stamps[i], false);
        else
            *(struct stamp *)fyrd_list_push(list) = stamps[i];
    }
}

void auras_stamp(struct world *world, uint32_t team)
{
    lift_stamps(world, team);
    // Half the list is for this team. The others fill the rest only if a whole world of bearers has just fallen.
    for (uint32_t other = 0; world->auras.stamps.count > world->unit_capacity; other++)
        lift_stamps(world, other);
    fyrd_view view = fyrd_view_of(world->ecs, POSITION, UNIT, BEARER);
    while (fyrd_view_next(&view)) {
        const struct vec *position = fyrd_view_read(&view, 0);
        const struct unit *unit = fyrd_view_read(&view, 1);
        for (uint32_t i = 0; i < view.count; i++) {
            if (unit[i].team != team)
                continue;
            const struct unit_type *type = world_type_of(world, &unit[i]);
            struct stamp stamp = {tile_of(position[i]), type->aura_radius, (uint8_t)(MAX_AURAS * team + type->aura)};
            *(struct stamp *)fyrd_list_push(&world->auras.stamps) = stamp;
            press(world, stamp, true);
        }
    }
}

void auras_rebuild(struct world *world)
{
    const struct stamp *stamps = world->auras.stamps.items;
    for (uint32_t team = 0; team < MAX_SEATS; team++)
        memset(world->auras.tiles[team], 0, map_tile_count(&world->map));
    for (uint32_t i = 0; i < world->auras.stamps.count; i++)
        press(world, stamps[i], true);
}

static uint64_t number_of(struct stamp stamp)
{
    return (uint64_t)stamp.tile.x << 32 | (uint64_t)stamp.tile.y << 16 | (uint64_t)stamp.radius << 8 | stamp.bit;
}

void auras_sort(struct world *world)
{
    struct stamp *stamps = world->auras.stamps.items;
    uint32_t count = world->auras.stamps.count;
    for (uint32_t i = 0; i < count; i++)
        world->work->gathered[i] = (struct radix_item64){number_of(stamps[i]), i};
    const struct radix_item64 *sorted = radix_sort64(world->work->gathered, world->work->gathered_scratch, count);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t number = sorted[i].key;
        stamps[i] = (struct stamp){
            {(int32_t)(number >> 32), (uint16_t)(number >> 16)}, (uint8_t)(number >> 8), (uint8_t)number};
    }
}

uint64_t auras_hash(const struct auras *auras)
{
    const struct stamp *stamps = auras->stamps.items;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < auras->stamps.count; i++)
        hash += random_mix(number_of(stamps[i]));
    return hash;
}
