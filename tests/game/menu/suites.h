// The groups of the menus' tests.
#ifndef FYRD_TESTS_GAME_MENU_SUITES_H
#define FYRD_TESTS_GAME_MENU_SUITES_H

#include "game/menu/menu_local.h"
#include "support/home.h"
#include "support/player.h"

int hands_tests(void);
int page_tests(void);
int settings_tests(void);

#endif
