// The threads that help with launches. Together with those that launch they keep each core busy, and no more;
// but a job whose blocks wait for each other gets as many as it needs. A job is offered to a helper with one
// atomic exchange, so launches share no lock.
#include "runtime/cpu/execute/execute.h"

#include <stdint.h>
#include <stdlib.h>

enum {
    // A grid this small may be resident on a GPU all at once, so its blocks may wait for each other.
    SMALL_GRID = 256,
    BATCHES_PER_CORE = 32,
    MAX_BATCH = 1024,
    // Each worker calls this many more, so that a large job soon has all cores and a short one wakes few.
    FAN_OUT = 2,
    IDLE_SPIN = 100 * MICROSECOND,
    FINISH_SPIN = 100 * MICROSECOND,
    CACHE_LINE = 64,
};

enum { IDLE, WORKING };

typedef struct Helper {
    _Alignas(CACHE_LINE) atomic_uintptr_t task; // IDLE, WORKING, or the job that it is offered
    Bell call;
    struct Helper *next;
} Helper;

static struct {
    Helper *_Atomic helpers; // never shrinks
    atomic_uint helper_count;
    _Alignas(CACHE_LINE) atomic_uint busy; // threads that run a job, or are offered one
    atomic_uint seats;                     // large grids that are running
    Bell helper_left, seat_freed;
} pool;

static _Thread_local bool is_helper;

static bool has_blocks_left(const Job *job) {
    return job->next_block < job->block_count && job->failure == cudaSuccess;
}

// Adds one unless that would pass the limit.
static bool take_one(atomic_uint *count, unsigned limit) {
    unsigned seen = *count;
    while (seen < limit)
        if (atomic_compare_exchange_weak(count, &seen, seen + 1)) return true;
    return false;
}

static void *help(void *data) {
    Helper *helper = data;
    is_helper = true;
    for (unsigned spin = IDLE_SPIN;;) {
        unsigned seen = bell_read(&helper->call);
        uintptr_t task = helper->task;
        if (task == IDLE || !atomic_compare_exchange_strong(&helper->task, &task, WORKING)) {
            minicc_bell_wait(&helper->call, seen, spin);
            spin = IDLE_SPIN;
            continue;
        }
        Job *job = (Job *)task;
        minicc_worker_run(job, ++job->helpers_numbered);
        if (job->needs_helpers || pool.busy > minicc_cpu_cores()) spin = 0;
        helper->task = IDLE;
        pool.busy--;
        job->helpers--;
        minicc_bell_ring(&pool.helper_left);
    }
    return NULL;
}

static bool offer_to_idle_helper(Job *job) {
    for (Helper *helper = pool.helpers; helper; helper = helper->next) {
        uintptr_t idle = IDLE;
        if (helper->task != IDLE || !atomic_compare_exchange_strong(&helper->task, &idle, (uintptr_t)job))
            continue;
        minicc_bell_ring(&helper->call);
        return true;
    }
    return false;
}

static bool offer_to_new_helper(Job *job, unsigned most_helpers) {
    if (!take_one(&pool.helper_count, most_helpers)) return false;
    Helper *helper = aligned_alloc(CACHE_LINE, sizeof *helper);
    if (helper) *helper = (Helper){.task = (uintptr_t)job, .next = pool.helpers};
    if (!helper || !minicc_start_thread(help, helper)) {
        free(helper);
        pool.helper_count--;
        return false;
    }
    while (!atomic_compare_exchange_weak(&pool.helpers, &helper->next, helper)) {
    }
    return true;
}

// A helper that the job can't finish without is hired even if no core is free.
static bool hire(Job *job, bool is_needed) {
    unsigned cores = is_needed ? UINT32_MAX : minicc_cpu_cores();
    size_t workers = job->block_count < cores ? job->block_count : cores;
    if (pool.busy >= cores || !take_one(&job->helpers, (unsigned)workers - 1)) return false;
    if (take_one(&pool.busy, cores)) {
        if (offer_to_idle_helper(job) || offer_to_new_helper(job, cores - 1)) return true;
        pool.busy--;
    }
    job->helpers--;
    return false;
}

bool minicc_job_goes_on(Job *job) {
    if (!has_blocks_left(job)) return false;
    if (job->launch->cooperative) return true;
    if (is_helper && !job->needs_helpers && pool.busy > minicc_cpu_cores()) return false;
    for (unsigned i = 0; i < FAN_OUT && job->next_block + job->batch < job->block_count; i++)
        if (!hire(job, false)) break;
    return true;
}

// No more large grids run at once than there are cores.
static void take_seat(Job *job) {
    unsigned seen = bell_read(&pool.seat_freed);
    for (; !take_one(&pool.seats, minicc_cpu_cores()); seen = bell_read(&pool.seat_freed))
        minicc_bell_wait(&pool.seat_freed, seen, 0);
    job->has_seat = true;
}

