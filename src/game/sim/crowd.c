// Fits a unit's step among its neighbours and the walls.
//
// Enemies, and friends who stand firm, are obstacles: a walker goes round them. Other friends are soft: a walker slips
// along them, and those who are idle step aside. Every influence is a sum or a test over all the contacts, so their
// order plays no part.
#include "game/sim/contacts.h"

enum {
    SEPARATION_TICKS = 14,             // an overlap is undone over about this long
    SQUEEZED_SIZE = FIXED_ONE * 3 / 5, // the share of their size that friends keep when they squeeze past
    SQUEEZED_SHIP_SIZE = FIXED_ONE * 9 / 10,
    SQUEEZE_AFTER = TURNS_A_SECOND,    // turns without progress
    BRUSHING_SIZE = FIXED_ONE * 4 / 5, // the share of an obstacle that must be gone round; the rest is slid along
    KEEP_RIGHT = FIXED_ONE / 5,        // the sine within which two who meet head-on both bear right
    LEAST_NUDGE = FIXED_ONE / 24,      // of its speed: a unit that is asked to move less stays still
    CRUSHED = FIXED_ONE * 3 / 5,       // an overlap, as a share of its radius
    UNBEARABLE = FIXED_ONE * 17 / 20,
    CRUSH_MOMENTUM = FIXED_ONE * 7 / 8,
    TURNS_TO_SETTLE = 4 * TURNS_A_SECOND,
    TURNS_TO_BEAR_A_CRUSH = 30 * TURNS_A_SECOND,
    EASY_THRONG = 4, // units a tile
    SPILLING_EXCESS = 4,
    SQUARE_ROOT_OF_HALF = 46341,
};

static struct vec heading_of(const struct motion *motion)
{
    return (struct vec){motion->heading_x * (FIXED_ONE / 127), motion->heading_y * (FIXED_ONE / 127)};
}

// Going round obstacles ----------------------------------------------------------------------------------------------

struct obstacles {
    uint32_t count;
    struct obstacle {
        struct vec away;
        fixed distance, size; // between their centres; and the least that it may come to without more than a brush
    } items[MOST_CONTACTS];
};

static void list_obstacles(struct obstacles *obstacles, const struct surroundings *near, const struct motion *own)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < near->count; i++) {
        const struct contact *contact = &near->contacts[i];
        fixed together = own->radius + contact->other->radius;
        obstacles->items[count] =
            (struct obstacle){contact->away, together + contact->gap, fixed_mul(together, BRUSHING_SIZE)};
        count += is_obstacle(own, contact->other);
    }
    obstacles->count = count;
}

static bool is_in_path(const struct obstacle *obstacle, struct vec direction)
{
    int64_t across = vec_cross(direction, obstacle->away), sine = (across < 0 ? -across : across) >> FIXED_BITS;
    return (vec_dot(direction, obstacle->away) < 0) & (sine * obstacle->distance >> FIXED_BITS < obstacle->size);
}

// Adds up the directions away from the obstacles that `direction` runs into. Returns false if there is none.
static inline bool runs_into(const struct obstacles *obstacles, struct vec direction, struct vec *away)
{
    int32_t found = 0;
    for (uint32_t i = 0; i < obstacles->count; i++) {
        const struct obstacle *obstacle = &obstacles->items[i];
        int32_t hits = is_in_path(obstacle, direction);
        *away = vec_add(*away, (struct vec){obstacle->away.x * hits, obstacle->away.y * hits});
        found |= hits;
    }
    return found;
}

static bool runs_into_wall(const struct walker *walker, struct vec direction)
{
    struct vec ahead = vec_add(walker->position, vec_scale(direction, walker->motion->radius + ANTICIPATION));
    return !is_open_at(walker->world, walker->mover, ahead);
}

// Turns by eighths until the way is free. The walker keeps to one hand until it is clear, so it works its way along a
// line of fighters rather than dithering before it.
static struct vec go_round(const struct surroundings *near, struct walker *walker, struct vec direction)
{
    struct way *way = walker->way;
    struct vec away = {0, 0};
    if (!near->has_obstacle) {
        way->side = 0;
        return direction;
    }
    struct obstacles obstacles;
    list_obstacles(&obstacles, near, walker->motion);
    if (!runs_into(&obstacles, direction, &away))
        return direction;
    if (!way->side)
        way->side = vec_cross(direction, away) < 0 ? -1 : 1;
    for (int hand = 0; hand < 2; hand++) {
        struct vec across = turned(direction, way->side);
        const struct vec tries[] = {vec_scale(vec_add(across, direction), SQUARE_ROOT_OF_HALF), across,
                                    vec_scale(vec_sub(across, direction), SQUARE_ROOT_OF_HALF)};
        for (size_t i = 0; i < COUNT_OF(tries); i++)
            if (!runs_into(&obstacles, tries[i], &away) && !runs_into_wall(walker, tries[i]))
                return tries[i];
        way->side = (int8_t)-way->side;
    }
    return (struct vec){0, 0};
}

// Among friends ------------------------------------------------------------------------------------------------------

