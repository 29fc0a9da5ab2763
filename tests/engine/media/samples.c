// The samples, and the readers.
#include "samples.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/core/integer.h"
#include "engine/media/avi.h"
#include "engine/media/drs.h"
#include "engine/media/palette.h"
#include "engine/media/png_read.h"
#include "engine/media/slp.h"

void sample_add(struct sample *sample, const void *bytes, size_t size)
{
    if (size > sizeof sample->bytes - sample->size)
        abort();
    memcpy(sample->bytes + sample->size, bytes, size);
    sample->size += (uint32_t)size;
}

void sample_add_word(struct sample *sample, uint32_t word)
{
    sample_add(sample, (uint8_t[]){(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16), (uint8_t)(word >> 24)},
               4);
}

#define ADD_WORDS(sample, ...)                                                                                         \
    do {                                                                                                               \
        const uint32_t words[] = {__VA_ARGS__};                                                                        \
        for (size_t word = 0; word < COUNT_OF(words); word++)                                                          \
            sample_add_word(sample, words[word]);                                                                      \
    } while (0)

static void add_text(struct sample *sample, const char *text)
{
    sample_add(sample, text, strlen(text));
}

static void add_padded(struct sample *sample, const char *text, size_t size)
{
    char padded[64] = {0};
    snprintf(padded, sizeof padded, "%s", text);
    sample_add(sample, padded, size);
}

static void add_hexadecimal(struct sample *sample, const char *text)
{
    for (char *end; *text; text = end)
        sample_add(sample, &(uint8_t){(uint8_t)strtoul(text, &end, 16)}, 1);
}

struct sample sample_slp(uint32_t frames, uint32_t width, const struct slp_row *rows, uint32_t height)
{
    struct sample slp = {0};
    add_text(&slp, "2.0N");
    sample_add_word(&slp, frames);
    add_padded(&slp, "assembled for a test", 24);
    uint32_t margins = 32 + 32 * frames;
    for (uint32_t frame = 0; frame < frames; frame++)
        ADD_WORDS(&slp, margins + 4 * height, margins, 0, 0x10, width, height, 3 + frame, 2);
    for (uint32_t y = 0; y < height; y++)
        sample_add_word(&slp, rows[y].left | (uint32_t)rows[y].right << 16);
    struct sample commands = {0};
    for (uint32_t y = 0; y < height; y++) {
        sample_add_word(&slp, margins + 8 * height + commands.size);
        add_hexadecimal(&commands, rows[y].commands);
    }
    sample_add(&slp, commands.bytes, commands.size);
    return slp;
}

struct sample sample_drs(const struct sample *slp, const struct sample *palette, size_t notice)
{
    struct sample drs = {0};
    add_padded(&drs, "assembled for a test", notice);
    add_padded(&drs, "1.00tribe", 16);
    uint32_t records = (uint32_t)notice + 24 + 2 * 12;
    uint32_t files = records + 2 * 12;
    ADD_WORDS(&drs, 2, files);
    add_text(&drs, "anib");
    ADD_WORDS(&drs, records, 1);
    add_text(&drs, " pls");
    ADD_WORDS(&drs, records + 12, 1);
    ADD_WORDS(&drs, 50500, files, palette->size, 7, files + palette->size, slp->size);
    sample_add(&drs, palette->bytes, palette->size);
    sample_add(&drs, slp->bytes, slp->size);
    return drs;
}

struct sample sample_palette(uint32_t count, const char *line_end)
{
    struct sample palette = {0};
    char line[64];
    snprintf(line, sizeof line, "JASC-PAL%s0100%s%u%s", line_end, line_end, count, line_end);
    add_text(&palette, line);
    for (uint32_t i = 0; i < count; i++) {
        snprintf(line, sizeof line, "%u %u %u%s", i, 2 * i & 255, 3 * i & 255, line_end);
        add_text(&palette, line);
    }
    return palette;
}

static void add_chunk(struct sample *sample, const char *id, const char *type, const struct sample *contents)
{
    add_text(sample, id);
    sample_add_word(sample, (uint32_t)strlen(type) + contents->size);
    add_text(sample, type);
    sample_add(sample, contents->bytes, contents->size + (contents->size & 1));
}

static void add_stream(struct sample *headers, const char *kind, uint32_t rate, const struct sample *format)
{
    struct sample header = {0}, stream = {0};
    add_text(&header, kind);
    ADD_WORDS(&header, 0, 0, 0, 0, 1, rate, 0, 0, 0, 0, 0, 0, 0);
    add_chunk(&stream, "strh", "", &header);
    add_chunk(&stream, "strf", "", format);
    add_chunk(headers, "LIST", "strl", &stream);
}

