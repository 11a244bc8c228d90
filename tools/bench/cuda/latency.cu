// The runtime's own delay: 1,000 small launches with a wait after each, so milliseconds here are microseconds
// for one.
#include "bench.h"

__global__ void mark(float *out, int i) {
    if (threadIdx.x == 0) out[i] = i;
}

int main() {
    int n = 1000;
    float *out = poisoned_floats(n), ms;
    TIME(ms, for (int i = 0; i < n; i++) mark<<<1, 32>>>(out, i), cudaDeviceSynchronize());
    return report("latency", ms, checksum(out, n));
}
