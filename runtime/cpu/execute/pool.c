// The threads that help with launches. One for each other core is usual; a job whose blocks wait for each
// other gets as many as it needs.
#include "runtime/cpu/execute/execute.h"

#include <signal.h>

enum {
    // A grid this small may be resident on a GPU all at once, so its blocks may wait for each other.
    SMALL_GRID = 256,
    BATCHES_PER_CORE = 32,
    MAX_BATCH = 1024,
};

static struct {
    pthread_mutex_t lock;
    pthread_cond_t work;
    Job *jobs;
    unsigned threads, promised;
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER, .work = PTHREAD_COND_INITIALIZER};

static bool has_blocks_left(const Job *job) {
    return job->next_block < job->block_count && job->failure == cudaSuccess;
}

static Job *job_needing_help(void) {
    Job *job = pool.jobs;
    while (job && !(job->helpers < job->wanted_helpers && has_blocks_left(job))) job = job->next;
    return job;
}

static void *help(void *unused) {
    pthread_mutex_lock(&pool.lock);
    for (;;) {
        Job *job = job_needing_help();
        if (!job) {
            pthread_cond_wait(&pool.work, &pool.lock);
            continue;
        }
        unsigned number = ++job->helpers;
        pthread_mutex_unlock(&pool.lock);
        minicc_worker_run(job, number);
        pthread_mutex_lock(&pool.lock);
        if (--job->helpers == 0) pthread_cond_broadcast(&job->changed);
    }
    return unused;
}

// The program's signals are for its own threads; ours take only the faults that they cause.
static bool start_thread(void) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
    sigset_t blocked, previous;
    pthread_t thread;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &previous);
    bool started = pthread_create(&thread, NULL, help, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    if (started) pthread_detach(thread);
    return started;
}

// Returns false if the promises can't be kept. The lock must be held.
static bool ask_for_help(Job *job, unsigned helpers, bool promise) {
    if (promise) {
        pool.promised += helpers - job->promised_helpers;
        job->promised_helpers = helpers;
    }
    while ((pool.threads < helpers || pool.threads < pool.promised) && start_thread()) pool.threads++;
    for (; job->wanted_helpers < helpers; job->wanted_helpers++) pthread_cond_signal(&pool.work);
    return !promise || pool.threads >= pool.promised;
}

void minicc_job_recruit(Job *job) {
    if (job->block_count > SMALL_GRID || !has_blocks_left(job)) return;
    pthread_mutex_lock(&pool.lock);
    if (job->wanted_helpers + 1 < job->block_count) ask_for_help(job, job->wanted_helpers + 1, true);
    pthread_mutex_unlock(&pool.lock);
}

bool minicc_job_fail(Job *job, cudaError_t error) {
    cudaError_t none = cudaSuccess;
    bool first = atomic_compare_exchange_strong(&job->failure, &none, error);
    pthread_mutex_lock(&pool.lock);
    pthread_cond_broadcast(&job->changed);
    pthread_mutex_unlock(&pool.lock);
    return first;
}

// Blocks that have finished aren't waited for. The lock must be held.
static void open_barrier_if_full(Job *job) {
    if (job->blocks_waiting + job->blocks_finished < job->block_count) return;
    job->blocks_waiting = 0;
    job->barriers_passed++;
    pthread_cond_broadcast(&job->changed);
}

void minicc_job_finish_block(Job *job) {
    pthread_mutex_lock(&pool.lock);
    job->blocks_finished++;
    open_barrier_if_full(job);
    pthread_mutex_unlock(&pool.lock);
}

void minicc_job_wait_for_grid(Job *job) {
    pthread_mutex_lock(&pool.lock);
    unsigned passed = job->barriers_passed;
    job->blocks_waiting++;
    open_barrier_if_full(job);
    while (job->barriers_passed == passed && job->failure == cudaSuccess)
        pthread_cond_wait(&job->changed, &pool.lock);
    pthread_mutex_unlock(&pool.lock);
}

static void publish(Job *job, unsigned helpers) {
    pthread_mutex_lock(&pool.lock);
    job->next = pool.jobs;
    pool.jobs = job;
    if (!ask_for_help(job, helpers, job->launch->cooperative)) job->failure = cudaErrorLaunchOutOfResources;
    pthread_mutex_unlock(&pool.lock);
}

static void withdraw(Job *job) {
    pthread_mutex_lock(&pool.lock);
    while (job->helpers) pthread_cond_wait(&job->changed, &pool.lock);
    Job **link = &pool.jobs;
    while (*link != job) link = &(*link)->next;
    *link = job->next;
    pool.promised -= job->promised_helpers;
    pthread_mutex_unlock(&pool.lock);
}

static size_t batch_size(const Launch *launch) {
    size_t blocks = volume(launch->grid), batch = blocks / minicc_cpu_cores() / BATCHES_PER_CORE;
    if (launch->cooperative || blocks <= SMALL_GRID || batch == 0) return 1;
    return batch < MAX_BATCH ? batch : MAX_BATCH;
}

cudaError_t minicc_cpu_run(const Launch *launch) {
    Job job = {.launch = launch,
               .block_count = volume(launch->grid),
               .batch = batch_size(launch),
               .changed = PTHREAD_COND_INITIALIZER};
    size_t workers =
        launch->cooperative || job.block_count < minicc_cpu_cores() ? job.block_count : minicc_cpu_cores();
    publish(&job, (unsigned)workers - 1);
    minicc_worker_run(&job, 0);
    withdraw(&job);
    pthread_cond_destroy(&job.changed);
    return job.failure;
}
