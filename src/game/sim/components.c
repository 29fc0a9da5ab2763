// The description of every component's fields, which drives the world hash and saves.
#include "game/sim/components.h"

#include "game/sim/rules.h"

#define FIELD(owner, member, type, unit) FYRD_FIELD(struct owner, member, FYRD_##type, unit)

static const fyrd_field position_fields[] = {FIELD(vec, x, I32, IN_PLACE), FIELD(vec, y, I32, IN_PLACE)};

static const fyrd_field unit_fields[] = {
    FIELD(unit, numbers, U32, NULL), FIELD(unit, type, U16, IN_TYPE), FIELD(unit, group, U16, OR_NONE("group")),
    FIELD(unit, seat, U8, IN_SEAT),  FIELD(unit, team, U8, IN_TEAM),  FIELD(unit, stance, U8, "stance"),
    FIELD(unit, layer, U8, "layer"),
};

static const fyrd_field health_fields[] = {FIELD(health, points, I32, "hit point"),
                                           FIELD(health, hurt_tick, U32, IN_TICK)};

static const fyrd_field pose_fields[] = {
    FIELD(pose, since, U32, IN_TICK),
    FIELD(pose, active_tick, U32, IN_TICK),
    FIELD(pose, activity, U8, "activity"),
    FIELD(pose, facing, U8, IN_FACING),
};

static const fyrd_field sight_fields[] = {
    FIELD(sight, x, I16, "tile"),
    FIELD(sight, y, I16, "tile"),
    FIELD(sight, radius, U8, "tile"),
    FIELD(sight, team, U8, IN_TEAM),
};

static const fyrd_field standing_fields[] = {FIELD(standing, full_health, I32, "hit point"),
                                             FIELD(standing, circumstances, U16, NULL)};

static const fyrd_field motion_fields[] = {
    FIELD(motion, step_x, I16, IN_TILES_A_TICK),
    FIELD(motion, step_y, I16, IN_TILES_A_TICK),
    FIELD(motion, radius, U16, IN_TILES),
    FIELD(motion, crowd, U16, NULL),
    FIELD(motion, heading_x, I8, "1/127"),
    FIELD(motion, heading_y, I8, "1/127"),
    FIELD(motion, team, U8, IN_TEAM),
    FIELD(motion, gait, U8, "gait"),
    FIELD(motion, flags, U8, SET_OF("motion flag")),
    FIELD(motion, seat, U8, IN_SEAT),
};

static const fyrd_field order_fields[] = {FIELD(order, plan, ENTITY, NULL), FIELD(order, place, I32, IN_TILES)};

static const fyrd_field way_fields[] = {
    FIELD(way, waypoint, I32, IN_TILES),      FIELD(way, own_goal, I32, IN_TILES),
    FIELD(way, own_guide, U32, NULL),         FIELD(way, followed, U32, NULL),
    FIELD(way, beyond, I32, IN_TILES),        FIELD(way, nearest, I32, IN_TILES),
    FIELD(way, progress, U32, NULL),          FIELD(way, stalled, U16, "turn"),
    FIELD(way, barred, U16, "turn"),          FIELD(way, mode, U8, "way"),
    FIELD(way, errand, U8, "errand"),         FIELD(way, side, I8, NULL),
    FIELD(way, touches, U8, SET_OF("touch")),
};

static const fyrd_field queue_fields[] = {
    FIELD(queue, plans, ENTITY, NULL),
    FIELD(queue, places, I32, IN_TILES),
    FIELD(queue, count, U32, NULL),
};

static const fyrd_field target_fields[] = {
    FIELD(target, entity, ENTITY, NULL),        FIELD(target, reach, I32, IN_TILES),
    FIELD(target, least, I32, IN_TILES),        FIELD(target, footprint, U8, NULL),
    FIELD(target, shunned_until, U32, IN_TICK), FIELD(target, is_near, BOOL, NULL),
};

static const fyrd_field weapon_fields[] = {
    FIELD(weapon, due, U32, IN_TICK),
    FIELD(weapon, ready, U32, IN_TICK),
    FIELD(weapon, swing, U8, "swing"),
};

static const fyrd_field faith_fields[] = {
    FIELD(faith, subject, ENTITY, NULL),
    FIELD(faith, due, U32, IN_TICK),
    FIELD(faith, full_at, U32, IN_TICK),
};

static const fyrd_field projectile_fields[] = {
    FIELD(projectile, target, ENTITY, NULL),    FIELD(projectile, from, I32, IN_PLACE),
    FIELD(projectile, to, I32, IN_PLACE),       FIELD(projectile, launch_tick, U32, IN_TICK),
    FIELD(projectile, land_tick, U32, IN_TICK), FIELD(projectile, damage, I32, "hit point"),
    FIELD(projectile, splash, I32, IN_TILES),   FIELD(projectile, type, U16, IN_TYPE),
    FIELD(projectile, seat, U8, IN_SEAT),
};

