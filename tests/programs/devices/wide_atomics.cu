// Atomics on 128 bits carry both halves, in the right order.
// flags: -arch=sm_90
#include <stdio.h>

struct alignas(16) Wide {
    unsigned long long low, high;
};

__global__ void update(Wide *values) {
    for (Wide seen = {}, expected = {1, 1}; seen.low != expected.low || seen.high != expected.high;) {
        expected = seen;
        seen = atomicCAS(&values[0], expected, Wide{expected.low + 1, expected.high + 3});
    }
    if (threadIdx.x) return;
    values[2] = atomicExch(&values[1], Wide{5, 6});
    __int128 *number = (__int128 *)&values[3];
    __nv_atomic_store_n(number, __nv_atomic_load_n(number, __NV_ATOMIC_ACQUIRE) + 1, __NV_ATOMIC_RELEASE);
}

int main() {
    Wide *values;
    cudaMallocManaged(&values, 4 * sizeof *values);
    values[0] = {10, 20}, values[1] = {7, 8}, values[3] = {~0ull, 40};
    update<<<1, 40>>>(values);
    if (cudaDeviceSynchronize()) return 1;
    for (int i = 0; i < 4; i++) printf("%llu %llu\n", values[i].low, values[i].high);
}
