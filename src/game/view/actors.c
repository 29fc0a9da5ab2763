// Finds the units and the wild things in a part of the picture, and poses them.
#include "game/sim/holds.h"
#include "game/view/scene.h"

enum { IDLE_TICKS = 128, CHANT_TICKS = 96 };

// Finding a unit through the grid costs about as much as passing over this many in their tables.
enum { LOOKUP_COST = 16 };

// What it shows in place of walking or standing because of what it bears; or no steps.
static struct pack_animation laden_animation(const struct scene *scene, const struct actor *actor)
{
    const struct tasks *tasks = actor->look->tasks;
    const struct load *load = fyrd_ecs_read(scene->world->ecs, actor->entity, LOAD);
    if (load && load->amount > 0)
        return tasks->carrying[load->resource];
    if (hold_of(scene->world, actor->entity).relics > 0)
        return tasks->carrying_relic;
    const struct rig *rig = fyrd_ecs_read(scene->world->ecs, actor->entity, RIG);
    if (!rig || actor->pose->activity == ACTIVITY_WALK)
        return (struct pack_animation){0};
    bool begun = 2 * (scene->world->tick - rig->since) < rig->due - rig->since;
    bool packed = rig->state == RIG_PACKED || rig->state == (begun ? RIG_SETTING_UP : RIG_PACKING);
    return packed ? tasks->packed : (struct pack_animation){0};
}

static uint16_t frame_of(const struct scene *scene, const struct actor *actor, uint32_t index)
{
    const struct look *look = actor->look;
    const struct pose *pose = actor->pose;
    uint32_t age = scene_age(scene, pose->since);
    if (pose->activity == ACTIVITY_ATTACK && age < look->attack_ticks * AGE_TICK)
        return look_frame(look->attack, pose->facing, age / look->attack_ticks * look->attack.steps / AGE_TICK);
    if (pose->activity == ACTIVITY_HEAL || pose->activity == ACTIVITY_CONVERT)
        return look_frame(look->attack, pose->facing, looped_step(age, CHANT_TICKS, 0, look->attack.steps));
    if (pose->activity >= ACTIVITY_CHOP) {
        struct pack_animation work = look->tasks->work[pose->activity];
        return look_frame(work, pose->facing, looped_step(age, WORK_TICKS, 0, work.steps));
    }
    struct pack_animation laden = look->is_laden ? laden_animation(scene, actor) : (struct pack_animation){0};
    if (pose->activity == ACTIVITY_WALK) {
        struct pack_animation walk = laden.steps ? laden : look->walk;
        return look_frame(walk, pose->facing, looped_step(age, look->walk_ticks, index, walk.steps));
    }
    // A quarter of the way through a walk, the feet are together.
    if (laden.steps)
        return look_frame(laden, pose->facing, laden.steps / 4U);
    return look_frame(look->idle, pose->facing, looped_step(age, IDLE_TICKS, index, look->idle.steps));
}

// Completes an actor that has its entity, position, pose and type.
static inline void pose_walker(const struct scene *scene, struct vec step, uint32_t colour, struct actor *actor)
{
    actor->position.x -= step.x * scene->lag / AGE_TICK;
    actor->position.y -= step.y * scene->lag / AGE_TICK;
    // From far off, an outline would be a blot brighter than the unit.
    uint8_t outlined = scene->sees.level <= LEVEL_HALF ? SPRITE_OUTLINED : 0;
    uint32_t index = fyrd_entity_index(actor->entity);
    actor->look = &scene->view->looks.types[actor->type];
    actor->height = actor->look->height;
    actor->building = actor->is_flat = false;
    actor->sprite = (struct sprite){.at = project(scene->map, actor->position),
                                    .depth = actor->position.x + actor->position.y,
                                    .id = index,
                                    .colour = colour,
                                    .graphic = actor->look->graphic,
                                    .frame = frame_of(scene, actor, index),
                                    .flags = SPRITE_SHADOW | outlined};
}

// Completes an actor that has its entity, position, unit and pose.
static inline void pose_actor(const struct scene *scene, const struct motion *motion, struct actor *actor)
{
    actor->type = actor->unit->type;
    actor->team = actor->unit->team;
    actor->wounded = motion->flags & MOTION_WOUNDED;
    pose_walker(scene, (struct vec){motion->step_x, motion->step_y}, scene->colours[actor->unit->seat], actor);
}

// It falls, and is opened once a tenth of it has been taken.
static void pose_carcass(const struct scene *scene, const struct wild *wild, struct actor *actor)
{
    const struct look *look = actor->look;
    uint32_t age = min_u32(scene_age(scene, actor->pose->since), FALLING - 1);
    bool opened = (int64_t)wild->food * 10 < (int64_t)scene->world->rules->types[wild->type].food * 9;
    actor->sprite.frame = opened && look->tasks->carcass.steps
                              ? look_frame(look->tasks->carcass, actor->pose->facing, 0)
                              : look_frame(look->die, actor->pose->facing, age * look->die.steps / FALLING);
    actor->sprite.flags = SPRITE_SHADOW;
    actor->height /= 2;
}

