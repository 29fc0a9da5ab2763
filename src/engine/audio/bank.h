// The sound bank: the file that the forge writes and the mixer plays from.
//
// It is a header, then the sounds, then their samples: mono, 16 bits, in the byte order of the machine that built it.
#ifndef FYRD_ENGINE_AUDIO_BANK_H
#define FYRD_ENGINE_AUDIO_BANK_H

#include <stdint.h>

#include <fyrd/error.h>

#include "engine/core/mapping.h"

enum {
    BANK_MAGIC = 0x444E5346, // "FSND"
    BANK_VERSION = 1,
    BANK_RATE = 32000,
    BANK_MAX_SOUNDS = 1024,
    BANK_MAX_TAKES = 8,
    BANK_LEAST_SAMPLES = 64,
    BANK_NAME_SIZE = 48,
    NO_SOUND = BANK_MAX_SOUNDS,
};

// A kind has voices of its own, so that no kind crowds out another.
enum sound_kind { SOUND_INTERFACE, SOUND_ORDER, SOUND_ALERT, SOUND_WORK, SOUND_COMBAT, SOUND_AMBIENCE, SOUND_KINDS };

struct bank_header {
    uint32_t magic, version;
    uint32_t sound_count, sample_count;
    uint64_t checksum; // XXH3 of all that follows
};

struct bank_sound {
    char name[BANK_NAME_SIZE];
    uint32_t first, length; // in samples. The takes lie one after another, and each is as long
    uint16_t same;          // its own number, or that of the sound for which this is another name
    uint16_t gap;           // milliseconds before it may start again
    uint16_t vary;          // cents by which its pitch may stray either way
    uint16_t loudness;      // of its loudest tenth of a second: the root mean square of the samples
    uint8_t kind;           // enum sound_kind
    uint8_t takes;
    uint8_t voices; // how many of it may sound at once
    uint8_t loops;
};

// Zero is an empty bank.
struct bank {
    const struct bank_sound *sounds;
    const int16_t *samples;
    uint32_t sound_count;
    struct mapping mapping;
};

// Both check every number in it. `bytes` must be aligned for the header, and outlive the bank.
bool bank_open(struct bank *bank, const char *path, fyrd_error *error);
bool bank_read(struct bank *bank, const char *name, const void *bytes, size_t size, fyrd_error *error);
void bank_close(struct bank *bank);

// Returns the sound's number, or NO_SOUND. It compares strings, so it is for loading.
uint16_t bank_find(const struct bank *bank, const char *name);

#endif
