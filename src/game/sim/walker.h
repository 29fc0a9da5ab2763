// A unit on its steering turn. Steering is three steps, a file each: intent.c decides what it is about, travel.c finds
// the way there, and crowd.c fits its step among the neighbours that contacts.c has found, and the walls.
#ifndef FYRD_GAME_SIM_WALKER_H
#define FYRD_GAME_SIM_WALKER_H

#include "game/sim/system.h"

enum { TURNS_A_SECOND = 1000000 / TICK_MICROSECONDS / STEERING_PERIOD };

// What a walker cannot do for itself, since it concerns shared state. They are gathered, and granted in steering.c.
enum request {
    REQUEST_ARRIVE = 1 << 0,
    REQUEST_GIVE_UP = 1 << 1,
    REQUEST_PLAN_GUIDE = 1 << 2, // make it, or have it cover this position
    REQUEST_NEW_PLAN_GUIDE = 1 << 3,
    REQUEST_OWN_GUIDE = 1 << 4, // likewise
    REQUEST_DROP_OWN_GUIDE = 1 << 5,
    REQUEST_SLOWER = 1 << 6,    // it lags behind its slot
    REQUEST_HALT = 1 << 7,      // it has left its slot to fight
    REQUEST_END_MARCH = 1 << 8, // it has got to the goal before the anchor
};

// The bits of way.touches, while it walks.
enum touch {
    TOUCH_ARRIVED = 1, // a friend that the same plan has brought to its end
    TOUCH_QUEUE = 2,   // a friend that is still on its way
    TOUCH_BLOCKER = 4, // one that will not give way, or a fellow that has given up
};

struct walker {
    const struct world *world;
    fyrd_entity entity;
    struct vec position;
    const struct unit *unit;
    const struct order *order;
    const struct plan *plan; // or NULL
    struct motion *motion;
    struct way *way;
    struct target *target;
    struct pose *pose;
    struct nav_mover mover;
    fixed speed; // tiles a tick
    uint32_t requests;
};

// What a walker would do if it were alone.
struct intent {
    struct vec direction; // length one, when it is walking
    fixed speed;          // tiles a tick
    enum gait gait;
};

struct intent intent_choose(struct walker *walker);

// Notes what the walker is going to; if that is new, it starts afresh. Returns whether this is a turn on which to
// look again at what lies between.
bool travel_begin(struct walker *walker, enum errand errand);

// Whether the walker can go straight to `point`.
bool travel_sees(const struct walker *walker, struct vec point);

// Walks straight to `point`.
struct intent travel_straight(struct walker *walker, struct vec point);

// Follows the plan's guide, or a guide of the walker's own to `goal`.
struct intent travel_by_plan(struct walker *walker);
struct intent travel_alone(struct walker *walker, struct vec goal);

#endif
