// Storing what script remembers, by name, and the messages that it has sent.
#include <string.h>
#include <xxhash.h>

#include "engine/core/radix.h"
#include "engine/core/random.h"
#include "engine/script/embed.h"
#include "game/store/local.h"

static const char *const kind_names[] = {[FYRD_SCRIPT_VARIABLE] = "variable",
                                         [FYRD_SCRIPT_FLAG] = "flag",
                                         [FYRD_SCRIPT_COOLDOWN] = "cooldown",
                                         [FYRD_SCRIPT_ALLOWED] = "allowed"};

enum { TEXT_KIND, TEXT_NAME, TEXT_SCOPE, TEXT_OTHER_SCOPE, TEXT_COUNT };

static const char *const text_columns[TEXT_COUNT] = {"kind", "name", "scope", "other_scope"};

static const fyrd_field value_fields[] = {
    FYRD_FIELD(fyrd_script_value, owner, FYRD_ENTITY, NULL),
    FYRD_FIELD(fyrd_script_value, other, FYRD_ENTITY, NULL),
    FYRD_FIELD(fyrd_script_value, number, FYRD_I64, NULL),
};

// On average. Names have no limit, but nor is a match ever full of values and of everything else at once.
enum { BYTES_A_VALUE = 256 };

static size_t bound_values(const struct store *store)
{
    return fields_bound(value_fields, COUNT_OF(value_fields), 0) * 4 +
           fyrd_script_value_usage(store->world->story->script).capacity * BYTES_A_VALUE;
}

// The script lists them in an order that depends on its past, and two states that are the same must look the same.
static uint64_t order_of(const fyrd_script_value *value)
{
    uint64_t order = XXH3_64bits_withSeed(value->name, strlen(value->name), value->kind);
    return random_mix(random_mix(order ^ value->owner) ^ value->other);
}

static void write_values(struct store *store, struct table_writer *writer)
{
    const fyrd_script *script = store->world->story->script;
    uint32_t count = (uint32_t)fyrd_script_value_usage(script).used, cursor = 0;
    fyrd_script_value *values = FYRD_RESERVE(store->scratch, fyrd_script_value, count);
    struct radix_item64 *items = FYRD_RESERVE(store->scratch, struct radix_item64, 2 * (size_t)count);
    void **sorted = FYRD_RESERVE(store->scratch, void *, count);
    for (uint32_t i = 0; i < count && fyrd_script_next_value(script, &cursor, &values[i]); i++)
        items[i] = (struct radix_item64){order_of(&values[i]), i};
    items = radix_sort64(items, items + count, count);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = &values[items[i].payload];
    write_table(writer, "", "script_values", 0, count);
    for (uint32_t column = 0; column < TEXT_COUNT; column++) {
        write_column(writer, text_columns[column], NULL, TYPE_TEXT, 1);
        for (uint32_t i = 0; i < count; i++) {
            const fyrd_script_value *value = sorted[i];
            const char *const texts[TEXT_COUNT] = {kind_names[value->kind], value->name, value->scope,
                                                   value->other_scope};
            write_string(writer, texts[column]);
        }
    }
    write_fields(writer, value_fields, COUNT_OF(value_fields), &(struct row_places){.each = sorted, .count = count});
}

static const char *next_name(struct bytes *column)
{
    struct bytes text = text_next(column);
    return text.size ? (const char *)text.at : NULL;
}

static bool load_values(struct store *store, struct loader *loader)
{
    fyrd_script *script = store->world->story->script;
    script_forget(script);
    uint32_t most = (uint32_t)fyrd_script_value_usage(script).capacity;
    struct block block = {.name = "script_values", BLOCK_ROWS_OF((fyrd_script_value *)NULL, most, value_fields)};
    if (!load_list(loader, &block, store->scratch))
        return false;
    struct stored_table table;
    struct bytes texts[TEXT_COUNT];
    loader_find(loader, block.name, 0, &table);
    for (uint32_t column = 0; column < TEXT_COUNT; column++)
        table_texts(&table, text_columns[column], &texts[column]);
    for (fyrd_script_value *value = block.rows; value < (fyrd_script_value *)block.rows + block.count; value++) {
        const char *kind = (const char *)text_next(&texts[TEXT_KIND]).at;
        while (value->kind < COUNT_OF(kind_names) && strcmp(kind_names[value->kind], kind) != 0)
            value->kind++;
        value->name = (const char *)text_next(&texts[TEXT_NAME]).at;
        value->scope = next_name(&texts[TEXT_SCOPE]);
        value->other_scope = next_name(&texts[TEXT_OTHER_SCOPE]);
        if ((value->kind == FYRD_SCRIPT_COOLDOWN && value->number < 0) || !fyrd_script_set_value(script, value))
            return loader_refuse(loader, "the script has no %.20s '%.60s', or not there", kind, value->name);
    }
    return true;
}

const struct keeper values_keeper = {bound_values, write_values, load_values};

// Messages -----------------------------------------------------------------------------------------------------------

static const fyrd_field message_fields[] = {
    FYRD_FIELD(struct message, tick, FYRD_U32, IN_TICK),
    FYRD_FIELD(struct message, area, FYRD_U32, OR_NONE("area")),
    FYRD_FIELD(struct message, seat, FYRD_U8, IN_SEAT),
    FYRD_FIELD(struct message, urgent, FYRD_BOOL, NULL),
};

static size_t bound_messages(const struct store *store)
{
    (void)store;
    return fields_bound(message_fields, COUNT_OF(message_fields), MESSAGE_LOG_LENGTH) +
           (size_t)MESSAGE_LOG_LENGTH * (MESSAGE_SIZE + 8);
}

// The log, as it lies.
static struct block messages_block(struct story *story)
{
    return (struct block){
        .name = "messages",
        BLOCK_ROWS_OF(story->messages, min_u32(story->message_count, MESSAGE_LOG_LENGTH), message_fields)};
}

static void write_messages(struct store *store, struct table_writer *writer)
{
    struct story *story = store->world->story;
    struct block block = messages_block(story);
    write_block(writer, &block);
    write_column(writer, "text", NULL, TYPE_TEXT, 1);
    for (uint32_t i = 0; i < block.count; i++) {
        char text[MESSAGE_SIZE];
        text_keep(text, sizeof text, story->messages[i].text);
        write_string(writer, text);
    }
}

static bool load_messages(struct store *store, struct loader *loader)
{
    struct story *story = store->world->story;
    struct block block = messages_block(story);
    struct stored_table table;
    struct bytes texts;
    loader_find(loader, block.name, 0, &table);
    table_texts(&table, "text", &texts);
    for (uint32_t i = 0; i < block.count; i++) {
        text_keep(store->messages[i], MESSAGE_SIZE, (const char *)text_next(&texts).at);
        story->messages[i].text = store->messages[i];
    }
    return load_block(loader, &block);
}

const struct keeper messages_keeper = {bound_messages, write_messages, load_messages};
