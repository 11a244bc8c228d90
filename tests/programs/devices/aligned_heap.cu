// flags:
// flags: -fsanitize=kernel
#include <cstdio>

__global__ void kernel(int *aligned) {
    size_t alignment = size_t(1) << threadIdx.x;
    char *block = (char *)__nv_aligned_device_malloc(100, alignment);
    block[0] = block[99] = 1;
    atomicAdd(aligned, (size_t)block % alignment == 0);
    free(block);
}

int main() {
    int *aligned;
    cudaMallocManaged(&aligned, sizeof *aligned);
    *aligned = 0;
    kernel<<<1, 13>>>(aligned);
    cudaError_t status = cudaDeviceSynchronize();
    printf("%d %s\n", *aligned, cudaGetErrorName(status));
}
