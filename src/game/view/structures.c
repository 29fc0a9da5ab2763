// Finds the buildings in a part of the picture, standing or remembered, and poses them.
#include "game/sim/memories.h"
#include "game/view/scene.h"

enum { TURN_TICKS = 80, GATE_REACH = 2, PLANNED_FADE = 110, SOOT = 70 };

// The eight neighbours, in the order of the facings.
static const struct tile ways[8] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

static bool joins(const struct scene *scene, int32_t x, int32_t y)
{
    return map_contains(scene->map, x, y) && scene->view->walled[map_index(scene->map, x, y)] == scene->view->serial;
}

// A wall reaches for a corner only if no wall beside it leads there.
static uint8_t neighbours_of(const struct scene *scene, struct tile tile)
{
    uint32_t all = 0;
    for (uint32_t way = 0; way < 8; way++)
        all |= (uint32_t)joins(scene, tile.x + ways[way].x, tile.y + ways[way].y) << way;
    uint32_t sides = all & 0x55;
    return (uint8_t)(all & ~(sides << 1 | sides >> 1 | sides << 7));
}

void structure_note_wall(const struct scene *scene, const struct actor *actor, void *walled)
{
    const struct unit_type *type = &scene->world->rules->types[actor->type];
    if (actor->built < MEMORY_WHOLE || !(type_has(type, TRAIT_WALL) || type_has(type, TRAIT_GATE)))
        return;
    struct tile_box plot = map_box_grown(scene->map, plot_of(actor->position, type->footprint), 0);
    for (int32_t y = plot.from.y; y <= plot.to.y; y++)
        for (int32_t x = plot.from.x; x <= plot.to.x; x++)
            ((uint32_t *)walled)[map_index(scene->map, x, y)] = scene->view->serial;
}

// Two opposite neighbours make a straight run, which needs no post.
static void pose_wall(const struct scene *scene, struct actor *actor)
{
    actor->arms = neighbours_of(scene, tile_of(actor->position));
    for (uint32_t way = 0; way < 4; way++) {
        if (actor->arms == 0x11 << way && actor->dress->runs[way % 2].steps) {
            actor->sprite.frame = look_frame(actor->dress->runs[way % 2], way, 0);
            actor->arms = 0;
        }
    }
}

static bool gate_is_open(const struct scene *scene, const struct actor *gate)
{
    const struct world *world = scene->world;
    if (!gate->unit || fyrd_ecs_read(world->ecs, gate->entity, LOCKED))
        return false;
    struct tile_box near = map_box_round(scene->map, gate->position, GATE_REACH * FIXED_ONE - 1);
    for (int32_t y = near.from.y; y <= near.to.y; y++) {
        struct body_range row = grid_row(&world->grid, near.from.x, y, near.to.x - near.from.x + 1);
        for (const struct body *body = row.begin; body != row.end; body++)
            if (body->motion.team == gate->unit->team && scene_sees(scene, body->position))
                return true;
    }
    return false;
}

// The first step is a full crop, and only a bare farm shows the last.
static uint32_t crop_step(const struct scene *scene, const struct actor *farm)
{
    const struct crop *crop = farm->unit ? fyrd_ecs_read(scene->world->ecs, farm->entity, CROP) : NULL;
    if (!crop)
        return 0;
    int32_t yield = max_i32(numbers_of(scene->world, farm->unit)[NUMBER_YIELD], 1);
    return (uint32_t)((int64_t)min_i32(crop->taken, yield) * (farm->dress->crop.steps - 1) / yield);
}

static void pose_finished(const struct scene *scene, const struct unit_type *type, struct actor *actor)
{
    const struct dress *dress = actor->dress;
    uint32_t turn = actor->unit ? looped_step(scene_age(scene, 0), TURN_TICKS, actor->sprite.id, dress->idle.steps) : 0;
    actor->sprite.frame = pack_frame(dress->idle, 0, turn);
    actor->sprite.shade = (uint8_t)(max_i32(MEMORY_WHOLE * 3 / 4 - actor->health, 0) * SOOT / (MEMORY_WHOLE * 3 / 4));
    if (dress->crop.steps) {
        actor->sprite.frame = pack_frame(dress->crop, 0, crop_step(scene, actor));
    } else if (type_has(type, TRAIT_WALL)) {
        pose_wall(scene, actor);
    } else if (dress->open.steps && gate_is_open(scene, actor)) {
        actor->sprite.frame = pack_frame(dress->open, 0, 0);
        actor->sprite.depth += FIXED_ONE * 3 / 4; // those who pass under it are behind its arch
    }
}

void structure_pose(const struct scene *scene, uint32_t seat, uint32_t age, struct actor *actor)
{
    const struct unit_type *type = &scene->world->rules->types[actor->type];
    actor->look = &scene->view->looks.types[actor->type];
    actor->dress = look_dress(actor->look, age);
    actor->height = actor->dress->height;
    actor->building = actor->wounded = true;
    actor->is_flat = type_has(type, TRAIT_FARM) || actor->built == 0;
    actor->sprite = (struct sprite){.at = project(scene->map, actor->position),
                                    .depth = actor->position.x + actor->position.y,
                                    .id = fyrd_entity_index(actor->entity),
                                    .colour = scene->colours[seat],
                                    .graphic = actor->look->graphic,
                                    .flags = actor->is_flat ? 0 : SPRITE_SHADOW | SPRITE_HIDES};
    struct pack_animation site = actor->dress->site;
    if (actor->built == MEMORY_WHOLE) {
        pose_finished(scene, type, actor);
    } else if (site.steps) {
        actor->sprite.frame = pack_frame(site, 0, (uint32_t)actor->built * site.steps / MEMORY_WHOLE);
        actor->sprite.fade = actor->built ? 0 : PLANNED_FADE;
        actor->height =
            -pack_frame_bounds(scene->view->def.pack, actor->sprite.graphic, actor->sprite.frame).y * DRAW_UNIT;
    } else {
        actor->sprite.frame = pack_frame(actor->dress->idle, 0, 0);
        actor->sprite.fade = (uint8_t)((MEMORY_WHOLE - actor->built) * 3 / 4);
    }
}

