// Checking a blob, and each figure as it is unpacked, so that no kernel need check anything.
#include <xxhash.h>

#include "engine/core/random.h"
#include "engine/gfx/pack_format.h"
#include "engine/gfx/pack_write.h"

uint64_t blob_checksum(const struct blob_header *header)
{
    return XXH3_64bits((const char *)header + sizeof header->checksum, header->size - sizeof header->checksum);
}

uint64_t pack_fold_checksum(uint64_t folded, const struct blob_header *header)
{
    return random_mix(folded ^ header->checksum);
}

// Whether `size` bytes at `offset` from a strip are in its figure's body.
static bool holds(const struct figure *figure, size_t body_size, const struct strip *strip, uint32_t offset,
                  size_t size)
{
    return (uint64_t)((const char *)strip - (const char *)figure_art(figure)) + offset + size <= body_size;
}

static bool is_within(struct box inner, struct rect outer)
{
    return inner.width >= 0 && inner.height >= 0 && inner.x >= outer.x && inner.y >= outer.y &&
           inner.x + inner.width <= outer.x + outer.width && inner.y + inner.height <= outer.y + outer.height;
}

static bool box_is_valid(struct box box)
{
    return box.width <= PACK_MAX_SIDE && box.height <= PACK_MAX_SIDE && (box.width == 0) == (box.height == 0) &&
           is_within(box, (struct rect){-BOX_LIMIT, -BOX_LIMIT, 2 * BOX_LIMIT, 2 * BOX_LIMIT});
}

static bool strip_is_within(const struct strip *strip, struct box box)
{
    return strip->top >= box.y && strip->top + strip->rows <= box.y + box.height;
}

bool figure_is_valid(const struct figure *figure, size_t size)
{
    const struct strip *strip = figure_art(figure);
    for (int32_t i = 0; i < box_strips(figure->art, SPAN); i++, strip++) {
        size_t pixels = (size_t)strip->rows * SPAN;
        if (!strip_is_within(strip, figure->art) || strip->pixels % sizeof(uint32_t) != 0 ||
            !holds(figure, size, strip, strip->pixels, pixels * sizeof(uint32_t)) ||
            !holds(figure, size, strip, strip->mask, pixels) ||
            !holds(figure, size, strip, strip->bits, (size_t)strip->rows * BIT_PLANES))
            return false;
    }
    for (int32_t i = 0; i < box_strips(figure->shadow, SHADOW_SPAN); i++, strip++) {
        if (!strip_is_within(strip, figure->shadow) ||
            !holds(figure, size, strip, strip->pixels, (size_t)strip->rows * SHADOW_SPAN))
            return false;
    }
    return true;
}

static bool stored_is_valid(const struct blob_header *header, const struct stored_figure *stored)
{
    if (!box_is_valid(stored->art) || !box_is_valid(stored->shadow) || !box_is_valid(stored->mask) ||
        (stored->mask.width && !is_within(stored->mask, box_rect(stored->art))))
        return false;
    size_t strips = (size_t)box_strips(stored->art, SPAN) + (size_t)box_strips(stored->shadow, SHADOW_SPAN);
    uint64_t at = (uint64_t)((const char *)stored - (const char *)header) + stored->packed_at;
    return strips * sizeof(struct strip) <= stored->art_at && stored->art_at <= stored->size &&
           stored->size <= FIGURE_MAX_SIZE && (stored->size | stored->art_at) % FIGURE_ALIGNMENT == 0 &&
           at + stored->packed_size <= header->size;
}

static bool is_in_range(uint32_t count, uint32_t most)
{
    return count >= 1 && count <= most;
}

static bool tables_are_valid(const struct blob_header *header)
{
    if (header->name[PACK_NAME_SIZE - 1] || !is_in_range(header->animation_count, BLOB_MAX_ANIMATIONS) ||
        !is_in_range(header->frame_count, PACK_MAX_FRAMES))
        return false;
    size_t figure_count = (size_t)header->frame_count * PACK_LEVELS;
    if (blob_figures_offset(header->animation_count) + figure_count * sizeof(struct stored_figure) > header->size)
        return false;
    for (uint32_t i = 0; i < header->animation_count; i++) {
        const struct blob_animation *animation = &blob_animations(header)[i];
        if (animation->name[PACK_NAME_SIZE - 1] || animation->steps == 0 ||
            !is_in_range(animation->directions, BLOB_MAX_DIRECTIONS) ||
            animation->first + (uint64_t)animation->steps * animation->directions > header->frame_count)
            return false;
    }
    for (size_t i = 0; i < figure_count; i++) {
        if (!stored_is_valid(header, &blob_figures(header)[i]))
            return false;
    }
    return true;
}

bool blob_is_valid(const struct blob_header *header, size_t room)
{
    return room >= sizeof *header && header->version == PACK_VERSION && header->size >= sizeof *header &&
           header->size <= room && header->size <= BLOB_MAX_SIZE && header->size % BLOB_ALIGNMENT == 0 &&
           header->checksum == blob_checksum(header) && tables_are_valid(header);
}

bool pack_blob_is_valid(struct pack_blob blob)
{
    const struct blob_header *header = blob.bytes;
    return header && blob_is_valid(header, blob.size) && header->size == blob.size;
}
