// Encoding one graphic as a blob: each frame at each level is cropped, cut into strips, and packed.
#include <string.h>

#include "engine/core/error.h"
#include "engine/gfx/figure_codec.h"
#include "engine/gfx/figure_cut.h"
#include "engine/gfx/planes.h"

// Figures on their way into a blob. Until they are there, `packed_at` counts from `packed`.
struct encoder {
    const struct source_graphic *source;
    fyrd_arena *arena;
    struct figure_packer *packer;
    struct stored_figure *figures;
    uint8_t *packed;
    size_t used;
};

static bool encode_figure(struct encoder *encoder, const struct source_frame *frame, struct stored_figure *stored)
{
    const struct figure *figure = figure_cut(frame, encoder->source->outlined, encoder->arena, stored);
    uint8_t *scratch = figure ? FYRD_RESERVE(encoder->arena, uint8_t, stored->size + 1) : NULL;
    if (!scratch)
        return false;
    stored->packed_at = (uint32_t)encoder->used;
    stored->packed_size =
        (uint32_t)figure_pack(encoder->packer, stored, figure, scratch, encoder->packed + encoder->used);
    encoder->used += stored->packed_size;
    return true;
}

static bool encode_frame(struct encoder *encoder, uint32_t index, uint32_t frame_count)
{
    fyrd_mark mark = fyrd_arena_mark(encoder->arena);
    struct source_frame frame = encoder->source->frames[index];
    bool fits = true;
    for (uint32_t level = 0; fits && level < PACK_LEVELS; level++) {
        struct stored_figure *stored = &encoder->figures[level * frame_count + index];
        const struct source_frame larger = frame;
        fits =
            encode_figure(encoder, &larger, stored) &&
            planes_halve(&larger, rect_union(box_rect(stored->art), box_rect(stored->shadow)), encoder->arena, &frame);
    }
    fyrd_arena_rewind(encoder->arena, mark);
    return fits;
}

// Encoding stops once a blob is too large, so no more than one frame's figures can lie past that size.
static size_t packed_most(const struct source_graphic *source, uint32_t frame_count)
{
    size_t all = 0, largest = 0;
    for (uint32_t i = 0; i < frame_count; i++) {
        size_t most = 0;
        for (int32_t level = 0; level < PACK_LEVELS; level++)
            most += figure_packed_most(
                figure_size_most((source->frames[i].width >> level) + 2, (source->frames[i].height >> level) + 2));
        all += most;
        largest = most > largest ? most : largest;
    }
    return all < BLOB_MAX_SIZE + largest ? all : BLOB_MAX_SIZE + largest;
}

static bool out_of_memory(const struct source_graphic *source, fyrd_error *error)
{
    return error_set(error, FYRD_ERROR_MEMORY, "not enough memory to encode graphic '%s'", source->name);
}

static uint32_t directions_of(const struct source_graphic *source, uint32_t animation)
{
    uint32_t own = source->animations[animation].directions;
    return own ? own : max_u32(source->directions, 1);
}

static bool name_fits(const char *name)
{
    return name && name[0] && strlen(name) < PACK_NAME_SIZE;
}

static bool frame_fits(const struct source_frame *frame)
{
    return frame->width >= 0 && frame->width <= PACK_MAX_SIDE && frame->height >= 0 && frame->height <= PACK_MAX_SIDE &&
           frame->anchor_x >= -PACK_MAX_SIDE && frame->anchor_x <= PACK_MAX_SIDE && frame->anchor_y >= -PACK_MAX_SIDE &&
           frame->anchor_y <= PACK_MAX_SIDE;
}

