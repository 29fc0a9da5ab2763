// The forger.
#include "forgery.h"

#include <string.h>

#include "engine/core/random.h"

static struct table_writer writer_in(fyrd_arena *arena, size_t capacity)
{
    struct table_writer writer = {.bytes = FYRD_RESERVE(arena, uint8_t, capacity), .capacity = capacity};
    require(writer.bytes);
    return writer;
}

struct bytes forgery_open(fyrd_arena *arena, struct bytes file)
{
    struct stored_part part;
    size_t size = 0;
    file = (struct bytes){file.at + SIGNATURE_BYTES, file.size - SIGNATURE_BYTES};
    for (struct bytes rest = file; part_next(&rest, &part) == PART_WHOLE;)
        size += OPENED_HEADER_BYTES + part.size;
    struct table_writer writer = writer_in(arena, size);
    struct unpacker *unpacker = unpacker_create(arena);
    while (part_next(&file, &part) == PART_WHOLE) {
        write_bytes(&writer, part.tag, 4);
        write_number(&writer, part.tick, FYRD_U32);
        write_number(&writer, part.size, FYRD_U32);
        require(part_unpack(unpacker, &part, writer_take(&writer, part.size), part.size, NULL));
    }
    return (struct bytes){writer.bytes, writer.size};
}

bool forgery_next(struct bytes *opened, struct stored_part *part)
{
    if (opened->size < OPENED_HEADER_BYTES)
        return false;
    uint32_t size = min_u32((uint32_t)little_read(opened->at + 8, 4), (uint32_t)opened->size - OPENED_HEADER_BYTES);
    *part = (struct stored_part){.tick = (uint32_t)little_read(opened->at + 4, 4),
                                 .size = size,
                                 .packed = {opened->at + OPENED_HEADER_BYTES, size}};
    memcpy(part->tag, opened->at, 4);
    *opened = (struct bytes){part->packed.at + size, opened->size - OPENED_HEADER_BYTES - size};
    return true;
}

struct bytes forgery_seal(fyrd_arena *arena, struct bytes opened, enum file_kind kind)
{
    struct stored_part part;
    size_t size = SIGNATURE_BYTES;
    for (struct bytes rest = opened; forgery_next(&rest, &part);)
        size += part_bound(part.size);
    struct table_writer writer = writer_in(arena, size);
    struct packer *packer = packer_create(arena);
    write_signature(&writer, kind);
    while (forgery_next(&opened, &part))
        write_part(&writer, packer, part.tag, part.tick, part.packed);
    return (struct bytes){writer.bytes, writer.size};
}

struct bytes forgery_part(struct bytes opened, const char *tag)
{
    struct stored_part part;
    while (forgery_next(&opened, &part))
        if (part_is(&part, tag))
            return part.packed;
    return (struct bytes){0};
}

static void set_value(const struct stored_column *column, size_t position, uint64_t value)
{
    uint32_t width = FYRD_FIELD_SIZE(column->type);
    little_write((uint8_t *)column->values.at + position * width, value, width);
}

void forgery_set(struct bytes tables, const char *table, const char *column, size_t position, int64_t value)
{
    struct stored_table found;
    struct stored_column values;
    require(table_find(tables, "", table, 0, &found) && column_find(&found, column, &values));
    require(position < (size_t)found.rows * values.count);
    set_value(&values, position, (uint64_t)value);
}

static uint64_t draw(uint64_t *seed)
{
    return *seed = random_mix(*seed + 0x9E3779B97F4A7C15ULL);
}

// Every column of numbers that has rows is as likely as any other.
static bool pick_column(struct bytes tables, uint64_t *seed, struct stored_column *picked)
{
    uint32_t seen = 0;
    struct stored_table table;
    for (struct stored_column column; table_next(&tables, &table);)
        while (table.rows && column_next(&table.columns, &column))
            if (column.type != TYPE_TEXT && draw(seed) % ++seen == 0)
                *picked = column;
    return seen > 0;
}

static uint64_t pick_entity(struct bytes tables, uint64_t *seed)
{
    struct stored_table table;
    struct stored_column generations;
    if (!table_find(tables, "", "entities", 0, &table) || !table.rows ||
        !column_find(&table, "generation", &generations) || generations.type == TYPE_TEXT)
        return draw(seed);
    uint32_t row = (uint32_t)(draw(seed) % table.rows);
    return ((uint64_t)column_value(&generations, row) + (draw(seed) % 8 == 0)) << 32 | (row + 1);
}

void forgery_meddle(struct bytes tables, uint64_t seed)
{
    struct stored_column column = {0};
    if (!tables_are_sound(tables) || !pick_column(tables, &seed, &column))
        return;
    uint32_t bits = 8 * FYRD_FIELD_SIZE(column.type);
    size_t count = column.values.size / (bits / 8), position = draw(&seed) % count;
    uint64_t old = (uint64_t)column_value(&column, position), power = 1ULL << draw(&seed) % bits;
    const uint64_t values[] = {0,          1,           draw(&seed) % 16,
                               old + 1,    old - 1,     old ^ power,
                               power - 1,  power,       0 - power,
                               UINT64_MAX, draw(&seed), (uint64_t)column_value(&column, draw(&seed) % count)};
    uint64_t value = values[draw(&seed) % COUNT_OF(values)];
    if (column.type == FYRD_ENTITY && draw(&seed) % 4)
        value = pick_entity(tables, &seed);
    // A value that is trouble for one entity in a hundred is found sooner by giving it to all.
    bool is_for_all = draw(&seed) % 3 == 0;
    for (size_t at = is_for_all ? 0 : position; at < (is_for_all ? count : position + 1); at++)
        set_value(&column, at, column.type == FYRD_BOOL ? value & 1 : value);
}