static const fyrd_field plan_fields[] = {
    FIELD(plan, target, ENTITY, NULL),
    FIELD(plan, breach, ENTITY, NULL),
    FIELD(plan, wish, I32, IN_PLACE),
    FIELD(plan, goal, I32, IN_PLACE),
    FIELD(plan, start, I32, IN_PLACE),
    FIELD(plan, anchor, I32, IN_PLACE),
    FIELD(plan, anchor_step, I32, IN_TILES_A_TICK),
    FIELD(plan, facing, I32, IN_FRACTION),
    FIELD(plan, pace, I32, IN_TILES_A_TICK),
    FIELD(plan, extent, I32, IN_TILES),
    FIELD(plan, spread, I32, IN_TILES),
    FIELD(plan, effort, I32, IN_FRACTION),
    FIELD(plan, turned_tick, U32, IN_TICK),
    FIELD(plan, guide, U32, NULL),
    FIELD(plan, holders, U32, NULL),
    FIELD(plan, members, U32, NULL),
    FIELD(plan, laggards, U32, NULL),
    FIELD(plan, fighters, U32, NULL),
    FIELD(plan, delays, U32, NULL),
    FIELD(plan, progress, U32, NULL),
    FIELD(plan, kind, U8, "plan"),
    FIELD(plan, chore, U8, "chore"),
    FIELD(plan, layer, U8, "layer"),
    FIELD(plan, team, U8, IN_TEAM),
    FIELD(plan, marches, BOOL, NULL),
    FIELD(plan, marching, BOOL, NULL),
};

static const fyrd_field load_fields[] = {
    FIELD(load, amount, I32, IN_GOODS),
    FIELD(load, part, I32, IN_FRACTION),
    FIELD(load, resource, U8, "resource"),
};

static const fyrd_field chore_fields[] = {
    FIELD(chore, target, ENTITY, NULL),  FIELD(chore, depot, ENTITY, NULL),    FIELD(chore, spot, I32, IN_PLACE),
    FIELD(chore, centre, I32, IN_PLACE), FIELD(chore, goal, I32, IN_TILES),    FIELD(chore, half_side, I32, IN_TILES),
    FIELD(chore, reach, I32, IN_TILES),  FIELD(chore, due, U32, IN_TICK),      FIELD(chore, kind, U8, "chore"),
    FIELD(chore, step, U8, NULL),        FIELD(chore, harvest, U8, "harvest"), FIELD(chore, failures, U8, NULL),
    FIELD(chore, is_there, BOOL, NULL),
};

static const fyrd_field site_fields[] = {
    FIELD(site, paid, I32, BY(IN_GOODS, "resource")),
    FIELD(site, work, I32, IN_TICK),
    FIELD(site, needed, I32, IN_TICK),
    FIELD(site, counted_tick, U32, IN_TICK),
    FIELD(site, builders, U16, NULL),
    FIELD(site, is_begun, BOOL, NULL),
};

static const fyrd_field works_fields[] = {
    FIELD(works, paid, I32, BY(IN_GOODS, "resource")),
    FIELD(works, products, U16, "product"),
    FIELD(works, count, U8, NULL),
    FIELD(works, stall, U8, "refusal"),
    FIELD(works, progress, U32, IN_TICK),
    FIELD(works, rally_target, ENTITY, NULL),
    FIELD(works, rally, I32, IN_PLACE),
    FIELD(works, rally_harvest, U8, OR_NONE("harvest")),
    FIELD(works, has_rally, BOOL, NULL),
};

static const fyrd_field crop_fields[] = {FIELD(crop, farmer, ENTITY, NULL), FIELD(crop, taken, I32, IN_GOODS)};

static const fyrd_field wild_fields[] = {
    FIELD(wild, foe, ENTITY, NULL),       FIELD(wild, goal, I32, IN_PLACE), FIELD(wild, step, I32, IN_TILES_A_TICK),
    FIELD(wild, food, I32, IN_GOODS),     FIELD(wild, due, U32, IN_TICK),   FIELD(wild, type, U16, IN_TYPE),
    FIELD(wild, state, U8, "wild state"),
};

static const fyrd_field hold_fields[] = {
    FIELD(hold, first, ENTITY, NULL),
    FIELD(hold, units, U16, NULL),
    FIELD(hold, relics, U16, NULL),
    FIELD(hold, archers, U16, NULL),
};

static const fyrd_field inside_fields[] = {FIELD(inside, host, ENTITY, NULL), FIELD(inside, next, ENTITY, NULL)};

static const fyrd_field recall_fields[] = {
    FIELD(recall, target, ENTITY, NULL),
    FIELD(recall, spot, I32, IN_PLACE),
    FIELD(recall, kind, U8, "chore"),
};

static const fyrd_field rig_fields[] = {
    FIELD(rig, since, U32, IN_TICK),
    FIELD(rig, due, U32, IN_TICK),
    FIELD(rig, state, U8, "rig state"),
    FIELD(rig, stands, BOOL, NULL),
};

static const fyrd_field memory_fields[] = {
    FIELD(memory, position, I32, IN_PLACE),
    FIELD(memory, type, U16, IN_TYPE),
    FIELD(memory, seat, U8, IN_SEAT),
    FIELD(memory, teams, U8, SET_OF(IN_TEAM)),
    FIELD(memory, health, U8, BY("1/255", IN_TEAM)),
    FIELD(memory, built, U8, BY("1/255", IN_TEAM)),
    FIELD(memory, age, U8, BY("age", IN_TEAM)),
};

