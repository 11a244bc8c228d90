// Launches an OpenCL kernel from CUDA.
//
//     minicc examples/opencl/from_cuda.cu examples/opencl/kernels.cl -o sums && ./sums
#include <stdio.h>
#include <stdlib.h>

// A size in bytes stands for the `local` pointer.
extern "C" __global__ void partial_sums(const int *numbers, int *sums, size_t scratch_size);

static void check(cudaError_t error) {
    if (error == cudaSuccess) return;
    fprintf(stderr, "sums: %s\n", cudaGetErrorString(error));
    exit(EXIT_FAILURE);
}

int main() {
    const int groups = 4, group_size = 64;
    int *numbers, *sums;
    check(cudaMallocManaged(&numbers, groups * group_size * sizeof(int)));
    check(cudaMallocManaged(&sums, groups * sizeof(int)));
    for (int i = 0; i < groups * group_size; i++) numbers[i] = i;

    partial_sums<<<groups, group_size>>>(numbers, sums, group_size * sizeof(int));
    check(cudaGetLastError());
    check(cudaDeviceSynchronize());

    printf("sums: %d %d %d %d\n", sums[0], sums[1], sums[2], sums[3]);
    check(cudaFree(numbers));
    check(cudaFree(sums));
}
