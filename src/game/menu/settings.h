// The player's settings, and their file.
#ifndef FYRD_GAME_MENU_SETTINGS_H
#define FYRD_GAME_MENU_SETTINGS_H

#include <fyrd/memory.h>

#include "engine/audio/volume.h"
#include "game/ui/preferences.h"

enum {
    PLAYER_NAME_SIZE = 32,
    LEAST_INTERFACE_SCALE = 70,
    MOST_INTERFACE_SCALE = 150,
    LEAST_SCROLL_SPEED = 30,
    MOST_SCROLL_SPEED = 300,
    MOST_AUTOSAVE_MINUTES = 60,
};

struct settings {
    char name[PLAYER_NAME_SIZE];   // UTF-8; "": the player has not given one
    int32_t volumes[VOLUME_COUNT]; // percent
    int32_t autosave_minutes;      // 0: never
    bool fullscreen;
    struct preferences preferences;
};

struct settings settings_default(void);
bool settings_equal(const struct settings *a, const struct settings *b);

// A file that is not there means the defaults. So does one with a mistake, which also returns false and says where.
bool settings_read(struct settings *settings, const char *path, fyrd_arena *scratch, fyrd_error *error);

// The file is whole at every moment, the old or the new. It allocates nothing.
bool settings_write(const struct settings *settings, const char *path, fyrd_error *error);

// Whether a key may be given to a hotkey: not Esc, Enter, F3, F4 or a digit, whose uses are fixed.
bool settings_may_bind(struct binding binding);

// A hotkey that already has `binding` gets this one's old key in exchange. Returns that one, or HOTKEY_COUNT.
enum hotkey settings_bind(struct settings *settings, enum hotkey hotkey, struct binding binding);

#endif
