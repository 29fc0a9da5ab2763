// Finding the files of the game and of its mods, and keeping a mod inside its folder.
#include "engine/script/mods.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "engine/core/paths.h"
#include "engine/script/data_file.h"
#include "engine/script/patch.h"

// A file or folder of one source.
struct location {
    char shown[FILE_PATH_SIZE]; // as the user would write it
    char real[FILE_PATH_SIZE];  // with no links
    bool is_folder;
};

enum lookup { ABSENT, FOUND, REFUSED };

static const char *folder_of(const struct data_sources *sources, uint32_t source)
{
    return source ? sources->mods[source - 1] : sources->base;
}

static uint32_t last_folder(const struct data_sources *sources)
{
    return sources->mods ? sources->mod_count : 0;
}

static enum lookup refuse(struct data_reader *reader, const struct data_node *asker, const char *path, const char *why)
{
    data_value_error(reader, asker, "cannot read '%s': %s", path, why);
    return REFUSED;
}

// `trusted`: the game itself chose the path, so it may follow the links of an installation.
static enum lookup look_up(struct data_reader *reader, const struct data_sources *sources, uint32_t source,
                           const char *path, const struct data_node *asker, bool trusted, struct location *out)
{
    const char *folder = folder_of(sources, source);
    const char *slash = *folder && folder[strlen(folder) - 1] != '/' ? "/" : "";
    if (snprintf(out->shown, sizeof out->shown, "%s%s%s", folder, slash, path) >= (int)sizeof out->shown)
        return refuse(reader, asker, folder, "the path is too long");
    enum path_kind kind = path_resolve(out->shown, out->real) ? path_kind(out->real) : PATH_UNKNOWN;
    if (kind == PATH_UNKNOWN)
        return errno == ENOENT ? ABSENT : refuse(reader, asker, out->shown, strerror(errno));
    if (!trusted && !path_is_inside(out->real, folder) && !path_is_inside(out->real, sources->base))
        return refuse(reader, asker, out->shown, "it leads outside its own folder and the game's data");
    out->is_folder = kind == PATH_FOLDER;
    return kind != PATH_OTHER ? FOUND : refuse(reader, asker, out->shown, "it is not a file");
}

