// y = a * x + y, for a million floats.
//
//     minicc examples/saxpy.cu -o saxpy && ./saxpy
#include <stdio.h>
#include <stdlib.h>

__global__ void saxpy(int count, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) y[i] = a * x[i] + y[i];
}

static void check(cudaError_t error) {
    if (error == cudaSuccess) return;
    fprintf(stderr, "saxpy: %s\n", cudaGetErrorString(error));
    exit(EXIT_FAILURE);
}

int main() {
    const int count = 1 << 20, block_size = 256;
    float *x, *y;
    check(cudaMallocManaged(&x, count * sizeof(float)));
    check(cudaMallocManaged(&y, count * sizeof(float)));
    for (int i = 0; i < count; i++) {
        x[i] = i;
        y[i] = 1;
    }

    saxpy<<<(count + block_size - 1) / block_size, block_size>>>(count, 2, x, y);
    check(cudaGetLastError());
    check(cudaDeviceSynchronize());

    int right = 0;
    for (int i = 0; i < count; i++) right += y[i] == 2 * i + 1;
    printf("saxpy: %d of %d results are right\n", right, count);
    check(cudaFree(x));
    check(cudaFree(y));
    return right == count ? EXIT_SUCCESS : EXIT_FAILURE;
}
