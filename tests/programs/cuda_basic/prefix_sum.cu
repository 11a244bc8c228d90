// extern __shared__, __syncthreads in a called device function, and threads that return before a barrier.
// flags:
// flags: -O2
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static void check(cudaError_t e, const char *what)
{
    if (e != cudaSuccess) {
        fprintf(stderr, "%s failed: %s\n", what, cudaGetErrorString(e));
        exit(EXIT_FAILURE);
    }
}

/* Work-efficient exclusive scan of n = 2 * blockDim.x values; returns their total. */
__device__ uint32_t scan_in_place(uint32_t *s, int n)
{
    int t = threadIdx.x, offset = 1;
    for (int d = n >> 1; d > 0; d >>= 1, offset <<= 1) {
        __syncthreads();
        if (t < d) s[offset * (2 * t + 2) - 1] += s[offset * (2 * t + 1) - 1];
    }
    __syncthreads();
    uint32_t total = s[n - 1];
    __syncthreads();
    if (t == 0) s[n - 1] = 0;
    for (int d = 1; d < n; d <<= 1) {
        offset >>= 1;
        __syncthreads();
        if (t < d) {
            int a = offset * (2 * t + 1) - 1, b = a + offset;
            uint32_t left = s[a];
            s[a] = s[b];
            s[b] += left;
        }
    }
    __syncthreads();
    return total;
}

__global__ void scan_blocks(const uint32_t *in, uint32_t *out, uint32_t *totals, int n)
{
    extern __shared__ uint32_t buf[];
    int span = 2 * blockDim.x, base = blockIdx.x * span;
    for (int i = threadIdx.x; i < span; i += blockDim.x) buf[i] = base + i < n ? in[base + i] : 0;
    uint32_t total = scan_in_place(buf, span);
    for (int i = threadIdx.x; i < span; i += blockDim.x)
        if (base + i < n) out[base + i] = buf[i];
    if (totals && threadIdx.x == 0) totals[blockIdx.x] = total;
}

__global__ void add_offsets(uint32_t *out, const uint32_t *totals, int n)
{
    __shared__ uint32_t offset;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return; /* the tail of the last block leaves before the barrier */
    if (threadIdx.x == 0) offset = totals[blockIdx.x];
    __syncthreads();
    out[i] += offset;
}

int main(void)
{
    enum { N = 20011 };
    static uint32_t in[N], out[N];
    uint32_t seed = 7, *d_in, *d_out, *d_totals;
    for (int i = 0; i < N; i++) {
        seed = seed * 69069u + 1u;
        in[i] = seed >> 25;
    }
    check(cudaMalloc(&d_in, sizeof in), "cudaMalloc");
    check(cudaMalloc(&d_out, sizeof out), "cudaMalloc");
    check(cudaMalloc(&d_totals, 256 * sizeof(uint32_t)), "cudaMalloc");
    check(cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice), "upload");
    for (int threads = 64; threads <= 512; threads *= 2) {
        int span = 2 * threads, blocks = (N + span - 1) / span;
        check(cudaMemset(d_out, 0xff, sizeof out), "cudaMemset");
        scan_blocks<<<blocks, threads, span * sizeof(uint32_t)>>>(d_in, d_out, d_totals, N);
        scan_blocks<<<1, 128, 256 * sizeof(uint32_t)>>>(d_totals, d_totals, NULL, blocks);
        add_offsets<<<blocks, span>>>(d_out, d_totals, N);
        check(cudaGetLastError(), "launch");
        check(cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost), "download");
        uint32_t hash = 2166136261u;
        for (int i = 0; i < N; i++) hash = (hash ^ out[i]) * 16777619u;
        printf("threads %d blocks %d: out[%d]=%u last=%u hash h%08x\n", threads, blocks, span, out[span],
               out[N - 1], hash);
    }
    cudaFree(d_in);
    cudaFree(d_out);
    cudaFree(d_totals);
    return 0;
}
