// Atomics with an order and a scope, and one that waits through a restricted pointer.
// flags:
// flags: -O2 -arch=sm_90
#include <stdio.h>

struct Totals {
    int sum, least, swapped;
    unsigned most, bits;
    long long wide;
    double real;
    unsigned short narrow;
    unsigned char byte;
};

__global__ void update(Totals *t) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    __nv_atomic_fetch_add(&t->sum, i, __NV_ATOMIC_ACQ_REL);
    __nv_atomic_sub(&t->sum, 1, __NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_DEVICE);
    __nv_atomic_min(&t->least, 5 - i, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_SYSTEM);
    __nv_atomic_max(&t->most, 5 - i, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE);
    __nv_atomic_or(&t->bits, 1u << i % 12, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_SYSTEM);
    __nv_atomic_min(&t->wide, -(1LL << 40) * i, __NV_ATOMIC_CONSUME, __NV_THREAD_SCOPE_DEVICE);
    __nv_atomic_sub(&t->real, 0.5, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);
    atomicAdd_system(&t->swapped, __nv_atomic_exchange_n(&t->swapped, 0, __NV_ATOMIC_ACQ_REL) + 1);
    unsigned short seen = __nv_atomic_load_n(&t->narrow, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
    while (!__nv_atomic_compare_exchange_n(&t->narrow, &seen, seen + 3, false, __NV_ATOMIC_RELEASE, __NV_ATOMIC_RELAXED,
                                           __NV_THREAD_SCOPE_DEVICE)) {}
    __nv_atomic_thread_fence(__NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_BLOCK);
    __nv_atomic_store_n(&t->byte, 7, __NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_DEVICE);
}

// The second warp hands a value to the first.
__global__ void hand_over(int *__restrict__ flag, int *__restrict__ data, int *out) {
    if (threadIdx.x == 32) {
        *data = 42;
        __nv_atomic_store_n(flag, 1, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_BLOCK);
    } else if (threadIdx.x == 0) {
        while (!__nv_atomic_load_n(flag, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_BLOCK)) {}
        *out = 1 + *data;
    }
}

int main() {
    Totals *t;
    int *words;
    cudaMallocManaged(&t, sizeof *t);
    cudaMallocManaged(&words, 3 * sizeof(int));
    *t = {};
    words[0] = words[1] = 0;
    update<<<3, 40>>>(t);
    hand_over<<<1, 64>>>(words, words + 1, words + 2);
    if (cudaDeviceSynchronize()) return 1;
    printf("%d %d %d %x %x %lld %g %d %d\n", t->sum, t->least, t->swapped, t->most, t->bits, t->wide >> 40, t->real, t->narrow, t->byte);
    printf("%d\n", words[2]);
}
