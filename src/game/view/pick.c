// What is under the pointer, or in a box that it has dragged.
#include "game/view/scene.h"

enum { NEAR_PIXELS = 6 }; // of the window

struct pick {
    struct point at;
    struct tile tile; // on the ground there
    int32_t reach;
    fyrd_entity entity;
    int32_t miss, depth;
};

struct box_pick {
    struct rect area;
    uint32_t seat, count, capacity;
    fyrd_entity *units;
};

// A column over its feet: steadier than its frame, which swings a weapon about.
static struct rect body_of(const struct actor *actor)
{
    int32_t half_width = actor->look->half_width * 2 / 3;
    int32_t height = actor->height * 7 / 8;
    return (struct rect){actor->sprite.at.x - half_width, actor->sprite.at.y - height, 2 * half_width,
                         height + half_width / 2};
}

static bool covers(const struct scene *scene, const struct sprite *sprite, struct point at)
{
    _Static_assert(DRAW_UNIT == 1 << 4, "the shifts below");
    return pack_frame_covers(scene->view->def.pack, sprite->graphic, sprite->frame, (at.x - sprite->at.x) >> 4,
                             (at.y - sprite->at.y) >> 4);
}

// The least miss wins, and then the nearest to the viewer. A unit's own pixels beat those of a building before it,
// because its outline shows through. Anything beats the bare plot of a farm or a foundation.
static void consider(const struct scene *scene, const struct actor *actor, void *context)
{
    struct pick *pick = context;
    const struct sprite *sprite = &actor->sprite;
    int32_t miss = actor->building;
    bool covered = !actor->is_flat && covers(scene, sprite, pick->at);
    if (!covered && actor->building) {
        struct tile_box plot = plot_of(actor->position, scene->world->rules->types[actor->type].footprint);
        if (pick->tile.x < plot.from.x || pick->tile.x > plot.to.x || pick->tile.y < plot.from.y ||
            pick->tile.y > plot.to.y)
            return;
        miss = INT32_MAX;
    } else if (!covered) {
        struct rect body = body_of(actor);
        struct point nearest = {clamp_i32(pick->at.x, body.x, body.x + body.width),
                                clamp_i32(pick->at.y, body.y, body.y + body.height)};
        int32_t outside = max_i32(abs_i32(pick->at.x - nearest.x), abs_i32(pick->at.y - nearest.y));
        if (outside > pick->reach)
            return;
        miss = 2 + outside + abs_i32(pick->at.x - sprite->at.x);
    }
    if (pick->entity && (miss > pick->miss || (miss == pick->miss && sprite->depth < pick->depth)))
        return;
    pick->entity = actor->entity;
    pick->miss = miss;
    pick->depth = sprite->depth;
}

fyrd_entity view_pick(const struct view *view, const struct view_frame *frame, struct point pixel)
{
    struct scene scene = scene_of(view->def.world, view, frame);
    struct pick pick = {.at = camera_to_world(frame->camera, pixel),
                        .reach = NEAR_PIXELS * DRAW_UNIT * FIXED_ONE / frame->camera->now.zoom};
    struct rect area = {pick.at.x - pick.reach, pick.at.y - pick.reach, 2 * pick.reach, 2 * pick.reach};
    pick.tile = tile_of(unproject(scene.map, pick.at));
    actors_visit(&scene, area, consider, &pick);
    structures_visit(&scene, area, consider, &pick);
    return pick.entity;
}

static bool resource_sprite(const struct scene *scene, struct tile tile, struct sprite *sprite)
{
    const struct map *known = &scene->view->land.map;
    return map_contains(known, tile.x, tile.y) &&
           scene->world->rules->economy.yields[known->scenery[map_index(known, tile.x, tile.y)]].amount > 0 &&
           scenery_sprite(scene, tile, sprite);
}

bool view_pick_tile(const struct view *view, const struct view_frame *frame, struct point pixel, struct tile *tile)
{
    struct scene scene = scene_of(view->def.world, view, frame);
    struct point at = camera_to_world(frame->camera, pixel);
    struct tile_sweep sweep =
        tile_sweep_of(scene.map, anchors_for((struct rect){at.x, at.y, 1, 1}, view->looks.scenery_bounds));
    struct sprite sprite;
    int32_t nearest = INT32_MIN;
    for (int32_t y = sweep.first_row; y <= sweep.last_row; y++) {
        for (int32_t x = tile_sweep_from(&sweep, y); x <= tile_sweep_to(&sweep, y); x++) {
            if (resource_sprite(&scene, (struct tile){x, y}, &sprite) && sprite.depth > nearest &&
                covers(&scene, &sprite, at)) {
                nearest = sprite.depth;
                *tile = (struct tile){x, y};
            }
        }
    }
    struct tile beneath = tile_of(unproject(scene.map, at));
    if (nearest == INT32_MIN && !resource_sprite(&scene, beneath, &sprite))
        return false;
    *tile = nearest == INT32_MIN ? beneath : *tile;
    return true;
}

static void gather(const struct scene *scene, const struct actor *actor, void *context)
{
    (void)scene;
    struct box_pick *pick = context;
    bool wanted = actor->unit && (pick->seat == VIEW_ANY_SEAT || pick->seat == actor->unit->seat);
    if (wanted && pick->count < pick->capacity && !rect_is_empty(rect_intersect(body_of(actor), pick->area)))
        pick->units[pick->count++] = actor->entity;
}

uint32_t view_pick_box(const struct view *view, const struct view_frame *frame, struct rect box, uint32_t seat,
                       fyrd_entity *units, uint32_t capacity)
{
    struct scene scene = scene_of(view->def.world, view, frame);
    struct point from = camera_to_world(frame->camera, (struct point){box.x, box.y});
    struct point to = camera_to_world(frame->camera, (struct point){box.x + box.width, box.y + box.height});
    struct box_pick pick = {
        .area = {min_i32(from.x, to.x), min_i32(from.y, to.y), abs_i32(to.x - from.x) + 1, abs_i32(to.y - from.y) + 1},
        .seat = seat,
        .capacity = capacity,
        .units = units};
    actors_visit(&scene, pick.area, gather, &pick);
    return pick.count;
}
