// One thread's share of a job. It runs on a stack of the worker's own, so a kernel can be left from any depth
// with one switch, and doesn't depend on the size of the program's stack.
#include "runtime/cpu/execute/execute.h"

#include <sched.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WORKER_STACK_SIZE = 8 << 20,
    FIBER_STACK_MARGIN = 128 << 10,
    // Unoptimised frames here are larger than the GPU's, for which cudaLimitStackSize is chosen.
    STACK_LIMIT_FACTOR = 4,
    BUFFER_ALIGNMENT = 1024,
    POLLS_PER_CHECK = 1 << 14,
    SPIN_NANOSECONDS = 20 * 1000 * 1000,
};

_Thread_local Worker *minicc_worker;

static pthread_key_t worker_key;

static void destroy_worker(void *data) {
    Worker *worker = data;
    if (worker->signal_stack.base) sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    minicc_stack_destroy(&worker->signal_stack);
    minicc_stack_destroy(&worker->stack);
    minicc_block_destroy(worker->block);
    minicc_vector_block_destroy(worker->vector_block);
    free(worker->shared.data);
    free(worker->scratch.data);
    free(worker);
    minicc_worker = NULL;
}

static void create_key(void) { pthread_key_create(&worker_key, destroy_worker); }

static Worker *this_worker(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (minicc_worker) return minicc_worker;
    Worker *worker = calloc(1, sizeof *worker);
    if (!worker) return NULL;
    pthread_once(&once, create_key);
    pthread_setspecific(worker_key, worker);
    minicc_catch_faults(worker);
    return minicc_worker = worker;
}

static bool reserve(Buffer *buffer, size_t size) {
    if (buffer->size >= size) return true;
    free(buffer->data);
    buffer->data = aligned_alloc(BUFFER_ALIGNMENT, round_up(size, BUFFER_ALIGNMENT));
    buffer->size = buffer->data ? size : 0;
    return buffer->data;
}

static Entry choose_entry(const MiniccCpuKernel *kernel) {
    if (kernel->run_warps && (!kernel->run_thread || minicc_has_warp_vectors())) return ENTRY_WARPS;
    return kernel->run_block ? ENTRY_BLOCK : ENTRY_THREAD;
}

static bool prepare(Worker *worker, const Launch *launch) {
    const MiniccCpuKernel *kernel = launch->code;
    worker->entry = choose_entry(kernel);
    size_t locals = kernel->stack_size + STACK_LIMIT_FACTOR * minicc_cpu_limit(cudaLimitStackSize);
    if (worker->entry == ENTRY_WARPS) locals += kernel->warp_stack_size;
    if (worker->stack.size < WORKER_STACK_SIZE + locals) {
        minicc_stack_destroy(&worker->stack);
        worker->stack = minicc_stack_create(WORKER_STACK_SIZE + locals);
    }
    // All that a block could have, since a GPU too forgives a kernel that uses more than it asked for.
    if (!worker->stack.base || !reserve(&worker->shared, MAX_SHARED_SIZE)) return false;
    if (worker->entry == ENTRY_WARPS) return minicc_vector_block_prepare(worker, FIBER_STACK_MARGIN + locals);
    if (worker->entry == ENTRY_THREAD) return minicc_block_prepare(worker, FIBER_STACK_MARGIN + locals);
    return reserve(&worker->scratch,
                   kernel->scratch_per_block + volume(launch->block) * kernel->scratch_per_thread);
}

static void step_block_index(unsigned index[3], const unsigned size[3]) {
    if (++index[0] < size[0]) return;
    index[0] = 0;
    if (++index[1] < size[1]) return;
    index[1] = 0;
    index[2]++;
}

static inline void run_block(Worker *worker) {
    const Launch *launch = worker->job->launch;
    const MiniccCpuKernel *kernel = launch->code;
    worker->polls = 0;
    worker->has_arrivals = worker->has_errors = false;
    switch (worker->entry) {
    case ENTRY_WARPS: minicc_vector_block_run(worker); break;
    case ENTRY_THREAD: minicc_block_run(worker->block); break;
    case ENTRY_BLOCK: kernel->run_block(launch->parameters, worker->scratch.data); break;
    }
    if (launch->cooperative) minicc_job_finish_block(worker->job);
}

