// Maps painted in an image editor: a PNG file for the ground, and beside it one each for heights and objects.
#ifndef FYRD_GAME_SIM_PAINTED_H
#define FYRD_GAME_SIM_PAINTED_H

#include "engine/script/data.h"
#include "game/sim/legend.h"

enum { PAINTED_PATH_SIZE = 4096 };

// The file of a layer: "isle.height.png" for "isle.png", in whichever case of letters it exists. Returns whether it
// does, and false too if the path is too long.
bool painted_layer_path(const char *ground, enum map_layer layer, char path[PAINTED_PATH_SIZE]);

struct painted {
    bool has_objects;
    uint32_t starts;
};

// `map` is made in the reader's arena, and warnings go to the reader.
bool painted_read(struct map *map, struct painted *painted, struct data_reader *reader, const char *path,
                  fyrd_error *error);

// A layer as colours, 0xAARRGGBB, that read back as the same map.
void painted_draw(const struct map *map, uint32_t starts, enum map_layer layer, uint32_t *colours);

#endif
