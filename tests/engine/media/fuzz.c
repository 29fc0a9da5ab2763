// libFuzzer's way into one of the parsers, which -DPARSER names. scripts/fuzz builds and runs it.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/core/files.h"
#include "samples.h"

#ifndef PARSER
#define PARSER "slp"
#endif

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const struct parser *chosen(void)
{
    for (size_t i = 0; i < PARSERS; i++)
        if (strcmp(parsers[i].name, PARSER) == 0)
            return &parsers[i];
    abort();
}

// The first argument is the corpus, which gets the sample.
int LLVMFuzzerInitialize(const int *count, char ***arguments)
{
    char path[FILE_PATH_SIZE];
    snprintf(path, sizeof path, "%s/sample", *count > 1 ? (*arguments)[1] : ".");
    struct sample sample = chosen()->sample();
    file_replace(path, sample.bytes, sample.size, NULL);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    // Small, so that no time goes on huge pictures, and so that running out is tried too.
    static fyrd_arena *arena;
    if (!arena)
        arena = fyrd_arena_create(&(fyrd_arena_def){.heap = fyrd_heap_create(NULL, NULL), .capacity = 1 << 20}, NULL);
    fyrd_arena_reset(arena);
    fyrd_error error = {0};
    bool is_sound = chosen()->read(&(struct source){.name = "input", .bytes = bytes, .size = size}, arena, &error);
    if (!is_sound && error.code != FYRD_OK && !strstr(error.message, "input"))
        abort();
    return 0;
}
