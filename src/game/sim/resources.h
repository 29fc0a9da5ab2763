// The four resources, the ways of gathering them, and the ages.
#ifndef FYRD_GAME_SIM_RESOURCES_H
#define FYRD_GAME_SIM_RESOURCES_H

enum resource { FOOD, WOOD, GOLD, STONE, RESOURCE_COUNT };

enum harvest {
    HARVEST_BERRIES,
    HARVEST_MEAT,
    HARVEST_FARM,
    HARVEST_FISH,
    HARVEST_WOOD,
    HARVEST_GOLD,
    HARVEST_STONE,
    HARVEST_COUNT,
};

// What the players have at the start.
enum wealth { WEALTH_STANDARD, WEALTH_HIGH, WEALTH_VAST, WEALTH_COUNT };

enum { AGE_COUNT = 4, MOST_STOCK = 1000000000, MOST_COST = 1000000 };

// As data files spell them.
extern const char *const resource_names[RESOURCE_COUNT];
extern const char *const harvest_names[HARVEST_COUNT];
extern const char *const wealth_names[WEALTH_COUNT];

static inline enum resource resource_of(enum harvest harvest)
{
    return harvest < HARVEST_WOOD ? FOOD : (enum resource)(WOOD + (harvest - HARVEST_WOOD));
}

#endif
