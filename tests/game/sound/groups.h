// The groups of the sound tests, and what they share.
#ifndef FYRD_TESTS_GAME_SOUND_GROUPS_H
#define FYRD_TESTS_GAME_SOUND_GROUPS_H

#include "support/fixture.h"

#include "engine/audio/bank.h"

int test_synthesis(void);
int test_mixer(void);
int test_soundscape(void);

const struct bank *shipped_bank(void);

// Synthesises a description. Returns false, with the first mistake in `error`.
bool bank_from_text(void **state, const char *text, struct bank *bank, fyrd_error *error);

#endif
