// What has changed in the stored state since format 1, so that every older file still opens.
#ifndef FYRD_GAME_STORE_MIGRATIONS_H
#define FYRD_GAME_STORE_MIGRATIONS_H

#include <stdint.h>

// A row is tried only where a file lacks the present name, or has another unit. Rows are never removed, and a name that
// has been given up is never used again. A component's table is "entity.NAME".
enum migration_kind {
    MIGRATION_END,
    MIGRATION_TABLE,   // the table `name` was `old_name`
    MIGRATION_FIELD,   // the field `name` of `table` was `old_name`; in the component `old_table`, if it has moved
    MIGRATION_DEFAULT, // the field `name` of `table` is `number`, not 0, in files from before it
    MIGRATION_DROPPED, // the field `name` of `table` is no longer read. Only a test looks at this
    MIGRATION_VALUE,   // the value `name` of the unit `table` was `old_name`
    MIGRATION_UNIT,    // the unit `name` replaces `old_name`: old values are multiplied by `number` over `divisor`
};

struct migration {
    enum migration_kind kind;
    const char *table, *name;
    const char *old_table, *old_name;
    int32_t number, divisor;
};

extern const struct migration migrations[];

#endif
