// The parallel loop, and gathering.
#include "game/sim/system.h"

#include <assert.h>

#include "engine/core/jobs.h"

// Rows are sorted by turn, so the work of a tick lies in a quarter of the parts.
enum { PARTS_PER_THREAD = 12, LEAST_UNITS_FOR_THREADS = 1000 };

struct run {
    struct world *world;
    system_part *run;
    uint32_t parts;
};

static void run_part(void *context, uint32_t task, const struct jobs_worker *worker)
{
    (void)worker;
    const struct run *run = context;
    run->run(run->world, (struct part){task, run->parts});
}

uint32_t system_threads(const struct world *world)
{
    return world->unit_count >= LEAST_UNITS_FOR_THREADS ? jobs_thread_count(world->work->jobs) : 1;
}

void system_run_parts(struct world *world, system_part *run, uint32_t parts)
{
    jobs_run(world->work->jobs, parts, run_part, &(struct run){world, run, parts});
}

void system_run(struct world *world, system_part *run)
{
    uint32_t threads = system_threads(world);
    system_run_parts(world, run, threads > 1 ? threads * PARTS_PER_THREAD : 1);
}

// The key holds the entity's index under its priority, so no two are equal.
enum { INDEX_BITS = 22 };

void gather(struct world *world, fyrd_entity entity, uint32_t what)
{
    uint32_t position = atomic_fetch_add_explicit(&world->work->gathered_count, 1, memory_order_relaxed);
    assert(position < world->entity_capacity && fyrd_entity_index(entity) < 1U << INDEX_BITS);
    uint64_t priority = world_draw(world, entity, PURPOSE_PRIORITY) >> 12;
    world->work->gathered[position] = (struct radix_item64){priority << INDEX_BITS | fyrd_entity_index(entity), what};
}

static uint32_t index_of(struct radix_item64 item)
{
    return (uint32_t)item.key & ((1U << INDEX_BITS) - 1);
}

_Static_assert(COMPONENT_COUNT <= 32, "a bit for each");

void gather_resolve(struct world *world, void (*resolve)(struct world *world, fyrd_entity entity, uint32_t what),
                    uint32_t reads)
{
    struct workspace *work = world->work;
    uint32_t count = atomic_exchange(&work->gathered_count, 0);
    const struct radix_item64 *items = radix_sort64(work->gathered, work->gathered_scratch, count);
    for (uint32_t i = 0; i < count; i++) {
        if (i + 2 * STAGE_LEAD < count)
            ecs_fetch_index(world->ecs, index_of(items[i + 2 * STAGE_LEAD]));
        for (uint32_t rest = i + STAGE_LEAD < count ? reads : 0; rest; rest &= rest - 1)
            ecs_fetch_value(world->ecs, index_of(items[i + STAGE_LEAD]), (fyrd_component)__builtin_ctz(rest));
        resolve(world, fyrd_ecs_entity_at(world->ecs, index_of(items[i])), items[i].payload);
    }
}
