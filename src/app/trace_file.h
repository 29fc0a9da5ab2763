// Reading a file in the Trace Event Format, an event at a time, so that its size costs no memory.
#ifndef FYRD_APP_TRACE_FILE_H
#define FYRD_APP_TRACE_FILE_H

#include "app/trace_times.h"

// Adds up the zones of a file, which may be a pipe, as one side. An error names the file, and the line and column.
bool trace_file_read(struct trace_times *times, uint32_t side, const char *path, fyrd_error *error);

#endif
