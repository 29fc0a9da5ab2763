// The default keys, and the names of keys.
#include "game/ui/preferences.h"

#include <stdio.h>
#include <string.h>

#include "engine/core/integer.h"
#include "engine/script/data.h"

static const char *const key_names[KEY_COUNT] = {
    [KEY_LEFT] = "Left",       [KEY_RIGHT] = "Right",
    [KEY_UP] = "Up",           [KEY_DOWN] = "Down",
    [KEY_PAGE_UP] = "PageUp",  [KEY_PAGE_DOWN] = "PageDown",
    [KEY_ESCAPE] = "Esc",      [KEY_ENTER] = "Enter",
    [KEY_SPACE] = "Space",     [KEY_TAB] = "Tab",
    [KEY_PAUSE] = "Pause",     [KEY_PLUS] = "=",
    [KEY_MINUS] = "-",         [KEY_BACKSPACE] = "Backspace",
    [KEY_DELETE] = "Del",      [KEY_INSERT] = "Ins",
    [KEY_HOME] = "Home",       [KEY_END] = "End",
    [KEY_COMMA] = ",",         [KEY_PERIOD] = ".",
    [KEY_SLASH] = "/",         [KEY_SEMICOLON] = ";",
    [KEY_APOSTROPHE] = "'",    [KEY_LEFT_BRACKET] = "[",
    [KEY_RIGHT_BRACKET] = "]", [KEY_BACKSLASH] = "\\",
    [KEY_GRAVE] = "`",
};

struct preferences preferences_default(void)
{
    return (struct preferences){.bindings =
                                    {
#define HOTKEY(name, word, key, modifiers) {key, modifiers},
#include "game/ui/hotkeys.def"
#undef HOTKEY
                                    },
                                .interface_scale = 100,
                                .scroll_speed = 100,
                                .edge_scrolling = true};
}

enum hotkey preferences_hotkey(const struct preferences *preferences, enum key key, uint32_t modifiers)
{
    enum hotkey found = HOTKEY_COUNT;
    for (enum hotkey hotkey = 0; hotkey < HOTKEY_COUNT && key != KEY_NONE; hotkey++) {
        struct binding binding = preferences->bindings[hotkey];
        if (binding.key == key && binding.modifiers == modifiers)
            return hotkey;
        if (binding.key == key && (binding.modifiers | (uint32_t)MODIFIER_SHIFT) == modifiers)
            found = hotkey;
    }
    return found;
}

struct binding_name binding_name(struct binding binding, const struct key_caps *caps)
{
    struct binding_name name = {""};
    int key = binding.key;
    char own[16] = "";
    if (key == KEY_NONE)
        return name;
    if (caps && caps->text[key][0])
        snprintf(own, sizeof own, "%s", caps->text[key]);
    else if (key <= KEY_Z)
        own[0] = (char)(key <= KEY_9 ? '0' + key - KEY_0 : 'A' + key - KEY_A);
    else if (key <= KEY_F12)
        snprintf(own, sizeof own, "F%d", key - KEY_F1 + 1);
    else
        snprintf(own, sizeof own, "%s", key_names[key]);
    snprintf(name.text, sizeof name.text, "%s%s%s%s", binding.modifiers & MODIFIER_CONTROL ? "Ctrl+" : "",
             binding.modifiers & MODIFIER_ALT ? "Alt+" : "", binding.modifiers & MODIFIER_SHIFT ? "Shift+" : "", own);
    return name;
}

static uint8_t modifier_named(const char *name, size_t length)
{
    char word[8];
    snprintf(word, sizeof word, "%.*s", (int)min_u32((uint32_t)length, sizeof word), name);
    return data_same(word, "Ctrl")    ? MODIFIER_CONTROL
           : data_same(word, "Alt")   ? MODIFIER_ALT
           : data_same(word, "Shift") ? MODIFIER_SHIFT
                                      : 0;
}

bool binding_parse(const char *name, struct binding *binding)
{
    uint8_t modifiers = 0;
    for (const char *plus; (plus = strchr(name, '+')); name = plus + 1) {
        uint8_t modifier = modifier_named(name, (size_t)(plus - name));
        if (!modifier)
            return false;
        modifiers |= modifier;
    }
    for (uint8_t key = modifiers ? KEY_0 : KEY_NONE; key < KEY_COUNT; key++)
        if (data_same(name, binding_name((struct binding){key, 0}, NULL).text)) {
            *binding = (struct binding){key, modifiers};
            return true;
        }
    return false;
}
