// Tensor-core inline PTX: cp.async into shared memory, ldmatrix and mma.sync.m16n8k16 on half inputs.
// flags: -arch=sm_80
#include <cuda_fp16.h>
#include <cstdint>
#include <cstdio>
#include <vector>

constexpr int M = 32, N = 24, K = 64;

__device__ __forceinline__ uint32_t smem_u32(const void *p) { return static_cast<uint32_t>(__cvta_generic_to_shared(p)); }

__device__ __forceinline__ void cp_async16(void *dst, const void *src)
{
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;\n" ::"r"(smem_u32(dst)), "l"(src) : "memory");
}

// C = A * transpose(B), with A (M x K) and B (N x K) row-major. One warp computes a 16 x 8 tile.
__global__ void mma_tile(const half *A, const half *B, float *C)
{
    __shared__ __align__(16) half sa[16][K + 8];
    __shared__ __align__(16) half sb[8][K + 8];
    const int lane = threadIdx.x, m0 = blockIdx.y * 16, n0 = blockIdx.x * 8;
    for (int i = lane; i < 16 * K / 8; i += 32) cp_async16(&sa[i / (K / 8)][i % (K / 8) * 8], A + m0 * K + i * 8);
    for (int i = lane; i < 8 * K / 8; i += 32) cp_async16(&sb[i / (K / 8)][i % (K / 8) * 8], B + n0 * K + i * 8);
    asm volatile("cp.async.commit_group;\n" ::);
    asm volatile("cp.async.wait_group %0;\n" ::"n"(0) : "memory");
    __syncthreads();

    float c[4] = {};
#pragma unroll
    for (int k = 0; k < K; k += 16) {
        uint32_t a[4], b[2];
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];\n"
                     : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3])
                     : "r"(smem_u32(&sa[lane % 16][k + lane / 16 * 8])));
        asm volatile("ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%0, %1}, [%2];\n"
                     : "=r"(b[0]), "=r"(b[1])
                     : "r"(smem_u32(&sb[lane % 8][k + lane / 8 % 2 * 8])));
        asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
                     "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};\n"
                     : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
                     : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
    }
    float *out = C + (m0 + lane / 4) * N + n0 + lane % 4 * 2;
    *reinterpret_cast<float2 *>(out) = make_float2(c[0], c[1]);
    *reinterpret_cast<float2 *>(out + 8 * N) = make_float2(c[2], c[3]);
}

int main()
{
    std::vector<half> in((M + N) * K);
    std::vector<float> c(M * N);
    uint32_t seed = 1688;
    for (half &h : in) {
        seed = seed * 1664525u + 1013904223u;
        h = __float2half(static_cast<float>(static_cast<int>(seed >> 28) - 8));
    }
    half *d_in;
    float *d_c;
    cudaMalloc(&d_in, in.size() * sizeof(half));
    cudaMalloc(&d_c, c.size() * sizeof(float));
    cudaMemcpy(d_in, in.data(), in.size() * sizeof(half), cudaMemcpyHostToDevice);
    mma_tile<<<dim3(N / 8, M / 16), 32>>>(d_in, d_in + M * K, d_c);
    if (cudaMemcpy(c.data(), d_c, c.size() * sizeof(float), cudaMemcpyDeviceToHost) != cudaSuccess) return 1;

    int differing = 0;
    uint32_t hash = 0;
    for (int m = 0; m < M; ++m)
        for (int n = 0; n < N; ++n) {
            float expected = 0;
            for (int k = 0; k < K; ++k) expected += __half2float(in[m * K + k]) * __half2float(in[(M + n) * K + k]);
            differing += expected != c[m * N + n];
            hash = hash * 31 + static_cast<int>(c[m * N + n]);
        }
    for (int m = 0; m < M; m += 7) printf("row %d: %g %g %g %g\n", m, c[m * N], c[m * N + 7], c[m * N + 12], c[m * N + 23]);
    printf("hash h%08x, %d elements differ from the host product\n", hash, differing);
    cudaFree(d_in);
    cudaFree(d_c);
    return 0;
}
