// A movie's pictures.
#include <stdio.h>
#include <string.h>

#include "engine/core/error.h"
#include "engine/core/integer.h"
#include "engine/media/avi_local.h"
#include "engine/media/bytes.h"

enum { FORMAT_SIZE = 40, MOST_FRAMES_A_SECOND = 1000, LONGEST_FRAME = 3600 }; // the last in seconds

enum packing {
    INDEXED,
    RGB_555,
    CHANNELS, // `at` gives the bytes of red, green and blue in a pixel
    GREY,
    PAIRS,       // `at` gives the bytes of the first luma, and of the two chromas, in four bytes for two pixels
    PLANES,      // `at` gives the order of the two chroma planes
    MIXED_PLANES // the chromas alternate in one plane
};

struct pixel_layout {
    char code[5];
    uint8_t bits; // with an empty code, these tell the layouts apart
    uint8_t packing;
    uint8_t at[3];
    uint8_t shift_x, shift_y; // of the chroma planes
};

static const struct pixel_layout layouts[] = {
    {"", 8, INDEXED, {0}, 0, 0},
    {"", 16, RGB_555, {0}, 0, 0},
    {"", 24, CHANNELS, {2, 1, 0}, 0, 0},
    {"", 32, CHANNELS, {2, 1, 0}, 0, 0},
    {"RGBA", 32, CHANNELS, {0, 1, 2}, 0, 0},
    {"BGRA", 32, CHANNELS, {2, 1, 0}, 0, 0},
    {"Y800", 8, GREY, {0}, 0, 0},
    {"Y8  ", 8, GREY, {0}, 0, 0},
    {"GREY", 8, GREY, {0}, 0, 0},
    {"YUY2", 16, PAIRS, {0, 1, 3}, 1, 0},
    {"YUYV", 16, PAIRS, {0, 1, 3}, 1, 0},
    {"YVYU", 16, PAIRS, {0, 3, 1}, 1, 0},
    {"UYVY", 16, PAIRS, {1, 0, 2}, 1, 0},
    {"I420", 8, PLANES, {0, 0, 1}, 1, 1},
    {"IYUV", 8, PLANES, {0, 0, 1}, 1, 1},
    {"YV12", 8, PLANES, {0, 1, 0}, 1, 1},
    {"Y42B", 8, PLANES, {0, 0, 1}, 1, 0},
    {"YV16", 8, PLANES, {0, 1, 0}, 1, 0},
    {"Y41B", 8, PLANES, {0, 0, 1}, 2, 0},
    {"YUV9", 8, PLANES, {0, 0, 1}, 2, 2},
    {"YVU9", 8, PLANES, {0, 1, 0}, 2, 2},
    {"444P", 8, PLANES, {0, 0, 1}, 0, 0},
    {"I444", 8, PLANES, {0, 0, 1}, 0, 0},
    {"YV24", 8, PLANES, {0, 1, 0}, 0, 0},
    {"NV12", 8, MIXED_PLANES, {0, 0, 1}, 1, 1},
    {"NV21", 8, MIXED_PLANES, {0, 1, 0}, 1, 1},
};

// Several codes, and their codec.
static const char *const codecs[][2] = {
    {"H264X264AVC1", "H.264"},
    {"HEVCH265", "HEVC"},
    {"FMP4XVIDDIVXDX50MP4V", "MPEG-4"},
    {"MPG1MPG2", "MPEG"},
    {"MP42MP43DIV3", "MS MPEG-4"},
    {"VP80", "VP8"},
    {"VP90", "VP9"},
    {"AV01", "AV1"},
    {"HFYUFFVH", "HuffYUV"},
    {"CVID", "Cinepak"},
    {"IV32IV41IV50", "Indeo"},
    {"MPNG", "PNG"},
    {"MSVCCRAM", "Video 1"},
    {"DVSD", "DV"},
    {"WMV1WMV2WMV3", "Windows Media"},
    {"THEO", "Theora"},
};

static bool is_among(const char *code, const char *codes)
{
    for (; *codes; codes += 4)
        if (strncmp(code, codes, 4) == 0)
            return true;
    return false;
}

static bool refuse_codec(const struct avi *avi, const char *code, uint32_t bits, fyrd_error *error)
{
    char what[64];
    snprintf(what, sizeof what, "video of the codec %s", code);
    for (size_t i = 0; i < COUNT_OF(codecs); i++)
        if (is_among(code, codecs[i][0]))
            snprintf(what, sizeof what, "%s video (%s)", codecs[i][1], code);
    if (!*code)
        snprintf(what, sizeof what, "raw video of %u bits a pixel", bits);
    return avi_unsupported(avi, what, error);
}

