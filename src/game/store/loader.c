// The loader.
#include "game/store/loader.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "engine/core/error.h"

bool loader_refuse(struct loader *loader, const char *format, ...)
{
    char reason[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    if (!loader->has_failed)
        error_write(loader->error, FYRD_ERROR_INVALID, "it is damaged: %s", reason);
    loader->has_failed = true;
    return false;
}

// The next row of a kind about `name`, from `row` on; or NULL. `table` is NULL for the kinds that have none.
static const struct migration *find_migration(const struct migration *row, enum migration_kind kind, const char *table,
                                              const char *name)
{
    for (; row->kind != MIGRATION_END; row++)
        if (row->kind == kind && strcmp(row->name, name) == 0 && (!table || strcmp(row->table, table) == 0))
            return row;
    return NULL;
}

#define EACH_MIGRATION(row, loader, kind, table, name)                                                                 \
    for (const struct migration *(row) = (loader)->migrations; ((row) = find_migration(row, kind, table, name));       \
         (row)++)

bool loader_find(const struct loader *loader, const char *name, uint32_t number, struct stored_table *table)
{
    if (table_find(loader->tables, "", name, number, table))
        return true;
    EACH_MIGRATION(row, loader, MIGRATION_TABLE, NULL, name)
    {
        if (table_find(loader->tables, "", row->old_name, number, table))
            return true;
    }
    return false;
}

// Names --------------------------------------------------------------------------------------------------------------

enum { MOST_DROPPED_NAMES = 256 };

void write_names(struct table_writer *writer, const struct domains *domains)
{
    for (const struct domain *domain = domains->items; domain < domains->items + domains->count; domain++) {
        if (!domain->names)
            continue;
        write_table(writer, "names.", domain->unit, 0, domain->count);
        write_column(writer, "name", NULL, TYPE_TEXT, 1);
        for (uint32_t i = 0; i < domain->count; i++)
            write_string(writer, domain->names[i]);
    }
}

size_t names_bound(const struct domains *domains)
{
    size_t bound = 0;
    for (const struct domain *domain = domains->items; domain < domains->items + domains->count; domain++) {
        bound += 2 * fields_bound(NULL, 0, 0);
        for (uint32_t i = 0; domain->names && i < domain->count; i++)
            bound += 5 + (domain->names[i] ? strlen(domain->names[i]) : 0);
    }
    return bound;
}

static bool is_called(const struct loader *loader, const struct domain *domain, uint32_t value, const char *stored)
{
    const char *name = domain->names[value] ? domain->names[value] : "";
    EACH_MIGRATION(row, loader, MIGRATION_VALUE, domain->unit, name)
    {
        if (strcmp(row->old_name, stored) == 0)
            return true;
    }
    return strcmp(name, stored) == 0;
}

static int32_t present_number(const struct loader *loader, const struct domain *domain, uint32_t value,
                              const char *stored)
{
    if (value < domain->count && is_called(loader, domain, value, stored))
        return (int32_t)value;
    for (uint32_t other = 0; other < domain->count; other++)
        if (is_called(loader, domain, other, stored))
            return (int32_t)other;
    return -1;
}

static bool read_numbering(struct loader *loader, const struct domain *domain, struct numbering *numbering)
{
    struct stored_table table;
    struct bytes names;
    *numbering = (struct numbering){.count = domain->count};
    if (!domain->names || !table_find(loader->tables, "names.", domain->unit, 0, &table) ||
        !table_texts(&table, "name", &names))
        return true;
    bool is_likely = table.rows <= domain->count + MOST_DROPPED_NAMES;
    int32_t *present = is_likely ? FYRD_RESERVE(loader->scratch, int32_t, table.rows) : NULL;
    if (!present)
        return loader_refuse(loader, "it has %u names of '%s'", table.rows, domain->unit);
    bool is_same = table.rows == domain->count;
    for (uint32_t value = 0; value < table.rows; value++) {
        present[value] = present_number(loader, domain, value, (const char *)text_next(&names).at);
        is_same &= present[value] == (int32_t)value;
    }
    *numbering = (struct numbering){is_same ? NULL : present, table.rows};
    return true;
}

static void visit_block(struct block_visitor *visitor, const struct block *block)
{
    load_block((struct loader *)visitor, block);
}

bool loader_open(struct loader *loader)
{
    loader->visitor.visit = visit_block;
    if (!tables_are_sound(loader->tables))
        return loader_refuse(loader, "its tables do not add up");
    for (uint32_t i = 0; loader->domains && i < loader->domains->count; i++)
        if (!read_numbering(loader, &loader->domains->items[i], &loader->numberings[i]))
            return false;
    return true;
}

// Values -------------------------------------------------------------------------------------------------------------

// How one column becomes one field.
struct conversion {
    const fyrd_field *field;
    struct stored_column column;
    struct meaning meaning;
    struct numbering values, indexes;
    const struct migration *scale; // or NULL
    int64_t min[2], max[2];        // of even and odd positions, which for a place are x and y
    uint32_t count;
};

static void store(char *at, uint64_t value, uint32_t width)
{
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } native = {.u64 = value};
    if (width == 1)
        native.u8 = (uint8_t)value;
    else if (width == 2)
        native.u16 = (uint16_t)value;
    else if (width == 4)
        native.u32 = (uint32_t)value;
    memcpy(at, &native, width);
}

