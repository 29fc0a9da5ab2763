// Commands to bytes and back.
#include "game/sim/command.h"

enum { ID_BYTES = 8, FLAG_QUEUED = 1 };

const char *const formation_names[FORMATION_COUNT] = {"line", "box", "spread", "column"};

static void put(uint8_t *bytes, uint64_t value, int size)
{
    for (int i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

static uint32_t get32(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static uint64_t get64(const uint8_t *bytes)
{
    return get32(bytes) | (uint64_t)get32(bytes + 4) << 32;
}

bool journal_init(struct journal *journal, fyrd_arena *arena, size_t capacity)
{
    uint8_t *bytes = FYRD_RESERVE(arena, uint8_t, capacity);
    *journal = (struct journal){.bytes = bytes, .capacity = bytes ? capacity : 0};
    return bytes != NULL;
}

size_t journal_tick_capacity(uint32_t unit_capacity)
{
    return (size_t)unit_capacity * (2 * COMMAND_HEADER_BYTES + 4 * ID_BYTES) + (64 << 10);
}

bool journal_write(struct journal *journal, const struct command *command)
{
    size_t size = COMMAND_HEADER_BYTES + (size_t)command->unit_count * ID_BYTES;
    if (size > journal->capacity - journal->size)
        return false;
    uint8_t *bytes = journal->bytes + journal->size;
    bytes[0] = COMMAND_VERSION;
    bytes[1] = command->kind;
    bytes[2] = command->seat;
    bytes[3] = command->selection;
    bytes[4] = command->queued ? FLAG_QUEUED : 0;
    bytes[5] = command->option;
    put(bytes + 6, command->item, 2);
    put(bytes + 8, command->tick, 4);
    put(bytes + 12, (uint32_t)command->point.x, 4);
    put(bytes + 16, (uint32_t)command->point.y, 4);
    put(bytes + 20, command->target, ID_BYTES);
    put(bytes + 28, command->unit_count, 4);
    for (size_t i = 0; i < command->unit_count; i++)
        put(bytes + COMMAND_HEADER_BYTES + i * ID_BYTES, command->units[i], ID_BYTES);
    journal->size += size;
    return true;
}

bool journal_write_order(struct journal *journal, const struct command *order, const fyrd_entity *units,
                         uint32_t unit_count)
{
    size_t before = journal->size;
    struct command select = {.tick = order->tick,
                             .kind = COMMAND_SELECT,
                             .seat = order->seat,
                             .selection = order->selection,
                             .units = units,
                             .unit_count = unit_count};
    if (journal_write(journal, &select) && journal_write(journal, order))
        return true;
    journal->size = before;
    return false;
}

size_t command_read(const uint8_t *bytes, size_t size, struct command *command)
{
    if (size < COMMAND_HEADER_BYTES || bytes[0] != COMMAND_VERSION)
        return 0;
    uint32_t count = get32(bytes + 28);
    if (count > (size - COMMAND_HEADER_BYTES) / ID_BYTES)
        return 0;
    *command = (struct command){.kind = bytes[1],
                                .seat = bytes[2],
                                .selection = bytes[3],
                                .queued = bytes[4] & FLAG_QUEUED,
                                .option = bytes[5],
                                .item = (uint16_t)(bytes[6] | bytes[7] << 8),
                                .tick = get32(bytes + 8),
                                .point = {(fixed)get32(bytes + 12), (fixed)get32(bytes + 16)},
                                .target = get64(bytes + 20),
                                .unit_bytes = bytes + COMMAND_HEADER_BYTES,
                                .unit_count = count};
    return COMMAND_HEADER_BYTES + (size_t)count * ID_BYTES;
}

uint64_t command_length(const uint8_t header[COMMAND_HEADER_BYTES])
{
    return header[0] == COMMAND_VERSION ? COMMAND_HEADER_BYTES + (uint64_t)get32(header + 28) * ID_BYTES : 0;
}

void command_stamp(uint8_t header[COMMAND_HEADER_BYTES], uint32_t tick)
{
    put(header + 8, tick, 4);
}

fyrd_entity command_unit(const struct command *command, uint32_t position)
{
    return get64(command->unit_bytes + (size_t)position * ID_BYTES);
}
