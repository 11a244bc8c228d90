/* How kernels compiled for the CPU device and the runtime call each other. Every version of the image
 * (image.h) relies on it: calls may be added, and fields at the end of MiniccCpuState, but none may change.
 *
 * A worker is an operating-system thread. It runs one block at a time from start to end, and blocks are
 * handed out in the order of their linear index. cpu_warp.h has the usual entry, and these are the others:
 *
 *   run_block(parameters, scratch)   Runs every thread of the block, as loops that are split at barriers.
 *       It must reach no __minicc_fiber_ call. `scratch` holds what lives across a barrier; it is aligned to
 *       128 and not cleared. Before calling anything that reads the thread's index (a function that was not
 *       inlined, or __minicc_cpu_assert_fail), it stores that index in __minicc_cpu.thread_index.
 *
 *   run_thread(parameters)           Runs one thread, on a fiber with its own stack. Fibers of a block take
 *       turns on one worker, and switch only inside __minicc_fiber_ calls and __minicc_cpu_yield.
 *
 * `parameters` is laid out by the kernel's MiniccParameter table and aligned to 128. All threads share it,
 * so a thread copies a parameter that it may change.
 *
 * A static __shared__ variable is a thread-local variable, hence one for each running block. Every
 * `extern __shared__` array starts at __minicc_cpu.dynamic_shared. Global memory is the host's own, and
 * atomics on it must be real ones. To the optimiser, each call that may switch reads and writes all memory,
 * __shared__ variables and `__restrict__` pointees included. Integer division must not trap. */
#ifndef MINICC_CPU_KERNEL_H
#define MINICC_CPU_KERNEL_H

#ifdef __CUDACC__
#define MINICC_CPU_CALL __attribute__((device))
#else
#define MINICC_CPU_CALL
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* An NDRange whose last groups are smaller is launched in parts, each with groups of one size. This tells a
 * part of the whole. Only the OpenCL driver gives it; on a GPU it follows the kernel's MiniccSlice. */
typedef struct MiniccWholeRange {
    unsigned long long size[3], offset[3], group_size[3], group_count[3];
    unsigned long long first_group[3]; /* of this part */
} MiniccWholeRange;

/* As a thread on a fiber sees it, none of this changes while it runs: the runtime puts thread_index back
 * whenever it resumes the fiber. Threads are numbered with x fastest, and each 32 in turn form a warp. */
typedef struct MiniccCpuState {
    unsigned thread_index[3];            /* at offset 0 */
    unsigned block_index[3];             /* 12 */
    unsigned block_size[3];              /* 24 */
    unsigned grid_size[3];               /* 36 */
    void *dynamic_shared;                /* 48; aligned to 1024 */
    unsigned dynamic_shared_size;        /* 56 */
    unsigned dimensions;                 /* 60; OpenCL's get_work_dim */
    unsigned long long global_offset[3]; /* 64; OpenCL's get_global_offset */
    unsigned worker;                     /* 88; stands for %smid, below the multiprocessor count */
    unsigned cooperative;                /* 92; 1 if the launch allows __minicc_fiber_grid_sync */
    unsigned cluster_size[3];            /* 96; in blocks */
    unsigned is_explicit_cluster;        /* 108; 1 if the launch or the kernel gave that size */
    MiniccWholeRange whole_range;        /* 112 */
} MiniccCpuState;

/* Generated code names it directly, with the default model for thread-local storage. */
#ifndef __CUDACC__
extern __thread MiniccCpuState __minicc_cpu;
#endif

/* ---- Calls that need a fiber. A kernel that may reach one has only run_thread. ----
 *
 * Threads that have returned, and lanes beyond the end of the block, are never waited for and contribute
 * nothing. When no thread of a block can go on, the launch fails with a message. */

MINICC_CPU_CALL void __minicc_fiber_barrier(void);
MINICC_CPU_CALL int __minicc_fiber_barrier_count(int predicate);
MINICC_CPU_CALL int __minicc_fiber_barrier_and(int predicate);
MINICC_CPU_CALL int __minicc_fiber_barrier_or(int predicate);

/* PTX's `bar.sync id, threads` (wait is 1) and `bar.arrive id, threads` (wait is 0), for an id below 16. */
MINICC_CPU_CALL void __minicc_fiber_named_barrier(unsigned id, unsigned threads, int wait);

/* A barrier for the whole grid. It fails the launch unless that was cooperative. */
MINICC_CPU_CALL void __minicc_fiber_grid_sync(void);

