// A register-tiled matrix product: templates, unrolling, float4 access, register pressure.
#include "bench.h"

template <int BM, int BN, int BK, int TM, int TN>
__global__ void __launch_bounds__(BM / TM * BN / TN) sgemm(float *c, const float *a, const float *b, int n) {
    __shared__ __align__(16) float as[BK][BM], bs[BK][BN];
    const int tx = threadIdx.x % (BN / TN), ty = threadIdx.x / (BN / TN);
    const int a_row = threadIdx.x / (BK / 4), a_column = threadIdx.x % (BK / 4) * 4;
    const int b_row = threadIdx.x / (BN / 4), b_column = threadIdx.x % (BN / 4) * 4;
    a += blockIdx.y * BM * n;
    b += blockIdx.x * BN;
    c += blockIdx.y * BM * n + blockIdx.x * BN;
    float sum[TM][TN] = {}, left[TM], right[TN];
    for (int k0 = 0; k0 < n; k0 += BK, a += BK, b += BK * n) {
        float4 v = *reinterpret_cast<const float4 *>(a + a_row * n + a_column);
        as[a_column][a_row] = v.x;
        as[a_column + 1][a_row] = v.y;
        as[a_column + 2][a_row] = v.z;
        as[a_column + 3][a_row] = v.w;
        *reinterpret_cast<float4 *>(&bs[b_row][b_column]) =
            *reinterpret_cast<const float4 *>(b + b_row * n + b_column);
        __syncthreads();
        for (int k = 0; k < BK; k++) {
            for (int i = 0; i < TM; i++) left[i] = as[k][ty * TM + i];
            for (int j = 0; j < TN; j++) right[j] = bs[k][tx * TN + j];
            for (int i = 0; i < TM; i++)
                for (int j = 0; j < TN; j++) sum[i][j] += left[i] * right[j];
        }
        __syncthreads();
    }
#pragma unroll
    for (int i = 0; i < TM; i++)
#pragma unroll
        for (int j = 0; j < TN; j += 4)
            *reinterpret_cast<float4 *>(c + (ty * TM + i) * n + tx * TN + j) =
                make_float4(sum[i][j], sum[i][j + 1], sum[i][j + 2], sum[i][j + 3]);
}

int main(int argc, char **argv) {
    int n = is_small(argc, argv) ? 512 : 4096;
    float *a = random_floats(n * n, 0, 1), *b = random_floats(n * n, 0, 1);
    float *c = poisoned_floats(n * n), ms;
    TIME(ms, sgemm<128, 128, 8, 8, 8><<<dim3(n / 128, n / 128), 256>>>(c, a, b, n));
    return report("sgemm", ms, checksum(c, n * n));
}
