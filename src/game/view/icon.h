// The pictures that stand for things in the interface. They are found by name at load.
#ifndef FYRD_GAME_VIEW_ICON_H
#define FYRD_GAME_VIEW_ICON_H

#include "engine/gfx/pack.h"

struct icon {
    uint16_t graphic, frame;
};

// The graphic `icon_NAME`, or else the likeness of the graphic `NAME`: a unit, a building or a piece of scenery.
// Returns false if there is neither, and then gives a plain scroll.
bool icon_find(const struct pack *pack, const char *name, struct icon *icon);

// A building as it looks in `age`, if it has no portrait of its own.
struct icon icon_in_age(const struct pack *pack, struct icon icon, uint32_t age);

// Blends it over `target`, centred and scaled to fit. It allocates nothing, but is too slow for every frame.
static inline void icon_blend(const struct pack *pack, struct icon icon, uint32_t player_colour, struct picture target)
{
    pack_paint_portrait(pack, icon.graphic, icon.frame, player_colour, target);
}

#endif
