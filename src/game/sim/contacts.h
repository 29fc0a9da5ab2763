// What a walker touches: its neighbours, and the walls.
#ifndef FYRD_GAME_SIM_CONTACTS_H
#define FYRD_GAME_SIM_CONTACTS_H

#include "game/sim/walker.h"

enum {
    ANTICIPATION = FIXED_ONE / 8, // neighbours whose edges are this close are contacts
    TOLERATED_OVERLAP = FIXED_ONE / 64,
    WIDEST_SEARCH = 5, // tiles, since a radius is less than one
    MOST_CONTACTS = WIDEST_SEARCH * WIDEST_SEARCH * GRID_CROWDED,
    SURVEY_WALKERS = 32,
    SURVEY_ROOM = 3 * MOST_CONTACTS,
};

struct contact {
    struct vec away; // from the neighbour; length one
    fixed gap;       // between their edges; below zero when they overlap
    int32_t weight;  // how many it stands for, when it is one of a sample
    const struct motion *other;
};

struct surroundings {
    const struct contact *contacts;
    uint32_t count;
    bool has_obstacle;
};

// A body that may be one of a walker's contacts.
struct candidate {
    uint32_t body;
    uint16_t walker, weight;
};

// The contacts of several walkers are found together. One walker has a few of everything, and the processor would guess
// the end of each such loop wrong; a survey's loops are long, and have no branch.
struct survey {
    uint32_t count, candidate_count;
    struct body walkers[SURVEY_WALKERS];
    struct surroundings near[SURVEY_WALKERS];
    // Where the grid has each walker's body, plus one; or 0 if a sample left it out. The last is written, and not read.
    uint32_t own[SURVEY_WALKERS + 1];
    struct candidate candidates[SURVEY_ROOM];
    struct contact contacts[SURVEY_ROOM];
};

static inline void survey_begin(struct survey *survey)
{
    survey->count = survey->candidate_count = 0;
}

static inline bool survey_is_full(const struct survey *survey)
{
    return survey->count == SURVEY_WALKERS || survey->candidate_count + MOST_CONTACTS > SURVEY_ROOM;
}

void survey_add(struct survey *survey, const struct walker *walker);

// Fills `near` and `own`, in the order in which the walkers were added.
void survey_finish(struct survey *survey, const struct grid *grid);

static inline bool is_obstacle(const struct motion *own, const struct motion *other)
{
    return (other->team != own->team) | (other->gait == GAIT_FIRM);
}

static inline fixed cosine(struct vec a, struct vec b)
{
    return (fixed)(vec_dot(a, b) / FIXED_ONE);
}

static inline struct vec turned(struct vec v, int32_t side)
{
    return (struct vec){-v.y * side, v.x * side};
}

// The step to take, in tiles a tick. It sets the walker's heading, and notes in its way what it touches.
struct vec crowd_step(struct walker *walker, const struct surroundings *near, struct intent intent);

// Limits a step to the walker's speed, and turns it so that the walker keeps its radius from the walls.
struct vec fit_to_walls(const struct walker *walker, struct vec step);

#endif
