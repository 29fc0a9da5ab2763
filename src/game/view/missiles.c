// Missiles. The world flies them straight over the ground; here they get their arc, and turn to follow it.
#include <math.h>

#include "game/view/scene.h"
#include "game/view/tint.h"

// Heights, in world units.
enum {
    TILE_UPRIGHT = 39 * DRAW_UNIT, // a tile's length, stood on end
    RISE_PER_TILE = 7 * DRAW_UNIT,
    HIGHEST_RISE = 120 * DRAW_UNIT,
    HIGHEST_LAUNCH = 200 * DRAW_UNIT,
    STRIKE_HEIGHT = 14 * DRAW_UNIT,
};

#define FULL_TURN 6.2831853F
#define STEEPEST (FULL_TURN / 6) // the frames of a missile run from this pitch upward to as much downward

struct flight {
    struct vec from, course;
    float start, end, rise; // above sea level; and above the line between those, at half way
};

static struct vec place_at(const struct flight *flight, float share)
{
    return vec_add(flight->from, vec_scale(flight->course, (fixed)(share * FIXED_ONE)));
}

static struct point point_at(const struct flight *flight, float share)
{
    struct point point = project_flat(place_at(flight, share));
    point.y -= (int32_t)(mix(flight->start, flight->end, share) + 4 * flight->rise * share * (1 - share));
    return point;
}

static uint16_t frame_at(const struct flight *flight, float share, struct pack_animation animation)
{
    float turns = atan2f((float)flight->course.y, (float)flight->course.x) / FULL_TURN + 1;
    float climb = flight->end - flight->start + 4 * flight->rise * (1 - 2 * share);
    float pitch = atan2f(climb, (float)vec_length(flight->course) * TILE_UPRIGHT / FIXED_ONE);
    return pack_frame(animation, (uint32_t)lroundf(turns * (float)animation.directions) % animation.directions,
                      (uint32_t)lroundf(ramp(pitch, STEEPEST, -STEEPEST) * (float)(animation.steps - 1)));
}

static void draw_missile(const struct scene *scene, struct rect near, const struct projectile *projectile,
                         fyrd_entity entity)
{
    const struct look *look = &scene->view->looks.types[projectile->type];
    struct flight flight = {.from = projectile->from, .course = vec_sub(projectile->to, projectile->from)};
    float duration = (float)((projectile->land_tick - projectile->launch_tick) * AGE_TICK);
    float share = ramp((float)scene_age(scene, projectile->launch_tick), 0, duration);
    struct vec place = map_clamp(scene->map, place_at(&flight, share));
    if (!rect_holds(near, project_flat(place)) || !scene_sees(scene, place))
        return;
    int32_t launch = min_i32(look->height * 2 / 3, HIGHEST_LAUNCH);
    flight.start = (float)(projection_lift(scene->map, projectile->from) + launch);
    flight.end = (float)(projection_lift(scene->map, projectile->to) + STRIKE_HEIGHT);
    flight.rise = fminf((float)vec_length(flight.course) * RISE_PER_TILE / FIXED_ONE, HIGHEST_RISE);
    struct sprite sprite = {.at = point_at(&flight, share),
                            .depth = place.x + place.y + FIXED_HALF,
                            .id = fyrd_entity_index(entity),
                            .colour = scene->colours[projectile->seat],
                            .graphic = look->missile_graphic,
                            .frame = frame_at(&flight, share, look->missile)};
    // A faint streak behind it shows the arc, and which way it is going.
    if (draw_standing(scene->list, &sprite) && scene->sees.level <= LEVEL_HALF)
        geometry_line(draw_overlay_geometry(scene->list), point_at(&flight, fmaxf(share - 4 * AGE_TICK / duration, 0)),
                      sprite.at, scene->sees.pixel, 0x60FFFFFF);
    sprite.at = project(scene->map, place);
    if (scene->sees.level <= LEVEL_FULL)
        draw_shadow(scene->list, &sprite);
}

// The world has no missile for it: a hunter's blow just lands.
void draw_hunting_spear(const struct scene *scene, const struct actor *hunter)
{
    enum { FLIGHT_TICKS = 14 };
    const struct world *world = scene->world;
    const struct chore *chore = fyrd_ecs_read(world->ecs, hunter->entity, CHORE);
    const struct vec *quarry = chore ? fyrd_ecs_read(world->ecs, chore->target, POSITION) : NULL;
    uint32_t flown = (world->tick - hunter->pose->since) % WORK_TICKS - WORK_TICKS / 2;
    if (!quarry || !hunter->look->missile.steps || flown >= FLIGHT_TICKS)
        return;
    const struct projectile spear = {.from = hunter->position,
                                     .to = *quarry,
                                     .launch_tick = world->tick - flown,
                                     .land_tick = world->tick - flown + FLIGHT_TICKS,
                                     .type = hunter->type,
                                     .seat = hunter->unit->seat};
    draw_missile(scene, anchors_for(scene->sees.world, scene->view->looks.unit_bounds), &spear, hunter->entity);
}

void draw_missiles(const struct scene *scene)
{
    enum { SLACK = TILE_WIDTH * DRAW_UNIT, ABOVE = HIGHEST_LAUNCH + HIGHEST_RISE + SLACK };
    struct rect near = anchors_for(scene->sees.world, (struct rect){-SLACK, -ABOVE, 2 * SLACK, ABOVE + SLACK});
    const fyrd_ecs *ecs = scene->world->ecs;
    fyrd_view view = fyrd_view_of(ecs, PROJECTILE);
    while (fyrd_view_next(&view)) {
        const struct projectile *projectile = fyrd_view_read(&view, 0);
        for (uint32_t i = 0; i < view.count; i++)
            draw_missile(scene, near, &projectile[i], view.entities[i]);
    }
}
