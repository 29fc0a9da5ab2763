// From the layers of a painted map to its tiles, and back.
#include "game/sim/painted.h"

#include <stdio.h>
#include <string.h>

#include "engine/core/error.h"
#include "engine/core/paths.h"
#include "engine/media/png_read.h"

enum {
    MAX_FILE = 64 << 20,
    GAMMA_USUAL = 45455,
    START_REACH = 2,  // of the town centre
    START_BRUSH = 10, // a start's pixels lie within this of its middle
};

struct layer {
    char path[PAINTED_PATH_SIZE];
    struct source source; // its name is NULL if there is no such layer
    struct image_header header;
};

struct painter {
    struct map *map;
    struct data_reader *reader;
    struct layer layers[MAP_LAYERS];
};

bool painted_layer_path(const char *ground, enum map_layer layer, char path[PAINTED_PATH_SIZE])
{
    static const char *const capitals[MAP_LAYERS] = {"", "HEIGHT", "OBJECTS"};
    if (layer == MAP_GROUND)
        return snprintf(path, PAINTED_PATH_SIZE, "%s", ground) < PAINTED_PATH_SIZE && path_exists(path);
    const char *dot = strrchr(ground, '.');
    size_t stem = dot && !strchr(dot, '/') ? (size_t)(dot - ground) : strlen(ground);
    const char *const endings[] = {ground[stem] ? ground + stem : ".png", ".png", ".PNG"};
    // The last try is the first again, so that `path` is left as the name to write.
    for (size_t try = 0; try <= 2 * COUNT_OF(endings); try++) {
        const char *name = try / COUNT_OF(endings) == 1 ? capitals[layer] : legends[layer].name;
        if (snprintf(path, PAINTED_PATH_SIZE, "%.*s.%s%s", (int)stem, ground, name, endings[try % COUNT_OF(endings)]) >=
            PAINTED_PATH_SIZE)
            return false;
        if (path_exists(path))
            return true;
    }
    return false;
}

static bool out_of_memory(const char *path, fyrd_error *error)
{
    return error_set(error, FYRD_ERROR_MEMORY, "not enough memory to read '%s'", path);
}

static bool load_layers(struct painter *painter, const char *ground, fyrd_error *error)
{
    for (enum map_layer which = MAP_GROUND; which < MAP_LAYERS; which++) {
        struct layer *layer = &painter->layers[which];
        if ((painted_layer_path(ground, which, layer->path) || which == MAP_GROUND) &&
            !source_load(&layer->source, painter->reader->arena, layer->path, MAX_FILE, error))
            return false;
    }
    return true;
}

static bool check_layers(struct painter *painter, fyrd_error *error)
{
    const struct layer *ground = &painter->layers[MAP_GROUND];
    for (struct layer *layer = painter->layers; layer < painter->layers + MAP_LAYERS; layer++) {
        if (!layer->source.name)
            continue;
        if (!image_check_png(&layer->source, MAP_MAX_SIDE, &layer->header, error))
            return false;
        if (layer->header.width != ground->header.width || layer->header.height != ground->header.height)
            return error_set(error, FYRD_ERROR_INVALID,
                             "'%s' is the wrong size: it is %dx%d pixels, and must be %dx%d, as '%s' is",
                             layer->source.name, layer->header.width, layer->header.height, ground->header.width,
                             ground->header.height, ground->source.name);
        if (min_i32(layer->header.width, layer->header.height) < MAP_MIN_SIDE)
            return error_set(error, FYRD_ERROR_LIMIT,
                             "'%s' is too small: it is %dx%d pixels, and a side must be %d to %d", layer->source.name,
                             layer->header.width, layer->header.height, MAP_MIN_SIDE, MAP_MAX_SIDE);
    }
    return true;
}

