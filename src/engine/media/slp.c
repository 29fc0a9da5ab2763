// Decoding SLP frames.
#include "engine/media/slp.h"

#include <string.h>

#include "engine/core/error.h"
#include "engine/core/integer.h"
#include "engine/media/bytes.h"
#include "engine/media/signature.h"

enum {
    HEADER_SIZE = 32,
    FRAME_SIZE = 32,
    EMPTY_ROW = 0x8000, // as either margin
    END_OF_ROW = 0x0F,
    MOST_IDLE_COMMANDS = 256, // in a row, beyond one for each pixel
};

static const uint8_t *frame_record(const struct source *source, uint32_t frame)
{
    return source->bytes + HEADER_SIZE + (size_t)frame * FRAME_SIZE;
}

struct slp_frame slp_frame(const struct source *source, uint32_t frame, bool mirrored)
{
    const uint8_t *record = frame_record(source, frame);
    struct slp_frame found = {(int32_t)little_32(record + 16), (int32_t)little_32(record + 20),
                              (int32_t)little_32(record + 24), (int32_t)little_32(record + 28)};
    if (mirrored)
        found.hotspot_x = found.width - found.hotspot_x;
    return found;
}

static bool check_frame(const struct source *source, uint32_t number, fyrd_error *error)
{
    struct slp_frame frame = slp_frame(source, number, false);
    if ((uint32_t)frame.width > SLP_MAX_SIDE || (uint32_t)frame.height > SLP_MAX_SIDE)
        return error_set(error, FYRD_ERROR_LIMIT, "frame %u of '%s' is %dx%d pixels, and a side can be 0 to %d", number,
                         source->name, frame.width, frame.height, SLP_MAX_SIDE);
    if (frame.hotspot_x > SLP_MAX_SIDE || frame.hotspot_x < frame.width - SLP_MAX_SIDE ||
        frame.hotspot_y > SLP_MAX_SIDE || frame.hotspot_y < frame.height - SLP_MAX_SIDE)
        return error_set(error, FYRD_ERROR_LIMIT, "frame %u of '%s' reaches more than %d pixels from its hotspot",
                         number, source->name, SLP_MAX_SIDE);
    // The rows' commands, and their margins.
    const uint8_t *record = frame_record(source, number);
    if (!bytes_fit(source->size, little_32(record), (uint32_t)frame.height, 4) ||
        !bytes_fit(source->size, little_32(record + 4), (uint32_t)frame.height, 4))
        return error_set(error, FYRD_ERROR_INVALID,
                         "'%s' is a damaged SLP sprite: it is cut short, or frame %u lies outside it", source->name,
                         number);
    return true;
}

bool slp_check(const struct source *source, uint32_t *frame_count, fyrd_error *error)
{
    const uint8_t *bytes = source->bytes;
    if (source->size < 4 || bytes[0] < '1' || bytes[0] > '9' || bytes[1] != '.' || bytes[2] < '0' || bytes[2] > '9')
        return signature_refuse(source, "an SLP sprite", "it should begin with the version 2.0", error);
    if (bytes[0] != '2' || bytes[2] != '0')
        return error_set(error, FYRD_ERROR_INVALID, "'%s' is an SLP sprite of version %c.%c; save it as version 2.0",
                         source->name, bytes[0], bytes[2]);
    *frame_count = source->size < HEADER_SIZE ? 1 : little_32(bytes + 4);
    if (*frame_count < 1 || *frame_count > SLP_MAX_FRAMES)
        return error_set(error, FYRD_ERROR_LIMIT, "'%s' has %u frames, and an SLP sprite can have 1 to %d",
                         source->name, *frame_count, SLP_MAX_FRAMES);
    if (!bytes_fit(source->size, HEADER_SIZE, *frame_count, FRAME_SIZE))
        return error_set(error, FYRD_ERROR_INVALID, "'%s' is a damaged SLP sprite: it is cut short", source->name);
    for (uint32_t frame = 0; frame < *frame_count; frame++)
        if (!check_frame(source, frame, error))
            return false;
    return true;
}

// Reading past the end gives zeros, and leaves `at` past it.
struct cursor {
    const struct source *source;
    uint64_t at;
};

static uint32_t next_byte(struct cursor *cursor)
{
    return cursor->at++ < cursor->source->size ? cursor->source->bytes[cursor->at - 1] : 0;
}

// What a command asks for.
struct run {
    uint32_t count;
    uint8_t ink;
    enum { INDEX_NONE, INDEX_ONE, INDEX_EACH } indices; // that follow it
    enum { ALWAYS, UNLESS_MIRRORED, IF_MIRRORED } next_is_drawn;
};

static uint32_t count_or_next(uint32_t count, struct cursor *cursor)
{
    return count ? count : next_byte(cursor);
}

