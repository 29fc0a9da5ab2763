// Replacing files, on POSIX.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for getdents64
#include "engine/core/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

#include "engine/core/error.h"

static bool refuse(const char *path, int reason, fyrd_error *error)
{
    return error_set(error, FYRD_ERROR_SYSTEM, "cannot write '%s': %s", path, strerror(reason));
}

static size_t folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

// A target has one name for the file beside it, so what a crash leaves is used again. Writers take turns by its lock.
static bool open_beside(struct file_writer *writer)
{
    for (;;) {
        writer->descriptor = open(writer->beside, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0666);
        if (writer->descriptor < 0)
            return false;
        while (flock(writer->descriptor, LOCK_EX) != 0 && errno == EINTR)
            continue;
        struct stat opened, named;
        if (lstat(writer->beside, &named) == 0 &&
            (fstat(writer->descriptor, &opened) != 0 || opened.st_ino == named.st_ino)) {
            writer->is_open = writer->is_beside = true;
            return ftruncate(writer->descriptor, 0) == 0;
        }
        close(writer->descriptor); // the writer before has renamed it
    }
}

bool file_begin(struct file_writer *writer, const char *path, fyrd_error *error)
{
    writer->shown = path;
    writer->is_open = writer->is_beside = false;
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (!exists && (errno != ENOENT || !*path))
        return refuse(path, errno, error);
    if (exists && !S_ISREG(status.st_mode)) {
        writer->descriptor = open(path, O_WRONLY | O_CLOEXEC);
        writer->is_open = writer->descriptor >= 0;
        return writer->is_open || refuse(path, errno, error);
    }
    if (exists && (access(path, W_OK) != 0 || !realpath(path, writer->target)))
        return refuse(path, errno, error);
    if (!exists)
        snprintf(writer->target, sizeof writer->target, "%s", path);
    size_t folder = folder_length(writer->target);
    if (snprintf(writer->beside, sizeof writer->beside, "%.*s.%.200s.part", (int)folder, writer->target,
                 writer->target + folder) >= (int)sizeof writer->beside)
        return refuse(path, ENAMETOOLONG, error);
    if (!open_beside(writer))
        return refuse(path, errno, error);
    if (exists)
        fchmod(writer->descriptor, status.st_mode & 0777);
    return true;
}

bool file_append(struct file_writer *writer, const void *bytes, size_t size, fyrd_error *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(writer->descriptor, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR)
            return refuse(writer->shown, errno, error);
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

bool file_amend(struct file_writer *writer, size_t offset, const void *bytes, size_t size, fyrd_error *error)
{
    if (lseek(writer->descriptor, (off_t)offset, SEEK_SET) < 0)
        return refuse(writer->shown, errno, error);
    return file_append(writer, bytes, size, error) &&
           (lseek(writer->descriptor, 0, SEEK_END) >= 0 || refuse(writer->shown, errno, error));
}

// The file is whole under one name or the other whether this works or not, and some file systems cannot do it.
static void sync_folder_of(const char *path)
{
    char folder[FILE_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s.", (int)folder_length(path), path);
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC | O_DIRECTORY);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

bool file_commit(struct file_writer *writer, fyrd_error *error)
{
    if (fsync(writer->descriptor) != 0 && errno != EINVAL) // which is what a pipe says
        return refuse(writer->shown, errno, error);
    if (!writer->is_beside)
        return true;
    if (rename(writer->beside, writer->target) != 0)
        return refuse(writer->shown, errno, error);
    writer->is_beside = false;
    flock(writer->descriptor, LOCK_UN);
    sync_folder_of(writer->target);
    return true;
}

void file_close(struct file_writer *writer)
{
    if (writer->is_beside)
        unlink(writer->beside);
    if (writer->is_open)
        close(writer->descriptor);
    writer->is_open = writer->is_beside = false;
}

bool file_replace(const char *path, const void *bytes, size_t size, fyrd_error *error)
{
    struct file_writer writer;
    bool written =
        file_begin(&writer, path, error) && file_append(&writer, bytes, size, error) && file_commit(&writer, error);
    file_close(&writer);
    return written;
}

bool file_can_replace(const char *path, fyrd_error *error)
{
    // Opening a pipe would be seen at its other end.
    struct stat status;
    if (stat(path, &status) == 0 && S_ISFIFO(status.st_mode))
        return true;
    struct file_writer writer;
    bool begun = file_begin(&writer, path, error);
    file_close(&writer);
    return begun;
}

bool folders_make(const char *path, fyrd_error *error)
{
    char folder[FILE_PATH_SIZE];
    if (snprintf(folder, sizeof folder, "%s/", path) >= (int)sizeof folder)
        return refuse(path, ENAMETOOLONG, error);
    for (char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        struct stat status;
        if (stat(folder, &status) != 0 && mkdir(folder, 0700) != 0 && errno != EEXIST)
            return refuse(folder, errno, error);
        *slash = '/';
    }
    return true;
}

bool folders_make_for(const char *path, fyrd_error *error)
{
    char folder[FILE_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s.", (int)folder_length(path), path);
    return folders_make(folder, error);
}

static bool examine_in(int folder, const char *path, struct file_facts *facts)
{
    struct stat status;
    if (fstatat(folder, path, &status, 0) != 0 || !S_ISREG(status.st_mode))
        return false;
    *facts = (struct file_facts){(uint64_t)status.st_size, (int64_t)((uint64_t)status.st_mtim.tv_sec * 1000000000 +
                                                                     (uint64_t)status.st_mtim.tv_nsec)};
    return true;
}

bool file_examine(const char *path, struct file_facts *facts)
{
    return examine_in(AT_FDCWD, path, facts);
}

void file_touch(const char *path)
{
    utime(path, NULL);
}

bool files_are_one(const char *path, const char *other)
{
    struct stat first, second;
    if (stat(path, &first) != 0 || stat(other, &second) != 0)
        return strcmp(path, other) == 0;
    return S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

// opendir allocates, so it is used only where there is no other way.
void folder_visit(const char *path, void (*visit)(void *context, const char *name, const struct file_facts *facts),
                  void *context)
{
    int folder = open(path, O_RDONLY | O_CLOEXEC | O_DIRECTORY);
    if (folder < 0)
        return;
    struct file_facts facts;
#ifdef __GLIBC__
    alignas(struct dirent64) char entries[8192];
    for (ssize_t size; (size = getdents64(folder, entries, sizeof entries - sizeof(struct dirent64))) > 0;) {
        for (const struct dirent64 *entry = (const void *)entries; (const char *)entry < entries + size;
             entry = (const void *)((const char *)entry + entry->d_reclen))
            if (examine_in(folder, entry->d_name, &facts))
                visit(context, entry->d_name, &facts);
    }
    close(folder);
#else
    DIR *entries = fdopendir(folder);
    for (const struct dirent *entry; entries && (entry = readdir(entries));)
        if (examine_in(folder, entry->d_name, &facts))
            visit(context, entry->d_name, &facts);
    entries ? closedir(entries) : close(folder);
#endif
}
