// Runs the tests of war.
#include "field.h"

#include <stdio.h>

#include "game/sim/holds.h"

struct trial *field(void **state, const char *format, ...)
{
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    require(length < (int)sizeof text);
    return trial_start(state, (struct trial_def){.text = text});
}

void run_for(struct trial *trial, uint32_t seconds)
{
    trial_run_to(trial, trial->world->tick + ticks_from_seconds(fixed_from_int((int32_t)seconds)));
    require(holds_are_sound(trial->world));
}

enum refusal tell(struct trial *trial, const char *group, struct command command)
{
    const struct unit *unit = fyrd_ecs_read(trial->world->ecs, trial_unit(trial, group), UNIT);
    require(unit);
    command.seat = unit->seat;
    const struct player *player = &trial->world->players[command.seat];
    uint32_t before = player->refusals;
    trial_order(trial, group, command);
    trial_run_to(trial, trial->world->tick + 1);
    return player->refusals == before ? REFUSAL_NONE : player->refusal;
}

uint32_t tidings_of(const struct trial *trial, uint32_t seat, enum tiding_kind kind)
{
    const struct tidings *tidings = &trial->world->tidings;
    require(tidings->count <= TIDING_LOG_LENGTH);
    uint32_t count = 0;
    for (uint64_t i = 0; i < tidings->count; i++)
        count += tidings->log[i].kind == kind && tidings->log[i].seat == seat;
    return count;
}

uint32_t on_the_map(const struct trial *trial, const char *group)
{
    struct found found = trial_group(trial, group);
    uint32_t count = 0;
    for (uint32_t i = 0; i < found.count; i++)
        count += fyrd_ecs_enabled(trial->world->ecs, found.units[i]);
    return count;
}

int main(void)
{
    return run_siege_tests() + run_hold_tests() + run_victory_tests() + run_decision_tests() + run_counter_tests() +
               run_commander_tests() !=
           0;
}
