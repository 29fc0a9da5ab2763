// The chore of shooting at the ground.
#include "game/sim/blows.h"
#include "game/sim/chores.h"
#include "game/sim/numbers.h"
#include "game/sim/projectiles.h"

enum { STEP_WAITING, STEP_WINDING_UP };

// One that stands too near goes straight back, to where it can shoot.
static bool back_off(const struct hand *hand, fixed least)
{
    struct vec away = vec_sub(hand->position, hand->chore->spot);
    fixed length = vec_length(away);
    away = length ? vec_direction(away, length) : (struct vec){FIXED_ONE, 0};
    struct vec place = map_clamp(&hand->world->map, vec_add(hand->chore->spot, vec_scale(away, least + 2 * FIXED_ONE)));
    return hand_approach(hand, place, 0, 0) != APPROACH_STUCK;
}

bool bombarding_step(const struct hand *hand)
{
    struct world *world = hand->world;
    struct chore *chore = hand->chore;
    const struct unit_type *type = world_type_of(world, hand->unit);
    const int32_t *numbers = numbers_of(world, hand->unit);
    struct weapon *weapon = fyrd_ecs_get(world->ecs, hand->entity, WEAPON);
    struct pose *pose = fyrd_ecs_get(world->ecs, hand->entity, POSE);
    if (!weapon || !type->projectile)
        return false;
    if (numbers[NUMBER_MIN_RANGE] && vec_within(chore->spot, hand->position, numbers[NUMBER_MIN_RANGE] + type->radius))
        return back_off(hand, numbers[NUMBER_MIN_RANGE]);
    enum approach approach = hand_approach(hand, chore->spot, 0, numbers[NUMBER_RANGE]);
    if (approach != APPROACH_THERE || !rig_is_ready(world, hand->entity)) {
        chore->step = STEP_WAITING;
        return approach != APPROACH_STUCK;
    }
    uint32_t wind_up = ticks_from_seconds(type->wind_up);
    if (chore->step == STEP_WINDING_UP && world->tick >= chore->due &&
        projectile_launch(world, (struct shot){hand->entity, .ground = chore->spot})) {
        chore->step = STEP_WAITING;
        weapon->ready = world->tick + max_u32(ticks_from_seconds(numbers[NUMBER_RELOAD]), wind_up) - wind_up;
        pose->active_tick = world->tick;
        world->tally.attacks++;
    } else if (chore->step == STEP_WAITING && world->tick >= weapon->ready) {
        chore->step = STEP_WINDING_UP;
        chore->due = world->tick + wind_up;
        hand_show(hand, ACTIVITY_ATTACK);
        pose->since = world->tick;
    } else if (chore->step == STEP_WAITING && world->tick >= pose->since + 2 * wind_up) {
        hand_show(hand, ACTIVITY_IDLE);
    }
    return true;
}
