// How a worker finds its next source, its drop-off and its next foundation. Ties go to the lowest id or tile, so
// nothing depends on the order of rows.
#ifndef FYRD_GAME_SIM_FINDING_H
#define FYRD_GAME_SIM_FINDING_H

#include "game/sim/chores.h"

enum { ANY_DISTANCE = 2 * MAP_MAX_SIDE };

struct source {
    fyrd_entity entity; // or 0 for scenery
    struct vec spot;
};

// Another source of this kind, known to the worker's team and within its reach, a few tiles from `near.spot` at most
// and not `near` itself. Nobody is sent after a fierce animal.
bool find_source(const struct hand *hand, enum harvest harvest, struct source near, struct source *found);

typedef bool building_test(const struct hand *hand, fyrd_entity building);

// The nearest building to the worker that passes, and that it can get to, within about `tiles`; or 0.
fyrd_entity find_building(const struct hand *hand, int32_t tiles, building_test *passes);
fyrd_entity find_depot(const struct hand *hand, int32_t tiles, enum resource resource);

#endif