static bool choose_layout(struct avi *avi, fyrd_error *error)
{
    const uint8_t *format = avi->video.format;
    uint32_t bits = little_16(format + 14);
    char code[5] = "";
    for (size_t i = 0; i < 4 && little_32(format + 16); i++) {
        uint8_t letter = format[16 + i];
        code[i] = (char)(letter < ' ' || letter > '~'     ? '?'
                         : letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A'
                                                          : letter);
    }
    if (little_32(format + 16) == 1 || little_32(format + 16) == 2)
        return avi_unsupported(avi, "run-length video (RLE)", error);
    if (is_among(code, "MJPGJPEGAVRNDMB1"))
        return true;
    if (is_among(code, "DIB RGB RAW "))
        code[0] = '\0';
    for (size_t i = 0; i < COUNT_OF(layouts) && !avi->layout; i++)
        if (strcmp(code, layouts[i].code) == 0 && (*code || bits == layouts[i].bits))
            avi->layout = &layouts[i];
    return avi->layout || refuse_codec(avi, code, bits, error);
}

bool avi_begin_video(struct avi *avi, fyrd_error *error)
{
    const struct avi_stream *video = &avi->video;
    if (video->format_size < FORMAT_SIZE)
        return avi_damaged(avi, "the format of its pictures is missing", error);
    if (!choose_layout(avi, error))
        return false;
    uint32_t width = little_32(video->format + 4);
    uint32_t height = little_32(video->format + 8);
    bool is_top_down = height > INT32_MAX;
    height = is_top_down ? 0 - height : height;
    if (!width || !height || width > AVI_MAX_SIDE || height > AVI_MAX_SIDE)
        return error_set(error, FYRD_ERROR_LIMIT, "'%s' is %ux%u pixels, and a movie can be 1 to %d a side",
                         avi->source->name, width, height, AVI_MAX_SIDE);
    if (!video->rate || video->rate > (uint64_t)video->scale * MOST_FRAMES_A_SECOND ||
        video->scale > (uint64_t)video->rate * LONGEST_FRAME)
        return avi_damaged(avi, "its frame rate is not between one an hour and 1,000 a second", error);
    avi->facts = (struct avi_facts){
        .width = (int32_t)width, .height = (int32_t)height, .rate = video->rate, .scale = video->scale};
    avi->is_bottom_up = avi->layout && !avi->layout->code[0] && !is_top_down;
    for (uint32_t i = 0; i < COUNT_OF(avi->palette); i++)
        avi->palette[i] = 0xFF000000 | little_32(video->format + FORMAT_SIZE + (size_t)4 * i);
    return true;
}

static uint32_t reduced(int32_t side, uint32_t shift)
{
    return ((uint32_t)side + (1U << shift) - 1) >> shift;
}

// Of the first plane, with no padding.
static uint32_t row_size(const struct avi *avi)
{
    return avi->layout->packing == PAIRS ? 4 * reduced(avi->facts.width, 1)
                                         : (uint32_t)avi->facts.width * avi->layout->bits / 8;
}

static uint32_t chroma_size(const struct avi *avi)
{
    const struct pixel_layout *layout = avi->layout;
    return layout->packing < PLANES
               ? 0
               : reduced(avi->facts.width, layout->shift_x) * reduced(avi->facts.height, layout->shift_y);
}

uint32_t avi_raw_size(const struct avi *avi)
{
    return avi->layout ? row_size(avi) * (uint32_t)avi->facts.height + 2 * chroma_size(avi) : 0;
}

// ITU-R BT.601, with luma from 16 to 235.
static uint32_t from_yuv(int32_t luma, int32_t blue, int32_t red)
{
    int32_t light = 298 * (luma - 16) + 128;
    blue -= 128;
    red -= 128;
    return 0xFF000000 | (uint32_t)clamp_i32(light + 409 * red, 0, 0xFFFF) >> 8 << 16 |
           ((uint32_t)clamp_i32(light - 100 * blue - 208 * red, 0, 0xFFFF) & 0xFF00) |
           (uint32_t)clamp_i32(light + 516 * blue, 0, 0xFFFF) >> 8;
}

static uint32_t from_555(uint32_t packed)
{
    uint32_t high = (packed & 0x7C00) << 9 | (packed & 0x03E0) << 6 | (packed & 0x001F) << 3;
    return 0xFF000000 | high | (high >> 5 & 0x070707);
}

