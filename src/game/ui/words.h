// The text on the screen, read from text.txt, and the filling in of its blanks.
#ifndef FYRD_GAME_UI_WORDS_H
#define FYRD_GAME_UI_WORDS_H

#include "engine/script/mods.h"
#include "game/ui/preferences.h"

enum word {
#define WORD(name, key) WORD_##name,
#include "game/ui/words.def"
#undef WORD
    WORD_COUNT
};

struct words {
    const char *text[WORD_COUNT];
};

// A line of text, passed by value so that none needs memory. What is too long is cut between characters.
struct phrase {
    char text[256];
};

// Every key must be there. The text lives in the reader's arena, and mistakes go to it.
void words_read(struct words *words, struct data_reader *reader, const struct data_sources *sources);

// Text from a script, as one line: nothing in it has a meaning, and its control characters become spaces.
struct phrase words_plain(const char *text);

// Puts `first` for $1 and `second` for $2; either may be NULL. Nothing else in any of them has a meaning.
struct phrase words_fill(const char *pattern, const char *first, const char *second);

// What a seat's colour is called, in either set.
static inline const char *words_colour(const struct words *words, uint32_t seat, bool colour_blind)
{
    return words->text[(colour_blind ? WORD_COLOUR_BLIND_1 : WORD_SEAT_1) + seat];
}

// As words_plain, but with the player's own key for each [hotkey]. Other brackets stay as they are.
struct phrase words_with_keys(const struct words *words, const char *text, const struct preferences *preferences,
                              const struct key_caps *caps);

struct phrase words_count(const struct words *words, uint32_t count); // 12,345
struct phrase words_tenths(uint32_t tenths);                          // 1.5, or 2
struct phrase words_clock(uint32_t ticks);                            // 4:07, or 1:04:07

#endif
