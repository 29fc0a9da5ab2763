// The full check of files and mods.
#include "app/script_check.h"

#include <string.h>

#include "app/mod_files.h"
#include "engine/core/paths.h"
#include "engine/script/data_file.h"
#include "engine/script/schema.h"
#include "forge/sprites/mod_art.h"
#include "game/ai/strategies.h"
#include "game/menu/menu.h"
#include "game/probe/labels.h"
#include "game/sim/scenario.h"
#include "game/ui/grid.h"
#include "game/ui/words.h"

// Whether `path` is `other`, or is inside it.
static bool is_under(const char *path, const char *other)
{
    return strcmp(path, other) == 0 || path_is_inside(path, other);
}

static void cut_name(char *path)
{
    char *slash = strrchr(path, '/');
    if (slash)
        slash[slash == path] = '\0';
    else
        memcpy(path, ".", 2);
}

static const char *last_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// Cuts the last name off a path, and says whether it was one that the game reads from a mod.
static bool cut_known_name(const struct checker *checker, char *path)
{
    bool is_known = mod_files_knows(checker->data_folder, last_name(path));
    cut_name(path);
    return is_known;
}

bool checker_add(struct checker *checker, const char *path, bool is_folder)
{
    char folder[FILE_PATH_SIZE];
    snprintf(folder, sizeof folder, "%s", path);
    // The file's own name may tell, or else its folder's.
    bool is_of_mod = is_folder;
    for (int level = 0; level < 2 && !is_of_mod && path_can_read(path); level++)
        is_of_mod = cut_known_name(checker, folder);
    if (!is_of_mod)
        return true;
    for (uint32_t i = 0; i <= checker->mod_count; i++) {
        const char *known = i ? checker->mods[i - 1] : checker->data_folder;
        if (is_under(folder, known) && is_under(known, folder))
            return true;
    }
    if (checker->mod_count == MAX_MODS)
        return false;
    checker->mods[checker->mod_count] = memcpy(checker->folders[checker->mod_count], folder, sizeof folder);
    checker->mod_count++;
    return true;
}

const char *checker_name_of(const struct data_reader *reader, const char *path)
{
    for (uint32_t i = 0; i < reader->file_count; i++)
        if (is_under(reader->files[i]->path, path))
            return reader->files[i]->path;
    return NULL;
}

// Files with other names ---------------------------------------------------------------------------------------------

// The game's file that one is most like, by its keys; NULL for a scenario.
static const char *guess_role(const struct data_node *file)
{
    static const struct {
        const char *key, *role;
    } signs[] = {{"class", "units.txt"},  {"hit_points", "units.txt"},   {"army", "armies.txt"},
                 {"fleet", "armies.txt"}, {"after", "technologies.txt"}, {"duration", "effects.txt"}};
    DATA_EACH(entry, file)
        if (scenario_has_key(entry->key))
            return NULL;
    DATA_EACH(entry, file) {
        for (size_t i = 0; i < COUNT_OF(signs); i++) {
            const struct data_node *sign = data_find(entry, signs[i].key);
            if (sign && sign->relation == DATA_ASSIGN)
                return signs[i].role;
        }
    }
    return "script";
}

static bool is_in_folder(const char *path, const char *name)
{
    char folder[FILE_PATH_SIZE];
    if (!path_resolve(path, folder))
        return false;
    cut_name(folder);
    return strcmp(last_name(folder), name) == 0;
}

// Loading ------------------------------------------------------------------------------------------------------------

static const fyrd_script *load_game(struct data_reader *reader, const struct data_sources *sources,
                                    const char *scenario)
{
    const fyrd_script *script = setup_check(reader, sources, scenario);
    strategies_check(reader, sources);
    words_read(&(struct words){0}, reader, sources);
    grid_read(NULL, NULL, reader, sources);
    labels_read(&(struct labels){0}, reader, sources);
    menu_check_text(reader, sources);
    return reader->error_count ? NULL : script;
}

static void append_diagnostic(struct data_reader *reader, const struct data_diagnostic *found)
{
    struct data_diagnostic *copy = FYRD_PUSH(reader->arena, struct data_diagnostic, 1);
    if (!copy) {
        data_out_of_memory(reader);
        return;
    }
    *copy = (struct data_diagnostic){NULL, found->place, found->message, found->code};
    *(reader->last_diagnostic ? &reader->last_diagnostic->next : &reader->diagnostics) = copy;
    reader->last_diagnostic = copy;
    ++*(found->code == FYRD_OK ? &reader->warning_count : &reader->error_count);
}

