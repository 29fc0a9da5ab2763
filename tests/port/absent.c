// For scripts/check-wine, which builds neither the writing of files nor libpng.
#include <sys/stat.h>

#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/media/png_read.h"

bool file_examine(const char *path, struct file_facts *facts)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    *facts = (struct file_facts){.size = (uint64_t)status.st_size};
    return true;
}

static bool refuse(const struct source *source, fyrd_error *error)
{
    return error_set(error, FYRD_ERROR_SYSTEM, "%s: this build reads no pictures", source->name);
}

bool image_check_png(const struct source *source, int32_t max_side, struct image_header *header, fyrd_error *error)
{
    (void)max_side, (void)header;
    return refuse(source, error);
}

bool image_decode_png(const struct source *source, const struct image_header *header, bool as_srgb, fyrd_arena *arena,
                      uint32_t *pixels, fyrd_error *error)
{
    (void)header, (void)as_srgb, (void)arena, (void)pixels;
    return refuse(source, error);
}
