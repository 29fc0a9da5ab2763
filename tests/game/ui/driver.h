// A player's hands and eyes, for the tests of the interface: input goes in, and the screen and the world are read.
#ifndef FYRD_TESTS_GAME_UI_DRIVER_H
#define FYRD_TESTS_GAME_UI_DRIVER_H

#include "support/game.h"

#include "game/ui/panels.h"

#define TOWN "--scenario tests/game/ui/town.txt"

// For cmocka's set-ups and tear-downs: `*state` is a struct game, in a small window.
int driver_start(void **state, const char *flags);
int driver_start_town(void **state);
int driver_stop(void **state);

// Loading a game takes longer than most tests, so those that can do so share one, and each gets a new interface.
int driver_renew(void **state);
#define SHARING_TEST(function) cmocka_unit_test_setup(function, driver_renew)

struct ui *ui_of(void **state);

// Lets the match run undrawn, then shows a frame.
void pass(void **state, uint32_t ticks);

// The first that is alive of the scenario's group of that name, or 0.
fyrd_entity member_of(const struct ui *ui, const char *group);
struct vec position_of(const struct ui *ui, const char *group);
struct point pixel_of(const struct ui *ui, const char *group); // on its body
struct point ground_at(const struct ui *ui, int32_t x, int32_t y);
struct point look_at(struct ui *ui, const char *group); // as pixel_of, having moved the camera there
struct point middle_of(struct rect rect);

uint32_t product_of(const struct ui *ui, const char *key); // a type, unless the key begins with '+'

// Select the first of a group, or all of it, wherever it is. The camera stays.
void choose(struct ui *ui, const char *group);
void choose_all(struct ui *ui, const char *group);

void press(struct ui *ui, int key, uint32_t modifiers);
void point_at(struct ui *ui, struct point at);
void drag(struct ui *ui, enum button button, struct point from, struct point to, uint32_t modifiers);
void click(struct ui *ui, enum button button, struct point at, uint32_t modifiers);

const struct ui_button *find_button(const struct ui *ui, enum action_kind kind, uint32_t item); // or NULL
struct ui_button button_of(const struct ui *ui, enum action_kind kind, uint32_t item);          // or the test fails
void click_button(struct ui *ui, enum action_kind kind, uint32_t item);

struct command last_command(const struct ui *ui);
const char *last_notice(const struct ui *ui);

// A bit for each enum command_kind that the hands above have given, in any test so far.
uint64_t kinds_given(void);

int battle_tests(void);
int town_tests(void);
int panel_tests(void);

#endif
