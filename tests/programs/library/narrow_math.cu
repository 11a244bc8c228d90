// The functions of 16-bit numbers round correctly for every argument.
// flags: -O2
// flags: --cuda-path=none
#include <cmath>
#include <cstdio>
#include <cstring>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

enum { COUNT = 1 << 16 };
__managed__ unsigned short results[COUNT];

template <class Narrow, class Function> __global__ void apply(Function function) {
    unsigned short bits = blockIdx.x * blockDim.x + threadIdx.x;
    Narrow value;
    memcpy(&value, &bits, 2);
    value = function(value);
    memcpy(&results[bits], &value, 2);
}

template <class Narrow, class Function> int count_wrong(Function function, double (*exact)(double)) {
    apply<Narrow><<<COUNT / 256, 256>>>(function);
    if (cudaDeviceSynchronize() != cudaSuccess) return COUNT;
    int wrong = 0;
    for (int i = 0; i < COUNT; i++) {
        Narrow argument, result;
        memcpy(&argument, &i, 2);
        memcpy(&result, &results[i], 2);
        Narrow wanted = exact((float)argument);
        wrong += __hisnan(wanted) ? !__hisnan(result) : memcmp(&wanted, &result, 2) != 0;
    }
    return wrong;
}

#define FUNCTIONS(F) F(exp) F(exp2) F(exp10) F(log) F(log2) F(log10) F(sin) F(cos) F(tanh) F(rsqrt)
#define DEFINE(name)                                                                        \
    struct Narrow_##name {                                                                  \
        template <class Narrow> __device__ Narrow operator()(Narrow x) { return h##name(x); } \
    };
FUNCTIONS(DEFINE)

int main() {
#define CHECK(name)                                                                                  \
    printf(#name ": %d and %d wrong\n", count_wrong<__half>(Narrow_##name{}, [](double x) { return name(x); }), \
           count_wrong<__nv_bfloat16>(Narrow_##name{}, [](double x) { return name(x); }));
    FUNCTIONS(CHECK)
}
