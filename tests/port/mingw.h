// Included before every file by scripts/check-wine: as much of POSIX as reading the rules and playing need.
#ifndef FYRD_TESTS_PORT_MINGW_H
#define FYRD_TESTS_PORT_MINGW_H

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define O_CLOEXEC (_O_NOINHERIT | _O_BINARY)
#define O_NONBLOCK 0
#define lstat stat
#define sysconf(name) pthread_num_processors_np()
#define posix_memalign(memory, alignment, size) (!(*(memory) = _aligned_malloc(size, alignment)))
#define free(memory) _aligned_free(memory) // the heap's is the only call
#define pread(descriptor, bytes, size, offset)                                                                         \
    (lseek(descriptor, offset, SEEK_SET) < 0 ? -1 : read(descriptor, bytes, size))

static inline char *realpath(const char *path, char *real)
{
    if (_access(path, 0) != 0 || !_fullpath(real, path, _MAX_PATH))
        return NULL;
    for (char *slash = real; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return real;
}

#endif
