// Finding the first difference between two snapshots.
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "game/store/local.h"

enum { NO_ROW = UINT32_MAX };

// The first row in which two tables differ.
struct finding {
    uint32_t row;
    char field[128];
    char values[256];
};

static bool is_same(struct bytes a, struct bytes b)
{
    return a.size == b.size && (!a.size || memcmp(a.at, b.at, a.size) == 0);
}

__attribute__((format(printf, 4, 5))) static void note(struct finding *finding, uint32_t row, const char *field,
                                                       const char *format, ...)
{
    if (row >= finding->row)
        return;
    finding->row = row;
    text_keep(finding->field, sizeof finding->field, field);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding->values, sizeof finding->values, format, arguments);
    va_end(arguments);
}

static void compare_columns(struct stored_column a, struct stored_column b, uint32_t rows, struct finding *finding)
{
    if (a.type != b.type || a.count != b.count) {
        note(finding, 0, a.name, " is of another type there");
    } else if (a.type == TYPE_TEXT) {
        for (uint32_t row = 0; row < rows; row++) {
            struct bytes here = text_next(&a.values), there = text_next(&b.values);
            if (!is_same(here, there))
                note(finding, row, a.name, " is '%.80s' here and '%.80s' there", here.at, there.at);
        }
    } else if (!is_same(a.values, b.values)) {
        size_t at = 0, end = (size_t)rows * a.count;
        while (at < end && column_value(&a, at) == column_value(&b, at))
            at++;
        char item[32] = "";
        if (a.count > 1)
            snprintf(item, sizeof item, "[%zu]", at % a.count);
        if (at < end)
            note(finding, (uint32_t)(at / a.count), a.name, "%s is %" PRId64 " here and %" PRId64 " there", item,
                 column_value(&a, at), column_value(&b, at));
    }
}

static struct finding compare_tables(const struct stored_table *a, const struct stored_table *b)
{
    struct finding finding = {.row = NO_ROW};
    uint32_t rows = min_u32(a->rows, b->rows);
    struct stored_column here, there;
    for (struct bytes columns = a->columns; rows && column_next(&columns, &here);) {
        if (column_find(b, here.name, &there))
            compare_columns(here, there, rows, &finding);
        else
            note(&finding, 0, here.name, " is missing there");
    }
    if (a->rows != b->rows)
        note(&finding, rows, "rows", " is %u here and %u there", a->rows, b->rows);
    return finding;
}

static bool has_prefix(const char *name, const char *prefix)
{
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

static struct bytes holders_of(struct bytes tables, const char *component)
{
    struct stored_table table;
    struct stored_column column;
    table_find(tables, "has.", component, 0, &table);
    return column_find(&table, "it", &column) ? column.values : (struct bytes){0};
}

// As compare_tables, where the row is the entity's index less one.
static struct finding compare_component(struct bytes ours, struct bytes theirs, const char *component)
{
    struct stored_table a, b;
    table_find(ours, "entity.", component, 0, &a);
    table_find(theirs, "entity.", component, 0, &b);
    struct finding finding = compare_tables(&a, &b);
    struct bytes here = holders_of(ours, component), there = holders_of(theirs, component);
    for (uint32_t index = 0, row = 0; index < here.size || index < there.size; index++) {
        bool is_here = index < here.size && here.at[index], is_there = index < there.size && there.at[index];
        if (is_here != is_there) {
            finding.row = NO_ROW;
            note(&finding, index, "", " is only %s", is_here ? "here" : "there");
            return finding;
        }
        if (is_here && row++ == finding.row) {
            finding.row = index;
            return finding;
        }
    }
    finding.row = NO_ROW;
    return finding;
}

static void report(struct difference *difference, const char *subject, const char *table, const struct finding *finding)
{
    char line[2 * sizeof difference->text];
    text_keep(difference->table, sizeof difference->table, table);
    text_keep(difference->field, sizeof difference->field, finding->field);
    snprintf(line, sizeof line, "%s: %s%s%s%s", subject, table, *finding->field ? "." : "", finding->field,
             finding->values);
    text_keep(difference->text, sizeof difference->text, line);
}

static bool compare_entities(struct bytes ours, struct bytes theirs, struct difference *difference)
{
    struct stored_table slots, other, table;
    table_find(ours, "", "entities", 0, &slots);
    table_find(theirs, "", "entities", 0, &other);
    struct finding first = compare_tables(&slots, &other);
    const char *name = "entities";
    for (uint32_t side = 0; side < 2; side++) {
        for (struct bytes tables = side ? theirs : ours; table_next(&tables, &table);) {
            if (!has_prefix(table.name, "entity."))
                continue;
            struct finding finding = compare_component(ours, theirs, table.name + strlen("entity."));
            if (finding.row < first.row) {
                first = finding;
                name = table.name + strlen("entity.");
            }
        }
    }
    if (first.row == NO_ROW)
        return false;
    struct stored_column generations;
    bool is_known = first.row < slots.rows && column_find(&slots, "generation", &generations);
    difference->entity = (is_known ? (uint64_t)column_value(&generations, first.row) << 32 : 0) | (first.row + 1);
    char subject[64];
    snprintf(subject, sizeof subject, "entity %" PRIu64, difference->entity);
    report(difference, subject, name, &first);
    return true;
}

static bool compare_others(struct bytes ours, struct bytes theirs, const char *prefix, struct difference *difference)
{
    for (struct stored_table table, other; table_next(&ours, &table);) {
        table_find(theirs, "", table.name, table.number, &other);
        struct finding finding =
            has_prefix(table.name, prefix) ? compare_tables(&table, &other) : (struct finding){NO_ROW, "", ""};
        if (finding.row != NO_ROW) {
            char subject[64];
            snprintf(subject, sizeof subject, table.number ? "row %u of number %u" : "row %u", finding.row,
                     table.number);
            report(difference, subject, table.name, &finding);
            return true;
        }
    }
    return false;
}

bool snapshot_compare(const struct snapshot *ours, const struct snapshot *theirs, struct difference *difference)
{
    *difference = (struct difference){0};
    return compare_entities(ours->durable, theirs->durable, difference) ||
           compare_others(ours->durable, theirs->durable, "", difference) ||
           (theirs->resume.size && compare_others(ours->resume, theirs->resume, "nav", difference));
}
