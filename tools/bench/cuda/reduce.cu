// A tree reduction with a barrier in a loop.
#include "bench.h"

enum { BLOCK = 256 };

__global__ void reduce(float *out, const float *in) {
    extern __shared__ float partial[];
    unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x * 2 + t;
    partial[t] = in[i] + in[i + blockDim.x];
    __syncthreads();
    for (unsigned step = blockDim.x / 2; step > 0; step >>= 1) {
        if (t < step) partial[t] += partial[t + step];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = partial[0];
}

int main(int argc, char **argv) {
    int n = is_small(argc, argv) ? 1 << 21 : 1 << 27, blocks = n / (2 * BLOCK);
    float *in = random_floats(n, 0, 1), *out = poisoned_floats(blocks), ms;
    TIME(ms, reduce<<<blocks, BLOCK, BLOCK * sizeof(float)>>>(out, in));
    return report("reduce", ms, checksum(out, blocks));
}
