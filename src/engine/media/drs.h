// DRS archives: numbered files, in a table for each type.
#ifndef FYRD_ENGINE_MEDIA_DRS_H
#define FYRD_ENGINE_MEDIA_DRS_H

#include "engine/core/source.h"

struct drs_member {
    uint64_t offset;
    uint32_t size;
};

// Checks all the tables, and finds a file. `type` is its extension: "slp", or "bin" for a palette.
bool drs_find(const struct source *archive, const char *type, int32_t id, struct drs_member *member, fyrd_error *error);

#endif
