// The minimap. The land is coloured once for each size, and again where it is edited; fog and units, on every call.
#include "game/view/minimap.h"

#include <string.h>

#include "engine/core/error.h"
#include "game/sim/memories.h"
#include "game/view/scene.h"
#include "game/view/tint.h"

#define ANIMAL_COLOUR 0xFFC8A878U
#define RELIC_COLOUR 0xFFFFF4D0U

// The land at one pixel.
struct spot {
    uint32_t pixel; // with its share of the diamond as alpha
    uint32_t tile, chunk;
};

// Where a relic lay when its place was last seen.
struct relic_sighting {
    struct vec position;
    uint16_t type;
};

enum { MOST_SIGHTINGS = 64 }; // any more show only while they are in sight

struct minimap {
    const struct world *world;
    struct spot *spots;
    int32_t width, height; // that the spots are for
    struct relic_sighting sightings[MOST_SIGHTINGS];
    uint32_t sighting_count;
    struct known_land land;
    uint32_t *coloured; // at map_chunk_index: its count of edits when its spots were made
};

struct minimap *minimap_create(fyrd_arena *arena, const struct world *world, fyrd_error *error)
{
    struct minimap *minimap = FYRD_PUSH(arena, struct minimap, 1);
    struct spot *spots = FYRD_RESERVE(arena, struct spot, (size_t)MINIMAP_MAX_WIDTH * MINIMAP_MAX_HEIGHT);
    uint32_t *coloured = FYRD_PUSH(arena, uint32_t, (size_t)world->map.chunks_wide * (size_t)world->map.chunks_high);
    struct known_land land;
    if (!minimap || !spots || !coloured || !known_land_init(&land, arena, world)) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory for the minimap");
        return NULL;
    }
    *minimap = (struct minimap){.world = world, .spots = spots, .land = land, .coloured = coloured};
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

static bool is_resource(const struct map *map, uint32_t index)
{
    return map->scenery[index] >= SCENERY_BERRIES && map->scenery[index] <= SCENERY_STONE;
}

static struct tint colour_of_tile(const struct map *map, struct tile tile)
{
    static const struct tint grounds[GROUND_COUNT] = {
        [GROUND_GRASS] = {98, 128, 58}, [GROUND_DIRT] = {148, 126, 84},  [GROUND_SAND] = {204, 184, 132},
        [GROUND_FOREST] = {70, 92, 44}, [GROUND_ROCK] = {134, 130, 122}, [GROUND_SHALLOWS] = {92, 154, 160},
        [GROUND_WATER] = {32, 84, 128}, [GROUND_FARM] = {176, 146, 72}};
    static const struct tint things[SCENERY_COUNT] = {
        [SCENERY_OAK] = {42, 76, 32},     [SCENERY_PINE] = {30, 62, 38},     [SCENERY_BIRCH] = {58, 90, 38},
        [SCENERY_ROCK] = {128, 124, 118}, [SCENERY_BUSH] = {84, 116, 52},    [SCENERY_BERRIES] = {236, 110, 130},
        [SCENERY_GOLD] = {255, 214, 40},  [SCENERY_STONE] = {216, 216, 222}, [SCENERY_FISH] = {110, 190, 214}};
    uint32_t index = map_index(map, tile.x, tile.y);
    int32_t slope = map->elevation[map_index(map, min_i32(tile.x + 2, map->width - 1), tile.y)] -
                    map->elevation[map_index(map, max_i32(tile.x - 2, 0), tile.y)];
    float light =
        map->ground[index] == GROUND_WATER ? 1 : 1 + 0.07F * (float)slope + 0.02F * (float)map->elevation[index];
    struct tint thing = things[map->scenery[index]];
    return tint_scale(thing.green > 0 ? thing : grounds[map->ground[index]], is_resource(map, index) ? 1 : light);
}