static uint8_t share_of(int32_t part, int32_t whole)
{
    return (uint8_t)clamp_i32((int32_t)((int64_t)part * MEMORY_WHOLE / max_i32(whole, 1)), 0, MEMORY_WHOLE);
}

static bool standing_actor(const struct scene *scene, fyrd_entity entity, struct actor *actor)
{
    const struct world *world = scene->world;
    const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
    if (!unit)
        return false;
    const struct vec *position = fyrd_ecs_read(world->ecs, entity, POSITION);
    const struct site *site = fyrd_ecs_read(world->ecs, entity, SITE);
    if (scene->fogged && unit->team != scene->team &&
        ((site && !site->is_begun) ||
         !team_sees_plot(world, scene->team, *position, world_type_of(world, unit)->footprint)))
        return false;
    const struct health *health = fyrd_ecs_read(world->ecs, entity, HEALTH);
    *actor = (struct actor){.entity = entity,
                            .position = *position,
                            .unit = unit,
                            .type = unit->type,
                            .team = unit->team,
                            .health = share_of(health->points, numbers_of(world, unit)[NUMBER_HIT_POINTS]),
                            .built = MEMORY_WHOLE};
    if (site)
        actor->built = site->is_begun ? (uint8_t)clamp_i32(share_of(site->work, site->needed), 1, MEMORY_WHOLE - 1) : 0;
    structure_pose(scene, unit->seat, world->players[unit->seat].age, actor);
    return true;
}

static bool remembered_actor(const struct scene *scene, fyrd_entity entity, const struct memory *memory,
                             struct actor *actor)
{
    if (!memory || !scene->fogged || !memory_shows(scene->world, scene->team, memory))
        return false;
    *actor = (struct actor){.entity = entity,
                            .position = memory->position,
                            .type = memory->type,
                            .team = scene->world->players[memory->seat].team,
                            .health = memory->health[scene->team],
                            .built = (uint8_t)max_u32(memory->built[scene->team], 1)};
    structure_pose(scene, memory->seat, memory->age[scene->team], actor);
    // The fog is laid over what is flat.
    if (!actor->is_flat)
        actor->sprite.shade = (uint8_t)(255 - byte_scale(255U - actor->sprite.shade, FOG_REMEMBERED));
    return true;
}

bool structure_of(const struct scene *scene, fyrd_entity entity, struct actor *actor)
{
    return standing_actor(scene, entity, actor) ||
           remembered_actor(scene, entity, fyrd_ecs_read(scene->world->ecs, entity, MEMORY), actor);
}

static void visit_remembered(const struct scene *scene, struct rect anchors, actor_visit *visit, void *context)
{
    fyrd_view view = fyrd_view_of(scene->world->ecs, MEMORY);
    while (fyrd_view_next(&view)) {
        const struct memory *memory = fyrd_view_read(&view, 0);
        struct actor actor;
        for (uint32_t i = 0; i < view.count; i++)
            if (rect_holds(anchors, project_flat(memory[i].position)) &&
                remembered_actor(scene, view.entities[i], &memory[i], &actor))
                visit(scene, &actor, context);
    }
}

void structures_visit(const struct scene *scene, struct rect area, actor_visit *visit, void *context)
{
    const struct world *world = scene->world;
    struct rect anchors = anchors_for(area, scene->view->looks.building_bounds);
    struct tile_sweep sweep = tile_sweep_of(scene->map, anchors);
    for (int32_t y = sweep.first_row & -MAP_CHUNK_SIDE; y <= sweep.last_row; y += MAP_CHUNK_SIDE) {
        // The sweep's edges move by at most a tile a row.
        int32_t last = min_i32(tile_sweep_to(&sweep, y) + MAP_CHUNK_SIDE, sweep.last_column);
        int32_t first = max_i32(tile_sweep_from(&sweep, y) - MAP_CHUNK_SIDE, 0);
        for (int32_t x = first & -MAP_CHUNK_SIDE; x <= last; x += MAP_CHUNK_SIDE)
            for (uint32_t index = world->buildings.first[map_chunk_index(scene->map, x, y)]; index;
                 index = world->buildings.next[index]) {
                struct actor actor;
                if (standing_actor(scene, fyrd_ecs_entity_at(world->ecs, index), &actor))
                    visit(scene, &actor, context);
            }
    }
    if (scene->fogged)
        visit_remembered(scene, anchors, visit, context);
}

// Each is nearer or farther than its post, by less than the next tile's own arm.
void draw_wall_arms(const struct scene *scene, const struct actor *wall)
{
    for (uint32_t way = 0; way < 8; way++) {
        struct pack_animation arm = wall->dress->arms[way % 2];
        if (!(wall->arms >> way & 1) || !arm.steps)
            continue;
        struct sprite sprite = wall->sprite;
        sprite.frame = look_frame(arm, way, 0);
        sprite.depth += (ways[way].x + ways[way].y) * FIXED_ONE / 3 - 1;
        draw_standing(scene->list, &sprite);
    }
}
