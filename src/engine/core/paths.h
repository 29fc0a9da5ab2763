// Asking what is at a path, and what a folder holds. Links are followed. A call that fails leaves the reason in errno.
#ifndef FYRD_ENGINE_CORE_PATHS_H
#define FYRD_ENGINE_CORE_PATHS_H

#include <fyrd/memory.h>

enum { FILE_PATH_SIZE = 4096 };

enum path_kind {
    PATH_UNKNOWN, // nothing is there, or it cannot be looked at
    PATH_FILE,
    PATH_FOLDER,
    PATH_OTHER, // a device or a pipe
};

enum path_kind path_kind(const char *path);

static inline bool path_is_folder(const char *path)
{
    return path_kind(path) == PATH_FOLDER;
}

// Whether anything has that name, even a link to nothing.
bool path_exists(const char *path);

// Whether there is surely nothing there. What cannot be looked at is not absent.
bool path_is_absent(const char *path);

bool path_can_read(const char *path);

// Writes the path from the root, with no links. False if it leads nowhere.
bool path_resolve(const char *path, char real[static FILE_PATH_SIZE]);

// Whether both exist, and `path` leads to `folder` or into it.
bool path_is_inside(const char *path, const char *folder);

// These two ignore the case of ASCII letters.
bool path_begins_with(const char *name, const char *beginning, size_t length);
bool path_ends_with(const char *name, const char *ending);

struct listing {
    const char **names;
    uint32_t count;
};

// The names that do not begin with a dot, in the order of their bytes, so that no locale changes it. After a failure
// the listing is empty.
bool folder_list(struct listing *listing, fyrd_arena *arena, const char *path);

#endif
