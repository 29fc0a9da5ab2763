// The JSON that a run leaves behind: --json, --dump and --trace.
#ifndef FYRD_APP_REPORTS_H
#define FYRD_APP_REPORTS_H

#include "app/meter.h"

struct summary {
    const struct meter *meter; // whose match has a profile
    const char *back_end;      // NULL for a headless run
    uint64_t allocations;
    uint64_t peak_memory;
};

// One line.
void reports_print_summary(const struct summary *summary, FILE *file);

// Each returns false, with a message that names the flag and the file, if it cannot be written.
bool reports_write_dump(const struct world *world, const char *path, fyrd_error *error);
bool reports_write_trace(const fyrd_profile *profile, const char *path, fyrd_error *error);

// Finds out before a long run that `path`, if there is one, could not be written after it.
bool reports_check_path(const char *flag, const char *path, fyrd_error *error);

// On standard error.
void reports_print_warnings(const struct data_diagnostic *warnings);

// Warns of the mods' files that nothing reads. `arena` is left as it was.
void reports_print_unread_files(const struct options *options, const char *data_folder, fyrd_arena *arena);

#endif
