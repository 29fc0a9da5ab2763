// A reader's files, and looking things up in their trees.
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "engine/core/files.h"
#include "engine/core/integer.h"
#include "engine/script/data_file.h"
#include "engine/script/names.h"

char *data_copy(struct data_reader *reader, const char *text, size_t length)
{
    char *copy = FYRD_RESERVE(reader->arena, char, length + 1);
    if (!copy) {
        data_out_of_memory(reader);
        return NULL;
    }
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

static bool make_room_for_file(struct data_reader *reader)
{
    if (reader->file_count < reader->file_capacity)
        return true;
    uint32_t capacity = max_u32(reader->file_capacity * 2, 8);
    struct data_file **files = FYRD_RESERVE(reader->arena, struct data_file *, capacity);
    if (!files)
        return false;
    for (uint32_t i = 0; i < reader->file_count; i++)
        files[i] = reader->files[i];
    reader->files = files;
    reader->file_capacity = capacity;
    return true;
}

struct data_file *data_add_file(struct data_reader *reader, const char *path)
{
    if (reader->file_count == DATA_MAX_FILES) {
        data_report(reader, NULL, 0, FYRD_ERROR_LIMIT, "%s: more than %d files", path, DATA_MAX_FILES);
        return NULL;
    }
    struct data_file *file = FYRD_PUSH(reader->arena, struct data_file, 1);
    if (!file || !make_room_for_file(reader) || !(file->path = data_copy(reader, path, strlen(path)))) {
        data_out_of_memory(reader);
        return NULL;
    }
    reader->files[reader->file_count++] = file;
    return file;
}

static bool within_limit(struct data_reader *reader, struct data_file *file, uint64_t size)
{
    if (size > DATA_MAX_BYTES)
        data_report(reader, file, DATA_WHOLE_FILE, FYRD_ERROR_LIMIT, "the file is larger than the limit of %d MiB",
                    DATA_MAX_BYTES >> 20);
    return size <= DATA_MAX_BYTES;
}

static char *report_unreadable(struct data_reader *reader, struct data_file *file)
{
    data_report(reader, file, DATA_WHOLE_FILE, FYRD_ERROR_SYSTEM, "cannot read the file: %s", strerror(errno));
    return NULL;
}

static char *read_bytes(struct data_reader *reader, struct data_file *file, const char *path, FILE *stream,
                        size_t *size)
{
    // A pipe does not say how long it is. One byte more than the limit shows that it is too long.
    struct file_facts facts = {0};
    bool sized = file_examine(path, &facts) || path_is_folder(path);
    if (!within_limit(reader, file, facts.size))
        return NULL;
    size_t capacity = (sized ? (size_t)facts.size : DATA_MAX_BYTES) + 1;
    char *bytes = FYRD_RESERVE(reader->arena, char, capacity + DATA_PADDING);
    if (!bytes) {
        data_out_of_memory(reader);
        return NULL;
    }
    *size = fread(bytes, 1, capacity, stream);
    if (ferror(stream))
        return report_unreadable(reader, file);
    return within_limit(reader, file, *size) ? bytes : NULL;
}

const struct data_node *data_parse_file_as(struct data_reader *reader, const char *path, const char *name)
{
    struct data_file *file = data_add_file(reader, name);
    if (!file)
        return &data_empty_block;
    size_t size = 0;
    FILE *stream = fopen(path, "rb");
    char *bytes = stream ? read_bytes(reader, file, path, stream, &size) : report_unreadable(reader, file);
    if (stream)
        fclose(stream);
    return bytes && data_decode(reader, file, bytes, size) ? data_parse_text(reader) : &data_empty_block;
}

const struct data_node *data_parse_file(struct data_reader *reader, const char *path)
{
    return data_parse_file_as(reader, path, path);
}

const struct data_node *data_parse(struct data_reader *reader, const char *name, const void *bytes, size_t size)
{
    struct data_file *file = data_add_file(reader, name);
    if (!file || !within_limit(reader, file, size))
        return &data_empty_block;
    char *copy = FYRD_RESERVE(reader->arena, char, size + DATA_PADDING);
    if (!copy)
        data_out_of_memory(reader);
    else if (size)
        memcpy(copy, bytes, size);
    return copy && data_decode(reader, file, copy, size) ? data_parse_text(reader) : &data_empty_block;
}

bool data_same(const char *a, const char *b)
{
    for (; name_lower(*a) == name_lower(*b); a++, b++)
        if (!*a)
            return true;
    return false;
}

bool data_key_is(const struct data_node *node, const char *key)
{
    return data_same(node->key, key);
}

const struct data_node *data_find(const struct data_node *block, const char *key)
{
    const struct data_node *found = NULL;
    DATA_EACH(item, block)
        if (data_key_is(item, key))
            found = item;
    return found;
}

uint32_t data_count(const struct data_node *block, const char *key)
{
    uint32_t count = 0;
    DATA_EACH(item, block)
        count += !key || data_key_is(item, key);
    return count;
}
