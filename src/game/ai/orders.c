// A commander's orders, which it does not repeat to those who have them.
#include "game/ai/briefing.h"

enum { LEAST_REDIRECTION = 4 * FIXED_ONE };

void order_give(struct briefing *briefing, struct command command)
{
    command.tick = briefing->world->tick;
    command.seat = briefing->seat;
    command.selection = COMMANDER_SELECTION;
    if (briefing->chosen_count)
        journal_write_order(briefing->commands, &command, briefing->chosen, briefing->chosen_count);
    briefing->chosen_count = 0;
}

void order_to(struct briefing *briefing, enum command_kind kind, struct vec point)
{
    order_give(briefing, (struct command){.kind = (uint8_t)kind, .point = point});
}

void order_at(struct briefing *briefing, enum command_kind kind, fyrd_entity target)
{
    order_give(briefing, (struct command){.kind = (uint8_t)kind, .target = target});
}

static bool is_occupied(const struct troop *troop, enum command_kind kind)
{
    return kind == COMMAND_ATTACK_MOVE && troop->is_fighting;
}

void order_band(struct briefing *briefing, const struct band *band, enum command_kind kind, struct vec goal)
{
    enum plan_kind plan = kind == COMMAND_MOVE ? PLAN_MOVE : PLAN_ATTACK_MOVE;
    fixed slack = LEAST_REDIRECTION + span(band->position, goal) / 5;
    fixed there = crowd_radius(band->count);
    for (uint32_t i = 0; i < band->count; i++) {
        struct troop *troop = band->troops[i];
        troop->is_told = true;
        if (!is_occupied(troop, kind) && !troop_is_bound_for(troop, plan, goal, slack) &&
            (troop->plan != NO_PLAN || !vec_within(troop->position, goal, there)))
            order_choose(briefing, troop->entity);
    }
    // When most have to be told, all are, so that they march as one.
    if (2 * briefing->chosen_count > band->count) {
        briefing->chosen_count = 0;
        for (uint32_t i = 0; i < band->count; i++)
            if (!is_occupied(band->troops[i], kind))
                order_choose(briefing, band->troops[i]->entity);
    }
    order_to(briefing, kind, goal);
}