static void give_up_seat(Job *job) {
    if (!job->has_seat || !atomic_exchange(&job->has_seat, false)) return;
    pool.seats--;
    minicc_bell_ring(&pool.seat_freed);
}

// The block may be waiting for one of its own grid, for a grid that has no seat, or for one that has failed.
void minicc_job_recruit(Job *job) {
    if (minicc_cpu_has_failed()) minicc_job_fail(job, cudaErrorLaunchFailure);
    give_up_seat(job);
    if (job->block_count > SMALL_GRID || !has_blocks_left(job)) return;
    job->needs_helpers = true;
    for (unsigned i = 0; i < job->gang_size; i++) hire(job, true);
}

bool minicc_job_fail(Job *job, cudaError_t error) {
    cudaError_t none = cudaSuccess;
    bool first = atomic_compare_exchange_strong(&job->failure, &none, error);
    pthread_mutex_lock(&job->lock);
    pthread_cond_broadcast(&job->changed);
    pthread_mutex_unlock(&job->lock);
    return first;
}

// Blocks that have finished aren't waited for. The job's lock must be held.
static void open_barrier_if_full(Job *job) {
    if (job->blocks_waiting + job->blocks_finished < job->block_count) return;
    job->blocks_waiting = 0;
    job->barriers_passed++;
    job->epoch = 0;
    pthread_cond_broadcast(&job->changed);
}

void minicc_job_finish_block(Job *job) {
    pthread_mutex_lock(&job->lock);
    job->blocks_finished++;
    open_barrier_if_full(job);
    pthread_mutex_unlock(&job->lock);
}

void minicc_job_wait_for_grid(Job *job) {
    pthread_mutex_lock(&job->lock);
    unsigned passed = job->barriers_passed;
    job->blocks_waiting++;
    open_barrier_if_full(job);
    while (job->barriers_passed == passed && job->failure == cudaSuccess)
        pthread_cond_wait(&job->changed, &job->lock);
    pthread_mutex_unlock(&job->lock);
}

static void hire_at_least(Job *job, size_t workers) {
    job->needs_helpers = true;
    for (size_t i = 1; i < workers && has_blocks_left(job); i++)
        if (!hire(job, true) && job->helpers + 1 < workers && has_blocks_left(job))
            minicc_job_fail(job, cudaErrorLaunchOutOfResources);
}

static void withdraw_offers(Job *job) {
    for (Helper *helper = pool.helpers; helper; helper = helper->next) {
        uintptr_t offer = (uintptr_t)job;
        if (helper->task != offer || !atomic_compare_exchange_strong(&helper->task, &offer, IDLE)) continue;
        pool.busy--;
        job->helpers--;
    }
}

static void dismiss_helpers(Job *job) {
    while (job->helpers) {
        unsigned seen = bell_read(&pool.helper_left);
        withdraw_offers(job);
        if (job->helpers) minicc_bell_wait(&pool.helper_left, seen, job->needs_helpers ? 0 : FINISH_SPIN);
    }
}

static size_t batch_size(const Launch *launch) {
    size_t blocks = volume(launch->grid), batch = blocks / minicc_cpu_cores() / BATCHES_PER_CORE;
    if (launch->cooperative || blocks <= SMALL_GRID || batch == 0) return 1;
    return batch < MAX_BATCH ? batch : MAX_BATCH;
}

// How many the job can't start without: one for each block, or whole gangs for the cores.
static size_t workers_needed(const Job *job) {
    size_t for_cores = round_up(minicc_cpu_cores(), job->gang_size);
    if (job->launch->cooperative) return job->block_count;
    if (job->gang_size == 1) return 1;
    return for_cores < job->block_count ? for_cores : job->block_count;
}

cudaError_t minicc_cpu_run(const Launch *launch, Child **pending) {
    dim3 cluster = minicc_cpu_cluster_of(launch);
    Job job = {.launch = launch,
               .block_count = volume(launch->grid),
               .batch = batch_size(launch),
               .cluster = cluster,
               .gang_size = cluster.x ? (unsigned)volume(cluster) : 1,
               .lock = PTHREAD_MUTEX_INITIALIZER,
               .changed = PTHREAD_COND_INITIALIZER};
    size_t workers = workers_needed(&job);
    if (!minicc_gangs_create(&job,
                             (job.block_count > SMALL_GRID ? workers : job.block_count) / job.gang_size))
        return cudaErrorLaunchOutOfResources;
    if (job.block_count > SMALL_GRID) take_seat(&job);
    pool.busy++;
    if (workers > 1) hire_at_least(&job, workers);
    minicc_worker_run(&job, 0);
    pool.busy--;
    dismiss_helpers(&job);
    give_up_seat(&job);
    minicc_gangs_destroy(&job);
    pthread_cond_destroy(&job.changed);
    minicc_job_hand_over_children(&job, pending);
    return job.failure;
}