// Some editors state a gamma or a profile and leave the numbers as they were painted, and some convert them. So both
// are tried.
static bool match_layer(const struct layer *layer, enum map_layer which, fyrd_arena *arena, uint8_t *values,
                        struct legend_fit *fit, fyrd_error *error)
{
    uint32_t count = (uint32_t)(layer->header.width * layer->header.height);
    uint32_t *colours = FYRD_RESERVE(arena, uint32_t, count);
    uint8_t *converted = FYRD_RESERVE(arena, uint8_t, count);
    if (!colours || !converted)
        return out_of_memory(layer->source.name, error);
    if (!image_decode_png(&layer->source, &layer->header, false, arena, colours, error))
        return false;
    *fit = legend_match(which, colours, count, values);
    uint32_t gamma = layer->header.gamma;
    bool has_odd_gamma = gamma && (gamma < GAMMA_USUAL - 1000 || gamma > GAMMA_USUAL + 1000);
    if (!(has_odd_gamma || layer->header.has_profile) || !fit->misfit)
        return true;
    if (!image_decode_png(&layer->source, &layer->header, true, arena, colours, error))
        return false;
    struct legend_fit other = legend_match(which, colours, count, converted);
    if (other.misfit < fit->misfit / 2) {
        *fit = other;
        memcpy(values, converted, count);
    }
    return true;
}

static void warn(struct painter *painter, enum map_layer which, uint32_t count, uint32_t first, const char *what)
{
    uint32_t width = (uint32_t)painter->map->width;
    if (count)
        data_warning(painter->reader, NULL, "'%s' has %u pixel%s %s; the first is at (%u, %u)",
                     painter->layers[which].source.name, count, count == 1 ? "" : "s", what, first % width,
                     first / width);
}

static bool read_layer(struct painter *painter, enum map_layer which, uint8_t *values, fyrd_error *error)
{
    if (!painter->layers[which].source.name)
        return true;
    fyrd_arena *arena = painter->reader->arena;
    fyrd_mark mark = fyrd_arena_mark(arena);
    struct legend_fit fit = {0};
    bool is_read = match_layer(&painter->layers[which], which, arena, values, &fit, error);
    fyrd_arena_rewind(arena, mark);
    warn(painter, which, fit.strays, fit.first_stray, "far from every colour of the legend, taken as the nearest");
    return is_read;
}

// Water lies at 0, and a cliff is worn down to a slope.
static void wear_down(struct map *map)
{
    int32_t tiles = map->width * map->height;
    for (int32_t way = 1; way >= -1; way -= 2)
        for (int32_t i = way > 0 ? 0 : tiles - 1; i >= 0 && i < tiles; i += way) {
            int32_t height =
                map->ground[i] == GROUND_WATER || map->ground[i] == GROUND_SHALLOWS ? 0 : map->elevation[i];
            for (int32_t before = 0; before < 4 && height > 1; before++) {
                int32_t x = i % map->width + (before % 3 - 1) * way;
                int32_t y = i / map->width + (before / 3 - 1) * way;
                if (map_contains(map, x, y))
                    height = min_i32(height, map->elevation[map_index(map, x, y)] + 1);
            }
            map->elevation[i] = (uint8_t)height;
        }
}

// A start is the middle of the pixels that have its colour. Returns how many there are.
static uint32_t take_start(struct painter *painter, uint32_t seat)
{
    struct map *map = painter->map;
    uint32_t tiles = (uint32_t)map_tile_count(map);
    struct tile sum = {0, 0};
    int32_t count = 0;
    for (uint32_t i = 0; i < tiles; i++)
        if (map->scenery[i] == LEGEND_START + seat) {
            sum = (struct tile){sum.x + (int32_t)i % map->width, sum.y + (int32_t)i / map->width};
            count++;
        }
    if (!count)
        return 0;
    struct tile start = map->starts[seat] = (struct tile){sum.x / count, sum.y / count};
    uint32_t far = 0, first = 0;
    for (uint32_t i = 0; i < tiles; i++) {
        if (map->scenery[i] != LEGEND_START + seat)
            continue;
        map->scenery[i] = SCENERY_NONE;
        if (max_i32(abs_i32((int32_t)i % map->width - start.x), abs_i32((int32_t)i / map->width - start.y)) >
            START_BRUSH)
            first = far++ ? first : i;
    }
    char what[96];
    snprintf(what, sizeof what, "of start %u far from the middle of them all, where it is put", seat + 1);
    warn(painter, MAP_OBJECTS, far, first, what);
    return (uint32_t)count;
}

