// The process on a POSIX system.
#include "platform/process.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "engine/core/clock.h"
#include "engine/core/paths.h"

bool process_parent(const char *path, char *folder, size_t size)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return (size_t)snprintf(folder, size, ".") < size;
    return (size_t)snprintf(folder, size, "%.*s", slash == path ? 1 : (int)(slash - path), path) < size;
}

bool process_folder(const char *invoked_as, char *folder, size_t size)
{
    char program[FILE_PATH_SIZE];
    return (realpath("/proc/self/exe", program) || realpath(invoked_as, program)) &&
           process_parent(program, folder, size);
}

int process_check_writable(const char *path)
{
    if (path_is_folder(path))
        return EISDIR;
    if (access(path, W_OK) == 0)
        return 0;
    if (errno != ENOENT)
        return errno;
    char folder[FILE_PATH_SIZE];
    if (!process_parent(path, folder, sizeof folder))
        return ENAMETOOLONG;
    return access(folder, W_OK) == 0 ? 0 : errno;
}

// When the first signal came, or 0. A handler takes no argument, so this cannot be passed in.
static _Atomic uint64_t stop_asked_at;

// `timeout` and terminals may deliver one request twice, so only a later one counts as insisting.
// NOLINTBEGIN(bugprone-signal-handler): clock_gettime, signal and raise are all async-signal-safe
static void on_stop(int number)
{
    uint64_t now = clock_nanoseconds();
    uint64_t first = 0;
    if (!atomic_compare_exchange_strong(&stop_asked_at, &first, now) && now > first + 1000000000) {
        signal(number, SIG_DFL);
        raise(number);
    }
}
// NOLINTEND(bugprone-signal-handler)

void process_catch_stop(void)
{
    struct sigaction action = {.sa_handler = on_stop, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    signal(SIGXFSZ, SIG_IGN); // a file that passes the size limit is then an error to report
}

bool process_stop_asked(void)
{
    return stop_asked_at != 0;
}

// getrusage comes second, since on Linux it also counts the program that started this one.
uint64_t process_peak_memory(void)
{
    uint64_t kibibytes = 0;
    FILE *status = fopen("/proc/self/status", "r");
    if (status) {
        for (char line[128]; fgets(line, sizeof line, status);)
            if (strncmp(line, "VmHWM:", 6) == 0)
                kibibytes = strtoull(line + 6, NULL, 10);
        fclose(status);
    }
    struct rusage usage;
    if (!kibibytes && getrusage(RUSAGE_SELF, &usage) == 0)
        kibibytes = (uint64_t)usage.ru_maxrss;
    return kibibytes * 1024;
}

bool process_may_have_gpu(void)
{
#ifdef __linux__
    return access("/dev/dri", F_OK) == 0 || access("/dev/nvidiactl", F_OK) == 0 || access("/dev/dxg", F_OK) == 0;
#else
    return true;
#endif
}
