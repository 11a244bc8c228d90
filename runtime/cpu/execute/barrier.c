// The barriers of a block, and of the grid. __syncthreads is barrier 0, for all threads that are alive.
#include "runtime/cpu/execute/execute.h"

static void open_if_full(Block *block, Barrier *barrier) {
    if (barrier->arrived < (barrier->expected ? barrier->expected : block->alive_count)) return;
    for (unsigned i = 0; i < block->warp_count; i++) {
        block->warps[i].ready |= barrier->waiting[i];
        barrier->waiting[i] = 0;
    }
    barrier->last_votes = barrier->votes;
    barrier->arrived = barrier->votes = 0;
    // The last warp has just arrived, so giving way lets the threads go on in the order of their ranks.
    block->patience = 0;
}

void minicc_barrier_recheck(Block *block) {
    for (unsigned i = 0; i < BARRIER_COUNT; i++)
        if (block->barriers[i].arrived) open_if_full(block, &block->barriers[i]);
}

static inline const Barrier *arrive(unsigned id, unsigned expected, bool vote, bool wait) {
    Block *block = minicc_worker->block;
    Barrier *barrier = &block->barriers[id];
    if (wait) {
        unsigned warp = block->current / WARP_SIZE, bit = 1U << block->current % WARP_SIZE;
        block->warps[warp].ready &= ~bit;
        barrier->waiting[warp] |= bit;
    }
    barrier->expected = expected;
    barrier->arrived++;
    barrier->votes += vote;
    open_if_full(block, barrier);
    if (wait) minicc_block_reschedule(block);
    return barrier;
}

void __minicc_fiber_barrier(void) { arrive(0, 0, false, true); }

// The last results stand until the barrier opens again, which it can't before this thread has read them.
int __minicc_fiber_barrier_count(int predicate) { return (int)arrive(0, 0, predicate, true)->last_votes; }

int __minicc_fiber_barrier_or(int predicate) { return __minicc_fiber_barrier_count(predicate) != 0; }

int __minicc_fiber_barrier_and(int predicate) { return __minicc_fiber_barrier_count(!predicate) == 0; }

void minicc_check_barrier_number(unsigned id) {
    if (id >= BARRIER_COUNT) minicc_worker_fail(cudaErrorIllegalInstruction, "there is no barrier %u", id);
}

void __minicc_fiber_named_barrier(unsigned id, unsigned threads, int wait) {
    minicc_check_barrier_number(id);
    minicc_worker->block->uses_named_barriers = true;
    arrive(id, threads, false, wait);
}

static bool is_first_alive(void) {
    const Block *block = minicc_worker->block;
    unsigned warp = 0;
    while (!block->warps[warp].alive) warp++;
    return block->current == warp * WARP_SIZE + lowest_lane(block->warps[warp].alive);
}

void minicc_synchronize_grid(void (*block_barrier)(void), bool (*is_first)(void)) {
    Job *job = minicc_worker->job;
    if (!job->launch->cooperative)
        minicc_worker_fail(cudaErrorLaunchFailure,
                           "it synchronises the grid, which needs cudaLaunchCooperativeKernel");
    block_barrier();
    if (is_first()) minicc_job_wait_for_grid(job);
    if (job->failure != cudaSuccess) minicc_worker_abandon();
    block_barrier();
}

void __minicc_fiber_grid_sync(void) { minicc_synchronize_grid(__minicc_fiber_barrier, is_first_alive); }

void __minicc_fiber_cluster_arrive(void) {
    const Block *block = minicc_worker->block;
    minicc_cluster_arrive(block->current, block->alive_count);
}

// The warp needn't stay for its other turns, as what it waits for lies outside it.
static void give_way(void) {
    minicc_worker->block->patience = 0;
    __minicc_cpu_yield();
}

void __minicc_fiber_cluster_barrier(void) { minicc_cluster_wait(minicc_worker->block->current, give_way); }
