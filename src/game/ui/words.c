// Loading text.txt, and making lines from it.
#include "game/ui/words.h"

#include <stdio.h>
#include <string.h>

#include "engine/script/schema.h"
#include "game/sim/rules.h"

static const struct data_field fields[] = {
#define WORD(name, word_key) {DATA_KEYED(#word_key, struct words, text[WORD_##name]), DATA_STRING, .required = true},
#include "game/ui/words.def"
#undef WORD
// Nothing shows these now, but translations may have them.
#define RETIRED(word_key)                                                                                              \
    {                                                                                                                  \
        .key = #word_key, .type = DATA_SKIP                                                                            \
    }
    RETIRED(damage),
    RETIRED(armour),
    RETIRED(range),
    RETIRED(speed),
    RETIRED(taking_losses),
    RETIRED(another_battle),
    RETIRED(greater_battle),
    RETIRED(for_these),
    RETIRED(result_line),
    RETIRED(column_left),
    RETIRED(column_kills),
    RETIRED(column_losses),
    RETIRED(column_conversions),
    RETIRED(decision_ready),
    RETIRED(help_all),
    RETIRED(help_pace),
    RETIRED(help_research),
};

void words_read(struct words *words, struct data_reader *reader, const struct data_sources *sources)
{
    uint32_t earlier = reader->error_count;
    const struct data_node *entries = data_load(reader, sources, "text.txt");
    if (reader->error_count == earlier)
        data_read_struct(reader, entries, fields, COUNT_OF(fields), words);
}

static size_t append(struct phrase *phrase, size_t used, const char *text, size_t length)
{
    size_t room = sizeof phrase->text - 1 - used;
    if (length > room)
        for (length = room; length && ((unsigned char)text[length] & 0xC0) == 0x80;)
            length--;
    memcpy(phrase->text + used, text, length);
    phrase->text[used + length] = '\0';
    return used + length;
}

struct phrase words_plain(const char *text)
{
    struct phrase phrase;
    size_t length = append(&phrase, 0, text, strnlen(text, sizeof phrase.text));
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)phrase.text[i] < ' ')
            phrase.text[i] = ' ';
    return phrase;
}

struct phrase words_fill(const char *pattern, const char *first, const char *second)
{
    struct phrase phrase = {""};
    for (size_t used = 0; *pattern;) {
        if (pattern[0] == '$' && (pattern[1] == '1' || pattern[1] == '2')) {
            const char *value = pattern[1] == '1' ? first : second;
            used = value ? append(&phrase, used, value, strlen(value)) : used;
            pattern += 2;
        } else {
            size_t length = 1 + strcspn(pattern + 1, "$");
            used = append(&phrase, used, pattern, length);
            pattern += length;
        }
    }
    return phrase;
}

// The one that `text` opens with, in brackets; or HOTKEY_COUNT.
static enum hotkey hotkey_at(const char *text)
{
    for (enum hotkey hotkey = 0; hotkey < HOTKEY_COUNT && *text == '['; hotkey++) {
        size_t length = strlen(hotkey_words[hotkey]);
        if (strncmp(text + 1, hotkey_words[hotkey], length) == 0 && text[1 + length] == ']')
            return hotkey;
    }
    return HOTKEY_COUNT;
}

struct phrase words_with_keys(const struct words *words, const char *text, const struct preferences *preferences,
                              const struct key_caps *caps)
{
    struct phrase phrase = {""};
    for (size_t used = 0, length; *text; text += length) {
        enum hotkey hotkey = hotkey_at(text);
        if (hotkey != HOTKEY_COUNT && preferences->bindings[hotkey].key != KEY_NONE) {
            struct binding_name key = binding_label(preferences->bindings[hotkey], caps, words);
            used = append(&phrase, used, key.text, strlen(key.text));
            length = strlen(hotkey_words[hotkey]) + 2;
        } else {
            length = 1 + strcspn(text + 1, "[");
            used = append(&phrase, used, text, length);
        }
    }
    return words_plain(phrase.text);
}

struct phrase words_count(const struct words *words, uint32_t count)
{
    const char *separator = words->text[WORD_THOUSANDS];
    struct phrase phrase = {""};
    char digits[12];
    size_t used = 0;
    for (int i = 0, length = snprintf(digits, sizeof digits, "%u", count); i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            used = append(&phrase, used, separator, strlen(separator));
        used = append(&phrase, used, &digits[i], 1);
    }
    return phrase;
}

struct phrase words_tenths(uint32_t tenths)
{
    struct phrase phrase;
    if (tenths % 10)
        snprintf(phrase.text, sizeof phrase.text, "%u.%u", tenths / 10, tenths % 10);
    else
        snprintf(phrase.text, sizeof phrase.text, "%u", tenths / 10);
    return phrase;
}

struct phrase words_clock(uint32_t ticks)
{
    uint32_t seconds = (uint32_t)((uint64_t)ticks * TICK_MICROSECONDS / 1000000);
    struct phrase phrase;
    if (seconds >= 3600)
        snprintf(phrase.text, sizeof phrase.text, "%u:%02u:%02u", seconds / 3600, seconds / 60 % 60, seconds % 60);
    else
        snprintf(phrase.text, sizeof phrase.text, "%u:%02u", seconds / 60, seconds % 60);
    return phrase;
}
