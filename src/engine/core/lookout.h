// Notices when any of a set of files is saved, made or removed, by asking the system for their times and sizes.
#ifndef FYRD_ENGINE_CORE_LOOKOUT_H
#define FYRD_ENGINE_CORE_LOOKOUT_H

#include <fyrd/memory.h>

enum { LOOKOUT_MOST_FILES = 4096, LOOKOUT_DEPTH = 4 };

struct lookout;

// Returns NULL if it does not fit.
struct lookout *lookout_create(fyrd_arena *arena);

void lookout_clear(struct lookout *lookout);

// The file need not exist yet.
void lookout_add_file(struct lookout *lookout, const char *path);

// Its files whose names have one of the `endings`, in any case, down to `depth` folders below it. Hidden ones are left
// out. The list ends with NULL. libc allocates to read a folder.
void lookout_add_folder(struct lookout *lookout, const char *path, const char *const *endings, uint32_t depth);

bool lookout_is_full(const struct lookout *lookout);

// A hash of the state of every file and folder. It allocates nothing. A folder changes when any file in it comes or
// goes, so after a change the files should be added anew.
uint64_t lookout_glance(const struct lookout *lookout);

// A hash of the state of the files alone whose paths hold `part`, in whatever order they were added.
uint64_t lookout_stamp(const struct lookout *lookout, const char *part);

#endif
