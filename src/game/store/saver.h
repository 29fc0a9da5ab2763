// Writes saves on a thread of its own. The match stands still only while a snapshot is taken, and nothing allocates.
#ifndef FYRD_GAME_STORE_SAVER_H
#define FYRD_GAME_STORE_SAVER_H

#include "game/store/snapshot.h"

struct saver;

// Returns NULL, with the reason in `error`. Destroy it before the arena.
struct saver *saver_create(fyrd_arena *arena, struct store *store, fyrd_error *error);
void saver_destroy(struct saver *saver); // waits for a save that is being written. NULL is allowed

// Saves the match as it is now, at `path`, whose folders it makes if `makes_folders`. The saver must be idle.
void saver_begin(struct saver *saver, const char *path, bool makes_folders);

enum saver_status { SAVER_IDLE, SAVER_BUSY, SAVER_SAVED, SAVER_FAILED };

// Gives each save's outcome once, after which the saver is idle. With `waits`, it is never SAVER_BUSY.
enum saver_status saver_poll(struct saver *saver, bool waits, fyrd_error *error);

#endif
