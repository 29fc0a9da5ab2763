// What the players agree on before a match. Zero is the default throughout.
#ifndef FYRD_GAME_SIM_TERMS_H
#define FYRD_GAME_SIM_TERMS_H

#include "game/sim/map.h"
#include "game/sim/resources.h"

enum { DEFAULT_POPULATION = 200, LEAST_POPULATION = 5, MOST_POPULATION = 32000 };

enum control { CONTROL_EMPTY, CONTROL_HUMAN, CONTROL_COMPUTER, CONTROL_NONE, CONTROL_COUNT };
enum difficulty { DIFFICULTY_NORMAL, DIFFICULTY_EASY, DIFFICULTY_HARD, DIFFICULTY_COUNT };

// Which ways of winning count besides conquest.
enum contest { CONTEST_ALL, CONTEST_CONQUEST, CONTEST_WONDER, CONTEST_RELICS, CONTEST_COUNT };

// As flags and data files spell them.
extern const char *const difficulty_names[DIFFICULTY_COUNT];
extern const char *const contest_names[CONTEST_COUNT];

struct seat_terms {
    uint8_t control;    // enum control. CONTROL_EMPTY: a human in the first seat, and the computer in the others
    uint8_t team;       // 1 to 8; 0: the seat's own number
    uint8_t difficulty; // enum difficulty
    char people[32];    // its key; "": one that the seed picks
};

struct match_terms {
    struct seat_terms seats[MAX_SEATS];
    uint32_t population; // the cap for each seat
    uint8_t age;         // 1 to 4
    uint8_t wealth;      // enum wealth
    uint8_t contest;     // enum contest
};

#endif
