// Signatures, and packing and checking parts.
#include "game/store/container.h"

#define ZSTD_STATIC_LINKING_ONLY // for contexts in memory of our own
#include <string.h>
#include <xxhash.h>
#include <zstd.h>

#include "engine/core/error.h"

enum { LEVEL = 3, MAGIC_BYTES = 12 };

// Where the fields of a part's header are.
enum { AT_TICK = 4, AT_SIZE = 8, AT_PACKED_SIZE = 12, AT_CHECKSUM = 16, AT_OWN_CHECKSUM = 24 };

// The last four bytes show up a file that has been through a conversion of line ends.
static const char magics[][MAGIC_BYTES + 1] = {
    [FILE_SAVE] = "FYRDSAVE\r\n\x1A\n", [FILE_REPLAY] = "FYRDPLAY\r\n\x1A\n"};

struct packer *packer_create(fyrd_arena *arena)
{
    size_t size = ZSTD_estimateCCtxSize(LEVEL);
    void *memory = fyrd_arena_reserve(arena, size, 1, 64);
    return memory ? (struct packer *)ZSTD_initStaticCCtx(memory, size) : NULL;
}

struct unpacker *unpacker_create(fyrd_arena *arena)
{
    size_t size = ZSTD_estimateDCtxSize();
    void *memory = fyrd_arena_reserve(arena, size, 1, 64);
    return memory ? (struct unpacker *)ZSTD_initStaticDCtx(memory, size) : NULL;
}

size_t part_bound(size_t size)
{
    return PART_HEADER_BYTES + ZSTD_compressBound(size);
}

void write_signature(struct table_writer *writer, enum file_kind kind)
{
    uint8_t *out = writer_take(writer, MAGIC_BYTES);
    if (out)
        memcpy(out, magics[kind], MAGIC_BYTES);
    write_number(writer, STORE_FORMAT, FYRD_U32);
}

void write_part(struct table_writer *writer, struct packer *packer, const char *tag, uint32_t tick, struct bytes bytes)
{
    uint8_t *header = writer_take(writer, PART_HEADER_BYTES);
    if (!header)
        return;
    uint8_t *packed = header + PART_HEADER_BYTES;
    size_t size = bytes.size ? ZSTD_compressCCtx((ZSTD_CCtx *)packer, packed, writer->capacity - writer->size, bytes.at,
                                                 bytes.size, LEVEL)
                             : 0;
    writer->is_full |= ZSTD_isError(size) || bytes.size > UINT32_MAX;
    if (!writer_take(writer, size))
        return;
    memcpy(header, tag, AT_TICK);
    little_write(header + AT_TICK, tick, 4);
    little_write(header + AT_SIZE, bytes.size, 4);
    little_write(header + AT_PACKED_SIZE, size, 4);
    little_write(header + AT_CHECKSUM, XXH3_64bits(packed, size), 8);
    little_write(header + AT_OWN_CHECKSUM, XXH3_64bits(header, AT_OWN_CHECKSUM), 8);
}

static bool begins_as(struct bytes file, enum file_kind kind)
{
    return memcmp(file.at, magics[kind], file.size < MAGIC_BYTES ? file.size : MAGIC_BYTES) == 0;
}

bool signature_read(struct bytes *file, enum file_kind kind, fyrd_error *error)
{
    if (!file->size)
        return error_set(error, FYRD_ERROR_INVALID, "it is empty");
    if (!begins_as(*file, kind) && begins_as(*file, kind == FILE_SAVE ? FILE_REPLAY : FILE_SAVE))
        return error_set(error, FYRD_ERROR_INVALID,
                         kind == FILE_SAVE ? "it is a replay, not a save; watch it with --replay"
                                           : "it is a save, not a replay; resume it with --load");
    if (!begins_as(*file, kind))
        return error_set(error, FYRD_ERROR_INVALID, "it is not a Fyrd %s", kind == FILE_SAVE ? "save" : "replay");
    if (file->size < SIGNATURE_BYTES)
        return error_set(error, FYRD_ERROR_INVALID, "it is cut short");
    uint32_t format = (uint32_t)little_read(file->at + MAGIC_BYTES, 4);
    if (format == 0)
        return error_set(error, FYRD_ERROR_INVALID, "it is damaged: there is no format 0");
    if (format > STORE_FORMAT)
        return error_set(error, FYRD_ERROR_INVALID,
                         "it is in format %u, from a newer Fyrd; this one reads up to format %d, so update it", format,
                         STORE_FORMAT);
    *file = (struct bytes){file->at + SIGNATURE_BYTES, file->size - SIGNATURE_BYTES};
    return true;
}

// For a checksum that fails, over bytes that end at `end`. A whole file ends in a checksum, which is not zeros.
static enum part_status judge(struct bytes file, size_t end)
{
    for (size_t at = end - 8; at < file.size; at++)
        if (file.at[at])
            return PART_DAMAGED;
    return PART_CUT_SHORT;
}

enum part_status part_next(struct bytes *file, struct stored_part *part)
{
    const uint8_t *header = file->at;
    if (file->size < PART_HEADER_BYTES)
        return PART_CUT_SHORT;
    if (little_read(header + AT_OWN_CHECKSUM, 8) != XXH3_64bits(header, AT_OWN_CHECKSUM))
        return judge(*file, PART_HEADER_BYTES);
    *part = (struct stored_part){.tick = (uint32_t)little_read(header + AT_TICK, 4),
                                 .size = (uint32_t)little_read(header + AT_SIZE, 4),
                                 .packed = {header + PART_HEADER_BYTES, little_read(header + AT_PACKED_SIZE, 4)}};
    memcpy(part->tag, header, AT_TICK);
    if (part->packed.size > file->size - PART_HEADER_BYTES)
        return PART_CUT_SHORT;
    size_t size = PART_HEADER_BYTES + part->packed.size;
    if (little_read(header + AT_CHECKSUM, 8) != XXH3_64bits(part->packed.at, part->packed.size))
        return judge(*file, size);
    *file = (struct bytes){file->at + size, file->size - size};
    return PART_WHOLE;
}

bool part_is(const struct stored_part *part, const char *tag)
{
    return strcmp(part->tag, tag) == 0;
}

bool part_unpack(struct unpacker *unpacker, const struct stored_part *part, uint8_t *out, size_t capacity,
                 fyrd_error *error)
{
    if (part->size > capacity)
        return error_set(error, FYRD_ERROR_LIMIT, "it is damaged: a part of %u bytes is larger than its limit of %zu",
                         part->size, capacity);
    if (part->size &&
        ZSTD_decompressDCtx((ZSTD_DCtx *)unpacker, out, part->size, part->packed.at, part->packed.size) != part->size)
        return error_set(error, FYRD_ERROR_INVALID, "it is damaged: a part cannot be unpacked");
    return tables_are_sound((struct bytes){out, part->size}) ||
           error_set(error, FYRD_ERROR_INVALID, "it is damaged: its tables do not add up");
}
