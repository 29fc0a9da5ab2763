// The settings that the interface of a match obeys. They may change between any two frames.
#ifndef FYRD_GAME_UI_PREFERENCES_H
#define FYRD_GAME_UI_PREFERENCES_H

#include <stdbool.h>

#include "engine/core/input.h"

enum hotkey {
#define HOTKEY(name, word, key, modifiers) HOTKEY_##name,
#include "game/ui/hotkeys.def"
#undef HOTKEY
    HOTKEY_COUNT,
};

struct words;

struct binding {
    uint8_t key;       // enum key; KEY_NONE: not bound
    uint8_t modifiers; // enum modifier
};

struct preferences {
    struct binding bindings[HOTKEY_COUNT]; // no two are the same
    int32_t interface_scale, scroll_speed; // percent
    bool edge_scrolling, colour_blind;
};

struct binding_name {
    char text[64];
};

extern const char *const hotkey_words[HOTKEY_COUNT]; // as files spell them

struct preferences preferences_default(void);

// What a press asks for, or HOTKEY_COUNT. Shift is overlooked unless a binding needs it, since it also queues orders.
enum hotkey preferences_hotkey(const struct preferences *preferences, enum key key, uint32_t modifiers);

// "Ctrl+A", with the keyboard's own letters; "" if it is not bound. With no `caps`, a US keyboard's.
struct binding_name binding_name(struct binding binding, const struct key_caps *caps);

// The same for the screen, in the language of `words`.
struct binding_name binding_label(struct binding binding, const struct key_caps *caps, const struct words *words);

// The reverse of binding_name with no caps, whatever the case of the letters. Returns false if it names no key.
bool binding_parse(const char *name, struct binding *binding);

#endif
