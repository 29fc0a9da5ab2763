// The groups of the menus' tests, and a home folder for those that write.
#ifndef FYRD_TESTS_GAME_MENU_SUITES_H
#define FYRD_TESTS_GAME_MENU_SUITES_H

#include "game/menu/menu_local.h"
#include "support/player.h"

int hands_tests(void);
int page_tests(void);
int settings_tests(void);

struct home {
    char folder[64];
    char file[256]; // the last that home_path or home_write named
};

struct home home_make(void);
void home_remove(const struct home *home);
const char *home_path(struct home *home, const char *name);
const char *home_write(struct home *home, const char *name, const char *text);

#endif
