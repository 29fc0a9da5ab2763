// JPEG frames, decoded and encoded with no allocation.
#ifndef FYRD_ENGINE_MEDIA_JPEG_H
#define FYRD_ENGINE_MEDIA_JPEG_H

#include <fyrd/memory.h>

struct jpeg_decoder;

// Reserves what frames of that size need. Returns NULL if it does not fit.
struct jpeg_decoder *jpeg_decoder_create(fyrd_arena *arena, int32_t width, int32_t height);

// Fills width * height pixels, as 0xFFRRGGBB. A frame may leave out its Huffman tables, as cameras do, and may be one
// field of half the height. Returns NULL, or what is wrong.
const char *jpeg_decode(struct jpeg_decoder *decoder, const uint8_t *bytes, size_t size, uint32_t *pixels);

// Turns the pixels into red, green and blue bytes in place, and encodes them. Returns the size, or 0 if it is more than
// `capacity`.
size_t jpeg_encode(uint32_t *pixels, int32_t width, int32_t height, uint8_t *bytes, size_t capacity);

#endif
