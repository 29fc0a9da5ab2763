// The job system. Threads claim tasks from one counter; an idle one spins briefly, then sleeps.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity
#include "engine/core/jobs.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "engine/core/error.h"
#include "engine/core/integer.h"

// The serial steps of a tick take up to a few hundred microseconds, and waking a sleeper after each takes about fifty.
enum { SPINS_BEFORE_SLEEP = 10000, DEFAULT_SCRATCH_BYTES = 4 << 20, STACK_BYTES = 1 << 20 };

struct thread {
    struct jobs *jobs;
    struct jobs_worker worker;
    pthread_t handle;
};

struct jobs { // NOLINT(clang-analyzer-optin.performance.Padding): the counters have a cache line to themselves
    fyrd_heap *heap;
    uint32_t thread_count;
    struct thread threads[JOBS_MAX_THREADS];
    pthread_mutex_t mutex;
    pthread_cond_t wake;
    atomic_uint started, sleepers;
    atomic_bool stopping;

    // These three are read only while holding a claim, and a run cannot end while one is held.
    jobs_task *task;
    void *context;
    uint32_t count;
    alignas(CACHE_LINE) atomic_uint unclaimed;
    atomic_uint unfinished;
};

static void relax(void)
{
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

static uint32_t usable_cores(void)
{
#ifdef __linux__
    cpu_set_t set;
    if (sched_getaffinity(0, sizeof set, &set) == 0)
        return (uint32_t)CPU_COUNT(&set);
#endif
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (uint32_t)cores : 1;
}

static void run_task(jobs_task *task, void *context, uint32_t index, const struct jobs_worker *worker)
{
    task(context, index, worker);
    fyrd_arena_reset(worker->scratch);
}

static void drain(struct jobs *jobs, const struct jobs_worker *worker)
{
    unsigned left = atomic_load(&jobs->unclaimed);
    while (left > 0) {
        if (!atomic_compare_exchange_weak(&jobs->unclaimed, &left, left - 1))
            continue;
        run_task(jobs->task, jobs->context, jobs->count - left, worker);
        atomic_fetch_sub(&jobs->unfinished, 1);
        left = atomic_load(&jobs->unclaimed);
    }
}

static bool is_wanted(struct jobs *jobs)
{
    return atomic_load(&jobs->unclaimed) > 0 || atomic_load(&jobs->stopping);
}

static void wait_until_wanted(struct jobs *jobs)
{
    for (int spin = 0; spin < SPINS_BEFORE_SLEEP; spin++) {
        if (is_wanted(jobs))
            return;
        relax();
    }
    pthread_mutex_lock(&jobs->mutex);
    atomic_fetch_add(&jobs->sleepers, 1);
    while (!is_wanted(jobs))
        pthread_cond_wait(&jobs->wake, &jobs->mutex);
    atomic_fetch_sub(&jobs->sleepers, 1);
    pthread_mutex_unlock(&jobs->mutex);
}

static void wake_sleepers(struct jobs *jobs)
{
    if (atomic_load(&jobs->sleepers) == 0)
        return;
    pthread_mutex_lock(&jobs->mutex);
    pthread_cond_broadcast(&jobs->wake);
    pthread_mutex_unlock(&jobs->mutex);
}

static void *thread_main(void *argument)
{
    struct thread *thread = argument;
    atomic_fetch_add(&thread->jobs->started, 1);
    while (!atomic_load(&thread->jobs->stopping)) {
        drain(thread->jobs, &thread->worker);
        wait_until_wanted(thread->jobs);
    }
    return NULL;
}

static bool add_thread(struct jobs *jobs, size_t scratch_bytes, fyrd_error *error)
{
    struct thread *thread = &jobs->threads[jobs->thread_count];
    fyrd_arena *scratch = fyrd_arena_create(&(fyrd_arena_def){.heap = jobs->heap, .capacity = scratch_bytes}, error);
    if (!scratch)
        return false;
    *thread = (struct thread){.jobs = jobs, .worker = {.index = jobs->thread_count, .scratch = scratch}};
    if (jobs->thread_count > 0) {
        pthread_attr_t attributes;
        pthread_attr_init(&attributes);
        pthread_attr_setstacksize(&attributes, STACK_BYTES);
        int failure = pthread_create(&thread->handle, &attributes, thread_main, thread);
        pthread_attr_destroy(&attributes);
        if (failure) {
            fyrd_arena_destroy(scratch);
            return error_set(error, FYRD_ERROR_SYSTEM, "cannot start thread %u: %s", jobs->thread_count + 1,
                             strerror(failure));
        }
    }
    jobs->thread_count++;
    return true;
}

struct jobs *jobs_create(const struct jobs_def *def, fyrd_error *error)
{
    struct jobs *jobs = fyrd_heap_allocate(def->heap, sizeof *jobs, alignof(struct jobs));
    if (!jobs) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory for the job system");
        return NULL;
    }
    *jobs = (struct jobs){.heap = def->heap};
    pthread_mutex_init(&jobs->mutex, NULL);
    pthread_cond_init(&jobs->wake, NULL);
    uint32_t wanted = def->threads ? def->threads : usable_cores();
    while (jobs->thread_count < wanted && jobs->thread_count < JOBS_MAX_THREADS) {
        if (!add_thread(jobs, def->scratch_bytes ? def->scratch_bytes : DEFAULT_SCRATCH_BYTES, error)) {
            jobs_destroy(jobs);
            return NULL;
        }
    }
    // A thread's start may allocate, which must not fall inside a frame.
    while (atomic_load(&jobs->started) + 1 < jobs->thread_count)
        sched_yield();
    return jobs;
}

void jobs_destroy(struct jobs *jobs)
{
    if (!jobs)
        return;
    atomic_store(&jobs->stopping, true);
    wake_sleepers(jobs);
    for (uint32_t i = 0; i < jobs->thread_count; i++) {
        if (i > 0)
            pthread_join(jobs->threads[i].handle, NULL);
        fyrd_arena_destroy(jobs->threads[i].worker.scratch);
    }
    pthread_cond_destroy(&jobs->wake);
    pthread_mutex_destroy(&jobs->mutex);
    fyrd_heap_release(jobs->heap, jobs, sizeof *jobs);
}

uint32_t jobs_thread_count(const struct jobs *jobs)
{
    return jobs->thread_count;
}

fyrd_usage jobs_scratch_usage(const struct jobs *jobs, uint32_t worker)
{
    return fyrd_arena_usage(jobs->threads[worker].worker.scratch);
}

void jobs_start(struct jobs *jobs, uint32_t count, jobs_task *task, void *context)
{
    const struct jobs_worker *caller = &jobs->threads[0].worker;
    if (count <= 1 || jobs->thread_count == 1) {
        for (uint32_t i = 0; i < count; i++)
            run_task(task, context, i, caller);
        return;
    }
    jobs->task = task;
    jobs->context = context;
    jobs->count = count;
    atomic_store(&jobs->unfinished, count);
    atomic_store(&jobs->unclaimed, count);
    wake_sleepers(jobs);
}

void jobs_finish(struct jobs *jobs)
{
    drain(jobs, &jobs->threads[0].worker);
    for (uint32_t spin = 0; atomic_load(&jobs->unfinished) > 0; spin++) {
        if (spin < SPINS_BEFORE_SLEEP)
            relax();
        else
            sched_yield();
    }
}

void jobs_run(struct jobs *jobs, uint32_t count, jobs_task *task, void *context)
{
    jobs_start(jobs, count, task, context);
    jobs_finish(jobs);
}
