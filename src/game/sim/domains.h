// What each unit of blocks.h allows in one match: a range, or a list of names by which its values are stored.
#ifndef FYRD_GAME_SIM_DOMAINS_H
#define FYRD_GAME_SIM_DOMAINS_H

#include "game/sim/blocks.h"
#include "game/sim/setup.h"

enum { MOST_DOMAINS = 96 };

struct domain {
    const char *unit;
    int64_t min, max;
    int64_t max_y;            // for the second number of each pair. 0: as `max`
    const char *const *names; // or NULL
    uint32_t count;           // of values, if they start at 0
    bool is_enum;             // its count does not depend on the rules
};

struct domains {
    struct domain items[MOST_DOMAINS];
    uint32_t count;
};

// A unit, taken apart. Either domain is NULL where any number will do.
struct meaning {
    const struct domain *domain, *index;
    bool or_none, is_set;
};

// For a set-up that has its rules and the size of its map. Returns false if the arena is full.
bool domains_init(struct domains *domains, fyrd_arena *arena, const struct setup *setup);

// Either may be NULL.
struct meaning domains_parse(const struct domains *domains, const char *unit);

#endif
