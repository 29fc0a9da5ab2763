// What the operating system knows of this process.
#ifndef FYRD_PLATFORM_PROCESS_H
#define FYRD_PLATFORM_PROCESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Writes the folder of the running program. `invoked_as` is argv[0], for systems that cannot say.
bool process_folder(const char *invoked_as, char *folder, size_t size);

// Writes the folder that holds `path`. Returns false if it does not fit.
bool process_parent(const char *path, char *folder, size_t size);

// Whether a file could be written there now, without touching it. Returns 0, or the reason as an errno value.
int process_check_writable(const char *path);

// From now on, SIGINT and SIGTERM only ask for a stop. One that comes a second after the first ends the process.
void process_catch_stop(void);
bool process_stop_asked(void);

uint64_t process_peak_memory(void); // resident bytes

// False where there is surely no graphics card, so that no driver need be loaded to find out.
bool process_may_have_gpu(void);

#endif