// Four samples to a pixel. A mine or a bush takes all of it, so that it shows on the largest map.
static struct spot spot_at(const struct map *map, struct picture target, int32_t x, int32_t y)
{
    struct spot spot = {0};
    for (int32_t i = 0; i < 4; i++) {
        struct tile tile =
            tile_of(place_at(map, target.width, target.height, 4 * x + 1 + (i & 1) * 2, 4 * y + 1 + (i & 2)));
        if (!map_contains(map, tile.x, tile.y))
            continue;
        spot.chunk = map_chunk_index(map, tile.x, tile.y);
        if (is_resource(map, map_index(map, tile.x, tile.y)))
            return (struct spot){COLOUR_BLACK | tint_pack(colour_of_tile(map, tile)), map_index(map, tile.x, tile.y),
                                 spot.chunk};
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
    const struct map *known = &minimap->land.map;
    if (known_land_update(&minimap->land, scene->fogged ? scene->team : MAX_SEATS))
        minimap->sighting_count = 0;
    bool resized = target.width != minimap->width || target.height != minimap->height;
    minimap->width = target.width;
    minimap->height = target.height;
    for (int32_t y = 0; y < target.height; y++) {
        struct spot *spots = &minimap->spots[y * target.width];
        uint32_t *row = picture_row(target, y);
        for (int32_t x = 0; x < target.width; x++) {
            if (resized || (spots[x].pixel && known->chunk_edits[spots[x].chunk] != minimap->coloured[spots[x].chunk]))
                spots[x] = spot_at(known, target, x, y);
            row[x] = spots[x].pixel;
            if (scene->fogged && row[x])
                row[x] = (row[x] & COLOUR_BLACK) |
                         pixel_scale(row[x] & ~COLOUR_BLACK,
                                     lights[vision_at(&scene->world->vision, scene->team, spots[x].tile)]);
        }
    }
    memcpy(minimap->coloured, known->chunk_edits, (size_t)(known->chunks_wide * known->chunks_high) * sizeof(uint32_t));
}

static void paint_dot(const struct scene *scene, struct picture target, struct vec position, uint32_t type,
                      uint32_t colour)
{
    struct rect area = {0, 0, target.width, target.height};
    struct point at = minimap_pixel_of(scene->map, area, position);
    const struct unit_type *kind = &scene->world->rules->types[type];
    int32_t size = 1 + (target.width >= 2 * scene->map->width) + target.width / 512;
    if (kind->unit_class == CLASS_RELIC ||
        (kind->footprint && !type_has(kind, TRAIT_WALL) && !type_has(kind, TRAIT_FARM)))
        size = max_i32(size + 1, kind->footprint * target.width * 6 / 5 / (scene->map->width + scene->map->height));
    struct rect dot = rect_intersect(area, (struct rect){at.x - size / 2, at.y - size / 2, size, size});
    for (int32_t y = dot.y; y < dot.y + dot.height; y++)
        for (int32_t x = dot.x; x < dot.x + dot.width; x++)
            picture_row(target, y)[x] = colour;
}

static bool shows(const struct scene *scene, fyrd_entity entity, const struct unit *unit, struct vec position)
{
    if (!scene->fogged || unit->team == scene->team)
        return true;
    int32_t footprint = world_type_of(scene->world, unit)->footprint;
    return team_sees_plot(scene->world, scene->team, position, footprint) &&
           !(footprint && building_is_only_planned(scene->world, entity));
}

static void paint_remembered(const struct scene *scene, struct picture target)
{
    fyrd_view view = fyrd_view_of(scene->world->ecs, MEMORY);
    while (fyrd_view_next(&view)) {
        const struct memory *memory = fyrd_view_read(&view, 0);
        for (uint32_t i = 0; i < view.count; i++)
            if (memory_shows(scene->world, scene->team, &memory[i]))
                paint_dot(scene, target, memory[i].position, memory[i].type,
                          pixel_scale(scene->colours[memory[i].seat], 200) | COLOUR_BLACK);
    }
}

static void paint_wild(struct minimap *minimap, const struct scene *scene, struct picture target)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < minimap->sighting_count; i++) {
        struct relic_sighting sighting = minimap->sightings[i];
        if (scene_sees(scene, sighting.position))
            continue;
        minimap->sightings[kept++] = sighting;
        paint_dot(scene, target, sighting.position, sighting.type, RELIC_COLOUR);
    }
    fyrd_view view = fyrd_view_of(scene->world->ecs, WILD, POSITION);
    while (fyrd_view_next(&view)) {
        const struct wild *wild = fyrd_view_read(&view, 0);
        const struct vec *position = fyrd_view_read(&view, 1);
        for (uint32_t i = 0; i < view.count; i++) {
            bool relic = scene->world->rules->types[wild[i].type].unit_class == CLASS_RELIC;
            if (!scene_sees(scene, position[i]))
                continue;
            paint_dot(scene, target, position[i], wild[i].type, relic ? RELIC_COLOUR : ANIMAL_COLOUR);
            if (relic && scene->fogged && kept < MOST_SIGHTINGS)
                minimap->sightings[kept++] = (struct relic_sighting){position[i], wild[i].type};
        }
    }
    minimap->sighting_count = kept;
}

void minimap_paint(struct minimap *minimap, const struct view_frame *frame, struct picture target)
{
    struct scene scene = scene_of(minimap->world, NULL, frame);
    target.width = min_i32(target.width, MINIMAP_MAX_WIDTH);
    target.height = min_i32(target.height, MINIMAP_MAX_HEIGHT);
    paint_land(minimap, &scene, target);
    paint_wild(minimap, &scene, target);
    if (scene.fogged)
        paint_remembered(&scene, target);

    const fyrd_ecs *ecs = minimap->world->ecs;
    fyrd_view view = fyrd_view_of(ecs, POSITION, UNIT);
    while (fyrd_view_next(&view)) {
        const struct vec *position = fyrd_view_read(&view, 0);
        const struct unit *unit = fyrd_view_read(&view, 1);
        for (uint32_t i = 0; i < view.count; i++)
            if (shows(&scene, view.entities[i], &unit[i], position[i]))
                paint_dot(&scene, target, position[i], unit[i].type, scene.colours[unit[i].seat]);
    }
    for (uint32_t i = 0; i < frame->selection_count; i++) {
        fyrd_entity entity = frame->selection[i];
        const struct unit *unit = fyrd_ecs_read(ecs, entity, UNIT);
        const struct vec *position = fyrd_ecs_read(ecs, entity, POSITION);
        if (unit && fyrd_ecs_enabled(ecs, entity) && shows(&scene, entity, unit, *position))
            paint_dot(&scene, target, *position, unit->type, COLOUR_WHITE);
    }
}
