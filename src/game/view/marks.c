// The marks that tell a player what is going on: rings, health bars, order markers and the signs of a monk's work.
#include <math.h>

#include "game/view/scene.h"
#include "game/view/tint.h"

enum { HURT_SHOWS = AGE_SECOND * 2, BAR_FADES = AGE_SECOND / 2, MOTES = 7 };

#define FRIEND_COLOUR 0xFFFFFFU
#define FOE_COLOUR 0xFF4838U
#define WILD_COLOUR 0xFFE890U
#define ORDER_COLOUR 0x70F060U
#define HEALING_COLOUR 0xA8FFA0U
#define CONVERTING_COLOUR 0xFFE478U

static uint32_t with_alpha(uint32_t colour, float alpha)
{
    return (uint32_t)(255 * clamp(alpha, 0, 1)) << 24 | colour;
}

static uint32_t health_colour(float share)
{
    static const struct tint red = {232, 48, 32};
    static const struct tint amber = {240, 200, 40};
    static const struct tint green = {72, 216, 64};
    return tint_pack(tint_mix(tint_mix(red, amber, ramp(share, 0.2F, 0.45F)), green, ramp(share, 0.5F, 0.8F)));
}

// Every edge is on a whole pixel of the canvas, so that the bar does not shimmer as the unit walks.
static void draw_bar(const struct scene *scene, const struct actor *actor, float share, float alpha)
{
    int32_t pixel = scene->sees.pixel;
    int32_t level = scene->sees.level;
    int32_t width = max_i32(min_i32(actor->look->half_width * 3 / 2, 56 * DRAW_UNIT) / pixel, 6);
    int32_t thickness = level == LEVEL_DOUBLE ? 3 : level == LEVEL_FULL ? 2 : 1;
    struct rect bar = {(actor->sprite.at.x - width * pixel / 2) & -pixel,
                       (actor->sprite.at.y - actor->height - 4 * DRAW_UNIT) & -pixel, width * pixel, thickness * pixel};
    int32_t rim = level <= LEVEL_FULL ? pixel : 0;
    struct geometry *overlay = draw_overlay_geometry(scene->list);
    geometry_rect(overlay, (struct rect){bar.x - rim, bar.y - rim, bar.width + 2 * rim, bar.height + rim + pixel},
                  with_alpha(0x140C08, 0.7F * alpha));
    bar.width = (int32_t)ceilf(share * (float)width) * pixel;
    geometry_rect(overlay, bar, with_alpha(health_colour(share), alpha));
}

// A bar comes up by itself only at a close zoom, and only for a unit that is fighting for its life.
static void draw_health(const struct scene *scene, const struct actor *actor, bool chosen)
{
    int32_t farthest = actor->building ? LEVEL_QUARTER : chosen ? LEVEL_HALF : LEVEL_FULL;
    if (scene->sees.level > farthest || (!chosen && !actor->wounded))
        return;
    if (actor->building && !actor->unit) {
        if (chosen)
            draw_bar(scene, actor, (float)actor->health / 255, 0.7F);
        return;
    }
    const struct unit_type *type = &scene->world->rules->types[actor->type];
    const struct health *health = fyrd_ecs_read(scene->world->ecs, actor->entity, HEALTH);
    if (health->points <= 0 || type->unit_class == CLASS_RELIC)
        return;
    int32_t most = (actor->unit ? numbers_of(scene->world, actor->unit) : type->base)[NUMBER_HIT_POINTS];
    float share = ramp((float)health->points, 0, (float)max_i32(most, 1));
    uint32_t age = scene_age(scene, health->hurt_tick);
    if (chosen)
        draw_bar(scene, actor, share, 1);
    else if (health->hurt_tick && age < HURT_SHOWS)
        draw_bar(scene, actor, share, 0.85F * ramp((float)age, HURT_SHOWS, HURT_SHOWS - BAR_FADES));
}

// A four-pointed star.
static void draw_spark(const struct scene *scene, struct point at, int32_t size, uint32_t colour)
{
    struct geometry *overlay = draw_overlay_geometry(scene->list);
    size = max_i32(size, scene->sees.pixel);
    int32_t waist = max_i32(size / 3, scene->sees.pixel * 3 / 4);
    geometry_quad(
        overlay, (struct point[]){{at.x - size, at.y}, {at.x, at.y - waist}, {at.x + size, at.y}, {at.x, at.y + waist}},
        colour);
    geometry_quad(
        overlay, (struct point[]){{at.x - waist, at.y}, {at.x, at.y - size}, {at.x + waist, at.y}, {at.x, at.y + size}},
        colour);
}

