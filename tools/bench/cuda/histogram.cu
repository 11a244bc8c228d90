// Atomics on shared memory.
#include "bench.h"

enum { BINS = 256 };

__global__ void histogram(float *out, const float *in, int n) {
    __shared__ unsigned count[BINS];
    count[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&count[(int)(in[i] * BINS) % BINS], 1u);
    __syncthreads();
    out[blockIdx.x * BINS + threadIdx.x] = count[threadIdx.x];
}

int main(int argc, char **argv) {
    int n = is_small(argc, argv) ? 1 << 21 : 1 << 27, blocks = n >> 14;
    float *in = random_floats(n, 0, 1), *out = poisoned_floats(blocks * BINS), ms;
    TIME(ms, histogram<<<blocks, BINS>>>(out, in, n));
    return report("histogram", ms, checksum(out, blocks * BINS));
}
