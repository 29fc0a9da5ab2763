// Compares a mod's folder with the game's data.
#include "app/mod_files.h"

#include <stdio.h>
#include <string.h>

#include "engine/core/files.h"
#include "engine/core/integer.h"
#include "engine/script/schema.h"

enum { MOST_NAMES = 64 };

// What a mod may have and the game's data need not; and the one file of the game's that no mod can change.
static const char *const own_names[] = {"maps", "movies", "fyrd.sounds"};
static const char BACKDROP[] = "backdrop.txt";

// How the names of files for people begin.
static const char *const papers[] = {"read", "licen", "copy", "credit", "author", "change", "note", "todo", "doc"};

struct survey {
    struct data_reader *reader;
    const char *base, *mod, *spared;
    const char *names[MOST_NAMES + COUNT_OF(own_names)];
    uint32_t count;
};

// Neither left behind by an editor or a file manager, nor for people.
static bool may_be_meant(const char *name)
{
    static const char *const litter[] = {"~",   "#",         ".bak",        ".orig",   ".tmp",
                                         ".md", "Thumbs.db", "desktop.ini", "__MACOSX"};
    for (size_t i = 0; i < COUNT_OF(litter); i++)
        if (path_ends_with(name, litter[i]))
            return false;
    return true;
}

static bool is_paper(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(papers); i++)
        if (path_begins_with(name, papers[i], strlen(papers[i])))
            return true;
    return false;
}

static struct listing list(const struct survey *survey, const char *folder)
{
    struct listing all;
    folder_list(&all, survey->reader->arena, folder);
    struct listing meant = {all.names, 0};
    for (uint32_t i = 0; i < all.count; i++)
        if (may_be_meant(all.names[i]))
            meant.names[meant.count++] = all.names[i];
    return meant;
}

static bool join(char path[FILE_PATH_SIZE], const char *folder, const char *name)
{
    return snprintf(path, FILE_PATH_SIZE, "%s%s%s", folder, path_ends_with(folder, "/") ? "" : "/", name) <
           FILE_PATH_SIZE;
}

// A mod may begin as a copy of the game's data, and what it has not changed is no loss.
static bool is_copy(const struct survey *survey, const char *path)
{
    char original[FILE_PATH_SIZE];
    FILE *ours = join(original, survey->base, path + strlen(survey->mod)) ? fopen(original, "rb") : NULL;
    FILE *theirs = ours && path_kind(path) == PATH_FILE ? fopen(path, "rb") : NULL;
    int byte = 0;
    bool is_same = theirs != NULL;
    while (is_same && byte != EOF) {
        byte = getc(ours);
        is_same = byte == getc(theirs);
    }
    if (theirs)
        fclose(theirs);
    if (ours)
        fclose(ours);
    return is_same;
}

static bool is_spared(const struct survey *survey, const char *path)
{
    return (survey->spared && files_are_one(path, survey->spared)) || is_copy(survey, path);
}

static bool holds_text(const struct survey *survey, const char *folder)
{
    struct listing listing = list(survey, folder);
    bool holds = false;
    for (uint32_t i = 0; i < listing.count && !holds; i++) {
        const char *name = listing.names[i];
        char path[FILE_PATH_SIZE];
        holds = path_ends_with(name, ".txt") && !is_paper(name) && join(path, folder, name) && !is_spared(survey, path);
    }
    return holds;
}

// The known name that is the same up to its first dot, or else the nearest.
static const char *likeliest(const struct survey *survey, const char *name, bool must_share_stem)
{
    size_t stem = strcspn(name, ".");
    for (uint32_t i = 0; i < survey->count; i++)
        if (strcspn(survey->names[i], ".") == stem && path_begins_with(survey->names[i], name, stem))
            return survey->names[i];
    return must_share_stem ? NULL : data_names_nearest((struct data_names){survey->names, survey->count, 0}, name);
}

// Of a folder whose *.txt files are read. Some also hold the pictures and movies that those name.
static void check_folder(const struct survey *survey, const char *folder, const char *name)
{
    bool is_sprites = strcmp(name, "sprites") == 0;
    bool has_media = is_sprites || strcmp(name, "scenarios") == 0;
    struct listing listing = list(survey, folder);
    char path[FILE_PATH_SIZE];
    bool has_pictures = false;
    for (uint32_t i = 0; i < listing.count; i++) {
        const char *inner = listing.names[i];
        if (!join(path, folder, inner) || is_paper(inner))
            continue;
        has_pictures |= is_sprites && !path_ends_with(inner, ".txt");
        if (path_is_folder(path) && holds_text(survey, path))
            data_warning(survey->reader, NULL, "the .txt files in '%s' are not read; move them up into '%s'", path,
                         name);
        else if (!path_is_folder(path) && !has_media && !path_ends_with(inner, ".txt"))
            data_warning(survey->reader, NULL, "'%s' is not read, as its name does not end in .txt", path);
    }
    if (has_pictures && !holds_text(survey, folder))
        data_warning(survey->reader, NULL, "nothing in '%s' is read, as no .txt file there describes a graphic",
                     folder);
    if (strcmp(name, "sounds") == 0 && holds_text(survey, folder) && join(path, survey->mod, "fyrd.sounds") &&
        !path_can_read(path))
        data_warning(survey->reader, NULL,
                     "'%s' is not heard until it is made into a bank: fyrd-forge --sounds --mod '%s' --output '%s'",
                     folder, survey->mod, path);
}

static void check_entry(const struct survey *survey, const char *name)
{
    const char *base = survey->base;
    char path[FILE_PATH_SIZE], own[FILE_PATH_SIZE];
    if (!join(path, survey->mod, name) || !join(own, base, name))
        return;
    bool is_folder = path_is_folder(path);
    if (mod_files_knows(base, name)) {
        if (is_folder && path_is_folder(own))
            check_folder(survey, path, name);
        return;
    }
    bool is_text = !is_paper(name) && (is_folder ? holds_text(survey, path) : path_ends_with(name, ".txt"));
    const char *meant = likeliest(survey, name, !is_text && !is_folder);
    if (is_spared(survey, path) || (!is_text && !meant))
        return;
    if (meant)
        data_warning(survey->reader, NULL, "'%s' is not read, as the game has no such %s; did you mean '%s'?", path,
                     is_folder ? "folder" : "file", meant);
    else
        data_warning(survey->reader, NULL, "'%s' is not read: a mod's files and folders are named as those in '%s' are",
                     path, base);
}

bool mod_files_knows(const char *base, const char *name)
{
    char path[FILE_PATH_SIZE];
    for (size_t i = 0; i < COUNT_OF(own_names); i++)
        if (strcmp(name, own_names[i]) == 0)
            return true;
    return *name && *name != '.' && strcmp(name, BACKDROP) != 0 && join(path, base, name) && path_can_read(path);
}

void mod_files_check(struct data_reader *reader, const char *base, const char *mod, const char *spared)
{
    struct survey survey = {.reader = reader, .base = base, .mod = mod, .spared = spared};
    struct listing known = list(&survey, base), found = list(&survey, mod);
    for (uint32_t i = 0; i < known.count && survey.count < MOST_NAMES; i++)
        if (mod_files_knows(base, known.names[i]))
            survey.names[survey.count++] = known.names[i];
    for (size_t i = 0; i < COUNT_OF(own_names); i++)
        survey.names[survey.count++] = own_names[i];
    data_describe(reader, NULL, NULL);
    for (uint32_t i = 0; i < found.count; i++)
        check_entry(&survey, found.names[i]);
}
