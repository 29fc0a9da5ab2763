// Reading files, on POSIX.
#include "engine/core/source.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/core/error.h"

static bool refuse(const char *path, const char *reason, fyrd_error *error)
{
    return error_set(error, FYRD_ERROR_SYSTEM, "cannot read '%s': %s", path, reason);
}

bool source_open(struct source *source, const char *path, fyrd_error *error)
{
    // Without O_NONBLOCK, a named pipe would wait for a writer.
    *source = (struct source){.name = path, .descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
    if (source->descriptor < 0)
        return refuse(path, strerror(errno), error);
    struct stat status = {0};
    if (fstat(source->descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
        close(source->descriptor);
        return refuse(path, S_ISDIR(status.st_mode) ? "it is a folder" : "it is not an ordinary file", error);
    }
    source->size = (uint64_t)status.st_size;
    source->is_file = true;
    return true;
}

void source_close(struct source *source)
{
    if (source->is_file)
        close(source->descriptor);
    *source = (struct source){0};
}

bool source_read(const struct source *source, uint64_t offset, void *bytes, size_t size, fyrd_error *error)
{
    if (offset > source->size || size > source->size - offset)
        return error_set(error, FYRD_ERROR_INVALID, "cannot read '%s': it is cut short", source->name);
    if (!source->is_file && size)
        memcpy(bytes, source->bytes + offset, size);
    for (size_t done = 0; source->is_file && done < size;) {
        ssize_t got = pread(source->descriptor, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (got == 0 || (got < 0 && errno != EINTR))
            return refuse(source->name, got ? strerror(errno) : "it has been cut short since it was opened", error);
        done += got > 0 ? (size_t)got : 0;
    }
    return true;
}

bool source_load(struct source *source, fyrd_arena *arena, const char *path, size_t limit, fyrd_error *error)
{
    struct source file;
    if (!source_open(&file, path, error))
        return false;
    uint8_t *bytes = file.size <= limit ? fyrd_arena_reserve(arena, (size_t)file.size + 1, 1, 8) : NULL;
    if (file.size > limit)
        error_write(error, FYRD_ERROR_LIMIT, "cannot read '%s': it is larger than %zu MiB", path, limit >> 20);
    else if (!bytes)
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory to read '%s'", path);
    bool is_read = bytes && source_read(&file, 0, bytes, (size_t)file.size, error);
    *source = (struct source){.name = path, .bytes = bytes, .size = file.size};
    source_close(&file);
    return is_read;
}
