// What the parts of the data reader share: a file's text, and reporting at an offset in it.
#ifndef FYRD_ENGINE_SCRIPT_DATA_FILE_H
#define FYRD_ENGINE_SCRIPT_DATA_FILE_H

#include "engine/script/data.h"

enum { DATA_PADDING = 32 }; // zeros after a file's text, so that the lexer can read ahead

struct data_file {
    const char *path;
    const char *text; // UTF-8, with a NUL after it and none inside
    char *strings;    // a copy in which every token is terminated where it stands: nodes point here
    uint32_t size;
    bool is_base;                        // data_load read it from the game's own folder
    struct data_checkpoint *checkpoints; // made when a place is first asked for
};

// Adds an empty file to the reader; its index is `file_count - 1`. Returns NULL after reporting why.
struct data_file *data_add_file(struct data_reader *reader, const char *path);

// Sets the file's text from `bytes`, in whichever encoding they are. They must be in the reader's arena with
// DATA_PADDING bytes of room after them, since they become the text if they are clean. Returns false if the arena is
// full.
bool data_decode(struct data_reader *reader, struct data_file *file, char *bytes, size_t size);

// As data_parse_file, for a file that messages call by another path than the one that is opened.
const struct data_node *data_parse_file_as(struct data_reader *reader, const char *path, const char *name);

// Builds the tree of the reader's last file.
const struct data_node *data_parse_text(struct data_reader *reader);

extern const struct data_node data_empty_block;

#define DATA_WHOLE_FILE UINT32_MAX // as an offset

struct data_place data_locate_offset(struct data_reader *reader, struct data_file *file, uint32_t offset);

// FYRD_OK makes it a warning. `file` may be NULL.
__attribute__((format(printf, 5, 6))) void data_report(struct data_reader *reader, struct data_file *file,
                                                       uint32_t offset, fyrd_error_code code, const char *format, ...);

// Reports a `{` that is never closed, with a hint from the indentation of the lines between it and `limit`.
void data_report_unclosed(struct data_reader *reader, struct data_file *file, uint32_t brace, uint32_t limit);

// Copies into the reader's arena. Returns NULL after reporting that it is full.
char *data_copy(struct data_reader *reader, const char *text, size_t length);

#endif
