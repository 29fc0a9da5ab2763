// Where a map or a movie is looked for.
#include "game/sim/assets.h"

#include <stdio.h>
#include <string.h>

#include "engine/core/error.h"
#include "engine/core/paths.h"

struct asset asset_find(struct data_reader *reader, const struct data_sources *sources, const char *name,
                        const char *beside, const char *folder)
{
    char *path = FYRD_PUSH(reader->arena, char, FILE_PATH_SIZE);
    struct asset asset = {path, beside && data_folders_hold(sources, beside, false)};
    if (!path) {
        data_out_of_memory(reader);
        return asset;
    }
    const char *slash = beside && name[0] != '/' ? strrchr(beside, '/') : NULL;
    snprintf(path, FILE_PATH_SIZE, "%.*s%s", slash ? (int)(slash - beside) + 1 : 0, slash ? beside : "", name);
    uint32_t source = sources->mods ? sources->mod_count + 1 : 1;
    while (source-- > 0 && sources->base && !path_exists(path)) {
        char other[FILE_PATH_SIZE];
        snprintf(other, sizeof other, "%s/%s/%s", source ? sources->mods[source - 1] : sources->base, folder, name);
        if (path_exists(other)) {
            memcpy(path, other, strlen(other) + 1);
            asset.is_of_mod |= source > 0;
        }
    }
    return asset;
}

bool asset_may_read(const struct data_sources *sources, struct asset asset, const char *path, fyrd_error *error)
{
    return !asset.is_of_mod || !path_exists(path) || data_folders_hold(sources, path, true) ||
           error_set(error, FYRD_ERROR_INVALID, "cannot read '%s': it leads outside its mod and the game's data", path);
}
