// The view's life, and the order of a frame.
#include "engine/core/error.h"
#include "game/view/scene.h"

static bool create_parts(struct view *view, fyrd_error *error)
{
    const struct view_def *def = &view->def;
    const struct world *world = def->world;
    if (!looks_init(&view->looks, view->arena, world->setup, def->pack, error))
        return false;
    view->selected = FYRD_PUSH(view->arena, uint8_t, (size_t)world->entity_capacity + 1);
    view->walled = FYRD_PUSH(view->arena, uint32_t, map_tile_count(&world->map));
    view->serial = 1;
    if (!view->selected || !view->walled || !known_land_init(&view->land, view->arena, world) ||
        !fog_init(&view->fog, view->arena, world) || !swatches_paint(&view->swatches, view->arena))
        return error_set(error, FYRD_ERROR_MEMORY, "not enough memory to show the world");
    view->terrain = terrain_create(&(struct terrain_def){.heap = def->heap,
                                                         .map = &view->land.map,
                                                         .swatches = &view->swatches,
                                                         .jobs = def->jobs,
                                                         .width = def->width,
                                                         .height = def->height},
                                   error);
    return view->terrain != NULL;
}

struct view *view_create(const struct view_def *def, fyrd_error *error)
{
    fyrd_arena *arena = fyrd_arena_create(&(fyrd_arena_def){.heap = def->heap, .grows = true}, error);
    if (!arena)
        return NULL;
    struct view *view = FYRD_PUSH(arena, struct view, 1); // fits in the arena's first block
    view->def = *def;
    view->arena = arena;
    if (create_parts(view, error))
        return view;
    view_destroy(view);
    return NULL;
}

void view_destroy(struct view *view)
{
    if (!view)
        return;
    terrain_destroy(view->terrain);
    fyrd_arena_destroy(view->arena);
}

bool view_resize(struct view *view, int32_t width, int32_t height, fyrd_error *error)
{
    return terrain_resize(view->terrain, width, height, error);
}

uint32_t view_sheets(const struct view *view, const struct sheet *sheets[VIEW_MAX_SHEETS])
{
    sheets[0] = terrain_sheet(view->terrain, LEVEL_FULL);
    sheets[1] = terrain_sheet(view->terrain, terrain_report(view->terrain).overview_level);
    return 2;
}

fyrd_usage view_usage(const struct view *view)
{
    return fyrd_arena_usage(view->arena);
}

struct draw_list_def view_list_def(const struct world *world)
{
    // Any tile may hold a tree or an arm of a wall, and any unit may have a bar of two quads.
    uint32_t tiles = (uint32_t)map_tile_count(&world->map);
    return (struct draw_list_def){.sprites = world->entity_capacity + 2 * tiles + DEATH_LOG_LENGTH,
                                  .quads = 2 * world->entity_capacity + 65536};
}

uint16_t view_graphic_of(const struct view *view, uint32_t type)
{
    return view->looks.types[type].graphic;
}

static void mark_selection(struct view *view, const struct view_frame *frame, bool selected)
{
    for (uint32_t i = 0; i < frame->selection_count; i++)
        if (fyrd_ecs_alive(view->def.world->ecs, frame->selection[i]))
            view->selected[fyrd_entity_index(frame->selection[i])] = selected;
}

static void draw_actor(const struct scene *scene, const struct actor *actor, void *context)
{
    (void)context;
    draw_standing(scene->list, &actor->sprite);
    draw_actor_marks(scene, actor);
    if (actor->pose->activity == ACTIVITY_HUNT && actor->unit)
        draw_hunting_spear(scene, actor);
}

void view_draw(struct view *view, struct draw_list *list, struct draw_view sees, const struct view_frame *frame)
{
    fyrd_profiler *profiler = view->def.profiler;
    struct scene scene = scene_of(view->def.world, view, frame);
    scene.list = list;
    scene.sees = sees;

    fyrd_zone_begin_named(profiler, "terrain");
    known_land_update(&view->land, scene.fogged ? scene.team : MAX_SEATS);
    terrain_bake(view->terrain, &(struct terrain_sight){sees, frame->camera->now.zoom, frame->unhurried});
    terrain_draw(view->terrain, list);
    fyrd_zone_end(profiler);

    fyrd_zone_begin_named(profiler, "ground");
    draw_corpses(&scene);
    fyrd_zone_end(profiler);

    if (scene.fogged) {
        fyrd_zone_begin_named(profiler, "fog");
        fog_update(&view->fog, scene.team, anchors_for(sees.world, view->looks.scenery_bounds));
        fog_fill(&view->fog, draw_fog(list, fog_spacing(sees.level)));
        fyrd_zone_end(profiler);
    }

    fyrd_zone_begin_named(profiler, "standing");
    draw_scenery(&scene, &view->land.map);
    mark_selection(view, frame, true);
    actors_visit(&scene, sees.world, draw_actor, NULL);
    view->serial++;
    draw_town(&scene, view->walled);
    mark_selection(view, frame, false);
    draw_missiles(&scene);
    draw_order_markers(&scene);
    if (frame->nav_overlay)
        draw_nav_overlay(&scene);
    fyrd_zone_end(profiler);
}
