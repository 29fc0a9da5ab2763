// Compiles stb's codecs, on our arenas.
#include <fyrd/memory.h>

static _Thread_local fyrd_arena *current_arena;

static void *allocate(size_t size)
{
    return fyrd_arena_reserve(current_arena, size, 1, 16);
}

// Nothing that JPEG needs is ever reallocated.
#define STBI_MALLOC(size) allocate(size)
#define STBI_REALLOC(memory, size) NULL
#define STBI_FREE(memory) ((void)(memory))
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include "engine/media/stb.h"

void stb_allocate_from(fyrd_arena *arena)
{
    current_arena = arena;
}
