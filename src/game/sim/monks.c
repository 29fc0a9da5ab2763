// Monks heal friends and, when their faith is full, chant at an enemy until it changes sides.
#include "game/sim/numbers.h"
#include "game/sim/system.h"
#include "game/sim/units.h"

struct monk {
    fyrd_entity entity;
    struct vec position;
    const struct unit *unit;
    const struct target *target;
    struct faith *faith;
    struct pose *pose;
};

// A chant takes from half to one and a half times the monk's number.
static uint32_t ticks_to_act(const struct world *world, const struct monk *monk, enum activity activity)
{
    const int32_t *numbers = numbers_of(world, monk->unit);
    if (activity == ACTIVITY_HEAL)
        return ticks_from_seconds(numbers[NUMBER_RELOAD]);
    uint32_t mean = ticks_from_seconds(numbers[NUMBER_CHANT_TIME]);
    return (mean + 1) / 2 + random_below(world_draw(world, monk->entity, PURPOSE_CHANT), mean);
}

static enum activity possible_activity(const struct world *world, const struct monk *monk, const struct vec *subject)
{
    const struct unit *other = subject ? fyrd_ecs_read(world->ecs, monk->target->entity, UNIT) : NULL;
    if (!other || !vec_within(*subject, monk->position, monk->target->reach) ||
        !fyrd_ecs_enabled(world->ecs, monk->target->entity))
        return ACTIVITY_IDLE;
    if (other->team == monk->unit->team)
        return ACTIVITY_HEAL;
    return world->tick >= monk->faith->full_at ? ACTIVITY_CONVERT : ACTIVITY_IDLE;
}

static void minister(struct world *world, const struct monk *monk)
{
    const struct vec *subject = fyrd_ecs_read(world->ecs, monk->target->entity, POSITION);
    enum activity activity = possible_activity(world, monk, subject);
    if (!subject || activity == ACTIVITY_IDLE) {
        if (monk->pose->activity == ACTIVITY_HEAL || monk->pose->activity == ACTIVITY_CONVERT)
            pose_begin(monk->pose, ACTIVITY_IDLE, world->tick);
        return;
    }
    bool goes_on = monk->pose->activity == activity && monk->faith->subject == monk->target->entity;
    if (goes_on && world->tick >= monk->faith->due)
        gather(world, monk->entity, activity);
    if (!goes_on || world->tick >= monk->faith->due)
        monk->faith->due = world->tick + ticks_to_act(world, monk, activity);
    monk->faith->subject = monk->target->entity;
    pose_begin(monk->pose, activity, world->tick);
    monk->pose->facing = facing_of(vec_sub(*subject, monk->position));
    if (activity == ACTIVITY_CONVERT)
        monk->pose->active_tick = world->tick;
}

static void minister_part(struct world *world, struct part part)
{
    fyrd_view view = part_split(part, fyrd_view_of(world->ecs, FAITH, TARGET, POSITION, UNIT, POSE));
    while (fyrd_view_next(&view)) {
        struct faith *faith = fyrd_view_write(&view, 0);
        const struct target *target = fyrd_view_read(&view, 1);
        const struct vec *position = fyrd_view_read(&view, 2);
        const struct unit *unit = fyrd_view_read(&view, 3);
        struct pose *pose = fyrd_view_write(&view, 4);
        struct picks picks;
        for (picks_begin(&picks); picks_next_turns(&picks, world, &view, world->tick, STEERING_PERIOD);) {
            const uint32_t *end = picks.rows + picks.count, reads = 1U << POSITION | 1U << UNIT;
            for (const uint32_t *i = picks.rows; i < end; i++)
                system_fetch_indexes(world, fyrd_entity_index(target[*i].entity), reads);
            for (const uint32_t *i = picks.rows; i < end; i++)
                system_fetch_values(world, fyrd_entity_index(target[*i].entity), reads);
            for (const uint32_t *i = picks.rows; i < end; i++)
                minister(world, &(struct monk){view.entities[*i], position[*i], &unit[*i], &target[*i], &faith[*i],
                                               &pose[*i]});
        }
    }
}

// An earlier act on this tick may have converted the monk, or its subject.
static void act(struct world *world, fyrd_entity monk, uint32_t activity)
{
    const struct unit *unit = fyrd_ecs_read(world->ecs, monk, UNIT);
    fyrd_entity subject = ((const struct target *)fyrd_ecs_read(world->ecs, monk, TARGET))->entity;
    const struct unit *other = fyrd_ecs_read(world->ecs, subject, UNIT);
    if (!other || (other->team == unit->team) != (activity == ACTIVITY_HEAL))
        return;
    if (activity == ACTIVITY_HEAL) {
        unit_heal(world, subject, numbers_of(world, unit)[NUMBER_HEALING]);
        return;
    }
    if (((const struct health *)fyrd_ecs_read(world->ecs, subject, HEALTH))->points <= 0)
        return;
    struct faith *faith = fyrd_ecs_get(world->ecs, monk, FAITH);
    faith->full_at = world->tick + ticks_from_seconds(numbers_of(world, unit)[NUMBER_FAITH_TIME]);
    world->players[unit->seat].conversions++;
    world->players[other->seat].losses++;
    story_report_player(world, FACT_SCORE, other->seat);
    tidings_add(world, (struct tiding){.kind = TIDING_CONVERTED,
                                       .entity = subject,
                                       .what = other->type,
                                       .seat = other->seat,
                                       .other = unit->seat});
    unit_change_seat(world, subject, unit->seat);
}

void monks_tick(struct world *world)
{
    system_run(world, minister_part);
    gather_resolve(world, act, 1U << UNIT | 1U << TARGET);
}
