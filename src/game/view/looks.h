// What each kind of thing looks like: its graphic and animations, found by name once, at load.
#ifndef FYRD_GAME_VIEW_LOOKS_H
#define FYRD_GAME_VIEW_LOOKS_H

#include "game/sim/rules.h"
#include "game/view/projection.h"

// Lengths are in world units.
struct look {
    uint16_t graphic, missile_graphic;
    struct pack_animation idle, walk, attack, die, missile;
    bool dies;             // it has an animation for it
    uint32_t walk_ticks;   // for one cycle, so that its feet keep pace with the ground
    uint32_t attack_ticks; // likewise
    int32_t height;        // of its top above its anchor
    int32_t half_width;    // of its ring
};

struct scenery_look {
    uint16_t graphic;
    struct pack_animation variants;
};

struct looks {
    struct look *types;
    struct scenery_look scenery[SCENERY_COUNT];
    // What holds every frame, with its shadow, ring and bar, from the anchor.
    struct rect unit_bounds, building_bounds, scenery_bounds;
};

// Returns false, with the reason in `error`, if the pack lacks a graphic or there is no room.
bool looks_init(struct looks *looks, fyrd_arena *arena, const struct rules *rules, const struct pack *pack,
                fyrd_error *error);

// Among the models, `gold` and `stone` are materials.
static inline const char *scenery_graphic(uint32_t scenery)
{
    return scenery == SCENERY_GOLD ? "gold_mine" : scenery == SCENERY_STONE ? "stone_mine" : scenery_names[scenery];
}

// The frame for one of the simulation's eight facings.
static inline uint16_t look_frame(struct pack_animation animation, uint32_t facing, uint32_t step)
{
    return pack_frame(animation, facing * animation.directions / 8, step);
}

// Where the anchors are, at sea level, of all that could show in `area`.
static inline struct rect anchors_for(struct rect area, struct rect bounds)
{
    return (struct rect){area.x - bounds.x - bounds.width, area.y - bounds.y - bounds.height, area.width + bounds.width,
                         area.height + bounds.height + MAX_LIFT * DRAW_UNIT};
}

#endif
