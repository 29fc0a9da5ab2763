// Keeps a walker's body clear of the walls. Its centre is kept out of them by movement.c, whatever happens here.
#include "game/sim/contacts.h"

// Along one axis: the wall is `distance` off on the `side` given.
static fixed keep_off(fixed step, int32_t side, fixed distance, fixed radius)
{
    return side * min_i32(step * side, (distance - radius + TOLERATED_OVERLAP) / (2 * STEERING_PERIOD));
}

static struct vec avoid_walls(const struct walker *walker, struct vec step)
{
    const struct nav *nav = walker->world->nav;
    // A ship's layer already keeps it a tile from the shore.
    fixed radius =
        walker->mover.layer == LAYER_SHIP ? ANTICIPATION : min_i32(walker->motion->radius, FIXED_ONE * 2 / 5);
    struct tile tile = tile_of(walker->position);
    struct vec offset = vec_sub(walker->position, tile_centre(tile));
    struct tile side = {offset.x < 0 ? -1 : 1, offset.y < 0 ? -1 : 1};
    struct vec distance = {FIXED_HALF - abs_i32(offset.x), FIXED_HALF - abs_i32(offset.y)};
    bool x_closed = !nav_is_open(nav, walker->mover, tile.x + side.x, tile.y);
    bool y_closed = !nav_is_open(nav, walker->mover, tile.x, tile.y + side.y);
    if (x_closed)
        step.x = keep_off(step.x, side.x, distance.x, radius);
    if (y_closed)
        step.y = keep_off(step.y, side.y, distance.y, radius);
    if (x_closed || y_closed || nav_is_open(nav, walker->mover, tile.x + side.x, tile.y + side.y))
        return step;
    fixed length = vec_length(distance);
    struct vec toward = vec_direction((struct vec){distance.x * side.x, distance.y * side.y}, length);
    fixed closing = cosine(step, toward);
    fixed excess = closing - keep_off(closing, 1, length, radius);
    // What the corner takes from the step goes into rounding it, so that a walker cannot balance on its point.
    struct vec round = turned(toward, vec_cross(toward, step) < 0 ? -1 : 1);
    return vec_add(vec_sub(step, vec_scale(toward, excess)), vec_scale(round, clamp_i32(closing, 0, excess) / 2));
}

static struct vec limited(struct vec step, fixed speed)
{
    if (vec_dot(step, step) <= (int64_t)speed * speed)
        return step;
    return vec_scale(vec_direction(step, vec_length(step)), speed);
}

struct vec fit_to_walls(const struct walker *walker, struct vec step)
{
    step = limited(step, walker->speed);
    struct tile tile = tile_of(walker->position);
    if (nav_is_open_round(walker->world->nav, walker->mover, tile.x, tile.y))
        return limited(step, walker->speed); // a length is only near enough, so it may be over again
    if (!is_open_at(walker->world, walker->mover, walker->position))
        return step;
    return limited(avoid_walls(walker, step), walker->speed);
}
