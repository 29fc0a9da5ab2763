// Stamps the bearers' auras on the map.
#include "game/sim/auras.h"

#include <string.h>

#include "game/sim/system.h"

_Static_assert(MAX_AURAS == 8 && MAX_SEATS == 8 && (int)MAX_AURA_RADIUS <= MAX_SIGHT,
               "a tile's 64 bits; vision's discs");

bool auras_init(struct auras *auras, fyrd_arena *arena, const struct map *map, uint32_t unit_capacity)
{
    auras->tiles = FYRD_PUSH(arena, uint64_t, (size_t)map->width * (size_t)map->height);
    return auras->tiles && fyrd_list_init(&auras->stamps, arena, sizeof(struct stamp), unit_capacity);
}

static void press(struct world *world, struct stamp stamp, uint64_t kept, uint64_t added)
{
    struct tile_box box = map_box_grown(&world->map, (struct tile_box){stamp.tile, stamp.tile}, stamp.radius);
    for (int32_t y = box.from.y; y <= box.to.y; y++) {
        int32_t half = world->vision.half_width[stamp.radius][abs_i32(y - stamp.tile.y)];
        uint64_t *row = world->auras.tiles + map_index(&world->map, 0, y);
        int32_t last = min_i32(stamp.tile.x + half, box.to.x);
        for (int32_t x = max_i32(stamp.tile.x - half, box.from.x); x <= last; x++)
            row[x] = (row[x] & kept) | added;
    }
}

void auras_stamp(struct world *world)
{
    fyrd_list *stamps = &world->auras.stamps;
    for (uint32_t i = 0; i < stamps->count; i++)
        press(world, ((const struct stamp *)stamps->items)[i], 0, 0);
    fyrd_list_clear(stamps);
    fyrd_view view = fyrd_view_of(world->ecs, POSITION, UNIT, BEARER);
    while (fyrd_view_next(&view)) {
        const struct vec *position = fyrd_view_read(&view, 0);
        const struct unit *unit = fyrd_view_read(&view, 1);
        for (uint32_t i = 0; i < view.count; i++) {
            const struct unit_type *type = world_type_of(world, &unit[i]);
            struct stamp *stamp = fyrd_list_push(stamps); // it has room for every unit
            *stamp = (struct stamp){tile_of(position[i]), type->aura_radius, (uint8_t)(8 * unit[i].team + type->aura)};
            press(world, *stamp, UINT64_MAX, 1ULL << stamp->bit);
        }
    }
}

void auras_rebuild(struct world *world)
{
    const struct stamp *stamps = world->auras.stamps.items;
    memset(world->auras.tiles, 0, (size_t)world->map.width * (size_t)world->map.height * sizeof *world->auras.tiles);
    for (uint32_t i = 0; i < world->auras.stamps.count; i++)
        press(world, stamps[i], UINT64_MAX, 1ULL << stamps[i].bit);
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
