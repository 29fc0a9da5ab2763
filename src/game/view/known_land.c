// Follows the world's map chunk by chunk. A chunk with a change that is still hidden is looked at again each time.
#include "game/view/known_land.h"

#include <string.h>

enum { LONGEST_GAP = 8192 }; // ticks between two updates. More, or a step back, is a seek in a replay

static void *copy_of(fyrd_arena *arena, const void *from, size_t count, size_t size)
{
    void *copy = fyrd_arena_reserve(arena, count, size, size);
    return copy ? memcpy(copy, from, count * size) : NULL;
}

bool known_land_init(struct known_land *land, fyrd_arena *arena, const struct world *world)
{
    const struct map *real = &world->map;
    size_t tiles = map_tile_count(real);
    size_t chunks = (size_t)real->chunks_wide * (size_t)real->chunks_high;
    *land = (struct known_land){world, *real, copy_of(arena, real->chunk_edits, chunks, sizeof(uint32_t)), world->tick,
                                MAX_SEATS};
    land->map.ground = copy_of(arena, real->ground, tiles, 1);
    land->map.scenery = copy_of(arena, real->scenery, tiles, 1);
    land->map.taken = copy_of(arena, real->taken, tiles, sizeof(uint16_t));
    land->map.chunk_edits = FYRD_PUSH(arena, uint32_t, chunks);
    return land->matched && land->map.ground && land->map.scenery && land->map.taken && land->map.chunk_edits;
}

// Returns whether a change stays hidden. What is unexplored is black, so it may as well be up to date.
static bool update_row(struct known_land *land, uint32_t team, struct tile from, int32_t count)
{
    const struct map *real = &land->world->map;
    struct map *known = &land->map;
    bool hidden = false;
    uint32_t index = map_index(real, from.x, from.y);
    for (struct tile tile = from; tile.x < from.x + count; tile.x++, index++) {
        if (known->ground[index] == real->ground[index] && known->scenery[index] == real->scenery[index])
            continue;
        if (team < MAX_SEATS && vision_at(&land->world->vision, team, index) == REMEMBERED) {
            hidden = true;
            continue;
        }
        // Water takes the hills round it down.
        bool flooded = real->ground[index] == GROUND_WATER || real->ground[index] == GROUND_SHALLOWS;
        int32_t reach = flooded && known->ground[index] != real->ground[index] ? MAP_MAX_ELEVATION : 0;
        known->ground[index] = real->ground[index];
        known->scenery[index] = real->scenery[index];
        known->taken[index] = real->taken[index];
        map_touch(known, map_box_grown(known, (struct tile_box){tile, tile}, reach));
    }
    return hidden;
}

bool known_land_update(struct known_land *land, uint32_t team)
{
    const struct map *real = &land->world->map;
    bool afresh = team != land->team || land->world->tick - land->tick > LONGEST_GAP;
    if (afresh)
        memcpy(land->map.taken, real->taken, map_tile_count(real) * sizeof *real->taken);
    land->tick = land->world->tick;
    land->team = team;
    for (int32_t chunk = 0; chunk < real->chunks_wide * real->chunks_high; chunk++) {
        if (land->matched[chunk] == real->chunk_edits[chunk])
            continue;
        struct tile from = {chunk % real->chunks_wide * MAP_CHUNK_SIDE, chunk / real->chunks_wide * MAP_CHUNK_SIDE};
        bool hidden = false;
        for (int32_t end = min_i32(from.y + MAP_CHUNK_SIDE, real->height); from.y < end; from.y++)
            hidden |= update_row(land, afresh ? MAX_SEATS : team, from, min_i32(MAP_CHUNK_SIDE, real->width - from.x));
        if (!hidden)
            land->matched[chunk] = real->chunk_edits[chunk];
    }
    return afresh;
}
