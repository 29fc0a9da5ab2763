// A figure's bytes as a blob stores them: the art's channels apart and as differences, then all through zstd.
#ifndef FYRD_ENGINE_GFX_FIGURE_CODEC_H
#define FYRD_ENGINE_GFX_FIGURE_CODEC_H

#include "engine/gfx/pack_format.h"

struct figure_packer;
struct figure_unpacker;

// Each lives in `arena` and never allocates. NULL if it does not fit.
struct figure_packer *figure_packer_create(fyrd_arena *arena);
struct figure_unpacker *figure_unpacker_create(fyrd_arena *arena);

// The most that a body of this size can take when it is packed.
size_t figure_packed_most(size_t size);

// Packs the body that follows `figure`, and returns its size. `scratch` is as large as the body.
size_t figure_pack(struct figure_packer *packer, const struct stored_figure *stored, const struct figure *figure,
                   uint8_t *scratch, uint8_t *packed);

// Writes `figure` and its body. Returns false if the bytes are not a figure that a kernel may trust.
bool figure_unpack(struct figure_unpacker *unpacker, const struct stored_figure *stored, uint8_t *scratch,
                   struct figure *figure);

#endif
