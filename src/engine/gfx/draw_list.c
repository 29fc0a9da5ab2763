// Making a draw list, placing its canvas, and the passes that are not sprites or interface.
#include <assert.h>

#include "engine/core/error.h"
#include "engine/gfx/draw_passes.h"

enum { DEFAULT_SPRITES = 65536, DEFAULT_QUADS = 65536, DEFAULT_INTERFACE = 32768, MOST_ITEMS = 1 << 24 };

static bool reserve_sprites(struct draw_list *list)
{
    fyrd_arena *arena = list->def.arena;
    struct placed **arrays[] = {&list->rings.sprites,       &list->lying.sprites,    &list->shadows.sprites,
                                &list->standing.sprites,    &list->outlines.sprites, &list->new_lying.sprites,
                                &list->new_standing.sprites};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        *arrays[i] = fyrd_arena_reserve(arena, list->def.sprites, sizeof(struct placed), sizeof(struct placed));
        if (!*arrays[i])
            return false;
    }
    list->new_lying.keys = FYRD_RESERVE(arena, struct depth_key, list->def.sprites);
    list->new_standing.keys = FYRD_RESERVE(arena, struct depth_key, list->def.sprites);
    list->sorter = depth_sorter_create(arena, list->def.sprites);
    return list->new_lying.keys && list->new_standing.keys && list->sorter;
}

static bool reserve(struct draw_list *list, const struct draw_list_def *def)
{
    list->def = *def;
    list->def.sprites = def->sprites ? def->sprites : DEFAULT_SPRITES;
    list->def.quads = def->quads ? def->quads : DEFAULT_QUADS;
    list->def.interface = def->interface ? def->interface : DEFAULT_INTERFACE;
    list->terrain = FYRD_RESERVE(def->arena, struct terrain_patch, TERRAIN_MAX_PATCHES);
    list->fog.light = FYRD_RESERVE(def->arena, uint8_t, (size_t)FOG_MAX_SIDE * FOG_MAX_SIDE);
    list->widgets = FYRD_RESERVE(def->arena, struct widget, list->def.interface);
    list->cover = FYRD_RESERVE(def->arena, uint8_t, outlines_cover_size());
    const struct geometry_def geometry = {.capacity = 4 * list->def.quads};
    return list->terrain && list->fog.light && list->widgets && list->cover && reserve_sprites(list) &&
           geometry_init(&list->ground_geometry, def->arena, &geometry) &&
           geometry_init(&list->overlay_geometry, def->arena, &geometry);
}

struct draw_list *draw_list_create(const struct draw_list_def *def, fyrd_error *error)
{
    if (def->sprites > MOST_ITEMS || def->quads > MOST_ITEMS || def->interface > MOST_ITEMS) {
        error_write(error, FYRD_ERROR_LIMIT, "a pass of a draw list holds at most %d entries", MOST_ITEMS);
        return NULL;
    }
    struct draw_list *list = FYRD_PUSH(def->arena, struct draw_list, 1);
    if (!list || !reserve(list, def)) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory for the draw list");
        return NULL;
    }
    return list;
}

// Finds the canvas pixels that a row or column of `size` window pixels needs.
static void place_axis(const struct canvas *canvas, int32_t centre, int32_t size, int32_t *first, int32_t *count,
                       fixed *start)
{
    int64_t at = (int64_t)centre * (FIXED_ONE >> canvas->shift) - (int64_t)(size - 1) * canvas->step / 2 - FIXED_HALF;
    bool exact = canvas->step == FIXED_ONE;
    *first = (int32_t)((exact ? at + FIXED_HALF : at) >> FIXED_BITS);
    *start = exact ? 0 : (fixed)(at & (FIXED_ONE - 1));
    *count = exact ? size : fixed_floor(*start + (size - 1) * canvas->step) + 2;
}

static struct canvas place_canvas(const struct draw_camera *camera, int32_t width, int32_t height)
{
    fixed zoom = camera->zoom ? clamp_i32(camera->zoom, DRAW_MIN_ZOOM, DRAW_MAX_ZOOM) : FIXED_ONE;
    struct canvas canvas = {0};
    while (3 * (DRAW_MAX_ZOOM >> canvas.level) > 4 * zoom)
        canvas.level++;
    canvas.shift = LEVEL_0_SHIFT + canvas.level;
    canvas.step = (fixed)((int64_t)(DRAW_MAX_ZOOM >> canvas.level) * FIXED_ONE / zoom);
    place_axis(&canvas, camera->centre.x, width, &canvas.left, &canvas.width, &canvas.start_x);
    place_axis(&canvas, camera->centre.y, height, &canvas.top, &canvas.height, &canvas.start_y);
    return canvas;
}