const fyrd_component_def component_defs[COMPONENT_COUNT] = {
    [POSITION] = {.name = "position", FYRD_LAYOUT(struct vec, position_fields)},
    [UNIT] = {.name = "unit", FYRD_LAYOUT(struct unit, unit_fields)},
    [HEALTH] = {.name = "health", FYRD_LAYOUT(struct health, health_fields)},
    [POSE] = {.name = "pose", FYRD_LAYOUT(struct pose, pose_fields)},
    [SIGHT] = {.name = "sight", FYRD_LAYOUT(struct sight, sight_fields)},
    [STANDING] = {.name = "standing", FYRD_LAYOUT(struct standing, standing_fields)},
    [BUILDING] = {.name = "building"},
    [BEARER] = {.name = "bearer"},
    [MOTION] = {.name = "motion", FYRD_LAYOUT(struct motion, motion_fields)},
    [ORDER] = {.name = "order", FYRD_LAYOUT(struct order, order_fields)},
    [WAY] = {.name = "way", FYRD_LAYOUT(struct way, way_fields)},
    [QUEUE] = {.name = "queue", FYRD_LAYOUT(struct queue, queue_fields), .storage = FYRD_POOLED},
    [TARGET] = {.name = "target", FYRD_LAYOUT(struct target, target_fields)},
    [WEAPON] = {.name = "weapon", FYRD_LAYOUT(struct weapon, weapon_fields)},
    [FAITH] = {.name = "faith", FYRD_LAYOUT(struct faith, faith_fields)},
    [PROJECTILE] = {.name = "projectile", FYRD_LAYOUT(struct projectile, projectile_fields)},
    [PLAN] = {.name = "plan", FYRD_LAYOUT(struct plan, plan_fields)},
    [LOAD] = {.name = "load", FYRD_LAYOUT(struct load, load_fields)},
    [CHORE] = {.name = "chore", FYRD_LAYOUT(struct chore, chore_fields), .storage = FYRD_POOLED},
    [SITE] = {.name = "site", FYRD_LAYOUT(struct site, site_fields)},
    [WORKS] = {.name = "works", FYRD_LAYOUT(struct works, works_fields)},
    [CROP] = {.name = "crop", FYRD_LAYOUT(struct crop, crop_fields)},
    [WILD] = {.name = "wild", FYRD_LAYOUT(struct wild, wild_fields), .storage = FYRD_POOLED},
    [HOLD] = {.name = "hold", FYRD_LAYOUT(struct hold, hold_fields), .storage = FYRD_POOLED},
    [INSIDE] = {.name = "inside", FYRD_LAYOUT(struct inside, inside_fields), .storage = FYRD_POOLED},
    [RECALL] = {.name = "recall", FYRD_LAYOUT(struct recall, recall_fields), .storage = FYRD_POOLED},
    [RIG] = {.name = "rig", FYRD_LAYOUT(struct rig, rig_fields)},
    [LOCKED] = {.name = "locked", .storage = FYRD_POOLED},
    [MEMORY] = {.name = "memory", FYRD_LAYOUT(struct memory, memory_fields), .storage = FYRD_POOLED},
};

#define BOUNDS(...) ((const struct bound[]){__VA_ARGS__, {0}})

enum { WIDEST = MAP_MAX_SIDE * FIXED_ONE, MOST_WORK = 1 << 28 };

const struct bound *const component_bounds[COMPONENT_COUNT] = {
    [HEALTH] = BOUNDS({"points", -8 * MOST_POINTS, MOST_POINTS}),
    [SIGHT] = BOUNDS({"x", 0, MAP_MAX_SIDE}, {"y", 0, MAP_MAX_SIDE}, {"radius", 0, MAX_SIGHT}),
    [STANDING] = BOUNDS({"full_health", 1, MOST_POINTS}, {"circumstances", 0, (2 << MAX_AURAS) - 1}),
    [WAY] = BOUNDS({"beyond", 0, INT32_MAX / 2}, {"nearest", 0, INT32_MAX - 3 * FIXED_ONE}, {"side", -1, 1}),
    [TARGET] = BOUNDS({"footprint", 0, 8}),
    [PROJECTILE] = BOUNDS({"splash", 0, 4 * FIXED_ONE}),
    [QUEUE] = BOUNDS({"count", 0, QUEUE_LENGTH - 1}),
    [PLAN] = BOUNDS({"pace", 0, FIXED_HALF}, {"extent", 0, WIDEST}, {"spread", 0, WIDEST}, {"effort", 0, FIXED_ONE}),
    [LOAD] = BOUNDS({"amount", 0, MOST_STOCK / 16}),
    [SITE] = BOUNDS({"work", 0, MOST_WORK}, {"needed", 1, MOST_WORK}),
    [WORKS] = BOUNDS({"count", 0, WORKS_QUEUE_LENGTH}),
};
