// -ftz=true flushes subnormal floats, in intrinsics too. Doubles, PTX that doesn't ask, and the host keep them.
// flags: -ftz=true
// flags: -ftz=true -O2 --cuda-path=none
// flags: --use_fast_math -O2
#include <cuda_bf16.h>
#include <stdio.h>

enum { FLUSHED = 16, KEPT = 6 };

__device__ void flush(float small, float tiny, int *is_zero) {
    float results[FLUSHED] = {small * small,        tiny + tiny,           __fmul_rn(small, small),    __fadd_ru(tiny, 0),
                              __fsub_rd(0, -tiny),  __fmaf_rz(tiny, 1, 0), __fdiv_rn(tiny, small),     __fsqrt_rn(tiny),
                              __saturatef(tiny),    __fdividef(tiny, 1),   (float)__float2int_ru(tiny), sqrtf(tiny),
                              exp2f(small - 140),   sinf(tiny),            (float)(tiny > 0),          1 / logf(tiny)};
    for (int i = 0; i < FLUSHED; i++) is_zero[i] = !(__float_as_uint(results[i]) << 1);
}

__global__ void only_floats(float small, float tiny, int *is_zero) { flush(small, tiny, is_zero); }

__device__ __noinline__ float square(float x) { return x * x; }

__global__ void around_barrier(float small, int *is_zero) {
    __syncthreads();
    is_zero[threadIdx.x] = __float_as_int(square(small)) == 0;
}

__global__ void mixed(float small, float tiny, double smaller, int *is_zero) {
    float sum;
    asm("add.f32 %0, %1, %1;" : "=f"(sum) : "f"(tiny));
    is_zero[0] = __float_as_int(square(small)) == 0;
    is_zero[1] = __float_as_int((float)((double)small * small)) == 0;
    is_zero[2] = smaller * smaller == 0;
    is_zero[3] = __float_as_int(sum) == 0;
    is_zero[4] = __float_as_int(__fmaf_ieee_rn(small, small, 0)) == 0;
    is_zero[5] = __bfloat16_as_short(__float2bfloat16_ru(tiny)) == 0;
}

static void show(const int *is_zero, int count) {
    if (cudaDeviceSynchronize()) exit(1);
    for (int i = 0; i < count; i++) printf("%d", is_zero[i]);
    puts("");
}

int main() {
    int *is_zero;
    volatile float small = 1e-20f, tiny = 1e-40f;
    cudaMallocManaged(&is_zero, FLUSHED * sizeof(int));
    mixed<<<1, 1>>>(small, tiny, 1e-160, is_zero), show(is_zero, KEPT);
    only_floats<<<1, 1>>>(small, tiny, is_zero), show(is_zero, FLUSHED);
    around_barrier<<<1, 4>>>(small, is_zero), show(is_zero, 4);
    mixed<<<1, 1>>>(small, tiny, 1e-160, is_zero), show(is_zero, KEPT);
    printf("host %d\n", small * small == 0);
}
