// What the steps of furnishing a map share.
#ifndef FYRD_GAME_SIM_FURNISH_LOCAL_H
#define FYRD_GAME_SIM_FURNISH_LOCAL_H

#include "engine/core/random.h"
#include "game/sim/furnish.h"

enum {
    STEP_STRAIGHT = 5, // distances are in fifths of a tile
    STEP_DIAGONAL = 7,
    UNREACHED = INT32_MAX,
    NOBODY = MAX_SEATS, // the owner of land overseas
    CROWD_REACH = 16,
};

// What a tile is set aside for.
enum {
    USE_YARD = 1,   // under or beside a town centre
    USE_OPEN = 2,   // no wood is planted
    USE_ROUTE = 4,  // between two starts
    USE_FIXED = 8,  // what stands here has been counted, and is never felled
    USE_BORDER = 16 // about as near to one player as to another
};

enum passage {
    PASSAGE_WALK,
    PASSAGE_WALK_WIDE,   // the middle of 3x3 such tiles
    PASSAGE_GROUND,      // as if nothing stood on it
    PASSAGE_GROUND_WIDE, //
    PASSAGE_SAIL_WIDE,
};

// The state of the work. Each array has a value for each tile.
struct estate {
    struct map *map;
    int32_t tiles;
    int32_t players;
    bool is_painted;
    struct random_stream random;
    int32_t room;  // half the way between the nearest two starts, in tiles
    int32_t scale; // of distances, in hundredths: less than 100 where the starts are close
    struct furnish_report report;
    uint8_t *use;
    uint8_t *crowding; // tiles to the nearest resource, up to CROWD_REACH
    uint8_t *sea;      // 1 where a ship can lie in the main sea
    int32_t sea_size;
    uint8_t *overseas; // 1 on land that has no start

    // The latest search.
    uint8_t *open;
    int32_t *distance;
    uint8_t *owner;
    int32_t *order; // the tiles reached, nearest first
    int32_t reached;
    struct survey_queue {
        int32_t *tiles, *distances;
        int32_t first, end;
    } queues[2]; // of straight steps and of diagonal ones: each stays sorted by itself
};

static inline struct tile estate_tile(const struct estate *estate, int32_t index)
{
    return (struct tile){index % estate->map->width, index / estate->map->width};
}

static inline int32_t estate_index(const struct estate *estate, struct tile tile)
{
    return tile.y * estate->map->width + tile.x;
}

static inline struct tile_box estate_square(const struct estate *estate, struct tile middle, int32_t reach)
{
    return map_box_grown(estate->map, (struct tile_box){middle, middle}, reach);
}

static inline int32_t estate_scaled(const struct estate *estate, int32_t tiles)
{
    return (tiles * estate->scale + 50) / 100;
}

static inline int32_t estate_draw(struct estate *estate, int32_t bound)
{
    return (int32_t)random_next_below(&estate->random, (uint32_t)bound);
}

static inline int32_t tiles_apart_squared(struct tile a, struct tile b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static inline bool ground_is_passable(uint8_t ground)
{
    return ground != GROUND_ROCK && ground != GROUND_WATER;
}

static inline bool ground_is_wet(uint8_t ground)
{
    return ground == GROUND_WATER || ground == GROUND_SHALLOWS;
}

static inline bool ground_is_dry(uint8_t ground)
{
    return ground_is_passable(ground) && ground != GROUND_SHALLOWS;
}

static inline bool is_a_tree(uint8_t scenery)
{
    return scenery == SCENERY_OAK || scenery == SCENERY_PINE || scenery == SCENERY_BIRCH;
}

// furnish_survey.c

// Begins a search over the tiles that allow `passage`.
void survey_begin(struct estate *estate, enum passage passage);
// Adds a tile to search from. It must be open, and not yet reached.
void survey_from(struct estate *estate, int32_t index, uint8_t owner);
// Searches until `goal` is reached, or to the end if it is -1. More sources can be added after it has run to the end.
void survey_run(struct estate *estate, int32_t goal);
// A whole search from all starts.
void survey_from_starts(struct estate *estate, enum passage passage);
// The place in `order` of the first tile that is at least so far away.
int32_t survey_first_at(const struct estate *estate, int32_t distance);
// The next tile on the way back to the source, or -1 at the source.
int32_t survey_step_back(const struct estate *estate, int32_t index);
// Fills `sea` with the largest water that ships can sail.
void survey_sea(struct estate *estate);
// The middle of a dock's 3x3 tiles of the main sea that touch this tile of dry land, or -1.
int32_t survey_berth(const struct estate *estate, int32_t index);

// furnish_sites.c

// Tiles of one kind that lie together.
struct holding {
    uint8_t scenery;
    uint8_t count;    // at most 7
    int16_t distance; // from the start, in tiles walked
    uint8_t spacing;  // from other holdings, if there is room
};

// Fells what stands within `reach` of a tile, and sets the tiles aside.
void sites_clear(struct estate *estate, struct tile middle, int32_t reach, uint8_t use);
// Likewise, 3 tiles wide, along the latest search's way from a tile back to its source.
void sites_clear_way(struct estate *estate, int32_t index, uint8_t use);
// Gives every player the holding at one distance, nearer than asked if need be. If one has no room, none gets it.
bool sites_give_all(struct estate *estate, struct holding holding);
// Places one for each player on a border or overseas, or failing that as far from home as can be.
bool sites_give_neutral(struct estate *estate, struct holding holding);

// furnish_woods.c

// Plants a wood of `trees` for each player, with its middle about `distance` tiles from the start.
void woods_give_all(struct estate *estate, int32_t trees, int32_t distance);
// Plants more for those who have fewer trees near home than `least`, or than the others.
void woods_even_out(struct estate *estate, int32_t least);
// Plants the forest floor of a painted map.
void woods_plant_floor(struct estate *estate);

// furnish_starts.c

// Chooses starts on a painted map, in order round its middle. Returns false if there is no room for them.
bool starts_choose(struct estate *estate);

#endif
