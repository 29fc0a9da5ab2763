// Runs the script of a match: objectives and events in their turn, and decisions when they are commanded.
#include "game/sim/story.h"

#include "game/sim/system.h"

// Objectives and events are looked at about four times a second, from the first tick on.
enum { STORY_PERIOD = 16 };

void story_begin(struct world *world)
{
    world->story->world = world;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        if (world->players[seat].control != CONTROL_EMPTY)
            fyrd_script_created(world->story->script, SCOPE_PLAYER, story_player(seat));
}

static uint32_t is_building(const struct world *world, const struct unit *unit)
{
    return world_type_of(world, unit)->footprint != 0;
}

void story_report_player(struct world *world, enum fact fact, uint32_t seat)
{
    fyrd_script_changed(world->story->script, fact, story_player(seat));
}

void story_report_health(struct world *world, fyrd_entity entity, const struct unit *unit)
{
    fyrd_script_changed(world->story->script, FACT_UNIT_HEALTH + is_building(world, unit), entity);
}

void story_report_owner(struct world *world, fyrd_entity entity, const struct unit *unit)
{
    fyrd_script_changed(world->story->script, FACT_UNIT_OWNER + is_building(world, unit), entity);
    fyrd_script_changed(world->story->script, FACT_ROOM, 0);
    story_report_player(world, FACT_FORCES, unit->seat);
}

void story_report_birth(struct world *world, fyrd_entity entity, const struct unit *unit)
{
    fyrd_script_created(world->story->script, SCOPE_UNIT + is_building(world, unit), entity);
}

void story_report_death(struct world *world, fyrd_entity entity, const struct unit *unit)
{
    fyrd_script_destroyed(world->story->script, SCOPE_UNIT + is_building(world, unit), entity);
}

// Whatever comes after an effect, be it another or a system, finds the grid true to the world.
static void settle(struct world *world)
{
    if (world->story->has_moved_units)
        grid_settle(world);
    world->story->has_moved_units = false;
}

static bool holds(struct world *world, fyrd_trigger trigger, uint32_t seat)
{
    return fyrd_script_test(world->story->script, trigger, story_player(seat), 0);
}

static void apply(struct world *world, fyrd_effect effect, uint32_t seat)
{
    fyrd_script_apply(world->story->script, effect, story_player(seat), 0);
    settle(world);
}

static void move_on(struct world *world, struct objective *objective, enum objective_state state, fyrd_effect effect)
{
    objective->state = (uint8_t)state;
    fyrd_script_changed(world->story->script, FACT_OBJECTIVES, 0);
    apply(world, effect, objective->seat);
}

static void review_objective(struct world *world, struct objective *objective)
{
    if (objective->state == OBJECTIVE_HIDDEN && holds(world, objective->visible, objective->seat))
        move_on(world, objective, OBJECTIVE_ACTIVE, (fyrd_effect){0});
    if (objective->state != OBJECTIVE_ACTIVE)
        return;
    if (holds(world, objective->fail_trigger, objective->seat))
        move_on(world, objective, OBJECTIVE_FAILED, objective->fail_effect);
    else if (holds(world, objective->trigger, objective->seat))
        move_on(world, objective, OBJECTIVE_COMPLETED, objective->effect);
}

static void review_event(struct world *world, struct event *event)
{
    if (world->tick < event->due || (event->trigger.id && !holds(world, event->trigger, event->seat)))
        return;
    event->due = event->period ? world->tick + event->period : UINT32_MAX;
    apply(world, event->effect, event->seat);
}

void story_tick(struct world *world)
{
    struct story *story = world->story;
    if (world->tick % STORY_PERIOD != 1)
        return;
    for (uint32_t i = 0; i < story->event_count && !world->decided; i++)
        review_event(world, &story->events[i]);
    for (uint32_t i = 0; i < story->objective_count && !world->decided; i++)
        review_objective(world, &story->objectives[i]);
}

enum refusal story_decide(struct world *world, const struct command *command)
{
    struct story *story = world->story;
    if (command->option >= fyrd_script_decision_count(story->script))
        return REFUSAL_MALFORMED;
    if (!fyrd_decision_take(story->script, (fyrd_decision){command->option + 1U},
                            (fyrd_decision_pair){story_player(command->seat), command->target}))
        return REFUSAL_UNAVAILABLE;
    story->decisions_taken[command->seat]++;
    settle(world);
    return REFUSAL_NONE;
}

static uint64_t stir(uint64_t hash, uint32_t high, uint32_t low)
{
    return random_mix(hash ^ ((uint64_t)high << 32 | low)) + 1;
}

// The words of a message are left out, so that a translation plays the same match.
uint64_t story_hash(const struct story *story)
{
    uint64_t hash = stir(fyrd_script_hash(story->script), story->message_count, story->draws);
    hash = stir(hash, story->awaited, story->turned_away);
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        hash = stir(hash, seat, story->decisions_taken[seat]);
    for (uint32_t i = 0; i < story->objective_count; i++)
        hash = stir(hash, i, story->objectives[i].state);
    for (uint32_t i = 0; i < story->event_count; i++)
        hash = stir(hash, i, story->events[i].due);
    for (uint32_t i = 0; i < story->world->setup->group_count; i++)
        hash = story->has_come[i] ? stir(hash, i, 1) : hash;
    return hash;
}
