// Reading a block into a struct, by a table of its fields.
#include <assert.h>
#include <string.h>

#include "engine/script/schema.h"

enum { MAX_FIELDS = 512 };

static bool store(void *out, size_t size, int64_t value)
{
    assert(size == 1 || size == 2 || size == 4 || size == 8);
    union {
        uint8_t one;
        uint16_t two;
        uint32_t four;
        int64_t eight;
    } narrowed = {.eight = value};
    if (size == 1)
        narrowed.one = (uint8_t)value;
    else if (size == 2)
        narrowed.two = (uint16_t)value;
    else if (size == 4)
        narrowed.four = (uint32_t)value;
    memcpy(out, &narrowed, size);
    return true;
}

static bool read_number(struct data_reader *reader, const struct data_node *node, const struct data_field *field,
                        size_t size, void *out)
{
    int64_t scale = field->type == DATA_INT ? 1 : field->type == DATA_SCALED ? field->scale : FIXED_ONE;
    int64_t widest = INT64_MAX >> (64 - 8 * size), value = 0;
    int64_t min = field->min || field->max ? field->min : -widest;
    int64_t max = field->max || field->min < 0 ? field->max : widest;
    return data_read_scaled(reader, node, scale, min, max, &value) && store(out, size, value);
}

static bool read_flags(struct data_reader *reader, const struct data_node *node, const struct data_field *field,
                       size_t size, void *out)
{
    uint64_t flags = 0;
    bool good = true, is_list = node->kind == DATA_BLOCK;
    for (const struct data_node *item = is_list ? node->first : node; item; item = is_list ? item->next : NULL) {
        int32_t index = 0;
        if (is_list && item->relation != DATA_BARE)
            good = data_error(reader, item, "'%s' needs a list of names, with no keys", field->key);
        else
            good &= data_read_enum(reader, item, field->key, field->names, &index);
        flags |= 1ULL << index;
    }
    return good && store(out, size, (int64_t)flags);
}

static bool read_text(struct data_reader *reader, const struct data_node *node, size_t size, char *out)
{
    const char *text = "";
    if (!data_read_string(reader, node, &text))
        return false;
    size_t length = strlen(text);
    if (length >= size)
        return data_value_error(reader, node, "'%s' is %zu bytes long; the limit is %zu", node->key, length, size - 1);
    memset(out, 0, size);
    memcpy(out, text, length + 1);
    return true;
}

static bool read_one(struct data_reader *reader, const struct data_node *node, const struct data_field *field,
                     size_t size, void *out)
{
    int32_t index = 0;
    switch (field->type) {
    case DATA_INT:
    case DATA_FIXED:
    case DATA_PERCENT:
    case DATA_SCALED:
        return read_number(reader, node, field, size, out);
    case DATA_BOOL:
        return data_read_bool(reader, node, out);
    case DATA_ENUM:
        return data_read_enum(reader, node, field->key, field->names, &index) && store(out, size, index);
    case DATA_FLAGS:
        return read_flags(reader, node, field, size, out);
    case DATA_STRING:
        return data_read_string(reader, node, out);
    case DATA_TEXT:
        return read_text(reader, node, size, out);
    case DATA_NODE:
        *(const struct data_node **)out = node;
        return true;
    case DATA_STRUCT:
        return data_read_struct(reader, node, field->fields, field->field_count, out);
    case DATA_SKIP:
        break;
    }
    return true;
}

static bool read_field(struct data_reader *reader, const struct data_node *node, const struct data_field *field,
                       char *out)
{
    if (field->count == 0)
        return read_one(reader, node, field, field->size, out);
    if (!data_read_list(reader, node, field->count))
        return false;
    bool good = true;
    size_t size = field->size / field->count;
    DATA_EACH(item, node) {
        // Messages name the list's key.
        struct data_node named = *item;
        named.key = node->key;
        good &= read_one(reader, field->type == DATA_NODE ? item : &named, field, size, out);
        out += size;
    }
    return good;
}

// A key that is there but misspelt has been reported already.
static bool is_misspelt_in(const struct data_node *block, struct data_names names, const char *key)
{
    DATA_EACH(item, block)
        if (data_names_find(names, item->key) < 0 && data_names_nearest(names, item->key) == key)
            return true;
    return false;
}

bool data_read_struct(struct data_reader *reader, const struct data_node *block, const struct data_field *fields,
                      size_t field_count, void *out)
{
    assert(field_count <= MAX_FIELDS);
    if (!data_read_block(reader, block))
        return false;
    struct data_names names = DATA_NAMES_IN(fields, field_count, key);
    bool seen[MAX_FIELDS] = {false};
    bool good = true;
    DATA_EACH(item, block) {
        int32_t index = data_read_key(reader, item, names);
        if (index < 0) {
            good = false;
            continue;
        }
        const struct data_field *field = &fields[index];
        if (seen[index] && field->type != DATA_SKIP)
            data_warning(reader, item, "'%s' is given twice; the later one counts", field->key);
        seen[index] = true;
        if (field->type != DATA_SKIP)
            good &= read_field(reader, item, field, (char *)out + field->offset);
    }
    for (size_t i = 0; i < field_count; i++)
        if (fields[i].required && !seen[i] &&
            (good || (reader->error_count < DATA_MAX_DIAGNOSTICS && !is_misspelt_in(block, names, fields[i].key))))
            good &= data_require(reader, block, fields[i].key) != NULL;
    return good;
}
