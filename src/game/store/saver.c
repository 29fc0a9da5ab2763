// The saver.
#include "game/store/saver.h"

#include <stdio.h>
#include <string.h>

#include "engine/core/errand.h"
#include "engine/core/error.h"
#include "engine/core/files.h"
#include "game/store/save.h"

struct saver {
    struct store *store;
    struct errands *errands;
    bool has_begun;

    // The thread's, while it is busy.
    struct snapshot snapshot;
    struct press press;
    char path[FILE_PATH_SIZE];
    bool makes_folders, is_saved;
    fyrd_error error;
};

struct saver *saver_create(fyrd_arena *arena, struct store *store, fyrd_error *error)
{
    struct saver *saver = FYRD_PUSH(arena, struct saver, 1);
    if (!saver) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory to save the match");
        return NULL;
    }
    saver->store = store;
    if (snapshot_reserve(&saver->snapshot, store, arena, error) && press_reserve(&saver->press, store, arena, error))
        saver->errands = errands_start(arena, error);
    return saver->errands ? saver : NULL;
}

void saver_destroy(struct saver *saver)
{
    if (saver)
        errands_stop(saver->errands);
}

static void write_save(void *context)
{
    struct saver *saver = context;
    snapshot_finish(saver->store, &saver->snapshot);
    struct bytes file = save_pack(saver->store, &saver->snapshot, &saver->press);
    saver->is_saved = (!saver->makes_folders || folders_make_for(saver->path, &saver->error)) &&
                      file_replace(saver->path, file.at, file.size, &saver->error);
}

void saver_begin(struct saver *saver, const char *path, bool makes_folders)
{
    errands_wait(saver->errands);
    saver->has_begun = true;
    saver->is_saved = false;
    saver->makes_folders = makes_folders;
    if (snprintf(saver->path, sizeof saver->path, "%s", path) >= (int)sizeof saver->path)
        error_write(&saver->error, FYRD_ERROR_LIMIT, "cannot write '%.80s...': the path is too long", path);
    else if (snapshot_begin(saver->store, &saver->snapshot, &saver->error))
        errands_send(saver->errands, write_save, saver);
}

enum saver_status saver_poll(struct saver *saver, bool waits, fyrd_error *error)
{
    if (!saver->has_begun)
        return SAVER_IDLE;
    if (waits)
        errands_wait(saver->errands);
    if (errands_are_busy(saver->errands))
        return SAVER_BUSY;
    saver->has_begun = false;
    if (!saver->is_saved && error)
        *error = saver->error;
    return saver->is_saved ? SAVER_SAVED : SAVER_FAILED;
}