// Each scenario is loaded by itself, and only its own mistakes are kept. Sounds are the forge's to judge.
static void check_inner_folder(struct data_reader *reader, const struct data_sources *sources, const char *mod,
                               const char *name)
{
    char path[2 * FILE_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", mod, name);
    struct listing listing;
    folder_list(&listing, reader->arena, path);
    for (uint32_t i = 0; i < listing.count; i++) {
        if (!path_ends_with(listing.names[i], ".txt"))
            continue;
        snprintf(path, sizeof path, "%s/%s/%s", mod, name, listing.names[i]);
        struct data_reader own = {.arena = reader->arena};
        if (!is_under(path, mod))
            data_error(reader, NULL, "cannot read '%s': it leads outside its own folder", path);
        else if (strcmp(name, "scenarios") == 0)
            setup_check(&own, sources, path);
        else
            data_parse_file(&own, path);
        for (const struct data_diagnostic *found = own.diagnostics; found; found = found->next)
            if (strcmp(found->place.path, path) == 0)
                append_diagnostic(reader, found);
    }
}

// With a reader of its own, since the art is not read once there is an error.
static void check_art(const struct checker *checker, struct data_reader *reader, const struct data_sources *sources)
{
    struct data_reader own = {.arena = reader->arena};
    mod_art_make(&own, &(struct mod_art_def){.heap = checker->heap, .sources = *sources, .only_checks = true});
    for (const struct data_diagnostic *found = own.diagnostics; found; found = found->next)
        append_diagnostic(reader, found);
}

static const fyrd_script *load(const struct checker *checker, struct data_reader *reader, const char *path)
{
    struct data_sources sources = {
        .base = checker->data_folder, .mods = checker->mods, .mod_count = checker->mod_count};
    if (path_is_folder(path)) {
        const fyrd_script *script = load_game(reader, &sources, NULL);
        check_inner_folder(reader, &sources, path, "scenarios");
        check_inner_folder(reader, &sources, path, "sounds");
        check_art(checker, reader, &sources);
        if (!is_under(path, checker->data_folder) || !is_under(checker->data_folder, path))
            mod_files_check(reader, checker->data_folder, path, NULL);
        return script;
    }
    const struct data_node *file = data_parse_file(reader, path);
    if (reader->error_count || is_in_folder(path, "sounds"))
        return NULL;
    uint64_t blocks = reader->block_count;
    if (is_in_folder(path, "models") || is_in_folder(path, "sprites")) {
        check_art(checker, reader, &sources);
        reader->block_count = blocks;
        return NULL;
    }
    *reader = (struct data_reader){.arena = reader->arena};
    const fyrd_script *script = load_game(reader, &sources, NULL);
    if (!checker_name_of(reader, path)) {
        sources.loose_role = is_in_folder(path, "scenarios") ? NULL : guess_role(file);
        sources.loose_file = path;
        *reader = (struct data_reader){.arena = reader->arena};
        script = load_game(reader, &sources, sources.loose_role ? NULL : path);
    }
    reader->block_count = blocks;
    return script;
}

static bool is_the_same(const struct data_diagnostic *a, const struct data_diagnostic *b)
{
    return a->place.line == b->place.line && a->place.column == b->place.column &&
           strcmp(a->message, b->message) == 0 && strcmp(a->place.path, b->place.path) == 0;
}

// A file that is read twice would otherwise be blamed twice.
static bool is_worth_telling(const struct data_reader *reader, const struct data_diagnostic *found, const char *path,
                             char *const *paths, int path_count)
{
    for (const struct data_diagnostic *told = reader->diagnostics; told; told = told->next)
        if (is_the_same(told, found))
            return false;
    if (is_under(found->place.path, path))
        return true;
    for (int i = 0; i < path_count; i++)
        if (is_under(found->place.path, paths[i]))
            return false;
    return true;
}

const fyrd_script *checker_run(const struct checker *checker, struct data_reader *reader, const char *path,
                               char *const *paths, int path_count)
{
    const fyrd_script *script = load(checker, reader, path);
    const struct data_diagnostic *all = reader->diagnostics;
    reader->diagnostics = reader->last_diagnostic = NULL;
    for (const struct data_diagnostic *found = all; found; found = found->next) {
        --*(found->code == FYRD_OK ? &reader->warning_count : &reader->error_count);
        if (is_worth_telling(reader, found, path, paths, path_count))
            append_diagnostic(reader, found);
    }
    return script;
}
