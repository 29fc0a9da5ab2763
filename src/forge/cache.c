// One file for each version of a graphic.
#include "forge/cache.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <xxhash.h>

#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/source.h"
#include "renderer_version.h"

enum { NAME_ROOM = PACK_NAME_SIZE + 40, KEY_DIGITS = 16 };

static bool refuse(const fyrd_error *reason, fyrd_error *error)
{
    return error_set(error, reason->code, "cannot write to the cache: %s", reason->message);
}

bool cache_open(const char *folder, fyrd_error *error)
{
    if (!*folder || strlen(folder) + NAME_ROOM > FILE_PATH_SIZE)
        return error_set(error, FYRD_ERROR_INVALID, "the cache folder's name is empty or too long: '%s'", folder);
    fyrd_error reason;
    return folders_make(folder, &reason) || refuse(&reason, error);
}

static void name_file(const char *folder, const struct model *model, char path[static FILE_PATH_SIZE])
{
    const uint64_t inputs[] = {model->hash, RENDERER_VERSION, PACK_VERSION};
    uint64_t key = XXH3_64bits(inputs, sizeof inputs);
    snprintf(path, FILE_PATH_SIZE, "%s/%s-%016" PRIx64 ".graphic", folder, model->name, key);
}

bool cache_load(const char *folder, const struct model *model, fyrd_arena *arena, struct pack_blob *blob)
{
    char path[FILE_PATH_SIZE];
    name_file(folder, model, path);
    struct source file;
    if (!source_load(&file, arena, path, INT32_MAX, NULL))
        return false;
    file_touch(path);
    *blob = (struct pack_blob){file.bytes, (size_t)file.size};
    return pack_blob_is_valid(*blob);
}

bool cache_store(const char *folder, const struct model *model, struct pack_blob blob, fyrd_error *error)
{
    char path[FILE_PATH_SIZE];
    name_file(folder, model, path);
    fyrd_error reason;
    return file_replace(path, blob.bytes, blob.size, &reason) || refuse(&reason, error);
}

// Whether it is NAME-KEY.graphic, or .NAME-KEY.graphic.part as a bake that was killed leaves it.
static bool is_ours(const char *name)
{
    const char *key = strrchr(name, '-');
    if (!key || strspn(++key, "0123456789abcdef") != KEY_DIGITS || key[KEY_DIGITS] != '.')
        return false;
    return strcmp(key + KEY_DIGITS, ".graphic") == 0 || strcmp(key + KEY_DIGITS, ".graphic.part") == 0;
}

struct sweep {
    const char *folder;
    int64_t before; // in seconds since 1970
    uint64_t rest;
};

static void sweep_file(void *context, const char *name, const struct file_facts *facts)
{
    struct sweep *sweep = context;
    char path[FILE_PATH_SIZE];
    if (!is_ours(name) || snprintf(path, sizeof path, "%s/%s", sweep->folder, name) >= (int)sizeof path)
        return;
    if (facts->written / 1000000000 >= sweep->before || remove(path) != 0)
        sweep->rest += facts->size;
}

// Removes those of our files that were last used before `time`, and returns the size of the rest.
static uint64_t remove_before(const char *folder, time_t time)
{
    struct sweep sweep = {.folder = folder, .before = time};
    folder_visit(folder, sweep_file, &sweep);
    return sweep.rest;
}

void cache_prune(const char *folder)
{
    time_t now = time(NULL), unused = CACHE_KEEPS_SECONDS;
    while (remove_before(folder, now - unused) > CACHE_CROWDED && unused / 2 >= CACHE_ALWAYS_KEEPS_SECONDS)
        unused /= 2;
}
