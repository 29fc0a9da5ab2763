// Writing tables.
#include <string.h>

#include "engine/core/integer.h"
#include "engine/core/prefetch.h"
#include "game/store/tables.h"

enum { HEADING_BYTES = 2 * (LONGEST_NAME + 1) + 16 }; // of a table or a column, at the most
enum { ROWS_AT_ONCE = 256, FIELDS_AT_ONCE = 32 };

uint8_t *writer_take(struct table_writer *writer, size_t size)
{
    writer->is_full |= size > writer->capacity - writer->size;
    if (writer->is_full)
        return NULL;
    uint8_t *taken = writer->bytes + writer->size;
    writer->size += size;
    if (writer->table)
        little_write(writer->bytes + writer->table, writer->size - writer->table - 4, 4);
    if (writer->column)
        little_write(writer->bytes + writer->column, writer->size - writer->column - 4, 4);
    return taken;
}

void write_bytes(struct table_writer *writer, const void *bytes, size_t size)
{
    uint8_t *out = writer_take(writer, size);
    if (out && size)
        memcpy(out, bytes, size);
}

void write_number(struct table_writer *writer, uint64_t value, uint32_t type)
{
    uint8_t *out = writer_take(writer, FYRD_FIELD_SIZE(type));
    if (out)
        little_write(out, value, FYRD_FIELD_SIZE(type));
}

// Returns where it is. It counts all that is written until the next such.
static size_t open_size(struct table_writer *writer)
{
    size_t at = writer->size;
    write_number(writer, 0, FYRD_U32);
    return at;
}

void write_table(struct table_writer *writer, const char *prefix, const char *name, uint32_t number, uint32_t rows)
{
    writer->table = writer->column = 0;
    write_bytes(writer, prefix, strlen(prefix));
    write_bytes(writer, name, strlen(name) + 1);
    write_number(writer, number, FYRD_U32);
    write_number(writer, rows, FYRD_U32);
    writer->table = open_size(writer);
}

void write_column(struct table_writer *writer, const char *name, const char *unit, uint32_t type, uint32_t count)
{
    writer->column = 0;
    write_bytes(writer, name, strlen(name) + 1);
    write_bytes(writer, unit ? unit : "", unit ? strlen(unit) + 1 : 1);
    write_number(writer, type, FYRD_U8);
    write_number(writer, count, FYRD_U32);
    writer->column = open_size(writer);
}

void write_text(struct table_writer *writer, const void *text, size_t size)
{
    write_number(writer, size, FYRD_U32);
    write_bytes(writer, text, size);
    write_number(writer, 0, FYRD_U8);
}

void write_string(struct table_writer *writer, const char *text)
{
    write_text(writer, text, text ? strlen(text) : 0);
}

static inline void gather(uint8_t *out, struct row_places rows, size_t offset, size_t size)
{
    for (uint32_t row = 0; row < rows.count; row++)
        memcpy(out + row * size, rows_at(&rows, row) + offset, size);
}

// The usual sizes are spelled out, so that each copy is one move.
static void gather_field(uint8_t *out, const struct row_places *rows, size_t offset, size_t size)
{
    if (!rows->each && rows->stride == size)
        memcpy(out, rows->first, rows->count * size);
    else if (size == 1)
        gather(out, *rows, offset, 1);
    else if (size == 2)
        gather(out, *rows, offset, 2);
    else if (size == 4)
        gather(out, *rows, offset, 4);
    else if (size == 8)
        gather(out, *rows, offset, 8);
    else
        gather(out, *rows, offset, size);
}

static void make_little_endian(uint8_t *values, size_t size, uint32_t width)
{
    for (size_t at = 0; __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__ && at < size; at += width) {
        for (uint32_t low = 0, high = width - 1; low < high; low++, high--) {
            uint8_t byte = values[at + low];
            values[at + low] = values[at + high];
            values[at + high] = byte;
        }
    }
}

static size_t size_of(const fyrd_field *field)
{
    return (size_t)max_u32(field->count, 1) * FYRD_FIELD_SIZE(field->type);
}

// Rows may be scattered, so each is visited for all its fields while it is in the cache.
static void gather_fields(uint8_t *const *columns, const fyrd_field *fields, uint32_t field_count,
                          const struct row_places *rows)
{
    for (uint32_t first = 0; first < rows->count; first += ROWS_AT_ONCE) {
        const struct row_places some = {.first = rows_at(rows, first),
                                        .each = rows->each ? rows->each + first : NULL,
                                        .stride = rows->stride,
                                        .count = min_u32(rows->count - first, ROWS_AT_ONCE)};
        uint32_t next = first + some.count, next_count = rows->each ? min_u32(rows->count - next, ROWS_AT_ONCE) : 0;
        for (uint32_t i = 0; i < field_count; i++) {
            // A share of the next rows is fetched beside each field of these.
            for (uint32_t row = next_count * i / field_count; row < next_count * (i + 1) / field_count; row++) {
                prefetch(rows_at(rows, next + row));
                prefetch(rows_at(rows, next + row) + fields[field_count - 1].offset);
            }
            size_t size = size_of(&fields[i]);
            gather_field(columns[i] + first * size, &some, fields[i].offset, size);
            make_little_endian(columns[i] + first * size, size * some.count, FYRD_FIELD_SIZE(fields[i].type));
        }
    }
}

void write_fields(struct table_writer *writer, const fyrd_field *fields, uint32_t field_count,
                  const struct row_places *rows)
{
    for (uint32_t first = 0; first < field_count; first += FIELDS_AT_ONCE) {
        uint8_t *columns[FIELDS_AT_ONCE];
        uint32_t count = min_u32(field_count - first, FIELDS_AT_ONCE);
        for (uint32_t i = 0; i < count; i++) {
            const fyrd_field *field = &fields[first + i];
            write_column(writer, field->name, field->unit, field->type, max_u32(field->count, 1));
            columns[i] = writer_take(writer, size_of(field) * rows->count);
        }
        if (!writer->is_full && (rows->first || rows->each))
            gather_fields(columns, fields + first, count, rows);
    }
}

void write_block(struct table_writer *writer, const struct block *block)
{
    struct row_places rows = {
        .first = block->rows, .stride = block->stride, .count = block->used ? *block->used : block->count};
    write_table(writer, "", block->name, block->number, rows.count);
    write_fields(writer, block->fields, block->field_count, &rows);
}

size_t fields_bound(const fyrd_field *fields, uint32_t field_count, size_t rows)
{
    size_t bound = HEADING_BYTES;
    for (uint32_t i = 0; i < field_count; i++)
        bound += HEADING_BYTES + rows * size_of(&fields[i]);
    return bound;
}
