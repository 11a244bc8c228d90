#include "shared.h"

__device__ int counter = 5;
__constant__ int table[4] = {1, 2, 3, 4};
__managed__ int managed = 7;

__device__ int Shape::area() const { return 1; }
__device__ Shape *make_square() { return new Square; }

__device__ int block_sum(int value) {
    __shared__ int sum;
    if (threadIdx.x == 0) sum = 0;
    __syncthreads();
    atomicAdd(&sum, mirror(value));
    __syncthreads();
    return sum;
}

__device__ __noinline__ void double_in_place(float *value) { *value *= 2; }

__device__ float3 twice(float3 point) {
    double_in_place(&point.y);
    return point;
}

static __global__ void same_name(int *out) {
    *out = own += 10;
    from_template<int>++;
    from_inline++;
}

__global__ void read_variables(int *out) { *out = counter + managed; }

void launch_in_library(int *out) {
    same_name<<<1, 1>>>(out);
    store<<<1, 1>>>(out + 1, 8);
}
