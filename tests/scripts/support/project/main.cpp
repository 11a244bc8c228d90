#include "scale.h"

#include <cstdio>
#include <cuda_runtime.h>

int main() {
    int values[8], *on_device;
    cudaMalloc(&on_device, sizeof values);
    launch(on_device, 8);
    cudaError_t error = cudaMemcpy(values, on_device, sizeof values, cudaMemcpyDeviceToHost);
    std::printf("%s %d\n", cudaGetErrorName(error), values[7]);
}
