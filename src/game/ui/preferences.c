// The default keys, and the names of keys.
#include "game/ui/preferences.h"

#include <stdio.h>
#include <string.h>

#include "engine/core/integer.h"
#include "game/ui/words.h"

const char *const hotkey_words[HOTKEY_COUNT] = {
#define HOTKEY(name, word, key, modifiers) #word,
#include "game/ui/hotkeys.def"
#undef HOTKEY
};

// The name is the settings file's. A word of 0 means that the key bears the name itself.
static const struct {
    const char *name;
    enum word word;
} keys[KEY_COUNT] = {
    [KEY_LEFT] = {"Left", WORD_KEY_LEFT},
    [KEY_RIGHT] = {"Right", WORD_KEY_RIGHT},
    [KEY_UP] = {"Up", WORD_KEY_UP},
    [KEY_DOWN] = {"Down", WORD_KEY_DOWN},
    [KEY_PAGE_UP] = {"PageUp", WORD_KEY_PAGE_UP},
    [KEY_PAGE_DOWN] = {"PageDown", WORD_KEY_PAGE_DOWN},
    [KEY_ESCAPE] = {"Esc", WORD_KEY_ESCAPE},
    [KEY_ENTER] = {"Enter", WORD_KEY_ENTER},
    [KEY_SPACE] = {"Space", WORD_KEY_SPACE},
    [KEY_TAB] = {"Tab", WORD_KEY_TAB},
    [KEY_PAUSE] = {"Pause", WORD_KEY_PAUSE},
    [KEY_BACKSPACE] = {"Backspace", WORD_KEY_BACKSPACE},
    [KEY_DELETE] = {"Del", WORD_KEY_DELETE},
    [KEY_INSERT] = {"Ins", WORD_KEY_INSERT},
    [KEY_HOME] = {"Home", WORD_KEY_HOME},
    [KEY_END] = {"End", WORD_KEY_END},
    [KEY_PLUS] = {.name = "="},
    [KEY_MINUS] = {.name = "-"},
    [KEY_COMMA] = {.name = ","},
    [KEY_PERIOD] = {.name = "."},
    [KEY_SLASH] = {.name = "/"},
    [KEY_SEMICOLON] = {.name = ";"},
    [KEY_APOSTROPHE] = {.name = "'"},
    [KEY_LEFT_BRACKET] = {.name = "["},
    [KEY_RIGHT_BRACKET] = {.name = "]"},
    [KEY_BACKSLASH] = {.name = "\\"},
    [KEY_GRAVE] = {.name = "`"},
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

static const char *translated(const struct words *words, enum word word, const char *name)
{
    return words && word ? words->text[word] : name;
}

struct binding_name binding_label(struct binding binding, const struct key_caps *caps, const struct words *words)
{
    struct binding_name name = {""};
    int key = binding.key;
    char own[16] = "";
    const char *label = own;
    if (key == KEY_NONE)
        return name;
    if (caps && caps->text[key][0])
        label = caps->text[key];
    else if (key <= KEY_Z)
        own[0] = (char)(key <= KEY_9 ? '0' + key - KEY_0 : 'A' + key - KEY_A);
    else if (key <= KEY_F12)
        snprintf(own, sizeof own, "F%d", key - KEY_F1 + 1);
    else
        label = translated(words, keys[key].word, keys[key].name);
    snprintf(name.text, sizeof name.text, "%s%s%s%s",
             binding.modifiers & MODIFIER_CONTROL ? translated(words, WORD_KEY_CONTROL, "Ctrl+") : "",
             binding.modifiers & MODIFIER_ALT ? translated(words, WORD_KEY_ALT, "Alt+") : "",
             binding.modifiers & MODIFIER_SHIFT ? translated(words, WORD_KEY_SHIFT, "Shift+") : "", label);
    return name;
}

struct binding_name binding_name(struct binding binding, const struct key_caps *caps)
{
    return binding_label(binding, caps, NULL);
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
    for (uint8_t key = modifiers ? KEY_0 : KEY_NONE; key < (uint8_t)KEY_COUNT; key++)
        if (data_same(name, binding_name((struct binding){key, 0}, NULL).text)) {
            *binding = (struct binding){key, modifiers};
            return true;
        }
    return false;
}
