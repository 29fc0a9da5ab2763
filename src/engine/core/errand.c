// The errands' thread, on POSIX.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for SCHED_BATCH
#include "engine/core/errand.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <string.h>

#include "engine/core/error.h"

enum { STACK_BYTES = 1 << 20 };

struct errands {
    pthread_t thread;
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    void (*errand)(void *context); // NULL: there is none in hand
    void *context;
    bool stopping;
};

static void *run_errands(void *argument)
{
    struct errands *errands = argument;
    // Signals are the main thread's. A file that passes the size limit then fails to be written, and kills nothing.
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
#ifdef SCHED_BATCH
    // Otherwise it may take the frame loop's core on being woken.
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &(struct sched_param){0});
#endif
    pthread_mutex_lock(&errands->mutex);
    while (errands->errand || !errands->stopping) {
        if (!errands->errand) {
            pthread_cond_wait(&errands->changed, &errands->mutex);
            continue;
        }
        pthread_mutex_unlock(&errands->mutex);
        errands->errand(errands->context);
        pthread_mutex_lock(&errands->mutex);
        errands->errand = NULL;
        pthread_cond_broadcast(&errands->changed);
    }
    pthread_mutex_unlock(&errands->mutex);
    return NULL;
}

static void do_nothing(void *context)
{
    (void)context;
}

struct errands *errands_start(fyrd_arena *arena, fyrd_error *error)
{
    struct errands *errands = FYRD_PUSH(arena, struct errands, 1);
    if (!errands) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory for a thread");
        return NULL;
    }
    pthread_mutex_init(&errands->mutex, NULL);
    pthread_cond_init(&errands->changed, NULL);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int failure = pthread_create(&errands->thread, &attributes, run_errands, errands);
    pthread_attr_destroy(&attributes);
    if (failure) {
        error_write(error, FYRD_ERROR_SYSTEM, "cannot start a thread: %s", strerror(failure));
        return NULL;
    }
    // A thread's start may allocate, which must not fall inside a frame.
    errands_send(errands, do_nothing, NULL);
    errands_wait(errands);
    return errands;
}

void errands_stop(struct errands *errands)
{
    if (!errands)
        return;
    pthread_mutex_lock(&errands->mutex);
    errands->stopping = true;
    pthread_cond_broadcast(&errands->changed);
    pthread_mutex_unlock(&errands->mutex);
    pthread_join(errands->thread, NULL);
    pthread_cond_destroy(&errands->changed);
    pthread_mutex_destroy(&errands->mutex);
}

bool errands_are_busy(struct errands *errands)
{
    pthread_mutex_lock(&errands->mutex);
    bool busy = errands->errand != NULL;
    pthread_mutex_unlock(&errands->mutex);
    return busy;
}

void errands_wait(struct errands *errands)
{
    pthread_mutex_lock(&errands->mutex);
    while (errands->errand)
        pthread_cond_wait(&errands->changed, &errands->mutex);
    pthread_mutex_unlock(&errands->mutex);
}

void errands_send(struct errands *errands, void (*errand)(void *context), void *context)
{
    errands_wait(errands);
    pthread_mutex_lock(&errands->mutex);
    errands->errand = errand;
    errands->context = context;
    pthread_cond_broadcast(&errands->changed);
    pthread_mutex_unlock(&errands->mutex);
}
