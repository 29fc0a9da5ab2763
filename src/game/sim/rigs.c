// Engines that travel packed. One sets itself up when it has something to shoot at, and packs when it has to move.
#include "game/sim/chores.h"

enum { RIG_PERIOD = STEERING_PERIOD };

// With neither, it stays as it is, or as it was told to be.
static bool wants_to_stand(const struct world *world, fyrd_entity entity, const struct rig *rig,
                           const struct target *target, const struct order *order)
{
    const struct chore *chore = chore_of(world, entity);
    if (target->is_near || (chore && chore->kind == CHORE_BOMBARD && chore->is_there))
        return true;
    // Between one target and the next, an attack keeps its plan for a moment.
    const struct weapon *weapon = fyrd_ecs_read(world->ecs, entity, WEAPON);
    const struct plan *plan = fyrd_ecs_read(world->ecs, order->plan, PLAN);
    bool is_reloading = plan && plan->kind == PLAN_ATTACK_MOVE && weapon &&
                        world->tick < weapon->ready + SEARCH_PERIOD && rig->state == RIG_STANDING;
    return (target->entity || plan) && !is_reloading ? false : rig->stands;
}

// Turning back takes as long as it had got on.
static void advance(const struct world *world, struct rig *rig, uint32_t ticks)
{
    bool is_changing = rig->state == RIG_SETTING_UP || rig->state == RIG_PACKING;
    if (is_changing && world->tick >= rig->due) {
        rig->state = rig->state == RIG_SETTING_UP ? RIG_STANDING : RIG_PACKED;
        is_changing = false;
    }
    if (rig->stands == (rig->state == RIG_SETTING_UP || rig->state == RIG_STANDING))
        return;
    uint32_t left = is_changing ? ticks - min_u32(ticks, rig->due - world->tick) : ticks;
    rig->state = rig->stands ? RIG_SETTING_UP : RIG_PACKING;
    rig->due = world->tick + left;
    rig->since = rig->due - min_u32(ticks, rig->due);
}

static void root(struct world *world, fyrd_entity entity, const struct motion *motion, bool is_rooted)
{
    if (((motion->flags & MOTION_ROOTED) != 0) != is_rooted)
        grid_edit_motion(world, entity)->flags ^= MOTION_ROOTED;
    if (is_rooted && (motion->step_x || motion->step_y)) {
        struct motion *halted = grid_edit_motion(world, entity);
        halted->step_x = halted->step_y = 0;
    }
}

void rigs_tick(struct world *world)
{
    fyrd_view view = fyrd_view_of(world->ecs, RIG, UNIT, TARGET, ORDER, MOTION);
    while (fyrd_view_next(&view)) {
        struct rig *rig = fyrd_view_write(&view, 0);
        const struct unit *unit = fyrd_view_read(&view, 1);
        const struct target *target = fyrd_view_read(&view, 2);
        const struct order *order = fyrd_view_read(&view, 3);
        const struct motion *motion = fyrd_view_read(&view, 4);
        for (uint32_t i = 0; i < view.count; i++) {
            if (is_turn(world, view.entities[i], RIG_PERIOD)) {
                rig[i].stands = wants_to_stand(world, view.entities[i], &rig[i], &target[i], &order[i]);
                advance(world, &rig[i], ticks_from_seconds(world_type_of(world, &unit[i])->set_up_time));
            }
            root(world, view.entities[i], &motion[i], rig[i].state != RIG_PACKED);
        }
    }
}
