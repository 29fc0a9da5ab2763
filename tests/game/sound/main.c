// The sound tests. The argument is the game's bank.
#include "groups.h"

#include <stdio.h>

static struct bank shipped;

const struct bank *shipped_bank(void)
{
    return &shipped;
}

int main(int count, char **arguments)
{
    fyrd_error error = {.message = "usage: test_sound BANK"};
    if (count != 2 || !bank_open(&shipped, arguments[1], &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    int failed = test_synthesis() + test_mixer() + test_soundscape();
    bank_close(&shipped);
    return failed != 0;
}
