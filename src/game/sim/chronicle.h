// The players' fortunes over the match, for the end screen's graphs, and their scores. No rule reads them.
#ifndef FYRD_GAME_SIM_CHRONICLE_H
#define FYRD_GAME_SIM_CHRONICLE_H

#include "game/sim/map.h"

enum { CHRONICLE_LENGTH = 256 };

enum measure { MEASURE_SCORE, MEASURE_POPULATION, MEASURE_WORKERS, MEASURE_GATHERED, MEASURE_KILLS, MEASURE_COUNT };

// Sample n was taken at tick n * period. When it is full, every other one goes and the period doubles.
struct chronicle {
    uint32_t samples[CHRONICLE_LENGTH][MAX_SEATS][MEASURE_COUNT];
    uint32_t count, period;
};

struct score {
    uint32_t military, economy, technology, society, total;
};

struct world;

struct score score_of(const struct world *world, uint32_t seat);

// As it stands now.
uint32_t chronicle_measure(const struct world *world, uint32_t seat, enum measure measure);

#endif
