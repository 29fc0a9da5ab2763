// Showing a match.
#include "app/screen.h"

#include "engine/core/clock.h"
#include "engine/core/error.h"
#include "engine/gfx/png_file.h"
#include "platform/events.h"

enum { DENSE_HEIGHT = 1600 };

static bool create_list(struct screen *screen, const struct world *world, fyrd_error *error)
{
    screen->room = view_list_def(world);
    screen->room.arena = screen->arena;
    screen->room.pack = screen->art.pack;
    screen->list = draw_list_create(&screen->room, error);
    return screen->list != NULL;
}

// A list that is outgrown stays in the arena, which matters little, since each is several times the last.
static bool make_room(struct screen *screen, const struct world *world, fyrd_error *error)
{
    struct draw_list_def needed = view_list_def(world);
    if (needed.sprites <= screen->room.sprites && needed.quads <= screen->room.quads)
        return true;
    window_remove_sheet(screen->window, menu_sheet(screen->menu));
    return create_list(screen, world, error) && window_change_list(screen->window, screen->list, error) &&
           window_add_sheet(screen->window, menu_sheet(screen->menu), error);
}

struct data_sources screen_sources(const struct screen *screen)
{
    return (struct data_sources){
        .base = screen->locations->data, .mods = screen->options->mods, .mod_count = screen->options->mod_count};
}

// The first map on offer differs from run to run, unless the run is for pictures or measurements.
static bool create_menu(struct screen *screen, fyrd_error *error)
{
    const struct options *options = screen->options;
    bool repeats = options->screenshot || options->screen != PAGE_NONE || options->ticks_per_frame != NOT_GIVEN;
    events_key_caps(&screen->caps);
    screen->menu = menu_create(&(struct menu_def){.heap = screen->heap,
                                                  .pack = screen->art.pack,
                                                  .sources = screen_sources(screen),
                                                  .own_folder = screen->locations->own,
                                                  .settings = screen->settings,
                                                  .caps = &screen->caps,
                                                  .window = screen->size,
                                                  .seed = repeats ? options->seed : clock_nanoseconds() / 1000},
                               error);
    return screen->menu && window_add_sheet(screen->window, menu_sheet(screen->menu), error);
}

static bool open_window(struct screen *screen, const struct world *world, fyrd_error *error)
{
    const struct options *options = screen->options;
    screen->arena = fyrd_arena_create(&(fyrd_arena_def){.heap = screen->heap, .grows = true}, error);
    if (!screen->arena)
        return false;
    if (!screen_art_open(screen, &screen->art, false, error) || !create_list(screen, world, error))
        return false;
    screen->fills = screen->settings->fullscreen && !options->windowed && !options->resolution[0];
    screen->window =
        window_open(&(struct window_def){.arena = screen->arena,
                                         .jobs = screen->jobs,
                                         .list = screen->list,
                                         .renderer = (enum renderer)options->renderer,
                                         .simd = (enum simd)options->simd,
                                         .width = (int32_t)options->resolution[0],
                                         .height = (int32_t)options->resolution[1],
                                         .fullscreen = screen->fills,
                                         .vsync = !options->no_vsync && options->ticks_per_frame == NOT_GIVEN,
                                         .unseen = options->headless || options->unseen,
                                         .may_be_unseen = options->screenshot || options->frames != NOT_GIVEN ||
                                                          options->capture || options->unseen},
                    error);
    return screen->window && window_begin(screen->window, &screen->size, error) && create_menu(screen, error) &&
           (!options->mod_count || screen_prepare_art(screen, error));
}

bool screen_prepare_art(struct screen *screen, fyrd_error *error)
{
    screen_art_close(&screen->next_art);
    return screen_art_open(screen, &screen->next_art, true, error);
}

// The list, the back end and the menus all point into the pack.
static bool take_next_art(struct screen *screen, const struct world *world, fyrd_error *error)
{
    struct screen_art old = screen->art;
    screen->art = screen->next_art;
    screen->next_art = (struct screen_art){0};
    window_remove_sheet(screen->window, menu_sheet(screen->menu));
    menu_destroy(screen->menu);
    screen->menu = NULL;
    bool is_taken = create_list(screen, world, error) && window_change_list(screen->window, screen->list, error) &&
                    create_menu(screen, error);
    screen_art_close(&old);
    return is_taken;
}

