// The functions that a warp computes at once stay within the CUDA Programming Guide's bounds, on floats of every
// exponent. The argument is the distance between the bits of those that are tried; 1 tries them all.
// flags: -O2
// device: cpu devices/math_accuracy holds the GPU to them
#include <cmath>
#include <cstdio>
#include <cstdlib>

__device__ float error_of(float got, double exact) {
    float rounded = (float)exact;
    if (exact != exact || isinf(rounded) || exact == 0) return (exact != exact ? got != got : __float_as_int(got) == __float_as_int(rounded)) ? 0 : 1000;
    // The Guide measures from the correctly rounded result.
    return got != got ? 1000 : fabs((double)__float_as_int(got) - __float_as_int(rounded));
}

template <class Both> __global__ void sweep(int *worst, unsigned distance, Both both) {
    unsigned long long index = (unsigned long long)blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned edges[] = {0, 0x80000000, 0x7f800000, 0xff800000, 0x7fc00000, 0x3f800000, 1, 0x7f7fffff};
    float error = both(__uint_as_float(index < 8 ? edges[index] : index * distance));
    if (error > 1) atomicMax(worst + 1, (int)fminf(error, 1000));
    else if (error && !*worst) *worst = 1;
}

template <class Both> void check(const char *name, int bound, unsigned distance, Both both) {
    int *worst;
    cudaMallocManaged(&worst, 2 * sizeof *worst);
    worst[0] = worst[1] = 0;
    sweep<<<(1ULL << 32) / distance / 256, 256>>>(worst, distance, both);
    if (cudaDeviceSynchronize() != cudaSuccess) exit(1);
    int most = worst[1] ? worst[1] : worst[0];
    most <= bound ? printf("%s within %d\n", name, bound) : printf("%s errs by %d\n", name, most);
}

int main(int count, char **arguments) {
    unsigned distance = count > 1 ? atoi(arguments[1]) : 4099;
#define CHECK(bound, single, exact) check(#single, bound, distance, [] __device__(float x) { return error_of(single, exact); })
    CHECK(2, expf(x), exp((double)x));
    CHECK(2, exp2f(x), exp2((double)x));
    CHECK(2, exp10f(x), exp10((double)x));
    CHECK(1, logf(x), log((double)x));
    CHECK(1, log2f(x), log2((double)x));
    CHECK(2, log10f(x), log10((double)x));
    CHECK(2, sinf(x), sin((double)x));
    CHECK(2, cosf(x), cos((double)x));
    CHECK(2, tanhf(x), tanh((double)x));
    CHECK(2, rsqrtf(x), 1 / sqrt((double)x));
    CHECK(1, powf(x, 2.7F), pow((double)x, (double)2.7F));
    CHECK(1, powf(1.001F, x), pow((double)1.001F, (double)x));
}
