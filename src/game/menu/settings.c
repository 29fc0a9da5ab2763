// Reading and writing the settings file.
#include "game/menu/settings.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/script/schema.h"

#define PREFERENCE(member) DATA_KEYED(#member, struct settings, preferences.member)
#define VOLUME(key, volume) DATA_KEYED(key, struct settings, volumes[volume]), DATA_INT, .max = 100

static const struct data_field fields[] = {
    {DATA_MEMBER(struct settings, name), DATA_TEXT},
    {DATA_MEMBER(struct settings, fullscreen), DATA_BOOL},
    {PREFERENCE(interface_scale), DATA_INT, .min = LEAST_INTERFACE_SCALE, .max = MOST_INTERFACE_SCALE},
    {PREFERENCE(colour_blind), DATA_BOOL},
    {PREFERENCE(scroll_speed), DATA_INT, .min = LEAST_SCROLL_SPEED, .max = MOST_SCROLL_SPEED},
    {PREFERENCE(edge_scrolling), DATA_BOOL},
    {VOLUME("volume", VOLUME_MASTER)},
    {VOLUME("effects_volume", VOLUME_EFFECTS)},
    {VOLUME("alerts_volume", VOLUME_ALERTS)},
    {VOLUME("ambience_volume", VOLUME_AMBIENCE)},
    {DATA_MEMBER(struct settings, autosave_minutes), DATA_INT, .max = MOST_AUTOSAVE_MINUTES},
    {.key = "keys", .type = DATA_SKIP},
};

struct settings settings_default(void)
{
    return (struct settings){.volumes = {80, 100, 100, 100},
                             .autosave_minutes = 5,
                             .fullscreen = true,
                             .preferences = preferences_default()};
}

bool settings_equal(const struct settings *a, const struct settings *b)
{
    for (const struct data_field *field = fields; field->type != DATA_SKIP; field++) {
        const char *first = (const char *)a + field->offset, *second = (const char *)b + field->offset;
        if (field->type == DATA_TEXT ? strcmp(first, second) != 0 : memcmp(first, second, field->size) != 0)
            return false;
    }
    return memcmp(a->preferences.bindings, b->preferences.bindings, sizeof a->preferences.bindings) == 0;
}

bool settings_may_bind(struct binding binding)
{
    int key = binding.key;
    return key != KEY_ESCAPE && !(key >= KEY_0 && key <= KEY_9) &&
           !(key == KEY_FUNCTION(3) || key == KEY_FUNCTION(4)) && key != KEY_ENTER;
}

static enum hotkey holder_of(const struct settings *settings, struct binding binding)
{
    for (enum hotkey hotkey = 0; hotkey < HOTKEY_COUNT && binding.key != KEY_NONE; hotkey++)
        if (memcmp(&settings->preferences.bindings[hotkey], &binding, sizeof binding) == 0)
            return hotkey;
    return HOTKEY_COUNT;
}

enum hotkey settings_bind(struct settings *settings, enum hotkey hotkey, struct binding binding)
{
    struct binding *bindings = settings->preferences.bindings;
    enum hotkey holder = holder_of(settings, binding);
    if (holder != HOTKEY_COUNT)
        bindings[holder] = bindings[hotkey];
    bindings[hotkey] = binding;
    return holder == hotkey ? HOTKEY_COUNT : holder;
}

// A default gives way to what the file says, as it must when a later release has a new hotkey.
static void read_binding(struct settings *settings, struct data_reader *reader, const struct data_node *item,
                         bool given[HOTKEY_COUNT])
{
    int32_t hotkey = data_read_key(reader, item, (struct data_names)DATA_NAMES(hotkey_words));
    const char *name;
    struct binding binding;
    if (hotkey < 0 || !data_read_string(reader, item, &name))
        return;
    if (!binding_parse(name, &binding) || !settings_may_bind(binding)) {
        data_value_error(
            reader, item,
            "'%.40s' is not a key that can be bound; write one such as \"Q\", \"F6\", \"Ctrl+Home\" or \"\"", name);
        return;
    }
    enum hotkey holder = holder_of(settings, binding);
    if (holder != HOTKEY_COUNT && holder != (enum hotkey)hotkey && given[holder])
        data_value_error(reader, item, "'%.40s' is already the key of '%s'; give one of them another", name,
                         hotkey_words[holder]);
    if (holder != HOTKEY_COUNT)
        settings->preferences.bindings[holder] = (struct binding){0};
    settings->preferences.bindings[hotkey] = binding;
    given[hotkey] = true;
}

bool settings_read(struct settings *settings, const char *path, fyrd_arena *scratch, fyrd_error *error)
{
    *settings = settings_default();
    if (path_is_absent(path))
        return true;
    struct settings read = *settings;
    struct data_reader reader = {.arena = scratch};
    const struct data_node *file = data_parse_file(&reader, path);
    data_read_struct(&reader, file, fields, COUNT_OF(fields), &read);
    bool given[HOTKEY_COUNT] = {0};
    DATA_EACH(entry, file) {
        if (!data_key_is(entry, "keys") || !data_read_block(&reader, entry))
            continue;
        DATA_EACH(item, entry) {
            read_binding(&read, &reader, item, given);
        }
    }
    if (!data_finish(&reader, error))
        return false;
    for (char *at = read.name; *at; at++)
        if ((unsigned char)*at < ' ' || *at == 0x7F)
            *at = ' ';
    *settings = read;
    return true;
}

// There is room for the longest that the fields and the hotkeys can be.
struct page {
    char text[2048 + 128 * HOTKEY_COUNT];
    size_t length;
};

__attribute__((format(printf, 2, 3))) static void put(struct page *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    page->length += (size_t)vsnprintf(page->text + page->length, sizeof page->text - page->length, format, arguments);
    va_end(arguments);
}

static void put_quoted(struct page *page, const char *text)
{
    put(page, "\"");
    for (; *text; text++)
        put(page, "%s%c", *text == '"' || *text == '\\' ? "\\" : "", *text);
    put(page, "\"\n");
}

bool settings_write(const struct settings *settings, const char *path, fyrd_error *error)
{
    struct page page = {.length = 0};
    put(&page, "# Fyrd's settings. The game writes this file afresh when one is changed in its menu.\n\n");
    for (const struct data_field *field = fields; field->type != DATA_SKIP; field++) {
        const void *value = (const char *)settings + field->offset;
        put(&page, "%s = ", field->key);
        if (field->type == DATA_TEXT)
            put_quoted(&page, value);
        else if (field->type == DATA_BOOL)
            put(&page, "%s\n", *(const bool *)value ? "yes" : "no");
        else
            put(&page, "%d\n", *(const int32_t *)value);
    }
    put(&page, "\n# By position, and named for what a US keyboard has there.\nkeys = {\n");
    for (enum hotkey hotkey = 0; hotkey < HOTKEY_COUNT; hotkey++) {
        put(&page, "    %s = ", hotkey_words[hotkey]);
        put_quoted(&page, binding_name(settings->preferences.bindings[hotkey], NULL).text);
    }
    put(&page, "}\n");
    return file_replace(path, page.text, page.length, error);
}
