// Reading JASC palettes, with any line endings.
#include "engine/media/palette.h"

#include <string.h>

#include "engine/core/error.h"
#include "engine/media/signature.h"

struct lines {
    const uint8_t *at, *end;
    uint32_t number;
};

static bool ends_line(const struct lines *lines)
{
    return lines->at == lines->end || *lines->at == '\n' || *lines->at == '\r';
}

static void skip_blanks(struct lines *lines)
{
    while (lines->at < lines->end && (*lines->at == ' ' || *lines->at == '\t'))
        lines->at++;
}

// Moves to the next line that holds anything. Returns false if this one has more on it.
static bool next_line(struct lines *lines)
{
    skip_blanks(lines);
    if (!ends_line(lines))
        return false;
    while (lines->at < lines->end && ends_line(lines)) {
        bool is_return = *lines->at++ == '\r';
        lines->at += is_return && lines->at < lines->end && *lines->at == '\n';
        lines->number++;
        skip_blanks(lines);
    }
    return true;
}

static bool read_number(struct lines *lines, uint32_t most, uint32_t *number)
{
    skip_blanks(lines);
    const uint8_t *first = lines->at;
    for (*number = 0; lines->at < lines->end && *lines->at >= '0' && *lines->at <= '9' && *number <= most; lines->at++)
        *number = *number * 10 + (uint32_t)(*lines->at - '0');
    return lines->at > first && *number <= most;
}

static bool take(struct lines *lines, const char *text)
{
    size_t length = strlen(text);
    bool is_there = (size_t)(lines->end - lines->at) >= length && memcmp(lines->at, text, length) == 0;
    lines->at += is_there ? length : 0;
    return is_there;
}

static bool read_colour(struct lines *lines, uint32_t *colour)
{
    uint32_t red, green, blue, alpha;
    if (!read_number(lines, 255, &red) || !read_number(lines, 255, &green) || !read_number(lines, 255, &blue))
        return false;
    *colour = 0xFF000000 | red << 16 | green << 8 | blue;
    // Some editors add an opacity, which an SLP has no use for.
    skip_blanks(lines);
    return (ends_line(lines) || read_number(lines, 255, &alpha)) && next_line(lines);
}

static bool refuse(const struct source *source, const struct lines *lines, const char *wanted, fyrd_error *error)
{
    return error_set(error, FYRD_ERROR_INVALID, "%s:%u: %sthe palette should have %s here", source->name, lines->number,
                     lines->at == lines->end ? "the file is cut short: " : "", wanted);
}

bool palette_read(const struct source *source, struct palette *palette, fyrd_error *error)
{
    static const char advice[] = "its first line should be JASC-PAL";
    if (!source->size)
        return signature_refuse(source, "a JASC palette", advice, error);
    struct lines lines = {source->bytes, source->bytes + source->size, 1};
    take(&lines, "\xEF\xBB\xBF");
    if (!take(&lines, "JASC-PAL") || !next_line(&lines))
        return signature_refuse(source, "a JASC palette", advice, error);
    if (!take(&lines, "0100") || !next_line(&lines))
        return refuse(source, &lines, "the version 0100", error);
    *palette = (struct palette){0};
    if (!read_number(&lines, PALETTE_SIZE, &palette->count) || !palette->count || !next_line(&lines))
        return refuse(source, &lines, "its number of colours, 1 to 256,", error);
    for (uint32_t i = 0; i < palette->count; i++)
        if (!read_colour(&lines, &palette->colours[i]))
            return refuse(source, &lines, "a colour, as three numbers from 0 to 255,", error);
    return true;
}
