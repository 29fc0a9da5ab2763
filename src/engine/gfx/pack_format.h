// The pack as it lies on disk and in memory. It is little-endian, and is read from where it is mapped.
//
//   file:    pack_header, then a blob for each graphic
//   blob:    blob_header, animations, stored figures (by level, then frame), then their bodies, each packed alone
//   body:    strips, their bits, shadows and masks, then art
//   figure:  in memory, its boxes and then its body, unpacked when it is first wanted
//
// A figure is one frame at one level. Its art is cut into strips one span wide, and a strip is the run of spans from
// the first that shows something to the last. So a span is one vector load, and no kernel has a tail to handle.
#ifndef FYRD_ENGINE_GFX_PACK_FORMAT_H
#define FYRD_ENGINE_GFX_PACK_FORMAT_H

#include <stdalign.h>

#include "engine/core/mapping.h"
#include "engine/gfx/pack.h"

#define PACK_MAGIC "FYRDPACK"

enum {
    SPAN = 8,         // pixels of art
    SHADOW_SPAN = 16, // pixels of shadow, a byte each
    BLOB_ALIGNMENT = 64,
    BLOB_MAX_SIZE = 1 << 30,
    FIGURE_ALIGNMENT = 32,
    FIGURE_MAX_SIZE = 32 << 20,
    STORE_MOST = 256 << 20, // of unpacked figures
    STORE_KEEPS = 96 << 20, // from one frame to the next
    FIGURE_SLACK = 64,      // bytes that a kernel may read on either side of a strip's bits
    BLOB_MAX_ANIMATIONS = 64,
    BLOB_MAX_DIRECTIONS = 64,
    BOX_LIMIT = 2 * PACK_MAX_SIDE, // no pixel is further than this from its anchor
};

// A strip has each of these planes: a byte for each span, whose bit 0 is the leftmost pixel.
enum strip_bits {
    BITS_SHOWN,
    BITS_SOLID, // nothing behind shows through
    BITS_BODY,  // at least half opaque
    BITS_OUTLINE,
    BIT_PLANES,
};

struct pack_header {
    char magic[8];
    uint32_t version;
    uint32_t graphic_count; // with the ring, which is last
    uint64_t size;
    uint64_t blobs_checksum; // the blobs' checksums, folded in order
    uint64_t zeros[4];
};

struct blob_header {
    uint64_t checksum; // XXH3 of the rest of the blob
    uint32_t version;
    uint32_t size;
    char name[PACK_NAME_SIZE];
    uint32_t animation_count, frame_count;
    uint32_t outlined, zero;
};

struct blob_animation {
    char name[PACK_NAME_SIZE];
    uint32_t first, steps, directions;
};

// Pixels from the anchor.
struct box {
    int16_t x, y, width, height;
};

struct stored_figure {
    struct box art, shadow;
    struct box mask;                 // inside `art`
    uint32_t size, art_at;           // of its body, unpacked
    uint32_t packed_at, packed_size; // from this entry
};

// The art's strips follow it, left to right, and the shadow's follow them.
struct figure {
    alignas(FIGURE_ALIGNMENT) struct box art;
    struct box shadow, mask;
};

struct strip {
    uint32_t pixels; // bytes from this strip to its spans
    uint32_t mask;   // to a byte of player colour for each pixel, or 0
    uint32_t bits;   // to its planes; 0 in a shadow
    int16_t top;     // from the anchor
    uint16_t rows;
};

struct graphic {
    const struct blob_header *header;
    const struct stored_figure *figures;
    uint32_t frame_count;
    uint32_t first_figure; // among all the pack's
    struct rect bounds;
};

struct figure_store {
    struct figure_unpacker *unpacker;
    uint32_t *places; // of each figure in `bytes`, or 0
    uint8_t *bytes, *scratch;
    size_t used, room, keeps, used_when_forgotten;
};

struct pack {
    struct mapping mapping;
    struct graphic *graphics;
    uint32_t graphic_count; // with the ring
    uint32_t figure_count;
    struct figure_store *store;
};

uint64_t blob_checksum(const struct blob_header *header);
uint64_t pack_fold_checksum(uint64_t folded, const struct blob_header *header);

// Checks the checksum, and that every offset, size and name stays inside the blob, which is at most `room` bytes.
bool blob_is_valid(const struct blob_header *header, size_t room);

// Checks that every strip stays inside its box, and inside a body of `size` bytes.
bool figure_is_valid(const struct figure *figure, size_t size);

// Returns false if `arena` is full.
bool pack_reserve_store(struct pack *pack, fyrd_arena *arena);

// The slow half of pack_figure.
const struct figure *pack_unpack(const struct pack *pack, uint32_t graphic, uint32_t frame, int32_t level);

static inline const struct blob_animation *blob_animations(const struct blob_header *header)
{
    return (const struct blob_animation *)(header + 1);
}

static inline size_t blob_figures_offset(uint32_t animation_count)
{
    return sizeof(struct blob_header) + animation_count * sizeof(struct blob_animation);
}

static inline const struct stored_figure *blob_figures(const struct blob_header *header)
{
    return (const struct stored_figure *)((const char *)header + blob_figures_offset(header->animation_count));
}

static inline uint32_t pack_figure_number(const struct pack *pack, uint32_t graphic, uint32_t frame, int32_t level)
{
    return pack->graphics[graphic].first_figure + (uint32_t)level * pack->graphics[graphic].frame_count + frame;
}

// For its boxes alone, which need no unpacking.
static inline const struct stored_figure *pack_stored(const struct pack *pack, uint32_t graphic, uint32_t frame,
                                                      int32_t level)
{
    const struct graphic *found = &pack->graphics[graphic];
    return &found->figures[(uint32_t)level * found->frame_count + frame];
}

// It lasts until pack_trim. One that is unsound, or finds the store full, comes with empty boxes.
static inline const struct figure *pack_figure(const struct pack *pack, uint32_t graphic, uint32_t frame, int32_t level)
{
    uint32_t place = pack->store->places[pack_figure_number(pack, graphic, frame, level)];
    return place ? (const struct figure *)(pack->store->bytes + place) : pack_unpack(pack, graphic, frame, level);
}

static inline struct rect box_rect(struct box box)
{
    return (struct rect){box.x, box.y, box.width, box.height};
}

static inline int32_t box_strips(struct box box, int32_t span)
{
    return (box.width + span - 1) / span;
}

static inline const struct strip *figure_art(const struct figure *figure)
{
    return (const struct strip *)(figure + 1);
}

static inline const struct strip *figure_shadow(const struct figure *figure)
{
    return figure_art(figure) + box_strips(figure->art, SPAN);
}

static inline const uint32_t *strip_pixels(const struct strip *strip)
{
    return (const uint32_t *)((const char *)strip + strip->pixels);
}

static inline const uint8_t *strip_shadow(const struct strip *strip)
{
    return (const uint8_t *)strip + strip->pixels;
}

static inline const uint8_t *strip_mask(const struct strip *strip)
{
    return (const uint8_t *)strip + strip->mask;
}

static inline const uint8_t *strip_bits(const struct strip *strip, enum strip_bits plane)
{
    return (const uint8_t *)strip + strip->bits + (size_t)plane * strip->rows;
}

#endif
