// What the things of the world are made of. components.c describes every field to the ECS.
#ifndef FYRD_GAME_SIM_COMPONENTS_H
#define FYRD_GAME_SIM_COMPONENTS_H

#include <fyrd/ecs.h>

#include "engine/core/fixed.h"
#include "game/sim/blocks.h"
#include "game/sim/map.h"
#include "game/sim/resources.h"

enum component {
    POSITION, // struct vec, in tiles: a unit's feet, a building's centre
    UNIT,     // units and buildings have UNIT, POSITION, HEALTH, POSE, SIGHT and STANDING
    HEALTH,
    POSE,
    SIGHT,
    STANDING,
    BUILDING, // a tag
    BEARER,   // a tag: it has an aura
    MOTION,   // what moves has MOTION, ORDER and WAY
    ORDER,
    WAY,
    QUEUE, // pooled: orders that wait their turn
    TARGET,
    WEAPON,
    FAITH,
    PROJECTILE, // an entity of its own, with nothing else
    PLAN,       // likewise
    LOAD,       // what gathers or trades has it
    CHORE,      // pooled: while its order is a plan of the kind PLAN_CHORE
    SITE,       // a foundation has this, and none of what its type does, until it is finished
    WORKS,      // a building that trains or researches
    CROP,       // a farm
    WILD,       // pooled: nobody's animal, a carcass or a relic. It has POSITION, HEALTH and POSE, and no UNIT
    HOLD,       // pooled: while a unit or a relic is inside it, or on its back
    INSIDE,     // pooled: it is in a hold, and disabled
    RECALL,     // pooled: the work that a worker left to take shelter
    RIG,        // an engine that travels packed
    LOCKED,     // a pooled tag: a gate that lets nobody through
    MEMORY,     // pooled: a building that another team has seen. An entity with nothing else is one that has fallen
    COMPONENT_COUNT,
};

extern const fyrd_component_def component_defs[COMPONENT_COUNT];
extern const struct bound *const component_bounds[COMPONENT_COUNT]; // or NULL

struct unit {
    uint32_t numbers; // its owner in the stats: see numbers.h
    uint16_t type;
    uint16_t group; // the group of the set-up that it came from, plus one; or 0
    uint8_t seat;
    uint8_t team;
    uint8_t stance; // enum stance
    uint8_t layer;  // enum layer
};

enum stance {
    STANCE_AGGRESSIVE,   // goes after any enemy in sight
    STANCE_DEFENSIVE,    // goes a few tiles from its post, and returns
    STANCE_STAND_GROUND, // fights what it can reach without moving
    STANCE_HOLD_FIRE,    // fights only when told to
    STANCE_COUNT,
};

extern const char *const stance_names[STANCE_COUNT]; // as data files spell them

struct health {
    int32_t points;
    uint32_t hurt_tick; // when it was last hit, or 0
};

enum activity {
    ACTIVITY_IDLE,
    ACTIVITY_WALK,
    ACTIVITY_ATTACK,
    ACTIVITY_HEAL,
    ACTIVITY_CONVERT,
    ACTIVITY_CHOP,
    ACTIVITY_MINE,
    ACTIVITY_FORAGE, // also butchering and fishing
    ACTIVITY_FARM,
    ACTIVITY_BUILD, // also repairing
    ACTIVITY_HUNT,
    ACTIVITY_COUNT,
};

// What a unit is seen to do. An attack lasts twice its type's wind-up; the others go on until they end.
struct pose {
    uint32_t since;       // the tick at which the activity began
    uint32_t active_tick; // when it last moved or attacked, or 0
    uint8_t activity;     // enum activity
    uint8_t facing;       // eighths of a turn from +x toward +y
};

// The disc that a unit has added to its team's vision.
struct sight {
    int16_t x, y;
    uint8_t radius;
    uint8_t team;
};

