// The job system: a parallel for over a fixed set of threads, each with a scratch arena.
#ifndef FYRD_ENGINE_CORE_JOBS_H
#define FYRD_ENGINE_CORE_JOBS_H

#include <fyrd/memory.h>

enum { JOBS_MAX_THREADS = 64 };

struct jobs;

struct jobs_worker {
    uint32_t index;      // 0 is the thread that called jobs_run
    fyrd_arena *scratch; // does not grow, and is rewound after each task
};

// Which worker runs which task is a matter of timing, so no result may depend on it.
typedef void jobs_task(void *context, uint32_t task, const struct jobs_worker *worker);

struct jobs_def {
    fyrd_heap *heap;
    uint32_t threads;     // counting the caller; 0: one for each core that the process may use
    size_t scratch_bytes; // for each thread; 0: 4 MiB
};

// Returns NULL, with the reason in `error`, if there is no memory or the system refuses a thread.
struct jobs *jobs_create(const struct jobs_def *def, fyrd_error *error);
void jobs_destroy(struct jobs *jobs);

uint32_t jobs_thread_count(const struct jobs *jobs);
fyrd_usage jobs_scratch_usage(const struct jobs *jobs, uint32_t worker);

// Runs tasks 0 to count - 1, the caller taking part, and returns when all are done. Allocates nothing. One thread
// calls it at a time, and a task may not.
void jobs_run(struct jobs *jobs, uint32_t count, jobs_task *task, void *context);

// The same in halves. Between them the caller may do other work, but start nothing, while the other threads go on.
// With no other thread, or one task, the first half does it all.
void jobs_start(struct jobs *jobs, uint32_t count, jobs_task *task, void *context);
void jobs_finish(struct jobs *jobs);

#endif
