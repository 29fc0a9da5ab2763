// fyrd-forge: bakes model descriptions into a pack, or previews some of them.
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/core/error.h"
#include "engine/core/integer.h"
#include "engine/core/jobs.h"
#include "engine/core/paths.h"
#include "engine/script/mods.h"
#include "engine/script/schema.h"
#include "forge/bake.h"
#include "forge/gallery.h"
#include "forge/sound/synthesis.h"
#include "forge/sprites/sprites.h"

enum { MOST_REPEATS = 64, EXIT_USAGE = 2 };

static const char usage[] = "Usage: fyrd-forge --output FILE [flags]\n"
                            "Bakes the model descriptions in DIR/models into a pack.\n\n"
                            "  --sounds          make a sound bank of DIR/sounds instead; a preview is a WAV\n"
                            "  --data DIR        the game's data (default: data)\n"
                            "  --mod DIR         add a mod; repeatable\n"
                            "  --output FILE     the pack, or with --preview a PNG\n"
                            "  --cache DIR       keep baked graphics here, and render only what changed\n"
                            "  --sheet FILE.png  also write a contact sheet\n"
                            "  --depfile FILE    also write a make rule that lists the files read\n"
                            "  --threads N       default: one for each core\n"
                            "  --export NAME     write this graphic as sheets to paint over, in the folder --output\n"
                            "  --preview NAME    show this graphic in every direction; repeatable\n"
                            "  --animation NAME  show every frame of that animation instead\n"
                            "  --direction N     the way that the animation faces (default: 0)\n"
                            "  --zoom N          of the preview, 1 to 8 (default: 2)\n";

struct options {
    const char *data, *output, *cache, *sheet, *depfile;
    const char *mods[MOST_REPEATS], *previews[MOST_REPEATS];
    uint32_t mod_count, preview_count, threads, direction, zoom;
    const char *clip, *exported;
    bool sounds, help;
};

static bool read_count(const char *flag, long least, long most, uint32_t *out, fyrd_error *error)
{
    char *end = NULL;
    long value = strtol(optarg, &end, 10);
    if (*end || end == optarg || value < least || value > most)
        return error_set(error, FYRD_ERROR_INVALID, "--%s: expected %ld to %ld, not '%s'", flag, least, most, optarg);
    *out = (uint32_t)value;
    return true;
}

static bool append(const char *flag, const char **list, uint32_t *count, fyrd_error *error)
{
    if (*count == MOST_REPEATS)
        return error_set(error, FYRD_ERROR_LIMIT, "--%s may be given at most %d times", flag, MOST_REPEATS);
    list[(*count)++] = optarg;
    return true;
}

static bool read_flag(int flag, const char *given, struct options *options, fyrd_error *error)
{
    switch (flag) {
    case 'd':
        options->data = optarg;
        return true;
    case 'o':
        options->output = optarg;
        return true;
    case 'c':
        options->cache = optarg;
        return true;
    case 's':
        options->sheet = optarg;
        return true;
    case 'e':
        options->depfile = optarg;
        return true;
    case 'S':
        options->sounds = true;
        return true;
    case 'h':
        options->help = true;
        return true;
    case 'm':
        return append("mod", options->mods, &options->mod_count, error);
    case 'p':
        return append("preview", options->previews, &options->preview_count, error);
    case 't':
        return read_count("threads", 1, JOBS_MAX_THREADS, &options->threads, error);
    case 'f':
        return read_count("direction", 0, MODEL_MAX_DIRECTIONS - 1, &options->direction, error);
    case 'z':
        return read_count("zoom", 1, 8, &options->zoom, error);
    case 'x':
        options->exported = optarg;
        return true;
    case 'a':
        options->clip = optarg;
        return true;
    case ':':
        return error_set(error, FYRD_ERROR_INVALID, "%s needs a value", given);
    default:
        return error_set(error, FYRD_ERROR_INVALID, "unknown flag '%s'",
                         optopt ? (char[]){'-', (char)optopt, 0} : given);
    }
}

