// Graphics that a mod brings as pictures: PNG sheets and SLP files, each described by an entry in its `sprites` folder.
#ifndef FYRD_FORGE_SPRITES_SPRITES_H
#define FYRD_FORGE_SPRITES_SPRITES_H

#include "engine/gfx/pack_write.h"
#include "engine/script/mods.h"

enum { SPRITES_MAX_SIDE = 8192, SPRITES_MASTER_TILE = 128 }; // the width of a tile in a pack's largest pictures

// Reads one entry and its files. The graphic is in `arena`, which should grow. Mistakes go to `reader`.
bool sprites_read(struct data_reader *reader, const struct data_sources *sources, const struct data_node *entry,
                  fyrd_arena *arena, struct source_graphic *graphic);

// Writes NAME.txt and its sheets in `folder`, from which sprites_read gives the graphic again.
bool sprites_export(const struct source_graphic *graphic, const char *folder, fyrd_arena *arena, fyrd_error *error);

// In a file, directions go clockwise from the one that faces down the screen. A pack's begin an eighth of a turn
// earlier.
static inline uint32_t sprites_direction_in_file(uint32_t direction, uint32_t directions)
{
    return (direction + directions - directions / 8) % directions;
}

#endif
