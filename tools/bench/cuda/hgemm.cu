// Tensor cores through wmma; each warp computes 32 x 32 outputs.
#include "bench.h"
#include <cuda_fp16.h>
#include <mma.h>

using namespace nvcuda;

__global__ void to_half(half *out, const float *in) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = __float2half(in[i]);
}

__global__ void hgemm(float *c, const half *a, const half *b, int n) {
    int warp = threadIdx.x / 32;
    int row = blockIdx.y * 64 + warp / 2 * 32, column = blockIdx.x * 64 + warp % 2 * 32;
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left[2];
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> right[2];
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum[2][2];
    for (int i = 0; i < 4; i++) wmma::fill_fragment(sum[i / 2][i % 2], 0.0f);
    for (int k = 0; k < n; k += 16) {
        for (int i = 0; i < 2; i++) {
            wmma::load_matrix_sync(left[i], a + (row + 16 * i) * n + k, n);
            wmma::load_matrix_sync(right[i], b + (column + 16 * i) * n + k, n);
        }
        for (int i = 0; i < 2; i++)
            for (int j = 0; j < 2; j++) wmma::mma_sync(sum[i][j], left[i], right[j], sum[i][j]);
    }
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++)
            wmma::store_matrix_sync(c + (row + 16 * i) * n + column + 16 * j, sum[i][j], n,
                                    wmma::mem_row_major);
}

static half *random_halves(int n) {
    half *out;
    CHECK(cudaMalloc(&out, n * sizeof(half)));
    to_half<<<n / 256, 256>>>(out, random_floats(n, 0, 1));
    return out;
}

int main(int argc, char **argv) {
    int n = is_small(argc, argv) ? 256 : 4096;
    half *a = random_halves(n * n), *b = random_halves(n * n);
    float *c = poisoned_floats(n * n), ms;
    TIME(ms, hgemm<<<dim3(n / 64, n / 64), 128>>>(c, a, b, n));
    return report("hgemm", ms, checksum(c, n * n));
}