static const char *copy_into(fyrd_arena *arena, const char *text, size_t size)
{
    char *copy = FYRD_PUSH(arena, char, size + 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool data_archive_add(struct data_archive *archive, const struct data_text *text)
{
    struct data_text *kept = FYRD_PUSH(archive->arena, struct data_text, 1);
    if (!kept)
        return false;
    *kept = (struct data_text){.role = copy_into(archive->arena, text->role, strlen(text->role)),
                               .name = copy_into(archive->arena, text->name, strlen(text->name)),
                               .text = copy_into(archive->arena, text->text, text->size),
                               .size = text->size,
                               .source = text->source};
    if (!kept->role || !kept->name || !kept->text)
        return false;
    *(archive->last ? &archive->last->next : &archive->first) = kept;
    archive->last = kept;
    return true;
}

const struct data_text *data_archive_find(const struct data_archive *archive, const char *role)
{
    const struct data_text *text = archive ? archive->first : NULL;
    while (text && strcmp(text->role, role) != 0)
        text = text->next;
    return text;
}

// Has the archive keep the reader's last file; or with no `path`, that the role has none.
static void keep(struct data_reader *reader, const struct data_sources *sources, struct data_text text,
                 const char *path)
{
    const struct data_file *file = path && reader->file_count ? reader->files[reader->file_count - 1] : NULL;
    const char *slash = path ? strrchr(path, '/') : NULL;
    text.name = slash ? slash + 1 : path ? path : "";
    text.text = file && file->text ? file->text : "";
    text.size = file && file->text ? file->size : 0;
    if (sources->archive && !data_archive_add(sources->archive, &text))
        data_out_of_memory(reader);
}

const struct data_node *data_load_whole(struct data_reader *reader, const struct data_sources *sources,
                                        const char *role, const char *path)
{
    const struct data_text *text = data_archive_find(sources->archive, role);
    if (text)
        return data_parse(reader, text->name, text->text, text->size);
    const struct data_node *file = data_parse_file(reader, path);
    keep(reader, sources, (struct data_text){.role = role}, path);
    return file;
}

struct loader {
    struct data_reader *reader;
    const struct data_sources *sources;
    struct patch_block *entries;
    const char *role;
    uint32_t source;
};

// `file` is the reader's last, unless it could not be added.
static void apply(const struct loader *loader, const struct data_node *file, uint32_t source)
{
    struct data_reader *reader = loader->reader;
    if (file != &data_empty_block)
        reader->files[reader->file_count - 1]->is_base = source == 0;
    patch_apply(reader, loader->entries, file, source);
}

bool data_is_base(const struct data_reader *reader, const struct data_node *node)
{
    return node->file < reader->file_count && reader->files[node->file]->is_base;
}

static void load_file(const struct loader *loader, const struct location *file)
{
    apply(loader, data_parse_file_as(loader->reader, file->real, file->shown), loader->source);
    keep(loader->reader, loader->sources, (struct data_text){.role = loader->role, .source = loader->source},
         file->shown);
}

static void load_folder(const struct loader *loader, const struct location *folder, const char *path)
{
    struct listing listing;
    if (!folder_list(&listing, loader->reader->arena, folder->real))
        refuse(loader->reader, NULL, folder->shown, strerror(errno));
    for (uint32_t i = 0; i < listing.count; i++) {
        if (!path_ends_with(listing.names[i], ".txt"))
            continue;
        char inner[FILE_PATH_SIZE];
        snprintf(inner, sizeof inner, "%s/%s", path, listing.names[i]);
        struct location file;
        enum lookup found =
            look_up(loader->reader, loader->sources, loader->source, inner, NULL, !loader->source, &file);
        if (found == ABSENT)
            refuse(loader->reader, NULL, file.shown, "it is a link to nothing");
        else if (found == FOUND && !file.is_folder)
            load_file(loader, &file);
    }
}

static void check_mod_folder(const struct loader *loader)
{
    const char *folder = folder_of(loader->sources, loader->source);
    if (path_kind(folder) == PATH_UNKNOWN)
        data_report(loader->reader, NULL, 0, FYRD_ERROR_SYSTEM, "cannot read the mod '%s': %s", folder,
                    strerror(errno));
}

const struct data_node *data_load(struct data_reader *reader, const struct data_sources *sources, const char *path)
{
    struct loader loader = {.reader = reader, .sources = sources, .entries = patch_begin(reader), .role = path};
    if (!loader.entries)
        return &data_empty_block;
    data_describe(reader, NULL, NULL);
    const struct data_text *kept = data_archive_find(sources->archive, path);
    for (const struct data_text *text = kept; text; text = text->next)
        if (strcmp(text->role, path) == 0 && text->source <= sources->mod_count)
            apply(&loader, data_parse(reader, text->name, text->text, text->size), text->source);
    if (kept)
        return patch_finish(reader, loader.entries);
    for (; loader.source <= last_folder(sources); loader.source++) {
        struct location location;
        enum lookup found = look_up(reader, sources, loader.source, path, NULL, !loader.source, &location);
        if (found == FOUND && location.is_folder)
            load_folder(&loader, &location, path);
        else if (found == FOUND)
            load_file(&loader, &location);
        else if (found == ABSENT && loader.source == 0)
            refuse(reader, NULL, location.shown, strerror(ENOENT));
        else if (found == ABSENT)
            check_mod_folder(&loader);
    }
    if (!data_archive_find(sources->archive, path))
        keep(reader, sources, (struct data_text){.role = path}, NULL);
    if (sources->loose_role && strcmp(sources->loose_role, path) == 0)
        patch_apply(reader, loader.entries, data_parse_file(reader, sources->loose_file), loader.source);
    return patch_finish(reader, loader.entries);
}

const char *data_resolve(struct data_reader *reader, const struct data_sources *sources, const char *path,
                         const struct data_node *asker)
{
    for (uint32_t source = last_folder(sources) + 1; source-- > 0;) {
        struct location location;
        enum lookup found = look_up(reader, sources, source, path, asker, false, &location);
        if (found == FOUND && location.is_folder)
            found = refuse(reader, asker, location.shown, "it is a folder");
        if (found != ABSENT)
            return found == FOUND ? data_copy(reader, location.real, strlen(location.real)) : NULL;
    }
    refuse(reader, asker, path, "neither the game's data nor a mod has it");
    return NULL;
}

bool data_folders_hold(const struct data_sources *sources, const char *path, bool with_base)
{
    for (uint32_t source = !with_base; source <= last_folder(sources); source++)
        if (path_is_inside(path, folder_of(sources, source)))
            return true;
    return false;
}
