// Reading and writing UTF-8.
#ifndef FYRD_ENGINE_CORE_UTF8_H
#define FYRD_ENGINE_CORE_UTF8_H

#include <stddef.h>
#include <stdint.h>

enum { UTF8_REPLACEMENT = 0xFFFD };

// The length of the well-formed sequence of two to four bytes that starts here, or 0. It reads nothing past a NUL.
static inline size_t utf8_read(const uint8_t *bytes, size_t size, uint32_t *out)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4 || length > size)
        return 0;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    if (code < least[length] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
        return 0;
    *out = code;
    return length;
}

// Takes one character from a string that has not ended. A byte that is not UTF-8 gives UTF8_REPLACEMENT.
static inline uint32_t utf8_next(const char **string)
{
    const uint8_t *bytes = (const uint8_t *)*string;
    uint32_t code = bytes[0] < 0x80 ? bytes[0] : UTF8_REPLACEMENT;
    size_t length = utf8_read(bytes, 4, &code);
    *string += length ? length : 1;
    return code;
}

// Writes a code point, with no NUL after it, and returns its length.
static inline size_t utf8_write(uint32_t code, char bytes[4])
{
    static const uint8_t leads[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length; i-- > 1; code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3F));
    bytes[0] = (char)(leads[length] | code);
    return length;
}

#endif
