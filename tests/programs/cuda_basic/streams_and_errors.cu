// Streams, events, pinned and managed memory, and a rejected launch seen through cudaGetLastError.
// flags:
// flags: -O2
#include <stdio.h>
#include <stdlib.h>
#include <cuda_runtime.h>

#define CUDA_CALL(x) do { cudaError_t e = (x); if (e != cudaSuccess) { \
    printf("%s at line %d\n", cudaGetErrorName(e), __LINE__); exit(1); } } while (0)

const int kStreams = 3;
const int kChunk = 4096;
const int kTotal = kStreams * kChunk;

__global__ void collatz(unsigned *data, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    unsigned long long v = data[i];
    unsigned steps = 0;
    while (v != 1) {
        v = (v & 1) ? 3 * v + 1 : v / 2;
        ++steps;
    }
    data[i] = steps;
}

__global__ void column_max(const unsigned *data, int n, unsigned *best)
{
    for (int i = threadIdx.x; i < n; i += blockDim.x) best[threadIdx.x] = max(best[threadIdx.x], data[i]);
}

int main()
{
    unsigned *pinned, *d_data, *best;
    CUDA_CALL(cudaMallocHost(&pinned, kTotal * sizeof(unsigned)));
    CUDA_CALL(cudaMalloc(&d_data, kTotal * sizeof(unsigned)));
    CUDA_CALL(cudaMallocManaged(&best, 8 * sizeof(unsigned)));
    for (int i = 0; i < kTotal; i++) pinned[i] = i + 1;
    for (int i = 0; i < 8; i++) best[i] = i == 7 ? 500 : 0;

    cudaStream_t streams[kStreams], tail;
    cudaEvent_t done[kStreams], start, stop;
    CUDA_CALL(cudaStreamCreate(&tail));
    CUDA_CALL(cudaEventCreate(&start));
    CUDA_CALL(cudaEventCreate(&stop));
    CUDA_CALL(cudaEventRecord(start, tail));
    for (int s = 0; s < kStreams; s++) {
        unsigned *h = pinned + s * kChunk, *d = d_data + s * kChunk;
        CUDA_CALL(cudaStreamCreate(&streams[s]));
        CUDA_CALL(cudaEventCreateWithFlags(&done[s], cudaEventDisableTiming));
        CUDA_CALL(cudaMemcpyAsync(d, h, kChunk * sizeof(unsigned), cudaMemcpyHostToDevice, streams[s]));
        collatz<<<kChunk / 256, 256, 0, streams[s]>>>(d, kChunk);
        CUDA_CALL(cudaMemcpyAsync(h, d, kChunk * sizeof(unsigned), cudaMemcpyDeviceToHost, streams[s]));
        CUDA_CALL(cudaEventRecord(done[s], streams[s]));
        CUDA_CALL(cudaStreamWaitEvent(tail, done[s], 0));
    }
    column_max<<<1, 8, 0, tail>>>(d_data, kTotal, best);
    CUDA_CALL(cudaEventRecord(stop, tail));
    CUDA_CALL(cudaEventSynchronize(stop));
    float ms = -1;
    CUDA_CALL(cudaEventElapsedTime(&ms, start, stop));
    printf("event %s, elapsed time is non-negative: %d\n", cudaGetErrorName(cudaEventQuery(stop)), ms >= 0);
    CUDA_CALL(cudaDeviceSynchronize());
    for (int s = 0; s < kStreams; s++) {
        unsigned sum = 0;
        for (int i = 0; i < kChunk; i++) sum += pinned[s * kChunk + i];
        printf("chunk %d: steps h%x, element 26 takes %u\n", s, sum, pinned[s * kChunk + 26]);
    }
    for (int i = 0; i < 8; i++) printf("%u%s", best[i], i < 7 ? " " : "\n");

    best[0] = 27;
    collatz<<<1, 2048>>>(best, 1);
    printf("peek: %s\n", cudaPeekAtLastError() == cudaSuccess ? "no error" : "an error");
    printf("get: %s\n", cudaGetLastError() == cudaSuccess ? "no error" : "an error");
    printf("get again: %s\n", cudaGetErrorName(cudaGetLastError()));
    CUDA_CALL(cudaDeviceSynchronize());
    printf("after the rejected launch: %u\n", best[0]);
    collatz<<<1, 1024>>>(best, 1);
    CUDA_CALL(cudaDeviceSynchronize());
    printf("after a valid launch: %u (%s)\n", best[0], cudaGetErrorString(cudaGetLastError()));

    for (int s = 0; s < kStreams; s++) {
        CUDA_CALL(cudaEventDestroy(done[s]));
        CUDA_CALL(cudaStreamDestroy(streams[s]));
    }
    CUDA_CALL(cudaEventDestroy(start));
    CUDA_CALL(cudaEventDestroy(stop));
    CUDA_CALL(cudaStreamDestroy(tail));
    CUDA_CALL(cudaFreeHost(pinned));
    CUDA_CALL(cudaFree(d_data));
    CUDA_CALL(cudaFree(best));
    return 0;
}
