// Writing and reading the summary of a stored match.
#include "game/store/about.h"

#include <string.h>

#include "engine/core/utf8.h"
#include "game/store/local.h"

void text_keep(char *out, size_t capacity, const char *text)
{
    size_t size = 0;
    while (*text) {
        const char *start = text;
        uint32_t code = utf8_next(&text);
        bool is_text = code >= ' ' && (code < 0x7F || code >= 0xA0) && code != UTF8_REPLACEMENT;
        size_t length = is_text ? (size_t)(text - start) : 1;
        if (size + length >= capacity)
            break;
        memcpy(out + size, is_text ? start : " ", length);
        size += length;
    }
    out[size] = '\0';
}

static void write_fact(struct table_writer *writer, const char *name, const char *unit, int64_t value)
{
    write_column(writer, name, unit, FYRD_I64, 1);
    write_number(writer, (uint64_t)value, FYRD_I64);
}

void about_write(const struct store *store, struct table_writer *writer)
{
    const struct world *world = store->world;
    uint32_t players = 0;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        players += world->players[seat].control != CONTROL_EMPTY;
    write_table(writer, "", "about", 0, 1);
    write_column(writer, "title", NULL, TYPE_TEXT, 1);
    write_string(writer, store->title);
    write_column(writer, "release", NULL, TYPE_TEXT, 1);
    write_string(writer, FYRD_VERSION);
    write_fact(writer, "simulation", NULL, store->simulation);
    write_fact(writer, "side", "tile", world->map.width);
    write_fact(writer, "players", NULL, players);
    write_fact(writer, "look_x", IN_PLACE, store->look.x);
    write_fact(writer, "look_y", IN_PLACE, store->look.y);
    write_fact(writer, "seat", OR_NONE(IN_SEAT), store->seat);
    write_fact(writer, "decided", NULL, world->decided);
    write_fact(writer, "winner", IN_TEAM, world->winner);
}

static int32_t fact_within(const struct stored_table *table, const char *name, int32_t least, int32_t most)
{
    int64_t value = table_number(table, name, least);
    return value >= least && value <= most ? (int32_t)value : least;
}

bool about_read(struct unpacker *unpacker, const struct stored_part *part, struct about *about, fyrd_error *error)
{
    uint8_t bytes[MOST_ABOUT_BYTES];
    if (!part_unpack(unpacker, part, bytes, sizeof bytes, error))
        return false;
    struct stored_table table;
    table_find((struct bytes){bytes, part->size}, "", "about", 0, &table);
    *about = (struct about){
        .simulation = (uint32_t)table_number(&table, "simulation", 0),
        .tick = part->tick,
        .side = (uint32_t)fact_within(&table, "side", 0, MAP_MAX_SIDE),
        .players = (uint32_t)fact_within(&table, "players", 0, MAX_SEATS),
        .look = {fact_within(&table, "look_x", 0, INT32_MAX), fact_within(&table, "look_y", 0, INT32_MAX)},
        .seat = (uint32_t)fact_within(&table, "seat", 0, MAX_SEATS),
        .decided = table_number(&table, "decided", 0) != 0,
        .winner = fact_within(&table, "winner", NO_WINNER, MAX_SEATS - 1)};
    struct bytes texts;
    table_texts(&table, "title", &texts);
    text_keep(about->title, sizeof about->title, (const char *)text_next(&texts).at);
    table_texts(&table, "release", &texts);
    text_keep(about->release, sizeof about->release, (const char *)text_next(&texts).at);
    return true;
}
