// The first bytes of the formats that people mistake for ours.
#include "engine/media/signature.h"

#include <string.h>

#include "engine/core/error.h"
#include "engine/core/integer.h"

static const struct {
    size_t offset;
    const char *bytes, *kind;
} signatures[] = {
    {0, "\xFF\xD8\xFF", "a JPEG image"},
    {0, "\x89PNG\r\n\x1A\n", "a PNG image"},
    {0, "GIF8", "a GIF image"},
    {0, "BM", "a BMP image"},
    {0, "II*", "a TIFF image"},
    {0, "gimp xcf", "a GIMP project"},
    {0, "8BPS", "a Photoshop document"},
    {8, "WEBP", "a WebP image"},
    {8, "WAVE", "a WAV sound"},
    {8, "AVI ", "an AVI movie"},
    {4, "ftypavif", "an AVIF image"},
    {4, "ftypheic", "a HEIF image"},
    {4, "ftyp", "an MP4 or QuickTime movie"},
    {0, "\x1A\x45\xDF\xA3", "a Matroska or WebM movie"},
    {0, "OggS", "an Ogg stream"},
    {0, "PK\x03\x04", "a ZIP archive"},
    {0, "version https://git-lfs", "a Git LFS pointer"},
};

bool signature_refuse(const struct source *source, const char *wanted, const char *advice, fyrd_error *error)
{
    uint8_t start[32] = {0};
    if (!source_read(source, 0, start, source->size < sizeof start ? (size_t)source->size : sizeof start, error))
        return false;
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (memcmp(start + signatures[i].offset, signatures[i].bytes, strlen(signatures[i].bytes)) == 0)
            return error_set(error, FYRD_ERROR_INVALID, "'%s' is %s, not %s; %s", source->name, signatures[i].kind,
                             wanted, advice);
    return error_set(error, FYRD_ERROR_INVALID, "'%s' is %snot %s; %s", source->name, source->size ? "" : "empty, and ",
                     wanted, advice);
}
