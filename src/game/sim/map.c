// The land.
#include "game/sim/map.h"

#include <string.h>

#include "engine/core/error.h"

const char *const ground_names[GROUND_COUNT] = {"grass", "dirt",     "sand",  "forest_floor",
                                                "rock",  "shallows", "water", "farm"};
const char *const scenery_names[SCENERY_COUNT] = {"none",  "oak",  "pine",  "birch", "rock", "bush", "berries", "gold",
                                                  "stone", "fish", "stump", "sheep", "deer", "boar", "relic"};

// Ground blends into its neighbours, so an edit shows this many tiles away.
enum { BLEND_TILES = 2 };

bool map_init(struct map *map, fyrd_arena *arena, int32_t width, int32_t height, fyrd_error *error)
{
    *map = (struct map){.width = width,
                        .height = height,
                        .chunks_wide = (width + MAP_CHUNK_SIDE - 1) >> MAP_CHUNK_BITS,
                        .chunks_high = (height + MAP_CHUNK_SIDE - 1) >> MAP_CHUNK_BITS};
    size_t tiles = (size_t)width * (size_t)height;
    map->ground = FYRD_PUSH(arena, uint8_t, tiles);
    map->elevation = FYRD_PUSH(arena, uint8_t, tiles);
    map->scenery = FYRD_PUSH(arena, uint8_t, tiles);
    map->taken = FYRD_PUSH(arena, uint16_t, tiles);
    map->chunk_edits = FYRD_PUSH(arena, uint32_t, (size_t)map->chunks_wide * (size_t)map->chunks_high);
    if (!map->ground || !map->elevation || !map->scenery || !map->taken || !map->chunk_edits)
        return error_set(error, FYRD_ERROR_MEMORY, "not enough memory for a map of %d by %d tiles", width, height);
    return true;
}

static void slope_down_to(struct map *map, struct tile_box box)
{
    struct tile_box round = map_box_grown(map, box, MAP_MAX_ELEVATION);
    for (int32_t y = round.from.y; y <= round.to.y; y++) {
        for (int32_t x = round.from.x; x <= round.to.x; x++) {
            int32_t distance = max_i32(max_i32(box.from.x - x, x - box.to.x), max_i32(box.from.y - y, y - box.to.y));
            uint8_t *elevation = &map->elevation[map_index(map, x, y)];
            *elevation = (uint8_t)clamp_i32(distance, 0, *elevation);
        }
    }
}

void map_paint(struct map *map, struct tile_box box, enum ground ground)
{
    size_t width = (size_t)(box.to.x - box.from.x) + 1;
    for (int32_t y = box.from.y; y <= box.to.y; y++) {
        memset(map->ground + map_index(map, box.from.x, y), (int)ground, width);
        memset(map->scenery + map_index(map, box.from.x, y), SCENERY_NONE, width);
    }
    bool is_wet = ground == GROUND_WATER || ground == GROUND_SHALLOWS;
    if (is_wet)
        slope_down_to(map, box);
    map_touch(map, map_box_grown(map, box, is_wet ? MAP_MAX_ELEVATION : 0));
}

void map_touch(struct map *map, struct tile_box box)
{
    struct tile_box changed = map_box_grown(map, box, BLEND_TILES);
    for (int32_t y = changed.from.y >> MAP_CHUNK_BITS; y <= changed.to.y >> MAP_CHUNK_BITS; y++)
        for (int32_t x = changed.from.x >> MAP_CHUNK_BITS; x <= changed.to.x >> MAP_CHUNK_BITS; x++)
            map->chunk_edits[y * map->chunks_wide + x]++;
    map->edits++;
}
