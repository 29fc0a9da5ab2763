// The parallel loop, and gathering.
#include "game/sim/system.h"

#include <assert.h>

#include "engine/core/jobs.h"
#include "game/sim/numbers.h"

// Rows are sorted by turn, so the work of a tick lies in a quarter of the parts.
enum { PARTS_A_THREAD = 12, LEAST_UNITS_FOR_THREADS = 1000 };

static void run_part(void *context, uint32_t task, const struct jobs_worker *worker)
{
    (void)worker;
    struct world *world = context;
    world->work->running(world, (struct part){task, world->work->running_parts});
}

uint32_t system_threads(const struct world *world)
{
    return world->unit_count >= LEAST_UNITS_FOR_THREADS ? jobs_thread_count(world->work->jobs) : 1;
}

uint32_t system_parts(const struct world *world)
{
    uint32_t threads = system_threads(world);
    return threads > 1 ? threads * PARTS_A_THREAD : 1;
}

void system_start(struct world *world, system_part *run, uint32_t parts)
{
    world->work->running = run;
    world->work->running_parts = parts;
    jobs_start(world->work->jobs, parts, run_part, world);
}

void system_finish(struct world *world)
{
    jobs_finish(world->work->jobs);
}

void system_run_parts(struct world *world, system_part *run, uint32_t parts)
{
    system_start(world, run, parts);
    system_finish(world);
}

void system_run(struct world *world, system_part *run)
{
    system_run_parts(world, run, system_parts(world));
}

// The key holds the entity's index under its priority, so no two are equal.
enum { INDEX_BITS = 22 };

void gather(struct world *world, fyrd_entity entity, uint32_t what)
{
    uint32_t position = shared_count_add(&world->work->gathered_count, 1);
    assert(position < world->entity_capacity && fyrd_entity_index(entity) < 1U << INDEX_BITS);
    uint64_t priority = world_draw(world, entity, PURPOSE_PRIORITY) >> 12;
    world->work->gathered[position] = (struct radix_item64){priority << INDEX_BITS | fyrd_entity_index(entity), what};
}

static uint32_t index_of(struct radix_item64 item)
{
    return (uint32_t)item.key & ((1U << INDEX_BITS) - 1);
}

_Static_assert(COMPONENT_COUNT + 2 < 32, "a bit for each");

inline void system_fetch_indexes(const struct world *world, uint32_t index, uint32_t reads)
{
    if (reads)
        ecs_fetch_index(world->ecs, index);
    if (reads & READS_NUMBERS)
        stats_fetch_row(world->numbers, numbers_owner(world->rules, index));
    if (reads & READS_EFFECTS)
        stats_fetch_owner(world->numbers, numbers_owner(world->rules, index));
}

inline void system_fetch_values(const struct world *world, uint32_t index, uint32_t reads)
{
    for (uint32_t rest = reads % READS_NUMBERS; rest; rest &= rest - 1)
        ecs_fetch_value(world->ecs, index, (fyrd_component)__builtin_ctz(rest));
    if (reads & READS_NUMBERS)
        prefetch(fyrd_stats_row(world->numbers, numbers_owner(world->rules, index)));
    if (reads & READS_EFFECTS)
        stats_fetch_held(world->numbers, numbers_owner(world->rules, index));
}

void gather_resolve_pairs(struct world *world, gather_resolver *resolve, uint32_t reads, uint32_t other_reads)
{
    struct workspace *work = world->work;
    uint32_t count = shared_count_clear(&work->gathered_count);
    const struct radix_item64 *items = radix_sort64(work->gathered, work->gathered_scratch, count);
    for (uint32_t i = 0; i < count + 2 * STAGE_LEAD; i++) {
        uint32_t soon = i - STAGE_LEAD, now = i - 2 * STAGE_LEAD;
        if (i < count) {
            system_fetch_indexes(world, index_of(items[i]), reads);
            system_fetch_indexes(world, items[i].payload, other_reads);
        }
        if (soon < count) {
            system_fetch_values(world, index_of(items[soon]), reads);
            system_fetch_values(world, items[soon].payload, other_reads);
        }
        if (now < count)
            resolve(world, fyrd_ecs_entity_at(world->ecs, index_of(items[now])), items[now].payload);
    }
}

void gather_resolve(struct world *world, gather_resolver *resolve, uint32_t reads)
{
    gather_resolve_pairs(world, resolve, reads, 0);
}
