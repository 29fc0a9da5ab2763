// The job system.
#include "support/fixture.h"

#include <sched.h>
#include <stdatomic.h>

#include "engine/core/jobs.h"

enum { MOST_TASKS = 37 };

static void count_run(void *context, uint32_t task, const struct jobs_worker *worker)
{
    // The scratch arena holds only one of these, so this also shows that it is rewound between tasks.
    if (FYRD_PUSH(worker->scratch, char, 1000))
        ((uint32_t *)context)[task]++;
}

static void every_task_runs_once_with_fresh_scratch_and_no_allocation(void **state)
{
    struct fixture *fixture = *state;
    for (uint32_t threads = 1; threads <= 4; threads++) {
        struct jobs *jobs =
            jobs_create(&(struct jobs_def){.heap = fixture->heap, .threads = threads, .scratch_bytes = 1024}, NULL);
        assert_int_equal(jobs_thread_count(jobs), threads);
        uint64_t allocations = fyrd_heap_allocations(fixture->heap);
        for (uint32_t round = 0; round < 500; round++) {
            uint32_t runs[MOST_TASKS] = {0};
            uint32_t count = round % MOST_TASKS;
            jobs_run(jobs, count, count_run, runs);
            for (uint32_t task = 0; task < MOST_TASKS; task++)
                assert_int_equal(runs[task], task < count);
        }
        assert_int_equal(fyrd_heap_allocations(fixture->heap), allocations);
        assert_int_equal(jobs_scratch_usage(jobs, 0).high_water, 1000);
        jobs_destroy(jobs);
    }
}

static void count_down(void *context, uint32_t task, const struct jobs_worker *worker)
{
    (void)task, (void)worker;
    atomic_fetch_sub((atomic_uint *)context, 1);
}

static void started_tasks_go_on_without_the_caller(void **state)
{
    struct fixture *fixture = *state;
    for (uint32_t threads = 1; threads <= 3; threads++) {
        struct jobs *jobs = jobs_create(&(struct jobs_def){.heap = fixture->heap, .threads = threads}, NULL);
        atomic_uint left = MOST_TASKS;
        jobs_start(jobs, MOST_TASKS, count_down, &left);
        while (atomic_load(&left) > 0)
            sched_yield();
        jobs_finish(jobs);
        assert_int_equal(atomic_load(&left), 0);
        jobs_destroy(jobs);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_task_runs_once_with_fresh_scratch_and_no_allocation),
        FIXTURE_TEST(started_tasks_go_on_without_the_caller),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
