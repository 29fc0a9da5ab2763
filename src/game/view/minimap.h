// The whole map as a small diamond, with nothing that the fog hides.
#ifndef FYRD_GAME_VIEW_MINIMAP_H
#define FYRD_GAME_VIEW_MINIMAP_H

#include "game/view/view.h"

enum { MINIMAP_MAX_WIDTH = 1024, MINIMAP_MAX_HEIGHT = MINIMAP_MAX_WIDTH / 2 };

struct minimap;

// Returns NULL, with the reason in `error`, if it does not fit. `arena` and `world` must outlive it.
struct minimap *minimap_create(fyrd_arena *arena, const struct world *world, fyrd_error *error);

// Writes every pixel of `target`, which is best twice as wide as high and may change size between calls; the corners
// are transparent. Of `frame` it reads the seat, `revealed`, `colour_blind` and the selection. It allocates nothing,
// but visits every unit, so call it a few times a second.
void minimap_paint(struct minimap *minimap, const struct view_frame *frame, struct picture target);

// The land alone, with no world and no fog, at any size.
void minimap_paint_map(const struct map *map, struct picture target);

// Between the map and the pixels of a minimap that fills `area`. A pixel off the diamond gives the nearest place on it.
struct point minimap_pixel_of(const struct map *map, struct rect area, struct vec position);
struct vec minimap_position_at(const struct map *map, struct rect area, struct point pixel);

// The pixels of `area` that the camera's window shows; it may reach beyond `area`.
struct rect minimap_window(const struct camera *camera, struct rect area);

#endif
