// PNG images: our own check of the chunks, and then libpng.
#include "engine/media/png_read.h"

#include <math.h>
#include <png.h>
#include <stdio.h>
#include <string.h>

#include "engine/core/error.h"
#include "engine/media/bytes.h"
#include "engine/media/colour_profile.h"
#include "engine/media/signature.h"

enum { SIGNATURE_SIZE = 8, CHUNK_FRAME = 12, HEADER_SIZE = 13, GAMMA_ONE = 100000 };

static bool damaged(const struct source *source, const char *how, fyrd_error *error)
{
    return error_set(error, FYRD_ERROR_INVALID, "'%s' is a damaged PNG image: %s; export it again", source->name, how);
}

static bool check_size(const struct source *source, int32_t max_side, struct image_header *header, fyrd_error *error)
{
    const uint8_t *chunk = source->bytes + SIGNATURE_SIZE;
    if (source->size < SIGNATURE_SIZE + 16)
        return damaged(source, "it is cut short", error);
    uint32_t width = big_32(chunk + 8);
    uint32_t height = big_32(chunk + 12);
    if (big_32(chunk) != HEADER_SIZE || memcmp(chunk + 4, "IHDR", 4) != 0 || !width || !height)
        return damaged(source, "its header is wrong", error);
    if (width > (uint32_t)max_side || height > (uint32_t)max_side)
        return error_set(error, FYRD_ERROR_LIMIT, "'%s' is too large: it is %ux%u pixels, and a side can be at most %d",
                         source->name, width, height, max_side);
    *header = (struct image_header){.width = (int32_t)width, .height = (int32_t)height};
    return true;
}

bool image_check_png(const struct source *source, int32_t max_side, struct image_header *header, fyrd_error *error)
{
    if (!source->size || png_sig_cmp(source->bytes, 0, source->size < SIGNATURE_SIZE ? source->size : SIGNATURE_SIZE))
        return signature_refuse(source, "a PNG image", "export it as PNG", error);
    if (!check_size(source, max_side, header, error))
        return false;
    for (uint64_t at = SIGNATURE_SIZE; bytes_fit(source->size, at, 1, CHUNK_FRAME);) {
        const uint8_t *chunk = source->bytes + at;
        at += CHUNK_FRAME + (uint64_t)big_32(chunk);
        if (at > source->size)
            break;
        if (memcmp(chunk + 4, "IEND", 4) == 0)
            return true;
        if (memcmp(chunk + 4, "gAMA", 4) == 0 && big_32(chunk) == 4)
            header->gamma = big_32(chunk + 8);
        header->has_profile |= memcmp(chunk + 4, "iCCP", 4) == 0;
    }
    return damaged(source, "it is cut short", error);
}

struct decoder {
    const struct source *source;
    fyrd_arena *arena;
    uint64_t offset;
    bool out_of_memory;
    char reason[128];
};

static void on_error(png_structp png, png_const_charp message)
{
    struct decoder *decoder = png_get_error_ptr(png);
    snprintf(decoder->reason, sizeof decoder->reason, "%s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png, (void)message;
}

static png_voidp on_allocate(png_structp png, png_alloc_size_t size)
{
    struct decoder *decoder = png_get_mem_ptr(png);
    void *memory = fyrd_arena_reserve(decoder->arena, size, 1, alignof(max_align_t));
    decoder->out_of_memory |= !memory;
    return memory;
}

static void on_release(png_structp png, png_voidp memory)
{
    (void)png, (void)memory;
}

static void on_read(png_structp png, png_bytep bytes, size_t size)
{
    struct decoder *decoder = png_get_io_ptr(png);
    if (!source_read(decoder->source, decoder->offset, bytes, size, NULL))
        png_error(png, "it is cut short");
    decoder->offset += size;
}

// As red, green, blue and alpha, each of `depth` bytes. libpng reports errors by longjmp, so this holds nothing that
// one could lose.
static bool try_reading(png_structp png, png_infop info, const struct image_header *header, size_t depth, uint8_t *rows)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    // All but the pixels, their palette, their transparency and their profile is skipped: a comment could unpack to any
    // size.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    if (depth == 2)
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "iCCP", 1);
    png_read_info(png, info);
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    (depth == 2 ? png_set_expand_16 : png_set_scale_16)(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t pitch = (size_t)header->width * 4 * depth;
    if (png_get_rowbytes(png, info) != pitch)
        png_error(png, "its header is wrong");
    for (int pass = 0; pass < passes; pass++)
        for (int32_t y = 0; y < header->height; y++)
            png_read_row(png, rows + (size_t)y * pitch, NULL);
    png_read_end(png, NULL);
    return true;
}

// `table` gets the sRGB byte for each sample of 16 bits. With no gamma, the samples are sRGB already.
static void apply_gamma(uint32_t gamma, uint8_t *table, const uint8_t *deep, uint8_t *plain, size_t count)
{
    for (uint32_t sample = 0; sample <= UINT16_MAX; sample++) {
        double level = sample / (double)UINT16_MAX;
        double light = gamma ? pow(level, (double)GAMMA_ONE / gamma) : 0;
        if (gamma)
            level = light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
        table[sample] = (uint8_t)lround(255 * level);
    }
    for (size_t i = 0; i < 4 * count; i++)
        plain[i] = table[big_16(deep + 2 * i)];
}

// A profile that is broken is passed over, as viewers do.
static bool apply_profile(png_structp png, png_infop info, const uint8_t *deep, uint8_t *plain, size_t count,
                          fyrd_arena *arena)
{
    png_charp name;
    png_bytep profile;
    png_uint_32 size;
    return png_get_iCCP(png, info, &name, &(int){0}, &profile, &size) &&
           colour_profile_convert(profile, size, deep, plain, (uint32_t)count, arena);
}

bool image_decode_png(const struct source *source, const struct image_header *header, bool as_srgb, fyrd_arena *arena,
                      uint32_t *colours, fyrd_error *error)
{
    fyrd_mark mark = fyrd_arena_mark(arena);
    size_t count = (size_t)header->width * (size_t)header->height;
    uint8_t *plain = (uint8_t *)colours;
    uint8_t *rows = as_srgb ? fyrd_arena_reserve(arena, count, 8, 8) : plain;
    uint8_t *table = FYRD_RESERVE(arena, uint8_t, UINT16_MAX + 1);
    struct decoder decoder = {.source = source, .arena = arena};
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &decoder, on_error, on_warning, &decoder,
                                               on_allocate, on_release);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (info)
        png_set_read_fn(png, &decoder, on_read);
    bool has_room = info && rows && table;
    bool is_read = has_room && try_reading(png, info, header, as_srgb ? 2 : 1, rows);
    if (is_read && as_srgb && !apply_profile(png, info, rows, plain, count, arena))
        apply_gamma(header->gamma, table, rows, plain, count);
    png_destroy_read_struct(&png, &info, NULL);
    for (size_t i = 0; is_read && i < count; i++)
        colours[i] = (uint32_t)(as_srgb ? rows[8 * i + 6] : plain[4 * i + 3]) << 24 | big_32(plain + 4 * i) >> 8;
    fyrd_arena_rewind(arena, mark);
    if (!is_read && (!has_room || decoder.out_of_memory))
        return error_set(error, FYRD_ERROR_MEMORY, "not enough memory to read '%s'", source->name);
    return is_read || damaged(source, decoder.reason, error);
}
