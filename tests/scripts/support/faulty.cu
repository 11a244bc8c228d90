// Usage: faulty KERNEL. Each kernel but the last has a fault that -fsanitize=kernel must find.
#include <map>
#include <string>

__device__ __noinline__ int read_at(const int *values, int index) { return values[index]; }

__global__ void beyond_allocation(int *p) { p[threadIdx.x + 1] = 0; }
__global__ void before_allocation(int *p) { p[0] = read_at(p, (int)threadIdx.x - 1); }
__global__ void host_pointer(int *p) { p[0] = 1; }
__global__ void after_free(int *p) { p[0] = 1; }
__global__ void misaligned(int *p) { *(float4 *)(p + 8) = *(float4 *)(p + 1); }
__global__ void beyond_local(int *p) { int own[4] = {}; p[threadIdx.x] = own[threadIdx.x]; }
__global__ void beyond_shared(int *) { __shared__ int s[63]; s[threadIdx.x] = 1; }
__global__ void beyond_dynamic(int *) { extern __shared__ int d[]; d[threadIdx.x] = 1; }
__global__ void beyond_heap(int *p) { int *own = (int *)malloc(8); p[threadIdx.x] = own[2]; }

__global__ void race(int *p) {
    __shared__ int s[64];
    s[threadIdx.x] = threadIdx.x + 1;
    __syncwarp();
    p[threadIdx.x] = read_at(s, threadIdx.x ^ 32);
}

__global__ void race_in_warp(int *p) {
    __shared__ int s[64];
    __syncwarp();
    s[threadIdx.x] = threadIdx.x + 1;
    p[threadIdx.x] = s[threadIdx.x ^ 1];
    __syncwarp();
}

__global__ void two_barriers(int *p) {
    if (threadIdx.x < 32) {
        __syncthreads();
        p[threadIdx.x] = 1;
    } else {
        __syncthreads();
    }
}

__global__ void sound(int *p) {
    __shared__ int s[64], count;
    __shared__ bool any;
    if (threadIdx.x == 0) count = any = 0;
    s[threadIdx.x] = threadIdx.x;
    if (threadIdx.x % 32 < 4) __syncwarp(0xf);
    __syncwarp();
    p[threadIdx.x] = s[threadIdx.x ^ 31];
    __syncthreads();
    any = true;
    atomicAdd(&count, s[63 - threadIdx.x]);
}

int main(int, char **argv) {
#define ROW(name) {#name, name}
    std::map<std::string, void (*)(int *)> kernels = {
        ROW(beyond_allocation), ROW(before_allocation), ROW(host_pointer),   ROW(after_free),  ROW(misaligned),
        ROW(beyond_local),      ROW(beyond_shared),     ROW(beyond_dynamic), ROW(beyond_heap), ROW(race),
        ROW(race_in_warp),      ROW(two_barriers),      ROW(sound)};
    static int on_host[64];
    int *p, *next;
    auto kernel = kernels.at(argv[1]);
    cudaMalloc(&p, sizeof on_host);
    if (kernel == after_free) cudaFree(p), cudaMalloc(&next, sizeof on_host);
    kernel<<<1, 64, 128>>>(kernel == host_pointer ? on_host : p);
    cudaError_t status = cudaDeviceSynchronize();
    puts(cudaGetErrorName(status));
    return status != cudaSuccess;
}