bool screen_can_show(const struct screen *screen, const struct match *match, fyrd_error *error)
{
    if (!screen->window)
        return true;
    const struct pack *pack = screen->next_art.pack ? screen->next_art.pack : screen->art.pack;
    const struct rules *rules = &match->world->setup->rules;
    uint16_t graphic;
    // A stored match has stand-ins for the art of a mod that is gone.
    uint32_t count = match->world->setup->sources.is_stored ? 0 : rules->type_count;
    for (const struct unit_type *type = rules->types; type < rules->types + count; type++)
        if (!pack_find_graphic(pack, type->graphic, &graphic, error) ||
            (type->projectile && !pack_find_graphic(pack, type->projectile, &graphic, error)))
            return false;
    fyrd_mark mark = fyrd_arena_mark(match->arena);
    struct data_reader reader = {.arena = match->arena};
    const struct data_sources sources = screen_sources(screen);
    menu_check_text(&reader, &sources);
    words_read(&(struct words){0}, &reader, &sources);
    bool is_sound = data_finish(&reader, error);
    fyrd_arena_rewind(match->arena, mark);
    return is_sound;
}

static bool add_view_sheets(struct screen *screen, fyrd_error *error)
{
    const struct sheet *sheets[VIEW_MAX_SHEETS];
    for (uint32_t i = 0, count = view_sheets(screen->view, sheets); i < count; i++)
        if (!window_add_sheet(screen->window, sheets[i], error))
            return false;
    return true;
}

static void remove_view_sheets(struct screen *screen)
{
    const struct sheet *sheets[VIEW_MAX_SHEETS];
    for (uint32_t i = 0, count = view_sheets(screen->view, sheets); i < count; i++)
        window_remove_sheet(screen->window, sheets[i]);
}

// A whole number names a tile, whose centre is meant.
static fixed look_at(int64_t option)
{
    return (fixed)(option % FIXED_ONE ? option : option + FIXED_HALF);
}

// In a network match, each player looks at what their own seat began with.
static struct vec first_look(const struct match *match)
{
    const struct setup *setup = match->world->setup;
    for (const struct setup_group *group = setup->groups; group < setup->groups + setup->group_count; group++)
        if (group->seat + 1U == match->plan.shared_seat && !group->reserve)
            return tile_centre(
                (struct tile){(group->box.from.x + group->box.to.x) / 2, (group->box.from.y + group->box.to.y) / 2});
    return setup->look;
}

// The flags place the first match, which if it is shared follows the lobby's backdrop. A later one is as large on a
// dense display as on a plain one.
static struct camera first_camera(const struct screen *screen)
{
    const struct options *options = screen->options;
    const struct world *world = screen->match->world;
    struct vec look = first_look(screen->match);
    fixed zoom = screen->size.y >= DENSE_HEIGHT ? 2 * FIXED_ONE : FIXED_ONE;
    bool is_first = screen->matches_shown == (screen->match->plan.shared_seat && !options->headless);
    if (is_first && !options->opens_menu)
        zoom = (fixed)options->zoom;
    if (is_first && options->look[0] != NOT_GIVEN)
        look = (struct vec){look_at(options->look[0]), look_at(options->look[1])};
    if (!screen->keeps_camera)
        return camera_make(&world->map, screen->size.x, screen->size.y, look, zoom);
    struct camera camera = camera_make(&world->map, screen->size.x, screen->size.y, look, screen->camera.goal_zoom);
    camera.now.centre = screen->camera.now.centre;
    camera_scroll(&camera, 0, 0); // which keeps it on a map that has shrunk
    return camera;
}

static struct ui *create_ui(const struct screen *screen, fixed speed, fyrd_error *error)
{
    const struct options *options = screen->options;
    const struct world *world = screen->match->world;
    const struct ui_def def = {.arena = screen->match->arena,
                               .world = world,
                               .view = screen->view,
                               .pack = screen->art.pack,
                               .orders = &screen->match->orders,
                               .sources = screen_sources(screen),
                               .camera = screen->camera,
                               .preferences = &screen->settings->preferences,
                               .caps = &screen->caps,
                               .speed = speed,
                               .seat = screen->match->plan.shared_seat,
                               .watches = screen->match->replay != NULL,
                               .revealed =
                                   (options->reveal && !screen->match->plan.shared_seat) || world->setup->revealed,
                               .nav_overlay = options->overlay == OVERLAY_NAV,
                               .selects_army = options->select_army,
                               .shows_frame_rate = options->fps};
    return ui_create(&def, error);
}

bool screen_show_match(struct screen *screen, struct match *match, fixed speed, fyrd_error *error)
{
    if (!(screen->window ? make_room(screen, match->world, error) : open_window(screen, match->world, error)))
        return false;
    if (screen->next_art.pack && !take_next_art(screen, match->world, error))
        return false;
    screen->match = match;
    screen->view = view_create(&(struct view_def){.heap = screen->heap,
                                                  .world = match->world,
                                                  .pack = screen->art.pack,
                                                  .jobs = screen->jobs,
                                                  .profiler = match->profiler,
                                                  .width = screen->size.x,
                                                  .height = screen->size.y},
                               error);
    if (!screen->view || !add_view_sheets(screen, error))
        return false;
    screen->camera = first_camera(screen);
    screen->matches_shown++;
    if (match->plan.kind == MATCH_BACKDROP)
        return true;
    screen->ui = create_ui(screen, speed, error);
    return screen->ui && window_add_sheet(screen->window, ui_sheet(screen->ui), error);
}