static int64_t renumber(struct numbering numbering, int64_t stored)
{
    if (stored < 0 || stored >= numbering.count)
        return -1;
    return numbering.present ? numbering.present[stored] : stored;
}

static void narrow(struct conversion *conversion, int64_t min, int64_t max_even, int64_t max_odd)
{
    const int64_t max[2] = {max_even, max_odd};
    for (uint32_t i = 0; i < 2; i++) {
        conversion->min[i] = min > conversion->min[i] ? min : conversion->min[i];
        conversion->max[i] = max[i] < conversion->max[i] ? max[i] : conversion->max[i];
    }
}

static void choose_range(struct conversion *conversion, const struct bound *bounds)
{
    const fyrd_field *field = conversion->field;
    uint32_t bits = field->type == FYRD_BOOL ? 1 : 8 * FYRD_FIELD_SIZE(field->type);
    bool has_sign = bits == 64 || (field->type >= FYRD_I8 && field->type <= FYRD_I64);
    int64_t most = (int64_t)(UINT64_MAX >> (64 - bits + has_sign));
    conversion->max[0] = conversion->max[1] = most;
    conversion->min[0] = conversion->min[1] = has_sign ? -most - 1 : 0;
    while (bounds && bounds->field && strcmp(bounds->field, field->name) != 0)
        bounds++;
    const struct domain *domain = conversion->meaning.domain;
    int64_t none = conversion->meaning.or_none;
    if (bounds && bounds->field)
        narrow(conversion, bounds->min, bounds->max, bounds->max);
    else if (domain)
        narrow(conversion, domain->min, domain->max + none, (domain->max_y ? domain->max_y : domain->max) + none);
}

static bool convert_value(const struct conversion *conversion, int64_t *value, uint32_t position)
{
    const struct migration *scale = conversion->scale;
    if (scale && __builtin_mul_overflow(*value, (int64_t)scale->number, value))
        return false;
    if (scale)
        *value /= scale->divisor;
    int64_t none = conversion->meaning.or_none;
    if (conversion->values.present && *value >= none) {
        *value = renumber(conversion->values, *value - none);
        if (*value < 0)
            return false;
        *value += none;
    }
    return *value >= conversion->min[position % 2] && *value <= conversion->max[position % 2];
}

// Where an item of the stored array goes, or -1. An array by an enum may be the last axis of several.
static int64_t position_of(const struct conversion *conversion, uint32_t item)
{
    const struct domain *index = conversion->meaning.index;
    struct numbering indexes = conversion->indexes;
    if (!indexes.present)
        return item < conversion->count ? (int64_t)item : -1;
    uint32_t round = index->is_enum && indexes.count ? item / indexes.count : 0;
    int64_t position = renumber(indexes, item - round * indexes.count);
    position += position < 0 ? 0 : (int64_t)round * index->count;
    return position < conversion->count ? position : -1;
}

// These two return false with the value to blame in `*value`.
static bool convert_array(const struct conversion *conversion, uint32_t row, char *out, int64_t *value)
{
    uint32_t width = FYRD_FIELD_SIZE(conversion->field->type);
    for (uint32_t item = 0; item < conversion->column.count; item++) {
        int64_t converted = *value = column_value(&conversion->column, (size_t)row * conversion->column.count + item);
        int64_t position = position_of(conversion, item);
        if (position < 0 ? converted != 0 : !convert_value(conversion, &converted, (uint32_t)position))
            return false;
        if (position >= 0)
            store(out + position * width, (uint64_t)converted, width);
    }
    return true;
}

static bool convert_set(const struct conversion *conversion, uint32_t row, char *out, int64_t *value)
{
    uint32_t width = FYRD_FIELD_SIZE(conversion->field->type);
    size_t size = (size_t)conversion->column.count * FYRD_FIELD_SIZE(conversion->column.type);
    const uint8_t *bytes = conversion->column.values.at + row * size;
    for (size_t byte = 0; byte < size; byte++) {
        for (uint32_t bits = bytes[byte]; bits; bits &= bits - 1) {
            *value = (int64_t)byte * 8 + __builtin_ctz(bits);
            int64_t bit = renumber(conversion->values, *value);
            if (bit < 0 || bit / 8 >= (int64_t)conversion->count * width)
                return false;
            out[(bit / 8) ^ (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 0 : width - 1)] |= (char)(1U << bit % 8);
        }
    }
    return true;
}

