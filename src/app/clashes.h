// Which flags go together.
#ifndef FYRD_APP_CLASHES_H
#define FYRD_APP_CLASHES_H

#include "app/options.h"

// Fails for flags that contradict each other, or would write over a file that another names.
bool clashes_check(const struct options *options, fyrd_error *error);

// Warns of each flag that another leaves without effect.
void clashes_print_ignored(const struct options *options, FILE *file);

#endif
