// Finding the data folder, the pack and the player's folders.
#include "app/locations.h"

#include <stdio.h>
#include <stdlib.h>

#include "engine/core/error.h"
#include "engine/core/paths.h"
#include "platform/process.h"

static bool join(char path[LOCATION_SIZE], const char *folder, const char *rest)
{
    return snprintf(path, LOCATION_SIZE, "%s%s", folder, rest) < LOCATION_SIZE;
}

static bool find_folder(char path[LOCATION_SIZE], const char *folder, const char *rest)
{
    return join(path, folder, rest) && path_is_folder(path);
}

// The XDG specification has a relative path ignored.
static void find_xdg(char path[LOCATION_SIZE], const char *variable, const char *under_home)
{
    const char *chosen = getenv(variable), *home = getenv("HOME");
    if (!(chosen && chosen[0] == '/' ? join(path, chosen, "/fyrd") : home && home[0] && join(path, home, under_home)))
        path[0] = '\0';
}

bool locations_find(struct locations *locations, const char *invoked_as, fyrd_error *error)
{
    find_xdg(locations->config, "XDG_CONFIG_HOME", "/.config/fyrd");
    find_xdg(locations->own, "XDG_DATA_HOME", "/.local/share/fyrd");
    find_xdg(locations->cache, "XDG_CACHE_HOME", "/.cache/fyrd");
    char own[LOCATION_SIZE], above[LOCATION_SIZE];
    if (!process_folder(invoked_as, own, sizeof own) || !process_parent(own, above, sizeof above))
        return error_set(error, FYRD_ERROR_SYSTEM, "cannot tell which folder the program is in");
    bool is_installed = join(locations->pack, above, "/share/fyrd/fyrd.pack") && path_can_read(locations->pack);
    if (is_installed ? !join(locations->sounds, above, "/share/fyrd/fyrd.sounds")
                     : !join(locations->pack, own, "/fyrd.pack") || !join(locations->sounds, own, "/fyrd.sounds"))
        return error_set(error, FYRD_ERROR_LIMIT, "the path of the program's folder is too long");
    // Unpacked, installed, or built in the source tree.
    if (find_folder(locations->data, own, "/data") || find_folder(locations->data, above, "/share/fyrd/data") ||
        find_folder(locations->data, above, "/data"))
        return true;
#ifdef FYRD_SOURCE_DATA
    if (find_folder(locations->data, FYRD_SOURCE_DATA, ""))
        return true;
#endif
    return error_set(error, FYRD_ERROR_INVALID,
                     "cannot find the game's 'data' folder; it should be in %.200s, or in the folder above", own);
}