static struct numbering numbering_of(const struct loader *loader, const struct domain *domain)
{
    return domain ? loader->numberings[domain - loader->domains->items] : (struct numbering){0};
}

static bool choose_scale(const struct loader *loader, struct conversion *conversion)
{
    const char *stored = conversion->column.unit, *present = conversion->field->unit;
    if (!*stored || !present || strcmp(stored, present) == 0)
        return true;
    EACH_MIGRATION(row, loader, MIGRATION_UNIT, NULL, present)
    {
        if (strcmp(row->old_name, stored) == 0)
            conversion->scale = row;
    }
    return conversion->scale != NULL;
}

static bool find_column(const struct loader *loader, const char *name, const struct stored_table *table,
                        const char *field, struct stored_column *column)
{
    if (column_find(table, field, column))
        return true;
    EACH_MIGRATION(row, loader, MIGRATION_FIELD, name, field)
    {
        if (column_find(table, row->old_name, column))
            return true;
    }
    return false;
}

// A default is held to the range too, or leaving a column out would be a way round it.
static bool fill_default(struct loader *loader, const char *name, const struct conversion *conversion,
                         const struct row_places *rows)
{
    const fyrd_field *field = conversion->field;
    const struct migration *given = find_migration(loader->migrations, MIGRATION_DEFAULT, name, field->name);
    int64_t value = given ? given->number : 0;
    if (rows->count && !conversion->meaning.is_set && (value < conversion->min[0] || value > conversion->max[0]))
        return loader_refuse(loader, "%s has no '%s'", name, field->name);
    uint32_t width = FYRD_FIELD_SIZE(field->type);
    for (uint32_t row = 0; row < rows->count; row++)
        for (size_t item = 0; rows_at(rows, row) && item < conversion->count; item++)
            store(rows_at(rows, row) + field->offset + item * width, (uint64_t)value, width);
    return true;
}

bool load_field(struct loader *loader, const char *name, const struct stored_table *table, const fyrd_field *field,
                const struct bound *bounds, const struct row_places *rows)
{
    if (loader->has_failed)
        return false;
    struct conversion conversion = {
        .field = field, .meaning = domains_parse(loader->domains, field->unit), .count = max_u32(field->count, 1)};
    conversion.values = numbering_of(loader, conversion.meaning.domain);
    conversion.indexes = numbering_of(loader, conversion.meaning.index);
    choose_range(&conversion, bounds);
    if (!find_column(loader, name, table, field->name, &conversion.column))
        return fill_default(loader, name, &conversion, rows);
    if (conversion.column.type == TYPE_TEXT || !choose_scale(loader, &conversion))
        return loader_refuse(loader, "%s.%s is in the unknown unit '%s'", name, field->name, conversion.column.unit);
    bool has_gaps = conversion.column.count < conversion.count || conversion.indexes.present;
    if (has_gaps && !fill_default(loader, name, &conversion, rows))
        return false;
    for (uint32_t row = 0; row < rows->count; row++) {
        if (!rows_at(rows, row))
            continue;
        char *out = rows_at(rows, row) + field->offset;
        int64_t value = 0;
        if (conversion.meaning.is_set)
            memset(out, 0, (size_t)conversion.count * FYRD_FIELD_SIZE(field->type));
        if (!(conversion.meaning.is_set ? convert_set : convert_array)(&conversion, row, out, &value))
            return loader_refuse(loader, "%s.%s cannot be %" PRId64, name, field->name, value);
    }
    return true;
}

// Blocks -------------------------------------------------------------------------------------------------------------

bool load_block(struct loader *loader, const struct block *block)
{
    struct stored_table table;
    bool found = loader_find(loader, block->name, block->number, &table);
    if (found && (block->used ? table.rows > block->count : table.rows != block->count))
        return loader_refuse(loader, "%s has %u rows, and there is room for %u", block->name, table.rows, block->count);
    struct row_places rows = {
        .first = block->rows, .stride = block->stride, .count = block->used ? table.rows : block->count};
    for (uint32_t i = 0; i < block->field_count; i++)
        load_field(loader, block->name, &table, &block->fields[i], block->bounds, &rows);
    if (block->used)
        *block->used = loader->has_failed ? 0 : rows.count;
    return !loader->has_failed;
}

bool load_list(struct loader *loader, struct block *block, fyrd_arena *arena)
{
    struct stored_table table;
    loader_find(loader, block->name, block->number, &table);
    block->count = min_u32(block->count, table.rows);
    block->rows = fyrd_arena_push(arena, block->count, block->stride, alignof(max_align_t));
    return block->rows ? load_block(loader, block) : loader_refuse(loader, "%s has too many rows", block->name);
}
