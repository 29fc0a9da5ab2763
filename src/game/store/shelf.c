// Naming, listing and rotating stored matches.
#include "game/store/shelf.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "engine/core/error.h"
#include "engine/core/mapping.h"
#include "game/sim/state.h"
#include "game/store/local.h"

static const char *const folders[] = {[FILE_SAVE] = "saves", [FILE_REPLAY] = "replays"};
static const char *const endings[] = {[FILE_SAVE] = ".fyrdsave", [FILE_REPLAY] = ".fyrdreplay"};

// An automatic recording's name is one of these, and then the stamp, in which 9 is any digit.
enum { KIND_HEADLESS, KIND_PLAYED, KIND_KEPT };
static const char *const beginnings[] = {[KIND_HEADLESS] = "headless ", [KIND_PLAYED] = "match "};
static const char stamp_form[] = "9999-99-99 99.99.99.999999.fyrdreplay";

static bool check_name(const char *name, fyrd_error *error)
{
    char text[SHELF_NAME_SIZE];
    text_keep(text, sizeof text, name);
    if (!name[strspn(name, " ")])
        return error_set(error, FYRD_ERROR_INVALID, "a name cannot be blank");
    if (strlen(name) >= sizeof text)
        return error_set(error, FYRD_ERROR_LIMIT, "a name can have at most %d bytes", SHELF_NAME_SIZE - 1);
    if (strcmp(text, name) != 0 || strpbrk(name, "/\\") || name[0] == '.')
        return error_set(error, FYRD_ERROR_INVALID, "a name is plain text with no / or \\, and no dot at its start");
    return true;
}

bool shelf_path(char path[static FILE_PATH_SIZE], const char *home, enum file_kind kind, const char *name,
                fyrd_error *error)
{
    if (!*home)
        return error_set(error, FYRD_ERROR_SYSTEM, "there is no folder for %s; set HOME or XDG_DATA_HOME",
                         folders[kind]);
    if (!check_name(name, error))
        return false;
    return snprintf(path, FILE_PATH_SIZE, "%s/%s/%s%s", home, folders[kind], name, endings[kind]) < FILE_PATH_SIZE ||
           error_set(error, FYRD_ERROR_LIMIT, "the path of the folder for %s is too long", folders[kind]);
}

bool shelf_remove(const char *home, enum file_kind kind, const char *name, fyrd_error *error)
{
    char path[FILE_PATH_SIZE];
    return shelf_path(path, home, kind, name, error) &&
           (remove(path) == 0 || errno == ENOENT ||
            error_set(error, FYRD_ERROR_SYSTEM, "cannot delete '%s': %s", path, strerror(errno)));
}

bool shelf_rename(const char *home, enum file_kind kind, const char *name, const char *new_name, fyrd_error *error)
{
    char path[FILE_PATH_SIZE], new_path[FILE_PATH_SIZE];
    if (!shelf_path(path, home, kind, name, error) || !shelf_path(new_path, home, kind, new_name, error))
        return false;
    if (strcmp(name, new_name) != 0 && file_examine(new_path, &(struct file_facts){0}))
        return error_set(error, FYRD_ERROR_INVALID, "the name '%s' is taken", new_name);
    return rename(path, new_path) == 0 ||
           error_set(error, FYRD_ERROR_SYSTEM, "cannot rename '%s': %s", path, strerror(errno));
}

static bool autosave_path(char path[static FILE_PATH_SIZE], const char *home, uint32_t number, fyrd_error *error)
{
    char name[SHELF_NAME_SIZE];
    snprintf(name, sizeof name, "autosave %u", number);
    return shelf_path(path, home, FILE_SAVE, name, error);
}

bool shelf_autosave_path(char path[static FILE_PATH_SIZE], const char *home, fyrd_error *error)
{
    uint32_t oldest = 1;
    int64_t earliest = INT64_MAX;
    for (uint32_t number = 1; number <= AUTOSAVES && autosave_path(path, home, number, NULL); number++) {
        struct file_facts facts;
        int64_t written = file_examine(path, &facts) ? facts.written : INT64_MIN;
        oldest = written < earliest ? number : oldest;
        earliest = written < earliest ? written : earliest;
    }
    return autosave_path(path, home, oldest, error);
}

bool shelf_recording_path(char path[static FILE_PATH_SIZE], const char *home, bool headless, fyrd_error *error)
{
    struct timespec now = {0};
    struct tm local = {0};
    char time[32], name[SHELF_NAME_SIZE];
    timespec_get(&now, TIME_UTC);
    localtime_r(&now.tv_sec, &local);
    strftime(time, sizeof time, "%Y-%m-%d %H.%M.%S", &local);
    snprintf(name, sizeof name, "%s%s.%06ld", beginnings[headless ? KIND_HEADLESS : KIND_PLAYED], time,
             now.tv_nsec / 1000);
    return shelf_path(path, home, FILE_REPLAY, name, error);
}

// Rotating -----------------------------------------------------------------------------------------------------------

