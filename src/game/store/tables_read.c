// Finding the way through tables that may have been forged.
#include <string.h>

#include "game/store/tables.h"

static bool take(struct bytes *bytes, size_t size, struct bytes *taken)
{
    if (size > bytes->size)
        return false;
    *taken = (struct bytes){bytes->at, size};
    *bytes = (struct bytes){bytes->at + size, bytes->size - size};
    return true;
}

static bool take_number(struct bytes *bytes, uint32_t width, uint32_t *number)
{
    struct bytes taken;
    if (!bytes->size || !take(bytes, width, &taken))
        return false;
    *number = (uint32_t)little_read(taken.at, width);
    return true;
}

static bool take_sized(struct bytes *bytes, struct bytes *taken)
{
    uint32_t size;
    return take_number(bytes, 4, &size) && take(bytes, size, taken);
}

static bool take_name(struct bytes *bytes, const char **name)
{
    const uint8_t *end = bytes->size ? memchr(bytes->at, 0, bytes->size) : NULL;
    struct bytes taken;
    *name = (const char *)bytes->at;
    return end && end - bytes->at <= LONGEST_NAME && take(bytes, (size_t)(end - bytes->at) + 1, &taken);
}

bool table_next(struct bytes *tables, struct stored_table *table)
{
    return take_name(tables, &table->name) && take_number(tables, 4, &table->number) &&
           take_number(tables, 4, &table->rows) && take_sized(tables, &table->columns);
}

bool column_next(struct bytes *columns, struct stored_column *column)
{
    return take_name(columns, &column->name) && take_name(columns, &column->unit) &&
           take_number(columns, 1, &column->type) && take_number(columns, 4, &column->count) &&
           take_sized(columns, &column->values);
}

static bool take_text(struct bytes *values, struct bytes *text)
{
    uint32_t end;
    return take_sized(values, text) && take_number(values, 1, &end) && end == 0;
}

struct bytes text_next(struct bytes *values)
{
    struct bytes text;
    return take_text(values, &text) ? text : (struct bytes){(const uint8_t *)"", 0};
}

static bool is_column_sound(struct stored_column column, uint32_t rows)
{
    switch (column.type) {
    case FYRD_U8:
    case FYRD_U16:
    case FYRD_U32:
    case FYRD_U64:
    case FYRD_I8:
    case FYRD_I16:
    case FYRD_I32:
    case FYRD_I64:
    case FYRD_BOOL:
    case FYRD_ENTITY:
        return column.count - 1 < FYRD_MAX_COMPONENT_SIZE &&
               (uint64_t)rows * column.count * FYRD_FIELD_SIZE(column.type) == column.values.size;
    case TYPE_TEXT:
        for (struct bytes text; rows > 0; rows--)
            if (!take_text(&column.values, &text))
                return false;
        return column.count == 1 && column.values.size == 0;
    default:
        return false;
    }
}

bool tables_are_sound(struct bytes tables)
{
    struct stored_table table;
    for (uint32_t count = 0; tables.size; count++) {
        if (count == MOST_STORED_TABLES || !table_next(&tables, &table))
            return false;
        struct stored_column column;
        for (uint32_t columns = 0; table.columns.size; columns++)
            if (columns == MOST_STORED_COLUMNS || !column_next(&table.columns, &column) ||
                !is_column_sound(column, table.rows))
                return false;
    }
    return true;
}

bool table_find(struct bytes tables, const char *prefix, const char *name, uint32_t number, struct stored_table *table)
{
    size_t length = strlen(prefix);
    while (table_next(&tables, table))
        if (table->number == number && strncmp(table->name, prefix, length) == 0 &&
            strcmp(table->name + length, name) == 0)
            return true;
    *table = (struct stored_table){.name = name};
    return false;
}

bool column_find(const struct stored_table *table, const char *name, struct stored_column *column)
{
    for (struct bytes columns = table->columns; column_next(&columns, column);)
        if (strcmp(column->name, name) == 0)
            return true;
    return false;
}

int64_t table_number(const struct stored_table *table, const char *name, int64_t fallback)
{
    struct stored_column column;
    bool found = table->rows && column_find(table, name, &column) && column.type != TYPE_TEXT;
    return found ? column_value(&column, 0) : fallback;
}

bool table_texts(const struct stored_table *table, const char *name, struct bytes *values)
{
    struct stored_column column;
    bool found = column_find(table, name, &column) && column.type == TYPE_TEXT;
    *values = found ? column.values : (struct bytes){0};
    return found;
}
