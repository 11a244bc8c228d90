// What all programs of random kernels have: each kernel's start and end, and the host code that runs it.
#include <stdio.h>

enum { BLOCKS = 2, MOST_THREADS = 128, INPUTS = 256, TOTALS = 4 };

struct Results {
    unsigned own[BLOCKS * MOST_THREADS], exchanged[BLOCKS * MOST_THREADS], pairs[BLOCKS * MOST_THREADS][2],
        totals[TOTALS];
};

#ifndef RESTRICT
#define RESTRICT __restrict__
#endif
#define PARAMETERS(qualifier) Results *qualifier results, const unsigned *qualifier in, unsigned n

// Of the values, u and v are the same in a block, x in a warp, and the others are each thread's own.
#define START(Counter0, Counter1, Counter2)                                                        \
    __shared__ unsigned s[MOST_THREADS], warp_s[MOST_THREADS], k[TOTALS];                          \
    const unsigned X = threadIdx.x, Y = threadIdx.y + blockDim.y * threadIdx.z;                    \
    const unsigned t = Y * blockDim.x + X, block = blockIdx.x;                                     \
    unsigned *const own = results->own + block * n + t, *const m = results->exchanged + block * n; \
    unsigned *const pair = results->pairs[block * n + t];                                          \
    unsigned u = 1, v = block, x = t / 32, a = in[t], b = t * 7, c = block, p[5];                  \
    unsigned long long w = t;                                                                      \
    float f = 0.5f;                                                                                \
    Counter0 i0 = 0;                                                                               \
    Counter1 i1 = 0;                                                                               \
    Counter2 i2 = 0

#define FINISH \
    *own += a + 3 * b + 5 * c + 7 * u + 11 * v + 13 * x + unsigned(w ^ w >> 32) + __float_as_uint(f + 0.0f)

// It also turns a NaN into a number, so that none reaches a result.
static __device__ float tame(float value) { return fminf(fmaxf(value, -1e6f), 1e6f); }

static __device__ __noinline__ unsigned called(unsigned first, unsigned second) { return first * 3 ^ second; }

struct Case {
    int number;
    void (*kernel)(PARAMETERS());
    bool needs_whole_warps;
};

// Prints a hash of each kernel's results, in blocks of several shapes.
template <int count> static int run(const Case (&cases)[count]) {
    unsigned *in;
    Results *results;
    if (cudaMallocManaged(&in, INPUTS * sizeof *in) || cudaMallocManaged(&results, sizeof *results)) return 1;
    for (unsigned i = 0; i < INPUTS; i++) in[i] = (i + 1) * 2654435761u >> i % 29;
    for (const Case &one : cases) {
        const dim3 shapes[] = {MOST_THREADS, {24, 2, 2}, one.needs_whole_warps ? 32 : 37};
        printf("kernel_%d", one.number);
        for (dim3 shape : shapes) {
            *results = {};
            one.kernel<<<BLOCKS, shape>>>(results, in, shape.x * shape.y * shape.z);
            if (cudaGetLastError() || cudaDeviceSynchronize()) return 1;
            unsigned hash = 0;
            for (size_t i = 0; i < sizeof *results; i++)
                hash = (hash ^ ((unsigned char *)results)[i]) * 16777619;
            printf(" %08x", hash);
        }
        printf("\n");
    }
    return 0;
}