static void run_batch(Worker *worker, size_t first, size_t count) {
    dim3 grid = worker->job->launch->grid;
    unsigned *index = worker->state->block_index;
    index[0] = (unsigned)(first % grid.x);
    index[1] = (unsigned)(first / grid.x % grid.y);
    index[2] = (unsigned)(first / grid.x / grid.y);
    for (; count; count--, step_block_index(index, worker->state->grid_size)) run_block(worker);
}

_Noreturn void minicc_worker_abandon(void) {
    Context unwanted;
    minicc_context_switch(&unwanted, minicc_worker->home);
    __builtin_unreachable();
}

static void run_blocks(void) {
    Worker *worker = minicc_worker;
    Job *job = worker->job;
    while (minicc_job_goes_on(job)) {
        size_t first = atomic_fetch_add(&job->next_block, job->batch);
        if (first >= job->block_count) break;
        run_batch(worker, first,
                  job->block_count - first < job->batch ? job->block_count - first : job->batch);
    }
    minicc_worker_abandon();
}

static void run_clusters(void) {
    Worker *worker = minicc_worker;
    while (minicc_gang_claim(worker, worker->number)) {
        run_block(worker);
        minicc_gang_finish_block(worker);
    }
    minicc_worker_abandon();
}

static MiniccCpuState first_state(const Worker *worker) {
    const Launch *launch = worker->job->launch;
    const unsigned long long *offset = launch->range.offset;
    dim3 cluster = worker->job->cluster.x ? worker->job->cluster : (dim3){1, 1, 1};
    return (MiniccCpuState){
        .block_size = {launch->block.x, launch->block.y, launch->block.z},
        .grid_size = {launch->grid.x, launch->grid.y, launch->grid.z},
        .dynamic_shared = worker->shared.data,
        .dynamic_shared_size = (unsigned)launch->shared_size,
        .dimensions = launch->range.dimensions,
        .global_offset = {offset[0], offset[1], offset[2]},
        .worker = worker->number % minicc_cpu_multiprocessors(),
        .cooperative = launch->cooperative,
        .cluster_size = {cluster.x, cluster.y, cluster.z},
        .is_explicit_cluster = worker->job->cluster.x != 0,
    };
}

void minicc_worker_run(Job *job, unsigned number) {
    const Launch *launch = job->launch;
    Worker *worker = this_worker();
    if (!worker) {
        minicc_job_fail(job, cudaErrorLaunchOutOfResources);
        return;
    }
    worker->job = job;
    worker->number = number;
    worker->gang = NULL;
    if (prepare(worker, launch)) {
        worker->state = launch->find_cpu_state();
        *worker->state = first_state(worker);
        if (launch->whole_range) worker->state->whole_range = *launch->whole_range;
        // Kernels round to nearest and keep subnormals, whatever the host has chosen for itself.
        unsigned float_mode = minicc_exchange_float_mode(minicc_default_float_mode);
        minicc_context_switch(
            &worker->home, minicc_context_create(&worker->stack, 0, job->gangs ? run_clusters : run_blocks));
        minicc_exchange_float_mode(float_mode);
    } else {
        minicc_job_fail(job, cudaErrorLaunchOutOfResources);
    }
    worker->job = NULL;
}

_Noreturn void minicc_worker_fail(cudaError_t error, const char *format, ...) {
    const Worker *worker = minicc_worker;
    Job *job = worker->job;
    if (minicc_job_fail(job, error)) {
        const unsigned *block = worker->state->block_index;
        char problem[256];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(problem, sizeof problem, format, arguments);
        va_end(arguments);
        minicc_report("kernel '%s', block [%u,%u,%u]: %s", job->launch->kernel->name, block[0], block[1],
                      block[2], problem);
    }
    minicc_worker_abandon();
}

// A block that polls for long may be waiting for one that no worker has started, or one that has failed.
static void check_spin(Worker *worker) {
    unsigned long long now = __minicc_cpu_clock();
    if (worker->job->failure != cudaSuccess) minicc_worker_abandon();
    if (worker->polls == POLLS_PER_CHECK) worker->since = now;
    // The one that it waits for may need this core.
    sched_yield();
    if (now - worker->since < SPIN_NANOSECONDS) return;
    worker->since = now;
    minicc_job_recruit(worker->job);
}

void __minicc_cpu_yield(void) {
    Worker *worker = minicc_worker;
    if (++worker->polls % POLLS_PER_CHECK == 0) check_spin(worker);
    if (worker->entry == ENTRY_THREAD) minicc_block_yield(worker->block);
    if (worker->entry == ENTRY_WARPS) minicc_vector_block_yield(worker->vector_block);
}