// Sparks arch from the monk to his subject, and wind upward round it, above a spreading ring.
static void draw_ministry(const struct scene *scene, const struct actor *monk)
{
    const struct target *target = fyrd_ecs_read(scene->world->ecs, monk->entity, TARGET);
    struct actor subject;
    if (!target || scene->sees.level > LEVEL_HALF || !actor_of(scene, target->entity, &subject))
        return;
    uint32_t colour = monk->pose->activity == ACTIVITY_HEAL ? HEALING_COLOUR : CONVERTING_COLOUR;
    float beat = (float)(scene_age(scene, monk->pose->since) % AGE_SECOND) / AGE_SECOND;
    float radius = (float)subject.look->half_width;
    draw_ring(scene->list, subject.sprite.at, (int32_t)(radius * (0.8F + beat)),
              with_alpha(colour, 1.2F - 1.2F * beat));
    struct point from = {monk->sprite.at.x, monk->sprite.at.y - monk->height * 3 / 4};
    struct point to = subject.sprite.at;
    for (int32_t i = 0; i < MOTES; i++) {
        float share = fmodf(beat + (float)i / MOTES, 1);
        float glow = 4 * share * (1 - share);
        float angle = 5 * share + 2.4F * (float)i;
        struct point winding = {to.x + (int32_t)(radius * cosf(angle)),
                                to.y + (int32_t)(radius / 2 * sinf(angle) - share * (float)subject.height)};
        draw_spark(scene, winding, (int32_t)(4 * DRAW_UNIT * glow), with_alpha(colour, 1.4F * glow));
        struct point arching = {
            (int32_t)mix((float)from.x, (float)to.x, share),
            (int32_t)(mix((float)from.y, (float)to.y - 0.6F * (float)subject.height, share) - 14 * DRAW_UNIT * glow)};
        draw_spark(scene, arching, 2 * DRAW_UNIT, with_alpha(colour, 0.3F + 0.5F * glow));
    }
}

void plot_corners(const struct scene *scene, struct vec centre, int32_t side, struct point corners[4])
{
    fixed half = side * FIXED_HALF;
    for (int32_t i = 0; i < 4; i++)
        corners[i] = project(scene->map, vec_add(centre, (struct vec){i % 3 ? half : -half, i < 2 ? -half : half}));
}

void outline_plot(const struct scene *scene, struct geometry *geometry, const struct point corners[4], uint32_t colour)
{
    for (int32_t i = 0; i < 4; i++)
        geometry_line(geometry, corners[i], corners[(i + 1) % 4], max_i32(scene->sees.pixel, DRAW_UNIT) * 3 / 2,
                      colour);
}

// A ring round a unit, or the edge of a building's plot.
static void draw_halo(const struct scene *scene, const struct actor *actor, int32_t margin, uint32_t colour)
{
    if (!actor->building) {
        draw_ring(scene->list, actor->sprite.at, actor->look->half_width + margin, colour);
        return;
    }
    struct point corners[4];
    plot_corners(scene, actor->position, scene->world->rules->types[actor->type].footprint, corners);
    outline_plot(scene, draw_ground_geometry(scene->list), corners, colour);
}

void draw_actor_marks(const struct scene *scene, const struct actor *actor)
{
    bool selected = scene->view->selected[actor->sprite.id];
    bool hovered = actor->entity == scene->frame->hovered;
    if (selected || hovered) {
        uint32_t colour = actor->team == scene->team ? FRIEND_COLOUR
                          : actor->team == MAX_SEATS ? WILD_COLOUR
                                                     : FOE_COLOUR;
        draw_halo(scene, actor, 0, with_alpha(colour, selected ? 0.9F : 0.5F));
    }
    draw_health(scene, actor, selected || hovered || scene->frame->all_bars);
    if (actor->pose && (actor->pose->activity == ACTIVITY_HEAL || actor->pose->activity == ACTIVITY_CONVERT))
        draw_ministry(scene, actor);
}

// Four arrowheads close in on the place. They keep their size on the screen, whatever the zoom.
static void draw_destination(const struct scene *scene, struct point at, float share, uint32_t colour)
{
    static const struct point ways[] = {{2, 1}, {-2, 1}, {-2, -1}, {2, -1}};
    struct geometry *overlay = draw_overlay_geometry(scene->list);
    int32_t unit = max_i32(scene->sees.pixel, DRAW_UNIT);
    int32_t tip = (int32_t)((float)unit * mix(2, 11, (1 - share) * (1 - share)));
    int32_t tail = tip + 5 * unit;
    int32_t spread = unit * 5 / 2;
    float alpha = ramp(share, 1, 0.6F);
    for (int32_t layer = 1; layer >= 0; layer--)
        for (size_t i = 0; i < COUNT_OF(ways); i++) {
            struct point way = ways[i];
            struct point side = ways[(i + 1) % COUNT_OF(ways)];
            struct point point = {at.x + way.x * tip, at.y + way.y * tip + layer * unit * 3 / 2};
            struct point base = {at.x + way.x * tail, at.y + way.y * tail + layer * unit * 3 / 2};
            geometry_quad(overlay,
                          (struct point[]){point,
                                           {base.x + side.x * spread, base.y + side.y * spread},
                                           {base.x - side.x * spread, base.y - side.y * spread},
                                           point},
                          layer ? with_alpha(0, 0.5F * alpha) : with_alpha(colour, alpha));
        }
}

void draw_order_markers(const struct scene *scene)
{
    for (uint32_t i = 0; i < scene->frame->marker_count; i++) {
        const struct view_marker *marker = &scene->frame->markers[i];
        if (marker->age >= VIEW_MARKER_MICROSECONDS)
            continue;
        float share = (float)marker->age / VIEW_MARKER_MICROSECONDS;
        uint32_t colour = marker->hostile ? FOE_COLOUR : ORDER_COLOUR;
        struct actor target;
        if (!marker->target)
            draw_destination(scene, project(scene->map, marker->position), share, colour);
        else if (actor_of(scene, marker->target, &target))
            draw_halo(scene, &target, 2 * DRAW_UNIT, with_alpha(colour, 2 * triangle(3 * share)));
    }
}
