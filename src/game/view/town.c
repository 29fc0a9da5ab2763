// Draws buildings with their fires and flags, and what the player is planning: ghosts and rally points.
#include "game/sim/holds.h"
#include "game/sim/memories.h"
#include "game/view/scene.h"

enum { FIRE_TICKS = 48, FLAG_TICKS = 64, GHOST_FADE = 80 };

#define ALLOWED_COLOUR 0x50E858U
#define REFUSED_COLOUR 0xFF3024U

static void draw_on_roof(const struct scene *scene, const struct actor *building, struct prop prop, uint32_t spot,
                         uint32_t ticks)
{
    if (!prop.animation.steps)
        return;
    struct sprite sprite = building->sprite;
    struct point roof = building->dress->roof[spot];
    uint32_t step = looped_step(scene_age(scene, 0), ticks, sprite.id + 5 * spot, prop.animation.steps);
    draw_standing(scene->list, &(struct sprite){.at = {sprite.at.x + roof.x, sprite.at.y + roof.y},
                                                .depth = sprite.depth,
                                                .id = sprite.id,
                                                .colour = sprite.colour,
                                                .graphic = prop.graphic,
                                                .frame = pack_frame(prop.animation, 0, step),
                                                .bias = (uint8_t)(1 + spot)});
}

// One more fire for each quarter of its health that it has lost. A wall only blackens.
static void draw_signs_of_life(const struct scene *scene, const struct actor *actor)
{
    const struct looks *looks = &scene->view->looks;
    const struct unit_type *type = &scene->world->rules->types[actor->type];
    if (hold_of(scene->world, actor->entity).units > 0)
        draw_on_roof(scene, actor, looks->garrison_flag, 0, FLAG_TICKS);
    int32_t fires = min_i32((MEMORY_WHOLE - actor->health) * ROOF_SPOTS / (MEMORY_WHOLE + 1), type->footprint);
    for (int32_t i = 1; i <= fires && !type_has(type, TRAIT_WALL); i++)
        draw_on_roof(scene, actor, looks->burning, (uint32_t)i, FIRE_TICKS);
}

static void draw_body(const struct scene *scene, const struct actor *actor)
{
    if (actor->is_flat)
        draw_lying(scene->list, &actor->sprite);
    else
        draw_standing(scene->list, &actor->sprite);
    if (actor->arms)
        draw_wall_arms(scene, actor);
}

static void draw_structure(const struct scene *scene, const struct actor *actor, void *context)
{
    (void)context;
    draw_body(scene, actor);
    if (actor->unit && actor->built == MEMORY_WHOLE && !actor->is_flat)
        draw_signs_of_life(scene, actor);
    draw_actor_marks(scene, actor);
}

static bool ghost_actor(const struct scene *scene, const struct view_ghost *ghost, struct actor *actor)
{
    if (!scene->world->rules->types[ghost->type].footprint)
        return false;
    uint32_t seat = scene->frame->seat % MAX_SEATS;
    *actor = (struct actor){.position = map_clamp(scene->map, ghost->position),
                            .type = ghost->type,
                            .health = MEMORY_WHOLE,
                            .built = MEMORY_WHOLE};
    structure_pose(scene, seat, scene->world->players[seat].age, actor);
    actor->sprite.fade = ghost->allowed ? GHOST_FADE : 2 * GHOST_FADE;
    actor->sprite.flags = 0;
    actor->is_flat = false;
    return true;
}

// A refused plot is marked over whatever is in the way, and through the fog.
static void draw_plot_of_ghost(const struct scene *scene, const struct view_ghost *ghost)
{
    int32_t side = scene->world->rules->types[ghost->type].footprint;
    uint32_t colour = ghost->allowed ? ALLOWED_COLOUR : REFUSED_COLOUR;
    if (ghost->allowed && scene->frame->colour_blind)
        colour = 0x60B8FF;
    struct geometry *geometry = ghost->allowed ? draw_ground_geometry(scene->list) : draw_overlay_geometry(scene->list);
    struct point corners[4];
    plot_corners(scene, ghost->position, side, corners);
    geometry_quad(geometry, corners, 0x68000000 | colour);
    outline_plot(scene, geometry, corners, 0xE0000000 | colour);
}

static void draw_rally_flags(const struct scene *scene)
{
    struct prop flag = scene->view->looks.rally_flag;
    for (uint32_t i = 0; flag.animation.steps && i < scene->frame->rally_count; i++) {
        struct vec position = map_clamp(scene->map, scene->frame->rallies[i]);
        uint32_t step = looped_step(scene_age(scene, 0), FLAG_TICKS, i, flag.animation.steps);
        // Before the tree or the mine that it may be set on.
        draw_standing(scene->list, &(struct sprite){.at = project(scene->map, position),
                                                    .depth = position.x + position.y + FIXED_ONE,
                                                    .colour = scene->colours[scene->frame->seat % MAX_SEATS],
                                                    .graphic = flag.graphic,
                                                    .frame = pack_frame(flag.animation, 0, step),
                                                    .flags = SPRITE_SHADOW | SPRITE_OUTLINED});
    }
}

void draw_town(const struct scene *scene, uint32_t *walled)
{
    const struct view_frame *frame = scene->frame;
    struct actor ghost;
    // A wall's shape depends on its neighbours, so all are noted before any is drawn.
    structures_visit(scene, scene->sees.world, structure_note_wall, walled);
    for (uint32_t i = 0; i < frame->ghost_count; i++)
        if (frame->ghosts[i].allowed && ghost_actor(scene, &frame->ghosts[i], &ghost))
            structure_note_wall(scene, &ghost, walled);
    structures_visit(scene, scene->sees.world, draw_structure, NULL);
    for (uint32_t i = 0; i < frame->ghost_count; i++) {
        if (!ghost_actor(scene, &frame->ghosts[i], &ghost))
            continue;
        draw_body(scene, &ghost);
        draw_plot_of_ghost(scene, &frame->ghosts[i]);
    }
    draw_rally_flags(scene);
}
