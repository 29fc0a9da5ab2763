// The land: ground, height and scenery, a byte each for every tile.
#ifndef FYRD_GAME_SIM_MAP_H
#define FYRD_GAME_SIM_MAP_H

#include <fyrd/memory.h>

#include "engine/core/fixed.h"

enum {
    MAP_MIN_SIDE = 32,
    MAP_MAX_SIDE = 1024,
    MAP_CHUNK_BITS = 3,
    MAP_CHUNK_SIDE = 1 << MAP_CHUNK_BITS,
    MAP_MAX_ELEVATION = 7,
    MAX_SEATS = 8,
};

enum ground {
    GROUND_GRASS,
    GROUND_DIRT,
    GROUND_SAND,
    GROUND_FOREST,   // forest floor: open unless a tree stands on it
    GROUND_ROCK,     // closed to all
    GROUND_SHALLOWS, // open to land units, closed to ships
    GROUND_WATER,    // open to ships alone
    GROUND_FARM,     // tilled, under a farm
    GROUND_COUNT,
};

// What stands on a tile until it is used up.
enum scenery {
    SCENERY_NONE,
    SCENERY_OAK,
    SCENERY_PINE,
    SCENERY_BIRCH,
    SCENERY_ROCK,
    SCENERY_BUSH,
    SCENERY_BERRIES,
    SCENERY_GOLD,
    SCENERY_STONE,
    SCENERY_FISH, // on water
    SCENERY_STUMP,
    // A world begins by turning these into entities of the type with the same name, so none is ever drawn.
    SCENERY_SHEEP,
    SCENERY_DEER,
    SCENERY_BOAR,
    SCENERY_RELIC,
    SCENERY_COUNT,
    SCENERY_FIRST_WILD = SCENERY_SHEEP,
};

static inline bool scenery_closes(uint32_t scenery)
{
    return scenery != SCENERY_NONE && scenery != SCENERY_BUSH && scenery < SCENERY_FISH;
}

// As data files spell them.
extern const char *const ground_names[GROUND_COUNT];
extern const char *const scenery_names[SCENERY_COUNT];

struct tile {
    int32_t x, y;
};

// Tiles, both ends included.
struct tile_box {
    struct tile from, to;
};

struct map {
    int32_t width, height;
    uint8_t *ground;    // enum ground, at map_index
    uint8_t *elevation; // 0 to MAP_MAX_ELEVATION, of the tile's centre. Neighbours differ by at most 1; water is at 0
    uint8_t *scenery;   // enum scenery
    uint16_t *taken;    // how much has been gathered from the scenery

    int32_t chunks_wide, chunks_high;
    uint32_t *chunk_edits; // at map_chunk_index; goes up when the ground in or beside a chunk changes
    uint32_t edits;        // goes up with any of them

    struct tile starts[MAX_SEATS]; // where each seat begins, on a generated map
};

// Makes flat grass. Returns false, with the reason in `error`, if it does not fit.
bool map_init(struct map *map, fyrd_arena *arena, int32_t width, int32_t height, fyrd_error *error);

// Sets the ground of tiles, clears their scenery, and counts the edit. Water takes the hills round it down with it.
void map_paint(struct map *map, struct tile_box box, enum ground ground);

// Counts an edit that shows in `box`.
void map_touch(struct map *map, struct tile_box box);

static inline bool map_contains(const struct map *map, int32_t x, int32_t y)
{
    return (uint32_t)x < (uint32_t)map->width && (uint32_t)y < (uint32_t)map->height;
}

static inline uint32_t map_index(const struct map *map, int32_t x, int32_t y)
{
    return (uint32_t)(y * map->width + x);
}

static inline uint32_t map_chunk_index(const struct map *map, int32_t x, int32_t y)
{
    return (uint32_t)((y >> MAP_CHUNK_BITS) * map->chunks_wide + (x >> MAP_CHUNK_BITS));
}

static inline bool map_is_walkable(const struct map *map, uint32_t index)
{
    return map->ground[index] != GROUND_ROCK && map->ground[index] != GROUND_WATER &&
           !scenery_closes(map->scenery[index]);
}

static inline bool map_is_sailable(const struct map *map, uint32_t index)
{
    return map->ground[index] == GROUND_WATER && !scenery_closes(map->scenery[index]);
}

static inline struct tile tile_of(struct vec position)
{
    return (struct tile){fixed_floor(position.x), fixed_floor(position.y)};
}

static inline struct vec tile_centre(struct tile tile)
{
    return (struct vec){fixed_from_int(tile.x) + FIXED_HALF, fixed_from_int(tile.y) + FIXED_HALF};
}

static inline struct tile_box tile_box_between(struct tile a, struct tile b)
{
    return (struct tile_box){{min_i32(a.x, b.x), min_i32(a.y, b.y)}, {max_i32(a.x, b.x), max_i32(a.y, b.y)}};
}

static inline bool tile_box_has(struct tile_box box, struct tile tile)
{
    return tile.x >= box.from.x && tile.x <= box.to.x && tile.y >= box.from.y && tile.y <= box.to.y;
}

static inline struct vec tile_box_centre(struct tile_box box)
{
    return (struct vec){(box.from.x + box.to.x + 1) * FIXED_HALF, (box.from.y + box.to.y + 1) * FIXED_HALF};
}

// `box` with `margin` more tiles on each side, cut to the map.
static inline struct tile_box map_box_grown(const struct map *map, struct tile_box box, int32_t margin)
{
    return (struct tile_box){
        {clamp_i32(box.from.x - margin, 0, map->width - 1), clamp_i32(box.from.y - margin, 0, map->height - 1)},
        {clamp_i32(box.to.x + margin, 0, map->width - 1), clamp_i32(box.to.y + margin, 0, map->height - 1)}};
}

static inline size_t map_tile_count(const struct map *map)
{
    return (size_t)map->width * (size_t)map->height;
}

static inline struct vec map_clamp(const struct map *map, struct vec position)
{
    return (struct vec){clamp_i32(position.x, 0, fixed_from_int(map->width) - 1),
                        clamp_i32(position.y, 0, fixed_from_int(map->height) - 1)};
}

// The tiles of the map that a square of half-side `reach` round `centre` touches.
static inline struct tile_box map_box_round(const struct map *map, struct vec centre, fixed reach)
{
    return (struct tile_box){tile_of(map_clamp(map, (struct vec){centre.x - reach, centre.y - reach})),
                             tile_of(map_clamp(map, (struct vec){centre.x + reach, centre.y + reach}))};
}

#endif
