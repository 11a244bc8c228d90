// A function that each side has its own of may be among a kernel's template arguments.
#include <cstdio>

template <auto Function> struct Tag {};
template <cudaError_t (*Allocate)(void **, size_t)> struct Allocator {};

template <class Type> __global__ void count(Type, int *total) { ++*total; }

int main() {
    int *total;
    cudaMallocManaged(&total, sizeof *total);
    *total = 0;
    count<<<1, 1>>>(Tag<cudaFree>(), total);
    count<<<1, 1>>>(Tag<clock>(), total);
    count<<<1, 1>>>(Tag<malloc>(), total);
    count<<<1, 1>>>(Allocator<cudaMalloc>(), total);
    cudaDeviceSynchronize();
    printf("%d %s\n", *total, cudaGetErrorName(cudaGetLastError()));
}
