// Finds or generates a map, and adds what the match needs and the map lacks.
#include "game/sim/land.h"

#include <string.h>

#include "engine/core/error.h"
#include "game/sim/assets.h"
#include "game/sim/generate.h"
#include "game/sim/painted.h"
#include "game/sim/scenario.h"

enum { USUAL_PLAYERS = 2 };

bool land_is_painted(const char *name)
{
    return strpbrk(name, "./") != NULL;
}

static bool make_painted(struct setup *setup, struct data_reader *reader, const struct land_def *def, uint32_t *players,
                         fyrd_error *error)
{
    struct map *map = &setup->map;
    struct asset asset = asset_find(reader, &setup->sources, def->name, def->beside, "maps");
    const char *path = setup->painted_map = asset.path;
    if (!path)
        return error_set(error, FYRD_ERROR_MEMORY, "not enough memory to read '%s'", def->name);
    for (enum map_layer layer = MAP_GROUND; layer < MAP_LAYERS; layer++) {
        char own[PAINTED_PATH_SIZE];
        if (painted_layer_path(path, layer, own) && !asset_may_read(&setup->sources, asset, own, error))
            return false;
    }
    struct painted painted;
    if (!painted_read(map, &painted, reader, path, error))
        return false;
    if (def->side && (def->side != map->width || def->side != map->height))
        return error_set(error, FYRD_ERROR_INVALID, "'%s' is %dx%d tiles, and its size cannot be changed to %d", path,
                         map->width, map->height, def->side);
    *players = def->players ? def->players : max_u32(painted.starts, USUAL_PLAYERS);
    if (!def->beside && painted.starts && painted.starts < *players)
        return error_set(error, FYRD_ERROR_INVALID, "'%s' has %u start%s, and the match has %u players", path,
                         painted.starts, painted.starts == 1 ? "" : "s", *players);
    if (painted.starts || (painted.has_objects && def->beside))
        return true;
    struct furnish_def furnish = {.players = *players,
                                  .seed = setup->seed,
                                  .teams = def->teams,
                                  .is_painted = true,
                                  .has_objects = painted.has_objects,
                                  .needs = def->needs};
    fyrd_error why;
    return furnish_map(map, reader->arena, &furnish, NULL, &why) ||
           error_set(error, why.code, "'%s': %s", path, why.message);
}

uint32_t land_make(struct setup *setup, struct data_reader *reader, const struct data_node *asker,
                   const struct land_def *def)
{
    uint32_t players = def->players ? def->players : USUAL_PLAYERS;
    const struct generate_def generate = {def->name, def->side ? def->side : def->usual_side, players, setup->seed};
    fyrd_error error;
    if (land_is_painted(def->name)  ? make_painted(setup, reader, def, &players, &error)
        : def->needs == FURNISH_ALL ? generate_settled_map(&setup->map, reader->arena, &generate, def->teams, &error)
                                    : generate_map(&setup->map, reader->arena, &generate, &error))
        return players;
    setup_report(reader, asker, &error);
    return 0;
}
