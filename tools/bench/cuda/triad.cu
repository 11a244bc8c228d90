// Memory bandwidth: a = b + s * c in a grid-stride loop.
#include "bench.h"

__global__ void triad(float *__restrict__ a, const float *__restrict__ b, const float *__restrict__ c,
                      float s, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        a[i] = b[i] + s * c[i];
}

int main(int argc, char **argv) {
    int n = is_small(argc, argv) ? 1 << 22 : 1 << 27;
    float *a = poisoned_floats(n), *b = random_floats(n, 0, 1), *c = random_floats(n, 0, 1), ms;
    TIME(ms, triad<<<n / 1024, 256>>>(a, b, c, 0.4f, n));
    return report("triad", ms, checksum(a, n));
}