struct influence {
    struct vec braking; // takes away the part of the step that would close on a neighbour
    struct vec pushing; // undoes overlaps, and steps aside
    uint8_t touches;
};

static void push_apart(struct influence *influence, const struct contact *contact, fixed gap)
{
    if (gap < -TOLERATED_OVERLAP)
        influence->pushing =
            vec_add(influence->pushing,
                    vec_scale(contact->away, (-gap - TOLERATED_OVERLAP) / SEPARATION_TICKS * contact->weight));
}

// Allows only as much closing as leaves the gap open until the next turn but one.
static void brake(struct influence *influence, const struct contact *contact, struct vec step, fixed gap)
{
    struct vec other = {contact->other->step_x, contact->other->step_y};
    fixed receding = max_i32(0, -cosine(other, contact->away));
    fixed excess = -cosine(step, contact->away) - receding - max_i32(gap, 0) / (2 * STEERING_PERIOD);
    if (excess > 0)
        influence->braking = vec_add(influence->braking, vec_scale(contact->away, excess));
}

// Bears away from a neighbour that is ahead, to the side that the walker is already on.
static void step_past(struct influence *influence, const struct contact *contact, struct vec direction, fixed speed)
{
    if (cosine(direction, contact->away) >= -FIXED_HALF)
        return;
    int32_t side = vec_cross(direction, contact->away) < -(int64_t)KEEP_RIGHT * FIXED_ONE ? -1 : 1;
    influence->pushing = vec_add(influence->pushing, vec_scale(turned(direction, side), speed));
}

static uint8_t touch_of(const struct walker *walker, const struct motion *other)
{
    if (is_obstacle(walker->motion, other))
        return TOUCH_BLOCKER;
    if (other->gait == GAIT_WALKING)
        return TOUCH_QUEUE;
    if (other->crowd != walker->motion->crowd)
        return 0;
    return other->flags & MOTION_ARRIVED ? TOUCH_ARRIVED : TOUCH_BLOCKER;
}

static void meet_walking(struct influence *influence, const struct walker *walker, const struct contact *contact,
                         struct vec direction, struct vec step)
{
    const struct motion *other = contact->other;
    influence->touches |= touch_of(walker, other);
    bool is_ship = walker->mover.layer == LAYER_SHIP;
    fixed squeezed_gap = contact->gap + fixed_mul(walker->motion->radius + other->radius,
                                                  FIXED_ONE - (is_ship ? SQUEEZED_SHIP_SIZE : SQUEEZED_SIZE));

    if (is_obstacle(walker->motion, other)) {
        fixed gap = other->team == walker->motion->team ? (contact->gap + squeezed_gap) / 2 : contact->gap;
        brake(influence, contact, step, gap);
        push_apart(influence, contact, gap);
    } else if (walker->way->mode == WAY_FORMATION && other->crowd == walker->motion->crowd && !is_ship) {
        // Every member has a slot of its own, so they may file through each other's ranks to get to them.
        step_past(influence, contact, direction, vec_length(step) / 2);
        push_apart(influence, contact, squeezed_gap);
    } else if (other->gait == GAIT_IDLE) {
        brake(influence, contact, step, (contact->gap + squeezed_gap) / 2);
        push_apart(influence, contact, squeezed_gap);
    } else if (other->crowd == walker->motion->crowd || cosine(direction, heading_of(other)) >= -FIXED_HALF) {
        brake(influence, contact, step, (3 * contact->gap + squeezed_gap) / 4);
        push_apart(influence, contact, contact->gap);
    } else {
        // Oncoming friends never stop each other, so no lane can lock.
        step_past(influence, contact, direction, walker->speed * 3 / 4);
        push_apart(influence, contact, walker->way->stalled >= SQUEEZE_AFTER ? 0 : squeezed_gap);
    }
}

static void meet_idle(struct influence *influence, const struct walker *walker, const struct contact *contact)
{
    const struct motion *other = contact->other;
    if (other->team != walker->motion->team) {
        // An enemy cannot shove it: they part only if they are deep in each other.
        push_apart(influence, contact, contact->gap + walker->motion->radius / 2);
        return;
    }
    push_apart(influence, contact, contact->gap);
    // With one even spring, a crush would settle into pairs.
    push_apart(influence, contact, 3 * (contact->gap + fixed_mul(walker->motion->radius, CRUSHED)));
    struct vec heading = heading_of(other);
    if (other->gait == GAIT_WALKING && contact->gap < ANTICIPATION / 2 && cosine(heading, contact->away) > FIXED_HALF) {
        int32_t side = vec_cross(heading, contact->away) < 0 ? -1 : 1;
        influence->pushing = vec_add(influence->pushing, vec_scale(turned(heading, side), walker->speed / 2));
    }
}

// The step -----------------------------------------------------------------------------------------------------------

static int32_t throng_at(const struct walker *walker, struct vec position)
{
    if (!is_open_at(walker->world, walker->mover, position))
        return GRID_CROWDED;
    struct body_range range = grid_row(&walker->world->grid, fixed_floor(position.x), fixed_floor(position.y), 1);
    return (int32_t)(range.end - range.begin);
}

