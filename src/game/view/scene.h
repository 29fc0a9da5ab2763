// What the parts of the view share: the view's own state, and one moment of the world as one team sees it.
#ifndef FYRD_GAME_VIEW_SCENE_H
#define FYRD_GAME_VIEW_SCENE_H

#include "game/view/fog.h"
#include "game/view/looks.h"
#include "game/view/terrain.h"
#include "game/view/view.h"

// Ages are in 256ths of a tick.
enum { AGE_TICK = 256, AGE_SECOND = AGE_TICK * 1000000 / TICK_MICROSECONDS };

// A stroke of work, counted from when the activity began. The tool strikes, and is heard, half way through.
enum { WORK_TICKS = 72 };

struct view {
    struct view_def def;
    fyrd_arena *arena;
    struct looks looks;
    struct swatches swatches;
    struct terrain *terrain;
    struct fog fog;
    uint8_t *selected; // at entity index; set only during view_draw
};

struct scene {
    const struct view *view; // NULL for the minimap
    const struct view_frame *frame;
    const struct world *world;
    const struct map *map;
    uint32_t team;
    bool fogged;
    int32_t lag; // as an age

    // Only when drawing.
    struct draw_list *list;
    struct draw_view sees;
};

// A unit or a building, as it is drawn.
struct actor {
    fyrd_entity entity;
    struct vec position;
    const struct unit *unit;
    const struct pose *pose;
    const struct look *look;
    bool building, wounded;
    struct sprite sprite;
};

typedef void actor_visit(const struct scene *scene, const struct actor *actor, void *context);

// Visits every unit and building that the team sees and that might show in `area`, in world units.
void actors_visit(const struct scene *scene, struct rect area, actor_visit *visit, void *context);

// The units on a sweep's row of tiles. The grid keeps a row's units together, so they are one range.
struct body_range bodies_in_row(const struct grid *grid, const struct tile_sweep *sweep, int32_t y);

// Returns false if the entity is gone or out of sight.
bool actor_of(const struct scene *scene, fyrd_entity entity, struct actor *actor);

void draw_scenery(const struct scene *scene);
void draw_corpses(const struct scene *scene);
void draw_missiles(const struct scene *scene);

// Its ring, its bar, and the signs of a monk's work.
void draw_actor_marks(const struct scene *scene, const struct actor *actor);
void draw_order_markers(const struct scene *scene);

// For the first selected unit: its layer and its guide. With none: small land units, and every guide.
void draw_nav_overlay(const struct scene *scene);

// An empty seat sees everything, as an onlooker does.
static inline struct scene scene_of(const struct world *world, const struct view *view, const struct view_frame *frame)
{
    bool playing = frame->seat < MAX_SEATS && world->players[frame->seat].control != CONTROL_EMPTY;
    return (struct scene){.view = view,
                          .frame = frame,
                          .world = world,
                          .map = &world->map,
                          .team = playing ? world->players[frame->seat].team : MAX_SEATS,
                          .fogged = playing && !frame->revealed,
                          .lag = clamp_i32(frame->lag, 0, FIXED_ONE) / (FIXED_ONE / AGE_TICK)};
}

static inline bool scene_sees(const struct scene *scene, struct vec position)
{
    return !scene->fogged || world_team_sees(scene->world, scene->team, position);
}

// How long ago, in the picture, the world was at the end of `tick`: 0 if the picture has not got there yet.
static inline uint32_t scene_age(const struct scene *scene, uint32_t tick)
{
    uint32_t age = (scene->world->tick - tick) * AGE_TICK;
    return age > (uint32_t)scene->lag ? age - (uint32_t)scene->lag : 0;
}

static inline bool rect_holds(struct rect rect, struct point point)
{
    return (uint32_t)(point.x - rect.x) < (uint32_t)rect.width && (uint32_t)(point.y - rect.y) < (uint32_t)rect.height;
}

#endif
