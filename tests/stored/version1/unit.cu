// The source of the files beside it; see tests/README.md.
#include <cstdio>

#ifdef __CUDA_ARCH__
#define ARCHITECTURE (__CUDA_ARCH__ / 10)
#else
#define ARCHITECTURE 0
#endif

namespace {
__constant__ int factor = 2;
__managed__ int total;
} // namespace

#ifdef CALLEE
__device__ int offset(int value) { return value + 5; }
#else
#ifdef __CUDACC_RDC__
__device__ int offset(int value);
#else
static __device__ int offset(int value) { return value + 5; }
#endif

template <class T> static __global__ void sum(const T *values) {
    __shared__ T parts[2];
    T value = offset(values[threadIdx.x] * factor);
    for (int distance = 16; distance; distance /= 2) value += __shfl_down_sync(~0u, value, distance);
    if (threadIdx.x % 32 == 0) parts[threadIdx.x / 32] = value;
    __syncthreads();
    if (threadIdx.x) return;
    total = parts[0] + parts[1];
    printf("sm_%d ", ARCHITECTURE);
}

extern "C" void NAME(const int *values) {
    int three = 3;
    cudaMemcpyToSymbol(factor, &three, sizeof three);
    sum<<<1, 64>>>(values);
    cudaError_t error = cudaDeviceSynchronize();
    printf("%d %s\n", total, cudaGetErrorName(error));
}
#endif
