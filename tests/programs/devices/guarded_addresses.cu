// Accesses that share one address on the GPU, though each has a guard, a leftover turn or an assumed alignment.
// flags: -fverify-ir
// flags: -O2 -fverify-ir
#include <climits>
#include <cstdio>

enum { THREADS = 40, SIZE = 512, RESULTS = 5 };

__host__ __device__ void work(int *out, const int *in, const int *tile, const char *far, int rank, int radius) {
    for (int tap = -radius; tap <= radius; tap++)
        if (rank + tap >= 0 && rank + tap < THREADS) out[0] = out[0] * 3 + in[rank + tap] * tile[rank + tap];

    int sum = 0;
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < radius + rank % 3; x++) sum = sum % 1000 * 5 + in[y * radius + x + rank];
    out[1] = sum;

    // The first index of some threads would be below INT_MIN, but only where the guard fails.
    int start = INT_MIN + rank % 4, back = radius % 4;
    for (int i = 0; i < 4; i++)
        if (rank % 4 + i >= back) out[2] = out[2] * 7 + far[start + (i - back)];

    const int *row = (const int *)__builtin_assume_aligned(in + 4 * rank, 16);
    const int *shifted = (const int *)__builtin_assume_aligned(tile + 4 * rank + 1, 16, 4);
    for (int i = 0; i < 4; i++) out[3] += (i + 1) * (row[i] + row[i + 5] + shifted[i] + shifted[i + 3]);
    if (rank % 4 == 0) out[4] = ((const int *)__builtin_assume_aligned(in + rank, 16))[1];
    out[4] += in[rank] + in[rank + 1] * 2 + in[rank + 2] * 3 + in[rank + 3] * 4;
}

__global__ void kernel(int (*out)[RESULTS], const int *in, const char *far, int radius) {
    __shared__ alignas(16) int tile[SIZE];
    for (int i = threadIdx.x; i < SIZE; i += THREADS) tile[i] = in[i];
    __syncthreads();
    work(out[threadIdx.x], in, tile, far, threadIdx.x, radius);
}

int main() {
    int *in, (*out)[RESULTS];
    cudaMallocManaged(&in, sizeof(int[SIZE]));
    cudaMallocManaged(&out, sizeof(int[THREADS][RESULTS]));
    for (int i = 0; i < SIZE; i++) in[i] = i * 37 % 11;
    const char *far = (const char *)in - (long)INT_MIN;
    for (int radius = 0; radius < 6; radius++) {
        cudaMemset(out, 0, sizeof(int[THREADS][RESULTS]));
        kernel<<<1, THREADS>>>(out, in, far, radius);
        const char *status = cudaGetErrorName(cudaDeviceSynchronize());
        int wrong = 0;
        for (int rank = 0; rank < THREADS; rank++) {
            int expected[RESULTS] = {};
            work(expected, in, in, far, rank, radius);
            for (int i = 0; i < RESULTS; i++) wrong += out[rank][i] != expected[i];
        }
        printf("radius %d: %s, %d wrong\n", radius, status, wrong);
    }
}