static bool describe(const struct source_graphic *source, struct blob_header *header, fyrd_error *error)
{
    const char *name = source->name ? source->name : "";
    if (!name_fits(name))
        return error_set(error, FYRD_ERROR_LIMIT, "graphic '%s': a name has 1 to %d bytes", name, PACK_NAME_SIZE - 1);
    *header = (struct blob_header){
        .version = PACK_VERSION, .animation_count = source->animation_count, .outlined = source->outlined};
    memcpy(header->name, name, strlen(name) + 1);
    bool fits = header->animation_count && header->animation_count <= BLOB_MAX_ANIMATIONS;
    for (uint32_t i = 0; fits && i < source->animation_count; i++)
        fits = directions_of(source, i) <= BLOB_MAX_DIRECTIONS;
    if (!fits)
        return error_set(error, FYRD_ERROR_LIMIT, "graphic '%s' must have 1 to %d directions and 1 to %d animations",
                         name, BLOB_MAX_DIRECTIONS, BLOB_MAX_ANIMATIONS);
    for (uint32_t i = 0; i < source->animation_count; i++) {
        const struct source_animation *animation = &source->animations[i];
        if (!name_fits(animation->name) || animation->steps == 0)
            return error_set(error, FYRD_ERROR_INVALID,
                             "graphic '%s': animation %u needs a frame, and a name of 1 to %d bytes", name, i + 1,
                             PACK_NAME_SIZE - 1);
        header->frame_count += min_u32(animation->steps, PACK_MAX_FRAMES + 1) * directions_of(source, i);
    }
    if (header->frame_count > PACK_MAX_FRAMES)
        return error_set(error, FYRD_ERROR_LIMIT, "graphic '%s' has more than %d frames, counting every direction",
                         name, PACK_MAX_FRAMES);
    for (uint32_t i = 0; i < header->frame_count; i++) {
        if (!frame_fits(&source->frames[i]))
            return error_set(error, FYRD_ERROR_LIMIT, "graphic '%s': the size or anchor of frame %u is past %d pixels",
                             name, i + 1, PACK_MAX_SIDE);
    }
    return true;
}

static void write_animations(const struct source_graphic *source, struct blob_header *header)
{
    struct blob_animation *animations = (struct blob_animation *)(header + 1);
    for (uint32_t i = 0, first = 0; i < source->animation_count; i++) {
        memcpy(animations[i].name, source->animations[i].name, strlen(source->animations[i].name) + 1);
        animations[i].first = first;
        animations[i].steps = source->animations[i].steps;
        animations[i].directions = directions_of(source, i);
        first += animations[i].steps * animations[i].directions;
    }
}

bool pack_encode(const struct source_graphic *source, fyrd_arena *arena, struct pack_blob *blob, fyrd_error *error)
{
    struct blob_header header;
    if (!describe(source, &header, error))
        return false;
    size_t count = (size_t)header.frame_count * PACK_LEVELS, figures_at = blob_figures_offset(header.animation_count);
    size_t packed_at = figures_at + count * sizeof(struct stored_figure);
    struct blob_header *written = fyrd_arena_reserve(
        arena, packed_at + packed_most(source, header.frame_count) + BLOB_ALIGNMENT, 1, BLOB_ALIGNMENT);
    struct figure_packer *packer = figure_packer_create(arena);
    if (!written || !packer)
        return out_of_memory(source, error);
    uint8_t *bytes = memset(written, 0, packed_at);
    struct encoder encoder = {source, arena, packer, (struct stored_figure *)(bytes + figures_at), bytes + packed_at,
                              0};
    for (uint32_t i = 0; i < header.frame_count; i++) {
        if (!encode_frame(&encoder, i, header.frame_count))
            return out_of_memory(source, error);
        if (packed_at + encoder.used > BLOB_MAX_SIZE)
            return error_set(error, FYRD_ERROR_LIMIT, "graphic '%s' takes more than %d MiB", source->name,
                             BLOB_MAX_SIZE >> 20);
    }
    for (size_t i = 0; i < count; i++)
        encoder.figures[i].packed_at += (uint32_t)((count - i) * sizeof(struct stored_figure));
    size_t end = packed_at + encoder.used, padding = -end % BLOB_ALIGNMENT;
    memset(bytes + end, 0, padding);
    header.size = (uint32_t)(end + padding);
    *written = header;
    write_animations(source, written);
    written->checksum = blob_checksum(written);
    *blob = (struct pack_blob){written, header.size};
    return true;
}
