// Argon2id makes a key of the password, and the proof is an HMAC of the host's nonce under it.
#include "game/net/password.h"

#include <sodium.h>
#include <string.h>

#include "engine/core/error.h"

enum { PASSES = 3, MEMORY = 16 << 20 };

_Static_assert(SALT_BYTES == crypto_pwhash_argon2id_SALTBYTES, "the protocol has Argon2id's salt");
_Static_assert(KEY_BYTES == crypto_auth_KEYBYTES, "the protocol has the HMAC's key");
_Static_assert(KEY_BYTES == crypto_auth_BYTES, "the protocol has the HMAC's tag");

bool password_start(fyrd_error *error)
{
    return sodium_init() >= 0 || error_set(error, FYRD_ERROR_SYSTEM, "cannot start libsodium");
}

void password_random(uint8_t *bytes, size_t size)
{
    randombytes_buf(bytes, size);
}

bool password_key(const char *password, const uint8_t salt[SALT_BYTES], uint8_t key[KEY_BYTES])
{
    return crypto_pwhash(key, KEY_BYTES, password, strlen(password), salt, PASSES, MEMORY,
                         crypto_pwhash_ALG_ARGON2ID13) == 0;
}

void password_prove(const uint8_t key[KEY_BYTES], const uint8_t nonce[KEY_BYTES], uint8_t proof[KEY_BYTES])
{
    crypto_auth(proof, nonce, KEY_BYTES, key);
}

bool password_check(const uint8_t key[KEY_BYTES], const uint8_t nonce[KEY_BYTES], const uint8_t proof[KEY_BYTES])
{
    return crypto_auth_verify(proof, nonce, KEY_BYTES, key) == 0;
}
