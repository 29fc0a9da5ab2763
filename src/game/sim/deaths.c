// The fallen leave the world, and in a match with reinforcements others take their places.
#include "game/sim/holds.h"
#include "game/sim/sources.h"
#include "game/sim/system.h"
#include "game/sim/units.h"

enum { FETCHED_AT_ONCE = 32 };

static void bury(struct world *world, const struct casualty *casualty)
{
    const struct unit *unit = fyrd_ecs_read(world->ecs, casualty->entity, UNIT);
    // Neither is a loss in battle, and neither leaves a body or rubble.
    if (type_is_livestock(world_type_of(world, unit)) || building_is_only_planned(world, casualty->entity)) {
        unit_remove(world, casualty->entity);
        return;
    }
    const struct vec *position = fyrd_ecs_read(world->ecs, casualty->entity, POSITION);
    const struct pose *pose = fyrd_ecs_read(world->ecs, casualty->entity, POSE);
    world->death_log[world->tally.deaths++ % DEATH_LOG_LENGTH] =
        (struct death){.entity = casualty->entity,
                       .position = *position,
                       .tick = world->tick,
                       .type = unit->type,
                       .seat = unit->seat,
                       .facing = pose->facing,
                       .was_foundation = building_is_foundation(world, casualty->entity)};
    world->players[unit->seat].losses++;
    story_report_player(world, FACT_SCORE, unit->seat);
    if (casualty->killer != NO_KILLER) {
        world->players[casualty->killer].kills++;
        story_report_player(world, FACT_SCORE, casualty->killer);
    }
    unit_remove(world, casualty->entity);
}

static void reinforce(struct world *world, const struct casualty *casualty)
{
    if (!casualty->group)
        return;
    const struct setup_group *group = &world->setup->groups[casualty->group - 1];
    if (!world->rules->types[group->type].footprint && !world->players[group->seat].defeated)
        unit_muster(world, casualty->group - 1U, group->muster, world_draw(world, casualty->entity, PURPOSE_MUSTER));
}

static void fetch_fallen(const struct world *world, const struct casualty *casualties, uint32_t count)
{
    const uint32_t reads = READS_OF_A_VICTIM | 1U << POSE | 1U << SIGHT | 1U << ORDER | 1U << WAY | READS_EFFECTS;
    for (uint32_t i = 0; i < count; i++) {
        system_fetch_indexes(world, fyrd_entity_index(casualties[i].entity), reads);
        if (casualties[i].group)
            prefetch(&world->setup->groups[casualties[i].group - 1]);
    }
    for (uint32_t i = 0; i < count; i++)
        system_fetch_values(world, fyrd_entity_index(casualties[i].entity), reads);
}

void deaths_tick(struct world *world)
{
    fyrd_list *list = &world->work->casualties;
    const struct casualty *casualties = list->items;
    for (uint32_t i = 0; i < list->count; i++) {
        if (i % FETCHED_AT_ONCE == 0)
            fetch_fallen(world, casualties + i, min_u32(list->count - i, FETCHED_AT_ONCE));
        bury(world, &casualties[i]);
        holds_at_death(world, casualties[i].entity, casualties[i].killer);
        if (world->setup->reinforces)
            reinforce(world, &casualties[i]);
    }
    fyrd_list_clear(list);
}