void screen_drop_match(struct screen *screen)
{
    if (screen->ui)
        window_remove_sheet(screen->window, ui_sheet(screen->ui));
    if (screen->view)
        remove_view_sheets(screen);
    ui_destroy(screen->ui);
    view_destroy(screen->view);
    screen->ui = NULL;
    screen->view = NULL;
    screen->match = NULL;
}

void screen_close(struct screen *screen)
{
    screen_drop_match(screen);
    window_close(screen->window);
    menu_destroy(screen->menu);
    screen_art_close(&screen->art);
    screen_art_close(&screen->next_art);
    fyrd_arena_destroy(screen->arena);
}

void screen_set_fullscreen(struct screen *screen, bool fills)
{
    screen->fills = fills;
    window_set_fullscreen(screen->window, fills);
}

bool screen_follow_window(struct screen *screen, fyrd_error *error)
{
    struct point before = screen->size;
    if (!window_begin(screen->window, &screen->size, error))
        return false;
    if (!screen->view || (screen->size.x <= before.x && screen->size.y <= before.y))
        return true;
    remove_view_sheets(screen);
    // Without the room, the view shows coarser ground, which is better than ending the match.
    view_resize(screen->view, screen->size.x, screen->size.y, NULL);
    return add_view_sheets(screen, error);
}

static void fill_list(struct screen *screen, const struct screen_frame *frame)
{
    fyrd_profiler *profiler = screen->match->profiler;
    const struct meter *meter = frame->meter;

    fyrd_zone_begin(profiler, meter->stages[STAGE_INTERFACE]);
    if (screen->ui)
        ui_advance(screen->ui, screen->size, frame->microseconds);
    else
        screen->camera = first_camera(screen);
    fyrd_zone_end(profiler);

    struct view_frame shown =
        screen->ui ? ui_view_frame(screen->ui) : (struct view_frame){.camera = &screen->camera, .revealed = true};
    shown.lag = frame->lag;
    shown.unhurried = frame->unhurried;
    view_draw(screen->view, screen->list, draw_begin(screen->list, &shown.camera->now), &shown);

    fyrd_zone_begin(profiler, meter->stages[STAGE_INTERFACE]);
    if (screen->ui)
        ui_draw(screen->ui, screen->list, meter->frame_rate, meter->frame_time);
    frame->draw_over(frame->context, screen->list, frame->microseconds);
    fyrd_zone_end(profiler);

    fyrd_zone_begin(profiler, meter->stages[STAGE_STANDING]);
    draw_end(screen->list);
    fyrd_zone_end(profiler);
}

bool screen_draw(struct screen *screen, const struct screen_frame *frame, struct frame_sample *sample,
                 fyrd_error *error)
{
    fyrd_profiler *profiler = screen->match->profiler;
    if (!screen_follow_window(screen, error))
        return false;
    fyrd_zone_begin_named(profiler, "draw list");
    fill_list(screen, frame);
    fyrd_zone_end(profiler);

    struct render_report report = {0};
    fyrd_zone_begin_named(profiler, "back end");
    bool drawn = window_draw(screen->window, &report, error);
    fyrd_zone_divide(profiler, &frame->meter->stages[STAGE_TERRAIN], report.stage_ns, RENDER_STAGES);
    fyrd_zone_end(profiler);
    if (!drawn)
        return false;

    fyrd_zone_begin(profiler, frame->meter->stages[STAGE_SHOWN]);
    window_present(screen->window);
    fyrd_zone_end(profiler);
    sample->sprites = draw_counts(screen->list).sprites;
    sample->batches = report.batches;
    fyrd_count_named(profiler, "sprites", sample->sprites);
    return true;
}

bool screen_draw_alone(struct screen *screen, void (*draw)(void *context, struct draw_list *list), void *context,
                       fyrd_error *error)
{
    draw_begin(screen->list, &(struct draw_camera){.width = screen->size.x, .height = screen->size.y});
    draw(context, screen->list);
    draw_end(screen->list);
    if (!window_draw(screen->window, &(struct render_report){0}, error))
        return false;
    window_present(screen->window);
    return true;
}

bool screen_write_png(struct screen *screen, const char *path, fyrd_error *error)
{
    size_t bytes = (size_t)screen->size.x * (size_t)screen->size.y * sizeof(uint32_t);
    struct picture picture = {fyrd_heap_allocate(screen->heap, bytes, 64), screen->size.x, screen->size.y,
                              screen->size.x};
    if (!picture.pixels)
        return error_set(error, FYRD_ERROR_MEMORY, "not enough memory for the screenshot");
    bool written =
        window_capture(screen->window, picture, error) && picture_write_png(picture, PICTURE_OPAQUE, path, error);
    fyrd_heap_release(screen->heap, picture.pixels, bytes);
    return written;
}
