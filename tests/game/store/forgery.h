// Forging stored files: taking them apart, changing what they say, and giving them good checksums again.
#ifndef FYRD_TESTS_GAME_STORE_FORGERY_H
#define FYRD_TESTS_GAME_STORE_FORGERY_H

#include "sitting.h"

// An opened file is each part's tag, tick and size (4 bytes each), and then its tables. All of these use the arena.
enum { OPENED_HEADER_BYTES = 12 };

struct bytes forgery_open(fyrd_arena *arena, struct bytes file);
struct bytes forgery_seal(fyrd_arena *arena, struct bytes opened, enum file_kind kind);

// Takes a part off the front of an opened file, as far as there is one. Its `packed` is its tables.
bool forgery_next(struct bytes *opened, struct stored_part *part);

// The tables of the first part with that tag.
struct bytes forgery_part(struct bytes opened, const char *tag);

// These two write to the tables. The first fails the test if there is no such value.
void forgery_set(struct bytes tables, const char *table, const char *column, size_t position, int64_t value);

// Changes one value that `seed` picks, to one that is likely to be trouble.
void forgery_meddle(struct bytes tables, uint64_t seed);

#endif