static bool read_extended(uint32_t command, struct cursor *cursor, struct run *run)
{
    switch (command >> 4) {
    case 0:
    case 1:
        *run = (struct run){.next_is_drawn = command >> 4 ? IF_MIRRORED : UNLESS_MIRRORED};
        return true;
    case 4:
    case 5:
    case 6:
    case 7:
        *run = (struct run){.count = command & 0x10 ? next_byte(cursor) : 1,
                            .ink = command & 0x20 ? SLP_EDGE : SLP_OUTLINE};
        return true;
    case 2: // these choose a table of colours, dithering or a kind of alpha, and draw nothing
    case 3:
    case 8:
    case 9:
    case 10:
        *run = (struct run){0};
        return true;
    default:
        return false;
    }
}

// Returns false for a byte that is no command.
static bool read_run(uint32_t command, struct cursor *cursor, struct run *run)
{
    switch (command & 2 ? command & 15 : command & 1) {
    case 0:
        *run = (struct run){.count = command >> 2, .ink = SLP_COLOUR, .indices = INDEX_EACH};
        return true;
    case 1:
        *run = (struct run){.count = count_or_next(command >> 2, cursor)};
        return true;
    case 2:
        *run = (struct run){.count = (command >> 4 << 8) + next_byte(cursor), .ink = SLP_COLOUR, .indices = INDEX_EACH};
        return true;
    case 3:
        *run = (struct run){.count = (command >> 4 << 8) + next_byte(cursor)};
        return true;
    case 6:
        *run = (struct run){.count = count_or_next(command >> 4, cursor), .ink = SLP_PLAYER, .indices = INDEX_EACH};
        return true;
    case 7:
        *run = (struct run){.count = count_or_next(command >> 4, cursor), .ink = SLP_COLOUR, .indices = INDEX_ONE};
        return true;
    case 10:
        *run = (struct run){.count = count_or_next(command >> 4, cursor), .ink = SLP_PLAYER, .indices = INDEX_ONE};
        return true;
    case 11:
        *run = (struct run){.count = count_or_next(command >> 4, cursor), .ink = SLP_SHADOW};
        return true;
    case 14:
        return read_extended(command, cursor, run);
    default:
        return false;
    }
}

// Returns what is wrong, or NULL. A row may end early, and the rest of it is then clear.
static const char *decode_row(struct cursor cursor, bool mirrored, struct slp_pixel *row, int32_t width, int32_t left)
{
    bool is_drawn = true;
    for (int32_t x = left, commands = 0; commands <= width + MOST_IDLE_COMMANDS; commands++) {
        uint32_t command = next_byte(&cursor);
        struct run run;
        if (cursor.at > cursor.source->size)
            return "is cut short";
        if (command == END_OF_ROW)
            return NULL;
        if (!read_run(command, &cursor, &run))
            return "has an unknown command";
        if (is_drawn && (int32_t)run.count > width - x)
            return "runs past the edge of the frame";
        uint32_t index = run.indices == INDEX_ONE ? next_byte(&cursor) : 0;
        // A command that is for the other side takes no room.
        cursor.at += !is_drawn && run.indices == INDEX_EACH ? run.count : 0;
        for (uint32_t i = 0; is_drawn && i < run.count; i++, x++)
            row[mirrored ? width - 1 - x : x] =
                (struct slp_pixel){run.ink, (uint8_t)(run.indices == INDEX_EACH ? next_byte(&cursor) : index)};
        is_drawn = run.next_is_drawn != (mirrored ? UNLESS_MIRRORED : IF_MIRRORED);
    }
    return "never ends";
}

bool slp_decode(const struct source *source, uint32_t frame, bool mirrored, struct slp_pixel *pixels, fyrd_error *error)
{
    struct slp_frame size = slp_frame(source, frame, false);
    const uint8_t *commands = source->bytes + little_32(frame_record(source, frame));
    const uint8_t *margins = source->bytes + little_32(frame_record(source, frame) + 4);
    memset(pixels, 0, (size_t)size.width * (size_t)size.height * sizeof *pixels);
    for (int32_t y = 0; y < size.height; y++, commands += 4, margins += 4) {
        int32_t left = (int32_t)little_16(margins);
        int32_t right = (int32_t)little_16(margins + 2);
        if (left == EMPTY_ROW || right == EMPTY_ROW)
            continue;
        const char *fault = left + right > size.width
                                ? "has margins wider than the frame"
                                : decode_row((struct cursor){source, little_32(commands)}, mirrored,
                                             pixels + (ptrdiff_t)y * size.width, size.width, left);
        if (fault)
            return error_set(error, FYRD_ERROR_INVALID, "'%s' is a damaged SLP sprite: row %d of frame %u %s",
                             source->name, y, frame, fault);
    }
    return true;
}