// A walker in a throng goes sideways, toward the emptier hand, and so does the speed that a queue takes from it. So a
// stream widens to fill the room it has.
static struct vec spill(const struct walker *walker, struct vec direction, fixed lost)
{
    int32_t pressure = clamp_i32(throng_at(walker, walker->position) - EASY_THRONG, 0, SPILLING_EXCESS);
    lost = max_i32(lost, walker->speed * pressure / SPILLING_EXCESS);
    if (lost < walker->speed / 4)
        return (struct vec){0, 0};
    struct vec across = turned(direction, 1);
    struct vec probe = vec_scale(across, walker->motion->radius + FIXED_ONE);
    int32_t excess =
        throng_at(walker, vec_sub(walker->position, probe)) - throng_at(walker, vec_add(walker->position, probe));
    return vec_scale(across, lost * clamp_i32(excess, -SPILLING_EXCESS, SPILLING_EXCESS) / SPILLING_EXCESS);
}

static struct vec walking_step(const struct surroundings *near, struct walker *walker, struct intent intent)
{
    struct vec direction = go_round(near, walker, intent.direction);
    struct vec shown = direction.x || direction.y ? direction : intent.direction;
    walker->motion->heading_x = (int8_t)(clamp_i32(shown.x, -FIXED_ONE, FIXED_ONE) * 127 / FIXED_ONE);
    walker->motion->heading_y = (int8_t)(clamp_i32(shown.y, -FIXED_ONE, FIXED_ONE) * 127 / FIXED_ONE);
    struct vec step = vec_scale(direction, intent.speed);
    struct influence influence = {0};
    for (uint32_t i = 0; i < near->count; i++)
        meet_walking(&influence, walker, &near->contacts[i], shown, step);
    walker->way->touches = influence.touches;
    step = vec_add(step, influence.braking);
    if ((influence.touches & TOUCH_QUEUE) && walker->way->mode != WAY_FORMATION)
        influence.pushing = vec_add(
            influence.pushing, spill(walker, direction, min_i32(intent.speed, -cosine(influence.braking, direction))));
    // Several neighbours may each brake the same part of the step: that stops it, but does not turn it back.
    fixed backward = -cosine(step, direction);
    if (backward > 0)
        step = vec_add(step, vec_scale(direction, backward));
    return vec_add(step, influence.pushing);
}

// A crowd can shuffle for ever round a balance that it never quite finds. So the longer a unit has been nudged with
// no walker by, the more it takes to move it, unless it is badly crushed.
static struct vec idle_step(const struct surroundings *near, struct walker *walker)
{
    struct influence influence = {0};
    bool is_disturbed = false;
    fixed deepest = 0;
    for (uint32_t i = 0; i < near->count; i++) {
        meet_idle(&influence, walker, &near->contacts[i]);
        is_disturbed |= near->contacts[i].other->gait == GAIT_WALKING;
        deepest = max_i32(deepest, -near->contacts[i].gap);
    }
    struct way *way = walker->way;
    way->touches = 0;
    way->stalled = is_disturbed ? 0 : (uint16_t)min_i32(way->stalled + 1, TURNS_TO_BEAR_A_CRUSH);
    fixed bearable = fixed_mul(walker->motion->radius, way->stalled < TURNS_TO_BEAR_A_CRUSH ? CRUSHED : UNBEARABLE);
    if (deepest > bearable && !is_disturbed) {
        // Inside a crush the pushes nearly cancel. Momentum adds up what is left, so that the whole of it opens out.
        struct vec last = {walker->motion->step_x, walker->motion->step_y};
        return fit_to_walls(walker, vec_add(vec_scale(influence.pushing, FIXED_HALF), vec_scale(last, CRUSH_MOMENTUM)));
    }
    int32_t weariness = clamp_i32(way->stalled - TURNS_TO_SETTLE, 0, TURNS_TO_SETTLE);
    fixed least = fixed_mul(walker->speed, LEAST_NUDGE) + walker->speed * weariness / TURNS_TO_SETTLE;
    struct vec step = fit_to_walls(walker, influence.pushing);
    return vec_within(step, (struct vec){0, 0}, least) ? (struct vec){0, 0} : step;
}

// Nothing moves one that stands firm but another standing in the same place.
static struct vec firm_step(const struct surroundings *near, const struct walker *walker)
{
    struct influence influence = {0};
    for (uint32_t i = 0; i < near->count; i++)
        if (near->contacts[i].other->gait == GAIT_FIRM)
            push_apart(&influence, &near->contacts[i], near->contacts[i].gap + walker->motion->radius / 2);
    if (vec_within(influence.pushing, (struct vec){0, 0}, fixed_mul(walker->speed, LEAST_NUDGE)))
        return (struct vec){0, 0};
    return fit_to_walls(walker, influence.pushing);
}

struct vec crowd_step(struct walker *walker, const struct surroundings *near, struct intent intent)
{
    if (intent.gait == GAIT_WALKING)
        return fit_to_walls(walker, walking_step(near, walker, intent));
    return intent.gait == GAIT_IDLE ? idle_step(near, walker) : firm_step(near, walker);
}
