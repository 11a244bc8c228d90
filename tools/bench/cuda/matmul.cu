// The textbook tiled matrix product.
#include "bench.h"

enum { TILE = 16 };

__global__ void matmul(float *c, const float *a, const float *b, int n) {
    __shared__ float as[TILE][TILE], bs[TILE][TILE];
    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * TILE + ty, column = blockIdx.x * TILE + tx;
    float sum = 0;
    for (int k0 = 0; k0 < n; k0 += TILE) {
        as[ty][tx] = a[row * n + k0 + tx];
        bs[ty][tx] = b[(k0 + ty) * n + column];
        __syncthreads();
        for (int k = 0; k < TILE; k++) sum += as[ty][k] * bs[k][tx];
        __syncthreads();
    }
    c[row * n + column] = sum;
}

int main(int argc, char **argv) {
    int n = is_small(argc, argv) ? 384 : 2048;
    float *a = random_floats(n * n, 0, 1), *b = random_floats(n * n, 0, 1);
    float *c = poisoned_floats(n * n), ms;
    TIME(ms, matmul<<<dim3(n / TILE, n / TILE), dim3(TILE, TILE)>>>(c, a, b, n));
    return report("matmul", ms, checksum(c, n * n));
}
