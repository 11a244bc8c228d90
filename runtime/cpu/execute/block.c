// The scheduler of a block's fibers. The lanes of a warp take turns in order until none can go on, and then
// the next warp does. A thread takes a stack when it starts, so one stack serves all threads that never wait.
#include "runtime/cpu/execute/execute.h"

#include <stdlib.h>
#include <string.h>

enum { NOBODY = MAX_BLOCK_THREADS, PATIENCE = 1024 };

static void drop_stacks(Block *block) {
    while (block->stack_count) minicc_stack_destroy(&block->stacks[--block->stack_count]);
}

void minicc_block_destroy(Block *block) {
    if (block) drop_stacks(block);
    free(block);
}

// Sets up what all blocks of the job share, and clears whatever an abandoned job left behind.
bool minicc_block_prepare(Worker *worker, size_t stack_size) {
    if (!worker->block) worker->block = calloc(1, sizeof *worker->block);
    Block *block = worker->block;
    if (!block) return false;
    if (block->stack_size < stack_size) {
        drop_stacks(block);
        block->stack_size = 2 * stack_size;
    }
    block->spare_count = block->stack_count;
    for (unsigned i = 0; i < block->stack_count; i++)
        block->spare_stacks[i] = &block->stacks[block->stack_count - 1 - i];
    if (block->alive_count) memset(block->barriers, 0, sizeof block->barriers);

    dim3 size = worker->job->launch->block;
    block->thread_count = 0;
    for (unsigned z = 0; z < size.z; z++)
        for (unsigned y = 0; y < size.y; y++)
            for (unsigned x = 0; x < size.x; x++)
                block->threads[block->thread_count++] = (Thread){.index = {x, y, z}};
    block->warp_count = (block->thread_count + WARP_SIZE - 1) / WARP_SIZE;
    return true;
}

static unsigned first_ready(Block *block, unsigned number) {
    const Warp *warp = &block->warps[number];
    if (!warp->ready && warp->converging) minicc_warp_converge(block, number);
    return warp->ready ? number * WARP_SIZE + lowest_lane(warp->ready) : NOBODY;
}

// For when the running warp has been through its lanes once.
static unsigned choose_after_round(Block *block, unsigned number) {
    unsigned next = block->patience ? first_ready(block, number) : NOBODY;
    if (next != NOBODY) return next;
    // Lanes that spin may be waiting for those that hope to converge with them.
    if (block->warps[number].converging && block->warps[number].ready) minicc_warp_converge(block, number);
    block->patience = PATIENCE;
    for (unsigned tried = 0; tried < block->warp_count && next == NOBODY; tried++) {
        number = number + 1 < block->warp_count ? number + 1 : 0;
        next = first_ready(block, number);
    }
    return next;
}

static inline unsigned choose_next(Block *block) {
    unsigned number = block->current / WARP_SIZE;
    unsigned later = block->warps[number].ready & (~1U << block->current % WARP_SIZE);
    return later ? number * WARP_SIZE + lowest_lane(later) : choose_after_round(block, number);
}

static _Noreturn void report_deadlock(const Block *block) {
    unsigned in_warp_calls = 0;
    for (unsigned i = 0; i < block->warp_count; i++)
        in_warp_calls += (unsigned)__builtin_popcount(block->warps[i].exchanging);
    minicc_worker_fail(cudaErrorLaunchFailure,
                       "deadlock: %u threads wait at a barrier, and %u for lanes of their warp",
                       block->alive_count - in_warp_calls, in_warp_calls);
}

static inline Thread *make_current(Block *block, unsigned rank) {
    if (rank == NOBODY) report_deadlock(block);
    Thread *thread = &block->threads[rank];
    block->current = rank;
    memcpy(minicc_worker->state->thread_index, thread->index, sizeof thread->index);
    return thread;
}

static void retire_current(Block *block) {
    unsigned number = block->current / WARP_SIZE, bit = 1U << block->current % WARP_SIZE;
    Warp *warp = &block->warps[number];
    warp->alive &= ~bit;
    warp->ready &= ~bit;
    block->alive_count--;
    minicc_worker->polls = 0;
    if (minicc_worker->has_arrivals) minicc_cluster_leave(block->current);
    block->threads[block->current].context = NULL;
    if (warp->exchanging) minicc_warp_recheck(block, number);
    if (block->barriers[0].arrived || block->uses_named_barriers) minicc_barrier_recheck(block);
}

// Runs the current thread, and then on the same stack each next one that hasn't started yet.
static void fiber_main(void) {
    Block *block = minicc_worker->block;
    const Launch *launch = minicc_worker->job->launch;
    void (*run_thread)(const void *) = ((const MiniccCpuKernel *)launch->code)->run_thread;
    Stack *stack = block->newest_stack;
    Context next = NULL, unwanted;
    while (!next) {
        block->threads[block->current].stack_top = __builtin_frame_address(0);
        run_thread(launch->parameters);
        retire_current(block);
        next = block->alive_count ? make_current(block, choose_next(block))->context : block->worker_context;
    }
    block->spare_stacks[block->spare_count++] = stack;
    minicc_context_switch(&unwanted, next);
}

static Stack *take_stack(Block *block) {
    if (block->spare_count) return block->spare_stacks[--block->spare_count];
    Stack *stack = &block->stacks[block->stack_count];
    *stack = minicc_stack_create(block->stack_size);
    if (!stack->base) minicc_worker_fail(cudaErrorLaunchOutOfResources, "no memory for its threads' stacks");
    block->stack_count++;
    return stack;
}

static Context start_fiber(Block *block) {
    Stack *stack = block->newest_stack = take_stack(block);
    return minicc_context_create(stack, (unsigned)(stack - block->stacks), fiber_main);
}

void minicc_block_reschedule(Block *block) {
    Thread *self = &block->threads[block->current], *next = make_current(block, choose_next(block));
    if (next != self)
        minicc_context_switch(&self->context, next->context ? next->context : start_fiber(block));
}

void minicc_block_yield(Block *block) {
    if (block->patience) block->patience--;
    block->warps[block->current / WARP_SIZE].has_polled = true;
    minicc_block_reschedule(block);
}

void minicc_block_run(Block *block) {
    for (unsigned i = 0; i < block->warp_count; i++) {
        unsigned left = block->thread_count - i * WARP_SIZE,
                 lanes = left < WARP_SIZE ? (1U << left) - 1 : ~0U;
        block->warps[i] = (Warp){.alive = lanes, .ready = lanes};
    }
    // Arrivals that nobody waited for end with their block.
    for (unsigned i = 0; i < BARRIER_COUNT; i++) block->barriers[i].arrived = block->barriers[i].votes = 0;
    block->uses_named_barriers = false;
    block->alive_count = block->thread_count;
    block->patience = PATIENCE;
    make_current(block, 0);
    minicc_context_switch(&block->worker_context, start_fiber(block));
}
