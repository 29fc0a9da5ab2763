// One file for each version of a graphic.
#include "forge/cache.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

#include "engine/core/error.h"
#include "renderer_version.h"

enum { NAME_ROOM = PACK_NAME_SIZE + 40, KEY_DIGITS = 16 };

bool cache_open(const char *folder, fyrd_error *error)
{
    char path[PATH_MAX];
    size_t length = strlen(folder);
    if (length == 0 || length + NAME_ROOM > sizeof path)
        return error_set(error, FYRD_ERROR_INVALID, "the cache folder's name is empty or too long: '%s'", folder);
    memcpy(path, folder, length + 1);
    for (size_t end = 1; end <= length; end++) {
        if (folder[end] != '/' && folder[end] != '\0')
            continue;
        path[end] = '\0';
        if (mkdir(path, 0777) != 0 && errno != EEXIST)
            return error_set(error, FYRD_ERROR_SYSTEM, "%s: cannot make the cache folder: %s", path, strerror(errno));
        path[end] = folder[end];
    }
    return true;
}

static void name_file(const char *folder, const struct model *model, const char *ending, char *path)
{
    const uint64_t inputs[] = {model->hash, RENDERER_VERSION, PACK_VERSION};
    uint64_t key = XXH3_64bits(inputs, sizeof inputs);
    snprintf(path, PATH_MAX, "%s/%s-%016" PRIx64 "%s", folder, model->name, key, ending);
}

bool cache_load(const char *folder, const struct model *model, fyrd_arena *arena, struct pack_blob *blob)
{
    char path[PATH_MAX];
    name_file(folder, model, ".graphic", path);
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    struct stat status;
    size_t size = fstat(fileno(file), &status) == 0 && status.st_size < INT32_MAX ? (size_t)status.st_size : 0;
    void *bytes = size ? fyrd_arena_reserve(arena, size, 1, alignof(uint64_t)) : NULL;
    bool whole = bytes && fread(bytes, 1, size, file) == size;
    futimens(fileno(file), NULL);
    fclose(file);
    *blob = (struct pack_blob){bytes, size};
    return whole && pack_blob_is_valid(*blob);
}

bool cache_store(const char *folder, const struct model *model, struct pack_blob blob, fyrd_error *error)
{
    char path[PATH_MAX], beside[PATH_MAX];
    name_file(folder, model, ".graphic", path);
    name_file(folder, model, ".XXXXXX", beside);
    int descriptor = mkstemp(beside);
    if (descriptor < 0)
        return error_set(error, FYRD_ERROR_SYSTEM, "%s: cannot write to the cache: %s", folder, strerror(errno));
    size_t done = 0;
    for (ssize_t count = 1; count > 0 && done<blob.size; done += count> 0 ? (size_t)count : 0)
        count = write(descriptor, (const char *)blob.bytes + done, blob.size - done);
    bool whole = done == blob.size && fchmod(descriptor, 0644) == 0;
    if (close(descriptor) == 0 && whole && rename(beside, path) == 0)
        return true;
    error_write(error, FYRD_ERROR_SYSTEM, "%s: cannot write to the cache: %s", path, strerror(errno));
    unlink(beside);
    return false;
}

// Whether it is NAME-KEY.graphic, or NAME-KEY.XXXXXX as a bake that was killed leaves it.
static bool is_ours(const char *name)
{
    const char *key = strrchr(name, '-');
    if (!key || strspn(++key, "0123456789abcdef") != KEY_DIGITS || key[KEY_DIGITS] != '.')
        return false;
    return strcmp(key + KEY_DIGITS, ".graphic") == 0 || strlen(key + KEY_DIGITS) == strlen(".XXXXXX");
}

// Removes those of our files that were last used before `time`, and returns the size of the rest.
static uint64_t remove_before(DIR *listing, time_t time)
{
    uint64_t rest = 0;
    rewinddir(listing);
    for (const struct dirent *entry; (entry = readdir(listing));) {
        struct stat status;
        if (!is_ours(entry->d_name) || fstatat(dirfd(listing), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        if (status.st_mtime >= time || unlinkat(dirfd(listing), entry->d_name, 0) != 0)
            rest += (uint64_t)status.st_size;
    }
    return rest;
}

void cache_prune(const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    time_t now = time(NULL), unused = CACHE_KEEPS_SECONDS;
    while (remove_before(listing, now - unused) > CACHE_CROWDED && unused / 2 >= CACHE_ALWAYS_KEEPS_SECONDS)
        unused /= 2;
    closedir(listing);
}