struct sample sample_avi(void)
{
    struct sample video = {0}, audio = {0}, headers = {0}, movie = {0}, body = {0}, avi = {0};
    ADD_WORDS(&video, 40, 3, 2, 1 | 24 << 16, 0, 0, 0, 0, 0, 0);
    ADD_WORDS(&audio, 1 | 1 << 16, 1000, 1000, 1 | 8 << 16);
    add_chunk(&headers, "avih", "", &(struct sample){.size = 56});
    add_stream(&headers, "auds", 1000, &audio);
    add_stream(&headers, "vids", 10, &video);
    for (uint32_t frame = 0, heard = 0; frame < 3; frame++) {
        struct sample picture = {.size = frame == 1 ? 0 : 24}, sound = {0}, record = {0};
        memset(picture.bytes, (int)(10 * (frame + 1)), 24);
        memcpy(picture.bytes + 12, (uint8_t[]){0, 0, 255}, 3);
        for (uint32_t i = 0; i < 99 + frame; i++)
            sample_add(&sound, &(uint8_t){(uint8_t)heard++}, 1);
        add_chunk(&record, "01db", "", &picture);
        add_chunk(&record, "00wb", "", &sound);
        add_chunk(&movie, "LIST", "rec ", &record);
        add_chunk(&movie, "JUNK", "", &(struct sample){.size = frame});
    }
    add_chunk(&body, "LIST", "hdrl", &headers);
    add_chunk(&body, "LIST", "movi", &movie);
    add_chunk(&avi, "RIFF", "AVI ", &body);
    return avi;
}

static struct sample some_slp(void)
{
    static const struct slp_row rows[] = {{1, 1, "4E 08 01 02 05 26 03 04 6E 0F"},
                                          {0x8000, 0, ""},
                                          {0, 0, "02 01 09 03 01 27 05 1A 06 1B 5E 01 0E 04 01 1E 7E 01 2E 0F"}};
    return sample_slp(2, 9, rows, COUNT_OF(rows));
}

static struct sample some_palette(void)
{
    struct sample palette = sample_palette(4, "\r\n");
    palette.size -= 2;
    return palette;
}

static struct sample some_drs(void)
{
    struct sample slp = some_slp(), palette = some_palette();
    return sample_drs(&slp, &palette, 40);
}

// One grey pixel, in a block that is stored and not compressed.
static struct sample some_png(void)
{
    struct sample png = {0};
    add_hexadecimal(
        &png,
        "89 50 4E 47 0D 0A 1A 0A 00 00 00 0D 49 48 44 52 00 00 00 01 00 00 00 01 08 00 00 00 00 3A 7E 9B 55 00 00 00 "
        "0D 49 44 41 54 78 01 01 02 00 FD FF 00 80 00 82 00 81 C3 6E 25 E0 00 00 00 00 49 45 4E 44 AE 42 60 82");
    return png;
}

static bool read_slp(const struct source *source, fyrd_arena *arena, fyrd_error *error)
{
    uint32_t count;
    if (!slp_check(source, &count, error))
        return false;
    // As many as reach every path, and no more than are quick.
    for (uint32_t i = 0; i < 2 * min_u32(count, 4); i++) {
        struct slp_frame frame = slp_frame(source, i / 2, i & 1);
        struct slp_pixel *pixels = FYRD_RESERVE(arena, struct slp_pixel, (size_t)frame.width * (size_t)frame.height);
        if (!pixels || !slp_decode(source, i / 2, i & 1, pixels, error))
            return false;
    }
    return true;
}

static bool read_palette(const struct source *source, fyrd_arena *arena, fyrd_error *error)
{
    (void)arena;
    return palette_read(source, &(struct palette){0}, error);
}

static bool read_drs(const struct source *source, fyrd_arena *arena, fyrd_error *error)
{
    (void)arena;
    struct drs_member member;
    if (!drs_find(source, "slp", 7, &member, error))
        return false;
    if (member.offset + member.size > source->size)
        abort();
    return drs_find(source, "bin", 50500, &member, error);
}

static bool read_avi(const struct source *source, fyrd_arena *arena, fyrd_error *error)
{
    struct avi *avi = avi_open(source, arena, error);
    if (!avi)
        return false;
    int16_t samples[2 * 200];
    for (uint64_t part = 0; part <= 4; part++)
        if (!avi_picture(avi, avi_frame_at(avi, avi_facts(avi).microseconds / 4 * part), error) ||
            !avi_sound(avi, samples, COUNT_OF(samples) / 2, 8000, error))
            return false;
    return true;
}

static bool read_png(const struct source *source, fyrd_arena *arena, fyrd_error *error)
{
    struct image_header header;
    if (!image_check_png(source, 64, &header, error))
        return false;
    uint32_t *colours = FYRD_RESERVE(arena, uint32_t, (size_t)header.width * (size_t)header.height);
    return colours && image_decode_png(source, &header, header.gamma || header.has_profile, arena, colours, error);
}

const struct parser parsers[PARSERS] = {
    {"slp", some_slp, read_slp}, {"palette", some_palette, read_palette},
    {"drs", some_drs, read_drs}, {"avi", sample_avi, read_avi},
    {"png", some_png, read_png},
};
