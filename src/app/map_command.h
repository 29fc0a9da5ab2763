// `fyrd map export` and `fyrd map legend`.
#ifndef FYRD_APP_MAP_COMMAND_H
#define FYRD_APP_MAP_COMMAND_H

#include <stdio.h>

#include <fyrd/error.h>

// `arguments[0]` is the program, and `arguments[1]` "map". Returns the exit status, with the reason in `error` unless
// it is 0.
int map_command(int count, char **arguments, FILE *out, fyrd_error *error);

#endif