// What a unit's numbers were when it last looked round.
struct standing {
    int32_t full_health;
    uint16_t circumstances; // whose effects it holds: see circumstances.c
};

enum gait {
    GAIT_IDLE,    // gives way to friends
    GAIT_WALKING, // wants to be somewhere else
    GAIT_FIRM,    // fighting or standing its ground: others go round
    GAIT_COUNT,
};

enum {
    MOTION_AFLOAT = 1,
    MOTION_RESTING = 2, // still, and touching nobody: skips steering until something near it moves
    MOTION_ARRIVED = 4, // stands where the plan in `crowd` sent it
    MOTION_WOUNDED = 8,
    MOTION_ROOTED = 16,  // an engine that is not packed
    MOTION_IGNORED = 32, // nobody attacks it unless told to
};

// All that a unit's neighbours know of it. The grid holds a copy.
struct motion {
    int16_t step_x, step_y;      // fixed tiles a tick. Its position a tick ago was this much less
    uint16_t radius;             // fixed tiles, less than one
    uint16_t crowd;              // the low bits of its latest plan's index
    int8_t heading_x, heading_y; // where it wants to go, in 127ths
    uint8_t team;
    uint8_t gait; // enum gait
    uint8_t flags;
    uint8_t seat;
};

// What a unit has been told: its share of a plan.
struct order {
    fyrd_entity plan; // or 0
    struct vec place; // with a plan, its slot (x ahead, y to the side); with none, the post that it holds
};

enum way_mode {
    WAY_NONE,      // to be chosen on its next turn
    WAY_STRAIGHT,  // sees its destination
    WAY_GUIDED,    // makes for `waypoint`
    WAY_LAST,      // likewise, and that is as near as it can get
    WAY_PENDING,   // heads for the goal while its route is searched
    WAY_FORMATION, // keeps its slot in a marching plan
    WAY_MODE_COUNT,
};

enum errand { ERRAND_NONE, ERRAND_PLAN, ERRAND_CHASE, ERRAND_POST, ERRAND_CHORE, ERRAND_COUNT };

// How a unit is getting where it is going.
struct way {
    struct vec waypoint;
    struct vec own_goal; // where `own_guide` leads
    uint32_t own_guide;  // a route of its own, to a target or its post; or 0
    uint32_t followed;   // the guide that `progress` is along
    fixed beyond;        // the length of the way past the waypoint
    fixed nearest;       // the least distance that it has had left
    uint32_t progress;
    uint16_t stalled; // steering turns since `nearest` last fell
    uint16_t barred;  // of those, how many more were spent against something fixed than in a queue
    uint8_t mode;     // enum way_mode
    uint8_t errand;   // enum errand
    int8_t side;      // the hand by which it is going round something: -1, 0 or 1
    uint8_t touches;  // what it touched on its last turn: see walker.h
};

enum { QUEUE_LENGTH = 16 };

struct queue {
    fyrd_entity plans[QUEUE_LENGTH];
    struct vec places[QUEUE_LENGTH];
    uint32_t count;
};

struct target {
    fyrd_entity entity;     // an enemy, or for a monk also a wounded friend; or 0
    fixed reach, least;     // it can act from between these distances: see target_point
    uint32_t shunned_until; // having failed to get to a target, it goes after none until this tick
    bool is_near;           // it was in reach on the unit's last turn
    uint8_t footprint;      // the target's
};

// The point of a square that is nearest to `from`.
static inline struct vec nearest_of_square(struct vec centre, int32_t side, struct vec from)
{
    fixed half = side * FIXED_HALF;
    return (struct vec){clamp_i32(from.x, centre.x - half, centre.x + half),
                        clamp_i32(from.y, centre.y - half, centre.y + half)};
}

// What reach is measured to, from the centre of one at `from`: a unit's centre, or the nearest point of a building.
static inline struct vec target_point(const struct target *target, struct vec centre, struct vec from)
{
    return target->footprint ? nearest_of_square(centre, target->footprint, from) : centre;
}

