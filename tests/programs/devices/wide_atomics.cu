// Atomics on 128 bits carry both halves, in the right order, and no thread sees a vector half changed.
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

__global__ void update_in_ptx(Wide *value) {
    asm volatile("{ .reg .b128 old, fresh; .reg .b64 low, high;\n"
                 "ld.acquire.gpu.b128 old, [%0]; mov.b128 {low, high}, old; mov.b128 fresh, {high, low};\n"
                 "atom.cas.relaxed.gpu.b128 old, [%0], old, fresh; st.release.gpu.b128 [%0+16], old; }" ::"l"(value) : "memory");
    float2 *pair = (float2 *)value + 8, old;
    *pair = {1, 2};
    asm volatile("red.global.add.v2.f32 [%2], {%3, %4}; atom.global.add.v2.f32 {%0, %1}, [%2], {%4, %4};"
                 : "=f"(old.x), "=f"(old.y) : "l"(pair), "f"(10.f), "f"(20.f) : "memory");
    printf("%g %g %g %g\n", old.x, old.y, pair->x, pair->y);
}

__global__ void tear(Wide *value, unsigned *torn) {
    for (unsigned long long i = 0, low, high; i < 100000; i++) {
        if (blockIdx.x) asm volatile("st.relaxed.gpu.v2.u64 [%0], {%1, %1};" ::"l"(value), "l"(i) : "memory");
        asm volatile("ld.relaxed.gpu.v2.u64 {%0, %1}, [%2];" : "=l"(low), "=l"(high) : "l"(value) : "memory");
        if (low != high) atomicAdd(torn, 1);
        if (blockIdx.x) __stcg((ulonglong2 *)value, {i, i});
        ulonglong2 hinted = __ldcg((ulonglong2 *)value);
        if (hinted.x != hinted.y) atomicAdd(torn, 1);
    }
}

int main() {
    Wide *values;
    cudaMallocManaged(&values, 9 * sizeof *values);
    values[0] = {10, 20}, values[1] = {7, 8}, values[3] = {~0ull, 40}, values[4] = {1, 2};
    values[6] = values[7] = {};
    update<<<1, 40>>>(values);
    update_in_ptx<<<1, 1>>>(values + 4);
    tear<<<2, 1>>>(values + 6, (unsigned *)(values + 7));
    if (cudaDeviceSynchronize() || values[7].low) return 1;
    for (int i = 0; i < 6; i++) printf("%llu %llu\n", values[i].low, values[i].high);
}
