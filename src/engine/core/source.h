// Bytes to read at any offset, from a file or from memory. Unlike a mapping, it survives a file that is cut short.
#ifndef FYRD_ENGINE_CORE_SOURCE_H
#define FYRD_ENGINE_CORE_SOURCE_H

#include <fyrd/memory.h>

// For memory, set the first three members.
struct source {
    const char *name; // for messages; it must outlive the source
    const uint8_t *bytes;
    uint64_t size;
    int descriptor;
    bool is_file;
};

// An error here and below is "cannot read 'PATH': why".
bool source_open(struct source *source, const char *path, fyrd_error *error);
void source_close(struct source *source);

// Allocates nothing. It is an error if there are fewer bytes.
bool source_read(const struct source *source, uint64_t offset, void *bytes, size_t size, fyrd_error *error);

// Reads a whole file of at most `limit` bytes into `arena`, as a source in memory.
bool source_load(struct source *source, fyrd_arena *arena, const char *path, size_t limit, fyrd_error *error);

#endif
