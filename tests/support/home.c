// Home folders.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): for nftw
#include "support/home.h"

#include <ftw.h>
#include <stdio.h>
#include <string.h>

#include "engine/core/files.h"
#include "support/fixture.h"

struct home home_make(void)
{
    struct home home = {.folder = "/tmp/fyrd-home-XXXXXX"};
    require(mkdtemp(home.folder));
    return home;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

void home_remove(const struct home *home)
{
    assert_int_equal(nftw(home->folder, remove_one, 8, FTW_DEPTH | FTW_PHYS), 0);
}

const char *home_path(struct home *home, const char *name)
{
    snprintf(home->file, sizeof home->file, "%.63s/%s", home->folder, name);
    return home->file;
}

const char *home_write(struct home *home, const char *name, const char *text)
{
    assert_true(file_replace(home_path(home, name), text, strlen(text), NULL));
    return home->file;
}
