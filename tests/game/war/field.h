// What the tests of war share.
#ifndef FYRD_TESTS_GAME_WAR_FIELD_H
#define FYRD_TESTS_GAME_WAR_FIELD_H

#include "trial.h"

#define TWO_PLAYERS "victory = none player = { id = 1 } player = { id = 2 } "

// The scenario is a format.
__attribute__((format(printf, 2, 3))) struct trial *field(void **state, const char *format, ...);

void run_for(struct trial *trial, uint32_t seconds);

// Gives a command to a group, from its owner, and runs one tick. Returns the refusal that it met, if any.
enum refusal tell(struct trial *trial, const char *group, struct command command);

// How many tidings of a kind the seat has had.
uint32_t tidings_of(const struct trial *trial, uint32_t seat, enum tiding_kind kind);

// How many of a group stand on the map.
uint32_t on_the_map(const struct trial *trial, const char *group);

static inline struct vec at(int32_t x, int32_t y)
{
    return tile_centre((struct tile){x, y});
}

int run_commander_tests(void);
int run_counter_tests(void);
int run_decision_tests(void);
int run_hold_tests(void);
int run_siege_tests(void);
int run_victory_tests(void);

#endif