/* PTX's barrier.cluster. The blocks of a cluster run at the same time, each on a worker of its own. */
MINICC_CPU_CALL void __minicc_fiber_cluster_arrive(void);
MINICC_CPU_CALL void __minicc_fiber_cluster_barrier(void); /* the wait */

/* Each warp call waits until every lane of `mask` has made a warp call with that mask. */
MINICC_CPU_CALL void __minicc_fiber_sync_warp(unsigned mask);

/* The value that lane `source` gave, or the caller's own if that lane took no part. The caller works the
 * lane out from the kind of shuffle and its width. */
MINICC_CPU_CALL unsigned long long __minicc_fiber_shuffle(unsigned mask, unsigned long long value,
                                                          unsigned source);

/* The lanes that took part with a true predicate. `any` is ballot(p) != 0 and `all` is ballot(!p) == 0. */
MINICC_CPU_CALL unsigned __minicc_fiber_ballot(unsigned mask, int predicate);

/* The lanes that took part with the caller's value. */
MINICC_CPU_CALL unsigned __minicc_fiber_match_any(unsigned mask, unsigned long long value);

/* The general exchange, for reductions, match_all and matrix operations. Returns the lanes that took part,
 * and stores the value of each in values[lane]. */
MINICC_CPU_CALL unsigned __minicc_fiber_gather(unsigned mask, unsigned long long value,
                                               unsigned long long values[32]);

/* Lets the rest of the warp run until it waits or returns, then gives the lanes that stopped at this same
 * call. Calls are told apart by their return address, so this one must be inlined into its user, and be
 * neither duplicated, merged nor made a tail call (`convergent`, `nomerge`, `notail`). */
MINICC_CPU_CALL unsigned __minicc_fiber_active_mask(void);

/* The same for code that numbers its places. Of the lanes that wait here, those in the deepest call go on
 * first, and of them those with the lowest `place`. It does nothing in a function that run_warps calls. */
MINICC_CPU_CALL unsigned __minicc_fiber_step(unsigned place);

/* ---- Calls for any kind of entry. ---- */

/* Belongs in each loop that may spin on memory (a volatile or atomic read), and in __nanosleep. On a fiber
 * it lets the block's other threads run. */
MINICC_CPU_CALL void __minicc_cpu_yield(void);

/* The GPU's vprintf: arguments are promoted as in C, and each lies at its natural alignment. The text
 * appears at the next synchronisation. Returns the number of arguments. OpenCL's `%v4hlf` takes its elements
 * as that many promoted scalars. */
MINICC_CPU_CALL int __minicc_cpu_printf(const char *format, const void *buffer);

/* These end the launch, with cudaErrorAssert and cudaErrorLaunchFailure. The first has the parameters of
 * glibc's __assert_fail. */
MINICC_CPU_CALL __attribute__((noreturn)) void
__minicc_cpu_assert_fail(const char *condition, const char *file, unsigned line, const char *function);
MINICC_CPU_CALL __attribute__((noreturn)) void __minicc_cpu_trap(void);

/* The device heap: aligned to 16, and null once cudaLimitMallocHeapSize is used up. */
MINICC_CPU_CALL void *__minicc_cpu_malloc(unsigned long size);
MINICC_CPU_CALL void *__minicc_cpu_aligned_malloc(unsigned long size, unsigned long alignment);
MINICC_CPU_CALL void __minicc_cpu_free(void *pointer);

/* Nanoseconds, for clock, clock64 and %globaltimer: the device reports a clock of 1 GHz. */
MINICC_CPU_CALL unsigned long long __minicc_cpu_clock(void);

/* The address space that a pointer would be in on the GPU, for PTX's isspacep. */
enum MiniccSpace {
    MINICC_SPACE_CONSTANT = -1,
    MINICC_SPACE_GLOBAL,
    MINICC_SPACE_SHARED,
    MINICC_SPACE_LOCAL,
    MINICC_SPACE_PARAMETER
};
MINICC_CPU_CALL int __minicc_cpu_space_of(const void *pointer);

/* For a pointer to the shared memory of any block of the cluster: the same place in the block of that rank;
 * and the rank of the block that has it. The second gives -1 for any other pointer. */
MINICC_CPU_CALL void *__minicc_cpu_map_to_block(const void *pointer, unsigned rank);
MINICC_CPU_CALL int __minicc_cpu_block_of(const void *pointer);

#ifdef __cplusplus
}
#endif

#endif