static bool wild_actor(const struct scene *scene, fyrd_entity entity, const struct wild *wild, struct vec position,
                       struct actor *actor)
{
    if (!scene_sees(scene, position))
        return false;
    *actor = (struct actor){.entity = entity,
                            .position = position,
                            .pose = fyrd_ecs_read(scene->world->ecs, entity, POSE),
                            .type = wild->type,
                            .team = MAX_SEATS,
                            .wounded = wild->state == WILD_ALIVE};
    pose_walker(scene, wild->step, NOBODYS_COLOUR, actor);
    if (wild->state == WILD_CARCASS)
        pose_carcass(scene, wild, actor);
    return true;
}

static inline void look_up_actor(const struct scene *scene, fyrd_entity entity, struct vec position,
                                 const struct motion *motion, struct actor *actor)
{
    actor->entity = entity;
    actor->position = position;
    actor->unit = fyrd_ecs_read(scene->world->ecs, entity, UNIT);
    actor->pose = fyrd_ecs_read(scene->world->ecs, entity, POSE);
    pose_actor(scene, motion, actor);
}

static inline bool is_seen(const struct scene *scene, uint32_t team, struct vec position)
{
    return team == scene->team || scene_sees(scene, position);
}

struct body_range bodies_in_row(const struct grid *grid, const struct tile_sweep *sweep, int32_t y)
{
    int32_t first = tile_sweep_from(sweep, y), last = tile_sweep_to(sweep, y);
    return first <= last ? grid_row(grid, first, y, last - first + 1) : (struct body_range){grid->bodies, grid->bodies};
}

static void visit_by_grid(const struct scene *scene, const struct tile_sweep *sweep, actor_visit *visit, void *context)
{
    const struct world *world = scene->world;
    for (int32_t y = sweep->first_row; y <= sweep->last_row; y++) {
        struct body_range row = bodies_in_row(&world->grid, sweep, y);
        for (const struct body *body = row.begin; body != row.end; body++) {
            if (!is_seen(scene, body->motion.team, body->position))
                continue;
            struct actor actor;
            look_up_actor(scene, fyrd_ecs_entity_at(world->ecs, body->index), body->position, &body->motion, &actor);
            visit(scene, &actor, context);
        }
    }
}

static void visit_by_table(const struct scene *scene, struct rect anchors, actor_visit *visit, void *context)
{
    const fyrd_ecs *ecs = scene->world->ecs;
    fyrd_view view = fyrd_view_of(ecs, POSITION, UNIT, POSE, MOTION);
    while (fyrd_view_next(&view)) {
        const struct vec *position = fyrd_view_read(&view, 0);
        const struct unit *unit = fyrd_view_read(&view, 1);
        const struct pose *pose = fyrd_view_read(&view, 2);
        const struct motion *motion = fyrd_view_read(&view, 3);
        for (uint32_t i = 0; i < view.count; i++) {
            if (!rect_holds(anchors, project_flat(position[i])) || !is_seen(scene, unit[i].team, position[i]))
                continue;
            struct actor actor;
            actor.entity = view.entities[i];
            actor.position = position[i];
            actor.unit = &unit[i];
            actor.pose = &pose[i];
            pose_actor(scene, &motion[i], &actor);
            visit(scene, &actor, context);
        }
    }
}

// When much of the army is in view, reading it in order beats looking up each unit.
static void visit_units(const struct scene *scene, struct rect area, actor_visit *visit, void *context)
{
    const struct grid *grid = &scene->world->grid;
    struct rect anchors = anchors_for(area, scene->view->looks.unit_bounds);
    struct tile_sweep sweep = tile_sweep_of(scene->map, anchors);
    size_t count = 0;
    for (int32_t y = sweep.first_row; y <= sweep.last_row; y++) {
        struct body_range row = bodies_in_row(grid, &sweep, y);
        count += (size_t)(row.end - row.begin);
    }
    if (count * LOOKUP_COST > grid->body_count)
        visit_by_table(scene, anchors, visit, context);
    else
        visit_by_grid(scene, &sweep, visit, context);
}

static void visit_wild(const struct scene *scene, struct rect area, actor_visit *visit, void *context)
{
    struct rect anchors = anchors_for(area, scene->view->looks.unit_bounds);
    fyrd_view view = fyrd_view_of(scene->world->ecs, WILD, POSITION);
    while (fyrd_view_next(&view)) {
        const struct wild *wild = fyrd_view_read(&view, 0);
        const struct vec *position = fyrd_view_read(&view, 1);
        struct actor actor;
        for (uint32_t i = 0; i < view.count; i++)
            if (rect_holds(anchors, project_flat(position[i])) &&
                wild_actor(scene, view.entities[i], &wild[i], position[i], &actor))
                visit(scene, &actor, context);
    }
}

void actors_visit(const struct scene *scene, struct rect area, actor_visit *visit, void *context)
{
    visit_units(scene, area, visit, context);
    visit_wild(scene, area, visit, context);
}

bool actor_of(const struct scene *scene, fyrd_entity entity, struct actor *actor)
{
    const fyrd_ecs *ecs = scene->world->ecs;
    const struct motion *motion = fyrd_ecs_read(ecs, entity, MOTION);
    const struct wild *wild = fyrd_ecs_read(ecs, entity, WILD);
    if (!motion && !wild)
        return structure_of(scene, entity, actor);
    const struct vec *position = fyrd_ecs_read(ecs, entity, POSITION);
    if (!fyrd_ecs_enabled(ecs, entity))
        return false;
    if (wild)
        return wild_actor(scene, entity, wild, *position, actor);
    if (!is_seen(scene, motion->team, *position))
        return false;
    look_up_actor(scene, entity, *position, motion, actor);
    return true;
}
