// `fyrd trace compare`.
#ifndef FYRD_APP_TRACE_COMMAND_H
#define FYRD_APP_TRACE_COMMAND_H

#include <stdio.h>

// `argv[0]` is the program, and `argv[1]` "trace". Returns the exit status.
int trace_command(int argc, char **argv, FILE *out, FILE *errors);

#endif
