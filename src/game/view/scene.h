// What the parts of the view share: the view's own state, and one moment of the world as one team sees it.
#ifndef FYRD_GAME_VIEW_SCENE_H
#define FYRD_GAME_VIEW_SCENE_H

#include "game/sim/numbers.h"
#include "game/view/fog.h"
#include "game/view/known_land.h"
#include "game/view/looks.h"
#include "game/view/seat_colour.h"
#include "game/view/terrain.h"
#include "game/view/view.h"

// Ages are in 256ths of a tick.
enum { AGE_TICK = 256, AGE_SECOND = AGE_TICK * 1000000 / TICK_MICROSECONDS };

enum { FALLING = AGE_SECOND * 9 / 10 }; // how long it takes to die

// A stroke of work, counted from when the activity began. The tool strikes, and is heard, half way through.
enum { WORK_TICKS = 72 };

struct view {
    struct view_def def;
    fyrd_arena *arena;
    struct looks looks;
    struct swatches swatches;
    struct terrain *terrain;
    struct fog fog;
    struct known_land land;
    uint32_t *walled; // at map_index: `serial` if the last picture had a wall or a gate there
    uint32_t serial;
    uint8_t *selected; // at entity index; set only during view_draw
};

struct scene {
    const struct view *view; // NULL for the minimap
    const struct view_frame *frame;
    const struct world *world;
    const struct map *map;
    const uint32_t *colours; // by seat
    uint32_t team;
    bool fogged;
    int32_t lag; // as an age

    // Only when drawing.
    struct draw_list *list;
    struct draw_view sees;
};

// A unit, a building or a wild thing, as it is drawn.
struct actor {
    fyrd_entity entity;
    struct vec position;
    const struct unit *unit; // NULL for what is wild, or only remembered
    const struct pose *pose; // NULL for a building
    const struct look *look;
    int32_t height;
    uint16_t type;
    uint8_t team; // MAX_SEATS for what is wild
    bool building, wounded, is_flat;
    struct sprite sprite;

    // Only for a building.
    const struct dress *dress;
    uint8_t health, built; // of 255. One that is only planned has 0 built
    uint8_t arms;          // a bit for each facing in which a wall's post has a neighbour
};

typedef void actor_visit(const struct scene *scene, const struct actor *actor, void *context);

// Each visits all that the team sees, or remembers, and that might show in `area`, in world units.
void actors_visit(const struct scene *scene, struct rect area, actor_visit *visit, void *context); // units and the wild
void structures_visit(const struct scene *scene, struct rect area, actor_visit *visit, void *context);

// The units on a sweep's row of tiles. The grid keeps a row's units together, so they are one range.
struct body_range bodies_in_row(const struct grid *grid, const struct tile_sweep *sweep, int32_t y);

// Returns false if the entity is gone or out of sight.
bool actor_of(const struct scene *scene, fyrd_entity entity, struct actor *actor);
bool structure_of(const struct scene *scene, fyrd_entity entity, struct actor *actor);

// Completes a building that has its entity, position, unit, type, health and how much is built.
void structure_pose(const struct scene *scene, uint32_t seat, uint32_t age, struct actor *actor);

// An actor_visit that enters walls and gates in view.walled.
void structure_note_wall(const struct scene *scene, const struct actor *actor, void *walled);
void draw_wall_arms(const struct scene *scene, const struct actor *wall);
void draw_town(const struct scene *scene, uint32_t *walled);

// The square of `side` tiles round `centre`, as it lies on the ground.
void plot_corners(const struct scene *scene, struct vec centre, int32_t side, struct point corners[4]);
void outline_plot(const struct scene *scene, struct geometry *geometry, const struct point corners[4], uint32_t colour);

// Returns false if nothing that the team knows of stands on the tile.
bool scenery_sprite(const struct scene *scene, struct tile tile, struct sprite *sprite);

// It also notes in `known` how much has been taken from what is in sight.
void draw_scenery(const struct scene *scene, struct map *known);
void draw_corpses(const struct scene *scene);
void draw_missiles(const struct scene *scene);
void draw_hunting_spear(const struct scene *scene, const struct actor *hunter);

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
                          .colours = seat_colours(frame->colour_blind),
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

// A step of a loop that lasts `ticks`. Each index starts at its own place in it, so that an army is not in lockstep.
static inline uint32_t looped_step(uint32_t age, uint32_t ticks, uint32_t index, uint32_t steps)
{
    return ((age / ticks + (index * 0x9E3779B1U >> 24)) & 255) * steps >> 8;
}

static inline bool rect_holds(struct rect rect, struct point point)
{
    return (uint32_t)(point.x - rect.x) < (uint32_t)rect.width && (uint32_t)(point.y - rect.y) < (uint32_t)rect.height;
}

#endif
