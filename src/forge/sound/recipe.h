// What a sound is made of, as read from data/sounds. Times are in seconds, pitches in hertz, and levels in decibels.
#ifndef FYRD_FORGE_SOUND_RECIPE_H
#define FYRD_FORGE_SOUND_RECIPE_H

#include "engine/audio/bank.h"
#include "engine/script/schema.h"

enum { RECIPE_MAX_LAYERS = 12, RECIPE_MAX_NOTES = 32, RECIPE_MAX_SECONDS = 30 };

enum source {
    SOURCE_BAR, // the first five are struck, and ring in their modes
    SOURCE_PLATE,
    SOURCE_BELL,
    SOURCE_WOOD,
    SOURCE_DRUM,
    SOURCE_NOISE,
    SOURCE_STRING,
    SOURCE_HORN,
    SOURCE_VOICE,
    SOURCE_WHISTLE,
    SOURCE_COUNT,
};

enum vowel { VOWEL_A, VOWEL_E, VOWEL_I, VOWEL_O, VOWEL_U, VOWEL_COUNT };

struct note {
    fixed at, semitones, length;
};

struct layer {
    uint8_t source; // enum source
    uint8_t vowel;  // enum vowel
    fixed at, length;
    fixed pitch, to; // it glides from one to the other
    fixed gain;
    fixed attack, release;
    fixed decay;      // to fall by 60 dB; 0: it holds
    fixed brightness; // 0 to 1
    fixed width;      // of a band of noise, in octaves
    fixed vibrato[2]; // hertz, and semitones
    fixed flutter[2]; // a random swell: hertz, and a depth from 0 to 1
    uint32_t times;
    fixed every;   // from one time to the next
    fixed jitter;  // each time is up to this much later
    fixed scatter; // and up to so many semitones off
    fixed fade;    // the last is this much quieter than the first
    struct note notes[RECIPE_MAX_NOTES];
    uint32_t note_count;
};

struct recipe {
    char name[BANK_NAME_SIZE];
    const struct data_node *also; // other names for it
    uint8_t kind;                 // enum sound_kind
    uint8_t takes, voices;
    bool loops;
    fixed length, level, gap;
    fixed vary; // semitones
    fixed room; // 0 to 1: how much echo
    struct layer layers[RECIPE_MAX_LAYERS];
    uint32_t layer_count;
};

struct recipes {
    struct recipe *items;
    uint32_t count;
    uint32_t name_count; // with the other names
};

// Mistakes go to `reader`.
struct recipes recipes_read(struct data_reader *reader, const struct data_node *entries);

#endif