struct draw_view draw_begin(struct draw_list *list, const struct draw_camera *camera)
{
    list->serial++;
    pack_trim(list->def.pack);
    list->width = clamp_i32(camera->width, 1, DRAW_MAX_SIDE);
    list->height = clamp_i32(camera->height, 1, DRAW_MAX_SIDE);
    list->canvas = place_canvas(camera, list->width, list->height);
    list->clip = (struct rect){0, 0, list->width, list->height};
    list->terrain_count = list->widget_count = list->refused = list->standing_flags = 0;
    list->rings.count = list->lying.count = list->shadows.count = list->standing.count = list->outlines.count = 0;
    list->new_lying.count = list->new_standing.count = 0;
    list->fog.columns = list->fog.rows = 0;
    geometry_open(&list->ground_geometry);
    geometry_open(&list->overlay_geometry);

    const struct canvas *canvas = &list->canvas;
    int32_t pixel = 1 << canvas->shift;
    struct rect world = {canvas->left * pixel, canvas->top * pixel, canvas->width * pixel, canvas->height * pixel};
    return (struct draw_view){.world = world, .level = canvas->level, .pixel = pixel};
}

static void sort_pass(struct depth_sorter *sorter, const struct unsorted *from, struct sprite_pass *to)
{
    const uint32_t *order = depth_sort(sorter, from->keys, from->count);
    for (uint32_t i = 0; i < from->count; i++)
        to->sprites[i] = from->sprites[order[i]];
    to->count = from->count;
}

void draw_end(struct draw_list *list)
{
    geometry_close(&list->ground_geometry);
    geometry_close(&list->overlay_geometry);
    sort_pass(list->sorter, &list->new_lying, &list->lying);
    sort_pass(list->sorter, &list->new_standing, &list->standing);
    outlines_find(list);
}

struct draw_counts draw_counts(const struct draw_list *list)
{
    return (struct draw_counts){
        .sprites = list->new_lying.count + list->new_standing.count,
        .shadows = list->shadows.count,
        .outlines = list->outlines.count,
        .quads = (list->ground_geometry.count + list->overlay_geometry.count) / 4,
        .interface = list->widget_count,
        .refused = list->refused + list->ground_geometry.refused + list->overlay_geometry.refused,
    };
}

static int32_t grow(int32_t size, int32_t growth)
{
    return growth >= 0 ? size << growth : size >> -growth;
}

void draw_terrain(struct draw_list *list, const struct sheet *sheet, struct rect source, struct point at, int32_t level)
{
    assert(picture_holds(sheet->picture, source) && level >= 0 && level <= TERRAIN_MAX_LEVEL);
    const struct canvas *canvas = &list->canvas;
    int32_t growth = level - canvas->level;
    struct rect target = {(at.x >> canvas->shift) - canvas->left, (at.y >> canvas->shift) - canvas->top,
                          grow(source.width, growth), grow(source.height, growth)};
    if (rect_is_empty(rect_intersect(target, (struct rect){0, 0, canvas->width, canvas->height})))
        return;
    if (list->terrain_count == TERRAIN_MAX_PATCHES)
        list->refused++;
    else
        list->terrain[list->terrain_count++] = (struct terrain_patch){sheet, source, target, growth};
}

struct draw_fog draw_fog(struct draw_list *list, int32_t spacing)
{
    const struct canvas *canvas = &list->canvas;
    struct fog_grid *fog = &list->fog;
    fog->shift = 31 - __builtin_clz((uint32_t)clamp_i32(spacing, 1 << FOG_MIN_SHIFT, 1 << FOG_MAX_SHIFT));
    fog->x = -(canvas->left & ((1 << fog->shift) - 1));
    fog->y = -(canvas->top & ((1 << fog->shift) - 1));
    fog->columns = ((canvas->width - 1 - fog->x) >> fog->shift) + 2;
    fog->rows = ((canvas->height - 1 - fog->y) >> fog->shift) + 2;
    int32_t pixel = 1 << canvas->shift;
    struct point origin = {(canvas->left + fog->x) * pixel, (canvas->top + fog->y) * pixel};
    return (struct draw_fog){fog->light, fog->columns, fog->rows, origin, pixel << fog->shift};
}

struct geometry *draw_ground_geometry(struct draw_list *list)
{
    return &list->ground_geometry;
}

struct geometry *draw_overlay_geometry(struct draw_list *list)
{
    return &list->overlay_geometry;
}
