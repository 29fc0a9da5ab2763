// The stored form of all state: named tables of named, typed columns. docs/stored-files.md gives the bytes.
#ifndef FYRD_GAME_STORE_TABLES_H
#define FYRD_GAME_STORE_TABLES_H

#include "game/sim/blocks.h"

enum { TYPE_TEXT = 0x50, MOST_STORED_TABLES = 4096, MOST_STORED_COLUMNS = 1024, LONGEST_NAME = 127 };

// Bytes that belong to someone else.
struct bytes {
    const uint8_t *at;
    size_t size;
};

static inline uint64_t little_read(const uint8_t *bytes, uint32_t width)
{
    uint64_t value = 0;
    for (uint32_t i = 0; i < width; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

static inline void little_write(uint8_t *bytes, uint64_t value, uint32_t width)
{
    for (uint32_t i = 0; i < width; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

// Rows in memory: evenly spaced, or if `each` is set, wherever it says.
struct row_places {
    void *first;
    void *const *each;
    uint32_t stride, count;
};

static inline char *rows_at(const struct row_places *rows, uint32_t row)
{
    return rows->each ? rows->each[row] : (char *)rows->first + (size_t)row * rows->stride;
}

// Writing ------------------------------------------------------------------------------------------------------------

// Once it is full it writes no more, so a caller need ask only at the end.
struct table_writer {
    uint8_t *bytes;
    size_t size, capacity;
    size_t table, column; // where the sizes of the open ones are
    bool is_full;
};

// Room for `size` more bytes, or NULL.
uint8_t *writer_take(struct table_writer *writer, size_t size);

// Each ends where the next begins. A table's name is `prefix` and then `name`.
void write_table(struct table_writer *writer, const char *prefix, const char *name, uint32_t number, uint32_t rows);
void write_column(struct table_writer *writer, const char *name, const char *unit, uint32_t type, uint32_t count);

void write_bytes(struct table_writer *writer, const void *bytes, size_t size);
void write_number(struct table_writer *writer, uint64_t value, uint32_t type);
void write_text(struct table_writer *writer, const void *text, size_t size);
void write_string(struct table_writer *writer, const char *text); // NULL is ""

// A column for each field. Rows that are nowhere only take their room.
void write_fields(struct table_writer *writer, const fyrd_field *fields, uint32_t field_count,
                  const struct row_places *rows);
void write_block(struct table_writer *writer, const struct block *block);

// The most bytes that write_fields, or write_block, can take.
size_t fields_bound(const fyrd_field *fields, uint32_t field_count, size_t rows);

// Reading ------------------------------------------------------------------------------------------------------------

// These point into the bytes that they were read from.
struct stored_table {
    const char *name;
    uint32_t number, rows;
    struct bytes columns;
};

struct stored_column {
    const char *name, *unit;
    uint32_t type, count;
    struct bytes values;
};

// Whether the bytes are whole tables, whose columns are as long as they say. The calls below are only for such bytes.
bool tables_are_sound(struct bytes tables);

// Each takes one off the front, or returns false at the end.
bool table_next(struct bytes *tables, struct stored_table *table);
bool column_next(struct bytes *columns, struct stored_column *column);
struct bytes text_next(struct bytes *values); // a NUL follows it

bool table_find(struct bytes tables, const char *prefix, const char *name, uint32_t number, struct stored_table *table);
bool column_find(const struct stored_table *table, const char *name, struct stored_column *column);

// Values are counted through all the rows. One of 64 unsigned bits keeps its bits.
static inline int64_t column_value(const struct stored_column *column, size_t position)
{
    uint32_t width = FYRD_FIELD_SIZE(column->type), spare = (64 - 8 * width) % 64;
    uint64_t value = little_read(column->values.at + position * width, width);
    bool is_signed = column->type >= FYRD_I8 && column->type <= FYRD_I64;
    return is_signed ? (int64_t)(value << spare) >> spare : (int64_t)value;
}

// The first value of a column, or `fallback` if the table has no such number.
int64_t table_number(const struct stored_table *table, const char *name, int64_t fallback);

// The values of a column of texts. False if the table has none of that name.
bool table_texts(const struct stored_table *table, const char *name, struct bytes *values);

#endif
