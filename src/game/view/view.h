// The view: turns a const world into a draw list, and says what is under the pointer.
#ifndef FYRD_GAME_VIEW_VIEW_H
#define FYRD_GAME_VIEW_VIEW_H

#include <fyrd/profile.h>

#include "engine/core/jobs.h"
#include "game/sim/world.h"
#include "game/view/camera.h"

enum { VIEW_MARKER_MICROSECONDS = 600000, VIEW_ANY_SEAT = MAX_SEATS, VIEW_MAX_SHEETS = 4 };

struct view;

struct view_def {
    fyrd_heap *heap;           // the view takes its memory from this, at creation and when the window grows
    const struct world *world; // it, the pack and the jobs must outlive the view
    const struct pack *pack;
    struct jobs *jobs;
    fyrd_profiler *profiler; // or NULL. The zones are "terrain", "ground", "fog" and "standing"
    int32_t width, height;   // of the window
};

// Where an order was just given.
struct view_marker {
    struct vec position;
    fyrd_entity target; // if not 0, this unit is ringed instead
    uint32_t age;       // microseconds; from VIEW_MARKER_MICROSECONDS on, nothing shows
    bool hostile;
};

// A building, or a piece of a wall, that the player is about to place.
struct view_ghost {
    struct vec position; // its centre
    uint16_t type;
    bool allowed;
};

// Who is looking, and at what. Zero is the default for all but the camera.
struct view_frame {
    const struct camera *camera;
    uint32_t seat;  // the one whose team's vision is shown
    bool revealed;  // no fog
    fixed lag;      // how much of a tick the picture is behind the world: 0 is the last tick, FIXED_ONE the one before
    bool unhurried; // bake all the ground in sight, however long it takes: for the first frame, and for exact pixels
    bool all_bars;  // every unit's health, not only that of the selected and the lately hurt
    bool nav_overlay;             // regions, routes and fields
    const fyrd_entity *selection; // stale ids are skipped
    uint32_t selection_count;
    fyrd_entity hovered; // or 0
    const struct view_marker *markers;
    uint32_t marker_count;
    const struct view_ghost *ghosts;
    uint32_t ghost_count;
    const struct vec *rallies; // where to plant a flag
    uint32_t rally_count;
    bool colour_blind; // the other set of players' colours
};

// Returns NULL, with the reason in `error`, if there is no memory or the pack lacks a graphic that the rules name.
struct view *view_create(const struct view_def *def, fyrd_error *error);
void view_destroy(struct view *view); // NULL is allowed

// Makes room for the ground of a larger window; not between view_draw and the drawing of its list. If it fails, the
// view still works, and shows its overview where the room runs out.
bool view_resize(struct view *view, int32_t width, int32_t height, fyrd_error *error);

// The sheets that the ground is drawn from, for a GPU to keep copies of; returns how many. view_resize may change them.
uint32_t view_sheets(const struct view *view, const struct sheet *sheets[VIEW_MAX_SHEETS]);

// Of its arena, which does not hold the baked ground.
fyrd_usage view_usage(const struct view *view);

// How large a draw list must be to hold all of this world at once. The caller adds the arena and the pack.
struct draw_list_def view_list_def(const struct world *world);

// Adds the world to `list`. `sees` is what draw_begin returned for `frame->camera->now`. Allocates nothing.
void view_draw(struct view *view, struct draw_list *list, struct draw_view sees, const struct view_frame *frame);

// What is drawn at a window pixel, or failing that within a few pixels; or 0. It may be wild, or a building that is
// remembered, and so lack UNIT. Never anything that the fog hides.
fyrd_entity view_pick(const struct view *view, const struct view_frame *frame, struct point pixel);

// The tile of the tree, bush, mine or shoal that is drawn at a window pixel and can be gathered, if there is one.
bool view_pick_tile(const struct view *view, const struct view_frame *frame, struct point pixel, struct tile *tile);

// Writes the units (not buildings) of `seat` whose bodies touch a box of window pixels, and returns how many it
// wrote: at most `capacity`. Never one in fog.
uint32_t view_pick_box(const struct view *view, const struct view_frame *frame, struct rect box, uint32_t seat,
                       fyrd_entity *units, uint32_t capacity);

// The graphic of a unit type, for portraits.
uint16_t view_graphic_of(const struct view *view, uint32_t type);

#endif
