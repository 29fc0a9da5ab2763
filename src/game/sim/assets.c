// Where a map or a movie is looked for.
#include "game/sim/assets.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "engine/core/error.h"
#include "engine/core/source.h"

struct asset asset_find(struct data_reader *reader, const struct data_sources *sources, const char *name,
                        const char *beside, const char *folder)
{
    char *path = FYRD_PUSH(reader->arena, char, PATH_MAX);
    struct asset asset = {path, beside && data_folders_hold(sources, beside, false)};
    if (!path) {
        data_out_of_memory(reader);
        return asset;
    }
    const char *slash = beside && name[0] != '/' ? strrchr(beside, '/') : NULL;
    snprintf(path, PATH_MAX, "%.*s%s", slash ? (int)(slash - beside) + 1 : 0, slash ? beside : "", name);
    uint32_t source = sources->mods ? sources->mod_count + 1 : 1;
    while (source-- > 0 && sources->base && !source_exists(path)) {
        char other[PATH_MAX];
        snprintf(other, sizeof other, "%s/%s/%s", source ? sources->mods[source - 1] : sources->base, folder, name);
        if (source_exists(other)) {
            memcpy(path, other, strlen(other) + 1);
            asset.is_of_mod |= source > 0;
        }
    }
    return asset;
}

bool asset_may_read(const struct data_sources *sources, struct asset asset, const char *path, fyrd_error *error)
{
    return !asset.is_of_mod || !source_exists(path) || data_folders_hold(sources, path, true) ||
           error_set(error, FYRD_ERROR_INVALID, "cannot read '%s': it leads outside its mod and the game's data", path);
}
