// How a launch runs: it is a job, whose blocks the thread that runs its stream and threads of the pool claim
// in order.
#ifndef MINICC_RUNTIME_CPU_EXECUTE_EXECUTE_H
#define MINICC_RUNTIME_CPU_EXECUTE_EXECUTE_H

#include "runtime/cpu/cpu.h"
#include "runtime/cpu/execute/block.h"

#include <pthread.h>
#include <stdatomic.h>

// cudaStreamTailLaunch and cudaStreamFireAndForget
enum { TAIL_STREAM = 3, FIRE_AND_FORGET_STREAM };

typedef struct Gang Gang;

typedef struct Job {
    const Launch *launch;
    size_t block_count;
    size_t batch; // blocks claimed at a time
    atomic_size_t next_block;
    _Atomic cudaError_t failure;

    atomic_uint helpers; // that run it, or are offered it
    atomic_uint helpers_numbered;
    atomic_bool needs_helpers; // as its blocks wait for each other
    atomic_bool has_seat;
    atomic_bool has_spinners; // so lanes that poll soon give way

    // With clusters of several blocks, the workers form gangs of that size.
    dim3 cluster;
    unsigned gang_size, gang_limit;
    Gang *gangs;

    Child *_Atomic children, *_Atomic tails; // each with the latest first

    // For -fsanitize=kernel.
    atomic_uint epoch;         // 0 at first and after each barrier of the grid, until a check numbers it
    atomic_bool orders_itself; // with a fence or the like

    // The grid's barrier.
    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t blocks_finished, blocks_waiting;
    unsigned barriers_passed;
} Job;

// Which of its entries runs a kernel.
typedef enum Entry { ENTRY_WARPS, ENTRY_THREAD, ENTRY_BLOCK } Entry;

typedef struct VectorBlock VectorBlock;

typedef struct Buffer {
    void *data;
    size_t size;
} Buffer;

// A block's part in its cluster's barrier. Its members are its threads, or else its warps.
typedef struct Arrivals {
    unsigned phase; // how often all of them have arrived
    unsigned alive, arrived, waiting;
    unsigned awaited[MAX_BLOCK_THREADS]; // the phase at which each last arrived, and one more
} Arrivals;

// What a thread needs to run blocks, kept from job to job.
typedef struct Worker {
    Job *job;              // null outside a kernel
    unsigned number;       // among those of the job
    MiniccCpuState *state; // what the job's kernel knows as __minicc_cpu
    Context home;          // where the thread was when it took the job
    Stack stack, signal_stack;
    Buffer shared, scratch;
    Buffer thread_locals; // around the state, once they have been looked for
    Entry entry;
    Block *block;              // for ENTRY_THREAD
    VectorBlock *vector_block; // for ENTRY_WARPS
    unsigned polls;            // calls of __minicc_cpu_yield since a thread returned
    unsigned long long since;  // when the block was first seen to spin
    Gang *gang;                // or null
    unsigned rank;             // in that
    bool has_arrivals;         // in this block
    Arrivals arrivals;
    bool has_errors;                       // in this block
    cudaError_t errors[MAX_BLOCK_THREADS]; // the last of each thread
} Worker;

extern _Thread_local Worker *minicc_worker;

// pool.c
// Returns true for the job's first failure, which is the one to report.
bool minicc_job_fail(Job *job, cudaError_t error);
// A worker asks before it claims each batch. This is also where others are called in.
bool minicc_job_goes_on(Job *job);
// For a block that has been polling for long.
void minicc_job_recruit(Job *job);
void minicc_job_finish_block(Job *job);
void minicc_job_wait_for_grid(Job *job);

// worker.c
void minicc_worker_run(Job *job, unsigned number);
// Leaves the kernel from any depth, as its job has failed.
_Noreturn void minicc_worker_abandon(void);
// Fails the job, saying what the running thread did, and abandons it.
__attribute__((format(printf, 2, 3))) _Noreturn void minicc_worker_fail(cudaError_t error, const char *format,
                                                                        ...);

// cluster.c
// Both do nothing for clusters of one block. The first gives false if memory is short.
bool minicc_gangs_create(Job *job, size_t limit);
void minicc_gangs_destroy(Job *job);
// Waits for the gang, and sets the index of the worker's next block. Gives false if there is none.
bool minicc_gang_claim(Worker *worker, unsigned number);
void minicc_gang_finish_block(Worker *worker);
void minicc_cluster_arrive(unsigned member, unsigned alive);
void minicc_cluster_wait(unsigned member, void (*give_way)(void));
// For a member that returns, if the block has arrivals.
void minicc_cluster_leave(unsigned member);

// children.c
void minicc_job_hand_over_children(Job *job, Child **pending);

// space.c
bool minicc_is_static_shared(Worker *worker, const void *pointer);

// fault.c
void minicc_install_fault_handler(void);
void minicc_catch_faults(Worker *worker);

// check/guard.c, for faults at an address. The first gives true if the kernel may try again.
bool minicc_check_admit_kernel(const void *address);
void minicc_check_explain_host_fault(const void *address);

// block.c
bool minicc_block_prepare(Worker *worker, size_t stack_size);
void minicc_block_run(Block *block);
void minicc_block_yield(Block *block);
void minicc_block_destroy(Block *block);

// vector_block.c
bool minicc_vector_block_prepare(Worker *worker, size_t stack_size);
void minicc_vector_block_run(Worker *worker);
void minicc_vector_block_yield(VectorBlock *block);
bool minicc_vector_block_holds(const VectorBlock *block, const void *pointer); // on a stack
void minicc_vector_block_destroy(VectorBlock *block);

// barrier.c: for both kinds of block.
void minicc_check_barrier_number(unsigned id);
// `is_first` chooses one of the block's fibers, which waits for the other blocks.
void minicc_synchronize_grid(void (*block_barrier)(void), bool (*is_first)(void));

#endif
