// Finds the units and buildings in a part of the picture, and poses them.
#include "game/view/scene.h"
#include "game/view/seat_colour.h"

enum { IDLE_TICKS = 128, CHANT_TICKS = 96 };

// Finding a unit through the grid costs about as much as passing over this many in their tables.
enum { LOOKUP_COST = 16 };

// A step of a loop that lasts `ticks`. Each unit starts at its own place in it, so that an army is not in lockstep.
static uint32_t looped_step(uint32_t age, uint32_t ticks, uint32_t index, uint32_t steps)
{
    return ((age / ticks + (index * 0x9E3779B1U >> 24)) & 255) * steps >> 8;
}

static uint16_t frame_of(const struct scene *scene, const struct actor *actor, uint32_t index)
{
    const struct look *look = actor->look;
    const struct pose *pose = actor->pose;
    uint32_t age = scene_age(scene, pose->since);
    if (pose->activity == ACTIVITY_WALK)
        return look_frame(look->walk, pose->facing, looped_step(age, look->walk_ticks, index, look->walk.steps));
    if (pose->activity == ACTIVITY_ATTACK && age < look->attack_ticks * AGE_TICK)
        return look_frame(look->attack, pose->facing, age / look->attack_ticks * look->attack.steps / AGE_TICK);
    if (pose->activity == ACTIVITY_HEAL || pose->activity == ACTIVITY_CONVERT)
        return look_frame(look->attack, pose->facing, looped_step(age, CHANT_TICKS, 0, look->attack.steps));
    return look_frame(look->idle, pose->facing, looped_step(age, IDLE_TICKS, index, look->idle.steps));
}

// Completes an actor that has its entity, position, unit and pose. `motion` is NULL for a building.
static inline void pose_actor(const struct scene *scene, const struct motion *motion, struct actor *actor)
{
    if (motion) {
        actor->position.x -= motion->step_x * scene->lag / AGE_TICK;
        actor->position.y -= motion->step_y * scene->lag / AGE_TICK;
    }
    // From far off, an outline would be a blot brighter than the unit.
    uint8_t outlined = scene->sees.level <= LEVEL_HALF ? SPRITE_OUTLINED : 0;
    uint32_t index = fyrd_entity_index(actor->entity);
    actor->look = &scene->view->looks.types[actor->unit->type];
    actor->building = !motion;
    actor->wounded = !motion || motion->flags & MOTION_WOUNDED;
    actor->sprite = (struct sprite){.at = project(scene->map, actor->position),
                                    .depth = actor->position.x + actor->position.y,
                                    .id = index,
                                    .colour = seat_colour(actor->unit->seat),
                                    .graphic = actor->look->graphic,
                                    .frame = frame_of(scene, actor, index),
                                    .flags = SPRITE_SHADOW | (motion ? outlined : SPRITE_HIDES)};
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
    struct body_range all = {grid->bodies, grid->bodies};
    int32_t last = tile_sweep_to(sweep, y);
    for (int32_t x = tile_sweep_from(sweep, y); x <= last; x += GRID_WINDOW) {
        struct body_range part = grid_row(grid, x, y, min_i32(last - x + 1, GRID_WINDOW));
        if (part.begin != part.end)
            all = (struct body_range){all.begin == all.end ? part.begin : all.begin, part.end};
    }
    return all;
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

static void visit_buildings(const struct scene *scene, struct rect area, actor_visit *visit, void *context)
{
    const struct world *world = scene->world;
    struct tile_sweep sweep = tile_sweep_of(scene->map, anchors_for(area, scene->view->looks.building_bounds));
    for (int32_t y = sweep.first_row & -MAP_CHUNK_SIDE; y <= sweep.last_row; y += MAP_CHUNK_SIDE) {
        // The sweep's edges move by at most a tile a row.
        int32_t last = min_i32(tile_sweep_to(&sweep, y) + MAP_CHUNK_SIDE, sweep.last_column);
        int32_t first = max_i32(tile_sweep_from(&sweep, y) - MAP_CHUNK_SIDE, 0);
        for (int32_t x = first & -MAP_CHUNK_SIDE; x <= last; x += MAP_CHUNK_SIDE)
            for (uint32_t index = world->buildings.first[map_chunk_index(scene->map, x, y)]; index;
                 index = world->buildings.next[index]) {
                struct actor actor;
                if (actor_of(scene, fyrd_ecs_entity_at(world->ecs, index), &actor))
                    visit(scene, &actor, context);
            }
    }
}

void actors_visit(const struct scene *scene, struct rect area, actor_visit *visit, void *context)
{
    visit_units(scene, area, visit, context);
    visit_buildings(scene, area, visit, context);
}

bool actor_of(const struct scene *scene, fyrd_entity entity, struct actor *actor)
{
    const fyrd_ecs *ecs = scene->world->ecs;
    const struct unit *unit = fyrd_ecs_read(ecs, entity, UNIT);
    if (!unit)
        return false;
    const struct vec *position = fyrd_ecs_read(ecs, entity, POSITION);
    if (!is_seen(scene, unit->team, *position))
        return false;
    look_up_actor(scene, entity, *position, fyrd_ecs_read(ecs, entity, MOTION), actor);
    return true;
}
