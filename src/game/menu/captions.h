// The menus' text, read from menu.txt.
#ifndef FYRD_GAME_MENU_CAPTIONS_H
#define FYRD_GAME_MENU_CAPTIONS_H

#include "engine/script/mods.h"
#include "game/ui/form.h"
#include "game/ui/preferences.h"
#include "game/ui/words.h"

// The captions that are words of text.txt.
// clang-format off
#define SHARED_CAPTIONS(X) \
    X(YOU) X(DELETE) X(CLOSE) X(QUIT) X(CONTROLS) X(PAUSED) X(RESUME) X(RESIGN) X(VICTORY) X(DEFEAT) X(DRAW) X(WINS) \
    X(VIEW_FIELD)
// clang-format on

enum caption {
#define CAPTION(name, key) CAPTION_##name,
#include "game/menu/captions.def"
#undef CAPTION
#define SHARED(name) CAPTION_##name,
    SHARED_CAPTIONS(SHARED)
#undef SHARED
        CAPTION_COUNT
};

struct captions {
    const char *text[CAPTION_COUNT];
    const char *hotkeys[HOTKEY_COUNT]; // one with no text goes by its word in the settings file
    struct map_caption {
        const char *key, *name, *about;
    } maps[FORM_MOST_OPTIONS];
    uint32_t map_count;
};

// The text lives in the reader's arena, and mistakes go to the reader.
void captions_read(struct captions *captions, const struct words *words, struct data_reader *reader,
                   const struct data_sources *sources);

#endif
