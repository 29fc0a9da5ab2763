// Proving that a password is known, without sending it.
#ifndef FYRD_GAME_NET_PASSWORD_H
#define FYRD_GAME_NET_PASSWORD_H

#include "game/net/message.h"

enum { PASSWORD_SIZE = 128 };

bool password_start(fyrd_error *error); // before the others
void password_random(uint8_t *bytes, size_t size);

// Slow on purpose, so that guessing from an overheard proof is dear. It takes 16 MiB for a moment, and fails without.
bool password_key(const char *password, const uint8_t salt[SALT_BYTES], uint8_t key[KEY_BYTES]);

void password_prove(const uint8_t key[KEY_BYTES], const uint8_t nonce[KEY_BYTES], uint8_t proof[KEY_BYTES]);
bool password_check(const uint8_t key[KEY_BYTES], const uint8_t nonce[KEY_BYTES], const uint8_t proof[KEY_BYTES]);

#endif
