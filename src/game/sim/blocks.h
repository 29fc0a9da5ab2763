// How state that is not a component describes itself, so that saves can store it by name and check it on the way in.
//
// A field's unit says what its values mean. The loader holds them to that, so a system can trust what it reads.
#ifndef FYRD_GAME_SIM_BLOCKS_H
#define FYRD_GAME_SIM_BLOCKS_H

#include <fyrd/ecs.h>

// Units are stored in files: never reword one. domains.c gives each its range, or the names of its values.
#define IN_PLACE "1/65536 tile from the corner" // a struct vec, or an array of them, on the map
#define IN_TILE "tile from the corner"          // likewise a struct tile, or a struct tile_box
#define IN_TILES "1/65536 tile"                 // a length or an offset
#define IN_TILES_A_TICK "1/65536 tile a tick"
#define IN_FRACTION "1/65536" // from -1 to 1
#define IN_FACING "1/8 turn"
#define IN_GOODS "goods" // an amount of a resource
#define IN_TICK "tick"
#define IN_MAP_INDEX "map index"
#define IN_ENTITY_INDEX "entity index"
#define IN_SEAT "seat"
#define IN_TEAM "team"
#define IN_TYPE "type"
#define IN_TECHNOLOGY "technology"
#define IN_EFFECT "effect"

#define OR_NONE(unit) unit " or none"     // 0, or the value plus one
#define SET_OF(unit) "set of " unit       // a bit for each value, through all of an array
#define BY(unit, index) unit " by " index // an array that is indexed by the values of `index`

// A field's range, where it is not its unit's. Both ends are included.
struct bound {
    const char *field;
    int64_t min, max;
};

// Rows of plain data. What no field covers is not stored, and is left as it is by a load.
struct block {
    const char *name;
    uint32_t number; // tells apart blocks of one name, such as each seat's
    uint32_t field_count;
    const fyrd_field *fields;
    const struct bound *bounds; // ends with {0}; or NULL
    void *rows;
    uint32_t stride;
    uint32_t count;
    uint32_t *used; // or NULL. How many of the `count` rows are in use: only those are stored, and a load sets it
};

// Fills the middle of a block: `{.name = "player", BLOCK_ROWS_OF(world->players, MAX_SEATS, player_fields)}`.
#define BLOCK_ROWS_OF(first_row, row_count, field_array)                                                               \
    .rows = (first_row), .stride = sizeof *(first_row), .count = (row_count), .fields = (field_array),                 \
    .field_count = sizeof(field_array) / sizeof((field_array)[0])

// Saving and loading both walk an owner's blocks with one of these.
struct block_visitor {
    void (*visit)(struct block_visitor *visitor, const struct block *block);
};

#endif
