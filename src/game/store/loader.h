// Loading stored columns into described fields: by name, through the migration table, and held to their ranges.
#ifndef FYRD_GAME_STORE_LOADER_H
#define FYRD_GAME_STORE_LOADER_H

#include "game/sim/domains.h"
#include "game/store/migrations.h"
#include "game/store/tables.h"

// How a file numbered the values of one domain.
struct numbering {
    const int32_t *present; // by stored number: today's, or -1. NULL if they are the same
    uint32_t count;
};

struct loader {
    struct block_visitor visitor; // loads each block that it is shown, until one fails
    struct bytes tables;
    const struct domains *domains;
    const struct migration *migrations;
    fyrd_arena *scratch;
    fyrd_error *error;
    bool has_failed;
    struct numbering numberings[MOST_DOMAINS];
};

// Writes the names of every domain's values. A part that has such values must begin with this.
void write_names(struct table_writer *writer, const struct domains *domains);
size_t names_bound(const struct domains *domains);

// Set the members from `tables` to `error`, and call this. The domains may be NULL, and given later.
bool loader_open(struct loader *loader);

// Writes "it is damaged: ..." to the error, unless something has failed already. Returns false.
__attribute__((format(printf, 2, 3))) bool loader_refuse(struct loader *loader, const char *format, ...);

// Under its present name or an older one. If there is none it returns false, and `table` has no rows.
bool loader_find(const struct loader *loader, const char *name, uint32_t number, struct stored_table *table);

// Fills a field of rows that are as many as the table's, and returns false if it has failed. `name` is the table's
// present name. Where the table lacks the field, it takes its default.
bool load_field(struct loader *loader, const char *name, const struct stored_table *table, const fyrd_field *field,
                const struct bound *bounds, const struct row_places *rows);

bool load_block(struct loader *loader, const struct block *block);

// Reserves as many zeroed rows as the block's table has, up to `block->count`, in `arena`; and loads them. Sets
// `block->rows` and `block->count`.
bool load_list(struct loader *loader, struct block *block, fyrd_arena *arena);

#endif
