// The migration table. docs/stored-files.md says which change needs which row.
#include "game/store/migrations.h"

const struct migration migrations[] = {
    {.kind = MIGRATION_END},
};
