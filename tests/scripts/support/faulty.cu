// Usage: faulty KERNEL [touch]. Each kernel whose name doesn't start with "sound" has a fault that -fsanitize=kernel must find.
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

__device__ int total;
__global__ void race_in_block(int *p) { p[threadIdx.x] = p[threadIdx.x ^ 32] + 1; }
__global__ void race_of_blocks(int *p) { p[threadIdx.x] = blockIdx.x + 1; }
__global__ void race_on_variable(int *) { total++; }
__global__ void race_with_atomic(int *p) { if (threadIdx.x == 0) *p = 0; atomicAdd(p, 1); }
__global__ void unwritten(int *p) { p[threadIdx.x] += 1; }
__global__ void unwritten_sum(int *p) { atomicAdd(p + 40, 1); }
__global__ void unwritten_copy(int *p) { p[threadIdx.x] = read_at(p, threadIdx.x); }
__global__ void unwritten_heap(int *p) { p[threadIdx.x] = *(int *)malloc(8); }

struct Padded { int bits : 3, more : 5; double value; };

// It starts with no memory written.
__global__ void sound_across_blocks(int *p) {
    Padded *padded = (Padded *)p + blockIdx.x;
    char *bytes = (char *)(p + 24);
    float *sines = (float *)p + 56;
    bytes[threadIdx.x * 2 + blockIdx.x] = 1;
    p[63] = 7;
    if (threadIdx.x == 0) padded->bits = 1, sincosf(1, sines + blockIdx.x, sines + 2 + blockIdx.x);
    __syncthreads();
    Padded copy = *padded;
    if (threadIdx.x == 1) copy.value = 2, padded[2] = copy;
    int seen = total, step = copy.bits + (sines[blockIdx.x] > 1);
    for (int assumed = -1; assumed != seen;) assumed = seen, seen = atomicCAS(&total, assumed, assumed + step);
}

__global__ void sound_with_fence(int *p) {
    if (threadIdx.x) return;
    p[blockIdx.x] = 1 + blockIdx.x;
    __threadfence();
    if (atomicAdd(&total, 1) == 1) p[0] += p[1];
}

int main(int, char **argv) {
#define ROW(name) {#name, name}
    std::map<std::string, void (*)(int *)> kernels = {
        ROW(beyond_allocation), ROW(before_allocation), ROW(host_pointer),   ROW(after_free),  ROW(misaligned),
        ROW(beyond_local),      ROW(beyond_shared),     ROW(beyond_dynamic), ROW(beyond_heap), ROW(race),
        ROW(race_in_warp),      ROW(two_barriers),      ROW(sound),          ROW(race_in_block),
        ROW(race_of_blocks),    ROW(race_on_variable),  ROW(race_with_atomic), ROW(unwritten), ROW(unwritten_sum),
        ROW(unwritten_copy),    ROW(unwritten_heap),    ROW(sound_across_blocks), ROW(sound_with_fence)};
    static int on_host[64];
    int *p, *next;
    auto kernel = kernels.at(argv[1]);
    bool is_unwritten = kernel == unwritten || kernel == unwritten_sum || kernel == sound_across_blocks;
    bool has_two_blocks = kernel == race_of_blocks || kernel == sound_across_blocks || kernel == sound_with_fence;
    cudaMalloc(&p, sizeof on_host);
    if (kernel == unwritten) cudaMemcpy(p, on_host, 32, cudaMemcpyHostToDevice);
    if (!is_unwritten) cudaMemset(p, 0, sizeof on_host);
    if (kernel == after_free) cudaFree(p), cudaMalloc(&next, sizeof on_host);
    if (kernel == unwritten_copy) cudaMalloc(&next, 4), cudaMemcpy(p + 3, next, 4, cudaMemcpyDeviceToDevice);
    kernel<<<has_two_blocks ? 2 : 1, 64, 128>>>(kernel == host_pointer ? on_host : p);
    cudaError_t status = cudaDeviceSynchronize();
    puts(cudaGetErrorName(status));
    if (argv[2]) return p[5];
    return status != cudaSuccess;
}
