// Writing a file so that no crash or full disk can spoil the one that it replaces: beside it, synced, then renamed.
//
// Nothing here allocates. An error is "cannot write 'PATH': why".
#ifndef FYRD_ENGINE_CORE_FILES_H
#define FYRD_ENGINE_CORE_FILES_H

#include "engine/core/paths.h"

// All four steps at once.
bool file_replace(const char *path, const void *bytes, size_t size, fyrd_error *error);

// Whether a file could be begun there, to find out before the work of making it.
bool file_can_replace(const char *path, fyrd_error *error);

struct file_writer {
    const char *shown; // the path as it was given, which must outlive the writer
    int descriptor;
    bool is_open, is_beside;
    char target[FILE_PATH_SIZE], beside[FILE_PATH_SIZE];
};

// A link is followed, and a device or a pipe is written to directly. Call file_close whether or not it succeeds.
bool file_begin(struct file_writer *writer, const char *path, fyrd_error *error);
bool file_append(struct file_writer *writer, const void *bytes, size_t size, fyrd_error *error);

// Writes over bytes that have been appended. A pipe refuses.
bool file_amend(struct file_writer *writer, size_t offset, const void *bytes, size_t size, fyrd_error *error);

// Syncs what has been written, and the first time puts the file in its place. More may be appended afterwards.
bool file_commit(struct file_writer *writer, fyrd_error *error);

// A file that was never committed is removed.
void file_close(struct file_writer *writer);

// Makes a folder, and those above it, unless they exist.
bool folders_make(const char *path, fyrd_error *error);

// Likewise the folder that a file is to be in.
bool folders_make_for(const char *path, fyrd_error *error);

struct file_facts {
    uint64_t size;
    int64_t written; // in nanoseconds since 1970
};

// False unless it is an ordinary file.
bool file_examine(const char *path, struct file_facts *facts);

// Marks a file as written now, if it can.
void file_touch(const char *path);

// Whether both paths lead to one ordinary file, or are the same path with nothing there yet.
bool files_are_one(const char *path, const char *other);

// Shows each ordinary file of a folder, in any order. One that cannot be read has none.
void folder_visit(const char *path, void (*visit)(void *context, const char *name, const struct file_facts *facts),
                  void *context);

#endif
