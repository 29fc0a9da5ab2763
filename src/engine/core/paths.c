// Paths and listings, on POSIX.
#include "engine/core/paths.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum path_kind path_kind(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return PATH_UNKNOWN;
    return S_ISREG(status.st_mode) ? PATH_FILE : S_ISDIR(status.st_mode) ? PATH_FOLDER : PATH_OTHER;
}

bool path_exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

bool path_is_absent(const char *path)
{
    return access(path, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR);
}

bool path_can_read(const char *path)
{
    return access(path, R_OK) == 0;
}

bool path_resolve(const char *path, char real[static FILE_PATH_SIZE])
{
    return realpath(path, real) != NULL;
}

bool path_is_inside(const char *path, const char *folder)
{
    char real[FILE_PATH_SIZE], root[FILE_PATH_SIZE];
    if (!path_resolve(path, real) || !path_resolve(folder, root))
        return false;
    size_t length = strlen(root);
    return strncmp(real, root, length) == 0 && (real[length] == '/' || !real[length] || root[length - 1] == '/');
}

bool path_begins_with(const char *name, const char *beginning, size_t length)
{
    return strncasecmp(name, beginning, length) == 0;
}

bool path_ends_with(const char *name, const char *ending)
{
    size_t length = strlen(name), tail = strlen(ending);
    return length >= tail && strcasecmp(name + length - tail, ending) == 0;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static const char *next_name(DIR *folder)
{
    const struct dirent *entry = readdir(folder);
    while (entry && entry->d_name[0] == '.')
        entry = readdir(folder);
    return entry ? entry->d_name : NULL;
}

// A folder that grows between the count and the reading is listed in part, as it would have been a moment before.
static bool read_names(struct listing *listing, fyrd_arena *arena, DIR *folder)
{
    uint32_t room = 0;
    while (next_name(folder))
        room++;
    rewinddir(folder);
    listing->names = FYRD_RESERVE(arena, const char *, room + 1);
    if (!listing->names)
        return false;
    for (const char *name; listing->count < room && (name = next_name(folder));) {
        size_t size = strlen(name) + 1;
        char *copy = FYRD_RESERVE(arena, char, size);
        if (!copy)
            return false;
        listing->names[listing->count++] = memcpy(copy, name, size);
    }
    qsort(listing->names, listing->count, sizeof *listing->names, compare_names);
    return true;
}

bool folder_list(struct listing *listing, fyrd_arena *arena, const char *path)
{
    *listing = (struct listing){0};
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    bool fits = read_names(listing, arena, folder);
    closedir(folder);
    if (!fits) {
        *listing = (struct listing){0};
        errno = ENOMEM;
    }
    return fits;
}
