// Shared-memory tiles and index arithmetic.
#include "bench.h"

enum { TILE = 32, ROWS = 8 };

__global__ void transpose(float *out, const float *in, int n) {
    __shared__ float tile[TILE][TILE + 1];
    int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    for (int j = 0; j < TILE; j += ROWS) tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * n + x];
    __syncthreads();
    x = blockIdx.y * TILE + threadIdx.x;
    y = blockIdx.x * TILE + threadIdx.y;
    for (int j = 0; j < TILE; j += ROWS) out[(y + j) * n + x] = tile[threadIdx.x][threadIdx.y + j];
}

int main(int argc, char **argv) {
    int n = is_small(argc, argv) ? 2048 : 8192;
    float *in = random_floats((size_t)n * n, 0, 1), *out = poisoned_floats((size_t)n * n), ms;
    TIME(ms, transpose<<<dim3(n / TILE, n / TILE), dim3(TILE, ROWS)>>>(out, in, n));
    return report("transpose", ms, checksum(out, (size_t)n * n));
}