static inline bool target_in_reach(const struct target *target, struct vec point, struct vec from)
{
    int64_t distance = vec_distance_squared(point, from);
    return distance <= (int64_t)target->reach * target->reach && distance >= (int64_t)target->least * target->least;
}

enum swing { SWING_NONE, SWING_WIND_UP, SWING_RECOVERY, SWING_COUNT };

struct weapon {
    uint32_t due;   // the tick of its next step: starting an attack, or landing it
    uint32_t ready; // the first tick at which it can start another
    uint8_t swing;  // enum swing
};

struct faith {
    fyrd_entity subject; // whom it has been healing or converting
    uint32_t due;        // the tick of its next act
    uint32_t full_at;    // it can convert from this tick on
};

// It flies straight over the ground from `from` to `to`; the arc is the view's.
struct projectile {
    fyrd_entity target; // 0 if it was aimed at the ground
    struct vec from, to;
    uint32_t launch_tick, land_tick;
    int32_t damage; // before armour; with the bonus against its target, unless it splashes
    fixed splash;
    uint16_t type; // of the unit that shot it
    uint8_t seat;
};

enum plan_kind {
    PLAN_MOVE,
    PLAN_ATTACK_MOVE,
    PLAN_PATROL,
    PLAN_ATTACK,
    PLAN_FOLLOW,
    PLAN_GUARD,
    PLAN_CHORE,
    PLAN_KIND_COUNT
};

// One order, shared by the units that were given it together.
struct plan {
    fyrd_entity target; // of an attack, or who is followed or guarded
    fyrd_entity breach; // the wall that is in its members' way; or 0
    struct vec goal;
    struct vec wish;        // where they were sent, which they may be walled out of
    struct vec start;       // where its members set out from
    struct vec anchor;      // the centre of the formation, which marches from the start to the goal
    struct vec anchor_step; // fixed tiles a tick
    struct vec facing;      // of the formation; length one
    fixed pace;             // the slowest member's, in tiles a tick
    fixed extent;           // from the centre of the formation to its corners
    fixed spread;           // from the start to the farthest member, along either axis
    fixed effort;           // the share of the pace that the anchor keeps, less while members lag
    uint32_t turned_tick;   // when a breach last changed its goal
    uint32_t guide;         // asked for when it is first needed; or 0
    uint32_t holders;       // units that hold it, now or queued
    uint32_t members;       // units that are carrying it out now
    uint32_t laggards;      // members that have been found behind their slots since `effort` was set
    uint32_t fighters;      // likewise, fighting
    uint32_t delays;        // reviews in a row at which many were lagging
    uint32_t progress;      // the anchor's, along the guide
    uint8_t kind;           // enum plan_kind
    uint8_t chore;          // enum chore_kind, for PLAN_CHORE
    uint8_t layer;
    uint8_t team;
    bool marches;  // its members are close enough together, and going far enough, to keep formation
    bool marching; // the anchor is on its way
};

struct load {
    int32_t amount;
    fixed part;       // of the next whole one
    uint8_t resource; // enum resource
};

// Going somewhere and doing something there, for as long as it takes. chores.c has a step for each.
enum chore_kind {
    CHORE_NONE,
    CHORE_GATHER,  // from `target`, an animal or a farm, or else from the scenery at `spot`
    CHORE_BUILD,   // `target`: raise it if it is a foundation, else repair it
    CHORE_DELIVER, // the load, to `target`
    CHORE_TRADE,   // between `target` and the nearest of its own
    CHORE_ENTER,   // `target`, a building, a ram or a transport
    CHORE_FERRY,   // a transport waits at the shore near `spot` for those who are boarding
    CHORE_UNLOAD,  // a transport lands its passengers near `spot`
    CHORE_RELIC,   // fetch the relic `target`, and take it to a shrine; or take the one that it has to `target`
    CHORE_BOMBARD, // the ground at `spot`
    CHORE_SCOUT,
    CHORE_KIND_COUNT,
};