static void convert_row(const struct avi *avi, const uint8_t *row, int32_t y, uint32_t *pixels)
{
    const struct pixel_layout *layout = avi->layout;
    const uint8_t *at = layout->at;
    size_t width = (size_t)avi->facts.width;
    bool is_mixed = layout->packing == MIXED_PLANES;
    size_t chroma_row = (size_t)(y >> layout->shift_y) * reduced(avi->facts.width, layout->shift_x) << is_mixed;
    size_t chroma = layout->packing < PLANES ? 0 : width * (size_t)avi->facts.height + chroma_row;
    const uint8_t *blue = avi->buffer + chroma + (size_t)at[1] * (is_mixed ? 1 : chroma_size(avi));
    const uint8_t *red = avi->buffer + chroma + (size_t)at[2] * (is_mixed ? 1 : chroma_size(avi));
    for (size_t x = 0; x < width; x++) {
        const uint8_t *own = row + x * layout->bits / 8;
        const uint8_t *pair = own - (layout->packing == PAIRS ? 2 * (x & 1) : 0);
        switch (layout->packing) {
        case INDEXED:
            pixels[x] = avi->palette[*own];
            break;
        case RGB_555:
            pixels[x] = from_555(little_16(own));
            break;
        case CHANNELS:
            pixels[x] = 0xFF000000 | (uint32_t)own[at[0]] << 16 | (uint32_t)own[at[1]] << 8 | own[at[2]];
            break;
        case GREY:
            pixels[x] = 0xFF000000 | *own * 0x010101U;
            break;
        case PAIRS:
            pixels[x] = from_yuv(own[at[0]], pair[at[1]], pair[at[2]]);
            break;
        default:
            pixels[x] = from_yuv(*own, blue[x >> layout->shift_x << is_mixed], red[x >> layout->shift_x << is_mixed]);
        }
    }
}

static void convert(struct avi *avi, uint32_t size)
{
    // Rows should be padded to 4 bytes, and not every writer does it.
    int32_t height = avi->facts.height;
    size_t pitch = row_size(avi);
    size_t padded = (pitch + 3) / 4 * 4;
    if (avi->layout->packing < PLANES && size >= padded * (size_t)height)
        pitch = padded;
    for (int32_t y = 0; y < height; y++)
        convert_row(avi, avi->buffer + pitch * (size_t)(avi->is_bottom_up ? height - 1 - y : y), y,
                    avi->pixels + (ptrdiff_t)y * avi->facts.width);
}

static bool load(struct avi *avi, const struct avi_chunk *chunk, uint32_t least, fyrd_error *error)
{
    if (chunk->size > avi->buffer_size || chunk->size < least)
        return avi_damaged(avi, "a frame has the wrong size", error);
    return source_read(avi->source, chunk->offset, avi->buffer, chunk->size, error);
}

// The first entry, how many (0 is all), two bytes of flags, and then red, green, blue and flags for each.
static bool change_palette(struct avi *avi, const struct avi_chunk *chunk, fyrd_error *error)
{
    if (!load(avi, chunk, 4, error))
        return false;
    uint32_t count = min_u32(avi->buffer[1] ? avi->buffer[1] : 256, chunk->size / 4 - 1);
    for (size_t i = 0; i < count; i++)
        avi->palette[(avi->buffer[0] + i) & 255] = 0xFF000000 | big_32(avi->buffer + 4 + 4 * i) >> 8;
    return true;
}

const uint32_t *avi_picture(struct avi *avi, uint32_t frame, fyrd_error *error)
{
    // An empty chunk repeats the frame before it.
    struct avi_chunk latest = {0};
    uint32_t number = 0;
    while (avi->frames_passed <= frame) {
        struct avi_chunk chunk;
        if (!avi_next_chunk(avi, &avi->video, &chunk, error) ||
            (chunk.id[2] == 'p' && !change_palette(avi, &chunk, error)))
            return NULL;
        if (!chunk.offset)
            break;
        if (chunk.id[2] != 'p' && chunk.size) {
            latest = chunk;
            number = avi->frames_passed;
        }
        avi->frames_passed += chunk.id[2] != 'p';
    }
    if (!latest.size)
        return avi->pixels;
    if (!load(avi, &latest, avi_raw_size(avi), error))
        return NULL;
    const char *fault = avi->layout ? NULL : jpeg_decode(avi->jpeg, avi->buffer, latest.size, avi->pixels);
    if (fault) {
        error_write(error, FYRD_ERROR_INVALID, "frame %u of '%s' is damaged: %s", number, avi->source->name, fault);
        return NULL;
    }
    if (avi->layout)
        convert(avi, latest.size);
    return avi->pixels;
}
