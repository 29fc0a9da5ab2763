// The minimap. The land is coloured once for each size and each edit of the map; fog and units, on every call.
#include "game/view/minimap.h"

#include "engine/core/error.h"
#include "game/view/scene.h"
#include "game/view/seat_colour.h"
#include "game/view/tint.h"

// The land at one pixel.
struct spot {
    uint32_t pixel; // with its share of the diamond as alpha
    uint32_t tile;
};

struct minimap {
    const struct world *world;
    struct spot *spots;
    int32_t width, height; // that the spots are for
    uint32_t edits;
};

struct minimap *minimap_create(fyrd_arena *arena, const struct world *world, fyrd_error *error)
{
    struct minimap *minimap = FYRD_PUSH(arena, struct minimap, 1);
    struct spot *spots = FYRD_RESERVE(arena, struct spot, (size_t)MINIMAP_MAX_WIDTH * MINIMAP_MAX_HEIGHT);
    if (!minimap || !spots) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory for the minimap");
        return NULL;
    }
    *minimap = (struct minimap){.world = world, .spots = spots};
    return minimap;
}

// The whole map at sea level, in world units.
static struct rect extent_of(const struct map *map)
{
    int32_t across = (map->width + map->height) * TILE_WIDTH / 2 * DRAW_UNIT;
    return (struct rect){-map->height * TILE_WIDTH / 2 * DRAW_UNIT, 0, across, across / 2};
}

static struct point pixel_of_point(const struct map *map, struct rect area, struct point point)
{
    struct rect extent = extent_of(map);
    return (struct point){area.x + (int32_t)((int64_t)(point.x - extent.x) * area.width / extent.width),
                          area.y + (int32_t)((int64_t)point.y * area.height / extent.height)};
}

// `x` and `y` are in quarters of a pixel from the corner of the minimap. The place may be off the map.
static struct vec place_at(const struct map *map, int32_t width, int32_t height, int32_t x, int32_t y)
{
    struct rect extent = extent_of(map);
    return unproject_flat((struct point){extent.x + (int32_t)((int64_t)x * extent.width / max_i32(4 * width, 1)),
                                         (int32_t)((int64_t)y * extent.height / max_i32(4 * height, 1))});
}

struct point minimap_pixel_of(const struct map *map, struct rect area, struct vec position)
{
    return pixel_of_point(map, area, project_flat(position));
}

struct vec minimap_position_at(const struct map *map, struct rect area, struct point pixel)
{
    return map_clamp(map, place_at(map, area.width, area.height, 4 * clamp_i32(pixel.x - area.x, 0, area.width) + 2,
                                   4 * clamp_i32(pixel.y - area.y, 0, area.height) + 2));
}

struct rect minimap_window(const struct camera *camera, struct rect area)
{
    int32_t lift = projection_lift(camera->map, unproject(camera->map, camera->now.centre));
    struct point corners[] = {{0, 0}, {camera->now.width, camera->now.height}};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        struct point point = camera_to_world(camera, corners[i]);
        corners[i] = pixel_of_point(camera->map, area, (struct point){point.x, point.y + lift});
    }
    return (struct rect){corners[0].x, corners[0].y, corners[1].x - corners[0].x, corners[1].y - corners[0].y};
}

static struct tint colour_of_tile(const struct map *map, struct tile tile)
{
    static const struct tint grounds[GROUND_COUNT] = {
        [GROUND_GRASS] = {98, 128, 58}, [GROUND_DIRT] = {148, 126, 84},  [GROUND_SAND] = {204, 184, 132},
        [GROUND_FOREST] = {70, 92, 44}, [GROUND_ROCK] = {134, 130, 122}, [GROUND_SHALLOWS] = {92, 154, 160},
        [GROUND_WATER] = {32, 84, 128}};
    static const struct tint things[SCENERY_COUNT] = {[SCENERY_OAK] = {42, 76, 32},
                                                      [SCENERY_PINE] = {30, 62, 38},
                                                      [SCENERY_BIRCH] = {58, 90, 38},
                                                      [SCENERY_ROCK] = {128, 124, 118},
                                                      [SCENERY_BUSH] = {84, 116, 52}};
    uint32_t index = map_index(map, tile.x, tile.y);
    int32_t slope = map->elevation[map_index(map, min_i32(tile.x + 2, map->width - 1), tile.y)] -
                    map->elevation[map_index(map, max_i32(tile.x - 2, 0), tile.y)];
    float light =
        map->ground[index] == GROUND_WATER ? 1 : 1 + 0.07F * (float)slope + 0.02F * (float)map->elevation[index];
    return tint_scale(map->scenery[index] ? things[map->scenery[index]] : grounds[map->ground[index]], light);
}

