#pragma once

struct Shape {
    __device__ virtual int area() const;
    __device__ virtual ~Shape() {}
    int side = 2;
};

struct Square : Shape {
    __device__ int area() const override { return side * side; }
};

extern __device__ int counter;
extern __constant__ int table[4];
extern __managed__ int managed;
template <class T> __device__ T from_template = 9;
inline __device__ int from_inline = 4;
static __device__ int own = 1;

__device__ int block_sum(int value);
__device__ float3 twice(float3 point);
__device__ Shape *make_square();
__global__ void read_variables(int *out);
void launch_in_library(int *out);

template <class T> __device__ __noinline__ T mirror(T value) {
    __shared__ T values[64];
    values[threadIdx.x] = value;
    __syncthreads();
    T mirrored = values[63 - threadIdx.x];
    __syncthreads();
    return mirrored;
}

template <class T> __global__ void store(T *out, T value) { *out = value; }
