// Reading the tables of a DRS archive.
#include "engine/media/drs.h"

#include <string.h>

#include "engine/core/error.h"
#include "engine/media/bytes.h"
#include "engine/media/signature.h"

enum {
    SHORT_NOTICE = 40, // the archive opens with a copyright notice of either length
    LONG_NOTICE = 60,
    HEADER_SIZE = 24, // after the notice: a version, a kind, the number of tables, and where the files begin
    RECORD_SIZE = 12, // of a table, and of a file in one
    MAX_TABLES = 64,
    MAX_FILES = 1 << 17, // in a table
};

struct search {
    const struct source *archive;
    const char *type;
    int32_t id;
    struct drs_member *member;
    bool is_found;
};

static bool damaged(const struct source *archive, const char *how, fyrd_error *error)
{
    return error_set(error, FYRD_ERROR_INVALID, "'%s' is a damaged DRS archive: %s", archive->name, how);
}

static bool search_table(struct search *search, const uint8_t *table, fyrd_error *error)
{
    const struct source *archive = search->archive;
    uint64_t offset = little_32(table + 4);
    uint32_t count = little_32(table + 8);
    if (count > MAX_FILES || !bytes_fit(archive->size, offset, count, RECORD_SIZE))
        return damaged(archive, "it is cut short, or a table lies outside it", error);
    // The extension is stored backward.
    bool is_of_type = memcmp((const uint8_t[]){table[3], table[2], table[1]}, search->type, 3) == 0;
    for (uint32_t i = 0; i < count; i++) {
        uint8_t record[RECORD_SIZE];
        if (!source_read(archive, offset + (uint64_t)i * RECORD_SIZE, record, sizeof record, error))
            return false;
        struct drs_member member = {little_32(record + 4), little_32(record + 8)};
        if (!bytes_fit(archive->size, member.offset, member.size, 1))
            return error_set(error, FYRD_ERROR_INVALID,
                             "'%s' is a damaged DRS archive: it is cut short, or file %u lies outside it",
                             archive->name, little_32(record));
        if (is_of_type && !search->is_found && little_32(record) == (uint32_t)search->id) {
            *search->member = member;
            search->is_found = true;
        }
    }
    return true;
}

bool drs_find(const struct source *archive, const char *type, int32_t id, struct drs_member *member, fyrd_error *error)
{
    uint8_t start[LONG_NOTICE + HEADER_SIZE] = {0};
    if (!source_read(archive, 0, start, archive->size < sizeof start ? (size_t)archive->size : sizeof start, error))
        return false;
    size_t notice = memcmp(start + SHORT_NOTICE, "1.00", 4) == 0 ? SHORT_NOTICE : LONG_NOTICE;
    if (memcmp(start + notice, "1.00", 4) != 0)
        return signature_refuse(archive, "a DRS archive", "it should have the version 1.00 at byte 40", error);
    uint32_t count = little_32(start + notice + 16);
    if (count > MAX_TABLES)
        return damaged(archive, "it claims more than 64 tables", error);
    if (!bytes_fit(archive->size, notice + HEADER_SIZE, count, RECORD_SIZE))
        return damaged(archive, "it is cut short", error);
    struct search search = {archive, type, id, member, false};
    for (uint32_t i = 0; i < count; i++) {
        uint8_t table[RECORD_SIZE];
        if (!source_read(archive, notice + HEADER_SIZE + (uint64_t)i * RECORD_SIZE, table, sizeof table, error) ||
            !search_table(&search, table, error))
            return false;
    }
    return search.is_found || error_set(error, FYRD_ERROR_INVALID, "'%s' holds no file %d.%s", archive->name, id, type);
}