// Four samples to a pixel.
static struct spot spot_at(const struct map *map, struct picture target, int32_t x, int32_t y)
{
    struct spot spot = {0};
    for (int32_t i = 0; i < 4; i++) {
        struct tile tile =
            tile_of(place_at(map, target.width, target.height, 4 * x + 1 + (i & 1) * 2, 4 * y + 1 + (i & 2)));
        if (!map_contains(map, tile.x, tile.y))
            continue;
        spot.pixel = pixel_add(spot.pixel, 0x40000000 | tint_pack(tint_scale(colour_of_tile(map, tile), 0.25F)));
        spot.tile = map_index(map, tile.x, tile.y);
    }
    return spot;
}

void minimap_paint_map(const struct map *map, struct picture target)
{
    for (int32_t y = 0; y < target.height; y++)
        for (int32_t x = 0; x < target.width; x++)
            picture_row(target, y)[x] = spot_at(map, target, x, y).pixel;
}

static void paint_land(struct minimap *minimap, const struct scene *scene, struct picture target)
{
    static const uint32_t lights[] = {
        [UNEXPLORED] = FOG_UNEXPLORED, [REMEMBERED] = FOG_REMEMBERED, [VISIBLE] = FOG_VISIBLE};
    bool stale =
        target.width != minimap->width || target.height != minimap->height || scene->map->edits != minimap->edits;
    minimap->width = target.width;
    minimap->height = target.height;
    minimap->edits = scene->map->edits;
    for (int32_t y = 0; y < target.height; y++) {
        struct spot *spots = &minimap->spots[y * target.width];
        uint32_t *row = picture_row(target, y);
        for (int32_t x = 0; x < target.width; x++) {
            if (stale)
                spots[x] = spot_at(scene->map, target, x, y);
            row[x] = spots[x].pixel;
            if (scene->fogged && row[x])
                row[x] = (row[x] & COLOUR_BLACK) |
                         pixel_scale(row[x] & ~COLOUR_BLACK,
                                     lights[vision_at(&scene->world->vision, scene->team, spots[x].tile)]);
        }
    }
}

static void paint_dot(const struct scene *scene, struct picture target, struct vec position, const struct unit *unit,
                      uint32_t colour)
{
    if (unit->team != scene->team && !scene_sees(scene, position))
        return;
    struct rect area = {0, 0, target.width, target.height};
    struct point at = minimap_pixel_of(scene->map, area, position);
    int32_t size = (1 + (target.width >= 2 * scene->map->width) + target.width / 512) *
                   (world_type_of(scene->world, unit)->footprint ? 2 : 1);
    struct rect dot = rect_intersect(area, (struct rect){at.x - size / 2, at.y - size / 2, size, size});
    for (int32_t y = dot.y; y < dot.y + dot.height; y++)
        for (int32_t x = dot.x; x < dot.x + dot.width; x++)
            picture_row(target, y)[x] = colour;
}

void minimap_paint(struct minimap *minimap, const struct view_frame *frame, struct picture target)
{
    struct scene scene = scene_of(minimap->world, NULL, frame);
    target.width = min_i32(target.width, MINIMAP_MAX_WIDTH);
    target.height = min_i32(target.height, MINIMAP_MAX_HEIGHT);
    paint_land(minimap, &scene, target);

    const fyrd_ecs *ecs = minimap->world->ecs;
    fyrd_view view = fyrd_view_of(ecs, POSITION, UNIT);
    while (fyrd_view_next(&view)) {
        const struct vec *position = fyrd_view_read(&view, 0);
        const struct unit *unit = fyrd_view_read(&view, 1);
        for (uint32_t i = 0; i < view.count; i++)
            paint_dot(&scene, target, position[i], &unit[i], seat_colour(unit[i].seat));
    }
    for (uint32_t i = 0; i < frame->selection_count; i++) {
        const struct unit *unit = fyrd_ecs_read(ecs, frame->selection[i], UNIT);
        if (unit)
            paint_dot(&scene, target, *(const struct vec *)fyrd_ecs_read(ecs, frame->selection[i], POSITION), unit,
                      COLOUR_WHITE);
    }
}