static uint32_t kind_of(const char *name)
{
    for (uint32_t kind = 0; kind < KIND_KEPT; kind++) {
        size_t length = strlen(beginnings[kind]);
        bool fits = strncmp(name, beginnings[kind], length) == 0;
        for (size_t i = 0; fits && i < sizeof stamp_form; i++)
            fits = stamp_form[i] == '9' ? name[length + i] >= '0' && name[length + i] <= '9'
                                        : name[length + i] == stamp_form[i];
        if (fits)
            return kind;
    }
    return KIND_KEPT;
}

struct survey {
    const char *spared;
    uint64_t size;
    uint32_t count;
    char first[SHELF_NAME_SIZE]; // to go
    uint32_t first_kind;
    int64_t first_written;
};

static void survey_file(void *context, const char *name, const struct file_facts *facts)
{
    struct survey *survey = context;
    uint32_t kind = kind_of(name);
    if (kind == KIND_KEPT || strcmp(name, survey->spared) == 0)
        return;
    survey->size += facts->size;
    if (survey->count++ == 0 || kind < survey->first_kind ||
        (kind == survey->first_kind && facts->written < survey->first_written)) {
        snprintf(survey->first, sizeof survey->first, "%s", name);
        survey->first_kind = kind;
        survey->first_written = facts->written;
    }
}

bool shelf_make_room(const char *path, uint64_t size, uint64_t limit)
{
    const char *name = strrchr(path, '/') + 1;
    char other[FILE_PATH_SIZE];
    while (size <= limit) {
        struct survey survey = {.spared = name};
        snprintf(other, sizeof other, "%.*s", (int)(name - path), path);
        folder_visit(other, survey_file, &survey);
        if (survey.size <= limit - size && survey.count < MOST_RECORDINGS)
            return true;
        struct file_facts facts;
        snprintf(other, sizeof other, "%.*s%s", (int)(name - path), path, survey.first);
        if (remove(other) != 0 && file_examine(other, &facts))
            return false;
    }
    return false;
}

// Listing ------------------------------------------------------------------------------------------------------------

struct shelf *shelf_create(fyrd_arena *arena)
{
    struct shelf *shelf = FYRD_PUSH(arena, struct shelf, 1);
    if (shelf)
        shelf->unpacker = unpacker_create(arena);
    return shelf && shelf->unpacker ? shelf : NULL;
}

struct stocktaking {
    struct shelf *shelf;
    enum file_kind kind;
};

static void list_file(void *context, const char *name, const struct file_facts *facts)
{
    const struct stocktaking *listing = context;
    struct shelf *shelf = listing->shelf;
    size_t length = strlen(name), ending = strlen(endings[listing->kind]);
    if (length <= ending || length - ending >= SHELF_NAME_SIZE ||
        strcmp(name + length - ending, endings[listing->kind]) != 0 || kind_of(name) == KIND_HEADLESS)
        return;
    struct shelf_entry entry = {.written = facts->written, .is_automatic = kind_of(name) == KIND_PLAYED};
    memcpy(entry.name, name, length - ending);
    uint32_t place = 0;
    while (place < shelf->count && shelf->entries[place].written >= entry.written)
        place++;
    if (place == SHELF_LENGTH || !check_name(entry.name, NULL))
        return;
    shelf->count += shelf->count < SHELF_LENGTH;
    memmove(&shelf->entries[place + 1], &shelf->entries[place], (shelf->count - 1 - place) * sizeof entry);
    shelf->entries[place] = entry;
}

static bool read_entry(struct unpacker *unpacker, struct bytes file, enum file_kind kind, struct about *about)
{
    struct stored_part part;
    if (!signature_read(&file, kind, NULL) || part_next(&file, &part) != PART_WHOLE || !part_is(&part, PART_ABOUT) ||
        !about_read(unpacker, &part, about, NULL))
        return false;
    // A recording that was finished says how long it is at its end. Any other has to be read through.
    struct bytes end = {file.at + file.size - PART_HEADER_BYTES, PART_HEADER_BYTES};
    if (file.size >= PART_HEADER_BYTES && part_next(&end, &part) == PART_WHOLE)
        about->tick = part.tick;
    while (end.size && part_next(&file, &part) == PART_WHOLE)
        about->tick = part.tick;
    return true;
}

void shelf_list(struct shelf *shelf, const char *home, enum file_kind kind)
{
    char path[FILE_PATH_SIZE];
    shelf->count = 0;
    if (*home && snprintf(path, sizeof path, "%s/%s", home, folders[kind]) < (int)sizeof path)
        folder_visit(path, list_file, &(struct stocktaking){shelf, kind});
    for (struct shelf_entry *entry = shelf->entries; entry < shelf->entries + shelf->count; entry++) {
        struct mapping file = {0};
        entry->is_readable = shelf_path(path, home, kind, entry->name, NULL) && mapping_open(&file, path) &&
                             read_entry(shelf->unpacker, (struct bytes){file.bytes, file.size}, kind, &entry->about);
        entry->is_foreign = entry->is_readable && entry->about.simulation != SIMULATION_VERSION;
        mapping_close(&file);
    }
}
