// A block whose warps run as vectors. If they may wait for each other, each is a fiber, and they take turns
// in order.
#include "runtime/cpu/execute/execute.h"
#include "runtime/include/minicc/cpu_warp.h"

#include <stdlib.h>
#include <string.h>

typedef struct WarpBarrier {
    unsigned expected; // warps; 0 for all that are alive
    unsigned arrived, openings;
    unsigned votes, last_votes;
} WarpBarrier;

struct VectorBlock {
    _Alignas(64) unsigned indexes[3][MAX_BLOCK_THREADS];
    dim3 size;
    unsigned current;
    unsigned alive, alive_count; // a bit for each warp
    unsigned vain_turns;         // since any warp got further
    unsigned barrier_count;      // of those that the block has used
    WarpBarrier barriers[BARRIER_COUNT];
    Context worker_context, contexts[MAX_WARPS];
    Stack stacks[MAX_WARPS];
};

void minicc_vector_block_destroy(VectorBlock *block) {
    for (unsigned i = 0; block && i < MAX_WARPS; i++) minicc_stack_destroy(&block->stacks[i]);
    free(block);
}

bool minicc_vector_block_holds(const VectorBlock *block, const void *pointer) {
    for (unsigned i = 0; block && i < MAX_WARPS; i++)
        if (minicc_stack_holds(&block->stacks[i], pointer)) return true;
    return false;
}

static void number_threads(VectorBlock *block, dim3 size) {
    block->size = size;
    for (unsigned rank = 0; rank < round_up(volume(size), WARP_SIZE); rank++) {
        block->indexes[0][rank] = rank % size.x;
        block->indexes[1][rank] = rank / size.x % size.y;
        block->indexes[2][rank] = rank / size.x / size.y;
    }
}

static const MiniccCpuKernel *kernel_of(const Worker *worker) { return worker->job->launch->code; }

bool minicc_vector_block_prepare(Worker *worker, size_t stack_size) {
    if (!worker->vector_block) {
        worker->vector_block = aligned_alloc(_Alignof(VectorBlock), sizeof(VectorBlock));
        if (!worker->vector_block) return false;
        memset(worker->vector_block, 0, sizeof(VectorBlock));
    }
    VectorBlock *block = worker->vector_block;
    dim3 size = worker->job->launch->block;
    if (memcmp(&size, &block->size, sizeof size) != 0) number_threads(block, size);
    if (!(kernel_of(worker)->flags & MINICC_CPU_WARPS_WAIT)) return true;
    for (size_t i = 0; i * WARP_SIZE < volume(size); i++) {
        if (block->stacks[i].size > 2 * stack_size) continue;
        minicc_stack_destroy(&block->stacks[i]);
        block->stacks[i] = minicc_stack_create(2 * stack_size);
        if (!block->stacks[i].base) return false;
    }
    return true;
}

static inline unsigned next_alive(const VectorBlock *block) {
    unsigned later = block->alive & ~1U << block->current;
    return (unsigned)__builtin_ctz(later ? later : block->alive);
}

static inline void pass_on(VectorBlock *block) {
    unsigned own = block->current;
    block->current = next_alive(block);
    if (block->current != own) minicc_context_switch(&block->contexts[own], block->contexts[block->current]);
}

static inline void open_if_full(const VectorBlock *block, WarpBarrier *barrier) {
    if (barrier->arrived < (barrier->expected ? barrier->expected : block->alive_count)) return;
    barrier->last_votes = barrier->votes;
    barrier->arrived = barrier->votes = 0;
    barrier->openings++;
}

static void run_warp(void) {
    const Worker *worker = minicc_worker;
    VectorBlock *block = worker->vector_block;
    size_t first = (size_t)block->current * WARP_SIZE, left = volume(block->size) - first;
    kernel_of(worker)->run_warps(worker->job->launch->parameters, block->indexes[0], first,
                                 first + (left < WARP_SIZE ? left : WARP_SIZE));
    Context unwanted;
    if (worker->has_arrivals) minicc_cluster_leave(block->current);
    block->alive &= ~(1U << block->current);
    block->vain_turns = 0;
    if (!--block->alive_count) minicc_context_switch(&unwanted, block->worker_context);
    for (unsigned i = 0; i < block->barrier_count; i++)
        if (block->barriers[i].arrived) open_if_full(block, &block->barriers[i]);
    block->current = next_alive(block);
    minicc_context_switch(&unwanted, block->contexts[block->current]);
}

void minicc_vector_block_run(Worker *worker) {
    VectorBlock *block = worker->vector_block;
    const MiniccCpuKernel *kernel = kernel_of(worker);
    if (!(kernel->flags & MINICC_CPU_WARPS_WAIT)) {
        kernel->run_warps(worker->job->launch->parameters, block->indexes[0], 0, volume(block->size));
        return;
    }
    block->alive_count = (unsigned)round_up(volume(block->size), WARP_SIZE) / WARP_SIZE;
    block->alive = ~0U >> (MAX_WARPS - block->alive_count);
    for (unsigned i = 0; i < block->alive_count; i++)
        block->contexts[i] = minicc_context_create(&block->stacks[i], i, run_warp);
    // Arrivals that nobody waited for end with their block.
    for (unsigned i = 0; i < block->barrier_count; i++) block->barriers[i] = (WarpBarrier){0};
    block->barrier_count = 1;
    block->current = block->vain_turns = 0;
    minicc_context_switch(&block->worker_context, block->contexts[0]);
}

void minicc_vector_block_yield(VectorBlock *block) {
    block->vain_turns = 0;
    pass_on(block);
}

// The sum stands until the barrier opens again, which it can't before this warp has read it.
static inline unsigned arrive(VectorBlock *block, WarpBarrier *barrier, unsigned expected, unsigned votes,
                              bool waits) {
    unsigned openings = barrier->openings;
    barrier->expected = expected;
    barrier->arrived++;
    barrier->votes += votes;
    block->vain_turns = 0;
    open_if_full(block, barrier);
    if (!waits) return 0;
    for (pass_on(block); barrier->openings == openings; pass_on(block))
        if (++block->vain_turns > MAX_WARPS)
            minicc_worker_fail(cudaErrorLaunchFailure, "deadlock: %u warps wait at a barrier",
                               block->alive_count);
    return barrier->last_votes;
}

void __minicc_warp_barrier(void) {
    VectorBlock *block = minicc_worker->vector_block;
    arrive(block, block->barriers, 0, 0, true);
}

unsigned __minicc_warp_barrier_sum(unsigned votes) {
    VectorBlock *block = minicc_worker->vector_block;
    return arrive(block, block->barriers, 0, votes, true);
}

void __minicc_warp_named_barrier(unsigned id, unsigned threads, int wait) {
    VectorBlock *block = minicc_worker->vector_block;
    minicc_check_barrier_number(id);
    if (id >= block->barrier_count) block->barrier_count = id + 1;
    arrive(block, &block->barriers[id], (unsigned)round_up(threads, WARP_SIZE) / WARP_SIZE, 0, wait);
}

static bool is_first_warp(void) {
    const VectorBlock *block = minicc_worker->vector_block;
    return block->current == (unsigned)__builtin_ctz(block->alive);
}

void __minicc_warp_grid_sync(void) { minicc_synchronize_grid(__minicc_warp_barrier, is_first_warp); }

void __minicc_warp_cluster_arrive(void) {
    const VectorBlock *block = minicc_worker->vector_block;
    minicc_cluster_arrive(block->current, block->alive_count);
}

void __minicc_warp_cluster_barrier(void) {
    minicc_cluster_wait(minicc_worker->vector_block->current, __minicc_cpu_yield);
}
