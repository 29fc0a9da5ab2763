// Opening and checking a sound bank.
#include "engine/audio/bank.h"

#include <errno.h>
#include <string.h>
#include <xxhash.h>

#include "engine/core/error.h"

static bool is_valid(const struct bank_sound *sound, const struct bank_header *header)
{
    return sound->name[BANK_NAME_SIZE - 1] == '\0' && sound->same < header->sound_count && sound->kind < SOUND_KINDS &&
           sound->takes >= 1 && sound->takes <= BANK_MAX_TAKES && sound->voices >= 1 && sound->vary <= 1200 &&
           sound->length >= BANK_LEAST_SAMPLES &&
           sound->first + (uint64_t)sound->length * sound->takes <= header->sample_count;
}

bool bank_read(struct bank *bank, const char *name, const void *bytes, size_t size, fyrd_error *error)
{
    const struct bank_header *header = bytes;
    if (size < sizeof *header || header->magic != BANK_MAGIC)
        return error_set(error, FYRD_ERROR_INVALID, "%s is not a sound bank", name);
    if (header->version != BANK_VERSION)
        return error_set(error, FYRD_ERROR_INVALID, "%s is of another version; make it again with fyrd-forge --sounds",
                         name);
    const struct bank_sound *sounds = (const struct bank_sound *)(header + 1);
    bool whole = header->sound_count <= BANK_MAX_SOUNDS &&
                 size == sizeof *header + header->sound_count * sizeof *sounds + (uint64_t)header->sample_count * 2 &&
                 header->checksum == XXH3_64bits(sounds, size - sizeof *header);
    for (uint32_t i = 0; whole && i < header->sound_count; i++)
        whole = is_valid(&sounds[i], header);
    if (!whole)
        return error_set(error, FYRD_ERROR_INVALID, "%s is damaged; make it again with fyrd-forge --sounds", name);
    *bank = (struct bank){.sounds = sounds,
                          .samples = (const int16_t *)(sounds + header->sound_count),
                          .sound_count = header->sound_count};
    return true;
}

bool bank_open(struct bank *bank, const char *path, fyrd_error *error)
{
    struct mapping mapping;
    if (!mapping_open(&mapping, path))
        return error_set(error, FYRD_ERROR_SYSTEM, "cannot read %s: %s", path, strerror(errno));
    if (!bank_read(bank, path, mapping.bytes, mapping.size, error)) {
        mapping_close(&mapping);
        return false;
    }
    bank->mapping = mapping;
    return true;
}

void bank_close(struct bank *bank)
{
    mapping_close(&bank->mapping);
    *bank = (struct bank){0};
}

uint16_t bank_find(const struct bank *bank, const char *name)
{
    for (uint32_t i = 0; i < bank->sound_count; i++)
        if (strcmp(bank->sounds[i].name, name) == 0)
            return bank->sounds[i].same;
    return NO_SOUND;
}