static bool read_options(int count, char **arguments, struct options *options, fyrd_error *error)
{
    static const struct option flags[] = {
        {"data", required_argument, NULL, 'd'},
        {"mod", required_argument, NULL, 'm'},
        {"output", required_argument, NULL, 'o'},
        {"cache", required_argument, NULL, 'c'},
        {"sheet", required_argument, NULL, 's'},
        {"threads", required_argument, NULL, 't'},
        {"preview", required_argument, NULL, 'p'},
        {"export", required_argument, NULL, 'x'},
        {"animation", required_argument, NULL, 'a'},
        {"direction", required_argument, NULL, 'f'},
        {"zoom", required_argument, NULL, 'z'},
        {"depfile", required_argument, NULL, 'e'},
        {"sounds", no_argument, NULL, 'S'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    for (int flag; (flag = getopt_long(count, arguments, ":h", flags, NULL)) != -1;)
        if (!read_flag(flag, arguments[optind - 1], options, error))
            return false;
    if (optind < count)
        return error_set(error, FYRD_ERROR_INVALID, "unexpected argument '%s'", arguments[optind]);
    return options->output || options->help || error_set(error, FYRD_ERROR_INVALID, "--output FILE is required");
}

static bool preview(const struct options *options, struct library library, fyrd_heap *heap, fyrd_arena *arena,
                    fyrd_error *error)
{
    const struct model *models[MOST_REPEATS];
    struct data_names names = DATA_NAMES_IN(library.models, library.count, name);
    for (uint32_t i = 0; i < options->preview_count; i++) {
        int32_t index = data_names_find(names, options->previews[i]);
        if (index < 0)
            return error_set(error, FYRD_ERROR_INVALID, "--preview: there is no graphic '%s' in %s/models",
                             options->previews[i], options->data);
        models[i] = &library.models[index];
    }
    struct preview_def def = {heap, models, options->preview_count, options->clip, options->direction, options->zoom};
    return gallery_write_preview(&def, options->output, arena, error);
}

static bool export_sheets(const struct options *options, struct library library, fyrd_heap *heap, fyrd_arena *arena,
                          fyrd_error *error)
{
    struct data_names names = DATA_NAMES_IN(library.models, library.count, name);
    int32_t index = data_names_find(names, options->exported);
    const char *nearest = data_names_nearest(names, options->exported);
    if (index < 0)
        return error_set(error, FYRD_ERROR_INVALID, "--export: there is no graphic '%s' in %s/models%s%s%s",
                         options->exported, options->data, nearest ? "; did you mean '" : "", nearest ? nearest : "",
                         nearest ? "'?" : "");
    fyrd_arena *pose = fyrd_arena_create(&(fyrd_arena_def){heap, .grows = true}, error);
    struct source_graphic graphic;
    bool is_written = pose && bake_frames(&library.models[index], pose, arena, &graphic, error) &&
                      sprites_export(&graphic, options->output, arena, error);
    fyrd_arena_destroy(pose);
    return is_written;
}

static void print_diagnostics(const struct data_reader *reader)
{
    for (const struct data_diagnostic *each = reader->diagnostics; each; each = each->next) {
        const char *kind = each->code == FYRD_OK ? "warning: " : "";
        const struct data_place *place = &each->place;
        fyrd_error line;
        if (place->line)
            error_write(&line, each->code, "%s:%u:%u: %s%s", place->path, place->line, place->column, kind,
                        each->message);
        else
            error_write(&line, each->code, "%s: %s%s", *place->path ? place->path : "fyrd-forge", kind, each->message);
        fprintf(stderr, "%s\n", line.message);
    }
}

static void put_escaped(const char *text, FILE *file)
{
    for (; *text; text++) {
        if (strchr(" #$", *text))
            fputc(*text == '$' ? '$' : '\\', file);
        fputc(*text, file);
    }
}

static void put_dependency(const char *folder, const char *name, FILE *file)
{
    fputc(' ', file);
    put_escaped(folder, file);
    put_escaped(name, file);
}

// The folder's own entry, ".", is listed too, so that a new file is noticed.
static void list_descriptions(const struct options *options, fyrd_arena *arena, const char *source, FILE *file)
{
    char path[FILE_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s/", source, options->sounds ? "sounds" : "models");
    struct listing listing;
    if (folder_list(&listing, arena, path))
        put_dependency(path, ".", file);
    for (uint32_t i = 0; i < listing.count; i++)
        put_dependency(path, listing.names[i], file);
}

static bool write_depfile(const struct options *options, fyrd_arena *arena, fyrd_error *error)
{
    FILE *file = fopen(options->depfile, "w");
    if (file) {
        put_escaped(options->output, file);
        fputc(':', file);
        list_descriptions(options, arena, options->data, file);
        for (uint32_t i = 0; i < options->mod_count; i++)
            list_descriptions(options, arena, options->mods[i], file);
        fputc('\n', file);
    }
    if (!file || fclose(file) != 0)
        return error_set(error, FYRD_ERROR_SYSTEM, "%s: cannot write: %s", options->depfile, strerror(errno));
    return true;
}

static bool make_sounds(const struct options *options, struct data_reader *reader, const struct data_sources *sources,
                        fyrd_error *error)
{
    struct recipes recipes = recipes_read(reader, data_load(reader, sources, "sounds"));
    print_diagnostics(reader);
    if (!data_finish(reader, NULL))
        return error_set(error, FYRD_ERROR_INVALID, "nothing was written, because of the errors above");
    return synthesis_write(recipes, options->previews, options->preview_count, options->output, reader->arena, error) &&
           (!options->depfile || write_depfile(options, reader->arena, error));
}

static bool run(const struct options *options, fyrd_heap *heap, fyrd_arena *arena, fyrd_error *error)
{
    struct data_reader reader = {.arena = arena};
    struct data_sources sources = {.base = options->data, .mods = options->mods, .mod_count = options->mod_count};
    if (options->sounds)
        return make_sounds(options, &reader, &sources, error);
    struct library library = library_read(&reader, data_load(&reader, &sources, "models"));
    print_diagnostics(&reader);
    if (!data_finish(&reader, NULL))
        return error_set(error, FYRD_ERROR_INVALID, "nothing was written, because of the errors above");
    if (options->exported)
        return export_sheets(options, library, heap, arena, error);
    if (options->preview_count)
        return preview(options, library, heap, arena, error);
    uint32_t rendered = 0;
    if (!bake(&(struct bake_def){heap, library, options->output, options->cache, options->threads, NULL, NULL},
              &rendered, error))
        return false;
    fprintf(stderr, "fyrd-forge: %u graphics, %u of them rendered now\n", library.count, rendered);
    if (options->depfile && !write_depfile(options, arena, error))
        return false;
    return !options->sheet || gallery_write_contact_sheet(options->output, options->sheet, arena, error);
}

int main(int count, char **arguments)
{
    struct options options = {.data = "data", .zoom = 2};
    fyrd_error error = {0};
    if (!read_options(count, arguments, &options, &error)) {
        fprintf(stderr, "fyrd-forge: %s; see --help\n", error.message);
        return EXIT_USAGE;
    }
    if (options.help)
        return fputs(usage, stdout) < 0;
    fyrd_heap *heap = fyrd_heap_create(NULL, &error);
    fyrd_arena *arena = heap ? fyrd_arena_create(&(fyrd_arena_def){heap, .grows = true}, &error) : NULL;
    bool done = arena && run(&options, heap, arena, &error);
    if (!done)
        fprintf(stderr, "fyrd-forge: %s\n", error.message);
    fyrd_arena_destroy(arena);
    fyrd_heap_destroy(heap);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
