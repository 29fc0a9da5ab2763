// Counts units, and how many of them are busy, for reports.
#include "game/sim/system.h"

enum { SAMPLE_PERIOD = 8, TICKS_A_SECOND = 1000000 / TICK_MICROSECONDS };

void census_tick(struct world *world)
{
    world->tally.unit_ticks += world->unit_count;
    if (world->unit_count > world->tally.peak_units)
        world->tally.peak_units = world->unit_count;
    if (world->tick % SAMPLE_PERIOD != 1)
        return;
    uint32_t long_ago = world->tick > TICKS_A_SECOND ? world->tick - TICKS_A_SECOND : 0;
    uint32_t active = 0;
    fyrd_view view = fyrd_view_of(world->ecs, POSE, MOTION);
    while (fyrd_view_next(&view)) {
        const struct pose *pose = fyrd_view_read(&view, 0);
        for (uint32_t i = 0; i < view.count; i++)
            active += pose[i].active_tick > long_ago;
    }
    world->tally.sampled_units += world->unit_count;
    world->tally.active_units += active;
}
