// Kernels that wait for the host and for each other, and that are still running at exit.
// device: cpu the simulator runs one kernel at a time, and a GPU promises no more
#include <cstdio>
#include <unistd.h>

__global__ void answer(volatile int *turn, int parity, int last) {
    for (int own = parity; own <= last; own += 3) {
        while (*turn != own) {}
        *turn = own + 1;
    }
}

__global__ void await(volatile int *flag) {
    if (blockIdx.x == 0)
        while (!*flag) {}
}

__global__ void raise_flag(volatile int *flag) {
    if (blockIdx.x == gridDim.x - 1) *flag = 1;
}

__global__ void fetch(int *cell, cudaTextureObject_t texture) { *cell = tex1Dfetch<int>(texture, 0); }
__global__ void fail() { __trap(); }
__global__ void farewell() { printf("printed at exit\n"); }

int main() {
    int *cells;
    cudaStream_t streams[6];
    cudaMallocHost(&cells, 4 * sizeof *cells);
    for (cudaStream_t &stream : streams) cudaStreamCreate(&stream);
    volatile int *turn = cells;
    cells[0] = cells[1] = cells[2] = 0;
    answer<<<1, 1, 0, streams[0]>>>(turn, 1, 8);
    answer<<<1, 1, 0, streams[1]>>>(turn, 2, 8);
    for (int own = 0; own <= 8; own += 3) {
        while (*turn != own) usleep(100);
        *turn = own + 1;
    }
    cudaDeviceSynchronize();
    printf("turns: %d\n", *turn);

    for (int i = 0; i < 5; i++) await<<<1000, 1, 0, streams[i]>>>(cells + 1);
    raise_flag<<<1000, 1, 0, streams[5]>>>(cells + 1);
    printf("large grids: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));

    cudaTextureObject_t texture;
    cudaResourceDesc resource = {cudaResourceTypeLinear};
    cudaTextureDesc sampling = {};
    resource.res.linear = {cells, cudaCreateChannelDesc<int>(), sizeof *cells};
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
    await<<<1, 1>>>(cells + 2);
    fetch<<<1, 1>>>(cells + 3, texture);
    cudaDestroyTextureObject(texture);
    turn[2] = 1;
    cudaDeviceSynchronize();
    printf("through a destroyed texture: %d\n", cells[3]);

    cells[1] = 0;
    await<<<1, 1, 0, streams[0]>>>(cells + 1);
    usleep(2000);
    fail<<<1, 1, 0, streams[1]>>>();
    printf("a failure ends the others: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));

    cudaDeviceReset();
    cudaMallocHost(&cells, sizeof *cells);
    *cells = 0;
    farewell<<<1, 1>>>();
    await<<<1, 1>>>(cells);
}
