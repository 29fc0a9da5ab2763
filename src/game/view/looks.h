// What each kind of thing looks like: its graphic and animations, found by name once, at load.
#ifndef FYRD_GAME_VIEW_LOOKS_H
#define FYRD_GAME_VIEW_LOOKS_H

#include "game/sim/components.h"
#include "game/sim/setup.h"
#include "game/view/projection.h"

// An animation that a graphic may lack has no steps if it does.

enum { ROOF_SPOTS = 4, WEAR_STAGES = 3 };

// A building in one age. All but `idle` may be lacking.
struct dress {
    struct pack_animation idle, site, die, open, crop;
    struct pack_animation arms[2], runs[2]; // of a wall: along the tiles, and across them
    struct point roof[ROOF_SPOTS];          // from its anchor: the first is for a flag, and the rest for fires
    int32_t height;
};

// What only some units do. Any may be lacking.
struct tasks {
    struct pack_animation work[ACTIVITY_COUNT], carrying[RESOURCE_COUNT];
    struct pack_animation carrying_relic, packed, carcass;
};

// Lengths are in world units.
struct look {
    uint16_t graphic, missile_graphic;
    struct pack_animation idle, walk, attack, die, missile;
    bool dies;             // it has an animation for it
    bool is_laden;         // it has one for a load, a relic or being packed
    uint32_t walk_ticks;   // for one cycle, so that its feet keep pace with the ground
    uint32_t attack_ticks; // likewise
    int32_t height;        // of its top above its anchor
    int32_t half_width;    // of its ring
    struct tasks *tasks;   // NULL for a building
    struct dress *dresses; // one for each age; NULL for a unit
};

// A graphic and one of its animations.
struct prop {
    uint16_t graphic;
    struct pack_animation animation;
};

struct scenery_look {
    struct prop stages[WEAR_STAGES]; // each step is a variant, unless it moves
    bool moves, is_tall;
};

struct looks {
    struct look *types;
    struct scenery_look scenery[SCENERY_FIRST_WILD];
    struct prop burning, garrison_flag, rally_flag; // may be lacking
    // What holds every frame, with its shadow, ring and bar, from the anchor.
    struct rect unit_bounds, building_bounds, scenery_bounds;
};

// Returns false, with the reason in `error`, if the pack lacks a graphic or there is no room.
bool looks_init(struct looks *looks, fyrd_arena *arena, const struct setup *setup, const struct pack *pack,
                fyrd_error *error);

// Among the models, `gold` and `stone` are materials.
static inline const char *scenery_graphic(uint32_t scenery)
{
    return scenery == SCENERY_GOLD ? "gold_mine" : scenery == SCENERY_STONE ? "stone_mine" : scenery_names[scenery];
}

// `age` is from 1.
static inline const struct dress *look_dress(const struct look *look, uint32_t age)
{
    return &look->dresses[clamp_i32((int32_t)age, 1, AGE_COUNT) - 1];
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
