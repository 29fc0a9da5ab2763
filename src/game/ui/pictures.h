// The interface's sheet: its letters, its minimap, and each icon at each size, painted when it is first drawn.
#ifndef FYRD_GAME_UI_PICTURES_H
#define FYRD_GAME_UI_PICTURES_H

#include "game/sim/world.h"
#include "game/ui/glyphs.h"
#include "game/ui/theme.h"

enum { MINIMAP_WIDTH = 288 };

// A picture is a glyph, one of these from the pack, or that of a product or a people.
enum picture_name {
    PICTURE_RESOURCE = GLYPH_COUNT,                  // and the next, by enum resource
    PICTURE_AGE = PICTURE_RESOURCE + RESOURCE_COUNT, // likewise, from the first age
    PICTURE_HARVEST = PICTURE_AGE + AGE_COUNT,       // likewise, by enum harvest
    PICTURE_POPULATION = PICTURE_HARVEST + HARVEST_COUNT,
    PICTURE_IDLE,
    PICTURE_BUILD_ECONOMY,
    PICTURE_BUILD_MILITARY,
    PICTURE_BACK,
    PICTURE_REPAIR,
    PICTURE_GARRISON,
    PICTURE_UNLOAD,
    PICTURE_RELIC,
    PICTURE_BELL,
    PICTURE_LOCK,
    PICTURE_UNLOCK,
    PICTURE_PACK,
    PICTURE_SCOUT,
    PICTURE_RALLY,
    PICTURE_TRIBUTE,
    PICTURE_TRADE,
    PICTURE_DELETE,
    PICTURE_HEAL,
    PICTURE_CONVERT,
    PICTURE_CORNER,                                 // and three more: see ornaments.h
    PICTURE_PEOPLE = PICTURE_CORNER + 4,            // and the next, by number
    PICTURE_PRODUCT = PICTURE_PEOPLE + MAX_PEOPLES, // likewise
};

struct pictures;

// `pack` and `rules` must outlive them. Returns NULL, with the reason in `error`.
struct pictures *pictures_create(fyrd_arena *arena, const struct pack *pack, const struct rules *rules,
                                 fyrd_error *error);
void pictures_destroy(struct pictures *pictures); // NULL is allowed

struct sheet *pictures_sheet(const struct pictures *pictures);
struct text *pictures_text(const struct pictures *pictures);
struct rect pictures_minimap(const struct pictures *pictures); // at its largest

// The same picture, or for a building the one that shows it as it looks in that age.
uint32_t pictures_in_age(const struct pictures *pictures, uint32_t picture, uint32_t age);

// Lays the grain of oak over `rect`.
void pictures_draw_grain(struct pictures *pictures, struct draw_list *list, struct rect rect);

// Call it before a frame's first picture. It starts afresh if the last frame ran out of room, and left some out.
void pictures_begin(struct pictures *pictures);

// Draws one, square and centred in `rect`. `colour` is a glyph's own, or else that of the player.
void pictures_draw(struct pictures *pictures, struct draw_list *list, uint32_t picture, struct rect rect,
                   uint32_t colour, bool is_grey);

#endif
