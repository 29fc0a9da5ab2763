// Where the game's own files are, and the player's.
#ifndef FYRD_APP_LOCATIONS_H
#define FYRD_APP_LOCATIONS_H

#include <stdbool.h>

#include <fyrd/error.h>

enum { LOCATION_SIZE = 4096 };

struct locations {
    char data[LOCATION_SIZE];
    char pack[LOCATION_SIZE];   // where it should be: only a picture needs it, so it may be missing
    char sounds[LOCATION_SIZE]; // beside it, and likewise

    // The game's folders under the XDG ones, which may not exist yet. Each is "" if the player has no home.
    char config[LOCATION_SIZE]; // settings
    char own[LOCATION_SIZE];    // saves and replays
    char cache[LOCATION_SIZE];
};

// Looks round the program's own folder, never the working one. Fails if there is no data folder.
bool locations_find(struct locations *locations, const char *invoked_as, fyrd_error *error);

#endif