struct chore {
    fyrd_entity target;
    fyrd_entity depot; // where it is taking its load
    struct vec spot;   // where the work is, or last was
    // It is heading for a square, and walks to `goal`, beside that, until it is within `reach` of the square's edge.
    struct vec centre, goal;
    fixed half_side, reach;
    uint32_t due;     // the tick of its next throw
    uint8_t kind;     // enum chore_kind
    uint8_t step;     // the kind's own. It begins at 0
    uint8_t harvest;  // enum harvest: what it gathers, once it has looked
    uint8_t failures; // places in a row that it could not get to
    bool is_there;
};

struct site {
    int32_t paid[RESOURCE_COUNT];
    int32_t work, needed;  // builder-ticks
    uint32_t counted_tick; // when `builders` began to be counted
    uint16_t builders;
    bool is_begun; // until the first blow it closes no tile, and no enemy knows of it
};

enum { WORKS_QUEUE_LENGTH = 15 };

struct works {
    fyrd_entity rally_target;
    struct vec rally;
    uint32_t progress; // ticks spent on the first
    int32_t paid[WORKS_QUEUE_LENGTH][RESOURCE_COUNT];
    uint16_t products[WORKS_QUEUE_LENGTH]; // see rules.h
    uint8_t count;
    uint8_t stall;         // enum refusal: why the first is finished and cannot come out
    uint8_t rally_harvest; // enum harvest plus one, of what was there when it was set; or 0
    bool has_rally;
};

struct crop {
    fyrd_entity farmer; // the last to work it
    int32_t taken;      // since it was sown. It is bare when this reaches its NUMBER_YIELD
};

enum wild_state { WILD_ALIVE, WILD_CARCASS, WILD_STATE_COUNT };

struct wild {
    fyrd_entity foe; // who last hurt it
    struct vec goal;
    struct vec step; // fixed tiles a tick. Its position a tick ago was this much less
    int32_t food;    // left on it
    uint32_t due;    // the tick of its next blow, or for a carcass of its next loss to rot
    uint16_t type;
    uint8_t state; // enum wild_state
};

// What is inside is a list, through `inside.next`, with the latest to enter first.
struct hold {
    fyrd_entity first;
    uint16_t units, relics;
    uint16_t archers; // of the units, those who add an arrow
};

struct inside {
    fyrd_entity host, next;
};

struct recall {
    fyrd_entity target;
    struct vec spot;
    uint8_t kind; // enum chore_kind. CHORE_NONE: it stood idle at `spot`
};

enum rig_state { RIG_PACKED, RIG_SETTING_UP, RIG_STANDING, RIG_PACKING, RIG_STATE_COUNT };

struct rig {
    uint32_t since, due; // of setting up or packing
    uint8_t state;       // enum rig_state
    bool stands;         // the state that it is making for
};

// By team, a building as it was when that team last saw it. Shares are in 255ths.
struct memory {
    struct vec position;
    uint16_t type;
    uint8_t seat;
    uint8_t teams; // a bit for each that knows of it
    uint8_t health[MAX_SEATS];
    uint8_t built[MAX_SEATS]; // 255: finished
    uint8_t age[MAX_SEATS];   // its owner's
};

// Eighths of a turn, for a vector that is not zero.
static inline uint8_t facing_of(struct vec v)
{
    int64_t x = abs_i32(v.x);
    int64_t y = abs_i32(v.y);
    // 12/29 is the tangent of a sixteenth of a turn.
    if (y * 29 <= x * 12)
        return v.x >= 0 ? 0 : 4;
    if (x * 29 <= y * 12)
        return v.y >= 0 ? 2 : 6;
    if (v.y > 0)
        return v.x > 0 ? 1 : 3;
    return v.x > 0 ? 7 : 5;
}

#endif
