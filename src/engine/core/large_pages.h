// Memory in the system's large pages. A lookup in a table of many megabytes misses the processor's map of small pages
// as well as its cache. But a large page takes 2 MiB of RAM once any of it is touched.
#ifndef FYRD_ENGINE_CORE_LARGE_PAGES_H
#define FYRD_ENGINE_CORE_LARGE_PAGES_H

#include <fyrd/memory.h>

// For the blocks that a growing arena takes from now on. It is only advice, which only Linux takes.
void arena_prefer_large_pages(fyrd_arena *arena, bool prefers);

#endif
