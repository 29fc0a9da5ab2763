// The outside of a save or a replay: a signature, and then parts, each compressed and checked by itself.
#ifndef FYRD_GAME_STORE_CONTAINER_H
#define FYRD_GAME_STORE_CONTAINER_H

#include "game/store/tables.h"

enum { STORE_FORMAT = 1, SIGNATURE_BYTES = 16, PART_HEADER_BYTES = 32 };

enum file_kind { FILE_SAVE, FILE_REPLAY };

// Each is four letters. A reader passes over those that it does not know.
#define PART_ABOUT "INFO"
#define PART_BASE "BASE"
#define PART_DURABLE "DURA"
#define PART_RESUME "RESU"
#define PART_JOURNAL "JOUR"
#define PART_CHAT "CHAT"
#define PART_END "END."

struct stored_part {
    char tag[5];
    uint32_t tick;
    uint32_t size; // unpacked
    struct bytes packed;
};

// Writing ------------------------------------------------------------------------------------------------------------

// Zstandard's working memory, which is cut from the arena once. NULL if it does not fit.
struct packer *packer_create(fyrd_arena *arena);
struct unpacker *unpacker_create(fyrd_arena *arena);

// The most bytes that a part of this size takes.
size_t part_bound(size_t size);

void write_signature(struct table_writer *writer, enum file_kind kind);
void write_part(struct table_writer *writer, struct packer *packer, const char *tag, uint32_t tick, struct bytes bytes);

// Reading ------------------------------------------------------------------------------------------------------------

// Takes the signature off the front. Refuses what is empty, foreign, of the other kind, or newer.
bool signature_read(struct bytes *file, enum file_kind kind, fyrd_error *error);

enum part_status {
    PART_WHOLE,
    PART_CUT_SHORT, // the file ends in it, or has nothing but zeros from there on, as after a power cut
    PART_DAMAGED,
};

// Takes a part off the front, if its checksums hold.
enum part_status part_next(struct bytes *file, struct stored_part *part);

bool part_is(const struct stored_part *part, const char *tag);

// Unpacks it to `out`, and checks that it is tables.
bool part_unpack(struct unpacker *unpacker, const struct stored_part *part, uint8_t *out, size_t capacity,
                 fyrd_error *error);

#endif