static bool clear_start(struct painter *painter, uint32_t seat, fyrd_error *error)
{
    struct map *map = painter->map;
    struct tile start = map->starts[seat];
    for (int32_t y = start.y - START_REACH; y <= start.y + START_REACH; y++)
        for (int32_t x = start.x - START_REACH; x <= start.x + START_REACH; x++) {
            if (!map_contains(map, x, y) || map->ground[map_index(map, x, y)] > GROUND_FOREST)
                return error_set(error, FYRD_ERROR_INVALID,
                                 "start %u of '%s', at (%d, %d), has no room for a town centre; keep it %d tiles from "
                                 "water, rock and the edge",
                                 seat + 1, painter->layers[MAP_OBJECTS].source.name, start.x, start.y, START_REACH + 1);
            map->scenery[map_index(map, x, y)] = SCENERY_NONE;
        }
    return true;
}

static bool settle_objects(struct painter *painter, struct painted *painted, fyrd_error *error)
{
    struct map *map = painter->map;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (!take_start(painter, seat))
            continue;
        if (painted->starts++ != seat)
            return error_set(error, FYRD_ERROR_INVALID, "'%s' has start %u, at (%d, %d), but no start %u",
                             painter->layers[MAP_OBJECTS].source.name, seat + 1, map->starts[seat].x,
                             map->starts[seat].y, painted->starts);
    }
    for (uint32_t seat = 0; seat < painted->starts; seat++)
        if (!clear_start(painter, seat, error))
            return false;
    uint32_t misplaced = 0, first = 0;
    for (uint32_t i = 0; i < (uint32_t)map_tile_count(map); i++) {
        uint8_t scenery = map->scenery[i];
        bool fits = scenery == SCENERY_FISH         ? map->ground[i] == GROUND_WATER
                    : scenery >= SCENERY_FIRST_WILD ? map->ground[i] != GROUND_WATER && map->ground[i] != GROUND_ROCK
                                                    : map->ground[i] <= GROUND_ROCK;
        if (scenery != SCENERY_NONE && !fits) {
            map->scenery[i] = SCENERY_NONE;
            first = misplaced++ ? first : i;
        }
    }
    warn(painter, MAP_OBJECTS, misplaced, first,
         "on the wrong ground, such as a tree on water or fish on land, left out");
    return true;
}

bool painted_read(struct map *map, struct painted *painted, struct data_reader *reader, const char *path,
                  fyrd_error *error)
{
    struct painter painter = {.map = map, .reader = reader};
    const struct image_header *size = &painter.layers[MAP_GROUND].header;
    if (!load_layers(&painter, path, error) || !check_layers(&painter, error) ||
        !map_init(map, reader->arena, size->width, size->height, error) ||
        !read_layer(&painter, MAP_GROUND, map->ground, error) ||
        !read_layer(&painter, MAP_HEIGHT, map->elevation, error) ||
        !read_layer(&painter, MAP_OBJECTS, map->scenery, error))
        return false;
    wear_down(map);
    *painted = (struct painted){.has_objects = painter.layers[MAP_OBJECTS].source.name != NULL};
    return !painted->has_objects || settle_objects(&painter, painted, error);
}

void painted_draw(const struct map *map, uint32_t starts, enum map_layer layer, uint32_t *colours)
{
    const uint8_t *const values[MAP_LAYERS] = {map->ground, map->elevation, map->scenery};
    for (int32_t i = 0; i < map->width * map->height; i++) {
        bool is_clear = layer == MAP_OBJECTS && map->scenery[i] == SCENERY_NONE;
        colours[i] = is_clear ? 0 : 0xFF000000 | legend_colour(layer, values[layer][i]);
    }
    for (uint32_t seat = 0; seat < starts && layer == MAP_OBJECTS; seat++)
        colours[map_index(map, map->starts[seat].x, map->starts[seat].y)] =
            0xFF000000 | legend_colour(layer, (uint8_t)(LEGEND_START + seat));
}
