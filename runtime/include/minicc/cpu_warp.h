/* What a kernel's run_warps calls. Like cpu_kernel.h, it never changes once it is released.
 *
 *   run_warps(parameters, indexes, first, end)
 *
 * runs the block's threads whose ranks lie from `first`, a multiple of 32, up to `end`: one warp after
 * another, each with its lanes in step. `indexes` holds the x of every rank, then every y, then every z. It
 * goes on past the end of the block, to the end of the last warp. Before it calls a function for one lane, it
 * stores that thread's index in __minicc_cpu.thread_index.
 *
 * If the kernel is MINICC_CPU_WARPS_WAIT, each call is for one warp, on a fiber of its own. The fibers switch
 * only in the barriers below and in __minicc_cpu_yield.
 *
 * On x86-64 it needs AVX2, FMA, F16C, BMI1, BMI2 and LZCNT. */
#ifndef MINICC_CPU_WARP_H
#define MINICC_CPU_WARP_H

enum { MINICC_LANES = 32, MINICC_MOST_THREADS = 1024 };

/* ---- Barriers. A warp arrives as a whole, and one that has returned is not waited for. ---- */

void __minicc_warp_barrier(void);
unsigned __minicc_warp_barrier_sum(unsigned votes);
void __minicc_warp_named_barrier(unsigned id, unsigned threads, int wait);
void __minicc_warp_grid_sync(void);
void __minicc_warp_cluster_arrive(void);
void __minicc_warp_cluster_barrier(void);

/* ---- The rest keep no state. An array has an element for each lane, and `lanes` a bit for each that counts.
 * ---- */

/* Lane i's address is origin + parts[0][i] * scales[0] + parts[1][i] * scales[1]. A part whose scale is 0
 * isn't set. */
typedef struct MiniccLaneOffsets {
    int parts[2][MINICC_LANES];
    long scales[2];
} MiniccLaneOffsets;

/* For elements of `size` bytes. Lanes store in rising order. */
#define MINICC_WARP_ACCESSES(size)                                                                \
    void __minicc_warp_load_##size(void *values, char *origin, const MiniccLaneOffsets *offsets,  \
                                   unsigned lanes);                                               \
    void __minicc_warp_store_##size(void *values, char *origin, const MiniccLaneOffsets *offsets, \
                                    unsigned lanes);
MINICC_WARP_ACCESSES(1)
MINICC_WARP_ACCESSES(2)
MINICC_WARP_ACCESSES(4)
MINICC_WARP_ACCESSES(8)

/* The same if there are `offsets`. With null, each half of the warp has consecutive elements, from origin +
 * low and origin + high. */
#define MINICC_WARP_HALF_ACCESSES(size)                                                                  \
    void __minicc_warp_load_halves_##size(void *values, char *origin, const MiniccLaneOffsets *offsets,  \
                                          unsigned lanes, long low, long high);                          \
    void __minicc_warp_store_halves_##size(void *values, char *origin, const MiniccLaneOffsets *offsets, \
                                           unsigned lanes, long low, long high);
MINICC_WARP_HALF_ACCESSES(4)
MINICC_WARP_HALF_ACCESSES(8)

/* Adds 32-bit integers to memory, not atomically. */
void __minicc_warp_add_4(void *values, char *origin, const MiniccLaneOffsets *offsets, unsigned lanes);

/* results[i] = values[sources[i]] */
void __minicc_warp_permute_4(unsigned *results, const unsigned *values, const unsigned *sources);
void __minicc_warp_permute_8(unsigned long long *results, const unsigned long long *values,
                             const unsigned *sources);

/* One lane's result of the __minicc_fiber_ call of that name, in which `lanes` took part with `values`. */
unsigned __minicc_warp_match_any(unsigned lanes, const unsigned long long *values, unsigned long long own);
unsigned __minicc_warp_gather(unsigned lanes, const unsigned long long *values, unsigned long long *copy);

/* Within the CUDA Programming Guide's bounds of error. Only pow reads `second`. */
typedef void MiniccWarpFunction(float *results, const float *first, const float *second, unsigned lanes);
MiniccWarpFunction __minicc_warp_expf, __minicc_warp_exp2f, __minicc_warp_exp10f, __minicc_warp_logf,
    __minicc_warp_log2f, __minicc_warp_log10f, __minicc_warp_sinf, __minicc_warp_cosf, __minicc_warp_tanhf,
    __minicc_warp_powf;

#endif
