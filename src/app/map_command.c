// Writes a match's map as layers to paint on, and the legend as a palette.
#include "app/map_command.h"

#include <string.h>

#include "app/clashes.h"
#include "app/locations.h"
#include "app/reports.h"
#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/paths.h"
#include "engine/gfx/png_file.h"
#include "game/sim/painted.h"

enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE };

// In GIMP's format, which Krita, Inkscape and Aseprite read too.
static void print_legend(FILE *out)
{
    fputs("GIMP Palette\nName: Fyrd maps\nColumns: 8\n", out);
    for (enum map_layer layer = MAP_GROUND; layer < MAP_LAYERS; layer++)
        for (uint32_t i = 0; i < legends[layer].count; i++) {
            struct legend_entry entry = legends[layer].entries[i];
            fprintf(out, "%3u %3u %3u\t%s: ", entry.colour >> 16, entry.colour >> 8 & 255, entry.colour & 255,
                    legends[layer].name);
            if (layer == MAP_HEIGHT)
                fprintf(out, "%u\n", entry.value);
            else if (entry.value >= LEGEND_START)
                fprintf(out, "start %d\n", entry.value - LEGEND_START + 1);
            else
                fprintf(out, "%s\n", (layer == MAP_GROUND ? ground_names : scenery_names)[entry.value]);
        }
}

static bool write_layers(const struct setup *setup, fyrd_arena *arena, const char *ground, fyrd_error *error)
{
    const struct map *map = &setup->map;
    uint32_t starts = 0;
    // No start is in a corner.
    while (starts < MAX_SEATS && map->starts[starts].x + map->starts[starts].y > 0)
        starts++;
    struct picture picture = {FYRD_RESERVE(arena, uint32_t, (size_t)map->width * (size_t)map->height), map->width,
                              map->height, map->width};
    if (!picture.pixels)
        return error_set(error, FYRD_ERROR_MEMORY, "not enough memory to write '%s'", ground);
    char paths[MAP_LAYERS][PAINTED_PATH_SIZE];
    for (enum map_layer layer = MAP_GROUND; layer < MAP_LAYERS; layer++) {
        painted_layer_path(ground, layer, paths[layer]);
        if (!file_can_replace(paths[layer], error))
            return false;
    }
    for (enum map_layer layer = MAP_GROUND; layer < MAP_LAYERS; layer++) {
        painted_draw(map, starts, layer, picture.pixels);
        if (!picture_write_png(picture, layer == MAP_OBJECTS ? PICTURE_WITH_ALPHA : PICTURE_OPAQUE, paths[layer],
                               error))
            return false;
    }
    return true;
}

static bool export_map(const struct options *options, const char *program, const char *path, fyrd_error *error)
{
    struct locations locations;
    struct match_plan plan;
    if (!locations_find(&locations, program, error) || !match_plan_from_flags(&plan, options, error))
        return false;
    fyrd_heap *heap = fyrd_heap_create(NULL, error);
    fyrd_arena *arena = heap ? fyrd_arena_create(&(fyrd_arena_def){.heap = heap, .grows = true}, error) : NULL;
    const struct data_sources sources = {
        .base = locations.data, .mods = options->mods, .mod_count = options->mod_count};
    const struct setup_def def = plan_setup_def(&plan, &sources);
    const struct setup *setup = arena ? setup_create(arena, &def, error) : NULL;
    if (setup)
        reports_print_warnings(setup->diagnostics);
    bool is_written = setup && write_layers(setup, arena, path, error);
    fyrd_arena_destroy(arena);
    fyrd_heap_destroy(heap);
    return is_written;
}

int map_command(int count, char **arguments, FILE *out, fyrd_error *error)
{
    static const char usage[] = "usage: fyrd map export FILE.png [match flags], or fyrd map legend";
    if (count == 3 && strcmp(arguments[2], "legend") == 0) {
        print_legend(out);
        return EXIT_DONE;
    }
    for (int i = 2; i < count; i++)
        if (strcmp(arguments[i], "--help") == 0)
            return fprintf(out, "%s\n", usage) < 0 ? EXIT_FAILED : EXIT_DONE;
    if (count < 4 || strcmp(arguments[2], "export") != 0 || strncmp(arguments[3], "--", 2) == 0) {
        error_write(error, FYRD_ERROR_INVALID, "%s", usage);
        return EXIT_USAGE;
    }
    const char *path = arguments[3];
    size_t length = strlen(path);
    if (length > PAINTED_PATH_SIZE - 16 || !path_ends_with(path, ".png")) {
        error_write(error, FYRD_ERROR_INVALID, "a map is exported to a file whose name ends in .png, not '%.200s'",
                    path);
        return EXIT_USAGE;
    }
    // The file's name stands where the program's would.
    struct options options;
    if (!options_parse(&options, count - 3, arguments + 3, error))
        return EXIT_USAGE;
    if (options.load || options.replay || options.join || options.movie) {
        error_write(error, FYRD_ERROR_INVALID,
                    "map export takes the flags of a new match, such as --map or --scenario");
        return EXIT_USAGE;
    }
    clashes_print_ignored(&options, stderr);
    return export_map(&options, arguments[0], path, error) ? EXIT_DONE : EXIT_FAILED;
}
