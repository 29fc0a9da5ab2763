// stb_image and stb_image_write, cut down to JPEG in memory.
#ifndef FYRD_ENGINE_MEDIA_STB_H
#define FYRD_ENGINE_MEDIA_STB_H

#include <fyrd/memory.h>

#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_WRITE_NO_STDIO
#include <stb_image.h>
#include <stb_image_write.h>

// stb's hooks take no context, so this thread's allocations come from the arena that it named last.
void stb_allocate_from(fyrd_arena *arena);

#endif
