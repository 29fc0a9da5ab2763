// Polling files, on POSIX.
#include "engine/core/lookout.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

#include "engine/core/paths.h"

enum { NAMES_SIZE = 1 << 20 };

struct lookout {
    const char *paths[LOOKOUT_MOST_FILES];
    uint32_t count;
    bool is_full;
    size_t used;
    char names[NAMES_SIZE];
};

struct lookout *lookout_create(fyrd_arena *arena)
{
    struct lookout *lookout = FYRD_RESERVE(arena, struct lookout, 1);
    if (lookout)
        lookout_clear(lookout);
    return lookout;
}

void lookout_clear(struct lookout *lookout)
{
    lookout->count = 0;
    lookout->used = 0;
    lookout->is_full = false;
}

void lookout_add_file(struct lookout *lookout, const char *path)
{
    size_t size = strlen(path) + 1;
    lookout->is_full |= lookout->count == LOOKOUT_MOST_FILES || size > NAMES_SIZE - lookout->used;
    if (lookout->is_full)
        return;
    lookout->paths[lookout->count++] = memcpy(lookout->names + lookout->used, path, size);
    lookout->used += size;
}

static bool has_ending(const char *name, const char *const *endings)
{
    while (*endings && !path_ends_with(name, *endings))
        endings++;
    return *endings != NULL;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than `depth`
void lookout_add_folder(struct lookout *lookout, const char *path, const char *const *endings, uint32_t depth)
{
    lookout_add_file(lookout, path);
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry; !lookout->is_full && (entry = readdir(folder));) {
        char inner[FILE_PATH_SIZE];
        struct stat status;
        if (entry->d_name[0] == '.' ||
            snprintf(inner, sizeof inner, "%s/%s", path, entry->d_name) >= (int)sizeof inner ||
            stat(inner, &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode) && depth)
            lookout_add_folder(lookout, inner, endings, depth - 1);
        else if (S_ISREG(status.st_mode) && has_ending(entry->d_name, endings))
            lookout_add_file(lookout, inner);
    }
    closedir(folder);
}

bool lookout_is_full(const struct lookout *lookout)
{
    return lookout->is_full;
}

static uint64_t sum_states(const struct lookout *lookout, const char *part, bool with_folders)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < lookout->count; i++) {
        const char *path = lookout->paths[i];
        struct stat status;
        if (!strstr(path, part) || stat(path, &status) != 0 || (S_ISDIR(status.st_mode) && !with_folders))
            continue;
        const uint64_t state[] = {(uint64_t)status.st_ctim.tv_sec, (uint64_t)status.st_ctim.tv_nsec,
                                  (uint64_t)status.st_size, status.st_ino};
        sum += XXH3_64bits_withSeed(path, strlen(path), XXH3_64bits(state, sizeof state));
    }
    return sum;
}

uint64_t lookout_glance(const struct lookout *lookout)
{
    return sum_states(lookout, "", true);
}

uint64_t lookout_stamp(const struct lookout *lookout, const char *part)
{
    return sum_states(lookout, part, false);
}
